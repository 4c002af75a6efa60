// What a save keeps of the navigation by name, so that agents go on along their routes after a patch. Each
// review checks the way to an agent's next corner, and so finds what the patch has put there.
#include "nav/crowd/crowd.h"
#include "nav/nav.h"
#include "physics/validate.h"
#include "world/save/patch.h"

struct sc_crowd_clock {
    uint32_t next_refresh, changed_at;
    sc_entity last_served;
};
SC_TYPE(sc_crowd_clock, "Where the crowd is in its rounds", SC_FIELD(next_refresh, "Of the obstacles"),
        SC_FIELD(changed_at, "When they last changed"), SC_FIELD(last_served, "With a search"));

struct sc_driven_agent {
    sc_entity entity;
};
SC_TYPE(sc_driven_agent, "An agent that was steered in the last tick", SC_FIELD(entity, "Which"));

struct sc_seen_obstacle {
    sc_entity entity;
    sc_vec3 position;
    sc_quat rotation;
    float cost;
};
SC_TYPE(sc_seen_obstacle, "An obstacle as the navmesh has it", SC_FIELD(entity, "Its collider"),
        SC_FIELD(position, "In metres"), SC_FIELD(rotation, "A quaternion"),
        SC_FIELD(cost, "0 if it is solid"));

SC_TYPE(sc_layer_filter, "Which colliders count", SC_FIELD(layers, "That it is on"),
        SC_FIELD(mask, "That it meets"));

SC_TYPE(sc_agent_size, "What a navmesh is built for", SC_FIELD(radius, "In metres"),
        SC_FIELD(height, "In metres"), SC_FIELD(step, "In metres"), SC_FIELD(slope, "In degrees"),
        SC_FIELD(filter, "Its layers", .record = &sc_layer_filter_type));

SC_TYPE(sc_flow_field, "A search from a goal that agents share",
        SC_FIELD(agent_size, "Theirs", .record = &sc_agent_size_type),
        SC_FIELD(target, "That the goal follows"), SC_FIELD(goal, "Where it was"),
        SC_FIELD(nearest, "For those that cannot reach it"), SC_FIELD(has_nearest, "Whether that is known"),
        SC_FIELD(allowance, "Polygons that it may settle"), SC_FIELD(is_awaited, "That was too few"),
        SC_FIELD(made_at, "The tick"), SC_FIELD(used_at, "The tick"));

SC_TYPE(sc_route_request, "One agent's search", SC_FIELD(entity, "The agent"),
        SC_FIELD(agent_size, "Its size", .record = &sc_agent_size_type), SC_FIELD(from, "Where it was"),
        SC_FIELD(goal, "Where it is going"), SC_FIELD(allowance, "Polygons that it may settle"));

void sc_keep_crowd(const void *data, const sc_keeper *out) {
    const sc_crowd *crowd = data;
    const sc_world *world = out->world;
    const sc_path_planner *planner = &crowd->planner;
    const sc_obstacle_snapshot *obstacles =
        &((const sc_navmesh_set *)sc_store_of(world, &sc_navmesh_set_store))->obstacles;
    sc_keep(out, &sc_crowd_clock_type,
            &(struct sc_crowd_clock){obstacles->next_refresh, obstacles->changed_at,
                                     sc_entity_at(world, planner->next_served - 1)});
    SC_ITEMS(seen, obstacles->poses) {
        sc_keep(
            out, &sc_seen_obstacle_type,
            &(struct sc_seen_obstacle){seen->entity, seen->pose.position, seen->pose.rotation, seen->cost});
    }
    for (uint32_t page = 0; page < crowd->driven.count; page++) {
        SC_BITS(bit, crowd->driven.items[page])
            sc_keep(out, &sc_driven_agent_type,
                    &(struct sc_driven_agent){sc_entity_at(world, page * SC_PAGE + (uint32_t)bit)});
    }
    for (uint32_t i = 0; i < SC_MOST_FLOW_FIELDS; i++) {
        if (planner->flow_fields[i].allowance) sc_keep(out, &sc_flow_field_type, &planner->flow_fields[i]);
    }
    if (planner->request.entity.generation) sc_keep(out, &sc_route_request_type, &planner->request);
}

static void resume_obstacles(sc_obstacle_snapshot *obstacles, const sc_world *world, const sc_patch *patch) {
    SC_KEPT(patch, seen, sc_seen_obstacle) {
        const sc_obstacle_pose obstacle = {seen.entity, {seen.position, seen.rotation}, seen.cost};
        if (sc_exists(world, seen.entity) && sc_is_valid_pose(obstacle.pose) &&
            sc_in_range(seen.cost, 0, 1000))
            SC_PUSH(obstacles->poses, obstacle);
    }
    sc_obstacles_resume(obstacles, world);
}

static void resume_searches(sc_path_planner *planner, const sc_patch *patch) {
    uint32_t fields = 0;
    SC_KEPT(patch, field, sc_flow_field) {
        if (fields < SC_MOST_FLOW_FIELDS && field.allowance && sc_is_valid_agent_size(&field.agent_size))
            planner->flow_fields[fields++] = field;
    }
    SC_KEPT(patch, request, sc_route_request) {
        if (sc_is_valid_agent_size(&request.agent_size)) planner->request = request;
    }
}

// An agent that the patch has moved has a new home. One that found no way tries again: there may be one now.
static void follow_level(sc_world *world, sc_entity entity, const sc_patch *patch) {
    sc_agent *agent = sc_get(world, entity, sc_agent);
    if (agent->route.count && !agent->route.reaches) agent->route.wanted = true;
    if (!patch->old_level || !sc_exists(patch->level, entity)) return;
    sc_vec3 move =
        sc_minus(sc_pose_of(patch->level, entity).position, sc_pose_of(patch->old_level, entity).position);
    if (sc_length_squared(move) == 0) return;
    agent->memory.home = sc_plus(agent->memory.home, move);
    agent->memory.stroll = sc_plus(agent->memory.stroll, move);
    agent->route.wanted = true;
}

void sc_resume_crowd(void *data, sc_world *world, const sc_patch *patch) {
    sc_crowd *crowd = data;
    sc_obstacle_snapshot *obstacles =
        &((sc_navmesh_set *)sc_store_of(world, &sc_navmesh_set_store))->obstacles;
    SC_KEPT(patch, clock, sc_crowd_clock) {
        obstacles->next_refresh = clock.next_refresh;
        obstacles->changed_at = clock.changed_at;
        crowd->planner.next_served = clock.last_served.index ? clock.last_served.index + 1 : 0;
    }
    SC_KEPT(patch, driven, sc_driven_agent) {
        if (!sc_exists(world, driven.entity)) continue;
        SC_EXTEND(crowd->driven, driven.entity.index / SC_PAGE + 1);
        crowd->driven.items[driven.entity.index / SC_PAGE] |= sc_bit_of(driven.entity.index);
    }
    resume_obstacles(obstacles, world, patch);
    resume_searches(&crowd->planner, patch);
    SC_EACH_EVEN_DISABLED(world, entity, &sc_agent_type) follow_level(world, entity, patch);
}
