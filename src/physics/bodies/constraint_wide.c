// Prepares contact constraints at the start of a tick, and stores their impulses for warm starting at its
// end.
#include "physics/bodies/constraint.h"

#define FRICTION_FADE 0.01f // m: a point this much farther off than the nearest has no say in friction
#define LOCKED_SHARE 1e-3f  // a row that can move less than this share of the mass is blocked by axis locks

// One of the two bodies in each lane.
typedef struct side {
    sc_wide3 inverse_mass, diagonal, cross;
    sc_wide_twist velocity;
    sc_wide3 acceleration;
} side;

typedef struct pair {
    side a, b;
    sc_wide3 offset;
    sc_wide least_response;
} pair;

SC_INLINE size_t point_offset(uint32_t point) {
    return offsetof(sc_contact, points) + point * sizeof(sc_contact_point);
}

SC_INLINE side gather_side(const sc_solver *solver, const uint32_t *slots) {
    void *bodies[SC_LANES];
    sc_point_at(bodies, solver->bodies.items, sizeof(sc_solver_body), slots);
    return (side){
        .inverse_mass = sc_gather(bodies, offsetof(sc_solver_body, inverse_mass)).xyz,
        .diagonal = sc_gather(bodies, offsetof(sc_solver_body, inverse_inertia_diagonal)).xyz,
        .cross = sc_gather(bodies, offsetof(sc_solver_body, inverse_inertia_cross)).xyz,
        .velocity = sc_gather_twist(bodies, offsetof(sc_solver_body, velocity)),
        .acceleration = sc_gather(bodies, offsetof(sc_solver_body, acceleration)).xyz,
    };
}

SC_INLINE sc_wide3 spin_from(const side *body, sc_wide3 torque) {
    sc_wide3 diagonal = body->diagonal, cross = body->cross;
    return (sc_wide3){diagonal.x * torque.x + cross.z * torque.y + cross.y * torque.z,
                      cross.z * torque.x + diagonal.y * torque.y + cross.x * torque.z,
                      cross.y * torque.x + cross.x * torque.y + diagonal.z * torque.z};
}

SC_INLINE sc_wide inverse_above(sc_wide value, sc_wide least) {
    sc_mask usable = value > least;
    return sc_wide_select(usable, 1 / sc_wide_select(usable, value, sc_wide_splat(1)), sc_wide_splat(0));
}

// Returns the speed that a unit of impulse gives along the row through turning.
SC_INLINE sc_wide set_arms(sc_constraint_row *row, const pair *bodies, sc_wide3 arm_a, sc_wide3 arm_b) {
    row->arm_a = arm_a;
    row->arm_b = arm_b;
    row->turn_a = spin_from(&bodies->a, arm_a);
    row->turn_b = spin_from(&bodies->b, arm_b);
    return sc_wide3_dot(arm_a, row->turn_a) + sc_wide3_dot(arm_b, row->turn_b);
}

SC_INLINE sc_wide linear_response(const pair *bodies, sc_wide3 direction) {
    sc_wide3 inverse_masses = sc_wide3_plus(bodies->a.inverse_mass, bodies->b.inverse_mass);
    return sc_wide3_dot(sc_wide3_times(direction, direction), inverse_masses);
}

// Returns the whole speed that a unit of impulse gives.
SC_INLINE sc_wide set_row(sc_constraint_row *row, const pair *bodies, sc_wide3 anchor, sc_wide3 direction) {
    sc_wide3 other_anchor = sc_wide3_plus(anchor, bodies->offset);
    return linear_response(bodies, direction) +
           set_arms(row, bodies, sc_wide3_cross(anchor, direction), sc_wide3_cross(other_anchor, direction));
}

// The speed after falling the rest of the gap, so that a bounce does not depend on where the tick began.
SC_INLINE sc_wide impact_speed(const sc_contact_point_row *point, const pair *bodies, sc_wide3 normal) {
    const sc_wide zero = {0};
    const side *a = &bodies->a, *b = &bodies->b;
    sc_wide closing = -sc_linear_part(normal, &a->velocity, &b->velocity) -
                      sc_angular_part(&point->row, &a->velocity, &b->velocity);
    sc_wide pull = sc_wide3_dot(normal, sc_wide3_minus(b->acceleration, a->acceleration));
    closing = sc_wide_max(closing, zero);
    sc_wide fall = sc_wide_clamp(point->gap, zero, closing * SC_TICK);
    return sc_wide_sqrt(sc_wide_max(closing * closing + 2 * pull * fall, zero));
}

// Without a branch: Duff and others, "Building an Orthonormal Basis, Revisited" (2017).
SC_INLINE void find_tangents(sc_wide3 normal, sc_wide3 tangents[2]) {
    sc_wide sign = sc_wide_select(normal.z < 0, sc_wide_splat(-1), sc_wide_splat(1));
    sc_wide scale = -1 / (sign + normal.z), skew = normal.x * normal.y * scale;
    tangents[0] = (sc_wide3){1 + sign * normal.x * normal.x * scale, sign * skew, -sign * normal.x};
    tangents[1] = (sc_wide3){skew, sign + normal.y * normal.y * scale, -normal.y};
}

SC_INLINE sc_wide3 middle_of(const sc_wide4 *points, uint32_t count) {
    if (count == 1) return points[0].xyz;
    sc_wide nearest = points[0].w, total = {0};
    for (uint32_t i = 1; i < count; i++) nearest = sc_wide_min(nearest, points[i].w);
    sc_wide3 sum = sc_wide3_splat(sc_splat(0));
    for (uint32_t i = 0; i < count; i++) {
        sc_wide weight = sc_wide_max(FRICTION_FADE - (points[i].w - nearest), sc_wide_splat(0));
        sum = sc_wide3_along(sum, points[i].xyz, weight);
        total += weight;
    }
    return sc_wide3_scaled(sum, 1 / total);
}

// Both sliding rows get the same mass, so that friction points straight against the slip.
SC_INLINE void prepare_friction(sc_constraint *constraint, const pair *bodies, sc_wide3 middle, sc_wide4 last,
                                bool twists) {
    find_tangents(constraint->normal, constraint->tangents);
    sc_wide response = {0};
    for (int i = 0; i < 2; i++) {
        response =
            sc_wide_max(response, set_row(&constraint->slides[i], bodies, middle, constraint->tangents[i]));
        constraint->slides[i].impulse = sc_wide3_dot(last.xyz, constraint->tangents[i]);
    }
    constraint->slides[0].mass = inverse_above(response, bodies->least_response);
    if (!twists) return;
    response = set_arms(&constraint->twist, bodies, constraint->normal, constraint->normal);
    constraint->twist.mass = inverse_above(response, sc_wide_splat(1e-20f));
    constraint->twist.impulse = last.w;
}

// The points are solved all at once, so each takes a step small enough for their sum not to overshoot:
// its mass counts what the others do to it as well (Gershgorin's bound).
SC_INLINE void couple_points(sc_constraint *constraint, const pair *bodies, uint32_t count) {
    const sc_wide zero = {0};
    sc_contact_point_row *points = constraint->points;
    sc_wide linear = linear_response(bodies, constraint->normal), bounds[SC_MOST_POINTS];
    for (uint32_t i = 0; i < count; i++) {
        bounds[i] = points[i].responses[i];
        sc_mask used = points[i].gap < SC_NO_GAP;
        for (uint32_t j = 0; j < i; j++) {
            sc_wide response = linear + sc_wide3_dot(points[i].row.arm_a, points[j].row.turn_a) +
                               sc_wide3_dot(points[i].row.arm_b, points[j].row.turn_b);
            points[i].responses[j] = sc_wide_select(used, response, zero);
            bounds[i] += sc_wide_abs(points[i].responses[j]);
            bounds[j] += sc_wide_abs(points[i].responses[j]);
        }
    }
    for (uint32_t i = 0; i < count; i++) {
        points[i].row.mass = inverse_above(bounds[i], bodies->least_response);
        points[i].row.impulse = sc_wide_select(points[i].row.mass > 0, points[i].row.impulse, zero);
    }
}

void SC_THIS_KERNEL(sc_prepare_constraint)(sc_constraint_lanes lanes) {
    static const sc_contact idle = {0};
    void *contacts[SC_LANES];
    sc_point_at_contacts(contacts, lanes, (sc_contact *)&idle);
    sc_wide4 normal = sc_gather(contacts, offsetof(sc_contact, normal));
    sc_wide4 offset = sc_gather(contacts, offsetof(sc_contact, offset));
    sc_wide4 last = sc_gather(contacts, offsetof(sc_contact, impulses));
    const sc_wide impulses[SC_MOST_POINTS] = {last.xyz.x, last.xyz.y, last.xyz.z, last.w};

    pair bodies;
    bodies.a = gather_side(lanes.solver, lanes.batch->slots + lanes.first);
    bodies.b = gather_side(lanes.solver, lanes.batch->other_slots + lanes.first);
    bodies.offset = offset.xyz;
    sc_wide3 inverse_masses = sc_wide3_plus(bodies.a.inverse_mass, bodies.b.inverse_mass);
    bodies.least_response = (inverse_masses.x + inverse_masses.y + inverse_masses.z) * LOCKED_SHARE + 1e-20f;

    sc_constraint *constraint = lanes.constraint;
    constraint->normal = normal.xyz;
    constraint->inverse_mass_a = bodies.a.inverse_mass;
    constraint->inverse_mass_b = bodies.b.inverse_mass;
    constraint->friction = normal.w;
    constraint->restitution = offset.w;

    uint32_t count = lanes.batch->point_count;
    sc_wide4 points[SC_MOST_POINTS] = {sc_gather(contacts, point_offset(0))};
    for (uint32_t i = 1; i < count; i++) points[i] = sc_gather(contacts, point_offset(i));
    sc_wide3 middle = middle_of(points, count);
    for (uint32_t i = 0; i < count; i++) {
        sc_contact_point_row *point = &constraint->points[i];
        point->responses[i] = set_row(&point->row, &bodies, points[i].xyz, normal.xyz);
        point->row.impulse = impulses[i];
        point->gap = point->first_gap = points[i].w;
        point->lever = sc_wide3_length(sc_wide3_minus(points[i].xyz, middle));
        point->peak_impulse = sc_wide_splat(0);
        point->impact_speed = impact_speed(point, &bodies, normal.xyz);
    }
    couple_points(constraint, &bodies, count);
    sc_wide4 last_friction = sc_gather(contacts, offsetof(sc_contact, friction_impulse));
    prepare_friction(constraint, &bodies, middle, last_friction, count > 1);
}

// Records a hit: the middle of the points that made an impact, and the speed of the fastest. An impact's
// impulses are no guide to the next tick's, so the contact is not warm started.
static void report_hit(const sc_constraint *constraint, int lane, sc_contact *contact) {
    sc_vec3 sum = {0};
    float struck = 0;
    for (uint32_t i = 0; i < contact->count; i++) {
        const sc_contact_point_row *point = &constraint->points[i];
        float speed = point->impact_speed[lane];
        if (speed <= SC_IMPACT_SPEED || point->peak_impulse[lane] <= 0) continue;
        sum = sc_plus(sum, contact->points[i].anchor);
        struck++;
        contact->hit_anchor = sc_scaled(sum, 1 / struck);
        if (speed <= contact->hit_speed) continue;
        contact->hit_speed = speed;
        contact->hit_time = sc_clamp(point->first_gap[lane] / speed, 0, SC_TICK);
    }
    sc_forget_impulses(contact);
}

bool SC_THIS_KERNEL(sc_store_impulses)(sc_constraint_lanes lanes) {
    const sc_constraint *constraint = lanes.constraint;
    uint32_t count = lanes.batch->point_count;
    sc_contact idle = {0};
    void *contacts[SC_LANES];
    sc_point_at_contacts(contacts, lanes, &idle);

    sc_wide impulses[SC_MOST_POINTS] = {0};
    sc_mask struck = {0};
    for (uint32_t i = 0; i < count; i++) {
        const sc_contact_point_row *point = &constraint->points[i];
        impulses[i] = point->row.impulse;
        struck |= (point->impact_speed > SC_IMPACT_SPEED) & (point->peak_impulse > 0);
        for (int lane = 0; lane < SC_LANES; lane++)
            ((sc_contact *)contacts[lane])->points[i].gap = point->gap[lane];
    }
    sc_wide4 last = sc_gather(contacts, offsetof(sc_contact, impulses));
    sc_mask was_idle = last.xyz.x + last.xyz.y + last.xyz.z + last.w == 0;

    sc_wide3 friction = sc_wide3_scaled(constraint->tangents[0], constraint->slides[0].impulse);
    friction = sc_wide3_along(friction, constraint->tangents[1], constraint->slides[1].impulse);
    sc_wide twist = count > 1 ? constraint->twist.impulse : sc_wide_splat(0);
    sc_scatter(contacts, offsetof(sc_contact, friction_impulse), friction, twist);
    sc_scatter(contacts, offsetof(sc_contact, impulses), (sc_wide3){impulses[0], impulses[1], impulses[2]},
               impulses[3]);
    SC_BITS(lane, sc_mask_bits(struck & was_idle)) {
        report_hit(constraint, (int)lane, contacts[lane]);
        lanes.solver->bodies.items[lanes.batch->slots[lanes.first + lane]].has_hits = true;
    }
    return sc_mask_bits(struck & (constraint->restitution > 0)) != 0;
}
