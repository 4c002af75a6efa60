// Objects become entities: families, players, instances and curves.
#include "fixture.h"
#include "level/players.h"

static sc_vec3 position_of(const fixture *level, const char *name) {
    return sc_pose_of(level->world, sc_find(level->world, name)).position;
}

// The entity that was made from this node.
static sc_entity object(const fixture *level, uint32_t node) {
    SC_EACH_EVEN_DISABLED(level->world, entity, &sc_source_type) {
        if (sc_read(level->world, entity, sc_source)->node == node) return entity;
    }
    return SC_NO_ENTITY;
}

TEST(children_are_placed_in_the_world_and_share_their_parents_switches) {
    const sc_node nodes[] = {
        {"Shelf", .position = {1, 0, 0}, .rotation = sc_quat_about(SC_UP, SC_PI / 2), .scale = {2, 2, 2},
         .properties = SC_PROPERTIES({"enabled", "false"}, {"visible", "0"})},
        {"Pot", &nodes[0], .position = {1, 0, 0}, .mesh = BOX},
        {"Pot", &nodes[0], .mesh = BOX},
    };
    fixture level = FIXTURE_OF(nodes);
    assert_vec3_near(position_of(&level, "Pot"), sc_v3(1, 2, 0), 1e-5);
    assert_vec3_near(sc_family_bounds(level.world, object(&level, 0)).max, sc_v3(2, 3, 1), 1e-5);
    assert_false(sc_is_enabled(level.world, object(&level, 1)) ||
                 sc_is_visible(level.world, object(&level, 1)));
    assert_string_equal(sc_text(level.world, sc_read(level.world, object(&level, 1), sc_label)->path),
                        "Shelf/Pot");
    assert_string_equal(sc_text(level.world, sc_read(level.world, object(&level, 2), sc_label)->path),
                        "Shelf/Pot~2");
    fixture_destroy(&level);
}

TEST(only_joints_that_carry_something_become_entities) {
    const sc_node nodes[] = {{.name = "Hip"},
                             {"Hand", .parent = &nodes[0]},
                             {"Foot", .parent = &nodes[0]},
                             {"Sword", &nodes[1], .mesh = BOX}};
    const sc_skin skin = {(const uint32_t[]){0, 1, 2},
                          (const sc_affine[]){SC_NO_AFFINE, SC_NO_AFFINE, SC_NO_AFFINE}, 3};
    fixture level = fixture_create();
    fixture_load(&level, &(sc_model){nodes, 4, .skins = &skin, .skin_count = 1}, (sc_level_desc){0});
    assert_true(sc_same(sc_parent_of(level.world, sc_find(level.world, "Sword")), object(&level, 1)));
    assert_false(sc_exists(level.world, sc_find(level.world, "Foot")));
    fixture_destroy(&level);
}

TEST(a_level_without_a_player_gets_one) {
    for (int given = 0; given < 2; given++) {
        fixture level = fixture_create();
        fixture_load(&level, &(sc_model){0}, (sc_level_desc){.spawn = given ? &(sc_vec3){1, 2, 3} : NULL});
        sc_entity player = sc_find_player(level.world, 1);
        assert_string_equal(sc_name_of(level.world, player), "Player");
        assert_int_equal(sc_has(level.world, player, sc_unplaced), !given);
        if (given) assert_vec3_near(sc_read(level.world, player, sc_player)->spawn, sc_v3(1, 2, 3), 0);
        fixture_destroy(&level);
    }
}

TEST(the_default_player_is_the_only_one_of_its_name) {
    fixture level = fixture_create();
    fixture_load(&level, &(sc_model){.nodes = &(sc_node){.name = "Player"}, .node_count = 1},
                 (sc_level_desc){0});
    assert_true(sc_same(sc_find(level.world, "Player"), sc_find_player(level.world, 1)));
    assert_contains(sc_world_warnings(level.world)->items[0].message, "lacks the property `player`");
    fixture_destroy(&level);
}

TEST(further_players_of_one_index_are_spawns) {
    const sc_node nodes[] = {
        {"Hero", .properties = SC_PROPERTIES({"player", "1"}, {"jar", "1"})},
        {"Back door", .position = {5, 0, 2}, .rotation = sc_quat_about(SC_UP, SC_PI / 2), .mesh = BOX,
         .properties = SC_PROPERTIES({"player", "1"}, {"jar", "1"})},
        {"Friend", .properties = SC_PROPERTIES({"player.index", "2"})},
    };
    fixture level = fixture_create();
    fixture_load(&level, &(sc_model){.nodes = nodes, .node_count = 3},
                 (sc_level_desc){.spawn_name = "Back door"});
    assert_int_equal(sc_count(level.world, &sc_player_type), 2);
    assert_int_equal(sc_count(level.world, &jar_type), 1);
    assert_int_equal(sc_count(level.world, &sc_appearance_type), 0);
    assert_vec3_near(position_of(&level, "Hero"), sc_v3(5, 0, 1.5f), 1e-5);
    assert_near(sc_command_of(level.world, 1).yaw, -90, 1e-3); // -Y turned a quarter to the left is +X
    assert_near(sc_abs(sc_command_of(level.world, 2).yaw), 180, 1e-3);
    fixture_destroy(&level);
}

TEST(names_are_looked_for_in_the_instance_first) {
    const sc_property *wired = SC_PROPERTIES({"jar.lid", "Door"});
    const sc_node nodes[] = {
        {.name = "West"},
        {"Button", &nodes[0], .properties = wired},
        {"Door", .parent = &nodes[0]},
        {.name = "East"},
        {"Inner", .parent = &nodes[3]},
        {"Button", &nodes[4], .properties = wired},
        {"Door", .parent = &nodes[4]},
        {"Button", &nodes[3], .properties = wired},
        {"Door", .parent = &nodes[3]},
        {.name = "Lamp"},
    };
    fixture level = FIXTURE_OF(nodes);
    const uint32_t buttons[] = {1, 5, 7};
    for (size_t i = 0; i < SC_COUNT(buttons); i++)
        assert_true(sc_same(sc_read(level.world, object(&level, buttons[i]), jar)->lid,
                            object(&level, buttons[i] + 1)));

    sc_finder *finder = sc_finder_create(level.world);
    assert_int_equal(sc_finder_find(finder, object(&level, 9), "Door").count, 3);
    assert_int_equal(sc_finder_find(finder, object(&level, 7), "Do*").count, 2);
    assert_int_equal(sc_finder_find(finder, object(&level, 5), "Lamp").count, 1);
    assert_int_equal(sc_finder_find(finder, object(&level, 5), "Dor").count, 0);
    assert_string_equal(sc_finder_guess(finder, "Dor"), "Door");
    sc_finder_destroy(finder);
    fixture_destroy(&level);
}

TEST(an_instance_overrides_the_object_inside_it) {
    const sc_property *usual = SC_PROPERTIES({"jar.count", "1"}, {"jar.volume", "9"});
    const sc_node nodes[] = {
        {"Big", .properties = SC_PROPERTIES({"jar.count", "7"})},
        {"Pot", &nodes[0], .properties = usual},
        {"Frail", .properties = SC_PROPERTIES({"fragile", "1"}, {"scoria.instance", "1"})},
        {"Pot", &nodes[2], .properties = usual},
        {"Art", .properties = SC_PROPERTIES({"fragile", "1"}, {"scoria.instance", "1"})},
        {"Vase", &nodes[4], .mesh = BOX},
        {"Asker", .properties = SC_PROPERTIES({"jar.lid", "Frail"})},
    };
    fixture level = FIXTURE_OF(nodes);
    assert_false(sc_has(level.world, object(&level, 0), jar));
    assert_int_equal(sc_read(level.world, object(&level, 1), jar)->count, 7);
    assert_near(sc_read(level.world, object(&level, 1), jar)->volume, 9, 0);
    assert_int_equal(sc_read(level.world, object(&level, 3), jar)->count, 1);
    assert_true(sc_has(level.world, object(&level, 3), fragile) &&
                sc_has(level.world, object(&level, 4), fragile));
    assert_true(sc_same(sc_read(level.world, object(&level, 6), jar)->lid, object(&level, 3)));
    fixture_destroy(&level);
}

TEST(a_prefab_stays_out_of_play_and_its_copies_are_wired_within_themselves) {
    const sc_node nodes[] = {{"Pot", .properties = SC_PROPERTIES({"prefab", "true"}, {"jar.lid", "Lid"})},
                             {"Lid", .parent = &nodes[0]}};
    fixture level = FIXTURE_OF(nodes);
    assert_int_equal(sc_count(level.world, &jar_type), 0);
    sc_entity copy = sc_instantiate(level.world, object(&level, 0), SC_NO_POSE);
    assert_int_equal(sc_count(level.world, &jar_type), 1);
    assert_true(sc_same(sc_read(level.world, copy, jar)->lid, sc_first_child(level.world, copy)));
    fixture_destroy(&level);
}

TEST(a_spawned_model_is_posed_and_a_faulty_one_leaves_nothing) {
    fixture level = fixture_create();
    sc_node node = {"Pot", .position = {1, 0, 0}, .properties = SC_PROPERTIES({"jar", "1"})};
    sc_asset good = sc_library_add_model(level.library, "good", &(sc_model){.nodes = &node, .node_count = 1});
    node.properties = SC_PROPERTIES({"jar.count", "many"});
    sc_asset bad = sc_library_add_model(level.library, "bad", &(sc_model){.nodes = &node, .node_count = 1});

    sc_pose pose = {{0, 0, 3}, sc_quat_about(SC_UP, SC_PI)};
    assert_true(sc_exists(level.world, sc_spawn_model(level.world, good, pose, &level.error)));
    assert_vec3_near(position_of(&level, "Pot"), sc_v3(-1, 0, 3), 1e-5);
    assert_false(sc_exists(level.world, sc_spawn_model(level.world, bad, pose, &level.error)));
    assert_contains(level.error.message, "bad: object \"Pot\"");
    assert_int_equal(sc_count(level.world, &sc_transform_type), 2);
    fixture_destroy(&level);
}

TEST(a_curve_is_measured_in_the_world) {
    for (int closed = 0; closed < 2; closed++) {
        const sc_property *triangle =
            SC_PROPERTIES({"curve.points", "0,0,0, 3,0,0, 3,4,0"}, {"curve.closed", closed ? "1" : "0"});
        fixture level = fixture_of(
            &(sc_node){"Route", .position = {0, 0, 1}, .scale = {2, 2, 2}, .properties = triangle}, 1);
        sc_entity route = object(&level, 0);
        assert_near(sc_curve_length(level.world, route), closed ? 24 : 14, 1e-5);
        assert_vec3_near(sc_curve_point(level.world, route, 8), sc_v3(6, 2, 1), 1e-5);
        assert_vec3_near(sc_curve_point(level.world, route, 25), closed ? sc_v3(1, 0, 1) : sc_v3(6, 8, 1),
                         1e-4);
        fixture_destroy(&level);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(children_are_placed_in_the_world_and_share_their_parents_switches),
        cmocka_unit_test(only_joints_that_carry_something_become_entities),
        cmocka_unit_test(a_level_without_a_player_gets_one),
        cmocka_unit_test(the_default_player_is_the_only_one_of_its_name),
        cmocka_unit_test(further_players_of_one_index_are_spawns),
        cmocka_unit_test(names_are_looked_for_in_the_instance_first),
        cmocka_unit_test(an_instance_overrides_the_object_inside_it),
        cmocka_unit_test(a_prefab_stays_out_of_play_and_its_copies_are_wired_within_themselves),
        cmocka_unit_test(a_spawned_model_is_posed_and_a_faulty_one_leaves_nothing),
        cmocka_unit_test(a_curve_is_measured_in_the_world),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
