// Loads the awake bodies from their components into the solver, and integrates the results into their poses.
#include "physics/joints/joints.h"
#include "physics/validate.h"
#include "physics/water.h"

#define STILL_SPEED 0.03f // m/s: no point of a body that is coming to rest moves faster

#define CALM_TRAVEL (SC_CONTACT_MARGIN / 4 / SC_CALM_TICKS) // m in a tick
#define CALM_SHARE 0.001f                                   // of its size

// A contact follows a turning corner along a straight line, which is only good for so much of a turn.
#define FASTEST_SPIN 100.0f       // radians/s
#define FASTEST_BALL_SPIN 5000.0f // radians/s, for what has no corners

// The share of a tick's gain in speed that shows in that tick's travel.
#define ACCELERATION_SHARE ((SC_SUBSTEPS + 1) / (2.0f * SC_SUBSTEPS))

enum { BODY_GRAIN = 64 };

static float fastest_spin(const sc_mass_properties *mass_properties) {
    return mass_properties->reach > 0.1f * mass_properties->extent ? FASTEST_SPIN : FASTEST_BALL_SPIN;
}

// The most that a calm body moves in a tick. A small body's contacts go out of date sooner.
static float calm_travel(const sc_mass_properties *mass_properties) {
    return sc_min(CALM_TRAVEL, CALM_SHARE * mass_properties->extent);
}

static bool is_driven(const sc_body *body) {
    return sc_length_squared(body->force) + sc_length_squared(body->torque) > 0;
}

static float decay_from(float drag) { return drag > 0 ? 1 - sc_exp(-drag * SC_SUBSTEP) : 0; }

static sc_solver_body solver_body_from(const sc_body *body, const sc_body_memory *memory, float gravity) {
    float per_kilogram = 1 / sc_mass_of(body, &memory->mass_properties),
          spin_limit = fastest_spin(&memory->mass_properties);
    sc_mat3 turning = sc_inverse_inertia(body, &memory->mass_properties, memory->pose.rotation);
    sc_vec3 free_axes = sc_free_axes(body);
    sc_vec3 spin = sc_times(sc_scaled(body->spin, sc_radians(1)), sc_free_spin_axes(body));
    sc_vec3 pull = sc_along(sc_scaled(body->force, per_kilogram), SC_UP, -gravity * body->gravity);
    sc_vec3 twist = sc_mat3_apply(turning, sc_scaled(body->torque, per_kilogram));
    return (sc_solver_body){
        .inverse_mass = sc_scaled(free_axes, per_kilogram),
        .inverse_inertia_diagonal = sc_scaled(sc_v3(turning.x.x, turning.y.y, turning.z.z), per_kilogram),
        .inverse_inertia_cross = sc_scaled(sc_v3(turning.y.z, turning.z.x, turning.x.y), per_kilogram),

        .linear_decay = decay_from(body->drag),
        .angular_decay = decay_from(body->spin_drag),
        .velocity = {.linear = sc_times(body->velocity, free_axes), .angular = sc_limited(spin, spin_limit)},
        .acceleration = {.linear = sc_limited(sc_times(pull, free_axes), SC_FASTEST_BODY / SC_TICK),
                         .angular = sc_limited(twist, spin_limit / SC_TICK)},
    };
}

static sc_vec3 expected_travel(sc_vec3 velocity, sc_vec3 acceleration) {
    return sc_scaled(sc_along(velocity, acceleration, ACCELERATION_SHARE * SC_TICK), SC_TICK);
}

static void load_proxies(sc_bodies *bodies, uint32_t slot, const sc_body *body) {
    const sc_awake_body *awake = &bodies->awake.items[slot];
    const sc_body_memory *memory = &awake->record->memory;
    const sc_solver_body *moving = &bodies->solver.bodies.items[slot];
    sc_vec3 travel = expected_travel(moving->velocity.linear, moving->acceleration.linear);
    float turn = sc_length(expected_travel(moving->velocity.angular, moving->acceleration.angular));
    float swing = sc_min(turn, 1) * memory->mass_properties.reach;
    float pace = sc_length(moving->velocity.linear) * SC_TICK + swing; // gravity is about to be cancelled
    bool is_calm = memory->calm_ticks == SC_CALM_TICKS && pace < calm_travel(&memory->mass_properties) &&
                   !is_driven(body);

    uint32_t number = awake->first_proxy;
    SC_ITEMS(index, awake->record->colliders) {
        const sc_proxy *proxy = sc_proxy_of(bodies->scene, *index);
        uint32_t pieces = sc_piece_count(&proxy->shape);
        bodies->proxy_numbers.items[*index] = number;
        for (uint32_t piece = 0; piece < pieces; piece++, number++) {
            sc_shape_proxy *collider = &bodies->proxies.items[number];
            *collider = (sc_shape_proxy){sc_piece_of(&proxy->shape, piece),
                                         awake->center,
                                         travel,
                                         swing,
                                         awake->mass,
                                         proxy->filter,
                                         proxy->friction,
                                         proxy->restitution,
                                         *index | piece << SC_PIECE_SHIFT,
                                         slot,
                                         is_calm};
            sc_bounds bounds = pieces > 1 ? sc_shape_bounds(&collider->shape) : proxy->bounds;
            collider->shape.pose.position = sc_minus(proxy->shape.pose.position, awake->center);
            bodies->broad_phase.calm.items[number] = is_calm;
            bodies->broad_phase.boxes.items[number] =
                sc_bounds_grown(sc_bounds_swept(bounds, travel), swing + SC_CONTACT_MARGIN / 2);
        }
    }
}

static void load_range(void *context, uint32_t begin, uint32_t end, uint32_t worker) {
    (void)worker;
    sc_bodies *bodies = context;
    const sc_storage *components = sc_storage_of(bodies->world, &sc_body_type);
    bool has_water = sc_has_water(bodies->world);
    for (uint32_t slot = begin; slot < end; slot++) {
        sc_awake_body *awake = &bodies->awake.items[slot];
        const sc_body_memory *memory = &awake->record->memory;
        const sc_body *body = sc_storage_read(components, memory->entity);
        awake->center = sc_to_world(memory->pose, memory->mass_properties.center);
        awake->scaled_mass = awake->mass = sc_mass_of(body, &memory->mass_properties);
        awake->has_high_ratio = memory->scaled_mass > awake->mass;
        bodies->solver.bodies.items[slot] = solver_body_from(body, memory, bodies->gravity);
        if (has_water) sc_apply_buoyancy(bodies, slot, body);
        load_proxies(bodies, slot, body);
    }
}

void sc_load_bodies(sc_bodies *bodies) {
    uint32_t proxy_count = 0;
    bodies->awake.count = 0;
    for (uint32_t page = 0; page < bodies->pages.count; page++) {
        SC_BITS(bit, bodies->pages.items[page].awake) {
            sc_body_record *record = &bodies->pages.items[page].records[bit];
            SC_PUSH(bodies->awake, (sc_awake_body){.record = record,
                                                   .first_proxy = proxy_count,
                                                   .proxy_count = record->piece_count});
            proxy_count += record->piece_count;
        }
    }
    SC_RESIZE(bodies->proxies, proxy_count);
    SC_EXTEND(bodies->proxy_numbers, bodies->owners.count);
    SC_RESIZE(bodies->broad_phase.boxes, proxy_count);
    SC_RESIZE(bodies->broad_phase.calm, proxy_count);
    bodies->solver.dynamic_count = bodies->awake.count;
    SC_RESIZE(bodies->solver.bodies, bodies->awake.count + 1);
    SC_LAST(bodies->solver.bodies) = (sc_solver_body){0};
    sc_pool_run(sc_world_pool(bodies->world), bodies->awake.count, BODY_GRAIN, load_range, bodies);
}

// A body may not sleep on a moving mover, or against a character, which can leave without waking it.
static bool may_sleep_there(const sc_awake_body *awake) {
    if (!awake->on_character || awake->on_mover) return !awake->on_mover;
    SC_ITEMS(contact, awake->record->contacts) {
        if (contact->other_role == SC_ROLE_CHARACTER && sc_is_pressing(contact)) return false;
    }
    return true;
}

// How far, or how fast, a point at that distance from the centre can go.
static float size_at(const sc_twist *twist, float distance) {
    return sc_length(twist->linear) + sc_length(twist->angular) * distance;
}

static uint32_t counted(uint32_t ticks, bool goes_on, uint32_t most) {
    return goes_on ? SC_MIN(ticks + 1, most) : 0;
}

static void count_quiet_ticks(sc_awake_body *awake, const sc_body *body, const sc_solver_motion *motion,
                              bool was_stopped) {
    sc_body_memory *memory = &awake->record->memory;
    float travel = size_at(&motion->moved, memory->mass_properties.extent);
    bool is_calm = !was_stopped && travel < calm_travel(&memory->mass_properties);
    memory->calm_ticks = counted(memory->calm_ticks, is_calm, SC_CALM_TICKS);

    bool is_slow = travel < STILL_SPEED * SC_TICK &&
                   size_at(&motion->velocity, memory->mass_properties.extent) < STILL_SPEED;
    bool is_still =
        is_slow && body->can_sleep && !is_driven(body) && !awake->is_drawn_on && may_sleep_there(awake);
    memory->still_ticks = counted(memory->still_ticks, is_still, SC_TICKS_TO_SLEEP);
    awake->is_still = memory->still_ticks == SC_TICKS_TO_SLEEP;
}

static void store_velocity(sc_body *body, const sc_body_memory *memory, const sc_twist *velocity) {
    sc_vec3 spin = sc_limited(velocity->angular, fastest_spin(&memory->mass_properties));
    if (memory->mass_properties.reach > 0 && !body->lock_spin_x && !body->lock_spin_y && !body->lock_spin_z) {
        sc_vec3 own_spin = sc_unrotate(memory->pose.rotation, spin);
        spin = sc_plus(
            spin,
            sc_rotate(memory->pose.rotation,
                      sc_minus(sc_apply_gyroscopic_torque(&memory->mass_properties, own_spin), own_spin)));
    }
    body->velocity = sc_limited(velocity->linear, SC_FASTEST_BODY);
    body->spin = sc_scaled(spin, sc_degrees(1));
    body->force = body->torque = sc_splat(0);
    body->asleep = false;
}

static void move_body(const sc_bodies *bodies, uint32_t slot) {
    sc_awake_body *awake = &bodies->awake.items[slot];
    sc_body_memory *memory = &awake->record->memory;
    const sc_solver_motion *motion = &bodies->solver.motions[slot];
    sc_body *body = sc_get(bodies->world, memory->entity, sc_body);

    sc_pose step = {motion->moved.linear, sc_rotation_from_vector(motion->moved.angular)};
    memory->scaled_mass = awake->scaled_mass;
    bool was_stopped =
        bodies->solver.joints ? sc_clamped_step(bodies, slot, &step) : sc_ccd_clamp(bodies, awake, &step);

    // The origin is moved by a difference, so that rounding does not shift a body that stands still.
    sc_vec3 arm = sc_rotate(memory->pose.rotation, memory->mass_properties.center);
    sc_vec3 shift = sc_plus(step.position, sc_minus(arm, sc_rotate(step.rotation, arm)));
    sc_vec3 position = sc_plus(memory->pose.position, shift);
    memory->pose.position = sc_vec3_min(sc_vec3_max(position, sc_splat(-SC_FARTHEST)), sc_splat(SC_FARTHEST));
    memory->pose.rotation = sc_quat_normalized(sc_quat_times(step.rotation, memory->pose.rotation));
    sc_transform *transform = sc_get(bodies->world, memory->entity, sc_transform);
    transform->position = memory->pose.position;
    transform->rotation = memory->pose.rotation;

    count_quiet_ticks(awake, body, motion, was_stopped);
    store_velocity(body, memory, &motion->velocity);
}

static void move_range(void *context, uint32_t begin, uint32_t end, uint32_t worker) {
    (void)worker;
    for (uint32_t slot = begin; slot < end; slot++) move_body(context, slot);
}

void sc_integrate_bodies(sc_bodies *bodies) {
    sc_pool_run(sc_world_pool(bodies->world), bodies->awake.count, BODY_GRAIN, move_range, bodies);
}
