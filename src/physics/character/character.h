// The kinematic character controller, as the rest of the physics sees it.
//
// The controller is built in layers, each of which uses only those before it:
//
//     surroundings.h  the obstacles near the capsule
//     slide.h         collide and slide, the plane solver, and depenetration
//     controller.h    ground contact, steps, moving platforms, and one character's move
//     system.c        every character of a world: wishes in, positions and events out
#pragma once

#include "physics/validate.h"
#include "world/store.h"

#include <scoria/physics.h>

#define SC_THINNEST_CHARACTER 0.02f // m of radius
#define SC_LARGEST_CHARACTER 100    // m
#define SC_FASTEST_CHARACTER 1000   // m/s
#define SC_CHARACTER_FRICTION 0.3f  // against bodies: low enough that they slide off

#define SC_HIGHEST_BANK 0.5f // m above the water that a swimmer can get onto
#define SC_DRAUGHT 0.72f     // of its height: how deep a swimmer's feet hang, with its head out

extern const sc_store sc_characters_store;

void sc_command_players(sc_world *world);
void sc_step_characters(sc_world *world);

// Where the character's path first bent at a wall in this tick. Returns false if it went straight.
bool sc_character_bend(const sc_world *world, sc_entity entity, sc_vec3 *feet);

// Moves a character for a mover that has just taken a new pose in the scene: along with it if it rides,
// and out of its way. Returns false if the character has nowhere to go.
bool sc_make_way(sc_world *world, sc_entity entity, sc_entity mover);

// Whether the character has not moved since it was made or teleported, and so does not know its ground.
static inline bool sc_is_newly_placed(const sc_character *character, const sc_transform *transform) {
    return !character->memory.has_moved || character->memory.teleports != transform->teleports;
}

static inline bool sc_has_valid_size(const sc_character *character) {
    return sc_in_range(character->radius, SC_THINNEST_CHARACTER, SC_LARGEST_CHARACTER) &&
           sc_in_range(character->height, 0, SC_LARGEST_CHARACTER);
}

// The degrees a second at which a mover turns the character that stands on it; 0 for any other entity.
float sc_turn_rate_of_ground(const sc_world *world, sc_entity entity);

static inline float sc_swimming_draught(const sc_character *character) {
    return SC_DRAUGHT * sc_max(character->height, 2 * character->radius);
}

// The character's capsule. A character that is lower than it is wide is a sphere.
static inline sc_shape sc_character_shape(const sc_character *character, sc_vec3 feet) {
    float half_axis = sc_max(sc_character_height(character) / 2 - character->radius, 0);
    sc_vec3 center = {feet.x, feet.y, feet.z + (half_axis + character->radius)};
    return (sc_shape){.kind = SC_SHAPE_CAPSULE,
                      .radius = character->radius,
                      .pose = {center, SC_NO_ROTATION},
                      .half_axis = {0, 0, half_axis}};
}

static inline sc_bounds sc_character_bounds(const sc_character *character, sc_vec3 feet) {
    const sc_shape shape = sc_character_shape(character, feet);
    return sc_bounds_around(shape.pose.position, sc_plus(shape.half_axis, sc_splat(shape.radius)));
}
