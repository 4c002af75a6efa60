// Flow fields: when many agents head for one goal, a single backward search from it gives each its route.
#include "nav/crowd/crowd.h"
#include "physics/validate.h"

enum {
    FIRST_ALLOWANCE = 1024, // polygons that a new field may settle
    ENOUGH_TO_SHARE = 8,    // agents that must wait for one goal in one tick before it gets a field
    FORGOTTEN_AFTER = 2 * SC_TICKS_PER_SECOND, // ticks without use, after which a field is closed
};

#define GOAL_MOVED 0.25f  // m that a target must move before its field is rebuilt
#define FIELD_AHEAD 30.0f // m of route that an agent takes from a field at a time

// ---- Growing and opening fields

static void spread(sc_path_planner *planner, sc_nav_search *field, sc_navmesh *navmesh, sc_vec3 from,
                   uint32_t allowance) {
    sc_nav_point origin = sc_navmesh_locate_goal(&(sc_nav_view){.navmesh = navmesh}, from);
    if (!origin.polygon) {
        field->navmesh = NULL;
        return;
    }
    bool is_good = field->navmesh == navmesh && field->epoch == navmesh->obstacles->epoch &&
                   field->settled < allowance + !field->finished && field->origin.polygon == origin.polygon &&
                   sc_vec3_equal(field->origin.position, origin.position);
    if (!is_good) sc_nav_search_start_backward(field, navmesh, origin);
    sc_path_planner_run(planner, field, allowance);
}

// Moves the field's goal to its target. The goal stays put while an agent waits for the field to grow, or the
// field might never reach that agent.
static void keep_up(const sc_crowd *crowd, sc_flow_field *flow_field) {
    if (flow_field->is_awaited) {
        flow_field->allowance += SC_MIN(flow_field->allowance, SC_FLOW_FIELD_BUDGET);
        flow_field->is_awaited = false;
        return;
    }
    if (crowd->now - flow_field->made_at < SC_REVIEW_TICKS) return;
    const sc_transform *target = sc_storage_read(crowd->transforms, flow_field->target);
    sc_vec3 goal =
        target && sc_is_bounded(target->position, SC_FARTHEST) ? target->position : flow_field->goal;
    if (sc_distance(goal, flow_field->goal) < GOAL_MOVED &&
        crowd->navmeshes->obstacles.changed_at <= flow_field->made_at)
        return;
    flow_field->goal = goal;
    flow_field->has_nearest = false;
    flow_field->allowance = SC_MIN(flow_field->allowance, SC_FLOW_FIELD_BUDGET);
    flow_field->made_at = crowd->now;
}

void sc_refresh_flow_fields(sc_crowd *crowd) {
    for (uint32_t i = 0; i < SC_MOST_FLOW_FIELDS; i++) {
        sc_flow_field *flow_field = &crowd->planner.flow_fields[i];
        if (crowd->now - flow_field->used_at > FORGOTTEN_AFTER) *flow_field = (sc_flow_field){0};
        if (!flow_field->allowance) continue;
        keep_up(crowd, flow_field);
        sc_navmesh *navmesh = sc_navmesh_for(crowd->navmeshes, &flow_field->agent_size);
        spread(&crowd->planner, &crowd->planner.field_searches[i][0], navmesh, flow_field->goal,
               flow_field->allowance);
        if (flow_field->has_nearest)
            spread(&crowd->planner, &crowd->planner.field_searches[i][1], navmesh, flow_field->nearest,
                   flow_field->allowance);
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
            flow_field->is_awaited |=
                crowd_agent->agent->route.wanted && !(crowd_agent->needs & SC_NEEDS_SEARCH);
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
        if (node == SC_ABSENT) return true;
        sc_nav_path_to_origin(job->path, &job->view, field, job->crowd_agent->location, node, FIELD_AHEAD);
        sc_crowd_set_route(job, job->path, flow_field->goal, i == 0);
        return true;
    }
    return false;
}
