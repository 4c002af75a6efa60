// Where every entity was at the last two ticks, so that a frame can show it anywhere between.
#pragma once

#include "base/hash.h"
#include "world/store.h"

typedef struct sc_placement {
    sc_vec3 position;
    sc_quat rotation;
    sc_vec3 scale;
} sc_placement;

typedef struct sc_track {
    sc_placement before, now;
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

// A tick's turn is small, so a straight blend of the rotations is as even as the eye can tell.
static inline sc_placement sc_track_at(const sc_track *track, float fraction) {
    sc_quat a = track->before.rotation, b = track->now.rotation;
    float of_a = 1 - fraction, of_b = sc_quat_dot(a, b) < 0 ? -fraction : fraction;
    sc_quat q = {a.x * of_a + b.x * of_b, a.y * of_a + b.y * of_b, a.z * of_a + b.z * of_b,
                 a.w * of_a + b.w * of_b};
    float unit = 1 / sc_sqrt(sc_max(sc_quat_dot(q, q), 1e-30f));
    return (sc_placement){sc_vec3_lerp(track->before.position, track->now.position, fraction),
                          {q.x * unit, q.y * unit, q.z * unit, q.w * unit},
                          sc_vec3_lerp(track->before.scale, track->now.scale, fraction)};
}
