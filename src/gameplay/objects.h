// Small questions about objects, and things to do to them, that several parts have in common.
#pragma once

#include "base/memory.h"

#include <scoria/gameplay.h>
#include <scoria/level.h>
#include <scoria/physics.h>

#define SC_MOST_SECONDS 1e6 // eleven days: a count of ticks that fits with room to spare

// The rotation that turns an object's front that way, with no roll.
sc_quat sc_front_toward(sc_vec3 direction);

// Its name, or "Scene".
const char *sc_title_of(const sc_world *world, sc_entity entity);

// ---- Families

// Takes the colliders from all below the entity.
void sc_make_children_unsolid(sc_world *world, sc_entity root);

// ---- Space

// Half-way up a character; the middle of the meshes of anything else, or its origin.
sc_vec3 sc_middle_of(const sc_world *world, sc_entity entity);

// No wall or door lies between the points, apart from those that are part of the two entities.
bool sc_in_sight(const sc_world *world, sc_vec3 from, sc_vec3 to, sc_entity seer, sc_entity seen);

// Changes the velocity of a character, or of a body as if it were struck at that point.
void sc_knock(sc_world *world, sc_entity entity, sc_vec3 velocity, sc_vec3 point);

bool sc_is_living_player(const sc_world *world, sc_entity entity);

// It is a player that is turned by its view, and not by its motion.
bool sc_faces_its_view(const sc_world *world, sc_entity entity);

// Where a player looks: from the eye, along the yaw and pitch of its command.
sc_ray sc_gaze_of(const sc_world *world, sc_entity player);

// The ray under a player's cursor or finger, if there is one.
bool sc_pointer_of(const sc_world *world, sc_entity player, sc_ray *ray);

// All that a shape touches. It needs the heap only for a throng.
typedef struct sc_touches {
    sc_query_hit *items;
    uint32_t count;
    sc_query_hit few[128];
} sc_touches;

void sc_find_touches(sc_touches *touches, const sc_world *world, const sc_shape *shape,
                     const sc_query_filter *filter);
void sc_release_touches(sc_touches *touches);
