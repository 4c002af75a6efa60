// Builds the bodies' broad phase: a linear BVH over their AABBs, in Morton order.
#include "physics/bodies/broad_phase.h"

#include "base/sort.h"

enum {
    SORTING_INTERVAL = 16, // ticks; in between, the order only grows a little worse
    AXIS_BITS = 13,
    NUMBER_BITS = 64 - 3 * AXIS_BITS,
    LEAF_GRAIN = 64,
};

// Puts two zeros after each bit.
static uint64_t spread_bits(uint64_t bits) {
    bits = (bits | bits << 16) & 0x0000FF0000FFu;
    bits = (bits | bits << 8) & 0x00F00F00F00Fu;
    bits = (bits | bits << 4) & 0x0C30C30C30C3u;
    return (bits | bits << 2) & 0x249249249249u;
}

static void sort_boxes(sc_body_broad_phase *broad_phase) {
    uint32_t count = broad_phase->boxes.count;
    SC_ASSERT(count < 1u << NUMBER_BITS, "too many moving colliders: %u", count);
    sc_bounds all = SC_NO_BOUNDS;
    SC_ITEMS(box, broad_phase->boxes) all = sc_bounds_with(all, sc_bounds_center(*box));
    sc_vec3 size = sc_minus(all.max, all.min);
    float scale = ((1 << AXIS_BITS) - 1) / sc_max(sc_max(size.x, size.y), sc_max(size.z, 1));

    SC_RESIZE(broad_phase->order, count);
    SC_RESIZE(broad_phase->sorting, count);
    for (uint32_t i = 0; i < count; i++) {
        sc_vec3 cell = sc_scaled(sc_minus(sc_bounds_center(broad_phase->boxes.items[i]), all.min), scale);
        uint64_t code = spread_bits((uint32_t)sc_to_int(cell.x)) |
                        spread_bits((uint32_t)sc_to_int(cell.y)) << 1 |
                        spread_bits((uint32_t)sc_to_int(cell.z)) << 2;
        broad_phase->order.items[i] = code << NUMBER_BITS | i;
    }
    sc_sort_words(broad_phase->order.items, count, broad_phase->sorting.items);
    broad_phase->ticks_since_sorting = 0;
}

static void set_child(sc_broad_phase_node *node, uint32_t child, sc_bounds box, int32_t last,
                      int32_t last_restless) {
    node->min[0][child] = box.min.x;
    node->min[1][child] = box.min.y;
    node->min[2][child] = box.min.z;
    node->max[0][child] = box.max.x;
    node->max[1][child] = box.max.y;
    node->max[2][child] = box.max.z;
    node->last[SC_ALL_BOXES][child] = last;
    node->last[SC_RESTLESS_BOXES][child] = last_restless;
}

static void fill_leaves(void *context, uint32_t begin, uint32_t end, uint32_t worker) {
    (void)worker;
    const sc_body_broad_phase *broad_phase = context;
    for (uint32_t at = begin * SC_BATCH; at < end * SC_BATCH; at++) {
        sc_broad_phase_node *leaf = &broad_phase->nodes.items[at / SC_BATCH];
        if (at < broad_phase->order.count) {
            int32_t number = (int32_t)(broad_phase->order.items[at] & ((1u << NUMBER_BITS) - 1));
            set_child(leaf, at % SC_BATCH, broad_phase->boxes.items[number], number,
                      broad_phase->calm.items[number] ? -1 : number);
        } else {
            set_child(leaf, at % SC_BATCH, SC_NO_BOUNDS, -1, -1);
        }
    }
}

static void adopt(sc_broad_phase_node *parent, uint32_t child, const sc_broad_phase_node *node) {
    sc_bounds box = SC_NO_BOUNDS;
    int32_t last = -1, last_restless = -1;
    for (int i = 0; node && i < SC_BATCH; i++) {
        box.min = sc_vec3_min(box.min, sc_v3(node->min[0][i], node->min[1][i], node->min[2][i]));
        box.max = sc_vec3_max(box.max, sc_v3(node->max[0][i], node->max[1][i], node->max[2][i]));
        last = SC_MAX(last, node->last[SC_ALL_BOXES][i]);
        last_restless = SC_MAX(last_restless, node->last[SC_RESTLESS_BOXES][i]);
    }
    set_child(parent, child, box, last, last_restless);
}

// Gives parents to the nodes from `first` to the last.
static void add_level(sc_body_broad_phase *broad_phase, uint32_t first) {
    for (uint32_t end = broad_phase->nodes.count; first < end; first += SC_BATCH) {
        SC_RESIZE(broad_phase->nodes, broad_phase->nodes.count + 1);
        SC_PUSH(broad_phase->first_children, first);
        for (uint32_t child = 0; child < SC_BATCH; child++) {
            const sc_broad_phase_node *node =
                first + child < end ? &broad_phase->nodes.items[first + child] : NULL;
            adopt(&SC_LAST(broad_phase->nodes), child, node);
        }
    }
}

void sc_body_broad_phase_build(sc_body_broad_phase *broad_phase, sc_pool *pool) {
    bool is_stale = ++broad_phase->ticks_since_sorting >= SORTING_INTERVAL;
    if (is_stale || broad_phase->order.count != broad_phase->boxes.count) sort_boxes(broad_phase);

    broad_phase->leaf_count = broad_phase->boxes.count / SC_BATCH + 1;
    SC_RESIZE(broad_phase->nodes, broad_phase->leaf_count);
    SC_RESIZE(broad_phase->first_children, broad_phase->leaf_count);
    sc_pool_run(pool, broad_phase->leaf_count, LEAF_GRAIN, fill_leaves, broad_phase);
    for (uint32_t first = 0; broad_phase->nodes.count - first > 1;) {
        uint32_t end = broad_phase->nodes.count;
        add_level(broad_phase, first);
        first = end;
    }
}

void sc_body_broad_phase_release(sc_body_broad_phase *broad_phase) {
    SC_RELEASE(broad_phase->boxes);
    SC_RELEASE(broad_phase->calm);
    SC_RELEASE(broad_phase->order);
    SC_RELEASE(broad_phase->sorting);
    SC_RELEASE(broad_phase->nodes);
    SC_RELEASE(broad_phase->first_children);
}
