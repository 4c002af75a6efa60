// The eight-way bounding volume hierarchy (BVH) under triangle meshes and AABB trees, and its builder.
#pragma once

#include "base/memory.h"

enum {
    SC_BVH_WIDTH = 8,    // children of a node, and items of a leaf
    SC_BVH_DEEPEST = 80, // levels that a traversal has room for; a fresh build has at most 68
};

#define SC_BVH_LEAF 0x80000000u // set in a child that is not a node
#define SC_BVH_NONE UINT32_MAX

// The children's AABBs lie side by side, for one SIMD test. Children fill a node from its first slot; unused
// slots have inside-out boxes, which nothing hits.
typedef struct sc_bvh_node {
    float sides[2][3][SC_BVH_WIDTH]; // low or high, axis, slot
    uint32_t children[SC_BVH_WIDTH];
    uint32_t layers[SC_BVH_WIDTH]; // of everything below; meshes have no use for them
} sc_bvh_node;

static inline sc_bounds sc_bvh_box(const sc_bvh_node *node, uint32_t slot) {
    return (sc_bounds){{node->sides[0][0][slot], node->sides[0][1][slot], node->sides[0][2][slot]},
                       {node->sides[1][0][slot], node->sides[1][1][slot], node->sides[1][2][slot]}};
}

static inline void sc_bvh_set_box(sc_bvh_node *node, uint32_t slot, sc_bounds box) {
    node->sides[0][0][slot] = box.min.x;
    node->sides[0][1][slot] = box.min.y;
    node->sides[0][2][slot] = box.min.z;
    node->sides[1][0][slot] = box.max.x;
    node->sides[1][1][slot] = box.max.y;
    node->sides[1][2][slot] = box.max.z;
}

sc_bvh_node sc_bvh_empty_node(void);

// Each corner is padded to four floats, to load as one vector.
typedef struct sc_bvh_item {
    sc_vec3 min;
    uint32_t id;
    sc_vec3 max;
    uint32_t layers;
} sc_bvh_item;

typedef struct sc_bvh_leaf {
    uint32_t first, count; // a stretch of the items
} sc_bvh_leaf;

// Starts as {0}, and can be used again. Fill `items`; building reorders them and writes the rest.
typedef struct sc_bvh_builder {
    SC_ARRAY(sc_bvh_item) items;
    SC_ARRAY(sc_bvh_node) nodes;  // the root is first, and parents come before their children
    SC_ARRAY(sc_bvh_leaf) leaves; // a child with SC_BVH_LEAF is an index here
    sc_bounds bounds;
    SC_ARRAY(struct sc_bvh_binary_node) binaries; // scratch
} sc_bvh_builder;

void sc_bvh_build(sc_bvh_builder *builder);
void sc_bvh_release(sc_bvh_builder *builder);
