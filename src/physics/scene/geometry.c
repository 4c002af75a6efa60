// Fits a shape to a collider, and caches the convex hulls and triangle meshes that shapes share.
#include "physics/scene/state.h"

enum { MOST_IDLE = 64 }; // enough that things which come and go, like shots, find theirs still built

typedef struct sc_geometry {
    uint64_t key;
    uint32_t users;
    sc_hull *hull; // one of these two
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
    if (fitting->kind == SC_COLLIDER_HULL)
        geometry.hull =
            sc_hull_create(&(sc_hull_desc){.points = vertices, .point_count = source->vertex_count});
    else
        geometry.mesh = build_mesh(source, vertices, scale.x * scale.y * scale.z < 0);
    free(vertices);
    return geometry;
}

static uint64_t key_of(const sc_collider_fit *fitting) {
    uint64_t key = sc_hash_word(fitting->asset.name.hash, fitting->kind);
    return sc_hash_bytes(key, &fitting->scale, sizeof fitting->scale) | 1;
}

static const sc_geometry *use(sc_geometry_cache *cache, const sc_collider_fit *fitting) {
    uint64_t key = key_of(fitting);
    uint32_t place = sc_map_get(&cache->places, key);
    if (place == SC_ABSENT) {
        place = cache->built.count;
        SC_PUSH(cache->built, build(fitting, key));
        sc_map_set(&cache->places, key, place);
        cache->idle++;
    }
    sc_geometry *geometry = &cache->built.items[place];
    if (geometry->users++ == 0) cache->idle--;
    return geometry;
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

// A box, a sphere or a capsule.
static sc_shape primitive_for(const sc_collider_fit *fitting) {
    sc_vec3 center = sc_plus(fitting->offset, sc_times(sc_bounds_center(fitting->box), fitting->scale));
    sc_vec3 half = sc_vec3_abs(sc_times(sc_bounds_half_size(fitting->box), fitting->scale));
    if (fitting->kind == SC_COLLIDER_SPHERE)
        return sc_sphere_shape(center, sc_max(half.x, sc_max(half.y, half.z)));
    if (fitting->kind == SC_COLLIDER_CAPSULE) return capsule_in(center, half);
    return sc_box_shape((sc_pose){center, SC_NO_ROTATION}, half);
}

sc_shape sc_fit_shape(sc_geometry_cache *cache, const sc_collider_fit *fitting, uint64_t *key) {
    if (fitting->kind == SC_COLLIDER_MESH || fitting->kind == SC_COLLIDER_HULL) {
        const sc_geometry *geometry = use(cache, fitting);
        sc_pose pose = {fitting->offset, SC_NO_ROTATION};
        *key = geometry->key;
        return geometry->hull ? sc_hull_shape(pose, geometry->hull) : sc_mesh_shape(pose, geometry->mesh);
    }
    *key = 0;
    return primitive_for(fitting);
}

sc_shape sc_peek_convex_shape(const sc_geometry_cache *cache, const sc_collider_fit *fitting,
                              sc_hull **built) {
    *built = NULL;
    if (fitting->kind != SC_COLLIDER_HULL) return primitive_for(fitting);
    uint32_t place = sc_map_get(&cache->places, key_of(fitting));
    if (place == SC_ABSENT) *built = build(fitting, 0).hull;
    return sc_hull_shape((sc_pose){fitting->offset, SC_NO_ROTATION},
                         *built ? *built : cache->built.items[place].hull);
}

void sc_geometry_unref(sc_geometry_cache *cache, uint64_t key) {
    if (key && --cache->built.items[sc_map_get(&cache->places, key)].users == 0) cache->idle++;
}

static void destroy(const sc_geometry *geometry) {
    if (geometry->hull) sc_hull_destroy(geometry->hull);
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
