// Scene queries: the broad phase's AABB query for the engine, and raycasts, shape casts and overlaps for
// games.
#include "physics/scene/state.h"
#include "physics/validate.h"
#include "world/probe.h"

static const sc_role tree_roles[SC_TREE_COUNT] = {SC_ROLE_STATIC, SC_ROLE_MOVER, SC_ROLE_BODY,
                                                  SC_ROLE_TRIGGER};

const sc_proxy *sc_proxy_of(const sc_physics_scene *scene, uint32_t index) {
    bool present = index < scene->entries.count && scene->entries.items[index].proxy.role;
    return present ? &scene->entries.items[index].proxy : NULL;
}

sc_vec3 sc_conveyor_velocity(const sc_physics_scene *scene, const sc_proxy *proxy, sc_vec3 normal) {
    if (!proxy->conveys) return sc_splat(0);
    const sc_scene_entry *entry = &scene->entries.items[proxy->entity.index];
    return sc_on_plane(sc_rotate(entry->pose.rotation, entry->collider.conveyor), normal);
}

bool sc_shape_of(const sc_world *world, sc_entity entity, sc_shape *shape) {
    const sc_proxy *proxy = sc_proxy_of(sc_physics_scene_of(world), entity.index);
    if (!proxy || !sc_same(proxy->entity, entity)) return false;
    *shape = proxy->shape;
    return true;
}

sc_bounds sc_physics_scene_bounds(const sc_physics_scene *scene, uint32_t roles) {
    sc_bounds bounds = SC_NO_BOUNDS;
    SC_ITEMS(entry, scene->entries) {
        if (entry->proxy.role & roles) bounds = sc_bounds_union(bounds, entry->proxy.bounds);
    }
    return bounds;
}

// ---- Boxes

typedef struct box_search {
    const sc_physics_scene *scene;
    uint32_t mask;
    sc_proxy_visitor *visit;
    void *context;
    bool going;
} box_search;

static bool visit_index(void *context, uint32_t index) {
    box_search *search = context;
    const sc_proxy *proxy = &search->scene->entries.items[index].proxy;
    if (proxy->filter.layers & search->mask) search->going = search->visit(search->context, proxy);
    return search->going;
}

void sc_broad_phase_query(const sc_physics_scene *scene, sc_bounds box, uint32_t roles, uint32_t mask,
                          sc_proxy_visitor *visit, void *context) {
    box_search search = {scene, mask, visit, context, true};
    for (int i = 0; i < SC_TREE_COUNT && search.going; i++) {
        if (roles & tree_roles[i] && sc_aabb_tree_count(scene->trees[i]))
            sc_aabb_tree_query(scene->trees[i], box, mask, visit_index, &search);
    }
    for (int i = 0; i < SC_GRID_COUNT && search.going && roles & SC_ROLE_CHARACTER; i++) {
        if (scene->grids[i].layers & mask && !(i == SC_STEERED_GRID && roles & SC_BUT_NOT_STEERED))
            sc_character_grid_query(&scene->grids[i], box, visit_index, &search);
    }
}

// ---- Filters

static sc_query_filter completed(const sc_query_filter *given) {
    sc_query_filter filter = given ? *given : (sc_query_filter){0};
    if (!filter.roles) filter.roles = SC_ROLES_SOLID;
    if (!filter.mask) filter.mask = SC_ALL_LAYERS;
    return filter;
}

// Applies the filter, and skips what has been destroyed or disabled since the scene's last update.
static bool passes(const sc_world *world, const sc_query_filter *filter, const sc_proxy *proxy) {
    if (sc_same(proxy->entity, filter->ignore) || sc_same(proxy->owner, filter->ignore)) return false;
    if (!sc_is_enabled(world, proxy->entity)) return false;
    return !filter->accept || filter->accept(filter->context, world, proxy->entity);
}

static sc_query_hit hit_on(const sc_proxy *proxy, const sc_shape_hit *hit) {
    return (sc_query_hit){proxy->entity, proxy->owner, hit->distance, hit->point, hit->normal};
}

// ---- Rays and sweeps

typedef struct cast {
    const sc_world *world;
    const sc_physics_scene *scene;
    sc_query_filter filter;
    const sc_shape *shape; // NULL for a ray
    sc_ray ray;            // it ends at the nearest hit so far
    sc_query_hit nearest;
} cast;

static bool cast_at(void *context, const sc_proxy *proxy) {
    cast *search = context;
    if (!passes(search->world, &search->filter, proxy)) return true;
    sc_shape_hit hit;
    sc_ray ray = search->ray;
    bool hits = search->shape ? sc_shape_sweep(search->shape, ray.direction, ray.length, &proxy->shape, &hit)
                              : sc_shape_raycast(&proxy->shape, ray, &hit);
    if (!hits) return true;

    const sc_query_hit *nearest = &search->nearest;
    if (!nearest->entity.generation || hit.distance < nearest->distance ||
        proxy->entity.index < nearest->entity.index) {
        search->nearest = hit_on(proxy, &hit);
        search->ray.length = hit.distance;
    }
    return true;
}

static float cast_at_index(void *context, uint32_t index, float length) {
    (void)length;
    cast *search = context;
    cast_at(search, &search->scene->entries.items[index].proxy);
    return search->ray.length;
}

// Searches the grids a stretch at a time, so that a long diagonal does not take in everyone.
static void cast_at_characters(cast *search, sc_vec3 half_size) {
    const float stretch = 8;       // m
    const int most_stretches = 16; // the last takes all the rest
    for (int i = 0; i < most_stretches; i++) {
        sc_ray ray = search->ray;
        float begin = (float)i * stretch;
        if (begin > ray.length) return;
        float end = sc_min(ray.length, i + 1 < most_stretches ? begin + stretch : 4 * SC_FARTHEST);
        sc_bounds box =
            sc_bounds_union(sc_bounds_around(sc_along(ray.origin, ray.direction, begin), half_size),
                            sc_bounds_around(sc_along(ray.origin, ray.direction, end), half_size));
        sc_broad_phase_query(search->scene, box, SC_ROLE_CHARACTER, search->filter.mask, cast_at, search);
    }
}

// For the debug view: green if it hit nothing, and otherwise red up to the hit.
static void show_cast(const cast *search, sc_ray ray) {
    const sc_probe *probe = sc_probe_of(search->world);
    if (!probe || !probe->wants_casts) return;
    bool hit = search->nearest.entity.generation;
    sc_vec3 end =
        sc_along(ray.origin, ray.direction, hit ? search->nearest.distance : sc_min(ray.length, 1000));
    sc_debug_line(search->world, ray.origin, end, hit ? (sc_color){1, 0, 0, 1} : (sc_color){0, 1, 0, 1});
}

static bool run_cast(cast search, sc_vec3 half_size, sc_query_hit *hit) {
    sc_ray ray = search.ray;
    if (!sc_vec3_is_finite(sc_plus(ray.origin, half_size)) || !(sc_length_squared(ray.direction) > 0) ||
        !sc_vec3_is_finite(ray.direction) || !(ray.length >= 0))
        return false;
    search.ray.length = sc_min(ray.length, SC_HUGE);

    for (int i = 0; i < SC_TREE_COUNT; i++) {
        if (search.filter.roles & tree_roles[i])
            sc_aabb_tree_cast(search.scene->trees[i], search.ray, half_size, search.filter.mask,
                              cast_at_index, &search);
    }
    if (search.filter.roles & SC_ROLE_CHARACTER) cast_at_characters(&search, half_size);
    show_cast(&search, ray);
    if (!search.nearest.entity.generation) return false;
    if (hit) *hit = search.nearest;
    return true;
}

bool sc_raycast(const sc_world *world, sc_ray ray, const sc_query_filter *filter, sc_query_hit *hit) {
    cast search = {
        .world = world, .scene = sc_physics_scene_of(world), .filter = completed(filter), .ray = ray};
    return run_cast(search, sc_splat(0), hit);
}

bool sc_sweep(const sc_world *world, const sc_shape *shape, sc_vec3 direction, float length,
              const sc_query_filter *filter, sc_query_hit *hit) {
    sc_bounds bounds = sc_shape_bounds(shape);
    sc_ray ray = {sc_bounds_center(bounds), direction, length};
    cast search = {.world = world,
                   .scene = sc_physics_scene_of(world),
                   .filter = completed(filter),
                   .shape = shape,
                   .ray = ray};
    return run_cast(search, sc_bounds_half_size(bounds), hit);
}

// ---- Overlaps

typedef struct overlap {
    const sc_world *world;
    sc_query_filter filter;
    const sc_shape *shape;
    sc_query_hit *hits;
    uint32_t count, capacity;
} overlap;

// An insertion sort, in which the last falls off the end when there is no room.
static bool collect_overlap(void *context, const sc_proxy *proxy) {
    overlap *search = context;
    sc_shape_hit hit;
    if (!passes(search->world, &search->filter, proxy) ||
        !sc_shape_closest(search->shape, &proxy->shape, 0, &hit))
        return true;

    uint32_t place = SC_MIN(search->count, search->capacity);
    search->count++;
    for (; place > 0 && search->hits[place - 1].entity.index > proxy->entity.index; place--) {
        if (place < search->capacity) search->hits[place] = search->hits[place - 1];
    }
    if (place < search->capacity) search->hits[place] = hit_on(proxy, &hit);
    return true;
}

uint32_t sc_overlap(const sc_world *world, const sc_shape *shape, const sc_query_filter *filter,
                    sc_query_hit *hits, uint32_t capacity) {
    sc_bounds bounds = sc_shape_bounds(shape);
    if (!sc_vec3_is_finite(bounds.min) || !sc_vec3_is_finite(bounds.max)) return 0;
    overlap search = {world, completed(filter), shape, hits, 0, capacity};
    sc_broad_phase_query(sc_physics_scene_of(world), bounds, search.filter.roles, search.filter.mask,
                         collect_overlap, &search);
    return search.count;
}
