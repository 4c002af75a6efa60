// Pathfinding: A* and Dijkstra's search over navmesh polygons and off-mesh links.
//
// Going from the middle of one portal to the next would misjudge lengths by metres. So each node carries
// the wedge in which its way runs straight, as in Cui, Harabor and Grastien's Polyanya, but a polygon keeps
// only its best one. That gives up the guarantee of the very shortest route, and keeps the search small.
#include "nav/path/search.h"

#define ON_THE_PORTAL 0.001f // m

// The heuristic is weighted a little above the cost so far, which breaks the many near ties in the open.
#define HEURISTIC_WEIGHT 1.01f

// ---- The heap. The bits of floats that are not negative sort as the floats do.

static void push(sc_nav_search *search, float estimate, uint32_t node) {
    uint32_t bits;
    memcpy(&bits, &estimate, sizeof bits);
    uint64_t entry = (uint64_t)bits << 32 | node;
    SC_PUSH(search->heap, entry);
    uint64_t *heap = search->heap.items;
    uint32_t at = search->heap.count - 1;
    for (; at > 0 && heap[(at - 1) / 2] > entry; at = (at - 1) / 2) heap[at] = heap[(at - 1) / 2];
    heap[at] = entry;
}

static uint32_t pop(sc_nav_search *search) {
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

static uint32_t *slot_of(sc_nav_search *search, const sc_nav_polygon *polygon) {
    const sc_nav_tile *tile = polygon->tile;
    SC_EXTEND(search->tile_starts, (size_t)tile->number + 1);
    uint32_t *start = &search->tile_starts.items[tile->number];
    if (*start == 0) {
        *start = search->polygon_nodes.count + 1;
        SC_EXTEND(search->polygon_nodes, (size_t)*start - 1 + tile->polygons.count);
        SC_PUSH(search->tiles_met, tile->number);
    }
    return &search->polygon_nodes.items[*start - 1 + (polygon - tile->polygons.items)];
}

uint32_t sc_nav_search_node_of(const sc_nav_search *search, const sc_nav_polygon *polygon) {
    const sc_nav_tile *tile = polygon->tile;
    uint32_t start = tile->number < search->tile_starts.count ? search->tile_starts.items[tile->number] : 0;
    uint32_t slot = start ? search->polygon_nodes.items[start - 1 + (polygon - tile->polygons.items)] : 0;
    return slot && search->nodes.items[slot - 1].settled ? slot - 1 : SC_ABSENT;
}

static bool is_settled(const sc_nav_search *search, uint32_t slot) {
    return slot && search->nodes.items[slot - 1].settled;
}

static bool improves(const sc_nav_search *search, uint32_t slot, float estimate) {
    return slot == 0 || estimate < search->nodes.items[slot - 1].estimate;
}

static void put(sc_nav_search *search, uint32_t *slot, const sc_nav_search_node *node) {
    if (*slot == 0) {
        SC_RESIZE(search->nodes, (size_t)search->nodes.count + 1);
        *slot = search->nodes.count;
    }
    search->nodes.items[*slot - 1] = *node;
    push(search, node->estimate, *slot - 1);
}

// The point that a way into the polygon aims at: the goal or, in a backward search, the polygon's middle.
static sc_vec2 aim_in(const sc_nav_search *search, const sc_nav_polygon *polygon) {
    return search->backward ? sc_vec2_scaled(sc_vec2_plus(polygon->min, polygon->max), 0.5f)
                            : sc_xy(search->goal);
}

static float heuristic(const sc_nav_search *search, const sc_nav_polygon *polygon, sc_vec2 point,
                       sc_vec2 aim) {
    if (search->backward || polygon == search->target.polygon)
        return sc_nav_distance(point, aim) * polygon->cost;
    return HEURISTIC_WEIGHT * sc_min(sc_nav_distance(point, aim), search->most_left);
}

// ---- Expanding a node

// A point in a portal's own axes: x across it, from the portal, and y along it.
static sc_vec2 seen_from(const sc_nav_portal *portal, sc_vec2 point) {
    return sc_faces_along_y(portal->side) ? sc_v2(point.y - portal->across, point.x)
                                          : sc_v2(point.x - portal->across, point.y);
}

// Where the shortest way between two points touches the portal. If both are on one side, it bounces.
static sc_vec2 crossing_point(const sc_nav_portal *portal, sc_vec2 from, sc_vec2 to) {
    sc_vec2 a = seen_from(portal, from), b = seen_from(portal, to);
    float along = sc_lerp(a.y, b.y, sc_abs(a.x) / (sc_abs(a.x) + sc_abs(b.x) + ON_THE_PORTAL));
    return sc_portal_point(portal, sc_clamp(along, sc_portal_low(portal), sc_portal_high(portal)));
}

static float orientation(sc_vec2 apex, sc_vec2 from, sc_vec2 to) {
    return sc_vec2_cross(sc_vec2_minus(from, apex), sc_vec2_minus(to, apex));
}

// Where the ray from the apex through a point meets the portal.
static sc_vec2 cast_onto(const sc_nav_portal *portal, sc_vec2 apex, sc_vec2 through) {
    sc_vec2 a = seen_from(portal, apex), b = seen_from(portal, through);
    float along = a.x != b.x ? sc_lerp(a.y, b.y, a.x / (a.x - b.x)) : b.y;
    return sc_portal_point(portal, sc_clamp(along, sc_portal_low(portal), sc_portal_high(portal)));
}

static void step_through(sc_nav_search *search, const sc_nav_search_node *from, uint32_t index,
                         const sc_nav_portal *portal) {
    uint32_t *slot = slot_of(search, portal->to);
    if (is_settled(search, *slot)) return;
    sc_vec2 aim = aim_in(search, portal->to), apex = from->apex, entry = crossing_point(portal, apex, aim);
    float cost = from->cost, rate = from->polygon->cost;
    bool in_wedge = !from->in_the_open;
    if (in_wedge && (orientation(apex, from->left, entry) > 0 || orientation(apex, from->right, entry) < 0)) {
        apex = orientation(apex, from->left, entry) > 0 ? from->left : from->right;
        cost += rate * sc_nav_distance(from->apex, apex);
        entry = crossing_point(portal, apex, aim);
        in_wedge = false;
    }
    float cost_at_entry = cost + rate * sc_nav_distance(apex, entry);
    float estimate = cost_at_entry + heuristic(search, portal->to, entry, aim);
    if (!improves(search, *slot, estimate)) return;

    sc_nav_search_node node = {portal->to, portal, NULL, index, apex, .cost = cost, .estimate = estimate};
    node.left = sc_portal_point(portal, sc_portal_high(portal));
    node.right = sc_portal_point(portal, sc_portal_low(portal));
    if (!sc_is_high_on_left(portal->side)) SC_SWAP(node.left, node.right);
    if (portal->to->cost != rate || sc_abs(seen_from(portal, apex).x) < ON_THE_PORTAL) {
        node.apex = entry;
        node.cost = cost_at_entry;
        node.in_the_open = true;
    } else if (in_wedge) {
        if (orientation(apex, from->left, node.left) > 0) node.left = cast_onto(portal, apex, from->left);
        if (orientation(apex, from->right, node.right) < 0) node.right = cast_onto(portal, apex, from->right);
    }
    put(search, slot, &node);
}

static void take_links(sc_nav_search *search, const sc_nav_search_node *from, uint32_t index) {
    SC_ITEMS(link, search->navmesh->links) {
        sc_nav_point near = search->backward ? link->to : link->from,
                     far = search->backward ? link->from : link->to;
        if (near.polygon != from->polygon) continue;
        sc_nav_search_node node = {far.polygon, NULL, link, index, sc_xy(far.position), .in_the_open = true};
        node.cost =
            from->cost + from->polygon->cost * sc_nav_distance(from->apex, sc_xy(near.position)) + link->cost;
        node.estimate = node.cost + heuristic(search, far.polygon, node.apex, aim_in(search, far.polygon));
        uint32_t *slot = slot_of(search, far.polygon);
        if (!is_settled(search, *slot) && improves(search, *slot, node.estimate)) put(search, slot, &node);
    }
}

// ---- Searching

static void begin(sc_nav_search *search, sc_navmesh *navmesh, sc_nav_point origin) {
    SC_ITEMS(number, search->tiles_met) search->tile_starts.items[*number] = 0;
    search->tiles_met.count = search->polygon_nodes.count = search->nodes.count = search->heap.count = 0;
    search->navmesh = navmesh;
    search->epoch = navmesh->obstacles->epoch;
    search->origin = origin;
    search->settled = search->best = 0;
    search->finished = false;
    search->best_gap = search->most_left = SC_HUGE;
    sc_navmesh_place_links(navmesh);
    sc_nav_search_node root = {origin.polygon, .parent = SC_ABSENT, .apex = sc_xy(origin.position),
                               .in_the_open = true};
    put(search, slot_of(search, origin.polygon), &root);
}

void sc_nav_search_start(sc_nav_search *search, sc_navmesh *navmesh, sc_nav_point start, sc_nav_point target,
                         sc_vec3 goal) {
    begin(search, navmesh, start);
    search->backward = false;
    search->target = target;
    search->goal = target.polygon ? target.position : goal;
    SC_ITEMS(link, navmesh->links) {
        if (link->crossing != SC_CROSSING_TELEPORT) continue;
        search->most_left =
            sc_min(search->most_left, link->cost + sc_nav_flat_distance(link->to.position, goal));
    }
}

void sc_nav_search_start_backward(sc_nav_search *search, sc_navmesh *navmesh, sc_nav_point goal) {
    begin(search, navmesh, goal);
    search->backward = true;
    search->target = (sc_nav_point){0};
}

static void note_if_nearest(sc_nav_search *search, const sc_nav_polygon *polygon, uint32_t index) {
    search->finished = polygon == search->target.polygon;
    float gap =
        sc_length_squared(sc_minus(sc_nav_point_in(polygon, sc_xy(search->goal)).position, search->goal));
    if (gap >= search->best_gap && !search->finished) return;
    search->best = index;
    search->best_gap = gap;
}

void sc_nav_search_run(sc_nav_search *search, uint32_t most_settled) {
    sc_nav_view view = {.navmesh = search->navmesh};
    while (!search->finished && search->settled < most_settled) {
        search->finished = search->heap.count == 0;
        if (search->finished) return;
        uint32_t index = pop(search);
        if (search->nodes.items[index].settled) continue;
        search->nodes.items[index].settled = true;
        search->settled++;
        const sc_nav_search_node node = search->nodes.items[index]; // a copy, since the array grows
        if (!search->backward) note_if_nearest(search, node.polygon, index);
        if (search->finished) return;

        sc_navmesh_ready_tile(&view, node.polygon->tile);
        for (uint32_t i = 0; i < node.polygon->portal_count; i++) {
            step_through(search, &node, index, &sc_portals_of(node.polygon)[i]);
        }
        if (node.polygon->tile->shortcut_in == search->epoch) take_links(search, &node, index);
    }
}

void sc_nav_search_release(sc_nav_search *search) {
    SC_RELEASE(search->nodes);
    SC_RELEASE(search->heap);
    SC_RELEASE(search->tile_starts);
    SC_RELEASE(search->tiles_met);
    SC_RELEASE(search->polygon_nodes);
}
