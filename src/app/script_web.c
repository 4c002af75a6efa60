// script.h for the web, which has no JSON reader to spare for scripts. Recordings do play there.
#include "app/script.h"

sc_script *sc_script_read(const char *path, sc_world *world, const sc_action_map *map, sc_error *error) {
    (void)world, (void)map;
    sc_fail(error, "%s: input scripts play only on the desktop", path);
    return NULL;
}

void sc_script_destroy(sc_script *script) { (void)script; }
void sc_script_play(sc_script *script, sc_world *world) { (void)script, (void)world; }
