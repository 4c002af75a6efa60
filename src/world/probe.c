#include "world/state.h"

void sc_set_probe(sc_world *world, sc_probe *probe) {
    world->probe = probe;
    if (!probe) return;
    probe->line_count = probe->times.count = 0;
    SC_ITEMS(system, world->systems) SC_PUSH(probe->times, (sc_system_time){system->name, system->phase, 0});
}

const sc_probe *sc_probe_of(const sc_world *world) { return world->probe; }

void sc_debug_line(const sc_world *world, sc_vec3 from, sc_vec3 to, sc_color color) {
    if (!world->probe || !world->ticking) return;
    uint32_t number = world->probe->line_count++;
    if (number < SC_MOST_DEBUG_LINES) world->probe->lines[number] = (sc_line){from, to, color};
}
