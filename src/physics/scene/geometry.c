// Fits a shape to a collider, and caches the hulls, compounds and triangle meshes that shapes share.
#include "collide/compound.h"
#include "physics/scene/state.h"

#define NO_EXTENT 1e-4f     // m of half size: what is thinner cannot be seen
#define NEARLY_SQUARE 0.05f // the share by which the two widths of a modelled cylinder may differ

enum { MOST_IDLE = 64 }; // enough that things which come and go, like shots, find theirs still built

typedef struct sc_geometry {
    uint64_t key;
    uint32_t users;
    sc_hull *hull; // one of these three; or none, for the decomposition of a mesh that is convex
    sc_compound *compound;
    sc_triangle_mesh *mesh;
} sc_geometry;

// A mirrored mesh has its triangles turned over, so that they still run counter-clockwise from outside.
static sc_triangle_mesh *build_mesh(const sc_mesh *source, const sc_vec3 *vertices, bool mirrored) {
    uint32_t *indices = SC_NEW(uint32_t, (size_t)source->triangle_count * 3);
    memcpy(indices, source->indices, (size_t)source->triangle_count * 3 * sizeof *indices);
    for (size_t i = 0; mirrored && i < source->triangle_count; i++)
        SC_SWAP(indices[3 * i], indices[3 * i + 1]);

    sc_triangle_mesh *mesh = sc_triangle_mesh_create(
        &(sc_triangle_mesh_desc){vertices, source->vertex_count, indices, source->triangle_count});
    free(indices);
    return mesh;
}

static sc_geometry build(const sc_collider_fit *fitting, uint64_t key) {
    const sc_mesh *source = fitting->mesh;
    sc_vec3 scale = fitting->scale;
    sc_vec3 *vertices = SC_NEW(sc_vec3, source->vertex_count);
    for (uint32_t i = 0; i < source->vertex_count; i++) vertices[i] = sc_times(source->positions[i], scale);

    sc_geometry geometry = {.key = key};
    if (fitting->kind == SC_COLLIDER_HULL || fitting->on_body)
        geometry.hull =
            sc_hull_create(&(sc_hull_desc){.points = vertices, .point_count = source->vertex_count});
    else
        geometry.mesh = build_mesh(source, vertices, scale.x * scale.y * scale.z < 0);
    free(vertices);
    return geometry;
}

static bool wants_pieces(const sc_collider_fit *fitting) {
    return fitting->kind == SC_COLLIDER_MESH && fitting->on_body;
}

static uint64_t key_of(const sc_collider_fit *fitting) {
    uint64_t key =
        sc_hash_word(fitting->asset.name.hash, wants_pieces(fitting) ? SC_COLLIDER_AUTO : fitting->kind);
    return sc_hash_bytes(key, &fitting->scale, sizeof fitting->scale) | 1;
}

static sc_geometry *find(const sc_geometry_cache *cache, uint64_t key) {
    uint32_t place = sc_map_get(&cache->places, key);
    return place == SC_ABSENT ? NULL : &cache->built.items[place];
}

static sc_geometry *add(sc_geometry_cache *cache, sc_geometry geometry) {
    sc_map_set(&cache->places, geometry.key, cache->built.count);
    SC_PUSH(cache->built, geometry);
    cache->idle++;
    return &SC_LAST(cache->built);
}

// Decomposing takes far longer than scaling, so it is done once for each mesh, and kept. NULL if it is
// convex.
static const sc_compound *decomposition_of(sc_geometry_cache *cache, const sc_collider_fit *fitting) {
    uint64_t key = sc_hash_word(fitting->asset.name.hash, SC_COLLIDER_NONE) | 1;
    sc_geometry *known = find(cache, key);
    if (known) return known->compound;
    const sc_mesh *mesh = fitting->mesh;
    sc_compound *pieces = sc_decompose(
        &(sc_triangle_mesh_desc){mesh->positions, mesh->vertex_count, mesh->indices, mesh->triangle_count});
    add(cache, (sc_geometry){.key = key, .users = 1, .compound = pieces});
    cache->idle--;
    return pieces;
}

static sc_geometry *find_or_build(sc_geometry_cache *cache, const sc_collider_fit *fitting) {
    uint64_t key = key_of(fitting);
    sc_geometry *known = find(cache, key);
    if (known) return known;
    const sc_compound *pieces = wants_pieces(fitting) ? decomposition_of(cache, fitting) : NULL;
    if (!pieces) return add(cache, build(fitting, key));
    return add(cache, (sc_geometry){.key = key, .compound = sc_compound_scaled(pieces, fitting->scale)});
}

static sc_shape shape_from(const sc_geometry *geometry, sc_vec3 offset) {
    sc_pose pose = {offset, SC_NO_ROTATION};
    if (geometry->compound) return sc_compound_shape(pose, geometry->compound);
    return geometry->hull ? sc_hull_shape(pose, geometry->hull) : sc_mesh_shape(pose, geometry->mesh);
}

static sc_shape capsule_in(sc_vec3 center, sc_vec3 half) {
    sc_vec3 axis = SC_UP;
    if (sc_max(half.x, half.y) > half.z) axis = half.x >= half.y ? sc_v3(1, 0, 0) : sc_v3(0, 1, 0);
    sc_vec3 across = sc_on_plane(half, axis);
    float radius = sc_max(across.x, sc_max(across.y, across.z));

    sc_shape capsule = sc_capsule_shape(center, center, radius);
    capsule.half_axis = sc_scaled(axis, sc_dot(half, axis) - radius);
    return capsule;
}

static bool are_alike(float a, float b) { return sc_abs(a - b) <= NEARLY_SQUARE * sc_max(a, b); }

// It stands along Z, as Blender's does, unless it has plainly been modelled lying down.
static sc_shape cylinder_in(sc_vec3 center, sc_vec3 half) {
    sc_vec3 axis = SC_UP;
    if (!are_alike(half.x, half.y) && are_alike(half.y, half.z)) axis = sc_v3(1, 0, 0);
    if (!are_alike(half.x, half.y) && are_alike(half.x, half.z)) axis = sc_v3(0, 1, 0);
    sc_vec3 across = sc_on_plane(half, axis);
    return sc_cylinder_shape((sc_pose){center, sc_quat_between(SC_UP, axis)},
                             sc_max(across.x, sc_max(across.y, across.z)), sc_dot(half, axis));
}

// A box, a sphere, a capsule or a cylinder.
static sc_shape primitive_for(const sc_collider_fit *fitting) {
    sc_vec3 center = sc_plus(fitting->offset, sc_times(sc_bounds_center(fitting->box), fitting->scale));
    sc_vec3 half = sc_vec3_abs(sc_times(sc_bounds_half_size(fitting->box), fitting->scale));
    if (fitting->kind == SC_COLLIDER_SPHERE)
        return sc_sphere_shape(center, sc_max(half.x, sc_max(half.y, half.z)));
    if (fitting->kind == SC_COLLIDER_CAPSULE) return capsule_in(center, half);
    if (fitting->kind == SC_COLLIDER_CYLINDER) return cylinder_in(center, half);
    return sc_box_shape((sc_pose){center, SC_NO_ROTATION}, half);
}

static bool is_built(const sc_collider_fit *fitting) {
    return fitting->kind == SC_COLLIDER_MESH || fitting->kind == SC_COLLIDER_HULL;
}

sc_shape sc_fit_shape(sc_geometry_cache *cache, const sc_collider_fit *fitting, uint64_t *key) {
    *key = 0;
    if (!is_built(fitting)) return primitive_for(fitting);
    sc_geometry *geometry = find_or_build(cache, fitting);
    if (geometry->users++ == 0) cache->idle--;
    *key = geometry->key;
    return shape_from(geometry, fitting->offset);
}

sc_shape sc_peek_shape(const sc_geometry_cache *cache, const sc_collider_fit *fitting,
                       sc_geometry_cache *spare) {
    if (!is_built(fitting)) return primitive_for(fitting);
    const sc_geometry *known = find(cache, key_of(fitting));
    return shape_from(known ? known : find_or_build(spare, fitting), fitting->offset);
}

int sc_fit_dimensions(const sc_collider_fit *fitting) {
    sc_vec3 half = sc_bounds_half_size(is_built(fitting) ? fitting->mesh->bounds : fitting->box);
    if (fitting->kind == SC_COLLIDER_SPHERE) half = sc_splat(sc_max(half.x, sc_max(half.y, half.z)));
    half = sc_vec3_abs(sc_times(half, fitting->scale));
    return (half.x > NO_EXTENT) + (half.y > NO_EXTENT) + (half.z > NO_EXTENT);
}

void sc_geometry_unref(sc_geometry_cache *cache, uint64_t key) {
    if (key && --cache->built.items[sc_map_get(&cache->places, key)].users == 0) cache->idle++;
}

static void destroy(const sc_geometry *geometry) {
    if (geometry->hull) sc_hull_destroy(geometry->hull);
    if (geometry->compound) sc_compound_destroy(geometry->compound);
    if (geometry->mesh) sc_triangle_mesh_destroy(geometry->mesh);
}

void sc_geometry_evict(sc_geometry_cache *cache) {
    if (cache->idle <= MOST_IDLE) return;
    uint32_t kept = 0;
    SC_ITEMS(geometry, cache->built) {
        if (geometry->users) {
            sc_map_set(&cache->places, geometry->key, kept);
            cache->built.items[kept++] = *geometry;
        } else {
            sc_map_remove(&cache->places, geometry->key);
            destroy(geometry);
        }
    }
    cache->built.count = kept;
    cache->idle = 0;
}

void sc_geometry_release(sc_geometry_cache *cache) {
    SC_ITEMS(geometry, cache->built) destroy(geometry);
    SC_RELEASE(cache->built);
    sc_map_release(&cache->places);
}
