// Finds the ground under a point, and walks straight lines over it.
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
    sc_spot spot;
    float score;
} nearest;

static void find_nearest_in(const sc_nav_tile *tile, nearest *best) {
    if (!tile) return;
    SC_ITEMS(patch, tile->patches) {
        float x = best->feet.x - sc_clamp(best->feet.x, patch->min.x, patch->max.x);
        float y = best->feet.y - sc_clamp(best->feet.y, patch->min.y, patch->max.y);
        float aside = x * x + y * y;
        if (aside >= best->score || aside > best->reach * best->reach) continue;
        sc_spot spot = sc_spot_in(patch, sc_xy(best->feet));
        float above = spot.position.z - best->feet.z;
        float score = aside + HEIGHT_WEIGHT * above * above;
        if (above > best->rise || above < -best->drop || score >= best->score) continue;
        best->spot = spot;
        best->score = score;
    }
}

sc_spot sc_locate(sc_nav_view *view, sc_vec3 feet, float reach, float drop) {
    if (!sc_is_bounded(feet, SC_FARTHEST)) return (sc_spot){0};
    float storey = view->space->climb + SAME_STOREY;
    int32_t own_x = sc_tile_of(feet.x), own_y = sc_tile_of(feet.y);
    const sc_nav_tile *own = sc_built_tile(view, own_x, own_y);
    if (!own) return (sc_spot){0};
    SC_ITEMS(patch, own->patches) {
        if (!sc_patch_holds(patch, sc_xy(feet))) continue;
        sc_spot spot = sc_spot_in(patch, sc_xy(feet));
        if (sc_abs(spot.position.z - feet.z) < view->space->climb) return spot;
    }

    nearest best = {feet, reach, storey, sc_max(drop, storey), .score = SC_HUGE};
    for (int32_t y = sc_tile_of(feet.y - reach); y <= sc_tile_of(feet.y + reach); y++) {
        for (int32_t x = sc_tile_of(feet.x - reach); x <= sc_tile_of(feet.x + reach); x++) {
            find_nearest_in(x == own_x && y == own_y ? own : sc_built_tile(view, x, y), &best);
        }
    }
    return best.spot;
}

sc_spot sc_relocate(sc_nav_view *view, const sc_patch *former, sc_vec3 feet, float reach) {
    if (former && former->alone && feet.x > former->min.x && feet.x < former->max.x &&
        feet.y > former->min.y && feet.y < former->max.y) {
        sc_spot spot = sc_spot_in(former, sc_xy(feet));
        if (sc_abs(spot.position.z - feet.z) < view->space->climb && sc_is_bounded(feet, SC_FARTHEST))
            return spot;
    }
    return sc_locate(view, feet, reach, 0);
}

sc_spot sc_locate_goal(sc_nav_view *view, sc_vec3 goal) {
    return sc_locate(view, goal, view->space->walker.radius + GOAL_REACH, GOAL_DROP);
}

// The portal that a line leaves through. At the point where two meet, it is the one that the line is
// heading along.
static const sc_portal *portal_at(const sc_patch *patch, sc_side side, float along, float heading) {
    const sc_portal *portals = sc_portals_of(patch), *found = NULL;
    for (const sc_portal *portal = portals; portal < portals + patch->portal_count; portal++) {
        if (portal->side != side || along < portal->low - PORTAL_SLACK || along > portal->high + PORTAL_SLACK)
            continue;
        if (!found || (portal->low > found->low) == (heading > 0)) found = portal;
    }
    return found;
}

sc_trace sc_walk_toward(sc_nav_view *view, sc_spot from, sc_vec2 to) {
    const sc_patch *patch = from.patch;
    sc_vec2 start = sc_xy(from.position), way = sc_vec2_minus(to, start);
    bool costlier = false;
    while (!sc_patch_holds(patch, to)) {
        // The shares of the way at which the line passes the far sides of the patch.
        float exit_x = way.x > 0 ? patch->max.x : patch->min.x,
              exit_y = way.y > 0 ? patch->max.y : patch->min.y;
        float share_x = way.x != 0 ? (exit_x - start.x) / way.x : SC_HUGE;
        float share_y = way.y != 0 ? (exit_y - start.y) / way.y : SC_HUGE;
        float share = sc_min(share_x, share_y);
        if (!(share < 1)) break; // only rounding keeps the point out of the patch
        sc_vec2 exit = sc_vec2_plus(start, sc_vec2_scaled(way, share));

        const sc_portal *portal = NULL;
        if (sc_ready_tile(view, patch->tile)) {
            if (share_x == share) portal = portal_at(patch, way.x > 0 ? SC_EAST : SC_WEST, exit.y, way.y);
            if (share_y == share && !portal)
                portal = portal_at(patch, way.y > 0 ? SC_NORTH : SC_SOUTH, exit.x, way.x);
        }
        if (!portal) return (sc_trace){sc_spot_in(patch, exit), false, costlier};
        patch = portal->to;
        costlier |= patch->cost > from.patch->cost;
    }
    return (sc_trace){sc_spot_in(patch, to), true, costlier};
}

bool sc_is_straight_walk(sc_nav_view *view, sc_spot from, sc_vec3 to) {
    sc_trace trace = sc_walk_toward(view, from, sc_xy(to));
    return trace.arrived && !trace.costlier &&
           sc_abs(trace.end.position.z - to.z) < view->space->climb + SAME_STOREY;
}
