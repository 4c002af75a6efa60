// One character's move job: ride the ground, depenetrate, move, and record the ground and the walls.
#include "physics/character/controller.h"

#include "physics/character/character.h"
#include "physics/character/slide.h"
#include "physics/scene/state.h"

#include <scoria/level.h>

// ---- Before the move

typedef struct yielding {
    const sc_world *world;
    sc_entity self;
} yielding;

// Only a player can push a player aside.
static bool yields_to(const void *context, sc_entity other) {
    const yielding *asker = context;
    return !sc_has(asker->world, asker->self, sc_player) || sc_has(asker->world, other, sc_player);
}

// The ground contact that the last move left. If that ground has been destroyed, the character's own proxy
// stands in for it until the move finds what is there.
static sc_ground_contact last_ground_contact(const sc_physics_scene *scene, const sc_move_job *job,
                                             sc_vec3 feet) {
    const sc_character *character = job->character;
    if (!character->grounded) return (sc_ground_contact){0};
    const sc_proxy *ground = sc_ground_of(scene, character);
    return (sc_ground_contact){
        .proxy = ground ? ground : sc_proxy_of(scene, job->entity.index),
        .normal = character->ground_normal.z > 0.05f ? character->ground_normal : SC_UP,
        .tread = feet.z + character->memory.tread,
        .stance = character->memory.stance,
    };
}

// Bodies do not push characters, but one that has risen into its rider lifts it as soon as there is room.
static sc_vec3 rise_out_of(sc_surroundings *near, sc_vec3 feet, const sc_proxy *ground) {
    const sc_capsule_obstacle *deepest = sc_deepest_overlap(near, feet, SC_ROLE_BODY);
    if (!deepest || deepest->proxy != ground || !sc_can_stand_on(near, deepest->normal)) return feet;
    return sc_displace(near, feet, sc_scaled(SC_UP, -deepest->gap / deepest->normal.z));
}

// A conveyor adds to the walk over the ground plane, so it takes a character up steps and slopes too.
static sc_vec3 conveyed_by(const sc_physics_scene *scene, const sc_proxy *ground,
                           const sc_character *character) {
    return sc_flat(sc_conveyor_velocity(scene, ground, character->ground_normal));
}

// ---- The fast path

typedef struct nearby_search {
    sc_entity self;
    bool found;
} nearby_search;

static bool note_nearby(void *context, const sc_proxy *proxy) {
    nearby_search *search = context;
    search->found = !sc_same(proxy->entity, search->self);
    return !search->found;
}

// Inside the free-space cache, with nothing that moves nearby, a walk needs no collision tests.
static bool walk_in_free_space(const sc_move_context *shared, sc_move_job *job) {
    sc_character *character = job->character;
    sc_vec3 walk = sc_flat(job->offset);
    float length = sc_length(walk);
    if (!character->grounded || !sc_free_space_contains(character, job->transform->position, length))
        return false;

    nearby_search search = {.self = job->entity};
    uint32_t roles = (SC_ROLES_SOLID & ~SC_ROLE_STATIC) | (character->steered ? SC_BUT_NOT_STEERED : 0);
    sc_bounds around = sc_bounds_grown(sc_character_bounds(character, job->transform->position), 2 * length);
    if (!character->steered || sc_occupancy_touches(&shared->unsteered, &around))
        sc_broad_phase_query(shared->scene, around, roles, character->mask, note_nearby, &search);
    if (search.found) return false;

    job->transform->position = sc_plus(job->transform->position, walk);
    character->velocity.z = 0;
    return true;
}

// ---- After the move

static sc_vec3 without_way_into(sc_vec3 velocity, sc_vec3 direction) {
    return sc_along(velocity, direction, -sc_max(sc_dot(velocity, direction), 0));
}

static void record_walls(const sc_surroundings *near, const sc_character_move *move, sc_move_job *job) {
    for (const sc_capsule_obstacle *wall = move->walls; wall < move->walls + move->wall_count; wall++) {
        if (wall->proxy->role != SC_ROLE_BODY) continue;
        job->presses[job->press_count++] =
            (sc_body_press){wall->proxy->owner, sc_plus(near->origin, wall->point),
                            sc_normalized(sc_negated(sc_flat(wall->normal)))};
    }
    if (!move->wall.proxy) return;

    sc_character *character = job->character;
    character->wall = move->wall.proxy->entity;
    character->wall_normal = move->wall.normal;
    job->bent = true;
    job->bend = sc_plus(near->origin, move->bend);

    // The character loses the speed that the walls took: first what its ground or a push gave it, then its
    // own.
    sc_vec3 lost = sc_v3(move->lost.x, move->lost.y, 0), into = sc_normalized(lost);
    float speed_lost = sc_length(lost) / SC_TICK;
    character->push = without_way_into(character->push, into);
    if (!character->grounded) character->memory.carried = without_way_into(character->memory.carried, into);
    character->velocity =
        sc_along(character->velocity, into, -sc_clamp(sc_dot(character->velocity, into), 0, speed_lost));
}

static void record_ceiling(const sc_world *world, const sc_proxy *ceiling, const sc_move_job *job) {
    sc_character *character = job->character;
    float rising = ceiling->role == SC_ROLE_MOVER
                       ? sc_ground_velocity(world, ceiling, job->transform->position, sc_splat(0)).z
                       : 0;
    character->ceiling = ceiling->entity;
    character->velocity.z = sc_min(character->velocity.z, rising - character->memory.carried.z);
}

static void record_ground(const sc_world *world, const sc_character_move *move, const sc_move_job *job,
                          sc_vec3 ridden) {
    sc_character *character = job->character;
    sc_character_memory *memory = &character->memory;
    const sc_proxy *ground = move->ground_contact.proxy;
    character->ground_normal = move->ground_contact.normal;
    if (ground) {
        sc_vec3 feet = job->transform->position;
        sc_vec3 carried = sc_ground_velocity(
            world, ground, ground->role == SC_ROLE_BODY ? sc_sole_of(character, feet) : feet, ridden);
        carried = sc_plus(carried, conveyed_by(sc_physics_scene_of(world), ground, character));
        if (!character->grounded)
            character->landing_speed = sc_max(carried.z - memory->carried.z - character->velocity.z, 0);
        if (!sc_same(ground->entity, character->ground)) {
            memory->load = 0;
            memory->sinking = -carried.z;
        }
        character->velocity.z = 0;
        memory->carried = carried;
    }
    character->grounded = ground != NULL;
    character->ground = ground ? ground->entity : SC_NO_ENTITY;
    memory->tread = ground ? move->ground_contact.tread - move->feet.z : 0;
    memory->stance = (uint8_t)move->ground_contact.stance;
    memory->ground_pose = ground ? ground->shape.pose : SC_NO_POSE;
}

static void move_with_collisions(const sc_move_context *shared, sc_surroundings *near, sc_move_job *job) {
    sc_character *character = job->character;
    sc_transform *transform = job->transform;
    float height = transform->position.z;
    sc_vec3 ridden = sc_ride_ground(near, shared->scene, job->entity, character, transform);
    job->is_pinned = height + ridden.z > transform->position.z + SC_EDGE_SLOP;

    const sc_proxy *ground = sc_ground_of(shared->scene, character);
    sc_vec3 offset = job->offset;
    if (ground && ground->conveys)
        offset = sc_along(offset, conveyed_by(shared->scene, ground, character), SC_TICK);

    sc_surroundings_begin(near, shared->scene, job->entity, character, transform->position,
                          sc_length(offset));
    sc_character_move move = {.feet = sc_depenetrate(near, sc_splat(0))};
    move.feet = sc_ease_apart(near, move.feet, yields_to, &(yielding){shared->world, job->entity});
    if (ground && ground->role == SC_ROLE_BODY) move.feet = rise_out_of(near, move.feet, ground);
    move.ground_contact = last_ground_contact(shared->scene, job, move.feet);
    bool was_grounded = character->grounded;
    if (character->climbing)
        sc_climb(shared, near, job, &move);
    else if (character->swimming)
        sc_swim(near, &move, offset);
    else
        sc_move_character(near, &move, offset);

    transform->position = sc_plus(near->origin, move.feet);
    if (move.ceiling) record_ceiling(shared->world, move.ceiling, job);
    record_ground(shared->world, &move, job, ridden);
    record_walls(near, &move, job);
    sc_free_space_find(near, character, move.feet, &move.ground_contact, shared->now);
    if (character->climbing)
        character->memory.ground_pose = sc_proxy_of(shared->scene, character->ladder.index)->shape.pose;
    else if (shared->has_ladders && was_grounded && !character->grounded)
        sc_catch_ladder(shared, job, job->offset);
}

void sc_run_move_job(const sc_move_context *shared, sc_surroundings *near, sc_move_job *job) {
    sc_character *character = job->character;
    character->wall = character->ceiling = SC_NO_ENTITY;
    if (!character->climbing) character->wall_normal = sc_splat(0);
    character->landing_speed = 0;
    if (!walk_in_free_space(shared, job)) move_with_collisions(shared, near, job);
    character->memory.feet = job->transform->position;
    character->memory.has_moved = true;
}
