// Replaces a session's world: at a change of level, a restart or a live reload.
#include "app/session/session.h"

#include "base/file.h"
#include "base/text.h"
#include "gameplay/flow/carry_over.h"
#include "gameplay/flow/seats.h"
#include "import/find.h"
#include "world/input.h"

#include <scoria/level.h>

bool sc_wants_next_level(const sc_world *world) {
    const sc_flow *flow = sc_read(world, SC_WORLD_ENTITY, sc_flow);
    return flow && flow->changing;
}

// Keys stay held, but each player looks the way that the new level has turned them.
static void arrive(sc_world *next, const sc_world *old) {
    sc_world_continue(next, old);
    SC_EACH(next, player, &sc_player_type) {
        int32_t index = sc_read(next, player, sc_player)->index;
        float yaw = sc_degrees(sc_yaw_faced(sc_pose_of(next, player).rotation));
        sc_set_command(next, index, (sc_command){.move = sc_command_of(old, index).move, .yaw = yaw});
    }
}

char *sc_session_level_path(const sc_session *session, const char *name) {
    if (!*name) return sc_format("%s", session->level);
    return sc_session_is_generated_level(session, name) ? sc_format("%s", name)
                                                        : sc_find_beside(session->level, name);
}

// Loads the level that the session's world asks for, and carries over what the game says.
static bool init_next_level(sc_session *next, const sc_session *session, sc_error *error) {
    const sc_world *old = session->world;
    const sc_flow *flow = sc_read(old, SC_WORLD_ENTITY, sc_flow);
    const char *file = sc_text(old, flow->next_level), *spawn = sc_text(old, flow->next_spawn);
    char *level = sc_session_level_path(session, file);
    char *entrance = *file || *spawn ? sc_format(SC_VIA "%s", spawn) : sc_format("%s", session->entrance);
    bool opened =
        sc_session_init_at(next, session->game, session->threads, &(sc_origin){NULL, level, entrance}, error);
    free(level);
    free(entrance);
    if (!opened) return sc_fail_in(error, "leaving %s", session->level);

    sc_carry_over_seats(next->world, old, session->game->max_players > 1);
    arrive(next->world, old);
    sc_carry_over(next->world, old, session->game->carried);
    return true;
}

bool sc_session_change_level(sc_session *session, sc_error *error) {
    if (!sc_wants_next_level(session->world)) return true;
    sc_session next;
    if (!init_next_level(&next, session, error)) {
        sc_flow *flow = sc_singleton(session->world, sc_flow);
        flow->changing = flow->restarting = flow->as_entered = false;
        return false;
    }
    SC_SWAP(session->game_copy, next.game_copy);
    sc_session_release(session);
    *session = next;
    return true;
}

bool sc_session_init_again(sc_session *next, const sc_session *session, sc_error *error) {
    const sc_origin origin = {NULL, session->level, session->entrance};
    return sc_session_init_at(next, session->game, session->threads, &origin, error);
}

void sc_carry_over_reload(sc_world *next, sc_world *old) {
    sc_carry_over_seats(next, old, false);
    sc_world_continue(next, old);
    sc_carry_over_progress(next, old); // and no more, so that a new `health.max`, say, takes effect
    if (sc_state_of(next) == SC_STATE_TITLE && sc_state_of(old) != SC_STATE_TITLE)
        sc_set_state(next, SC_STATE_PLAYING);

    SC_EACH(next, player, &sc_player_type) {
        sc_entity before = sc_find_player(old, sc_read(next, player, sc_player)->index);
        if (sc_exists(old, before)) sc_teleport(next, player, sc_pose_of(old, before));
    }
}
