// Walking a hierarchy from a *_wide.c file. A walk hands out one leaf at a time:
//
//     sc_walk_room room;
//     sc_walk walk = sc_walk_from(nodes, root, room);
//     for (uint32_t leaf; sc_walk_along(&walk, &beam, length, &mask, &leaf);) ...
#pragma once

#include "base/wide.h"
#include "collide/kernels.h"

// A box that moves along a ray, prepared for the slab test. It errs toward meeting what it only grazes.
typedef struct sc_beam {
    sc_wide front[3], back[3];           // its leading and trailing sides on each axis
    sc_wide front_pace[3], back_pace[3]; // distance along the ray for each metre along the axis
    size_t entry_side[3];                // which side of a box it meets first: 0 is the low one
} sc_beam;

#define SC_BEAM_SLACK 1e-6f    // of a coordinate or a distance: several times their rounding error
#define SC_BEAM_SLOWEST 1e-18f // added to each part of a direction, to keep the paces finite

// x, y and z in one vector, as floats or as their bits.
typedef float sc_axes __attribute__((vector_size(16)));
typedef uint32_t sc_axes_bits __attribute__((vector_size(16)));

#define SC_SIGN_BIT 0x80000000u

SC_INLINE sc_axes sc_axes_of(sc_vec3 a) { return (sc_axes){a.x, a.y, a.z, 0}; }
SC_INLINE sc_axes sc_axes_abs(sc_axes a) { return (sc_axes)((sc_axes_bits)a & ~SC_SIGN_BIT); }

SC_INLINE void sc_beam_start(sc_beam *beam, sc_ray ray, sc_vec3 half_size) {
    sc_axes origin = sc_axes_of(ray.origin), speed = sc_axes_of(ray.direction), half = sc_axes_of(half_size);
    sc_axes_bits signs = (sc_axes_bits)speed & SC_SIGN_BIT;
    sc_axes lead = (sc_axes)((sc_axes_bits)(half + SC_BEAM_SLACK * (1 + half + sc_axes_abs(origin))) | signs);
    sc_axes pace = 1 / (sc_axes)((sc_axes_bits)(sc_axes_abs(speed) + SC_BEAM_SLOWEST) | signs);
    sc_axes front = origin + lead, front_pace = pace * (1 - SC_BEAM_SLACK);
    sc_axes back = origin - lead, back_pace = pace * (1 + SC_BEAM_SLACK);
#pragma GCC unroll 3
    for (int axis = 0; axis < 3; axis++) {
        beam->front[axis] = sc_wide_splat(front[axis]);
        beam->back[axis] = sc_wide_splat(back[axis]);
        beam->front_pace[axis] = sc_wide_splat(front_pace[axis]);
        beam->back_pace[axis] = sc_wide_splat(back_pace[axis]);
        beam->entry_side[axis] = signs[axis] != 0;
    }
}

// Which boxes the beam meets within the length, and at what distance.
SC_INLINE sc_mask sc_beam_meets(const sc_beam *beam, const float sides[2][3][SC_BATCH], int lane,
                                float length, sc_wide *entry) {
    sc_wide in[3], out[3];
#pragma GCC unroll 3
    for (int axis = 0; axis < 3; axis++) {
        size_t side = beam->entry_side[axis];
        in[axis] = (sc_wide_load(sides[side][axis] + lane) - beam->front[axis]) * beam->front_pace[axis];
        out[axis] = (sc_wide_load(sides[side ^ 1][axis] + lane) - beam->back[axis]) * beam->back_pace[axis];
    }
    *entry = sc_wide_max(sc_wide_max(in[0], in[1]), sc_wide_max(in[2], sc_wide_splat(0)));
    return *entry <= sc_wide_min(sc_wide_min(out[0], out[1]), sc_wide_min(out[2], sc_wide_splat(length)));
}

// The same for a whole batch, with a bit for each box.
SC_INLINE uint32_t sc_boxes_along(const float sides[2][3][SC_BATCH], const sc_beam *beam, float length,
                                  float entries[SC_BATCH]) {
    uint32_t slots = 0;
    for (int lane = 0; lane < SC_BATCH; lane += SC_LANES) {
        sc_wide entry;
        slots |= sc_mask_bits(sc_beam_meets(beam, sides, lane, length, &entry)) << lane;
        sc_wide_store(entries + lane, entry);
    }
    return slots;
}

// A bit for each of the boxes that touches `box`.
SC_INLINE uint32_t sc_boxes_touching(const float sides[2][3][SC_BATCH], sc_bounds box) {
    uint32_t slots = 0;
    for (int lane = 0; lane < SC_BATCH; lane += SC_LANES) {
        sc_wide3 low = sc_wide3_load((const float *)sides[0], lane);
        sc_wide3 high = sc_wide3_load((const float *)sides[1], lane);
        sc_mask touching = (low.x <= box.max.x) & (low.y <= box.max.y) & (low.z <= box.max.z) &
                           (high.x >= box.min.x) & (high.y >= box.min.y) & (high.z >= box.min.z);
        slots |= sc_mask_bits(touching) << lane;
    }
    return slots;
}

// A child in the low half, and in the high half the bits of its distance along the beam. No distance is
// negative, so steps compare as their distances do.
typedef uint64_t sc_walk_step;

SC_INLINE sc_walk_step sc_step_at(float distance, uint32_t child) {
    uint32_t bits;
    memcpy(&bits, &distance, sizeof bits);
    return (uint64_t)bits << 32 | child;
}

typedef struct sc_walk {
    const sc_bvh_node *nodes;
    const sc_triangle_batch *batches; // the leaves of a mesh, to fetch ahead; NULL for a tree
    size_t count;
    sc_walk_step *pending;
} sc_walk;

typedef sc_walk_step sc_walk_room[SC_BVH_DEEPEST * SC_BVH_WIDTH];

SC_INLINE sc_walk sc_walk_from(const sc_bvh_node *nodes, uint32_t root, sc_walk_room room) {
    room[0] = root;
    return (sc_walk){nodes, NULL, 1, room};
}

SC_INLINE sc_walk sc_walk_through(const sc_triangle_mesh *mesh, sc_walk_room room) {
    room[0] = 0;
    return (sc_walk){mesh->nodes, mesh->batches, 1, room};
}

// Waiting for memory is a third of the time of a ray, so a child is asked for as soon as it is known.
SC_INLINE void sc_fetch_ahead(const sc_walk *walk, uint32_t child, size_t size) {
    if (!walk->batches) return;
    const char *start = child & SC_BVH_LEAF ? (const char *)&walk->batches[(child & ~SC_BVH_LEAF) / SC_BATCH]
                                            : (const char *)&walk->nodes[child];
#pragma GCC unroll 5
    for (size_t offset = 0; offset < size; offset += SC_CACHE_LINE) __builtin_prefetch(start + offset);
}

// To the lowest of the slots.
SC_INLINE sc_walk_step sc_step_to(const sc_walk *walk, const sc_bvh_node *node, uint32_t slots,
                                  const float entries[SC_BATCH]) {
    uint64_t slot = (uint64_t)__builtin_ctzll(slots);
    sc_fetch_ahead(walk, node->children[slot], sizeof(sc_bvh_node));
    return sc_step_at(entries[slot], node->children[slot]);
}

// A bit for each child on a layer of the mask. A NULL mask passes all.
SC_INLINE uint32_t sc_children_on(const sc_bvh_node *node, const uint32_t *mask) {
    if (!mask) return UINT32_MAX;
    uint32_t slots = 0;
    for (int lane = 0; lane < SC_BATCH; lane += SC_LANES) {
        sc_mask layers;
        memcpy(&layers, node->layers + lane, sizeof layers);
        slots |= sc_mask_bits((layers & (int32_t)*mask) != 0) << lane;
    }
    return slots;
}

// The next leaf that touches the box, without its SC_BVH_LEAF bit.
SC_INLINE bool sc_walk_within(sc_walk *walk, sc_bounds box, const uint32_t *mask, uint32_t *leaf) {
    while (walk->count > 0) {
        uint32_t child = (uint32_t)walk->pending[--walk->count];
        if (child == SC_BVH_NONE) continue; // an endless box touches even the empty slots
        if (child & SC_BVH_LEAF) {
            *leaf = child & ~SC_BVH_LEAF;
            return true;
        }
        const sc_bvh_node *node = &walk->nodes[child];
        SC_BITS(slot, sc_boxes_touching(node->sides, box) & sc_children_on(node, mask)) {
            if (node->children[slot] != SC_BVH_NONE)
                sc_fetch_ahead(walk, node->children[slot], sizeof(sc_triangle_batch));
            walk->pending[walk->count++] = node->children[slot];
        }
    }
    return false;
}

// Returns the nearest of the children in `slots`, and keeps the others for later. They are not sorted:
// the branches that would take cost more than the few visits they would save.
SC_INLINE uint32_t sc_walk_choose(sc_walk *walk, const sc_bvh_node *node, uint32_t slots,
                                  const float entries[SC_BATCH]) {
    sc_walk_step nearest = sc_step_to(walk, node, slots, entries);
    for (slots &= slots - 1; slots; slots &= slots - 1) {
        sc_walk_step step = sc_step_to(walk, node, slots, entries);
        walk->pending[walk->count++] = SC_MAX(step, nearest);
        nearest = SC_MIN(step, nearest);
    }
    return (uint32_t)nearest;
}

// The next leaf that the beam meets within the length, without its SC_BVH_LEAF bit.
SC_INLINE bool sc_walk_along(sc_walk *walk, const sc_beam *beam, float length, const uint32_t *mask,
                             uint32_t *leaf) {
    if (!(length >= 0)) return false;
    while (walk->count > 0) {
        sc_walk_step step = walk->pending[--walk->count];
        if (step > sc_step_at(length, UINT32_MAX)) continue;
        // Only a beam with a NaN in it meets an empty slot.
        for (uint32_t child = (uint32_t)step; child != SC_BVH_NONE;) {
            if (child & SC_BVH_LEAF) {
                *leaf = child & ~SC_BVH_LEAF;
                return true;
            }
            const sc_bvh_node *node = &walk->nodes[child];
            float entries[SC_BATCH];
            uint32_t slots = sc_boxes_along(node->sides, beam, length, entries) & sc_children_on(node, mask);
            if (!slots) break;
            child = sc_walk_choose(walk, node, slots, entries);
        }
    }
    return false;
}
