// Water volumes: finds the water at a place, and wakes the bodies in water that changes.
#include "physics/water.h"

#include "base/hash.h"
#include "physics/validate.h"

#include <scoria/level.h>

#define RAY_MARGIN 0.1f  // m outside a shape at which a ray starts
#define FLAT 0.005f      // m of half height: thinner water is only a surface
#define OPEN_DEPTH 10.0f // m that a surface with no ground under it gets
#define INTO_GROUND 0.1f // m below the deepest ground that was found, since the rays may miss a hollow

enum { SOUNDINGS = 16 }; // rays along each side of a surface

// ---- Finding water

bool sc_vertical_extent(const sc_shape *shape, sc_vec3 point, float *top, float *bottom) {
    sc_bounds box = sc_bounds_grown(sc_shape_bounds(shape), RAY_MARGIN);
    float height = box.max.z - box.min.z;
    sc_shape_hit above, below;
    if (!sc_shape_raycast(shape, (sc_ray){{point.x, point.y, box.max.z}, SC_DOWN, height}, &above) ||
        !sc_shape_raycast(shape, (sc_ray){{point.x, point.y, box.min.z}, SC_UP, height}, &below))
        return false;
    *top = box.max.z - above.distance;
    *bottom = box.min.z + below.distance;
    return true;
}

typedef struct water_search {
    const sc_world *world;
    sc_bounds line;
    sc_layer_filter filter;
    sc_water_column found;
} water_search;

static bool is_valid(const sc_water *water) {
    return sc_in_range(water->density, 0, SC_FARTHEST) && sc_in_range(water->drag, 0, SC_FARTHEST) &&
           sc_is_bounded(water->current, SC_FARTHEST);
}

static bool try_water(void *context, const sc_proxy *proxy) {
    water_search *search = context;
    const sc_water *water = sc_read(search->world, proxy->entity, sc_water);
    sc_water_column column = {.entity = proxy->entity};
    if (!water || !is_valid(water) || !sc_layers_meet(search->filter, proxy->filter) ||
        !sc_vertical_extent(&proxy->shape, search->line.min, &column.surface, &column.bottom) ||
        column.surface <= search->line.min.z || column.bottom > search->line.max.z)
        return true;

    const sc_water_column *best = &search->found;
    bool wins = column.surface != best->surface ? column.surface > best->surface
                                                : proxy->entity.index < best->entity.index;
    if (best->entity.generation && !wins) return true;
    column.water = *water;
    column.water.current = sc_rotate(sc_pose_of(search->world, proxy->entity).rotation, water->current);
    search->found = column;
    return true;
}

sc_water_column sc_find_water(const sc_world *world, sc_vec3 low, float height, sc_layer_filter filter) {
    water_search search = {world, {low, sc_along(low, SC_UP, height)}, .filter = filter};
    sc_broad_phase_query(sc_physics_scene_of(world), search.line, SC_ROLE_TRIGGER, filter.mask, try_water,
                         &search);
    return search.found;
}

float sc_water_depth(const sc_world *world, sc_vec3 point) {
    sc_water_column column = sc_find_water(world, point, 0, (sc_layer_filter){SC_ALL_LAYERS, SC_ALL_LAYERS});
    return column.entity.generation ? column.surface - point.z : 0;
}

// ---- Flat water

static float depth_of_ground_under(const sc_world *world, const sc_shape *surface) {
    float deepest = 0;
    for (int row = 0; row < SOUNDINGS; row++) {
        for (int column = 0; column < SOUNDINGS; column++) {
            sc_vec3 share = {(float)(2 * column + 1) / SOUNDINGS - 1, (float)(2 * row + 1) / SOUNDINGS - 1,
                             0};
            sc_ray ray = {sc_to_world(surface->pose, sc_times(share, surface->half_size)), SC_DOWN, SC_HUGE};
            sc_query_hit hit;
            bool met = sc_raycast(world, ray, &(sc_query_filter){.roles = SC_ROLE_STATIC}, &hit);
            deepest = sc_max(deepest, met ? hit.distance + INTO_GROUND : OPEN_DEPTH);
        }
    }
    return deepest;
}

void sc_deepen_flat_water(sc_world *world, sc_entity entity) {
    sc_shape shape;
    sc_update_colliders(world);
    if (!sc_shape_of(world, entity, &shape) || shape.kind != SC_SHAPE_BOX || shape.half_size.z > FLAT) return;
    const sc_transform *transform = sc_read(world, entity, sc_transform);
    sc_vec3 scale = transform->scale, down = sc_unrotate(transform->rotation, SC_DOWN);
    if (scale.x * scale.y * scale.z == 0 || sc_abs(down.z) < 0.5f) return;

    sc_vec3 half = {shape.half_size.x, shape.half_size.y, depth_of_ground_under(world, &shape) / 2};
    sc_vec3 center = sc_to_local(sc_transform_pose(transform), shape.pose.position);
    center.z += down.z < 0 ? -half.z : half.z;
    sc_vec3 unscale = {1 / scale.x, 1 / scale.y, 1 / scale.z};
    sc_collider *collider = sc_get(world, entity, sc_collider);
    collider->center = sc_times(center, unscale);
    collider->half_size = sc_vec3_abs(sc_times(half, unscale));
}

// ---- Waking bodies

// A water volume as of the last tick.
typedef struct known_water {
    uint64_t stamp;
    sc_bounds bounds;
} known_water;
typedef SC_ARRAY(known_water) known_waters;

typedef struct waters {
    known_waters known; // in order of index. This alone is state
    known_waters current;
} waters;

static void list_waters(const sc_world *world, known_waters *list) {
    list->count = 0;
    SC_EACH(world, entity, &sc_water_type) {
        const sc_proxy *proxy = sc_proxy_of(sc_physics_scene_of(world), entity.index);
        if (!proxy) continue;
        uint64_t stamp =
            sc_hash_bytes(proxy->filter.mask, sc_read(world, entity, sc_water), sizeof(sc_water));
        stamp = sc_hash_bytes(stamp, &proxy->shape.pose, sizeof(sc_pose));
        SC_PUSH(*list, (known_water){stamp, proxy->bounds});
    }
}

static bool wake(void *world, const sc_proxy *proxy) {
    if (sc_read(world, proxy->owner, sc_body)->asleep) sc_get(world, proxy->owner, sc_body)->asleep = false;
    return true;
}

static void wake_in_unmatched(sc_world *world, const known_waters *list, const known_waters *others) {
    for (uint32_t i = 0; i < list->count; i++) {
        bool is_matched = false;
        for (uint32_t j = 0; j < others->count && !is_matched; j++) // most are in the same place in both
            is_matched =
                !memcmp(&list->items[i], &others->items[(i + j) % others->count], sizeof(known_water));
        if (!is_matched)
            sc_broad_phase_query(sc_physics_scene_of(world), list->items[i].bounds, SC_ROLE_BODY,
                                 SC_ALL_LAYERS, wake, world);
    }
}

void sc_stir_water(sc_world *world) {
    waters *all = sc_store_of(world, &sc_water_store);
    if (all->known.count == 0 && sc_count(world, &sc_water_type) == 0) return;
    SC_EACH(world, entity, &sc_water_type) {
        if (!is_valid(sc_read(world, entity, sc_water)))
            sc_repair_fields(world, entity, &sc_water_type, sc_get(world, entity, sc_water));
    }
    sc_update_colliders(world);
    list_waters(world, &all->current);
    wake_in_unmatched(world, &all->known, &all->current);
    wake_in_unmatched(world, &all->current, &all->known);
    SC_SWAP(all->known, all->current);
}

bool sc_has_water(const sc_world *world) {
    return ((const waters *)sc_store_of(world, &sc_water_store))->known.count > 0;
}

// ---- The store

static void *create(sc_world *world) {
    (void)world;
    return SC_NEW(waters, 1);
}

static void destroy(void *data) {
    waters *all = data;
    SC_RELEASE(all->known);
    SC_RELEASE(all->current);
    free(all);
}

static void write_state(const void *data, sc_bytes *out) {
    SC_WRITE_ARRAY(out, ((const waters *)data)->known);
}

// After a save from another build or level, all water is new, and so wakes what floats in it.
static bool read_state(void *data, sc_world *world, sc_reader *in) {
    (void)world;
    waters *all = data;
    all->known.count = 0;
    if (in) SC_READ_ARRAY(in, all->known);
    return !in || !in->failed;
}

const sc_store sc_water_store = {
    .name = "water", .create = create, .destroy = destroy, .write = write_state, .read = read_state};
