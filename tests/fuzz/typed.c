// Fuzzes the JSON that people type: input scripts, and settings with progress.
#include "app/cli/values.h"
#include "app/input/script.h"
#include "app/user/user_files.h"
#include "fuzz.h"
#include "world/layout.h"

// ---- Input scripts

enum { SCRIPT_TICKS = 4 };

// A line that sends the event, with every field written out.
static void add_event_seed(sc_world *world, const sc_type *type) {
    void *event = sc_allocate(1, type->size);
    sc_set_defaults(world, type, event);
    for (uint32_t i = 0; i < type->field_count; i++) {
        const sc_field *field = &type->fields[i];
        if (field->kind == SC_KIND_ENTITY)
            *(sc_entity *)((char *)event + field->offset) = sc_find(world, "Player");
    }
    sc_bytes line = {0};
    sc_json_raw(&line, "{\"tick\": 1, \"events\": [");
    sc_json_event(&line, world, type, event);
    sc_json_raw(&line, "]}");
    add_seed(line.items, line.count);
    SC_RELEASE(line);
    free(event);
}

static void sow_script(void) {
    static const char line[] =
        "{\"tick\": 2, \"player\": 1, \"move\": [0, 1], \"yaw\": 9, \"pitch\": 1, \"fire\": true,"
        " \"use\": 1, \"pointer_origin\": [0, 0, 9], \"pointer_direction\": [0, 0, -1]}";
    add_seed(line, strlen(line));
    add_seed_file(FORMATS "walk.jsonl");
    sc_world *world = yard();
    for (const sc_type *const *type = sc_world_events(world); *type; type++) add_event_seed(world, *type);
    add_words("Scene #0 #99 Door Crate Barrel Key Hound Exit Bow null jump drop \r \xEF\xBB\xBF");
}

static void run_script(const uint8_t *data, size_t size) {
    write_whole("input", data, size);
    sc_world *world = yard();
    sc_action_map map = sc_action_map_create(NULL);
    sc_script *script = sc_script_read("input", world, &map, &(sc_error){0});
    for (int tick = 0; script && tick < SCRIPT_TICKS; tick++) {
        sc_tick_input inputs = {0};
        sc_script_take_input(script, world, &inputs);
        sc_spend_inputs(world, &inputs);
        sc_tick(world);
    }
    sc_script_destroy(script);
    sc_action_map_release(&map);
}

const fuzzer script_fuzzer = {"script", sow_script, run_script, mutate_json};

// ---- Settings and progress. What was read is written again, and must then be readable.

static void sow_settings(void) {
    add_seed_file(FORMATS "settings.json");
    add_seed_file(FORMATS "progress.json");
    add_words("Left Stick Pad Mouse Wheel Up , move_forward use \\u0000 \\ud800 \xEF\xBB\xBF");
}

static void try_settings(void) {
    sc_settings settings = sc_default_settings();
    sc_action_map map = sc_action_map_create(NULL);
    sc_error error;
    if (sc_read_settings("input", &settings, &map, NULL, &error)) {
        SC_ASSERT(sc_write_settings("output", &settings, &map, &plain_game, &error) &&
                      sc_read_settings("output", &settings, &map, NULL, &error),
                  "%s", error.message);
    }
    sc_action_map_release(&map);
}

static void try_progress(void) {
    sc_world *world = yard();
    sc_error error;
    sc_progress_table table = {0};
    sc_read_progress(&table, "input", &error); // which keeps the good entries of a damaged file
    sc_apply_progress(&table, world);
    sc_merge_progress(&table, &(sc_progress_table){0}, world);
    SC_ASSERT(sc_write_progress(&table, "output", &error) && sc_read_progress(&table, "output", &error), "%s",
              error.message);
    sc_progress_table_release(&table);
}

static void run_settings(const uint8_t *data, size_t size) {
    write_whole("input", data, size);
    try_settings();
    try_progress();
}

const fuzzer settings_fuzzer = {"settings", sow_settings, run_settings, mutate_json};
