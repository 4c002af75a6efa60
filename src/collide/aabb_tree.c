// The dynamic AABB tree changes as an R-tree does (Guttman, 1984): a box goes where it adds least area, and a
// full node splits in two, so the tree grows only at its root and stays shallow in any order of insertion.
// Changes degrade the tree, and after enough of them it is rebuilt.
#include "collide/aabb_tree.h"

#include "collide/kernels.h"

enum {
    WEAR_PER_BOX = 4,     // insertions for each box in the tree, after which a rebuild pays for itself
    LEAST_WEAR = 64,      // so that a small tree is not rebuilt all the time
    STEPS_OF_ROOM = 8,    // a box that creeps out of its node gets room for this many more such moves
    MOST_NEW_LEVELS = 10, // with those of a fresh build, this stays below SC_BVH_DEEPEST
};

// A place is node × SC_BVH_WIDTH + slot. A node holds either boxes or other nodes, never both.
struct sc_aabb_tree {
    SC_ARRAY(sc_bvh_node) nodes;
    SC_ARRAY(uint32_t) node_places; // where each node hangs; for a free one, the next that is free
    SC_ARRAY(uint32_t) box_places;  // by id, or SC_BVH_NONE
    uint32_t root, first_free;
    uint32_t count;
    uint32_t wear, new_levels; // since the last rebuild
    sc_bvh_builder builder;
};

// What a slot holds.
struct entry {
    sc_bounds box;
    uint32_t child, layers;
};

static struct entry entry_at(const sc_aabb_tree *tree, uint32_t place) {
    const sc_bvh_node *node = &tree->nodes.items[place / SC_BVH_WIDTH];
    uint32_t slot = place % SC_BVH_WIDTH;
    return (struct entry){sc_bvh_box(node, slot), node->children[slot], node->layers[slot]};
}

static void put(sc_aabb_tree *tree, uint32_t place, struct entry entry) {
    sc_bvh_node *node = &tree->nodes.items[place / SC_BVH_WIDTH];
    uint32_t slot = place % SC_BVH_WIDTH;
    sc_bvh_set_box(node, slot, entry.box);
    node->children[slot] = entry.child;
    node->layers[slot] = entry.layers;
    if (entry.child == SC_BVH_NONE) return;
    uint32_t *places = entry.child & SC_BVH_LEAF ? tree->box_places.items : tree->node_places.items;
    places[entry.child & ~SC_BVH_LEAF] = place;
}

static uint32_t child_count(const sc_aabb_tree *tree, uint32_t node) {
    uint32_t count = 0;
    for (uint32_t slot = 0; slot < SC_BVH_WIDTH; slot++) {
        count += tree->nodes.items[node].children[slot] != SC_BVH_NONE;
    }
    return count;
}

// In this order a NaN in `b` is ignored, so one broken box cannot hide its neighbours.
static struct entry joined(struct entry a, struct entry b) {
    return (struct entry){sc_bounds_union(b.box, a.box), a.child, a.layers | b.layers};
}

static bool covers(struct entry outer, struct entry inner) {
    return sc_bounds_contain(outer.box, inner.box) && !(inner.layers & ~outer.layers);
}

// The entry that stands for a node in its parent.
static struct entry summary_of(const sc_aabb_tree *tree, uint32_t node) {
    struct entry summary = {SC_NO_BOUNDS, node, 0};
    for (uint32_t slot = 0; slot < SC_BVH_WIDTH; slot++) {
        summary = joined(summary, entry_at(tree, node * SC_BVH_WIDTH + slot));
    }
    return summary;
}

// Brings the entries above a node up to date.
static void refit(sc_aabb_tree *tree, uint32_t node) {
    while (node != tree->root) {
        uint32_t place = tree->node_places.items[node];
        struct entry before = entry_at(tree, place), now = summary_of(tree, node);
        if (covers(before, now) && covers(now, before)) return;
        put(tree, place, now);
        node = place / SC_BVH_WIDTH;
    }
}

static uint32_t new_node(sc_aabb_tree *tree) {
    uint32_t node = tree->first_free;
    if (node == SC_BVH_NONE) {
        SC_PUSH(tree->nodes, sc_bvh_empty_node());
        SC_PUSH(tree->node_places, SC_BVH_NONE);
        return tree->nodes.count - 1;
    }
    tree->first_free = tree->node_places.items[node];
    return node;
}

// Orders entries along the axis on which their centres spread most.
static void line_up(struct entry *entries, uint32_t count) {
    sc_bounds centers = SC_NO_BOUNDS;
    for (uint32_t i = 0; i < count; i++) centers = sc_bounds_with(centers, sc_bounds_center(entries[i].box));
    sc_vec3 spread = sc_bounds_half_size(centers);
    int axis = spread.z > sc_max(spread.x, spread.y) ? 2 : spread.y > spread.x;
    for (uint32_t i = 1; i < count; i++) {
        for (uint32_t j = i; j > 0; j--) {
            sc_vec3 step = sc_minus(sc_bounds_center(entries[j].box), sc_bounds_center(entries[j - 1].box));
            if (sc_axis(step, axis) >= 0) break;
            SC_SWAP(entries[j], entries[j - 1]);
        }
    }
}

// Shares a full node's entries and one more between it and a new node, which it returns.
static uint32_t split(sc_aabb_tree *tree, uint32_t node, struct entry extra) {
    struct entry entries[SC_BVH_WIDTH + 1] = {[SC_BVH_WIDTH] = extra};
    for (uint32_t i = 0; i < SC_BVH_WIDTH; i++) entries[i] = entry_at(tree, node * SC_BVH_WIDTH + i);
    line_up(entries, SC_COUNT(entries));

    uint32_t sibling = new_node(tree), kept = SC_BVH_WIDTH / 2 + 1;
    tree->nodes.items[node] = sc_bvh_empty_node();
    for (uint32_t i = 0; i < SC_COUNT(entries); i++) {
        put(tree, i < kept ? node * SC_BVH_WIDTH + i : sibling * SC_BVH_WIDTH + i - kept, entries[i]);
    }
    return sibling;
}

static void add_to(sc_aabb_tree *tree, uint32_t node, struct entry entry) {
    while (child_count(tree, node) == SC_BVH_WIDTH) {
        entry = summary_of(tree, split(tree, node, entry));
        if (node == tree->root) {
            tree->root = new_node(tree);
            tree->node_places.items[node] = tree->root * SC_BVH_WIDTH;
            tree->new_levels++;
        }
        uint32_t place = tree->node_places.items[node];
        put(tree, place, summary_of(tree, node));
        node = place / SC_BVH_WIDTH;
    }
    put(tree, node * SC_BVH_WIDTH + child_count(tree, node), entry);
    refit(tree, node);
}

static void wear_down(sc_aabb_tree *tree) {
    if (++tree->wear > WEAR_PER_BOX * tree->count + LEAST_WEAR || tree->new_levels >= MOST_NEW_LEVELS) {
        sc_aabb_tree_rebuild(tree);
    }
}

static void insert(sc_aabb_tree *tree, struct entry entry) {
    uint32_t node = tree->root;
    while (!(tree->nodes.items[node].children[0] & SC_BVH_LEAF)) {
        const sc_bvh_node *parent = &tree->nodes.items[node];
        node = parent->children[SC_KERNEL(sc_aabb_tree_best_slot)(parent, &entry.box)];
    }
    add_to(tree, node, entry);
    tree->count++;
    wear_down(tree);
}

static void remove_at(sc_aabb_tree *tree, uint32_t place) {
    uint32_t node = place / SC_BVH_WIDTH, left = child_count(tree, node) - 1;
    uint32_t last = node * SC_BVH_WIDTH + left;
    put(tree, place, entry_at(tree, last));
    put(tree, last, (struct entry){SC_NO_BOUNDS, SC_BVH_NONE, 0});
    if (left > 0 || node == tree->root) {
        refit(tree, node);
        return;
    }
    remove_at(tree, tree->node_places.items[node]);
    tree->node_places.items[node] = tree->first_free;
    tree->first_free = node;
}

// Whether the box at a place can change to `entry` with no entry above it having to grow.
static bool fits_at(const sc_aabb_tree *tree, uint32_t place, struct entry entry) {
    uint32_t node = place / SC_BVH_WIDTH;
    return node == tree->root || covers(entry_at(tree, tree->node_places.items[node]), entry);
}

// Updates a box that has only crept out of its node. Its ancestors get fat AABBs, with room for it to go on.
static void stretch(sc_aabb_tree *tree, uint32_t place, struct entry entry) {
    sc_vec3 step = sc_minus(sc_bounds_center(entry.box), sc_bounds_center(entry_at(tree, place).box));
    sc_vec3 room = sc_limited(sc_scaled(step, STEPS_OF_ROOM), sc_length(sc_bounds_half_size(entry.box)));
    put(tree, place, entry);
    entry.box =
        sc_bounds_union(entry.box, (sc_bounds){sc_plus(entry.box.min, room), sc_plus(entry.box.max, room)});
    while (!fits_at(tree, place, entry)) {
        place = tree->node_places.items[place / SC_BVH_WIDTH];
        put(tree, place, joined(entry_at(tree, place), entry));
    }
    wear_down(tree);
}

static void drop_nodes(sc_aabb_tree *tree) {
    tree->nodes.count = tree->node_places.count = 0;
    tree->root = tree->wear = tree->new_levels = 0;
    tree->first_free = SC_BVH_NONE;
}

sc_aabb_tree *sc_aabb_tree_create(void) {
    sc_aabb_tree *tree = SC_NEW(sc_aabb_tree, 1);
    sc_aabb_tree_clear(tree);
    return tree;
}

void sc_aabb_tree_destroy(sc_aabb_tree *tree) {
    if (!tree) return;
    SC_RELEASE(tree->nodes);
    SC_RELEASE(tree->node_places);
    SC_RELEASE(tree->box_places);
    sc_bvh_release(&tree->builder);
    free(tree);
}

void sc_aabb_tree_clear(sc_aabb_tree *tree) {
    drop_nodes(tree);
    tree->box_places.count = tree->count = 0;
    tree->root = new_node(tree);
}

void sc_aabb_tree_set(sc_aabb_tree *tree, uint32_t id, sc_bounds box, uint32_t layers) {
    SC_ASSERT(id < ~SC_BVH_LEAF, "the id %u is too large for a tree", id);
    struct entry entry = {box, SC_BVH_LEAF | id, layers};
    if (sc_aabb_tree_has(tree, id) && fits_at(tree, tree->box_places.items[id], entry)) {
        put(tree, tree->box_places.items[id], entry);
        return;
    }
    if (sc_aabb_tree_has(tree, id) && sc_bounds_overlap(sc_aabb_tree_box(tree, id), box)) {
        stretch(tree, tree->box_places.items[id], entry);
        return;
    }
    sc_aabb_tree_remove(tree, id);
    while (tree->box_places.count <= id) SC_PUSH(tree->box_places, SC_BVH_NONE);
    insert(tree, entry);
}

void sc_aabb_tree_remove(sc_aabb_tree *tree, uint32_t id) {
    if (!sc_aabb_tree_has(tree, id)) return;
    remove_at(tree, tree->box_places.items[id]);
    tree->box_places.items[id] = SC_BVH_NONE;
    tree->count--;
}

bool sc_aabb_tree_has(const sc_aabb_tree *tree, uint32_t id) {
    return id < tree->box_places.count && tree->box_places.items[id] != SC_BVH_NONE;
}

sc_bounds sc_aabb_tree_box(const sc_aabb_tree *tree, uint32_t id) {
    SC_ASSERT(sc_aabb_tree_has(tree, id), "the id %u is not in the tree", id);
    return entry_at(tree, tree->box_places.items[id]).box;
}

uint32_t sc_aabb_tree_count(const sc_aabb_tree *tree) { return tree->count; }

// Makes a node of the tree from a child in the builder's hierarchy, and returns it.
static uint32_t adopt(sc_aabb_tree *tree, uint32_t built) {
    const sc_bvh_builder *builder = &tree->builder;
    uint32_t node = new_node(tree);
    if (built & SC_BVH_LEAF) {
        sc_bvh_leaf leaf = builder->leaves.items[built & ~SC_BVH_LEAF];
        for (uint32_t slot = 0; slot < leaf.count; slot++) {
            const sc_bvh_item *item = &builder->items.items[leaf.first + slot];
            put(tree, node * SC_BVH_WIDTH + slot,
                (struct entry){{item->min, item->max}, item->id, item->layers});
        }
        return node;
    }
    const uint32_t *children = builder->nodes.items[built].children;
    for (uint32_t slot = 0; slot < SC_BVH_WIDTH && children[slot] != SC_BVH_NONE; slot++) {
        put(tree, node * SC_BVH_WIDTH + slot, summary_of(tree, adopt(tree, children[slot])));
    }
    return node;
}

void sc_aabb_tree_rebuild(sc_aabb_tree *tree) {
    tree->builder.items.count = 0;
    for (uint32_t place = 0; place < tree->nodes.count * SC_BVH_WIDTH; place++) {
        struct entry entry = entry_at(tree, place);
        if (entry.child == SC_BVH_NONE || !(entry.child & SC_BVH_LEAF)) continue;
        SC_PUSH(tree->builder.items, (sc_bvh_item){entry.box.min, entry.child, entry.box.max, entry.layers});
    }
    sc_bvh_build(&tree->builder);
    drop_nodes(tree);
    tree->root = adopt(tree, 0);
}

void sc_aabb_tree_query(const sc_aabb_tree *tree, sc_bounds box, uint32_t mask, sc_aabb_tree_visitor *visit,
                        void *context) {
    SC_KERNEL(sc_aabb_tree_visit_within)(tree->nodes.items, tree->root, box, mask, visit, context);
}

void sc_aabb_tree_cast(const sc_aabb_tree *tree, sc_ray ray, sc_vec3 half_size, uint32_t mask,
                       sc_aabb_tree_cast_visitor *visit, void *context) {
    SC_KERNEL(sc_aabb_tree_visit_along)(tree->nodes.items, tree->root, ray, half_size, mask, visit, context);
}
