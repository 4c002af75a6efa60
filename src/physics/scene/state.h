// The inside of the physics scene, for the files that update and query it.
#pragma once

#include "base/hash.h"
#include "base/memory.h"
#include "collide/aabb_tree.h"
#include "physics/scene/scene.h"
#include "world/store.h"

#include <scoria/asset.h>
#include <scoria/physics/collider.h>

// ---- The characters' broad phase
//
// Characters are many, alike in size and all on the move, so sorting them afresh into a uniform grid costs
// less than keeping a tree. The grid wraps round, and so covers any area.

typedef struct sc_character_grid_item {
    sc_bounds bounds;
    uint32_t id;
    uint32_t cell; // the grid's own
} sc_character_grid_item;

// Starts as {0}. To fill it, empty `added`, push to it, and call sc_character_grid_sort.
typedef struct sc_character_grid {
    SC_ARRAY(sc_character_grid_item) added;
    SC_ARRAY(sc_character_grid_item) sorted; // by cell; those too wide for one come last
    SC_ARRAY(uint32_t) starts;               // of each cell in `sorted`
    uint32_t side;                           // in cells; a power of two
    uint32_t layers;                         // that any is on; whoever fills it keeps this
    float widest;                            // half the width of the widest that is in a cell
} sc_character_grid;

void sc_character_grid_sort(sc_character_grid *grid);
void sc_character_grid_release(sc_character_grid *grid);

// Visits the items that touch the box, until the visitor stops it.
void sc_character_grid_query(const sc_character_grid *grid, sc_bounds box, sc_aabb_tree_visitor *visit,
                             void *context);

// ---- Colliders' shapes. Hulls, compounds and triangle meshes are built once for each mesh and scale

// Starts as {0}.
typedef struct sc_geometry_cache {
    SC_ARRAY(struct sc_geometry) built;
    sc_map places; // by key
    uint32_t idle; // how many have no user
} sc_geometry_cache;

// All that decides a collider's shape.
typedef struct sc_collider_fit {
    sc_collider_shape kind; // neither auto nor none
    sc_asset asset;
    const sc_mesh *mesh; // may be NULL for a box, sphere, capsule or cylinder
    bool on_body;        // so a mesh is cut into convex pieces
    sc_bounds box;       // before the scale
    sc_vec3 scale;
    sc_vec3 offset; // after the scale
} sc_collider_fit;

// The shape in its entity's axes. `key` is set to what it uses of the cache, or to 0.
sc_shape sc_fit_shape(sc_geometry_cache *cache, const sc_collider_fit *fitting, uint64_t *key);

// The same without changing the cache. What the cache lacks is built in `spare`, for the caller to release.
sc_shape sc_peek_shape(const sc_geometry_cache *cache, const sc_collider_fit *fitting,
                       sc_geometry_cache *spare);

// How many of the three dimensions the shape would have some size in.
int sc_fit_dimensions(const sc_collider_fit *fitting);

// Ends a use that sc_fit_shape began.
void sc_geometry_unref(sc_geometry_cache *cache, uint64_t key);

// Frees the hulls and meshes that have no user, once there are many.
void sc_geometry_evict(sc_geometry_cache *cache);
void sc_geometry_release(sc_geometry_cache *cache);

// ---- The scene

// The roles that have a tree, and the two kinds of character, which have a grid.
enum { SC_STATIC_TREE, SC_MOVER_TREE, SC_BODY_TREE, SC_TRIGGER_TREE, SC_TREE_COUNT };
enum { SC_FREE_GRID, SC_STEERED_GRID, SC_GRID_COUNT };

// For sc_broad_phase_query: with SC_ROLE_CHARACTER, leaves out those that are steered.
enum { SC_BUT_NOT_STEERED = 256 };

// What the scene knows of an entity. `proxy.role` is 0 if the entity has no proxy.
typedef struct sc_scene_entry {
    sc_proxy proxy;
    uint32_t grid_slot; // of a character, in `added`
    bool steered;
    sc_pose pose; // the transform that it was placed by
    sc_vec3 scale;
    sc_collider collider; // that it was made from,
    sc_asset mesh;        // with this mesh
    sc_vec3 offset;       // at this offset
    sc_vec3 center;       // of the shape, in the entity's axes
    sc_quat tilt;         // of a cylinder, likewise
    uint64_t geometry;    // its key in the cache, or 0
    uint64_t stamp;       // a hash of the proxy, if it is static or a mover's; otherwise 0
    sc_entity parent;     // as last seen
    bool is_unsolid;      // its collider gives it no proxy, wherever it is
    bool refused;         // it has an absurd value, and the user has been told
} sc_scene_entry;

// The components that decide roles.
enum {
    SC_BODY_BITS,
    SC_MOVER_BITS,
    SC_CHARACTER_BITS,
    SC_TRIGGER_BITS,
    SC_KEYFRAMED_BITS,
    SC_DECIDING_COUNT
};

// A bit for each entity of a page.
typedef struct sc_scene_page {
    uint64_t members[SC_DECIDING_COUNT];
    uint64_t present;      // it has a proxy, or is refused one
    uint64_t watched;      // it is a trigger, or something that triggers notice
    uint64_t unpublished;  // its stamp may differ from the published one
    uint64_t published;    // it was static or a mover's in the last list of changes
    uint64_t published_at; // not bits: the change time of the page's published proxies
} sc_scene_page;

// An entity as the last list of changes left it.
typedef struct sc_published_proxy {
    sc_bounds bounds;
    uint64_t stamp; // with its role in the low bits
} sc_published_proxy;

struct sc_physics_scene {
    SC_ARRAY(sc_scene_entry) entries; // by entity index
    SC_ARRAY(sc_scene_page) pages;
    sc_geometry_cache geometry;
    sc_aabb_tree *trees[SC_TREE_COUNT];
    sc_character_grid grids[SC_GRID_COUNT];
    bool grids_are_stale;
    uint64_t mark;
    uint64_t static_stamp, last_revision;

    SC_ARRAY(sc_published_proxy) published; // by entity index. This alone is state
    SC_ARRAY(sc_scene_change) changes;
    bool has_unpublished;
};

extern const sc_store sc_scene_store;

sc_physics_scene *sc_scene_to_change(sc_world *world);

// Makes an entity's entry anew from its components.
void sc_scene_refresh(sc_physics_scene *scene, sc_world *world, uint32_t index);

// Updates an entry when no component but the transform has changed.
void sc_scene_follow(sc_physics_scene *scene, sc_world *world, uint32_t index, const sc_transform *transform);

// Updates the entry of an enabled character.
void sc_scene_refresh_character(sc_physics_scene *scene, sc_entity entity, const sc_character *character,
                                const sc_transform *transform);

// Updates the entry of a character that has only moved. Any number of threads may do this, while none queries
// the scene. Call sc_scene_sort_characters afterwards.
void sc_scene_move_character(sc_physics_scene *scene, uint32_t index, const sc_character *character,
                             sc_vec3 feet);
void sc_scene_sort_characters(sc_physics_scene *scene);

// The system that works out sc_proxy_changes_of.
void sc_publish_proxy_changes(sc_world *world);

static inline int sc_aabb_tree_for(sc_role role) {
    return role == SC_ROLE_TRIGGER ? SC_TRIGGER_TREE : __builtin_ctz(role);
}
