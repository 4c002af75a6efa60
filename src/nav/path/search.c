// A* and Dijkstra's search over patches.
//
// Going from the middle of one portal to the next would misjudge lengths by metres. So each node carries
// the wedge in which its way runs straight, as in Cui, Harabor and Grastien's Polyanya, but a patch keeps
// only its best one. That gives up the guarantee of the very shortest route, and keeps the search small.
#include "nav/path/search.h"

#define ON_THE_PORTAL 0.001f // m

// The way left counts for a little more than the way gone, which decides among the many near ties in the
// open.
#define HASTE 1.01f

// ---- The heap. The bits of floats that are not negative sort as the floats do.

static void push(sc_search *search, float estimate, uint32_t node) {
    uint32_t bits;
    memcpy(&bits, &estimate, sizeof bits);
    uint64_t entry = (uint64_t)bits << 32 | node;
    SC_PUSH(search->heap, entry);
    uint64_t *heap = search->heap.items;
    uint32_t at = search->heap.count - 1;
    for (; at > 0 && heap[(at - 1) / 2] > entry; at = (at - 1) / 2) heap[at] = heap[(at - 1) / 2];
    heap[at] = entry;
}

static uint32_t pop(sc_search *search) {
    uint64_t *heap = search->heap.items;
    uint32_t count = --search->heap.count, at = 0, node = (uint32_t)heap[0];
    uint64_t entry = heap[count];
    for (uint32_t child = 1; child < count; at = child, child = 2 * child + 1) {
        child += heap[child + 1] < heap[child];
        if (heap[child] >= entry) break;
        heap[at] = heap[child];
    }
    heap[at] = entry;
    return node;
}

// ---- Nodes

static uint32_t *slot_of(sc_search *search, const sc_patch *patch) {
    const sc_nav_tile *tile = patch->tile;
    SC_EXTEND(search->tile_starts, (size_t)tile->number + 1);
    uint32_t *start = &search->tile_starts.items[tile->number];
    if (*start == 0) {
        *start = search->patch_nodes.count + 1;
        SC_EXTEND(search->patch_nodes, (size_t)*start - 1 + tile->patches.count);
        SC_PUSH(search->tiles_met, tile->number);
    }
    return &search->patch_nodes.items[*start - 1 + (patch - tile->patches.items)];
}

uint32_t sc_search_node_of(const sc_search *search, const sc_patch *patch) {
    const sc_nav_tile *tile = patch->tile;
    uint32_t start = tile->number < search->tile_starts.count ? search->tile_starts.items[tile->number] : 0;
    uint32_t slot = start ? search->patch_nodes.items[start - 1 + (patch - tile->patches.items)] : 0;
    return slot && search->nodes.items[slot - 1].settled ? slot - 1 : SC_ABSENT;
}

static bool is_settled(const sc_search *search, uint32_t slot) {
    return slot && search->nodes.items[slot - 1].settled;
}

static bool improves(const sc_search *search, uint32_t slot, float estimate) {
    return slot == 0 || estimate < search->nodes.items[slot - 1].estimate;
}

static void put(sc_search *search, uint32_t *slot, const sc_search_node *node) {
    if (*slot == 0) {
        SC_RESIZE(search->nodes, (size_t)search->nodes.count + 1);
        *slot = search->nodes.count;
    }
    search->nodes.items[*slot - 1] = *node;
    push(search, node->estimate, *slot - 1);
}

// What a way into the patch is heading for, and the estimate of what is left from a point.
static sc_vec2 aim_in(const sc_search *search, const sc_patch *patch) {
    return search->backward ? sc_vec2_scaled(sc_vec2_plus(patch->min, patch->max), 0.5f)
                            : sc_xy(search->goal);
}

static float left_from(const sc_search *search, const sc_patch *patch, sc_vec2 point, sc_vec2 aim) {
    if (search->backward || patch == search->target.patch) return sc_gap(point, aim) * patch->cost;
    return HASTE * sc_min(sc_gap(point, aim), search->most_left);
}

// ---- Steps

// A point in a portal's own axes: x across it, from the portal, and y along it.
static sc_vec2 seen_from(const sc_portal *portal, sc_vec2 point) {
    return sc_faces_along_y(portal->side) ? sc_v2(point.y - portal->across, point.x)
                                          : sc_v2(point.x - portal->across, point.y);
}

// Where the shortest way between two points touches the portal. If both are on one side, it bounces.
static sc_vec2 crossing_point(const sc_portal *portal, sc_vec2 from, sc_vec2 to) {
    sc_vec2 a = seen_from(portal, from), b = seen_from(portal, to);
    float along = sc_lerp(a.y, b.y, sc_abs(a.x) / (sc_abs(a.x) + sc_abs(b.x) + ON_THE_PORTAL));
    return sc_portal_point(portal, sc_clamp(along, sc_portal_low(portal), sc_portal_high(portal)));
}

static float turn(sc_vec2 apex, sc_vec2 from, sc_vec2 to) {
    return sc_vec2_cross(sc_vec2_minus(from, apex), sc_vec2_minus(to, apex));
}

// Where the ray from the apex through a point meets the portal.
static sc_vec2 cast_onto(const sc_portal *portal, sc_vec2 apex, sc_vec2 through) {
    sc_vec2 a = seen_from(portal, apex), b = seen_from(portal, through);
    float along = a.x != b.x ? sc_lerp(a.y, b.y, a.x / (a.x - b.x)) : b.y;
    return sc_portal_point(portal, sc_clamp(along, sc_portal_low(portal), sc_portal_high(portal)));
}

static void step_through(sc_search *search, const sc_search_node *from, uint32_t index,
                         const sc_portal *portal) {
    uint32_t *slot = slot_of(search, portal->to);
    if (is_settled(search, *slot)) return;
    sc_vec2 aim = aim_in(search, portal->to), apex = from->apex, entry = crossing_point(portal, apex, aim);
    float cost = from->cost, rate = from->patch->cost;
    bool in_wedge = !from->in_the_open;
    if (in_wedge && (turn(apex, from->left, entry) > 0 || turn(apex, from->right, entry) < 0)) {
        apex = turn(apex, from->left, entry) > 0 ? from->left : from->right;
        cost += rate * sc_gap(from->apex, apex);
        entry = crossing_point(portal, apex, aim);
        in_wedge = false;
    }
    float cost_at_entry = cost + rate * sc_gap(apex, entry);
    float estimate = cost_at_entry + left_from(search, portal->to, entry, aim);
    if (!improves(search, *slot, estimate)) return;

    sc_search_node node = {portal->to, portal, NULL, index, apex, .cost = cost, .estimate = estimate};
    node.left = sc_portal_point(portal, sc_portal_high(portal));
    node.right = sc_portal_point(portal, sc_portal_low(portal));
    if (!sc_is_high_on_left(portal->side)) SC_SWAP(node.left, node.right);
    if (portal->to->cost != rate || sc_abs(seen_from(portal, apex).x) < ON_THE_PORTAL) {
        node.apex = entry;
        node.cost = cost_at_entry;
        node.in_the_open = true;
    } else if (in_wedge) {
        if (turn(apex, from->left, node.left) > 0) node.left = cast_onto(portal, apex, from->left);
        if (turn(apex, from->right, node.right) < 0) node.right = cast_onto(portal, apex, from->right);
    }
    put(search, slot, &node);
}

static void take_leaps(sc_search *search, const sc_search_node *from, uint32_t index) {
    SC_ITEMS(leap, search->space->leaps) {
        sc_spot near = search->backward ? leap->to : leap->from,
                far = search->backward ? leap->from : leap->to;
        if (near.patch != from->patch) continue;
        sc_search_node node = {far.patch, NULL, leap, index, sc_xy(far.position), .in_the_open = true};
        node.cost = from->cost + from->patch->cost * sc_gap(from->apex, sc_xy(near.position)) + leap->cost;
        node.estimate = node.cost + left_from(search, far.patch, node.apex, aim_in(search, far.patch));
        uint32_t *slot = slot_of(search, far.patch);
        if (!is_settled(search, *slot) && improves(search, *slot, node.estimate)) put(search, slot, &node);
    }
}

// ---- Searching

static void begin(sc_search *search, sc_space *space, sc_spot origin) {
    SC_ITEMS(number, search->tiles_met) search->tile_starts.items[*number] = 0;
    search->tiles_met.count = search->patch_nodes.count = search->nodes.count = search->heap.count = 0;
    search->space = space;
    search->epoch = space->survey->epoch;
    search->origin = origin;
    search->settled = search->best = 0;
    search->finished = false;
    search->best_gap = search->most_left = SC_HUGE;
    sc_place_leaps(space);
    sc_search_node root = {origin.patch, .parent = SC_ABSENT, .apex = sc_xy(origin.position),
                           .in_the_open = true};
    put(search, slot_of(search, origin.patch), &root);
}

void sc_search_start(sc_search *search, sc_space *space, sc_spot start, sc_spot target, sc_vec3 goal) {
    begin(search, space, start);
    search->backward = false;
    search->target = target;
    search->goal = target.patch ? target.position : goal;
    SC_ITEMS(leap, space->leaps) {
        if (leap->crossing != SC_CROSSING_TELEPORT) continue;
        search->most_left = sc_min(search->most_left, leap->cost + sc_flat_gap(leap->to.position, goal));
    }
}

void sc_search_start_backward(sc_search *search, sc_space *space, sc_spot goal) {
    begin(search, space, goal);
    search->backward = true;
    search->target = (sc_spot){0};
}

static void note_if_nearest(sc_search *search, const sc_patch *patch, uint32_t index) {
    search->finished = patch == search->target.patch;
    float gap = sc_length_squared(sc_minus(sc_spot_in(patch, sc_xy(search->goal)).position, search->goal));
    if (gap >= search->best_gap && !search->finished) return;
    search->best = index;
    search->best_gap = gap;
}

void sc_search_run(sc_search *search, uint32_t most_settled) {
    sc_nav_view view = {.space = search->space};
    while (!search->finished && search->settled < most_settled) {
        search->finished = search->heap.count == 0;
        if (search->finished) return;
        uint32_t index = pop(search);
        if (search->nodes.items[index].settled) continue;
        search->nodes.items[index].settled = true;
        search->settled++;
        const sc_search_node node = search->nodes.items[index]; // a copy, since the array grows
        if (!search->backward) note_if_nearest(search, node.patch, index);
        if (search->finished) return;

        sc_ready_tile(&view, node.patch->tile);
        for (uint32_t i = 0; i < node.patch->portal_count; i++) {
            step_through(search, &node, index, &sc_portals_of(node.patch)[i]);
        }
        if (node.patch->tile->shortcut_in == search->epoch) take_leaps(search, &node, index);
    }
}

void sc_search_release(sc_search *search) {
    SC_RELEASE(search->nodes);
    SC_RELEASE(search->heap);
    SC_RELEASE(search->tile_starts);
    SC_RELEASE(search->tiles_met);
    SC_RELEASE(search->patch_nodes);
}
