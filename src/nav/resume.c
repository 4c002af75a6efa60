// What a save keeps of the navigation by name, so that agents go on along their routes after a patch. Each
// review checks the way to an agent's next corner, and so finds what the patch has put there.
#include "nav/crowd/crowd.h"
#include "nav/nav.h"
#include "physics/validate.h"
#include "world/save/patch.h"

struct sc_crowd_clock {
    uint32_t next_refresh, refreshed_at, changed_at;
    sc_entity last_served;
};
SC_TYPE(sc_crowd_clock, "Where the crowd is in its rounds", SC_FIELD(next_refresh, "Of the obstacles"),
        SC_FIELD(refreshed_at, "The last one"), SC_FIELD(changed_at, "When they last changed"),
        SC_FIELD(last_served, "With a search"));

struct sc_driven_agent {
    sc_entity entity;
};
SC_TYPE(sc_driven_agent, "An agent that was steered in the last tick", SC_FIELD(entity, "Which"));

struct sc_seen_obstacle {
    sc_entity entity;
    sc_vec3 position;
    sc_quat rotation;
    sc_vec3 min, max;
    float clearance, cost, loose_mass;
};
SC_TYPE(sc_seen_obstacle, "An obstacle as the navmesh has it", SC_FIELD(entity, "Its collider"),
        SC_FIELD(position, "In metres"), SC_FIELD(rotation, "A quaternion"), SC_FIELD(min, "Of its bounds"),
        SC_FIELD(max, "Of its bounds"), SC_FIELD(clearance, "Metres of air below it"),
        SC_FIELD(cost, "0 if it is solid"), SC_FIELD(loose_mass, "If it is a body that can be pushed"));

struct sc_moved_collider {
    sc_entity entity;
    bool has_moved, is_restless;
};
SC_TYPE(sc_moved_collider, "A static collider that has lately moved", SC_FIELD(entity, "Which"),
        SC_FIELD(has_moved, "Since the last refresh"), SC_FIELD(is_restless, "It keeps moving"));

SC_TYPE(sc_off_mesh_link, "A shortcut or a door as the navmesh has it", SC_FIELD(from, "Its start"),
        SC_FIELD(to, "Its end"), SC_FIELD(crossing, "How it is crossed"), SC_FIELD(cost, "In metres"),
        SC_FIELD(door, "If it is one"), SC_FIELD(by, "Whom that opens for"),
        SC_FIELD(width, "Of the doorway"), SC_FIELD(height, "Of the doorway"));

struct sc_door_key {
    sc_name pattern;
};
SC_TYPE(sc_door_key, "Those that some door opens for", SC_FIELD(pattern, "Of their names"));

SC_TYPE(sc_recent_change, "Where obstacles have lately changed", SC_FIELD(min, "Seen from above"),
        SC_FIELD(max, "Seen from above"), SC_FIELD(tick, "When"));

SC_TYPE(sc_layer_filter, "Which colliders count", SC_FIELD(layers, "That it is on"),
        SC_FIELD(mask, "That it meets"));

SC_TYPE(sc_agent_size, "What a navmesh is built for", SC_FIELD(radius, "In metres"),
        SC_FIELD(height, "In metres"), SC_FIELD(step, "In metres"), SC_FIELD(slope, "In degrees"),
        SC_FIELD(pushes, "In kg"), SC_FIELD(filter, "Its layers", .record = &sc_layer_filter_type),
        SC_FIELD(door_keys, "A bit for each that it matches"), SC_FIELD(crouch, "In metres"),
        SC_FIELD(jump, "In metres"), SC_FIELD(speed, "In m/s"), SC_FIELD(gravity, "In m/s²"),
        SC_FIELD(barred, "A bit for each move that it lacks"));

struct sc_paid_tiles {
    sc_agent_size agent_size;
    int32_t x, y;
    uint64_t tiles;
};
SC_TYPE(sc_paid_tiles, "A block of a navmesh's ledger",
        SC_FIELD(agent_size, "Whose", .record = &sc_agent_size_type), SC_FIELD(x, "In blocks"),
        SC_FIELD(y, "In blocks"), SC_FIELD(tiles, "A bit for each"));

SC_TYPE(sc_flow_field, "A search from a goal that agents share",
        SC_FIELD(agent_size, "Theirs", .record = &sc_agent_size_type),
        SC_FIELD(target, "That the goal follows"), SC_FIELD(goal, "Where it was"),
        SC_FIELD(nearest, "For those that cannot reach it"), SC_FIELD(has_nearest, "Whether that is known"),
        SC_FIELD(allowance, "Polygons that it may settle"), SC_FIELD(is_awaited, "That was too few"),
        SC_FIELD(awaited_for, "Ticks in a row"), SC_FIELD(made_at, "The tick"),
        SC_FIELD(used_at, "The tick"));

SC_TYPE(sc_route_request, "One agent's search", SC_FIELD(entity, "The agent"),
        SC_FIELD(agent_size, "Its size", .record = &sc_agent_size_type), SC_FIELD(from, "Where it was"),
        SC_FIELD(goal, "Where it is going"), SC_FIELD(allowance, "Steps that it has taken"),
        SC_FIELD(made_at, "The tick"));

// ---- Keeping

static void keep_obstacles(const sc_obstacle_snapshot *obstacles, const sc_keeper *out) {
    SC_ITEMS(seen, obstacles->poses) {
        sc_keep(out, &sc_seen_obstacle_type,
                &(struct sc_seen_obstacle){seen->entity, seen->pose.position, seen->pose.rotation,
                                           seen->extent.bounds.min, seen->extent.bounds.max,
                                           seen->extent.clearance, seen->cost, seen->loose_mass});
    }
    for (uint32_t page = 0; page < obstacles->moved.count; page++) {
        uint64_t moved = obstacles->moved.items[page], restless = obstacles->restless.items[page];
        SC_BITS(bit, moved | restless) {
            sc_keep(out, &sc_moved_collider_type,
                    &(struct sc_moved_collider){sc_entity_at(out->world, page * SC_PAGE + (uint32_t)bit),
                                                moved >> bit & 1, restless >> bit & 1});
        }
    }
    SC_ITEMS(link, obstacles->links) sc_keep(out, &sc_off_mesh_link_type, link);
    SC_ITEMS(key, obstacles->door_keys) sc_keep(out, &sc_door_key_type, &(struct sc_door_key){*key});
}

static void keep_navmeshes(const sc_navmesh_set *navmeshes, const sc_keeper *out) {
    keep_obstacles(&navmeshes->obstacles, out);
    SC_ITEMS(change, navmeshes->recent_changes) sc_keep(out, &sc_recent_change_type, change);
    SC_ITEMS(navmesh, navmeshes->by_size) {
        SC_ITEMS(block, (*navmesh)->ledger)
            sc_keep(out, &sc_paid_tiles_type,
                    &(struct sc_paid_tiles){(*navmesh)->agent_size, block->x, block->y, block->tiles});
    }
}

void sc_keep_crowd(const void *data, const sc_keeper *out) {
    const sc_crowd *crowd = data;
    const sc_world *world = out->world;
    const sc_path_planner *planner = &crowd->planner;
    const sc_navmesh_set *navmeshes = sc_store_of(world, &sc_navmesh_set_store);
    sc_keep(out, &sc_crowd_clock_type,
            &(struct sc_crowd_clock){navmeshes->obstacles.next_refresh, navmeshes->obstacles.refreshed_at,
                                     navmeshes->changed_at, sc_entity_at(world, planner->next_served - 1)});
    keep_navmeshes(navmeshes, out);
    for (uint32_t page = 0; page < crowd->driven.count; page++) {
        SC_BITS(bit, crowd->driven.items[page])
            sc_keep(out, &sc_driven_agent_type,
                    &(struct sc_driven_agent){sc_entity_at(world, page * SC_PAGE + (uint32_t)bit)});
    }
    for (uint32_t i = 0; i < SC_MOST_FLOW_FIELDS; i++) {
        if (planner->flow_fields[i].allowance) sc_keep(out, &sc_flow_field_type, &planner->flow_fields[i]);
    }
    for (uint32_t lane = 0; lane < SC_LANE_COUNT; lane++)
        sc_keep(out, &sc_route_request_type, &planner->requests[lane]);
}

// ---- Resuming

// The obstacles are as they were until the next refresh, which finds what the patch has changed.
static void resume_obstacles(sc_obstacle_snapshot *obstacles, const sc_world *world, const sc_patch *patch) {
    SC_KEPT(patch, seen, sc_seen_obstacle) {
        const sc_obstacle_pose obstacle = {seen.entity,
                                           {seen.position, seen.rotation},
                                           {{seen.min, seen.max}, seen.clearance},
                                           seen.cost,
                                           seen.loose_mass};
        if (sc_exists(world, seen.entity) && sc_is_valid_pose(obstacle.pose) &&
            sc_in_range(seen.cost, 0, 1000))
            SC_PUSH(obstacles->poses, obstacle);
    }
    SC_KEPT(patch, collider, sc_moved_collider) {
        if (!sc_exists(world, collider.entity)) continue;
        uint32_t page = collider.entity.index / SC_PAGE;
        SC_EXTEND(obstacles->moved, (size_t)page + 1);
        SC_EXTEND(obstacles->restless, (size_t)page + 1);
        if (collider.has_moved) obstacles->moved.items[page] |= sc_bit_of(collider.entity.index);
        if (collider.is_restless) obstacles->restless.items[page] |= sc_bit_of(collider.entity.index);
    }
    SC_KEPT(patch, link, sc_off_mesh_link) {
        if (link.crossing <= SC_CROSSING_LADDER && link.cost >= 0) SC_PUSH(obstacles->links, link);
    }
    SC_KEPT(patch, key, sc_door_key) {
        if (obstacles->door_keys.count < SC_MOST_DOOR_KEYS) SC_PUSH(obstacles->door_keys, key.pattern);
    }
    obstacles->next_refresh =
        SC_MIN(obstacles->next_refresh, sc_scaled_now(world) + SC_OBSTACLE_REFRESH_TICKS);
}

static void resume_navmeshes(sc_navmesh_set *navmeshes, const sc_world *world, const sc_patch *patch) {
    resume_obstacles(&navmeshes->obstacles, world, patch);
    SC_KEPT(patch, change, sc_recent_change) SC_PUSH(navmeshes->recent_changes, change);
    SC_KEPT(patch, paid, sc_paid_tiles) {
        if (!sc_is_valid_agent_size(&paid.agent_size)) continue;
        sc_navmesh *navmesh = sc_navmesh_for(navmeshes, &paid.agent_size);
        SC_PUSH(navmesh->ledger, (sc_tile_block){paid.x, paid.y, paid.tiles});
    }
}

static void resume_searches(sc_path_planner *planner, const sc_patch *patch) {
    uint32_t fields = 0;
    SC_KEPT(patch, field, sc_flow_field) {
        if (fields < SC_MOST_FLOW_FIELDS && field.allowance && sc_is_valid_agent_size(&field.agent_size))
            planner->flow_fields[fields++] = field;
    }
    uint32_t lane = 0;
    SC_KEPT(patch, request, sc_route_request) {
        if (lane < SC_LANE_COUNT && sc_is_valid_agent_size(&request.agent_size) &&
            sc_is_bounded(request.goal, SC_FARTHEST))
            planner->requests[lane] = request;
        lane++;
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
    sc_navmesh_set *navmeshes = sc_store_of(world, &sc_navmesh_set_store);
    SC_KEPT(patch, clock, sc_crowd_clock) {
        navmeshes->obstacles.next_refresh = clock.next_refresh;
        navmeshes->obstacles.refreshed_at = clock.refreshed_at;
        navmeshes->changed_at = clock.changed_at;
        crowd->planner.next_served = clock.last_served.index ? clock.last_served.index + 1 : 0;
    }
    SC_KEPT(patch, driven, sc_driven_agent) {
        if (!sc_exists(world, driven.entity)) continue;
        SC_EXTEND(crowd->driven, driven.entity.index / SC_PAGE + 1);
        crowd->driven.items[driven.entity.index / SC_PAGE] |= sc_bit_of(driven.entity.index);
    }
    resume_navmeshes(navmeshes, world, patch);
    resume_searches(&crowd->planner, patch);
    SC_EACH_EVEN_DISABLED(world, entity, &sc_agent_type) follow_level(world, entity, patch);
}
