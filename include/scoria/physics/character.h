// The kinematic character controller: an upright capsule that walks, jumps, crouches, climbs and swims. Its
// position is its feet. A player's commands drive a player's character; drive any other by setting its wish:
//
//     sc_character *wolf = sc_get(world, entity, sc_character);
//     wolf->wish = sc_scaled(toward_prey, wolf->speed);
//     if (wolf->grounded && sc_exists(world, wolf->wall)) wolf->wants_jump = true;
//
// It needs no collider. To move it at once, use sc_teleport.
#pragma once

#include <scoria/internal/character.h>
#include <scoria/world.h>

// A character's settings, its input, and the results of its last move.
typedef struct sc_character {
    float radius, height;
    float step;            // the highest step that it walks up
    float slope;           // the slope limit, in degrees
    float speed;           // m/s over the ground plane
    float jump;            // metres
    float response;        // seconds from standing to top speed, and back
    float air_control;     // the share of that acceleration that it has in the air
    float coyote_time;     // it can still jump for this long after walking off an edge
    float jump_buffer;     // a jump asked for this long before landing still happens
    float gravity;         // a multiple of the level's
    float mass;            // kg, for the bodies that it stands on and pushes
    uint32_t layers, mask; // as in sc_layer_filter

    // Input.
    sc_vec3 wish;    // a velocity over the ground plane, in world axes. It holds until changed
    bool wants_jump; // cleared once seen
    bool steered;    // it takes its wish at once, and leaves avoiding other steered characters to its driver
    bool ignores_commands; // a player that the game drives itself, or that is dead. Its wish is cleared once

    // How it moves, not counting the ground that carries it. Setting `velocity.z` launches it.
    sc_vec3 velocity;
    sc_vec3 push; // the part of its velocity that came from sc_push_character, and is dying away

    // What its last move found. The entities are colliders or characters, or none.
    bool grounded;
    float landing_speed; // m/s, in the tick that it lands; otherwise 0
    sc_entity ground, wall, ceiling;
    sc_vec3 ground_normal, wall_normal;

    // Crouching, climbing and swimming: settings, an input and results.
    float crouch;                 // its height while it crouches; 0 if it cannot
    float crouch_pace, swim_pace; // shares of its speed
    float climb_pace;             // a share of a ladder's speed; 0 if it cannot climb
    bool wants_crouch;            // it holds until changed
    bool crouching;               // it stays so until there is room to stand
    bool climbing, swimming;      // a climber's `wall_normal` points out of its ladder
    sc_entity ladder, water;      // what it climbs, and what it wades or swims in

    // The engine's own.
    sc_character_memory memory;
} sc_character;
SC_DECLARE_TYPE(sc_character);

// Adds a dash or a knockback, in m/s. Walking does not cancel it: on the ground it dies away after about
// 0.2 m for each m/s, and in the air it lasts longer. An upward part lifts the character off the ground.
void sc_push_character(sc_world *world, sc_entity character, sc_vec3 velocity);

// The capsule's height now, which is less while the character crouches.
static inline float sc_character_height(const sc_character *character) {
    bool is_low = character->crouch > 0 && character->crouching;
    return is_low ? sc_min(character->crouch, character->height) : character->height;
}

// The eye position: 0.2 m below the top of a character, or the position of anything else. It sinks and rises
// smoothly as a character crouches and stands.
sc_vec3 sc_eye_of(const sc_world *world, sc_entity entity);

// Makes an object of a level a character, as the `character` property does: its meshes stop being solid, and
// unless it is an empty, its origin moves to their bottom centre. Doing it twice changes nothing more.
sc_character *sc_make_character(sc_world *world, sc_entity entity);

// A character has jumped.
typedef struct sc_jump {
    sc_entity entity;
} sc_jump;
SC_DECLARE_TYPE(sc_jump);

// Sent for a landing at more than 1 m/s.
typedef struct sc_land {
    sc_entity entity, other; // the character, and its ground
    float speed;
} sc_land;
SC_DECLARE_TYPE(sc_land);
