// Snapshots and saves with the same build, and damaged files.
#include "base/file.h"
#include "base/hash.h"
#include "world/store.h"
#include "world/toys.h"

#include <math.h>
#include <stdio.h>

static const sc_origin ORIGIN = {.game = "Toys", .level = "den.glb"};

static uint64_t play_until(sc_world *world, uint32_t tick) {
    while (sc_now(world) < tick) {
        toy_input(world);
        sc_tick(world);
    }
    return sc_world_hash(world);
}

static bool load(const char *path, sc_world *world, sc_error *error) {
    sc_save *save = sc_save_open(path, error);
    bool loaded = save && sc_save_restore(save, world, error);
    sc_save_close(save);
    return loaded;
}

TEST(a_snapshot_of_any_tick_goes_on_alike_in_any_world) {
    sc_world *world = toy_game(false), *other = toy_game(false);
    sc_snapshot *snapshot = sc_snapshot_create();
    uint64_t ending = play_until(other, 300);
    for (uint32_t tick = 0; tick < 150; tick++) {
        uint64_t hash = play_until(world, tick);
        sc_snapshot_take(snapshot, world);
        sc_snapshot_restore(snapshot, other);
        assert_int_equal(sc_world_hash(other), hash);
        assert_int_equal(play_until(other, 300), ending);
    }
    sc_snapshot_destroy(snapshot);
    sc_world_destroy(world);
    sc_world_destroy(other);
}

TEST(a_save_resumes_bit_for_bit) {
    sc_world *world = toy_game(false), *resumed = toy_game(false);
    sc_error error;
    play_until(world, 123);
    assert_true(sc_save_write(world, &ORIGIN, "exact.save", &error));
    assert_true(load("exact.save", resumed, &error));
    assert_string_equal(sc_text(resumed, sc_read(resumed, sc_find(resumed, "Fox"), hunter)->cry),
                        sc_text(world, sc_read(world, sc_find(world, "Fox"), hunter)->cry));
    assert_int_equal(play_until(resumed, 400), play_until(world, 400));

    sc_save *save = sc_save_open("exact.save", &error);
    assert_string_equal(sc_save_origin(save)->level, "den.glb");
    assert_string_equal(sc_save_origin(save)->options, "");
    sc_save_close(save);
    sc_world_destroy(world);
    sc_world_destroy(resumed);
}

static sc_bytes good_save(void) {
    sc_world *world = toy_game(false);
    sc_bytes file = {0};
    sc_error error;
    play_until(world, 50);
    assert_true(sc_save_write(world, &ORIGIN, "good.save", &error) &&
                sc_file_read("good.save", 1 << 20, &file, &error));
    sc_world_destroy(world);
    return file;
}

static bool load_bytes(const uint8_t *bytes, size_t size, sc_world *world, sc_error *error) {
    FILE *file = fopen("bad.save", "wb");
    fwrite(bytes, 1, size, file);
    fclose(file);
    return load("bad.save", world, error);
}

static void mend_checksum(sc_bytes *file) {
    uint64_t checksum = sc_hash_bytes(0, file->items, file->count - sizeof checksum);
    memcpy(file->items + file->count - sizeof checksum, &checksum, sizeof checksum);
}

TEST(damage_and_newer_formats_are_refused_by_name) {
    sc_world *world = toy_game(false);
    sc_bytes file = good_save();
    sc_error error;
    for (uint32_t at = 0; at < file.count; at += 1 + at / 20) {
        assert_false(load_bytes(file.items, at, world, &error));
        assert_contains(error.message, "bad.save: ");
        file.items[at] ^= 1;
        assert_false(load_bytes(file.items, file.count, world, &error));
        assert_contains(error.message, "bad.save: ");
        file.items[at] ^= 1;
    }
    file.items[8] = 3;
    mend_checksum(&file);
    assert_false(load_bytes(file.items, file.count, world, &error));
    assert_contains(error.message, "bad.save: a newer release wrote this save, in format 3");
    SC_RELEASE(file);
    sc_world_destroy(world);
}

// With a right checksum the readers see the nonsense itself. The exact part is read in every other try.
TEST(nonsense_with_a_right_checksum_loads_or_changes_nothing) {
    sc_bytes file = good_save();
    sc_random random = sc_random_seeded(1);
    uint32_t refused = 0;
    for (int i = 0; i < 1500; i++) {
        sc_world *world = toy_game(false);
        if (i % 2) toy_object(world, "New", sc_splat(0)), sc_mark_start(world);
        uint64_t before = sc_world_hash(world);
        uint32_t at = 16 + sc_random_below(&random, file.count - 24);
        uint8_t flip = (uint8_t)(1 << sc_random_below(&random, 8));
        file.items[at] ^= flip;
        mend_checksum(&file);
        sc_error error;
        if (!load_bytes(file.items, file.count, world, &error)) {
            assert_int_equal(sc_world_hash(world), before);
            refused++;
        }
        file.items[at] ^= flip;
        sc_world_destroy(world);
    }
    assert_between(refused, 10, 1000);
    SC_RELEASE(file);
}

// ---- A store that comes to write more, or less, under the same name

static uint32_t words_kept;

static void write_words(const void *data, sc_bytes *out) {
    (void)data;
    for (uint32_t i = 0; i < words_kept; i++) SC_WRITE(out, i);
}

static bool has_started_afresh;

static bool read_words(void *data, sc_world *world, sc_reader *in) {
    (void)data, (void)world;
    has_started_afresh = !in;
    return !in || sc_reader_take(in, words_kept * sizeof(uint32_t));
}

TEST(a_store_that_has_changed_falls_back_on_the_names) {
    const sc_store store = {.name = "words", .write = write_words, .read = read_words};
    const sc_part part = {.name = "words", .stores = SC_STORES(&store)};
    sc_world *world = sc_world_create(&(sc_world_desc){.parts = SC_PARTS(&part)});
    sc_set_name(world, sc_spawn(world), "Kept");
    sc_error error;
    words_kept = 2;
    assert_true(sc_save_write(world, &ORIGIN, "words.save", &error));
    for (words_kept = 1; words_kept <= 3; words_kept++) {
        sc_destroy(world, sc_find(world, "Kept"));
        assert_true(load("words.save", world, &error));
        assert_true(sc_exists(world, sc_find(world, "Kept")));
        assert_int_equal(has_started_afresh, words_kept != 2);
    }
    sc_world_destroy(world);
}

// ---- Values that no field can have

struct sc_oddity {
    bool flag;
    uint8_t mood;
    float height;
    sc_entity friend;
};
SC_TYPE(sc_oddity, "Goes by the name of a built-in type", SC_FIELD(flag, "A bool"),
        SC_FIELD(mood, "An enum", .choices = SC_CHOICES("calm", "cross"), .initial = {1}),
        SC_FIELD(height, "A number", .initial = {7}), SC_FIELD(friend, "A handle"));

TEST(impossible_values_are_mended_on_loading) {
    sc_world *world = sc_world_create(&(sc_world_desc){.types = SC_TYPES(&sc_oddity_type)});
    struct sc_oddity *odd = sc_singleton(world, sc_oddity);
    *odd = (struct sc_oddity){.mood = 9, .height = NAN, .friend = {.index = 5, .generation = 0}};
    memset(&odd->flag, 77, 1);
    sc_error error;
    assert_true(sc_save_write(world, &ORIGIN, "odd.save", &error) && load("odd.save", world, &error));
    assert_memory_equal(&odd->flag, &(bool){true}, 1);
    assert_true(odd->mood == 1 && odd->height == 7 && sc_same(odd->friend, SC_NO_ENTITY));
    sc_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_snapshot_of_any_tick_goes_on_alike_in_any_world),
        cmocka_unit_test(a_save_resumes_bit_for_bit),
        cmocka_unit_test(damage_and_newer_formats_are_refused_by_name),
        cmocka_unit_test(nonsense_with_a_right_checksum_loads_or_changes_nothing),
        cmocka_unit_test(a_store_that_has_changed_falls_back_on_the_names),
        cmocka_unit_test(impossible_values_are_mended_on_loading),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
