// A local collision cache around one character. The broad phase is queried once for a small region, and the
// few triangles found there answer all the queries of a move.
//
// Positions are relative to `origin`, where the feet were at the start, so that a move is worked out as
// finely 5 km from the world's origin as at it.
#pragma once

#include "collide/triangle_set.h"
#include "physics/scene/scene.h"

// The closest point of one convex part: a triangle, a round shape or another character. The whole part lies
// behind the plane through that point, so a move that stays in front of the plane cannot touch it.
typedef struct sc_capsule_obstacle {
    float gap;           // from the capsule; negative where they overlap
    sc_vec3 point;       // on the part
    sc_vec3 normal;      // toward the capsule
    sc_vec3 face_normal; // a triangle's own, or zero if it has no area; otherwise `normal` again
    uint32_t slot;       // its place among the triangles, or SC_NOT_A_TRIANGLE
    const sc_proxy *proxy;
} sc_capsule_obstacle;

#define SC_NOT_A_TRIANGLE UINT32_MAX
#define SC_WORLD_ROUNDING 0.01f // m: of world coordinates, up to 100 km out

typedef struct sc_capsule_obstacles {
    const sc_capsule_obstacle *items;
    uint32_t count;
} sc_capsule_obstacles;

// A plane that allows the moves for which gap + normal · move ≥ 0.
typedef struct sc_collision_plane {
    sc_vec3 normal;
    float gap;
    const sc_capsule_obstacle *obstacle;
} sc_collision_plane;

// Which proxies are obstacles.
typedef struct sc_obstacle_filter {
    uint32_t roles;
    sc_entity ignored; // an owner to see through, or none
    sc_entity only;    // an owner to see alone, or none
} sc_obstacle_filter;

// Starts as {0}, and keeps its memory from one character to the next.
typedef struct sc_surroundings {
    const sc_physics_scene *scene;
    const sc_storage *corpses, *limp; // set once for all moves; or NULL
    sc_entity self;
    sc_layer_filter filter;
    sc_obstacle_filter obstacle_filter;
    sc_vec3 origin;
    float radius, half_axis;
    float level;  // the least z of a walkable normal: the cosine of the slope limit
    float step;   // m
    float travel; // m: how far the character is likely to move
    float stride; // m: the reach of a query, and so the longest move between two queries

    // What has been gathered.
    sc_bounds region;
    sc_words indices;
    SC_ARRAY(const sc_proxy *) rounds; // those that are not taken as triangles
    sc_triangle_set triangles;

    // The last query.
    sc_vec3 queried_from;
    float queried_within;
    SC_ARRAY(sc_triangle_hit) hits;
    SC_ARRAY(sc_capsule_obstacle) obstacles;

    SC_ARRAY(sc_collision_plane) floors, walls; // room for a slide to work in
} sc_surroundings;

void sc_surroundings_begin(sc_surroundings *near, const sc_physics_scene *scene, sc_entity self,
                           const sc_character *character, sc_vec3 feet, float travel);
void sc_surroundings_release(sc_surroundings *near);

// Replaces the filter, which starts as everything solid.
void sc_set_obstacle_filter(sc_surroundings *near, sc_obstacle_filter obstacle_filter);

// Every obstacle within `reach` of the capsule with its feet there, and perhaps some beyond. The result is
// valid until the next call.
sc_capsule_obstacles sc_nearby_obstacles(sc_surroundings *near, sc_vec3 feet, float reach);

static inline bool sc_can_stand_on(const sc_surroundings *near, sc_vec3 normal) {
    return normal.z >= near->level;
}

// The steepest walkable gradient, as rise over run.
static inline float sc_steepest_gradient(const sc_surroundings *near) {
    return sc_sqrt(1 - sc_square(near->level)) / near->level;
}

// Whether the closest point is on a face, and not on an edge or a corner.
static inline bool sc_is_face(const sc_capsule_obstacle *obstacle) {
    return sc_dot(obstacle->normal, obstacle->face_normal) > 0.999999f;
}

// The gap between the capsule and a plane through `point`.
static inline float sc_gap_to_plane(const sc_surroundings *near, sc_vec3 feet, sc_vec3 point,
                                    sc_vec3 normal) {
    sc_vec3 nearest_end = sc_along(feet, SC_UP, near->radius + (normal.z < 0 ? 2 * near->half_axis : 0));
    return sc_dot(sc_minus(nearest_end, point), normal) - near->radius;
}
