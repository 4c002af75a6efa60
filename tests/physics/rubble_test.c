// Random characters in a closed room full of random triangles, movers and triggers.
#include "playground.h"

#include <scoria/world/snapshot.h>

enum { WALKERS = 130, SHARDS = 250 };

static const sc_bounds room = {{-10, -10, 0}, {10, 10, 6}};

// Every fourth is a needle, with next to no area.
static void add_shards(playground *ground, sc_random *random) {
    sc_vec3 corners[3 * SHARDS];
    for (int i = 0; i < SHARDS; i++) {
        sc_vec3 center = sc_times(sc_random_within(random, room), sc_v3(1, 1, 0.3f));
        for (int k = 0; k < 3; k++) corners[3 * i + k] = sc_along(center, sc_random_direction(random), 1.2f);
        if (i % 4 == 0) corners[3 * i + 2] = sc_vec3_lerp(corners[3 * i], corners[3 * i + 1], 0.3f);
    }
    add_triangles(ground, corners, SHARDS);
}

static float depth_in_level(const sc_world *world, const sc_shape *capsule) {
    sc_query_hit hits[8];
    uint32_t count =
        sc_overlap(world, capsule, &(sc_query_filter){.roles = SC_ROLE_STATIC | SC_ROLE_MOVER}, hits, 8);
    float depth = 0;
    for (uint32_t i = 0; i < count; i++) depth = sc_max(depth, -hits[i].distance);
    return depth;
}

static void furnish(playground *ground, uint64_t seed) {
    sc_random random = sc_random_seeded(seed);
    sc_world *world = ground->world;
    add_block(ground, room.min, room.max);
    add_shards(ground, &random);
    sc_add(world, add_block(ground, sc_v3(-4, -0.1f, 0), sc_v3(4, 0.1f, 1)), sc_mover)->spin = 50;
    add_zone(ground, "Zone", sc_v3(0, 0, 0), sc_v3(6, 6, 1));
    sc_update_colliders(world);

    while (sc_count(world, &sc_character_type) < WALKERS) {
        sc_entity walker = add_walker(ground, sc_times(sc_random_within(&random, room), sc_v3(1, 1, 0.6f)));
        sc_character *character = character_of(ground, walker);
        character->radius = sc_random_range(&random, 0.1f, 0.5f);
        character->height = sc_random_range(&random, 0.2f, 2);
        character->step = sc_random_range(&random, 0, 0.6f);
        character->slope = sc_random_range(&random, 20, 70);
        character->speed = sc_random_chance(&random, 0.05f) ? 100 : sc_random_range(&random, 0.5f, 10);
        sc_update_colliders(world);
        sc_shape capsule;
        if (sc_shape_of(world, walker, &capsule) && depth_in_level(world, &capsule) > 0)
            sc_destroy(world, walker);
    }
}

static void mill_about(playground *ground) {
    sc_random *random = sc_world_random(ground->world);
    SC_EACH(ground->world, walker, &sc_character_type) {
        if (!sc_random_chance(random, 0.03f)) continue;
        sc_character *character = character_of(ground, walker);
        character->wish = sc_scaled(sc_flat(sc_random_direction(random)), character->speed);
        character->wants_jump = sc_random_chance(random, 0.4f);
    }
    run(ground, 1);
}

// The depths come from the general collision code, which the controller does not use for triangles.
TEST(nobody_sinks_into_anything_or_gets_out) {
    IN_EACH_PLACEMENT(ground) {
        furnish(&ground, (uint64_t)placement);
        for (int tick = 0; tick < 300; tick++) {
            mill_about(&ground);
            SC_EACH(ground.world, walker, &sc_character_type) {
                sc_shape capsule;
                assert_true(sc_shape_of(ground.world, walker, &capsule));
                assert_between(depth_in_level(ground.world, &capsule), 0, 0.008);
                sc_vec3 feet = place_of(&ground, walker);
                assert_true(sc_bounds_contain(sc_bounds_grown(room, 0.005f), (sc_bounds){feet, feet}));
            }
        }
        assert_int_equal(sc_count(ground.world, &sc_character_type), WALKERS);
    }
}

TEST(threads_and_restores_change_nothing) {
    playground steady = open_playground_with(1, 1), rewound = open_playground_with(1, 3);
    furnish(&steady, 7);
    furnish(&rewound, 7);
    sc_snapshot *snapshot = sc_snapshot_create();
    for (int tick = 0; tick < 150; tick++) {
        if (tick % 10 == 0) {
            sc_snapshot_take(snapshot, rewound.world);
            for (int ahead = 0; ahead < 5; ahead++) mill_about(&rewound);
            sc_snapshot_restore(snapshot, rewound.world);
        }
        mill_about(&steady);
        mill_about(&rewound);
        assert_true(sc_world_hash(steady.world) == sc_world_hash(rewound.world));
    }
    sc_snapshot_destroy(snapshot);
    close_playground(&steady);
    close_playground(&rewound);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nobody_sinks_into_anything_or_gets_out),
        cmocka_unit_test(threads_and_restores_change_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
