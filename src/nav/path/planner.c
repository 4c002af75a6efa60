// The path planner: runs the A* searches that agents wait for, within the budget of a tick.
#include "nav/crowd/crowd.h"
#include "physics/validate.h"

enum {
    SEARCH_OVERHEAD = 32,  // steps of budget that starting a search and smoothing its route cost
    QUICK_TICKS = 6,       // that a search may stay in the quick lane
    MOST_REPEATED = 12288, // steps that a tick has time to take again
};

// ---- One request

static void deliver(sc_crowd *crowd, sc_crowd_agent *crowd_agent, const sc_nav_search *search, sc_vec3 goal) {
    sc_steering_job job = {crowd,
                           crowd_agent,
                           crowd_agent->agent,
                           crowd_agent->transform->position,
                           sc_crowd_view(crowd, search->navmesh, SC_RESERVE_OF_SEARCHES),
                           crowd->paths,
                           NULL};
    sc_nav_path_of_search(job.path, &job.view, search);
    sc_crowd_set_route(&job, job.path, goal, sc_nav_search_reached(search));
    crowd_agent->needs &= ~SC_NEEDS_SEARCH;
    sc_crowd_follow_route(&job);
    sc_crowd_publish_agent(&job);

    sc_flow_field *flow_field =
        crowd_agent->flow_field ? &crowd->planner.flow_fields[crowd_agent->flow_field - 1] : NULL;
    if (flow_field && !flow_field->has_nearest && !sc_nav_search_reached(search)) {
        flow_field->has_nearest = true;
        flow_field->nearest = SC_LAST(job.path->corners).location.position;
    }
}

// Spends some of the budget on a lane's request, which is this agent's. Returns the budget that is left.
static uint32_t work_on_request(sc_crowd *crowd, uint32_t lane, sc_crowd_agent *crowd_agent,
                                uint32_t budget) {
    sc_path_planner *planner = &crowd->planner;
    sc_route_request *request = &planner->requests[lane];
    sc_nav_search *search = &planner->searches[lane];
    sc_nav_view view =
        sc_crowd_view(crowd, sc_navmesh_for(crowd->navmeshes, &request->agent_size), SC_RESERVE_OF_SEARCHES);
    if (!sc_navmesh_place_links(&view)) return budget;
    sc_nav_search_desc desc = {.origin = sc_navmesh_locate_start(&view, request->from),
                               .goal = request->goal};
    desc.target = sc_navmesh_locate_goal(&view, request->goal);
    if (view.denied) return budget;
    if (!desc.origin.polygon) {
        *request = (sc_route_request){0};
        return budget;
    }
    uint32_t allowance = request->allowance + budget;
    sc_path_planner_run(planner, search, &view, &desc, allowance);
    request->allowance = search->settled;
    uint32_t left = SC_MIN(allowance - search->settled, budget);
    if (!search->finished) return left;

    deliver(crowd, crowd_agent, search, request->goal);
    *request = (sc_route_request){0};
    return left - SC_MIN(left, SEARCH_OVERHEAD);
}

// Goes on with a lane's request, or drops it if its agent no longer waits. Returns the budget that is left.
static uint32_t go_on_with(sc_crowd *crowd, uint32_t lane, uint32_t budget) {
    sc_route_request *request = &crowd->planner.requests[lane];
    if (!request->entity.generation) return budget;
    SC_ITEMS(crowd_agent, crowd->requesters) {
        if (sc_same((*crowd_agent)->entity, request->entity) && (*crowd_agent)->needs & SC_NEEDS_SEARCH)
            return work_on_request(crowd, lane, *crowd_agent, budget);
    }
    *request = (sc_route_request){0};
    return budget;
}

// ---- All requests

// Starts searches for the waiting agents in turn, until one does not finish. Returns the budget that is left.
static uint32_t take_new_requests(sc_crowd *crowd, uint32_t budget) {
    sc_path_planner *planner = &crowd->planner;
    sc_route_request *request = &planner->requests[SC_QUICK_LANE];
    uint32_t first = 0;
    SC_ITEMS(crowd_agent, crowd->requesters) first += (*crowd_agent)->entity.index < planner->next_served;
    for (uint32_t i = 0; i < crowd->requesters.count && budget > 0 && !request->entity.generation; i++) {
        sc_crowd_agent *crowd_agent = crowd->requesters.items[(first + i) % crowd->requesters.count];
        if (!(crowd_agent->needs & SC_NEEDS_SEARCH) ||
            sc_same(crowd_agent->entity, planner->requests[SC_SLOW_LANE].entity))
            continue;
        *request = (sc_route_request){crowd_agent->entity,
                                      crowd_agent->navmesh->agent_size,
                                      crowd_agent->location.position,
                                      crowd_agent->agent->goal,
                                      0,
                                      crowd->now};
        planner->next_served = crowd_agent->entity.index + 1;
        budget = work_on_request(crowd, SC_QUICK_LANE, crowd_agent, budget);
    }
    return budget;
}

// If the slow lane is taken, the agent asks again in its next turn. The tiles that it has paid for stay paid.
static void clear_quick_lane(sc_path_planner *planner) {
    if (!planner->requests[SC_SLOW_LANE].entity.generation) {
        planner->requests[SC_SLOW_LANE] = planner->requests[SC_QUICK_LANE];
        SC_SWAP(planner->searches[SC_SLOW_LANE], planner->searches[SC_QUICK_LANE]);
    }
    planner->requests[SC_QUICK_LANE] = (sc_route_request){0};
}

void sc_crowd_serve_searches(sc_crowd *crowd) {
    sc_open_flow_fields(crowd);
    sc_path_planner *planner = &crowd->planner;
    const sc_route_request *quick = &planner->requests[SC_QUICK_LANE];
    if (quick->entity.generation && crowd->now - quick->made_at >= QUICK_TICKS) clear_quick_lane(planner);

    // The lanes go first by turns, so that each gets tiles.
    uint32_t slow_share = planner->requests[SC_SLOW_LANE].entity.generation ? SC_SEARCH_BUDGET / 2 : 0;
    uint32_t budget = SC_SEARCH_BUDGET - slow_share;
    bool is_slow_first = crowd->now % 2 && crowd->requesters.count > 1;
    if (is_slow_first) budget += go_on_with(crowd, SC_SLOW_LANE, slow_share);
    budget = take_new_requests(crowd, go_on_with(crowd, SC_QUICK_LANE, budget));
    if (!is_slow_first) go_on_with(crowd, SC_SLOW_LANE, slow_share + budget);
}

bool sc_path_planner_is_busy(const sc_path_planner *planner) {
    uint32_t steps = 0;
    for (uint32_t lane = 0; lane < SC_LANE_COUNT; lane++) steps += planner->requests[lane].allowance;
    for (uint32_t i = 0; i < SC_MOST_FLOW_FIELDS; i++) {
        const sc_flow_field *flow_field = &planner->flow_fields[i];
        if (flow_field->is_awaited && flow_field->allowance > MOST_REPEATED) return true;
    }
    return steps > MOST_REPEATED;
}

// ---- State

void sc_path_planner_write(const sc_path_planner *planner, sc_bytes *out) {
    SC_WRITE(out, planner->next_served);
    SC_WRITE(out, planner->requests);
    for (uint32_t i = 0; i < SC_MOST_FLOW_FIELDS; i++) {
        uint8_t is_in_use = planner->flow_fields[i].allowance > 0;
        SC_WRITE(out, is_in_use);
        if (is_in_use) SC_WRITE(out, planner->flow_fields[i]);
    }
}

bool sc_path_planner_read(sc_path_planner *planner, sc_reader *in) {
    memset(planner->flow_fields, 0, sizeof planner->flow_fields);
    memset(planner->requests, 0, sizeof planner->requests);
    planner->next_served = 0;
    if (!in) return true;
    SC_READ(in, planner->next_served);
    SC_READ(in, planner->requests);
    bool is_valid = true;
    for (uint32_t lane = 0; lane < SC_LANE_COUNT; lane++) {
        const sc_route_request *request = &planner->requests[lane];
        is_valid &= !request->entity.generation || (sc_is_valid_agent_size(&request->agent_size) &&
                                                    sc_is_bounded(request->goal, SC_FARTHEST));
    }
    for (uint32_t i = 0; i < SC_MOST_FLOW_FIELDS; i++) {
        uint8_t is_in_use;
        SC_READ(in, is_in_use);
        if (is_in_use)
            is_valid &= SC_READ(in, planner->flow_fields[i]) &&
                        sc_is_valid_agent_size(&planner->flow_fields[i].agent_size);
    }
    return is_valid && !in->failed;
}

void sc_path_planner_release(sc_path_planner *planner) {
    for (uint32_t i = 0; i < SC_MOST_FLOW_FIELDS; i++) {
        sc_nav_search_release(&planner->field_searches[i][0]);
        sc_nav_search_release(&planner->field_searches[i][1]);
    }
    for (uint32_t lane = 0; lane < SC_LANE_COUNT; lane++) sc_nav_search_release(&planner->searches[lane]);
    sc_map_release(&planner->waiting_counts);
}
