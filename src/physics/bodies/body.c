// The rigid body component, the queries about a body, and the forces and impulses applied to it.
#include "physics/joints/joints.h"

#define USUAL_DENSITY 100 // kg/m³: a hollow wooden crate, so that a character can push a cubic metre

SC_TYPE(sc_body, "A rigid body: it falls, tumbles, stacks and gets pushed",
        SC_PROP(mass, "In kg; 0 takes it from the volume and the density", .range = {0, 1e12}),
        SC_PROP(density, "In kg/m³, where no mass is given", .initial = {USUAL_DENSITY},
                .range = {0.001, 1e6}),
        SC_PROP(velocity, "In m/s, along the world's axes"),
        SC_PROP(spin, "In degrees/s, about the world's axes"),
        SC_FIELD(force, "In N, for the next tick", .range = {-1e15, 1e15}),
        SC_FIELD(torque, "In N·m, for the next tick", .range = {-1e15, 1e15}),
        SC_PROP(gravity, "A multiple of the level's gravity", .initial = {1}),
        SC_PROP(drag, "How quickly it slows down, per second", .range = {0, 1e6}),
        SC_PROP(spin_drag, "How quickly its spin slows down, per second", .range = {0, 1e6}),
        SC_PROP(lock_x, "It does not move along the world's X"),
        SC_PROP(lock_y, "It does not move along the world's Y"),
        SC_PROP(lock_z, "It does not move along the world's Z"),
        SC_PROP(lock_spin_x, "It does not turn about the world's X"),
        SC_PROP(lock_spin_y, "It does not turn about the world's Y"),
        SC_PROP(lock_spin_z, "It does not turn about the world's Z"),
        SC_PROP(can_sleep, "It stops being simulated while at rest", .initial = {true}),
        SC_FIELD(asleep, "It is at rest, until something disturbs it"),
        SC_PROP(hit_layers, "The layers whose colliders send `hit` when it meets them, a bit for each",
                .initial = {SC_ALL_LAYERS}),
        SC_PROP(center_shift, "Moves its centre of mass, in metres along its own axes", .range = {-1e4, 1e4}),
        SC_PROP(inertia, "In kg·m², about its own axes; 0 takes it from the colliders", .range = {0, 1e15}));

SC_TYPE(sc_hit, "Two things ran into each other", SC_FIELD(entity, "What was hit"),
        SC_FIELD(other, "What hit it"), SC_FIELD(point, "Where"), SC_FIELD(normal, "Out of what was hit"),
        SC_FIELD(speed, "At which they closed, in m/s"));

// A body as it is now. `body` is NULL if the entity has none.
typedef struct body_view {
    const sc_body *body;
    sc_vec3 center;
    float mass;
    sc_mat3 inverse_inertia; // for 1 kg
} body_view;

static const sc_mass_properties *known_mass_properties(const sc_world *world, sc_entity entity) {
    const sc_body_record *record = sc_body_record_at(sc_bodies_of(world), entity.index);
    return record && sc_same(record->memory.entity, entity) ? &record->memory.mass_properties : NULL;
}

// A body that no tick has seen yet is measured from its components.
static sc_mass_properties mass_properties_of(const sc_world *world, sc_entity entity) {
    const sc_mass_properties *known = known_mass_properties(world, entity);
    if (known) return *known;

    sc_shape_preview preview = sc_preview_body_shapes(world, entity);
    sc_mass_properties measured =
        sc_compute_mass_properties(preview.shapes.items, preview.shapes.count, sc_pose_of(world, entity));
    sc_shape_preview_release(&preview);
    sc_override_mass_properties(&measured, sc_read(world, entity, sc_body));
    return measured;
}

static body_view view_of(const sc_world *world, sc_entity entity) {
    const sc_body *body = sc_read(world, entity, sc_body);
    if (!body) return (body_view){0};
    sc_mass_properties mass_properties = mass_properties_of(world, entity);
    sc_pose pose = sc_pose_of(world, entity);
    return (body_view){body, sc_to_world(pose, mass_properties.center), sc_mass_of(body, &mass_properties),
                       sc_inverse_inertia(body, &mass_properties, pose.rotation)};
}

// A push on a new body also brings it into the scene, where queries can then find it.
static body_view view_for_push(sc_world *world, sc_entity entity) {
    if (sc_has(world, entity, sc_body) && !known_mass_properties(world, entity)) {
        sc_place_children(world, entity);
        sc_update_colliders(world);
    }
    return view_of(world, entity);
}

float sc_body_mass(const sc_world *world, sc_entity body) { return view_of(world, body).mass; }
sc_vec3 sc_body_center(const sc_world *world, sc_entity body) { return view_of(world, body).center; }

sc_mat3 sc_body_inertia(const sc_world *world, sc_entity body) {
    const sc_body *settings = sc_read(world, body, sc_body);
    if (!settings) return (sc_mat3){0};
    sc_mass_properties mass_properties = mass_properties_of(world, body);
    return sc_world_inertia(settings, &mass_properties, sc_pose_of(world, body).rotation);
}

sc_vec3 sc_body_velocity_at(const sc_world *world, sc_entity body, sc_vec3 point) {
    const sc_body *motion = sc_read(world, body, sc_body);
    if (!motion) return sc_splat(0);
    sc_vec3 center = sc_to_world(sc_pose_of(world, body), mass_properties_of(world, body).center);
    sc_vec3 turning = sc_cross(sc_scaled(motion->spin, sc_radians(1)), sc_minus(point, center));
    sc_vec3 velocity = sc_plus(motion->velocity, turning);
    return sc_length(velocity) <= 2 * SC_FASTEST_BODY ? velocity : sc_splat(0); // not yet validated
}

void sc_apply_impulse(sc_world *world, sc_entity body, sc_vec3 impulse, sc_vec3 point) {
    body_view view = view_for_push(world, body);
    if (!view.body) return;
    sc_vec3 kick = sc_scaled(impulse, 1 / view.mass);
    sc_vec3 turn = sc_mat3_apply(view.inverse_inertia, sc_cross(sc_minus(point, view.center), kick));
    sc_body *motion = sc_get(world, body, sc_body);
    motion->velocity = sc_plus(motion->velocity, sc_times(kick, sc_free_axes(motion)));
    motion->spin = sc_along(motion->spin, turn, sc_degrees(1));
}

void sc_apply_force(sc_world *world, sc_entity body, sc_vec3 force, sc_vec3 point) {
    body_view view = view_for_push(world, body);
    if (!view.body) return;
    sc_body *motion = sc_get(world, body, sc_body);
    motion->force = sc_plus(motion->force, force);
    motion->torque = sc_plus(motion->torque, sc_cross(sc_minus(point, view.center), force));
}

#define LEVEL_PUSH 0.5f // the sine of the steepest push that counts as level

// The acceleration of a point of a free body for each newton along a direction there, times the body's mass.
static float response_at(const body_view *view, sc_vec3 point, sc_vec3 direction) {
    sc_vec3 arm = sc_cross(sc_minus(point, view->center), direction);
    return sc_dot(sc_times(direction, direction), sc_free_axes(view->body)) +
           sc_dot(arm, sc_mat3_apply(view->inverse_inertia, arm));
}

void sc_press_on_body(sc_world *world, sc_entity body, sc_vec3 point, sc_vec3 direction, float speed,
                      float force) {
    body_view view = view_for_push(world, body);
    if (!view.body) return;
    if (sc_abs(direction.z) < LEVEL_PUSH) point.z = view.center.z;

    float response = response_at(&view, point, direction);

    // Other characters may be pushing the body too.
    float coming = sc_dot(view.body->force, direction) / view.mass * SC_TICK;
    float lacking = speed - sc_dot(sc_body_velocity_at(world, body, point), direction) - sc_max(coming, 0);
    if (!(lacking > 0 && response > 0)) return;
    float needed = lacking * view.mass / (response * SC_TICK);
    sc_apply_force(world, body, sc_scaled(direction, sc_min(needed, force)), point);
}

#define HEAVIEST_LOAD 100.0f // m/s² of a free body: more would press a light one into what it lies on
#define FIRST_LOAD 20.0f     // likewise: about what a pivoted body takes, for the search to start from
#define LOAD_GAIN 0.6f       // of a Newton step, so that several characters on one body do not overshoot

// The load is m (g - a), where the acceleration a depends on the load and on whatever holds the body up. So
// each tick measures a, and takes a step of Newton's method with the response of a free body, which is the
// largest. A jointed body needs no search, since the solver adds the character's mass to it.
void sc_weigh_on_body(sc_world *world, sc_entity body, sc_vec3 point, sc_character *character,
                      float gravity) {
    body_view view = view_for_push(world, body);
    float weight = character->mass * gravity;
    if (!view.body || weight <= 0) return;
    sc_bodies *bodies = sc_bodies_of(world);
    if (known_mass_properties(world, body) && sc_body_record_at(bodies, body.index)->memory.joints_hash) {
        sc_apply_force(world, body, sc_scaled(SC_DOWN, weight), point);
        sc_add_rider(bodies, body, point, character->mass, character->landing_speed);
        return;
    }

    sc_character_memory *memory = &character->memory;
    float sinking = -sc_body_velocity_at(world, body, point).z;
    float wanted = weight - character->mass * (sinking - memory->sinking) / SC_TICK;
    float response = response_at(&view, point, SC_DOWN) / view.mass;
    if (response == 0) return;
    if (memory->load == 0 && sinking <= 0) memory->load = sc_min(FIRST_LOAD / response, weight);
    float load = memory->load + LOAD_GAIN * (wanted - memory->load) / (1 + character->mass * response);
    memory->load = sc_clamp(load, 0, sc_min(HEAVIEST_LOAD / response, weight));
    memory->sinking = sinking;
    sc_apply_force(world, body, sc_scaled(SC_DOWN, memory->load), point);
}
