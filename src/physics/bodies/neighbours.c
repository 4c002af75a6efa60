#include "physics/bodies/neighbours.h"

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

static void sort_boxes(sc_neighbours *neighbours) {
    uint32_t count = neighbours->boxes.count;
    SC_ASSERT(count < 1u << NUMBER_BITS, "too many moving colliders: %u", count);
    sc_bounds all = SC_NO_BOUNDS;
    SC_ITEMS(box, neighbours->boxes) all = sc_bounds_with(all, sc_bounds_center(*box));
    sc_vec3 size = sc_minus(all.max, all.min);
    float scale = ((1 << AXIS_BITS) - 1) / sc_max(sc_max(size.x, size.y), sc_max(size.z, 1));

    SC_RESIZE(neighbours->order, count);
    SC_RESIZE(neighbours->scratch, count);
    for (uint32_t i = 0; i < count; i++) {
        sc_vec3 cell = sc_scaled(sc_minus(sc_bounds_center(neighbours->boxes.items[i]), all.min), scale);
        uint64_t code = spread_bits((uint32_t)sc_to_int(cell.x)) |
                        spread_bits((uint32_t)sc_to_int(cell.y)) << 1 |
                        spread_bits((uint32_t)sc_to_int(cell.z)) << 2;
        neighbours->order.items[i] = code << NUMBER_BITS | i;
    }
    sc_sort_words(neighbours->order.items, count, neighbours->scratch.items);
    neighbours->ticks_since_sorting = 0;
}

static void set_child(sc_neighbour_node *node, uint32_t child, sc_bounds box, int32_t last,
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
    const sc_neighbours *neighbours = context;
    for (uint32_t at = begin * SC_BATCH; at < end * SC_BATCH; at++) {
        sc_neighbour_node *leaf = &neighbours->nodes.items[at / SC_BATCH];
        if (at < neighbours->order.count) {
            int32_t number = (int32_t)(neighbours->order.items[at] & ((1u << NUMBER_BITS) - 1));
            set_child(leaf, at % SC_BATCH, neighbours->boxes.items[number], number,
                      neighbours->calm.items[number] ? -1 : number);
        } else {
            set_child(leaf, at % SC_BATCH, SC_NO_BOUNDS, -1, -1);
        }
    }
}

static void adopt(sc_neighbour_node *parent, uint32_t child, const sc_neighbour_node *node) {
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
static void add_level(sc_neighbours *neighbours, uint32_t first) {
    for (uint32_t end = neighbours->nodes.count; first < end; first += SC_BATCH) {
        SC_RESIZE(neighbours->nodes, neighbours->nodes.count + 1);
        SC_PUSH(neighbours->first_children, first);
        for (uint32_t child = 0; child < SC_BATCH; child++) {
            const sc_neighbour_node *node =
                first + child < end ? &neighbours->nodes.items[first + child] : NULL;
            adopt(&SC_LAST(neighbours->nodes), child, node);
        }
    }
}

void sc_arrange_neighbours(sc_neighbours *neighbours, sc_pool *pool) {
    bool is_stale = ++neighbours->ticks_since_sorting >= SORTING_INTERVAL;
    if (is_stale || neighbours->order.count != neighbours->boxes.count) sort_boxes(neighbours);

    neighbours->leaf_count = neighbours->boxes.count / SC_BATCH + 1;
    SC_RESIZE(neighbours->nodes, neighbours->leaf_count);
    SC_RESIZE(neighbours->first_children, neighbours->leaf_count);
    sc_pool_run(pool, neighbours->leaf_count, LEAF_GRAIN, fill_leaves, neighbours);
    for (uint32_t first = 0; neighbours->nodes.count - first > 1;) {
        uint32_t end = neighbours->nodes.count;
        add_level(neighbours, first);
        first = end;
    }
}

void sc_neighbours_release(sc_neighbours *neighbours) {
    SC_RELEASE(neighbours->boxes);
    SC_RELEASE(neighbours->calm);
    SC_RELEASE(neighbours->order);
    SC_RELEASE(neighbours->scratch);
    SC_RELEASE(neighbours->nodes);
    SC_RELEASE(neighbours->first_children);
}
