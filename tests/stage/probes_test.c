// The light probes, with no GPU: against closed forms, and against probes that were worked out afresh.
#include "base/file.h"
#include "stage/light/bounce.h"
#include "support/test.h"

#include <scoria/scoria.h>

static struct {
    sc_library *library;
    sc_world *world;
    sc_bounce bounce;
} scene;

static int begin(void **state) {
    (void)state;
    scene.library = sc_library_create();
    scene.world = sc_world_create(&(sc_world_desc){
        .parts = SC_PARTS(&sc_level_part, &sc_physics_part, &sc_nav_part, &sc_stage_part, &sc_gameplay_part),
        .library = scene.library});
    sc_singleton(scene.world, sc_level)->ambient = (sc_color){0, 0, 0, 1};
    return 0;
}

static int end(void **state) {
    (void)state;
    sc_bounce_release(&scene.bounce);
    sc_world_destroy(scene.world);
    sc_library_destroy(scene.library);
    return 0;
}

// A material that reflects this share of even light, with its gloss.
static sc_asset paint(const char *name, float albedo, float glow) {
    float color = (albedo - 0.04f) / 0.96f;
    sc_material material = sc_plain_material((sc_color){color, color, color, 1});
    material.emissive = (sc_color){glow, glow, glow, 1};
    material.double_sided = true;
    return sc_library_add_material(scene.library, name, &material);
}

static sc_entity place(const char *mesh, sc_asset material, sc_pose pose, sc_vec3 size) {
    sc_entity entity = sc_spawn_at(scene.world, pose.position);
    sc_get(scene.world, entity, sc_transform)->rotation = pose.rotation;
    sc_get(scene.world, entity, sc_transform)->scale = size;
    *sc_add(scene.world, entity, sc_appearance) =
        (sc_appearance){.mesh = sc_asset_named(mesh), .material = material};
    return entity;
}

static sc_entity place_lamp(sc_vec3 position, float strength) {
    sc_entity lamp = sc_spawn_at(scene.world, position);
    sc_add(scene.world, lamp, sc_light)->intensity = 683 * strength;
    return lamp;
}

static void settle(sc_bounce *bounce, sc_vec3 focus) {
    sc_bounce_read_world(bounce,
                         &(sc_bounce_input){.world = scene.world, .meshes_changed = true, .is_hasty = true});
    while (sc_bounce_step(bounce, focus)) continue;
}

// The indirect light on the surface that is seen from a point.
static float light_seen(const sc_bounce *bounce, sc_vec3 eye, sc_vec3 direction) {
    sc_light_hit hit;
    const sc_brick *brick;
    assert_true(sc_light_raycast(&bounce->scene, (sc_ray){eye, direction, 100}, &hit));
    return sc_indirect_light_at(&bounce->field, &bounce->scene, &hit, sc_negated(direction), &brick).y;
}

typedef struct spread {
    float mean, least, most;
} spread;

static spread light_round(const sc_bounce *bounce, sc_vec3 eye) {
    enum { RAYS = 400 };
    spread all = {.least = SC_HUGE};
    for (uint32_t i = 0; i < RAYS; i++) {
        float light = light_seen(bounce, eye, sc_fibonacci_direction(i, RAYS, 2));
        all = (spread){all.mean + light / RAYS, sc_min(all.least, light), sc_max(all.most, light)};
    }
    return all;
}

// Two rooms of 1.6 m within walls of 20 cm, on either side of the pose's YZ plane. Returns the wall between.
static sc_entity build_two_rooms(sc_pose pose) {
    const sc_vec3 inner = {3.4f, 1.6f, 1.6f}, outer = {3.8f, 2, 2};
    sc_asset grey = paint("grey", 0.6f, 0);
    for (int face = 0; face < SC_CUBE_FACES; face++) {
        sc_vec3 normal = sc_face_normal(face),
                center = sc_scaled(sc_times(normal, sc_plus(inner, outer)), 0.25f);
        place(SC_BOX_MESH, grey, (sc_pose){sc_to_world(pose, center), pose.rotation},
              sc_minus(outer, sc_times(sc_vec3_abs(normal), sc_minus(outer, sc_splat(0.2f)))));
    }
    return place(SC_BOX_MESH, grey, pose, sc_v3(0.2f, inner.y, inner.z));
}

static const sc_vec3 EAST = {0.9f, 0, 0}, WEST = {-0.9f, 0, 0};

// Each bounce brings back the albedo of the last: 0.2 / (1 - 0.7).
TEST(a_closed_box_that_glows_evenly_has_the_sum_of_all_bounces) {
    place(SC_BOX_MESH, paint("glowing", 0.7f, 0.2f), SC_NO_POSE, sc_v3(2, 3, 1.7f));
    settle(&scene.bounce, sc_splat(0));
    spread light = light_round(&scene.bounce, sc_splat(0));
    assert_near(light.mean, 0.2 / 0.3, 0.02);
    assert_between(light.least, 0.6, 0.67);
    assert_between(light.most, 0.66, 0.74);
}

// The expected albedo is the mean of Burley's diffuse term at a roughness of 1, and the gloss.
TEST(a_rough_retroreflective_box_bounces_as_burleys_model_does) {
    enum { DIRECTIONS = 200 };
    double gain = 0;
    for (uint32_t i = 0; i < DIRECTIONS * DIRECTIONS; i++) {
        sc_vec3 in = sc_fibonacci_direction(i / DIRECTIONS, DIRECTIONS, 1),
                out = sc_fibonacci_direction(i % DIRECTIONS, DIRECTIONS, 1);
        float excess = 0.5f + sc_dot(in, out); // of the reflectance at a grazing angle, over 1
        gain += (1 + excess * sc_pow(1 - in.z, 5)) * (1 + excess * sc_pow(1 - out.z, 5)) * 4 * in.z * out.z /
                (DIRECTIONS * DIRECTIONS);
    }
    sc_material material = sc_plain_material((sc_color){0.6f, 0.6f, 0.6f, 1});
    material.emissive = (sc_color){0.2f, 0.2f, 0.2f, 1};
    material.roughness = 1;
    material.retroreflective = true;
    place(SC_BOX_MESH, sc_library_add_material(scene.library, "rough", &material), SC_NO_POSE, sc_splat(2));
    settle(&scene.bounce, sc_splat(0));
    assert_near(light_round(&scene.bounce, sc_splat(0)).mean, 0.2 / (1 - 0.96 * 0.6 * gain - 0.04), 0.025);
}

// In an integrating sphere, bounced light is even wherever the lamp is: I / (pi r^2) x albedo / (1 - albedo).
TEST(a_lamp_in_a_sphere_lights_it_evenly) {
    place(SC_SPHERE_MESH, paint("grey", 0.5f, 0), SC_NO_POSE, sc_splat(3));
    place_lamp(sc_v3(0.5f, 0.2f, -0.3f), 2);
    settle(&scene.bounce, sc_splat(0));
    const double expected = 2 / (SC_PI * 1.5 * 1.5);
    spread light = light_round(&scene.bounce, sc_splat(0));
    assert_near(light.mean, expected, 0.05 * expected);
    assert_between(light.least, 0.8 * expected, expected);
    assert_between(light.most, 0.95 * expected, 1.3 * expected);
}

// The cube is nearer to the wall than any probe. The far side has its light, and the even light of all
// bounces.
TEST(a_glow_close_to_a_wall_bounces_from_it) {
    const float side = 0.02f, glow = 5000;
    place(SC_SPHERE_MESH, paint("grey", 0.5f, 0), SC_NO_POSE, sc_splat(3));
    place(SC_BOX_MESH, paint("glowing", 0.04f, glow), (sc_pose){{1.43f, 0, 0}, SC_NO_ROTATION},
          sc_splat(side));
    settle(&scene.bounce, sc_splat(0));
    const double expected = glow * side * side * (1 / (SC_PI * 2.93 * 2.93) + 6 / (4 * SC_PI * 1.5 * 1.5));
    assert_near(light_seen(&scene.bounce, sc_splat(0), sc_v3(-1, 0, 0)), expected, 0.2 * expected);
}

TEST(no_light_leaks_through_a_wall_at_any_angle) {
    sc_random random = sc_random_seeded(19);
    for (int round = 0; round < 3; round++) {
        sc_pose pose = {sc_random_within(&random, sc_bounds_around(sc_splat(0), sc_splat(9))),
                        round == 0   ? SC_NO_ROTATION
                        : round == 1 ? sc_quat_about(SC_UP, sc_random_range(&random, 0.3f, 1.2f))
                                     : sc_random_rotation(&random)};
        build_two_rooms(pose);
        place_lamp(sc_to_world(pose, EAST), 5);
        settle(&scene.bounce, pose.position);
        spread lit = light_round(&scene.bounce, sc_to_world(pose, EAST));
        assert_between(lit.least, 0.4 * lit.mean, lit.mean); // and no darkness leaks in
        assert_between(light_round(&scene.bounce, sc_to_world(pose, WEST)).most, 0, 0.002 * lit.mean);
        end(NULL), begin(NULL);
    }
}

TEST(a_door_that_opens_and_a_lamp_that_goes_out_change_the_room) {
    sc_entity door = build_two_rooms(SC_NO_POSE), lamp = place_lamp(EAST, 5);
    settle(&scene.bounce, EAST);
    sc_set_enabled(scene.world, door, false);
    settle(&scene.bounce, EAST);
    sc_bounce afresh = {0};
    settle(&afresh, EAST);
    float expected = light_round(&afresh, WEST).mean;
    sc_bounce_release(&afresh);
    assert_true(expected > 0.3f);
    assert_near(light_round(&scene.bounce, WEST).mean, expected, 0.03 * expected);

    sc_set_enabled(scene.world, lamp, false);
    settle(&scene.bounce, EAST);
    assert_between(light_round(&scene.bounce, WEST).most, 0, 0.001);
}

TEST(a_flicker_starts_no_refresh_but_a_new_brightness_does) {
    place(SC_BOX_MESH, paint("grey", 0.5f, 0), SC_NO_POSE, sc_splat(1));
    sc_entity lamp = place_lamp(sc_splat(0), 1);
    settle(&scene.bounce, sc_splat(0));
    const float strengths[] = {0.5f, 1.4f, 0.7f, 2, 2};
    for (size_t i = 0; i < SC_COUNT(strengths); i++) {
        assert_int_equal(scene.bounce.phase, SC_BOUNCE_IDLE);
        sc_get(scene.world, lamp, sc_light)->intensity = 683 * strengths[i];
        sc_bounce_read_world(&scene.bounce, &(sc_bounce_input){.world = scene.world});
    }
    assert_int_not_equal(scene.bounce.phase, SC_BOUNCE_IDLE);
}

static void load(const sc_bytes *file) {
    sc_error error;
    sc_bounce_release(&scene.bounce);
    assert_true(sc_bounce_load(&scene.bounce, file, &error));
}

TEST(a_file_spares_the_tracing_unless_it_is_stale) {
    sc_entity door = build_two_rooms(SC_NO_POSE), lamp = place_lamp(EAST, 5);
    settle(&scene.bounce, EAST);
    float lit = light_round(&scene.bounce, EAST).mean;
    sc_bytes file = {0};
    sc_error error;
    assert_true(sc_bounce_save(&scene.bounce, true, &file, &error));
    if (getenv("SCORIA_WRITE_SAMPLE"))
        sc_file_write(getenv("SCORIA_WRITE_SAMPLE"), file.items, file.count, &error);

    // Rounding, as when a child's pose is worked out again, is no change.
    sc_get(scene.world, lamp, sc_transform)->position.y -= 1e-6f;
    sc_get(scene.world, door, sc_transform)->rotation.z += 1e-7f;
    load(&file);
    settle(&scene.bounce, EAST);
    assert_int_equal(scene.bounce.bricks_traced, 0);
    assert_near(light_round(&scene.bounce, EAST).mean, lit, 0.02 * lit);
    assert_between(light_round(&scene.bounce, WEST).most, 0, 0.002 * lit);

    sc_set_enabled(scene.world, door, false);
    load(&file);
    settle(&scene.bounce, EAST);
    assert_true(light_round(&scene.bounce, WEST).least > 0.05f * lit);

    sc_bounce_release(&scene.bounce);
    file.items[file.count / 2] ^= 1;
    assert_false(sc_bounce_load(&scene.bounce, &file, &error));
    SC_RELEASE(file);
}

// The sample holds the two rooms. The lamp's 5 W/sr, over 15.36 square metres, gives 4 I / A x 0.6 / 0.4.
TEST(the_first_format_still_opens) {
    build_two_rooms(SC_NO_POSE);
    place_lamp(EAST, 5);
    sc_bytes file = {0};
    sc_error error;
    assert_true(sc_file_read(SOURCE_ROOT "/tests/formats/2/rooms.light", 1 << 20, &file, &error));
    load(&file);
    SC_RELEASE(file);
    settle(&scene.bounce, EAST);
    assert_int_equal(scene.bounce.bricks_traced, 0);
    assert_near(light_round(&scene.bounce, EAST).mean, 4 * 5 / 15.36 * 1.5, 0.15);
}

TEST(a_level_of_a_kilometre_has_bricks_only_round_the_camera) {
    place(SC_BOX_MESH, paint("grey", 0.5f, 0), SC_NO_POSE, sc_v3(1000, 1000, 1));
    sc_light_scene *drawn = &scene.bounce.scene;
    sc_probe_field *field = &scene.bounce.field;
    sc_light_scene_read_meshes(drawn, scene.world, NULL);
    while (sc_light_scene_prepare(drawn)) continue;
    for (int stop = 0; stop < 3; stop++) {
        sc_light_hit ground = {.point = {-450 + 70 * (float)(stop * stop), 300, 0.5f}, .normal = SC_UP};
        sc_lay_out_bricks(field, drawn, ground.point);
        sc_probe_cell cell;
        assert_true(field->is_partial && sc_find_probe_cell(field, &ground, SC_UP, &cell));
        assert_between(field->bricks.count, 1, SC_MOST_BRICKS);
        assert_between(field->probes.count, 1, SC_MOST_BRICKS * SC_BRICK_PROBES);
    }
}

#define SCENE_TEST(name) cmocka_unit_test_setup_teardown(name, begin, end)

int main(void) {
    const struct CMUnitTest tests[] = {
        SCENE_TEST(a_closed_box_that_glows_evenly_has_the_sum_of_all_bounces),
        SCENE_TEST(a_rough_retroreflective_box_bounces_as_burleys_model_does),
        SCENE_TEST(a_lamp_in_a_sphere_lights_it_evenly),
        SCENE_TEST(a_glow_close_to_a_wall_bounces_from_it),
        SCENE_TEST(no_light_leaks_through_a_wall_at_any_angle),
        SCENE_TEST(a_door_that_opens_and_a_lamp_that_goes_out_change_the_room),
        SCENE_TEST(a_flicker_starts_no_refresh_but_a_new_brightness_does),
        SCENE_TEST(a_file_spares_the_tracing_unless_it_is_stale),
        SCENE_TEST(the_first_format_still_opens),
        SCENE_TEST(a_level_of_a_kilometre_has_bricks_only_round_the_camera),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
