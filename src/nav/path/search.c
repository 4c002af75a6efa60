// Pathfinding: A* and Dijkstra's search over navmesh polygons and off-mesh links.
//
// Going from the middle of one portal to the next would misjudge lengths by metres. So each node carries
// the wedge in which its way runs straight, as in Cui, Harabor and Grastien's Polyanya, but a polygon keeps
// only its best one. That gives up the guarantee of the very shortest route, and keeps the search small.
#include "nav/path/search.h"

#define ON_THE_PORTAL 0.001f // m

// The heuristic is weighted a little above the cost so far, which breaks the many near ties in the open. The
// ground that a search covers grows with the square of its length, so a long search gets a greater weight.
#define LEAST_WEIGHT 1.01f
#define MOST_WEIGHT 1.15f
#define SHORT_SEARCH 250.0f // m, up to which the weight is least
#define LONG_SEARCH 1000.0f // m, from which it is most

enum {
    PATIENCE = 32
}; // polygons that A* settles without coming nearer to its goal, before the probe is asked

// ---- Nodes

static void meet_tile(sc_nav_search *search, const sc_nav_tile *tile) {
    SC_EXTEND(search->tile_starts, (size_t)tile->number + 1);
    search->tile_starts.items[tile->number] = search->slots.count + 1;
    size_t total = (size_t)search->slots.count + tile->polygons.count + tile->region_count + 1;
    SC_EXTEND(search->slots, total);
    SC_PUSH(search->tiles_met, tile->number);
}

static inline uint32_t *slots_of(sc_nav_search *search, const sc_nav_tile *tile) {
    if (tile->number >= search->tile_starts.count || !search->tile_starts.items[tile->number])
        meet_tile(search, tile);
    return &search->slots.items[search->tile_starts.items[tile->number] - 1];
}

uint32_t *sc_nav_search_slots(sc_nav_search *search, const sc_nav_tile *tile) {
    return slots_of(search, tile);
}

static uint32_t *slot_of(sc_nav_search *search, const sc_nav_polygon *polygon) {
    return slots_of(search, polygon->tile) + (polygon - polygon->tile->polygons.items);
}

uint32_t sc_nav_search_node_of(const sc_nav_search *search, const sc_nav_polygon *polygon) {
    const sc_nav_tile *tile = polygon->tile;
    uint32_t start = tile->number < search->tile_starts.count ? search->tile_starts.items[tile->number] : 0;
    uint32_t slot = start ? search->slots.items[start - 1 + (polygon - tile->polygons.items)] : 0;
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
    sc_nav_heap_push(&search->heap, node->estimate, *slot - 1);
}

// The point that a way into the polygon aims at: the goal or, in a backward search, the polygon's middle.
static sc_vec2 aim_in(const sc_nav_search *search, const sc_nav_polygon *polygon) {
    return search->asked.backward ? sc_vec2_scaled(sc_vec2_plus(polygon->min, polygon->max), 0.5f)
                                  : sc_xy(search->goal);
}

static float heuristic(const sc_nav_search *search, const sc_nav_polygon *polygon, sc_vec2 point,
                       sc_vec2 aim) {
    if (search->asked.backward || polygon == search->target.polygon)
        return sc_nav_distance(point, aim) * polygon->cost;
    return search->weight * sc_min(sc_nav_distance(point, aim), search->most_left);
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

static void take_links(sc_nav_search *search, const sc_nav_search_node *from, uint32_t index,
                       const sc_navmesh_links *links) {
    SC_ITEMS(link, *links) {
        sc_nav_point near = search->asked.backward ? link->to : link->from,
                     far = search->asked.backward ? link->from : link->to;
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

// Starts A* or Dijkstra's search afresh from the origin. The slots must be clear.
static void aim_at(sc_nav_search *search, sc_nav_point target, sc_vec3 goal) {
    search->target = target;
    search->goal = target.polygon ? target.position : goal;
    search->best = search->nodes.count = search->heap.count = 0;
    search->best_gap = search->most_left = SC_HUGE;
    float length = sc_nav_flat_distance(search->origin.position, search->goal);
    search->weight = sc_lerp(LEAST_WEIGHT, MOST_WEIGHT,
                             sc_clamp((length - SHORT_SEARCH) / (LONG_SEARCH - SHORT_SEARCH), 0, 1));
    SC_ITEMS(link, search->navmesh->links) {
        if (link->crossing != SC_CROSSING_TELEPORT) continue;
        search->most_left =
            sc_min(search->most_left, link->cost + sc_nav_flat_distance(link->to.position, goal));
    }
    sc_nav_search_node root = {search->origin.polygon, .parent = SC_ABSENT,
                               .apex = sc_xy(search->origin.position), .in_the_open = true};
    put(search, slot_of(search, root.polygon), &root);
    if (target.polygon) slots_of(search, target.polygon->tile);
}

void sc_nav_search_start(sc_nav_search *search, sc_navmesh *navmesh, const sc_nav_search_desc *desc) {
    SC_ITEMS(number, search->tiles_met) search->tile_starts.items[*number] = 0;
    search->tiles_met.count = search->slots.count = 0;
    search->navmesh = navmesh;
    search->epoch = navmesh->epoch;
    search->has_links = navmesh->links.count > 0;
    search->asked = *desc;
    search->origin = desc->origin;
    search->stage = desc->backward ? SC_SEARCH_CERTAIN : SC_SEARCH_HOPING;
    search->settled = search->best_at = 0;
    search->finished = false;
    aim_at(search, desc->target, desc->goal);
}

// Whether nothing that the search has seen has changed. Links are placed anew after any change.
static bool is_current(const sc_nav_search *search) {
    const sc_navmesh *navmesh = search->navmesh;
    if (search->epoch == navmesh->epoch) return true;
    if (search->has_links || navmesh->links.count) return false;
    SC_ITEMS(number, search->tiles_met) {
        if (navmesh->tiles.items[*number]->changed_in > search->epoch) return false;
    }
    return true;
}

static bool is_same_point(sc_nav_point a, sc_nav_point b) {
    return a.polygon == b.polygon && sc_vec3_equal(a.position, b.position);
}

void sc_nav_search_resume(sc_nav_search *search, sc_navmesh *navmesh, const sc_nav_search_desc *desc,
                          uint32_t most_settled) {
    const sc_nav_search_desc *asked = &search->asked;
    if (search->navmesh == navmesh && search->settled <= most_settled && is_current(search) &&
        is_same_point(asked->origin, desc->origin) && is_same_point(asked->target, desc->target) &&
        sc_vec3_equal(asked->goal, desc->goal) && asked->backward == desc->backward) {
        search->epoch = navmesh->epoch;
    } else {
        sc_nav_search_start(search, navmesh, desc);
    }
}

static void note_if_nearest(sc_nav_search *search, const sc_nav_polygon *polygon, uint32_t index) {
    search->finished = polygon == search->target.polygon;
    float gap =
        sc_length_squared(sc_minus(sc_nav_point_in(polygon, sc_xy(search->goal)).position, search->goal));
    if (gap >= search->best_gap && !search->finished) return;
    search->best = index;
    search->best_gap = gap;
    search->best_at = search->settled;
}

// Settles the polygon with the least estimate, if one is left. Returns false if the view denies its tile.
static inline bool settle_next(sc_nav_search *search, sc_nav_view *view) {
    while (search->heap.count && search->nodes.items[sc_nav_heap_top(&search->heap)].settled)
        sc_nav_heap_pop(&search->heap);
    search->finished = search->heap.count == 0;
    if (search->finished) return true;
    uint32_t index = sc_nav_heap_top(&search->heap);
    const sc_nav_search_node node = search->nodes.items[index]; // a copy, since the array grows
    if (node.polygon != search->target.polygon && !sc_navmesh_ready_tile(view, node.polygon->tile))
        return false;

    sc_nav_heap_pop(&search->heap);
    search->nodes.items[index].settled = true;
    if (!search->asked.backward) note_if_nearest(search, node.polygon, index);
    if (search->finished) return true;
    for (uint32_t i = 0; i < node.polygon->portal_count; i++)
        step_through(search, &node, index, &sc_portals_of(node.polygon)[i]);
    if (node.polygon->tile->shortcut_in == search->epoch)
        take_links(search, &node, index, &search->navmesh->links);
    take_links(search, &node, index, &node.polygon->tile->jumps);
    return true;
}

// A* goes on if the goal can be reached. Otherwise it heads for the nearest place that can, unless it has
// been there.
static void take_answer(sc_nav_search *search, const sc_nav_polygon *nearest) {
    search->stage = SC_SEARCH_CERTAIN;
    if (nearest == search->target.polygon) return;
    uint32_t node = sc_nav_search_node_of(search, nearest);
    if (node != SC_ABSENT) {
        search->best = node;
        search->finished = true;
        return;
    }
    memset(search->slots.items, 0, search->slots.count * sizeof *search->slots.items);
    sc_nav_point end = sc_nav_point_in(nearest, sc_xy(search->goal));
    aim_at(search, end, end.position);
}

void sc_nav_search_run(sc_nav_search *search, sc_nav_view *view, uint32_t most_settled) {
    for (; !search->finished && search->settled < most_settled; search->settled++) {
        if (search->stage == SC_SEARCH_HOPING && search->settled - search->best_at > PATIENCE) {
            search->stage = SC_SEARCH_PROBING;
            sc_nav_probe_start(search);
        }
        if (search->stage != SC_SEARCH_PROBING) {
            if (!settle_next(search, view)) return;
        } else if (search->probe.answer) {
            take_answer(search, search->probe.answer);
        } else if (!sc_nav_probe_step(search, view)) {
            return;
        }
    }
}

void sc_nav_search_release(sc_nav_search *search) {
    SC_RELEASE(search->nodes);
    SC_RELEASE(search->heap);
    SC_RELEASE(search->tile_starts);
    SC_RELEASE(search->tiles_met);
    SC_RELEASE(search->slots);
    sc_nav_probe_release(&search->probe);
}
