// Walkable space, and routes through it. It comes from the colliders by a character's own measures, and
// follows them as they change; there is nothing to bake or keep in step.
//
//     sc_vec3 points[64];
//     sc_route route = sc_find_route(world, &(sc_route_desc){.from = gate, .to = tower}, points, 64);
//
// Wherever a `character` is asked for, NULL means a default one. These functions fill a cache, so neither
// a parallel job nor a system that lists its types may call them.
#pragma once

#include <scoria/physics.h>

// Which way to find, and for whom.
typedef struct sc_route_desc {
    sc_vec3 from, to; // feet
    const sc_character *character;
} sc_route_desc;

// What was found.
typedef struct sc_route {
    bool reached;         // if not, it ends at the nearest place that can be reached
    float length;         // m, not counting teleports
    uint32_t point_count; // both ends included; 0 if there is no ground near `from`
} sc_route;

// Writes the first `capacity` points. It searches to the end at once; agents share a budget for each tick.
sc_route sc_find_route(sc_world *world, const sc_route_desc *desc, sc_vec3 *points, uint32_t capacity);

// The place nearest to `point` where the character can stand, if there is one within `reach`.
bool sc_nearest_walkable(sc_world *world, const sc_character *character, sc_vec3 point, float reach,
                         sc_vec3 *place);

// A place drawn evenly from all within the box where the character can stand, if there is any.
bool sc_random_walkable(sc_world *world, const sc_character *character, sc_bounds box, sc_random *random,
                        sc_vec3 *place);

// Works out the space within the box now, rather than when it is first needed. It changes no result.
void sc_prepare_walkable(sc_world *world, const sc_character *character, sc_bounds box);

// Ground within this trigger, or on this collider, is gone round unless that is `cost` times as far.
typedef struct sc_avoid {
    float cost;
} sc_avoid;
SC_DECLARE_TYPE(sc_avoid);

// How a shortcut is crossed.
typedef enum sc_crossing {
    SC_CROSSING_WALK,
    SC_CROSSING_JUMP,
    SC_CROSSING_DROP,
    SC_CROSSING_TELEPORT
} sc_crossing;

// A way from this entity's position to another's that the ground does not give.
typedef struct sc_shortcut {
    sc_entity to;
    sc_crossing by;
    bool both_ways;
    float cost; // metres added to its length
} sc_shortcut;
SC_DECLARE_TYPE(sc_shortcut);
