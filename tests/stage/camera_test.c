// Players' cameras. Most of these need no picture, and so draw none.
#include "studio.h"

#include <scoria/gameplay.h>

static void place_solid(sc_vec3 position, sc_vec3 size) {
    sc_add(studio.world, place_box(unlit(0, 0, 1), position, size), sc_collider);
}

static sc_entity add_player(int32_t index, sc_vec3 feet) {
    sc_entity player = sc_spawn_at(studio.world, feet);
    sc_add(studio.world, player, sc_player)->index = index;
    sc_add(studio.world, player, sc_character);
    return player;
}

static sc_entity start_on_a_floor(void) {
    studio.through_players = true;
    sc_stage_resize(studio.stage, 0, 0);
    place_solid(sc_v3(0, 0, -0.5f), sc_v3(60, 60, 1));
    sc_entity player = add_player(1, sc_splat(0));
    for (int i = 0; i < 30; i++) step();
    return player;
}

static sc_view view_at(float fraction, float seconds) {
    draw(fraction, seconds);
    return *sc_player_view(studio.stage, 1);
}

TEST(first_person_is_at_the_eye_and_does_not_show_the_body) {
    sc_entity player = start_on_a_floor();
    sc_attach(studio.world, place_box(unlit(1, 0, 0), sc_v3(0, 1, 1.6f), sc_splat(1)), player);
    place_solid(sc_v3(0, 5, 2), sc_v3(9, 1, 4));
    sc_stage_resize(studio.stage, SIDE, SIDE);
    shoot();
    assert_vec3_near(sc_player_view(studio.stage, 1)->position, sc_v3(0, 0, 1.6f), 0.02);
    assert_light(light_at_pixel(SIDE / 2 + 3, SIDE / 2 + 3), 0, 0, 1); // beside the crosshair

    sc_add(studio.world, player, sc_camera)->view = SC_CAMERA_THIRD_PERSON;
    shoot();
    assert_light(light_at_pixel(SIDE / 2, SIDE / 2), 1, 0, 0);
}

TEST(a_driver_sees_the_vehicle_from_behind_whatever_the_yaw) {
    sc_entity player = start_on_a_floor(), cart = place_box(unlit(1, 0, 0), sc_v3(5, 0, 0.5f), sc_splat(1));
    sc_get(studio.world, cart, sc_transform)->rotation = sc_facing(SC_PI / 2);
    sc_add(studio.world, cart, sc_vehicle);
    assert_true(sc_get_in(studio.world, player, cart));
    step();
    sc_view view = view_at(1, SC_TICK);
    assert_near(sc_wrap(view.yaw, 360), 90, 0.01);
    assert_between(view.position.x, 8, 12);
    assert_false(view.hidden.generation);

    sc_get(studio.world, cart, sc_transform)->rotation = sc_facing(SC_PI);
    step();
    assert_between(sc_wrap(view_at(1, SC_TICK).yaw, 360), 91, 110);
    for (int i = 0; i < 90; i++) view = view_at(1, SC_TICK);
    assert_near(sc_wrap(view.yaw, 360), 180, 0.1);

    sc_command command = sc_command_of(studio.world, 1);
    sc_set_command(studio.world, 1, (sc_command){.yaw = command.yaw + 40, .pitch = 20});
    step();
    assert_near(sc_wrap(view_at(1, SC_TICK).yaw, 360), 220, 0.1);
    assert_near(view_at(1, SC_TICK).pitch, view.pitch + 20, 0.1);
}

TEST(first_person_shows_a_carried_item) {
    sc_entity player = start_on_a_floor(), item = place_box(unlit(1, 0, 0), sc_v3(0, 1, 1.6f), sc_splat(1));
    sc_add(studio.world, item, sc_item)->holder = player;
    sc_attach(studio.world, item, player);
    sc_stage_resize(studio.stage, SIDE, SIDE);
    shoot();
    assert_light(light_at_pixel(SIDE / 2 + 3, SIDE / 2 + 3), 1, 0, 0);
}

TEST(looking_follows_the_mouse_between_ticks_and_scripts_the_short_way) {
    start_on_a_floor();
    sc_set_command(studio.world, 1, (sc_command){.yaw = 170});
    step();
    sc_set_command(studio.world, 1, (sc_command){.yaw = -170, .pitch = 10});
    step();
    assert_near(sc_abs(view_at(0.5f, 0).yaw), 180, 1e-3);
    assert_near(view_at(0.5f, 0).pitch, 5, 1e-3);

    sc_stage_draw(
        studio.stage,
        &(sc_frame){.fraction = 0.5f, .view_angles = &(sc_view_angles){1, 33, -12}, .view_angle_count = 1});
    assert_near(sc_player_view(studio.stage, 1)->yaw, 33, 0);
    assert_near(sc_player_view(studio.stage, 1)->pitch, -12, 0);
}

TEST(the_eye_glides_up_a_step) {
    sc_entity player = start_on_a_floor();
    place_solid(sc_v3(0, 11, 0.15f), sc_v3(4, 20, 0.3f));
    sc_set_command(studio.world, 1, (sc_command){.move = {0, 1}});
    float eye = view_at(1, 0).position.z, feet = 0, eye_jolt = 0, feet_jolt = 0;
    for (int tick = 0; tick < 60; tick++) {
        step();
        float new_eye = view_at(1, SC_TICK).position.z,
              new_feet = sc_pose_of(studio.world, player).position.z;
        eye_jolt = sc_max(eye_jolt, sc_abs(new_eye - eye));
        feet_jolt = sc_max(feet_jolt, sc_abs(new_feet - feet));
        eye = new_eye;
        feet = new_feet;
    }
    assert_near(eye, 1.9, 0.02);
    assert_true(eye_jolt < 0.065f && eye_jolt < feet_jolt / 2);
}

TEST(third_person_keeps_out_of_walls_and_backs_out_gently) {
    sc_entity player = start_on_a_floor();
    sc_add(studio.world, player, sc_camera)->view = SC_CAMERA_THIRD_PERSON;
    place_solid(sc_v3(0, -2.5f, 2), sc_v3(2, 1, 4));
    step();
    assert_near(view_at(1, SC_TICK).position.y, -1.8, 0.02);

    sc_set_command(studio.world, 1, (sc_command){.yaw = 90});
    step();
    assert_between(view_at(1, SC_TICK).position.x, 1.8, 2.1);
    assert_near(view_at(1, 3).position.x, 4, 0.01);
}

TEST(top_down_centres_the_player_at_one_scale_in_both_projections) {
    start_on_a_floor();
    sc_camera *camera = sc_singleton(studio.world, sc_camera);
    *camera = (sc_camera){.view = SC_CAMERA_TOP_DOWN, .fov = 90, .distance = 10, .yaw = 90, .pitch = -60};
    sc_stage_resize(studio.stage, SIDE, SIDE);
    float yaw;
    assert_false(sc_stage_steers_view(studio.stage, 1, &yaw));
    assert_near(yaw, 90, 0);
    for (int flat = 0; flat < 2; flat++) {
        camera->orthographic = flat;
        sc_view view = view_at(1, 0);
        sc_vec2 pixel;
        assert_true(
            sc_project_to_pixel(studio.stage, &view, sc_v3(0, 5, 0.8f), &pixel)); // 5 m to the right, of 10
        assert_near(pixel.x, 0.75 * SIDE, 0.1);
        assert_near(pixel.y, 0.5 * SIDE, 0.1);
        sc_ray sight = sc_ray_through_pixel(studio.stage, pixel);
        assert_near(sc_length(sc_on_plane(sc_minus(sc_v3(0, 5, 0.8f), sight.origin), sight.direction)), 0,
                    1e-3);
    }
}

TEST(the_tilt_does_not_depend_on_the_frame_rate) {
    sc_entity player = start_on_a_floor();
    sc_add(studio.world, player, sc_camera)->tilt = 4;
    const int frames_a_tick[] = {1, 5};
    float rolls[2];
    for (int i = 0; i < 2; i++) {
        sc_set_command(studio.world, 1, (sc_command){.move = {1, 0}});
        for (int tick = 0; tick < 12; tick++) {
            step();
            for (int frame = 0; frame < frames_a_tick[i]; frame++)
                rolls[i] = view_at(1, SC_TICK / (float)frames_a_tick[i]).roll;
        }
        for (int tick = 0; tick < 60; tick++) step();
        assert_near(view_at(1, 0).roll, 4, 0.01);
        sc_set_command(studio.world, 1, (sc_command){0});
        for (int tick = 0; tick < 120; tick++) step();
    }
    assert_between(rolls[0], 1, 3.9);
    assert_near(rolls[1], rolls[0], 1e-3);
}

// The largest turn in 2 s of frames, with the trauma held.
static float shake_at(float trauma) {
    const float frame = 1 / 240.0f;
    float largest = 0, last = 0;
    sc_shake(studio.stage, 1, trauma);
    for (int i = 0; i < 480; i++) {
        float yaw = view_at(1, frame).yaw;
        sc_shake(studio.stage, 1, frame);
        if (i > 0) assert_true(sc_abs(yaw - last) < 1.2f); // it wanders, and never jumps
        largest = sc_max(largest, sc_abs(yaw));
        last = yaw;
    }
    assert_near(view_at(1, trauma + frame).yaw, 0, 0);
    return largest;
}

TEST(shake_grows_with_the_square_of_trauma_and_wears_off) {
    start_on_a_floor();
    assert_between(shake_at(1), 4, 5);
    assert_between(shake_at(0.5f), 1, 1.25);
}

TEST(players_share_the_screen_in_order) {
    start_on_a_floor();
    add_player(3, sc_v3(9, 0, 0));
    sc_entity second = add_player(2, sc_v3(5, 0, 0));
    step();
    draw(1, 0);
    const sc_area expected[] = {{0, 0, 0.5f, 0.5f}, {0.5f, 0, 0.5f, 0.5f}, {0, 0.5f, 1, 0.5f}};
    for (int i = 0; i < 3; i++)
        assert_memory_equal(&sc_player_view(studio.stage, i + 1)->area, &expected[i], sizeof(sc_area));
    assert_near(sc_player_view(studio.stage, 2)->position.x, 5, 0.01);

    sc_destroy(studio.world, second);
    step();
    draw(1, 0);
    assert_null(sc_player_view(studio.stage, 2));
    assert_near(sc_player_view(studio.stage, 3)->area.height, 1, 0);
}

TEST(the_shoulder_gives_way_to_a_wall_and_keeps_the_distance) {
    sc_entity player = start_on_a_floor();
    *sc_add(studio.world, player, sc_camera) = (sc_camera){SC_CAMERA_THIRD_PERSON, .shoulder = 0.8f};
    assert_vec3_near(view_at(1, SC_TICK).position, sc_v3(0.8f, -4, 1.6f), 0.02);
    place_solid(sc_v3(1, 0, 2), sc_v3(1, 20, 4)); // its face is at 0.5
    step();
    for (int frame = 0; frame < 120; frame++) assert_true(view_at(1, SC_TICK).position.x < 0.31f);
    assert_vec3_near(view_at(1, SC_TICK).position, sc_v3(0.25f, -4, 1.6f), 0.03);
    for (int yaw = 0; yaw < 360; yaw += 3) {
        sc_set_command(studio.world, 1, (sc_command){.yaw = (float)yaw});
        step();
        assert_true(view_at(1, SC_TICK).position.x < 0.31f);
    }
}

TEST(the_camera_ducks_under_a_low_ceiling_and_keeps_the_distance) {
    sc_entity player = start_on_a_floor();
    *sc_add(studio.world, player, sc_camera) = (sc_camera){.view = SC_CAMERA_THIRD_PERSON};
    sc_set_command(studio.world, 1, (sc_command){.pitch = -15});
    step();
    const float behind = 4 * sc_cos(sc_radians(15)), above = 4 * sc_sin(sc_radians(15));
    assert_vec3_near(view_at(1, SC_TICK).position, sc_v3(0, -behind, 1.6f + above), 0.02);
    place_solid(sc_v3(0, 0, 2.5f), sc_v3(20, 20, 1)); // its face is at 2
    step();
    for (int frame = 0; frame < 180; frame++) assert_true(view_at(1, SC_TICK).position.z < 1.81f);
    assert_vec3_near(view_at(1, SC_TICK).position, sc_v3(0, -behind, 1.75f), 0.03);
}

TEST(slow_motion_is_drawn_evenly_even_through_rollbacks_and_looking_is_not_slowed) {
    start_on_a_floor();
    sc_set_command(studio.world, 1, (sc_command){.move = {0, 1}});
    for (int tick = 0; tick < 30; tick++) step();
    sc_set_time_scale(studio.world, 0.3f);
    sc_snapshot *snapshot = sc_snapshot_create();
    float y = view_at(1, 0).position.y;
    for (int tick = 0; tick < 40; tick++) {
        sc_snapshot_take(snapshot, studio.world);
        step();
        sc_snapshot_restore(snapshot, studio.world);
        sc_stage_roll_back(studio.stage);
        step();
        for (int frame = 1; frame <= 3; frame++) {
            y += 5 * 0.3f * SC_TICK / 3;
            assert_near(view_at((float)frame / 3, SC_TICK / 3).position.y, y, 1e-3);
        }
    }
    sc_snapshot_destroy(snapshot);

    sc_slow_time(studio.world, 0, 1);
    sc_set_command(studio.world, 1, (sc_command){.yaw = 20});
    step();
    assert_near(view_at(0.5f, 0).yaw, 10, 1e-3);
    assert_near(view_at(0.5f, 0).position.y, y, 1e-3);
}

TEST(a_view_blends_to_a_shot_and_back) {
    start_on_a_floor();
    sc_entity camera = sc_spawn(studio.world);
    sc_quat rolled = sc_quat_times(sc_quat_from_euler(sc_v3(sc_radians(-30), 0, sc_radians(80))),
                                   sc_quat_about(sc_v3(0, 1, 0), sc_radians(10)));
    *sc_add(studio.world, camera, sc_transform) = (sc_transform){{8, 0, 5.6f}, rolled, .scale = {1, 1, 1}};
    *sc_add(studio.world, camera, sc_shot) = (sc_shot){.fov = 30};
    draw(1, 0);
    sc_act(studio.world, "blend", (sc_call){.target = camera, .number = 2}, 0);
    step();
    sc_view half = view_at(1, 1), there = view_at(1, 1);
    assert_vec3_near(half.position, sc_v3(4, 0, 3.6f), 0.02);
    assert_vec3_near(sc_v3(half.yaw, half.pitch, half.fov), sc_v3(40, -15, 50), 0.01);
    assert_vec3_near(sc_v3(there.yaw, there.pitch, there.roll), sc_v3(80, -30, 10), 0.01);
    sc_act(studio.world, "return", (sc_call){.target = camera}, 0);
    step();
    assert_near(view_at(1, 1).position.x, 4, 0.02);
    assert_near(view_at(1, 1).position.x, 0, 1e-4);
}

TEST(a_shot_travels_its_curve_and_looks_at_its_subject) {
    sc_entity player = start_on_a_floor(), rail = sc_spawn_at(studio.world, sc_v3(0, 5, 0.9f));
    sc_list *points = &sc_add(studio.world, rail, sc_curve)->points;
    *sc_list_push(studio.world, points, sc_vec3) = sc_v3(0, 0, 0);
    *sc_list_push(studio.world, points, sc_vec3) = sc_v3(10, 0, 0);
    *sc_add(studio.world, rail, sc_shot) = (sc_shot){.seconds = 1, .look_at = player, .live = true};
    for (int tick = 0; tick < 30; tick++) step();
    assert_vec3_near(view_at(1, 0).position, sc_v3(5, 5, 0.9f), 1e-3);
    assert_near(view_at(1, 0).yaw, 135, 0.01);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STUDIO_TEST(first_person_is_at_the_eye_and_does_not_show_the_body),
        STUDIO_TEST(a_driver_sees_the_vehicle_from_behind_whatever_the_yaw),
        STUDIO_TEST(first_person_shows_a_carried_item),
        STUDIO_TEST(looking_follows_the_mouse_between_ticks_and_scripts_the_short_way),
        STUDIO_TEST(the_eye_glides_up_a_step),
        STUDIO_TEST(third_person_keeps_out_of_walls_and_backs_out_gently),
        STUDIO_TEST(top_down_centres_the_player_at_one_scale_in_both_projections),
        STUDIO_TEST(the_tilt_does_not_depend_on_the_frame_rate),
        STUDIO_TEST(shake_grows_with_the_square_of_trauma_and_wears_off),
        STUDIO_TEST(players_share_the_screen_in_order),
        STUDIO_TEST(the_shoulder_gives_way_to_a_wall_and_keeps_the_distance),
        STUDIO_TEST(the_camera_ducks_under_a_low_ceiling_and_keeps_the_distance),
        STUDIO_TEST(slow_motion_is_drawn_evenly_even_through_rollbacks_and_looking_is_not_slowed),
        STUDIO_TEST(a_view_blends_to_a_shot_and_back),
        STUDIO_TEST(a_shot_travels_its_curve_and_looks_at_its_subject),
    };
    return run_on_vulkan(tests);
}
