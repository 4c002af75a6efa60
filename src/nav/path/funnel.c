// String pulling: turns a corridor of navmesh polygons into a taut line of corners.
//
// The funnel algorithm (Lee and Preparata) pulls the line taut within the corridor. That line also bends
// where polygons merely meet, so each corner that a straight walk can do without is then dropped.
#include "nav/path/search.h"

static void add_point_gate(sc_nav_path *path, sc_nav_point location, sc_crossing crossing) {
    SC_PUSH(path->gates, (sc_funnel_gate){sc_xy(location.position), sc_xy(location.position),
                                          location.polygon, crossing, true});
}

// Adds the gate for a portal that is crossed into `polygon`, in the search's direction or against it.
static void add_portal_gate(sc_nav_path *path, const sc_nav_portal *portal, const sc_nav_polygon *polygon) {
    sc_funnel_gate gate = {sc_portal_point(portal, sc_portal_high(portal)),
                           sc_portal_point(portal, sc_portal_low(portal)), polygon, SC_CROSSING_WALK, false};
    if (sc_is_high_on_left(portal->side) != (portal->to == polygon)) SC_SWAP(gate.left, gate.right);
    SC_PUSH(path->gates, gate);
}

static void add_corner(sc_nav_path *path, const sc_funnel_gate *gate, sc_vec2 point) {
    sc_nav_corner corner = {sc_nav_point_in(gate->polygon, point), gate->crossing};
    bool starts_link =
        gate->must_touch && gate < &SC_LAST(path->gates) && gate[1].crossing != SC_CROSSING_WALK;
    if (path->corners.count && corner.crossing == SC_CROSSING_WALK && !starts_link &&
        sc_vec3_equal(SC_LAST(path->corners).location.position, corner.location.position)) {
        return;
    }
    SC_PUSH(path->corners, corner);
}

// Pulls the line from a gate, where it touches at `apex`, to its next corner. Returns that corner's gate.
static uint32_t pull_to_next_corner(const sc_nav_path *path, uint32_t first, sc_vec2 *apex) {
    const sc_funnel_gate *gates = path->gates.items;
    sc_vec2 left = {0}, right = {0}; // from the apex
    uint32_t left_gate = first, right_gate = first;
    for (uint32_t i = first + 1;; i++) {
        sc_vec2 new_left = sc_vec2_minus(gates[i].left, *apex),
                new_right = sc_vec2_minus(gates[i].right, *apex);
        if (sc_vec2_cross(left, new_right) > 0) {
            *apex = gates[left_gate].left;
            return left_gate;
        }
        if (sc_vec2_cross(right, new_left) < 0) {
            *apex = gates[right_gate].right;
            return right_gate;
        }
        if (gates[i].must_touch) {
            *apex = gates[i].left;
            return i;
        }
        if (sc_vec2_cross(new_right, new_left) == 0 && sc_vec2_dot(new_left, new_right) <= 0 &&
            left_gate == first) {
            continue; // the apex lies in this gate
        }
        if (sc_vec2_cross(left, new_left) <= 0) {
            left = new_left;
            left_gate = i;
        }
        if (sc_vec2_cross(right, new_right) >= 0) {
            right = new_right;
            right_gate = i;
        }
    }
}

static void drop_needless_corners(sc_nav_path *path, sc_nav_view *view) {
    sc_nav_corner *corners = path->corners.items;
    uint32_t kept = 1;
    for (uint32_t i = 1; i < path->corners.count; i++) {
        bool is_needless =
            i + 1 < path->corners.count && corners[i].crossing == SC_CROSSING_WALK &&
            corners[i + 1].crossing == SC_CROSSING_WALK &&
            corners[kept - 1].location.polygon->cost <= corners[i].location.polygon->cost &&
            sc_navmesh_is_straight_walk(view, corners[kept - 1].location, corners[i + 1].location.position);
        if (!is_needless) corners[kept++] = corners[i];
    }
    path->corners.count = kept;
}

// Turns the gates into corners. The first and last gates must have `must_touch` set.
static void pull_string(sc_nav_path *path, sc_nav_view *view) {
    const sc_funnel_gate *gates = path->gates.items;
    path->is_level = true;
    SC_ITEMS(gate, path->gates) {
        path->is_level &=
            !gate->polygon->heights && sc_abs(gate->polygon->height - gates->polygon->height) < SC_NAV_SAMPLE;
    }
    path->corners.count = 0;
    sc_vec2 apex = gates->left;
    add_corner(path, gates, apex);
    for (uint32_t at = 0; at + 1 < path->gates.count;) {
        at = pull_to_next_corner(path, at, &apex);
        add_corner(path, &gates[at], apex);
    }
    drop_needless_corners(path, view);
}

void sc_nav_path_of_search(sc_nav_path *path, sc_nav_view *view, const sc_nav_search *search) {
    const sc_nav_search_node *node = &search->nodes.items[search->best];
    path->gates.count = 0;
    path->is_whole = true;
    path->beyond = 0;
    add_point_gate(path, sc_nav_point_in(node->polygon, sc_xy(search->goal)), SC_CROSSING_WALK);
    for (; node->parent != SC_ABSENT; node = &search->nodes.items[node->parent]) {
        if (node->portal) {
            add_portal_gate(path, node->portal, node->polygon);
        } else {
            add_point_gate(path, node->link->to, node->link->crossing);
            add_point_gate(path, node->link->from, SC_CROSSING_WALK);
        }
    }
    add_point_gate(path, search->origin, SC_CROSSING_WALK);
    for (uint32_t i = 0, j = path->gates.count - 1; i < j; i++, j--)
        SC_SWAP(path->gates.items[i], path->gates.items[j]);
    pull_string(path, view);
}

void sc_nav_path_to_origin(sc_nav_path *path, sc_nav_view *view, const sc_nav_search *search,
                           sc_nav_point from, uint32_t node, float length) {
    const sc_nav_search_node *nodes = search->nodes.items, *at = &nodes[node];
    path->gates.count = 0;
    add_point_gate(path, from, SC_CROSSING_WALK);
    for (; at->parent != SC_ABSENT && at->estimate > nodes[node].estimate - length; at = &nodes[at->parent]) {
        if (at->portal) {
            add_portal_gate(path, at->portal, nodes[at->parent].polygon);
        } else {
            add_point_gate(path, at->link->from, SC_CROSSING_WALK);
            add_point_gate(path, at->link->to, at->link->crossing);
        }
    }
    sc_nav_point end = sc_nav_point_in(at->polygon, at->apex);
    path->is_whole = at->parent == SC_ABSENT;
    path->beyond = at->cost + sc_nav_distance(at->apex, sc_xy(end.position));
    add_point_gate(path, end, SC_CROSSING_WALK);
    pull_string(path, view);
}

void sc_nav_path_release(sc_nav_path *path) {
    SC_RELEASE(path->corners);
    SC_RELEASE(path->gates);
}
