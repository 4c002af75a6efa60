// Turns a chain of patches into a taut line of corners.
//
// The funnel algorithm (Lee and Preparata) pulls the line taut within the chain. It then also bends where
// patches merely meet, so each corner is dropped that a straight walk can do without.
#include "nav/path/search.h"

static void add_point_gate(sc_path *path, sc_spot spot, sc_crossing crossing) {
    SC_PUSH(path->gates, (sc_gate){sc_xy(spot.position), sc_xy(spot.position), spot.patch, crossing, true});
}

// Adds the gate for a node's portal, which leads into `patch`, with the search or against it.
static void add_portal_gate(sc_path *path, const sc_portal *portal, const sc_patch *patch) {
    sc_gate gate = {sc_portal_point(portal, sc_portal_high(portal)),
                    sc_portal_point(portal, sc_portal_low(portal)), patch, SC_CROSSING_WALK, false};
    if (sc_is_high_on_left(portal->side) != (portal->to == patch)) SC_SWAP(gate.left, gate.right);
    SC_PUSH(path->gates, gate);
}

static void add_corner(sc_path *path, const sc_gate *gate, sc_vec2 point) {
    sc_corner corner = {sc_spot_in(gate->patch, point), gate->crossing};
    if (path->corners.count && corner.crossing == SC_CROSSING_WALK &&
        sc_vec3_equal(SC_LAST(path->corners).spot.position, corner.spot.position)) {
        return;
    }
    SC_PUSH(path->corners, corner);
}

// Pulls the line from a gate, where it touches at `apex`, to its next corner. Returns that corner's gate.
static uint32_t pull_to_next_corner(const sc_path *path, uint32_t first, sc_vec2 *apex) {
    const sc_gate *gates = path->gates.items;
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

static void drop_needless_corners(sc_path *path, sc_nav_view *view) {
    sc_corner *corners = path->corners.items;
    uint32_t kept = 1;
    for (uint32_t i = 1; i < path->corners.count; i++) {
        bool is_needless = i + 1 < path->corners.count && corners[i].crossing == SC_CROSSING_WALK &&
                           corners[i + 1].crossing == SC_CROSSING_WALK &&
                           corners[kept - 1].spot.patch->cost <= corners[i].spot.patch->cost &&
                           sc_is_straight_walk(view, corners[kept - 1].spot, corners[i + 1].spot.position);
        if (!is_needless) corners[kept++] = corners[i];
    }
    path->corners.count = kept;
}

// The first and last gates must be touched.
static void pull_taut(sc_path *path, sc_nav_view *view) {
    const sc_gate *gates = path->gates.items;
    path->is_level = true;
    SC_ITEMS(gate, path->gates) {
        path->is_level &=
            !gate->patch->heights && sc_abs(gate->patch->height - gates->patch->height) < SC_SAMPLE;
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

void sc_path_of_search(sc_path *path, sc_nav_view *view, const sc_search *search) {
    const sc_search_node *node = &search->nodes.items[search->best];
    path->gates.count = 0;
    path->is_whole = true;
    path->beyond = 0;
    add_point_gate(path, sc_spot_in(node->patch, sc_xy(search->goal)), SC_CROSSING_WALK);
    for (; node->parent != SC_ABSENT; node = &search->nodes.items[node->parent]) {
        if (node->portal) {
            add_portal_gate(path, node->portal, node->patch);
        } else {
            add_point_gate(path, node->leap->to, node->leap->crossing);
            add_point_gate(path, node->leap->from, SC_CROSSING_WALK);
        }
    }
    add_point_gate(path, search->origin, SC_CROSSING_WALK);
    for (uint32_t i = 0, j = path->gates.count - 1; i < j; i++, j--)
        SC_SWAP(path->gates.items[i], path->gates.items[j]);
    pull_taut(path, view);
}

void sc_path_to_origin(sc_path *path, sc_nav_view *view, const sc_search *search, sc_spot from, uint32_t node,
                       float length) {
    const sc_search_node *nodes = search->nodes.items, *at = &nodes[node];
    path->gates.count = 0;
    add_point_gate(path, from, SC_CROSSING_WALK);
    for (; at->parent != SC_ABSENT && at->estimate > nodes[node].estimate - length; at = &nodes[at->parent]) {
        if (at->portal) {
            add_portal_gate(path, at->portal, nodes[at->parent].patch);
        } else {
            add_point_gate(path, at->leap->from, SC_CROSSING_WALK);
            add_point_gate(path, at->leap->to, at->leap->crossing);
        }
    }
    sc_spot end = sc_spot_in(at->patch, at->apex);
    path->is_whole = at->parent == SC_ABSENT;
    path->beyond = at->cost + sc_gap(at->apex, sc_xy(end.position));
    add_point_gate(path, end, SC_CROSSING_WALK);
    pull_taut(path, view);
}

void sc_path_release(sc_path *path) {
    SC_RELEASE(path->corners);
    SC_RELEASE(path->gates);
}
