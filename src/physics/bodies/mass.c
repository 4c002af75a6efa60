// Mass properties of convex shapes and of compound bodies, and the gyroscopic torque of a tumbling body.
#include "physics/bodies/mass.h"

#include "base/memory.h"
#include "collide/compound.h"

#define THINNEST 0.0005f   // m: half the thickness that a flat shape is taken to have
#define SHEET_SHARE 0.01f  // of its pieces' volume: a mesh that encloses less is a sheet with two sides
#define LIGHTEST 1e-6f     // kg
#define BARE_RADIUS 0.134f // m: a body without a collider counts as this ball, of about 1 kg
#define TOUCHING 0.001f    // m: colliders that overlap by less share no volume worth measuring

enum { LATTICE_SIZE = 144, LATTICE_STEP = 89 }; // Fibonacci numbers

static sc_mat3 diagonal(sc_vec3 v) { return (sc_mat3){{v.x, 0, 0}, {0, v.y, 0}, {0, 0, v.z}}; }

static sc_mat3 outer(sc_vec3 a, sc_vec3 b) {
    return (sc_mat3){sc_scaled(a, b.x), sc_scaled(a, b.y), sc_scaled(a, b.z)};
}

// a + b × t
static sc_mat3 sum(sc_mat3 a, sc_mat3 b, float t) {
    return (sc_mat3){sc_along(a.x, b.x, t), sc_along(a.y, b.y, t), sc_along(a.z, b.z, t)};
}

static sc_mat3 rotated(sc_mat3 tensor, sc_quat rotation) {
    sc_mat3 axes = sc_mat3_from_quat(rotation);
    return sc_mat3_times(sc_mat3_times(axes, tensor), sc_mat3_transposed(axes));
}

static sc_moments placed(sc_moments solid, sc_pose pose) {
    sc_vec3 first = sc_rotate(pose.rotation, solid.first), shift = pose.position;
    sc_vec3 shifted = sc_along(first, shift, solid.volume);
    sc_mat3 second = sum(rotated(solid.second, pose.rotation), outer(first, shift), 1);
    return (sc_moments){solid.volume, shifted, sum(second, outer(shift, shifted), 1)};
}

static sc_moments of_box(sc_vec3 half_size) {
    sc_vec3 half = sc_vec3_max(half_size, sc_splat(THINNEST));
    float volume = 8 * half.x * half.y * half.z;
    return (sc_moments){.volume = volume, .second = diagonal(sc_scaled(sc_times(half, half), volume / 3))};
}

// A cylinder and two half balls.
static sc_moments of_capsule(sc_vec3 half_axis, float radius) {
    float half = sc_length(half_axis), squared = sc_square(sc_max(radius, THINNEST));
    float tube = 2 * SC_PI * squared * half, ends = 4 * SC_PI / 3 * squared * sc_sqrt(squared);
    float across = tube * squared / 4 + ends * squared / 5;
    float along = tube * half * half / 3 + ends * (squared / 5 + half * half + 0.75f * half * radius);
    sc_vec3 axis = sc_normalized(half_axis);
    sc_mat3 second = sum(diagonal(sc_splat(across)), outer(axis, axis), along - across);
    return (sc_moments){.volume = tube + ends, .second = second};
}

static sc_moments of_cylinder(sc_vec3 half_size) {
    sc_vec3 half = sc_vec3_max(half_size, sc_splat(THINNEST));
    float volume = 2 * SC_PI * half.x * half.x * half.z, across = volume * half.x * half.x / 4;
    return (sc_moments){.volume = volume,
                        .second = diagonal(sc_v3(across, across, volume * half.z * half.z / 3))};
}

static sc_moments joined(sc_moments a, sc_moments b) {
    return (sc_moments){a.volume + b.volume, sc_plus(a.first, b.first), sum(a.second, b.second, 1)};
}

static sc_moments of_hull(const sc_hull *hull) {
    if (hull->inner_radius < THINNEST / 4) {
        sc_pose middle = {sc_bounds_center(hull->bounds), SC_NO_ROTATION};
        return placed(of_box(sc_bounds_half_size(hull->bounds)), middle);
    }
    sc_moments solid = {0};
    for (const sc_hull_face *face = hull->faces; face < hull->faces + hull->face_count; face++) {
        const uint16_t *corners = hull->corners + face->first;
        for (uint32_t i = 2; i < face->count; i++) {
            sc_add_tetrahedron(&solid, sc_minus(hull->vertices[corners[0]], hull->center),
                               sc_minus(hull->vertices[corners[i - 1]], hull->center),
                               sc_minus(hull->vertices[corners[i]], hull->center));
        }
    }
    return placed(solid, (sc_pose){hull->center, SC_NO_ROTATION});
}

// A watertight mesh gives its own moments, free of the dents that its pieces fill. Where its parts overlap,
// both count too much, so the smaller is the nearer.
static sc_moments of_compound(const sc_compound *compound) {
    sc_moments pieces = {0};
    for (uint32_t i = 0; i < compound->count; i++) pieces = joined(pieces, of_hull(compound->pieces[i]));
    float volume = compound->enclosed.volume, size = sc_distance(compound->bounds.min, compound->bounds.max);
    bool is_sheet = volume < THINNEST * THINNEST * size || volume < SHEET_SHARE * pieces.volume;
    if (is_sheet || (compound->overlaps_itself && pieces.volume < volume)) return pieces;
    return placed(compound->enclosed, (sc_pose){sc_bounds_center(compound->bounds), SC_NO_ROTATION});
}

static sc_moments of_shape(const sc_shape *shape) {
    switch (shape->kind) {
    case SC_SHAPE_SPHERE: return of_capsule(sc_splat(0), shape->radius);
    case SC_SHAPE_CAPSULE: return of_capsule(shape->half_axis, shape->radius);
    case SC_SHAPE_BOX: return of_box(shape->half_size);
    case SC_SHAPE_CYLINDER: return of_cylinder(shape->half_size);
    case SC_SHAPE_COMPOUND: return of_compound(shape->compound);
    default: return of_hull(shape->hull);
    }
}

// ---- Overlapping colliders. Shared volume belongs to the largest collider that holds it. What a smaller one
// has left is integrated along lines through it, parallel to its own Z.

typedef struct cover {
    sc_shape piece;
    sc_bounds bounds;
} cover;
typedef SC_ARRAY(cover) cover_list;

static cover cover_of(sc_shape piece) {
    return (cover){piece, sc_bounds_grown(sc_shape_bounds(&piece), TOUCHING)};
}

// The heights between which a line is inside a convex piece.
static bool find_span(const cover *solid, sc_vec2 line, float *low, float *high) {
    sc_vec3 min = solid->bounds.min, max = solid->bounds.max;
    if (line.x < min.x || line.x > max.x || line.y < min.y || line.y > max.y) return false;
    sc_shape_hit bottom, top;
    if (!sc_shape_raycast(&solid->piece, (sc_ray){{line.x, line.y, min.z}, SC_UP, max.z - min.z}, &bottom) ||
        !sc_shape_raycast(&solid->piece, (sc_ray){{line.x, line.y, max.z}, SC_DOWN, max.z - min.z}, &top))
        return false;
    *low = min.z + bottom.distance;
    *high = max.z - top.distance;
    return *low < *high;
}

// The moments, for each m² of section, of as much of a span as lies in no cover from `first` on.
static sc_moments of_bare_span(const cover_list *covers, uint32_t first, sc_vec2 line, float low,
                               float high) {
    sc_moments bare = {0};
    for (uint32_t i = first; i < covers->count && low < high; i++) {
        float from, to;
        if (!find_span(&covers->items[i], line, &from, &to) || to <= low || from >= high) continue;
        if (from > low) bare = joined(bare, of_bare_span(covers, i + 1, line, low, from));
        low = to;
    }
    if (low >= high) return bare;
    float length = high - low;
    sc_vec3 middle = {line.x, line.y, (low + high) / 2}, moment = sc_scaled(middle, length);
    sc_mat3 along = diagonal(sc_v3(0, 0, length * length * length / 12));
    return joined(bare, (sc_moments){length, moment, sum(along, outer(moment, middle), 1)});
}

static sc_moments scaled(sc_moments solid, float factor) {
    sc_mat3 second = sum(diagonal(sc_splat(0)), solid.second, factor);
    return (sc_moments){solid.volume * factor, sc_scaled(solid.first, factor), second};
}

// The lines form a Fibonacci lattice, mirrored into each quarter so that a symmetric body stays balanced.
static sc_moments of_bare_part(sc_shape shape, const cover_list *covers) {
    sc_moments exact = of_shape(&shape), bare = {0};
    float sampled = 0;
    shape.pose = SC_NO_POSE;
    for (uint32_t number = 0; number < sc_piece_count(&shape); number++) {
        cover solid = cover_of(sc_piece_of(&shape, number));
        sc_vec3 middle = sc_bounds_center(solid.bounds);
        sc_vec3 half = sc_minus(sc_bounds_half_size(solid.bounds), sc_splat(TOUCHING));
        for (int i = 0; i < 4 * LATTICE_SIZE; i++) {
            int column = i / 4, row = column * LATTICE_STEP % LATTICE_SIZE;
            sc_vec2 line = {middle.x + (i & 1 ? half.x : -half.x) * ((float)column + 0.5f) / LATTICE_SIZE,
                            middle.y + (i & 2 ? half.y : -half.y) * ((float)row + 0.5f) / LATTICE_SIZE};
            float low, high;
            if (!find_span(&solid, line, &low, &high)) continue;
            sampled += (high - low) * half.x * half.y;
            bare = joined(bare, scaled(of_bare_span(covers, 0, line, low, high), half.x * half.y));
        }
    }
    return sampled > 0 ? scaled(bare, exact.volume / sampled) : exact;
}

// In the collider's own space. Of two that are equally large, the earlier keeps what they share.
static sc_moments of_collider(const sc_shape *shapes, uint32_t count, uint32_t index) {
    sc_shape shape = shapes[index];
    sc_moments own = of_shape(&shape);
    if (count == 1) return own;
    sc_bounds bounds = sc_shape_bounds(&shape);
    shape.pose = SC_NO_POSE;
    cover_list covers = {0};
    for (uint32_t i = 0; i < count; i++) {
        if (i == index || !sc_bounds_overlap(bounds, sc_shape_bounds(&shapes[i]))) continue;
        sc_shape other = shapes[i];
        float volume = of_shape(&other).volume;
        if (volume < own.volume || (volume == own.volume && i > index)) continue;
        other.pose = sc_pose_to_local(shapes[index].pose, other.pose);
        for (uint32_t number = 0; number < sc_piece_count(&other); number++) {
            sc_shape piece = sc_piece_of(&other, number);
            sc_shape_hit hit;
            if (sc_shape_closest(&piece, &shape, 0, &hit) && hit.distance < -TOUCHING)
                SC_PUSH(covers, cover_of(piece));
        }
    }
    if (covers.count) own = of_bare_part(shape, &covers);
    SC_RELEASE(covers);
    return own;
}

// ---- Whole bodies

// `point` is in the shape's own space.
static float farthest_corner_from(const sc_shape *shape, sc_vec3 point) {
    if (shape->kind == SC_SHAPE_SPHERE) return sc_length(point);
    if (shape->kind == SC_SHAPE_CAPSULE) {
        return sc_max(sc_distance(point, shape->half_axis), sc_distance(point, sc_negated(shape->half_axis)));
    }
    if (shape->kind == SC_SHAPE_CYLINDER)
        return sc_length(
            sc_v3(sc_length(sc_flat(point)) + shape->half_size.x, 0, sc_abs(point.z) + shape->half_size.z));
    float farthest = 0;
    for (uint32_t number = 0; number < sc_piece_count(shape); number++) {
        sc_shape piece = sc_piece_of(shape, number);
        sc_hull_storage storage;
        const sc_hull *hull = sc_shape_as_hull(&piece, &storage);
        for (uint32_t i = 0; i < hull->vertex_count; i++)
            farthest = sc_max(farthest, sc_distance(point, hull->vertices[i]));
    }
    return farthest;
}

sc_mass_properties sc_compute_mass_properties(const sc_shape *shapes, uint32_t count, sc_pose pose) {
    // Sums are taken about the first collider, since the body's origin may be far from its shapes.
    sc_moments whole = count ? (sc_moments){0} : of_capsule(sc_splat(0), BARE_RADIUS);
    sc_pose frame = {count ? shapes[0].pose.position : pose.position, pose.rotation};
    for (uint32_t i = 0; i < count; i++)
        whole = joined(whole, placed(of_collider(shapes, count, i), sc_pose_to_local(frame, shapes[i].pose)));
    sc_vec3 center = sc_scaled(whole.first, 1 / whole.volume);
    sc_mat3 spread = sum(outer(center, sc_negated(center)), whole.second, 1 / whole.volume);
    sc_mass_properties mass_properties = {
        .volume = whole.volume,
        .center = sc_plus(center, sc_to_local(pose, frame.position)),
        .inertia = sum(diagonal(sc_splat(spread.x.x + spread.y.y + spread.z.z)), spread, -1),
    };
    for (uint32_t i = 0; i < count; i++) {
        const sc_shape *shape = &shapes[i];
        float reach = farthest_corner_from(shape, sc_to_local(sc_pose_to_local(frame, shape->pose), center));
        mass_properties.reach = sc_max(mass_properties.reach, reach);
        mass_properties.extent = sc_max(mass_properties.extent, reach + shape->radius);
    }
    return mass_properties;
}

float sc_mass_of(const sc_body *body, const sc_mass_properties *mass_properties) {
    return sc_max(body->mass > 0 ? body->mass : body->density * mass_properties->volume, LIGHTEST);
}

void sc_override_mass_properties(sc_mass_properties *mass_properties, const sc_body *body) {
    const float least_share = 1e-4f; // of the largest moment: a float cannot invert a thinner tensor
    float shift = sc_length(body->center_shift);
    if (shift > 0) {
        mass_properties->center = sc_plus(mass_properties->center, body->center_shift);
        mass_properties->reach += shift;
        mass_properties->extent += shift;
    }
    sc_vec3 moments = sc_scaled(body->inertia, 1 / sc_mass_of(body, mass_properties));
    if (!(moments.x > 0 && moments.y > 0 && moments.z > 0)) return;
    float largest = sc_clamp(sc_max(sc_max(moments.x, moments.y), moments.z), sc_square(THINNEST), 1e10f);
    mass_properties->inertia =
        diagonal(sc_vec3_min(sc_vec3_max(moments, sc_splat(least_share * largest)), sc_splat(largest)));
}

sc_mat3 sc_world_inertia(const sc_body *body, const sc_mass_properties *mass_properties, sc_quat rotation) {
    return sum((sc_mat3){0}, rotated(mass_properties->inertia, rotation), sc_mass_of(body, mass_properties));
}

// A lock takes its axis out of the tensor before inverting, as its reaction supplies any torque needed there.
sc_mat3 sc_inverse_inertia(const sc_body *body, const sc_mass_properties *mass_properties, sc_quat rotation) {
    sc_mat3 inertia = rotated(mass_properties->inertia, rotation);
    if (!body->lock_spin_x && !body->lock_spin_y && !body->lock_spin_z) return sc_mat3_inverse(inertia);
    sc_mat3 turning = diagonal(sc_free_spin_axes(body));
    sc_mat3 locked = sum(diagonal(sc_splat(1)), turning, -1);
    inertia = sum(sc_mat3_times(turning, sc_mat3_times(inertia, turning)), locked, 1);
    return sc_mat3_times(turning, sc_mat3_inverse(inertia));
}

static sc_mat3 cross_matrix(sc_vec3 v) { return (sc_mat3){{0, v.z, -v.y}, {-v.z, 0, v.x}, {v.y, -v.x, 0}}; }

// Euler's equations by the implicit midpoint rule, with one step of Newton's method. It never gains energy.
sc_vec3 sc_apply_gyroscopic_torque(const sc_mass_properties *mass_properties, sc_vec3 spin) {
    sc_vec3 momentum = sc_mat3_apply(mass_properties->inertia, spin), torque = sc_cross(spin, momentum);
    float energy = sc_dot(spin, momentum);
    if (sc_length(torque) <= 1e-4f * energy) return spin;

    sc_mat3 slope =
        sum(sc_mat3_times(cross_matrix(spin), mass_properties->inertia), cross_matrix(momentum), -1);
    sc_mat3 inverse = sc_mat3_inverse(sum(mass_properties->inertia, slope, SC_TICK / 2));
    sc_vec3 next = sc_along(spin, sc_mat3_apply(inverse, torque), -SC_TICK);
    float next_energy = sc_dot(next, sc_mat3_apply(mass_properties->inertia, next));
    return next_energy > energy ? sc_scaled(next, sc_sqrt(energy / next_energy)) : next;
}

sc_shape sc_inner_sphere(const sc_shape *shape) {
    sc_vec3 center = shape->pose.position;
    float core = 0;
    if (shape->kind == SC_SHAPE_BOX || shape->kind == SC_SHAPE_CYLINDER) {
        core = sc_min(sc_min(shape->half_size.x, shape->half_size.y), shape->half_size.z);
    } else if (shape->kind == SC_SHAPE_HULL || shape->kind == SC_SHAPE_COMPOUND) {
        const sc_hull *hull = sc_piece_of(shape, 0).hull;
        center = sc_to_world(shape->pose, hull->center);
        core = hull->inner_radius;
    }
    return sc_sphere_shape(center, sc_max(core + shape->radius, THINNEST));
}
