// Vehicles outside the solver: their components and controls, waking, righting, and posing the wheels.
#include "physics/scene/scene.h"
#include "physics/systems.h"
#include "physics/validate.h"
#include "physics/vehicles/vehicles.h"
#include "scene/scene.h"

#include <scoria/internal/corpse.h>
#include <scoria/level.h>

#define SMALLEST_WHEEL 0.005f // m of radius

#define OVERTURNED 0.5f     // the height of its own Z, below which a vehicle that lies still needs righting
#define STRANDED_SPEED 1.0f // m/s
#define RIGHTING_RATE 20.0f // per second, of the tilt that is left

SC_DECLARE_TYPE(sc_pose);

// clang-format off
SC_TYPE(sc_vehicle, "A body that its children with `wheel` carry. Its front is its -Y",
    SC_PROP(speed, "Its top speed, in m/s", .initial = {20}, .range = {0, 1000}),
    SC_PROP(acceleration, "In m/s², as far as the tyres grip", .initial = {6}, .range = {0, 1000}),
    SC_PROP(braking, "In m/s², likewise. Half of it with no throttle; 0 rolls freely", .initial = {10},
            .range = {0, 1000}),
    SC_PROP(turn, "Degrees by which the wheels steer at full lock", .initial = {35}, .range = {0, 70}),
    SC_PROP(throttle, "From -1 to 1, of its top speed", .range = {-1, 1}),
    SC_PROP(steering, "From -1, left, to 1, right", .range = {-1, 1}),
    SC_FIELD(brake, "From 0 to 1", .range = {0, 1}),
    SC_FIELD(forward_speed, "In m/s over its ground; negative in reverse"),
    SC_FIELD(grounded, "A wheel bears some of its weight"),
    SC_FIELD(driver, "The character who drives it"),
    SC_FIELD(steered, "The steering, as far as the wheels have followed it", .range = {-1, 1}),
    SC_FIELD(most_curvature, "Of its path at full steering, in 1/m"),
    SC_FIELD(righting, "Ticks for which it goes on rolling back onto its wheels"));

#define ANY_FORCE .range = {-1e20, 1e20}

SC_TYPE(sc_wheel, "Carries the vehicle above it. Place it as it stands at rest",
    SC_PROP(radius, "In metres; 0 takes it from its meshes, or from an empty's scale", .range = {0, 100}),
    SC_PROP(travel, "Metres that it can rise; 0 is 40% of its radius. Less is stiffer", .range = {0, 100}),
    SC_PROP(damping, "The damping ratio of its spring", .initial = {0.6}, .range = {0, 10}),
    SC_PROP(grip, "The tyre's friction, which combines with the ground's", .initial = {2}, .range = {0, 1000}),
    SC_PROP(steering, "Auto is steered in the vehicle's front half, and otherwise fixed",
            .choices = SC_CHOICES("auto", "steered", "fixed")),
    SC_PROP(driven, "The engine turns it", .initial = {true}),
    SC_FIELD(ground, "What it stands on"),
    SC_FIELD(load, "With which it presses on that, in N", ANY_FORCE),
    SC_FIELD(slip, "How fast it skids sideways, in m/s"),
    SC_FIELD(measured, "The engine has taken note of its place and size"),
    SC_FIELD(rest, "Where it stands at rest, in the vehicle's axes", .record = &sc_pose_type),
    SC_FIELD(hub, "Its middle, likewise"),
    SC_FIELD(width, "In metres"),
    SC_FIELD(lift, "How far it has risen from rest"),
    SC_FIELD(angle, "How far it is steered to the left, in degrees"),
    SC_FIELD(roll, "How far it has turned about its axle, in degrees"),
    SC_FIELD(rolling_speed, "Of its rim, in m/s"),
    SC_FIELD(side_force, "The tyre's, in the last tick", ANY_FORCE),
    SC_FIELD(drive_force, "Likewise", ANY_FORCE),
    SC_FIELD(stop_force, "The bump stop's", ANY_FORCE),
    SC_FIELD(wall_force, "That of a wall", ANY_FORCE),
    SC_FIELD(ground_stamp, "A hash of its ground, to notice a change while the vehicle sleeps"));
// clang-format on

bool sc_is_wheel_of(const sc_world *world, sc_entity wheel, sc_entity vehicle) {
    return sc_has(world, wheel, sc_wheel) && sc_has(world, wheel, sc_transform) &&
           sc_is_enabled(world, wheel) && !sc_same(wheel, vehicle) &&
           sc_same(sc_nearest_with(world, wheel, &sc_vehicle_type), vehicle);
}

// ---- Setting up

static void make_unsolid(sc_world *world, sc_entity wheel) {
    SC_FAMILY(world, member, wheel) {
        if (sc_has(world, member, sc_trigger)) continue;
        if (sc_has(world, member, sc_appearance) || sc_has(world, member, sc_collider))
            sc_add(world, member, sc_collider)->shape = SC_COLLIDER_NONE;
    }
}

static bool has_a_wheel(const sc_world *world, sc_entity vehicle) {
    SC_FAMILY(world, member, vehicle) {
        if (!sc_same(member, vehicle) && sc_has(world, member, sc_wheel)) return true;
    }
    return false;
}

void sc_prepare_vehicles(sc_world *world, const sc_entity *entities, uint32_t count) {
    for (const sc_entity *entity = entities; entity < entities + count; entity++) {
        if (sc_has(world, *entity, sc_vehicle)) {
            sc_add(world, *entity, sc_body);
            if (!has_a_wheel(world, *entity))
                sc_warn_about(world, *entity, "property", NULL,
                              "it is a vehicle, but none of its children has `wheel`");
        }
        bool is_wheel = sc_has(world, *entity, sc_wheel);
        if (!is_wheel && !sc_has(world, *entity, sc_vehicle_seat)) continue;
        if (!sc_nearest_with(world, sc_parent_of(world, *entity), &sc_vehicle_type).generation)
            sc_warn_about(world, *entity, "property", NULL,
                          "a wheel or a seat does nothing unless its parent has `vehicle`");
        else if (is_wheel)
            make_unsolid(world, *entity);
    }
}

static void measure_wheel(sc_world *world, sc_entity entity, sc_entity vehicle) {
    const float empty_width = 0.6f; // of the radius
    sc_wheel *wheel = sc_get(world, entity, sc_wheel);
    sc_pose frame = sc_pose_of(world, vehicle);
    sc_bounds bounds = sc_vertex_bounds(world, entity, frame);
    bool has_mesh = !sc_bounds_are_empty(bounds);
    sc_vec3 half_size = has_mesh ? sc_bounds_half_size(bounds) : sc_read(world, entity, sc_transform)->scale;

    wheel->measured = true;
    wheel->rest = sc_pose_to_local(frame, sc_pose_of(world, entity));
    wheel->hub = has_mesh ? sc_bounds_center(bounds) : wheel->rest.position;
    if (wheel->radius == 0) wheel->radius = sc_abs(half_size.z);
    wheel->width = has_mesh ? 2 * half_size.x : empty_width * wheel->radius;
    make_unsolid(world, entity);
}

// ---- Controls

// A command's move is at most 1 long, but two keys held together mean full throttle and full steering. So
// the rim of the circle is stretched onto a square.
static sc_vec2 squared_off(sc_vec2 move) {
    const float rim = 0.9f;
    float length = sc_vec2_length(move);
    if (length <= rim) return move;
    float stretch = length / sc_max(sc_abs(move.x), sc_abs(move.y));
    return sc_vec2_scaled(move, sc_lerp(1, stretch, (length - rim) / (1 - rim)));
}

void sc_command_vehicles(sc_world *world) {
    SC_EACH(world, entity, &sc_vehicle_type) {
        sc_entity driver =
            sc_has(world, entity, sc_player) ? entity : sc_read(world, entity, sc_vehicle)->driver;
        const sc_player *player = sc_read(world, driver, sc_player);
        const sc_character *character = sc_read(world, driver, sc_character);
        if (!player || (character && character->ignores_commands)) continue;

        sc_vehicle *vehicle = sc_get(world, entity, sc_vehicle);
        bool is_dead = sc_has(world, driver, sc_corpse);
        sc_vec2 move = is_dead ? sc_v2(0, 0) : squared_off(sc_command_of(world, player->index).move);
        vehicle->steering = move.x;
        vehicle->throttle = move.y;
        vehicle->brake = sc_control(world, player->index, "jump");
    }
}

// Pure pursuit: the circle through the point that touches the vehicle's heading has curvature 2 x / d².
void sc_steer_toward(sc_world *world, sc_entity vehicle, sc_vec3 point) {
    sc_vehicle *controls = sc_get(world, vehicle, sc_vehicle);
    if (!controls) return;
    sc_vec3 local = sc_flat(sc_to_local(sc_pose_of(world, vehicle), point));
    float right = -local.x, reach = sc_length_squared(local) * controls->most_curvature;
    bool is_behind = controls->throttle < 0 ? local.y < 0 : local.y > 0;
    if (is_behind)
        controls->steering = right < 0 ? -1 : 1;
    else
        controls->steering = reach > 0 ? sc_clamp(2 * right / reach, -1, 1) : 0;
}

// ---- Before bodies move

static float within(float control, float least) {
    return sc_is_finite(control) ? sc_clamp(control, least, 1) : control;
}

// Controls beyond their ends are no mistake, so they are clamped with no warning.
static void validate(sc_world *world, sc_entity entity) {
    sc_vehicle *vehicle = sc_get(world, entity, sc_vehicle);
    vehicle->throttle = within(vehicle->throttle, -1);
    vehicle->steering = within(vehicle->steering, -1);
    vehicle->brake = within(vehicle->brake, 0);
    sc_repair_fields(world, entity, &sc_vehicle_type, vehicle);
    SC_WHEELS(world, member, entity) {
        sc_wheel *wheel = sc_get(world, member, sc_wheel);
        sc_repair_fields(world, member, &sc_wheel_type, wheel);
        if (!wheel->measured) measure_wheel(world, member, entity);
        wheel->radius = sc_max(wheel->radius, SMALLEST_WHEEL);
    }
}

// The sleeping body's own contacts do not include the ground under its wheels.
static bool has_ground_changed(const sc_world *world, const sc_wheel *wheel) {
    if (!wheel->ground.generation) return false;
    const sc_physics_scene *scene = sc_physics_scene_of(world);
    const sc_proxy *ground = sc_proxy_of(scene, wheel->ground.index);
    return !ground || !sc_same(ground->entity, wheel->ground) ||
           sc_proxy_stamp(scene, wheel->ground.index) != wheel->ground_stamp;
}

static bool needs_waking(const sc_world *world, sc_entity entity) {
    const sc_vehicle *vehicle = sc_read(world, entity, sc_vehicle);
    if ((vehicle->throttle != 0 && vehicle->brake == 0) || vehicle->steering != vehicle->steered) return true;
    SC_WHEELS(world, member, entity) {
        const sc_wheel *wheel = sc_read(world, member, sc_wheel);
        if (!wheel->measured || has_ground_changed(world, wheel)) return true;
    }
    return false;
}

// How far the wheels reach from the axis about which the vehicle rolls.
static float girth_of(const sc_world *world, sc_entity entity) {
    sc_vec3 center = sc_to_local(sc_pose_of(world, entity), sc_body_center(world, entity));
    float girth = SMALLEST_WHEEL;
    SC_WHEELS(world, member, entity) {
        const sc_wheel *wheel = sc_read(world, member, sc_wheel);
        sc_vec3 arm = sc_vec3_abs(sc_minus(wheel->hub, center));
        girth = sc_max(girth, sc_max(arm.x, arm.z + wheel->radius));
    }
    return girth;
}

// Throttle makes a vehicle that lies on its side or roof hop by its girth, and roll upright in the air. It
// rolls no faster than it rises, so that it does not kick off the ground.
static void right_if_stranded(sc_world *world, sc_entity entity) {
    sc_vehicle *vehicle = sc_get(world, entity, sc_vehicle);
    sc_body *body = sc_get(world, entity, sc_body);
    sc_pose pose = sc_pose_of(world, entity);
    sc_vec3 up = sc_rotate(pose.rotation, SC_UP);
    bool is_stranded = up.z < OVERTURNED && !vehicle->grounded && sc_abs(body->velocity.z) < SC_TICK &&
                       sc_length(body->velocity) < STRANDED_SPEED;
    float gravity = sc_gravity(world) * body->gravity;
    if (!(gravity > 0) || (vehicle->righting == 0 && !(is_stranded && vehicle->throttle != 0))) return;

    float girth = girth_of(world, entity), hop_speed = sc_sqrt(2 * gravity * girth);
    if (vehicle->righting == 0) {
        body->velocity.z = hop_speed;
        vehicle->righting = sc_ticks_in(2 * hop_speed / gravity) + 1;
    }
    vehicle->righting--;
    sc_vec3 axis = sc_cross(up, SC_UP), front = sc_rotate(pose.rotation, sc_v3(0, -1, 0));
    if (up.z < -OVERTURNED) axis = sc_dot(axis, front) < 0 ? sc_negated(front) : front;
    float rate = sc_min(RIGHTING_RATE * sc_acos(up.z), hop_speed / girth);
    body->spin = sc_scaled(sc_normalized(axis), sc_degrees(rate));
}

void sc_ready_vehicles(sc_world *world) {
    SC_EACH(world, entity, &sc_vehicle_type, &sc_body_type, &sc_transform_type) {
        if (sc_read(world, entity, sc_body)->asleep && !needs_waking(world, entity)) continue;
        sc_get(world, entity, sc_body)->asleep = false;
        validate(world, entity);
        right_if_stranded(world, entity);
        sc_knock_characters_aside(world, entity);
    }
}

// ---- After bodies have moved

static sc_pose posed(const sc_wheel *wheel) {
    sc_quat turn = sc_quat_times(sc_quat_about(SC_UP, sc_radians(wheel->angle)),
                                 sc_quat_about(sc_v3(1, 0, 0), sc_radians(wheel->roll)));
    sc_pose about_hub = {sc_along(wheel->hub, SC_UP, wheel->lift), turn};
    return sc_pose_to_world(about_hub,
                            (sc_pose){sc_minus(wheel->rest.position, wheel->hub), wheel->rest.rotation});
}

void sc_pose_wheels(sc_world *world) {
    SC_EACH(world, entity, &sc_vehicle_type, &sc_body_type, &sc_transform_type) {
        if (sc_read(world, entity, sc_body)->asleep) {
            if (sc_read(world, entity, sc_vehicle)->forward_speed != 0)
                sc_get(world, entity, sc_vehicle)->forward_speed = 0;
            continue;
        }
        sc_vehicle *vehicle = sc_get(world, entity, sc_vehicle);
        vehicle->grounded = false;
        sc_place_children(world, entity);
        SC_WHEELS(world, member, entity) {
            const sc_wheel *wheel = sc_read(world, member, sc_wheel);
            vehicle->grounded |= wheel->load > 0;
            sc_set_pose(world, member, sc_pose_to_world(sc_pose_of(world, entity), posed(wheel)));
        }
    }
}
