// Fuzzes save slots and light files. An input is what lies inside the container.
#define _XOPEN_SOURCE 700 // NOLINT(bugprone-reserved-identifier)
#include "app/user/slots.h"
#include "app/user/user_files.h"
#include "base/file.h"
#include "fuzz.h"
#include "platform/system.h"
#include "stage/light/bounce.h"

// ---- Save slots

static void sow_slot(void) {
    char *here = sc_full_path(".");
    setenv("XDG_DATA_HOME", here, 1);
    free(here);
    add_seed_inside(FORMATS "../2/ledge.slot");
    add_words("ScoriaSv");
}

static void run_slot(const uint8_t *data, size_t size) {
    sc_error error;
    char *path = sc_user_file(&plain_game, "yard.gltf", "1.slot", &error);
    SC_ASSERT(path && sc_folder_create_for(path, &error), "%s", error.message);
    write_sealed(path, "ScoriaSl", data, size);
    free(path);

    sc_save_slots slots = {&plain_game, .level = "yard.gltf"};
    sc_slots_refresh(&slots);
    SC_ASSERT(slots.items[1].stamp, "the slot's file was not found");
    static uint8_t pixels[4 * SC_THUMBNAIL_WIDTH * SC_THUMBNAIL_HEIGHT];
    if (slots.items[1].picture) sc_expand_thumbnail(slots.items[1].picture, pixels);
    sc_save_close(sc_slots_open(&slots, 1, &error));
    sc_slots_release(&slots);
}

const fuzzer slot_fuzzer = {"slot", sow_slot, run_slot, mutate_binary};

// ---- Light files

static void sow_light(void) {
    add_seed_inside(FORMATS "../2/rooms.light");
    add_words("ScoriaLt");
}

// The file is stale for the yard, so a refresh starts from its probes.
static void run_light(const uint8_t *data, size_t size) {
    enum { STEPS = 12 };
    write_sealed("input", "ScoriaLt", data, size);
    sc_bytes file = read_whole("input");
    sc_bounce bounce = {0};
    if (sc_bounce_load(&bounce, &file, &(sc_error){0})) {
        sc_bounce_read_world(&bounce, &(sc_bounce_input){.world = yard(), .meshes_changed = true});
        for (int i = 0; i < STEPS; i++) sc_bounce_step(&bounce, sc_splat(0));
    }
    sc_bounce_release(&bounce);
    SC_RELEASE(file);
}

const fuzzer light_fuzzer = {"light", sow_light, run_light, mutate_binary};
