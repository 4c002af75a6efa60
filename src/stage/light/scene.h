// What is drawn and stands still, in a form that rays can be cast at: instances of meshes whose triangles
// each have one colour, and the lamps and the sky that light them.
#pragma once

#include "base/hash.h"
#include "base/memory.h"
#include "collide/aabb_tree.h"
#include "stage/light/sources.h"

#include <scoria/asset.h>

// How a triangle answers to light.
typedef struct sc_triangle_paint {
    uint8_t albedo[3];  // the square roots, out of 255
    bool is_opaque : 1; // others stop no ray
    bool is_two_sided : 1;
} sc_triangle_paint;

// A mesh in one material, or in its own.
typedef struct sc_painted_mesh {
    const sc_mesh *source;
    sc_asset material;
    uint64_t hash; // of its triangles and materials
    bool glows;

    // Made part by part, by sc_light_scene_prepare.
    uint32_t triangles_ready;
    SC_ARRAY(sc_triangle_mesh *) parts;
    sc_triangle_paint *paints;
    sc_vec3 *glow; // the radiance of each triangle, if it `glows`
} sc_painted_mesh;

typedef struct sc_light_instance {
    const sc_painted_mesh *mesh;
    sc_affine to_world;
    sc_mat3 to_local;
    sc_bounds bounds;
    sc_sphere sphere;
    uint64_t hash;
} sc_light_instance;

typedef SC_ARRAY(sc_placed_lamp) sc_placed_lamps;

// Starts as {0}.
typedef struct sc_light_scene {
    SC_ARRAY(sc_light_instance) instances;
    sc_aabb_tree *tree;
    sc_placed_lamps lamps; // with the suns
    sc_sky sky;
    sc_panorama panorama;

    const sc_library *library;
    SC_ARRAY(sc_painted_mesh *) meshes;
    uint32_t meshes_ready;
    SC_ARRAY(struct sc_thumbnail *) thumbnails;
    sc_map mesh_places, thumbnail_places;
} sc_light_scene;

void sc_light_scene_release(sc_light_scene *scene);

// Each of these replaces its part of the scene with the world's. `fixed` has a bit for each entity that
// stands still; NULL stands for all but characters and what they hold.
void sc_light_scene_read_meshes(sc_light_scene *scene, const sc_world *world, const sc_words *fixed);
void sc_light_scene_read_lamps(sc_light_scene *scene, const sc_world *world, const sc_words *fixed,
                               bool daylight);

// ---- paint.c

const sc_painted_mesh *sc_painted_mesh_of(sc_light_scene *scene, const sc_mesh *source, sc_asset name,
                                          sc_asset material);
void sc_release_painted_meshes(sc_light_scene *scene);

// Does a piece of the work that rays need, or returns false if none is left.
bool sc_light_scene_prepare(sc_light_scene *scene);

// ---- Queries, on any number of threads

enum { SC_TRIANGLES_PER_PART = 1 << 16 }; // whose BVH is built within a frame or two

typedef struct sc_light_hit {
    float distance;
    sc_vec3 point, normal; // the normal faces the ray
    uint32_t instance, triangle;
} sc_light_hit;

bool sc_light_raycast(const sc_light_scene *scene, sc_ray ray, sc_light_hit *hit);
bool sc_light_is_blocked(const sc_light_scene *scene, sc_vec3 from, sc_vec3 to);
bool sc_light_scene_touches(const sc_light_scene *scene, sc_bounds box); // it may err toward yes

// These two pass through the lamp's housing, and start as far from it as its shadow map does.
bool sc_lamp_raycast(const sc_light_scene *scene, const sc_placed_lamp *lamp, sc_vec3 direction,
                     sc_light_hit *hit);
bool sc_lamp_sees(const sc_light_scene *scene, const sc_placed_lamp *lamp, const sc_light_hit *hit);

sc_triangle sc_light_triangle(const sc_light_instance *instance, uint32_t index); // in the world
sc_triangle_paint sc_paint_at(const sc_light_scene *scene, const sc_light_hit *hit);
sc_vec3 sc_albedo_at(const sc_light_scene *scene, const sc_light_hit *hit);
sc_vec3 sc_glow_at(const sc_light_scene *scene, const sc_light_hit *hit);
bool sc_hit_is_from_behind(const sc_light_scene *scene, const sc_light_hit *hit);

#define SC_SURFACE_OFFSET 0.01f // metres off a surface, from where a ray does not meet it again

static inline sc_vec3 sc_above_hit(const sc_light_hit *hit) {
    return sc_along(hit->point, hit->normal, SC_SURFACE_OFFSET);
}

// A child's pose is worked out again in a level's first tick, with other rounding than when it was packed. So
// a hash takes positions and axes only to about a millimetre.
static inline uint64_t sc_hash_roughly(uint64_t hash, sc_vec3 vector) {
    const float rounded[] = {roundf(vector.x * 1024) + 0.0f, roundf(vector.y * 1024) + 0.0f,
                             roundf(vector.z * 1024) + 0.0f}; // the sums turn -0 into 0
    return sc_hash_bytes(hash, rounded, sizeof rounded);
}
