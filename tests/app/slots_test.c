// Save slots: their files, and what a running game, a script and a recording make of them.
#define _XOPEN_SOURCE 700 // NOLINT(bugprone-reserved-identifier)
#include "app/session/playthrough.h"
#include "base/file.h"
#include "base/text.h"
#include "platform/system.h"
#include "program.h"

#include <signal.h>
#include <sys/resource.h>

#define FOLDER "slots_data/Slots/"

struct score {
    int32_t points;
};
SC_TYPE(score, "Counts ticks of play", SC_FIELD(points, "So far"));

static void keep_score(sc_world *world) {
    sc_singleton(world, score)->points++;
    if (sc_pressed(world, 1, "fire")) sc_save_game(world, 2, "Mine");
    if (sc_pressed(world, 1, "drop")) sc_load_game(world, 2);
}

static void make_level(sc_library *library) {
    const sc_node nodes[] = {
        {"Floor", .mesh = sc_asset_named(SC_BOX_MESH), .position = {0, 0, -0.5f}, .scale = {4, 8, 1}},
        {"Player", .rotation = sc_facing(0),
         .properties = SC_PROPERTIES({"player", "true"}, {"on.fall", "self: restore"})},
        {"Camp", .position = {0, 2.5f, 0},
         .properties = SC_PROPERTIES({"trigger", "true"}, {"on.enter", "self: save Camp"})},
    };
    sc_library_add_model(library, "ledge", &(sc_model){.nodes = nodes, .node_count = SC_COUNT(nodes)});
}

static const sc_game game = {.title = "Slots",
                             .level = "ledge",
                             .make_assets = make_level,
                             .types = SC_TYPES(&score_type),
                             .systems = SC_SYSTEMS({.run = keep_score})};

static const sc_options no_options;
static sc_error error;

static void start_afresh(void) {
    char *here = sc_full_path("."), *data = sc_format("%s/slots_data", here);
    setenv("XDG_DATA_HOME", data, 1);
    free(here);
    free(data);
    assert_int_equal(system("rm -rf slots_data"), 0);
}

static void open_game(sc_playthrough *play, int ticks) {
    assert_true(sc_playthrough_open(play, &game, &no_options, &error));
    play->slots.game = &game;
    while (ticks-- > 0) sc_playthrough_tick(play, &(sc_tick_input){0});
}

static bool store(sc_playthrough *play, uint32_t slot, const char *name) {
    assert_true(sc_playthrough_save_slot(play, slot, name, &error));
    return sc_slots_write(&play->slots, NULL, &error);
}

// What a new run of the game finds in the slot, or -1.
static int32_t points_in(uint32_t slot) {
    sc_playthrough play;
    open_game(&play, 0);
    bool loaded = sc_playthrough_load_slot(&play, slot, &error);
    int32_t points = loaded ? sc_read(play.session.world, SC_WORLD_ENTITY, score)->points : -1;
    sc_playthrough_close(&play);
    return points;
}

// ---- A running game

TEST(a_system_saves_and_loads_and_the_recording_verifies) {
    start_afresh();
    write_text("slots.jsonl",
               "{\"tick\": 1, \"move\": [0, -0.1]}\n{\"tick\": 5, \"drop\": true}\n"
               "{\"tick\": 10, \"fire\": true, \"drop\": false}\n{\"tick\": 70, \"drop\": true}");
    outcome result =
        run_well(&game, "sim --ticks 140 --input slots.jsonl --watch Player --record slots.replay");
    assert_contains(result.err, "save slot 2 is empty");
    const char *y = "entities/Player/transform/position/1";
    for (uint32_t later = 1; later < 60; later++) // so the held buttons are not pressed again
        assert_near(number_at(result, 70 + later, y), number_at(result, 10 + later, y), 0);
    assert_contains(run_well(&game, "replay slots.replay --verify").out, "plays as recorded, for all 140");
    assert_int_equal(sc_file_stamp("slots_data"), 0); // neither touches the user's files
}

TEST(wiring_saves_at_a_camp_and_goes_back_to_it_after_a_fall) {
    write_text("fall.jsonl", "{\"tick\": 1, \"move\": [0, 1]}\n{\"tick\": 100, \"move\": [0, 0]}");
    outcome result = run_well(&game, "sim --ticks 300 --input fall.jsonl --watch Player");
    assert_true(number_at(result, 150, "entities/Player/transform/position/2") < -5);
    assert_between(number_at(result, 300, "entities/Player/transform/position/1"), 1, 2.5);
}

TEST(progress_outlasts_a_load) {
    start_afresh();
    sc_playthrough play;
    open_game(&play, 1);
    sc_set_progress(play.session.world, "best time", 60);
    assert_true(store(&play, 1, ""));
    sc_set_progress(play.session.world, "best time", 50);
    assert_true(sc_playthrough_load_slot(&play, 1, &error));
    assert_near(sc_progress_of(play.session.world, "best time"), 50, 0);
    sc_playthrough_close(&play);
}

static sc_save *kept;

static void restore_in_a_tick(sc_world *world) {
    assert_false(sc_save_restore(kept, world, &error));
    assert_contains(error.message, "sc_load_game");
}

TEST(a_system_that_restores_a_save_gets_an_error) {
    sc_world *world = sc_world_create(&(sc_world_desc){.systems = SC_SYSTEMS({.run = restore_in_a_tick})});
    kept = sc_save_capture(world, &(sc_origin){0}, &error);
    sc_tick(world);
    assert_int_equal(sc_now(world), 1);
    sc_save_close(kept);
    sc_world_destroy(world);
}

// ---- The files

TEST(a_full_disk_loses_neither_the_old_save_nor_the_new) {
    start_afresh();
    sc_playthrough play;
    open_game(&play, 3);
    assert_true(store(&play, 1, "Old"));
    sc_playthrough_tick(&play, &(sc_tick_input){0});

    struct rlimit usual;
    getrlimit(RLIMIT_FSIZE, &usual);
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){100, usual.rlim_max});
    bool stored = store(&play, 1, "New");
    setrlimit(RLIMIT_FSIZE, &usual);
    assert_false(stored);
    assert_int_equal(points_in(1), 3);

    sc_playthrough_tick(&play, &(sc_tick_input){0});
    assert_true(sc_playthrough_load_slot(&play, 1, &error));
    assert_int_equal(sc_read(play.session.world, SC_WORLD_ENTITY, score)->points, 4);
    assert_true(sc_slots_are_unwritten(&play.slots) && sc_slots_write(&play.slots, NULL, &error));
    assert_int_equal(points_in(1), 4);
    sc_playthrough_close(&play);
}

TEST(a_damaged_slot_is_refused_and_set_aside) {
    start_afresh();
    sc_playthrough play;
    open_game(&play, 3);
    assert_true(store(&play, 1, "Whole"));
    assert_int_equal(system("truncate -s -9 " FOLDER "1.slot && cp " FOLDER "1.slot slots_data/cut"), 0);
    sc_slots_refresh(&play.slots);
    assert_true(sc_slot_is_unreadable(&play.slots.items[1]));
    assert_false(sc_playthrough_load_slot(&play, 1, &error));
    assert_contains(error.message, "1.slot");
    assert_true(store(&play, 1, "Again"));
    assert_int_equal(system("cmp slots_data/cut " FOLDER "1.slot.unreadable"), 0);
    sc_playthrough_close(&play);
}

TEST(a_new_game_keeps_the_last_one_as_the_earlier_game) {
    start_afresh();
    for (int points = 1; points <= 3; points++) {
        sc_playthrough play;
        open_game(&play, points);
        if (points == 3) assert_true(sc_playthrough_load_slot(&play, SC_LAST_GAME_SLOT, &error)); // Continue
        assert_true(store(&play, SC_LAST_GAME_SLOT, "") && store(&play, SC_LAST_GAME_SLOT, ""));
        sc_playthrough_close(&play);
    }
    assert_true(points_in(SC_LAST_GAME_SLOT) == 2 && points_in(SC_EARLIER_GAME_SLOT) == 1);
}

TEST(the_newest_save_is_known_within_one_second) {
    start_afresh();
    sc_playthrough play;
    open_game(&play, 1);
    const uint32_t order[] = {3, 1, 5, 1, 0};
    for (size_t i = 0; i < SC_COUNT(order); i++) {
        assert_true(store(&play, order[i], ""));
        sc_save_slots found = {.game = &game};
        sc_slots_refresh(&found);
        assert_int_equal(sc_slots_newest(&found), order[i]);
        sc_slots_release(&found);
    }
    sc_playthrough_close(&play);
}

TEST(a_thumbnail_is_the_middle_of_a_picture_of_any_shape) {
    static uint8_t shown[SC_THUMBNAIL_HEIGHT][SC_THUMBNAIL_WIDTH][4];
    static sc_thumbnail thumbnail;
    const uint32_t sizes[][2] = {{2, 2}, {1000, 90}, {90, 1000}, {640, 360}};
    for (size_t i = 0; i < SC_COUNT(sizes); i++) {
        uint32_t width = sizes[i][0], height = sizes[i][1];
        uint8_t *pixels = sc_allocate((size_t)width * height, 4); // red on the right, and blue below
        for (size_t p = 0; p < (size_t)width * height; p++) {
            pixels[4 * p] = p % width >= width / 2 ? 255 : 0;
            pixels[4 * p + 2] = p / width >= height / 2 ? 255 : 0;
        }
        sc_make_thumbnail(&thumbnail, pixels, width, height);
        sc_expand_thumbnail(&thumbnail, &shown[0][0][0]);
        assert_memory_equal(shown[44][80], ((uint8_t[]){255, 0, 0, 255}), 4);
        assert_memory_equal(shown[45][79], ((uint8_t[]){0, 0, 255, 255}), 4);
        free(pixels);
    }
}

TEST(the_sample_of_the_format_opens) {
    start_afresh();
    assert_int_equal(
        system("mkdir -p " FOLDER " && cp '" SOURCE_ROOT "/tests/formats/2/ledge.slot' " FOLDER "1.slot"), 0);
    sc_save_slots found = {.game = &game};
    sc_slots_refresh(&found);
    assert_string_equal(found.items[1].name, "Café");
    assert_true(found.items[1].time > 1700000000 && found.items[1].picture->pixels[7] == 0xF800);
    sc_slots_release(&found);
    assert_int_equal(points_in(1), 42);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_system_saves_and_loads_and_the_recording_verifies),
        cmocka_unit_test(wiring_saves_at_a_camp_and_goes_back_to_it_after_a_fall),
        cmocka_unit_test(progress_outlasts_a_load),
        cmocka_unit_test(a_system_that_restores_a_save_gets_an_error),
        cmocka_unit_test(a_full_disk_loses_neither_the_old_save_nor_the_new),
        cmocka_unit_test(a_damaged_slot_is_refused_and_set_aside),
        cmocka_unit_test(a_new_game_keeps_the_last_one_as_the_earlier_game),
        cmocka_unit_test(the_newest_save_is_known_within_one_second),
        cmocka_unit_test(a_thumbnail_is_the_middle_of_a_picture_of_any_shape),
        cmocka_unit_test(the_sample_of_the_format_opens),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
