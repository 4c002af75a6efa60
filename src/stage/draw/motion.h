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

// Three vectors cover a placement: they start at its floats 0, 3 and 6, so the second is the rotation.
static inline void sc_store_placement(sc_placement *placement, sc_wide first, sc_wide rotation,
                                      sc_wide last) {
    _Static_assert(SC_LANES == 4 && sizeof *placement == 10 * sizeof(float), "the vectors cover it");
    sc_wide_store((float *)placement, first);
    sc_wide_store((float *)placement + 6, last);
    sc_wide_store((float *)placement + 3, rotation);
}

static inline sc_wide sc_blend_floats(const sc_track *track, int first, float fraction) {
    sc_wide before = sc_wide_load((const float *)&track->before + first);
    return before + (sc_wide_load((const float *)&track->now + first) - before) * fraction;
}

// A tick's turn is small, so a straight blend of the rotations is as even as the eye can tell. It leaves
// the rotation a little short of length 1, which the vertex shader allows for.
static inline void sc_blend_track(const sc_track *track, float fraction, sc_placement *blend) {
    sc_store_placement(blend, sc_blend_floats(track, 0, fraction), sc_blend_floats(track, 3, fraction),
                       sc_blend_floats(track, 6, fraction));
}
