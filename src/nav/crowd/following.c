// Follows a route from corner to corner, crosses its shortcuts, and comes to rest at its end.
#include "nav/crowd/crowd.h"

#define AT_CORNER 0.06f     // m
#define NEAR_CORNER 0.5f    // m, from where it looks in every tick whether it can cut on to the next,
#define CORNER_IN_VIEW 3.0f // and from where it does so now and then
#define CUT_CHECKED 1.5f    // m of that cut beyond the corner
#define AT_SHORTCUT 0.35f   // m
#define AT_REST 0.02f       // m beyond its stopping distance
#define ROUSED 0.15f        // m beyond that, at which one that rests sets off again
#define WAITING_ROOM 0.1f   // m from the nearest place to a goal that is out of reach
#define GAIN 0.25f          // m that count as getting on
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

// ---- Shortcuts

static float jump_seconds(const sc_steering *turn, sc_vec3 to, float *upward) {
    float gravity = sc_max(sc_gravity(turn->crowd->world) * turn->member->character->gravity, 0.1f);
    float top = sc_max(turn->feet.z, to.z) + sc_max(LEAST_ARC, ARC_SHARE * sc_flat_gap(turn->feet, to));
    *upward = sc_sqrt(2 * gravity * (top - turn->feet.z));
    return *upward / gravity + sc_sqrt(2 * (top - to.z) / gravity);
}

static void begin_crossing(sc_steering *turn) {
    sc_agent_route *route = &turn->agent->route;
    route->next++;
    float seconds =
        sc_flat_gap(turn->feet, route->corners[route->next]) / sc_max(turn->member->character->speed, 0.1f);
    if (route->crossings[route->next] == SC_CROSSING_TELEPORT) turn->member->needs |= SC_NEEDS_TELEPORT;
    if (route->crossings[route->next] == SC_CROSSING_JUMP)
        seconds = jump_seconds(turn, route->corners[route->next], &turn->member->launch);
    turn->agent->memory.lands_at = turn->crowd->now + 1 + sc_ticks_in(seconds);
}

// Heads for the far end, so as to be there on time. Returns false once it is over, for better or worse.
static bool cross(sc_steering *turn) {
    sc_agent *agent = turn->agent;
    const sc_character *character = turn->member->character;
    sc_vec3 end = agent->route.corners[agent->route.next];
    float gap = sc_flat_gap(turn->feet, end);
    int32_t ticks_left = (int32_t)(agent->memory.lands_at - turn->crowd->now);
    bool has_landed = character->grounded && turn->member->launch == 0 &&
                      (gap < AT_SHORTCUT || ticks_left < -SC_REVIEW_TICKS);
    if (has_landed || ticks_left < -TICKS_TO_LAND) {
        agent->memory.lands_at = 0;
        agent->route.crossings[agent->route.next] = SC_CROSSING_WALK;
        return false;
    }
    float speed =
        ticks_left > 0 ? gap / ((float)ticks_left * SC_TICK) : sc_min(character->speed, gap / SC_TICK);
    turn->member->wish = sc_vec2_scaled(sc_direction_to(turn->feet, end), speed);
    return true;
}

// ---- Corners

static bool can_cut_to(sc_steering *turn, sc_vec3 corner, float length) {
    sc_spot from = turn->member->spot;
    if (sc_flat_gap(from.position, corner) < length) return sc_is_straight_walk(&turn->view, from, corner);
    sc_vec2 ahead = sc_vec2_along(sc_xy(from.position), sc_direction_to(from.position, corner), length);
    sc_trace trace = sc_walk_toward(&turn->view, from, ahead);
    return trace.arrived && !trace.costlier;
}

static void pass_corners(sc_steering *turn) {
    sc_agent_route *route = &turn->agent->route;
    bool looks_far = (turn->crowd->now + turn->member->entity.index / SC_PAGE) % TICKS_BETWEEN_CUTS == 0;
    float near = looks_far ? CORNER_IN_VIEW : NEAR_CORNER;
    float stride = turn->agent->memory.speed * SC_TICK;
    while (route->next + route->whole < route->count && !is_at_shortcut(route)) {
        float gap = sc_flat_gap(turn->feet, route->corners[route->next]);
        bool is_last = route->next + 1 == route->count;
        if (gap > AT_CORNER + stride / 2 &&
            (gap > near || is_last || !can_cut_to(turn, route->corners[route->next + 1], gap + CUT_CHECKED)))
            return;
        route->next++;
    }
}

static float length_from_next_corner(const sc_agent_route *route) {
    float length = route->beyond;
    for (uint32_t i = route->next + 1u; i < route->count; i++)
        length += sc_flat_gap(route->corners[i - 1], route->corners[i]);
    return length;
}

// ---- Resting

static void set_status(sc_steering *turn, sc_agent_status status) {
    sc_agent *agent = turn->agent;
    bool is_news = status == SC_AGENT_ARRIVED && turn->member->errand.kind != SC_STROLL;
    if (is_news && agent->status != status) turn->member->needs |= SC_HAS_ARRIVED;
    if (is_news) agent->memory.sent = false;
    agent->status = status;
}

static void rest(sc_steering *turn, sc_agent_status status) {
    set_status(turn, status);
    turn->agent->memory.resting = true;
    turn->agent->memory.speed = 0;
}

// It gives up when it has long got no nearer, with one that rests in its way; and goes on when that one does.
static bool is_crowded_out(const sc_steering *turn) {
    sc_agent *agent = turn->agent;
    sc_agent_memory *memory = &agent->memory;
    float speed = sc_vec2_dot(sc_xy(turn->member->character->velocity), turn->member->heading);
    bool is_unhindered =
        !memory->resting && speed >= UNHINDERED * memory->speed; // as behind a target that moves
    if (sc_abs(agent->remaining - memory->nearest) > (agent->remaining < memory->nearest ? GAIN : 4 * GAIN) ||
        (memory->resting && !memory->crowded) || is_unhindered) {
        memory->nearest = agent->remaining;
        memory->gained_at = turn->crowd->now;
    }
    return memory->crowded && turn->crowd->now - memory->gained_at >= TICKS_TO_GIVE_UP;
}

// Gets up to speed and brakes as its character would, but turns at once, so as to keep to the route.
static void walk_toward(sc_steering *turn, sc_vec3 corner, float room) {
    const sc_character *character = turn->member->character;
    sc_agent_memory *memory = &turn->agent->memory;
    float acceleration = character->speed / sc_clamp(character->response, SC_TICK, SLOWEST_RESPONSE);
    float top =
        sc_min(character->speed * sc_clamp(turn->member->errand.pace, 0, 1), sc_sqrt(acceleration * room));
    memory->speed = sc_min(sc_min(memory->speed + acceleration * SC_TICK, top), room / SC_TICK);
    memory->resting = false;
    turn->member->wish = sc_vec2_scaled(sc_direction_to(turn->feet, corner), memory->speed);
}

// Long stuck, it tries other directions in turn. No jam stands up to that for long.
static void fidget(sc_steering *turn) {
    if (turn->member->reviews)
        turn->agent->memory.slant = sc_random_range(&turn->agent->memory.random, -MOST_SLANT, MOST_SLANT);
    sc_vec2 wish = turn->member->wish, slant = sc_at_angle(turn->agent->memory.slant);
    turn->member->wish = sc_vec2_along(sc_vec2_scaled(wish, slant.x), sc_v2(-wish.y, wish.x), slant.y);
}

static void walk_or_rest(sc_steering *turn) {
    sc_agent *agent = turn->agent;
    const sc_agent_route *route = &agent->route;
    sc_vec3 corner = route->corners[route->next], drift = sc_flat(sc_minus(agent->goal, route->goal));
    if (route->direct) corner = sc_plus(corner, drift);
    agent->remaining = sc_flat_gap(turn->feet, corner) + length_from_next_corner(route);
    turn->member->heading = sc_direction_to(turn->feet, corner);

    // Unless the route bends with the goal, what the goal has moved since is still to be walked.
    float stop = route->reaches
                     ? sc_max(turn->member->errand.stop - (route->direct ? 0 : sc_length(drift)), 0)
                     : WAITING_ROOM;
    bool is_current = route->direct || sc_length(drift) <= turn->member->errand.stop;
    bool is_last_stretch = route->whole && !is_at_shortcut(route);
    float room = is_last_stretch ? agent->remaining - stop : SC_HUGE;
    sc_agent_status going = route->reaches ? SC_AGENT_ON_THE_WAY : SC_AGENT_OUT_OF_REACH;
    if (room < (agent->memory.resting && agent->status != SC_AGENT_CROWDED_OUT ? ROUSED : AT_REST)) {
        rest(turn, route->reaches && is_current ? SC_AGENT_ARRIVED : going);
    } else if (is_crowded_out(turn)) {
        rest(turn, route->reaches ? SC_AGENT_CROWDED_OUT : going);
    } else {
        set_status(turn, going);
        walk_toward(turn, corner, sc_min(room, 1000));
        if (turn->crowd->now - agent->memory.gained_at > TICKS_TO_FIDGET) fidget(turn);
    }
}

// Until its first route comes, it heads straight for its goal. The edges of the ground keep it safe.
static void set_off_blindly(sc_steering *turn) {
    sc_agent *agent = turn->agent;
    agent->remaining = sc_flat_gap(turn->feet, agent->goal);
    turn->member->heading = sc_direction_to(turn->feet, agent->goal);
    walk_toward(turn, agent->goal, sc_max(agent->remaining - turn->member->errand.stop, 0));
}

void sc_follow(sc_steering *turn) {
    sc_agent *agent = turn->agent;
    sc_member *member = turn->member;
    sc_agent_route *route = &agent->route;
    member->wish = member->heading = (sc_vec2){0};
    if (agent->memory.lands_at && cross(turn)) return;
    if (member->errand.kind == SC_NO_ERRAND) {
        agent->remaining = 0;
        agent->memory.resting = true;
        agent->memory.speed = 0;
        if (agent->status != SC_AGENT_ARRIVED || (member->needs & SC_HAS_RETARGETED))
            agent->status = SC_AGENT_IDLE;
        return;
    }
    if (member->spot.patch) pass_corners(turn);
    if (!member->spot.patch || route->next >= route->count) {
        bool has_hope = member->spot.patch && (route->reaches || route->count == 0);
        agent->status = has_hope ? SC_AGENT_ON_THE_WAY : SC_AGENT_OUT_OF_REACH;
        if (member->spot.patch && route->count == 0) set_off_blindly(turn);
        return;
    }
    walk_or_rest(turn);
    if (is_at_shortcut(route) && member->character->grounded &&
        sc_flat_gap(turn->feet, route->corners[route->next]) < AT_SHORTCUT) {
        begin_crossing(turn);
        cross(turn);
    }
}
