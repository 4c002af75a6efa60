// Buoyancy and drag, from the volume of a body's colliders that lies under water.
//
// A light, thin body floats as on a very stiff spring. So the water's stiffness and drag are taken by
// implicit Euler, which comes to adding them to the body's mass for this tick, beside the real added mass.
// The forces stay as they are, and so a floating body bears exactly the load that Archimedes says.
#include "physics/bodies/state.h"
#include "physics/water.h"

#define THINNEST 0.0005f  // m: half the thickness that a flat shape is taken to have, as for its mass
#define ADDED_MASS 0.5f   // of the displaced water, which a body must move along with it: a sphere's
#define SKIN_DRAG 0.8f    // per second, of the displaced water's mass
#define FORM_DRAG 0.5f    // half of a blunt body's drag coefficient
#define WAVE_DAMPING 0.5f // of critical damping: bobbing makes waves, which carry its energy off

enum { SECTORS = 16, BANDS = 4 }; // of a capsule, and of each of its ends

// ---- The part of a shape below a level plane

// Integrals over that part, in world axes and about a point of the plane.
typedef struct submersion {
    float volume;
    sc_vec3 moment;
    float area; // of the waterplane
} submersion;

// Adds the tetrahedron between the origin and a triangle of the surface. The lid of the submerged part lies
// in a plane through the origin, and so adds none.
static void add_tetrahedron(submersion *sum, sc_vec3 a, sc_vec3 b, sc_vec3 c) {
    float volume = sc_dot(a, sc_cross(b, c)) / 6;
    sum->volume += volume;
    sum->moment = sc_along(sum->moment, sc_plus(a, sc_plus(b, c)), volume / 4);
    sum->area -= sc_cross(sc_minus(b, a), sc_minus(c, a)).z / 2;
}

static sc_vec3 on_waterline(sc_vec3 a, sc_vec3 b) { return sc_vec3_lerp(a, b, a.z / (a.z - b.z)); }

static void add_triangle(submersion *sum, const sc_vec3 corners[3]) {
    sc_vec3 under[4];
    uint32_t count = 0;
    for (int from = 2, to = 0; to < 3; from = to++) {
        if ((corners[from].z < 0) != (corners[to].z < 0))
            under[count++] = on_waterline(corners[from], corners[to]);
        if (corners[to].z < 0) under[count++] = corners[to];
    }
    for (uint32_t i = 2; i < count; i++) add_tetrahedron(sum, under[0], under[i - 1], under[i]);
}

static submersion of_polyhedron(sc_shape shape) {
    if (shape.kind == SC_SHAPE_HULL && shape.hull->inner_radius < THINNEST / 4) {
        sc_pose middle = {sc_to_world(shape.pose, sc_bounds_center(shape.hull->bounds)), shape.pose.rotation};
        shape = sc_box_shape(middle, sc_bounds_half_size(shape.hull->bounds));
    }
    if (shape.kind != SC_SHAPE_HULL) shape.half_size = sc_vec3_max(shape.half_size, sc_splat(THINNEST));
    sc_hull_storage storage;
    const sc_hull *hull = sc_shape_as_hull(&shape, &storage);
    sc_vec3 points[SC_MOST_HULL_VERTICES];
    for (uint32_t i = 0; i < hull->vertex_count; i++) points[i] = sc_to_world(shape.pose, hull->vertices[i]);

    submersion sum = {0};
    for (const sc_hull_face *face = hull->faces; face < hull->faces + hull->face_count; face++) {
        const uint16_t *corners = hull->corners + face->first;
        for (uint32_t i = 2; i < face->count; i++)
            add_triangle(&sum, (sc_vec3[]){points[corners[0]], points[corners[i - 1]], points[corners[i]]});
    }
    return sum;
}

// A spherical cap.
static submersion of_sphere(sc_vec3 center, float radius) {
    float depth = sc_clamp(radius - center.z, 0, 2 * radius);
    float volume = SC_PI * depth * depth * (radius - depth / 3);
    float sag = 0.75f * sc_square(2 * radius - depth) / (3 * radius - depth); // of its centroid
    return (submersion){volume, sc_scaled(sc_along(center, SC_DOWN, sag), volume),
                        SC_PI * depth * (2 * radius - depth)};
}

// The facets keep their place against the waterline, so that they do not roll a floating log.
static submersion of_capsule(const sc_shape *shape) {
    sc_vec3 half_axis = sc_rotate(shape->pose.rotation, shape->half_axis), axis = sc_normalized(half_axis);
    sc_vec3 level = sc_cross(axis, SC_UP);
    level = sc_length_squared(level) > 1e-8f ? sc_normalized(level) : sc_perpendicular(axis);
    sc_vec3 across = sc_cross(axis, level), spokes[SECTORS], last[SECTORS] = {0}, ring[SECTORS];
    for (int i = 0; i < SECTORS; i++) {
        float angle = 2 * SC_PI * (float)i / SECTORS;
        spokes[i] = sc_along(sc_scaled(level, sc_cos(angle)), across, sc_sin(angle));
    }
    submersion sum = {0};
    for (int band = 0; band <= 2 * BANDS + 1; band++) { // from pole to pole, with the equator twice
        bool is_upper = band > BANDS;
        float pitch = SC_PI / 2 * (float)(band - is_upper - BANDS) / BANDS,
              radius = shape->radius * sc_cos(pitch);
        sc_vec3 middle = sc_along(sc_along(shape->pose.position, half_axis, is_upper ? 1 : -1), axis,
                                  shape->radius * sc_sin(pitch));
        for (int i = 0; i < SECTORS; i++) ring[i] = sc_along(middle, spokes[i], radius);
        for (int from = SECTORS - 1, to = 0; band > 0 && to < SECTORS; from = to++) {
            add_triangle(&sum, (sc_vec3[]){last[from], last[to], ring[to]});
            add_triangle(&sum, (sc_vec3[]){last[from], ring[to], ring[from]});
        }
        memcpy(last, ring, sizeof ring);
    }
    return sum;
}

// The part of a convex shape below a height, with its moment about `origin`.
static submersion below(sc_shape shape, float height, sc_vec3 origin) {
    sc_vec3 on_plane = {shape.pose.position.x, shape.pose.position.y, height};
    shape.pose.position = sc_minus(shape.pose.position, on_plane);
    bool is_ball = shape.kind == SC_SHAPE_SPHERE ||
                   (shape.kind == SC_SHAPE_CAPSULE && sc_length(shape.half_axis) < THINNEST);
    submersion part = is_ball ? of_sphere(shape.pose.position, sc_max(shape.radius, THINNEST))
                      : shape.kind == SC_SHAPE_CAPSULE ? of_capsule(&shape)
                                                       : of_polyhedron(shape);
    part.moment = sc_along(part.moment, sc_minus(on_plane, origin), part.volume);
    return part;
}

// ---- A body's displacement

// Sums over a body's pieces, each of which may be in different water.
typedef struct displacement {
    float whole_volume, volume;
    sc_vec3 whole_moment; // of the whole volume, about the body's centre
    float mass;           // of the displaced water
    sc_vec3 moment;       // of that mass, about the body's centre
    sc_vec3 momentum;     // of that mass, in its current
    float drag;           // that mass, times its water's drag
    float waterplane;     // kg that sinking by a metre would displace
} displacement;

static void add_piece(displacement *sum, const sc_world *world, const sc_shape *shape, sc_layer_filter filter,
                      sc_vec3 center) {
    sc_bounds box = sc_bounds_grown(sc_shape_bounds(shape), THINNEST);
    sc_vec3 keel = sc_bounds_center(box);
    keel.z = box.min.z;
    submersion whole = below(*shape, box.max.z, center);
    sum->whole_volume += whole.volume;
    sum->whole_moment = sc_plus(sum->whole_moment, whole.moment);
    sc_water_column column = sc_find_water(world, keel, box.max.z - box.min.z, filter);
    if (!column.entity.generation) return;

    submersion part = column.surface < box.max.z ? below(*shape, column.surface, center) : whole;
    if (column.bottom > box.min.z) {
        submersion dry = below(*shape, column.bottom, center);
        part.volume -= dry.volume;
        part.moment = sc_minus(part.moment, dry.moment);
    }
    float density = column.water.density, mass = density * sc_max(part.volume, 0);
    sum->volume += sc_max(part.volume, 0);
    sum->mass += mass;
    sum->moment = sc_along(sum->moment, part.moment, density);
    sum->momentum = sc_along(sum->momentum, column.water.current, mass);
    sum->drag += mass * column.water.drag;
    sum->waterplane += density * sc_max(part.area, 0);
}

typedef struct water_search {
    const sc_world *world;
    bool found;
} water_search;

static bool note_water(void *context, const sc_proxy *proxy) {
    water_search *search = context;
    search->found = sc_has(search->world, proxy->entity, sc_water);
    return !search->found;
}

static displacement displacement_of(const sc_bodies *bodies, const sc_awake_body *awake) {
    displacement sum = {0};
    water_search search = {.world = bodies->world};
    sc_bounds around =
        sc_bounds_around(awake->center, sc_splat(awake->record->memory.mass_properties.extent));
    sc_broad_phase_query(bodies->scene, around, SC_ROLE_TRIGGER, SC_ALL_LAYERS, note_water, &search);
    if (!search.found) return sum;
    SC_ITEMS(index, awake->record->colliders) {
        const sc_proxy *proxy = sc_proxy_of(bodies->scene, *index);
        for (uint32_t i = 0; i < sc_piece_count(&proxy->shape); i++) {
            sc_shape piece = sc_piece_of(&proxy->shape, i);
            add_piece(&sum, bodies->world, &piece, proxy->filter, awake->center);
        }
    }
    return sum;
}

// ---- Forces

void sc_apply_buoyancy(sc_bodies *bodies, uint32_t slot, const sc_body *body) {
    const sc_awake_body *awake = &bodies->awake.items[slot];
    const sc_body_memory *memory = &awake->record->memory;
    displacement water = displacement_of(bodies, awake);
    if (!(water.mass > 0 && water.whole_volume > 0)) return;

    // Facets, and the pieces of a hollow body, hold another volume than the one that gave the body its mass.
    float scale = memory->mass_properties.volume / water.whole_volume;
    if (awake->record->colliders.count > 1) { // overlaps count twice here, which would make the body list
        sc_vec3 bias = sc_along(sc_rotate(memory->pose.rotation, body->center_shift), water.whole_moment,
                                1 / water.whole_volume);
        water.moment = sc_along(water.moment, bias, -water.mass);
    }
    float gravity = bodies->gravity * body->gravity, displaced = scale * water.mass;
    float inertia = awake->mass + ADDED_MASS * displaced,
          stiffness = scale * water.waterplane * sc_abs(gravity);

    sc_solver_body *moving = &bodies->solver.bodies.items[slot];
    sc_vec3 flow = sc_minus(sc_scaled(water.momentum, 1 / water.mass), moving->velocity.linear);
    float breadth = sc_pow(scale * water.volume, 1.0f / 3);
    float drag = scale * water.drag * (SKIN_DRAG + FORM_DRAG * sc_length(flow) / sc_max(breadth, THINNEST));
    float waves = 2 * WAVE_DAMPING * sc_sqrt(stiffness * inertia) * sc_min(water.drag / water.mass, 1);
    float heave = waves + stiffness * SC_TICK;
    float share = awake->mass / (inertia + (drag + heave) * SC_TICK);

    sc_vec3 force = sc_along(sc_scaled(flow, drag), SC_UP, displaced * gravity + heave * flow.z);
    sc_vec3 torque = sc_cross(water.moment, sc_scaled(SC_UP, scale * gravity));
    sc_mat3 turning = sc_inverse_inertia(body, &memory->mass_properties, memory->pose.rotation);
    sc_vec3 twist =
        sc_along(sc_mat3_apply(turning, torque), moving->velocity.angular, -(drag + heave - waves / 2));
    sc_twist *gain = &moving->acceleration;
    gain->linear =
        sc_scaled(sc_along(gain->linear, sc_times(force, sc_free_axes(body)), 1 / awake->mass), share);
    gain->angular = sc_scaled(sc_along(gain->angular, twist, 1 / awake->mass), share);
    moving->inverse_mass = sc_scaled(moving->inverse_mass, share);
    moving->inverse_inertia_diagonal = sc_scaled(moving->inverse_inertia_diagonal, share);
    moving->inverse_inertia_cross = sc_scaled(moving->inverse_inertia_cross, share);
}
