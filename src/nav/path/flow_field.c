// Flow fields: when many agents head for one goal, a single backward search from it gives each its route.
#include "nav/crowd/crowd.h"
#include "physics/validate.h"

enum {
    FIRST_ALLOWANCE = SC_FLOW_FIELD_BUDGET / SC_MOST_FLOW_FIELDS, // polygons that a new field may settle
    ENOUGH_TO_SHARE = 8,            // agents that must wait for one goal in one tick before it gets a field
    LONGEST_WAIT = SC_REVIEW_TICKS, // ticks for which agents wait for a field to grow before they search too
    FORGOTTEN_AFTER = 2 * SC_TICKS_PER_SECOND, // ticks without use, after which a field is closed
};

#define GOAL_MOVED 0.25f  // m that a target must move before its field is rebuilt
#define FIELD_AHEAD 30.0f // m of route that an agent takes from a field at a time

// ---- Growing and opening fields

// Returns how many polygons the search has settled.
static uint32_t spread(sc_path_planner *planner, sc_nav_search *field, sc_nav_view *view, sc_vec3 from,
                       uint32_t allowance) {
    sc_nav_search_desc desc = {.origin = sc_navmesh_locate_goal(view, from), .backward = true};
    if (!desc.origin.polygon || !sc_navmesh_place_links(view)) {
        field->navmesh = NULL;
        return 0;
    }
    sc_path_planner_run(planner, field, view, &desc, allowance);
    return field->settled;
}

// Grows a field by at most its share of the budget, or starts it again within that share: when an obstacle
// has changed, or its target has moved. The goal stays put while an agent waits for the field to grow, or the
// field might never reach that agent.
static void keep_up(const sc_crowd *crowd, sc_flow_field *flow_field, uint32_t share) {
    flow_field->awaited_for = flow_field->is_awaited ? flow_field->awaited_for + 1 : 0;
    flow_field->is_awaited = false;
    const sc_transform *target = sc_storage_read(crowd->transforms, flow_field->target);
    sc_vec3 goal =
        target && sc_is_bounded(target->position, SC_FARTHEST) ? target->position : flow_field->goal;
    bool follows = !flow_field->awaited_for && crowd->now - flow_field->made_at >= SC_REVIEW_TICKS &&
                   sc_distance(goal, flow_field->goal) >= GOAL_MOVED;
    if (follows || crowd->navmeshes->changed_at == crowd->now) {
        flow_field->goal = goal;
        flow_field->has_nearest = false;
        flow_field->allowance = SC_MIN(flow_field->allowance, share);
        flow_field->made_at = crowd->now;
    } else if (flow_field->awaited_for) {
        flow_field->allowance += SC_MIN(flow_field->allowance, share);
    }
}

static void refresh_flow_field(sc_crowd *crowd, uint32_t index, uint32_t share) {
    sc_path_planner *planner = &crowd->planner;
    sc_flow_field *flow_field = &planner->flow_fields[index];
    keep_up(crowd, flow_field, share);

    // A field that nobody waits for spreads only over tiles that are paid for.
    sc_nav_view view = sc_crowd_view(crowd, sc_navmesh_for(crowd->navmeshes, &flow_field->agent_size),
                                     flow_field->awaited_for ? SC_RESERVE_OF_FLOW_FIELDS : INT32_MAX);
    sc_nav_search *searches = planner->field_searches[index];
    uint32_t most = spread(planner, &searches[0], &view, flow_field->goal, flow_field->allowance);
    if (flow_field->has_nearest) {
        uint32_t settled = spread(planner, &searches[1], &view, flow_field->nearest, flow_field->allowance);
        most = SC_MAX(most, settled);
    }
    flow_field->allowance =
        SC_MIN(flow_field->allowance, most + share); // what it did not use is not saved up
}

void sc_refresh_flow_fields(sc_crowd *crowd) {
    uint32_t in_use = 0;
    for (uint32_t i = 0; i < SC_MOST_FLOW_FIELDS; i++) {
        sc_flow_field *flow_field = &crowd->planner.flow_fields[i];
        if (crowd->now - flow_field->used_at > FORGOTTEN_AFTER) *flow_field = (sc_flow_field){0};
        in_use += flow_field->allowance > 0;
    }
    for (uint32_t i = 0; i < SC_MOST_FLOW_FIELDS && in_use; i++) {
        if (crowd->planner.flow_fields[i].allowance)
            refresh_flow_field(crowd, i, SC_FLOW_FIELD_BUDGET / in_use);
    }
}

static void open_flow_field(sc_crowd *crowd, const sc_crowd_agent *crowd_agent) {
    for (sc_flow_field *flow_field = crowd->planner.flow_fields;
         flow_field < crowd->planner.flow_fields + SC_MOST_FLOW_FIELDS; flow_field++) {
        if (flow_field->allowance) continue;
        *flow_field = (sc_flow_field){
            .agent_size = crowd_agent->navmesh->agent_size,
            .target = crowd_agent->goal.kind == SC_GOAL_TARGET ? crowd_agent->agent->target : SC_NO_ENTITY,
            .goal = crowd_agent->agent->goal,
            .allowance = FIRST_ALLOWANCE,
            .is_awaited = true,
            .made_at = crowd->now,
            .used_at = crowd->now,
        };
        return;
    }
}

void sc_open_flow_fields(sc_crowd *crowd) {
    sc_path_planner *planner = &crowd->planner;
    if (planner->waiting_counts.count) sc_map_clear(&planner->waiting_counts);
    for (uint32_t i = 0; i < crowd->requesters.count; i++) {
        const sc_crowd_agent *crowd_agent = crowd->requesters.items[i];
        if (crowd_agent->flow_field) {
            sc_flow_field *flow_field = &planner->flow_fields[crowd_agent->flow_field - 1];
            flow_field->used_at = crowd->now;
            flow_field->is_awaited |= (crowd_agent->needs & SC_AWAITS_FLOW_FIELD) != 0;
        } else if ((crowd_agent->needs & SC_NEEDS_SEARCH) && sc_is_shared_goal(crowd_agent->goal)) {
            uint64_t key = sc_hash_bytes(crowd_agent->goal.kind, &crowd_agent->navmesh->agent_size,
                                         sizeof(sc_agent_size));
            key = sc_hash_bytes(key, &crowd_agent->agent->goal, sizeof(sc_vec3));
            uint32_t count =
                sc_map_get(&planner->waiting_counts, key) + 1; // from 0, since SC_ABSENT wraps round
            sc_map_set(&planner->waiting_counts, key, count);
            if (count + 1 == ENOUGH_TO_SHARE) open_flow_field(crowd, crowd_agent);
        }
    }
}

// ---- Routes from a field

static bool is_flow_field_of(const sc_flow_field *flow_field, const sc_steering_job *job) {
    bool has_same_goal =
        job->crowd_agent->goal.kind == SC_GOAL_TARGET
            ? sc_same(flow_field->target, job->agent->target)
            : !flow_field->target.generation && sc_vec3_equal(flow_field->goal, job->agent->goal);
    return flow_field->allowance && has_same_goal &&
           !memcmp(&flow_field->agent_size, &job->view.navmesh->agent_size, sizeof(sc_agent_size));
}

bool sc_route_from_flow_field(sc_steering_job *job) {
    const sc_path_planner *planner = &job->crowd->planner;
    uint32_t index = 0;
    while (index < SC_MOST_FLOW_FIELDS && !is_flow_field_of(&planner->flow_fields[index], job)) index++;
    if (index == SC_MOST_FLOW_FIELDS) return false;
    job->crowd_agent->flow_field = (uint8_t)(index + 1);

    const sc_flow_field *flow_field = &planner->flow_fields[index];
    for (uint32_t i = 0; i < (flow_field->has_nearest ? 2u : 1u); i++) {
        const sc_nav_search *field = &planner->field_searches[index][i];
        if (!field->navmesh) continue;
        uint32_t node = sc_nav_search_node_of(field, job->crowd_agent->location.polygon);
        if (node == SC_ABSENT && field->finished) continue;
        if (node == SC_ABSENT) {
            job->crowd_agent->needs |= SC_AWAITS_FLOW_FIELD;
            return flow_field->awaited_for < LONGEST_WAIT;
        }
        sc_nav_path_to_origin(job->path, &job->view, field, job->crowd_agent->location, node, FIELD_AHEAD);
        sc_crowd_set_route(job, job->path, flow_field->goal, i == 0);
        return true;
    }
    return false;
}
