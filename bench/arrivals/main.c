// scoria-arrivals LEVEL...: can the routes that a level is said to have really be walked?
//
// For 500 seeded pairs of places with a route between them, it sends an agent from one to the other. The
// agent arrives if the character controller gets it there within 1.3 × length / speed + 1 seconds.
#include "import/import.h"

#include <scoria/level.h>
#include <scoria/nav.h>
#include <stdio.h>

enum { PAIRS = 500, MOST_DRAWS = 200 * PAIRS, PLACES = 2000, SEED = 1 };

#define NEAR_ENOUGH 0.3f // m, to the side
#define SAME_STOREY 0.7f // m

static bool arrives(sc_world *world, sc_vec3 from, sc_vec3 to, float length) {
    sc_entity walker = sc_spawn_at(world, from);
    float seconds = 1.3f * length / sc_add(world, walker, sc_character)->speed + 1;
    sc_go_to(world, walker, to);
    sc_vec3 feet = from;
    bool arrived = false;
    for (int32_t tick = 0; !arrived && tick < sc_floor(seconds * SC_TICKS_PER_SECOND); tick++) {
        sc_tick(world);
        feet = sc_pose_of(world, walker).position;
        arrived = sc_length(sc_flat(sc_minus(to, feet))) < NEAR_ENOUGH && sc_abs(to.z - feet.z) < SAME_STOREY;
    }
    if (!arrived) {
        fprintf(stderr, "from %.3f,%.3f,%.3f to %.3f,%.3f,%.3f: it gets to %.3f,%.3f,%.3f\n", from.x, from.y,
                from.z, to.x, to.y, to.z, feet.x, feet.y, feet.z);
    }
    sc_destroy(world, walker);
    return arrived;
}

// Returns whether at least 99.5% arrive.
static bool try_routes(sc_world *world, const char *path) {
    SC_EACH(world, player, &sc_player_type) sc_destroy(world, player);
    sc_random random = sc_random_seeded(SEED);
    sc_vec3 places[PLACES];
    bool has_ground = true;
    for (int i = 0; i < PLACES && has_ground; i++) {
        has_ground = sc_random_walkable(world, NULL, sc_bounds_around(sc_splat(0), sc_splat(SC_HUGE)),
                                        &random, &places[i]);
    }
    int pairs = 0, arrivals = 0;
    double metres = 0;
    for (int draws = 0; has_ground && pairs < PAIRS && draws < MOST_DRAWS; draws++) {
        sc_vec3 from = places[sc_random_below(&random, PLACES)];
        sc_vec3 to = places[sc_random_below(&random, PLACES)];
        sc_route route = sc_find_route(world, &(sc_route_desc){.from = from, .to = to}, NULL, 0);
        if (!route.reached) continue;
        pairs++;
        metres += route.length;
        arrivals += arrives(world, from, to, route.length);
    }
    printf("%s: %d of %d arrive, over %.1f m on average\n", path, arrivals, pairs,
           pairs ? metres / pairs : 0);
    return arrivals >= 0.995 * pairs;
}

static bool try_level(const char *path) {
    sc_import import = {.library = sc_library_create()};
    sc_error error;
    sc_asset model = sc_import_model(&import, path, &error);
    sc_world *world = sc_world_create(&(sc_world_desc){
        .parts = SC_PARTS(&sc_level_part, &sc_physics_part, &sc_nav_part), .library = import.library});
    bool loaded = model.name.hash && sc_load_level(world, &(sc_level_desc){.model = model}, &error);
    if (!loaded) fprintf(stderr, "%s\n", error.message);
    bool passed = loaded && try_routes(world, path);
    sc_world_destroy(world);
    sc_library_destroy(import.library);
    sc_import_release(&import);
    return passed;
}

int main(int argc, char **argv) {
    if (argc < 2) {
        fputs("usage: scoria-arrivals LEVEL...\n", stderr);
        return 2;
    }
    bool passed = true;
    for (int i = 1; i < argc; i++) passed &= try_level(argv[i]);
    return !passed;
}
