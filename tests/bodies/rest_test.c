// Stacks, mass ratios, and islands that sleep and wake.
#include "yard.h"

#include <scoria/level.h>

// Returns the top one.
static sc_entity add_tower(sc_world *world, form kind, sc_vec3 foot, int height, float size) {
    sc_entity top = SC_NO_ENTITY;
    for (int i = 0; i < height; i++) {
        top = add_body(world, kind, sc_along(foot, SC_UP, ((float)i * 1.02f + 0.55f) * size), sc_splat(size));
    }
    return top;
}

TEST(towers_stand_even_without_sleep) {
    for (int i = 0; i < 4; i++) {
        sc_world *world = yard_create(1);
        add_floor(world, i % 2 ? BOX : MESH);
        float size = i < 2 ? 1 : 0.3f;
        int height = i < 2 ? 15 : 10;
        sc_entity top = add_tower(world, i % 2 ? HULL : BOX, sc_v3(7, 3, 0), height, size);
        SC_EACH(world, crate, &sc_body_type) body_of(world, crate)->can_sleep = false;
        run(world, 15);
        assert_vec3_near(position_of(world, top), sc_v3(7, 3, ((float)height - 0.5f) * size), 0.05);
        assert_between(sc_length(velocity_of(world, top)), 0, 0.01);
        yard_destroy(world);
    }
}

TEST(every_shape_comes_to_rest_on_every_floor) {
    for (uint64_t seed = 0; seed < 24; seed++) {
        sc_world *world = yard_create(1);
        sc_random random = sc_random_seeded(seed);
        add_floor(world, (form[]){BOX, HULL, MESH}[seed % 3]);
        form kind = (form)(seed % 4);
        sc_entity body =
            add_body(world, kind, sc_v3(0, 0, 3), kind == CAPSULE ? sc_v3(0.4f, 0.4f, 1) : sc_splat(0.4f));
        set_rotation(world, body, sc_random_rotation(&random));
        body_of(world, body)->spin_drag = 2;
        run(world, 10);
        assert_true(is_asleep(world, body));
        assert_near(position_of(world, body).z, 0.2, 0.002);
        yard_destroy(world);
    }
}

TEST(a_table_stands_on_its_legs) {
    sc_world *world = yard_create(1);
    add_floor(world, MESH);
    sc_entity table = add_body(world, BOX, sc_v3(0, 0, 1.5f), sc_v3(2, 1, 0.1f));
    for (int i = 0; i < 4; i++) {
        sc_vec3 spot = {i & 1 ? 0.9f : -0.9f, i & 2 ? 0.4f : -0.4f, 1.1f};
        sc_attach(world, add_fixture(world, i < 2 ? BOX : CAPSULE, spot, sc_v3(0.1f, 0.1f, 0.8f)), table);
    }
    sc_entity cup = add_body(world, HULL, sc_v3(0.5f, 0, 2), sc_splat(0.1f));
    run(world, 3);
    assert_vec3_near(position_of(world, table), sc_v3(0, 0, 0.8f), 0.02);
    assert_near(position_of(world, cup).z, 0.9, 0.005);
    assert_true(is_asleep(world, table) && is_asleep(world, cup));
    yard_destroy(world);
}

TEST(grams_bear_ten_tonnes) {
    for (int layers = 1; layers <= 3; layers++) {
        sc_world *world = yard_create(1);
        add_floor(world, MESH);
        sc_entity load = add_tower(world, BOX, sc_splat(0), layers + 1, 1);
        SC_EACH(world, crate, &sc_body_type)
            body_of(world, crate)->mass = sc_same(crate, load) ? 10000 : 0.001f;
        run(world, 5);
        assert_vec3_near(position_of(world, load), sc_v3(0, 0, (float)layers + 0.5f), 0.05);
        assert_true(is_asleep(world, load));

        sc_destroy(world, load);
        for (int tick = 0; tick < 30; tick++) {
            sc_tick(world);
            SC_EACH(world, crate, &sc_body_type) assert_between(sc_length(velocity_of(world, crate)), 0, 0.5);
        }
        yard_destroy(world);
    }
}

TEST(a_plank_carries_more_bodies_than_there_are_colours) {
    sc_world *world = yard_create(2);
    add_floor(world, BOX);
    body_of(world, add_body(world, BOX, sc_v3(0, 0, 0.1f), sc_v3(6, 6, 0.2f)))->mass = 500;
    for (int row = 0; row < 10; row++) {
        for (int column = 0; column < 10; column++) {
            add_body(world, BOX, sc_v3(0.5f * (float)row - 2.25f, 0.5f * (float)column - 2.25f, 0.5f),
                     sc_splat(0.4f));
        }
    }
    run(world, 2);
    uint32_t resting = 0;
    SC_EACH(world, body, &sc_body_type)
        resting += is_asleep(world, body) && sc_abs(position_of(world, body).z - 0.4f) < 0.005f;
    assert_int_equal(resting, 100);
    yard_destroy(world);
}

typedef struct shelf {
    sc_world *world;
    sc_entity board, low, high, apart;
} shelf;

// Two crates asleep on a board 2 m up, and one elsewhere.
static shelf sleeping_shelf(void) {
    shelf scene = {.world = yard_create(1)};
    add_floor(scene.world, MESH);
    scene.board = add_fixture(scene.world, BOX, sc_v3(0, 0, 1.9f), sc_v3(2, 2, 0.2f));
    scene.low = add_body(scene.world, BOX, sc_v3(0, 0, 2.5f), sc_splat(1));
    scene.high = add_body(scene.world, BOX, sc_v3(0, 0, 3.5f), sc_splat(1));
    scene.apart = add_body(scene.world, BOX, sc_v3(9, 0, 0.5f), sc_splat(1));
    run(scene.world, 1);
    SC_EACH(scene.world, body, &sc_body_type) assert_true(is_asleep(scene.world, body));
    return scene;
}

enum { DISTURBANCES = 12 };

// Returns the height at which the upper crate will end.
static float disturb(shelf scene, int way) {
    sc_world *world = scene.world;
    switch (way) {
    case 0: sc_destroy(world, scene.board); return 1.5f;
    case 1: sc_set_enabled(world, scene.board, false); return 1.5f;
    case 2: sc_remove(world, scene.board, sc_collider); return 1.5f;
    case 3: sc_get(world, scene.board, sc_transform)->position.z -= 1; return 2.5f;
    case 4: collider_of(world, scene.board)->layers = 0; return 1.5f;
    case 5: sc_destroy(world, scene.low); return 2.5f;
    case 6: sc_set_enabled(world, scene.low, false); return 2.5f;
    case 7: sc_get(world, scene.low, sc_transform)->position.y = 5; return 2.5f;
    case 8: sc_get(world, scene.low, sc_transform)->scale.z /= 2; return 3;
    case 9: sc_remove(world, scene.low, sc_collider); return 2.5f;
    case 10: sc_add(world, scene.board, sc_body); return 1.7f;
    default:
        *sc_add(world, scene.board, sc_mover) = (sc_mover){.offset = {0, 0, -1}, .seconds = 1, .open = true};
        return 2.5f;
    }
}

TEST(sleepers_fall_when_their_support_goes_in_any_way) {
    for (int way = 0; way < DISTURBANCES; way++) {
        shelf scene = sleeping_shelf();
        float expected = disturb(scene, way);
        run(scene.world, 0.1f);
        assert_false(is_asleep(scene.world, scene.high));
        assert_true(is_asleep(scene.world, scene.apart));
        run(scene.world, 3);
        assert_near(position_of(scene.world, scene.high).z, expected, 0.02);
        assert_true(is_asleep(scene.world, scene.high));
        yard_destroy(scene.world);
    }
}

TEST(writing_to_a_sleeper_wakes_its_island_and_looking_does_not) {
    shelf scene = sleeping_shelf();
    sc_vec3 resting = position_of(scene.world, scene.high);
    body_of(scene.world, scene.low)->gravity = 1;
    sc_get(scene.world, scene.low, sc_transform);
    sc_tick(scene.world);
    assert_true(is_asleep(scene.world, scene.high));

    body_of(scene.world, scene.low)->asleep = false;
    run(scene.world, 0.1f);
    assert_false(is_asleep(scene.world, scene.high));
    assert_vec3_near(position_of(scene.world, scene.high), resting, 1e-4); // the contacts still bore it

    body_of(scene.world, scene.apart)->velocity.z = 5;
    run(scene.world, 0.5f);
    assert_near(position_of(scene.world, scene.apart).z, 0.5 + 2.5 - GRAVITY / 8, 0.02);
    yard_destroy(scene.world);
}

TEST(a_change_of_gravity_wakes_everything) {
    shelf scene = sleeping_shelf();
    sc_singleton(scene.world, sc_level)->gravity = -2;
    run(scene.world, 1);
    assert_near(position_of(scene.world, scene.apart).z, 1.5, 0.02);
    yard_destroy(scene.world);
}

TEST(a_sleeper_takes_a_blow_in_the_tick_it_comes) {
    shelf scene = sleeping_shelf();
    sc_entity shot = add_body(scene.world, BALL, sc_v3(7, 0, 0.5f), sc_splat(0.1f));
    body_of(scene.world, shot)->mass = 1;
    body_of(scene.world, shot)->velocity.x = 303;
    sc_tick(scene.world);
    assert_near(velocity_of(scene.world, scene.apart).x, 3, 0.15);
    assert_true(is_asleep(scene.world, scene.high));
    yard_destroy(scene.world);
}

TEST(what_loses_its_body_stays_put_and_still_supports) {
    shelf scene = sleeping_shelf();
    sc_remove(scene.world, scene.low, sc_body);
    sc_destroy(scene.world, scene.board);
    run(scene.world, 2);
    assert_near(position_of(scene.world, scene.high).z, 3.5, 0.01);
    assert_true(is_asleep(scene.world, scene.high));
    yard_destroy(scene.world);
}

TEST(a_new_body_in_a_dead_one_s_slot_starts_afresh) {
    shelf scene = sleeping_shelf();
    sc_destroy(scene.world, scene.low);
    sc_entity heir = add_body(scene.world, BALL, sc_v3(-9, 0, 5), sc_splat(1));
    assert_int_equal(heir.index, scene.low.index);
    run(scene.world, 3);
    assert_vec3_near(position_of(scene.world, heir), sc_v3(-9, 0, 0.5f), 0.005);
    assert_near(position_of(scene.world, scene.high).z, 2.5, 0.01);
    yard_destroy(scene.world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(towers_stand_even_without_sleep),
        cmocka_unit_test(every_shape_comes_to_rest_on_every_floor),
        cmocka_unit_test(a_table_stands_on_its_legs),
        cmocka_unit_test(grams_bear_ten_tonnes),
        cmocka_unit_test(a_plank_carries_more_bodies_than_there_are_colours),
        cmocka_unit_test(sleepers_fall_when_their_support_goes_in_any_way),
        cmocka_unit_test(writing_to_a_sleeper_wakes_its_island_and_looking_does_not),
        cmocka_unit_test(a_change_of_gravity_wakes_everything),
        cmocka_unit_test(a_sleeper_takes_a_blow_in_the_tick_it_comes),
        cmocka_unit_test(what_loses_its_body_stays_put_and_still_supports),
        cmocka_unit_test(a_new_body_in_a_dead_one_s_slot_starts_afresh),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
