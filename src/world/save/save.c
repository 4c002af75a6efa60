// Saves, in files and in memory. A save is a container (container.h) with an origin and a saved state
// (saved_state.h).
#include "base/container.h"
#include "base/file.h"
#include "base/limits.h"
#include "base/text.h"
#include "world/save/origin.h"
#include "world/save/saved_state.h"
#include "world/state.h"

static const sc_file_format FORMAT = {.name = "save", .signature = "ScoriaSv", .version = 2};
static const char IN_MEMORY[] = "save in memory"; // stands for the path in errors

struct sc_save {
    char *name;
    sc_bytes file;
    sc_origin origin; // `origin` and `state` point into `file`
    sc_reader state;
};

static bool fail_as_damaged(const sc_save *save, sc_error *error) {
    return sc_fail(error, "%s: the save is damaged: its contents make no sense", save->name);
}

// Validates the bytes of a save, and takes them over even if they are refused.
static sc_save *parse(sc_bytes file, const char *name, sc_error *error) {
    sc_save *save = SC_NEW(sc_save, 1);
    save->name = sc_format("%s", name);
    save->file = file;
    if (sc_parse_container(&FORMAT, &save->file, &save->state, error)) {
        save->origin = sc_read_origin(&save->state, &(const char *){NULL});
        if (!save->state.failed) return save;
        fail_as_damaged(save, error);
    } else {
        sc_fail_in(error, "%s", name);
    }
    sc_save_close(save);
    return NULL;
}

// ---- Saving

static sc_bytes serialize(const sc_world *world, const sc_origin *origin) {
    sc_bytes contents = {0};
    sc_write_origin(&contents, origin);
    sc_write_saved_state(&contents, world);
    return contents;
}

bool sc_save_write(const sc_world *world, const sc_origin *origin, const char *path, sc_error *error) {
    sc_bytes contents = serialize(world, origin);
    bool written = sc_write_container(&FORMAT, path, &contents, error);
    SC_RELEASE(contents);
    return written;
}

sc_save *sc_save_capture(const sc_world *world, const sc_origin *origin, sc_error *error) {
    sc_bytes contents = serialize(world, origin), file = {0};
    bool built = sc_build_container(&FORMAT, &contents, &file, error);
    SC_RELEASE(contents);
    return built ? parse(file, IN_MEMORY, error) : NULL;
}

const void *sc_save_bytes(const sc_save *save, size_t *size) {
    *size = save->file.count;
    return save->file.items;
}

// ---- Loading

sc_save *sc_save_open(const char *path, sc_error *error) {
    sc_bytes file = {0};
    if (sc_file_read(path, SC_LARGEST_FILE, &file, error)) return parse(file, path, error);
    SC_RELEASE(file);
    return NULL;
}

sc_save *sc_save_open_bytes(const void *bytes, size_t size, sc_error *error) {
    if (size > SC_LARGEST_FILE) {
        sc_fail(error, "%s: over the limit of %d bytes", IN_MEMORY, SC_LARGEST_FILE);
        return NULL;
    }
    sc_bytes file = {0};
    if (size) sc_bytes_write(&file, bytes, size);
    return parse(file, IN_MEMORY, error);
}

void sc_save_close(sc_save *save) {
    if (!save) return;
    free(save->name);
    SC_RELEASE(save->file);
    free(save);
}

const sc_origin *sc_save_origin(const sc_save *save) { return &save->origin; }
const char *sc_save_name(const sc_save *save) { return save->name; }

bool sc_save_restore(const sc_save *save, sc_world *world, sc_error *error) {
    if (world->ticking)
        return sc_fail(error, "%s: a save can be restored only between ticks; a system calls sc_load_game",
                       save->name);
    return sc_restore_saved_state(save->state, world) || fail_as_damaged(save, error);
}
