// Goal selection: an agent notices targets, and takes its goal from its orders, its target, its patrol or its
// wandering.
#include "nav/crowd/crowd.h"
#include "physics/validate.h"

#include <scoria/level.h>

#define FLEEING_RANGE 10.0f // m, unless the agent has a range
#define LOYALTY 0.8f     // another entity replaces the target only if nearer than this share of its distance
#define EXACTLY 0.03f    // m from the goal that an agent was sent to
#define ROUGHLY 0.3f     // m from the end of a stroll
#define ELBOW_ROOM 0.15f // m between an agent that has arrived and its target
#define TOO_NEAR 0.7f    // of a firing distance
#define ESCAPE_LENGTH 6.0f // m that a fleeing agent looks ahead
#define PATROL_LEAD 1.0f   // m along the curve from a patrolling agent to its goal

enum { ESCAPE_DIRECTIONS = 12, MOST_PATROL_SAMPLES = 256 };

// ---- Noticing

static bool is_in_sight(const sc_steering_job *job, sc_entity other) {
    const sc_world *world = job->crowd->world;
    sc_ray ray = sc_ray_between(sc_eye_of(world, job->crowd_agent->entity), sc_eye_of(world, other));
    sc_query_filter filter = {SC_ROLE_STATIC | SC_ROLE_MOVER | SC_ROLE_BODY,
                              job->crowd_agent->character->mask, .ignore = other};
    return !(ray.length > 0 && sc_raycast(world, ray, &filter, NULL));
}

static sc_entity nearest_noticed(const sc_steering_job *job, sc_name pattern, float range) {
    sc_entity nearest = SC_NO_ENTITY;
    if (!pattern.hash) return nearest;
    float least = SC_HUGE;
    SC_ITEMS(other, sc_target_list_of(&job->crowd->targets, pattern)->living) {
        float distance = sc_distance(job->feet, other->position);
        if (distance > range || sc_same(other->entity, job->crowd_agent->entity)) continue;
        if (sc_same(other->entity, job->agent->target)) distance *= LOYALTY;
        if (!(distance < least) || (job->agent->sight && !is_in_sight(job, other->entity))) continue;
        least = distance;
        nearest = other->entity;
    }
    return nearest;
}

static void look_for_target(sc_steering_job *job) {
    sc_agent *agent = job->agent;
    sc_entity threat = nearest_noticed(job, agent->flee, agent->range > 0 ? agent->range : FLEEING_RANGE);
    sc_entity noticed = threat.generation
                            ? threat
                            : nearest_noticed(job, agent->chase, agent->range > 0 ? agent->range : SC_HUGE);
    bool remembers =
        agent->target.generation && job->crowd->now - agent->memory.seen_at <= sc_ticks_in(agent->patience);
    if (remembers && (!noticed.generation || (agent->memory.fleeing && !threat.generation))) return;
    agent->target = noticed;
    agent->memory.fleeing = threat.generation != 0;
    agent->memory.seen_at = job->crowd->now;
}

static void keep_up_with_target(sc_steering_job *job) {
    sc_agent *agent = job->agent;
    sc_crowd_agent *crowd_agent = job->crowd_agent;
    if (crowd_agent->reviews && (agent->chase.hash || agent->flee.hash)) look_for_target(job);
    if (!agent->target.generation) return;
    const sc_transform *transform = sc_storage_read(job->crowd->transforms, agent->target);
    if (!transform || !sc_is_bounded(transform->position, SC_FARTHEST) ||
        sc_has_died(job->crowd->mortality, agent->target) ||
        (crowd_agent->reviews && !sc_is_enabled(job->crowd->world, agent->target))) {
        agent->target = SC_NO_ENTITY;
        return;
    }
    crowd_agent->target_position = transform->position;
    if (crowd_agent->reviews && agent->keep > 0)
        agent->memory.target_in_sight = is_in_sight(job, agent->target);
}

// ---- With a target

// Picks the straight run that ends farthest from the target, and does not lead past it. A cornered agent
// stays.
static void run_away(sc_steering_job *job) {
    sc_agent_memory *memory = &job->agent->memory;
    sc_vec3 threat = job->crowd_agent->target_position;
    if (job->crowd_agent->reviews) {
        memory->stroll = job->feet;
        memory->until = 0;
        float most = sc_nav_flat_distance(job->feet, threat) + ROUGHLY;
        for (int i = 0; i < ESCAPE_DIRECTIONS && job->crowd_agent->location.polygon; i++) {
            sc_vec2 direction = sc_at_angle(2 * SC_PI * (float)i / ESCAPE_DIRECTIONS);
            sc_vec3 end = sc_crowd_raycast(job, direction, ESCAPE_LENGTH);
            float toward = sc_max(sc_vec2_dot(direction, sc_direction_to(job->feet, threat)), 0);
            float merit = sc_nav_flat_distance(end, threat) - toward * ESCAPE_LENGTH;
            if (merit <= most) continue;
            most = merit;
            memory->stroll = end;
        }
    }
    job->agent->goal = memory->stroll;
    job->crowd_agent->goal = (sc_crowd_goal){SC_GOAL_ROAM, ROUGHLY, 1};
}

static void chase(sc_steering_job *job) {
    sc_agent *agent = job->agent;
    sc_crowd_agent *crowd_agent = job->crowd_agent;
    bool holds_off = agent->keep > 0 && agent->memory.target_in_sight;
    if (holds_off) {
        // The agent starts backing away at a review, and goes on until it has its distance again.
        float distance = sc_nav_flat_distance(job->feet, crowd_agent->target_position);
        bool is_backing = sc_vec3_equal(agent->goal, agent->memory.stroll);
        if (is_backing ? distance < agent->keep : crowd_agent->reviews && distance < TOO_NEAR * agent->keep) {
            run_away(job);
            return;
        }
    }
    const sc_character *quarry = sc_storage_read(job->crowd->characters, agent->target);
    float touching = quarry ? crowd_agent->character->radius + quarry->radius + ELBOW_ROOM : EXACTLY;
    agent->goal = crowd_agent->target_position;
    crowd_agent->goal =
        (sc_crowd_goal){SC_GOAL_TARGET, sc_max(holds_off ? agent->keep : agent->stop, touching), 1};
    if (crowd_agent->surround && !(agent->keep > 0)) sc_crowd_choose_slot_goal(job);
}

// ---- Without a target

static float nearest_along(const sc_world *world, sc_entity curve, float length, sc_vec3 feet) {
    int32_t samples = SC_MIN(sc_ceil(length / PATROL_LEAD), MOST_PATROL_SAMPLES);
    float nearest = 0, least = SC_HUGE;
    for (int32_t i = 0; i < samples; i++) {
        float along = length * (float)i / (float)samples;
        float distance = sc_distance(sc_curve_point(world, curve, along), feet);
        if (distance >= least) continue;
        least = distance;
        nearest = along;
    }
    return nearest;
}

// The goal is a point that moves on along the curve when the agent comes near it, or cannot reach it.
static void patrol(sc_steering_job *job, float length, bool joins) {
    const sc_world *world = job->crowd->world;
    sc_agent *agent = job->agent;
    float *along = &agent->memory.along;
    if (joins) {
        *along = nearest_along(world, agent->patrol, length, job->feet);
    } else if (sc_nav_flat_distance(job->feet, agent->goal) < PATROL_LEAD || agent->memory.resting) {
        *along += sc_max(PATROL_LEAD / 4, job->crowd_agent->character->speed * SC_TICK);
        if (*along > length) *along -= sc_read(world, agent->patrol, sc_curve)->closed ? length : 2 * length;
    }
    agent->goal = sc_curve_point(world, agent->patrol, sc_abs(*along));
    job->crowd_agent->goal = (sc_crowd_goal){SC_GOAL_ROAM, EXACTLY, agent->pace};
}

// The agent walks straight to a random place near home, and stands there a while.
static void wander(sc_steering_job *job) {
    sc_agent_memory *memory = &job->agent->memory;
    if (job->crowd->now >= memory->until) {
        sc_vec2 offset = sc_at_angle(sc_random_range(&memory->random, 0, 2 * SC_PI));
        float radius = job->agent->wander * sc_sqrt(sc_random_range(&memory->random, 0, 1));
        sc_vec2 aim = sc_vec2_along(sc_xy(memory->home), offset, radius);
        bool is_at_home = job->crowd_agent->location.polygon &&
                          sc_nav_flat_distance(job->feet, memory->home) < job->agent->wander + 1;
        memory->stroll = is_at_home
                             ? sc_navmesh_raycast(&job->view, job->crowd_agent->location, aim).end.position
                             : memory->home;
        float speed = sc_max(job->crowd_agent->character->speed * job->agent->pace, 0.1f);
        float pause = sc_random_range(&memory->random, 0.5f, 3);
        memory->until = job->crowd->now + sc_ticks_in(sc_distance(job->feet, memory->stroll) / speed + pause);
    }
    job->agent->goal = memory->stroll;
    job->crowd_agent->goal = (sc_crowd_goal){SC_GOAL_ROAM, ROUGHLY, job->agent->pace};
}

void sc_crowd_choose_goal(sc_steering_job *job) {
    sc_agent *agent = job->agent;
    sc_crowd_agent *crowd_agent = job->crowd_agent;
    keep_up_with_target(job);
    if (!sc_same(agent->target, crowd_agent->old_target)) {
        crowd_agent->needs |= SC_HAS_RETARGETED;
        agent->memory.until = 0;
    }
    float patrol_length = agent->patrol.generation ? sc_curve_length(job->crowd->world, agent->patrol) : 0;

    crowd_agent->goal = (sc_crowd_goal){SC_GOAL_NONE, 0, 0};
    if (agent->memory.sent) {
        crowd_agent->goal = (sc_crowd_goal){SC_GOAL_PLACE, EXACTLY, 1};
    } else if (agent->target.generation) {
        (agent->memory.fleeing ? run_away : chase)(job);
    } else if (patrol_length > 0) {
        patrol(job, patrol_length,
               agent->status == SC_AGENT_IDLE || (crowd_agent->needs & SC_HAS_RETARGETED));
    } else if (agent->wander > 0) {
        wander(job);
    }
    if (!sc_is_bounded(agent->goal, SC_FARTHEST)) crowd_agent->goal.kind = SC_GOAL_NONE;
}
