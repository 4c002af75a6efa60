// Finds overlapping pairs in the bodies' broad phase, testing all the children of a node at once.
#include "physics/bodies/broad_phase.h"

enum { MOST_PENDING = 10 * SC_BATCH }; // ten levels hold more boxes than there can be

SC_INLINE uint32_t children_touching(const sc_broad_phase_node *node, sc_wide3 min, sc_wide3 max,
                                     int32_t least, sc_pair_filter which) {
    uint32_t bits = 0;
    for (int lane = 0; lane < SC_BATCH; lane += SC_LANES) {
        sc_wide3 low = sc_wide3_load((const float *)node->min, lane);
        sc_wide3 high = sc_wide3_load((const float *)node->max, lane);
        sc_mask last;
        memcpy(&last, node->last[which] + lane, sizeof last);
        sc_mask touching = (low.x <= max.x) & (low.y <= max.y) & (low.z <= max.z) & //
                           (high.x >= min.x) & (high.y >= min.y) & (high.z >= min.z);
        bits |= sc_mask_bits(touching & (last >= least)) << lane;
    }
    return bits;
}

void SC_THIS_KERNEL(sc_body_broad_phase_pairs)(const sc_body_broad_phase *broad_phase, uint32_t number,
                                               uint32_t least, sc_pair_filter which, sc_words *found) {
    const sc_bounds *box = &broad_phase->boxes.items[number];
    sc_wide3 min = sc_wide3_splat(box->min), max = sc_wide3_splat(box->max);
    uint32_t pending[MOST_PENDING], pending_count = 0;
    pending[pending_count++] = broad_phase->nodes.count - 1;
    while (pending_count > 0) {
        uint32_t index = pending[--pending_count];
        const sc_broad_phase_node *node = &broad_phase->nodes.items[index];
        uint32_t touching = children_touching(node, min, max, (int32_t)least, which);
        if (index < broad_phase->leaf_count) {
            SC_RESERVE(*found, found->count + SC_BATCH);
            SC_BITS(child, touching) found->items[found->count++] = (uint32_t)node->last[which][child];
        } else {
            uint32_t first = broad_phase->first_children.items[index];
            SC_BITS(child, touching) pending[pending_count++] = first + (uint32_t)child;
        }
    }
}
