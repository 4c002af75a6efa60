// Builds a hierarchy from the top down, by the surface area heuristic over a few bins on each axis
// (Wald, "On fast construction of SAH-based bounding volume hierarchies", 2007). A node gets its eight
// children by splitting the largest again and again.
#include "collide/bvh.h"

#include "base/wide.h"

enum {
    BINS = 16,
    DEEPEST_BY_AREA = 24, // below this level, groups are cut in half by count, which bounds the depth
};

#define THINNEST_SPREAD 1e-20f // m: centres closer together than this cannot be told apart by bins

// Here the lanes of a vector are x, y and z, and a fourth that is ignored.
struct box {
    sc_wide min, max;
};

struct group {
    uint32_t first, count;
    struct box box;
    struct box centers; // doubled, which saves halving each
};

// Maps a doubled centre to a bin on each axis.
struct grid {
    sc_wide origin, scale;
};

struct bins {
    struct box boxes[3][BINS];
    uint32_t counts[3][BINS];
};

struct cut {
    int axis, bin; // the items in lower bins go first
    float cost;
};

static struct box no_box(void) { return (struct box){sc_wide_splat(SC_HUGE), sc_wide_splat(-SC_HUGE)}; }

static struct box joined(struct box a, struct box b) {
    return (struct box){sc_wide_min(a.min, b.min), sc_wide_max(a.max, b.max)};
}

static float half_area(struct box box) {
    sc_wide size = box.max - box.min;
    return size[0] * size[1] + size[1] * size[2] + size[2] * size[0];
}

static sc_bounds bounds_of(struct box box) {
    return (sc_bounds){{box.min[0], box.min[1], box.min[2]}, {box.max[0], box.max[1], box.max[2]}};
}

static struct box box_of(const sc_bvh_item *item) {
    const sc_mask coordinates = {-1, -1, -1, 0};
    sc_mask corners[2];
    memcpy(corners, item, sizeof corners);
    return (struct box){(sc_wide)(corners[0] & coordinates), (sc_wide)(corners[1] & coordinates)};
}

static struct group measure(const sc_bvh_item *items, uint32_t first, uint32_t count) {
    struct group group = {first, count, no_box(), no_box()};
    for (uint32_t i = first; i < first + count; i++) {
        struct box box = box_of(&items[i]);
        sc_wide center = box.min + box.max;
        group.box = joined(group.box, box);
        group.centers = joined(group.centers, (struct box){center, center});
    }
    return group;
}

static struct grid grid_over(struct box centers) {
    sc_wide spread = sc_wide_max(centers.max - centers.min, sc_wide_splat(THINNEST_SPREAD));
    return (struct grid){centers.min, BINS / spread};
}

static sc_mask bins_of(struct grid grid, struct box box) {
    sc_wide place = (box.min + box.max - grid.origin) * grid.scale;
    return __builtin_convertvector(sc_wide_clamp(place, sc_wide_splat(0), sc_wide_splat(BINS - 1)), sc_mask);
}

static void fill_bins(struct bins *bins, struct grid grid, const sc_bvh_item *items, uint32_t count) {
    memset(bins->counts, 0, sizeof bins->counts);
    for (int axis = 0; axis < 3; axis++) {
        for (int bin = 0; bin < BINS; bin++) bins->boxes[axis][bin] = no_box();
    }
    for (uint32_t i = 0; i < count; i++) {
        struct box box = box_of(&items[i]);
        sc_mask bin = bins_of(grid, box);
#pragma GCC unroll 3
        for (int axis = 0; axis < 3; axis++) {
            bins->boxes[axis][bin[axis]] = joined(bins->boxes[axis][bin[axis]], box);
            bins->counts[axis][bin[axis]]++;
        }
    }
}

// A leaf takes as long to test half empty as full, so the cost counts whole leaves.
static float cost_of(struct box box, uint32_t count) {
    uint32_t leaves = (count + SC_BVH_WIDTH - 1) / SC_BVH_WIDTH;
    return half_area(box) * (float)leaves;
}

static void consider_axis(const struct bins *bins, int axis, uint32_t total, struct cut *best) {
    float cost_above[BINS];
    struct box box = no_box();
    uint32_t count = 0;
    for (int bin = BINS - 1; bin > 0; bin--) {
        box = joined(box, bins->boxes[axis][bin]);
        count += bins->counts[axis][bin];
        cost_above[bin] = cost_of(box, count);
    }
    box = no_box();
    count = 0;
    for (int bin = 1; bin < BINS; bin++) {
        box = joined(box, bins->boxes[axis][bin - 1]);
        count += bins->counts[axis][bin - 1];
        float cost = cost_of(box, count) + cost_above[bin];
        if (cost < best->cost && count > 0 && count < total) *best = (struct cut){axis, bin, cost};
    }
}

// Reorders the items into the two cheapest groups, and returns the size of the first.
static uint32_t partition(sc_bvh_item *items, uint32_t count, struct grid grid) {
    struct bins bins;
    fill_bins(&bins, grid, items, count);
    struct cut cut = {.cost = SC_HUGE};
    for (int axis = 0; axis < 3; axis++) consider_axis(&bins, axis, count, &cut);
    if (cut.bin == 0) return count / 2;

    // Swapping every item is faster than a branch that cannot be predicted.
    uint32_t lower = 0;
    for (uint32_t i = 0; i < count; i++) {
        bool is_lower = bins_of(grid, box_of(&items[i]))[cut.axis] < cut.bin;
        SC_SWAP(items[i], items[lower]);
        lower += is_lower;
    }
    return lower;
}

// The group most worth splitting, or NULL if all fit in a leaf.
static struct group *largest(struct group *groups, uint32_t count, bool by_area) {
    struct group *best = NULL;
    float best_size = -1;
    for (struct group *group = groups; group < groups + count; group++) {
        float size = by_area ? half_area(group->box) : (float)group->count;
        if (group->count <= SC_BVH_WIDTH || size <= best_size) continue;
        best = group;
        best_size = size;
    }
    return best;
}

static uint32_t split(sc_bvh_item *items, struct group groups[SC_BVH_WIDTH], bool by_area) {
    uint32_t count = 1;
    for (; count < SC_BVH_WIDTH; count++) {
        struct group *group = largest(groups, count, by_area);
        if (!group) break;
        uint32_t lower = by_area ? partition(items + group->first, group->count, grid_over(group->centers))
                                 : group->count / 2;
        groups[count] = measure(items, group->first + lower, group->count - lower);
        *group = measure(items, group->first, lower);
    }
    return count;
}

static uint32_t add_leaf(sc_bvh_builder *builder, const struct group *group) {
    SC_PUSH(builder->leaves, (sc_bvh_leaf){group->first, group->count});
    return SC_BVH_LEAF | (builder->leaves.count - 1);
}

static uint32_t add_node(sc_bvh_builder *builder, const struct group *whole, uint32_t depth) {
    uint32_t index = builder->nodes.count;
    SC_PUSH(builder->nodes, sc_bvh_empty_node());
    if (whole->count == 0) return index;

    struct group groups[SC_BVH_WIDTH] = {*whole};
    uint32_t count = split(builder->items.items, groups, depth < DEEPEST_BY_AREA);
    for (uint32_t slot = 0; slot < count; slot++) {
        const struct group *group = &groups[slot];
        uint32_t child =
            group->count <= SC_BVH_WIDTH ? add_leaf(builder, group) : add_node(builder, group, depth + 1);
        builder->nodes.items[index].children[slot] = child;
        sc_bvh_set_box(&builder->nodes.items[index], slot, bounds_of(group->box));
    }
    return index;
}

sc_bvh_node sc_bvh_empty_node(void) {
    sc_bvh_node node = {0};
    for (uint32_t slot = 0; slot < SC_BVH_WIDTH; slot++) {
        sc_bvh_set_box(&node, slot, SC_NO_BOUNDS);
        node.children[slot] = SC_BVH_NONE;
    }
    return node;
}

void sc_bvh_build(sc_bvh_builder *builder) {
    builder->nodes.count = builder->leaves.count = 0;
    struct group whole = measure(builder->items.items, 0, builder->items.count);
    builder->bounds = bounds_of(whole.box);
    add_node(builder, &whole, 0);
}

void sc_bvh_release(sc_bvh_builder *builder) {
    SC_RELEASE(builder->items);
    SC_RELEASE(builder->nodes);
    SC_RELEASE(builder->leaves);
}
