// The character's broad and narrow phase: gathers the nearby proxies and triangles, and finds the closest
// point of each to the capsule.
#include "physics/character/surroundings.h"

#include "base/sort.h"
#include "physics/character/character.h"
#include "physics/scene/state.h"

#define SHORTEST_STRIDE 0.02f // m
#define STEEPEST_GROUND 85    // degrees: beyond it, following the ground would mean leaps upward
#define SLOPE_ROUNDING 1e-4f  // so that a slope of exactly the limit is ground, all over

void sc_surroundings_begin(sc_surroundings *near, const sc_physics_scene *scene, sc_entity self,
                           const sc_character *character, sc_vec3 feet, float travel) {
    near->scene = scene;
    near->self = self;
    near->filter = (sc_layer_filter){character->layers, character->mask};
    near->origin = feet;
    near->radius = character->radius;
    near->half_axis = sc_character_shape(character, feet).half_axis.z;
    near->level = sc_cos(sc_radians(sc_min(character->slope, STEEPEST_GROUND))) - SLOPE_ROUNDING;
    near->step = character->step;
    near->travel = travel;
    near->stride = sc_clamp(1.25f * travel, SHORTEST_STRIDE, sc_max(character->radius / 2, travel / 64));
    sc_set_obstacle_filter(
        near, (sc_obstacle_filter){.roles = SC_ROLES_SOLID | (character->steered ? SC_BUT_NOT_STEERED : 0)});
}

void sc_set_obstacle_filter(sc_surroundings *near, sc_obstacle_filter obstacle_filter) {
    near->obstacle_filter = obstacle_filter;
    near->region = SC_NO_BOUNDS;
    near->queried_within = -1;
}

void sc_surroundings_release(sc_surroundings *near) {
    SC_RELEASE(near->indices);
    SC_RELEASE(near->rounds);
    SC_RELEASE(near->hits);
    SC_RELEASE(near->obstacles);
    SC_RELEASE(near->floors);
    SC_RELEASE(near->walls);
    sc_triangle_set_release(&near->triangles);
}

// ---- Gathering

static bool note_proxy(void *context, const sc_proxy *proxy) {
    sc_surroundings *near = context;
    const sc_obstacle_filter *obstacle_filter = &near->obstacle_filter;
    bool counts = sc_layers_meet(near->filter, proxy->filter) && !sc_same(proxy->entity, near->self) &&
                  !sc_same(proxy->owner, obstacle_filter->ignored) &&
                  (!obstacle_filter->only.generation || sc_same(proxy->owner, obstacle_filter->only));
    if (counts && proxy->role == SC_ROLE_CHARACTER && near->corpses)
        counts =
            !sc_storage_read(near->corpses, proxy->entity) && !sc_storage_read(near->corpses, near->self);
    if (counts && proxy->role & (SC_ROLE_BODY | SC_ROLE_CHARACTER) && near->limp)
        counts = !sc_storage_read(near->limp, proxy->entity);
    if (counts) SC_PUSH(near->indices, proxy->entity.index);
    return true;
}

static sc_shape local_shape(const sc_surroundings *near, const sc_proxy *proxy) {
    sc_shape shape = proxy->shape;
    shape.pose.position = sc_minus(shape.pose.position, near->origin);
    return shape;
}

// From inside a box, a hull or a compound's piece, its triangles would be walls that keep the character in.
static bool is_inside(const sc_proxy *proxy, sc_vec3 point) {
    if (proxy->shape.kind == SC_SHAPE_MESH || !sc_bounds_contain(proxy->bounds, (sc_bounds){point, point}))
        return false;
    sc_shape dot = sc_sphere_shape(point, 0);
    return sc_shape_overlaps(&dot, &proxy->shape);
}

static void gather(sc_surroundings *near, sc_bounds region) {
    near->region = region;
    near->indices.count = near->rounds.count = 0;
    sc_triangle_set_clear(&near->triangles);

    sc_bounds in_world = {sc_plus(near->origin, region.min), sc_plus(near->origin, region.max)};
    uint32_t roles = near->obstacle_filter.roles,
             characters = roles & (SC_ROLE_CHARACTER | SC_BUT_NOT_STEERED);
    sc_broad_phase_query(near->scene, sc_bounds_grown(in_world, SC_WORLD_ROUNDING), roles & ~characters,
                         near->filter.mask, note_proxy, near);
    // Other characters may be coming half-way to meet it.
    sc_broad_phase_query(near->scene, sc_bounds_grown(in_world, near->travel + SC_WORLD_ROUNDING), characters,
                         near->filter.mask, note_proxy, near);
    uint32_t count = near->indices.count;
    if (count > 1) {
        SC_RESERVE(near->indices, 2 * count);
        sc_sort_words(near->indices.items, count, near->indices.items + count);
    }

    SC_ITEMS(index, near->indices) {
        const sc_proxy *proxy = sc_proxy_of(near->scene, (uint32_t)*index);
        sc_shape shape = local_shape(near, proxy);
        bool whole = proxy->role == SC_ROLE_CHARACTER || is_inside(proxy, sc_bounds_center(in_world));
        if (whole || !sc_triangle_set_gather(&near->triangles, &shape, region, proxy->entity.index))
            SC_PUSH(near->rounds, proxy);
    }
    SC_RESERVE(near->hits, near->triangles.owners.count);
    SC_RESERVE(near->obstacles, near->triangles.owners.count + 2 * near->rounds.count);
}

// ---- Closest points

// Characters all move at once, each against where the others stood. So up to half of the gap is reserved for
// another character that is approaching.
static sc_shape_hit closest_on_character(const sc_surroundings *near, sc_capsule capsule,
                                         const sc_proxy *other) {
    sc_vec3 center = sc_minus(other->shape.pose.position, near->origin);
    sc_vec3 apart = sc_minus(capsule.center, center);
    float side_by_side = near->half_axis + other->shape.half_axis.z;
    apart.z -= sc_clamp(apart.z, -side_by_side, side_by_side);

    float distance = sc_length(apart);
    sc_vec3 normal = sc_normalized(apart);
    if (distance < 1e-4f) { // on one spot: part them in a direction that both agree on
        float sign = near->self.index < other->entity.index ? 1 : -1;
        normal = sc_scaled(sc_heading((float)((near->self.index + other->entity.index) % 1024), 0), sign);
    }
    float gap = distance - near->radius - other->shape.radius;
    float gap_at_start = sc_length(sc_flat(center)) - near->radius - other->shape.radius;
    float closing = -sc_dot(other->velocity, sc_normalized(sc_flat(center))) * SC_TICK;
    if (gap > 0) gap = sc_max(gap - sc_max(sc_min(closing, gap_at_start / 2), 0), 0);

    sc_vec3 end = sc_along(capsule.center, SC_UP, normal.z > 0 ? -near->half_axis : near->half_axis);
    return (sc_shape_hit){gap, sc_along(end, normal, -(near->radius + gap)), normal, 0};
}

static void add_round(sc_surroundings *near, const sc_proxy *proxy, sc_shape_hit hit, float reach) {
    if (hit.distance > reach) return;
    near->obstacles.items[near->obstacles.count++] =
        (sc_capsule_obstacle){hit.distance, hit.point, hit.normal, hit.normal, SC_NOT_A_TRIANGLE, proxy};
}

// CCD between characters: two fast ones may cross far from where either stood. If they would touch within the
// tick, each keeps to its own side of the plane that would then lie between them.
static void add_crossing_character(sc_surroundings *near, sc_capsule capsule, const sc_proxy *other,
                                   float reach) {
    const sc_proxy *self = sc_proxy_of(near->scene, near->self.index);
    sc_vec3 center = sc_minus(other->shape.pose.position, near->origin);
    float width = near->radius + other->shape.radius;
    if (!self || sc_abs(center.z - capsule.center.z) > near->half_axis + other->shape.half_axis.z + width / 2)
        return;

    sc_vec2 way = sc_xy(center), closing = sc_xy(sc_minus(self->velocity, other->velocity));
    float squared = sc_vec2_dot(closing, closing);
    float room = width * width * squared - sc_square(sc_vec2_cross(way, closing));
    float seconds = room > 0 ? (sc_vec2_dot(way, closing) - sc_sqrt(room)) / squared : 0;
    if (seconds <= 0 || seconds >= SC_TICK) return;

    center = sc_along(center, other->velocity, seconds);
    sc_vec3 normal = sc_normalized(sc_flat(sc_minus(sc_scaled(self->velocity, seconds), center)));
    float gap = sc_dot(sc_minus(capsule.center, center), normal) - width;
    if (sc_dot(self->velocity, normal) >= 0 || sc_dot(other->velocity, normal) <= 0)
        return; // one is only in the way
    add_round(
        near, other,
        (sc_shape_hit){sc_max(gap, 0), sc_along(capsule.center, normal, -(near->radius + gap)), normal, 0},
        reach);
}

static void add_whole_shape(sc_surroundings *near, sc_capsule capsule, const sc_proxy *proxy, float reach) {
    if (proxy->role == SC_ROLE_CHARACTER) {
        add_round(near, proxy, closest_on_character(near, capsule, proxy), reach);
        if (near->travel > near->radius) add_crossing_character(near, capsule, proxy, reach);
        return;
    }
    sc_shape self = sc_capsule_shape(sc_minus(capsule.center, capsule.half_axis),
                                     sc_plus(capsule.center, capsule.half_axis), capsule.radius);
    sc_shape shape = local_shape(near, proxy);
    sc_shape_hit hit;
    if (sc_shape_closest(&self, &shape, reach, &hit)) add_round(near, proxy, hit, reach);
}

static void find_obstacles(sc_surroundings *near, sc_vec3 feet, float reach) {
    sc_capsule capsule = {
        sc_along(feet, SC_UP, near->radius + near->half_axis), {0, 0, near->half_axis}, near->radius};
    sc_bounds needed =
        sc_bounds_around(capsule.center, sc_plus(capsule.half_axis, sc_splat(near->radius + reach)));
    if (!sc_bounds_contain(near->region, needed)) {
        bool is_first = sc_bounds_are_empty(near->region); // most moves need no more than one stride
        gather(near, sc_bounds_grown(needed, is_first ? near->stride : near->stride + near->radius / 2));
    }

    uint32_t count = 0;
    if (near->triangles.owners.count)
        count = sc_triangle_set_contacts(&near->triangles, capsule, reach, near->hits.items);
    for (uint32_t i = 0; i < count; i++) {
        const sc_triangle_hit *found = &near->hits.items[i];
        near->obstacles.items[i] = (sc_capsule_obstacle){
            found->hit.distance, found->hit.point, found->hit.normal,
            found->face_normal,  found->slot,      &near->scene->entries.items[found->owner].proxy};
    }
    near->obstacles.count = count;
    SC_ITEMS(proxy, near->rounds) add_whole_shape(near, capsule, *proxy, reach);
    near->queried_from = feet;
    near->queried_within = reach;
}

sc_capsule_obstacles sc_nearby_obstacles(sc_surroundings *near, sc_vec3 feet, float reach) {
    if (reach > near->queried_within || !sc_vec3_equal(feet, near->queried_from))
        find_obstacles(near, feet, sc_max(reach, near->stride));
    return (sc_capsule_obstacles){near->obstacles.items, near->obstacles.count};
}
