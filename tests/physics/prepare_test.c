// What the objects of a level become.
#include "playground.h"

static sc_asset box(void) { return sc_asset_named(SC_BOX_MESH); }

static bool load(playground *ground, const sc_node *nodes, uint32_t count, sc_error *error) {
    sc_asset model =
        sc_library_add_model(ground->library, "level", &(sc_model){.nodes = nodes, .node_count = count});
    bool loaded = sc_load_level(ground->world, &(sc_level_desc){.model = model}, error);
    if (loaded) sc_update_colliders(ground->world);
    return loaded;
}

static sc_shape shape_named(const playground *ground, const char *name) {
    sc_shape shape;
    assert_true(sc_shape_of(ground->world, sc_find(ground->world, name), &shape));
    return shape;
}

TEST(shapes_have_their_defaults_and_fit_the_mesh_wherever_its_origin_is) {
    playground ground = open_playground(0);
    const sc_vec3 corners[] = {{1, 0, 0}, {3, 1, 0}, {1, 1, 6}};
    sc_asset askew = sc_library_add_mesh(
        ground.library, "askew",
        &(sc_mesh){
            .positions = corners, .vertex_count = 3, .indices = (uint32_t[]){0, 1, 2}, .triangle_count = 1});
    const sc_node nodes[] = {
        {.name = "Wall", .mesh = box()},
        {.name = "Crate", .mesh = box(), .properties = SC_PROPERTIES({"body", "true"})},
        {.name = "Zone",
         .mesh = askew,
         .scale = {-2, 1, 1},
         .properties = SC_PROPERTIES({"trigger", "true"})},
        {.name = "Ball", .mesh = askew, .properties = SC_PROPERTIES({"collider.shape", "sphere"})},
        {.name = "Post", .mesh = askew, .properties = SC_PROPERTIES({"collider.shape", "capsule"})},
        {.name = "Empty", .scale = {1, 2, 3}, .properties = SC_PROPERTIES({"collider", "true"})},
        {.name = "Ghost", .mesh = box(), .properties = SC_PROPERTIES({"collider.shape", "none"})},
        {.name = "Marker"},
    };
    sc_error error;
    assert_true(load(&ground, nodes, SC_COUNT(nodes), &error));
    assert_int_equal(shape_named(&ground, "Wall").kind, SC_SHAPE_MESH);
    assert_int_equal(shape_named(&ground, "Crate").kind, SC_SHAPE_HULL);
    assert_vec3_near(shape_named(&ground, "Zone").pose.position, sc_v3(-4, 0.5f, 3), 1e-5);
    assert_vec3_near(shape_named(&ground, "Zone").half_size, sc_v3(2, 0.5f, 3), 1e-5);
    assert_true(sc_read(ground.world, sc_find(ground.world, "Zone"), sc_appearance)->hidden);
    assert_near(shape_named(&ground, "Ball").radius, 3, 1e-5);
    assert_near(shape_named(&ground, "Post").radius, 1, 1e-5);
    assert_vec3_near(shape_named(&ground, "Post").half_axis, sc_v3(0, 0, 2), 1e-5);
    assert_vec3_near(shape_named(&ground, "Empty").half_size, sc_v3(1, 2, 3), 1e-5);
    sc_shape shape;
    assert_false(sc_shape_of(ground.world, sc_find(ground.world, "Ghost"), &shape));
    assert_false(sc_shape_of(ground.world, sc_find(ground.world, "Marker"), &shape));
    close_playground(&ground);
}

TEST(a_character_stands_at_the_bottom_centre_of_its_meshes_which_stay_put) {
    playground ground = open_playground(0);
    sc_node nodes[] = {
        {.name = "Floor", .mesh = box(), .position = {0, 0, -0.5f}, .scale = {20, 20, 1}},
        {.name = "Hero",
         .mesh = box(),
         .position = {3, 4, 0.5f},
         .rotation = sc_facing(1),
         .properties = SC_PROPERTIES({"player", "true"})},
        {.name = "Head", .mesh = box(), .position = {0, 0, 1}, .scale = {0.5f, 0.5f, 0.5f}},
    };
    nodes[2].parent = &nodes[1];
    sc_error error;
    assert_true(load(&ground, nodes, SC_COUNT(nodes), &error));
    run(&ground, 30);
    sc_entity hero = sc_find(ground.world, "Hero"), head = sc_find(ground.world, "Head");
    assert_vec3_near(place_of(&ground, hero), sc_v3(3, 4, 0), 1e-3);
    assert_vec3_near(place_of(&ground, head), sc_v3(3, 4, 1.5f), 1e-3);
    assert_vec3_near(sc_read(ground.world, hero, sc_appearance)->offset, sc_v3(0, 0, 0.5f), 1e-3);
    assert_near(sc_yaw_faced(sc_pose_of(ground.world, hero).rotation), 1, 1e-3);
    sc_shape shape;
    assert_false(sc_shape_of(ground.world, head, &shape));
    close_playground(&ground);
}

TEST(a_player_with_a_body_rolls_and_comes_back_from_a_fall_at_rest) {
    playground ground = open_playground(0);
    const sc_node nodes[] = {
        {.name = "Floor", .mesh = box(), .position = {0, 0, -0.5f}, .scale = {4, 4, 1}},
        {.name = "Ball",
         .mesh = box(),
         .position = {0, 0, 0.5f},
         .properties =
             SC_PROPERTIES({"player", "true"}, {"collider.shape", "sphere"}, {"body.velocity", "5, 0, 0"})},
    };
    sc_error error;
    assert_true(load(&ground, nodes, SC_COUNT(nodes), &error));
    sc_entity ball = sc_find_player(ground.world, 1);
    assert_false(sc_has(ground.world, ball, sc_character));
    run(&ground, 15);
    assert_true(place_of(&ground, ball).x > 0.5f);
    assert_near(place_of(&ground, ball).z, 0.5, 0.01);
    run(&ground, 300);
    assert_vec3_near(place_of(&ground, ball), sc_v3(0, 0, 0.5f), 0.01);
    close_playground(&ground);
}

TEST(the_default_player_starts_on_a_large_floor_with_headroom) {
    playground ground = open_playground(0);
    const sc_node nodes[] = {
        {.name = "Floor", .mesh = box(), .position = {100, 0, 4.5f}, .scale = {40, 40, 1}},
        {.name = "Block", .mesh = box(), .position = {100, 0, 7}, .scale = {16, 16, 4}},
        {.name = "Shelf", .mesh = box(), .position = {88, 0, 6}, .scale = {16, 40, 0.2f}},
        {.name = "Pebble", .mesh = box(), .position = {125, 0, -3}},
    };
    sc_error error;
    assert_true(load(&ground, nodes, SC_COUNT(nodes), &error));
    sc_entity player = sc_find_player(ground.world, 1);
    trip way = follow(&ground, player, 30);
    assert_between(span_of(way), 0, 0.001);
    assert_near(way.end.z, 5, 0.001);
    assert_true(way.end.x > 96.4f && (way.end.x > 108.4f || sc_abs(way.end.y) > 8.4f));
    close_playground(&ground);
}

TEST(components_that_cannot_go_together_are_refused_by_name) {
    playground ground = open_playground(0);
    const sc_node door = {
        .name = "Door", .mesh = box(), .properties = SC_PROPERTIES({"body", "true"}, {"mover.turn", "90"})};
    sc_error error;
    assert_false(load(&ground, &door, 1, &error));
    assert_contains(error.message, "\"Door\": it cannot be both a body and a mover");
    close_playground(&ground);
}

TEST(a_model_on_a_player_s_empty_leaves_the_capsule_on_the_empty) {
    playground ground = open_playground(0);
    sc_node nodes[] = {
        {.name = "Player", .position = {1, 2, 3}, .properties = SC_PROPERTIES({"player", "true"})},
        {.name = "Gun", .mesh = box(), .position = {0.4f, -1, 1.4f}, .parent = &nodes[0]}};
    sc_error error;
    assert_true(load(&ground, nodes, SC_COUNT(nodes), &error));
    assert_vec3_near(shape_named(&ground, "Player").pose.position, sc_v3(1, 2, 3.9f), 1e-5);
    assert_vec3_near(place_of(&ground, sc_find(ground.world, "Gun")), sc_v3(1.4f, 1, 4.4f), 1e-5);
    close_playground(&ground);
}

TEST(what_is_scaled_to_a_point_or_a_line_is_not_solid) {
    const sc_vec3 scales[] = {{0, 0, 0}, {1e-6f, -1e-6f, 1e-6f}, {0, 0, 5}, {2, 2, 0}, {1, 1, 1}, {0, 0, 0}};
    for (sc_collider_shape kind = SC_COLLIDER_AUTO; kind <= SC_COLLIDER_CYLINDER; kind++) {
        playground ground = open_playground(0);
        sc_entity block = add_block(&ground, sc_splat(-1), sc_splat(1));
        sc_get(ground.world, block, sc_collider)->shape = kind;
        for (size_t i = 0; i < SC_COUNT(scales); i++) {
            sc_get(ground.world, block, sc_transform)->scale = scales[i];
            sc_update_colliders(ground.world);
            sc_shape ball = sc_sphere_shape(sc_splat(0), 3);
            assert_int_equal(sc_overlap(ground.world, &ball, NULL, NULL, 0),
                             kind != SC_COLLIDER_NONE && scales[i].x >= 1);
        }
        close_playground(&ground);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(shapes_have_their_defaults_and_fit_the_mesh_wherever_its_origin_is),
        cmocka_unit_test(a_character_stands_at_the_bottom_centre_of_its_meshes_which_stay_put),
        cmocka_unit_test(a_player_with_a_body_rolls_and_comes_back_from_a_fall_at_rest),
        cmocka_unit_test(the_default_player_starts_on_a_large_floor_with_headroom),
        cmocka_unit_test(components_that_cannot_go_together_are_refused_by_name),
        cmocka_unit_test(a_model_on_a_player_s_empty_leaves_the_capsule_on_the_empty),
        cmocka_unit_test(what_is_scaled_to_a_point_or_a_line_is_not_solid),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
