// The obstacle snapshot as world state: captures movers, bodies, cost areas and off-mesh links, and lists
// what has changed from tick to tick.
#include "base/sort.h"
#include "nav/mesh/obstacle_snapshot.h"
#include "physics/limp.h"
#include "physics/validate.h"
#include "world/store.h"

enum { MOST_TICKS_BETWEEN_REFRESHES = 60 };

#define NOTICED_MOVE 0.04f    // m: a third of a sample's spacing
#define NOTICED_TURN 0.99995f // the cosine of half of about a degree
#define NOTICED_SHOVE 1.0f    // m: see is_being_shoved
#define HEAVIEST_SHOVED 40.0f // kg: half a default character, which walks on through it
#define SMALLEST_BODY 0.25f   // m, half a body's diagonal: a smaller one gets kicked aside
#define FASTEST_BODY 3.0f     // m/s: a faster body will be elsewhere before an agent gets there
#define TELEPORT_COST 1.0f    // m, so that a teleport to nearly the same place is no gain
#define WIDEST_OVERHEAD 1.5f  // m: five rays could miss ground under anything wider
#define LEAST_CLEARANCE 0.5f  // m: no agent walks under less, and clearances are multiples of this
#define MOST_CLEARANCE 16.0f  // m that are looked down
#define USUAL_STEP 0.35f      // m: a body whose top is this near the ground is walked over, not pushed
#define HIGHEST_STACK 2.0f    // m from the ground to the bottom of a body that can still be in the way
#define WIDEST_CARTON 1.0f    // m: a flat body that is wider, and off the ground, may be a bridge's plank
#define HEAVIEST_LOOSE 4096   // kg
#define LYING 0.6f            // of its width: a jointed body that is lower than this is walked on

// ---- Measuring an obstacle

// The height of the highest other collider under an obstacle's middle and just outside its corners, from
// `above` its top down. It stops at the first that is higher than `enough`.
static float ground_around(const sc_world *world, const sc_proxy *solid, uint32_t roles, float above,
                           float enough) {
    const sc_bounds box = sc_bounds_grown(solid->bounds, SC_NAV_SAMPLE);
    const sc_vec2 spots[] = {sc_xy(sc_bounds_center(box)),
                             sc_xy(box.min),
                             sc_xy(box.max),
                             {box.min.x, box.max.y},
                             {box.max.x, box.min.y}};
    const sc_query_filter filter = {.roles = roles, .ignore = solid->owner};
    float top = solid->bounds.max.z + above, ground = solid->bounds.min.z - MOST_CLEARANCE;
    for (const sc_vec2 *spot = spots; spot < spots + SC_COUNT(spots) && ground <= enough; spot++) {
        sc_query_hit hit;
        if (sc_raycast(world, (sc_ray){{spot->x, spot->y, top}, {0, 0, -1}, top - ground}, &filter, &hit))
            ground = top - hit.distance;
    }
    return ground;
}

static float width_of(sc_bounds bounds) {
    return sc_max(bounds.max.x - bounds.min.x, bounds.max.y - bounds.min.y);
}

static float clearance_of(const sc_world *world, const sc_proxy *solid) {
    if (width_of(solid->bounds) > WIDEST_OVERHEAD) return 0;
    float bottom = solid->bounds.min.z;
    float ground = ground_around(world, solid, SC_ROLE_STATIC | SC_ROLE_MOVER | SC_ROLE_BODY, 0,
                                 bottom - LEAST_CLEARANCE);
    return LEAST_CLEARANCE * (float)sc_floor(sc_max(bottom - ground, 0) / LEAST_CLEARANCE);
}

// A body that serves as ground, such as a plank over a gap or a crate in a pit, is not loose.
static float loose_mass_of(const sc_world *world, const sc_proxy *solid, uint32_t hold) {
    const sc_body *body = solid->role == SC_ROLE_BODY ? sc_read(world, solid->owner, sc_body) : NULL;
    if (!body || body->lock_x || body->lock_y || hold & SC_HELD_FAST) return 0;
    float mass = sc_body_mass(world, solid->owner), top = solid->bounds.max.z, bottom = solid->bounds.min.z;
    if (hold & SC_HELD_AS_DOOR) return mass * SC_DOOR_MASS_SHARE;
    if (hold && top - bottom < LYING * width_of(solid->bounds)) return 0; // a bridge or a see-saw
    if (!(mass < HEAVIEST_LOOSE) || (top - bottom < USUAL_STEP && width_of(solid->bounds) > WIDEST_CARTON))
        return 0;
    float ground = ground_around(world, solid, SC_ROLE_STATIC | SC_ROLE_MOVER, USUAL_STEP, top - USUAL_STEP);
    return ground <= top - USUAL_STEP && ground > bottom - HIGHEST_STACK ? mass : 0;
}

// ---- Capturing

const sc_obstacle_pose *sc_find_obstacle_pose(const sc_obstacle_poses *poses, sc_entity entity) {
    uint32_t low = 0, high = poses->count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        const sc_obstacle_pose *recorded = &poses->items[middle];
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
    if (sc_has(world, solid->owner, sc_limp_part)) return false;
    const sc_body *body = sc_read(world, solid->owner, sc_body);
    return body && sc_length(body->velocity) < FASTEST_BODY &&
           sc_length(sc_bounds_half_size(solid->bounds)) > SMALLEST_BODY;
}

// A crowd keeps a light body moving, and each new pose would have its tiles built again. Agents push through
// such a body anyway, so it keeps its captured pose until it has gone some way, or has come to rest.
static bool is_being_shoved(const sc_world *world, const sc_proxy *solid, const sc_obstacle_pose *before) {
    const sc_body *body = sc_read(world, solid->owner, sc_body);
    return body && body->can_sleep && !body->asleep && before->loose_mass > 0 &&
           before->loose_mass <= HEAVIEST_SHOVED &&
           sc_distance(before->pose.position, solid->shape.pose.position) < NOTICED_SHOVE;
}

typedef struct capture {
    sc_obstacle_snapshot *obstacles;
    const sc_world *world;
} capture;

static bool capture_obstacle(void *context, const sc_proxy *solid) {
    const capture *capturing = context;
    const sc_world *world = capturing->world;
    if (!is_in_the_way(world, solid)) return true;
    sc_obstacle_pose captured = {solid->entity, solid->shape.pose, .extent.bounds = solid->bounds};
    const sc_obstacle_pose *before = sc_find_obstacle_pose(&capturing->obstacles->poses, solid->entity);
    bool has_stayed = before && sc_distance(before->pose.position, captured.pose.position) < NOTICED_MOVE &&
                      sc_abs(sc_quat_dot(before->pose.rotation, captured.pose.rotation)) > NOTICED_TURN;
    has_stayed |= before && is_being_shoved(world, solid, before);
    if (has_stayed) captured = *before;

    // Ground may have come under an obstacle that hangs still, and the game may have made a body heavy.
    if (!has_stayed || captured.extent.clearance > 0) captured.extent.clearance = clearance_of(world, solid);
    uint32_t hold = sc_obstacles_hold_on(capturing->obstacles, solid->owner);
    if (!has_stayed || hold ||
        (captured.loose_mass > 0 && captured.loose_mass != sc_body_mass(world, solid->owner)))
        captured.loose_mass = loose_mass_of(world, solid, hold);
    SC_PUSH(capturing->obstacles->new_poses, captured);
    return true;
}

static void capture_area(sc_obstacle_snapshot *obstacles, sc_entity entity, float cost) {
    const sc_proxy *solid = sc_proxy_of(obstacles->scene, entity.index);
    if (solid)
        SC_PUSH(obstacles->new_poses,
                (sc_obstacle_pose){entity, solid->shape.pose, {solid->bounds, 0}, cost, 0});
}

static uint64_t order_of(const sc_obstacle_pose *recorded) {
    return (uint64_t)(recorded->cost > 0) << 32 | recorded->entity.index;
}

static bool comes_first(const void *a, const void *b) { return order_of(a) < order_of(b); }

static void capture_poses(sc_obstacle_snapshot *obstacles, const sc_world *world) {
    sc_obstacle_poses *found = &obstacles->new_poses;
    found->count = 0;
    capture capturing = {obstacles, world};
    sc_broad_phase_query(obstacles->scene, sc_bounds_around(sc_splat(0), sc_splat(SC_HUGE)),
                         SC_ROLE_MOVER | SC_ROLE_BODY, SC_ALL_LAYERS, capture_obstacle, &capturing);
    for (uint32_t page = 0; page < obstacles->restless.count; page++) {
        SC_BITS(bit, obstacles->restless.items[page]) {
            const sc_proxy *solid = sc_proxy_of(obstacles->scene, page * SC_PAGE + (uint32_t)bit);
            if (solid && solid->role == SC_ROLE_STATIC) capture_obstacle(&capturing, solid);
        }
    }
    SC_EACH(world, entity, &sc_avoid_type) {
        float cost = sc_read(world, entity, sc_avoid)->cost;
        if (cost > 1) capture_area(obstacles, entity, sc_min(cost, 1000));
    }
    SC_EACH(world, entity, &sc_water_type) { // an area that costs nothing more in itself
        const sc_avoid *avoid = sc_read(world, entity, sc_avoid);
        if (!avoid || !(avoid->cost > 1)) capture_area(obstacles, entity, 1);
    }
    SC_RESERVE(*found, 2 * (size_t)found->count + 1);
    sc_sort(found->items, found->count, sizeof *found->items, found->items + found->count, comes_first);
}

static void capture_shortcuts(sc_obstacle_snapshot *obstacles, const sc_world *world) {
    SC_EACH(world, entity, &sc_shortcut_type, &sc_transform_type) {
        const sc_shortcut *shortcut = sc_read(world, entity, sc_shortcut);
        if (!sc_is_enabled(world, shortcut->to)) continue;
        sc_off_mesh_link link = {sc_pose_of(world, entity).position, sc_pose_of(world, shortcut->to).position,
                                 shortcut->by, .cost = sc_clamp(shortcut->cost, 0, SC_FARTHEST)};
        if (!sc_is_bounded(link.from, SC_FARTHEST) || !sc_is_bounded(link.to, SC_FARTHEST)) continue;
        link.cost += shortcut->by == SC_CROSSING_TELEPORT ? TELEPORT_COST : sc_distance(link.from, link.to);
        SC_PUSH(obstacles->new_links, link);
        if (!shortcut->both_ways) continue;
        SC_SWAP(link.from, link.to);
        if (link.crossing == SC_CROSSING_DROP) link.crossing = SC_CROSSING_JUMP;
        SC_PUSH(obstacles->new_links, link);
    }
}

void sc_obstacles_capture(sc_obstacle_snapshot *obstacles, const sc_world *world) {
    obstacles->new_links.count = 0;
    sc_obstacles_capture_joints(obstacles, world);
    capture_poses(obstacles, world);
    capture_shortcuts(obstacles, world);
    sc_obstacles_capture_doors(obstacles, world);
    sc_obstacles_capture_ladders(obstacles, world);
}

sc_vec3 sc_obstacles_map_point(const sc_obstacle_snapshot *obstacles, sc_entity ground, sc_vec3 point) {
    const sc_proxy *solid = sc_proxy_of(obstacles->scene, ground.index);
    if (!solid || solid->role == SC_ROLE_BODY ||
        (solid->role == SC_ROLE_STATIC && !obstacles->restless_stamp))
        return point;
    const sc_obstacle_pose *recorded = sc_find_obstacle_pose(&obstacles->poses, ground);
    if (!recorded || sc_same_pose(recorded->pose, solid->shape.pose)) return point;
    return sc_to_world(recorded->pose, sc_to_local(solid->shape.pose, point));
}

// ---- Refreshing

static void list_change(sc_obstacle_snapshot *obstacles, sc_bounds bounds) {
    if (!sc_bounds_are_empty(bounds)) SC_PUSH(obstacles->changes, (sc_obstacle_extent){bounds, 0});
}

// A static collider that moves a second time between two refreshes becomes restless, and is captured at once.
static void take_static_change(sc_obstacle_snapshot *obstacles, const sc_scene_change *change) {
    uint32_t page = change->index / SC_PAGE;
    uint64_t bit = sc_bit_of(change->index);
    if (change->roles == SC_ROLE_STATIC && !sc_bounds_are_empty(change->before) &&
        !sc_bounds_are_empty(change->after)) {
        SC_EXTEND(obstacles->moved, (size_t)page + 1);
        SC_EXTEND(obstacles->restless, (size_t)page + 1);
        bool moves_again = obstacles->moved.items[page] & bit;
        obstacles->moved.items[page] |= bit;
        if (obstacles->restless.items[page] & bit) return;
        if (moves_again) {
            obstacles->restless.items[page] |= bit;
            obstacles->next_refresh = obstacles->refreshed_at = 0;
        }
    }
    list_change(obstacles, change->before);
    list_change(obstacles, change->after);
}

// Lists the poses of one capture that the other lacks.
static void list_unmatched(sc_obstacle_snapshot *obstacles, const sc_obstacle_poses *poses,
                           const sc_obstacle_poses *others) {
    uint32_t other = 0;
    SC_ITEMS(recorded, *poses) {
        while (other < others->count && order_of(&others->items[other]) < order_of(recorded)) other++;
        if (other == others->count || memcmp(&others->items[other], recorded, sizeof *recorded) != 0)
            SC_PUSH(obstacles->changes, recorded->extent);
    }
}

static void add_door_key(sc_obstacle_snapshot *obstacles, sc_name pattern) {
    SC_ITEMS(key, obstacles->door_keys) {
        if (sc_same_name(*key, pattern)) return;
    }
    if (obstacles->door_keys.count < SC_MOST_DOOR_KEYS) SC_PUSH(obstacles->door_keys, pattern);
}

static void list_unmatched_links(sc_obstacle_snapshot *obstacles, const sc_off_mesh_links *links,
                                 const sc_off_mesh_links *others) {
    for (uint32_t i = 0; i < links->count; i++) {
        const sc_off_mesh_link *link = &links->items[i];
        bool is_matched = false;
        for (uint32_t j = 0; j < others->count && !is_matched; j++) // most are in the same place in both
            is_matched = !memcmp(link, &others->items[(i + j) % others->count], sizeof *link);
        if (is_matched) continue;
        list_change(obstacles, (sc_bounds){link->from, link->from});
        list_change(obstacles, (sc_bounds){link->to, link->to});
        if (link->by.hash) add_door_key(obstacles, link->by);
    }
}

static void store_capture(sc_obstacle_snapshot *obstacles, const sc_world *world) {
    for (uint32_t page = 0; page < obstacles->moved.count; page++) {
        obstacles->restless.items[page] &= obstacles->moved.items[page];
        obstacles->moved.items[page] = 0;
    }
    sc_obstacles_capture(obstacles, world);
    list_unmatched(obstacles, &obstacles->poses, &obstacles->new_poses);
    list_unmatched(obstacles, &obstacles->new_poses, &obstacles->poses);
    list_unmatched_links(obstacles, &obstacles->links, &obstacles->new_links);
    list_unmatched_links(obstacles, &obstacles->new_links, &obstacles->links);
    SC_SWAP(obstacles->poses, obstacles->new_poses);
    SC_SWAP(obstacles->links, obstacles->new_links);
}

// An obstacle that is destroyed or disabled leaves the navmesh at once, so its tiles must be paid for at
// once.
static void drop_vanished(sc_obstacle_snapshot *obstacles) {
    uint32_t kept = 0;
    SC_ITEMS(recorded, obstacles->poses) {
        const sc_proxy *solid = sc_proxy_of(obstacles->scene, recorded->entity.index);
        if (solid && sc_same(solid->entity, recorded->entity)) {
            obstacles->poses.items[kept++] = *recorded;
        } else {
            SC_PUSH(obstacles->changes, recorded->extent);
        }
    }
    obstacles->poses.count = kept;
}

void sc_obstacles_refresh(sc_obstacle_snapshot *obstacles, const sc_world *world, bool postpones) {
    uint32_t now = sc_scaled_now(world);
    obstacles->scene = sc_physics_scene_of(world);
    obstacles->changes.count = 0;
    sc_proxy_changes changes = sc_proxy_changes_of(obstacles->scene);
    SC_ITEMS(change, changes) { // the first tick lists the whole level
        if (now > 1 && change->roles & SC_ROLE_STATIC) take_static_change(obstacles, change);
    }
    drop_vanished(obstacles);
    if (now < obstacles->next_refresh) return;
    if (postpones && obstacles->next_refresh &&
        now - obstacles->refreshed_at < MOST_TICKS_BETWEEN_REFRESHES) {
        obstacles->next_refresh = now + 1;
        return;
    }
    store_capture(obstacles, world);
    obstacles->refreshed_at = now;
    obstacles->next_refresh = now ? now + SC_OBSTACLE_REFRESH_TICKS : 0; // a level may still be loading
}

// ---- Saving

void sc_obstacles_write(const sc_obstacle_snapshot *obstacles, sc_bytes *out) {
    SC_WRITE_ARRAY(out, obstacles->poses);
    SC_WRITE_ARRAY(out, obstacles->links);
    SC_WRITE_ARRAY(out, obstacles->door_keys);
    SC_WRITE_ARRAY(out, obstacles->moved);
    SC_WRITE_ARRAY(out, obstacles->restless);
    SC_WRITE(out, obstacles->refreshed_at);
    SC_WRITE(out, obstacles->next_refresh);
}

bool sc_obstacles_read(sc_obstacle_snapshot *obstacles, sc_reader *in) {
    obstacles->poses.count = obstacles->links.count = obstacles->door_keys.count = 0;
    obstacles->moved.count = obstacles->restless.count = obstacles->refreshed_at = obstacles->next_refresh =
        0;
    if (!in) return true;
    SC_READ_ARRAY(in, obstacles->poses);
    SC_READ_ARRAY(in, obstacles->links);
    SC_READ_ARRAY(in, obstacles->door_keys);
    SC_READ_ARRAY(in, obstacles->moved);
    SC_READ_ARRAY(in, obstacles->restless);
    SC_READ(in, obstacles->refreshed_at);
    SC_READ(in, obstacles->next_refresh);
    SC_ITEMS(recorded, obstacles->poses) {
        if (!sc_is_valid_pose(recorded->pose) || !sc_in_range(recorded->cost, 0, 1000)) return false;
    }
    return !in->failed && obstacles->door_keys.count <= SC_MOST_DOOR_KEYS &&
           obstacles->moved.count == obstacles->restless.count;
}
