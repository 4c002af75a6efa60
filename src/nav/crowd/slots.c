// Attack slots: a ring of places round a target, their assignment to agents, and the roaming of agents
// without one.
#include "base/sort.h"
#include "nav/crowd/crowd.h"

enum { MOST_SLOTS = 64, DEFAULT_SLOTS = 8, TICKS_BETWEEN_ASSIGNMENTS = 6 };

#define DEFAULT_RADIUS 1.5f // m
#define SPACING 0.15f       // m at least between two holders, and between one and the target
#define AT_SLOT 0.05f       // m
#define SLOT_REACH 0.1f     // m by which a slot may miss walkable ground
#define TARGET_MOVED 0.05f  // m between two assignments
#define WORTH_A_SWAP 0.5f   // m², off the sum of squared distances to go
#define STRAIGHT_IN 0.85f   // the cosine of the angle round the ring from which a holder walks to its slot
#define ORBIT_STEP 0.7f     // radians round the ring to a holder's next goal until then
#define NEAR_RING 3.0f      // m: farther out, a holder simply chases
#define AREA_EACH 3.0f      // m² in which an agent without a slot can keep moving
#define RING_SLACK 1.5f     // m by which an agent at the ring may stray before it has left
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

static ring ring_for(const sc_crowd *crowd, const sc_crowd_agent *crowd_agent, sc_entity target,
                     sc_vec3 center) {
    return ring_around(center, sc_storage_read(crowd->rings, target),
                       sc_storage_read(crowd->characters, target), crowd_agent->character->radius);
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
static bool leads_to(sc_nav_view *view, sc_nav_point from, sc_vec3 target) {
    sc_vec3 end = sc_navmesh_raycast(view, from, sc_xy(target)).end.position;
    const sc_agent_size *agent_size = &view->navmesh->agent_size;
    return sc_nav_flat_distance(end, target) < 1.75f * agent_size->radius &&
           sc_abs(end.z - target.z) < agent_size->height;
}

// ---- Assigning slots

// The agents round one target.
typedef struct assignment {
    sc_crowd *crowd;
    sc_entity target;
    sc_vec3 center;
    const sc_crowd_agent *holders[MOST_SLOTS];

    // The ring for the last agent size that was asked about. Most agents are of one size.
    const sc_navmesh *navmesh;
    int32_t count;
    sc_vec3 places[MOST_SLOTS];
    uint64_t open; // a bit for each slot where that size fits, with a straight way to the target
} assignment;

static void see_ring_as(assignment *table, const sc_crowd_agent *crowd_agent) {
    if (table->navmesh == crowd_agent->navmesh) return;
    table->navmesh = crowd_agent->navmesh;
    sc_nav_view view = sc_crowd_view(table->crowd, crowd_agent->navmesh, SC_RESERVE_OF_FOOTING);
    ring around = ring_for(table->crowd, crowd_agent, table->target, table->center);
    sc_nav_point middle = sc_navmesh_locate_goal(&view, table->center);
    table->count = around.count;
    table->open = 0;
    // A target that is solid itself, such as a totem, has no ground in its middle to walk to.
    bool is_character = sc_storage_read(table->crowd->characters, table->target);
    for (int32_t slot = 0; slot < around.count; slot++) {
        sc_vec3 place = table->places[slot] = place_of(&around, slot);
        sc_nav_point location =
            sc_navmesh_locate(&view, middle.polygon ? sc_v3(place.x, place.y, middle.position.z) : place,
                              SLOT_REACH, around.radius);
        if (location.polygon && (!is_character || leads_to(&view, location, table->center)))
            table->open |= sc_bit_of((uint32_t)slot);
    }
}

static bool is_open_to(assignment *table, const sc_crowd_agent *crowd_agent, int32_t slot) {
    see_ring_as(table, crowd_agent);
    return slot >= 0 && slot < table->count && (table->open >> slot & 1);
}

// The squared distance from an agent to a slot. The sum is least when no two ways cross, and none crosses the
// ring.
static float effort(assignment *table, const sc_crowd_agent *crowd_agent, int32_t slot) {
    if (!crowd_agent) return 0;
    if (!is_open_to(table, crowd_agent, slot)) return SC_HUGE;
    return sc_square(sc_nav_flat_distance(crowd_agent->transform->position, table->places[slot]));
}

static void assign(assignment *table, const sc_crowd_agent *crowd_agent, int32_t slot) {
    table->holders[slot] = crowd_agent;
    if (crowd_agent) crowd_agent->surround->slot = slot;
}

static void swap_where_better(assignment *table) {
    for (int32_t a = 0; a < table->count; a++) {
        for (int32_t b = a + 1; b < table->count; b++) {
            const sc_crowd_agent *first = table->holders[a], *second = table->holders[b];
            float as_is = effort(table, first, a) + effort(table, second, b);
            if (effort(table, first, b) + effort(table, second, a) + WORTH_A_SWAP >= as_is) continue;
            assign(table, first, b);
            assign(table, second, a);
        }
    }
}

static bool can_get_there(const sc_crowd_agent *crowd_agent) {
    return crowd_agent->agent->route.reaches && crowd_agent->agent->status != SC_AGENT_IDLE;
}

// Assigns a free slot to the agent that has the shortest way to one. Returns whether there was such an agent.
static bool assign_nearest(assignment *table, const uint64_t *words, uint32_t count) {
    const sc_crowd_agent *best = NULL;
    int32_t best_slot = 0;
    float least = SC_HUGE;
    for (int32_t slot = 0; slot < table->count; slot++) {
        for (uint32_t i = 0; i < count && !table->holders[slot]; i++) {
            const sc_crowd_agent *crowd_agent = &table->crowd->agents.items[(uint32_t)words[i]];
            if (crowd_agent->surround->slot >= 0 || !can_get_there(crowd_agent)) continue;
            float way = effort(table, crowd_agent, slot);
            if (!crowd_agent->agent->route.direct) way += sc_square(crowd_agent->agent->remaining);
            if (way >= least) continue;
            least = way;
            best = crowd_agent;
            best_slot = slot;
        }
    }
    if (best) assign(table, best, best_slot);
    return best;
}

// Assigns the slots of one target. The low half of each word is the index of an agent that attacks it.
static void assign_round_target(sc_crowd *crowd, const uint64_t *words, uint32_t count) {
    const sc_crowd_agent *first = &crowd->agents.items[(uint32_t)words[0]];
    assignment table = {.crowd = crowd, .target = first->agent->target, .center = first->target_position};
    bool has_moved = false;
    uint32_t waiting = count;
    for (uint32_t i = 0; i < count; i++) {
        const sc_crowd_agent *crowd_agent = &crowd->agents.items[(uint32_t)words[i]];
        sc_surround *surround = crowd_agent->surround;
        bool keeps = is_open_to(&table, crowd_agent, surround->slot) &&
                     sc_same(surround->around, table.target) && !table.holders[surround->slot] &&
                     can_get_there(crowd_agent);
        if (keeps) table.holders[surround->slot] = crowd_agent;
        surround->slot = keeps ? surround->slot : -1;
        has_moved |= keeps && sc_distance(surround->center, table.center) > TARGET_MOVED;
        waiting -= keeps;
    }
    while (waiting && assign_nearest(&table, words, count)) waiting--;
    if (has_moved) swap_where_better(&table);
    for (uint32_t i = 0; i < count; i++) {
        sc_surround *surround = crowd->agents.items[(uint32_t)words[i]].surround;
        surround->around = table.target;
        surround->center = table.center;
        surround->waiting = waiting;
    }
}

void sc_crowd_assign_slots(sc_crowd *crowd) {
    crowd->words.count = 0;
    SC_ITEMS(crowd_agent, crowd->agents) {
        if (!crowd_agent->surround) continue;
        const sc_agent *agent = crowd_agent->agent;
        bool attacks =
            agent->target.generation && !agent->memory.fleeing && !agent->memory.sent && !(agent->keep > 0);
        if (!attacks || !sc_same(agent->target, crowd_agent->surround->around))
            crowd_agent->surround->slot = -1;
        if (attacks && crowd->now % TICKS_BETWEEN_ASSIGNMENTS == 1) {
            SC_PUSH(crowd->words,
                    (uint64_t)agent->target.index << 32 | (uint32_t)(crowd_agent - crowd->agents.items));
        }
    }
    uint32_t count = crowd->words.count;
    if (count == 0) return;
    SC_RESERVE(crowd->words, 2 * (size_t)count);
    uint64_t *words = crowd->words.items;
    sc_sort_words(words, count, words + count);
    for (uint32_t first = 0, end = 0; first < count; first = end) {
        while (end < count && words[end] >> 32 == words[first] >> 32) end++;
        assign_round_target(crowd, words + first, end - first);
    }
}

// ---- Goals at the ring

// From the ring's far side, a holder goes round outside the other holders, as far as the ground allows.
static void head_for_slot(sc_steering_job *job, const ring *around, int32_t slot) {
    sc_crowd_agent *crowd_agent = job->crowd_agent;
    sc_vec2 bearing = sc_direction_to(around->center, job->feet), wanted = direction_of(around, slot);
    job->agent->goal = place_of(around, slot);
    crowd_agent->goal = (sc_crowd_goal){SC_GOAL_SLOT, AT_SLOT, 1};
    if (sc_vec2_dot(bearing, wanted) > STRAIGHT_IN) return;

    float here = sc_atan2(bearing.y, bearing.x),
          step = sc_vec2_cross(bearing, wanted) > 0 ? ORBIT_STEP : -ORBIT_STEP;
    float orbit = around->radius + 2 * crowd_agent->character->radius + SPACING;
    sc_vec3 place = out_from(around, sc_at_angle(here + step), orbit);
    sc_navmesh_hit hit = sc_navmesh_raycast(&job->view, crowd_agent->location, sc_xy(place));
    if (!hit.arrived) return;
    job->agent->goal = hit.end.position;
    crowd_agent->goal.kind = SC_GOAL_ROAM;
}

// An agent without a slot runs a random way for a random time. It turns away from agents that it meets, and
// from the edges of the band between `inner` and `outer`.
static void keep_busy(sc_steering_job *job, const ring *around, float inner, float outer) {
    sc_agent_memory *memory = &job->agent->memory;
    float distance = sc_nav_flat_distance(job->feet, around->center);

    sc_vec2 away = {0};
    if (distance < inner) {
        away = sc_direction_to(around->center, job->feet);
    } else if (distance > outer) {
        away = sc_direction_to(job->feet, around->center);
    } else if (job->crowd_agent->reviews) {
        away = sc_vec2_scaled(memory->bumped, -1);
    }
    bool is_over =
        job->crowd->now >= memory->until || sc_nav_flat_distance(job->feet, memory->stroll) < SPACING;
    if (is_over || sc_vec2_dot(away, sc_xy(sc_minus(memory->stroll, job->feet))) < 0) {
        sc_vec2 heading = sc_at_angle(sc_random_range(&memory->random, 0, 2 * SC_PI));
        if (sc_vec2_dot(away, heading) < 0) heading = sc_vec2_scaled(heading, -1);
        float seconds = sc_random_range(&memory->random, 0.5f, 2);
        memory->stroll =
            sc_crowd_raycast(job, heading, seconds * ROAMING_PACE * job->crowd_agent->character->speed);
        memory->until = job->crowd->now + sc_ticks_in(seconds);
    }
    job->agent->goal = memory->stroll;
    job->crowd_agent->goal = (sc_crowd_goal){SC_GOAL_ROAM, AT_SLOT, ROAMING_PACE};
}

// The agent must be near over the ground, not through a wall or a floor, which only its route can tell.
static bool is_at_ring(sc_steering_job *job, float near) {
    const sc_agent *agent = job->agent;
    sc_vec3 center = job->crowd_agent->target_position;
    float distance = sc_distance(job->feet, center);
    if (!agent->memory.at_ring) {
        return distance < near && agent->remaining < near &&
               sc_distance(agent->route.goal, center) < RING_SLACK;
    }
    if (distance > near + RING_SLACK) return false;
    if (!job->crowd_agent->reviews || !sc_storage_read(job->crowd->characters, agent->target)) return true;
    return leads_to(&job->view, job->crowd_agent->location, center);
}

void sc_crowd_choose_slot_goal(sc_steering_job *job) {
    const sc_agent *agent = job->agent;
    sc_crowd_agent *crowd_agent = job->crowd_agent;
    const sc_surround *surround = crowd_agent->surround;
    if (!crowd_agent->location.polygon || !agent->route.reaches || !sc_same(surround->around, agent->target))
        return;
    ring around = ring_for(job->crowd, crowd_agent, agent->target, crowd_agent->target_position);
    bool holds = surround->slot >= 0 && surround->slot < around.count;
    float inner = around.radius + 4 * crowd_agent->character->radius;
    float outer = sc_max(around.radius + surround->room,
                         sc_sqrt(inner * inner + (float)surround->waiting * AREA_EACH / SC_PI));

    job->agent->memory.at_ring = is_at_ring(job, holds ? around.radius + NEAR_RING : outer);
    if (!agent->memory.at_ring) return;
    if (holds) {
        head_for_slot(job, &around, surround->slot);
    } else {
        keep_busy(job, &around, inner, outer);
    }
}
