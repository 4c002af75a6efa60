// A save is an container (container.h) that holds an origin and a saved state (saved_state.h).
#include "base/container.h"
#include "base/text.h"
#include "world/save/origin.h"
#include "world/save/saved_state.h"

static const sc_file_format FORMAT = {.name = "save", .signature = "ScoriaSv", .version = 1};

struct sc_save {
    char *path;
    sc_bytes file;
    sc_origin origin;
    sc_reader state;
};

bool sc_save_write(const sc_world *world, const sc_origin *origin, const char *path, sc_error *error) {
    sc_bytes contents = {0};
    sc_write_origin(&contents, origin);
    sc_write_saved_state(&contents, world);
    bool written = sc_write_container(&FORMAT, path, &contents, error);
    SC_RELEASE(contents);
    return written;
}

static bool fail_as_damaged(const sc_save *save, sc_error *error) {
    return sc_fail(error, "%s: the save is damaged: its contents make no sense", save->path);
}

sc_save *sc_save_open(const char *path, sc_error *error) {
    sc_save *save = SC_NEW(sc_save, 1);
    save->path = sc_format("%s", path);
    if (sc_read_container(&FORMAT, path, &save->file, &save->state, error)) {
        save->origin = sc_read_origin(&save->state, &(const char *){NULL});
        if (!save->state.failed) return save;
        fail_as_damaged(save, error);
    }
    sc_save_close(save);
    return NULL;
}

void sc_save_close(sc_save *save) {
    if (!save) return;
    free(save->path);
    SC_RELEASE(save->file);
    free(save);
}

const sc_origin *sc_save_origin(const sc_save *save) { return &save->origin; }

bool sc_save_restore(const sc_save *save, sc_world *world, sc_error *error) {
    return sc_restore_saved_state(save->state, world) || fail_as_damaged(save, error);
}
