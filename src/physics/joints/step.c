// A tick of the joints: loading them into the solver, with the characters that ride on them; clamping whole
// machines for CCD; and storing the results.
#include "physics/joints/state.h"
#include "physics/kinematic.h"
#include "physics/validate.h"

// A free machine is easy to iterate if each joint's bodies are within this ratio of masses, and if each has
// the inertia of at least its mass at this share of the distance to the pivot.
#define EASY_MASS_RATIO 12.0f
#define EASY_GYRATION 0.1f

#define NET_LOADS 16.0f // the bodies of a net count as up to half this many times its load, in all

#define GRAZING 0.05f // the cosine between a contact's normal and the way that its point can go
#define HEEL 0.05f    // m: a contact with less leverage about a hinge is its heel, turning in the frame

#define TEARING_GAP 0.02f // m: if CCD takes less than this from a body's step, its joints just close again
#define SNAGGED_GAP 0.5f  // m: a carried item lets go of what is this far behind

enum { CLAMP_GRAIN = 64, STORE_GRAIN = 256 };

// SC_ABSENT unless the entity is an awake body with joints.
static uint32_t slot_of(const sc_bodies *bodies, sc_entity body) {
    const sc_entity_indices *slots = &bodies->joints->slots;
    return body.index < slots->count ? slots->items[body.index] : SC_ABSENT;
}

static sc_machine *machine_of(const sc_bodies *bodies, uint32_t slot) {
    const sc_joint_plan *plan = &bodies->joints->solver.plan;
    uint32_t number =
        bodies->solver.joints && slot < plan->machine_of.count ? plan->machine_of.items[slot] : SC_ABSENT;
    return number == SC_ABSENT ? NULL : &plan->machines.items[number];
}

bool sc_share_machine(const sc_bodies *bodies, uint32_t slot, uint32_t other_slot) {
    return machine_of(bodies, slot) && machine_of(bodies, slot) == machine_of(bodies, other_slot);
}

// ---- Loading a joint

// One end as the tick begins. The pivot is at `origin` + `arm`, which stay apart to keep their precision.
typedef struct joint_end {
    uint32_t slot;
    sc_vec3 origin, arm;
    sc_quat rotation;
} joint_end;

static joint_end body_end(const sc_bodies *bodies, uint32_t slot, sc_vec3 pivot) {
    const sc_awake_body *awake = &bodies->awake.items[slot];
    const sc_body_memory *memory = &awake->record->memory;
    return (joint_end){slot, awake->center,
                       sc_rotate(memory->pose.rotation, sc_minus(pivot, memory->mass_properties.center)),
                       memory->pose.rotation};
}

// To the solver, an anchor that has moved is a kinematic body with its centre at the pivot.
static joint_end anchor_end(sc_bodies *bodies, sc_entity anchor, sc_pose before, sc_vec3 pivot) {
    joint_end end = {bodies->solver.dynamic_count, before.position, sc_rotate(before.rotation, pivot),
                     before.rotation};
    sc_pose now = sc_pose_of(bodies->world, anchor);
    if (sc_same_pose(before, now)) return end;

    sc_vec3 shift =
        sc_plus(sc_minus(now.position, before.position), sc_minus(sc_rotate(now.rotation, pivot), end.arm));
    sc_vec3 turn = sc_turn_between(before.rotation, now.rotation);
    end.slot = bodies->solver.bodies.count;
    SC_PUSH(bodies->solver.bodies, (sc_solver_body){.velocity = {.linear = sc_scaled(shift, 1 / SC_TICK),
                                                                 .angular = sc_scaled(turn, 1 / SC_TICK)}});
    return end;
}

static bool is_easy_end(const sc_bodies *bodies, uint32_t slot, float lever, float other_mass) {
    const sc_solver_body *body = &bodies->solver.bodies.items[slot];
    float mass = bodies->awake.items[slot].scaled_mass;
    return other_mass < EASY_MASS_RATIO * mass &&
           EASY_GYRATION * lever < bodies->awake.items[slot].record->memory.mass_properties.extent / 2 &&
           body->inverse_mass.x * body->inverse_mass.y * body->inverse_mass.z > 0;
}

static bool is_easy(const sc_bodies *bodies, const sc_solver_joint *joint) {
    const sc_awake_body *awake = bodies->awake.items;
    return SC_MAX(joint->slot, joint->other_slot) < bodies->awake.count &&
           (joint->settings->kind == SC_JOINT_BALL || joint->settings->kind == SC_JOINT_HINGE) &&
           !sc_has_motor(joint->settings) &&
           is_easy_end(bodies, joint->slot, joint->lever_a, awake[joint->other_slot].scaled_mass) &&
           is_easy_end(bodies, joint->other_slot, joint->lever_b, awake[joint->slot].scaled_mass);
}

static bool is_motor_moving(const sc_joint *joint) {
    const float rounding = 0.01f; // degrees or metres
    float position = joint->kind == SC_JOINT_ROPE ? joint->memory.paid_out : joint->position;
    float least =
        joint->kind == SC_JOINT_ROPE ? sc_max(joint->min, position - sc_tether_length(joint)) : joint->min;
    return joint->running && (joint->motor > 0 ? position < joint->max - rounding
                                               : joint->motor < 0 && position > least + rounding);
}

// Doors are modelled flush with their frames, or a little inside them. A contact with the level that the
// joint does not let the body move along could only jam it, so its point is put out of reach.
static void ease_rubbing(const sc_bodies *bodies, const sc_solver_joint *joint) {
    sc_joint_kind kind = joint->settings->kind;
    if (kind != SC_JOINT_HINGE && kind != SC_JOINT_SLIDER && kind != SC_JOINT_FIXED) return;
    sc_vec3 axis = sc_rotate(sc_quat_times(joint->rotation_b, joint->settings->frame_b.rotation), SC_UP);
    if (sc_length(kind == SC_JOINT_SLIDER ? sc_on_plane(joint->gap, axis) : joint->gap) > TEARING_GAP) return;
    sc_vec3 pivot = sc_plus(joint->arm_a, joint->arm_b);
    SC_ITEMS(contact, bodies->awake.items[SC_MIN(joint->slot, joint->other_slot)].record->contacts) {
        for (uint32_t i = 0; contact->other_role == SC_ROLE_STATIC && i < contact->count; i++) {
            sc_contact_point *point = &contact->points[i];
            sc_vec3 way = kind == SC_JOINT_HINGE ? sc_cross(axis, sc_minus(point->anchor, pivot)) : axis;
            float least = kind == SC_JOINT_HINGE ? sc_max(GRAZING * sc_length(way), HEEL) : GRAZING;
            if (kind != SC_JOINT_FIXED && sc_abs(sc_dot(way, contact->normal)) > least) continue;
            point->gap = sc_max(point->gap, SC_CONTACT_MARGIN);
            contact->impulses[i] = 0;
        }
    }
}

static void load_joint(sc_bodies *bodies, const sc_joint_link *link, const sc_joint *settings,
                       sc_joint_edge edge) {
    const sc_vec3 pivots[2] = {settings->frame_a.position, settings->frame_b.position};
    joint_end ends[2];
    for (int i = 0; i < 2; i++)
        ends[i] = edge.slots[i] != SC_ABSENT
                      ? body_end(bodies, edge.slots[i], pivots[i])
                      : anchor_end(bodies, link->ends[i], settings->memory.anchor_pose, pivots[i]);

    sc_joint_solver *solver = &bodies->joints->solver;
    sc_solver_joint *joint = &solver->joints.items[solver->joints.count++];
    const float *impulses = settings->memory.impulses;
    joint->arm_a = edge.slots[0] != SC_ABSENT ? ends[0].arm : sc_splat(0);
    joint->arm_b = edge.slots[1] != SC_ABSENT ? ends[1].arm : sc_splat(0);
    joint->gap = sc_plus(sc_minus(ends[0].origin, ends[1].origin), sc_minus(ends[0].arm, ends[1].arm));
    joint->lever_a = sc_length(joint->arm_a);
    joint->lever_b = sc_length(joint->arm_b);
    joint->pin_impulse = sc_v3(impulses[0], impulses[1], impulses[2]);
    joint->position = settings->position * sc_joint_unit(settings->kind);
    joint->impulse_sum = joint->torque_sum = sc_splat(0);
    joint->span = sc_is_tether(settings->kind) ? sc_max(sc_length(joint->gap), SC_SHORTEST_TETHER) : 0;
    joint->tension = sc_length(settings->force) * SC_SUBSTEP;
    joint->slot = ends[0].slot;
    joint->other_slot = ends[1].slot;
    joint->settings = settings;
    joint->link = link;
    joint->rotation_a = ends[0].rotation;
    joint->rotation_b = ends[1].rotation;

    if (SC_MAX(joint->slot, joint->other_slot) == bodies->solver.dynamic_count) ease_rubbing(bodies, joint);
    edge.is_easy = is_easy(bodies, joint);
    solver->edges.items[solver->edges.count++] = edge;
    if (SC_MAX(joint->slot, joint->other_slot) > bodies->solver.dynamic_count || is_motor_moving(settings))
        bodies->awake.items[SC_MIN(joint->slot, joint->other_slot)].is_drawn_on = true;
}

static void list_slots(sc_bodies *bodies) {
    sc_entity_indices *slots = &bodies->joints->slots;
    SC_RESIZE(*slots, bodies->joints->hashes.count);
    SC_ITEMS(slot, *slots) *slot = SC_ABSENT;
    for (uint32_t slot = 0; slot < bodies->awake.count; slot++) {
        const sc_body_memory *memory = &bodies->awake.items[slot].record->memory;
        if (memory->joints_hash) slots->items[memory->entity.index] = slot;
    }
}

// The bodies of a machine sleep and wake together, unless a damaged save says otherwise.
static void list_joints(sc_bodies *bodies) {
    sc_joints *joints = bodies->joints;
    const sc_storage *components = sc_storage_of(bodies->world, &sc_joint_type);
    SC_RESERVE(joints->solver.joints, joints->links.count);
    SC_RESERVE(joints->solver.edges, joints->links.count);
    joints->solver.joints.count = joints->solver.edges.count = 0;
    SC_ITEMS(link, joints->links) {
        if (!link->is_active) continue;
        if (joints->links.items + joints->links.count - link > 2 * SC_PREFETCH_AHEAD) {
            sc_prefetch(sc_storage_read(components, link[2 * SC_PREFETCH_AHEAD].entity), sizeof(sc_joint));
            sc_prefetch(joints->solver.joints.items + joints->solver.joints.count + 2 * SC_PREFETCH_AHEAD,
                        sizeof(sc_solver_joint));
        }
        sc_joint_edge edge = {{SC_ABSENT, SC_ABSENT}, .row_mask = link->row_mask};
        uint32_t awake = 0;
        SC_BITS(end, link->bodies) {
            edge.slots[end] = slot_of(bodies, link->ends[end]);
            awake |= (uint32_t)(edge.slots[end] != SC_ABSENT) << end;
        }
        if (awake == link->bodies) {
            const sc_joint *settings = sc_storage_read(components, link->entity);
            edge.has_pin = sc_is_pinned(settings->kind);
            load_joint(bodies, link, settings, edge);
        } else if (awake) {
            sc_wake_island(bodies, sc_body_record_at(bodies, link->ends[awake == SC_END_A].index));
        }
    }
}

// ---- The bodies as the joints' solver needs them

void sc_add_rider(sc_bodies *bodies, sc_entity body, sc_vec3 point, float mass, float landing_speed) {
    SC_PUSH(bodies->joints->riders, (sc_rider){body, point, mass, landing_speed});
}

// A rider's weight is a force on the body. Its mass is added here, for moving up and down and for tilting.
static void carry_rider(const sc_bodies *bodies, const sc_rider *rider) {
    uint32_t slot = slot_of(bodies, rider->body);
    if (slot == SC_ABSENT) return;
    sc_solver_body *body = &bodies->solver.bodies.items[slot];
    sc_vec3 arm = sc_cross(sc_minus(rider->point, bodies->awake.items[slot].center), SC_UP);
    sc_vec3 moment = sc_scaled(arm, rider->mass);
    sc_add_solver_mass(body, sc_scaled(SC_UP, rider->mass));
    sc_add_solver_inertia(body, (sc_mat3){sc_scaled(arm, moment.x), sc_scaled(arm, moment.y), sc_splat(0)});

    sc_vec3 turn = sc_mat3_apply(sc_solver_inverse_inertia(body), moment);
    body->velocity.linear.z -= rider->landing_speed * rider->mass * body->inverse_mass.z;
    body->velocity.angular = sc_along(body->velocity.angular, turn, -rider->landing_speed);
}

static float mass_in_solver(const sc_bodies *bodies, uint32_t slot) {
    float inverse = bodies->solver.bodies.items[slot].inverse_mass.z;
    return inverse > 0 ? 1 / inverse : bodies->awake.items[slot].scaled_mass;
}

static void measure_machines(const sc_bodies *bodies) {
    const sc_joint_solver *solver = &bodies->joints->solver;
    SC_ITEMS(machine, solver->plan.machines)
        machine->mass = machine->load = 0, machine->bounds = SC_NO_BOUNDS;
    for (uint32_t slot = 0; slot < bodies->awake.count; slot++) {
        const sc_awake_body *awake = &bodies->awake.items[slot];
        sc_machine *machine = machine_of(bodies, slot);
        if (!machine) continue;
        machine->mass += mass_in_solver(bodies, slot);
        float borne = awake->scaled_mass > awake->mass ? awake->scaled_mass * SC_HIGH_MASS_RATIO : 0;
        machine->load = sc_max(machine->load, sc_max(mass_in_solver(bodies, slot), borne));
        machine->bounds = sc_bounds_union(
            machine->bounds,
            sc_bounds_around(awake->center, sc_splat(awake->record->memory.mass_properties.extent / 2)));
    }
    SC_ITEMS(machine, solver->plan.machines) machine->reach = sc_length(sc_bounds_half_size(machine->bounds));
}

// Contacts are iterated, so a wheel of a gram could not hold up a cart. As in mass_ratio.c, a body that
// touches anything counts as a share of its machine's load. So does each body of a net, which is iterated
// too. They keep their own weight.
static void match_mass(const sc_bodies *bodies, uint32_t slot, const sc_machine *machine) {
    const sc_awake_body *awake = &bodies->awake.items[slot];
    float share = awake->contact_count > 0 ? 1 / SC_HIGH_MASS_RATIO : 0;
    if (!machine->is_direct) share = sc_min(NET_LOADS / (float)machine->joint_count, 1 / SC_HIGH_MASS_RATIO);
    if (machine->load * share <= awake->scaled_mass) return;
    float more = sc_max(machine->load * share - mass_in_solver(bodies, slot), 0);
    float inertia = more * sc_square(awake->record->memory.mass_properties.extent) / 2;
    sc_solver_body *body = &bodies->solver.bodies.items[slot];
    sc_add_solver_mass(body, sc_splat(more));
    sc_add_solver_inertia(body, (sc_mat3){{inertia, 0, 0}, {0, inertia, 0}, {0, 0, inertia}});
}

// The loads of the last tick tell which bodies need steadying.
static void steady_bodies(const sc_bodies *bodies) {
    sc_joint_solver *solver = &bodies->joints->solver;
    solver->strains.count = 0;
    SC_EXTEND(solver->strains, solver->plan.machine_of.count);
    SC_ITEMS(joint, solver->joints) {
        sc_add_joint_strain(&bodies->solver, joint, joint->tension);
        if (joint->row_count > 0)
            joint->machine->reach = sc_max(joint->machine->reach, sc_max(joint->lever_a, joint->lever_b));
    }
    for (uint32_t slot = 0; slot < solver->strains.count; slot++) {
        sc_solver_body *body = &bodies->solver.bodies.items[slot];
        if (machine_of(bodies, slot)) match_mass(bodies, slot, machine_of(bodies, slot));
        body->velocity.angular = sc_steady_body(body, solver->strains.items[slot], body->velocity.angular);
    }
}

static void find_struck_machines(const sc_bodies *bodies) {
    sc_joint_solver *solver = &bodies->joints->solver;
    solver->has_struck_batches = false;
    SC_ITEMS(machine, solver->plan.machines) machine->is_struck = false;
    SC_ITEMS(contact, bodies->solver.contacts) {
        for (int end = 0; contact->is_impact && end < 2; end++) {
            sc_machine *machine = machine_of(bodies, end ? contact->other_slot : contact->slot);
            if (!machine) continue;
            machine->is_struck = true;
            solver->has_struck_batches |= !machine->is_direct;
        }
    }
}

void sc_load_joints(sc_bodies *bodies) {
    sc_joints *joints = bodies->joints;
    if (joints->hashes.count == 0) return;
    list_slots(bodies);
    list_joints(bodies);
    if (joints->solver.joints.count == 0) return;
    bodies->solver.joints = &joints->solver;
    sc_plan_joints(&joints->solver, bodies->solver.dynamic_count);
    SC_ITEMS(rider, joints->riders) carry_rider(bodies, rider);
    measure_machines(bodies);
    find_struck_machines(bodies);
    steady_bodies(bodies);
}

// ---- CCD

static void clamp_range(void *context, uint32_t begin, uint32_t end, uint32_t worker) {
    (void)worker;
    const sc_bodies *bodies = context;
    for (uint32_t slot = begin; slot < end; slot++) {
        sc_clamped_motion *clamped = &bodies->joints->motions.items[slot];
        const sc_twist *moved = &bodies->solver.motions[slot].moved;
        clamped->step = (sc_pose){moved->linear, sc_rotation_from_vector(moved->angular)};
        clamped->was_stopped = sc_ccd_clamp(bodies, &bodies->awake.items[slot], &clamped->step);
    }
}

// If the clamp stops one body well short, the whole machine goes only that share of its way.
void sc_clamp_machines(sc_bodies *bodies) {
    sc_joints *joints = bodies->joints;
    SC_RESIZE(joints->motions, bodies->awake.count);
    sc_pool_run(sc_world_pool(bodies->world), bodies->awake.count, CLAMP_GRAIN, clamp_range, bodies);
    SC_ITEMS(machine, joints->solver.plan.machines) machine->step_share = 1;
    for (uint32_t slot = 0; slot < bodies->awake.count; slot++) {
        sc_machine *machine = joints->motions.items[slot].was_stopped ? machine_of(bodies, slot) : NULL;
        if (!machine) continue;
        sc_vec3 wanted = bodies->solver.motions[slot].moved.linear;
        float way = sc_length(wanted),
              gone = sc_dot(joints->motions.items[slot].step.position, sc_normalized(wanted));
        if (way > TEARING_GAP)
            machine->step_share = sc_min(machine->step_share, (sc_max(gone, 0) + TEARING_GAP) / way);
    }
}

bool sc_clamped_step(const sc_bodies *bodies, uint32_t slot, sc_pose *step) {
    const sc_clamped_motion *clamped = &bodies->joints->motions.items[slot];
    const sc_machine *machine = machine_of(bodies, slot);
    *step = clamped->step;
    if (!machine || machine->step_share == 1) return clamped->was_stopped;
    const sc_twist *moved = &bodies->solver.motions[slot].moved;
    *step = (sc_pose){sc_scaled(moved->linear, machine->step_share),
                      sc_rotation_from_vector(sc_scaled(moved->angular, machine->step_share))};
    sc_ccd_clamp(bodies, &bodies->awake.items[slot], step);
    return true;
}

// ---- Storing

// A winch stalls under more than its strength.
static void wind(const sc_solver_joint *solved, sc_joint *joint) {
    if (!is_motor_moving(joint) || (joint->motor < 0 && sc_length(joint->force) > sc_motor_strength(solved)))
        return;
    float least = sc_max(joint->min, joint->memory.paid_out - sc_tether_length(joint));
    joint->memory.paid_out = sc_approach(joint->memory.paid_out, joint->motor > 0 ? joint->max : least,
                                         sc_abs(joint->motor) * SC_TICK);
}

static void store_joint(sc_world *world, const sc_solver_joint *solved) {
    sc_joint *joint = sc_get(world, solved->link->entity, sc_joint);
    sc_joint_memory *memory = &joint->memory;
    if (solved->is_pin > 0) memcpy(memory->impulses, &solved->pin_impulse, sizeof solved->pin_impulse);
    const sc_joint_row *row = solved->rows;
    SC_BITS(number, solved->row_mask) memory->impulses[number] = (row++)->impulse;
    if (solved->row_count > 0) joint->position = solved->position / sc_joint_unit(joint->kind);
    joint->force = sc_scaled(solved->impulse_sum, 1 / SC_TICK);
    joint->torque = sc_scaled(solved->torque_sum, 1 / SC_TICK);
    if (joint->kind == SC_JOINT_ROPE) wind(solved, joint);
    if (memory->anchor)
        memory->anchor_pose = sc_pose_of(world, solved->link->ends[memory->anchor == SC_END_B]);
}

static bool is_snagged(const sc_world *world, const sc_solver_joint *solved) {
    const sc_joint *joint = solved->settings;
    if (!(joint->memory.anchor & joint->memory.bodies) || joint->kind == SC_JOINT_SLIDER ||
        joint->kind == SC_JOINT_SPRING)
        return false;
    float allowed = joint->kind == SC_JOINT_ROPE ? sc_tether_length(joint) : 0;
    return sc_length(solved->gap) > allowed + SNAGGED_GAP &&
           sc_is_carried_end(world, solved->link, joint->memory.anchor == SC_END_B);
}

static void store_range(void *context, uint32_t begin, uint32_t end, uint32_t worker) {
    (void)worker;
    const sc_bodies *bodies = context;
    for (uint32_t i = begin; i < end; i++) {
        sc_solver_joint *solved = &bodies->joints->solver.joints.items[i];
        if (i + SC_PREFETCH_AHEAD < end) sc_prefetch(solved[SC_PREFETCH_AHEAD].settings, sizeof(sc_joint));
        store_joint(bodies->world, solved);
        const sc_joint *joint = solved->settings;
        bodies->joints->snaps.items[i] = (joint->breaks > 0 && sc_length(joint->force) > joint->breaks) ||
                                         is_snagged(bodies->world, solved);
    }
}

void sc_store_joints(sc_bodies *bodies) {
    const sc_joint_solver *solver = &bodies->joints->solver;
    SC_RESIZE(bodies->joints->snaps, solver->joints.count);
    sc_pool_run(sc_world_pool(bodies->world), solver->joints.count, STORE_GRAIN, store_range, bodies);
}

void sc_end_joints_tick(sc_bodies *bodies) {
    bodies->joints->riders.count = 0;
    if (!bodies->solver.joints) return;
    for (uint32_t i = 0; i < bodies->joints->snaps.count; i++) {
        if (!bodies->joints->snaps.items[i]) continue;
        sc_break_joint(bodies->world, bodies->solver.joints->joints.items[i].link->entity);
        bodies->links_are_stale = true;
    }
    bodies->solver.joints = NULL;
}
