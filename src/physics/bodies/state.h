// What the engine keeps about rigid bodies, and the stages of their tick, in order.
#pragma once

#include "base/cpu.h"
#include "collide/tree.h"
#include "physics/bodies/bodies.h"
#include "physics/bodies/mass.h"
#include "physics/bodies/neighbours.h"
#include "physics/bodies/seams.h"
#include "physics/bodies/solver.h"

#define SC_CONTACT_MARGIN 0.02f // m: shapes this near have a contact, ready for when they are pushed together
#define SC_FASTEST_BODY 1e5f    // m/s

enum { SC_TICKS_TO_SLEEP = 30 };

// A body is calm when it has barely moved for this many ticks. Among calm bodies and the level, nothing can
// cross the margin in that time. So they keep their contacts, with the gaps that the solver left in them,
// and look for new ones only once in so many ticks.
enum { SC_CALM_TICKS = 16 };

typedef SC_ARRAY(sc_contact) sc_contacts;
typedef SC_ARRAY(uint32_t) sc_indices;

// With its contacts, this is all that a body carries from tick to tick besides its components.
typedef struct sc_body_memory {
    sc_entity entity;
    uint64_t build_hash;    // of what `bulk` was measured from
    uint64_t settings_hash; // of its sc_body as it fell asleep
    sc_pose pose;           // where it was last seen
    sc_bulk bulk;
    sc_bounds bounds;                 // while asleep
    uint32_t next_asleep;             // an island sleeps as a ring of entity indices; SC_ABSENT while awake
    uint32_t still_ticks, calm_ticks; // for which it has been slow enough to sleep, and to keep its contacts

    float felt_mass; // what the solver last took it to weigh
} sc_body_memory;

typedef struct sc_rigid {
    sc_body_memory memory;
    sc_contacts contacts; // with obstacles, and with bodies of a higher index
    sc_indices colliders; // a cache, in the order of its family
} sc_rigid;

// A body that is awake in this tick. Its number is also its slot in the solver.
typedef struct sc_awake {
    sc_rigid *rigid;
    sc_vec3 center;
    float mass, felt_mass;
    uint32_t first_piece, piece_count;
    uint32_t first_contact, contact_count;
    uint32_t island;
    bool on_mover;     // one of its contacts is with something that moves
    bool is_lopsided;  // one is with a far heavier or lighter body, or was until now
    bool is_sunk;      // it is deep in an obstacle
    bool on_character; // one is with a character
    bool is_still;
} sc_awake;

// A collider of such a body.
typedef struct sc_piece {
    sc_shape shape; // in world axes, with the body's centre of mass as the origin
    sc_vec3 center; // of that mass
    sc_vec3 travel; // how far the centre will go unless something stops it
    float swing;    // how much farther turning may take the surface
    float mass;
    sc_layer_filter filter;
    float friction, bounce;
    uint32_t index, slot; // of the collider's entity, and of the body
    bool is_calm;
} sc_piece;

// Scratch memory for one thread.
typedef struct sc_workbench {
    _Alignas(64) sc_contacts previous; // of the body in hand
    sc_words found, scratch;
    SC_ARRAY(sc_touch) touches;
    sc_indices woken;
    bool may_keep; // it is not that body's turn to look for new contacts
} sc_workbench;

// The entities of one of the world's pages, with a bit for each in the words.
typedef struct sc_body_page {
    sc_rigid *rigids; // SC_PAGE of them, from when the page first has a body
    uint64_t bodies, awake;
    uint64_t colliders; // that have been parts of bodies
    uint64_t suspects;  // bodies that the game may have changed
} sc_body_page;

typedef struct sc_bodies {
    sc_world *world;
    SC_ARRAY(sc_body_page) pages;
    uint32_t count;
    float gravity;
    uint64_t level_stamp; // the scene's static stamp, as of the last tick

    // Caches.
    sc_indices owners; // by a collider's entity index, that of the body it was last part of
    uint64_t change_mark;
    sc_tree *sleepers;

    // For one tick.
    const sc_physics_scene *scene;
    float mover_travel; // the farthest that any part of a mover went
    bool level_changed;
    SC_ARRAY(sc_awake) awake;
    SC_ARRAY(sc_piece) pieces;
    sc_indices piece_numbers; // by a collider's entity index; it may be left over from another tick
    sc_neighbours neighbours; // its boxes go with the pieces
    sc_solver solver;

    sc_workbench *workbenches;
    sc_indices new_colliders;
} sc_bodies;

static inline sc_bodies *sc_bodies_of(const sc_world *world) { return sc_store_of(world, &sc_bodies_store); }

// The rotation by a vector of radians.
static inline sc_quat sc_turn_by(sc_vec3 turn) {
    float angle = sc_length(turn);
    if (angle > 0.05f) return sc_quat_about(sc_scaled(turn, 1 / angle), angle);
    sc_vec3 axis = sc_scaled(turn, 0.5f - angle * angle / 48); // Taylor's series is exact to a float here
    return (sc_quat){axis.x, axis.y, axis.z, 1 - angle * angle / 8};
}

static inline sc_bounds sc_bounds_swept(sc_bounds box, sc_vec3 travel) {
    return sc_bounds_union(box, (sc_bounds){sc_plus(box.min, travel), sc_plus(box.max, travel)});
}

// NULL if the index has no body.
static inline sc_rigid *sc_rigid_at(const sc_bodies *bodies, uint32_t index) {
    if (index / SC_PAGE >= bodies->pages.count) return NULL;
    const sc_body_page *page = &bodies->pages.items[index / SC_PAGE];
    return page->bodies & sc_bit_of(index) ? &page->rigids[index % SC_PAGE] : NULL;
}

// Each body's contacts lie in an allocation of their own, where the processor cannot foresee them. A loop
// over bodies calls this for one that is a few ahead.
enum { SC_PREFETCH_AHEAD = 4 };
static inline void sc_prefetch_contacts(const sc_rigid *rigid) {
    if (rigid->contacts.items) sc_prefetch(rigid->contacts.items, 3 * sizeof(sc_contact));
}

// store.c: a new record is awake, and knows nothing yet of its pose or shape.
void sc_admit_body(sc_bodies *bodies, sc_entity entity);
void sc_dismiss_body(sc_bodies *bodies, sc_rigid *rigid);

// changes.c: catches up with what the game has added, removed and written.
void sc_notice_changes(sc_bodies *bodies);
void sc_list_colliders(const sc_world *world, sc_entity body, sc_indices *colliders);

// vet.c: puts right what is NaN or absurd, with a warning. Returns whether it changed the transform.
bool sc_vet_body(sc_world *world, sc_entity entity, sc_pose last_pose);

// sleep.c
void sc_wake_island(sc_bodies *bodies, sc_rigid *rigid);
void sc_wake_near_obstacles(sc_bodies *bodies);
bool sc_wake_touched(sc_bodies *bodies); // returns whether any woke
void sc_rest_islands(sc_bodies *bodies);
uint64_t sc_settings_hash(const sc_body *body);

// motion.c: from the components to the awake list, pieces and solver slots; and back.
void sc_load_bodies(sc_bodies *bodies);
void sc_move_bodies(sc_bodies *bodies);

// contacts.c and obstacles.c
void sc_find_contacts(sc_bodies *bodies);
void sc_touch_obstacles(const sc_bodies *bodies, uint32_t number, sc_workbench *workbench);
void sc_sort_found(sc_workbench *workbench);
bool sc_pieces_touch(const sc_piece *piece, const sc_piece *other, float margin, sc_meeting *meeting,
                     sc_manifold *manifold);

// Gives the body in hand a contact with an obstacle or a piece. Its role, offset, slot and impulses are left
// unset.
sc_contact *sc_add_contact(const sc_bodies *bodies, const sc_piece *piece, const sc_manifold *manifold,
                           uint32_t other, float other_friction, float other_bounce);
sc_contact *sc_keep_contact(const sc_bodies *bodies, const sc_piece *piece, const sc_contact *old);
void sc_inherit_impulses(sc_contact *contact, const sc_contact *old); // `old` may be NULL

// Then this, with how the two move against each other.
void sc_foresee_blow(sc_contact *contact, sc_vec3 travel, float swing);

// How far a mover has carried a point that lay there as the tick began; zero for what is still.
sc_vec3 sc_carried_by(const sc_proxy *solid, sc_vec3 point);
float sc_travel_of(const sc_proxy *solid); // no point of it went farther

static inline bool sc_is_moving(const sc_proxy *solid) {
    return solid->role == SC_ROLE_MOVER &&
           sc_length_squared(solid->velocity) + sc_length_squared(solid->spin) > 0;
}

// loads.c: lets light bodies bear far heavier ones.
#define SC_LOPSIDED 20.0f // the ratio of masses at which that begins
void sc_share_loads(sc_bodies *bodies);

// barrier.c: `step` is how the solver moved and turned the body about its centre. Returns whether an obstacle
// has changed it.
bool sc_stop_at_obstacles(const sc_bodies *bodies, const sc_awake *awake, sc_pose *step);
