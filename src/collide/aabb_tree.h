// A dynamic AABB tree, for the broad phase: boxes come, go and move. The caller names each by a small number,
// such as an entity's index; memory grows with the largest.
//
//     sc_aabb_tree_set(tree, id, sc_shape_bounds(&shape), layers);
//     sc_aabb_tree_query(tree, blast, SC_ALL_LAYERS, damage, &context);
//
// The tree holds exactly the boxes it is given, so which ones a query finds never depends on its history.
// The order does: sort what you find, and break ties by id. Queries allocate nothing, and may run on many
// threads while nothing changes the tree.
#pragma once

#include <scoria/collide.h>

typedef struct sc_aabb_tree sc_aabb_tree;

sc_aabb_tree *sc_aabb_tree_create(void);
void sc_aabb_tree_destroy(sc_aabb_tree *tree);
void sc_aabb_tree_clear(sc_aabb_tree *tree); // keeps its memory

// Adds the box, or moves it if the id is there. A move among its neighbours only writes the box.
void sc_aabb_tree_set(sc_aabb_tree *tree, uint32_t id, sc_bounds box, uint32_t layers);
void sc_aabb_tree_remove(sc_aabb_tree *tree, uint32_t id); // does nothing if it is not there

bool sc_aabb_tree_has(const sc_aabb_tree *tree, uint32_t id);
sc_bounds sc_aabb_tree_box(const sc_aabb_tree *tree, uint32_t id);
uint32_t sc_aabb_tree_count(const sc_aabb_tree *tree);

// Arranges the tree afresh for the fastest queries: worth calling after adding a level. The tree also does
// this by itself when enough has changed.
void sc_aabb_tree_rebuild(sc_aabb_tree *tree);

// Returns whether to go on.
typedef bool sc_aabb_tree_visitor(void *context, uint32_t id);

// Visits the boxes that touch `box` and are on a layer of `mask`.
void sc_aabb_tree_query(const sc_aabb_tree *tree, sc_bounds box, uint32_t mask, sc_aabb_tree_visitor *visit,
                        void *context);

// Returns the length that is still to be searched: `length`, the distance of a nearer hit, or -1 to stop.
typedef float sc_aabb_tree_cast_visitor(void *context, uint32_t id, float length);

// Moves a box of `half_size` (zero for a ray) along the ray, and visits the boxes it may meet, roughly
// nearest first. Those at exactly the remaining length are still visited.
void sc_aabb_tree_cast(const sc_aabb_tree *tree, sc_ray ray, sc_vec3 half_size, uint32_t mask,
                       sc_aabb_tree_cast_visitor *visit, void *context);
