// Characters that ride in vehicles: getting in, being carried, and getting out where there is room. A rider
// is not attached to its vehicle, so that destroying or disabling the vehicle leaves the rider in play.
#include "physics/character/character.h"
#include "physics/limp.h"
#include "physics/vehicles/vehicles.h"
#include "scene/scene.h"

#include <scoria/internal/corpse.h>

#define CLEARANCE 0.1f // m between the vehicle and a character that has got out

// clang-format off
SC_TYPE(sc_vehicle_seat, "On a child of a vehicle: where a rider's feet go",
    SC_PROP(passenger, "Whoever sits here does not drive"));
SC_TYPE(sc_seated, "A character that rides in a vehicle",
    SC_FIELD(vehicle, "What it rides in"),
    SC_FIELD(seat, "Its seat, if the vehicle has any"),
    SC_FIELD(teleports, "Its transform's count, as last seen"),
    SC_FIELD(vehicle_teleports, "The vehicle's, likewise"),
    SC_FIELD(place, "Where its feet are without a seat, in the vehicle's axes"));
SC_TYPE(sc_board, "A character has got into a vehicle",
    SC_FIELD(entity, "The vehicle"), SC_FIELD(other, "The character"));
SC_TYPE(sc_alight, "A character has left a vehicle",
    SC_FIELD(entity, "The vehicle"), SC_FIELD(other, "The character"));
// clang-format on

sc_entity sc_vehicle_of(const sc_world *world, sc_entity entity) {
    const sc_seated *seated = sc_read(world, entity, sc_seated);
    sc_entity vehicle = seated ? seated->vehicle : entity;
    return sc_has(world, vehicle, sc_vehicle) ? vehicle : SC_NO_ENTITY;
}

// The box around a vehicle's meshes, in its own axes.
static sc_bounds outline_of(const sc_world *world, sc_entity vehicle) {
    sc_bounds bounds = sc_family_bounds_from(world, vehicle, sc_pose_of(world, vehicle));
    return sc_bounds_are_empty(bounds) ? sc_bounds_around(sc_splat(0), sc_splat(1)) : bounds;
}

// ---- Getting in

static bool is_taken(const sc_world *world, sc_entity vehicle, sc_entity seat) {
    SC_EACH_EVEN_DISABLED(world, rider, &sc_seated_type) {
        const sc_seated *seated = sc_read(world, rider, sc_seated);
        if (sc_same(seated->vehicle, vehicle) && sc_same(seated->seat, seat)) return true;
    }
    return false;
}

static bool is_for_driving(const sc_world *world, sc_entity seat) {
    return !sc_has(world, seat, sc_vehicle_seat) || !sc_read(world, seat, sc_vehicle_seat)->passenger;
}

// `seat` is none for the one seat of a vehicle that marks none. A player that is a vehicle has only those it
// marks.
static bool find_seat(const sc_world *world, sc_entity vehicle, sc_entity *seat) {
    bool marks_any = false;
    *seat = SC_NO_ENTITY;
    SC_FAMILY(world, member, vehicle) {
        if (!sc_has(world, member, sc_vehicle_seat) ||
            !sc_same(sc_nearest_with(world, member, &sc_vehicle_type), vehicle))
            continue;
        marks_any = true;
        if (!sc_is_enabled(world, member) || is_taken(world, vehicle, member)) continue;
        if (!seat->generation || (is_for_driving(world, member) && !is_for_driving(world, *seat)))
            *seat = member;
    }
    if (marks_any) return seat->generation;
    return !sc_has(world, vehicle, sc_player) && !is_taken(world, vehicle, SC_NO_ENTITY);
}

bool sc_can_get_in(const sc_world *world, sc_entity character, sc_entity vehicle) {
    sc_entity seat;
    return sc_has(world, character, sc_character) && sc_has(world, character, sc_transform) &&
           !sc_has(world, character, sc_seated) && !sc_has(world, character, sc_limp_part) &&
           sc_has(world, vehicle, sc_vehicle) && sc_has(world, vehicle, sc_transform) &&
           sc_is_enabled(world, vehicle) && find_seat(world, vehicle, &seat);
}

// The point of the vehicle's colliders that is over its middle.
static sc_vec3 top_of(const sc_world *world, sc_entity vehicle) {
    sc_pose pose = sc_pose_of(world, vehicle);
    sc_bounds outline = outline_of(world, vehicle);
    sc_vec3 top = sc_bounds_center(outline);
    top.z = outline.max.z + CLEARANCE;
    sc_ray ray = {sc_to_world(pose, top), sc_rotate(pose.rotation, SC_DOWN), top.z - outline.min.z};
    bool met = false;
    SC_FAMILY(world, member, vehicle) {
        sc_shape shape;
        sc_shape_hit hit;
        if (sc_has(world, member, sc_trigger) || !sc_shape_of(world, member, &shape) ||
            !sc_shape_raycast(&shape, ray, &hit))
            continue;
        ray.length = hit.distance;
        met = true;
    }
    return sc_along(top, SC_DOWN, met ? ray.length : CLEARANCE);
}

static void hold_in_seat(sc_world *world, sc_entity rider, bool teleports) {
    sc_seated *seated = sc_get(world, rider, sc_seated);
    sc_pose pose = sc_pose_of(world, seated->seat.generation ? seated->seat : seated->vehicle);
    pose.position = sc_to_world(pose, seated->place);
    if (teleports)
        sc_teleport(world, rider, pose);
    else
        sc_set_pose(world, rider, pose);
    seated->teleports = sc_read(world, rider, sc_transform)->teleports;
    seated->vehicle_teleports = sc_read(world, seated->vehicle, sc_transform)->teleports;

    sc_character *character = sc_get(world, rider, sc_character);
    character->velocity = character->push = character->memory.carried = sc_splat(0);
    character->ground = character->wall = character->ceiling = SC_NO_ENTITY;
    character->grounded = true;
    character->wants_jump = character->memory.has_clearing = false;
    character->landing_speed = 0;
}

// A player who has looked down at the vehicle to use it looks at the road.
static void level_view(sc_world *world, sc_entity driver) {
    const sc_player *player = sc_read(world, driver, sc_player);
    if (!player) return;
    sc_command command = sc_command_of(world, player->index);
    command.pitch = 0;
    sc_set_command(world, player->index, command);
}

bool sc_get_in(sc_world *world, sc_entity character, sc_entity vehicle) {
    if (!sc_can_get_in(world, character, vehicle)) return false;
    sc_entity seat;
    find_seat(world, vehicle, &seat);
    sc_update_colliders(world);
    *sc_add(world, character, sc_seated) =
        (sc_seated){vehicle, seat, .place = seat.generation ? sc_splat(0) : top_of(world, vehicle)};
    hold_in_seat(world, character, true);

    sc_vehicle *controls = sc_get(world, vehicle, sc_vehicle);
    if (is_for_driving(world, seat) && !sc_exists(world, controls->driver)) controls->driver = character;
    if (sc_same(controls->driver, character)) level_view(world, character);
    sc_send(world, sc_board, vehicle, character);
    return true;
}

// ---- Getting out

typedef struct exit_search {
    const sc_world *world;
    const sc_character *character;
    sc_query_filter solids;
    sc_vec3 from;     // a point in the vehicle, from which the way out must be clear
    float top, depth; // the height at which to start looking for ground, and how far down
} exit_search;

// Lowers the capsule over a point until it stands. With `needs_ground` false, it may stay in the air.
static bool find_room(const exit_search *search, sc_vec3 over, bool needs_ground, sc_vec3 *feet) {
    const float above_ground = 0.01f; // m, so that the capsule does not count as overlapping it
    const sc_character *character = search->character;
    sc_shape ball =
        sc_sphere_shape(sc_v3(over.x, over.y, search->top + character->radius), character->radius);
    sc_query_filter walls = {.roles = SC_ROLE_STATIC | SC_ROLE_MOVER, .mask = character->mask};
    if (sc_raycast(search->world, sc_ray_between(search->from, ball.pose.position), &walls, NULL))
        return false;

    sc_query_hit hit = {0};
    bool lands = sc_sweep(search->world, &ball, SC_DOWN, search->depth, &search->solids, &hit);
    if (needs_ground && (!lands || hit.normal.z < sc_cos(sc_radians(character->slope)))) return false;
    *feet = sc_v3(over.x, over.y, search->top - hit.distance + above_ground);
    sc_shape capsule = sc_character_shape(character, *feet);
    return sc_overlap(search->world, &capsule, &search->solids, NULL, 0) == 0;
}

// Tries the rider's own side, the other side, the back, the front and the corners; and then the roof.
static bool find_exit(const sc_world *world, sc_entity rider, sc_entity vehicle, sc_vec3 *feet) {
    static const sc_vec2 ways[] = {{1, 0}, {-1, 0}, {0, 1}, {0, -1}, {1, 1}, {-1, 1}, {1, -1}, {-1, -1}};
    const sc_character *character = sc_read(world, rider, sc_character);
    sc_pose pose = sc_pose_of(world, vehicle);
    sc_pose level = {pose.position, sc_facing(sc_yaw_faced(pose.rotation))};
    sc_bounds outline = sc_bounds_placed(outline_of(world, vehicle),
                                         sc_affine_from(sc_pose_to_local(level, pose), sc_splat(1)));
    sc_vec3 middle = sc_bounds_center(outline), seat = sc_to_local(level, sc_pose_of(world, rider).position);
    sc_vec3 reach = sc_plus(sc_bounds_half_size(outline), sc_splat(character->radius + CLEARANCE));
    float side = seat.x < middle.x - CLEARANCE ? -1 : 1;

    exit_search search = {
        world, character, {.mask = character->mask, .ignore = rider}, .from = sc_to_world(level, middle)};
    search.top = search.from.z;
    search.depth = reach.z + character->height;
    for (const sc_vec2 *way = ways; way < ways + SC_COUNT(ways); way++) {
        sc_vec3 spot = {middle.x + side * way->x * reach.x,
                        way->y != 0 ? middle.y + way->y * reach.y : seat.y, 0};
        if (find_room(&search, sc_to_world(level, spot), true, feet)) return true;
    }
    search.top = pose.position.z + outline.max.z + CLEARANCE;
    return find_room(&search, search.from, false, feet);
}

static void leave_seat(sc_world *world, sc_entity rider) {
    sc_entity vehicle = sc_read(world, rider, sc_seated)->vehicle;
    sc_remove(world, rider, sc_seated);
    sc_character *character = sc_get(world, rider, sc_character);
    if (character) character->grounded = false;
    sc_transform *transform = sc_get(world, rider, sc_transform);
    if (transform) transform->rotation = sc_facing(sc_yaw_faced(transform->rotation));
    sc_send(world, sc_alight, vehicle, rider);
}

// A vehicle whose driver has gone stops, and one whose driver's seat holds another is theirs to drive.
static void dismiss_driver(sc_world *world, sc_entity entity) {
    const sc_vehicle *seen = sc_read(world, entity, sc_vehicle);
    if (!seen || !seen->driver.generation || sc_same(sc_vehicle_of(world, seen->driver), entity)) return;
    sc_vehicle *vehicle = sc_get(world, entity, sc_vehicle);
    vehicle->driver = SC_NO_ENTITY;
    vehicle->throttle = vehicle->steering = vehicle->brake = 0;
    SC_EACH(world, rider, &sc_seated_type) {
        const sc_seated *seated = sc_read(world, rider, sc_seated);
        if (!vehicle->driver.generation && sc_same(seated->vehicle, entity) &&
            is_for_driving(world, seated->seat))
            vehicle->driver = rider;
    }
}

bool sc_get_out(sc_world *world, sc_entity character) {
    sc_entity vehicle = sc_vehicle_of(world, character);
    if (!vehicle.generation || !sc_has(world, character, sc_character)) return false;
    sc_update_colliders(world);
    sc_vec3 feet;
    if (!find_exit(world, character, vehicle, &feet)) return false;

    leave_seat(world, character);
    dismiss_driver(world, vehicle);
    sc_quat facing = sc_pose_of(world, character).rotation;
    sc_teleport(world, character, (sc_pose){feet, facing});
    sc_push_character(world, character, sc_flat(sc_body_velocity_at(world, vehicle, feet)));

    const sc_player *player = sc_read(world, character, sc_player);
    if (!player || player->faces == SC_FACES_MOTION) return true;
    sc_command command = sc_command_of(world, player->index);
    command.yaw = sc_degrees(sc_yaw_faced(facing));
    sc_set_command(world, player->index, command);
    return true;
}

// ---- Riding

static bool has_lost_seat(const sc_world *world, sc_entity rider) {
    const sc_seated *seated = sc_read(world, rider, sc_seated);
    const sc_transform *transform = sc_read(world, rider, sc_transform);
    return !transform || transform->teleports != seated->teleports || !sc_has(world, rider, sc_character) ||
           sc_has(world, rider, sc_limp_part) || !sc_has(world, seated->vehicle, sc_vehicle) ||
           !sc_has(world, seated->vehicle, sc_transform) ||
           !sc_is_enabled(world, seated->seat.generation ? seated->seat : seated->vehicle);
}

void sc_carry_riders(sc_world *world) {
    SC_EACH(world, rider, &sc_seated_type) {
        if (has_lost_seat(world, rider)) {
            leave_seat(world, rider);
            continue;
        }
        const sc_seated *seated = sc_read(world, rider, sc_seated);
        hold_in_seat(world, rider,
                     sc_read(world, seated->vehicle, sc_transform)->teleports != seated->vehicle_teleports);
        if (sc_has(world, rider, sc_corpse) && !sc_get_out(world, rider)) leave_seat(world, rider);
    }
    SC_EACH(world, vehicle, &sc_vehicle_type) dismiss_driver(world, vehicle);
}
