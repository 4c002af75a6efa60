// Area lamps, a level's own sky, glass, water and projected decals, each against a closed form.
#include "stage/light/sources.h"
#include "studio.h"

static sc_level *level(void) { return sc_add(studio.world, SC_WORLD_ENTITY, sc_level); }

// ---- Area lamps

// The integral over the lamp's face, by the midpoint rule.
static double summed_share(const sc_light *light, sc_pose pose, sc_vec3 point, sc_vec3 normal) {
    enum { STEPS = 80 };
    double total = 0, count = 0;
    for (int i = 0; i < STEPS * STEPS; i++) {
        int row = i / STEPS;
        float x = ((float)(i % STEPS) + 0.5f) / STEPS - 0.5f, z = ((float)row + 0.5f) / STEPS - 0.5f;
        if (light->kind == SC_LAMP_DISC && x * x + z * z > 0.25f) continue;
        sc_vec3 offset = sc_minus(sc_to_world(pose, sc_v3(x * light->size.x, 0, z * light->size.y)), point);
        float leaving = -sc_dot(offset, sc_rotate(pose.rotation, sc_v3(0, 1, 0)));
        total +=
            sc_max(leaving, 0) * sc_max(sc_dot(offset, normal), 0) / sc_square(sc_length_squared(offset));
        count++;
    }
    return total / count;
}

TEST(an_area_lamp_gives_the_integral_over_its_face) {
    place_square(matt(1, 1, 1), sc_splat(0), 20);
    sc_entity entity = sc_spawn_at(studio.world, sc_v3(0.5f, -0.5f, 1.5f));
    sc_random random = sc_random_seeded(3);
    for (int i = 0; i < 4; i++) {
        sc_light light = {i % 2 ? SC_LAMP_DISC : SC_LAMP_RECTANGLE,
                          SC_WHITE,
                          683 * 6,
                          1000,
                          2,
                          .shadow = true,
                          .size = {sc_random_range(&random, 2, 4), i < 2 ? 1 : 0.1f}};
        sc_quat turn =
            sc_quat_from_euler(sc_v3(-SC_PI / 2 + 0.1f * (float)i, 0, sc_random_range(&random, 0, 6)));
        *sc_add(studio.world, entity, sc_light) = light;
        sc_get(studio.world, entity, sc_transform)->rotation = turn;
        shoot();
        sc_placed_lamp lamp;
        assert_true(sc_place_lamp(&lamp, &light, sc_pose_of(studio.world, entity)));
        for (int k = 0; k < 12; k++) {
            int x = 12 + (int)sc_random_below(&random, 40), y = 12 + (int)sc_random_below(&random, 40);
            sc_vec3 point = sc_v3(((float)x + 0.5f) / 8 - 4, 4 - ((float)y + 0.5f) / 8, 0);
            double share = summed_share(&light, sc_pose_of(studio.world, entity), point, SC_UP);
            assert_near(sc_lamp_share_at(&lamp, point, SC_UP), share, 0.01 * share);
            assert_near(light_at_pixel(x, y).x, 6 * share / SC_PI, 0.005 + 0.05 * 6 * share / SC_PI);
        }
    }
}

TEST(an_area_lamp_lights_nothing_behind_it) {
    place_square(matt(1, 1, 1), sc_splat(0), 20);
    place_light(SC_LAMP_RECTANGLE, 1e5f, sc_v3(0, 0, 1), SC_UP);
    shoot();
    assert_grey(light_at(0.5f, 0), 0);
}

// ---- The sky

TEST(a_sky_of_one_colour_is_seen_and_lights_the_level_unless_it_sets_ambient_light) {
    place_square(matt(0.5f, 0.5f, 0.5f), sc_splat(0), 4);
    level()->sky_color = (sc_color){0.2f, 0.4f, 0.8f, 1};
    shoot();
    assert_light(light_at(3, 3), 0.2f, 0.4f, 0.8f);
    assert_grey(light_at(0, 0), 0);
    level()->ambient.a = 0;
    shoot();
    assert_light(light_at(0, 0), 0.104f, 0.208f, 0.416f); // its gloss adds 4%
}

TEST(a_panorama_has_plus_x_in_its_middle_and_its_peak_expands_it) {
    // From the left: quarters about -X, +Y, +X and -Y, of which the first is split.
    const uint8_t colors[4][4] = {{255, 0, 0, 255}, {0, 255, 0, 255}, {0, 0, 255, 255}, {188, 188, 188, 255}};
    const sc_vec3 expected[] = {{0.8f, 0, 0}, {0, 0.8f, 0}, {0, 0, 0.8f}, {0.202f, 0.202f, 0.202f}};
    uint8_t pixels[16][4];
    for (int i = 0; i < 16; i++) memcpy(pixels[i], colors[(i + 2) / 4 % 4], 4);
    level()->sky = add_image(16, 1, pixels[0]);
    level()->sky_color = (sc_color){0.2f, 0.2f, 0.2f, 1};
    level()->sky_peak = 4;
    level()->ambient.a = 0;
    sc_panorama panorama = {0};
    sc_sky sky = sc_sky_of(studio.world, &(sc_placed_lamp){0}, false, &panorama);
    for (int i = 0; i < 4; i++) {
        studio.view = (sc_view){.yaw = 180 - 90 * (float)i};
        shoot();
        sc_vec3 direction = sc_projection_of_view(&studio.view, 1).forward;
        int quarter = direction.x < -0.5f ? 0 : direction.y > 0.5f ? 1 : direction.x > 0.5f ? 2 : 3;
        assert_vec3_near(light_at_pixel(SIDE / 2, SIDE / 2), expected[quarter], 0.017);
        assert_vec3_near(sc_sky_seen_in(&sky, direction), expected[quarter], 0.002);
        assert_vec3_near(sc_sky_light_from(&sky, direction), expected[quarter], 0.002);
    }
    assert_vec3_near(sky.light.above, sc_splat((0.8f + 0.202f) / 4), 0.002);
    sc_panorama_release(&panorama);
}

// ---- Glass and water

static sc_material glass(float r, float g, float b) {
    sc_material material = matt(r, g, b);
    material.roughness = 0;
    material.transmission = 1;
    return material;
}

TEST(glass_tints_what_is_behind_it_and_passes_less_at_a_slant) {
    place_square(unlit(1, 1, 0.5f), sc_v3(0, 0, -3), 20);
    place_square(glass(1, 0.5f, 0.5f), sc_v3(-2, 0, 0), 2);
    place_square(glass(0.5f, 1, 1), sc_v3(-2, 1, 1), 2);
    sc_entity slanted = place_square(glass(1, 1, 1), sc_v3(2, 0, 0), 4);
    sc_get(studio.world, slanted, sc_transform)->rotation = sc_quat_about(sc_v3(0, 1, 0), sc_radians(80));
    shoot();
    assert_light(light_at(-2, -0.5f), 0.96f, 0.48f, 0.24f);
    assert_light(light_at(-2, 0.5f), 0.461f, 0.461f, 0.23f);
    assert_near(light_at(2, 0).x, 0.96 * (1 - pow(1 - cos((double)sc_radians(80)), 5)), 0.017);
}

TEST(clear_glass_vanishes_in_even_light) {
    level()->sky_color = (sc_color){0.5f, 0.5f, 0.5f, 1};
    level()->ambient.a = 0;
    place(sc_asset_named(SC_SPHERE_MESH), add_material(glass(1, 1, 1)), sc_splat(0), sc_splat(6));
    shoot();
    for (int i = 0; i < 12; i++) assert_grey(light_at(0, 0.25f * (float)i), 0.5f);
}

static sc_vec3 mean_light_about(float x) {
    sc_vec3 total = sc_splat(0);
    for (int y = 0; y < SIDE; y++) {
        for (int i = -8; i < 8; i++) total = sc_plus(total, light_at_pixel((int)(8 * (x + 4)) + i, y));
    }
    return sc_scaled(total, 1.0f / (16 * SIDE));
}

TEST(water_absorbs_exponentially_with_depth_and_its_ripples_move) {
    place_square(unlit(0.6f, 0.6f, 0.6f), sc_v3(0, 0, -2), 20);
    place_square(unlit(0.6f, 0.6f, 0.6f), sc_v3(-10, 0, -1), 20);
    place_square(unlit(1, 0, 0), sc_v3(0, 0, 1), 1);
    sc_add(studio.world, place_box(matt(0.8f, 0.8f, 0.8f), sc_v3(0, 0, -3), sc_v3(20, 20, 6)), sc_water);
    shoot();
    sc_vec3 one = sc_scaled(mean_light_about(-2), 1 / (0.6f * 0.96f)),
            two = sc_scaled(mean_light_about(2), 1 / (0.6f * 0.96f));
    assert_vec3_near(two, sc_times(one, one), 0.04);
    assert_true(one.x < one.y && one.y < one.z && one.z < 0.9f);
    assert_light(light_at(0, 0), 1, 0, 0);

    sc_vec3 before[SIDE];
    for (int y = 0; y < SIDE; y++) before[y] = light_at_pixel(8, y);
    draw(1, 0.5f);
    read_picture();
    float change = 0;
    for (int y = 0; y < SIDE; y++) change += sc_distance(before[y], light_at_pixel(8, y)) / SIDE;
    assert_between(change, 0.01, 0.2);
}

TEST(an_eye_under_water_sees_its_tint_and_water_with_a_look_of_its_own_keeps_it) {
    place_square(unlit(0.6f, 0.6f, 0.6f), sc_v3(0, 0, -3), 20);
    sc_entity pool = place_box(matt(0.1f, 0.6f, 0.1f), sc_v3(0, 0, -3), sc_v3(20, 20, 6));
    sc_add(studio.world, pool, sc_water);
    sc_add(studio.world, pool, sc_collider);
    studio.view = (sc_view){.position = {0, 0, -1}, .pitch = -90};
    shoot();
    sc_vec3 seen = light_at_pixel(SIDE / 2, SIDE / 2);
    assert_true(seen.y > 2 * seen.x && seen.y < 0.55f);

    sc_get(studio.world, pool, sc_appearance)->material = add_material(unlit(1, 0.5f, 0));
    studio.view.position.z = 1;
    shoot();
    assert_light(light_at_pixel(SIDE / 2, SIDE / 2), 1, 0.5f, 0);
}

// ---- Decals

// Its red rises from 0 to 1 along X, so that a pixel tells which part of it is there.
static void add_ramp_decal(sc_vec3 position, float size) {
    uint8_t pixels[64][64][4];
    for (int i = 0; i < 64 * 64; i++) {
        uint8_t red = (uint8_t)(255 * (1.055 * pow((i % 64 + 0.5) / 64, 1 / 2.4) - 0.055) + 0.5);
        memcpy(pixels[i / 64][i % 64], (uint8_t[]){red, 255, 0, 255}, 4);
    }
    *sc_add(studio.world, sc_spawn_at(studio.world, position), sc_decal) =
        (sc_decal){.image = add_image(64, 64, pixels[0][0]), .size = size, .unlit = true};
}

TEST(a_decal_covers_steps_and_climbs_a_riser_without_stretching) {
    place_box(unlit(0, 0, 0), sc_v3(0, 0, -0.5f), sc_v3(20, 20, 1));
    sc_entity stair = place_box(unlit(0, 0, 0), sc_v3(3, 0, 0.4f), sc_v3(5, 20, 0.8f));
    add_ramp_decal(sc_splat(0), 4);
    shoot();
    assert_light(light_at(-0.9375f, 0), 0.266f, 1, 0);
    assert_light(light_at(1.0625f, 0), 0.766f, 1, 0);
    assert_grey(light_at(2.2f, 0), 0);

    sc_get(studio.world, stair, sc_transform)->position.y = 3;
    shoot();
    assert_light(light_at(1.0625f, 3), 0.766f, 1, 0);

    studio.view = (sc_view){.position = {-5, 3, 0.5f}, .height = 1};
    while (sc_projection_of_view(&studio.view, 1).forward.x < 0.9f) studio.view.yaw += 90;
    shoot();
    assert_light(light_at_pixel(SIDE / 2, SIDE / 2), 0.75f, 1, 0); // 0.5 m along the floor, and 0.5 m up
}

TEST(a_decal_follows_a_ball_and_one_in_the_air_stays_flat) {
    place(sc_asset_named(SC_SPHERE_MESH), add_material(unlit(0, 0, 0)), sc_v3(-2, 0, -2), sc_splat(4));
    add_ramp_decal(sc_v3(-2, 0, 0), 2);
    add_ramp_decal(sc_v3(2, 0, 0), 2);
    shoot();
    assert_light(light_at(-1.1875f, 0), 0.906f, 1, 0);
    assert_light(light_at(2.8125f, 0), 0.906f, 1, 0);

    place_square(unlit(0, 0, 1), sc_v3(0, 0, -0.1f), 20); // which cuts through the top of the ball
    shoot();
    assert_light(light_at(-1.1875f, 0), 0, 0, 1);
    assert_light(light_at(-1.9375f, 0), 0.531f, 1, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STUDIO_TEST(an_area_lamp_gives_the_integral_over_its_face),
        STUDIO_TEST(an_area_lamp_lights_nothing_behind_it),
        STUDIO_TEST(a_sky_of_one_colour_is_seen_and_lights_the_level_unless_it_sets_ambient_light),
        STUDIO_TEST(a_panorama_has_plus_x_in_its_middle_and_its_peak_expands_it),
        STUDIO_TEST(glass_tints_what_is_behind_it_and_passes_less_at_a_slant),
        STUDIO_TEST(clear_glass_vanishes_in_even_light),
        STUDIO_TEST(water_absorbs_exponentially_with_depth_and_its_ripples_move),
        STUDIO_TEST(an_eye_under_water_sees_its_tint_and_water_with_a_look_of_its_own_keeps_it),
        STUDIO_TEST(a_decal_covers_steps_and_climbs_a_riser_without_stretching),
        STUDIO_TEST(a_decal_follows_a_ball_and_one_in_the_air_stays_flat),
    };
    return run_on_both(tests);
}
