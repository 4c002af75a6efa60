// The planes that bound a character's next move. These work on the `walls` of its surroundings.
#pragma once

#include "physics/character/fence.h"
#include "physics/character/slide.h"

#define SC_PLANE_ROUNDING 1e-5f // m: a move may break a plane by this much

// The capsule may not go deeper into what it overlaps, but need not leave it.
static inline sc_bound sc_bound_of(const sc_obstacle *obstacle) {
    return (sc_bound){obstacle->normal, sc_max(obstacle->gap, 0), obstacle};
}

// Whether the obstacle is a triangle that lies wholly behind the plane with this normal, `gap` from the
// capsule.
bool sc_lies_behind(const sc_surroundings *near, const sc_obstacle *obstacle, sc_vec3 feet, sc_vec3 normal,
                    float gap);

// A move that keeps in front of a wall cannot meet what lies behind it, so those walls can go: this is what
// hides seams. Returns the new place of the one in front.
uint32_t sc_drop_walls_behind(sc_surroundings *near, sc_vec3 feet, const sc_obstacle *front);

// Does that for each face that the capsule touches.
void sc_drop_hidden_walls(sc_surroundings *near, sc_vec3 feet);

// NULL if the move breaks none. The nearest is a face, where its neighbours offer only their edges.
const sc_bound *sc_nearest_broken_wall(const sc_surroundings *near, sc_vec3 move);

// Fences off the moves along `floor` that would break `wall`. Returns as sc_fence_add does.
bool sc_fence_off(sc_fence *fence, const sc_bound *wall, const sc_bound *floor);

// As much of the move as breaks no wall.
sc_vec3 sc_cut_short(const sc_surroundings *near, sc_vec3 move);
