// The parts of the character controller that stand on collide and slide, and that system.c runs for each
// character.
#pragma once

#include "physics/character/slide.h"
#include "physics/character/surroundings.h"
#include "physics/scene/occupancy.h"

#include <scoria/physics/character.h>

// ---- Locomotion

// Updates the velocity for a tick, and returns how far the character then tries to move.
sc_vec3 sc_plan_motion(sc_character *character, float gravity, bool *jumped);

// ---- Ground contact
//
// A surface no steeper than the character's slope limit is ground. So is the edge of a step, however steep
// the normal there: at a steep contact, the controller probes ahead and down for the step's tread.

typedef enum sc_stance {
    SC_ON_EDGE, // with a walkable normal; or wedged in a gully
    SC_ON_FACE, // the ground goes on in the plane of the normal
    SC_ON_STEP, // against something steep that has a tread behind it
} sc_stance;

typedef struct sc_ground_contact {
    const sc_proxy *proxy; // NULL in the air
    sc_vec3 normal;        // of the ground; straight up on a step's edge or in a gully
    float tread;           // the height of the surface underfoot
    sc_stance stance;
} sc_ground_contact;

sc_step_limit sc_step_limit_of(const sc_surroundings *near, sc_vec3 feet,
                               const sc_ground_contact *ground_contact);

// Lifts the capsule over the low thing that holds it back, moves it by `offset`, and leaves it up there.
void sc_hop_over(sc_surroundings *near, sc_vec3 feet, sc_vec2 offset, const sc_capsule_obstacle *obstacle,
                 sc_step_limit limit, sc_slide *slide);

typedef struct sc_ground_snap {
    float depth;              // the most to go down
    float give;               // the most to slip sideways on the way
    sc_vec2 way;              // the move just walked; zero in the air
    sc_step_limit limit;      // for the tread of a step that the capsule lands on
    float former_height;      // of the feet on their last ground; SC_HUGE after a flight
    sc_ground_contact former; // what they stood on there
} sc_ground_snap;

// Lowers the capsule until it stands. If there is no ground, the capsule is left as low as it got.
sc_ground_contact sc_snap_to_ground(sc_surroundings *near, sc_vec3 *feet, sc_ground_snap snap);

// ---- A tick's move: walking while the character has ground, and through the air while it has none

typedef struct sc_character_move {
    // Given, and changed by the move.
    sc_vec3 feet;
    sc_ground_contact ground_contact;

    // Results, which start as zero.
    sc_vec2 lost;                             // the part of the offset that walls took away
    const sc_proxy *ceiling;                  // what stopped the rise
    sc_capsule_obstacle walls[SC_MOST_WALLS]; // the last contact with each owner in the way, even a step
    uint32_t wall_count;
    sc_capsule_obstacle wall; // the last that took away motion; its proxy is NULL if none
    sc_vec3 bend;             // where the feet were at the first such wall
} sc_character_move;

// On the ground, the height of `offset` is not used: it says how far to fall if the ground ends.
void sc_move_character(sc_surroundings *near, sc_character_move *move, sc_vec3 offset);

// ---- The free-space cache
//
// A character in the open remembers a disc of level floor with nothing static on it, and skips the level
// while it stays inside. Where it stands still, the disc is a point. Saves know the disc by its field names
// in sc_character_memory, which begin with `clearing`.

// The AABB of all static colliders that have changed in this tick.
sc_bounds sc_static_changes(const sc_physics_scene *scene);

// Forgets the disc if the level there or the character may have changed. Call it in every tick.
void sc_free_space_check(sc_character *character, sc_bounds changes, uint32_t now);

// Whether a walk from `feet` of at most this length stays in the disc.
bool sc_free_space_contains(const sc_character *character, sc_vec3 feet, float length);

// Looks for a free disc around a character that has just made a full move, and ended at `feet`.
void sc_free_space_find(sc_surroundings *near, sc_character *character, sc_vec3 feet,
                        const sc_ground_contact *ground_contact, uint32_t now);

// ---- Moving platforms: a mover, a body, or a collider that the game moves

#define SC_FASTEST_STATIC_RIDE 60.0f // m/s: any faster, and the game has put the ground somewhere else

// How far a point moves with a solid that goes from one pose to another.
sc_vec3 sc_offset_of_rider(sc_pose before, sc_pose after, sc_vec3 point);

// The proxy that the character stood on, if it is still there.
const sc_proxy *sc_ground_of(const sc_physics_scene *scene, const sc_character *character);

// Where a grounded character touches its ground.
static inline sc_vec3 sc_sole_of(const sc_character *character, sc_vec3 feet) {
    return sc_along(feet, sc_minus(SC_UP, character->ground_normal), character->radius);
}

// The velocity of a solid at a point. `ridden` is how far it has just carried the character, which is all
// that tells of a collider that the game moves.
sc_vec3 sc_ground_velocity(const sc_world *world, const sc_proxy *ground, sc_vec3 point, sc_vec3 ridden);

// Carries the character along with the point of the ground that it stood on, as far as nothing is in the way.
// Returns how far that point moved.
sc_vec3 sc_ride_ground(sc_surroundings *near, const sc_physics_scene *scene, sc_entity entity,
                       sc_character *character, sc_transform *transform);

// Does the work of sc_make_way, with `near` as scratch memory.
bool sc_yield_to_mover(sc_surroundings *near, sc_world *world, sc_entity entity, sc_entity mover);

// ---- Move jobs
//
// A job moves one character for one tick. It reads only the scene and writes only its own character, so any
// number can run at once.

// A character pressing on a body.
typedef struct sc_body_press {
    sc_entity body;
    sc_vec3 point, direction;
} sc_body_press;

typedef struct sc_move_job {
    sc_entity entity;
    sc_character *character;
    sc_transform *transform;
    sc_vec3 offset; // how far the character means to move

    // Results.
    bool is_pinned; // its ground is rising, and a ceiling keeps it from going along
    bool bent;
    sc_vec3 bend;
    uint32_t press_count;
    sc_body_press presses[SC_MOST_WALLS];
} sc_move_job;

// What all the move jobs of a tick share.
typedef struct sc_move_context {
    const sc_world *world;
    const sc_physics_scene *scene;
    uint32_t now;
    float gravity;
    bool has_ladders, has_water;
    sc_occupancy unsteered; // movers, bodies and the characters that are not steered
} sc_move_context;

void sc_run_move_job(const sc_move_context *shared, sc_surroundings *near, sc_move_job *job);

// ---- Crouching, ladders and water
//
// The planning functions decide whether the character crouches, climbs or swims in this tick. They run before
// sc_plan_motion, on any thread, and do not look at other characters. Two return whether it has jumped.

void sc_plan_crouching(const sc_move_context *shared, sc_surroundings *near, const sc_move_job *job);
bool sc_plan_climbing(const sc_move_context *shared, const sc_move_job *job);
bool sc_plan_swimming(const sc_move_context *shared, const sc_move_job *job);

// These take the place of sc_move_character.
void sc_climb(const sc_move_context *shared, sc_surroundings *near, const sc_move_job *job,
              sc_character_move *move);
void sc_swim(sc_surroundings *near, sc_character_move *move, sc_vec3 offset);

// Takes hold of the ladder under the edge that the character has just left, going this way, if there is one.
void sc_catch_ladder(const sc_move_context *shared, const sc_move_job *job, sc_vec3 way);
