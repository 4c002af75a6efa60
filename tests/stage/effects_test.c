// Sprites, particles and decals.
#include "stage/effects/effects.h"
#include "studio.h"

#include <scoria/gameplay.h>

#define DOWN sc_v3(0, 0, -1)

static const sc_decal GREEN_MARK = {.color = {0, 1, 0, 1}, .size = 4, .unlit = true};

static void play(int ticks) {
    while (ticks-- > 1) step();
    shoot();
}

static sc_entity add_floor(sc_vec3 position, float side) {
    sc_entity floor = place_box(unlit(0, 0, 0), sc_along(position, SC_UP, -0.5f), sc_v3(side, side, 1));
    sc_add(studio.world, floor, sc_collider);
    step();
    return floor;
}

static uint32_t particle_count(void) { return sc_effects_of(studio.stage)->particles.count; }

// ---- Sprites

// Red and green above, blue and white below.
static sc_entity add_sprite(sc_sprite sprite) {
    static const uint8_t pixels[] = {255, 0, 0, 255, 0, 255, 0, 255, 0, 0, 255, 255, 255, 255, 255, 255};
    sprite.image = add_image(2, 2, pixels);
    sprite.columns = sprite.rows = 2;
    sprite.unlit = sprite.pixelated = true;
    sc_entity entity = sc_spawn_at(studio.world, sc_splat(0));
    *sc_add(studio.world, entity, sc_sprite) = sprite;
    return entity;
}

TEST(a_sprite_loops_its_frames_and_starts_again_when_they_change) {
    sc_entity entity =
        add_sprite((sc_sprite){.frame = 1, .frames = 2, .fps = 6, .facing = SC_SPRITE_BILLBOARD});
    play(7);
    assert_light(light_at(0, 0), 0, 1, 0);
    play(9);
    assert_light(light_at(0, 0), 0, 1, 0);
    play(1);
    assert_light(light_at(0, 0), 0, 0, 1);
    play(10);
    assert_light(light_at(0, 0), 0, 1, 0);

    sc_sprite *sprite = sc_get(studio.world, entity, sc_sprite);
    sprite->frame = 0;
    sprite->frames = 4;
    sprite->once = true;
    play(1);
    assert_light(light_at(0, 0), 1, 0, 0);
    play(45);
    assert_grey(light_at(0, 0), 1);
}

static void look_from_behind_too(const sc_world *world, sc_stage *stage) {
    (void)world;
    sc_add_view(stage,
                &(sc_view){.position = {0, 10, 1}, .yaw = 180, .height = 8, .area = {0.5f, 0, 0.5f, 1}});
}

TEST(each_view_of_a_split_screen_sees_its_own_side_of_a_sprite) {
    add_sprite((sc_sprite){.directions = 2, .height = 2});
    studio.view = (sc_view){.position = {0, -10, 1}, .height = 8, .area = {0, 0, 0.5f, 1}};
    studio.presenter = look_from_behind_too;
    shoot();
    assert_light(light_at_pixel(SIDE / 4, SIDE / 2), 1, 0, 0);
    assert_light(light_at_pixel(3 * SIDE / 4, SIDE / 2), 0, 0, 1);
}

TEST(a_sprite_stands_on_its_feet_in_place_of_the_mesh_and_shows_the_side_that_is_seen) {
    sc_entity entity = add_sprite((sc_sprite){.directions = 2, .height = 2});
    *sc_add(studio.world, entity, sc_appearance) =
        (sc_appearance){sc_asset_named(SC_BOX_MESH), .material = add_material(unlit(1, 1, 1))};
    sc_get(studio.world, entity, sc_transform)->scale = sc_v3(5, 5, 1);
    place_box(unlit(0, 0, 0), sc_v3(0, 20, 0), sc_v3(20, 1, 20));
    studio.view = (sc_view){.position = {0, -10, 0}, .height = 8};
    shoot();
    assert_light(light_at(0.9f, -0.4f), 1, 0, 0);
    assert_light(light_at(-0.9f, 1.4f), 1, 0, 0);
    assert_grey(light_at(0, 1.6f), 0);
    assert_grey(light_at(1.1f, 0), 0);

    sc_get(studio.world, entity, sc_transform)->rotation = sc_facing(0);
    shoot();
    assert_light(light_at(0, 0), 0, 0, 1);
    sc_flash(studio.stage, entity, (sc_color){1, 1, 0, 1}, 1000);
    shoot();
    assert_light(light_at(0, 0), 1, 1, 0);
}

TEST(a_sprite_played_at_a_place_goes_after_its_last_frame) {
    add_floor(sc_v3(0, 0, -1), 20);
    sc_sprite sprite = *sc_read(
        studio.world, add_sprite((sc_sprite){.frames = 2, .facing = SC_SPRITE_BILLBOARD}), sc_sprite);
    shoot();
    sc_play_sprite(studio.stage, &sprite, sc_v3(2, 2, 0));
    play(11);
    assert_light(light_at(2, 2), 0, 1, 0);
    play(1);
    assert_grey(light_at(2, 2), 0);
}

// ---- Particles

TEST(a_particle_flies_as_small_steps_say_at_any_frame_rate) {
    sc_particles style = sc_complete_particles(
        &(sc_particles){SC_PARTICLES_DOTS, .speed = 9, .gravity = 7, .drag = 2, .seconds = 9, .spread = 30});
    sc_random random = sc_random_seeded(3);
    sc_particle born = sc_make_particle(&style, sc_splat(0), sc_v3(1, 0, 0), &random);
    double x = 0, z = 0, along = born.velocity.x, upward = born.velocity.z;
    for (int i = 0; i < 100000; i++) {
        along -= 2 * along * 1e-5;
        upward -= (2 * upward + 7) * 1e-5;
        x += along * 1e-5;
        z += upward * 1e-5;
    }
    for (int frames = 1; frames < 1000; frames *= 12) {
        sc_particle particle = born;
        for (int i = 0; i < frames; i++) assert_true(sc_advance_particle(&particle, 1 / (float)frames));
        assert_near(particle.position.x, x, 1e-3);
        assert_near(particle.position.z, z, 1e-3);
    }
    for (int i = 0; i < 1000; i++) {
        sc_vec3 velocity = sc_make_particle(&style, sc_splat(0), SC_UP, &random).velocity;
        assert_between(sc_degrees(sc_pitch_of(velocity)), 59.99, 90);
    }
}

TEST(a_stream_keeps_its_rate_leaves_an_even_trail_and_stands_still_in_a_pause) {
    shoot();
    sc_entity rocket = sc_spawn_at(studio.world, sc_splat(0));
    *sc_add(studio.world, rocket, sc_particles) =
        (sc_particles){SC_PARTICLES_DOTS, .rate = 150, .seconds = 50};
    shoot();
    sc_effects_of(studio.stage)->particles.count = 0;
    for (int tick = 1; tick <= 12; tick++) {
        sc_get(studio.world, rocket, sc_transform)->position.x = (float)tick / 4;
        step();
        if (tick % 3 == 0) draw(1, 0);
    }
    assert_int_equal(particle_count(), 30);
    SC_ITEMS(particle, sc_effects_of(studio.stage)->particles)
        assert_near(particle->position.x, 3 - 15 * particle->age, 1e-3);

    for (int frame = 0; frame < 5; frame++) draw(1, 1);
    sc_set_state(studio.world, SC_STATE_PAUSED);
    play(10);
    assert_int_equal(particle_count(), 30);
    sc_stage_rewind(studio.stage);
    assert_int_equal(particle_count(), 0);
}

TEST(blood_lands_on_the_floor_and_is_gone_in_time) {
    add_floor(sc_v3(0, 0, -1), 20);
    sc_burst(studio.stage, &(sc_particles){SC_PARTICLES_BLOOD, .count = 50, .seconds = 3}, sc_splat(0),
             SC_UP);
    play(100);
    assert_int_equal(particle_count(), 50);
    SC_ITEMS(particle, sc_effects_of(studio.stage)->particles) assert_near(particle->position.z, -1, 0.03);
    play(90);
    assert_int_equal(particle_count(), 0);
}

TEST(wiring_bursts_and_stains_also_where_the_target_is_destroyed) {
    add_floor(sc_splat(0), 20);
    sc_entity jar = sc_spawn_at(studio.world, sc_v3(2, 2, 1));
    sc_set_name(studio.world, jar, "Jar");
    sc_add(studio.world, jar, sc_usable);
    sc_error error;
    assert_true(sc_wire(studio.world, jar, "use",
                        "self: burst Dots; self: burst smoek; self: stain 2; self: destroy", &error));
    sc_send(studio.world, sc_use, .entity = jar);
    shoot();
    assert_false(sc_exists(studio.world, jar));
    assert_int_equal(particle_count(), 16);
    assert_vec3_near(sc_effects_of(studio.stage)->particles.items[0].position, sc_v3(2, 2, 1), 1e-4);
    assert_int_equal(sc_effects_of(studio.stage)->decals.count, 1);
    assert_int_equal(sc_world_warnings(studio.world)->count, 1);
    assert_contains(sc_world_warnings(studio.world)->items[0].message,
                    "\"Jar\": burst smoek: no such kind of particles; try smoke");
}

// ---- Decals

TEST(a_stain_goes_with_its_surface_and_does_not_hang_over_the_edge) {
    sc_entity table = add_floor(sc_v3(0, 0, 1), 2);
    add_floor(sc_v3(0, 0, -5), 20);
    assert_false(sc_stain(studio.stage, &GREEN_MARK, sc_v3(3, 3, 1), DOWN));
    assert_true(sc_stain(studio.stage, &GREEN_MARK, sc_v3(0, 0, 1), DOWN));
    shoot();
    assert_light(light_at(0, 0), 0, 1, 0);
    assert_grey(light_at(1.1f, 0), 0);
    assert_grey(light_at(0, -1.1f), 0);

    sc_get(studio.world, table, sc_transform)->position.x = 2.5f;
    shoot();
    assert_light(light_at(2.5f, 0), 0, 1, 0);
    assert_grey(light_at(0, 0), 0);
    sc_destroy(studio.world, table);
    shoot();
    assert_grey(light_at(2.5f, 0), 0);
}

TEST(a_stain_fades_in_its_last_second_and_a_component_stays) {
    add_floor(sc_splat(0), 20);
    *sc_add(studio.world, sc_spawn_at(studio.world, sc_v3(-2, 0, 0)), sc_decal) = GREEN_MARK;
    sc_decal brief = GREEN_MARK;
    brief.seconds = 2;
    shoot();
    sc_stain(studio.stage, &brief, sc_v3(2, 0, 1), DOWN);
    play(90);
    assert_light(light_at(2, 0), 0, 0.5f, 0);
    play(31);
    assert_grey(light_at(2, 0), 0);
    assert_light(light_at(-2, 0), 0, 1, 0);
}

// ---- Load

TEST(a_thousand_deaths_a_second_build_no_pipeline_and_leave_the_world_alone) {
    add_floor(sc_splat(0), 20);
    shoot();
    sc_gfx_info before = sc_gfx_info_of(sc_stage_gfx(studio.stage));
    for (int frame = 0; frame < 6; frame++) {
        for (int tick = 0; tick < 10; tick++) step();
        uint64_t hash = sc_world_hash(studio.world);
        for (int death = 0; death < 200; death++) {
            sc_vec3 place = sc_v3((float)death / 25 - 4, (float)frame - 3, 1);
            sc_burst(
                studio.stage,
                &(sc_particles){.kind = death % 20 <= SC_PARTICLES_DOTS ? death % 20 : SC_PARTICLES_BLOOD,
                                .seconds = 2},
                place, SC_UP);
            sc_stain(studio.stage, &(sc_decal){.spreading = 1}, place, DOWN);
        }
        draw(1, 10 * SC_TICK);
        assert_true(sc_world_hash(studio.world) == hash);
    }
    sc_gfx_info after = sc_gfx_info_of(sc_stage_gfx(studio.stage));
    assert_int_equal(after.pipelines_built, before.pipelines_built);
    assert_int_equal(after.device_waits, before.device_waits);
    assert_int_equal(particle_count(), 16384);
    assert_int_equal(sc_effects_of(studio.stage)->decals.count, 1024);
}

static void draw_shapes(const sc_world *world, sc_stage *stage) {
    if (sc_now(world) > 1) return;
    sc_draw_line(stage, &(sc_line_style){.width = 0.5f, .color = {0, 1, 0, 1}}, sc_v3(-3, -3, 0),
                 sc_v3(-1, -1, 2));
    sc_draw_mesh(
        stage,
        &(sc_mesh_style){.material = sc_asset_named("white"), .scale = {2, 1, 1}, .color = {1, 0, 0, 0.5f}},
        (sc_pose){{2, 2, 0}, sc_quat_about(SC_UP, SC_PI / 2)});
}

TEST(a_line_and_a_mesh_last_one_frame) {
    sc_material white = unlit(1, 1, 1);
    sc_library_add_material(studio.library, "white", &white);
    place_square(unlit(0, 0, 0), sc_v3(0, 0, -2), 8);
    studio.presenter = draw_shapes;
    shoot();
    assert_light(light_at(-2.1f, -1.9f), 0, 1, 0);
    assert_grey(light_at(-2.3f, -1.7f), 0);
    assert_light(light_at(2, 2.8f), 0.5f, 0, 0);
    assert_grey(light_at(2.8f, 2), 0);
    shoot();
    assert_grey(sc_plus(light_at(-2, -2), light_at(2, 2)), 0);
}

static bool is_brown(sc_vec3 light) { return light.x > 2 * light.z; }

// A parabola of span 4 m and length 4.2 m sags by 0.55 m.
TEST(a_slack_rope_sags_and_can_be_hidden) {
    place_light(SC_LAMP_SUN, SUN_OF_PI, sc_splat(0), sc_v3(0, 1, 0));
    sc_entity weight = sc_spawn_at(studio.world, sc_v3(2, 0, 0.625f));
    sc_add(studio.world, weight, sc_collider)->shape = SC_COLLIDER_SPHERE;
    sc_add(studio.world, weight, sc_body)->gravity = 0;
    sc_entity rope = sc_spawn_joint(studio.world, SC_JOINT_ROPE, weight, SC_NO_ENTITY,
                                    (sc_pose){{-2, 0, 0.625f}, SC_NO_ROTATION});
    sc_get(studio.world, rope, sc_joint)->length = 4.2f;
    studio.view = (sc_view){.position = {0, -10, 0.625f - 0.56f}, .height = 1, .focus = 10};
    shoot();
    assert_true(is_brown(light_at_pixel(SIDE / 2, SIDE / 2)));
    assert_false(is_brown(light_at_pixel(SIDE / 2, SIDE / 4)));
    sc_add(studio.world, rope, sc_visible)->shown = false;
    shoot();
    assert_false(is_brown(light_at_pixel(SIDE / 2, SIDE / 2)));
}

// A quarter turn in each tick: joining the ticks by straight lines would leave the diagonals dark.
TEST(a_trail_follows_the_arc_fades_with_age_and_skips_a_teleport) {
    place_square(unlit(0, 0, 0), sc_v3(0, 0, -2), 8);
    sc_entity blade = sc_spawn_at(studio.world, sc_splat(0));
    *sc_add(studio.world, blade, sc_trail) = (sc_trail){.tip = {3.5f, 0, 0}, .seconds = 4 * SC_TICK};
    for (int tick = 0; tick <= 2; tick++) {
        sc_get(studio.world, blade, sc_transform)->rotation = sc_quat_about(SC_UP, (float)tick * SC_PI / 2);
        shoot();
    }
    assert_near(light_at(-2.2f, 2.2f).x, 1 - 0.5 / 4, 0.03);
    assert_near(light_at(2.2f, 2.2f).x, 1 - 1.5 / 4, 0.03);
    assert_grey(light_at(-2, -2), 0);

    sc_teleport(studio.world, blade, (sc_pose){{0, -3, 0}, sc_quat_about(SC_UP, SC_PI)});
    shoot();
    assert_grey(light_at(-3, -1.5f), 0);
    for (int tick = 0; tick < 3; tick++) shoot();
    assert_grey(light_at(-2.2f, 2.2f), 0);
}

TEST(a_rumble_is_given_once_through_a_rollback_and_a_weaker_one_waits) {
    sc_entity player = sc_spawn_at(studio.world, sc_splat(0));
    sc_add(studio.world, player, sc_player)->index = 2;
    sc_snapshot *start = sc_snapshot_create();
    sc_snapshot_take(start, studio.world);
    float strength, seconds;
    for (int pass = 0; pass < 2; pass++) {
        sc_snapshot_restore(start, studio.world);
        sc_stage_roll_back(studio.stage);
        sc_act(studio.world, "rumble", (sc_call){.target = player, .number = 0.5f}, 0);
        step();
        draw(1, SC_TICK);
        assert_false(sc_stage_take_rumble(studio.stage, 1, &strength, &seconds));
        assert_int_equal(sc_stage_take_rumble(studio.stage, 2, &strength, &seconds), pass == 0);
    }
    assert_near(seconds, 0.5, 1e-4);
    sc_rumble(studio.stage, 2, 0.1f, 1);
    assert_false(sc_stage_take_rumble(studio.stage, 2, &strength, &seconds));
    sc_snapshot_destroy(start);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STUDIO_TEST(a_sprite_loops_its_frames_and_starts_again_when_they_change),
        STUDIO_TEST(each_view_of_a_split_screen_sees_its_own_side_of_a_sprite),
        STUDIO_TEST(a_sprite_stands_on_its_feet_in_place_of_the_mesh_and_shows_the_side_that_is_seen),
        STUDIO_TEST(a_sprite_played_at_a_place_goes_after_its_last_frame),
        STUDIO_TEST(a_particle_flies_as_small_steps_say_at_any_frame_rate),
        STUDIO_TEST(a_stream_keeps_its_rate_leaves_an_even_trail_and_stands_still_in_a_pause),
        STUDIO_TEST(blood_lands_on_the_floor_and_is_gone_in_time),
        STUDIO_TEST(wiring_bursts_and_stains_also_where_the_target_is_destroyed),
        STUDIO_TEST(a_stain_goes_with_its_surface_and_does_not_hang_over_the_edge),
        STUDIO_TEST(a_stain_fades_in_its_last_second_and_a_component_stays),
        STUDIO_TEST(a_thousand_deaths_a_second_build_no_pipeline_and_leave_the_world_alone),
        STUDIO_TEST(a_line_and_a_mesh_last_one_frame),
        STUDIO_TEST(a_slack_rope_sags_and_can_be_hidden),
        STUDIO_TEST(a_trail_follows_the_arc_fades_with_age_and_skips_a_teleport),
        STUDIO_TEST(a_rumble_is_given_once_through_a_rollback_and_a_weaker_one_waits),
    };
    return run_on_both(tests);
}
