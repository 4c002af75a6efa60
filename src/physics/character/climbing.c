// Climbing ladders: taking hold, moving along one, stepping off at its ends, and letting go.
//
// A climber hangs with its capsule against the back of the ladder's box, or against the wall if that is
// nearer. Its `wall_normal` remembers which face of the ladder it is on.
#include "physics/character/controller.h"

#include "physics/character/character.h"
#include "physics/ladder.h"

#include <scoria/internal/corpse.h>

#define GRIP_REACH 0.35f   // m between the capsule and the back of a ladder, within which it takes hold
#define TOUCHING 0.05f     // m between the capsule and the ladder's box
#define FACING 0.6f        // the cosine of the widest angle at which a character moves toward a ladder
#define FULL_EFFORT 0.7f   // of its speed, toward the ladder: so that moving at 45° climbs at full speed
#define LEAST_WISH 0.1f    // m/s
#define HANDS 0.8f         // of its height: where it holds on
#define MANTLE 0.6f        // m above its feet at which it finds a landing, or below them a ladder's top
#define SHORTEST_DROP 1.0f // m: ground with more of the ladder below it is a landing, not its foot
#define PULL_SPEED 4.0f    // m/s at which it is drawn to its place on the ladder
#define KICK 0.7f          // of its speed and of a jump's, when it jumps off
#define KNOCKED_OFF 1.0f   // m/s of push
#define LEAN_OUT 0.005f    // m: more than the rounding of a position far from the origin
#define REGRIP_SECONDS 0.3f
#define FLAT_GROUND 0.95f // the least z in the normal of an edge that it steps onto

static float speed_of(const sc_world *world, const sc_character *character) {
    float speed = character->climb_pace * sc_read(world, character->ladder, sc_ladder)->speed;
    return sc_in_range(speed, 0, SC_FASTEST_CHARACTER) ? speed : 0;
}

// The ladder's middle as seen from the feet: x to the right and y ahead.
static sc_vec2 place_of(const sc_ladder_face *face, const sc_character *character, sc_vec3 feet) {
    sc_vec3 way = sc_minus(sc_ladder_middle(face, sc_min(feet.z + character->radius, face->top)), feet);
    return sc_v2(sc_dot(way, face->right), sc_dot(way, face->toward));
}

static bool is_within_reach(const sc_ladder_face *face, const sc_character *character, sc_vec3 feet) {
    sc_vec2 place = place_of(face, character, feet);
    return sc_abs(place.x) < face->half_width + character->radius / 2 &&
           sc_abs(place.y) < face->half_depth + character->radius + GRIP_REACH &&
           feet.z + HANDS * character->height > face->bottom && feet.z < face->top + MANTLE;
}

static void let_go(sc_character *character) {
    character->climbing = false;
    character->ladder = SC_NO_ENTITY;
}

// ---- Taking hold

typedef struct ladder_search {
    const sc_world *world;
    const sc_character *character;
    sc_vec3 feet, way;
    bool (*suits)(const struct ladder_search *search, const sc_ladder_face *face);
    const sc_proxy *found;
} ladder_search;

static bool is_wall(const ladder_search *search, sc_vec3 from, sc_vec3 toward, float length) {
    const sc_query_filter filter = {.roles = SC_ROLES_SOLID & ~SC_ROLE_CHARACTER,
                                    .mask = search->character->mask};
    return sc_raycast(search->world, (sc_ray){from, toward, length}, &filter, NULL);
}

// A ladder is climbed toward a wall. With no wall at hand, a flat one is climbed from either side, and
// any other toward what it leans on at its top.
static bool leads_up(const ladder_search *search, const sc_ladder_face *face) {
    const sc_character *character = search->character;
    sc_vec3 feet = search->feet;
    float ahead = place_of(face, character, feet).y, reach = character->radius + GRIP_REACH;
    if (feet.z > face->top - TOUCHING || ahead - face->half_depth > character->radius + TOUCHING)
        return false;
    sc_vec3 knees = {feet.x, feet.y, sc_min(feet.z + character->radius, face->top - TOUCHING)};
    if (ahead > -face->half_depth && is_wall(search, knees, face->toward, reach)) return true;
    if (ahead + face->half_depth > reach || (character->grounded && face->bottom < feet.z - SHORTEST_DROP))
        return false;
    if (is_wall(search, knees, sc_negated(face->toward), reach + face->half_depth)) return false;
    if (face->is_flat) return ahead > 0;
    return is_wall(search, sc_ladder_middle(face, face->top - TOUCHING), face->toward,
                   face->half_depth + GRIP_REACH);
}

// Whether the ladder is on the edge that the character has just walked off, and not across the gap.
static bool leads_down(const ladder_search *search, const sc_ladder_face *face) {
    float ahead = place_of(face, search->character, search->feet).y;
    return face->bottom < search->feet.z - MANTLE && ahead < face->half_depth + search->character->radius / 2;
}

static bool try_ladder(void *context, const sc_proxy *proxy) {
    ladder_search *search = context;
    const sc_character *character = search->character;
    if (!sc_has(search->world, proxy->entity, sc_ladder) ||
        !sc_layers_meet((sc_layer_filter){character->layers, character->mask}, proxy->filter) ||
        (search->found && search->found->bounds.max.z > proxy->bounds.max.z) ||
        (search->found && search->found->bounds.max.z == proxy->bounds.max.z &&
         search->found->entity.index < proxy->entity.index))
        return true;
    sc_ladder_face face = sc_ladder_face_for(proxy, search->way);
    if (sc_dot(search->way, face.toward) > FACING && is_within_reach(&face, character, search->feet) &&
        search->suits(search, &face))
        search->found = proxy;
    return true;
}

// Of the ladders that suit, the one that leads highest; or NULL.
static const sc_proxy *find_ladder(const sc_move_context *shared, const sc_move_job *job, sc_vec3 way,
                                   bool (*suits)(const ladder_search *search, const sc_ladder_face *face)) {
    ladder_search search = {
        shared->world, job->character, job->transform->position, sc_normalized(sc_flat(way)), suits, NULL};
    sc_bounds around = sc_bounds_grown(sc_character_bounds(job->character, search.feet), MANTLE);
    sc_broad_phase_query(shared->scene, around, SC_ROLE_TRIGGER, job->character->mask, try_ladder, &search);
    return search.found;
}

static void take_hold(sc_character *character, const sc_proxy *ladder, sc_vec3 toward) {
    character->climbing = true;
    character->ladder = ladder->entity;
    character->wall_normal = sc_negated(sc_ladder_face_for(ladder, toward).toward);
    character->grounded = character->swimming = false;
    character->velocity = character->push = sc_splat(0);
    character->memory.ground_pose = ladder->shape.pose;
    character->memory.coyote_left = character->memory.jump_buffer_left = 0;
}

static bool can_hold_on(const sc_move_context *shared, const sc_move_job *job) {
    return job->character->climb_pace > 0 && !job->character->memory.shuns_ladders &&
           sc_length(job->character->push) < KNOCKED_OFF && !sc_has(shared->world, job->entity, sc_corpse);
}

void sc_catch_ladder(const sc_move_context *shared, const sc_move_job *job, sc_vec3 way) {
    const sc_proxy *ladder = can_hold_on(shared, job) ? find_ladder(shared, job, way, leads_down) : NULL;
    if (ladder) take_hold(job->character, ladder, sc_negated(sc_flat(way)));
}

// ---- Planning

// The ladder that the character holds, if it is still there.
static const sc_proxy *ladder_of(const sc_move_context *shared, const sc_character *character) {
    bool exists = sc_has(shared->world, character->ladder, sc_ladder);
    return exists ? sc_proxy_of(shared->scene, character->ladder.index) : NULL;
}

static void jump_off(sc_character *character, float gravity) {
    character->velocity = sc_scaled(character->wall_normal, KICK * character->speed);
    character->velocity.z = KICK * sc_sqrt(2 * sc_max(gravity * character->jump, 0));
    character->wants_jump = false;
}

bool sc_plan_climbing(const sc_move_context *shared, const sc_move_job *job) {
    sc_character *character = job->character;
    sc_character_memory *memory = &character->memory;
    memory->regrip_left = sc_max(memory->regrip_left - SC_TICK, 0);
    bool jumps = character->climbing && character->wants_jump;
    if (character->climbing) {
        bool holds = ladder_of(shared, character) && can_hold_on(shared, job) &&
                     character->velocity.z < speed_of(shared->world, character) + KNOCKED_OFF;
        if (jumps) jump_off(character, shared->gravity * character->gravity);
        if (jumps || !holds) {
            let_go(character);
            memory->regrip_left = REGRIP_SECONDS;
        }
    }
    // A climber looks too, since a ladder may be made of several, one above the other.
    if (memory->regrip_left > 0 || character->wants_jump || sc_length(sc_flat(character->wish)) < LEAST_WISH)
        return jumps;
    bool is_going_down = character->climbing && sc_dot(character->wish, character->wall_normal) > 0;
    const sc_proxy *ladder = is_going_down ? NULL : find_ladder(shared, job, character->wish, leads_up);
    if (ladder && !sc_same(ladder->entity, character->ladder) && can_hold_on(shared, job))
        take_hold(character, ladder, sc_flat(character->wish));
    return jumps;
}

// ---- Moving

// How far the ladder has carried the character in this tick.
static sc_vec3 ride(sc_character *character, const sc_proxy *ladder, sc_vec3 feet) {
    sc_pose before = character->memory.ground_pose, after = ladder->shape.pose;
    sc_vec3 offset = sc_same_pose(before, after) ? sc_splat(0) : sc_offset_of_rider(before, after, feet);
    if (sc_length(offset) > SC_FASTEST_STATIC_RIDE * SC_TICK) offset = sc_splat(0);
    character->memory.carried = sc_scaled(offset, 1 / SC_TICK);
    return offset;
}

// A climber keeps its whole width on the ladder, unless it moves mostly sideways, to get off.
static float sidestep(const sc_ladder_face *face, const sc_character *character, float middle, sc_vec2 effort,
                      float stride) {
    float step = effort.x * stride, room = sc_max(face->half_width - character->radius, 0);
    if (sc_abs(effort.x) >= 2 * sc_abs(effort.y)) return step;
    return sc_clamp(sc_clamp(step, middle - room, middle + room), -stride, stride);
}

// The character's effort, from -1 to 1: x to the right and y upward.
static sc_vec2 effort_of(const sc_character *character, const sc_ladder_face *face) {
    float full = FULL_EFFORT * sc_max(character->speed, LEAST_WISH);
    return sc_v2(sc_clamp(sc_dot(character->wish, face->right) / full, -1, 1),
                 sc_clamp(sc_dot(character->wish, face->toward) / full, -1, 1));
}

static sc_ground_contact ground_under(sc_surroundings *near, sc_vec3 *feet) {
    sc_vec3 lowered = *feet;
    sc_capsule_obstacle met;
    if (!sc_slide_vertically(near, &lowered, -near->radius * (1 - FLAT_GROUND), &met) ||
        !sc_can_stand_on(near, met.normal) || (!sc_is_face(&met) && met.normal.z < FLAT_GROUND))
        return (sc_ground_contact){0};
    *feet = lowered;
    return (sc_ground_contact){met.proxy, met.normal, met.point.z,
                               sc_is_face(&met) ? SC_ON_FACE : SC_ON_EDGE};
}

// Moves along the ladder, and at its top forward onto the landing. Returns whether it is doing the latter.
static bool move_along(const sc_move_context *shared, sc_surroundings *near, sc_character *character,
                       const sc_ladder_face *face, sc_vec3 *local_feet) {
    sc_vec3 feet = sc_plus(near->origin, *local_feet), landing;
    sc_vec2 effort = effort_of(character, face), place = place_of(face, character, feet);
    float stride = speed_of(shared->world, character) * SC_TICK;
    bool has_landing =
        effort.y > 0 && sc_find_ladder_landing(shared->world, face, sc_along(feet, SC_UP, MANTLE),
                                               MANTLE + character->step, character->mask, &landing);
    float left = (has_landing ? landing.z : face->top) + SC_EDGE_SLOP - feet.z;
    float rise = sc_min(effort.y * stride, sc_max(left, 0));
    bool steps_off = effort.y > 0 && left < (has_landing ? character->radius : SC_EDGE_SLOP);

    float slack = place.y + face->half_depth - character->radius;
    float forward =
        steps_off ? effort.y * stride : sc_clamp(slack, -PULL_SPEED * SC_TICK, PULL_SPEED * SC_TICK);
    if (effort.y == 0 ? slack < SC_EDGE_SLOP : effort.y < 0 && slack > 0) forward = 0;
    sc_vec3 offset = sc_along(sc_scaled(face->toward, forward), face->right,
                              sidestep(face, character, place.x, effort, stride));
    offset = sc_along(offset, sc_plus(face->lean, SC_UP), rise);
    sc_vec3 moved = sc_displace(near, *local_feet, offset);
    if (rise > 0 && moved.z < local_feet->z + rise / 2) { // rounding may have put it in a seam of the wall
        sc_vec3 leaning = sc_displace(near, *local_feet, sc_scaled(face->toward, -LEAN_OUT));
        sc_vec3 freed = sc_displace(near, leaning, offset);
        if (freed.z > local_feet->z + rise / 2) moved = freed;
    }
    bool is_on_an_edge = rise < 0 && moved.z > local_feet->z + rise / 2;
    if (is_on_an_edge) moved = sc_displace(near, moved, sc_scaled(face->toward, rise));
    character->velocity = sc_scaled(sc_minus(moved, *local_feet), 1 / SC_TICK);
    *local_feet = moved;
    return steps_off;
}

void sc_climb(const sc_move_context *shared, sc_surroundings *near, const sc_move_job *job,
              sc_character_move *move) {
    sc_character *character = job->character;
    const sc_proxy *ladder = ladder_of(shared, character);
    sc_ladder_face face = sc_ladder_face_for(ladder, sc_negated(character->wall_normal));
    character->wall_normal = sc_negated(face.toward);
    move->feet = sc_displace(near, move->feet, ride(character, ladder, near->origin));
    bool steps_off = move_along(shared, near, character, &face, &move->feet);

    bool goes_down = effort_of(character, &face).y < 0;
    if (steps_off || goes_down) move->ground_contact = ground_under(near, &move->feet);
    sc_vec3 feet = sc_plus(near->origin, move->feet);
    bool is_past = place_of(&face, character, feet).y < -face.half_depth - character->radius;
    bool is_afloat = goes_down && character->memory.immersion == 1;
    if (!move->ground_contact.proxy && !is_past && !is_afloat && is_within_reach(&face, character, feet))
        return;

    let_go(character);
    character->velocity.z = 0;
    character->wall_normal = sc_splat(0);
    if (goes_down && !move->ground_contact.proxy && !is_afloat)
        sc_catch_ladder(shared, job, sc_negated(face.toward));
}
