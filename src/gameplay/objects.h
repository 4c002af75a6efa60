// Queries and small operations on entities that several gameplay systems share.
#pragma once

#include "base/memory.h"

#include <scoria/gameplay.h>
#include <scoria/level.h>
#include <scoria/physics.h>

#define SC_MOST_SECONDS 1e6 // eleven days: a count of ticks that fits with room to spare

// The rotation that turns an object's front that way, with no roll.
sc_quat sc_front_toward(sc_vec3 direction);

// The entity's name for messages: "Scene" for the world's entity.
const char *sc_title_of(const sc_world *world, sc_entity entity);

// An entity's centre: half-way up a character, else the centre of its meshes, else its origin.
sc_vec3 sc_middle_of(const sc_world *world, sc_entity entity);

// Line of sight: whether no wall or door lies between the points, other than parts of the two entities.
bool sc_in_sight(const sc_world *world, sc_vec3 from, sc_vec3 to, sc_entity seer, sc_entity seen);

// Changes the velocity of a character, or of a body as if it were struck at that point.
void sc_knock(sc_world *world, sc_entity entity, sc_vec3 velocity, sc_vec3 point);

bool sc_is_living_player(const sc_world *world, sc_entity entity);

// Whether the entity is a player that turns with its view, and not with its motion.
bool sc_faces_its_view(const sc_world *world, sc_entity entity);

// Where a player looks: from the eye, along the yaw and pitch of its command. A driver's yaw follows the
// vehicle.
sc_ray sc_gaze_of(const sc_world *world, sc_entity player);

// The ray under a player's cursor or finger, if there is one.
bool sc_pointer_of(const sc_world *world, sc_entity player, sc_ray *ray);

// The results of an overlap query. They go on the heap only when `few` cannot hold them.
typedef struct sc_touches {
    sc_query_hit *items;
    uint32_t count;
    sc_query_hit few[128];
} sc_touches;

void sc_find_touches(sc_touches *touches, const sc_world *world, const sc_shape *shape,
                     const sc_query_filter *filter);
void sc_release_touches(sc_touches *touches);
