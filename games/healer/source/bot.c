// Plays the game by clicks and keys, and writes what it did to standard error as an input script.
// With LOSE in the environment it walks into the first boss. The target healer-scripts runs it.
#include "../healer.h"

#include <stdio.h>
#include <stdlib.h>

#define ARENA_MIDDLE ((sc_vec3){13.6f, 13.6f, 0})
#define ARENA_RADIUS 10.0f // metres within which it keeps
#define SAFE_DISTANCE 5.5f // from a boss, and from a bomb that is about to go off

enum { SEED = 7, TICKS_A_MOVE = 15, DIRECTIONS = 16 };

static sc_vec3 place_of(const sc_world *world, sc_entity entity) {
    return sc_flat(sc_pose_of(world, entity).position);
}

static sc_entity nearest_foe(const sc_world *world, sc_vec3 here) {
    sc_entity nearest = SC_NO_ENTITY;
    float least = SC_HUGE;
    SC_EACH(world, foe, &attuned_type, &sc_agent_type) {
        float distance = sc_distance(here, place_of(world, foe));
        if (distance < least) nearest = foe;
        least = sc_min(least, distance);
    }
    return nearest;
}

// A good place is away from the boss, with a bomb between.
static float danger_at(const sc_world *world, sc_vec3 place, sc_vec3 boss) {
    float to_lure = 30;
    SC_EACH(world, bomb, &sc_explosive_type, &sc_trigger_type) {
        sc_vec3 at = place_of(world, bomb), lure = sc_along(at, sc_normalized(sc_minus(at, boss)), 4);
        if (sc_distance(lure, ARENA_MIDDLE) < ARENA_RADIUS + 1)
            to_lure = sc_min(to_lure, sc_distance(place, lure) + sc_distance(at, boss) / 2);
    }
    return to_lure + 4 * sc_max(SAFE_DISTANCE - sc_distance(place, boss), 0) +
           8 * sc_max(sc_distance(place, ARENA_MIDDLE) - ARENA_RADIUS, 0);
}

static sc_vec3 lure(const sc_world *world, sc_vec3 here, sc_vec3 boss) {
    sc_vec3 best = here;
    for (int i = 0; i < DIRECTIONS; i++) {
        sc_vec3 place = sc_along(here, sc_heading(2 * SC_PI * (float)i / DIRECTIONS, 0), 2);
        bool blocked = sc_raycast(world, sc_ray_between(sc_plus(here, SC_UP), sc_plus(place, SC_UP)),
                                  &(sc_query_filter){.roles = SC_ROLE_STATIC}, NULL);
        if (!blocked && danger_at(world, place, boss) < danger_at(world, best, boss)) best = place;
    }
    return best;
}

static sc_vec3 choose_goal(const sc_world *world, sc_entity player) {
    sc_vec3 here = place_of(world, player);
    SC_EACH(world, boss, &boss_type) {
        return getenv("LOSE") ? place_of(world, boss) : lure(world, here, place_of(world, boss));
    }
    sc_entity foe = nearest_foe(world, here);
    if (sc_exists(world, foe))
        return sc_distance(here, place_of(world, foe)) < 2 ? here : place_of(world, foe);
    SC_EACH(world, portal, &sc_exit_type) return place_of(world, portal);
    return here;
}

static void hold(sc_world *world, const char *action, bool held) {
    if (sc_held(world, 1, action) != held) fprintf(stderr, ", \"%s\": %s", action, held ? "true" : "false");
    sc_set_control(world, 1, action, held);
}

static void move(sc_world *world, sc_entity player) {
    // Quarters of a metre are printed exactly.
    sc_vec3 goal = choose_goal(world, player);
    sc_vec3 above = {(float)sc_round(goal.x * 4) / 4, (float)sc_round(goal.y * 4) / 4, 4};
    sc_set_command(world, 1, (sc_command){.pointer_origin = above, .pointer_direction = {0, 0, -1}});
    fprintf(stderr,
            "{\"tick\": %u, \"yaw\": 0, \"pointer_origin\": [%g, %g, 4], \"pointer_direction\": [0, 0, -1]",
            sc_now(world), (double)above.x, (double)above.y);
    hold(world, "fire", true);

    const float *bars = sc_read(world, player, flames)->bars;
    int32_t lowest = 0;
    for (int32_t bar = 1; bar < BAR_COUNT; bar++) lowest = bars[bar] < bars[lowest] ? bar : lowest;
    bool gives_up = getenv("LOSE") && sc_count(world, &boss_type);
    for (int32_t bar = 0; bar < BAR_COUNT; bar++)
        hold(world, HEAL_ACTIONS[bar], bar == lowest && bars[bar] < 75 && !gives_up);
    hold(world, "dash", sc_count(world, &boss_type) && sc_now(world) % (40 * TICKS_A_MOVE) == 0);
    fputs("}\n", stderr);
}

static void play(sc_world *world) {
    sc_state state = sc_state_of(world);
    if (state == SC_STATE_WON || state == SC_STATE_LOST)
        exit(state != (getenv("LOSE") ? SC_STATE_LOST : SC_STATE_WON));
    if (state == SC_STATE_TITLE) {
        sc_send(world, new_run, SEED, false);
        fprintf(stderr, "{\"tick\": %u, \"events\": [{\"type\": \"new_run\", \"seed\": %d}]}\n",
                sc_now(world), SEED);
    } else if (sc_now(world) % TICKS_A_MOVE == 0) {
        move(world, sc_find_player(world, 1));
    }
}

int main(int argc, char **argv) {
    sc_game game = three_flames;
    game.systems = SC_SYSTEMS({.run = play, .phase = SC_PHASE_INPUT - 500, .while_paused = true});
    sc_run(&game, argc, argv);
    return 1; // it ran out of ticks before an ending
}
