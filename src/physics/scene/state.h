// The inside of the scene, for the files that keep it and search it.
#pragma once

#include "physics/scene/character_grid.h"
#include "physics/scene/geometry.h"
#include "physics/scene/scene.h"
#include "world/store.h"

// The roles that have a tree, and the two kinds of character, which have a grid.
enum { SC_STATIC_TREE, SC_MOVER_TREE, SC_BODY_TREE, SC_TRIGGER_TREE, SC_TREE_COUNT };
enum { SC_FREE_GRID, SC_STEERED_GRID, SC_GRID_COUNT };

// For sc_broad_phase_query: with SC_ROLE_CHARACTER, leaves out those that are steered.
enum { SC_BUT_NOT_STEERED = 256 };

// What the scene knows of an entity. `solid.role` is 0 if it has no solid.
typedef struct sc_scene_entry {
    sc_proxy solid;
    uint32_t grid_slot; // of a character, in `added`
    bool steered;
    sc_pose pose; // the transform that it was placed by
    sc_vec3 scale;
    sc_collider collider; // that it was made from,
    sc_asset mesh;        // with this mesh
    sc_vec3 offset;       // at this offset
    sc_vec3 center;       // of the shape, in the entity's axes
    uint64_t geometry;    // its key in the cache, or 0
    uint64_t stamp;       // a hash of the solid, if it is static or a mover's; otherwise 0
    sc_entity parent;     // as last seen
    bool refused;         // it has an absurd value, and the user has been told
} sc_scene_entry;

// The components that decide roles.
enum { SC_BODY_BITS, SC_MOVER_BITS, SC_CHARACTER_BITS, SC_TRIGGER_BITS, SC_DECIDING_COUNT };

// A bit for each entity of a page.
typedef struct sc_scene_page {
    uint64_t members[SC_DECIDING_COUNT];
    uint64_t present;     // it has a solid, or is refused one
    uint64_t watched;     // it is a trigger, or something that triggers notice
    uint64_t unpublished; // its stamp may differ from the published one
} sc_scene_page;

// An entity as the last list of changes left it.
typedef struct sc_published {
    sc_bounds bounds;
    uint64_t stamp; // with its role in the low bits; 0 if it was neither static nor a mover's
} sc_published;

struct sc_physics_scene {
    SC_ARRAY(sc_scene_entry) entries; // by entity index
    SC_ARRAY(sc_scene_page) pages;
    sc_geometry_cache geometry;
    sc_tree *trees[SC_TREE_COUNT];
    sc_grid grids[SC_GRID_COUNT];
    bool grids_are_stale;
    uint64_t mark;
    uint64_t static_stamp;

    SC_ARRAY(sc_published) published; // by entity index. This alone is state
    SC_ARRAY(sc_scene_change) changes;
    bool has_unpublished;
};

extern const sc_store sc_scene_store;

sc_physics_scene *sc_scene_to_change(sc_world *world);

// Makes an entity's entry anew from its components.
void sc_scene_refresh(sc_physics_scene *scene, sc_world *world, uint32_t index);

// The same, when no component but the transform has changed.
void sc_scene_follow(sc_physics_scene *scene, sc_world *world, uint32_t index, const sc_transform *transform);

// The same, for an enabled character.
void sc_scene_refresh_character(sc_physics_scene *scene, sc_entity entity, const sc_character *character,
                                const sc_transform *transform);

// The same, when it has only moved. Any number of threads may do this, while none searches the scene.
// Afterwards, sort the characters.
void sc_scene_move_character(sc_physics_scene *scene, uint32_t index, const sc_character *character,
                             sc_vec3 feet);
void sc_scene_sort_characters(sc_physics_scene *scene);

// The system that works out sc_proxy_changes_of.
void sc_publish_changes(sc_world *world);

static inline int sc_tree_for(sc_role role) {
    return role == SC_ROLE_TRIGGER ? SC_TRIGGER_TREE : __builtin_ctz(role);
}
