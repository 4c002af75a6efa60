// Turns a collider into a shape. Hulls and triangle meshes are built once for each mesh and scale.
#pragma once

#include "base/hash.h"
#include "base/memory.h"

#include <scoria/asset.h>
#include <scoria/physics/collider.h>

// Starts as {0}.
typedef struct sc_geometry_cache {
    SC_ARRAY(struct sc_geometry) built;
    sc_map places; // by key
    uint32_t idle; // how many have no user
} sc_geometry_cache;

// All that decides a collider's shape.
typedef struct sc_fitting {
    sc_collider_shape kind; // neither auto nor none
    sc_asset asset;
    const sc_mesh *mesh; // may be NULL for a box, sphere or capsule
    sc_bounds box;       // before the scale
    sc_vec3 scale;
    sc_vec3 offset; // after it
} sc_fitting;

// The shape in its entity's axes. `key` is set to what it uses of the cache, or to 0.
sc_shape sc_fit_shape(sc_geometry_cache *cache, const sc_fitting *fitting, uint64_t *key);

// Ends a use that sc_fit_shape began.
void sc_geometry_let_go(sc_geometry_cache *cache, uint64_t key);

// Frees what has no user, once there is much of it.
void sc_geometry_tidy(sc_geometry_cache *cache);
void sc_geometry_release(sc_geometry_cache *cache);
