// The systems and stores that sc_physics_part is put together from.
#pragma once

#include "world/store.h"

#include <scoria/physics.h>

bool sc_prepare_physics(sc_world *world, const sc_entity *entities, uint32_t count, sc_error *error);

// Makes a trigger of each ladder and water volume that the game has added.
void sc_make_volumes_triggers(sc_world *world);

// Stands a character on a large floor with headroom.
void sc_pick_spawn_point(sc_world *world, sc_entity character);

void sc_step_movers(sc_world *world);
sc_pose sc_mover_local_pose(const sc_world *world, sc_entity entity); // in its carrier's axes, if it has one

// Takes a mover's home from where `level`, a world at its start, has it, and keeps its progress.
void sc_reroute_mover(sc_world *world, sc_entity entity, const sc_world *level);
extern const sc_store sc_placement_store; // resume.c

// sc_note_departures records where things are before they move, and sc_step_triggers sweeps them from there.
extern const sc_store sc_triggers_store;
void sc_note_departures(sc_world *world);
void sc_step_triggers(sc_world *world);

void sc_notice_falls(sc_world *world);
void sc_remove_fallen(sc_world *world);

// ---- Rigid bodies

extern const sc_store sc_bodies_store;

// Steps the rigid bodies by a tick. It runs after movers and characters have moved, and before triggers.
void sc_step_bodies(sc_world *world);

// A character presses on a body at `point`, along `direction` (of length 1), with up to `force` newtons:
// no more than brings that point to `speed` along it, so that a light body is not flung. A level push is
// taken at the height of the centre of mass, so that crates slide and do not topple.
void sc_press_on_body(sc_world *world, sc_entity body, sc_vec3 point, sc_vec3 direction, float speed,
                      float force);

// A character stands on a body at `point`. This applies its weight, less what it takes to speed the character
// up as the body gives way, and updates its `load` and `sinking`.
void sc_weigh_on_body(sc_world *world, sc_entity body, sc_vec3 point, sc_character *character, float gravity);

// The tight AABB of a family's vertices in `frame`. It leaves out triggers, such as a zone of sight.
sc_bounds sc_vertex_bounds(const sc_world *world, sc_entity entity, sc_pose frame);
