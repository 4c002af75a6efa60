// What only a command line can ask for, and so is left out of a web page.
#include "app/input/script.h"
#include "app/session/replay.h"
#include "stage/driver.h"

static bool refuse(const char *what, sc_error *error) {
    return sc_fail(error, "%s: this takes the desktop program", what);
}

sc_script *sc_script_read(const char *path, sc_world *world, const sc_action_map *map, sc_error *error) {
    (void)world, (void)map;
    refuse(path, error);
    return NULL;
}

void sc_script_destroy(sc_script *script) { (void)script; }
void sc_script_take_input(sc_script *script, sc_world *world, sc_tick_input *inputs) {
    (void)script, (void)world, (void)inputs;
}

bool sc_watch_replay(sc_showing *showing, sc_error *error) { return refuse(showing->options->file, error); }

bool sc_stage_save_screenshot(sc_stage *stage, const char *path, sc_error *error) {
    (void)stage;
    return refuse(path, error);
}
