// Geometric queries about entities that several gameplay systems share: centres, line of sight, aim,
// overlaps.
#include "gameplay/objects.h"

#define SIGHT_MARGIN 0.02f // metres left off a line of sight, so that a surface does not hide a point on it

sc_quat sc_front_toward(sc_vec3 direction) {
    sc_quat tilt = sc_quat_about(sc_v3(1, 0, 0), -sc_pitch_of(direction));
    return sc_quat_times(sc_facing(sc_yaw_of(direction)), tilt);
}

const char *sc_title_of(const sc_world *world, sc_entity entity) {
    return sc_same(entity, SC_WORLD_ENTITY) ? "Scene" : sc_name_of(world, entity);
}

sc_vec3 sc_middle_of(const sc_world *world, sc_entity entity) {
    sc_vec3 origin = sc_pose_of(world, entity).position;
    const sc_character *character = sc_read(world, entity, sc_character);
    if (character) return sc_along(origin, SC_UP, sc_character_height(character) / 2);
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
    float yaw = sc_radians(sc_gaze_yaw(world, player)), pitch = sc_radians(command_of(world, player).pitch);
    return (sc_ray){sc_eye_of(world, player), sc_heading(yaw, pitch), SC_HUGE};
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
