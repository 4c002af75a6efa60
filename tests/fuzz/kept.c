// Fuzzes saves and recordings of the yard. An input is what lies inside the container.
#include "app/input/script.h"
#include "fuzz.h"

#include "world/save/recording.h"

enum { WALK_TICKS = 110, RECORDED_TICKS = 6, MOST_TICKS_PLAYED = 20 };

static const sc_origin origin = {"Scoria", "yard.gltf", ""};

static void add_tags(const sc_type *const *types) {
    for (; *types; types++) add_words((*types)->tag);
}

// Plays the yard's script. The recorder, if there is one, gets the last few ticks.
static sc_world *walk(uint32_t ticks, sc_recorder *recorder) {
    sc_world *world = yard();
    sc_action_map map = sc_action_map_create(NULL);
    sc_error error;
    sc_script *script = sc_script_read(FORMATS "walk.jsonl", world, &map, &error);
    SC_ASSERT(script, "%s", error.message);
    for (uint32_t left = ticks; left > 0; left--) {
        if (recorder && left == RECORDED_TICKS) sc_recorder_cut(recorder, world, &origin);
        sc_tick_input inputs = {0};
        sc_script_take_input(script, world, &inputs);
        sc_spend_inputs(world, &inputs);
        if (recorder && left <= RECORDED_TICKS)
            sc_recorder_tick(recorder, world);
        else
            sc_tick(world);
    }
    sc_script_destroy(script);
    sc_action_map_release(&map);
    return world;
}

// ---- Saves

// Only one part of a save is ever read, so each is a seed without the other.
static void sow_save(void) {
    sc_error error;
    SC_ASSERT(sc_save_write(walk(WALK_TICKS, NULL), &origin, "seed", &error), "%s", error.message);
    sc_bytes file = read_whole("seed"), named = {0}, exact = {0};
    sc_reader in = {.next = file.items + HEAD, .left = file.count - HEAD - TAIL};
    sc_read_section(&in);
    sc_bytes_write(&exact, file.items + HEAD, (size_t)(in.next - file.items) - HEAD);
    SC_WRITE(&exact, (uint32_t){0}); // no changes
    sc_read_section(&in);
    sc_bytes_write(&exact, in.next, in.left);
    add_seed(exact.items, exact.count);

    const uint32_t no_fingerprint_and_no_bytes[3] = {0};
    sc_bytes_write(&named, file.items + HEAD, (size_t)(in.next - file.items) - HEAD);
    SC_WRITE(&named, no_fingerprint_and_no_bytes);
    add_seed(named.items, named.count); // as format 1 has it

    sc_reader_take(&in, sizeof(uint64_t));
    sc_read_section(&in);
    sc_bytes_write(&named, in.next, in.left);
    add_seed(named.items, named.count);
    add_tags(sc_world_types(yard()));
    SC_RELEASE(file);
    SC_RELEASE(named);
    SC_RELEASE(exact);
}

static void run_save(const uint8_t *data, size_t size) {
    write_sealed("input", "ScoriaSv", data, size);
    sc_error error;
    sc_save *save = sc_save_open("input", &error);
    sc_world *world = yard();
    if (save && sc_save_restore(save, world, &error)) exercise(world);
    sc_save_close(save);
}

const fuzzer save_fuzzer = {"save", sow_save, run_save, mutate_binary};

// ---- Recordings

static void sow_recording(void) {
    const uint32_t last_ticks[] = {73, 85}; // of a press and a turn; of two messages
    for (size_t i = 0; i < SC_COUNT(last_ticks); i++) {
        sc_recorder *recorder = sc_recorder_create();
        sc_error error;
        SC_ASSERT(sc_recorder_write(recorder, walk(last_ticks[i], recorder), "seed", &error), "%s",
                  error.message);
        sc_recorder_destroy(recorder);
        add_seed_inside("seed");
    }
    add_seed_inside(FORMATS "../2/yard.replay");
    add_seed_inside(FORMATS "yard.replay");
    add_tags(sc_world_events(yard()));
}

static sc_world *open_yard(void *context, const sc_origin *wanted, sc_error *error) {
    (void)context, (void)wanted, (void)error;
    return yard();
}

static void run_recording(const uint8_t *data, size_t size) {
    write_sealed("input", "ScoriaRc", data, size);
    sc_error error;
    sc_replay *replay = sc_replay_open(&(sc_replay_desc){.path = "input", .open_world = open_yard}, &error);
    if (!replay) return;
    uint32_t end = SC_MIN(sc_replay_length(replay), MOST_TICKS_PLAYED);
    bool playing = true;
    while (playing && sc_replay_position(replay) < end) playing = sc_replay_step(replay, &error);
    if (playing) sc_replay_seek(replay, 1, &error);
    sc_replay_close(replay);
}

// Two saves make up most of a recording, so half of all mutations go to the entries between them.
static size_t mutate_recording(uint8_t *data, size_t size, size_t room, sc_random *random) {
    enum { ENTRIES = 256 }; // bytes
    sc_reader in = {.next = data, .left = size};
    sc_reader_take(&in, 1);
    sc_read_section(&in);
    if (in.failed || in.left < ENTRIES || sc_random_below(random, 2))
        return mutate_binary(data, size, room, random);
    mutate_binary(data + size - in.left, ENTRIES, ENTRIES, random);
    return size;
}

const fuzzer recording_fuzzer = {"recording", sow_recording, run_recording, mutate_recording};
