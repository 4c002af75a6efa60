// Bodies on the ground that levels really have: uneven meshes, tiles, and other bodies.
#include "yard.h"

enum { CELLS = 24, SEEDS = 6 };

static float wave_at(float x, float y) {
    return sc_sin(0.21f * x) * sc_cos(0.17f * y) + 0.15f * sc_sin(1.3f * x + 0.9f * y);
}

// 12 m square in cells of half a metre: waves of that height, with each vertex up to `roughness` off.
static sc_entity add_terrain(sc_world *world, float height, float roughness, sc_random *random) {
    sc_vec3 grid[CELLS + 1][CELLS + 1], corners[6 * CELLS * CELLS], *next = corners;
    for (int row = 0; row <= CELLS; row++) {
        for (int column = 0; column <= CELLS; column++) {
            float x = 0.5f * (float)column - 6, y = 0.5f * (float)row - 6;
            grid[row][column] =
                sc_v3(x, y, height * wave_at(x, y) + roughness * sc_random_direction(random).z);
            for (int i = 0; i < 6 && row > 0 && column > 0; i++)
                *next++ = grid[row - (int[]){1, 1, 0, 1, 0, 0}[i]][column - (int[]){1, 0, 0, 1, 0, 1}[i]];
        }
    }
    return add_mesh(world, corners, 2 * CELLS * CELLS);
}

// A prism of twelve sides, 0.8 m wide and 0.9 m tall.
static sc_entity add_barrel(sc_world *world, sc_vec3 position) {
    sc_vec3 corners[24];
    for (int i = 0; i < 24; i++) {
        float angle = sc_radians(30) * (float)(i % 12);
        corners[i] = sc_v3(0.4f * sc_cos(angle), 0.4f * sc_sin(angle), i < 12 ? -0.45f : 0.45f);
    }
    sc_entity barrel = add_mesh(world, corners, 8);
    sc_get(world, barrel, sc_transform)->position = position;
    sc_add(world, barrel, sc_body);
    return barrel;
}

// Nine crates, planks, slabs and barrels, tumbling.
static sc_world *litter(uint64_t seed, sc_entity *ground) {
    static const sc_vec3 sizes[] = {{1, 1, 1}, {2, 0.3f, 0.1f}, {0.3f, 0.3f, 0.3f}, {1.6f, 1.6f, 0.2f}};
    sc_world *world = yard_create(1);
    sc_random random = sc_random_seeded(seed);
    *ground = add_terrain(world, 0.6f, (float[]){0, 0.02f, 0.1f}[seed % 3], &random);
    for (int i = 0; i < 9; i++) {
        int column = i % 3, row = i / 3;
        sc_vec3 spot = sc_plus(sc_v3(3 * (float)column - 3, 3 * (float)row - 3, 2),
                               sc_scaled(sc_random_direction(&random), 0.3f));
        sc_entity body =
            i == 4 ? add_barrel(world, spot) : add_body(world, i % 3 ? BOX : HULL, spot, sizes[i % 4]);
        if (i != 4) set_rotation(world, body, sc_random_rotation(&random));
    }
    return world;
}

TEST(litter_falls_asleep_on_uneven_ground) {
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        sc_entity ground;
        sc_world *world = litter(seed, &ground);
        run(world, 14); // a barrel rocks for long
        SC_EACH(world, body, &sc_body_type) assert_true(is_asleep(world, body));
        yard_destroy(world);
    }
}

// The distance to the ground is measured by GJK, triangle by triangle.
TEST(litter_that_may_not_sleep_lies_still_and_just_touches) {
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        sc_entity ground;
        sc_world *world = litter(seed, &ground);
        SC_EACH(world, body, &sc_body_type) body_of(world, body)->can_sleep = false;
        run(world, 14);
        float fastest[16] = {0};
        for (int tick = 0; tick < 40; tick++) {
            sc_tick(world);
            SC_EACH(world, body, &sc_body_type)
                fastest[body.index] = sc_max(fastest[body.index], sc_length(velocity_of(world, body)));
        }
        SC_EACH(world, body, &sc_body_type) {
            sc_shape shape, mesh;
            sc_shape_hit closest;
            assert_true(sc_shape_of(world, body, &shape) && sc_shape_of(world, ground, &mesh));
            assert_true(sc_shape_closest(&shape, &mesh, 1, &closest));
            assert_between(closest.distance, -0.002, 0.001);
            assert_between(fastest[body.index], 0, 0.002);
        }
        yard_destroy(world);
    }
}

// A ball that rolls without slipping has 7/10 m v² of kinetic energy.
TEST(a_ball_keeps_its_energy_on_rolling_ground) {
    sc_world *world = yard_create(1);
    sc_random random = sc_random_seeded(1);
    add_terrain(world, 0.6f, 0, &random);
    sc_entity ball = add_body(world, BALL, sc_v3(4, 0, 0.6f * wave_at(4, 0) + 0.52f), sc_splat(1));
    run(world, 0.25f);
    float start = position_of(world, ball).z + 0.7f * sc_length_squared(velocity_of(world, ball)) / GRAVITY;
    run(world, 3.75f);
    float drop = start - position_of(world, ball).z;
    assert_between(0.7f * sc_length_squared(velocity_of(world, ball)) / (GRAVITY * drop), 0.95, 1.01);
    yard_destroy(world);
}

TEST(a_ball_rolls_straight_over_the_corners_of_tiles) {
    for (int i = 0; i < 36; i++) {
        sc_world *world = yard_create(1);
        sc_random random = sc_random_seeded((uint64_t)i);
        for (int x = 0; x < 8; x++) {
            for (int y = 0; y < 8; y++)
                add_fixture(world, (form[]){BOX, MESH, HULL}[i % 3], sc_v3((float)x, (float)y, -0.25f),
                            sc_v3(1, 1, 0.5f));
        }
        float radius = (float[]){0.1f, 0.5f}[i / 3 % 2], speed = (float[]){1, 3, 12}[i / 6 % 3];
        sc_vec3 start = {0, i < 18 ? 0.02f * sc_random_direction(&random).x : 0.5f, radius};
        sc_vec3 velocity = sc_scaled(sc_normalized(sc_v3(1, i < 18 ? 1 : 0.002f, 0)), speed);
        sc_entity ball = add_body(world, BALL, start, sc_splat(2 * radius));
        body_of(world, ball)->velocity = velocity;
        body_of(world, ball)->spin = sc_scaled(sc_cross(SC_UP, velocity), sc_degrees(1) / radius);
        run(world, 6 / speed);
        assert_vec3_near(position_of(world, ball), sc_along(start, velocity, 6 / speed), 0.002);
        yard_destroy(world);
    }
}

TEST(sliding_over_flush_bodies_is_like_sliding_over_one) {
    for (int i = 0; i < 24; i++) {
        sc_world *world = yard_create(1);
        sc_entity slider = SC_NO_ENTITY;
        sc_vec3 size = {i % 4 == CAPSULE ? 1 : 0.5f, 0.5f, 0.5f};
        if (i >= 12) slider = add_body(world, (form)(i % 4), sc_v3(0, 0, 1.25f), size);
        add_floor(world, MESH);
        for (int x = 0; x < 6; x++) {
            sc_entity block = add_body(world, x % 3 ? BOX : HULL, sc_v3((float)x, 0, 0.5f), sc_splat(1));
            body_of(world, block)->mass = 500;
        }
        if (i < 12) slider = add_body(world, (form)(i % 4), sc_v3(0, 0, 1.25f), size);
        collider_of(world, slider)->friction = 0;
        float speed = (float[]){1, 4, 15}[i % 3];
        body_of(world, slider)->velocity.x = speed;
        run(world, 4 / speed);
        assert_vec3_near(velocity_of(world, slider), sc_v3(speed, 0, 0), 0.03);
        assert_near(position_of(world, slider).z, 1.25, 0.003);
        yard_destroy(world);
    }
}

TEST(a_body_that_stands_proud_still_stops_a_slider) {
    sc_world *world = yard_create(1);
    add_floor(world, BOX);
    for (int x = 0; x < 2; x++) {
        float height = 1 + 0.03f * (float)x;
        body_of(world, add_body(world, BOX, sc_v3((float)x, 0, height / 2), sc_v3(1, 1, height)))->mass =
            5000;
    }
    sc_entity slider = add_body(world, BOX, sc_v3(0, 0, 1.05f), sc_v3(0.5f, 0.5f, 0.1f));
    collider_of(world, slider)->friction = 0;
    body_of(world, slider)->velocity.x = 1;
    run(world, 1);
    assert_near(position_of(world, slider).x, 0.25, 0.03);
    yard_destroy(world);
}

// Blender adds an object with its centre at the cursor, which is on the floor.
TEST(a_prop_centred_on_the_floor_comes_up_and_rests) {
    for (int floor = 0; floor < 5; floor++) {
        sc_world *world = yard_create(1);
        sc_random random = sc_random_seeded(1);
        float height = floor == 4 ? 0.2f : 0;
        if (floor < 3) add_floor(world, (form[]){BOX, HULL, MESH}[floor]);
        if (floor >= 3) add_terrain(world, height, 0, &random);
        for (int i = 0; i < 12; i++) {
            int column = i % 4, row = i / 4;
            float x = 2 * (float)column - 3, y = 2 * (float)row - 2;
            sc_vec3 spot = {x, y, height * wave_at(x, y) + (float[]){0, 0.1f, -0.05f}[row]};
            sc_entity prop = add_body(world, (form)column, spot, sc_v3(column == CAPSULE ? 1.5f : 1, 1, 1));
            body_of(world, prop)->spin_drag = 50;
        }
        for (int tick = 0; tick < 90; tick++) {
            sc_tick(world);
            SC_EACH(world, prop, &sc_body_type) {
                sc_vec3 at = position_of(world, prop);
                float z = at.z - height * wave_at(at.x, at.y);
                assert_between(z, -0.06, 0.6);
                if (tick < 89) continue;
                assert_near(z, 0.5, 0.02);
                assert_between(sc_length(velocity_of(world, prop)), 0, 0.1);
            }
        }
        yard_destroy(world);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(litter_falls_asleep_on_uneven_ground),
        cmocka_unit_test(litter_that_may_not_sleep_lies_still_and_just_touches),
        cmocka_unit_test(a_ball_keeps_its_energy_on_rolling_ground),
        cmocka_unit_test(a_ball_rolls_straight_over_the_corners_of_tiles),
        cmocka_unit_test(sliding_over_flush_bodies_is_like_sliding_over_one),
        cmocka_unit_test(a_body_that_stands_proud_still_stops_a_slider),
        cmocka_unit_test(a_prop_centred_on_the_floor_comes_up_and_rests),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
