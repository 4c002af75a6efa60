// Fits an agent's wish to its neighbours and to the edges of the ground.
//
// First it steps aside for those that it would run into, to the right if in doubt. Then it gives way to
// those with right of way that press on it, which is what breaks the arch in a doorway. Last, it may close
// only half the gap to anyone in a tick: since both keep to that, no two overlap, whatever the other decides
// (Zhou, Wang, Bandyopadhyay and Schwager's buffered Voronoi cells). Standing still always meets these
// limits, and those at rest press on nobody, so a crowd that has stopped stays still.
#include "nav/crowd/crowd.h"

enum { MOST_NEIGHBOURS = 64, MOST_WALLS = 4, EDGE_TRIES = 2, TICKS_BETWEEN_LOOKS = 4 };

#define SQUEEZE 0.03f      // m by which one with right of way may press into another, and the other keeps off
#define CUSHION 0.08f      // m of gap within which pressing is felt
#define FULL_PRESSURE 2.0f // m/s: pressed this hard, it drops its own wish
#define LEVERAGE 2.0f      // a slanting push counts for this much more, or it would die away along a queue
#define HINDERED_SPEED 0.2f // of what it wished
#define HEAD_ON (-0.5f)     // the cosine between two headings
#define SHOULDERS 0.7f      // of their width
#define HEAPED 0.75f // of their width: those that overlap by more, as when spawned so, may leave any way
#define PARTING_SPEED 1.5f // m/s at which those that overlap come apart
#define PASSING_ROOM 0.1f  // m that it tries to leave when passing
#define LOOK_AHEAD 1.2f    // m between two capsules, from which one may step aside for the other
#define FORESIGHT 0.6f     // s
#define FANNING 0.22f      // of its speed, to the side, for each companion beside it
#define TRUST 0.8f         // how much it counts on one ahead of it to keep moving
#define KEEP_RIGHT 0.3f // m: one that comes toward it must be this far to its right to be passed on the left
#define MOST_SIDESTEP 1.0f  // of its speed
#define IN_THE_WAY_GAP 0.2f // m
#define IN_THE_WAY_COSINE 0.3f
#define OVERHANG 0.1f // m that it may stray from walkable ground, whose outline is that rough
#define UPRIGHT 0.3f  // the most z in the normal of a wall
#define STILL 0.02f   // m/s: anything slower is jitter

// velocity · normal ≤ most, where most ≥ 0.
typedef struct limit {
    sc_vec2 normal;
    float most;
} limit;

typedef struct choice {
    const sc_bystander *self;
    sc_vec2 wish, heading;
    float speed;     // of the wish
    float top_speed; // that it may be pushed at

    float sidestep;                // to the left, in m/s
    float pressure;                // from 0 to 1
    limit yields[MOST_NEIGHBOURS]; // these may be negative
    limit limits[MOST_NEIGHBOURS + MOST_WALLS + EDGE_TRIES];
    uint32_t yield_count, limit_count;
    sc_vec2 bumped;
    bool crowded;
} choice;

// ---- Being seen

void sc_describe_character(sc_bystander *seen, const sc_character *character, sc_vec3 feet, uint32_t index) {
    seen->feet = feet;
    seen->radius = sc_clamp(character->radius, 0, SC_TILE_SIZE);
    seen->height = character->height;
    seen->velocity = sc_xy(character->velocity);
    seen->urge = seen->heading = (sc_vec2){0};
    seen->rank = SC_NOT_AN_AGENT;
    seen->remaining = 0;
    seen->party = seen->index = index;
    seen->filter = (sc_layer_filter){character->layers, character->mask};
    seen->resting = character->velocity.x == 0 && character->velocity.y == 0;
    seen->hindered = false;
}

void sc_show_to_others(sc_steering *turn) {
    const sc_member *member = turn->member;
    const sc_agent *agent = turn->agent;
    sc_errand_kind errand = member->errand.kind;
    sc_bystander *seen = &turn->crowd->bystanders.added.items[member - turn->crowd->members.items];
    sc_describe_character(seen, member->character, turn->feet, member->entity.index);
    bool holds_slot = member->surround && member->surround->slot >= 0;
    seen->rank = 2 * SC_MAX(SC_MIN(agent->priority, INT32_MAX / 4), INT32_MIN / 4) + holds_slot;
    seen->urge = agent->memory.urge;
    seen->remaining = errand == SC_NO_ERRAND ? SC_HUGE : agent->remaining;
    seen->resting = agent->memory.resting;
    seen->hindered = sc_vec2_dot(seen->velocity, member->heading) < HINDERED_SPEED * agent->memory.speed;
    bool looks_ahead = (turn->crowd->now + member->entity.index / SC_PAGE) % TICKS_BETWEEN_LOOKS == 0;
    seen->intent = (sc_intent){member->wish, member->heading, member->character->speed,
                               agent->memory.sidestep, looks_ahead};
    if (errand != SC_STROLL) seen->heading = member->heading;
    if (errand == SC_TO_TARGET || errand == SC_TO_SLOT) {
        seen->party = agent->target.index;
    } else if (errand == SC_TO_PLACE || agent->status == SC_AGENT_ARRIVED) {
        seen->party = (uint32_t)sc_hash_bytes(0, &agent->goal, sizeof agent->goal);
    } else if (errand == SC_NO_ERRAND) {
        seen->resting = seen->urge.x == 0 && seen->urge.y == 0; // so that it passes a push on
    }
}

// ---- Neighbours

static bool has_right_of_way(const sc_bystander *a, const sc_bystander *b) {
    if (a->rank != b->rank) return a->rank > b->rank;
    if (a->party != b->party && a->resting != b->resting) return b->resting;
    return a->remaining != b->remaining ? a->remaining < b->remaining : a->index < b->index;
}

static void step_aside(choice *chosen, const sc_bystander *other, sc_vec2 way) {
    float ahead = sc_vec2_dot(chosen->heading, way),
          its_speed = sc_vec2_dot(chosen->heading, other->velocity);
    float closing = chosen->speed - its_speed, room = chosen->self->radius + other->radius + PASSING_ROOM;
    if (ahead <= 0 || ahead > closing * FORESIGHT + room || closing < chosen->speed / 4) return;
    if (ahead > chosen->self->remaining - PASSING_ROOM) return; // it stops first, or this is its target
    float seconds = sc_max(ahead - room / 2, room / 2) / closing;
    float left = sc_vec2_cross(chosen->heading, sc_vec2_along(way, other->velocity, seconds / 2));
    if (sc_abs(left) >= room) return;
    bool goes_right = left > (its_speed < 0 ? -KEEP_RIGHT : 0);
    chosen->sidestep += (goes_right ? left - room : left + room) / seconds;
}

// Taut routes draw a crowd into single files, which jam at every corner. So companions drift apart.
static void fan_out(choice *chosen, const sc_bystander *other, sc_vec2 way, float reach) {
    if (other->party != chosen->self->party) return;
    float nearness = 1 - sc_vec2_dot(way, way) / (reach * reach);
    chosen->sidestep -= FANNING * chosen->speed * nearness *
                        sc_clamp(sc_vec2_cross(chosen->heading, way) / other->radius, -1, 1);
}

static void keep_off(choice *chosen, const sc_bystander *other, sc_vec2 normal, float gap) {
    const sc_bystander *self = chosen->self;
    bool gives_way = has_right_of_way(other, self);
    float most = sc_max(gap + (gives_way ? -SQUEEZE : SQUEEZE), 0) / (2 * SC_TICK);
    bool is_heaped = -gap > HEAPED * (self->radius + other->radius);
    if (gives_way) most += TRUST * sc_max(sc_vec2_dot(other->velocity, normal), 0);
    if (most < chosen->top_speed && !is_heaped) chosen->limits[chosen->limit_count++] = (limit){normal, most};

    float parting = 0;
    if (gives_way && gap < CUSHION) {
        float pressing = -sc_vec2_dot(other->urge, normal);
        if (other->hindered) pressing = sc_min(LEVERAGE * pressing, sc_vec2_length(other->urge));
        parting = pressing * sc_min(1 - gap / CUSHION, 1);
    }
    if (other->hindered) chosen->pressure = sc_max(chosen->pressure, sc_min(parting / FULL_PRESSURE, 1));
    if (gap < -2 * SQUEEZE && other->rank >= self->rank) {
        parting = sc_max(parting, sc_min((-SQUEEZE - gap) / (2 * SC_TICK), PARTING_SPEED));
    }
    if (parting > STILL) chosen->yields[chosen->yield_count++] = (limit){normal, -parting};

    if (gap < IN_THE_WAY_GAP && sc_vec2_dot(normal, chosen->heading) > IN_THE_WAY_COSINE) {
        chosen->crowded |= gives_way && other->resting;
        chosen->bumped = normal;
    }
}

// Two that have jammed head-on turn their shoulders to get by, as people do.
static bool shoulder_past(const sc_bystander *a, const sc_bystander *b, float gap) {
    return a->party != b->party && a->rank == b->rank && sc_vec2_dot(a->heading, b->heading) < HEAD_ON &&
           !(a->resting && b->resting) && (a->hindered || b->hindered || gap < -2 * SQUEEZE);
}

static void make_room_for(choice *chosen, const sc_bystander *other, sc_vec2 way) {
    const sc_bystander *self = chosen->self;
    float distance = sc_vec2_length(way), width = self->radius + other->radius;
    if (distance < 1e-4f) { // two on one spot part along a line that both work out alike
        way = sc_vec2_scaled(sc_at_angle((float)((self->index + other->index) % 1024)),
                             self->index < other->index ? 1 : -1);
    } else {
        way = sc_vec2_scaled(way, 1 / distance);
    }
    if (shoulder_past(self, other, distance - width)) width *= SHOULDERS;
    keep_off(chosen, other, way, distance - width);
}

// `chosen` need not be cleared: its arrays are large.
static void begin_choice(choice *chosen, const sc_bystander *self) {
    chosen->self = self;
    chosen->wish = self->intent.wish;
    chosen->heading = self->intent.heading;
    chosen->speed = sc_vec2_length(chosen->wish);
    chosen->top_speed = self->intent.top_speed;
    chosen->sidestep = self->intent.looks_ahead ? 0 : self->intent.sidestep;
    chosen->pressure = 0;
    chosen->yield_count = chosen->limit_count = 0;
    chosen->bumped = (sc_vec2){0};
    chosen->crowded = false;
}

static void look_around(choice *chosen, const sc_bystanders *grid, uint32_t place) {
    const sc_bystander *self = &grid->sorted.items[place];
    begin_choice(chosen, self);
    float near = sc_max(IN_THE_WAY_GAP, 2 * chosen->top_speed * SC_TICK + SQUEEZE);
    bool looks_ahead = self->intent.looks_ahead && chosen->speed > 0;
    float reach = self->radius + grid->widest + sc_max(near, looks_ahead ? LOOK_AHEAD : 0);
    uint32_t found[MOST_NEIGHBOURS];
    uint32_t count = sc_find_bystanders(grid, sc_xy(self->feet), reach, found, MOST_NEIGHBOURS);
    for (uint32_t i = 0; i < count; i++) {
        const sc_bystander *other = &grid->sorted.items[found[i]];
        float above = other->feet.z - self->feet.z;
        if (other == self || above > self->height || -above > other->height ||
            !sc_layers_meet(self->filter, other->filter))
            continue;
        sc_vec2 way = sc_xy(sc_minus(other->feet, self->feet));
        if (looks_ahead) {
            step_aside(chosen, other, way);
            fan_out(chosen, other, way, reach);
        }
        if (sc_vec2_dot(way, way) < sc_square(self->radius + other->radius + near))
            make_room_for(chosen, other, way);
    }
}

// ---- Solving

static inline sc_vec2 at_most(sc_vec2 velocity, float speed) {
    float squared = sc_vec2_dot(velocity, velocity);
    return squared > speed * speed ? sc_vec2_scaled(velocity, speed / sc_sqrt(squared)) : velocity;
}

static sc_vec2 urge_of(const choice *chosen) {
    float sidestep =
        sc_clamp(chosen->sidestep, -MOST_SIDESTEP * chosen->speed, MOST_SIDESTEP * chosen->speed);
    sc_vec2 urge = at_most(
        sc_vec2_along(chosen->wish, sc_v2(-chosen->heading.y, chosen->heading.x), sidestep), chosen->speed);
    urge = sc_vec2_scaled(urge, 1 - chosen->pressure);
    for (const limit *yield = chosen->yields; yield < chosen->yields + chosen->yield_count; yield++) {
        urge = sc_vec2_along(urge, yield->normal, sc_min(yield->most - sc_vec2_dot(urge, yield->normal), 0));
    }
    return at_most(urge, chosen->top_speed);
}

// The velocity nearest to the urge within the limits from `first` on. Whenever one is broken, the best lies
// on its line, between where the earlier ones cross that (Seidel's incremental method).
static sc_vec2 within_limits(const choice *chosen, uint32_t first, sc_vec2 urge) {
    sc_vec2 best = urge;
    for (const limit *edge = chosen->limits + first; edge < chosen->limits + chosen->limit_count; edge++) {
        if (sc_vec2_dot(best, edge->normal) <= edge->most) continue;
        sc_vec2 base = sc_vec2_scaled(edge->normal, edge->most), along = {-edge->normal.y, edge->normal.x};
        float low = -SC_HUGE, high = SC_HUGE;
        for (const limit *earlier = chosen->limits + first; earlier < edge; earlier++) {
            float rate = sc_vec2_dot(along, earlier->normal),
                  room = earlier->most - sc_vec2_dot(base, earlier->normal);
            if (rate > 1e-4f) high = sc_min(high, room / rate);
            if (rate < -1e-4f) low = sc_max(low, room / rate);
        }
        best = sc_vec2_along(base, along, sc_clamp(sc_vec2_dot(urge, along), low, high));
    }
    return at_most(best, chosen->top_speed);
}

static void find_leeways(void *context, uint32_t begin, uint32_t end, uint32_t worker) {
    (void)worker;
    const sc_crowd *crowd = context;
    for (uint32_t place = begin; place < end; place++) {
        if (crowd->bystanders.sorted.items[place].rank == SC_NOT_AN_AGENT) continue;
        choice chosen;
        look_around(&chosen, &crowd->bystanders, place);
        sc_vec2 urge = urge_of(&chosen);
        crowd->leeways.items[place] =
            (sc_leeway){urge,           within_limits(&chosen, 0, urge), chosen.bumped, chosen.sidestep,
                        chosen.crowded, chosen.limit_count > 0};
    }
}

// In order of place, so that it reads its memory from end to end.
void sc_find_leeways(sc_crowd *crowd) {
    SC_RESIZE(crowd->leeways, crowd->bystanders.sorted.count);
    sc_pool_run(sc_world_pool(crowd->world), crowd->leeways.count, SC_AGENTS_A_JOB, find_leeways, crowd);
}

// ---- The ground

// If the step would take it too far from walkable ground, or farther than it is, gives the limit to keep.
static bool find_edge(sc_steering *turn, sc_vec2 velocity, limit *edge) {
    sc_spot spot = turn->member->spot;
    sc_vec2 here = sc_xy(turn->member->feet_as_seen), next = sc_vec2_along(here, velocity, SC_TICK);
    if (!spot.patch || sc_patch_holds(spot.patch, next)) return false;
    float allowed = sc_max(OVERHANG, sc_gap(here, sc_xy(spot.position)));
    if (sc_gap(next, sc_xy(sc_spot_in(spot.patch, next).position)) <= allowed) return false;
    sc_trace trace = sc_walk_toward(&turn->view, spot, next);
    if (trace.arrived) return false;

    sc_spot ground =
        sc_locate(&turn->view, sc_v3(next.x, next.y, trace.end.position.z), allowed + sc_gap(here, next), 0);
    sc_vec2 nearest = sc_xy((ground.patch ? ground : trace.end).position), out = sc_vec2_minus(next, nearest);
    float distance = sc_vec2_length(out);
    if (distance <= allowed + STILL * SC_TICK) return false;
    edge->normal = sc_vec2_scaled(out, 1 / distance);
    edge->most = sc_max(OVERHANG - sc_vec2_dot(sc_vec2_minus(here, nearest), edge->normal), 0) / SC_TICK;
    return true;
}

static bool is_near_an_edge(sc_steering *turn, sc_vec2 velocity) {
    sc_spot spot = turn->member->spot;
    float speed = sc_vec2_length(velocity);
    if (!spot.patch || speed < STILL) return false;
    sc_vec2 ahead = sc_vec2_along(sc_xy(spot.position), velocity, SC_TICK + SC_SAMPLE / speed);
    return !sc_vec3_equal(sc_flat(spot.position), sc_flat(turn->feet)) ||
           !sc_walk_toward(&turn->view, spot, ahead).arrived;
}

// Left to the physics, a wall would turn its step aside, and so perhaps into a neighbour.
static void keep_off_walls(const sc_steering *turn, choice *chosen) {
    const sc_character *character = turn->member->character;
    float reach = chosen->top_speed * SC_TICK, radius = character->radius + reach;
    sc_vec3 waist = sc_along(turn->feet, SC_UP, sc_max(character->height / 2, character->step + radius));
    sc_shape ball = sc_sphere_shape(waist, radius);
    sc_query_hit walls[MOST_WALLS];
    uint32_t count =
        sc_overlap(turn->crowd->world, &ball,
                   &(sc_query_filter){.roles = SC_ROLE_STATIC | SC_ROLE_MOVER, .mask = character->mask},
                   walls, MOST_WALLS);
    for (const sc_query_hit *wall = walls; wall < walls + SC_MIN(count, MOST_WALLS); wall++) {
        if (sc_abs(wall->normal.z) > UPRIGHT) continue;
        chosen->limits[chosen->limit_count++] =
            (limit){sc_direction_to(wall->normal, sc_splat(0)), sc_max(wall->distance + reach, 0) / SC_TICK};
    }
}

static bool may_meet_a_wall(sc_steering *turn, const sc_leeway *leeway) {
    bool is_deflected = leeway->velocity.x != leeway->urge.x || leeway->velocity.y != leeway->urge.y;
    return leeway->is_limited &&
           (is_near_an_edge(turn, leeway->velocity) || (is_deflected && is_near_an_edge(turn, leeway->urge)));
}

static bool is_still(sc_vec2 velocity) { return !(sc_vec2_dot(velocity, velocity) >= STILL * STILL); }

static sc_vec2 within_edges(sc_steering *turn, choice *chosen, sc_vec2 urge) {
    sc_vec2 velocity = within_limits(chosen, 0, urge);
    for (int tries = 0; !is_still(velocity); tries++) {
        limit edge;
        if (!find_edge(turn, velocity, &edge)) return velocity;
        if (tries == EDGE_TRIES) break;
        chosen->limits[chosen->limit_count++] = edge;
        velocity = within_limits(chosen, 0, urge);
    }
    return (sc_vec2){0};
}

// For the few that the ground holds back too, the neighbours' limits are worked out again, and its are added.
static sc_leeway fit_to_ground(sc_steering *turn, uint32_t place) {
    sc_leeway leeway = turn->crowd->leeways.items[place];
    bool is_by_a_wall = may_meet_a_wall(turn, &leeway);
    limit edge;
    if (!is_by_a_wall && (is_still(leeway.velocity) || !find_edge(turn, leeway.velocity, &edge))) {
        if (is_still(leeway.velocity)) leeway.velocity = (sc_vec2){0};
        leeway.urge = at_most(leeway.urge, turn->member->character->speed);
        return leeway;
    }
    choice chosen;
    look_around(&chosen, &turn->crowd->bystanders, place);
    uint32_t first_of_the_ground = chosen.limit_count;
    if (is_by_a_wall) keep_off_walls(turn, &chosen);
    leeway.velocity = within_edges(turn, &chosen, leeway.urge);
    leeway.urge =
        within_limits(&chosen, first_of_the_ground, leeway.urge); // a push along a wall goes on that way
    return leeway;
}

void sc_avoid_others(sc_steering *turn) {
    sc_member *member = turn->member;
    sc_agent_memory *memory = &turn->agent->memory;
    if (memory->lands_at) {
        member->character->wish = sc_v3(member->wish.x, member->wish.y, 0);
        return;
    }
    sc_leeway leeway =
        fit_to_ground(turn, turn->crowd->bystanders.places.items[member - turn->crowd->members.items]);
    if (turn->view.missed) return;
    memory->urge = leeway.urge;
    memory->sidestep = leeway.sidestep;
    memory->bumped = leeway.bumped;
    memory->crowded = leeway.crowded;
    member->character->wish = sc_v3(leeway.velocity.x, leeway.velocity.y, 0);
}
