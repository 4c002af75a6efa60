// Local avoidance: fits an agent's preferred velocity to its neighbours and to the edges of the navmesh.
//
// First an agent steps aside for neighbours that it would run into, to the right if in doubt. Then it yields
// to neighbours with right of way that press on it, which breaks the arch that forms in a doorway. Last, it
// may close only half the gap to any neighbour in a tick: since both keep to that half-plane, no two overlap,
// whatever the other decides (Zhou, Wang, Bandyopadhyay and Schwager's buffered Voronoi cells). Zero velocity
// lies in all these half-planes, and resting agents press on nobody, so a crowd that has stopped stays still.
#include "nav/crowd/crowd.h"

enum { MOST_NEIGHBOURS = 64, MOST_WALLS = 4, EDGE_TRIES = 2, TICKS_BETWEEN_LOOKS = 4 };

#define SQUEEZE 0.03f       // m by which an agent with right of way may press into another
#define CUSHION 0.08f       // m of gap within which pressing is felt
#define FULL_PRESSURE 2.0f  // m/s of pressure at which an agent drops its own wish
#define LEVERAGE 2.0f       // the gain on a slanting push, which would otherwise die away along a queue
#define HINDERED_SPEED 0.2f // of the wished speed, below which an agent counts as hindered
#define HEAD_ON (-0.5f)     // the cosine between two headings
#define SHOULDERS 0.7f      // of two agents' width, while they squeeze past each other
#define HEAPED 0.75f        // of two agents' width: with more overlap, as at a spawn, they may part any way
#define PARTING_SPEED 1.5f  // m/s at which overlapping agents come apart
#define PASSING_ROOM 0.1f   // m that an agent tries to leave when passing
#define LOOK_AHEAD 1.2f     // m between two capsules, from which one may step aside for the other
#define FORESIGHT 0.6f      // s
#define FANNING 0.22f       // of an agent's speed, to the side, for each companion beside it
#define TRUST 0.8f          // the share of a leader's speed that its follower counts on
#define KEEP_RIGHT 0.3f     // m: an oncoming agent must be this far to the right to be passed on the left
#define MOST_SIDESTEP 1.0f  // of an agent's speed
#define IN_THE_WAY_GAP 0.2f // m
#define IN_THE_WAY_COSINE 0.3f
#define OVERHANG 0.1f // m that an agent may stray from the navmesh, whose outline is that rough
#define UPRIGHT 0.3f  // the most z in the normal of a wall
#define STILL 0.02f   // m/s: anything slower is jitter

// A constraint on velocity: velocity · normal ≤ most, where most ≥ 0.
typedef struct half_plane {
    sc_vec2 normal;
    float most;
} half_plane;

typedef struct velocity_solver {
    const sc_crowd_neighbour *self;
    sc_vec2 wish, heading;
    float speed;     // of the wish
    float top_speed; // the most that the agent may be pushed at

    float sidestep;                     // to the left, in m/s
    float pressure;                     // from 0 to 1
    half_plane yields[MOST_NEIGHBOURS]; // soft constraints, whose `most` may be negative
    half_plane limits[MOST_NEIGHBOURS + MOST_WALLS + EDGE_TRIES];
    uint32_t yield_count, limit_count;
    sc_vec2 bumped;
    bool crowded;
} velocity_solver;

// ---- An agent as its neighbours see it

void sc_describe_neighbour(sc_crowd_neighbour *seen, const sc_character *character, sc_vec3 feet,
                           uint32_t index) {
    seen->feet = feet;
    seen->radius = sc_clamp(character->radius, 0, SC_NAV_TILE_SIZE);
    seen->height = sc_character_height(character);
    seen->velocity = sc_xy(character->velocity);
    seen->preferred = seen->heading = (sc_vec2){0};
    seen->rank = SC_NOT_AN_AGENT;
    seen->remaining = 0;
    seen->group = seen->index = index;
    seen->filter = (sc_layer_filter){character->layers, character->mask};
    seen->resting = character->velocity.x == 0 && character->velocity.y == 0;
    seen->hindered = false;
}

void sc_crowd_publish_agent(sc_steering_job *job) {
    const sc_crowd_agent *crowd_agent = job->crowd_agent;
    const sc_agent *agent = job->agent;
    sc_crowd_goal_kind goal = crowd_agent->goal.kind;
    sc_crowd_neighbour *seen = &job->crowd->neighbours.added.items[crowd_agent - job->crowd->agents.items];
    sc_describe_neighbour(seen, crowd_agent->character, job->feet, crowd_agent->entity.index);
    bool holds_slot = crowd_agent->surround && crowd_agent->surround->slot >= 0;
    seen->rank = 2 * SC_MAX(SC_MIN(agent->priority, INT32_MAX / 4), INT32_MIN / 4) + holds_slot;
    seen->preferred = agent->memory.urge;
    seen->remaining = goal == SC_GOAL_NONE ? SC_HUGE : agent->remaining;
    seen->resting = agent->memory.resting;
    seen->hindered = sc_vec2_dot(seen->velocity, crowd_agent->heading) < HINDERED_SPEED * agent->memory.speed;
    bool looks_ahead = (job->crowd->now + crowd_agent->entity.index / SC_PAGE) % TICKS_BETWEEN_LOOKS == 0;
    seen->intent = (sc_crowd_intent){crowd_agent->wish, crowd_agent->heading, crowd_agent->character->speed,
                                     agent->memory.sidestep, looks_ahead};
    if (goal != SC_GOAL_ROAM) seen->heading = crowd_agent->heading;
    if (goal == SC_GOAL_TARGET || goal == SC_GOAL_SLOT) {
        seen->group = agent->target.index;
    } else if (goal == SC_GOAL_PLACE || agent->status == SC_AGENT_ARRIVED) {
        seen->group = (uint32_t)sc_hash_bytes(0, &agent->goal, sizeof agent->goal);
    } else if (goal == SC_GOAL_NONE) {
        seen->resting = seen->preferred.x == 0 && seen->preferred.y == 0; // so that it passes a push on
    }
}

// ---- Neighbours

static bool has_right_of_way(const sc_crowd_neighbour *a, const sc_crowd_neighbour *b) {
    if (a->rank != b->rank) return a->rank > b->rank;
    if (a->group != b->group && a->resting != b->resting) return b->resting;
    return a->remaining != b->remaining ? a->remaining < b->remaining : a->index < b->index;
}

static void step_aside(velocity_solver *solver, const sc_crowd_neighbour *other, sc_vec2 way) {
    float ahead = sc_vec2_dot(solver->heading, way),
          its_speed = sc_vec2_dot(solver->heading, other->velocity);
    float closing = solver->speed - its_speed, room = solver->self->radius + other->radius + PASSING_ROOM;
    if ((ahead <= 0) | (ahead > closing * FORESIGHT + room) | (closing < solver->speed / 4)) return;
    if (ahead > solver->self->remaining - PASSING_ROOM) return; // it stops first, or `other` is its target
    float seconds = sc_max(ahead - room / 2, room / 2) / closing;
    float left = sc_vec2_cross(solver->heading, sc_vec2_along(way, other->velocity, seconds / 2));
    if (sc_abs(left) >= room) return;
    bool goes_right = left > (its_speed < 0 ? -KEEP_RIGHT : 0);
    solver->sidestep += (goes_right ? left - room : left + room) / seconds;
}

// Taut routes draw a crowd into single files, which jam at every corner. So agents of one group drift apart.
static void fan_out(velocity_solver *solver, const sc_crowd_neighbour *other, sc_vec2 way, float reach) {
    if (other->group != solver->self->group) return;
    float nearness = 1 - sc_vec2_dot(way, way) / (reach * reach);
    solver->sidestep -= FANNING * solver->speed * nearness *
                        sc_clamp(sc_vec2_cross(solver->heading, way) / other->radius, -1, 1);
}

static void keep_off(velocity_solver *solver, const sc_crowd_neighbour *other, sc_vec2 normal, float gap) {
    const sc_crowd_neighbour *self = solver->self;
    bool gives_way = has_right_of_way(other, self);
    float most = sc_max(gap + (gives_way ? -SQUEEZE : SQUEEZE), 0) / (2 * SC_TICK);
    bool is_heaped = -gap > HEAPED * (self->radius + other->radius);
    if (gives_way) most += TRUST * sc_max(sc_vec2_dot(other->velocity, normal), 0);
    if (most < solver->top_speed && !is_heaped)
        solver->limits[solver->limit_count++] = (half_plane){normal, most};

    float parting = 0;
    if (gives_way && gap < CUSHION) {
        float pressing = -sc_vec2_dot(other->preferred, normal);
        if (other->hindered) pressing = sc_min(LEVERAGE * pressing, sc_vec2_length(other->preferred));
        parting = pressing * sc_min(1 - gap / CUSHION, 1);
    }
    if (other->hindered) solver->pressure = sc_max(solver->pressure, sc_min(parting / FULL_PRESSURE, 1));
    if (gap < -2 * SQUEEZE && other->rank >= self->rank) {
        parting = sc_max(parting, sc_min((-SQUEEZE - gap) / (2 * SC_TICK), PARTING_SPEED));
    }
    if (parting > STILL) solver->yields[solver->yield_count++] = (half_plane){normal, -parting};

    if (gap < IN_THE_WAY_GAP && sc_vec2_dot(normal, solver->heading) > IN_THE_WAY_COSINE) {
        solver->crowded |= gives_way && other->resting;
        solver->bumped = normal;
    }
}

// Whether two agents have jammed head-on. They then count as narrower, as people who turn their shoulders.
static bool shoulder_past(const sc_crowd_neighbour *a, const sc_crowd_neighbour *b, float gap) {
    return a->group != b->group && a->rank == b->rank && sc_vec2_dot(a->heading, b->heading) < HEAD_ON &&
           !(a->resting && b->resting) && (a->hindered || b->hindered || gap < -2 * SQUEEZE);
}

static void make_room_for(velocity_solver *solver, const sc_crowd_neighbour *other, sc_vec2 way) {
    const sc_crowd_neighbour *self = solver->self;
    float distance = sc_vec2_length(way), width = self->radius + other->radius;
    if (distance < 1e-4f) { // both work out the same line to part along
        way = sc_vec2_scaled(sc_at_angle((float)((self->index + other->index) % 1024)),
                             self->index < other->index ? 1 : -1);
    } else {
        way = sc_vec2_scaled(way, 1 / distance);
    }
    if (shoulder_past(self, other, distance - width)) width *= SHOULDERS;
    keep_off(solver, other, way, distance - width);
}

// Sets the fields one by one, since the solver's arrays are too large to clear.
static void begin_solver(velocity_solver *solver, const sc_crowd_neighbour *self) {
    solver->self = self;
    solver->wish = self->intent.wish;
    solver->heading = self->intent.heading;
    solver->speed = sc_vec2_length(solver->wish);
    solver->top_speed = self->intent.top_speed;
    solver->sidestep = self->intent.looks_ahead ? 0 : self->intent.sidestep;
    solver->pressure = 0;
    solver->yield_count = solver->limit_count = 0;
    solver->bumped = (sc_vec2){0};
    solver->crowded = false;
}

static inline bool can_meet(const sc_crowd_neighbour *a, const sc_crowd_neighbour *b) {
    float above = b->feet.z - a->feet.z;
    return !(above > a->height || -above > b->height) && sc_layers_meet(a->filter, b->filter);
}

static void add_neighbours(velocity_solver *solver, const sc_crowd_grid *grid, uint32_t place) {
    const sc_crowd_neighbour *self = &grid->sorted.items[place];
    begin_solver(solver, self);
    float near = sc_max(IN_THE_WAY_GAP, 2 * solver->top_speed * SC_TICK + SQUEEZE);
    bool looks_ahead = self->intent.looks_ahead && solver->speed > 0;
    float reach = self->radius + grid->widest + sc_max(near, looks_ahead ? LOOK_AHEAD : 0);
    uint32_t found[MOST_NEIGHBOURS];
    uint32_t count = sc_crowd_grid_find(grid, sc_xy(self->feet), reach, found, MOST_NEIGHBOURS);
    uint32_t close = 0; // these are sifted without a branch, which could not be predicted
    for (uint32_t i = 0; i < count; i++) {
        const sc_crowd_neighbour *other = &grid->sorted.items[found[i]];
        sc_vec2 way = sc_xy(sc_minus(other->feet, self->feet));
        if (looks_ahead && other != self && can_meet(self, other)) {
            step_aside(solver, other, way);
            fan_out(solver, other, way, reach);
        }
        found[close] = found[i];
        close += (other != self) & (sc_vec2_dot(way, way) < sc_square(self->radius + other->radius + near));
    }
    for (uint32_t i = 0; i < close; i++) {
        const sc_crowd_neighbour *other = &grid->sorted.items[found[i]];
        if (can_meet(self, other)) make_room_for(solver, other, sc_xy(sc_minus(other->feet, self->feet)));
    }
}

// ---- Solving

static inline sc_vec2 at_most(sc_vec2 velocity, float speed) {
    float squared = sc_vec2_dot(velocity, velocity);
    return squared > speed * speed ? sc_vec2_scaled(velocity, speed / sc_sqrt(squared)) : velocity;
}

static sc_vec2 preferred_velocity(const velocity_solver *solver) {
    float sidestep =
        sc_clamp(solver->sidestep, -MOST_SIDESTEP * solver->speed, MOST_SIDESTEP * solver->speed);
    sc_vec2 preferred = at_most(
        sc_vec2_along(solver->wish, sc_v2(-solver->heading.y, solver->heading.x), sidestep), solver->speed);
    preferred = sc_vec2_scaled(preferred, 1 - solver->pressure);
    for (const half_plane *yield = solver->yields; yield < solver->yields + solver->yield_count; yield++) {
        preferred = sc_vec2_along(preferred, yield->normal,
                                  sc_min(yield->most - sc_vec2_dot(preferred, yield->normal), 0));
    }
    return at_most(preferred, solver->top_speed);
}

// The velocity nearest to the preferred one within the half-planes from `first` on. Whenever one is broken,
// the best velocity lies on its line, between where the earlier ones cross it (Seidel's incremental linear
// programming).
static sc_vec2 within_limits(const velocity_solver *solver, uint32_t first, sc_vec2 preferred) {
    sc_vec2 best = preferred;
    for (const half_plane *edge = solver->limits + first; edge < solver->limits + solver->limit_count;
         edge++) {
        if (sc_vec2_dot(best, edge->normal) <= edge->most) continue;
        sc_vec2 base = sc_vec2_scaled(edge->normal, edge->most), along = {-edge->normal.y, edge->normal.x};
        float low = -SC_HUGE, high = SC_HUGE;
        for (const half_plane *earlier = solver->limits + first; earlier < edge; earlier++) {
            float rate = sc_vec2_dot(along, earlier->normal),
                  room = earlier->most - sc_vec2_dot(base, earlier->normal);
            if (rate > 1e-4f) high = sc_min(high, room / rate);
            if (rate < -1e-4f) low = sc_max(low, room / rate);
        }
        best = sc_vec2_along(base, along, sc_clamp(sc_vec2_dot(preferred, along), low, high));
    }
    return at_most(best, solver->top_speed);
}

static void find_avoidances(void *context, uint32_t begin, uint32_t end, uint32_t worker) {
    (void)worker;
    const sc_crowd *crowd = context;
    for (uint32_t place = begin; place < end; place++) {
        if (crowd->neighbours.sorted.items[place].rank == SC_NOT_AN_AGENT) continue;
        velocity_solver solver;
        add_neighbours(&solver, &crowd->neighbours, place);
        sc_vec2 preferred = preferred_velocity(&solver);
        crowd->avoidances.items[place] =
            (sc_crowd_avoidance){preferred,      within_limits(&solver, 0, preferred),
                                 solver.bumped,  solver.sidestep,
                                 solver.crowded, solver.limit_count > 0};
    }
}

// Agents are solved in grid order, so that memory is read from end to end.
void sc_crowd_solve_avoidance(sc_crowd *crowd) {
    SC_RESIZE(crowd->avoidances, crowd->neighbours.sorted.count);
    sc_pool_run(sc_world_pool(crowd->world), crowd->avoidances.count, SC_AGENTS_A_JOB, find_avoidances,
                crowd);
}

// ---- The navmesh's edges, and walls

// Gives a half-plane if this velocity would take the agent too far off the navmesh, or farther than it is.
static bool find_edge(sc_steering_job *job, sc_vec2 velocity, half_plane *edge) {
    sc_nav_point location = job->crowd_agent->location;
    sc_vec2 here = sc_xy(job->crowd_agent->feet_as_seen), next = sc_vec2_along(here, velocity, SC_TICK);
    if (!location.polygon || sc_nav_polygon_holds(location.polygon, next)) return false;
    float allowed = sc_max(OVERHANG, sc_nav_distance(here, sc_xy(location.position)));
    if (sc_nav_distance(next, sc_xy(sc_nav_point_in(location.polygon, next).position)) <= allowed)
        return false;
    sc_navmesh_hit hit = sc_navmesh_raycast(&job->view, location, next);
    if (hit.arrived) return false;

    sc_nav_point ground = sc_navmesh_locate(&job->view, sc_v3(next.x, next.y, hit.end.position.z),
                                            allowed + sc_nav_distance(here, next), 0);
    sc_vec2 nearest = sc_xy((ground.polygon ? ground : hit.end).position), out = sc_vec2_minus(next, nearest);
    float distance = sc_vec2_length(out);
    if (distance <= allowed + STILL * SC_TICK) return false;
    edge->normal = sc_vec2_scaled(out, 1 / distance);
    edge->most = sc_max(OVERHANG - sc_vec2_dot(sc_vec2_minus(here, nearest), edge->normal), 0) / SC_TICK;
    return true;
}

static bool is_near_an_edge(sc_steering_job *job, sc_vec2 velocity) {
    sc_nav_point location = job->crowd_agent->location;
    float speed = sc_vec2_length(velocity);
    if (!location.polygon || speed < STILL) return false;
    sc_vec2 ahead = sc_vec2_along(sc_xy(location.position), velocity, SC_TICK + SC_NAV_SAMPLE / speed);
    return !sc_vec3_equal(sc_flat(location.position), sc_flat(job->feet)) ||
           !sc_navmesh_raycast(&job->view, location, ahead).arrived;
}

// Adds half-planes for nearby walls. Left to the physics, a wall would deflect the agent, perhaps into a
// neighbour.
static void keep_off_walls(const sc_steering_job *job, velocity_solver *solver) {
    const sc_character *character = job->crowd_agent->character;
    float reach = solver->top_speed * SC_TICK, radius = character->radius + reach;
    sc_vec3 waist =
        sc_along(job->feet, SC_UP, sc_max(sc_character_height(character) / 2, character->step + radius));
    sc_shape ball = sc_sphere_shape(waist, radius);
    sc_query_hit walls[MOST_WALLS];
    uint32_t count =
        sc_overlap(job->crowd->world, &ball,
                   &(sc_query_filter){.roles = SC_ROLE_STATIC | SC_ROLE_MOVER, .mask = character->mask},
                   walls, MOST_WALLS);
    for (const sc_query_hit *wall = walls; wall < walls + SC_MIN(count, MOST_WALLS); wall++) {
        if (sc_abs(wall->normal.z) > UPRIGHT) continue;
        solver->limits[solver->limit_count++] = (half_plane){sc_direction_to(wall->normal, sc_splat(0)),
                                                             sc_max(wall->distance + reach, 0) / SC_TICK};
    }
}

static bool may_meet_a_wall(sc_steering_job *job, const sc_crowd_avoidance *avoidance) {
    bool is_deflected =
        avoidance->velocity.x != avoidance->preferred.x || avoidance->velocity.y != avoidance->preferred.y;
    return avoidance->is_limited && (is_near_an_edge(job, avoidance->velocity) ||
                                     (is_deflected && is_near_an_edge(job, avoidance->preferred)));
}

static bool is_still(sc_vec2 velocity) { return !(sc_vec2_dot(velocity, velocity) >= STILL * STILL); }

static sc_vec2 within_edges(sc_steering_job *job, velocity_solver *solver, sc_vec2 preferred) {
    sc_vec2 velocity = within_limits(solver, 0, preferred);
    for (int tries = 0; !is_still(velocity); tries++) {
        half_plane edge;
        if (!find_edge(job, velocity, &edge)) return velocity;
        if (tries == EDGE_TRIES) break;
        solver->limits[solver->limit_count++] = edge;
        velocity = within_limits(solver, 0, preferred);
    }
    return (sc_vec2){0};
}

// Only for the few agents near an edge or wall, solves again with the neighbours' half-planes and the
// ground's.
static sc_crowd_avoidance fit_to_ground(sc_steering_job *job, uint32_t place) {
    sc_crowd_avoidance avoidance = job->crowd->avoidances.items[place];
    bool is_by_a_wall = may_meet_a_wall(job, &avoidance);
    half_plane edge;
    if (!is_by_a_wall && (is_still(avoidance.velocity) || !find_edge(job, avoidance.velocity, &edge))) {
        if (is_still(avoidance.velocity)) avoidance.velocity = (sc_vec2){0};
        avoidance.preferred = at_most(avoidance.preferred, job->crowd_agent->character->speed);
        return avoidance;
    }
    velocity_solver solver;
    add_neighbours(&solver, &job->crowd->neighbours, place);
    uint32_t first_of_the_ground = solver.limit_count;
    if (is_by_a_wall) keep_off_walls(job, &solver);
    avoidance.velocity = within_edges(job, &solver, avoidance.preferred);
    avoidance.preferred = within_limits(&solver, first_of_the_ground,
                                        avoidance.preferred); // a push along a wall goes on that way
    return avoidance;
}

void sc_crowd_apply_avoidance(sc_steering_job *job) {
    sc_crowd_agent *crowd_agent = job->crowd_agent;
    sc_agent_memory *memory = &job->agent->memory;
    if (memory->lands_at) {
        crowd_agent->character->wish = sc_v3(crowd_agent->wish.x, crowd_agent->wish.y, 0);
        return;
    }
    sc_crowd_avoidance avoidance =
        fit_to_ground(job, job->crowd->neighbours.places.items[crowd_agent - job->crowd->agents.items]);
    if (job->view.missed) return;
    memory->urge = avoidance.preferred;
    memory->sidestep = avoidance.sidestep;
    memory->bumped = avoidance.bumped;
    memory->crowded = avoidance.crowded;
    crowd_agent->character->wish = sc_v3(avoidance.velocity.x, avoidance.velocity.y, 0);
}
