// Where every entity was at the last two ticks, so that a frame can show it anywhere between.
#pragma once

#include "base/hash.h"
#include "base/wide.h"
#include "stage/draw/uniforms.h"
#include "world/store.h"

typedef struct sc_track {
    sc_placement before, now; // their rotations lie in the same hemisphere
    uint32_t generation, teleports;
} sc_track;

// A bit for each entity of a page.
typedef struct sc_motion_page {
    uint64_t present; // enabled, and with a transform
    uint64_t moving;  // `before` is not `now`
    uint64_t stale;   // it may not be where it was last drawn. Cleared by whoever draws it
} sc_motion_page;

// Starts as {0}.
typedef struct sc_motion {
    SC_ARRAY(sc_track) tracks; // by entity index
    SC_ARRAY(sc_motion_page) pages;
    float fraction;

    // Those shown elsewhere in this frame.
    sc_map displaced;
    SC_ARRAY(sc_placement) displacements;
} sc_motion;

void sc_motion_release(sc_motion *motion);

// Takes in a tick. `mark` is the change mark from before it.
void sc_motion_follow(sc_motion *motion, const sc_world *world, uint64_t mark);

void sc_motion_begin_frame(sc_motion *motion, float fraction);

// NULL unless the entity was present at the last tick.
const sc_track *sc_motion_track(const sc_motion *motion, sc_entity entity);

// Where a present entity is shown in this frame.
sc_placement sc_motion_shown(const sc_motion *motion, uint32_t index);
void sc_motion_displace(sc_motion *motion, uint32_t index, sc_placement placement);

// A tick's turn is small, so a straight blend of the rotations is as even as the eye can tell. It leaves
// the rotation a little short of length 1, which the vertex shader allows for.
static inline void sc_blend_track(const sc_track *track, float fraction, sc_placement *blend) {
    _Static_assert(SC_LANES == 4 && sizeof *blend == 10 * sizeof(float), "three vectors cover a placement");
    for (int first = 0; first <= 6; first += 3) {
        sc_wide before = sc_wide_load((const float *)&track->before + first);
        sc_wide now = sc_wide_load((const float *)&track->now + first);
        sc_wide_store((float *)blend + first, before + (now - before) * fraction);
    }
}
