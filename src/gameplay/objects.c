#include "gameplay/objects.h"

#include "base/bytes.h"
#include "base/text.h"

#define SIGHT_MARGIN 0.02f // metres left off a line of sight, so that a surface does not hide a point on it

uint32_t sc_ticks_in(float seconds) {
    return seconds > 0 ? (uint32_t)sc_round(seconds * SC_TICKS_PER_SECOND) : 0;
}

sc_vec3 sc_stray(sc_random *random, sc_vec3 axis, float degrees) {
    if (degrees <= 0) return axis;
    float along = sc_random_range(random, sc_cos(sc_radians(degrees)), 1);
    float around = sc_random_range(random, 0, 2 * SC_PI);
    sc_vec3 aside = sc_rotate(sc_quat_about(axis, around), sc_perpendicular(axis));
    return sc_along(sc_scaled(axis, along), aside, sc_sqrt(sc_max(1 - along * along, 0)));
}

sc_quat sc_front_toward(sc_vec3 direction) {
    sc_quat tilt = sc_quat_about(sc_v3(1, 0, 0), -sc_pitch_of(direction));
    return sc_quat_times(sc_facing(sc_yaw_of(direction)), tilt);
}

const char *sc_title_of(const sc_world *world, sc_entity entity) {
    return sc_same(entity, SC_WORLD_ENTITY) ? "Scene" : sc_name_of(world, entity);
}

void sc_warn_about(sc_world *world, sc_entity entity, const char *kind, const char *likely,
                   const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *problem = sc_format_list(format, arguments);
    va_end(arguments);

    const sc_source *source = sc_read(world, entity, sc_source);
    const sc_level *level = sc_read(world, entity, sc_level);
    sc_bytes message = {0};
    if (source || level)
        sc_bytes_print(&message, "%s: ", sc_text(world, (source ? source->model : level->model).name));
    sc_bytes_print(&message, "object \"%s\": %s", sc_title_of(world, entity), problem);
    if (likely) sc_bytes_print(&message, "; did you mean \"%s\"?", likely);
    sc_warn(sc_world_warnings(world), kind, sc_title_of(world, entity), "%s", (const char *)message.items);
    SC_RELEASE(message);
    free(problem);
}

// ---- Families

sc_entity sc_nearest_with(const sc_world *world, sc_entity entity, const sc_type *type) {
    while (entity.generation && !sc_read_type(world, entity, type)) entity = sc_parent_of(world, entity);
    return entity;
}

bool sc_is_within(const sc_world *world, sc_entity entity, sc_entity root) {
    while (entity.generation && !sc_same(entity, root)) entity = sc_parent_of(world, entity);
    return entity.generation != 0;
}

bool sc_in_prefab(const sc_world *world, sc_entity entity) {
    return !sc_is_enabled(world, entity) && sc_nearest_with(world, entity, &sc_prefab_type).generation;
}

// Each member grows along its own axes, which is exact where the scale is the same on all three.
void sc_scale_family(sc_world *world, sc_entity root, sc_vec3 scale) {
    if (sc_vec3_equal(scale, sc_splat(1))) return;
    sc_pose pose = sc_pose_of(world, root);
    SC_FAMILY(world, member, root) {
        sc_transform *transform = sc_get(world, member, sc_transform);
        if (!transform) continue;
        transform->scale = sc_times(transform->scale, scale);
        transform->position = sc_to_world(pose, sc_times(sc_to_local(pose, transform->position), scale));

        sc_parent *parent = sc_get(world, member, sc_parent);
        if (parent) parent->position = sc_times(parent->position, scale);
        sc_appearance *appearance = sc_get(world, member, sc_appearance);
        if (appearance) appearance->offset = sc_times(appearance->offset, scale);
    }
}

void sc_make_children_unsolid(sc_world *world, sc_entity root) {
    SC_FAMILY(world, member, root) {
        if (!sc_same(member, root) && !sc_has(world, member, sc_trigger))
            sc_remove(world, member, sc_collider);
    }
}

// ---- Space

sc_vec3 sc_middle_of(const sc_world *world, sc_entity entity) {
    sc_vec3 origin = sc_pose_of(world, entity).position;
    const sc_character *character = sc_read(world, entity, sc_character);
    if (character) return sc_along(origin, SC_UP, character->height / 2);
    sc_bounds bounds = sc_family_bounds(world, entity);
    return sc_bounds_are_empty(bounds) ? origin : sc_bounds_center(bounds);
}

static bool is_part_of_neither(void *context, const sc_world *world, sc_entity collider) {
    const sc_entity *both = context;
    return !sc_is_within(world, collider, both[0]) && !sc_is_within(world, collider, both[1]);
}

bool sc_in_sight(const sc_world *world, sc_vec3 from, sc_vec3 to, sc_entity seer, sc_entity seen) {
    sc_ray ray = sc_ray_between(from, to);
    ray.length -= SIGHT_MARGIN;
    sc_entity both[] = {seer, seen};
    sc_query_filter walls = {
        .roles = SC_ROLE_STATIC | SC_ROLE_MOVER, .accept = is_part_of_neither, .context = both};
    return ray.length <= 0 || !sc_raycast(world, ray, &walls, NULL);
}

void sc_knock(sc_world *world, sc_entity entity, sc_vec3 velocity, sc_vec3 point) {
    if (sc_vec3_equal(velocity, sc_splat(0))) return;
    if (sc_has(world, entity, sc_character)) {
        sc_push_character(world, entity, velocity);
    } else {
        sc_apply_impulse(world, entity, sc_scaled(velocity, sc_body_mass(world, entity)), point);
    }
}

bool sc_is_living_player(const sc_world *world, sc_entity entity) {
    return sc_has(world, entity, sc_player) && sc_is_alive(world, entity);
}

bool sc_faces_its_view(const sc_world *world, sc_entity entity) {
    const sc_player *player = sc_read(world, entity, sc_player);
    return player && player->faces != SC_FACES_MOTION;
}

static sc_command command_of(const sc_world *world, sc_entity player) {
    return sc_command_of(world, sc_read(world, player, sc_player)->index);
}

sc_ray sc_gaze_of(const sc_world *world, sc_entity player) {
    sc_command command = command_of(world, player);
    return (sc_ray){sc_eye_of(world, player), sc_heading(sc_radians(command.yaw), sc_radians(command.pitch)),
                    SC_HUGE};
}

bool sc_pointer_of(const sc_world *world, sc_entity player, sc_ray *ray) {
    sc_command command = command_of(world, player);
    *ray = (sc_ray){command.pointer_origin, sc_normalized(command.pointer_direction), SC_HUGE};
    return !sc_vec3_equal(ray->direction, sc_splat(0));
}

void sc_find_touches(sc_touches *touches, const sc_world *world, const sc_shape *shape,
                     const sc_query_filter *filter) {
    touches->items = touches->few;
    touches->count = sc_overlap(world, shape, filter, touches->few, SC_COUNT(touches->few));
    if (touches->count <= SC_COUNT(touches->few)) return;
    touches->items = SC_NEW(sc_query_hit, touches->count);
    sc_overlap(world, shape, filter, touches->items, touches->count);
}

void sc_release_touches(sc_touches *touches) {
    if (touches->items != touches->few) free(touches->items);
}
