// The obstacle snapshot as a cache: lists the shapes around a tile, and finds which shapes differ from those
// that the navmeshes last saw.
#include "nav/mesh/obstacle_snapshot.h"

#include "base/hash.h"
#include "base/sort.h"
#include "physics/water.h"
#include "world/store.h"

#define HEAD_MARGIN 0.15f // m that ground may rise between the rays that measure a clearance
#define PUSHING_COST 5.0f // of a metre through a loose body, so that agents go round one where they can

// ---- Stamps

uint64_t sc_nav_shape_stamp(const sc_nav_shape *source) {
    const sc_shape *shape = &source->shape;
    uint64_t hash = sc_hash_bytes(shape->kind, &shape->pose, sizeof shape->pose);
    hash = sc_hash_bytes(hash, &source->extent,
                         offsetof(sc_nav_shape, loose_mass) + sizeof(float) - offsetof(sc_nav_shape, extent));
    if (shape->kind == SC_SHAPE_MESH) hash = sc_hash_word(hash, (uintptr_t)shape->mesh);
    if (shape->kind == SC_SHAPE_HULL) hash = sc_hash_word(hash, (uintptr_t)shape->hull);
    if (shape->kind == SC_SHAPE_COMPOUND) hash = sc_hash_word(hash, (uintptr_t)shape->compound);
    if (shape->kind == SC_SHAPE_BOX || shape->kind == SC_SHAPE_CYLINDER)
        hash = sc_hash_bytes(hash, &shape->half_size, sizeof(sc_vec3));
    return sc_scramble(hash);
}

uint64_t sc_nav_shapes_stamp(const sc_nav_shapes *sources) {
    uint64_t sum = 0;
    SC_ITEMS(source, *sources) sum += sc_nav_shape_stamp(source);
    return sum;
}

// ---- Finding what differs

static bool is_captured(const sc_obstacle_snapshot *obstacles, const sc_proxy *solid) {
    return obstacles->restless_stamp && sc_find_obstacle_pose(obstacles->poses_in_use, solid->entity);
}

// Lists the shapes of the captured poses, and returns a hash of which static colliders are among them.
static uint64_t list_shapes(sc_obstacle_snapshot *obstacles, const sc_world *world) {
    uint64_t restless_stamp = 0;
    obstacles->shapes.count = obstacles->new_seen.count = 0;
    SC_ITEMS(recorded, *obstacles->poses_in_use) {
        const sc_proxy *solid = sc_proxy_of(obstacles->scene, recorded->entity.index);
        if (!solid || !sc_same(solid->entity, recorded->entity)) continue;
        if (solid->role == SC_ROLE_STATIC && recorded->cost == 0)
            restless_stamp = sc_hash_word(restless_stamp, solid->entity.index) | 1;
        bool is_water = recorded->cost > 0 && sc_has(world, solid->entity, sc_water);
        sc_nav_shape source = {solid->shape, recorded->extent, solid->filter,       solid->entity.index,
                               is_water,     recorded->cost,   recorded->loose_mass};
        source.shape.pose = recorded->pose;
        source.extent.bounds = sc_shape_bounds(&source.shape);
        SC_PUSH(obstacles->shapes, source);
        SC_PUSH(obstacles->new_seen, (sc_seen_shape){sc_nav_shape_stamp(&source), source.extent});
    }
    return restless_stamp;
}

// A hash of all that list_shapes reads, which in most ticks is as it was.
static uint64_t capture_stamp_of(const sc_obstacle_snapshot *obstacles, const sc_world *world) {
    const sc_obstacle_poses *poses = obstacles->poses_in_use;
    uint64_t stamp = poses->count ? sc_hash_bytes(0, poses->items, poses->count * sizeof *poses->items) : 0;
    SC_ITEMS(recorded, *poses) {
        const sc_proxy *solid = sc_proxy_of(obstacles->scene, recorded->entity.index);
        bool is_water = recorded->cost > 0 && sc_has(world, recorded->entity, sc_water);
        stamp = sc_hash_word(stamp, solid ? 2 * solid->revision + is_water : 0);
    }
    return stamp;
}

static bool has_lower_stamp(const void *a, const void *b) {
    return ((const sc_seen_shape *)a)->stamp < ((const sc_seen_shape *)b)->stamp;
}

static uint64_t sum_of(const sc_seen_shapes *shapes) {
    uint64_t sum = 0;
    SC_ITEMS(shape, *shapes) sum += shape->stamp;
    return sum;
}

static void compare_shapes(sc_obstacle_snapshot *obstacles) {
    sc_seen_shapes *old = &obstacles->seen_shapes, *new = &obstacles->new_seen;
    if (sum_of(old) == sum_of(new)) return;
    SC_RESERVE(*new, 2 * (size_t) new->count + 1);
    sc_sort(new->items, new->count, sizeof *new->items, new->items + new->count, has_lower_stamp);
    for (uint32_t i = 0, j = 0; i < old->count || j < new->count;) {
        if (j == new->count || (i < old->count && old->items[i].stamp < new->items[j].stamp)) {
            SC_PUSH(obstacles->changes, old->items[i++].extent);
        } else if (i == old->count || new->items[j].stamp < old->items[i].stamp) {
            SC_PUSH(obstacles->changes, new->items[j++].extent);
        } else {
            i++, j++;
        }
    }
    SC_SWAP(*old, *new);
}

static void compare_statics(sc_obstacle_snapshot *obstacles, const sc_world *world) {
    SC_EXTEND(obstacles->seen_statics, (size_t)sc_page_count(world) * SC_PAGE);
    for (uint32_t index = 0; index < obstacles->seen_statics.count; index++) {
        const sc_proxy *solid = sc_proxy_of(obstacles->scene, index);
        bool counts = solid && solid->role == SC_ROLE_STATIC && !is_captured(obstacles, solid);
        uint64_t stamp = counts ? sc_proxy_stamp(obstacles->scene, index) : 0;
        sc_seen_shape *seen = &obstacles->seen_statics.items[index];
        if (stamp == seen->stamp) continue;
        if (seen->stamp) SC_PUSH(obstacles->changes, seen->extent);
        *seen = (sc_seen_shape){stamp, {counts ? solid->bounds : SC_NO_BOUNDS, 0}};
        if (counts) SC_PUSH(obstacles->changes, seen->extent);
    }
}

void sc_obstacles_sync(sc_obstacle_snapshot *obstacles, const sc_world *world) {
    obstacles->scene = sc_physics_scene_of(world);
    bool is_overdue = sc_scaled_now(world) >= obstacles->next_refresh;
    if (is_overdue) sc_obstacles_capture(obstacles, world);
    obstacles->poses_in_use = is_overdue ? &obstacles->new_poses : &obstacles->poses;
    obstacles->links_in_use = is_overdue ? &obstacles->new_links : &obstacles->links;

    obstacles->changes.count = 0;
    uint64_t restless_stamp = obstacles->restless_stamp,
             static_stamp = sc_static_proxy_stamp(obstacles->scene);
    uint64_t capture_stamp = capture_stamp_of(obstacles, world);
    if (capture_stamp != obstacles->capture_stamp) {
        obstacles->capture_stamp = capture_stamp;
        restless_stamp = list_shapes(obstacles, world);
        compare_shapes(obstacles);
    }
    if (static_stamp != obstacles->static_stamp || restless_stamp != obstacles->restless_stamp) {
        obstacles->static_stamp = static_stamp;
        obstacles->restless_stamp = restless_stamp;
        compare_statics(obstacles, world);
    }
    obstacles->link_stamp = 0;
    SC_ITEMS(link, *obstacles->links_in_use)
        obstacles->link_stamp = sc_hash_bytes(obstacles->link_stamp, link, sizeof *link);
    SC_ITEMS(key, obstacles->door_keys)
        obstacles->link_stamp = sc_hash_word(obstacles->link_stamp, key->hash);
}

// ---- The shapes of a tile

bool sc_is_overhead(const sc_obstacle_extent *extent, const sc_agent_size *agent_size) {
    sc_vec3 half_size = sc_bounds_half_size(extent->bounds);
    return extent->clearance > agent_size->height + HEAD_MARGIN &&
           sc_max(half_size.x, half_size.y) < agent_size->radius;
}

typedef struct gathering {
    const sc_obstacle_snapshot *obstacles;
    sc_layer_filter filter;
    sc_nav_shapes *found;
} gathering;

static bool gather_solid(void *context, const sc_proxy *solid) {
    const gathering *gather = context;
    if (sc_layers_meet(gather->filter, solid->filter) && !is_captured(gather->obstacles, solid)) {
        SC_PUSH(
            *gather->found,
            (sc_nav_shape){solid->shape, {solid->bounds, 0}, solid->filter, .index = solid->entity.index});
    }
    return true;
}

void sc_obstacles_gather(const sc_obstacle_snapshot *obstacles, sc_bounds box,
                         const sc_agent_size *agent_size, sc_nav_shapes *found) {
    found->count = 0;
    sc_broad_phase_query(obstacles->scene, box, SC_ROLE_STATIC, agent_size->filter.mask, gather_solid,
                         &(gathering){obstacles, agent_size->filter, found});
    SC_ITEMS(source, obstacles->shapes) {
        if (!sc_bounds_overlap(box, source->extent.bounds) ||
            !sc_layers_meet(agent_size->filter, source->filter) ||
            sc_is_overhead(&source->extent, agent_size))
            continue;
        SC_PUSH(*found, *source);
        if (source->loose_mass > 0 && source->loose_mass <= agent_size->pushes)
            SC_LAST(*found).cost = PUSHING_COST;
    }
}

float sc_nav_water_surface(const sc_nav_shapes *shapes, sc_vec3 feet, float height) {
    float highest = -SC_HUGE, surface, bottom;
    const sc_bounds line = {feet, sc_along(feet, SC_UP, height)};
    SC_ITEMS(water, *shapes) {
        if (water->is_water && sc_bounds_overlap(line, water->extent.bounds) &&
            sc_vertical_extent(&water->shape, feet, &surface, &bottom) && surface > feet.z &&
            bottom <= line.max.z)
            highest = sc_max(highest, surface);
    }
    return highest;
}

void sc_obstacles_release(sc_obstacle_snapshot *obstacles) {
    sc_map_release(&obstacles->holds);
    SC_RELEASE(obstacles->poses);
    SC_RELEASE(obstacles->links);
    SC_RELEASE(obstacles->door_keys);
    SC_RELEASE(obstacles->moved);
    SC_RELEASE(obstacles->restless);
    SC_RELEASE(obstacles->new_poses);
    SC_RELEASE(obstacles->new_links);
    SC_RELEASE(obstacles->shapes);
    SC_RELEASE(obstacles->seen_statics);
    SC_RELEASE(obstacles->seen_shapes);
    SC_RELEASE(obstacles->new_seen);
    SC_RELEASE(obstacles->changes);
}
