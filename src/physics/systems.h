// The systems and stores that sc_physics_part is put together from.
#pragma once

#include "world/store.h"

#include <scoria/physics.h>

bool sc_prepare_physics(sc_world *world, const sc_entity *entities, uint32_t count, sc_error *error);

// Stands a character on a large floor with headroom.
void sc_find_a_floor(sc_world *world, sc_entity character);

extern const sc_store sc_movers_store;
void sc_step_movers(sc_world *world);

// The first notes where things are before they move, and the second follows them from there.
extern const sc_store sc_triggers_store;
void sc_note_departures(sc_world *world);
void sc_step_triggers(sc_world *world);

void sc_notice_falls(sc_world *world);
void sc_clear_away_fallen(sc_world *world);
