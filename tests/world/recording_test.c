// Recording the toy game, and playing it back on the same build and on one that behaves differently.
#include "base/file.h"
#include "world/save/recording.h"
#include "world/toys.h"

#include <string.h>

enum { LENGTH = 1500, NEXT_LEVEL_AT = 1300 };

typedef struct viewer {
    bool altered;
    sc_world *world;
} viewer;

static sc_world *open_world(void *context, const sc_origin *origin, sc_error *error) {
    viewer *self = context;
    if (!self) return sc_fail(error, "%s: no such level", origin->level), NULL;
    sc_world_destroy(self->world);
    self->world = toy_game(self->altered);
    if (strcmp(origin->level, "den") != 0) sc_destroy(self->world, sc_find(self->world, "Fox"));
    sc_mark_start(self->world);
    return self->world;
}

static void record(const char *path, uint64_t *hashes) {
    viewer player = {0};
    sc_recorder *recorder = sc_recorder_create();
    sc_error error;
    for (uint32_t tick = 0; tick <= LENGTH; tick++) {
        if (tick == 0 || tick == NEXT_LEVEL_AT) {
            const sc_origin origin = {.level = tick ? "forest" : "den"};
            sc_recorder_cut(recorder, open_world(&player, &origin, &error), &origin);
        }
        hashes[tick] = sc_world_hash(player.world);
        if (tick == 100 || tick == LENGTH)
            assert_true(sc_recorder_write(recorder, player.world, path, &error));
        toy_input(player.world);
        sc_recorder_tick(recorder, player.world);
    }
    sc_recorder_destroy(recorder);
    sc_world_destroy(player.world);
}

static sc_replay *open_replay(const char *path, viewer *watcher) {
    sc_error error;
    sc_replay *replay = sc_replay_open(&(sc_replay_desc){path, open_world, watcher}, &error);
    assert_non_null(replay);
    assert_int_equal(sc_replay_length(replay), LENGTH);
    return replay;
}

static void play_to_the_end(sc_replay *replay) {
    sc_error error;
    while (sc_replay_position(replay) < LENGTH) assert_true(sc_replay_step(replay, &error));
}

TEST(every_position_is_as_it_was_played_or_sought) {
    uint64_t hashes[LENGTH + 1];
    record("toys.replay", hashes);
    viewer watcher = {0};
    sc_replay *replay = open_replay("toys.replay", &watcher);
    sc_error error;
    for (uint32_t position = 0; position <= LENGTH; position++) {
        assert_int_equal(sc_world_hash(sc_replay_world(replay)), hashes[position]);
        assert_true(sc_replay_step(replay, &error));
    }
    assert_int_equal(sc_replay_position(replay), LENGTH);

    sc_random random = sc_random_seeded(1);
    for (int i = 0; i < 40; i++) {
        uint32_t position = sc_random_below(&random, LENGTH / 20 + 1) * 20;
        assert_true(sc_replay_seek(replay, position, &error));
        assert_int_equal(sc_world_hash(sc_replay_world(replay)), hashes[position]);
    }
    assert_null(sc_replay_divergence(replay));
    sc_replay_close(replay);
    sc_world_destroy(watcher.world);
}

TEST(another_build_says_where_it_diverges_and_picks_up) {
    uint64_t hashes[LENGTH + 1];
    record("toys.replay", hashes);
    viewer watcher = {.altered = true};
    sc_replay *replay = open_replay("toys.replay", &watcher);
    sc_error error;
    while (sc_replay_position(replay) < 1250) assert_true(sc_replay_step(replay, &error));
    assert_int_equal(sc_world_hash(sc_replay_world(replay)), hashes[1250]);

    const sc_divergence *divergence = sc_replay_divergence(replay);
    assert_true(divergence && divergence->after == 660 && divergence->by == 720 &&
                divergence->compared == 1200);
    assert_contains(divergence->fields, "Wolf: transform.position\n");
    assert_null(strstr(divergence->fields, "Fox"));
    sc_replay_close(replay);
    sc_world_destroy(watcher.world);
}

// How many ticks a file of these bytes plays, or -1 if it is refused.
static int ticks_in(const sc_bytes *file, size_t size) {
    sc_error error;
    assert_true(sc_file_write("torn.replay", file->items, size, &error));
    viewer watcher = {0};
    sc_replay *replay = sc_replay_open(&(sc_replay_desc){"torn.replay", open_world, &watcher}, &error);
    if (!replay) return -1;
    int ticks = (int)sc_replay_length(replay);
    assert_true(sc_replay_seek(replay, (uint32_t)ticks, &error));
    assert_null(sc_replay_divergence(replay));
    sc_replay_close(replay);
    sc_world_destroy(watcher.world);
    return ticks;
}

TEST(a_recording_that_is_torn_keeps_each_whole_second) {
    viewer player = {0};
    sc_recorder *recorder = sc_recorder_create();
    const sc_origin origin = {.level = "den"};
    sc_error error;
    sc_bytes file = {0};
    uint32_t sizes[4]; // after each second
    sc_recorder_cut(recorder, open_world(&player, &origin, &error), &origin);
    assert_true(sc_recorder_write(recorder, player.world, "growing.replay", &error));
    for (uint32_t tick = 0; tick < 200; tick++) {
        if (tick % 60 == 0) {
            assert_true(sc_file_read("growing.replay", 1 << 20, &file, &error));
            sizes[tick / 60] = file.count;
        }
        toy_input(player.world);
        sc_recorder_tick(recorder, player.world);
        assert_true(sc_recorder_keep_up(recorder, "growing.replay", &error));
    }
    for (int second = 0; second < 4; second++) {
        assert_int_equal(ticks_in(&file, sizes[second]), 60 * second);
        assert_int_equal(ticks_in(&file, sizes[second] - 1), second ? 60 * (second - 1) : -1);
    }
    file.items[sizes[1] + 30] ^= 1;
    assert_int_equal(ticks_in(&file, file.count), 60);

    assert_true(sc_recorder_write(recorder, player.world, "growing.replay", &error));
    assert_true(sc_file_read("growing.replay", 1 << 20, &file, &error));
    assert_int_equal(ticks_in(&file, file.count), 200);
    assert_int_equal(ticks_in(&file, file.count - 1), -1); // a finished one is whole or refused
    SC_RELEASE(file);
    sc_recorder_destroy(recorder);
    sc_world_destroy(player.world);
}

TEST(a_missing_level_is_named) {
    sc_error error;
    assert_null(sc_replay_open(
        &(sc_replay_desc){SOURCE_ROOT "/tests/formats/1/toys.replay", open_world, NULL}, &error));
    assert_contains(error.message, "toys.replay: den: no such level");
}

TEST(format_1_still_plays) {
    viewer watcher = {0};
    sc_replay *replay = open_replay(SOURCE_ROOT "/tests/formats/1/toys.replay", &watcher);
    play_to_the_end(replay);
    assert_int_equal(sc_singleton(watcher.world, score)->points,
                     7 + 13 * (15 * 16 / 2)); // the messages up to tick 196
    assert_near(sc_pose_of(watcher.world, sc_find(watcher.world, "Wolf")).position.x, 200 * SC_TICK, 1e-4);
    sc_replay_close(replay);
    sc_world_destroy(watcher.world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_position_is_as_it_was_played_or_sought),
        cmocka_unit_test(another_build_says_where_it_diverges_and_picks_up),
        cmocka_unit_test(a_recording_that_is_torn_keeps_each_whole_second),
        cmocka_unit_test(a_missing_level_is_named),
        cmocka_unit_test(format_1_still_plays),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
