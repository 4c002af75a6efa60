// The obstacle snapshot: captures movers, bodies, cost areas and off-mesh links, and lists a tile's shapes.
#include "nav/mesh/obstacle_snapshot.h"

#include "base/hash.h"
#include "base/sort.h"
#include "physics/validate.h"

enum { TICKS_BETWEEN_REFRESHES = 12 };

#define NOTICED_MOVE 0.04f    // m: a third of a sample's spacing
#define NOTICED_TURN 0.99995f // the cosine of half of about a degree
#define SMALLEST_BODY 0.25f   // m, half a body's diagonal: a smaller one gets kicked aside
#define FASTEST_BODY 3.0f     // m/s: a faster body will be elsewhere before an agent gets there
#define TELEPORT_COST 1.0f    // m, so that a teleport to nearly the same place is no gain

// ---- Capturing

static const sc_obstacle_pose *find_obstacle(const sc_obstacle_snapshot *obstacles, sc_entity entity) {
    uint32_t low = 0, high = obstacles->poses.count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        const sc_obstacle_pose *recorded = &obstacles->poses.items[middle];
        if (recorded->cost == 0 && sc_same(recorded->entity, entity)) return recorded;
        if (recorded->cost == 0 && recorded->entity.index < entity.index) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return NULL;
}

static bool is_in_the_way(const sc_world *world, const sc_proxy *solid) {
    if (solid->role != SC_ROLE_BODY) return true;
    const sc_body *body = sc_read(world, solid->owner, sc_body);
    return body && sc_length(body->velocity) < FASTEST_BODY &&
           sc_length(sc_bounds_half_size(solid->bounds)) > SMALLEST_BODY;
}

typedef struct capture {
    sc_obstacle_snapshot *obstacles;
    const sc_world *world;
} capture;

static bool capture_obstacle(void *context, const sc_proxy *solid) {
    const capture *capturing = context;
    if (!is_in_the_way(capturing->world, solid)) return true;
    sc_pose pose = solid->shape.pose;
    const sc_obstacle_pose *before = find_obstacle(capturing->obstacles, solid->entity);
    if (before && sc_distance(before->pose.position, pose.position) < NOTICED_MOVE &&
        sc_abs(sc_quat_dot(before->pose.rotation, pose.rotation)) > NOTICED_TURN) {
        pose = before->pose;
    }
    SC_PUSH(capturing->obstacles->new_poses, (sc_obstacle_pose){solid->entity, pose, 0});
    return true;
}

static bool has_lower_index(const void *a, const void *b) {
    return ((const sc_obstacle_pose *)a)->entity.index < ((const sc_obstacle_pose *)b)->entity.index;
}

static void capture_poses(sc_obstacle_snapshot *obstacles, const sc_world *world) {
    sc_obstacle_poses *found = &obstacles->new_poses;
    found->count = 0;
    sc_broad_phase_query(obstacles->scene, sc_bounds_around(sc_splat(0), sc_splat(SC_HUGE)),
                         SC_ROLE_MOVER | SC_ROLE_BODY, SC_ALL_LAYERS, capture_obstacle,
                         &(capture){obstacles, world});
    SC_RESERVE(*found, 2 * (size_t)found->count + 1);
    sc_sort(found->items, found->count, sizeof *found->items, found->items + found->count, has_lower_index);

    SC_EACH(world, entity, &sc_avoid_type) {
        const sc_proxy *solid = sc_proxy_of(obstacles->scene, entity.index);
        float cost = sc_read(world, entity, sc_avoid)->cost;
        if (solid && cost > 1)
            SC_PUSH(*found, (sc_obstacle_pose){entity, solid->shape.pose, sc_min(cost, 1000)});
    }
}

static void capture_links(sc_obstacle_snapshot *obstacles, const sc_world *world) {
    obstacles->new_links.count = 0;
    SC_EACH(world, entity, &sc_shortcut_type, &sc_transform_type) {
        const sc_shortcut *shortcut = sc_read(world, entity, sc_shortcut);
        if (!sc_is_enabled(world, shortcut->to)) continue;
        sc_off_mesh_link link = {sc_pose_of(world, entity).position, sc_pose_of(world, shortcut->to).position,
                                 shortcut->by, sc_clamp(shortcut->cost, 0, SC_FARTHEST)};
        if (!sc_is_bounded(link.from, SC_FARTHEST) || !sc_is_bounded(link.to, SC_FARTHEST)) continue;
        link.cost += shortcut->by == SC_CROSSING_TELEPORT ? TELEPORT_COST : sc_distance(link.from, link.to);
        SC_PUSH(obstacles->new_links, link);
        if (!shortcut->both_ways) continue;
        SC_SWAP(link.from, link.to);
        if (link.crossing == SC_CROSSING_DROP) link.crossing = SC_CROSSING_JUMP;
        SC_PUSH(obstacles->new_links, link);
    }
}

#define SAME_ITEMS(a, b)       \
    ((a).count == (b).count && \
     ((a).count == 0 || !memcmp((a).items, (b).items, (a).count * sizeof *(a).items)))

// Fills `new_poses` and `new_links` from the world as it is now, unless the stored snapshot is still current.
static bool capture_if_due(sc_obstacle_snapshot *obstacles, const sc_world *world) {
    obstacles->scene = sc_physics_scene_of(world);
    if (sc_now(world) < obstacles->next_refresh) return false;
    capture_poses(obstacles, world);
    capture_links(obstacles, world);
    return true;
}

void sc_obstacles_refresh(sc_obstacle_snapshot *obstacles, const sc_world *world) {
    if (!capture_if_due(obstacles, world)) return;
    obstacles->next_refresh = sc_now(world) + TICKS_BETWEEN_REFRESHES;
    if (SAME_ITEMS(obstacles->poses, obstacles->new_poses) &&
        SAME_ITEMS(obstacles->links, obstacles->new_links))
        return;
    SC_SWAP(obstacles->poses, obstacles->new_poses);
    SC_SWAP(obstacles->links, obstacles->new_links);
    obstacles->changed_at = sc_now(world);
}

sc_vec3 sc_obstacles_map_point(const sc_obstacle_snapshot *obstacles, sc_entity ground, sc_vec3 point) {
    const sc_obstacle_pose *recorded = find_obstacle(obstacles, ground);
    const sc_proxy *solid = recorded ? sc_proxy_of(obstacles->scene, ground.index) : NULL;
    if (!solid || solid->role != SC_ROLE_MOVER || sc_same_pose(recorded->pose, solid->shape.pose))
        return point;
    return sc_to_world(recorded->pose, sc_to_local(solid->shape.pose, point));
}

// ---- Shapes

uint64_t sc_nav_shapes_stamp(const sc_nav_shapes *sources) {
    uint64_t sum = 0;
    SC_ITEMS(source, *sources) {
        const sc_shape *shape = &source->shape;
        uint64_t hash = sc_hash_bytes(shape->kind, &shape->pose, sizeof shape->pose);
        hash = sc_hash_bytes(hash, &source->bounds, sizeof *source - offsetof(sc_nav_shape, bounds));
        if (shape->kind == SC_SHAPE_MESH) hash = sc_hash_word(hash, (uintptr_t)shape->mesh);
        if (shape->kind == SC_SHAPE_HULL) hash = sc_hash_word(hash, (uintptr_t)shape->hull);
        if (shape->kind == SC_SHAPE_BOX) hash = sc_hash_bytes(hash, &shape->half_size, sizeof(sc_vec3));
        sum += sc_scramble(hash);
    }
    return sum;
}

void sc_obstacles_sync(sc_obstacle_snapshot *obstacles, const sc_world *world) {
    bool is_overdue = capture_if_due(obstacles, world);
    const sc_obstacle_poses *poses = is_overdue ? &obstacles->new_poses : &obstacles->poses;
    obstacles->links_in_use = is_overdue ? &obstacles->new_links : &obstacles->links;
    obstacles->shapes.count = 0;
    SC_ITEMS(recorded, *poses) {
        const sc_proxy *solid = sc_proxy_of(obstacles->scene, recorded->entity.index);
        if (!solid || !sc_same(solid->entity, recorded->entity)) continue;
        sc_shape shape = solid->shape;
        shape.pose = recorded->pose;
        SC_PUSH(obstacles->shapes, (sc_nav_shape){shape, sc_shape_bounds(&shape), solid->filter,
                                                  solid->entity.index, recorded->cost});
    }
    uint64_t stamp = sc_static_proxy_stamp(obstacles->scene) + sc_nav_shapes_stamp(&obstacles->shapes);
    SC_ITEMS(link, *obstacles->links_in_use) stamp = sc_hash_bytes(stamp, link, sizeof *link);
    if (stamp != obstacles->stamp || obstacles->epoch == 0) obstacles->epoch++;
    obstacles->stamp = stamp;
}

typedef struct gathering {
    sc_layer_filter filter;
    sc_nav_shapes *found;
} gathering;

static bool gather_solid(void *context, const sc_proxy *solid) {
    const gathering *gather = context;
    if (sc_layers_meet(gather->filter, solid->filter)) {
        SC_PUSH(*gather->found,
                (sc_nav_shape){solid->shape, solid->bounds, solid->filter, solid->entity.index, 0});
    }
    return true;
}

void sc_obstacles_gather(const sc_obstacle_snapshot *obstacles, sc_bounds box, sc_layer_filter filter,
                         sc_nav_shapes *found) {
    found->count = 0;
    sc_broad_phase_query(obstacles->scene, box, SC_ROLE_STATIC, filter.mask, gather_solid,
                         &(gathering){filter, found});
    SC_ITEMS(source, obstacles->shapes) {
        if (sc_bounds_overlap(box, source->bounds) && sc_layers_meet(filter, source->filter)) {
            SC_PUSH(*found, *source);
        }
    }
}

// ---- State

void sc_obstacles_write(const sc_obstacle_snapshot *obstacles, sc_bytes *out) {
    SC_WRITE_ARRAY(out, obstacles->poses);
    SC_WRITE_ARRAY(out, obstacles->links);
    SC_WRITE(out, obstacles->next_refresh);
    SC_WRITE(out, obstacles->changed_at);
}

bool sc_obstacles_read(sc_obstacle_snapshot *obstacles, sc_reader *in) {
    obstacles->poses.count = obstacles->links.count = obstacles->next_refresh = obstacles->changed_at = 0;
    if (!in) return true;
    SC_READ_ARRAY(in, obstacles->poses);
    SC_READ_ARRAY(in, obstacles->links);
    SC_READ(in, obstacles->next_refresh);
    SC_READ(in, obstacles->changed_at);
    SC_ITEMS(recorded, obstacles->poses) {
        if (!sc_is_valid_pose(recorded->pose) || !sc_in_range(recorded->cost, 0, 1000)) return false;
    }
    return !in->failed;
}

void sc_obstacles_resume(sc_obstacle_snapshot *obstacles, const sc_world *world) {
    obstacles->next_refresh = SC_MIN(obstacles->next_refresh, sc_now(world) + TICKS_BETWEEN_REFRESHES);
    if (!obstacles->next_refresh) return;
    capture_links(obstacles, world);
    SC_SWAP(obstacles->links, obstacles->new_links);
}

void sc_obstacles_release(sc_obstacle_snapshot *obstacles) {
    SC_RELEASE(obstacles->poses);
    SC_RELEASE(obstacles->links);
    SC_RELEASE(obstacles->shapes);
    SC_RELEASE(obstacles->new_poses);
    SC_RELEASE(obstacles->new_links);
}
