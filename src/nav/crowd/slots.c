// Attack slots: a ring of places round a target, who holds them, and what the others do meanwhile.
#include "base/sort.h"
#include "nav/crowd/crowd.h"

enum { MOST_SLOTS = 64, DEFAULT_SLOTS = 8, TICKS_BETWEEN_DEALS = 6 };

#define DEFAULT_RADIUS 1.5f // m
#define SPACING 0.15f       // m at least between two holders, and between one and the target
#define AT_SLOT 0.05f       // m
#define SLOT_REACH 0.1f     // m by which a slot may miss walkable ground
#define TARGET_MOVED 0.05f  // m between two deals
#define WORTH_A_SWAP 0.5f   // m², off the sum of squared distances to go
#define STRAIGHT_IN 0.85f   // the cosine of the angle round the ring from which a holder walks to its slot
#define ORBIT_STEP 0.7f     // radians round the ring to the place that it heads for until then
#define NEAR_RING 3.0f      // m: farther out, a holder simply chases
#define AREA_EACH 3.0f      // m² in which one without a slot can keep moving
#define LEEWAY 1.5f         // m by which one that is at the ring may stray before it has left
#define ROAMING_PACE 0.6f

typedef struct ring {
    sc_vec3 center;
    int32_t count;
    float radius; // for one size of agent
} ring;

static ring ring_around(sc_vec3 center, const sc_slots *slots, const sc_character *target, float radius) {
    ring around = {center, slots ? SC_MAX(0, SC_MIN(slots->count, MOST_SLOTS)) : DEFAULT_SLOTS,
                   slots ? sc_clamp(slots->radius, 0, 1000) : DEFAULT_RADIUS};
    around.radius = sc_max(around.radius, (target ? target->radius : 0) + radius + SPACING);
    around.radius = sc_max(around.radius, (float)around.count * (2 * radius + SPACING) / (2 * SC_PI));
    return around;
}

static ring ring_for(const sc_crowd *crowd, const sc_member *member, sc_entity target, sc_vec3 center) {
    return ring_around(center, sc_storage_read(crowd->rings, target),
                       sc_storage_read(crowd->characters, target), member->character->radius);
}

static sc_vec3 out_from(const ring *around, sc_vec2 direction, float distance) {
    return sc_along(around->center, sc_v3(direction.x, direction.y, 0), distance);
}

static sc_vec2 direction_of(const ring *around, int32_t slot) {
    return sc_at_angle(2 * SC_PI * (float)slot / (float)around->count);
}

static sc_vec3 place_of(const ring *around, int32_t slot) {
    return out_from(around, direction_of(around, slot), around->radius);
}

bool sc_slot_position(const sc_world *world, sc_entity agent, sc_vec3 *position) {
    const sc_surround *surround = sc_read(world, agent, sc_surround);
    const sc_character *character = sc_read(world, agent, sc_character);
    if (!surround || !character || !sc_exists(world, surround->around)) return false;
    ring around =
        ring_around(sc_pose_of(world, surround->around).position, sc_read(world, surround->around, sc_slots),
                    sc_read(world, surround->around, sc_character), character->radius);
    if (surround->slot < 0 || surround->slot >= around.count) return false;
    *position = place_of(&around, surround->slot);
    return true;
}

// Whether a straight walk gets so near to the target that no wall or floor can be between them.
static bool leads_to(sc_nav_view *view, sc_spot from, sc_vec3 target) {
    sc_vec3 end = sc_walk_toward(view, from, sc_xy(target)).end.position;
    const sc_walker *walker = &view->space->walker;
    return sc_flat_gap(end, target) < 1.75f * walker->radius && sc_abs(end.z - target.z) < walker->height;
}

// ---- Giving them out

// The agents round one target.
typedef struct deal {
    sc_crowd *crowd;
    sc_entity target;
    sc_vec3 center;
    const sc_member *holders[MOST_SLOTS];

    // The ring as the last agent that was asked about sees it. Most are of one size.
    const sc_space *space;
    int32_t count;
    sc_vec3 places[MOST_SLOTS];
    uint64_t open; // a bit for each slot where it fits, with a straight way to the target
} deal;

static void see_ring_as(deal *table, const sc_member *member) {
    if (table->space == member->space) return;
    table->space = member->space;
    sc_nav_view view = {.space = member->space};
    ring around = ring_for(table->crowd, member, table->target, table->center);
    sc_spot middle = sc_locate_goal(&view, table->center);
    table->count = around.count;
    table->open = 0;
    // A target that is solid itself, such as a totem, has no ground in its middle to walk to.
    bool is_character = sc_storage_read(table->crowd->characters, table->target);
    for (int32_t slot = 0; slot < around.count; slot++) {
        sc_vec3 place = table->places[slot] = place_of(&around, slot);
        sc_spot spot = sc_locate(&view, middle.patch ? sc_v3(place.x, place.y, middle.position.z) : place,
                                 SLOT_REACH, around.radius);
        if (spot.patch && (!is_character || leads_to(&view, spot, table->center)))
            table->open |= (uint64_t)1 << slot;
    }
}

static bool is_open_to(deal *table, const sc_member *member, int32_t slot) {
    see_ring_as(table, member);
    return slot >= 0 && slot < table->count && (table->open >> slot & 1);
}

// The squared distance to go. Their sum is least when no two ways cross, and none crosses the ring.
static float effort(deal *table, const sc_member *member, int32_t slot) {
    if (!member) return 0;
    if (!is_open_to(table, member, slot)) return SC_HUGE;
    return sc_square(sc_flat_gap(member->transform->position, table->places[slot]));
}

static void seat(deal *table, const sc_member *member, int32_t slot) {
    table->holders[slot] = member;
    if (member) member->surround->slot = slot;
}

static void swap_where_better(deal *table) {
    for (int32_t a = 0; a < table->count; a++) {
        for (int32_t b = a + 1; b < table->count; b++) {
            const sc_member *first = table->holders[a], *second = table->holders[b];
            float as_is = effort(table, first, a) + effort(table, second, b);
            if (effort(table, first, b) + effort(table, second, a) + WORTH_A_SWAP >= as_is) continue;
            seat(table, first, b);
            seat(table, second, a);
        }
    }
}

static bool can_get_there(const sc_member *member) {
    return member->agent->route.reaches && member->agent->status != SC_AGENT_IDLE;
}

// Seats the agent that has the shortest way to a free slot. Returns whether there was one.
static bool seat_nearest(deal *table, const uint64_t *words, uint32_t count) {
    const sc_member *best = NULL;
    int32_t best_slot = 0;
    float least = SC_HUGE;
    for (int32_t slot = 0; slot < table->count; slot++) {
        for (uint32_t i = 0; i < count && !table->holders[slot]; i++) {
            const sc_member *member = &table->crowd->members.items[(uint32_t)words[i]];
            if (member->surround->slot >= 0 || !can_get_there(member)) continue;
            float way = effort(table, member, slot);
            if (!member->agent->route.direct) way += sc_square(member->agent->remaining);
            if (way >= least) continue;
            least = way;
            best = member;
            best_slot = slot;
        }
    }
    if (best) seat(table, best, best_slot);
    return best;
}

// The low half of each word is a member whose target this is.
static void deal_round(sc_crowd *crowd, const uint64_t *words, uint32_t count) {
    const sc_member *first = &crowd->members.items[(uint32_t)words[0]];
    deal table = {.crowd = crowd, .target = first->agent->target, .center = first->target_position};
    bool has_moved = false;
    uint32_t waiting = count;
    for (uint32_t i = 0; i < count; i++) {
        const sc_member *member = &crowd->members.items[(uint32_t)words[i]];
        sc_surround *surround = member->surround;
        bool keeps = is_open_to(&table, member, surround->slot) && sc_same(surround->around, table.target) &&
                     !table.holders[surround->slot] && can_get_there(member);
        if (keeps) table.holders[surround->slot] = member;
        surround->slot = keeps ? surround->slot : -1;
        has_moved |= keeps && sc_distance(surround->center, table.center) > TARGET_MOVED;
        waiting -= keeps;
    }
    while (waiting && seat_nearest(&table, words, count)) waiting--;
    if (has_moved) swap_where_better(&table);
    for (uint32_t i = 0; i < count; i++) {
        sc_surround *surround = crowd->members.items[(uint32_t)words[i]].surround;
        surround->around = table.target;
        surround->center = table.center;
        surround->waiting = waiting;
    }
}

void sc_give_out_slots(sc_crowd *crowd) {
    crowd->words.count = 0;
    SC_ITEMS(member, crowd->members) {
        if (!member->surround) continue;
        const sc_agent *agent = member->agent;
        bool attacks =
            agent->target.generation && !agent->memory.fleeing && !agent->memory.sent && !(agent->keep > 0);
        if (!attacks || !sc_same(agent->target, member->surround->around)) member->surround->slot = -1;
        if (attacks && crowd->now % TICKS_BETWEEN_DEALS == 1) {
            SC_PUSH(crowd->words,
                    (uint64_t)agent->target.index << 32 | (uint32_t)(member - crowd->members.items));
        }
    }
    uint32_t count = crowd->words.count;
    if (count == 0) return;
    SC_RESERVE(crowd->words, 2 * (size_t)count);
    uint64_t *words = crowd->words.items;
    sc_sort_words(words, count, words + count);
    for (uint32_t first = 0, end = 0; first < count; first = end) {
        while (end < count && words[end] >> 32 == words[first] >> 32) end++;
        deal_round(crowd, words + first, end - first);
    }
}

// ---- Getting there

// From the far side it goes round outside the other holders, whichever way the ground allows.
static void head_for_slot(sc_steering *turn, const ring *around, int32_t slot) {
    sc_member *member = turn->member;
    sc_vec2 bearing = sc_direction_to(around->center, turn->feet), wanted = direction_of(around, slot);
    turn->agent->goal = place_of(around, slot);
    member->errand = (sc_errand){SC_TO_SLOT, AT_SLOT, 1};
    if (sc_vec2_dot(bearing, wanted) > STRAIGHT_IN) return;

    float here = sc_atan2(bearing.y, bearing.x),
          step = sc_vec2_cross(bearing, wanted) > 0 ? ORBIT_STEP : -ORBIT_STEP;
    float orbit = around->radius + 2 * member->character->radius + SPACING;
    sc_vec3 place = out_from(around, sc_at_angle(here + step), orbit);
    sc_trace trace = sc_walk_toward(&turn->view, member->spot, sc_xy(place));
    if (!trace.arrived) return;
    turn->agent->goal = trace.end.position;
    member->errand.kind = SC_STROLL;
}

// It runs a random way for a random time, and turns away from whom it meets and from the edges of its band.
static void keep_busy(sc_steering *turn, const ring *around, float inner, float outer) {
    sc_agent_memory *memory = &turn->agent->memory;
    float distance = sc_flat_gap(turn->feet, around->center);
    sc_vec2 outward = sc_direction_to(around->center, turn->feet),
            heading = sc_direction_to(turn->feet, memory->stroll);
    sc_vec2 away = {0};
    if (distance < inner) {
        away = outward;
    } else if (distance > outer) {
        away = sc_vec2_scaled(outward, -1);
    } else if (turn->member->reviews) {
        away = sc_vec2_scaled(memory->bumped, -1);
    }
    bool is_over = turn->crowd->now >= memory->until || sc_flat_gap(turn->feet, memory->stroll) < SPACING;
    if (is_over || sc_vec2_dot(away, heading) < 0) {
        heading = sc_at_angle(sc_random_range(&memory->random, 0, 2 * SC_PI));
        if (sc_vec2_dot(away, heading) < 0) heading = sc_vec2_scaled(heading, -1);
        float seconds = sc_random_range(&memory->random, 0.5f, 2);
        memory->stroll = sc_walk_out(turn, heading, seconds * ROAMING_PACE * turn->member->character->speed);
        memory->until = turn->crowd->now + sc_ticks_in(seconds);
    }
    turn->agent->goal = memory->stroll;
    turn->member->errand = (sc_errand){SC_STROLL, AT_SLOT, ROAMING_PACE};
}

// It must be near by the ground, not through a wall or a floor, which only a route to the target can tell.
static bool is_at_ring(sc_steering *turn, float near) {
    const sc_agent *agent = turn->agent;
    sc_vec3 center = turn->member->target_position;
    float distance = sc_distance(turn->feet, center);
    if (!agent->memory.at_ring) {
        return distance < near && agent->remaining < near && sc_distance(agent->route.goal, center) < LEEWAY;
    }
    if (distance > near + LEEWAY) return false;
    if (!turn->member->reviews || !sc_storage_read(turn->crowd->characters, agent->target)) return true;
    return leads_to(&turn->view, turn->member->spot, center);
}

void sc_choose_slot_errand(sc_steering *turn) {
    const sc_agent *agent = turn->agent;
    sc_member *member = turn->member;
    const sc_surround *surround = member->surround;
    if (!member->spot.patch || !agent->route.reaches || !sc_same(surround->around, agent->target)) return;
    ring around = ring_for(turn->crowd, member, agent->target, member->target_position);
    bool holds = surround->slot >= 0 && surround->slot < around.count;
    float inner = around.radius + 4 * member->character->radius;
    float outer = sc_max(around.radius + surround->room,
                         sc_sqrt(inner * inner + (float)surround->waiting * AREA_EACH / SC_PI));

    turn->agent->memory.at_ring = is_at_ring(turn, holds ? around.radius + NEAR_RING : outer);
    if (!agent->memory.at_ring) return;
    if (holds) {
        head_for_slot(turn, &around, surround->slot);
    } else {
        keep_busy(turn, &around, inner, outer);
    }
}
