// Replanning: decides when an agent needs a new route, and tries a straight line and a flow field before it
// asks for an A* search.
#include "nav/crowd/crowd.h"

#define GOAL_MOVED 0.3f     // m, near the goal
#define GOAL_DRIFT 0.1f     // of the way that remains: a far goal may move more before it matters
#define GOAL_JUMPED 1.5f    // m: a goal that moves this far cannot wait for the next review
#define RUNNING_OUT 2.0f    // m from its last known corner, at which an agent asks for more
#define LONGEST_CHECK 12.0f // m of the way to the next corner that are checked at a review

void sc_crowd_set_route(sc_steering_job *job, const sc_nav_path *path, sc_vec3 goal, bool reaches) {
    sc_agent_route *route = &job->agent->route;
    *route = (sc_agent_route){.reaches = reaches, .goal = goal, .made_at = job->crowd->now};
    const sc_nav_corner *corners = path->corners.items;
    uint32_t first = path->corners.count > 1,
             end = SC_MIN(path->corners.count, first + SC_COUNT(route->corners));
    for (uint32_t i = first; i < end; i++, route->count++) {
        route->corners[route->count] = corners[i].location.position;
        route->crossings[route->count] = (uint8_t)corners[i].crossing;
    }
    route->whole = path->is_whole && end == path->corners.count;
    route->beyond = path->beyond;
    for (uint32_t i = end; i < path->corners.count; i++) {
        route->beyond += sc_nav_flat_distance(corners[i - 1].location.position, corners[i].location.position);
    }
}

static bool may_teleport_help(const sc_steering_job *job) {
    float straight = sc_nav_flat_distance(job->feet, job->agent->goal);
    SC_ITEMS(link, job->crowd->navmeshes->obstacles.links) {
        if (sc_nav_flat_distance(job->feet, link->from) + link->cost +
                sc_nav_flat_distance(link->to, job->agent->goal) <
            straight)
            return true;
    }
    return false;
}

static bool go_straight(sc_steering_job *job) {
    sc_agent *agent = job->agent;
    sc_nav_point end = sc_navmesh_locate_goal(&job->view, agent->goal);
    if (!end.polygon || !sc_navmesh_is_straight_walk(&job->view, job->crowd_agent->location, end.position))
        return false;
    agent->route = (sc_agent_route){.corners = {end.position},
                                    .count = 1,
                                    .reaches = true,
                                    .whole = true,
                                    .direct = true,
                                    .goal = agent->goal,
                                    .made_at = job->crowd->now};
    return true;
}

// Whether the crowd has pushed the agent behind an obstacle, or the agent has fallen off its route.
static bool has_strayed(sc_steering_job *job) {
    const sc_agent_route *route = &job->agent->route;
    sc_vec3 corner = route->corners[route->next];
    if (sc_nav_flat_distance(job->feet, corner) < LONGEST_CHECK)
        return !sc_navmesh_is_straight_walk(&job->view, job->crowd_agent->location, corner);
    sc_vec2 ahead = sc_vec2_along(sc_xy(job->feet), sc_direction_to(job->feet, corner), LONGEST_CHECK);
    return !sc_navmesh_raycast(&job->view, job->crowd_agent->location, ahead).arrived;
}

// A change anywhere may open a way to a goal that was out of reach.
static bool has_way_changed(const sc_steering_job *job) {
    const sc_navmesh_set *navmeshes = job->crowd->navmeshes;
    const sc_agent_route *route = &job->agent->route;
    if (!route->reaches) return navmeshes->changed_at > route->made_at;
    return sc_has_way_changed(navmeshes, route->made_at, job->feet, route->goal, job->agent->remaining);
}

static bool is_stale(sc_steering_job *job) {
    const sc_agent *agent = job->agent;
    const sc_agent_route *route = &agent->route;
    if (route->wanted || route->next >= route->count) return true;
    if (!route->whole && route->next > 0 &&
        sc_nav_flat_distance(job->feet, route->corners[route->count - 1]) < RUNNING_OUT)
        return true;
    float moved = sc_distance(agent->goal, route->goal), drift = GOAL_DRIFT * agent->remaining;
    if (route->direct && job->crowd_agent->goal.kind == SC_GOAL_ROAM && moved > GOAL_MOVED) return true;
    if (!job->crowd_agent->reviews)
        return moved > GOAL_JUMPED + drift && route->made_at + SC_REVIEW_TICKS / 3 <= job->crowd->now;
    return moved > (route->direct ? 0 : GOAL_MOVED + drift) || has_way_changed(job) || has_strayed(job);
}

void sc_crowd_plan(sc_steering_job *job) {
    sc_agent_route *route = &job->agent->route;
    sc_crowd_agent *crowd_agent = job->crowd_agent;
    if (crowd_agent->awaits_tile && crowd_agent->goal.kind != SC_GOAL_NONE) {
        route->wanted |= crowd_agent->reviews; // in place of the review that it cannot make
        return;
    }
    if (crowd_agent->goal.kind == SC_GOAL_NONE || !crowd_agent->location.polygon) {
        if (route->count) *route = (sc_agent_route){0};
        return;
    }
    bool is_due = is_stale(job);
    if (!is_due && (route->direct || !crowd_agent->reviews || job->agent->memory.resting)) return;

    // A straight walk is always looked for first, unless a teleport may beat it.
    if (!may_teleport_help(job) && go_straight(job)) return;
    if (!is_due) return;
    route->wanted = true;
    route->direct = false;
    if (!sc_is_shared_goal(crowd_agent->goal) || !sc_route_from_flow_field(job))
        crowd_agent->needs |= SC_NEEDS_SEARCH;
}
