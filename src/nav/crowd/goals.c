// What an agent wants: whom it notices, and where that, its orders or its habits make it go.
#include "nav/crowd/crowd.h"
#include "physics/validate.h"

#include <scoria/level.h>

#define FLEEING_RANGE 10.0f // m, unless the agent has a range
#define LOYALTY 0.8f        // another must be this much nearer than its target to take that one's place
#define EXACTLY 0.03f       // m from a place where it was sent
#define ROUGHLY 0.3f        // m from the end of a stroll
#define ELBOW_ROOM 0.15f    // m between an agent that has arrived and its target
#define TOO_NEAR 0.7f       // of a firing distance
#define ESCAPE_LENGTH 6.0f  // m that it looks ahead when running away
#define PATROL_LEAD 1.0f    // m of its curve between it and the place that it heads for

enum { ESCAPE_DIRECTIONS = 12, MOST_PATROL_SAMPLES = 256 };

// ---- Noticing

static bool is_in_sight(const sc_steering *turn, sc_entity other) {
    const sc_world *world = turn->crowd->world;
    sc_ray ray = sc_ray_between(sc_eye_of(world, turn->member->entity), sc_eye_of(world, other));
    sc_query_filter filter = {SC_ROLE_STATIC | SC_ROLE_MOVER | SC_ROLE_BODY, turn->member->character->mask,
                              .ignore = other};
    return !(ray.length > 0 && sc_raycast(world, ray, &filter, NULL));
}

static sc_entity nearest_noticed(const sc_steering *turn, sc_name pattern, float range) {
    sc_entity nearest = SC_NO_ENTITY;
    if (!pattern.hash) return nearest;
    float least = SC_HUGE;
    SC_ITEMS(other, sc_roster_of(&turn->crowd->rosters, pattern)->living) {
        float distance = sc_distance(turn->feet, other->position);
        if (distance > range || sc_same(other->entity, turn->member->entity)) continue;
        if (sc_same(other->entity, turn->agent->target)) distance *= LOYALTY;
        if (!(distance < least) || (turn->agent->sight && !is_in_sight(turn, other->entity))) continue;
        least = distance;
        nearest = other->entity;
    }
    return nearest;
}

static void look_for_target(sc_steering *turn) {
    sc_agent *agent = turn->agent;
    sc_entity threat = nearest_noticed(turn, agent->flee, agent->range > 0 ? agent->range : FLEEING_RANGE);
    sc_entity noticed = threat.generation
                            ? threat
                            : nearest_noticed(turn, agent->chase, agent->range > 0 ? agent->range : SC_HUGE);
    bool remembers =
        agent->target.generation && turn->crowd->now - agent->memory.seen_at <= sc_ticks_in(agent->patience);
    if (remembers && (!noticed.generation || (agent->memory.fleeing && !threat.generation))) return;
    agent->target = noticed;
    agent->memory.fleeing = threat.generation != 0;
    agent->memory.seen_at = turn->crowd->now;
}

static void keep_up_with_target(sc_steering *turn) {
    sc_agent *agent = turn->agent;
    sc_member *member = turn->member;
    if (member->reviews && (agent->chase.hash || agent->flee.hash)) look_for_target(turn);
    if (!agent->target.generation) return;
    const sc_transform *transform = sc_storage_read(turn->crowd->transforms, agent->target);
    if (!transform || !sc_is_bounded(transform->position, SC_FARTHEST) ||
        sc_has_died(turn->crowd->mortality, agent->target) ||
        (member->reviews && !sc_is_enabled(turn->crowd->world, agent->target))) {
        agent->target = SC_NO_ENTITY;
        return;
    }
    member->target_position = transform->position;
    if (member->reviews && agent->keep > 0) agent->memory.target_in_sight = is_in_sight(turn, agent->target);
}

// ---- With a target

// Picks the straight run that ends farthest from the target, and does not lead past it. Cornered, it stays.
static void run_away(sc_steering *turn) {
    sc_agent_memory *memory = &turn->agent->memory;
    sc_vec3 threat = turn->member->target_position;
    if (turn->member->reviews) {
        memory->stroll = turn->feet;
        memory->until = 0;
        float most = sc_flat_gap(turn->feet, threat) + ROUGHLY;
        for (int i = 0; i < ESCAPE_DIRECTIONS && turn->member->spot.patch; i++) {
            sc_vec2 direction = sc_at_angle(2 * SC_PI * (float)i / ESCAPE_DIRECTIONS);
            sc_vec3 end = sc_walk_out(turn, direction, ESCAPE_LENGTH);
            float toward = sc_max(sc_vec2_dot(direction, sc_direction_to(turn->feet, threat)), 0);
            float merit = sc_flat_gap(end, threat) - toward * ESCAPE_LENGTH;
            if (merit <= most) continue;
            most = merit;
            memory->stroll = end;
        }
    }
    turn->agent->goal = memory->stroll;
    turn->member->errand = (sc_errand){SC_STROLL, ROUGHLY, 1};
}

static void chase(sc_steering *turn) {
    sc_agent *agent = turn->agent;
    sc_member *member = turn->member;
    bool holds_off = agent->keep > 0 && agent->memory.target_in_sight;
    if (holds_off) {
        // It starts backing away at a review, and goes on until it has its distance again.
        float distance = sc_flat_gap(turn->feet, member->target_position);
        bool is_backing = sc_vec3_equal(agent->goal, agent->memory.stroll);
        if (is_backing ? distance < agent->keep : member->reviews && distance < TOO_NEAR * agent->keep) {
            run_away(turn);
            return;
        }
    }
    const sc_character *quarry = sc_storage_read(turn->crowd->characters, agent->target);
    float touching = quarry ? member->character->radius + quarry->radius + ELBOW_ROOM : EXACTLY;
    agent->goal = member->target_position;
    member->errand = (sc_errand){SC_TO_TARGET, sc_max(holds_off ? agent->keep : agent->stop, touching), 1};
    if (member->surround && !(agent->keep > 0)) sc_choose_slot_errand(turn);
}

// ---- Without one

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

// It heads for a point that moves on along the curve as it comes near, or if it cannot be reached.
static void patrol(sc_steering *turn, float length, bool joins) {
    const sc_world *world = turn->crowd->world;
    sc_agent *agent = turn->agent;
    float *along = &agent->memory.along;
    if (joins) {
        *along = nearest_along(world, agent->patrol, length, turn->feet);
    } else if (sc_flat_gap(turn->feet, agent->goal) < PATROL_LEAD || agent->memory.resting) {
        *along += sc_max(PATROL_LEAD / 4, turn->member->character->speed * SC_TICK);
        if (*along > length) *along -= sc_read(world, agent->patrol, sc_curve)->closed ? length : 2 * length;
    }
    agent->goal = sc_curve_point(world, agent->patrol, sc_abs(*along));
    turn->member->errand = (sc_errand){SC_STROLL, EXACTLY, agent->pace};
}

// It walks straight to somewhere near home, and stands there a while.
static void wander(sc_steering *turn) {
    sc_agent_memory *memory = &turn->agent->memory;
    if (turn->crowd->now >= memory->until) {
        sc_vec2 offset = sc_at_angle(sc_random_range(&memory->random, 0, 2 * SC_PI));
        float radius = turn->agent->wander * sc_sqrt(sc_random_range(&memory->random, 0, 1));
        sc_vec2 aim = sc_vec2_along(sc_xy(memory->home), offset, radius);
        bool is_at_home =
            turn->member->spot.patch && sc_flat_gap(turn->feet, memory->home) < turn->agent->wander + 1;
        memory->stroll =
            is_at_home ? sc_walk_toward(&turn->view, turn->member->spot, aim).end.position : memory->home;
        float speed = sc_max(turn->member->character->speed * turn->agent->pace, 0.1f);
        float pause = sc_random_range(&memory->random, 0.5f, 3);
        memory->until =
            turn->crowd->now + sc_ticks_in(sc_distance(turn->feet, memory->stroll) / speed + pause);
    }
    turn->agent->goal = memory->stroll;
    turn->member->errand = (sc_errand){SC_STROLL, ROUGHLY, turn->agent->pace};
}

void sc_choose_errand(sc_steering *turn) {
    sc_agent *agent = turn->agent;
    sc_member *member = turn->member;
    keep_up_with_target(turn);
    if (!sc_same(agent->target, member->old_target)) {
        member->needs |= SC_HAS_RETARGETED;
        agent->memory.until = 0;
    }
    float patrol_length = agent->patrol.generation ? sc_curve_length(turn->crowd->world, agent->patrol) : 0;

    member->errand = (sc_errand){SC_NO_ERRAND, 0, 0};
    if (agent->memory.sent) {
        member->errand = (sc_errand){SC_TO_PLACE, EXACTLY, 1};
    } else if (agent->target.generation) {
        (agent->memory.fleeing ? run_away : chase)(turn);
    } else if (patrol_length > 0) {
        patrol(turn, patrol_length, agent->status == SC_AGENT_IDLE || (member->needs & SC_HAS_RETARGETED));
    } else if (agent->wander > 0) {
        wander(turn);
    }
    if (!sc_is_bounded(agent->goal, SC_FARTHEST)) member->errand.kind = SC_NO_ERRAND;
}
