// The play loop of an online game: which players this machine works and shows, and its frames' ticks.
#include "app/play/play.h"
#include "platform/system.h"
#include "stage/ui/host.h"

#include <scoria/scene.h>

// ---- This machine's players

int32_t sc_count_local_players(const sc_playing *play) {
    if (play->run.net) {
        const sc_net_member *self = sc_net_self(play->run.net);
        return self ? (int32_t)self->player_count : 0;
    }
    const sc_world *world = play->run.session.world;
    int32_t count = 1;
    SC_EACH(world, player, &sc_player_type) count = SC_MAX(count, sc_read(world, player, sc_player)->index);
    return SC_MIN(count, SC_MOST_PADS);
}

int32_t sc_player_at(const sc_playing *play, int32_t local) {
    if (!play->run.net) return local;
    return local <= sc_count_local_players(play) ? sc_net_self(play->run.net)->players[local - 1] : 0;
}

int32_t sc_local_number_of(const sc_playing *play, int32_t player) {
    if (!play->run.net) return player;
    for (int32_t local = sc_count_local_players(play); local > 1; local--) {
        if (sc_player_at(play, local) == player) return local;
    }
    return 1;
}

// The next player who is in the game, counting from `first` and round again.
static int32_t player_from(const sc_world *world, int32_t first) {
    for (int32_t i = 0; i < SC_MOST_PLAYERS; i++) {
        int32_t player = (first - 1 + i) % SC_MOST_PLAYERS + 1;
        if (sc_find_player(world, player).generation) return player;
    }
    return 1;
}

// A spectator looks on as another player does, and so does a guest until its own has come into the world.
static void choose_views(sc_playing *play) {
    const sc_world *world = play->run.session.world;
    const sc_net_member *self = sc_net_self(play->run.net);
    const bool is_seated = self && self->player_count && self->presence != SC_MEMBER_LOADING;
    if (is_seated && (!play->watched || sc_find_player(world, self->players[0]).generation)) {
        play->watched = 0;
        sc_stage_set_local_players(play->screen.stage, self->players, self->player_count);
    } else {
        play->watched = player_from(world, SC_MAX(play->watched, 1));
        sc_stage_set_local_players(play->screen.stage, &play->watched, 1);
    }
}

bool sc_watch_next_player(sc_playing *play) {
    if (!play->run.net || !play->watched || play->paused) return false;
    play->watched = player_from(play->run.session.world, play->watched + 1);
    return true;
}

// ---- The playthrough's hooks

static void take_input(void *play, sc_tick_input *inputs) { sc_take_device_input(play, inputs); }

static void notify(void *context, sc_net_event event) {
    sc_playing *play = context;
    if (event == SC_NET_TICKED) sc_stage_tick(play->screen.stage);
    if (event == SC_NET_ROLLED_BACK) sc_stage_roll_back(play->screen.stage);
    if (event == SC_NET_REPLACED && play->has_new_world) sc_stage_rewind(play->screen.stage);
    play->has_new_world = false;
}

static void show_level(void *context, const sc_error *problem) {
    sc_playing *play = context;
    if (problem) sc_report_problem(play, problem);
    if (!problem) sc_show_new_level(play);
    play->has_new_world = !problem;
}

void sc_hook_into_online(sc_playing *play) {
    play->run.hooks =
        (sc_online_hooks){play, sc_is_interactive(play) ? take_input : NULL, notify, show_level, NULL};
}

// ---- Frames

void sc_leave_online_game(sc_playing *play) {
    sc_go_offline(&play->run);
    sc_stage_set_local_players(play->screen.stage, NULL, 0);
    play->watched = 0;
}

// A person is left with their own game. Anything else stops, as does a command line that never got in.
static void end_online_game(sc_playing *play) {
    const sc_net_status *status = sc_net_status_of(play->run.net);
    play->online_fault = status->reason;
    const bool got_in = status->is_borrowed || status->is_host;
    if (!sc_is_interactive(play) || (!got_in && !play->online_menu.is_used)) {
        play->quitting = play->has_failed_online = true;
        return;
    }
    sc_leave_online_game(play);
    if (got_in) sc_fail_in(&play->online_fault, "the online game is over");
    sc_show_online_fault(play);
}

// What the menus post while no tick takes this machine's input would otherwise all arrive later.
static void drop_posted_input(sc_playing *play) {
    sc_tick_input inputs = {0};
    sc_ui_take_input(play->screen.stage, &inputs);
    SC_ITEMS(input, inputs) sc_player_input_release(input);
    SC_RELEASE(inputs);
}

float sc_run_online_frame(sc_playing *play) {
    sc_net *net = play->run.net;
    const sc_net_status *status = sc_net_status_of(net);
    if (!play->screen.window) sc_sleep_until(sc_clock() + SC_TICK / 2);
    sc_keep_user_files(play);

    // The pacer's time is even from frame to frame, as the clock's is not.
    const sc_pacer *pacer = &play->screen.pacer;
    sc_net_update(net, play->screen.window ? pacer->clock - pacer->lag : sc_clock());
    choose_views(play);
    if (play->watched || status->phase != SC_NET_PLAYING) drop_posted_input(play);
    const float fraction = status->fraction;
    if (status->phase == SC_NET_ENDED && !sc_net_is_finished(net)) end_online_game(play);
    return fraction;
}

void sc_draw_online_state(const sc_playing *play, sc_stage *stage) {
    const sc_net_status *status = sc_net_status_of(play->run.net);
    const sc_text_style style = {.anchor = {0.5f, 0}, .position = {0, 24}, .size = 26};
    if (play->online_menu.page) return; // the lobby says it
    if (status->phase == SC_NET_CONNECTING) {
        sc_draw_text(stage, &style, status->is_borrowed ? "Reconnecting..." : "Connecting...");
    } else if (status->silence > 1) {
        sc_draw_text(stage, &style, "The host does not answer...");
    } else if (status->phase == SC_NET_LOBBY) {
        sc_draw_text(stage, &style, "Waiting for players...");
    } else if (play->watched && !sc_count_local_players(play)) {
        sc_draw_text(stage, &style, "Watching player %d. Tab shows the next", play->watched);
    }
}
