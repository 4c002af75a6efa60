// The SIMD kernels of the dynamic AABB tree: its queries, and its choice of where a new box goes.
#include "collide/bvh_traversal.h"
#include "collide/kernels.h"

void SC_THIS_KERNEL(sc_aabb_tree_visit_within)(const sc_bvh_node *nodes, uint32_t root, sc_bounds box,
                                               uint32_t mask, sc_aabb_tree_visitor *visit, void *context) {
    sc_traversal_stack stack;
    sc_traversal traversal = sc_traverse_tree(nodes, root, stack);
    for (uint32_t id; sc_next_leaf_within(&traversal, box, &mask, &id);) {
        if (!visit(context, id)) return;
    }
}

void SC_THIS_KERNEL(sc_aabb_tree_visit_along)(const sc_bvh_node *nodes, uint32_t root, sc_ray ray,
                                              sc_vec3 half_size, uint32_t mask,
                                              sc_aabb_tree_cast_visitor *visit, void *context) {
    sc_swept_aabb swept;
    sc_swept_aabb_start(&swept, ray, half_size);
    sc_traversal_stack stack;
    sc_traversal traversal = sc_traverse_tree(nodes, root, stack);
    for (uint32_t id; sc_next_leaf_along(&traversal, &swept, ray.length, &mask, &id);) {
        ray.length = visit(context, id, ray.length);
    }
}

SC_INLINE sc_wide half_area(sc_wide3 size) { return size.x * size.y + size.y * size.z + size.z * size.x; }

#define SIZE_PENALTY 0.01f // of a box's area: among those that need not grow, it favours the smallest

uint32_t SC_THIS_KERNEL(sc_aabb_tree_best_slot)(const sc_bvh_node *node, const sc_bounds *box) {
    sc_wide3 min = sc_wide3_splat(box->min), max = sc_wide3_splat(box->max);
    float costs[SC_BATCH];
    for (int lane = 0; lane < SC_BATCH; lane += SC_LANES) {
        sc_wide3 low = sc_wide3_load((const float *)node->sides[0], lane);
        sc_wide3 high = sc_wide3_load((const float *)node->sides[1], lane);
        sc_wide3 grown = {sc_wide_max(high.x, max.x) - sc_wide_min(low.x, min.x),
                          sc_wide_max(high.y, max.y) - sc_wide_min(low.y, min.y),
                          sc_wide_max(high.z, max.z) - sc_wide_min(low.z, min.z)};
        sc_wide cost = half_area(grown) - half_area(sc_wide3_minus(high, low)) * (1 - SIZE_PENALTY);
        sc_wide_store(costs + lane, sc_wide_select(low.x <= high.x, cost, sc_wide_splat(INFINITY)));
    }
    uint32_t best = 0;
    for (uint32_t slot = 1; slot < SC_BATCH; slot++) best = costs[slot] < costs[best] ? slot : best;
    return best;
}
