// The crowd: what the files that steer agents share. In each tick, system.c has every agent
//
//   goals.c      choose its target and goal, with slots.c for agents that surround a target
//   planning.c   get a route: straight, from a flow field (flow_field.c), or by A* (planner.c)
//   following.c  turn the route into a preferred velocity, or come to rest
//   avoidance.c  fit that velocity to its neighbours (neighbours.c) and to the navmesh's edges
#pragma once

#include "base/cpu.h"
#include "nav/crowd/neighbours.h"
#include "nav/crowd/target_cache.h"
#include "nav/mesh/navmesh_set.h"
#include "nav/path/planner.h"

#include <scoria/nav.h>

// An agent reconsiders its target and its route this often, each in its own tick.
enum { SC_REVIEW_TICKS = 15 };

enum { SC_AGENTS_A_JOB = 128 };

// The budget for navmesh tiles in a tick, in the units of their prices. Each use of tiles stops at a reserve,
// which it leaves for those that come later in the tick or matter more.
enum {
    SC_TILE_BUDGET = 1500,
    SC_RESERVE_OF_FLOW_FIELDS = 900,
    SC_RESERVE_OF_LOOKING = 500, // for straight walks and the like
    SC_RESERVE_OF_SEARCHES = 0,
    SC_RESERVE_OF_FOOTING = -200, // for the ground under and right around agents
};

typedef enum sc_crowd_goal_kind {
    SC_GOAL_NONE,
    SC_GOAL_TARGET, // an entity, which other agents may be heading for too
    SC_GOAL_PLACE,  // a position, which other agents may be heading for too
    SC_GOAL_SLOT,
    SC_GOAL_ROAM, // somewhere near; arriving there sends no event
} sc_crowd_goal_kind;

typedef struct sc_crowd_goal {
    sc_crowd_goal_kind kind;
    float stop; // m from the goal at which the agent has arrived
    float pace; // the fraction of its speed
} sc_crowd_goal;

static inline bool sc_is_shared_goal(sc_crowd_goal goal) {
    return goal.kind == SC_GOAL_TARGET || goal.kind == SC_GOAL_PLACE;
}

// Requests that a parallel job leaves for one thread to carry out.
enum {
    SC_NEEDS_SEARCH = 1,
    SC_NEEDS_TELEPORT = 2,
    SC_HAS_ARRIVED = 4,
    SC_HAS_RETARGETED = 8,
    SC_NEEDS_TAKING_OVER = 16, // its character is not yet steered
    SC_AWAITS_FLOW_FIELD = 32,
};

// An agent's working data for one tick.
typedef struct sc_crowd_agent {
    sc_entity entity;
    sc_agent *agent;
    sc_character *character;
    sc_transform *transform;
    sc_surround *surround; // or NULL
    sc_navmesh *navmesh;
    sc_nav_point location;   // none if far from the navmesh; kept as a guess for the next tick
    const sc_nav_tile *tile; // of that guess,
    uint32_t located_in;     // in this epoch of the navmesh
    sc_entity old_target;
    sc_vec3 target_position;
    sc_vec3 feet_as_seen; // on a mover, the feet mapped to the mover's captured pose
    sc_vec2 wish, heading;
    float launch; // the upward speed of a jump that starts now
    sc_crowd_goal goal;
    uint8_t needs;
    uint8_t flow_field; // one more than the index of the flow field that it asked, or 0
    bool presses_jump;
    bool reviews;     // it reconsiders its target and route in this tick
    bool awaits_tile; // it has no location, because the budget has denied it the ground under it
    bool missed;
} sc_crowd_agent;

// The result of an agent's avoidance of its neighbours.
typedef struct sc_crowd_avoidance {
    sc_vec2 preferred, velocity, bumped;
    float sidestep;
    bool crowded;
    bool is_limited; // some neighbour gave it a half-plane
} sc_crowd_avoidance;

typedef struct sc_crowd {
    // State.
    sc_path_planner planner;
    sc_words driven; // a bit for each character that was steered in the last tick, by page

    // Valid for one tick.
    sc_world *world;
    sc_navmesh_set *navmeshes;
    uint32_t now;
    int32_t tile_budget;
    bool has_surrounds, has_ladders;
    sc_random random;
    const sc_storage *agent_storage, *transforms, *characters, *rings;
    sc_mortality mortality;
    sc_words joined;                 // a bit for each that is steered now, and was not before
    SC_ARRAY(sc_crowd_agent) agents; // in order of index
    SC_ARRAY(bool) has_requests;     // by agent: it has `needs`, or has asked a flow field
    SC_ARRAY(sc_crowd_agent *) requesters;
    sc_crowd_grid neighbours;
    SC_ARRAY(sc_crowd_avoidance) avoidances; // in the neighbour grid's order

    sc_target_cache targets;
    sc_nav_path paths[SC_MOST_THREADS];
    sc_words words; // scratch
} sc_crowd;

// One thread's work on one agent.
typedef struct sc_steering_job {
    const sc_crowd *crowd;
    sc_crowd_agent *crowd_agent;
    sc_agent *agent; // a copy, while the work may still be thrown away
    sc_vec3 feet;
    sc_nav_view view;
    sc_nav_path *path;
    const sc_crowd_agent *previous; // the agent that this thread last worked on, or NULL
} sc_steering_job;

extern const sc_store sc_crowd_store;

static inline sc_nav_view sc_crowd_view(sc_crowd *crowd, sc_navmesh *navmesh, int32_t reserve) {
    return (sc_nav_view){navmesh, &crowd->tile_budget, .reserve = reserve};
}

void sc_steer_agents(sc_world *world);
void sc_follow_clicks(sc_world *world);

// Sets the agent's target and goal.
void sc_crowd_choose_goal(sc_steering_job *job);
void sc_crowd_choose_slot_goal(sc_steering_job *job);
void sc_crowd_assign_slots(sc_crowd *crowd);

// Keeps the agent's route fit for its goal. It may leave a request for sc_crowd_serve_searches.
void sc_crowd_plan(sc_steering_job *job);
void sc_crowd_set_route(sc_steering_job *job, const sc_nav_path *path, sc_vec3 goal, bool reaches);

// Runs the A* searches that agents wait for, as far as the tick's budget allows.
void sc_crowd_serve_searches(sc_crowd *crowd);

// Closes unused flow fields, moves the others' goals with their targets, and grows them.
void sc_refresh_flow_fields(sc_crowd *crowd);

// Notes which flow fields are in use, and opens one for each goal that many agents wait for.
void sc_open_flow_fields(sc_crowd *crowd);

// Returns whether a flow field has given the agent a route, or will once it has grown that far.
bool sc_route_from_flow_field(sc_steering_job *job);

// Sets the agent's wished velocity, heading and status from its route.
void sc_crowd_follow_route(sc_steering_job *job);

// Fills the agent's entry in the neighbour grid.
void sc_crowd_publish_agent(sc_steering_job *job);
void sc_describe_neighbour(sc_crowd_neighbour *seen, const sc_character *character, sc_vec3 feet,
                           uint32_t index);

// Solves every agent's avoidance of its neighbours, once the neighbour grid is sorted.
void sc_crowd_solve_avoidance(sc_crowd *crowd);

// Fits the solved velocity to the ground, and sets the character's wish. After a miss it changes nothing.
void sc_crowd_apply_avoidance(sc_steering_job *job);

static inline sc_vec2 sc_direction_to(sc_vec3 from, sc_vec3 to) {
    return sc_xy(sc_normalized(sc_flat(sc_minus(to, from))));
}

static inline sc_vec2 sc_vec2_along(sc_vec2 origin, sc_vec2 direction, float t) {
    return sc_vec2_plus(origin, sc_vec2_scaled(direction, t));
}

static inline sc_vec2 sc_at_angle(float angle) { return sc_v2(sc_cos(angle), sc_sin(angle)); }

// Where a straight walk from the agent ends. The agent must be on the navmesh.
static inline sc_vec3 sc_crowd_raycast(sc_steering_job *job, sc_vec2 direction, float length) {
    sc_nav_point from = job->crowd_agent->location;
    return sc_navmesh_raycast(&job->view, from, sc_vec2_along(sc_xy(from.position), direction, length))
        .end.position;
}
