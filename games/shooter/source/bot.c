// Plays the game and writes down what it does, as an input script. Run it in the game's folder.
// For win.jsonl it shoots all that it sees and collects all that it can use; for any other name it only
// walks.
#include "../shooter.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { TICKS_A_THOUGHT = 4, TICKS_A_SIDESTEP = 72, MOST_POINTS = 128 };

static FILE *script;
static bool fights;

typedef struct intent {
    sc_vec3 toward;
    sc_vec2 move;
    bool fire, use, swap;
} intent;

static bool find_foe(const sc_world *world, sc_entity player, sc_vec3 *toward) {
    sc_vec3 eye = sc_eye_of(world, player);
    float nearest = 16;
    bool found = false;
    SC_EACH(world, foe, &sc_agent_type) {
        sc_vec3 chest = sc_plus(sc_pose_of(world, foe).position, sc_v3(0, 0, 1.3f));
        sc_query_hit hit;
        if (!sc_raycast(world, sc_ray_between(eye, chest), &(sc_query_filter){.ignore = player}, &hit))
            continue;
        if (!sc_same(hit.entity, foe) || hit.distance >= nearest) continue;
        nearest = hit.distance;
        *toward = sc_minus(chest, eye);
        found = true;
    }
    return found;
}

static bool is_wanted(const sc_world *world, sc_entity player, sc_entity thing) {
    const sc_usable *door = sc_read(world, thing, sc_usable);
    const sc_pickup *pickup = sc_read(world, thing, sc_pickup);
    if (door) return !door->locked;
    if (!pickup) return sc_has(world, thing, sc_exit) || sc_has(world, thing, sc_agent);
    if (pickup->health > 0) return fights && sc_read(world, player, sc_health)->current <= 80;
    const sc_weapon *gun = sc_read(world, sc_find(world, sc_text(world, pickup->weapon)), sc_weapon);
    return !gun || gun->ammo < gun->max_ammo / 2;
}

// Heads for the nearest thing that it wants and can get to.
static intent explore(sc_world *world, sc_entity player) {
    sc_vec3 feet = sc_pose_of(world, player).position, points[MOST_POINTS];
    sc_character stout = *sc_read(world, player, sc_character);
    stout.radius = 0.6f; // it keeps clear of corners
    intent best = {.toward = {0, 1, 0}};
    float shortest = SC_HUGE;
    SC_EACH(world, thing, &sc_transform_type) {
        if (!is_wanted(world, player, thing)) continue;
        sc_vec3 goal = sc_pose_of(world, thing).position;
        sc_route route = sc_find_route(world, &(sc_route_desc){feet, goal, &stout}, points, MOST_POINTS);
        if (route.point_count == 0 || route.point_count > MOST_POINTS || route.length >= shortest) continue;
        if (sc_distance(points[route.point_count - 1], goal) > 1.2f) continue;

        uint32_t next = 0;
        while (next < route.point_count && sc_distance(points[next], feet) < 0.5f) next++;
        bool is_there = next == route.point_count || sc_distance(feet, goal) < 1.5f;
        shortest = route.length;
        best = (intent){sc_flat(sc_minus(is_there ? goal : points[next], feet)), .move = {0, 1}};
    }
    best.use = sc_read(world, player, sc_hands)->can_use && !sc_held(world, 1, "use");
    return best;
}

static intent decide(sc_world *world, sc_entity player) {
    intent fight = {.fire = true, .move.x = sc_now(world) / TICKS_A_SIDESTEP % 2 ? 0.75f : -0.75f};
    if (!fights || !find_foe(world, player, &fight.toward)) return explore(world, player);
    bool wants_shotgun = sc_length(fight.toward) < 10;
    fight.swap = wants_shotgun != is_shotgun(world, find_gun(world, true)) && !sc_held(world, 1, "swap");
    return fight;
}

static void press(sc_world *world, const char *action, bool held) {
    if (held != sc_held(world, 1, action)) fprintf(script, ", \"%s\": %s", action, held ? "true" : "false");
    sc_set_control(world, 1, action, held);
}

static void play(sc_world *world) {
    sc_state state = sc_state_of(world);
    if (state == SC_STATE_WON || state == SC_STATE_LOST) {
        fprintf(script, "{\"tick\": %u, \"move\": [0, 0], \"fire\": false}\n", sc_now(world));
        exit(fclose(script) != 0 || (state == SC_STATE_WON) != fights);
    }
    intent chosen = decide(world, sc_find_player(world, 1));
    int32_t yaw = sc_round(sc_degrees(sc_yaw_of(chosen.toward)));
    int32_t pitch = sc_round(sc_degrees(sc_pitch_of(chosen.toward)));
    sc_set_command(world, 1, (sc_command){.move = chosen.move, .yaw = (float)yaw, .pitch = (float)pitch});
    fprintf(script, "{\"tick\": %u, \"move\": [%g, %g], \"yaw\": %d, \"pitch\": %d", sc_now(world),
            (double)chosen.move.x, (double)chosen.move.y, yaw, pitch);
    press(world, "fire", chosen.fire);
    press(world, "use", chosen.use);
    press(world, "swap", chosen.swap);
    fputs("}\n", script);
}

static void leave_title(sc_world *world) {
    if (sc_state_of(world) != SC_STATE_TITLE) return;
    sc_send(world, sc_flow_request, SC_REQUEST_RESUME);
    fputs("{\"tick\": 1, \"events\": [{\"type\": \"flow_request\", \"request\": \"resume\"}]}\n", script);
}

int main(int argc, char **argv) {
    script = argc == 2 ? fopen(argv[1], "w") : NULL;
    if (!script) {
        fputs("Give the script to write: win.jsonl or lose.jsonl\n", stderr);
        return 2;
    }
    fights = strcmp(argv[1], "win.jsonl") == 0;
    const sc_game game = {
        .level = "assets/" FIRST_LEVEL,
        .parts = SC_PARTS(&rules_part),
        .systems = SC_SYSTEMS({.run = play, .phase = SC_PHASE_INPUT - 1, .interval = TICKS_A_THOUGHT}),
        .start = leave_title,
    };
    char *arguments[] = {argv[0], "sim", "--ticks=20000"};
    sc_run(&game, SC_COUNT(arguments), arguments);
    fputs("The bot got to no ending\n", stderr);
    return 1;
}
