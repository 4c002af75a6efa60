// Light at chosen pixels against values worked out by hand from glTF's formulas, on both back ends.
//
// A matt surface of colour c, lit and seen head on by a light of strength E, gives
// E (0.96 c + 0.04 / 4) / pi: for c = 0.5, that is 0.49 E / pi.
#include "studio.h"

#define DOWN sc_v3(0, 0, -1)
#define CANDELA_PER_WATT (683 / (4 * SC_PI)) // as Blender exports a lamp
#define MIDDLE (1 / 16.0f)                   // of the pixel that light_at(MIDDLE, MIDDLE) reads

static void place_floor(void) { place_square(matt(0.5f, 0.5f, 0.5f), sc_splat(0), 8); }

TEST(a_sun_lights_by_the_cosine) {
    place_floor();
    sc_light *sun = place_light(SC_LAMP_SUN, SUN_OF_PI, sc_splat(0), DOWN);
    shoot();
    assert_grey(light_at(1, 1), 0.49f);

    // From 60 degrees: cos (0.48 + 0.04 / (1.5 x 2)).
    sun->intensity = 0;
    place_light(SC_LAMP_SUN, SUN_OF_PI, sc_splat(0), sc_v3(0.866f, 0, -0.5f))->color =
        (sc_color){1, 0.5f, 0, 1};
    shoot();
    assert_light(light_at(1, 1), 0.2467f, 0.1233f, 0);
}

TEST(two_suns_add_up) {
    place_floor();
    place_light(SC_LAMP_SUN, SUN_OF_PI / 2, sc_splat(0), DOWN);
    place_light(SC_LAMP_SUN, SUN_OF_PI, sc_splat(0), DOWN);
    shoot();
    assert_grey(light_at(-3, 2), 0.735f);
}

// In Blender's units this lamp gives E = 200 / (4 pi 3^2) under itself. With the grey world of a new file
// added, Cycles renders 0.313 there.
TEST(a_200_watt_lamp_is_as_bright_as_in_blender) {
    place_floor();
    sc_light *lamp = place_light(SC_LAMP_POINT, 200 * CANDELA_PER_WATT, sc_v3(MIDDLE, MIDDLE, 3), DOWN);
    shoot();
    assert_grey(light_at(MIDDLE, MIDDLE), 0.276f);
    assert_grey(light_at(MIDDLE + 3, MIDDLE), 0.098f); // twice the distance squared, at 45 degrees

    lamp->range = 4; // 1 - (3 / 4)^4 is left
    shoot();
    assert_grey(light_at(MIDDLE, MIDDLE), 0.1886f);
    assert_grey(light_at(MIDDLE + 3, MIDDLE), 0);

    lamp->range = 0;
    lamp->falloff = 1;
    shoot();
    assert_grey(light_at(MIDDLE, MIDDLE), 0.827f);

    lamp->falloff = 2;
    sc_singleton(studio.world, sc_level)->ambient.a = 0;
    shoot();
    assert_near(light_at(MIDDLE, MIDDLE).y, 0.313, 0.02);
}

TEST(a_spot_fades_between_its_angles) {
    place_floor();
    sc_light *spot = place_light(SC_LAMP_SPOT, 400 * CANDELA_PER_WATT, sc_v3(MIDDLE, MIDDLE, 3), DOWN);
    spot->inner_angle = 10;
    spot->outer_angle = 30;
    shoot();
    assert_grey(light_at(MIDDLE, MIDDLE), 0.552f);
    // 1 m out the cosine is 0.9487: ((0.9487 - 0.8660) / (0.9848 - 0.8660))^2 x 0.9487^3 x 0.552.
    assert_grey(light_at(MIDDLE, MIDDLE + 1), 0.228f);
    assert_grey(light_at(MIDDLE - 2, MIDDLE), 0);
}

TEST(highlights_follow_the_chosen_model) {
    sc_material metal = matt(1, 0.5f, 0.25f);
    metal.metallic = 1;
    metal.roughness = 0.5f;
    place_square(metal, sc_v3(-2, 0, 0), 2);
    metal.shading = SC_SHADING_BLINN_PHONG;
    place_square(metal, sc_v3(2, 0, 0), 2);
    place_light(SC_LAMP_SUN, 683 * 0.5f, sc_splat(0), DOWN);
    shoot();
    assert_light(light_at(-2, 0), 0.637f, 0.318f, 0.159f); // 0.5 / (4 pi 0.25^2)
    assert_light(light_at(2, 0), 0.756f, 0.378f, 0.189f);  // 0.5 (30 + 8) / (8 pi)
}

TEST(ambient_light_is_the_levels) {
    place_floor();
    sc_singleton(studio.world, sc_level)->ambient = (sc_color){0.8f, 0.4f, 0.2f, 1};
    shoot();
    assert_light(light_at(0, 0), 0.416f, 0.208f, 0.104f); // x (0.96 x 0.5 + 0.04)
}

TEST(a_level_without_lights_gets_daylight_and_keeps_it) {
    place_floor();
    sc_singleton(studio.world, sc_level)->ambient.a = 0;
    sc_stage_reset(studio.stage, studio.world);
    shoot();
    float before = light_at(3, 3).y;
    assert_between(before, 0.3, 0.7);
    place_light(SC_LAMP_POINT, 100, sc_v3(-3, -3, 1), DOWN)->range = 2;
    shoot();
    assert_near(light_at(3, 3).y, before, 0.001);
}

TEST(each_of_256_lamps_lights_its_own_patch) {
    place_floor();
    for (int i = 0; i < 256; i++) {
        sc_vec3 position = {(float)(i & 15) / 2 - 3.75f + MIDDLE, (float)(i >> 4) / 2 - 3.75f + MIDDLE, 0.2f};
        sc_light *lamp = place_light(SC_LAMP_POINT, SUN_OF_PI * 0.04f, position, DOWN);
        lamp->range = 0.4f;
        lamp->color = (sc_color){i % 3 == 0, i % 3 == 1, i % 3 == 2, 1};
    }
    shoot();
    for (int i = 0; i < 256; i++) {
        const float full = 0.49f * (1 - 1 / 16.0f);
        sc_vec3 light = light_at((float)(i & 15) / 2 - 3.75f + MIDDLE, (float)(i >> 4) / 2 - 3.75f + MIDDLE);
        assert_light(light, i % 3 == 0 ? full : 0, i % 3 == 1 ? full : 0, i % 3 == 2 ? full : 0);
    }
}

// In perspective, against a sum over all lamps that knows nothing of clusters.
TEST(clusters_miss_no_lamp) {
    enum { LAMPS = 300 };
    sc_random random = sc_random_seeded(5);
    sc_vec3 positions[LAMPS];
    const float range = 4, strength = 0.5f;
    place_square(matt(0.5f, 0.5f, 0.5f), sc_splat(0), 400);
    for (int i = 0; i < LAMPS; i++) {
        positions[i] = sc_random_within(&random, (sc_bounds){{-20, -5, 0.7f}, {20, 40, 2}});
        place_light(SC_LAMP_POINT, SUN_OF_PI * strength, positions[i], DOWN)->range = range;
    }
    studio.view = (sc_view){.position = {0, 0, 3}, .yaw = 10, .pitch = -40, .roll = 5};
    shoot();
    for (int pixel = 8 * SIDE; pixel < SIDE * SIDE; pixel += 3) {
        int x = pixel % SIDE, y = pixel / SIDE;
        sc_ray sight = sc_ray_through_pixel(studio.stage, sc_v2((float)x + 0.5f, (float)y + 0.5f));
        sc_vec3 point = sc_along(sight.origin, sight.direction, -sight.origin.z / sight.direction.z);
        float expected = 0;
        for (int i = 0; i < LAMPS; i++) {
            float distance = sc_distance(positions[i], point);
            expected += 0.49f * strength * positions[i].z / powf(distance, 3) *
                        sc_max(1 - powf(distance / range, 4), 0);
        }
        assert_near(light_at_pixel(x, y).x, sc_min(expected, 1), 0.01 + 0.08 * expected);
    }
}

TEST(a_mirrored_object_is_drawn_and_lit_from_the_right_side) {
    const sc_vec3 leaning = {0.6f, 0, 0.8f};
    sc_asset mesh = add_square((sc_mesh){.normals = (sc_vec3[]){leaning, leaning, leaning, leaning}});
    sc_asset grey = add_material(matt(0.5f, 0.5f, 0.5f));
    place(mesh, grey, sc_v3(-2, 0, 0), sc_v3(2, 2, 2));
    place(mesh, grey, sc_v3(2, 0, 0), sc_v3(-2, 2, 2));
    place(mesh, add_material(unlit(1, 1, 1)), sc_v3(0, 3, 0), sc_v3(1, 1, -1)); // faces down
    place_light(SC_LAMP_SUN, SUN_OF_PI, sc_splat(0), sc_v3(0.6f, 0, -0.8f));
    shoot();
    assert_grey(light_at(2, 0), 0.491f);  // its normal points at the sun
    assert_grey(light_at(-2, 0), 0.139f); // a cosine of 0.28
    assert_true(light_at(0, 3).x < 0.5f);
}

TEST(the_back_of_a_double_sided_face_is_lit_as_a_front) {
    sc_material material = matt(0.5f, 0.5f, 0.5f);
    material.double_sided = true;
    sc_entity floor = place_square(material, sc_splat(0), 8);
    sc_get(studio.world, floor, sc_transform)->rotation = sc_quat_about(sc_v3(1, 0, 0), SC_PI);
    place_light(SC_LAMP_SUN, SUN_OF_PI, sc_splat(0), DOWN);
    shoot();
    assert_grey(light_at(1, 1), 0.49f);
}

TEST(the_sun_casts_shadows_without_acne) {
    const float heights[] = {1, 0.5f, 0.15f}; // of the sun, for each metre across
    place_floor();
    sc_entity roof = place_square(matt(0.5f, 0.5f, 0.5f), sc_splat(0), 1.5f);
    for (size_t i = 0; i < SC_COUNT(heights); i++) {
        sc_teleport(studio.world, roof, (sc_pose){{-1.5f, 2, 3 * heights[i]}, SC_NO_ROTATION});
        sc_light *sun = place_light(SC_LAMP_SUN, SUN_OF_PI, sc_splat(0), sc_v3(1, 0, -heights[i]));
        shoot();
        sun->intensity = 0;
        float lit = 0.494f * heights[i] / sc_sqrt(1 + sc_square(heights[i]));
        assert_grey(light_at(1.3f, 2), 0);
        assert_grey(light_at(-1.5f, 2), lit);
        for (int pixel = SIDE * SIDE / 2; pixel < SIDE * SIDE; pixel++)
            assert_grey(light_at_pixel(pixel % SIDE, pixel / SIDE), lit);
    }
}

// The camera moves by whole pixels but not by whole texels, so the picture must only slide.
TEST(shadows_stand_still_while_the_camera_moves) {
    place_square(matt(0.5f, 0.5f, 0.5f), sc_splat(0), 30);
    place_box(matt(0.5f, 0.5f, 0.5f), sc_v3(0, 0, 1), sc_splat(2));
    place_light(SC_LAMP_SUN, SUN_OF_PI, sc_splat(0), sc_v3(0.7f, 0.4f, -1));
    sc_look_of(studio.stage)->shadow_distance = 400; // for texels that can be seen
    static float first[SIDE][SIDE];
    for (int shift = 0; shift < 4; shift++) {
        studio.view.position.x = (float)shift * 8 / SIDE;
        shoot();
        for (int pixel = 0; pixel < SIDE * SIDE; pixel++) {
            int x = pixel % SIDE, y = pixel / SIDE;
            if (shift == 0) first[y][x] = light_at_pixel(x, y).x;
            if (x + shift < SIDE) assert_near(light_at_pixel(x, y).x, first[y][x + shift], 0.012);
        }
    }
}

TEST(a_spot_casts_a_shadow_unless_told_not_to) {
    place_floor();
    place_square(matt(0.5f, 0.5f, 0.5f), sc_v3(1, 0, 1.5f), 0.6f);
    sc_light *spot = place_light(SC_LAMP_SPOT, 400 * CANDELA_PER_WATT, sc_v3(0, 0, 3), DOWN);
    spot->inner_angle = 50;
    spot->outer_angle = 55;
    assert_true(spot->shadow);
    spot->shadow = false;
    shoot();
    sc_vec3 open = light_at(2, 0), beside = light_at(-2, 1);
    assert_true(open.x > 0.25f);
    spot->shadow = true;
    shoot();
    assert_grey(light_at(2, 0), 0);
    assert_grey(light_at(-2, 1), beside.x);
}

TEST(fog_thickens_with_distance) {
    place_square(unlit(1, 0, 0), sc_splat(0), 8);
    sc_level *level = sc_singleton(studio.world, sc_level);
    level->fog = 0.1f;
    level->fog_color = (sc_color){0, 0, 1, 1};
    shoot();
    assert_light(light_at(0, 0), 0.368f, 0, 0.632f); // e^-1 is left after 10 m
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STUDIO_TEST(a_sun_lights_by_the_cosine),
        STUDIO_TEST(two_suns_add_up),
        STUDIO_TEST(a_200_watt_lamp_is_as_bright_as_in_blender),
        STUDIO_TEST(a_spot_fades_between_its_angles),
        STUDIO_TEST(highlights_follow_the_chosen_model),
        STUDIO_TEST(ambient_light_is_the_levels),
        STUDIO_TEST(a_level_without_lights_gets_daylight_and_keeps_it),
        STUDIO_TEST(each_of_256_lamps_lights_its_own_patch),
        STUDIO_TEST(clusters_miss_no_lamp),
        STUDIO_TEST(a_mirrored_object_is_drawn_and_lit_from_the_right_side),
        STUDIO_TEST(the_back_of_a_double_sided_face_is_lit_as_a_front),
        STUDIO_TEST(the_sun_casts_shadows_without_acne),
        STUDIO_TEST(shadows_stand_still_while_the_camera_moves),
        STUDIO_TEST(a_spot_casts_a_shadow_unless_told_not_to),
        STUDIO_TEST(fog_thickens_with_distance),
    };
    return run_on_both(tests);
}
