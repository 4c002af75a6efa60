// The CCD clamp: the last stage of continuous collision detection, and the last defence against tunnelling.
// Speculative contacts cover the path on which a body is heading, but the solver may send it another way, or
// squeeze it. So a small sphere inside each collider is swept along the path that the body really took, and
// the body goes only as far as those spheres can.
#include "physics/bodies/state.h"

#define SAFE_SHARE 0.5f // of its half thickness: a collider that moves less than this cannot have got through
#define CORE_SHARE 0.5f // of its half thickness: the size of the ball
#define PLACED_SHARE 0.8f // of that size: see was_placed_in

typedef struct ccd_sweep {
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
    *sweep = (ccd_sweep){.collider = collider, .core = core, .end = sc_plus(awake->center, end), .share = 1};
    return true;
}

static sc_bounds bounds_of(const ccd_sweep *sweep, float more) {
    sc_bounds path = sc_bounds_with((sc_bounds){sweep->end, sweep->end}, sweep->core.pose.position);
    return sc_bounds_grown(path, sweep->core.radius + more);
}

// Static colliders have the last word: a mover may pass through a body, but never forces it out of the level.
bool sc_ccd_clamp(const sc_bodies *bodies, const sc_awake_body *awake, sc_pose *step) {
    if (awake->proxy_count == 0) return false;
    const sc_shape_proxy *first = bodies->proxies.items + awake->first_proxy,
                         *end = first + awake->proxy_count;
    bool shoved = false;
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
