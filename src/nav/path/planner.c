// The path planner: runs the A* searches that agents wait for, within the budget of a tick.
#include "nav/crowd/crowd.h"

enum { SEARCH_OVERHEAD = 32 }; // polygons of budget that starting a search and smoothing its route cost

static void deliver(sc_crowd *crowd, sc_crowd_agent *crowd_agent) {
    const sc_nav_search *search = &crowd->planner.search;
    sc_steering_job job = {crowd,
                           crowd_agent,
                           crowd_agent->agent,
                           crowd_agent->transform->position,
                           {.navmesh = search->navmesh},
                           crowd->paths,
                           NULL};
    sc_nav_path_of_search(job.path, &job.view, search);
    sc_crowd_set_route(&job, job.path, crowd->planner.request.goal, sc_nav_search_reached(search));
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

// Spends some of the budget on the current request, which is this agent's. Returns the budget that is left.
static uint32_t work_on_request(sc_crowd *crowd, sc_crowd_agent *crowd_agent, uint32_t budget) {
    sc_path_planner *planner = &crowd->planner;
    sc_route_request *request = &planner->request;
    sc_nav_view view = {.navmesh = sc_navmesh_for(crowd->navmeshes, &request->agent_size)};
    if (!planner->search_is_the_request || planner->search.epoch != crowd->navmeshes->obstacles.epoch) {
        sc_nav_point start = sc_navmesh_locate_start(&view, request->from);
        if (!start.polygon) {
            *request = (sc_route_request){0};
            return budget;
        }
        sc_nav_search_start(&planner->search, view.navmesh, start,
                            sc_navmesh_locate_goal(&view, request->goal), request->goal);
        planner->search_is_the_request = true;
    }
    request->allowance += budget;
    sc_path_planner_run(planner, &planner->search, request->allowance);
    if (!planner->search.finished) return 0;

    uint32_t left = SC_MIN(request->allowance - planner->search.settled, budget);
    deliver(crowd, crowd_agent);
    *request = (sc_route_request){0};
    return left - SC_MIN(left, SEARCH_OVERHEAD);
}

void sc_crowd_serve_searches(sc_crowd *crowd) {
    sc_open_flow_fields(crowd);
    sc_path_planner *planner = &crowd->planner;
    sc_crowd_agent *asker = NULL;
    uint32_t first = 0, budget = SC_SEARCH_BUDGET;
    SC_ITEMS(crowd_agent, crowd->requesters) {
        if (sc_same((*crowd_agent)->entity, planner->request.entity) &&
            ((*crowd_agent)->needs & SC_NEEDS_SEARCH))
            asker = *crowd_agent;
        first += (*crowd_agent)->entity.index < planner->next_served;
    }
    if (asker) {
        budget = work_on_request(crowd, asker, budget);
    } else {
        planner->request = (sc_route_request){0};
    }

    for (uint32_t i = 0; i < crowd->requesters.count && budget > 0; i++) {
        sc_crowd_agent *crowd_agent = crowd->requesters.items[(first + i) % crowd->requesters.count];
        if (!(crowd_agent->needs & SC_NEEDS_SEARCH)) continue;
        planner->request = (sc_route_request){crowd_agent->entity, crowd_agent->navmesh->agent_size,
                                              crowd_agent->location.position, crowd_agent->agent->goal, 0};
        planner->search_is_the_request = false;
        planner->next_served = crowd_agent->entity.index + 1;
        budget = work_on_request(crowd, crowd_agent, budget);
    }
}

// ---- State

void sc_path_planner_write(const sc_path_planner *planner, sc_bytes *out) {
    SC_WRITE(out, planner->next_served);
    SC_WRITE(out, planner->request);
    for (uint32_t i = 0; i < SC_MOST_FLOW_FIELDS; i++) {
        uint8_t is_in_use = planner->flow_fields[i].allowance > 0;
        SC_WRITE(out, is_in_use);
        if (is_in_use) SC_WRITE(out, planner->flow_fields[i]);
    }
}

bool sc_path_planner_read(sc_path_planner *planner, sc_reader *in) {
    memset(planner->flow_fields, 0, sizeof planner->flow_fields);
    planner->request = (sc_route_request){0};
    planner->next_served = 0;
    planner->search_is_the_request = false;
    if (!in) return true;
    SC_READ(in, planner->next_served);
    SC_READ(in, planner->request);
    bool is_valid =
        !planner->request.entity.generation || sc_is_valid_agent_size(&planner->request.agent_size);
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
    sc_nav_search_release(&planner->search);
    sc_map_release(&planner->waiting_counts);
}
