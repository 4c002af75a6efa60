// Collide and slide: moves the character's capsule without ever entering anything.
//
// Each obstacle gives a plane that it lies wholly behind. A move goes as far as all those planes allow,
// queries again from there, and so closes in on its goal (conservative advancement). The capsule is free at
// every point of its path, so no speed takes it through a wall. All planes are solved at once, so it comes to
// rest in a corner instead of jittering between the walls.
#pragma once

#include "physics/character/surroundings.h"

#include <scoria/base.h>

#define SC_NEAR_ENOUGH 1e-4f // m: this near a goal or a surface, iterating stops
#define SC_EDGE_SLOP 0.0015f // m: an internal edge that stands this proud is rounding, and is ignored
#define SC_HARMLESS_DEPTH (2 * SC_EDGE_SLOP) // m: as deep as that slop and rounding take the capsule

// The height that an edge may have for the character to walk onto it, which rises with a ramp underfoot.
typedef struct sc_step_limit {
    sc_vec3 point;    // a step's height above where it stands
    sc_vec2 gradient; // of the ramp
} sc_step_limit;

#define SC_NO_STEP_LIMIT ((sc_step_limit){.point.z = SC_HUGE})

static inline bool sc_is_below(sc_step_limit limit, sc_vec3 point) {
    float ramp = sc_vec2_dot(limit.gradient, sc_xy(sc_minus(point, limit.point)));
    return point.z <= limit.point.z + sc_max(ramp, 0) + SC_EDGE_SLOP;
}

enum { SC_MOST_WALLS = 4 };

typedef struct sc_slide {
    sc_vec3 feet;                             // where it ends
    sc_capsule_obstacle walls[SC_MOST_WALLS]; // what last held it back
    uint32_t wall_count;                      // 0 if it got all the way
} sc_slide;

// Moves the capsule as near as it can to `offset` from the feet, seen from above. It keeps to the plane whose
// normal is `base`, except that walkable ground lifts it. Steeper things are walls, which never lift it.
void sc_slide_sideways(sc_surroundings *near, sc_vec3 feet, sc_vec2 offset, sc_vec3 base, sc_step_limit limit,
                       sc_slide *slide);

// Moves the capsule straight up by `rise`, or down if that is negative. Returns whether it met something, and
// what. A rise of 0 finds the ground underfoot.
bool sc_slide_vertically(sc_surroundings *near, sc_vec3 *feet, float rise, sc_capsule_obstacle *met);

// Moves the capsule up or down by at most `rise`, sliding off the steep things that it touches. Returns
// false, and leaves it, if it is wedged: if the slide would be so flat that it could stand there.
bool sc_slip_past(sc_surroundings *near, sc_vec3 *feet, float rise);

// ---- The half-plane solver
//
// It finds the point nearest a goal that lies in some half-planes, seen from above. They are added one at a
// time, each because the solution so far breaks it (Seidel's incremental method).

enum { SC_MOST_HALF_PLANES = 12 };

// Allows the points p for which normal · p ≥ least.
typedef struct sc_half_plane {
    sc_vec2 normal; // of length 1
    float least;
} sc_half_plane;

// Starts with `goal` and `nearest` the same, and no lines.
typedef struct sc_half_plane_solver {
    sc_vec2 goal, nearest;
    sc_half_plane lines[SC_MOST_HALF_PLANES];
    uint32_t count;
} sc_half_plane_solver;

// Adds a half-plane that `nearest` is outside of; `normal` may have any length. Returns false, and changes
// nothing, if the solver is full or no point is left.
bool sc_half_planes_add(sc_half_plane_solver *solver, sc_vec2 normal, float least);

// ---- The collision planes that bound the next move, which are the `walls` of the surroundings

#define SC_PLANE_ROUNDING 1e-5f // m: a move may break a plane by this much

// An obstacle's plane. The capsule may not go deeper into what it overlaps, but need not leave it.
static inline sc_collision_plane sc_collision_plane_of(const sc_capsule_obstacle *obstacle) {
    return (sc_collision_plane){obstacle->normal, sc_max(obstacle->gap, 0), obstacle};
}

// Whether the obstacle is a triangle that lies wholly behind the plane with this normal, `gap` from the
// capsule.
bool sc_lies_behind(const sc_surroundings *near, const sc_capsule_obstacle *obstacle, sc_vec3 feet,
                    sc_vec3 normal, float gap);

// Drops the walls that lie behind `front`, which a move that stays before it cannot meet. This hides internal
// edges. Returns the new index of `front`.
uint32_t sc_drop_walls_behind(sc_surroundings *near, sc_vec3 feet, const sc_capsule_obstacle *front);

// Drops the walls behind each face that the capsule touches.
void sc_drop_hidden_walls(sc_surroundings *near, sc_vec3 feet);

// The nearest wall that the move breaks, or NULL. The nearest is a face, where its neighbours offer only
// edges.
const sc_collision_plane *sc_nearest_broken_wall(const sc_surroundings *near, sc_vec3 move);

// Rules out the moves along `floor` that would break `wall`. Returns as sc_half_planes_add does.
bool sc_half_planes_add_wall(sc_half_plane_solver *solver, const sc_collision_plane *wall,
                             const sc_collision_plane *floor);

// As much of the move as breaks no wall.
sc_vec3 sc_cut_short(const sc_surroundings *near, sc_vec3 move);

// ---- Depenetration, for a character that was spawned or teleported into something, or run into

// The deepest overlap with a proxy of these roles, or NULL if none is deeper than rounding. The result is
// valid until the next sc_nearby_obstacles.
const sc_capsule_obstacle *sc_deepest_overlap(sc_surroundings *near, sc_vec3 feet, uint32_t roles);

// The position at which the feet are out of the level and of movers. With no room, they stay.
sc_vec3 sc_depenetrate(sc_surroundings *near, sc_vec3 feet);

// The position of the feet after a tick of easing out of bodies and other characters. The move is a slide, so
// it cannot go through a wall. `yields_to` says which characters this one makes room for.
sc_vec3 sc_ease_apart(sc_surroundings *near, sc_vec3 feet,
                      bool (*yields_to)(const void *context, sc_entity other), const void *context);

// Moves by `offset` as far as is free, as when carried or pushed.
sc_vec3 sc_displace(sc_surroundings *near, sc_vec3 feet, sc_vec3 offset);
