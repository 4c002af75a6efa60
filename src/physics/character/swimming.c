// Wading and swimming. Out of its depth, a character is drawn to its floating depth by a critically damped
// spring, in place of gravity, and the current carries it as moving ground would.
#include "physics/character/controller.h"

#include "physics/character/character.h"
#include "physics/water.h"

#define AFLOAT 0.05f        // m below its floating depth at which it loses its footing
#define ASHORE 0.3f         // m above that depth at which it no longer swims
#define SUBMERGED 0.4f      // m below that depth from which it cannot leap
#define SPRING_RATE 5.0f    // radians/s
#define FASTEST_RISE 2.0f   // m/s; a character that rises faster has been launched
#define PLUNGE_DRAG 0.5f    // per metre: the share of a fall's speed that the water takes
#define CURRENT_GRIP 10.0f  // m/s² at which a swimmer takes on the current
#define HOP 0.5f            // m that a jump rises in open water
#define BANK_REACH 0.8f     // m from the capsule within which a bank is leapt for
#define BANK_CLEARANCE 0.1f // m that a leap rises above a bank
#define BANK_SLACK 0.05f    // m by which a leap may pass the highest bank

// How far a leap must rise to get onto the highest thing near by, up to the highest bank; 0 in open water.
static float rise_to_bank(const sc_world *world, const sc_move_job *job, float surface) {
    const sc_character *character = job->character;
    sc_vec3 feet = job->transform->position;
    float most = surface + SC_HIGHEST_BANK + BANK_SLACK - feet.z, half = (most - character->step) / 2;
    if (half <= 0) return 0;
    const sc_query_filter filter = {.roles = SC_ROLES_SOLID & ~SC_ROLE_CHARACTER, .mask = character->mask};
    float reach = character->radius + BANK_REACH;
    sc_shape around = sc_box_shape((sc_pose){sc_along(feet, SC_UP, most - half), SC_NO_ROTATION},
                                   sc_v3(reach, reach, half));
    if (sc_overlap(world, &around, &filter, NULL, 0) == 0) return 0;

    around.pose.position.z += 2 * half;
    sc_query_hit top;
    if (!sc_sweep(world, &around, SC_DOWN, 2 * half, &filter, &top)) return most;
    return sc_min(most - top.distance + BANK_CLEARANCE, most);
}

// A jump in water rises as far as it takes to get out, whatever the character's jump on land.
static bool try_leap(const sc_move_context *shared, const sc_move_job *job, float surface, float gravity) {
    sc_character *character = job->character;
    sc_character_memory *memory = &character->memory;
    if (!(character->wants_jump || memory->jump_buffer_left > 0) ||
        !(character->swimming || character->grounded))
        return false;
    float rise = rise_to_bank(shared->world, job, surface);
    if (character->swimming) rise = sc_max(rise, sc_min(character->jump, HOP));
    if (rise <= (character->swimming ? 0 : character->jump) ||
        surface - job->transform->position.z < character->step)
        return false;
    character->velocity.z = sc_sqrt(2 * gravity * rise);
    character->wants_jump = character->swimming = character->grounded = false;
    memory->jump_buffer_left = memory->coyote_left = 0;
    return true;
}

// `sunk` is how far the character is below its floating depth.
static bool is_out_of_its_depth(const sc_character *character, float sunk) {
    if (character->climbing) return false;
    if (sunk > SUBMERGED) return true;
    bool is_afloat = character->swimming && !character->grounded;
    return character->velocity.z <= FASTEST_RISE && sunk > (is_afloat ? -ASHORE : AFLOAT);
}

// The spring is integrated by implicit Euler.
static void float_toward_surface(sc_character *character, float sunk, sc_vec3 current) {
    const float rate = SPRING_RATE * SC_TICK;
    float speed = (character->velocity.z + SPRING_RATE * rate * sunk) / sc_square(1 + rate);
    bool is_settled = sc_abs(sunk) < SC_EDGE_SLOP && sc_abs(speed) < SC_EDGE_SLOP * SPRING_RATE;
    character->velocity.z = is_settled ? 0 : sc_min(speed, FASTEST_RISE);
    character->grounded = false;
    sc_vec3 *carried = &character->memory.carried;
    *carried = sc_plus(*carried, sc_limited(sc_minus(current, *carried), CURRENT_GRIP * SC_TICK));
    character->memory.coyote_left = 0;
}

bool sc_plan_swimming(const sc_move_context *shared, const sc_move_job *job) {
    sc_character *character = job->character;
    sc_vec3 feet = job->transform->position;
    float gravity = shared->gravity * character->gravity, draught = sc_swimming_draught(character);
    sc_water_column column = sc_find_water(shared->world, feet, sc_max(character->height, draught),
                                           (sc_layer_filter){character->layers, character->mask});
    character->water = column.entity;
    if (!column.entity.generation || gravity <= 0) {
        character->swimming = false;
        character->memory.immersion = 0;
        return false;
    }
    float sunk = column.surface - feet.z - draught;
    character->memory.immersion = sc_min(1 + sunk / draught, 1);
    character->swimming = is_out_of_its_depth(character, sunk);
    if (sunk < SUBMERGED && try_leap(shared, job, column.surface, gravity)) return true;

    float *speed = &character->velocity.z;
    if (*speed < 0 && !character->climbing)
        *speed /= 1 - PLUNGE_DRAG * character->memory.immersion * *speed * SC_TICK;
    if (character->swimming) float_toward_surface(character, sunk, column.water.current);
    return false;
}

// What holds a swimmer back may be a step under water, which it then walks up as if it stood.
void sc_swim(sc_surroundings *near, sc_character_move *move, sc_vec3 offset) {
    sc_character_move walk = {
        .feet = move->feet,
        .ground_contact = {sc_proxy_of(near->scene, near->self.index), SC_UP, move->feet.z, SC_ON_EDGE}};
    sc_move_character(near, move, offset);
    if (!move->wall.proxy || move->ground_contact.proxy) return;
    float height = walk.feet.z;
    sc_move_character(near, &walk, sc_flat(offset));
    if (walk.ground_contact.proxy && walk.feet.z > height &&
        sc_vec2_length(walk.lost) < sc_vec2_length(move->lost))
        *move = walk;
}
