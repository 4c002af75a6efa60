// The mid phase of a mesh: capsule casts through its BVH, and the triangles in an AABB or along a path.
#include "collide/capsule_lanes.h"
#include "collide/kernels.h"

bool SC_THIS_KERNEL(sc_mesh_sweep_capsule)(const sc_triangle_mesh *mesh, const sc_capsule *capsule,
                                           sc_vec3 direction, float length, sc_shape_hit *hit) {
    sc_capsule_sweep sweep;
    sc_sweep_start(&sweep, *capsule, direction, length);
    sc_traversal_stack stack;
    sc_traversal traversal = sc_traverse_mesh(mesh, stack);
    for (uint32_t last; sc_next_leaf_along(&traversal, &sweep.swept, sweep.best.hit.distance, NULL, &last);) {
        sc_sweep_targets targets = {.batch = &mesh->batches[last / SC_BATCH], .count = last % SC_BATCH + 1};
        sc_sweep_batch(&sweep, targets);
    }
    if (!sc_sweep_finish(&sweep)) return false;
    *hit = sweep.best.hit;
    return true;
}

void SC_THIS_KERNEL(sc_mesh_visit_within)(const sc_triangle_mesh *mesh, sc_bounds box,
                                          sc_triangle_visitor *visit, void *context) {
    sc_traversal_stack stack;
    sc_traversal traversal = sc_traverse_mesh(mesh, stack);
    for (uint32_t last; sc_next_leaf_within(&traversal, box, NULL, &last);) {
        const sc_triangle_batch *batch = &mesh->batches[last / SC_BATCH];
        const sc_batch_bounds bounds = sc_batch_bounds_of(batch);
        SC_BITS(slot, sc_boxes_touching(bounds.sides, box) & sc_slots_up_to(last)) {
            sc_triangle triangle = sc_batch_get(batch, (uint32_t)slot);
            if (!visit(context, &triangle, batch->indices[slot])) return;
        }
    }
}

void SC_THIS_KERNEL(sc_mesh_visit_along)(const sc_triangle_mesh *mesh, sc_ray ray, sc_vec3 half_size,
                                         sc_triangle_cast_visitor *visit, void *context) {
    sc_swept_aabb swept;
    sc_swept_aabb_start(&swept, ray, half_size);
    sc_traversal_stack stack;
    sc_traversal traversal = sc_traverse_mesh(mesh, stack);
    for (uint32_t last; sc_next_leaf_along(&traversal, &swept, ray.length, NULL, &last);) {
        const sc_triangle_batch *batch = &mesh->batches[last / SC_BATCH];
        const sc_batch_bounds bounds = sc_batch_bounds_of(batch);
        float entries[SC_BATCH];
        SC_BITS(slot, sc_boxes_along(bounds.sides, &swept, ray.length, entries) & sc_slots_up_to(last)) {
            if (entries[slot] > ray.length) continue;
            sc_triangle triangle = sc_batch_get(batch, (uint32_t)slot);
            ray.length = visit(context, &triangle, batch->indices[slot]);
        }
    }
}
