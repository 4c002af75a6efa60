// The contacts of a body's collider with the level, movers and characters.
#include "collide/mesh.h"
#include "physics/bodies/state.h"

#define SAME_NORMAL 0.9998f // the cosine of about 1°, within which triangles share a manifold
#define SUNK_SHARE \
    0.25f // of its half thickness: a collider deeper than this is in danger of slipping through

enum { MOST_MANIFOLDS = 12 }; // with one mesh

// The search for what one piece touches, about its body's centre of mass.
typedef struct search {
    const sc_piece *piece;
    sc_workbench *workbench;
    const sc_proxy *solid;
    sc_pose pose;   // of the solid as the tick began
    sc_vec3 travel; // of the piece, as the solid sees it
    float margin;
    sc_mat3 to_piece; // into its own axes; only against a mesh
} search;

static sc_pose pose_before_moving(const sc_proxy *solid) {
    sc_pose pose = solid->shape.pose;
    if (!sc_is_moving(solid)) return pose;
    return (sc_pose){sc_along(pose.position, solid->velocity, -SC_TICK),
                     sc_quat_times(sc_turn_by(sc_scaled(solid->spin, -SC_TICK)), pose.rotation)};
}

sc_vec3 sc_carried_by(const sc_proxy *solid, sc_vec3 point) {
    if (!sc_is_moving(solid)) return sc_splat(0);
    sc_vec3 shift = sc_scaled(solid->velocity, SC_TICK);
    sc_vec3 arm = sc_plus(sc_minus(point, solid->shape.pose.position), shift);
    return sc_plus(shift, sc_minus(sc_rotate(sc_turn_by(sc_scaled(solid->spin, SC_TICK)), arm), arm));
}

float sc_travel_of(const sc_proxy *solid) {
    sc_vec3 middle = sc_minus(sc_bounds_center(solid->bounds), solid->shape.pose.position);
    float reach = sc_length(sc_plus(sc_vec3_abs(middle), sc_bounds_half_size(solid->bounds)));
    return (sc_length(solid->velocity) + sc_length(solid->spin) * reach) * SC_TICK;
}

static void touch_part(const search *near, const sc_shape *part) {
    const sc_shape *shape = &near->piece->shape;
    sc_touch touch;
    if (!sc_find_meeting(shape, near->travel, part, near->margin, &touch.meeting)) return;
    touch.margin = near->margin + sc_abs(sc_dot(near->travel, touch.meeting.normal));
    sc_build_manifold(shape, part, &touch.meeting, touch.margin, &touch.manifold);
    if (touch.manifold.count == 0) return;
    touch.solid = near->solid;
    touch.part = *part;
    touch.travel = near->travel;
    SC_PUSH(near->workbench->touches, touch);
}

// Whether a plane with this normal, of length 1, lies between the triangle and all of the piece's way.
static inline bool passes_clear(const search *near, const sc_vec3 corners[3], sc_vec3 normal) {
    const sc_shape *shape = &near->piece->shape;
    float top =
        sc_max(sc_dot(corners[0], normal), sc_max(sc_dot(corners[1], normal), sc_dot(corners[2], normal)));
    float room =
        sc_dot(shape->pose.position, normal) + sc_min(sc_dot(near->travel, normal), 0) - top - near->margin;
    return room > sc_extent_along(shape, sc_mat3_apply(near->to_piece, sc_negated(normal)));
}

// Most triangles whose bounds a piece touches are missed by it. That mostly shows across the way from their
// nearest edge to the piece, or else in their own plane.
static bool plainly_misses(const search *near, const sc_vec3 corners[3]) {
    sc_vec3 center = near->piece->shape.pose.position, ways[3], edges[3];
    float squares[3];
#pragma GCC unroll 3
    for (int i = 0; i < 3; i++) {
        edges[i] = sc_minus(corners[(i + 1) % 3], corners[i]);
        ways[i] = sc_minus(center, corners[i]);
        float share = sc_dot(ways[i], edges[i]) / sc_max(sc_length_squared(edges[i]), 1e-12f);
        ways[i] = sc_along(ways[i], edges[i], -sc_clamp(share, 0, 1));
        squares[i] = sc_length_squared(ways[i]);
    }
    int nearest = squares[1] < squares[0];
    nearest = squares[2] < squares[nearest] ? 2 : nearest;
    if (passes_clear(near, corners, sc_normalized(ways[nearest]))) return true;
    sc_vec3 normal = sc_normalized(sc_cross(edges[0], edges[1]));
    return passes_clear(near, corners, sc_scaled(normal, sc_dot(normal, ways[0]) < 0 ? -1 : 1));
}

static bool touch_triangle(void *context, const sc_triangle *triangle, uint32_t index) {
    (void)index;
    const search *near = context;
    sc_triangle placed;
    for (int i = 0; i < 3; i++) placed.corners[i] = sc_to_world(near->pose, triangle->corners[i]);
    if (plainly_misses(near, placed.corners)) return true;
    sc_shape part = sc_triangle_shape(SC_NO_POSE, placed);
    touch_part(near, &part);
    return true;
}

static void touch_solid(const sc_piece *piece, const sc_proxy *solid, sc_workbench *workbench) {
    search near = {piece,         workbench,
                   solid,         pose_before_moving(solid),
                   piece->travel, .margin = SC_CONTACT_MARGIN + piece->swing};
    near.pose.position = sc_minus(near.pose.position, piece->center);
    if (sc_is_moving(solid)) {
        float size = sc_length(sc_bounds_half_size(sc_shape_bounds(&piece->shape)));
        near.travel =
            sc_minus(near.travel, sc_carried_by(solid, sc_plus(piece->center, piece->shape.pose.position)));
        near.margin += sc_min(sc_length(solid->spin) * SC_TICK, 1) * size;
    }
    if (solid->shape.kind == SC_SHAPE_MESH) {
        sc_bounds box = sc_shape_bounds_from(&piece->shape, near.pose);
        box =
            sc_bounds_grown(sc_bounds_swept(box, sc_unrotate(near.pose.rotation, near.travel)), near.margin);
        near.to_piece = sc_mat3_from_quat(sc_quat_inverse(piece->shape.pose.rotation));
        sc_triangle_mesh_visit(solid->shape.mesh, box, touch_triangle, &near);
    } else {
        sc_shape part = solid->shape;
        part.pose = near.pose;
        touch_part(&near, &part);
    }
}

// Of the old contacts with that collider, the one whose normal is most alike.
static sc_contact *continued_by(const sc_contact *contact, const sc_contacts *previous) {
    sc_contact *best = NULL;
    SC_ITEMS(old, *previous) {
        if (old->other != contact->other || old->piece != contact->piece || old->count == 0) continue;
        if (!best || sc_dot(old->normal, contact->normal) > sc_dot(best->normal, contact->normal)) best = old;
    }
    return best;
}

static void note_depth(const sc_bodies *bodies, const sc_piece *piece, const sc_contact *contact) {
    float depth = -contact->points[0].gap;
    if (depth > 0 && depth > SUNK_SHARE * sc_inner_ball(&piece->shape).radius) {
        bodies->awake.items[piece->slot].is_sunk = true;
    }
}

static void add_contact(const sc_bodies *bodies, const sc_piece *piece, const sc_touch *touch,
                        sc_workbench *workbench) {
    const sc_proxy *solid = touch->solid;
    sc_contact *contact =
        sc_add_contact(bodies, piece, &touch->manifold, solid->entity.index, solid->friction, solid->bounce);
    contact->other_role = solid->role;
    contact->offset = sc_splat(0);
    contact->other_slot = bodies->solver.free_count;
    sc_contact *old = continued_by(contact, &workbench->previous);
    sc_inherit_impulses(contact, old);
    sc_foresee_blow(contact, touch->travel, piece->swing);
    if (old && sc_is_pressing(contact)) old->count = 0; // its impulses are spent
    bodies->awake.items[piece->slot].on_mover |= sc_is_moving(solid);
    bodies->awake.items[piece->slot].on_character |= solid->role == SC_ROLE_CHARACTER;
    note_depth(bodies, piece, contact);
}

// Merges the touches of one solid that share a normal, and keeps the deepest of what is left at the front.
// Returns how many that is.
static uint32_t merge_touches(sc_touch *touches, uint32_t count) {
    uint32_t kept = 0;
    for (const sc_touch *touch = touches; touch < touches + count; touch++) {
        if (touch->manifold.count == 0) continue;
        sc_touch *alike = touches, *shallowest = touches;
        for (; alike < touches + kept; alike++) {
            if (sc_dot(alike->manifold.normal, touch->manifold.normal) > SAME_NORMAL) break;
            if (alike->manifold.points[0].gap > shallowest->manifold.points[0].gap) shallowest = alike;
        }
        if (alike < touches + kept) {
            sc_merge_manifolds(&alike->manifold, &touch->manifold);
        } else if (kept < MOST_MANIFOLDS) {
            touches[kept++].manifold = touch->manifold;
        } else if (touch->manifold.points[0].gap < shallowest->manifold.points[0].gap) {
            shallowest->manifold = touch->manifold;
        }
    }
    return kept;
}

static bool note_solid(void *context, const sc_proxy *solid) {
    sc_words *found = context;
    SC_PUSH(*found, solid->entity.index);
    return true;
}

// A character presses on its ground with its weight alone. As an obstacle, it would pin the body down.
static bool stands_on(const sc_bodies *bodies, const sc_proxy *solid, const sc_piece *piece) {
    if (solid->role != SC_ROLE_CHARACTER) return false;
    sc_entity ground = sc_read(bodies->world, solid->entity, sc_character)->ground;
    const sc_proxy *below = ground.generation ? sc_proxy_of(bodies->scene, ground.index) : NULL;
    return below && sc_same(below->owner, bodies->awake.items[piece->slot].rigid->memory.entity);
}

static void find_touches(const sc_bodies *bodies, const sc_piece *piece, sc_bounds box,
                         sc_workbench *workbench) {
    workbench->touches.count = 0;
    sc_sort_found(workbench);
    SC_ITEMS(index, workbench->found) {
        const sc_proxy *solid = sc_proxy_of(bodies->scene, (uint32_t)*index);
        if (!sc_is_moving(solid) && !sc_bounds_overlap(box, solid->bounds)) continue;
        if (sc_layers_meet(piece->filter, solid->filter) && !stands_on(bodies, solid, piece)) {
            touch_solid(piece, solid, workbench);
        }
    }
}

static void add_contacts(const sc_bodies *bodies, const sc_piece *piece, sc_workbench *workbench) {
    sc_touch *touches = workbench->touches.items, *end = touches + workbench->touches.count;
    for (uint32_t count; touches < end; touches += count) {
        for (count = 1; touches + count < end && touches[count].solid == touches->solid;) count++;
        uint32_t kept = merge_touches(touches, count);
        for (uint32_t i = 0; i < kept; i++) add_contact(bodies, piece, &touches[i], workbench);
    }
}

static void keep_contacts(const sc_bodies *bodies, const sc_piece *piece, const sc_contacts *previous) {
    SC_ITEMS(old, *previous) {
        if (old->piece != piece->index || old->other_role != SC_ROLE_STATIC) continue;
        sc_keep_contact(bodies, piece, old)->other_slot = bodies->solver.free_count;
        note_depth(bodies, piece, old);
    }
}

void sc_touch_obstacles(const sc_bodies *bodies, uint32_t number, sc_workbench *workbench) {
    const sc_piece *piece = &bodies->pieces.items[number];
    sc_bounds box = sc_bounds_grown(bodies->neighbours.boxes.items[number], SC_CONTACT_MARGIN / 2);
    workbench->found.count = 0;
    sc_broad_phase_query(bodies->scene, sc_bounds_grown(box, bodies->mover_travel),
                         SC_ROLE_MOVER | SC_ROLE_CHARACTER, piece->filter.mask, note_solid,
                         &workbench->found);
    if (workbench->found.count == 0 && workbench->may_keep && piece->is_calm && !bodies->level_changed) {
        keep_contacts(bodies, piece, &workbench->previous);
        return;
    }
    sc_broad_phase_query(bodies->scene, box, SC_ROLE_STATIC, piece->filter.mask, note_solid,
                         &workbench->found);
    find_touches(bodies, piece, box, workbench);
    sc_smooth_seams(&piece->shape, workbench->touches.items, workbench->touches.count);
    add_contacts(bodies, piece, workbench);
}
