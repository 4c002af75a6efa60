// Lamps' shadows and indirect light at chosen pixels, on both back ends.
#include "studio.h"

#define DOWN sc_v3(0, 0, -1)

static void place_floor(void) { place_square(matt(0.5f, 0.5f, 0.5f), sc_splat(0), 8); }
static uint64_t draws(void) { return sc_gfx_info_of(sc_stage_gfx(studio.stage)).draws; }

static void shoot_settled(void) {
    step();
    sc_stage_draw(studio.stage, &(sc_frame){.fraction = 1, .seconds = SC_TICK, .light_seconds = SC_HUGE});
    read_picture();
}

static uint64_t draws_of_a_frame(void) {
    uint64_t before = draws();
    step();
    draw(1, SC_TICK);
    return draws() - before;
}

TEST(no_lamp_lights_the_far_side_of_a_wall_however_many_there_are) {
    sc_random random = sc_random_seeded(3);
    place_floor();
    place_box(matt(0.5f, 0.5f, 0.5f), sc_v3(0, 0, 1.5f), sc_v3(0.2f, 30, 3));
    for (int count = 0; count < 70; count++) {
        sc_vec3 position = sc_random_within(&random, (sc_bounds){{0.12f, -4, 0.3f}, {4, 4, 2.5f}});
        sc_light *lamp =
            place_light(count % 2 ? SC_LAMP_POINT : SC_LAMP_SPOT, 600, position, sc_v3(-1, 0.2f, -0.6f));
        lamp->outer_angle = count % 4 ? 40 : 85;
        if (count != 3 && count != 69) continue;
        shoot();
        assert_true(count == 3 || light_at(1, 0).x > 0.3f);
        for (int pixel = 0; pixel < SIDE * SIDE / 2; pixel++)
            assert_between(light_at_pixel(pixel % (SIDE / 2), pixel / (SIDE / 2)).x, 0, 0.001);
    }
}

// A square of 0.6 m halfway to the floor has a shadow of 1.2 m. The squares lie in five faces of the cube.
TEST(a_point_lamp_shadows_every_way_without_acne) {
    const sc_vec2 shadows[] = {{3, 0}, {-3, 0.5f}, {0.5f, 3}, {0, -3}, {0.7f, -0.7f}};
    place_floor();
    sc_light *lamp = place_light(SC_LAMP_POINT, 3000, sc_v3(0, 0, 1.6f), DOWN);
    lamp->shadow = false;
    static float open[SIDE * SIDE];
    for (int round = 0; round < 2; round++, lamp->shadow = true) {
        shoot();
        for (int pixel = 0; pixel < SIDE * SIDE; pixel++) {
            if (round == 0) open[pixel] = light_at_pixel(pixel % SIDE, pixel / SIDE).x;
            assert_near(light_at_pixel(pixel % SIDE, pixel / SIDE).x, open[pixel], 0.005);
        }
    }
    for (size_t i = 0; i < SC_COUNT(shadows); i++)
        place_square(matt(0.5f, 0.5f, 0.5f), sc_v3(shadows[i].x / 2, shadows[i].y / 2, 0.8f), 0.6f);
    shoot_settled();
    for (size_t i = 0; i < SC_COUNT(shadows); i++)
        assert_between(light_at(1.1f * shadows[i].x, 1.1f * shadows[i].y).x, 0, 0.001);
    assert_true(light_at(-2, -2).x > 0.02f && light_at(3, 1.2f).x > 0.02f);
}

TEST(what_stands_still_is_not_redrawn_and_what_moves_has_a_shadow) {
    place_floor();
    sc_entity roof = place_square(matt(0.5f, 0.5f, 0.5f), sc_v3(1, 0, 1.5f), 0.6f);
    place_light(SC_LAMP_POINT, 9000, sc_v3(0, 0, 3), DOWN);
    sc_look_of(studio.stage)->shadows = false;
    uint64_t without = draws_of_a_frame();
    sc_look_of(studio.stage)->shadows = true;
    assert_true(draws_of_a_frame() > without);
    assert_int_equal(draws_of_a_frame(), without);
    sc_stage_roll_back(studio.stage);
    assert_int_equal(draws_of_a_frame(), without);

    // The shadow is there in every frame, as the roof sets off, travels, and comes to rest.
    for (int tick = 1; tick < 30; tick++) {
        float y = 0.15f * (float)SC_MIN(tick, 5);
        sc_get(studio.world, roof, sc_transform)->position.y = y;
        shoot();
        assert_between(light_at(2, 2 * y).x, 0, 0.001);
        assert_true(light_at(2, 2 * y - 0.9f).x > 0.05f);
    }
    assert_int_equal(draws_of_a_frame(), without);
}

TEST(a_character_darkens_the_ground_under_it_in_ambient_light) {
    place_floor();
    sc_singleton(studio.world, sc_level)->ambient = (sc_color){1, 1, 1, 1};
    sc_entity figure = place_box(matt(1, 1, 1), sc_v3(1, 1, 0), sc_splat(0.1f));
    sc_add(studio.world, figure, sc_character);
    shoot();
    assert_grey(light_at(-2, -2), 0.52f);
    assert_between(light_at(1.2f, 1).x, 0.2, 0.35);
}

TEST(ambient_occlusion_darkens_corners_and_nothing_else) {
    place_floor();
    place_box(matt(0.5f, 0.5f, 0.5f), sc_v3(0.6f, 0, 0.2f), sc_v3(1.2f, 8, 0.4f));
    sc_singleton(studio.world, sc_level)->ambient = (sc_color){1, 1, 1, 1};
    sc_look_of(studio.stage)->ambient_occlusion = true;
    studio.view.height = 2; // so that light_at takes quarter metres
    shoot();
    assert_between(light_at(-0.4f, 0).x, 0.2, 0.46);
    assert_grey(light_at(-3.5f, 0), 0.52f);
    assert_grey(light_at(1, 0), 0.52f);
}

static void stand_in_a_room(sc_material walls) {
    walls.double_sided = true;
    place_box(walls, sc_splat(0), sc_splat(2));
    studio.view = (sc_view){.position = {0, -0.8f, 0}, .fov = 100};
    sc_look_of(studio.stage)->bounced_light = true;
}

// Walls that glow by 0.2 and reflect 0.96 x 0.5 + 0.04 show 0.2 / (1 - 0.52), and so does all that is white.
TEST(a_glowing_room_has_its_closed_form_also_on_what_moves) {
    sc_material walls = matt(0.5f, 0.5f, 0.5f);
    walls.emissive = (sc_color){0.2f, 0.2f, 0.2f, 1};
    stand_in_a_room(walls);
    sc_entity ball =
        place(sc_asset_named(SC_SPHERE_MESH), add_material(matt(1, 1, 1)), sc_splat(0), sc_splat(0.6f));
    step();
    sc_get(studio.world, ball, sc_transform)->position.x = 0.1f;
    shoot_settled();
    for (int pixel = 0; pixel < SIDE * SIDE; pixel++)
        assert_grey(light_at_pixel(pixel % SIDE, pixel / SIDE), 0.417f);
}

TEST(a_mirror_shows_the_wall_behind_the_camera) {
    sc_material sign = matt(0, 0, 0), mirror = matt(1, 1, 1);
    sign.emissive = (sc_color){0.5f, 0, 0, 1};
    mirror.metallic = 1;
    mirror.roughness = 0;
    stand_in_a_room(matt(0, 0, 0));
    place_box(sign, sc_v3(-0.5f, -1, 0), sc_v3(1, 0.1f, 2));
    place_box(mirror, sc_v3(0, 0.3f, 0), sc_v3(1.5f, 0.1f, 1.5f));
    shoot_settled();
    assert_light(light_at_pixel(SIDE / 2 - 5, SIDE / 2), 0.5f, 0, 0);
    assert_grey(light_at_pixel(SIDE / 2 + 5, SIDE / 2), 0);
}

TEST(a_closed_room_keeps_the_levels_ambient_light_and_is_readable_with_no_lamps) {
    stand_in_a_room(matt(0.5f, 0.5f, 0.5f));
    studio.view.pitch = -80;
    sc_singleton(studio.world, sc_level)->ambient = (sc_color){0.4f, 0.4f, 0.4f, 1};
    shoot_settled();
    assert_grey(light_at_pixel(SIDE / 2, SIDE / 2), 0.208f);

    sc_singleton(studio.world, sc_level)->ambient.a = 0;
    sc_stage_reset(studio.stage, studio.world);
    shoot_settled();
    assert_between(light_at_pixel(SIDE / 2, SIDE / 2).y, 0.15, 0.5);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STUDIO_TEST(no_lamp_lights_the_far_side_of_a_wall_however_many_there_are),
        STUDIO_TEST(a_point_lamp_shadows_every_way_without_acne),
        STUDIO_TEST(what_stands_still_is_not_redrawn_and_what_moves_has_a_shadow),
        STUDIO_TEST(a_character_darkens_the_ground_under_it_in_ambient_light),
        STUDIO_TEST(ambient_occlusion_darkens_corners_and_nothing_else),
        STUDIO_TEST(a_glowing_room_has_its_closed_form_also_on_what_moves),
        STUDIO_TEST(a_mirror_shows_the_wall_behind_the_camera),
        STUDIO_TEST(a_closed_room_keeps_the_levels_ambient_light_and_is_readable_with_no_lamps),
    };
    return run_on_both(tests);
}
