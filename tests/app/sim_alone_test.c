// A program that uses only the simulation makes the same world as the full engine.
#include "support/test.h"

#include <scoria/scoria.h>

static void make_yard(sc_library *library) {
    static const sc_property player[] = {{"player", "true"}, {"camera.view", "third_person"}, {0}};
    static const sc_property ground[] = {{"intended", "true"}, {"particles.kind", "dust"}, {0}};
    static const sc_property crate[] = {{"body", "true"}, {"caption.text", "Crate"}, {0}};
    static const sc_property wolf[] = {
        {"agent.chase", "Player"}, {"health.max", "5"}, {"gauge", "true"}, {0}};
    const sc_asset box = sc_asset_named(SC_BOX_MESH);
    const sc_node nodes[] = {
        {.name = "Ground",
         .mesh = box,
         .position = {0, 0, -0.5f},
         .scale = {20, 20, 1},
         .properties = ground},
        {.name = "Crate",
         .mesh = box,
         .position = {0, 3, 2},
         .scale = {0.5f, 0.5f, 0.5f},
         .properties = crate},
        {.name = "Player", .properties = player},
        {.name = "Wolf", .position = {6, 6, 0}, .properties = wolf},
    };
    sc_library_add_model(library, "yard", &(sc_model){.nodes = nodes, .node_count = SC_COUNT(nodes)});
}

static void walk(sc_world *world) {
    sc_set_command(world, 1, (sc_command){.move = {0, 1}});
    sc_tick(world);
}

TEST(the_hashes_agree_whatever_the_stages_components_hold_and_snapshots_cross) {
    sc_error error;
    sc_session *session =
        sc_session_open(&(sc_game){.level = "yard", .make_assets = make_yard}, &(sc_session_desc){0}, &error);
    assert_non_null(session);
    sc_world *full = sc_session_world(session);
    sc_world *alone = sc_world_create(
        &(sc_world_desc){.parts = SC_PARTS(&sc_level_part, &sc_physics_part, &sc_nav_part, &sc_gameplay_part),
                         .library = sc_world_library(full)});
    assert_true(sc_load_level(alone, &(sc_level_desc){.model = sc_asset_named("yard")}, &error));
    sc_mark_start(alone);

    sc_get(full, sc_find_player(full, 1), sc_camera)->fov = 100;
    sc_add(full, sc_find(full, "Wolf"), sc_caption);
    for (int tick = 0; tick < 90; tick++) {
        walk(full);
        walk(alone);
        assert_true(sc_world_hash(full) == sc_world_hash(alone));
    }

    walk(full);
    assert_true(sc_world_hash(full) != sc_world_hash(alone));
    sc_snapshot *snapshot = sc_snapshot_create();
    sc_snapshot_take(snapshot, full);
    sc_snapshot_restore(snapshot, alone);
    assert_true(sc_world_hash(full) == sc_world_hash(alone));
    assert_near(sc_read(alone, sc_find_player(alone, 1), sc_camera)->fov, 100, 0);

    sc_snapshot_destroy(snapshot);
    sc_world_destroy(alone);
    sc_session_close(session);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_hashes_agree_whatever_the_stages_components_hold_and_snapshots_cross),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
