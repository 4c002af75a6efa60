// Moving the capsule without ever entering anything.
//
// Each obstacle gives a plane that it lies wholly behind. A move goes as far as all those planes allow, looks
// again from there, and so closes in on its goal (conservative advancement). The capsule is free at every
// point on the way, so no speed takes it through a wall; and as it solves for all the planes at once, it
// comes to rest in a corner instead of being handed from one wall to the other.
#pragma once

#include "physics/character/surroundings.h"

#define SC_NEAR_ENOUGH 1e-4f // m: to a goal or a surface, for another look to be pointless
#define SC_SEAM 0.0015f      // m: a ridge this low between flush pieces is rounding, and is passed over
#define SC_HARMLESS_DEPTH (2 * SC_SEAM) // m: as deep as seams and rounding can take the capsule

// The height that an edge may have for the character to walk onto it, which rises with a ramp underfoot.
typedef struct sc_step_limit {
    sc_vec3 point;    // a step's height above where it stands
    sc_vec2 gradient; // of the ramp
} sc_step_limit;

#define SC_NO_STEP_LIMIT ((sc_step_limit){.point.z = SC_HUGE})

static inline bool sc_is_below(sc_step_limit limit, sc_vec3 point) {
    float ramp = sc_vec2_dot(limit.gradient, sc_xy(sc_minus(point, limit.point)));
    return point.z <= limit.point.z + sc_max(ramp, 0) + SC_SEAM;
}

enum { SC_MOST_WALLS = 4 };

typedef struct sc_slide {
    sc_vec3 feet;                     // where it ends
    sc_obstacle walls[SC_MOST_WALLS]; // what last held it back
    uint32_t wall_count;              // 0 if it got all the way
} sc_slide;

// Moves as near as it can to `offset` from the feet, seen from above. It keeps to the plane whose normal is
// `base`, except that ground it can stand on lifts it. Steeper things are walls, and lift it nowhere.
void sc_slide_sideways(sc_surroundings *near, sc_vec3 feet, sc_vec2 offset, sc_vec3 base, sc_step_limit limit,
                       sc_slide *slide);

// Moves straight up by `rise`, or down if that is negative. Returns whether it met something, and what.
// With a rise of 0 it finds what it stands on.
bool sc_slide_upright(sc_surroundings *near, sc_vec3 *feet, float rise, sc_obstacle *met);

// Goes on up or down by as much as `rise`, giving way sideways to the steep things that it touches.
// Returns false, and stays, if it is wedged: if the way on is so flat that it could stand there.
bool sc_slip_past(sc_surroundings *near, sc_vec3 *feet, float rise);
