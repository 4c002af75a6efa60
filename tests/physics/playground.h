// A world to try things in. Tests describe it in its own axes; each placement turns and moves the whole,
// so that nothing passes by lying along the world's axes or near its origin.
#pragma once

#include "support/test.h"

#include <scoria/level.h>
#include <scoria/physics.h>

typedef struct playground {
    sc_library *library;
    sc_world *world;
    sc_pose frame;
    float rounding; // m: how far positions may be off, out where it lies
} playground;

// 0 lies on the axes, 1 is turned, and 2 is turned and 5 km away.
enum { PLACEMENTS = 3 };

playground open_playground(int placement);
playground open_playground_with(int placement, uint32_t threads);
void close_playground(playground *ground);

// Runs the body in each placement.
#define IN_EACH_PLACEMENT(ground)                                \
    for (int placement = 0; placement < PLACEMENTS; placement++) \
        for (playground ground = open_playground(placement); ground.world; close_playground(&ground))

// A box made of triangles, as a level's are, between two corners.
sc_entity add_block(playground *ground, sc_vec3 low, sc_vec3 high);
sc_entity add_floor(playground *ground); // 200 m square, with its top at 0
sc_entity add_zone(playground *ground, const char *name, sc_vec3 low, sc_vec3 high); // a trigger

// A sheet, 8 m wide along X, through points given as Y and Z. The list ends with a Y of SC_HUGE.
sc_entity add_sheet(playground *ground, const sc_vec2 *profile);
#define PROFILE(...) ((const sc_vec2[]){__VA_ARGS__, {SC_HUGE, 0}})

sc_entity add_triangles(playground *ground, const sc_vec3 *corners, uint32_t triangle_count);
sc_entity add_walker(playground *ground, sc_vec3 feet);

sc_character *character_of(playground *ground, sc_entity entity);
sc_vec3 place_of(const playground *ground, sc_entity entity);
void head_for(playground *ground, sc_entity walker, sc_vec3 velocity);
void run(playground *ground, int ticks);

// What a character did over some ticks.
typedef struct trip {
    sc_vec3 end;
    sc_bounds bounds;       // of its feet
    float slowest, fastest; // m/s over the ground plane
    int airborne;           // ticks
} trip;

trip follow(playground *ground, sc_entity walker, int ticks);

// How far it strayed.
static inline float span_of(trip way) { return sc_distance(way.bounds.min, way.bounds.max); }
