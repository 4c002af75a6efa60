#include "physics/character/turn.h"

#include "physics/character/character.h"
#include "physics/character/clearing.h"
#include "physics/character/overlap.h"
#include "physics/character/riding.h"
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

// If the ground has been destroyed, the character itself stands in for it until the move finds what is there.
static sc_footing footing_of(const sc_physics_scene *scene, const sc_turn *turn, sc_vec3 feet) {
    const sc_character *character = turn->character;
    if (!character->grounded) return (sc_footing){0};
    const sc_proxy *ground = sc_ground_of(scene, character);
    return (sc_footing){
        .solid = ground ? ground : sc_proxy_of(scene, turn->entity.index),
        .normal = character->ground_normal.z > 0.05f ? character->ground_normal : SC_UP,
        .tread = feet.z + character->memory.tread,
        .stance = character->memory.stance,
    };
}

// ---- The short cut

typedef struct company {
    sc_entity self;
    bool found;
} company;

static bool note_company(void *context, const sc_proxy *solid) {
    company *search = context;
    search->found = !sc_same(solid->entity, search->self);
    return !search->found;
}

// In its clearing, with nothing that moves nearby, a walk is an addition.
static bool walk_in_the_open(const sc_physics_scene *scene, sc_turn *turn) {
    sc_character *character = turn->character;
    sc_vec3 walk = sc_flat(turn->offset);
    float length = sc_length(walk);
    if (!character->grounded || !sc_stays_in_clearing(character, turn->transform->position, length))
        return false;

    company search = {.self = turn->entity};
    uint32_t roles = (SC_ROLES_SOLID & ~SC_ROLE_STATIC) | (character->steered ? SC_BUT_NOT_STEERED : 0);
    sc_bounds around = sc_bounds_grown(sc_character_bounds(character, turn->transform->position), 2 * length);
    sc_broad_phase_query(scene, around, roles, character->mask, note_company, &search);
    if (search.found) return false;

    turn->transform->position = sc_plus(turn->transform->position, walk);
    character->velocity.z = 0;
    return true;
}

// ---- After the move

static sc_vec3 without_way_into(sc_vec3 velocity, sc_vec3 direction) {
    return sc_along(velocity, direction, -sc_max(sc_dot(velocity, direction), 0));
}

static void record_walls(const sc_surroundings *near, const sc_move *move, sc_turn *turn) {
    for (const sc_obstacle *wall = move->walls; wall < move->walls + move->wall_count; wall++) {
        if (wall->solid->role != SC_ROLE_BODY) continue;
        turn->leans[turn->lean_count++] = (sc_lean){wall->solid->owner, sc_plus(near->origin, wall->point),
                                                    sc_normalized(sc_negated(sc_flat(wall->normal)))};
    }
    if (!move->wall.solid) return;

    sc_character *character = turn->character;
    character->wall = move->wall.solid->entity;
    character->wall_normal = move->wall.normal;
    turn->bent = true;
    turn->bend = sc_plus(near->origin, move->bend);

    // It loses the speed that the walls took: first what its ground or a push gave it, then its own.
    sc_vec3 lost = sc_v3(move->lost.x, move->lost.y, 0), into = sc_normalized(lost);
    float speed_lost = sc_length(lost) / SC_TICK;
    character->push = without_way_into(character->push, into);
    if (!character->grounded) character->memory.carried = without_way_into(character->memory.carried, into);
    character->velocity =
        sc_along(character->velocity, into, -sc_clamp(sc_dot(character->velocity, into), 0, speed_lost));
}

static void record_footing(const sc_move *move, sc_character *character) {
    const sc_proxy *ground = move->footing.solid;
    if (move->ceiling) {
        character->ceiling = move->ceiling->entity;
        character->velocity.z = sc_min(character->velocity.z, 0);
    }
    if (ground && !character->grounded) character->landing_speed = sc_max(-character->velocity.z, 0);
    if (ground) character->velocity.z = 0;
    character->grounded = ground != NULL;
    character->ground = ground ? ground->entity : SC_NO_ENTITY;
    character->ground_normal = move->footing.normal;
    character->memory.tread = ground ? move->footing.tread - move->feet.z : 0;
    character->memory.stance = (uint8_t)move->footing.stance;
    character->memory.ground_pose = ground ? ground->shape.pose : SC_NO_POSE;
}

// What it keeps if it leaves the ground. A body gives it nothing, so that a rolling one cannot fling it.
static sc_vec3 velocity_of_ground(const sc_proxy *ground, sc_vec3 feet, sc_vec3 ridden) {
    if (ground->role == SC_ROLE_STATIC) return sc_scaled(ridden, 1 / SC_TICK);
    if (ground->role != SC_ROLE_MOVER) return sc_splat(0);
    return sc_plus(ground->velocity, sc_cross(ground->spin, sc_minus(feet, ground->shape.pose.position)));
}

static void move_the_long_way(const sc_round_of_turns *round, sc_surroundings *near, sc_turn *turn) {
    sc_character *character = turn->character;
    sc_transform *transform = turn->transform;
    sc_vec3 ridden = sc_ride(near, round->scene, turn->entity, character, transform);

    sc_surroundings_begin(near, round->scene, turn->entity, character, transform->position,
                          sc_length(turn->offset));
    sc_move move = {.feet = sc_leave_level(near, sc_splat(0))};
    move.feet = sc_ease_apart(near, move.feet, yields_to, &(yielding){round->world, turn->entity});
    move.footing = footing_of(round->scene, turn, move.feet);
    sc_move_character(near, &move, turn->offset);

    transform->position = sc_plus(near->origin, move.feet);
    record_footing(&move, character);
    if (move.footing.solid)
        character->memory.carried = velocity_of_ground(move.footing.solid, transform->position, ridden);
    record_walls(near, &move, turn);
    sc_find_clearing(near, character, move.feet, &move.footing, round->now);
}

void sc_take_turn(const sc_round_of_turns *round, sc_surroundings *near, sc_turn *turn) {
    sc_character *character = turn->character;
    character->wall = character->ceiling = SC_NO_ENTITY;
    character->wall_normal = sc_splat(0);
    character->landing_speed = 0;
    if (!walk_in_the_open(round->scene, turn)) move_the_long_way(round, near, turn);
    character->memory.feet = turn->transform->position;
    character->memory.has_moved = true;
}
