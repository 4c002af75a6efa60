// A level's costumes are part of the start that saves are relative to. In release 1 they were not.
#include "arena.h"

typedef struct scene {
    arena level;
    sc_entity chests[2];
} scene;

// A level with three costumes, and a `start` that spawns entities before, among and after more of them.
static void begin(scene *game) {
    arena *level = &game->level;
    level->library = sc_library_create();
    const sc_node nodes[] = {{.name = "Hat", .position = {0, 0, 2}, .mesh = sc_asset_named(SC_BOX_MESH)}};
    sc_asset hat =
        sc_library_add_model(level->library, "hat.glb", &(sc_model){.nodes = nodes, .node_count = 1});
    load(level,
         OBJECTS(FLOOR, PLAYER("costume.model = hat.glb"), BOX("Statue", 5, 0, 0, "costume.model = hat.glb"),
                 BOX("Guard", 9, 0, 0, "prefab | costume.model = hat.glb")));

    game->chests[0] = sc_spawn(level->world);
    sc_instantiate(level->world, named(level, "Guard"), (sc_pose){{0, 9, 0}, SC_NO_ROTATION});
    sc_wear(level->world, named(level, "Statue"), hat);
    game->chests[1] = sc_spawn(level->world);
    for (int i = 0; i < 2; i++) sc_add(level->world, game->chests[i], sc_counter);
    sc_mark_start(level->world);
}

static void play_and_save(scene *game, const char *path) {
    run(&game->level, 10);
    for (int i = 0; i < 2; i++)
        sc_get(game->level.world, game->chests[i], sc_counter)->count = 7.0f + (float)i;
    assert_true(sc_save_write(game->level.world, &(sc_origin){0}, path, &game->level.error));
}

static void assert_restores(const char *path) {
    scene game = {0};
    begin(&game);
    sc_world *world = game.level.world;
    sc_save *save = sc_save_open(path, &game.level.error);
    if (!save || !sc_save_restore(save, world, &game.level.error)) fail_msg("%s", game.level.error.message);
    sc_save_close(save);
    run(&game.level, 2);

    for (int i = 0; i < 2; i++) assert_near(sc_read(world, game.chests[i], sc_counter)->count, 7 + i, 0);
    int wearers = 0, hats = 0;
    SC_EACH_EVEN_DISABLED(world, wearer, &sc_costume_type) {
        wearers++;
        SC_CHILDREN(world, child, wearer)
            assert_true(sc_same(child, sc_read(world, wearer, sc_costume)->root));
    }
    SC_EACH_EVEN_DISABLED(world, entity, &sc_appearance_type)
        hats += !strcmp(sc_name_of(world, entity), "Hat");
    assert_int_equal(wearers, 4);
    assert_int_equal(hats, 4);
    assert_int_equal(times_sent(&game.level, "destroyed", "*"), 0);
    unload(&game.level);
}

// Release 1 wrote the sample by `begin` and `play_and_save`.
TEST(a_save_from_release_1_has_each_costume_once) { assert_restores(SAMPLES "/costumes.save"); }

TEST(a_save_applied_by_name_has_each_costume_once) {
    scene game = {.level.seed = 1}; // another start, so that the save is not restored bit for bit
    begin(&game);
    play_and_save(&game, "costumes.save");
    unload(&game.level);
    assert_restores("costumes.save");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_save_from_release_1_has_each_costume_once),
        cmocka_unit_test(a_save_applied_by_name_has_each_costume_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
