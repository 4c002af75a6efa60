// Locomotion: turns a player's command into a character's wish, and the wish into a velocity, with
// acceleration, jumping, pushes and gravity.
#include "physics/character/character.h"
#include "physics/character/controller.h"

#include <scoria/level.h>

#define GROUND_DRAG 5.0f   // per second, of a push
#define AIR_DRAG 0.5f      // likewise
#define SPENT_PUSH 0.05f   // m/s
#define TERMINAL_SPEED 200 // m/s of falling
#define LEAST_BRAKING 5.0f // m/s lost in one response time, so that a character with no speed still stops
#define EYE_BELOW_TOP 0.2f // m

void sc_push_character(sc_world *world, sc_entity character, sc_vec3 velocity) {
    sc_character *pushed = sc_get(world, character, sc_character);
    if (!pushed) return;
    pushed->push = sc_plus(pushed->push, sc_flat(velocity));
    pushed->velocity = sc_plus(pushed->velocity, velocity);
}

sc_vec3 sc_eye_of(const sc_world *world, sc_entity entity) {
    const sc_character *character = sc_read(world, entity, sc_character);
    sc_vec3 feet = sc_pose_of(world, entity).position;
    if (!character) return feet;
    float top = character->height, stoop = character->memory.stoop;
    if (character->crouch > 0 && stoop > 0)
        top = sc_lerp(top, sc_min(character->crouch, top), stoop * stoop * (3 - 2 * stoop));
    return sc_along(feet, SC_UP, sc_max(top - EYE_BELOW_TOP, top / 2));
}

// The share of its wish that the character gets. Wading slows it the more, the deeper it is.
static float pace_of(const sc_character *character) {
    if (character->swimming) return character->swim_pace;
    if (!character->grounded) return 1;
    float pace = character->crouching ? character->crouch_pace : 1;
    if (!character->water.generation) return pace;
    return sc_min(pace, sc_lerp(1, character->swim_pace, sc_square(character->memory.immersion)));
}

// The push is kept apart from the walk, so that walking neither cancels it nor keeps it up.
static void accelerate(sc_character *character) {
    sc_vec3 walk = sc_flat(sc_minus(character->velocity, character->push));
    sc_vec3 wish = sc_scaled(sc_flat(character->wish), pace_of(character));
    if (character->grounded && (character->steered || character->response <= SC_TICK)) {
        walk = wish;
    } else {
        float top_speed = sc_max(sc_max(character->speed, sc_length(wish)), LEAST_BRAKING);
        float change = top_speed * SC_TICK / sc_max(character->response, SC_TICK);
        if (!character->grounded) change *= character->air_control;
        sc_vec3 wanted = sc_minus(wish, walk);
        walk = sc_length(wanted) <= change ? wish : sc_plus(walk, sc_limited(wanted, change));
    }

    float kept = 1 - (character->grounded || character->swimming ? GROUND_DRAG : AIR_DRAG) * SC_TICK;
    bool spent = sc_length_squared(character->push) < sc_square(SPENT_PUSH);
    character->push = spent ? sc_splat(0) : sc_scaled(sc_flat(character->push), kept);
    character->velocity =
        sc_v3(walk.x + character->push.x, walk.y + character->push.y, character->velocity.z);
}

// A jump needs a request and ground. The jump buffer remembers the first for a moment, and coyote time the
// second, so they need not fall in the same tick.
static bool try_jump(sc_character *character, float gravity) {
    sc_character_memory *memory = &character->memory;
    const float this_tick = SC_TICK / 2;
    memory->jump_buffer_left = character->wants_jump ? character->jump_buffer + this_tick
                                                     : sc_max(memory->jump_buffer_left - SC_TICK, 0);
    memory->coyote_left =
        character->grounded ? character->coyote_time + this_tick : sc_max(memory->coyote_left - SC_TICK, 0);
    character->wants_jump = false;
    if (character->velocity.z > 0) memory->coyote_left = 0; // it has been launched
    if (memory->jump_buffer_left == 0 || memory->coyote_left == 0 || character->jump * gravity <= 0)
        return false;

    character->velocity.z = sc_sqrt(2 * gravity * character->jump);
    memory->jump_buffer_left = memory->coyote_left = 0;
    return true;
}

sc_vec3 sc_plan_motion(sc_character *character, float gravity, bool *jumped) {
    gravity *= character->gravity;
    accelerate(character);
    *jumped = try_jump(character, gravity);

    sc_vec3 *velocity = &character->velocity;
    if (character->swimming) return sc_scaled(sc_plus(*velocity, character->memory.carried), SC_TICK);
    if (velocity->z > gravity * SC_TICK / 2 || gravity < 0) character->grounded = false;
    if (character->grounded) velocity->z = 0;

    // With the mean of the two speeds, a flight is an exact parabola, as seen from the ground that it began
    // on.
    float before = velocity->z;
    velocity->z = sc_clamp(before - gravity * SC_TICK, -TERMINAL_SPEED, SC_FASTEST_CHARACTER);
    sc_vec3 mean = {velocity->x, velocity->y, (before + velocity->z) / 2};
    return sc_scaled(character->grounded ? mean : sc_plus(mean, character->memory.carried), SC_TICK);
}

// ---- Players' commands

static void turn_toward(sc_transform *transform, sc_vec3 way, float most) {
    float yaw = sc_yaw_faced(transform->rotation);
    float change = sc_wrap(sc_yaw_of(way) - yaw + SC_PI, 2 * SC_PI) - SC_PI;
    transform->rotation = sc_facing(yaw + sc_clamp(change, -most, most));
}

static void obey(sc_world *world, sc_entity entity, const sc_player *player, sc_character *character) {
    sc_command command = sc_command_of(world, player->index);
    float yaw = sc_radians(command.yaw);
    sc_vec3 forward = sc_heading(yaw, 0), right = sc_cross(forward, SC_UP);
    sc_vec3 way = sc_limited(sc_along(sc_scaled(right, command.move.x), forward, command.move.y), 1);

    character->wish = sc_scaled(way, character->speed);
    character->wants_jump |= sc_pressed(world, player->index, "jump");
    if (character->crouch > 0) character->wants_crouch = sc_held(world, player->index, "crouch");
    if (character->climbing) way = sc_negated(character->wall_normal);
    if (player->faces != SC_FACES_MOTION) {
        sc_get(world, entity, sc_transform)->rotation = sc_facing(yaw);
    } else if (player->turn > 0 && sc_length_squared(way) > 0) {
        turn_toward(sc_get(world, entity, sc_transform), way, sc_radians(player->turn) * SC_TICK);
    }
}

void sc_command_players(sc_world *world) {
    SC_EACH(world, entity, &sc_player_type, &sc_character_type, &sc_transform_type) {
        sc_character *character = sc_get(world, entity, sc_character);
        if (!character->ignores_commands) {
            obey(world, entity, sc_read(world, entity, sc_player), character);
        } else if (character->memory.was_commanded) {
            character->wish = sc_splat(0);
            character->wants_crouch = false;
        }
        character->memory.was_commanded = !character->ignores_commands;
    }
}
