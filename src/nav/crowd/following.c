// Path following: steers an agent from corner to corner and across off-mesh links, and stops it at the end.
#include "nav/crowd/crowd.h"

#define AT_CORNER 0.06f     // m
#define NEAR_CORNER 0.5f    // m from a corner, within which an agent tries to cut it in every tick
#define CORNER_IN_VIEW 3.0f // m within which it tries every TICKS_BETWEEN_CUTS
#define CUT_CHECKED 1.5f    // m of such a cut, beyond the corner, that are checked
#define AT_SHORTCUT 0.35f   // m
#define AT_TAKEOFF 0.2f     // m, for a jump that may need all of the character's reach
#define SAME_LEVEL 0.5f     // m, beyond a step, between the feet and the end of a link that has been crossed
#define AT_REST 0.02f       // m beyond its stopping distance
#define ROUSED 0.15f        // m beyond its stopping distance, at which a resting agent sets off again
#define WAITING_ROOM 0.1f   // m from the nearest place to a goal that is out of reach
#define GAIN 0.25f          // m that count as progress
#define LEAST_ARC 0.6f      // m that a jump rises above its higher end
#define ARC_SHARE 0.25f     // of its length, if that is more
#define MOST_SLANT 2.5f     // radians
#define UNHINDERED 0.95f    // of the speed that it wished
#define SLOWEST_RESPONSE 2  // s

enum {
    TICKS_BETWEEN_CUTS = 6,
    TICKS_TO_GIVE_UP = 30,
    TICKS_TO_FIDGET = 120,
    TICKS_TO_LAND = 5 * SC_TICKS_PER_SECOND
};

static bool is_at_shortcut(const sc_agent_route *route) {
    return route->next + 1 < route->count && route->crossings[route->next + 1] != SC_CROSSING_WALK;
}

static bool is_at_door(const sc_agent_route *route) {
    return route->next + 1 < route->count && route->crossings[route->next + 1] == SC_CROSSING_DOOR;
}

// ---- Off-mesh links

// An agent that waits for an automatic door walks on as soon as the way through it is clear.
static void pass_open_door(sc_steering_job *job) {
    sc_agent_route *route = &job->agent->route;
    if (!is_at_door(route) || sc_nav_flat_distance(job->feet, route->corners[route->next]) > CORNER_IN_VIEW ||
        !sc_navmesh_is_straight_walk(&job->view, job->crowd_agent->location, route->corners[route->next + 1]))
        return;
    route->crossings[++route->next] = SC_CROSSING_WALK;
}

static float jump_seconds(const sc_steering_job *job, sc_vec3 to, float *upward) {
    float gravity = sc_max(sc_gravity(job->crowd->world) * job->crowd_agent->character->gravity, 0.1f);
    float top =
        sc_max(job->feet.z, to.z) + sc_max(LEAST_ARC, ARC_SHARE * sc_nav_flat_distance(job->feet, to));
    *upward = sc_sqrt(2 * gravity * (top - job->feet.z));
    return *upward / gravity + sc_sqrt(2 * (top - to.z) / gravity);
}

static bool is_ready_to_cross(const sc_steering_job *job) {
    const sc_agent_route *route = &job->agent->route;
    const sc_character *character = job->crowd_agent->character;
    if (!is_at_shortcut(route) || is_at_door(route) || !(character->grounded || character->swimming))
        return false;
    return sc_nav_flat_distance(job->feet, route->corners[route->next]) <
           (route->crossings[route->next + 1] == SC_CROSSING_LEAP ? AT_TAKEOFF : AT_SHORTCUT);
}

static void begin_crossing(sc_steering_job *job) {
    sc_agent_route *route = &job->agent->route;
    route->next++;
    float seconds = sc_nav_flat_distance(job->feet, route->corners[route->next]) /
                    sc_max(job->crowd_agent->character->speed, 0.1f);
    if (route->crossings[route->next] == SC_CROSSING_TELEPORT) job->crowd_agent->needs |= SC_NEEDS_TELEPORT;
    if (route->crossings[route->next] == SC_CROSSING_JUMP)
        seconds = jump_seconds(job, route->corners[route->next], &job->crowd_agent->launch);
    if (route->crossings[route->next] == SC_CROSSING_LEAP) {
        sc_vec3 way = sc_minus(route->corners[route->next], job->feet);
        sc_nav_arc arc = sc_nav_arc_for(&job->view.navmesh->agent_size, sc_length(sc_flat(way)), way.z);
        job->crowd_agent->launch = arc.upward;
        seconds = arc.seconds;
    }
    job->agent->memory.lands_at = job->crowd->now + 1 + sc_ticks_in(seconds);
}

// On a ladder, the agent goes on up or down for as long as that takes.
static void climb(sc_steering_job *job) {
    const sc_agent_route *route = &job->agent->route;
    const sc_character *character = job->crowd_agent->character;
    bool goes_up = route->next > 0 && route->corners[route->next].z > route->corners[route->next - 1].z;
    job->crowd_agent->wish =
        sc_vec2_scaled(sc_xy(character->wall_normal), goes_up ? -character->speed : character->speed);
    job->agent->memory.lands_at = job->crowd->now;
}

// Steers toward the link's far end, so as to be there on time. Returns false once the agent has landed or run
// out of time.
static bool cross(sc_steering_job *job) {
    sc_agent *agent = job->agent;
    const sc_character *character = job->crowd_agent->character;
    sc_vec3 end = agent->route.corners[agent->route.next];
    float gap = sc_nav_flat_distance(job->feet, end);
    int32_t ticks_left = (int32_t)(agent->memory.lands_at - job->crowd->now);
    if (character->climbing) {
        climb(job);
        return true;
    }
    uint8_t crossing = agent->route.crossings[agent->route.next];
    bool is_level = sc_abs(job->feet.z - end.z) < character->step + SAME_LEVEL;
    bool is_down = character->grounded || (character->swimming && (is_level || crossing == SC_CROSSING_BANK));
    bool has_landed = is_down && job->crowd_agent->launch == 0 &&
                      ((gap < AT_SHORTCUT && is_level) || ticks_left < -SC_REVIEW_TICKS);
    job->crowd_agent->presses_jump =
        crossing == SC_CROSSING_BANK && is_down && job->feet.z < end.z - character->step;
    if (has_landed || ticks_left < -TICKS_TO_LAND) {
        agent->memory.lands_at = 0;
        agent->route.crossings[agent->route.next] = SC_CROSSING_WALK;
        return false;
    }
    float speed =
        ticks_left > 0 ? gap / ((float)ticks_left * SC_TICK) : sc_min(character->speed, gap / SC_TICK);
    job->crowd_agent->wish = sc_vec2_scaled(sc_direction_to(job->feet, end), speed);
    return true;
}

// ---- Corners

static bool can_cut_to(sc_steering_job *job, sc_vec3 corner, float length) {
    sc_nav_point from = job->crowd_agent->location;
    if (sc_nav_flat_distance(from.position, corner) < length)
        return sc_navmesh_is_straight_walk(&job->view, from, corner);
    sc_vec2 ahead = sc_vec2_along(sc_xy(from.position), sc_direction_to(from.position, corner), length);
    sc_navmesh_hit hit = sc_navmesh_raycast(&job->view, from, ahead);
    return hit.arrived && !hit.costlier;
}

static void pass_corners(sc_steering_job *job) {
    sc_agent_route *route = &job->agent->route;
    bool looks_far = (job->crowd->now + job->crowd_agent->entity.index / SC_PAGE) % TICKS_BETWEEN_CUTS == 0;
    float near = looks_far ? CORNER_IN_VIEW : NEAR_CORNER;
    float stride = job->agent->memory.speed * SC_TICK;
    while (route->next + route->whole < route->count && !is_at_shortcut(route)) {
        float gap = sc_nav_flat_distance(job->feet, route->corners[route->next]);
        bool is_last = route->next + 1 == route->count;
        if (gap > AT_CORNER + stride / 2 &&
            (gap > near || is_last || !can_cut_to(job, route->corners[route->next + 1], gap + CUT_CHECKED)))
            return;
        route->next++;
    }
}

static float length_from_next_corner(const sc_agent_route *route) {
    float length = route->beyond;
    for (uint32_t i = route->next + 1u; i < route->count; i++)
        length += sc_nav_flat_distance(route->corners[i - 1], route->corners[i]);
    return length;
}

// ---- Resting

static void set_status(sc_steering_job *job, sc_agent_status status) {
    sc_agent *agent = job->agent;
    bool is_news = status == SC_AGENT_ARRIVED && job->crowd_agent->goal.kind != SC_GOAL_ROAM;
    if (is_news && agent->status != status) job->crowd_agent->needs |= SC_HAS_ARRIVED;
    if (is_news) agent->memory.sent = false;
    agent->status = status;
}

static void rest(sc_steering_job *job, sc_agent_status status) {
    set_status(job, status);
    job->agent->memory.resting = true;
    job->agent->memory.speed = 0;
}

// Whether the agent has long made no progress, with a resting agent in its way. It goes on when that one
// does.
static bool is_crowded_out(const sc_steering_job *job) {
    sc_agent *agent = job->agent;
    sc_agent_memory *memory = &agent->memory;
    float speed = sc_vec2_dot(sc_xy(job->crowd_agent->character->velocity), job->crowd_agent->heading);
    bool is_unhindered =
        !memory->resting && speed >= UNHINDERED * memory->speed; // as behind a target that moves
    if (sc_abs(agent->remaining - memory->nearest) > (agent->remaining < memory->nearest ? GAIN : 4 * GAIN) ||
        (memory->resting && !memory->crowded) || is_unhindered) {
        memory->nearest = agent->remaining;
        memory->gained_at = job->crowd->now;
    }
    return memory->crowded && job->crowd->now - memory->gained_at >= TICKS_TO_GIVE_UP;
}

// Accelerates and brakes as the agent's character would, but turns at once, so as to keep to the route.
static void walk_ahead(sc_steering_job *job, float room) {
    const sc_character *character = job->crowd_agent->character;
    sc_agent_memory *memory = &job->agent->memory;
    float acceleration = character->speed / sc_clamp(character->response, SC_TICK, SLOWEST_RESPONSE);
    float top =
        sc_min(character->speed * sc_clamp(job->crowd_agent->goal.pace, 0, 1), sc_sqrt(acceleration * room));
    memory->speed = sc_min(sc_min(memory->speed + acceleration * SC_TICK, top), room / SC_TICK);
    memory->resting = false;
    job->crowd_agent->wish = sc_vec2_scaled(job->crowd_agent->heading, memory->speed);
}

// An agent that has long been stuck tries random headings, which breaks up a jam.
static void try_another_heading(sc_steering_job *job) {
    if (job->crowd_agent->reviews)
        job->agent->memory.slant = sc_random_range(&job->agent->memory.random, -MOST_SLANT, MOST_SLANT);
    sc_vec2 wish = job->crowd_agent->wish, slant = sc_at_angle(job->agent->memory.slant);
    job->crowd_agent->wish = sc_vec2_along(sc_vec2_scaled(wish, slant.x), sc_v2(-wish.y, wish.x), slant.y);
}

static void walk_or_rest(sc_steering_job *job) {
    sc_agent *agent = job->agent;
    const sc_agent_route *route = &agent->route;
    sc_vec3 corner = route->corners[route->next], drift = sc_flat(sc_minus(agent->goal, route->goal));
    if (route->direct) corner = sc_plus(corner, drift);
    agent->remaining = sc_nav_flat_distance(job->feet, corner) + length_from_next_corner(route);
    job->crowd_agent->heading = sc_direction_to(job->feet, corner);

    // Unless the route bends with the goal, what the goal has moved since is still to be walked.
    float stop = route->reaches
                     ? sc_max(job->crowd_agent->goal.stop - (route->direct ? 0 : sc_length(drift)), 0)
                     : WAITING_ROOM;
    bool is_current = route->direct || sc_length(drift) <= job->crowd_agent->goal.stop;
    bool is_last_stretch = route->whole && !is_at_shortcut(route);
    float room = is_last_stretch ? agent->remaining - stop : SC_HUGE;
    sc_agent_status going = route->reaches ? SC_AGENT_ON_THE_WAY : SC_AGENT_OUT_OF_REACH;
    if (is_at_door(route)) room = sc_nav_flat_distance(job->feet, corner);
    if (room < (agent->memory.resting && agent->status != SC_AGENT_CROWDED_OUT ? ROUSED : AT_REST)) {
        rest(job, route->reaches && is_current && is_last_stretch ? SC_AGENT_ARRIVED : going);
    } else if (is_crowded_out(job)) {
        rest(job, route->reaches ? SC_AGENT_CROWDED_OUT : going);
    } else {
        set_status(job, going);
        walk_ahead(job, sc_min(room, 1000));
        if (job->crowd->now - agent->memory.gained_at > TICKS_TO_FIDGET) try_another_heading(job);
    }
}

// Until its first route comes, an agent heads straight for its goal. Avoidance keeps it on the navmesh.
static void set_off_blindly(sc_steering_job *job) {
    sc_agent *agent = job->agent;
    agent->remaining = sc_nav_flat_distance(job->feet, agent->goal);
    job->crowd_agent->heading = sc_direction_to(job->feet, agent->goal);
    walk_ahead(job, sc_max(agent->remaining - job->crowd_agent->goal.stop, 0));
}

void sc_crowd_follow_route(sc_steering_job *job) {
    sc_agent *agent = job->agent;
    sc_crowd_agent *crowd_agent = job->crowd_agent;
    sc_agent_route *route = &agent->route;
    crowd_agent->wish = crowd_agent->heading = (sc_vec2){0};
    if (agent->memory.lands_at && cross(job)) return;
    if (crowd_agent->goal.kind == SC_GOAL_NONE) {
        agent->remaining = 0;
        agent->memory.resting = true;
        agent->memory.speed = 0;
        if (agent->status != SC_AGENT_ARRIVED || (crowd_agent->needs & SC_HAS_RETARGETED))
            agent->status = SC_AGENT_IDLE;
        return;
    }
    if (crowd_agent->location.polygon) {
        pass_open_door(job);
        pass_corners(job);
    }
    bool has_ground = crowd_agent->location.polygon || crowd_agent->awaits_tile;
    if (!has_ground || route->next >= route->count) {
        bool has_hope = has_ground && (route->reaches || route->count == 0);
        agent->status = has_hope ? SC_AGENT_ON_THE_WAY : SC_AGENT_OUT_OF_REACH;
        if (crowd_agent->location.polygon && route->count == 0) set_off_blindly(job);
        return;
    }
    walk_or_rest(job);
    if (is_ready_to_cross(job)) {
        begin_crossing(job);
        cross(job);
    }
}
