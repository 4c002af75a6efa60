// Navmesh queries: finds the polygon under a point, and casts rays along the surface.
#include "nav/mesh/navmesh.h"
#include "physics/validate.h"

#define SAME_STOREY 0.45f // m, beyond a step: on stairs and slopes a capsule rides above the ground under it
#define GOAL_REACH 0.3f   // m, beyond the radius: the most by which ground falls short of a wall
#define GOAL_DROP 3.0f    // m: higher than a jump
#define HEIGHT_WEIGHT 0.25f // of a squared distance: feet in the air belong to the ground below
#define PORTAL_SLACK 0.002f // m, for rounding

typedef struct nearest {
    sc_vec3 feet;
    float reach, rise, drop;
    sc_nav_point location;
    float score;
} nearest;

static void find_nearest_in(const sc_nav_tile *tile, nearest *best) {
    SC_ITEMS(polygon, tile->polygons) {
        float x = best->feet.x - sc_clamp(best->feet.x, polygon->min.x, polygon->max.x);
        float y = best->feet.y - sc_clamp(best->feet.y, polygon->min.y, polygon->max.y);
        float aside = x * x + y * y;
        if (aside >= best->score || aside > best->reach * best->reach) continue;
        sc_nav_point location = sc_nav_point_in(polygon, sc_xy(best->feet));
        float above = location.position.z - best->feet.z;
        float score = aside + HEIGHT_WEIGHT * above * above;
        if (above > best->rise || above < -best->drop || score >= best->score) continue;
        best->location = location;
        best->score = score;
    }
}

sc_nav_point sc_navmesh_locate(sc_nav_view *view, sc_vec3 feet, float reach, float drop) {
    if (!sc_is_bounded(feet, SC_FARTHEST)) return (sc_nav_point){0};
    float storey = view->navmesh->climb + SAME_STOREY;
    int32_t own_x = sc_nav_tile_of(feet.x), own_y = sc_nav_tile_of(feet.y);
    const sc_nav_tile *own = sc_navmesh_tile(view, own_x, own_y);
    if (!own) return (sc_nav_point){0};
    SC_ITEMS(polygon, own->polygons) {
        if (!sc_nav_polygon_holds(polygon, sc_xy(feet))) continue;
        sc_nav_point location = sc_nav_point_in(polygon, sc_xy(feet));
        if (sc_abs(location.position.z - feet.z) < view->navmesh->climb) return location;
    }

    nearest best = {feet, reach, storey, sc_max(drop, storey), .score = SC_HUGE};
    for (int32_t y = sc_nav_tile_of(feet.y - reach); y <= sc_nav_tile_of(feet.y + reach); y++) {
        for (int32_t x = sc_nav_tile_of(feet.x - reach); x <= sc_nav_tile_of(feet.x + reach); x++) {
            const sc_nav_tile *tile = x == own_x && y == own_y ? own : sc_navmesh_tile(view, x, y);
            if (!tile) return (sc_nav_point){0};
            find_nearest_in(tile, &best);
        }
    }
    return best.location;
}

sc_nav_point sc_navmesh_relocate(sc_nav_view *view, const sc_nav_polygon *former, sc_vec3 feet, float reach) {
    if (former && former->alone && feet.x > former->min.x && feet.x < former->max.x &&
        feet.y > former->min.y && feet.y < former->max.y) {
        sc_nav_point location = sc_nav_point_in(former, sc_xy(feet));
        if (sc_abs(location.position.z - feet.z) < view->navmesh->climb && sc_is_bounded(feet, SC_FARTHEST))
            return location;
    }
    return sc_navmesh_locate(view, feet, reach, 0);
}

sc_nav_point sc_navmesh_locate_goal(sc_nav_view *view, sc_vec3 goal) {
    return sc_navmesh_locate(view, goal, view->navmesh->agent_size.radius + GOAL_REACH, GOAL_DROP);
}

// The portal through which a ray leaves the polygon. Where two portals meet, it is the one that the ray is
// heading along.
static const sc_nav_portal *portal_at(const sc_nav_polygon *polygon, sc_nav_side side, float along,
                                      float heading) {
    const sc_nav_portal *portals = sc_portals_of(polygon), *found = NULL;
    for (const sc_nav_portal *portal = portals; portal < portals + polygon->portal_count; portal++) {
        if ((portal->side != side) | (along < portal->low - PORTAL_SLACK) |
            (along > portal->high + PORTAL_SLACK))
            continue;
        if (!found || (portal->low > found->low) == (heading > 0)) found = portal;
    }
    return found;
}

sc_navmesh_hit sc_navmesh_raycast(sc_nav_view *view, sc_nav_point from, sc_vec2 to) {
    const sc_nav_polygon *polygon = from.polygon;
    sc_vec2 start = sc_xy(from.position), way = sc_vec2_minus(to, start);
    bool costlier = false;
    while (!sc_nav_polygon_holds(polygon, to)) {
        // The shares of the way at which the line passes the far sides of the polygon.
        float exit_x = way.x > 0 ? polygon->max.x : polygon->min.x,
              exit_y = way.y > 0 ? polygon->max.y : polygon->min.y;
        float share_x = way.x != 0 ? (exit_x - start.x) / way.x : SC_HUGE;
        float share_y = way.y != 0 ? (exit_y - start.y) / way.y : SC_HUGE;
        float share = sc_min(share_x, share_y);
        if (!(share < 1)) break; // only rounding keeps the point out of the polygon
        sc_vec2 exit = sc_vec2_plus(start, sc_vec2_scaled(way, share));

        const sc_nav_portal *portal = NULL;
        if (sc_navmesh_ready_tile(view, polygon->tile)) {
            if (share_x == share) portal = portal_at(polygon, way.x > 0 ? SC_EAST : SC_WEST, exit.y, way.y);
            if (share_y == share && !portal)
                portal = portal_at(polygon, way.y > 0 ? SC_NORTH : SC_SOUTH, exit.x, way.x);
        }
        if (!portal) return (sc_navmesh_hit){sc_nav_point_in(polygon, exit), false, costlier};
        polygon = portal->to;
        costlier |= polygon->cost > from.polygon->cost;
    }
    return (sc_navmesh_hit){sc_nav_point_in(polygon, to), true, costlier};
}

bool sc_navmesh_is_straight_walk(sc_nav_view *view, sc_nav_point from, sc_vec3 to) {
    sc_navmesh_hit hit = sc_navmesh_raycast(view, from, sc_xy(to));
    return hit.arrived && !hit.costlier &&
           sc_abs(hit.end.position.z - to.z) < view->navmesh->climb + SAME_STOREY;
}
