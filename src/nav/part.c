// Navigation as a part of a world.
#include "nav/crowd/crowd.h"
#include "nav/mesh/extent.h"

#include <scoria/level.h>

#define PREPARED_AROUND 50.0f  // m
#define WIDEST_PREPARED 100.0f // m, half the spread of the agents: more would hold up the loading

enum { MOST_KINDS_PREPARED = 4 };

static void *create_crowd(sc_world *world) {
    (void)world;
    return SC_NEW(sc_crowd, 1);
}

static void destroy_crowd(void *data) {
    sc_crowd *crowd = data;
    sc_planner_release(&crowd->planner);
    sc_bystanders_release(&crowd->bystanders);
    SC_RELEASE(crowd->leeways);
    sc_rosters_release(&crowd->rosters);
    for (uint32_t i = 0; i < SC_MOST_THREADS; i++) sc_path_release(&crowd->paths[i]);
    SC_RELEASE(crowd->driven);
    SC_RELEASE(crowd->joined);
    SC_RELEASE(crowd->members);
    SC_RELEASE(crowd->is_needy);
    SC_RELEASE(crowd->needy);
    SC_RELEASE(crowd->words);
    free(crowd);
}

static void write_crowd(const void *data, sc_bytes *out) {
    const sc_crowd *crowd = data;
    SC_WRITE_ARRAY(out, crowd->driven);
    sc_planner_write(&crowd->planner, out);
}

static bool read_crowd(void *data, sc_world *world, sc_reader *in) {
    (void)world;
    sc_crowd *crowd = data;
    crowd->driven.count = 0;
    if (in) SC_READ_ARRAY(in, crowd->driven);
    return sc_planner_read(&crowd->planner, in);
}

const sc_store sc_crowd_store = {"crowd", create_crowd, destroy_crowd, write_crowd, read_crowd};

// Builds the ground near a level's agents while it loads, rather than in its first ticks.
static void prepare_ground(sc_world *world) {
    sc_bounds near = SC_NO_BOUNDS;
    SC_EACH(world, agent, &sc_agent_type) near = sc_bounds_with(near, sc_pose_of(world, agent).position);
    sc_vec3 spread = sc_bounds_half_size(near);
    if (sc_bounds_are_empty(near) || !(sc_max(spread.x, spread.y) < WIDEST_PREPARED)) return;
    uint32_t kinds = 0;
    SC_EACH(world, agent, &sc_agent_type, &sc_character_type) {
        const sc_character *character = sc_read(world, agent, sc_character);
        sc_walker walker = sc_walker_of(character);
        if (sc_known_space(sc_atlas_of(world), &walker)) continue;
        sc_prepare_walkable(world, character, sc_bounds_grown(near, PREPARED_AROUND));
        if (++kinds == MOST_KINDS_PREPARED) return;
    }
}

static bool prepare(sc_world *world, const sc_entity *entities, uint32_t count, sc_error *error) {
    for (const sc_entity *entity = entities; entity < entities + count; entity++) {
        const sc_shortcut *shortcut = sc_read(world, *entity, sc_shortcut);
        if (shortcut && !shortcut->to.generation) {
            return sc_fail(error, "object \"%s\": shortcut.to must name the object that it leads to",
                           sc_name_of(world, *entity));
        }
        if (sc_has(world, *entity, sc_surround)) sc_add(world, *entity, sc_agent);
        const sc_agent *agent = sc_read(world, *entity, sc_agent);
        if (!agent) continue;
        if (agent->patrol.generation && !(sc_curve_length(world, agent->patrol) > 0)) {
            sc_warn(sc_world_warnings(world), "property", sc_name_of(world, *entity),
                    "object \"%s\": agent.patrol: \"%s\" is not a curve", sc_name_of(world, *entity),
                    sc_name_of(world, agent->patrol));
        }
        sc_make_character(world, *entity);
    }
    if (sc_now(world) > 0) return true;
    bool finds_routes = sc_count(world, &sc_agent_type) || sc_count(world, &sc_click_to_move_type);
    if (finds_routes && !sc_check_navmesh_extent(world, error)) return false;
    prepare_ground(world);
    return true;
}

static const sc_system systems[] = {
    {.run = sc_follow_clicks, .name = "clicks", .phase = SC_PHASE_INPUT},
    {.run = sc_steer_agents, .name = "agents", .phase = SC_PHASE_STEER},
    {0},
};

const sc_part sc_nav_part = {
    .name = "nav",
    .types = SC_TYPES(&sc_agent_type, &sc_surround_type, &sc_slots_type, &sc_click_to_move_type,
                      &sc_avoid_type, &sc_shortcut_type),
    .events = SC_TYPES(&sc_notice_type, &sc_forget_type, &sc_arrive_type),
    .systems = systems,
    .prepare = prepare,
    .stores = SC_STORES(&sc_atlas_store, &sc_crowd_store),
};
