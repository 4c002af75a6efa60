// Target selection for weapons with a `target`: each picks the nearest foe that is in range and in sight.
//
// The entities that match one pattern are sorted along a Morton curve, and a bounding volume hierarchy (BVH)
// over that order lets each weapon look only at those near it.
#include "gameplay/parts.h"

#include "base/sort.h"

#include <scoria/internal/names.h>

#define BOUNDS_SLACK 0.05f // metres by which rounding may put a shape nearer than its bounds

enum {
    TICKS_BETWEEN_SEARCHES = 10,
    WEAPONS_A_TICK = 400, // more than this take turns
    MOST_HIDDEN = 24, // foes out of sight that one search tries, so that an army behind a wall costs little
    MORTON_BITS = 10, // along each axis
};

// A node of the BVH. The children of node n are 2n and 2n + 1, and the leaves come last.
typedef struct foe_node {
    sc_bounds bounds; // empty in a leaf that only fills out the tree
    sc_name team;     // of all the foes below it, if they have the same
    sc_entity foe;    // in a leaf
} foe_node;

typedef struct foe_tree {
    SC_ARRAY(foe_node) nodes;
    uint32_t first_leaf;
    SC_ARRAY(foe_node) foes; // in order of index
    sc_named_entities named;
    sc_words order;
} foe_tree;

// ---- Building the tree

static void add_foe(foe_tree *tree, const sc_world *world, sc_entity entity) {
    if (!sc_has(world, entity, sc_health) || !sc_is_alive(world, entity)) return;
    sc_shape shape;
    sc_bounds bounds = sc_shape_of(world, entity, &shape)
                           ? sc_shape_bounds(&shape)
                           : sc_bounds_around(sc_middle_of(world, entity), sc_splat(0));
    if (sc_length(sc_bounds_center(bounds)) < SC_HUGE) // and so not NaN
        SC_PUSH(tree->foes, (foe_node){bounds, sc_team_of(world, entity), entity});
}

static void gather_foes(foe_tree *tree, const sc_world *world, const char *pattern) {
    tree->foes.count = 0;
    if (sc_matches(pattern, "")) { // `*` also means what has no name
        SC_EACH(world, entity, &sc_health_type) add_foe(tree, world, entity);
        return;
    }
    sc_find_named(world, SC_NO_ENTITY, pattern, &tree->named);
    SC_ITEMS(entity, tree->named) add_foe(tree, world, *entity);
}

// The place of a point along the Morton curve through a cube around the bounds.
static uint64_t morton_code(sc_vec3 point, sc_bounds all) {
    sc_vec3 size = sc_minus(all.max, all.min);
    float side = sc_max(sc_max(size.x, size.y), sc_max(size.z, 1));
    sc_vec3 cell = sc_scaled(sc_minus(point, all.min), ((1 << MORTON_BITS) - 1) / side);
    uint64_t x = (uint64_t)cell.x, y = (uint64_t)cell.y, z = (uint64_t)cell.z, code = 0;
    for (int bit = MORTON_BITS - 1; bit >= 0; bit--)
        code = code << 3 | (x >> bit & 1) << 2 | (y >> bit & 1) << 1 | (z >> bit & 1);
    return code;
}

static void build_tree(foe_tree *tree) {
    uint32_t count = tree->foes.count;
    sc_bounds all = SC_NO_BOUNDS;
    SC_ITEMS(foe, tree->foes)
        all = sc_bounds_union(all, sc_bounds_around(sc_bounds_center(foe->bounds), sc_splat(0)));
    SC_RESIZE(tree->order, 2 * (size_t)count + 1);
    uint64_t *order = tree->order.items;
    for (uint32_t i = 0; i < count; i++)
        order[i] = morton_code(sc_bounds_center(tree->foes.items[i].bounds), all) << 32 | i;
    sc_sort_words(order, count, order + count);

    for (tree->first_leaf = 1; tree->first_leaf < count;) tree->first_leaf *= 2;
    SC_RESIZE(tree->nodes, 2 * (size_t)tree->first_leaf);
    foe_node *nodes = tree->nodes.items;
    for (uint32_t i = 0; i < tree->first_leaf; i++) {
        nodes[tree->first_leaf + i] =
            i < count ? tree->foes.items[(uint32_t)order[i]] : (foe_node){.bounds = SC_NO_BOUNDS};
    }
    for (size_t n = tree->first_leaf - 1; n > 0; n--) {
        const foe_node *left = &nodes[2 * n], *right = left + 1;
        nodes[n] = (foe_node){.bounds = sc_bounds_union(left->bounds, right->bounds),
                              .team = sc_same_name(left->team, right->team) ? left->team : (sc_name){0}};
    }
}

// ---- One weapon's search

typedef struct search {
    const sc_world *world;
    const foe_tree *tree;
    sc_entity wielder, nearest;
    sc_name team;
    sc_vec3 origin;
    float reach; // the range, and then the distance of the nearest so far
    uint32_t hidden;
} search;

static void try_foe(search *look, sc_entity foe) {
    const sc_world *world = look->world;
    float distance = sc_max(sc_distance_to_foe(world, look->origin, foe, look->reach), 0);
    bool is_nearer = distance < look->reach || (distance == look->reach && foe.index >= look->nearest.index);
    if (!is_nearer || !sc_is_foe_of(world, look->wielder, foe)) return;
    if (sc_in_sight(world, look->origin, sc_middle_of(world, foe), look->wielder, foe)) {
        look->nearest = foe;
        look->reach = distance;
    } else {
        look->hidden++;
    }
}

// How near a foe below the node may be; SC_HUGE if there is none.
static float least_distance(const search *look, uint32_t number) {
    const foe_node *node = &look->tree->nodes.items[number];
    if (sc_bounds_are_empty(node->bounds) || (look->team.hash && sc_same_name(node->team, look->team)))
        return SC_HUGE;
    sc_vec3 closest = sc_vec3_max(node->bounds.min, sc_vec3_min(look->origin, node->bounds.max));
    return sc_distance(look->origin, closest) - BOUNDS_SLACK;
}

// Depth first, the nearer child first.
static void search_below(search *look, uint32_t node, float distance) {
    if (distance == SC_HUGE || distance > look->reach || look->hidden >= MOST_HIDDEN) return;
    if (node >= look->tree->first_leaf) {
        try_foe(look, look->tree->nodes.items[node].foe);
        return;
    }
    const float distances[] = {least_distance(look, 2 * node), least_distance(look, 2 * node + 1)};
    uint32_t nearer = distances[1] < distances[0];
    search_below(look, 2 * node + nearer, distances[nearer]);
    search_below(look, 2 * node + !nearer, distances[!nearer]);
}

// When all the nearest are hidden, a weapon keeps its foe, and tries a different few of the rest in each
// search.
static void search_in_rotation(search *look, sc_entity present_foe) {
    const foe_tree *tree = look->tree;
    if (sc_exists(look->world, present_foe)) try_foe(look, present_foe);
    uint64_t first = (uint64_t)(sc_scaled_now(look->world) / TICKS_BETWEEN_SEARCHES) * MOST_HIDDEN;
    for (uint64_t i = first; i < first + MOST_HIDDEN; i++)
        try_foe(look, tree->foes.items[i % tree->foes.count].foe);
}

static sc_entity nearest_foe(const sc_world *world, const foe_tree *tree, sc_entity weapon) {
    if (sc_waits_its_turn(world, weapon)) return SC_NO_ENTITY;
    const sc_weapon *state = sc_read(world, weapon, sc_weapon);
    sc_entity wielder = sc_wielder_of(world, weapon);
    search look = {.world = world,
                   .tree = tree,
                   .wielder = wielder,
                   .team = sc_team_of(world, wielder),
                   .origin = sc_origin_of_attack(world, weapon),
                   .reach = sc_range_of(world, weapon)};
    search_below(&look, 1, least_distance(&look, 1));
    if (look.hidden >= MOST_HIDDEN) search_in_rotation(&look, state->foe);
    return look.nearest;
}

// ---- All weapons

typedef struct seeker {
    sc_name pattern;
    sc_entity weapon;
} seeker;

typedef SC_ARRAY(seeker) seekers;

static bool has_lower_pattern(const void *a, const void *b) {
    return ((const seeker *)a)->pattern.hash < ((const seeker *)b)->pattern.hash;
}

// Lists the weapons that search in this tick, by pattern. An army searches in turns, by pages of entities.
static void list_seekers(const sc_world *world, seekers *due) {
    uint32_t turns = SC_MIN(1 + sc_count(world, &sc_weapon_type) / WEAPONS_A_TICK, TICKS_BETWEEN_SEARCHES);
    uint32_t turn = sc_scaled_now(world) % TICKS_BETWEEN_SEARCHES;
    if (turn >= turns) return;
    SC_EACH(world, weapon, &sc_weapon_type) {
        sc_name pattern = sc_read(world, weapon, sc_weapon)->target;
        if (pattern.hash && weapon.index / SC_PAGE % turns == turn) SC_PUSH(*due, (seeker){pattern, weapon});
    }
    if (due->count == 0) return;
    SC_RESERVE(*due, 2 * (size_t)due->count);
    sc_sort(due->items, due->count, sizeof *due->items, due->items + due->count, has_lower_pattern);
}

// The system has no `interval`, because every event, and with it a collected pickup, would be kept for that
// long.
void sc_find_foes(sc_world *world) {
    seekers due = {0};
    foe_tree tree = {0};
    list_seekers(world, &due);
    SC_ITEMS(next, due) {
        if (next == due.items || !sc_same_name(next->pattern, next[-1].pattern)) {
            gather_foes(&tree, world, sc_text(world, next->pattern));
            build_tree(&tree);
        }
        sc_entity foe = nearest_foe(world, &tree, next->weapon);
        sc_get(world, next->weapon, sc_weapon)->foe = foe;
    }
    SC_RELEASE(due);
    SC_RELEASE(tree.nodes);
    SC_RELEASE(tree.foes);
    SC_RELEASE(tree.named);
    SC_RELEASE(tree.order);
}
