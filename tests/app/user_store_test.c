// The store of settings and progress: two copies of a game, damage, failed writes, and the game's identity.
#define _XOPEN_SOURCE 700 // NOLINT(bugprone-reserved-identifier)
#include "app/session/session.h"
#include "app/user/store.h"
#include "base/file.h"
#include "base/text.h"
#include "platform/system.h"
#include "program.h"

#include <sys/wait.h>
#include <unistd.h>

#define FOLDER "store_data/Jars/"

static const sc_game jars = {.title = "Jars"};

// A running copy of a game, without its window.
typedef struct copy {
    sc_world *world;
    sc_settings settings;
    sc_action_map map;
    sc_user_store store;
    char notice[256]; // the last that still holds
    int notices;
} copy;

static void note(void *context, const char *notice, const sc_error *cause) {
    copy *self = context;
    snprintf(self->notice, sizeof self->notice, "%s", cause ? notice : "");
    self->notices += cause != NULL;
}

static void update(copy *self, double clock) { sc_user_store_update(&self->store, self->world, clock); }

// The world may come from a save, with progress in it.
static copy *start_in(const sc_game *game, sc_world *world) {
    copy *self = SC_NEW(copy, 1);
    *self = (copy){.world = world, .settings = sc_default_settings(), .map = sc_action_map_create(NULL)};
    sc_user_store_open(&self->store,
                       &(sc_user_store_desc){game, NULL, &self->settings, &self->map, note, self}, world);
    update(self, 0);
    return self;
}

static copy *start(const sc_game *game) { return start_in(game, sc_create_game_world(game, NULL, 1)); }

static void quit(copy *self) {
    sc_user_store_flush(&self->store, self->world);
    sc_user_store_release(&self->store);
    sc_action_map_release(&self->map);
    sc_world_destroy(self->world);
    free(self);
}

static void achieve(copy *self, const char *name, float value) {
    sc_set_progress(self->world, name, value);
    update(self, 0);
}

static void rebind(copy *self, const char *action, const char *inputs) {
    assert_true(sc_rebind(&self->map, &(sc_binding){action, inputs, 0}, &(sc_error){0}));
    sc_user_store_touch_settings(&self->store);
    update(self, 0);
}

// What the next start of the game finds.
static float stored(const sc_game *game, const char *name) {
    copy *next = start(game);
    float value = sc_progress_of(next->world, name);
    quit(next);
    return value;
}

static void shell(const char *command) { assert_int_equal(system(command), 0); } // NOLINT(cert-env33-c)

static int start_afresh(void **state) {
    (void)state;
    char *here = sc_full_path("."), *data = sc_format("%s/store_data", here);
    setenv("XDG_DATA_HOME", data, 1);
    free(here);
    free(data);
    shell("rm -rf store_data && mkdir -p " FOLDER);
    return 0;
}

// ---- Two copies

TEST(a_stale_copy_takes_back_no_progress) {
    write_text(FOLDER "progress.json",
               "{\"format\": 1, \"progress\": {\"chamber\": 1, \"best\": 50, \"curse\": 1}}");
    copy *stale = start(&jars), *fresh = start(&jars);
    achieve(fresh, "chamber", 3);
    achieve(fresh, "best", 41);
    achieve(fresh, "dash", 1);
    achieve(fresh, "curse", 0);
    achieve(stale, "chamber", 2);
    achieve(stale, "best", 45);
    achieve(stale, "key", 1);
    quit(fresh);
    quit(stale);
    const char *names[] = {"chamber", "best", "dash", "curse", "key"};
    const float expected[] = {3, 41, 1, 0, 1};
    for (size_t i = 0; i < SC_COUNT(names); i++) assert_near(stored(&jars, names[i]), expected[i], 0);
}

TEST(each_copy_changes_only_the_settings_that_its_player_changed) {
    copy *stale = start(&jars), *fresh = start(&jars);
    fresh->settings.invert_y = true;
    rebind(fresh, "jump", "J");
    stale->settings.volume = 0.5f;
    rebind(stale, "use", "U");
    rebind(fresh, "drop", "X");
    rebind(fresh, "drop", "Q, Pad East"); // the default again
    quit(fresh);
    quit(stale);

    copy *next = start(&jars);
    assert_true(next->settings.invert_y && next->settings.volume == 0.5f);
    assert_string_equal(sc_input_name(sc_first_key(&next->map, "jump")), "J");
    assert_string_equal(sc_input_name(sc_first_key(&next->map, "use")), "U");
    assert_string_equal(sc_input_name(sc_first_key(&next->map, "drop")), "Q");
    quit(next);
}

// Each copy owns one name, so whatever the order of writes and restarts, that name has its last value.
TEST(copies_that_change_different_names_lose_nothing) {
    const char *names[] = {"a", "b", "c"};
    copy *copies[] = {start(&jars), start(&jars), start(&jars)};
    float last[3] = {0};
    sc_random random = sc_random_seeded(14);
    for (int step = 0; step < 40; step++) {
        uint32_t i = sc_random_below(&random, 3);
        achieve(copies[i], names[i], last[i] = (float)sc_random_below(&random, 7) - 3);
        if (sc_random_below(&random, 4) > 0) continue;
        quit(copies[i]);
        copies[i] = start(&jars);
        for (size_t j = 0; j < 3; j++) assert_near(sc_progress_of(copies[i]->world, names[j]), last[j], 0);
    }
    for (size_t i = 0; i < 3; i++) quit(copies[i]);
}

TEST(two_processes_that_write_at_once_lose_nothing) {
    enum { WRITES = 15 };
    pid_t child = fork();
    copy *self = start(&jars);
    for (int i = 0; i < WRITES; i++) {
        char name[32];
        snprintf(name, sizeof name, "%s %d", child ? "parent" : "child", i);
        achieve(self, name, 1);
    }
    quit(self);
    if (!child) _exit(0);
    waitpid(child, NULL, 0);
    sc_progress_table table = {0};
    assert_true(sc_read_progress(&table, FOLDER "progress.json", &(sc_error){0}));
    assert_int_equal(table.entries.count, 2 * WRITES);
    sc_progress_table_release(&table);
}

// ---- An opened save

TEST(a_save_adds_its_progress_and_takes_none_back) {
    copy *earlier = start(&jars);
    achieve(earlier, "chamber", 1);
    achieve(earlier, "kills", 90);
    achieve(earlier, "best", 50);
    achieve(earlier, "best", 41);
    achieve(earlier, "curse", 1);
    achieve(earlier, "curse", 0);
    quit(earlier);

    const char *names[] = {"chamber", "kills", "best", "curse", "dash"};
    const float saved[] = {3, 10, 50, 1, 1}, expected[] = {3, 90, 41, 0, 1};
    sc_world *world = sc_create_game_world(&jars, NULL, 1);
    for (size_t i = 0; i < SC_COUNT(names); i++) sc_set_progress(world, names[i], saved[i]);
    copy *loaded = start_in(&jars, world);
    for (size_t i = 0; i < SC_COUNT(names); i++) {
        assert_near(sc_progress_of(world, names[i]), expected[i], 0);
        assert_near(stored(&jars, names[i]), expected[i], 0);
    }
    quit(loaded);
}

// ---- Trouble

TEST(a_damaged_file_is_set_aside_and_new_data_is_kept) {
    write_text(FOLDER "progress.json", "{\"format\": 1, \"progress\": {\"keys\": 3, \"gold\": \"much\"}}");
    copy *self = start(&jars);
    assert_contains(self->notice,
                    "progress file was damaged, and has been set aside as progress.json.damaged");
    write_text(FOLDER "progress.json", "{\"form"); // again, while the game runs
    achieve(self, "dash", 1);
    write_text(FOLDER "settings.json", "volume = 1");
    rebind(self, "jump", "J");
    assert_contains(self->notice, "settings.json.damaged");
    quit(self);
    shell("cd " FOLDER
          " && grep -q much progress.json.damaged && grep -qx '{\"form' progress.json.damaged-2 && "
          "grep -q 'volume = 1' settings.json.damaged && grep -q '\"J\"' settings.json");
    assert_true(stored(&jars, "keys") == 3 && stored(&jars, "dash") == 1);
}

TEST(a_newer_version_keeps_its_file_and_this_one_gets_another) {
    write_text(FOLDER "progress.json", "{\"format\": 2}");
    copy *self = start(&jars);
    assert_contains(self->notice, "newer version");
    achieve(self, "dash", 1);
    quit(self);
    shell("grep -qx '{\"format\": 2}' " FOLDER "progress.json");
    assert_near(stored(&jars, "dash"), 1, 0);
}

#define BLOCK "rm -r " FOLDER " && touch store_data/Jars"
#define UNBLOCK "rm store_data/Jars"

TEST(a_failed_write_is_told_once_and_tried_again_later_and_at_exit) {
    copy *self = start(&jars);
    shell(BLOCK);
    achieve(self, "dash", 1);
    update(self, 10);
    assert_contains(self->notice, "progress could not be stored");
    assert_int_equal(self->notices, 1);
    shell(UNBLOCK);
    update(self, 20);
    assert_string_equal(self->notice, "");
    assert_near(stored(&jars, "dash"), 1, 0);

    shell(BLOCK);
    achieve(self, "key", 1);
    rebind(self, "jump", "J");
    shell(UNBLOCK);
    quit(self);
    assert_true(stored(&jars, "dash") == 1 && stored(&jars, "key") == 1);
    shell("grep -q '\"J\"' " FOLDER "settings.json");
}

// ---- Identity

TEST(games_share_nothing_unless_they_have_the_same_identity) {
    const sc_game games[] = {{.title = "AC%2FDC"},
                             {.title = "AC_DC"},
                             {.title = "AC/DC"},
                             {.title = "Pong", .id = "ann.pong"},
                             {.title = "Pong", .id = "bo.pong"},
                             {.title = "_hidden"},
                             {.title = ".hidden"}};
    for (size_t i = 0; i < SC_COUNT(games); i++) {
        copy *self = start(&games[i]);
        assert_near(sc_progress_of(self->world, "which"), 0, 0);
        achieve(self, "which", (float)i + 1);
        quit(self);
    }
    for (size_t i = 0; i < SC_COUNT(games); i++) assert_near(stored(&games[i], "which"), (double)i + 1, 0);
    assert_near(stored(&(sc_game){.title = "Pong Deluxe", .id = "ann.pong"}, "which"), 4, 0);
}

TEST(what_the_first_release_stored_is_carried_over_once) {
    shell("mkdir store_data/AC_DC && cp " SOURCE_ROOT "/tests/formats/1/*.json store_data/AC_DC");
    const sc_game games[] = {{.title = "AC/DC", .id = "rock"}, {.title = "AC/DC"}, {.title = "AC_DC"}};
    for (size_t i = 0; i < SC_COUNT(games); i++) {
        copy *self = start(&games[i]);
        assert_true(self->settings.volume == 0.5f && sc_progress_of(self->world, "best time") == 41.25f);
        assert_string_equal(sc_input_name(sc_first_key(&self->map, "jump")), "Mouse Right");
        achieve(self, "best time", 30);
        quit(self);
    }
    shell("cmp store_data/AC_DC/progress.json " SOURCE_ROOT "/tests/formats/1/progress.json");
    shell("rm store_data/rock/progress.json");
    assert_near(stored(&games[0], "plate"), 0, 0);
}

TEST(a_save_belongs_to_the_id_or_else_to_the_title) {
    write_level("store.gltf", "{'name': 'Player', 'extras': {'player': 1}}");
    const sc_game first = {.title = "Pong", .level = "store.gltf"};
    sc_game later = first;
    later.id = "ann.pong";
    run_well(&first, "sim --ticks 1 --save store.save");
    run_well(&later, "sim --ticks 2 --load store.save --save store.save");
    later.title = "Pong Deluxe";
    run_well(&later, "sim --ticks 3 --load store.save");
    later.id = "bo.pong";
    assert_refused(&later, "sim --ticks 3 --load store.save", "belongs to the game \"ann.pong\"");
}

TEST(pack_gives_each_level_without_code_an_id_that_survives_edits_and_moves) {
    const sc_game bare = {.title = "Scoria"};
    shell("mkdir store_data/a store_data/b");
    write_level("store_data/a/level.gltf", "{'name': 'Player', 'extras': {'player': 1}}");
    shell("cp store_data/a/level.gltf store_data/b");
    run_well(&bare, "pack store_data/a/level.gltf --web --out store_data/first");
    run_well(&bare, "pack store_data/b/level.gltf --web --out store_data/other");
    shell("mv store_data/a store_data/moved");
    write_level("store_data/moved/level.gltf", "{'name': 'Hero', 'extras': {'player': 1}}");
    run_well(&bare, "pack store_data/moved/level.gltf --web --out store_data/second");
    shell(
        "cd store_data && cmp first/game.json second/game.json && ! cmp -s first/game.json other/game.json");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup(a_stale_copy_takes_back_no_progress, start_afresh),
        cmocka_unit_test_setup(each_copy_changes_only_the_settings_that_its_player_changed, start_afresh),
        cmocka_unit_test_setup(copies_that_change_different_names_lose_nothing, start_afresh),
        cmocka_unit_test_setup(two_processes_that_write_at_once_lose_nothing, start_afresh),
        cmocka_unit_test_setup(a_save_adds_its_progress_and_takes_none_back, start_afresh),
        cmocka_unit_test_setup(a_damaged_file_is_set_aside_and_new_data_is_kept, start_afresh),
        cmocka_unit_test_setup(a_newer_version_keeps_its_file_and_this_one_gets_another, start_afresh),
        cmocka_unit_test_setup(a_failed_write_is_told_once_and_tried_again_later_and_at_exit, start_afresh),
        cmocka_unit_test_setup(games_share_nothing_unless_they_have_the_same_identity, start_afresh),
        cmocka_unit_test_setup(what_the_first_release_stored_is_carried_over_once, start_afresh),
        cmocka_unit_test_setup(a_save_belongs_to_the_id_or_else_to_the_title, start_afresh),
        cmocka_unit_test_setup(pack_gives_each_level_without_code_an_id_that_survives_edits_and_moves,
                               start_afresh),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
