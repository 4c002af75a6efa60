// Decides when an agent needs a new route, and gets it one where that takes no search of its own.
#include "nav/crowd/crowd.h"

#define GOAL_MOVED 0.3f     // m, near the goal
#define GOAL_DRIFT 0.1f     // of the way that remains: a far goal may move more before it matters
#define GOAL_JUMPED 1.5f    // m: this cannot wait for the next review
#define FIELD_AHEAD 30.0f   // m of a route that are taken from a field at a time
#define RUNNING_OUT 2.0f    // m from the last corner that it has, at which it asks for more
#define LONGEST_CHECK 12.0f // m of the way to the next corner that are checked at a review

void sc_take_path(sc_steering *turn, const sc_path *path, sc_vec3 goal, bool reaches) {
    sc_agent_route *route = &turn->agent->route;
    *route = (sc_agent_route){.reaches = reaches, .goal = goal, .made_at = turn->crowd->now};
    const sc_corner *corners = path->corners.items;
    uint32_t first = path->corners.count > 1,
             end = SC_MIN(path->corners.count, first + SC_COUNT(route->corners));
    for (uint32_t i = first; i < end; i++, route->count++) {
        route->corners[route->count] = corners[i].spot.position;
        route->crossings[route->count] = (uint8_t)corners[i].crossing;
    }
    route->whole = path->is_whole && end == path->corners.count;
    route->beyond = path->beyond;
    for (uint32_t i = end; i < path->corners.count; i++) {
        route->beyond += sc_flat_gap(corners[i - 1].spot.position, corners[i].spot.position);
    }
}

static bool may_teleport_help(const sc_steering *turn) {
    float straight = sc_flat_gap(turn->feet, turn->agent->goal);
    SC_ITEMS(way, turn->crowd->atlas->survey.ways) {
        if (sc_flat_gap(turn->feet, way->from) + way->cost + sc_flat_gap(way->to, turn->agent->goal) <
            straight)
            return true;
    }
    return false;
}

static bool go_straight(sc_steering *turn) {
    sc_agent *agent = turn->agent;
    sc_spot end = sc_locate_goal(&turn->view, agent->goal);
    if (!end.patch || !sc_is_straight_walk(&turn->view, turn->member->spot, end.position)) return false;
    agent->route = (sc_agent_route){.corners = {end.position},
                                    .count = 1,
                                    .reaches = true,
                                    .whole = true,
                                    .direct = true,
                                    .goal = agent->goal,
                                    .made_at = turn->crowd->now};
    return true;
}

static bool is_pursuit_of(const sc_pursuit *pursuit, const sc_steering *turn) {
    bool has_same_goal = turn->member->errand.kind == SC_TO_TARGET
                             ? sc_same(pursuit->target, turn->agent->target)
                             : !pursuit->target.generation && sc_vec3_equal(pursuit->goal, turn->agent->goal);
    return pursuit->allowance && has_same_goal &&
           !memcmp(&pursuit->walker, &turn->view.space->walker, sizeof(sc_walker));
}

// Returns whether a field has given it a route, or will once it has spread.
static bool ask_pursuit(sc_steering *turn) {
    const sc_planner *planner = &turn->crowd->planner;
    uint32_t index = 0;
    while (index < SC_MOST_PURSUITS && !is_pursuit_of(&planner->pursuits[index], turn)) index++;
    if (index == SC_MOST_PURSUITS) return false;
    turn->member->pursuit = (uint8_t)(index + 1);

    const sc_pursuit *pursuit = &planner->pursuits[index];
    for (uint32_t i = 0; i < (pursuit->has_nearest ? 2u : 1u); i++) {
        const sc_search *field = &planner->fields[index][i];
        if (!field->space) continue;
        uint32_t node = sc_search_node_of(field, turn->member->spot.patch);
        if (node == SC_ABSENT && field->finished) continue;
        if (node == SC_ABSENT) return true;
        sc_path_to_origin(turn->path, &turn->view, field, turn->member->spot, node, FIELD_AHEAD);
        sc_take_path(turn, turn->path, pursuit->goal, i == 0);
        return true;
    }
    return false;
}

// Whether the crowd has pushed it behind something, or it has fallen off its way.
static bool has_strayed(sc_steering *turn) {
    const sc_agent_route *route = &turn->agent->route;
    sc_vec3 corner = route->corners[route->next];
    if (sc_flat_gap(turn->feet, corner) < LONGEST_CHECK)
        return !sc_is_straight_walk(&turn->view, turn->member->spot, corner);
    sc_vec2 ahead = sc_vec2_along(sc_xy(turn->feet), sc_direction_to(turn->feet, corner), LONGEST_CHECK);
    return !sc_walk_toward(&turn->view, turn->member->spot, ahead).arrived;
}

static bool is_stale(sc_steering *turn) {
    const sc_agent *agent = turn->agent;
    const sc_agent_route *route = &agent->route;
    if (route->wanted || route->next >= route->count) return true;
    if (!route->whole && route->next > 0 &&
        sc_flat_gap(turn->feet, route->corners[route->count - 1]) < RUNNING_OUT)
        return true;
    float moved = sc_distance(agent->goal, route->goal), drift = GOAL_DRIFT * agent->remaining;
    if (route->direct && turn->member->errand.kind == SC_STROLL && moved > GOAL_MOVED) return true;
    if (!turn->member->reviews)
        return moved > GOAL_JUMPED + drift && route->made_at + SC_REVIEW_TICKS / 3 <= turn->crowd->now;
    return moved > (route->direct ? 0 : GOAL_MOVED + drift) ||
           turn->crowd->atlas->survey.changed_at > route->made_at || has_strayed(turn);
}

void sc_plan(sc_steering *turn) {
    sc_agent_route *route = &turn->agent->route;
    sc_member *member = turn->member;
    if (member->errand.kind == SC_NO_ERRAND || !member->spot.patch) {
        if (route->count) *route = (sc_agent_route){0};
        return;
    }
    bool is_due = is_stale(turn);
    if (!is_due && (route->direct || !member->reviews || turn->agent->memory.resting)) return;

    // A straight walk is always looked for first, unless a teleport may beat it.
    if (!may_teleport_help(turn) && go_straight(turn)) return;
    if (!is_due) return;
    route->wanted = true;
    route->direct = false;
    if (!sc_may_share(member->errand) || !ask_pursuit(turn)) member->needs |= SC_NEEDS_SEARCH;
}
