// Loads the levels that Blender made of scenes.py, and checks what became of them.
#include "app/session/session.h"
#include "support/test.h"

#include <scoria/scoria.h>

static const sc_game no_game = {.title = "Test"};

static sc_session open_level(const char *path) {
    sc_session session;
    sc_error error;
    if (!sc_session_init_options(&session, &no_game, &(sc_options){.file = path}, &error))
        fail_msg("%s", error.message);
    sc_update_colliders(session.world);
    return session;
}

static int open_workshop(void **state) {
    *state = SC_NEW(sc_session, 1);
    *(sc_session *)*state = open_level("workshop.glb");
    return 0;
}

static int open_garden(void **state) {
    *state = SC_NEW(sc_session, 1);
    *(sc_session *)*state = open_level("garden.glb");
    return 0;
}

static int close_level(void **state) {
    sc_session_release(*state);
    free(*state);
    return 0;
}

#define WORLD (((sc_session *)*state)->world)

static void run(sc_world *world, int ticks) {
    for (int i = 0; i < ticks; i++) sc_tick(world);
}

// The object of that name in an instance.
static sc_entity inside(const sc_world *world, const char *instance, const char *name) {
    SC_FAMILY(world, member, sc_find(world, instance)) {
        if (strcmp(sc_name_of(world, member), name) == 0) return member;
    }
    return SC_NO_ENTITY;
}

static bool blocks_a_ray(const sc_world *world, sc_vec3 at) {
    return sc_raycast(world, sc_ray_between(sc_plus(at, sc_v3(0, -3, 0)), sc_plus(at, sc_v3(0, 3, 0))), NULL,
                      NULL);
}

TEST(a_door_shown_as_two_metres_is_two_metres) {
    sc_session session = open_level("centimetres.glb");
    sc_bounds door = sc_family_bounds(session.world, sc_find(session.world, "Door"));
    assert_vec3_near(door.min, sc_v3(2.5f, -0.05f, 0), 1e-5);
    assert_vec3_near(door.max, sc_v3(3.5f, 0.05f, 2), 1e-5);
    sc_session_release(&session);
}

TEST(an_export_with_the_default_options_is_walkable) {
    sc_session session = open_level("bare.glb");
    sc_entity player = sc_find_player(session.world, 1);
    sc_vec3 start = sc_pose_of(session.world, player).position;
    sc_set_command(session.world, 1, (sc_command){.move = {0, 1}});
    run(session.world, 60);
    assert_true(sc_read(session.world, player, sc_character)->grounded);
    assert_between(sc_pose_of(session.world, player).position.y - start.y, 4, 5);
    sc_session_release(&session);
}

TEST(a_property_on_a_mesh_applies_to_its_object) {
    assert_near(sc_read(WORLD, sc_find(WORLD, "Jar"), sc_health)->max, 70, 0);
}

TEST(each_button_opens_its_own_door) {
    const char *rooms[] = {"East", "Middle", "West"};
    assert_int_equal(sc_count(WORLD, &sc_mover_type),
                     5); // the excluded collection is not in the level itself
    for (size_t i = 0; i < SC_COUNT(rooms); i++) {
        sc_pose button = sc_pose_of(WORLD, inside(WORLD, rooms[i], "Button"));
        sc_teleport(WORLD, sc_find_player(WORLD, 1), (sc_pose){sc_flat(button.position), SC_NO_ROTATION});
        run(WORLD, 5);
        for (size_t k = 0; k < SC_COUNT(rooms); k++)
            assert_int_equal(sc_read(WORLD, inside(WORLD, rooms[k], "Door"), sc_mover)->open, k <= i);
    }
}

TEST(a_stale_link_is_reported_with_both_names) {
    const sc_warnings *warnings = sc_world_warnings(WORLD);
    assert_int_equal(warnings->count, 1);
    assert_contains(warnings->items[0].message, "\"Lever\"");
    assert_contains(warnings->items[0].message, "\"Portcullis\"");
    assert_contains(warnings->items[0].message, "\"Portcullis 2\"");
}

static float distance_to_picture(const sc_world *world, sc_entity entity, sc_vec3 point) {
    const sc_transform *transform = sc_read(world, entity, sc_transform);
    const sc_mesh *mesh =
        sc_library_mesh(sc_world_library(world), sc_read(world, entity, sc_appearance)->mesh);
    float nearest = SC_HUGE;
    for (uint32_t i = 0; i < mesh->vertex_count; i++) {
        sc_vec3 vertex =
            sc_to_world(sc_transform_pose(transform), sc_times(mesh->positions[i], transform->scale));
        nearest = sc_min(nearest, sc_distance(vertex, point));
    }
    return nearest;
}

TEST(shear_and_small_rigs_are_within_a_millimetre_of_blender) {
    const char *pairs[][2] = {
        {"Sheared", "Sheared in Blender"}, {"Kept", "Kept in Blender"}, {"Body", "Body in Blender"}};
    for (size_t i = 0; i < SC_COUNT(pairs); i++) {
        const sc_curve *noted = sc_read(WORLD, sc_find(WORLD, pairs[i][1]), sc_curve);
        const sc_vec3 *corners = sc_list_read(WORLD, noted->points, sc_vec3);
        assert_int_equal(noted->points.count, 8);
        sc_vec3 middle = sc_vec3_lerp(corners[0], corners[7], 0.5f);
        for (int k = 0; k < 8; k++) {
            assert_between(distance_to_picture(WORLD, sc_find(WORLD, pairs[i][0]), corners[k]), 0, 0.001);
            sc_query_hit hit;
            assert_true(sc_raycast(WORLD, sc_ray_between(sc_vec3_lerp(middle, corners[k], 1.5f), middle),
                                   NULL, &hit));
            assert_vec3_near(hit.point, corners[k], 0.001);
        }
    }
    assert_near(sc_degrees(sc_quat_to_euler(sc_pose_of(WORLD, sc_find(WORLD, "Kept")).rotation).z), 45, 0.01);
}

TEST(a_bezier_circle_is_travelled_at_even_speed) {
    const float length = 2 * SC_PI * 5, step = length / 600;
    assert_near(sc_curve_length(WORLD, sc_find(WORLD, "Circle")), length, 0.01 * length);
    sc_entity platform = sc_find(WORLD, "Platform");
    run(WORLD, 2);
    for (int tick = 0; tick < 700; tick++) {
        sc_vec3 before = sc_pose_of(WORLD, platform).position;
        sc_tick(WORLD);
        assert_near(sc_distance(before, sc_pose_of(WORLD, platform).position), step, 0.01 * step);
        assert_near(sc_distance(before, sc_v3(-20, 0, 3)), 5, 0.01);
    }
}

TEST(helpers_are_nothing_unless_they_carry_components) {
    assert_false(blocks_a_ray(WORLD, sc_v3(-40, 0, 1))); // through the hole that the cutter made
    assert_true(blocks_a_ray(WORLD, sc_v3(-41, 0, 1)));
    assert_false(blocks_a_ray(WORLD, sc_v3(-40, 10, 1)));
    assert_true(blocks_a_ray(WORLD, sc_v3(-40, 20, 1)));
    assert_false(sc_has(WORLD, sc_find(WORLD, "Cutter"), sc_appearance));
    assert_true(sc_read(WORLD, sc_find(WORLD, "Barrier"), sc_appearance)->hidden);
}

TEST(an_empty_is_as_large_as_it_is_shown) {
    sc_query_hit hit;
    sc_ray down = sc_ray_between(sc_v3(-40, 30, 9), sc_v3(-40, 30, 1));
    assert_true(sc_raycast(WORLD, down, &(sc_query_filter){.roles = SC_ROLE_TRIGGER}, &hit));
    assert_near(hit.point.z, 3.5, 1e-4);
}

TEST(an_instance_overrides_its_collection_which_overrides_its_object) {
    assert_near(sc_read(WORLD, inside(WORLD, "Chief", "Hide"), sc_health)->max, 50, 0);
    assert_near(sc_read(WORLD, inside(WORLD, "Guard", "Hide"), sc_health)->max, 20, 0);
    assert_vec3_near(sc_pose_of(WORLD, inside(WORLD, "Guard", "Hide")).position, sc_v3(0, -20, 1), 1e-5);
}

TEST(a_prefab_collection_is_kept_out_of_the_level_to_be_copied) {
    uint32_t before = sc_count(WORLD, &sc_health_type);
    assert_int_equal(before, 3);
    sc_entity copy = sc_instantiate(WORLD, sc_find(WORLD, "Goblin"), (sc_pose){{7, 7, 0}, SC_NO_ROTATION});
    assert_int_equal(sc_count(WORLD, &sc_health_type), before + 1);
    assert_vec3_near(sc_bounds_center(sc_family_bounds(WORLD, copy)), sc_v3(7, 7, 1), 1e-5);
}

TEST(flat_objects_and_children_of_instances_are_where_blender_shows_them) {
    const char *pairs[][2] = {
        {"Sheet", "Sheet in Blender"}, {"Poster", "Poster in Blender"}, {"Hat", "Hat in Blender"}};
    for (size_t i = 0; i < SC_COUNT(pairs); i++) {
        const sc_curve *noted = sc_read(WORLD, sc_find(WORLD, pairs[i][1]), sc_curve);
        const sc_vec3 *corners = sc_list_read(WORLD, noted->points, sc_vec3);
        for (int k = 0; k < 8; k++)
            assert_between(distance_to_picture(WORLD, sc_find(WORLD, pairs[i][0]), corners[k]), 0, 0.001);
    }
}

TEST(an_instance_with_a_child_still_stands_for_its_object) {
    sc_entity hide = inside(WORLD, "Guard", "Hide");
    assert_near(sc_read(WORLD, hide, sc_health)->max, 30, 0);
    assert_true(sc_same(sc_parent_of(WORLD, sc_find(WORLD, "Hat")), hide));
}

static int meshes_in(const sc_world *world, const char *name) {
    int count = 0;
    SC_FAMILY(world, member, sc_find(world, name)) count += sc_has(world, member, sc_appearance);
    return count;
}

TEST(an_instances_collider_properties_are_for_the_meshes_in_its_collection) {
    assert_int_equal(meshes_in(WORLD, "Grass"), 3);
    assert_false(blocks_a_ray(WORLD, sc_v3(0, 20, 1)));
    assert_false(blocks_a_ray(WORLD, sc_v3(2, 20, 1)));
    assert_true(blocks_a_ray(WORLD, sc_v3(4, 20, 1))); // only parented to it
}

TEST(geometry_node_instances_are_placed) {
    assert_int_equal(meshes_in(WORLD, "Cairn"), 8);
    assert_true(blocks_a_ray(WORLD, sc_v3(22, 40, 7)));
    assert_false(blocks_a_ray(WORLD, sc_v3(20, 40, 5)));
    assert_int_equal(meshes_in(WORLD, "Bed"), 8);
    assert_vec3_near(sc_family_bounds(WORLD, sc_find(WORLD, "Bed")).max, sc_v3(42.2f, 42.2f, 7.2f), 1e-4);
    assert_false(blocks_a_ray(WORLD, sc_v3(42, 40, 7)));
}

TEST(an_area_lamp_keeps_its_shape_and_power) {
    const sc_light *panel = sc_read(WORLD, sc_find(WORLD, "Panel"), sc_light);
    assert_int_equal(panel->kind, SC_LAMP_DISC);
    assert_near(panel->size.x, 3, 1e-4);
    assert_near(panel->size.y, 0.5, 1e-4);
    float gain = panel->intensity / sc_read(WORLD, sc_find(WORLD, "Bulb"), sc_light)->intensity;
    assert_near(gain, gain < 3.5f ? SC_PI : 4, 0.01); // before Blender 4.0, and since
}

// The panorama is 0.25 but for one pixel of 2,000, and its strength is 2.
TEST(the_worlds_panorama_is_the_sky_and_its_sun_is_a_lamp) {
    const sc_level *level = sc_read(WORLD, SC_WORLD_ENTITY, sc_level);
    assert_int_equal(sc_library_image(sc_world_library(WORLD), level->sky)->width, 64);
    float pixel = sc_square(SC_PI / 32) * sc_cos(sc_radians(30.9375f));
    float mean = 0.5f + 4000 * pixel / (4 * SC_PI), kept = level->sky_color.g * level->sky_peak;
    assert_between(kept, 2 * mean, 50 * mean);

    sc_entity sun = sc_find(WORLD, "Sun of the sky");
    assert_near(sc_read(WORLD, sun, sc_light)->intensity / 683, (4000 - kept) * pixel, 0.2);
    sc_vec3 to_sun = sc_rotate(sc_pose_of(WORLD, sun).rotation, sc_v3(0, -1, 0));
    // Cycles has it beside -Y, which is a yaw of 180 degrees.
    assert_vec3_near(to_sun, sc_heading(sc_radians(180 - 2.8125f), sc_radians(30.9375f)), 0.01);
}

static const sc_mesh *mesh_of(const sc_world *world, const char *name) {
    return sc_library_mesh(sc_world_library(world),
                           sc_read(world, sc_find(world, name), sc_appearance)->mesh);
}

static const sc_material *material_of(const sc_world *world, const char *name) {
    return sc_library_material(sc_world_library(world), mesh_of(world, name)->surfaces[0].material);
}

TEST(materials_are_as_blender_shows_them) {
    assert_int_equal(material_of(WORLD, "Leaf")->alpha_mode, SC_ALPHA_MASK);
    assert_int_equal(material_of(WORLD, "Smoke")->alpha_mode, SC_ALPHA_BLEND);
    const char *glasses[] = {"Pane", "Bottle"};
    for (size_t i = 0; i < SC_COUNT(glasses); i++) {
        assert_near(material_of(WORLD, glasses[i])->transmission, 1, 0);
    }
    // The same release of Blender made area lamps brighter, and rough surfaces Lambertian.
    float gain = sc_read(WORLD, sc_find(WORLD, "Panel"), sc_light)->intensity /
                 sc_read(WORLD, sc_find(WORLD, "Bulb"), sc_light)->intensity;
    assert_int_equal(material_of(WORLD, "Leaf")->retroreflective, gain < 3.5f);
    assert_null(mesh_of(WORLD, "Masked")->colors);
    assert_non_null(mesh_of(WORLD, "Tinted")->colors);
}

#define IN_WORKSHOP(test) cmocka_unit_test_setup_teardown(test, open_workshop, close_level)
#define IN_GARDEN(test) cmocka_unit_test_setup_teardown(test, open_garden, close_level)

TEST(a_camera_is_a_shot_that_looks_as_in_blender) {
    sc_entity camera = sc_find(WORLD, "Lookout");
    sc_pose pose = sc_pose_of(WORLD, camera);
    sc_vec3 forward = sc_heading(0.5f, 1 - SC_PI / 2);
    assert_near(sc_read(WORLD, camera, sc_shot)->fov, sc_degrees(0.6f), 0.01);
    assert_vec3_near(sc_rotate(pose.rotation, sc_v3(0, 1, 0)), forward, 1e-4);
    assert_vec3_near(sc_pose_of(WORLD, sc_find(WORLD, "Hood")).position, sc_plus(sc_v3(-30, 0, 5), forward),
                     1e-3);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_door_shown_as_two_metres_is_two_metres),
        cmocka_unit_test(an_export_with_the_default_options_is_walkable),
        IN_WORKSHOP(a_property_on_a_mesh_applies_to_its_object),
        IN_WORKSHOP(each_button_opens_its_own_door),
        IN_WORKSHOP(a_stale_link_is_reported_with_both_names),
        IN_WORKSHOP(shear_and_small_rigs_are_within_a_millimetre_of_blender),
        IN_WORKSHOP(a_bezier_circle_is_travelled_at_even_speed),
        IN_WORKSHOP(helpers_are_nothing_unless_they_carry_components),
        IN_WORKSHOP(an_empty_is_as_large_as_it_is_shown),
        IN_WORKSHOP(an_instance_overrides_its_collection_which_overrides_its_object),
        IN_WORKSHOP(a_prefab_collection_is_kept_out_of_the_level_to_be_copied),
        IN_GARDEN(flat_objects_and_children_of_instances_are_where_blender_shows_them),
        IN_GARDEN(an_instance_with_a_child_still_stands_for_its_object),
        IN_GARDEN(an_instances_collider_properties_are_for_the_meshes_in_its_collection),
        IN_GARDEN(geometry_node_instances_are_placed),
        IN_GARDEN(an_area_lamp_keeps_its_shape_and_power),
        IN_GARDEN(the_worlds_panorama_is_the_sky_and_its_sun_is_a_lamp),
        IN_GARDEN(materials_are_as_blender_shows_them),
        IN_GARDEN(a_camera_is_a_shot_that_looks_as_in_blender),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
