// What the files that steer agents share. In each tick, system.c has every agent
//
//   errands.c    decide where it wants to be, with slots.c for those that surround a target
//   planning.c   get a route: straight, from a field that many share, or by a search of its own (planner.c)
//   following.c  turn the route into a velocity, or come to rest
//   avoiding.c   fit that velocity to its neighbours (bystanders.c) and to the edges of the ground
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

typedef enum sc_errand_kind {
    SC_NO_ERRAND,
    SC_TO_TARGET, // which others may be heading for too
    SC_TO_PLACE,  // likewise
    SC_TO_SLOT,
    SC_STROLL, // somewhere near, where arriving is no news
} sc_errand_kind;

typedef struct sc_errand {
    sc_errand_kind kind;
    float stop; // how near the goal will do, in metres
    float pace; // the share of its speed
} sc_errand;

static inline bool sc_may_share(sc_errand errand) {
    return errand.kind == SC_TO_TARGET || errand.kind == SC_TO_PLACE;
}

// What a parallel job leaves for one thread to do.
enum {
    SC_NEEDS_SEARCH = 1,
    SC_NEEDS_TELEPORT = 2,
    SC_HAS_ARRIVED = 4,
    SC_HAS_RETARGETED = 8,
    SC_NEEDS_TAKING_OVER = 16, // its character is not yet steered
};

// An agent, for the length of a tick.
typedef struct sc_member {
    sc_entity entity;
    sc_agent *agent;
    sc_character *character;
    sc_transform *transform;
    sc_surround *surround; // or NULL
    sc_space *space;
    sc_spot spot; // none if it is far from any ground. It is left from the last tick, as a guess for the next
    sc_entity old_target;
    sc_vec3 target_position;
    sc_vec3 feet_as_seen; // on a mover, where they are on the ground as it was last seen
    sc_vec2 wish, heading;
    float launch; // the upward speed of a jump that starts now
    sc_errand errand;
    uint8_t needs;
    uint8_t pursuit; // one more than the pursuit that it asked for a route, or 0
    bool reviews;    // in this tick
    bool missed;
} sc_member;

// What an agent can do among its neighbours.
typedef struct sc_leeway {
    sc_vec2 urge, velocity, bumped;
    float sidestep;
    bool crowded;
    bool is_limited; // by any of them, in any direction
} sc_leeway;

typedef struct sc_crowd {
    // State.
    sc_planner planner;
    sc_words driven; // a bit for each character that was steered in the last tick, by page

    // Good for one tick.
    sc_world *world;
    sc_atlas *atlas;
    uint32_t now;
    uint32_t epoch; // of the survey, when the members were mustered
    bool has_surrounds;
    sc_random random;
    const sc_storage *agents, *transforms, *characters, *rings;
    sc_mortality mortality;
    sc_words joined;             // likewise for those that are steered now, and were not
    SC_ARRAY(sc_member) members; // in order of index
    SC_ARRAY(bool) is_needy;     // by member: it has needs, or has asked a pursuit
    SC_ARRAY(sc_member *) needy;
    sc_bystanders bystanders;
    SC_ARRAY(sc_leeway) leeways; // by place among them

    sc_rosters rosters;
    sc_path paths[SC_MOST_THREADS];
    sc_words words; // scratch
} sc_crowd;

// One thread's work on one agent.
typedef struct sc_steering {
    const sc_crowd *crowd;
    sc_member *member;
    sc_agent *agent; // a copy, while the work may still be thrown away
    sc_vec3 feet;
    sc_nav_view view;
    sc_path *path;
    const sc_member *previous; // that this thread has just worked on, or NULL
} sc_steering;

extern const sc_store sc_crowd_store;

void sc_steer_agents(sc_world *world);
void sc_follow_clicks(sc_world *world);

// Sets the agent's target and goal, and the member's errand.
void sc_choose_errand(sc_steering *turn);
void sc_choose_slot_errand(sc_steering *turn);
void sc_give_out_slots(sc_crowd *crowd);

// Keeps the agent's route fit for its goal. It may have to leave that to sc_serve_searches.
void sc_plan(sc_steering *turn);
void sc_take_path(sc_steering *turn, const sc_path *path, sc_vec3 goal, bool reaches);
void sc_refresh_pursuits(sc_crowd *crowd);
void sc_serve_searches(sc_crowd *crowd);

// Sets the member's wish and the agent's status.
void sc_follow(sc_steering *turn);

// Fills the member's place among the bystanders.
void sc_show_to_others(sc_steering *turn);
void sc_describe_character(sc_bystander *seen, const sc_character *character, sc_vec3 feet, uint32_t index);

// For all agents, once the bystanders are sorted.
void sc_find_leeways(sc_crowd *crowd);

// Sets the character's wish. It changes nothing after a miss.
void sc_avoid_others(sc_steering *turn);

static inline sc_vec2 sc_direction_to(sc_vec3 from, sc_vec3 to) {
    return sc_xy(sc_normalized(sc_flat(sc_minus(to, from))));
}

static inline sc_vec2 sc_vec2_along(sc_vec2 origin, sc_vec2 direction, float t) {
    return sc_vec2_plus(origin, sc_vec2_scaled(direction, t));
}

static inline sc_vec2 sc_at_angle(float angle) { return sc_v2(sc_cos(angle), sc_sin(angle)); }

// Where a straight walk from the agent ends. It must have a spot.
static inline sc_vec3 sc_walk_out(sc_steering *turn, sc_vec2 direction, float length) {
    sc_spot from = turn->member->spot;
    return sc_walk_toward(&turn->view, from, sc_vec2_along(sc_xy(from.position), direction, length))
        .end.position;
}
