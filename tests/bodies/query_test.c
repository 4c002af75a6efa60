// Queries take a const world, are right about bodies that no tick has seen, and change nothing.
#include "yard.h"

// Calls every public query of the physics, as a presenter would. Returns the mass of all bodies.
static float ask_everything(const sc_world *world, const sc_entity *bodies, uint32_t count) {
    const sc_shape ball = sc_sphere_shape(sc_v3(0, 0, 3), 2);
    sc_query_hit hit;
    sc_raycast(world, sc_ray_between(sc_v3(0, 0, 9), sc_v3(0, 0, -1)), NULL, &hit);
    sc_sweep(world, &ball, sc_negated(SC_UP), 9, NULL, &hit);
    sc_overlap(world, &ball, NULL, &hit, 1);
    sc_gravity(world);

    float mass = 0;
    for (uint32_t i = 0; i < count; i++) {
        sc_shape shape;
        sc_shape_of(world, bodies[i], &shape);
        sc_eye_of(world, bodies[i]);
        sc_trigger_occupants(world, bodies[i], NULL, 0);
        sc_body_velocity_at(world, bodies[i], sc_body_center(world, bodies[i]));
        mass += sc_body_mass(world, bodies[i]);
    }
    return mass;
}

// A body of one to three colliders, which is moved after they are attached: so they are not yet in place.
static sc_entity add_random_compound(sc_world *world, sc_random *random) {
    const sc_bounds sizes = {sc_splat(0.2f), sc_splat(0.9f)}, offsets = {sc_splat(-0.5f), sc_splat(0.5f)};
    sc_entity body =
        add_body(world, (form)sc_random_below(random, 5), sc_splat(0), sc_random_within(random, sizes));
    sc_entity parent = body;
    for (uint32_t left = sc_random_below(random, 3); left > 0; left--) {
        form kind = (form)sc_random_below(random, 5);
        sc_vec3 position = sc_random_within(random, offsets);
        sc_entity part = add_fixture(world, kind, position, sc_random_within(random, sizes));
        sc_attach(world, part, parent);
        if (sc_random_chance(random, 0.2f)) collider_of(world, part)->shape = SC_COLLIDER_NONE;
        parent = part;
    }
    sc_get(world, body, sc_transform)->position = sc_along(sc_random_within(random, offsets), SC_UP, 4);
    set_rotation(world, body, sc_quat_about(sc_normalized(sc_random_within(random, sizes)), 1));
    return body;
}

TEST(asking_between_ticks_changes_neither_the_hash_nor_the_game) {
    enum { BODIES = 15, INTERVAL = 6 };
    sc_world *asked = yard_create(1), *quiet = yard_create(1);
    sc_random random = sc_random_seeded(3), twin = random;
    add_floor(asked, BOX);
    add_floor(quiet, BOX);

    sc_entity bodies[BODIES];
    uint32_t count = 0;
    for (int tick = 0; tick < BODIES * INTERVAL; tick++) {
        if (tick % INTERVAL == 0) {
            bodies[count++] = add_random_compound(asked, &random);
            add_random_compound(quiet, &twin);
        }
        assert_true(ask_everything(asked, bodies, count) > 0);
        assert_int_equal(sc_world_hash(asked), sc_world_hash(quiet));
        sc_tick(asked);
        sc_tick(quiet);
    }
    assert_int_equal(sc_world_hash(asked), sc_world_hash(quiet));
    yard_destroy(asked);
    yard_destroy(quiet);
}

TEST(asking_does_not_show_a_new_body_to_other_queries) {
    sc_world *world = yard_create(1);
    sc_entity box = add_body(world, HULL, sc_v3(0, 0, 3), sc_v3(1, 2, 3));
    assert_near(sc_body_mass(world, box), 600, 0.01);
    assert_false(sc_raycast(world, sc_ray_between(sc_v3(0, 0, 9), sc_splat(0)), NULL, NULL));
    yard_destroy(world);
}

TEST(a_new_body_has_the_mass_and_centre_that_its_first_tick_finds) {
    sc_world *world = yard_create(1);
    sc_random random = sc_random_seeded(8);
    for (int i = 0; i < 100; i++) {
        sc_entity body = add_random_compound(world, &random);
        body_of(world, body)->gravity = 0;
        float mass = sc_body_mass(world, body);
        sc_vec3 center = sc_body_center(world, body);
        sc_tick(world);
        assert_near(sc_body_mass(world, body), mass, 1e-4 * mass);
        assert_vec3_near(sc_body_center(world, body), center, 1e-5);
        sc_destroy(world, body);
    }
    yard_destroy(world);
}

TEST(a_new_body_spins_about_its_centre_of_mass) {
    sc_world *world = yard_create(1);
    sc_entity body = sc_spawn_at(world, sc_splat(0));
    sc_add(world, body, sc_body)->spin = sc_v3(0, 0, sc_degrees(2));
    sc_attach(world, add_fixture(world, BOX, sc_v3(3, 0, 0), sc_splat(1)), body);
    assert_vec3_near(sc_body_velocity_at(world, body, sc_v3(4, 0, 0)), sc_v3(0, 2, 0), 1e-5);
    yard_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(asking_between_ticks_changes_neither_the_hash_nor_the_game),
        cmocka_unit_test(asking_does_not_show_a_new_body_to_other_queries),
        cmocka_unit_test(a_new_body_has_the_mass_and_centre_that_its_first_tick_finds),
        cmocka_unit_test(a_new_body_spins_about_its_centre_of_mass),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
