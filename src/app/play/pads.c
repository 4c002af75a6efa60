// What the play loop does for pads and their players: joining by a press, leaving, and rumble.
#include "app/play/play.h"

static void give_up_seat(sc_playing *play, int32_t local, sc_tick_input *inputs) {
    if (play->run.net) {
        sc_net_want_seats(play->run.net, (uint32_t)local - 1);
    } else {
        sc_input_add_message(sc_input_of(inputs, 1), &sc_join_request_type,
                             &(sc_join_request){.player = local, .leaves = true});
    }
}

// Each seat is asked for once, though in a hit-stop its player may take some ticks to come.
void sc_request_seats(sc_playing *play, int32_t players, sc_tick_input *inputs) {
    // A touch screen's stick is a pad and its buttons are keys, though one person holds both.
    const bool is_touched = play->screen.window && sc_window_is_touched(play->screen.window);
    sc_controls_allow_joining(play->controls, is_touched ? 0 : play->game->max_players);
    int32_t wanted = sc_controls_wanted_players(play->controls);
    int32_t first = SC_MAX(players, play->requested_seats) + 1;
    if (play->run.net && wanted >= first) sc_net_want_seats(play->run.net, (uint32_t)wanted);
    for (int32_t player = first; !play->run.net && player <= wanted; player++)
        sc_input_add_message(sc_input_of(inputs, 1), &sc_join_request_type,
                             &(sc_join_request){.player = player});
    play->requested_seats = wanted;
    if (play->gives_up_seat && players > 1) give_up_seat(play, players, inputs);
    play->gives_up_seat = false;
}

// The devices number this machine's players with no gap, so it is the last who can leave.
void sc_add_leave_row(sc_playing *play, sc_stage *stage) {
    const int32_t last = sc_count_local_players(play);
    if (last < 2 || last > play->game->max_players) return;
    char label[32];
    snprintf(label, sizeof label, "Player %d leaves", sc_player_at(play, last));
    if (!sc_menu_button(stage, label)) return;
    play->gives_up_seat = true;
    sc_pause_play(play, false);
}

void sc_rumble_pads(sc_playing *play) {
    for (int32_t local = 1; local <= SC_MOST_PADS; local++) {
        float strength, seconds;
        if (!sc_stage_take_rumble(play->screen.stage, sc_player_at(play, local), &strength, &seconds))
            continue;
        uint32_t pad = sc_controls_pad_of(play->controls, local);
        if (pad != SC_ABSENT) sc_window_rumble(play->screen.window, pad, strength, seconds);
    }
}
