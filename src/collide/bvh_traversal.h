// BVH traversal by ray, swept AABB or AABB, for *_wide.c files. A traversal hands out one leaf at a time:
//
//     sc_traversal_stack stack;
//     sc_traversal traversal = sc_traverse_tree(nodes, root, stack);
//     for (uint32_t leaf; sc_next_leaf_along(&traversal, &swept, length, &mask, &leaf);) ...
#pragma once

#include "base/wide.h"
#include "collide/kernels.h"

// An AABB that moves along a ray, prepared for the slab test. Rounding can add a hit, but never lose one.
typedef struct sc_swept_aabb {
    sc_wide front[3], back[3];                 // its leading and trailing sides on each axis
    sc_wide front_inverse[3], back_inverse[3]; // distance along the ray for each metre along the axis
    size_t entry_side[3];                      // which side of a box it meets first: 0 is the low one
} sc_swept_aabb;

#define SC_SLAB_SLACK 1e-6f    // of a coordinate or a distance: several times their rounding error
#define SC_SLAB_SLOWEST 1e-18f // added to each part of a direction, to keep its inverse finite

// x, y and z in one vector, as floats or as their bits.
typedef float sc_axes __attribute__((vector_size(16)));
typedef uint32_t sc_axes_bits __attribute__((vector_size(16)));

#define SC_SIGN_BIT 0x80000000u

SC_INLINE sc_axes sc_axes_of(sc_vec3 a) { return (sc_axes){a.x, a.y, a.z, 0}; }
SC_INLINE sc_axes sc_axes_abs(sc_axes a) { return (sc_axes)((sc_axes_bits)a & ~SC_SIGN_BIT); }

SC_INLINE void sc_swept_aabb_start(sc_swept_aabb *swept, sc_ray ray, sc_vec3 half_size) {
    sc_axes origin = sc_axes_of(ray.origin), speed = sc_axes_of(ray.direction), half = sc_axes_of(half_size);
    sc_axes_bits signs = (sc_axes_bits)speed & SC_SIGN_BIT;
    sc_axes lead = (sc_axes)((sc_axes_bits)(half + SC_SLAB_SLACK * (1 + half + sc_axes_abs(origin))) | signs);
    sc_axes inverse = 1 / (sc_axes)((sc_axes_bits)(sc_axes_abs(speed) + SC_SLAB_SLOWEST) | signs);
    sc_axes front = origin + lead, front_inverse = inverse * (1 - SC_SLAB_SLACK);
    sc_axes back = origin - lead, back_inverse = inverse * (1 + SC_SLAB_SLACK);
#pragma GCC unroll 3
    for (int axis = 0; axis < 3; axis++) {
        swept->front[axis] = sc_wide_splat(front[axis]);
        swept->back[axis] = sc_wide_splat(back[axis]);
        swept->front_inverse[axis] = sc_wide_splat(front_inverse[axis]);
        swept->back_inverse[axis] = sc_wide_splat(back_inverse[axis]);
        swept->entry_side[axis] = signs[axis] != 0;
    }
}

// The slab test: which boxes the swept AABB hits within `length`, and at what distance it enters each.
SC_INLINE sc_mask sc_slab_test(const sc_swept_aabb *swept, const float sides[2][3][SC_BATCH], int lane,
                               float length, sc_wide *entry) {
    sc_wide in[3], out[3];
#pragma GCC unroll 3
    for (int axis = 0; axis < 3; axis++) {
        size_t side = swept->entry_side[axis];
        in[axis] = (sc_wide_load(sides[side][axis] + lane) - swept->front[axis]) * swept->front_inverse[axis];
        out[axis] =
            (sc_wide_load(sides[side ^ 1][axis] + lane) - swept->back[axis]) * swept->back_inverse[axis];
    }
    *entry = sc_wide_max(sc_wide_max(in[0], in[1]), sc_wide_max(in[2], sc_wide_splat(0)));
    return *entry <= sc_wide_min(sc_wide_min(out[0], out[1]), sc_wide_min(out[2], sc_wide_splat(length)));
}

// The slab test for a whole batch. Returns a bit for each box that is hit.
SC_INLINE uint32_t sc_boxes_along(const float sides[2][3][SC_BATCH], const sc_swept_aabb *swept, float length,
                                  float entries[SC_BATCH]) {
    uint32_t slots = 0;
    for (int lane = 0; lane < SC_BATCH; lane += SC_LANES) {
        sc_wide entry;
        slots |= sc_mask_bits(sc_slab_test(swept, sides, lane, length, &entry)) << lane;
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

// An entry of the traversal stack: a child in the low half, and the bits of its entry distance in the high
// half. No distance is negative, so entries compare as their distances do.
typedef uint64_t sc_traversal_entry;

SC_INLINE sc_traversal_entry sc_traversal_entry_at(float distance, uint32_t child) {
    uint32_t bits;
    memcpy(&bits, &distance, sizeof bits);
    return (uint64_t)bits << 32 | child;
}

typedef struct sc_traversal {
    const sc_bvh_node *nodes;
    const sc_triangle_batch *batches; // the leaves of a mesh, to fetch ahead; NULL for a tree
    size_t count;
    sc_traversal_entry *pending;
} sc_traversal;

typedef sc_traversal_entry sc_traversal_stack[SC_BVH_DEEPEST * SC_BVH_WIDTH];

SC_INLINE sc_traversal sc_traverse_tree(const sc_bvh_node *nodes, uint32_t root, sc_traversal_stack stack) {
    stack[0] = root;
    return (sc_traversal){nodes, NULL, 1, stack};
}

SC_INLINE sc_traversal sc_traverse_mesh(const sc_triangle_mesh *mesh, sc_traversal_stack stack) {
    stack[0] = 0;
    return (sc_traversal){mesh->nodes, mesh->batches, 1, stack};
}

// Cache misses are a third of the time of a ray, so a child is prefetched as soon as it is known.
SC_INLINE void sc_traversal_prefetch(const sc_traversal *traversal, uint32_t child, size_t size) {
    if (!traversal->batches) return;
    const char *start = child & SC_BVH_LEAF
                            ? (const char *)&traversal->batches[(child & ~SC_BVH_LEAF) / SC_BATCH]
                            : (const char *)&traversal->nodes[child];
#pragma GCC unroll 5
    for (size_t offset = 0; offset < size; offset += SC_CACHE_LINE) __builtin_prefetch(start + offset);
}

// The stack entry for the child in the lowest of `slots`.
SC_INLINE sc_traversal_entry sc_traversal_entry_for(const sc_traversal *traversal, const sc_bvh_node *node,
                                                    uint32_t slots, const float entries[SC_BATCH]) {
    uint64_t slot = (uint64_t)__builtin_ctzll(slots);
    sc_traversal_prefetch(traversal, node->children[slot], sizeof(sc_bvh_node));
    return sc_traversal_entry_at(entries[slot], node->children[slot]);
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
SC_INLINE bool sc_next_leaf_within(sc_traversal *traversal, sc_bounds box, const uint32_t *mask,
                                   uint32_t *leaf) {
    while (traversal->count > 0) {
        uint32_t child = (uint32_t)traversal->pending[--traversal->count];
        if (child == SC_BVH_NONE) continue; // an endless box touches even the empty slots
        if (child & SC_BVH_LEAF) {
            *leaf = child & ~SC_BVH_LEAF;
            return true;
        }
        const sc_bvh_node *node = &traversal->nodes[child];
        SC_BITS(slot, sc_boxes_touching(node->sides, box) & sc_children_on(node, mask)) {
            if (node->children[slot] != SC_BVH_NONE)
                sc_traversal_prefetch(traversal, node->children[slot], sizeof(sc_triangle_batch));
            traversal->pending[traversal->count++] = node->children[slot];
        }
    }
    return false;
}

// Returns the nearest of the children in `slots`, and keeps the others for later. They are not sorted:
// the branches that would take cost more than the few visits they would save.
SC_INLINE uint32_t sc_traversal_descend(sc_traversal *traversal, const sc_bvh_node *node, uint32_t slots,
                                        const float entries[SC_BATCH]) {
    sc_traversal_entry nearest = sc_traversal_entry_for(traversal, node, slots, entries);
    for (slots &= slots - 1; slots; slots &= slots - 1) {
        sc_traversal_entry step = sc_traversal_entry_for(traversal, node, slots, entries);
        traversal->pending[traversal->count++] = SC_MAX(step, nearest);
        nearest = SC_MIN(step, nearest);
    }
    return (uint32_t)nearest;
}

// The next leaf that the swept AABB hits within `length`, without its SC_BVH_LEAF bit.
SC_INLINE bool sc_next_leaf_along(sc_traversal *traversal, const sc_swept_aabb *swept, float length,
                                  const uint32_t *mask, uint32_t *leaf) {
    if (!(length >= 0)) return false;
    while (traversal->count > 0) {
        sc_traversal_entry step = traversal->pending[--traversal->count];
        if (step > sc_traversal_entry_at(length, UINT32_MAX)) continue;
        // Only a ray with a NaN in it hits an empty slot.
        for (uint32_t child = (uint32_t)step; child != SC_BVH_NONE;) {
            if (child & SC_BVH_LEAF) {
                *leaf = child & ~SC_BVH_LEAF;
                return true;
            }
            const sc_bvh_node *node = &traversal->nodes[child];
            float entries[SC_BATCH];
            uint32_t slots = sc_boxes_along(node->sides, swept, length, entries) & sc_children_on(node, mask);
            if (!slots) break;
            child = sc_traversal_descend(traversal, node, slots, entries);
        }
    }
    return false;
}
