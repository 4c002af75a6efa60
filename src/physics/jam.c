// Finds the bodies that a mover would crush. Bodies move after movers, so this looks ahead: it follows the
// push through each body, and through those behind it, to see how far they can go before the level stops
// them. A body that is stuck in some other way, as by friction or a locked axis, shows it by staying deep in
// the mover.
#include "base/sort.h"
#include "physics/joints/joints.h"
#include "physics/kinematic.h"

#define SQUASH 0.004f // m: how far each contact of a trapped body is pressed, so that it gets out if it can,
#define SQUASH_SHARE 0.2f  // or this share of a thin body's half thickness
#define SQUEEZE 0.03f      // m: a body that is free to give way is never this deep in what pushes it,
#define SQUEEZE_SHARE 0.4f // nor by this share of its half thickness
#define RELIEF 0.5f        // of that depth: a mover that waits goes on only then, so it does not stutter
#define LEAST_MOVE 0.25f   // of the squash: with less room than this, the mover waits
#define DEEPER 0.0005f     // m: more than rounding
#define HEAD_ON 0.7f       // a cosine: a body slides along what it meets more obliquely than about 45°
#define IN_LINE 0.95f      // a cosine: a row of bodies that bends by more than about 20° buckles

enum { MOST_PROBES = 32, MOST_FOLLOWED = 24 }; // along one path; and bodies behind the one that is pushed

static float squash_of(const sc_shape *shape) {
    return sc_min(SQUASH, SQUASH_SHARE * sc_inner_sphere(shape).radius);
}

typedef struct contact {
    float gap;      // along the normal, before the move; negative in an overlap
    sc_vec3 normal; // out of the obstacle
} contact;

// Moves a shape in steps that are too short to pass through anything, until it overlaps an obstacle whose
// normal opposes the move by more than the cosine `facing`. Unlike a sweep, this ignores the internal edges
// of a floor that the shape has sunk into a little, since the shortest way out of those is up.
static bool probe(const sc_shape *shape, sc_vec3 move, const sc_shape *obstacle, float facing, contact *met) {
    float length = sc_length(move);
    int32_t steps = sc_ceil(sc_clamp(length / sc_inner_sphere(shape).radius, 1, MOST_PROBES));
    sc_shape moved = *shape;
    for (int32_t step = 1; step <= steps; step++) {
        sc_vec3 so_far = sc_scaled(move, (float)step / (float)steps);
        moved.pose.position = sc_plus(shape->pose.position, so_far);
        sc_shape_hit hit;
        if (!sc_shape_closest(&moved, obstacle, 0, &hit) || -sc_dot(hit.normal, move) <= facing * length)
            continue;
        *met = (contact){hit.distance - sc_dot(so_far, hit.normal), hit.normal};
        return true;
    }
    return false;
}

// ---- How far a body can be pushed

typedef struct chain {
    const sc_world *world;
    const sc_physics_scene *scene;
    sc_words *stack;   // of the proxies near each body in the chain
    sc_vec3 direction; // of the first push
    int followed;
} chain;

static bool note_index(void *context, const sc_proxy *proxy) {
    sc_words *found = context;
    SC_PUSH(*found, proxy->entity.index);
    return true;
}

// Their indices are sorted, so that which of them are followed does not depend on history.
static void stack_proxies_within(const chain *push, sc_bounds box, uint32_t mask) {
    sc_words *stack = push->stack;
    uint32_t first = stack->count;
    sc_broad_phase_query(push->scene, box, SC_ROLES_SOLID, mask, note_index, stack);
    SC_RESERVE(*stack, 2 * stack->count + 1);
    sc_sort_words(stack->items + first, stack->count - first, stack->items + stack->count);
}

// How far a body's collider or a character can go in a direction, up to `wanted`.
static float room_for(chain *push, const sc_proxy *pushed, sc_vec3 direction, float wanted) {
    bool is_behind = push->followed > 0;
    if (push->followed++ > MOST_FOLLOWED) return wanted;
    sc_vec3 move = sc_scaled(direction, wanted);
    sc_bounds end = {sc_plus(pushed->bounds.min, move), sc_plus(pushed->bounds.max, move)};
    uint32_t first = push->stack->count;
    stack_proxies_within(push, sc_bounds_union(pushed->bounds, end), pushed->filter.mask);

    float room = wanted;
    for (uint32_t i = first; i < push->stack->count; i++) {
        const sc_proxy *other = sc_proxy_of(push->scene, (uint32_t)push->stack->items[i]);
        contact met;
        if (sc_has(push->world, other->owner, sc_seated)) continue; // a rider stops no vehicle
        if (sc_same(other->owner, pushed->owner) || !sc_layers_meet(pushed->filter, other->filter) ||
            !probe(&pushed->shape, move, &other->shape, HEAD_ON, &met))
            continue;
        if (is_behind && -sc_dot(met.normal, push->direction) < IN_LINE) continue;
        float facing = -sc_dot(met.normal, direction), gap = met.gap + squash_of(&pushed->shape);
        if (gap < wanted * facing && other->role & (SC_ROLE_BODY | SC_ROLE_CHARACTER))
            gap += room_for(push, other, sc_negated(met.normal), wanted * facing - gap);
        room = sc_min(room, gap / facing);
    }
    push->stack->count = first;
    return room;
}

// ---- The bodies near a mover's collider

typedef struct press {
    const sc_world *world;
    const sc_physics_scene *scene;
    sc_words *scratch;
    const sc_proxy *mover; // at the end of its move
    sc_shape before;
    float travel;
    bool is_waiting;
    sc_jam jam;
} press;

// Whether the body failed to get out of the way in the last tick, and this move would press it deeper.
static bool is_squeezed(const press *job, const sc_proxy *body, const sc_shape_hit *nearest) {
    float thickness = sc_inner_sphere(&body->shape).radius;
    float depth = (job->is_waiting ? RELIEF : 1) * sc_min(SQUEEZE, SQUEEZE_SHARE * thickness);
    sc_shape_hit after;
    return nearest->distance < -depth && sc_shape_closest(&body->shape, &job->mover->shape, 0, &after) &&
           after.distance < nearest->distance - DEEPER;
}

static float share_allowed_by(const press *job, const sc_proxy *body) {
    sc_shape_hit nearest;
    if (!sc_shape_closest(&body->shape, &job->before, job->travel, &nearest)) return 1;
    if (is_squeezed(job, body, &nearest)) return 0;

    sc_vec3 carried = sc_to_world(job->mover->shape.pose, sc_to_local(job->before.pose, nearest.point));
    sc_vec3 move = sc_minus(carried, nearest.point);
    const float grazing = 0.05f; // a cosine
    contact met;
    if (!probe(&body->shape, sc_negated(move), &job->before, grazing, &met)) return 1;
    float advance = sc_dot(move, met.normal), wanted = advance - met.gap, squash = squash_of(&body->shape);
    if (wanted <= squash) return 1;

    float allowed =
        met.gap +
        room_for(&(chain){job->world, job->scene, job->scratch, met.normal, 0}, body, met.normal, wanted) +
        squash;
    if (allowed >= advance) return 1;
    return allowed < LEAST_MOVE * squash ? 0 : allowed / advance;
}

static bool press_on(void *context, const sc_proxy *body) {
    press *job = context;
    if (!sc_layers_meet(job->mover->filter, body->filter)) return true;
    float share = share_allowed_by(job, body);
    if (share < 1 && sc_search_joined(job->world, body->owner, job->mover)) return true;
    if (share < job->jam.share || (share == job->jam.share && body->owner.index < job->jam.body.index))
        job->jam = (sc_jam){share, body->owner};
    return true;
}

sc_jam sc_find_jam(const sc_world *world, const sc_proxy *proxy, sc_pose before, float travel,
                   bool is_waiting, sc_words *scratch) {
    const sc_physics_scene *scene = sc_physics_scene_of(world);
    press job = {world, scene, scratch, proxy, proxy->shape, travel, is_waiting, {.share = 1}};
    job.before.pose = before;
    sc_broad_phase_query(scene, sc_bounds_grown(proxy->bounds, travel), SC_ROLE_BODY, proxy->filter.mask,
                         press_on, &job);
    return job.jam;
}
