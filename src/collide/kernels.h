// The SIMD kernels of the collision module, and the data that they share with its scalar code.
#pragma once

#include "base/cpu.h"
#include "collide/aabb_tree.h"
#include "collide/bvh.h"
#include "collide/mesh.h"
#include "collide/triangle_batch.h"
#include "collide/triangle_set.h"

enum { SC_CACHE_LINE = 64 };

// One block of memory, which the arrays follow.
struct sc_triangle_mesh {
    sc_bvh_node *nodes; // a leaf is the slot of the last triangle in its batch
    sc_triangle_batch *batches;
    uint32_t *slots; // of each triangle: its batch × SC_BATCH + its place there
    uint32_t count;
    sc_bounds bounds;
};

// A bit for each triangle of a leaf.
static inline uint32_t sc_slots_up_to(uint32_t last) { return (2u << last % SC_BATCH) - 1; }

// Returns the length of the ray that is still to be searched.
typedef float sc_triangle_cast_visitor(void *context, const sc_triangle *triangle, uint32_t index);

// These work in the mesh's own space. A ray's hit lacks its point.
SC_DECLARE_KERNEL(bool, sc_mesh_raycast, const sc_triangle_mesh *mesh, const sc_ray *ray, sc_shape_hit *hit);
SC_DECLARE_KERNEL(bool, sc_mesh_sweep_capsule, const sc_triangle_mesh *mesh, const sc_capsule *capsule,
                  sc_vec3 direction, float length, sc_shape_hit *hit);
SC_DECLARE_KERNEL(void, sc_mesh_visit_within, const sc_triangle_mesh *mesh, sc_bounds box,
                  sc_triangle_visitor *visit, void *context);
SC_DECLARE_KERNEL(void, sc_mesh_visit_along, const sc_triangle_mesh *mesh, sc_ray ray, sc_vec3 half_size,
                  sc_triangle_cast_visitor *visit, void *context);

SC_DECLARE_KERNEL(uint32_t, sc_triangle_set_find_contacts, const sc_triangle_set *set,
                  const sc_capsule *capsule, float reach, sc_triangle_hit *contacts);

// A leaf of a tree is an id.
SC_DECLARE_KERNEL(void, sc_aabb_tree_visit_within, const sc_bvh_node *nodes, uint32_t root, sc_bounds box,
                  uint32_t mask, sc_aabb_tree_visitor *visit, void *context);
SC_DECLARE_KERNEL(void, sc_aabb_tree_visit_along, const sc_bvh_node *nodes, uint32_t root, sc_ray ray,
                  sc_vec3 half_size, uint32_t mask, sc_aabb_tree_cast_visitor *visit, void *context);

// The slot whose box would grow least by taking in `box`.
SC_DECLARE_KERNEL(uint32_t, sc_aabb_tree_best_slot, const sc_bvh_node *node, const sc_bounds *box);
