// The last defence against tunnelling. Contacts are made for the way that a body is heading, but the solver
// may send it another way, or squeeze it. So a small ball inside each collider is swept along the way that
// it really took, and the body goes only as far as those balls can.
#include "physics/bodies/state.h"

#define SAFE_SHARE 0.5f // of its half thickness: a collider that moves less than this cannot have got through
#define CORE_SHARE 0.5f // of its half thickness: the size of the ball

typedef struct barrier {
    const sc_piece *piece;
    sc_shape core;
    sc_vec3 end;
    float share;    // of the way, that nothing still blocks
    sc_vec3 shove;  // from the mover that runs farthest into it,
    uint32_t mover; // which is this
} barrier;

// The share of the way from `start` to the end that is clear.
static float clear_share(const barrier *way, sc_vec3 start, const sc_proxy *solid) {
    sc_ray path = sc_ray_between(start, way->end);
    sc_shape core = sc_sphere_shape(start, way->core.radius);
    sc_shape_hit hit;
    if (path.length < 1e-6f || !sc_layers_meet(way->piece->filter, solid->filter)) return 1;
    if (!sc_shape_sweep(&core, path.direction, path.length, &solid->shape, &hit)) return 1;
    return hit.distance / path.length;
}

// A mover is met in its own frame, as if it had carried the start along.
static bool meet_mover(void *context, const sc_proxy *solid) {
    barrier *way = context;
    if (!sc_is_moving(solid)) return true;
    sc_vec3 start = sc_plus(way->core.pose.position, sc_carried_by(solid, way->core.pose.position));
    float share = clear_share(way, start, solid);
    if (share == 1) return true;
    sc_vec3 shove = sc_scaled(sc_minus(start, way->end), 1 - share);
    float longer = sc_length_squared(shove) - sc_length_squared(way->shove);
    if (longer > 0 || (longer == 0 && solid->entity.index < way->mover)) {
        way->shove = shove;
        way->mover = solid->entity.index;
    }
    return true;
}

static bool meet_still(void *context, const sc_proxy *solid) {
    barrier *way = context;
    if (!sc_is_moving(solid))
        way->share = sc_min(way->share, clear_share(way, way->core.pose.position, solid));
    return true;
}

// Returns false if the piece is not worth sweeping.
static bool begin_way(const sc_bodies *bodies, const sc_piece *piece, sc_pose step, barrier *way) {
    const sc_awake *awake = &bodies->awake.items[piece->slot];
    sc_shape inner = sc_inner_ball(&piece->shape);
    sc_vec3 end = sc_to_world(step, inner.pose.position);
    float travel = sc_distance(end, inner.pose.position) + bodies->mover_travel;
    if (!awake->is_sunk && travel < SAFE_SHARE * inner.radius) return false;
    sc_shape core = sc_sphere_shape(sc_plus(awake->center, inner.pose.position), CORE_SHARE * inner.radius);
    *way = (barrier){.piece = piece, .core = core, .end = sc_plus(awake->center, end), .share = 1};
    return true;
}

static sc_bounds bounds_of(const barrier *way, float more) {
    sc_bounds path = sc_bounds_with((sc_bounds){way->end, way->end}, way->core.pose.position);
    return sc_bounds_grown(path, way->core.radius + more);
}

// What is still has the last word: a mover may pass through a body, but never forces it out of the level.
bool sc_stop_at_obstacles(const sc_bodies *bodies, const sc_awake *awake, sc_pose *step) {
    if (awake->piece_count == 0) return false;
    const sc_piece *first = bodies->pieces.items + awake->first_piece, *end = first + awake->piece_count;
    bool shoved = false;
    barrier way;
    for (const sc_piece *piece = first; bodies->mover_travel > 0 && piece != end; piece++) {
        if (!begin_way(bodies, piece, *step, &way)) continue;
        sc_bounds near = bounds_of(&way, bodies->mover_travel);
        sc_broad_phase_query(bodies->scene, near, SC_ROLE_MOVER, piece->filter.mask, meet_mover, &way);
        step->position = sc_plus(step->position, way.shove);
        shoved |= sc_length_squared(way.shove) > 0;
    }

    float share = 1;
    for (const sc_piece *piece = first; piece != end; piece++) {
        if (!begin_way(bodies, piece, *step, &way)) continue;
        sc_broad_phase_query(bodies->scene, bounds_of(&way, 0), SC_ROLE_STATIC | SC_ROLE_MOVER,
                             piece->filter.mask, meet_still, &way);
        share = sc_min(share, way.share);
    }
    if (share == 1) return shoved;
    *step = (sc_pose){sc_scaled(step->position, share), sc_slerp(SC_NO_ROTATION, step->rotation, share)};
    return true;
}
