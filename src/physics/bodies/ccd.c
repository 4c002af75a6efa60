// The CCD clamp: the last stage of continuous collision detection, and the last defence against tunnelling.
// Speculative contacts cover the path on which a body is heading, but the solver may send it another way, or
// squeeze it. So a small sphere inside each collider is swept along the path that the body really took, and
// the body goes only as far as those spheres can. A body that was sent far off its path is also swept against
// the other bodies and the characters.
#include "physics/joints/joints.h"

#define SAFE_SHARE 0.5f // of its half thickness: a collider that moves less than this cannot have got through
#define CORE_SHARE 0.5f // of its half thickness: the size of the ball
#define PLACED_SHARE 0.8f // of that size: see was_placed_in

typedef struct ccd_sweep {
    const sc_bodies *bodies;
    const sc_shape_proxy *collider;
    sc_shape core;
    sc_vec3 end;
    float share;    // of the path, that nothing static blocks
    sc_vec3 shove;  // from the kinematic collider that runs farthest into the sphere
    uint32_t mover; // that collider's entity index
} ccd_sweep;

// The time of impact with an obstacle, from 0 at `start` to 1 at the sweep's end.
static float clear_share(const ccd_sweep *sweep, sc_vec3 start, const sc_proxy *proxy) {
    sc_ray path = sc_ray_between(start, sweep->end);
    sc_shape core = sc_sphere_shape(start, sweep->core.radius);
    sc_shape_hit hit;
    if (path.length < 1e-6f || !sc_layers_meet(sweep->collider->filter, proxy->filter)) return 1;
    if (sc_passes_through(sweep->bodies, sweep->collider, proxy)) return 1;
    if (!sc_shape_sweep(&core, path.direction, path.length, &proxy->shape, &hit)) return 1;
    return hit.distance / path.length;
}

// Sweeps against a kinematic collider in its own frame, as if it had carried the start along.
static bool sweep_kinematic(void *context, const sc_proxy *proxy) {
    ccd_sweep *sweep = context;
    if (!sc_is_moving(proxy)) return true;
    sc_vec3 start = sc_plus(sweep->core.pose.position, sc_carried_by(proxy, sweep->core.pose.position));
    float share = clear_share(sweep, start, proxy);
    if (share == 1) return true;
    sc_vec3 shove = sc_scaled(sc_minus(start, sweep->end), 1 - share);
    float longer = sc_length_squared(shove) - sc_length_squared(sweep->shove);
    if (longer > 0 || (longer == 0 && proxy->entity.index < sweep->mover)) {
        sweep->shove = shove;
        sweep->mover = proxy->entity.index;
    }
    return true;
}

// The clamp keeps the sphere out of obstacles, so one that is well inside was placed there, and must get out.
static bool was_placed_in(const ccd_sweep *sweep, const sc_proxy *proxy) {
    sc_shape heart = sc_sphere_shape(sweep->core.pose.position, PLACED_SHARE * sweep->core.radius);
    return sc_shape_overlaps(&heart, &proxy->shape);
}

static bool sweep_static(void *context, const sc_proxy *proxy) {
    ccd_sweep *sweep = context;
    if (sc_is_moving(proxy)) return true;
    float share = clear_share(sweep, sweep->core.pose.position, proxy);
    if (share > 0 || !was_placed_in(sweep, proxy)) sweep->share = sc_min(sweep->share, share);
    return true;
}

// Returns false if the collider moved too little to have tunnelled.
static bool begin_sweep(const sc_bodies *bodies, const sc_shape_proxy *collider, sc_pose step,
                        ccd_sweep *sweep) {
    const sc_awake_body *awake = &bodies->awake.items[collider->slot];
    sc_shape inner = sc_inner_sphere(&collider->shape);
    sc_vec3 end = sc_to_world(step, inner.pose.position);
    float travel = sc_distance(end, inner.pose.position) + bodies->mover_travel;
    if (!awake->is_sunk && travel < SAFE_SHARE * inner.radius) return false;
    sc_shape core = sc_sphere_shape(sc_plus(awake->center, inner.pose.position), CORE_SHARE * inner.radius);
    *sweep = (ccd_sweep){bodies, .collider = collider, .core = core, .end = sc_plus(awake->center, end),
                         .share = 1};
    return true;
}

static sc_bounds bounds_of(const ccd_sweep *sweep, float more) {
    sc_bounds path = sc_bounds_with((sc_bounds){sweep->end, sweep->end}, sweep->core.pose.position);
    return sc_bounds_grown(path, sweep->core.radius + more);
}

// ---- Against bodies and characters

typedef struct detour {
    const sc_bodies *bodies;
    const sc_shape_proxy *collider;
    sc_shape shape; // in world space
    sc_vec3 step;
    float share;    // of the step, until the first impact
    sc_vec3 shove;  // by what it meets, in the rest of the tick
    uint32_t other; // that collider's entity index
} detour;

// Whether the solver has moved a collider so far from where it was heading that it may have missed a contact.
static bool is_deflected(const sc_shape_proxy *collider, sc_vec3 step) {
    return sc_distance(step, collider->travel) > SAFE_SHARE * sc_inner_sphere(&collider->shape).radius;
}

// NULL for a character, or a body that sleeps.
static const sc_shape_proxy *awake_collider_of(const sc_bodies *bodies, const sc_proxy *proxy) {
    uint32_t index = proxy->entity.index;
    uint32_t number = index < bodies->proxy_numbers.count ? bodies->proxy_numbers.items[index] : UINT32_MAX;
    return number < bodies->proxies.count && bodies->proxies.items[number].index == index
               ? &bodies->proxies.items[number]
               : NULL;
}

static bool sweep_by(const sc_shape *shape, sc_vec3 move, const sc_shape *target, sc_shape_hit *hit) {
    sc_ray path = sc_ray_between(sc_splat(0), move);
    return path.length > 1e-6f && sc_shape_sweep(shape, path.direction, path.length, target, hit);
}

static sc_shape core_of(const sc_shape *shape) {
    sc_shape core = sc_inner_sphere(shape);
    core.radius *= CORE_SHARE;
    return core;
}

// Two that the solver had a contact for may rightly turn and slide past each other, so only their cores must
// not meet the other's surface. Any others must not touch.
static bool find_impact(const sc_shape *shape, sc_vec3 move, sc_vec3 expected, const sc_shape *other,
                        sc_shape_hit *hit) {
    if (!sweep_by(shape, move, other, hit)) return false;
    sc_shape_hit foreseen;
    if (hit->distance > SC_CONTACT_MARGIN && !sweep_by(shape, expected, other, &foreseen)) return true;
    sc_shape core = core_of(shape), other_core = core_of(other);
    if (sweep_by(&core, move, other, hit)) return true;
    return sweep_by(shape, move, &other_core, hit);
}

static bool sweep_dynamic(void *context, const sc_proxy *proxy) {
    detour *path = context;
    const sc_bodies *bodies = path->bodies;
    const sc_shape_proxy *other = awake_collider_of(bodies, proxy);
    if ((other && other->slot == path->collider->slot) ||
        !sc_layers_meet(path->collider->filter, proxy->filter) ||
        sc_has(bodies->world, proxy->entity, sc_seated))
        return true;
    if (other ? sc_share_machine(bodies, other->slot, path->collider->slot)
              : sc_passes_through(bodies, path->collider, proxy))
        return true;
    sc_vec3 other_step = other ? bodies->solver.motions[other->slot].moved.linear : sc_splat(0);
    sc_vec3 move = sc_minus(path->step, other_step);
    sc_vec3 expected = sc_minus(path->collider->travel, other ? other->travel : sc_splat(0));
    sc_shape_hit hit;
    if (!find_impact(&path->shape, move, expected, &proxy->shape, &hit)) return true;

    float share = hit.distance / sc_length(move);
    if (share > path->share || (share == path->share && proxy->entity.index > path->other)) return true;
    bool keeps_coming = other && !is_deflected(other, other_step); // otherwise it is stopped likewise
    path->share = share;
    path->shove =
        sc_scaled(hit.normal, keeps_coming ? sc_max(sc_dot(other_step, hit.normal), 0) * (1 - share) : 0);
    path->other = proxy->entity.index;
    return true;
}

// The body keeps its velocity, so the next tick's contacts find the impact.
static bool clamp_to_bodies(const sc_bodies *bodies, const sc_awake_body *awake, sc_pose *step) {
    detour path = {bodies, .step = step->position, .share = 1};
    for (uint32_t i = 0; i < awake->proxy_count; i++) {
        path.collider = &bodies->proxies.items[awake->first_proxy + i];
        if (!is_deflected(path.collider, path.step) ||
            sc_length(path.step) < SAFE_SHARE * sc_inner_sphere(&path.collider->shape).radius)
            continue;
        path.shape = path.collider->shape;
        path.shape.pose.position = sc_plus(path.shape.pose.position, awake->center);
        sc_broad_phase_query(bodies->scene, sc_bounds_swept(sc_shape_bounds(&path.shape), path.step),
                             SC_ROLE_BODY | SC_ROLE_CHARACTER, path.collider->filter.mask, sweep_dynamic,
                             &path);
    }
    if (path.share >= 1) return false;
    *step = (sc_pose){sc_along(path.shove, step->position, path.share),
                      sc_slerp(SC_NO_ROTATION, step->rotation, path.share)};
    return true;
}

// ---- The clamp

// Static colliders have the last word, so that nothing forces a body out of the level.
bool sc_ccd_clamp(const sc_bodies *bodies, const sc_awake_body *awake, sc_pose *step) {
    if (awake->proxy_count == 0) return false;
    const sc_shape_proxy *first = bodies->proxies.items + awake->first_proxy,
                         *end = first + awake->proxy_count;
    bool shoved = clamp_to_bodies(bodies, awake, step);
    ccd_sweep sweep;
    for (const sc_shape_proxy *collider = first; bodies->mover_travel > 0 && collider != end; collider++) {
        if (!begin_sweep(bodies, collider, *step, &sweep)) continue;
        sc_bounds near = bounds_of(&sweep, bodies->mover_travel);
        sc_broad_phase_query(bodies->scene, near, SC_ROLE_MOVER, collider->filter.mask, sweep_kinematic,
                             &sweep);
        step->position = sc_plus(step->position, sweep.shove);
        shoved |= sc_length_squared(sweep.shove) > 0;
    }

    float share = 1;
    for (const sc_shape_proxy *collider = first; collider != end; collider++) {
        if (!begin_sweep(bodies, collider, *step, &sweep)) continue;
        sc_broad_phase_query(bodies->scene, bounds_of(&sweep, 0), SC_ROLE_STATIC | SC_ROLE_MOVER,
                             collider->filter.mask, sweep_static, &sweep);
        share = sc_min(share, sweep.share);
    }
    if (share == 1) return shoved;
    *step = (sc_pose){sc_scaled(step->position, share), sc_slerp(SC_NO_ROTATION, step->rotation, share)};
    return true;
}
