// Navmesh queries and pathfinding. The navmesh is built from the colliders for each size of character, and
// follows them as they change; there is nothing to bake.
//
//     sc_vec3 points[64];
//     sc_route route = sc_find_route(world, &(sc_route_desc){.from = gate, .to = tower}, points, 64);
//
// Wherever a `character` is asked for, NULL means a default one. Routes lead through crawl spaces, up and
// down ladders and across water, as far as that character can crouch, climb and swim.
//
// Queries leave the world's state and hash as they are, so presenters and code between ticks may call them.
// They do fill caches, the one behind sc_update_colliders included, so a parallel job or a system that lists
// its types must not call them.
#pragma once

#include <scoria/physics.h>

// The ends of a route, and the character that must fit along it.
typedef struct sc_route_desc {
    sc_vec3 from, to; // feet
    const sc_character *character;
} sc_route_desc;

// The result of sc_find_route.
typedef struct sc_route {
    bool reached;         // if false, the route ends at the nearest reachable place
    float length;         // m, not counting teleports
    uint32_t point_count; // both ends included; 0 if there is no ground near `from`
} sc_route;

// Finds a route, and writes its first `capacity` points. The search runs to its end at once, whereas agents'
// searches share a budget for each tick.
sc_route sc_find_route(const sc_world *world, const sc_route_desc *desc, sc_vec3 *points, uint32_t capacity);

// The place nearest to `point` where the character can stand, if there is one within `reach`.
bool sc_nearest_walkable(const sc_world *world, const sc_character *character, sc_vec3 point, float reach,
                         sc_vec3 *place);

// A uniformly random place within the box where the character can stand, if there is any.
bool sc_random_walkable(const sc_world *world, const sc_character *character, sc_bounds box,
                        sc_random *random, sc_vec3 *place);

// Builds the navmesh within the box now, rather than when it is first needed. It changes no result.
void sc_prepare_walkable(const sc_world *world, const sc_character *character, sc_bounds box);

// A cost area: routes go round the ground in this trigger, or on this collider, unless the detour is `cost`
// times as long.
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

// An off-mesh link: a connection from this entity's position to another's, where no ground joins them.
typedef struct sc_shortcut {
    sc_entity to;
    sc_crossing by;
    bool both_ways;
    float cost; // metres added to its length
} sc_shortcut;
SC_DECLARE_TYPE(sc_shortcut);
