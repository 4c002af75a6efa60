// Plans a ragdoll from a rig at rest: picks the bones that are long enough to be limbs, fits a capsule to the
// vertices of each, and chooses its joint's limits by what part of the anatomy it is.
#include "animation/ragdoll.h"

// Shares of the model's greatest extent.
#define SHORTEST_BONE 0.085f // a collar bone or a neck is shorter, and stays part of the limb above
#define SHORTEST_END 0.125f  // likewise for a hand or a foot, measured to its farthest vertex
#define THINNEST 0.02f       // of a capsule's radius
#define OFF_CENTRE 0.03f     // a joint farther than this to one side belongs to an arm or a leg

#define MASS_RATIO 8.0f     // between any two limbs, at most: the joint solver's fast path needs that
#define MOST_FLEXION 135.0f // degrees of a knee or an elbow

typedef struct bone {
    float reach;       // to the farthest vertex in or below it
    uint32_t vertices; // in or below it
    uint32_t own_vertices;
    uint32_t branches, child; // children that have vertices, and the one with the most
    uint32_t limb;            // that it is part of, or SC_ABSENT
} bone;

typedef struct planner {
    const sc_rig *rig;
    const sc_anatomy *anatomy;
    sc_ragdoll_plan *plan;
    sc_rig_vertices vertices;
    bone *bones;
    sc_bounds bounds;
    float size;
} planner;

sc_pose sc_rigid_part(sc_affine placement) {
    sc_vec3 x = sc_normalized(placement.linear.x), y = sc_normalized(sc_on_plane(placement.linear.y, x));
    sc_vec3 z = sc_cross(x, y);
    sc_quat rotation = sc_length_squared(z) > 0 ? sc_quat_from_mat3((sc_mat3){x, y, z}) : SC_NO_ROTATION;
    return (sc_pose){placement.position, sc_quat_normalized(rotation)};
}

static uint32_t parent_of(const planner *job, uint32_t slot) { return job->rig->nodes.items[slot].parent; }

static sc_vec3 joint_of(const planner *job, uint32_t slot) {
    return sc_rig_node_at(job->rig, slot)->placement.position;
}

// ---- Choosing limbs

static void measure(planner *job) {
    SC_ITEMS(vertex, job->vertices) {
        job->bounds = sc_bounds_with(job->bounds, vertex->position);
        job->bones[vertex->slot].own_vertices++;
        for (uint32_t slot = vertex->slot; slot != SC_ABSENT; slot = parent_of(job, slot)) {
            job->bones[slot].reach =
                sc_max(job->bones[slot].reach, sc_distance(vertex->position, joint_of(job, slot)));
            job->bones[slot].vertices++;
        }
    }
    sc_vec3 half = sc_bounds_half_size(job->bounds);
    job->size = 2 * sc_max(sc_max(half.x, half.y), half.z);
    for (uint32_t slot = 0; slot < job->rig->nodes.count; slot++) {
        if (!job->bones[slot].vertices || parent_of(job, slot) == SC_ABSENT) continue;
        bone *parent = &job->bones[parent_of(job, slot)];
        if (parent->branches++ == 0 || job->bones[slot].vertices > job->bones[parent->child].vertices)
            parent->child = slot;
    }
}

// The leg that the bone is part of, or NULL.
static const sc_leg *leg_with(const planner *job, uint32_t slot) {
    for (const sc_leg *leg = job->anatomy->legs; leg < job->anatomy->legs + job->anatomy->leg_count; leg++) {
        if (slot != job->anatomy->pelvis && sc_rig_is_within(job->rig, leg->tip, slot) &&
            (leg->thigh == SC_ABSENT ? slot == leg->tip : sc_rig_is_within(job->rig, slot, leg->thigh)))
            return leg;
    }
    return NULL;
}

// A pelvis with no vertices, such as a root bone on the ground, takes those of the trunk.
static bool is_limb(const planner *job, uint32_t slot, float size) {
    const bone *candidate = &job->bones[slot];
    uint32_t pelvis = job->anatomy->pelvis, trunk = job->anatomy->spine;
    if (trunk == SC_ABSENT) trunk = job->bones[pelvis].child;
    if (slot == pelvis) return true;
    if (!candidate->own_vertices || (slot == trunk && !job->bones[pelvis].own_vertices)) return false;

    const sc_leg *leg = leg_with(job, slot);
    if (leg && leg->knee != SC_ABSENT) return slot == leg->thigh || slot == leg->knee;
    if (candidate->reach < SHORTEST_END * size) return false;
    return candidate->branches != 1 ||
           sc_distance(joint_of(job, slot), joint_of(job, candidate->child)) >= SHORTEST_BONE * size;
}

// Returns false if there are too many for that size.
static bool choose_limbs(const planner *job, float size) {
    sc_ragdoll_plan *plan = job->plan;
    plan->count = 0;
    for (uint32_t slot = 0; slot < job->rig->nodes.count; slot++) {
        uint32_t above =
            parent_of(job, slot) == SC_ABSENT ? SC_ABSENT : job->bones[parent_of(job, slot)].limb;
        job->bones[slot].limb = above;
        if ((above == SC_ABSENT && slot != job->anatomy->pelvis) || !is_limb(job, slot, size)) continue;
        if (plan->count == SC_MOST_LIMBS) return false;
        job->bones[slot].limb = plan->count;
        plan->limbs[plan->count++] = (sc_limb_plan){slot, .parent = above};
    }
    return true;
}

// ---- Capsules

static sc_bounds bounds_in(const planner *job, uint32_t limb, sc_quat axes) {
    sc_bounds bounds = SC_NO_BOUNDS;
    SC_ITEMS(vertex, job->vertices) {
        if (job->bones[vertex->slot].limb == limb)
            bounds = sc_bounds_with(bounds, sc_unrotate(axes, vertex->position));
    }
    sc_vec3 joint = sc_unrotate(axes, joint_of(job, job->plan->limbs[limb].slot));
    return sc_bounds_are_empty(bounds) ? (sc_bounds){joint, joint} : bounds;
}

// From its joint to the next, or else to the middle of its vertices.
static sc_vec3 direction_of(const planner *job, uint32_t limb) {
    uint32_t slot = job->plan->limbs[limb].slot;
    const bone *own = &job->bones[slot];
    sc_vec3 end = own->branches == 1 ? joint_of(job, own->child)
                                     : sc_bounds_center(bounds_in(job, limb, SC_NO_ROTATION));
    sc_vec3 direction = sc_normalized(sc_minus(end, joint_of(job, slot)));
    return sc_length_squared(direction) > 0 ? direction : SC_UP;
}

// Axes with that Z, and with X as near to the model's left as it can be.
static sc_quat axes_along(const planner *job, sc_vec3 z) {
    sc_vec3 x = sc_on_plane(job->anatomy->left, z);
    x = sc_normalized(sc_length(x) > 0.5f ? x : sc_on_plane(job->anatomy->forward, z));
    return sc_quat_normalized(sc_quat_from_mat3((sc_mat3){x, sc_cross(z, x), z}));
}

// The capsule lies along the longest side of the vertices' box. Its radius is the geometric mean of the other
// two, which a shield or a sword that is skinned to the arm does not inflate much.
static void fit_capsule(const planner *job, uint32_t index) {
    sc_limb_plan *limb = &job->plan->limbs[index];
    sc_quat axes = axes_along(job, index ? direction_of(job, index) : SC_UP);
    sc_bounds box = bounds_in(job, index, axes);
    sc_vec3 half = sc_vec3_max(sc_bounds_half_size(box), sc_splat(THINNEST * job->size));
    sc_vec3 longest = half.z >= sc_max(half.x, half.y) ? SC_UP
                      : half.x >= half.y               ? sc_v3(1, 0, 0)
                                                       : sc_v3(0, 1, 0);
    limb->pose = (sc_pose){sc_rotate(axes, sc_bounds_center(box)),
                           sc_quat_times(axes, sc_quat_between(SC_UP, longest))};
    limb->half_length = sc_dot(half, longest);
    limb->radius = sc_sqrt(half.x * half.y * half.z / limb->half_length);
}

// By area and not by volume, or the head of a cartoon figure would outweigh all the rest.
static void share_out_mass(const planner *job) {
    sc_limb_plan *limbs = job->plan->limbs;
    uint32_t count = job->plan->count;
    float most = 0, total = 0;
    for (uint32_t i = 0; i < count; i++)
        most = sc_max(most, limbs[i].mass = limbs[i].radius * limbs[i].half_length);
    for (uint32_t i = 0; i < count; i++) total += limbs[i].mass = sc_max(limbs[i].mass, most / MASS_RATIO);
    for (uint32_t i = 0; i < count; i++) {
        limbs[i].mass /= total;
        for (uint32_t above = i; above != SC_ABSENT; above = limbs[above].parent)
            limbs[above].load +=
                limbs[i].mass * sc_distance(limbs[i].pose.position, joint_of(job, limbs[above].slot));
    }
}

// ---- Joints

static void make_ball(const planner *job, sc_limb_plan *limb, sc_vec3 direction, sc_vec3 middle, float cone,
                      float twist) {
    limb->frame = axes_along(job, direction);
    limb->parents_frame = sc_quat_times(sc_quat_between(direction, sc_normalized(middle)), limb->frame);
    limb->cone = cone;
    limb->min = -twist;
    limb->max = twist;
}

// A joint that is clearly bent at rest goes on bending that way. Otherwise its end swings toward `way`.
static void make_hinge(const planner *job, sc_limb_plan *limb, sc_vec3 direction, sc_vec3 way) {
    const float clearly_bent = 0.35f; // the sine of 20°
    sc_vec3 upper = direction_of(job, limb->parent), bend = sc_cross(upper, direction);
    sc_vec3 axis = sc_normalized(sc_length(bend) > clearly_bent ? bend : sc_cross(direction, way));
    if (sc_length_squared(axis) == 0) axis = job->anatomy->left;
    float flexion = sc_degrees(sc_atan2(sc_dot(bend, axis), sc_dot(upper, direction)));
    limb->is_hinge = true;
    limb->frame = limb->parents_frame = axes_along(job, axis);
    limb->min = sc_min(-flexion, 0);
    limb->max = sc_max(MOST_FLEXION - flexion, 0);
}

static float leftness_of(const planner *job, uint32_t limb) {
    return sc_dot(sc_minus(joint_of(job, job->plan->limbs[limb].slot), joint_of(job, job->anatomy->pelvis)),
                  job->anatomy->left);
}

// How many limbs down an arm this one is, from 1; or 0 if it is on none.
static uint32_t place_in_arm(const planner *job, uint32_t limb) {
    uint32_t place = 0;
    for (; limb != 0 && sc_abs(leftness_of(job, limb)) > OFF_CENTRE * job->size;
         limb = job->plan->limbs[limb].parent)
        place++;
    return place;
}

// The limits are roughly those of a person.
static void choose_joint(const planner *job, uint32_t index) {
    sc_limb_plan *limb = &job->plan->limbs[index];
    const sc_anatomy *anatomy = job->anatomy;
    const sc_leg *leg = leg_with(job, limb->slot);
    sc_vec3 direction = direction_of(job, index), forward = anatomy->forward;
    sc_vec3 outward = sc_scaled(anatomy->left, leftness_of(job, index) < 0 ? -1 : 1);
    uint32_t arm = leg || anatomy->leg_count != 2 ? 0 : place_in_arm(job, index);
    if (leg && limb->slot == leg->knee) {
        make_hinge(job, limb, direction, sc_negated(forward));
    } else if (leg) {
        sc_vec3 middle =
            sc_along(sc_along(direction, outward, 0.25f), forward, anatomy->leg_count == 2 ? 0.5f : 0);
        make_ball(job, limb, direction, middle, 50, 20);
    } else if (arm == 1) {
        make_ball(job, limb, direction, sc_along(sc_along(outward, SC_DOWN, 0.5f), forward, 0.3f), 80, 50);
    } else if (arm == 2) {
        make_hinge(job, limb, direction, forward);
    } else {
        bool is_head = anatomy->head != SC_ABSENT && job->bones[anatomy->head].limb == index;
        make_ball(job, limb, direction, direction, is_head ? 35 : 25, is_head ? 40 : 20);
    }
}

const sc_ragdoll_plan *sc_plan_ragdoll(sc_rig *rig) {
    if (rig->ragdoll) return rig->ragdoll;
    rig->ragdoll = SC_ARENA_NEW(&rig->arena, sc_ragdoll_plan, 1);
    planner job = {rig, sc_rig_anatomy(rig), rig->ragdoll, .bounds = SC_NO_BOUNDS};
    if (job.anatomy->pelvis == SC_ABSENT || !(job.anatomy->height > 0)) return rig->ragdoll;

    job.vertices = sc_rig_body_vertices(rig);
    job.bones = SC_NEW(bone, rig->nodes.count);
    measure(&job);
    // Eight legs have sixteen limbs, so a large enough size always fits.
    for (float size = job.size; !choose_limbs(&job, size);) size *= 1.25f;
    for (uint32_t i = 0; i < job.plan->count; i++) fit_capsule(&job, i);
    share_out_mass(&job);
    for (uint32_t i = 1; i < job.plan->count; i++) choose_joint(&job, i);
    SC_RELEASE(job.vertices);
    free(job.bones);
    return rig->ragdoll;
}
