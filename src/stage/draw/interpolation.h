// Render interpolation: every entity's pose at the last two ticks, so that a frame can show it between them.
#pragma once

#include "base/memory.h"
#include "base/wide.h"
#include "stage/draw/uniforms.h"
#include "world/store.h"

typedef struct sc_tick_poses {
    sc_placement before, now; // their rotations lie in the same hemisphere
    uint32_t generation, teleports;
} sc_tick_poses;

// How far an entity is shown from where it is, after a rollback has moved it. It dies away.
typedef struct sc_correction {
    sc_vec3 offset;
    sc_quat turn;
} sc_correction;

// A bit for each entity of a page.
typedef struct sc_interpolator_page {
    uint64_t present;   // enabled, and with a transform
    uint64_t moving;    // `before` is not `now`
    uint64_t stale;     // its render object needs placing; objects.c clears the bit
    uint64_t corrected; // it has an sc_correction
} sc_interpolator_page;

// Starts as {0}.
typedef struct sc_interpolator {
    SC_ARRAY(sc_tick_poses) poses; // by entity index
    SC_ARRAY(sc_interpolator_page) pages;
    SC_ARRAY(sc_correction) corrections; // by entity index; empty until a rollback
    float fraction;
} sc_interpolator;

void sc_interpolator_release(sc_interpolator *interpolator);

// Records the poses after a tick. `mark` is the change mark from before that tick.
void sc_interpolator_follow(sc_interpolator *interpolator, const sc_world *world, uint64_t mark);

// In its place, when a rollback has changed the tick that was last recorded: what is shown stays where it is,
// and is eased to its new place over the next ticks.
void sc_interpolator_correct(sc_interpolator *interpolator, const sc_world *world, uint64_t mark);

// The entity's last two poses, or NULL unless it was present at the last tick.
const sc_tick_poses *sc_interpolated_poses(const sc_interpolator *interpolator, sc_entity entity);

// Where a present entity is shown in this frame.
sc_placement sc_interpolator_shown(const sc_interpolator *interpolator, uint32_t index);

// Three vectors cover a placement: they start at its floats 0, 3 and 6, so the second is the rotation.
static inline void sc_store_placement(sc_placement *placement, sc_wide first, sc_wide rotation,
                                      sc_wide last) {
    _Static_assert(SC_LANES == 4 && sizeof *placement == 10 * sizeof(float), "the vectors cover it");
    sc_wide_store((float *)placement, first);
    sc_wide_store((float *)placement + 6, last);
    sc_wide_store((float *)placement + 3, rotation);
}

static inline sc_wide sc_blend_floats(const sc_tick_poses *poses, int first, float fraction) {
    sc_wide before = sc_wide_load((const float *)&poses->before + first);
    return before + (sc_wide_load((const float *)&poses->now + first) - before) * fraction;
}

// A tick's turn is small, so a straight blend of the rotations is as even as the eye can tell. It leaves
// the rotation a little short of length 1, which the vertex shader allows for.
static inline void sc_blend_tick_poses(const sc_tick_poses *poses, float fraction, sc_placement *blend) {
    sc_store_placement(blend, sc_blend_floats(poses, 0, fraction), sc_blend_floats(poses, 3, fraction),
                       sc_blend_floats(poses, 6, fraction));
}
