// The rigid bodies' private state, and the stages of their tick. step.c runs the stages.
#pragma once

#include "base/cpu.h"
#include "collide/aabb_tree.h"
#include "collide/compound.h"
#include "physics/bodies/broad_phase.h"
#include "physics/bodies/manifold.h"
#include "physics/bodies/mass.h"
#include "physics/bodies/mesh_patch.h"
#include "physics/bodies/solver.h"
#include "physics/systems.h"

#define SC_CONTACT_MARGIN 0.02f // m: shapes this near have a contact, ready for when they are pushed together
#define SC_FASTEST_BODY 1e5f    // m/s

enum { SC_TICKS_TO_SLEEP = 30 };

// A body is calm when it has barely moved for this many ticks. Among calm bodies and the level, nothing can
// cross the margin in that time. So they keep their contacts, with the gaps that the solver left in them,
// and look for new ones only once in so many ticks.
enum { SC_CALM_TICKS = 16 };

typedef SC_ARRAY(sc_contact) sc_contacts;
typedef SC_ARRAY(uint32_t) sc_entity_indices;

// This and its contacts are all that a body carries from tick to tick, besides its components.
typedef struct sc_body_memory {
    sc_entity entity;
    uint64_t colliders_hash; // of the colliders that `mass_properties` came from
    uint64_t settings_hash;  // of its sc_body as it fell asleep
    uint64_t joints_hash;    // of the joints that hold it; 0 without any
    sc_pose pose;            // where it was last seen
    sc_mass_properties mass_properties;
    sc_bounds bounds;                 // while asleep
    uint32_t next_asleep;             // an island sleeps as a ring of entity indices; SC_ABSENT while awake
    uint32_t still_ticks, calm_ticks; // for which it has been slow enough to sleep, and to keep its contacts

    float scaled_mass; // its mass in the solver's last tick: see mass_ratio.c
} sc_body_memory;

typedef struct sc_body_record {
    sc_body_memory memory;
    sc_contacts contacts;            // with obstacles, and with bodies of a higher index
    sc_entity_indices colliders;     // a cache, in the order of its family
    uint32_t piece_count;            // of all those colliders
    uint64_t own_revision, own_hash; // a cache: of the body's own collider, when that was last hashed
} sc_body_record;

// A body that is awake in this tick. Its number is also its slot in the solver.
typedef struct sc_awake_body {
    sc_body_record *record;
    sc_vec3 center;
    float mass, scaled_mass;
    uint32_t first_proxy, proxy_count;
    uint32_t first_contact, contact_count;
    uint32_t island;
    bool on_mover;       // one of its contacts is with something that moves
    bool has_high_ratio; // one is, or just was, with a far heavier or lighter body
    bool is_sunk;        // it is deep in an obstacle
    bool on_character;   // one is with a character
    bool is_drawn_on;    // a joint's motor or moving anchor keeps it from sleeping
    bool is_still;
} sc_awake_body;

// Each piece of a compound has a shape proxy and contacts of its own. They go by the collider's entity index,
// with the piece's number in the bits that no index uses.
enum { SC_PIECE_SHIFT = 26 };
static inline uint32_t sc_without_piece(uint32_t index) { return index & ((1u << SC_PIECE_SHIFT) - 1); }

// A shape proxy: one collider of an awake body, as the broad and narrow phases see it in this tick.
typedef struct sc_shape_proxy {
    sc_shape shape; // in world axes, with the body's centre of mass as the origin
    sc_vec3 center; // the centre of mass, in world space
    sc_vec3 travel; // how far the centre will go unless something stops it
    float swing;    // how much farther turning may take the surface
    float mass;
    sc_layer_filter filter;
    float friction, restitution;
    uint32_t index, slot; // of the collider's entity, and of the body
    bool is_calm;
} sc_shape_proxy;

// Scratch memory for one thread.
typedef struct sc_body_scratch {
    _Alignas(64) sc_contacts previous; // the current body's contacts in the last tick
    sc_words found, sorting;
    SC_ARRAY(sc_contact_candidate) candidates;
    sc_mesh_patch_scratch patches;
    sc_entity_indices woken;
    bool may_keep; // the current body is not due to look for new contacts
} sc_body_scratch;

// Two slots in the solver that sleep and wake together, though they have no contact.
typedef struct sc_island_link {
    uint32_t slot, other_slot;
} sc_island_link;

// The entities of one of the world's pages, with a bit for each in the words.
typedef struct sc_body_page {
    sc_body_record *records; // SC_PAGE of them, from when the page first has a body
    uint64_t bodies, awake;
    uint64_t colliders;        // that have been parts of bodies
    uint64_t dirty;            // bodies that the game may have changed
    uint64_t sleepers_changed; // not bits: the change time at which one last fell asleep or woke
    bool was_restored;         // so it is checked, changed or not
} sc_body_page;

typedef struct sc_bodies {
    sc_world *world;
    SC_ARRAY(sc_body_page) pages;
    uint32_t count;
    float gravity;
    uint64_t level_stamp; // the scene's static stamp, as of the last tick

    // Caches.
    sc_entity_indices owners; // by a collider's entity index, that of the body it was last part of
    uint64_t change_mark;
    bool was_restored; // any page
    sc_aabb_tree *sleepers;
    struct sc_joints *joints;
    bool has_joints;      // or a body remembers some
    bool links_are_stale; // a body or a joint has come or gone since the joints were listed

    // For one tick.
    const sc_physics_scene *scene;
    float mover_travel; // the farthest that any part of a mover went
    bool level_changed;
    SC_ARRAY(sc_awake_body) awake;
    SC_ARRAY(sc_shape_proxy) proxies;
    sc_entity_indices proxy_numbers; // by a collider's entity index; it may be left over from another tick
    sc_body_broad_phase broad_phase; // its boxes are numbered as `proxies` are
    sc_solver solver;
    SC_ARRAY(sc_island_link) wheel_links; // between vehicles and their ground

    sc_body_scratch *scratches;
    sc_shape_list shapes; // scratch, for computing mass properties
} sc_bodies;

static inline sc_bodies *sc_bodies_of(const sc_world *world) { return sc_store_of(world, &sc_bodies_store); }

static inline sc_bounds sc_bounds_swept(sc_bounds box, sc_vec3 travel) {
    return sc_bounds_union(box, (sc_bounds){sc_plus(box.min, travel), sc_plus(box.max, travel)});
}

// NULL if the index has no body.
static inline sc_body_record *sc_body_record_at(const sc_bodies *bodies, uint32_t index) {
    if (index / SC_PAGE >= bodies->pages.count) return NULL;
    const sc_body_page *page = &bodies->pages.items[index / SC_PAGE];
    return page->bodies & sc_bit_of(index) ? &page->records[index % SC_PAGE] : NULL;
}

// Each body's contacts lie in an allocation of their own, where the processor cannot foresee them. A loop
// over bodies calls this for one that is a few ahead.
enum { SC_PREFETCH_AHEAD = 4 };
static inline void sc_prefetch_contacts(const sc_body_record *record) {
    if (record->contacts.items) sc_prefetch(record->contacts.items, 3 * sizeof(sc_contact));
}

// store.c: a new record is awake, and has no pose or mass properties yet.
void sc_add_body_record(sc_bodies *bodies, sc_entity entity);
void sc_remove_body_record(sc_bodies *bodies, sc_body_record *record);

// resume.c: the store's `keep` and `resume`.
void sc_keep_bodies(const void *data, const struct sc_keeper *out);
void sc_resume_bodies(void *data, sc_world *world, const struct sc_patch *patch);

// sync.c: catches up with what the game has added, removed and written.
void sc_sync_bodies(sc_bodies *bodies);

// island.c
void sc_mark_asleep(sc_bodies *bodies, const sc_body_record *record); // whose memory says that it is
void sc_wake_island(sc_bodies *bodies, sc_body_record *record);
void sc_wake_near_obstacles(sc_bodies *bodies);
bool sc_wake_touched(sc_bodies *bodies); // returns whether any woke
void sc_sleep_islands(sc_bodies *bodies);
uint64_t sc_body_settings_hash(const sc_body *body);

// integrate.c: loading fills the awake list, the shape proxies and the solver's slots from the components.
// Integrating writes the solver's results back.
void sc_load_bodies(sc_bodies *bodies);
void sc_integrate_bodies(sc_bodies *bodies);

// narrow_phase.c, level_contacts.c and mesh_contacts.c
void sc_find_contacts(sc_bodies *bodies);
void sc_find_level_contacts(const sc_bodies *bodies, uint32_t number, sc_body_scratch *scratch);
void sc_sort_found_pairs(sc_body_scratch *scratch);
bool sc_collide_shape_proxies(const sc_shape_proxy *collider, const sc_shape_proxy *other, float margin,
                              sc_time_of_impact *toi, sc_manifold *manifold);

// The search for one collider's contacts with one obstacle, relative to its body's centre of mass.
typedef struct sc_obstacle_search {
    const sc_shape_proxy *collider;
    sc_body_scratch *scratch;
    const sc_proxy *proxy;
    sc_pose pose;   // of the obstacle as the tick began
    sc_vec3 travel; // of the collider, relative to the obstacle
    float margin;
} sc_obstacle_search;

// These add to the scratch's candidates.
void sc_collide_with_part(const sc_obstacle_search *near, const sc_shape *part);
void sc_collide_with_mesh(const sc_obstacle_search *near);

// Gives the collider's body a new contact, whose role, offset, slot and impulses are left unset.
sc_contact *sc_add_contact(const sc_bodies *bodies, const sc_shape_proxy *collider,
                           const sc_manifold *manifold, uint32_t other, float other_friction,
                           float other_restitution);
sc_contact *sc_keep_contact(const sc_bodies *bodies, const sc_shape_proxy *collider, const sc_contact *old);

// Sets `is_impact` on a new contact; call it once that has its impulses. `travel` is the colliders' relative
// motion in this tick, and `swing` is how much farther their rotation may take the surfaces.
void sc_flag_impact(sc_contact *contact, sc_vec3 travel, float swing);

sc_pose sc_pose_before_moving(const sc_proxy *proxy);

// How far a mover has carried a point that lay there as the tick began; zero for a static collider.
sc_vec3 sc_carried_by(const sc_proxy *proxy, sc_vec3 point);
float sc_travel_of(const sc_proxy *proxy); // the farthest that any of its points went in this tick

static inline bool sc_is_moving(const sc_proxy *proxy) {
    return proxy->role == SC_ROLE_MOVER &&
           sc_length_squared(proxy->velocity) + sc_length_squared(proxy->spin) > 0;
}

// mass_ratio.c: scales up the masses of light bodies that bear far heavier ones.
#define SC_HIGH_MASS_RATIO 20.0f // the ratio of masses at which that begins
void sc_scale_loaded_masses(sc_bodies *bodies);

// buoyancy.c: adds the water's lift, drag and added mass to a body that has just been loaded into the solver.
void sc_apply_buoyancy(sc_bodies *bodies, uint32_t slot, const sc_body *body);

// ccd.c: shortens `step`, the solver's move and rotation about the centre of mass, if it would tunnel.
// Returns whether an obstacle changed it.
bool sc_ccd_clamp(const sc_bodies *bodies, const sc_awake_body *awake, sc_pose *step);
