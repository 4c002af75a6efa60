// Builds a bounding volume hierarchy (BVH) in two steps. First a binary tree is made by the binned surface
// area heuristic, or SAH (Wald, "On fast construction of SAH-based bounding volume hierarchies", 2007). Then
// that tree is collapsed into the eight-way nodes of least total area (Ylitie, Karras and Laine, "Efficient
// incoherent ray traversal on GPUs through compressed wide BVHs", 2017).
#include "collide/bvh.h"

#include "base/wide.h"

enum {
    BINS = 16,
    ENOUGH_SAMPLES = 512, // to judge a large group by
    DEEPEST_BY_AREA = 40, // below this level, groups are cut in half by count, which bounds the depth
};

#define THINNEST_SPREAD 1e-20f // m: centres closer together than this cannot be told apart by bins

// Here the lanes of a vector are x, y and z, and a fourth that is ignored.
struct box {
    sc_wide min, max;
};

struct group {
    struct box box;
    struct box centers; // doubled, which saves halving each
};

// A node of the binary tree: a group of items that was split in two, or else a leaf.
struct sc_bvh_binary_node {
    sc_bounds bounds;
    uint32_t halves[2]; // binary nodes; or SC_BVH_NONE, and the leaf

    // Entry i is for a subtree that may fill i + 1 slots of a wide node. `costs` is the least area of the
    // wide nodes that it then needs, and `shares` is how many slots its first half gets. With a share of 0,
    // the subtree takes one slot as a whole.
    float costs[SC_BVH_WIDTH];
    uint8_t shares[SC_BVH_WIDTH];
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
    return (struct box){sc_wide_min(b.min, a.min), sc_wide_max(b.max, a.max)};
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

static struct group measure(const sc_bvh_item *items, uint32_t count) {
    struct group group = {no_box(), no_box()};
    for (uint32_t i = 0; i < count; i++) {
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
    uint32_t stride = count / ENOUGH_SAMPLES | 1; // odd, so as not to pick one triangle of each quad
    for (uint32_t i = 0; i < count; i += stride) {
        struct box box = box_of(&items[i]);
        sc_mask bin = bins_of(grid, box);
#pragma GCC unroll 3
        for (int axis = 0; axis < 3; axis++) {
            bins->boxes[axis][bin[axis]] = joined(bins->boxes[axis][bin[axis]], box);
            bins->counts[axis][bin[axis]] += stride;
        }
    }
}

// A leaf takes as long to test half empty as full, so the cost counts whole leaves.
static float cost_of(struct box box, uint32_t count) {
    uint32_t leaves = (count + SC_BVH_WIDTH - 1) / SC_BVH_WIDTH;
    return half_area(box) * (float)leaves;
}

static void consider_axis(const struct bins *bins, int axis, struct cut *best) {
    float cost_above[BINS];
    struct box box = no_box();
    uint32_t count = 0;
    for (int bin = BINS - 1; bin > 0; bin--) {
        box = joined(box, bins->boxes[axis][bin]);
        count += bins->counts[axis][bin];
        cost_above[bin] = cost_of(box, count);
    }
    uint32_t total = count + bins->counts[axis][0];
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
    for (int axis = 0; axis < 3; axis++) consider_axis(&bins, axis, &cut);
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

static void plan_slots(struct sc_bvh_binary_node *binary, float area,
                       const struct sc_bvh_binary_node *binaries) {
    const float *first = binaries[binary->halves[0]].costs, *second = binaries[binary->halves[1]].costs;
    for (int slots = 2; slots <= SC_BVH_WIDTH; slots++) {
        float least = first[0] + second[slots - 2];
        int best = 1;
        for (int share = 2; share < slots; share++) {
            float cost = first[share - 1] + second[slots - share - 1];
            best = cost < least ? share : best;
            least = sc_min(cost, least);
        }
        binary->costs[slots - 1] = least;
        binary->shares[slots - 1] = (uint8_t)best;
    }
    binary->costs[0] = area + binary->costs[SC_BVH_WIDTH - 1];
    for (int i = 1; i < SC_BVH_WIDTH - 1 && binary->costs[0] < binary->costs[i]; i++) {
        binary->costs[i] = binary->costs[0];
        binary->shares[i] = 0;
    }
}

static uint32_t add_binary_node(sc_bvh_builder *builder, uint32_t first, uint32_t count, uint32_t depth) {
    sc_bvh_item *items = builder->items.items + first;
    struct group group = measure(items, count);
    struct sc_bvh_binary_node binary = {bounds_of(group.box), .halves = {SC_BVH_NONE, builder->leaves.count}};
    if (count <= SC_BVH_WIDTH) {
        SC_PUSH(builder->leaves, (sc_bvh_leaf){first, count});
    } else {
        uint32_t lower =
            depth < DEEPEST_BY_AREA ? partition(items, count, grid_over(group.centers)) : count / 2;
        binary.halves[0] = add_binary_node(builder, first, lower, depth + 1);
        binary.halves[1] = add_binary_node(builder, first + lower, count - lower, depth + 1);
        plan_slots(&binary, half_area(group.box), builder->binaries.items);
    }
    SC_PUSH(builder->binaries, binary);
    return builder->binaries.count - 1;
}

static uint32_t add_node(sc_bvh_builder *builder) {
    SC_PUSH(builder->nodes, sc_bvh_empty_node());
    return builder->nodes.count - 1;
}

// Puts a binary subtree into at most `room` slots of a wide node, from `slot` on. Returns the next free slot.
static uint32_t pack(sc_bvh_builder *builder, uint32_t index, uint32_t node, uint32_t slot, uint32_t room) {
    const struct sc_bvh_binary_node *binary = &builder->binaries.items[index];
    uint32_t share = binary->shares[room - 1];
    if (share > 0) {
        slot = pack(builder, binary->halves[0], node, slot, share);
        return pack(builder, binary->halves[1], node, slot, room - share);
    }
    uint32_t child = SC_BVH_LEAF | binary->halves[1];
    if (binary->halves[0] != SC_BVH_NONE) {
        child = add_node(builder);
        pack(builder, index, child, 0, SC_BVH_WIDTH);
    }
    builder->nodes.items[node].children[slot] = child;
    sc_bvh_set_box(&builder->nodes.items[node], slot, binary->bounds);
    return slot + 1;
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
    builder->binaries.count = builder->nodes.count = builder->leaves.count = 0;
    builder->bounds = SC_NO_BOUNDS;
    uint32_t root = add_node(builder);
    if (builder->items.count == 0) return;
    uint32_t whole = add_binary_node(builder, 0, builder->items.count, 0);
    builder->bounds = builder->binaries.items[whole].bounds;
    pack(builder, whole, root, 0, SC_BVH_WIDTH);
}

void sc_bvh_release(sc_bvh_builder *builder) {
    SC_RELEASE(builder->items);
    SC_RELEASE(builder->binaries);
    SC_RELEASE(builder->nodes);
    SC_RELEASE(builder->leaves);
}
