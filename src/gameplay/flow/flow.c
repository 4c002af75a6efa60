// Game flow: the states of a game, the exits between levels, save slots, checkpoints and respawning.
#include <scoria/gameplay/flow.h>

#include "gameplay/flow/seats.h"
#include "gameplay/parts.h"

SC_TYPE(sc_flow, "The course of the game. It goes on the scene", //
        SC_PROP(state, "What the game starts in",
                .choices = SC_CHOICES("playing", "title", "paused", "won", "lost")),
        SC_PROP(live_title, "The world runs behind the title; otherwise it stands still"),
        SC_FIELD(begun, "The level has sent `begin`"), SC_FIELD(changing, "Another level follows this tick"),
        SC_FIELD(next_level, "Its file"), SC_FIELD(next_spawn, "Where in it the players arrive"),
        SC_FIELD(restarting, "Of the present state, only progress is carried over"),
        SC_FIELD(as_entered, "What was carried into this level is carried in again"));
SC_TYPE(sc_flow_request, "A menu asks for a change of state", //
        SC_FIELD(request, "Which", .choices = SC_CHOICES("pause", "resume", "restart")));
SC_TYPE(sc_win, "The game is won", SC_FIELD(entity, "The scene"));
SC_TYPE(sc_lose, "The game is lost", SC_FIELD(entity, "The scene"));

SC_TYPE(sc_exit, "A trigger that sends `finish` when a player enters", //
        SC_PROP(level, "The file of the next level, beside this one. With none, the game is won"),
        SC_PROP(spawn, "The object there at which the players arrive"));
SC_TYPE(sc_finish, "A player has reached an exit", //
        SC_FIELD(entity, "The exit"), SC_FIELD(other, "The player"));

sc_state sc_state_of(const sc_world *world) {
    const sc_flow *flow = sc_read(world, SC_WORLD_ENTITY, sc_flow);
    return flow ? flow->state : SC_STATE_PLAYING;
}

void sc_set_state(sc_world *world, sc_state state) {
    sc_state old = sc_state_of(world);
    sc_flow *flow = sc_singleton(world, sc_flow);
    flow->state = state;
    sc_set_paused(world, state == SC_STATE_PAUSED || (state == SC_STATE_TITLE && !flow->live_title));
    if (state == SC_STATE_WON && old != state) sc_send(world, sc_win, SC_WORLD_ENTITY);
    if (state == SC_STATE_LOST && old != state) sc_send(world, sc_lose, SC_WORLD_ENTITY);
}

void sc_end_game(sc_world *world, sc_state outcome) {
    sc_state state = sc_state_of(world);
    if (state != SC_STATE_WON && state != SC_STATE_LOST) sc_set_state(world, outcome);
}

void sc_change_level(sc_world *world, const sc_level_change *change) {
    sc_flow *flow = sc_singleton(world, sc_flow);
    flow->changing = true;
    flow->restarting = change->afresh;
    flow->as_entered = false;
    flow->next_level = sc_intern(world, change->level ? change->level : "");
    flow->next_spawn = sc_intern(world, change->spawn ? change->spawn : "");
}

void sc_restart(sc_world *world) {
    sc_change_level(world, &(sc_level_change){.afresh = true});
    sc_singleton(world, sc_flow)->as_entered = true;
}

void sc_run_flow_requests(sc_world *world) {
    sc_run_join_requests(world);
    SC_EVENTS(world, message, sc_flow_request) {
        sc_state state = sc_state_of(world);
        if (message->request == SC_REQUEST_PAUSE && state == SC_STATE_PLAYING)
            sc_set_state(world, SC_STATE_PAUSED);
        if (message->request == SC_REQUEST_RESUME && (state == SC_STATE_TITLE || state == SC_STATE_PAUSED))
            sc_set_state(world, SC_STATE_PLAYING);
        if (message->request == SC_REQUEST_RESTART) sc_restart(world);
    }
}

void sc_run_flow(sc_world *world) {
    const sc_flow *flow = sc_read(world, SC_WORLD_ENTITY, sc_flow);
    if (!flow || !flow->begun) {
        sc_singleton(world, sc_flow)->begun = true;
        sc_send(world, sc_begin, .entity = SC_WORLD_ENTITY);
    }

    SC_EVENTS(world, enter, sc_enter) {
        const sc_exit *way = sc_read(world, enter->entity, sc_exit);
        if (!way || !sc_is_living_player(world, enter->other)) continue;

        sc_send(world, sc_finish, enter->entity, enter->other);
        if (way->level.hash) {
            sc_change_level(world, &(sc_level_change){.level = sc_text(world, way->level),
                                                      .spawn = sc_text(world, way->spawn)});
        } else {
            sc_end_game(world, SC_STATE_WON);
        }
    }
}

// ---- Save slots. The program carries out the requests, so that a replay or a rollback touches no file

SC_TYPE(sc_slot_request, "The game is to be saved or loaded after this tick", //
        SC_FIELD(slot, "0 is the autosave"), SC_FIELD(name, "What the menus call the save"),
        SC_FIELD(load, "Otherwise it saves"));

static void request_slot(sc_world *world, sc_slot_request request) {
    SC_ASSERT(request.slot < SC_MOST_SLOTS, "there is no save slot %u: the last is %d", request.slot,
              SC_MOST_SLOTS - 1);
    sc_send_type(world, &sc_slot_request_type, &request);
}

void sc_save_game(sc_world *world, uint32_t slot, const char *name) {
    request_slot(world, (sc_slot_request){slot, sc_intern(world, name ? name : ""), false});
}

void sc_load_game(sc_world *world, uint32_t slot) {
    request_slot(world, (sc_slot_request){slot, .load = true});
}

// ---- Checkpoints and respawning. The game is lost when no player can come back.

SC_TAG(sc_checkpoint, "A trigger whose origin becomes the spawn of a player who enters it");
SC_TYPE(sc_respawn, "The player comes back from death, at the spawn or the last checkpoint", //
        SC_PROP(seconds, "How long it stays dead", .initial = {1}, .range = {0, SC_MOST_SECONDS}),
        SC_PROP(lives, "How many times; -1 is always", .initial = {-1}, .range = {-1, INT32_MAX}));
SC_TYPE(sc_revive, "A player is back from the dead", SC_FIELD(entity, "The player"));

static void pass_checkpoints(sc_world *world) {
    SC_EVENTS(world, enter, sc_enter) {
        if (!sc_has(world, enter->entity, sc_checkpoint) || !sc_is_living_player(world, enter->other))
            continue;
        sc_pose pose = sc_pose_of(world, enter->entity);
        sc_player *player = sc_get(world, enter->other, sc_player);
        player->spawn = sc_along(pose.position, SC_UP, player->lift);
        player->spawn_rotation = sc_facing(sc_yaw_faced(pose.rotation));
    }
}

static void revive(sc_world *world, sc_entity entity) {
    sc_respawn *respawn = sc_get(world, entity, sc_respawn);
    if (respawn->lives > 0) respawn->lives--;

    const sc_player *player = sc_read(world, entity, sc_player);
    sc_character *character = sc_get(world, entity, sc_character);
    if (character) character->velocity = character->push = sc_splat(0);
    sc_body *body = sc_get(world, entity, sc_body);
    if (body) body->velocity = body->spin = sc_splat(0);
    sc_command command = sc_command_of(world, player->index);
    command.yaw = sc_degrees(sc_yaw_faced(player->spawn_rotation));
    command.pitch = 0;
    sc_set_command(world, player->index, command);
    sc_teleport(world, entity, (sc_pose){player->spawn, player->spawn_rotation});
    sc_restore_health(world, entity);
    sc_send(world, sc_revive, entity);
}

void sc_run_checkpoints(sc_world *world) {
    pass_checkpoints(world);

    uint32_t players = 0, gone = 0;
    SC_EACH(world, entity, &sc_player_type) {
        players++;
        const sc_health *health = sc_read(world, entity, sc_health);
        if (!health || !health->dead) continue;

        const sc_respawn *respawn = sc_read(world, entity, sc_respawn);
        if (!respawn || respawn->lives == 0) {
            gone++;
        } else if (health->dead_for > sc_ticks_in(respawn->seconds)) {
            revive(world, entity);
        }
    }
    if (players > 0 && gone == players) sc_end_game(world, SC_STATE_LOST);
}
