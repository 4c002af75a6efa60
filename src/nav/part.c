// Navigation as a part of a world: its components, events, stores and systems.
#include "nav/crowd/crowd.h"
#include "nav/nav.h"
#include "physics/validate.h"

#include <scoria/level.h>

// ---- Components and events

#define DISTANCE .range = {0, 10000}

// clang-format off
SC_TYPE(sc_avoid, "Agents go round the ground in this trigger, or on this collider",
    SC_PROP(cost, "How many metres of detour they accept for each metre of it", .initial = {10}, .range = {1, 1000}));

SC_TYPE(sc_shortcut, "A way for agents from here to another object, where the ground gives none",
    SC_PROP(to, "Where it leads"),
    SC_PROP(by, "How they cross", .initial = {SC_CROSSING_JUMP}, .choices = SC_CHOICES("walk", "jump", "drop", "teleport")),
    SC_PROP(both_ways, "It also leads back; a drop then by a jump"),
    SC_PROP(cost, "Metres added to its length", DISTANCE));

SC_TYPE(sc_agent_route, "The next corners of an agent's route",
    SC_FIELD_ARRAY(corners, "Places to pass"),
    SC_FIELD_ARRAY(crossings, "How to get to each"),
    SC_FIELD(next, "The first that is still to come", .range = {0, 8}),
    SC_FIELD(count, "Of corners", .range = {0, 8}),
    SC_FIELD(reaches, "It leads to its goal"),
    SC_FIELD(whole, "Its last corner is its end"),
    SC_FIELD(direct, "It is a straight line"),
    SC_FIELD(wanted, "A new one is waited for"),
    SC_FIELD(goal, "That it was made for"),
    SC_FIELD(beyond, "Metres from the last corner on"),
    SC_FIELD(made_at, "The tick"));

SC_TYPE(sc_agent_memory, "What an agent keeps from one tick to the next",
    SC_FIELD(started, "It has had a tick"),
    SC_FIELD(sent, "It was sent to its goal"),
    SC_FIELD(fleeing, "Its target is one to flee"),
    SC_FIELD(target_in_sight, "No collider hides its target"),
    SC_FIELD(at_ring, "It is near the ring of slots round its target"),
    SC_FIELD(resting, "It has stopped"),
    SC_FIELD(ducks, "It has made its character crouch"),
    SC_FIELD(crowded, "One that rests is in its way"),
    SC_FIELD(bumped, "The way to another that it has run into"),
    SC_FIELD(urge, "Its velocity, if others made room"),
    SC_FIELD(sidestep, "To the left, in m/s"),
    SC_FIELD(speed, "That it has worked up to"),
    SC_FIELD(nearest, "The least that has lately remained"),
    SC_FIELD(gained_at, "When it got there"),
    SC_FIELD(slant, "By which it turns aside while it is stuck"),
    SC_FIELD(seen_at, "When it last noticed its target"),
    SC_FIELD(until, "When its pause or stroll ends"),
    SC_FIELD(lands_at, "When it should be over a shortcut"),
    SC_FIELD(along, "Metres along its patrol"),
    SC_FIELD(home, "Where it started"),
    SC_FIELD(stroll, "Where it is strolling or running to"),
    SC_FIELD(random, "Its own"));

SC_TYPE(sc_agent, "A character that finds its own way",
    SC_PROP(chase, "It walks to the nearest living object of this name or pattern"),
    SC_PROP(flee, "It runs from the nearest living object of this name or pattern"),
    SC_PROP(range, "Metres within which it notices; 0 is any, but 10 for fleeing", DISTANCE),
    SC_PROP(sight, "It notices only what no collider hides"),
    SC_PROP(patience, "Seconds for which it keeps a target that it no longer notices", .initial = {3}, DISTANCE),
    SC_PROP(stop, "How near its target it comes, in metres", .initial = {1.2}, DISTANCE),
    SC_PROP(keep, "A firing distance, at which it stays from a target that it sees", DISTANCE),
    SC_PROP(patrol, "A curve that it walks when it has no target"),
    SC_PROP(wander, "Metres that it strolls from where it started, when it has no target", DISTANCE),
    SC_PROP(pace, "The share of its speed at which it patrols or wanders", .initial = {0.5}, .range = {0, 1}),
    SC_PROP(priority, "It pushes agents of a lower one aside", .range = {-1000000, 1000000}),
    SC_PROP(turn, "Degrees/s at which it turns to face its way; 0 for never", .initial = {720}, .range = {0, 1e5}),
    SC_FIELD(target, "What it chases or flees"),
    SC_FIELD(status, "How it is getting on",
             .choices = SC_CHOICES("idle", "on_the_way", "arrived", "out_of_reach", "crowded_out")),
    SC_FIELD(goal, "Where it is going"),
    SC_FIELD(remaining, "Metres to the end of its route"),
    SC_PROP(jumps, "It finds the jumps and drops that its character can make"),
    SC_FIELD(route, "The engine's own", .record = &sc_agent_route_type),
    SC_FIELD(memory, "The engine's own", .record = &sc_agent_memory_type));

SC_TYPE(sc_surround, "The agent takes a slot round its target, or keeps busy nearby",
    SC_PROP(room, "Metres beyond the ring that it roams without a slot", .initial = {5}, .range = {2, 1000}),
    SC_FIELD(slot, "Counter-clockwise from +X; -1 for none", .initial = {-1}),
    SC_FIELD(around, "Whose slot it is"),
    SC_FIELD(center, "Where that was when slots were last given out"),
    SC_FIELD(waiting, "How many had none then"));

SC_TYPE(sc_slots, "The ring in which agents with `surround` stand round this object",
    SC_PROP(count, "How many may attack at once", .initial = {8}, .range = {0, 64}),
    SC_PROP(radius, "In metres; widened if they would not fit", .initial = {1.5}, .range = {0, 1000}));

SC_TYPE(sc_click_to_move, "The player walks to the place that is clicked or tapped",
    SC_PROP(button, "The action that does it", .initial_text = "fire"));

SC_TYPE(sc_notice, "An agent has taken a target", SC_FIELD(entity, "The agent"), SC_FIELD(other, "Its target"));
SC_TYPE(sc_forget, "An agent has lost its target", SC_FIELD(entity, "The agent"), SC_FIELD(other, "What it had"));
SC_TYPE(sc_arrive, "An agent has got to its target, its slot or where it was sent",
    SC_FIELD(entity, "The agent"), SC_FIELD(other, "Its target, if any"));
// clang-format on

// ---- The part

#define PREPARED_AROUND 50.0f // m

// In the units of tiles' prices: under a second, and what a block of a ledger is taken to have used of
// it.
enum { LOADING_TILE_BUDGET = 800000, PRICE_OF_A_BLOCK = 4000 };

static void *create_crowd(sc_world *world) {
    (void)world;
    return SC_NEW(sc_crowd, 1);
}

static void destroy_crowd(void *data) {
    sc_crowd *crowd = data;
    sc_path_planner_release(&crowd->planner);
    sc_crowd_grid_release(&crowd->neighbours);
    SC_RELEASE(crowd->avoidances);
    sc_target_cache_release(&crowd->targets);
    for (uint32_t i = 0; i < SC_MOST_THREADS; i++) sc_nav_path_release(&crowd->paths[i]);
    SC_RELEASE(crowd->driven);
    SC_RELEASE(crowd->joined);
    SC_RELEASE(crowd->agents);
    SC_RELEASE(crowd->has_requests);
    SC_RELEASE(crowd->requesters);
    SC_RELEASE(crowd->words);
    free(crowd);
}

static void write_crowd(const void *data, sc_bytes *out) {
    const sc_crowd *crowd = data;
    SC_WRITE_ARRAY(out, crowd->driven);
    sc_path_planner_write(&crowd->planner, out);
}

static bool read_crowd(void *data, sc_world *world, sc_reader *in) {
    (void)world;
    sc_crowd *crowd = data;
    crowd->driven.count = 0;
    if (in) SC_READ_ARRAY(in, crowd->driven);
    return sc_path_planner_read(&crowd->planner, in);
}

const sc_store sc_crowd_store = {.name = "crowd",
                                 .create = create_crowd,
                                 .destroy = destroy_crowd,
                                 .write = write_crowd,
                                 .read = read_crowd,
                                 .keep = sc_keep_crowd,
                                 .resume = sc_resume_crowd};

// Builds and pays for the navmesh within a distance of each agent among the entities.
static void prepare_around(sc_world *world, const sc_entity *entities, uint32_t count, float distance,
                           int32_t *budget) {
    sc_navmesh_set *navmeshes = sc_store_of(world, &sc_navmesh_set_store);
    sc_map done = {0};
    for (const sc_entity *agent = entities; agent<entities + count && * budget> 0; agent++) {
        if (!sc_has(world, *agent, sc_agent) || !sc_is_enabled(world, *agent)) continue;
        sc_vec3 feet = sc_pose_of(world, *agent).position;
        if (!sc_is_bounded(feet, SC_FARTHEST)) continue;
        sc_agent_size agent_size = sc_agent_size_of(sc_read(world, *agent, sc_character));
        if (sc_read(world, *agent, sc_agent)->jumps)
            sc_add_jumps_to_size(&agent_size, sc_read(world, *agent, sc_character), sc_gravity(world));
        const int32_t tile[] = {sc_nav_tile_of(feet.x), sc_nav_tile_of(feet.y)};
        uint64_t key = sc_hash_bytes(sc_hash_bytes(0, tile, sizeof tile), &agent_size, sizeof agent_size);
        if (sc_map_get(&done, key) != SC_ABSENT) continue;
        sc_map_set(&done, key, 1);
        sc_navmesh_prepare(&(sc_nav_view){sc_navmesh_for(navmeshes, &agent_size), .budget = budget},
                           sc_bounds_around(feet, sc_splat(distance)));
    }
    sc_map_release(&done);
}

// Prepares the navmesh near new agents while the level loads, rather than in its first ticks. The ground at
// hand comes first for all of them, in case the budget runs out.
static void prepare_ground(sc_world *world, const sc_entity *entities, uint32_t count) {
    const sc_navmesh_set *navmeshes = sc_refresh_navmesh_set(world, false);
    int32_t budget = LOADING_TILE_BUDGET;
    SC_ITEMS(navmesh, navmeshes->by_size) { // a game may add to its level many times before the first tick
        budget = SC_MAX(budget - PRICE_OF_A_BLOCK * (int32_t)SC_MIN((*navmesh)->ledger.count, 1000), 0);
    }
    prepare_around(world, entities, count, SC_NAV_TILE_SIZE, &budget);
    prepare_around(world, entities, count, PREPARED_AROUND, &budget);
}

static bool prepare(sc_world *world, const sc_entity *entities, uint32_t count, sc_error *error) {
    bool adds_agents = false;
    for (const sc_entity *entity = entities; entity < entities + count; entity++) {
        const sc_shortcut *shortcut = sc_read(world, *entity, sc_shortcut);
        if (shortcut && !shortcut->to.generation) {
            return sc_fail(error, "object \"%s\": shortcut.to must name the object that it leads to",
                           sc_name_of(world, *entity));
        }
        if (sc_has(world, *entity, sc_surround)) sc_add(world, *entity, sc_agent);
        const sc_agent *agent = sc_read(world, *entity, sc_agent);
        if (!agent) continue;
        adds_agents = true;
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
    if (adds_agents) prepare_ground(world, entities, count);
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
    .stores = SC_STORES(&sc_navmesh_set_store, &sc_crowd_store),
};
