// Rays against a mesh, with no cracks between its triangles (Woop, Benthin and Wald, "Watertight
// ray/triangle intersection", 2013).
//
// Space is sheared so that the ray runs along an axis, which leaves a test in the plane. Two triangles
// compute the same number for the edge they share, but for its sign, so no ray can miss both.
#include "collide/bvh_traversal.h"
#include "collide/dvec3.h"
#include "collide/kernels.h"

struct shear {
    int x, y, z;                          // the axes, with the ray's main one as z
    sc_wide origin_x, origin_y, origin_z; // of the ray
    sc_wide slope_x, slope_y;
};

struct nearest {
    sc_dvec3 area; // the normal, of any length
    float distance;
    uint32_t index;
};

// The corners of a batch, projected along the ray.
struct projected {
    float x[3][SC_BATCH], y[3][SC_BATCH];
};

SC_INLINE struct shear shear_along(const sc_ray *ray) {
    const float origin[3] = {ray->origin.x, ray->origin.y, ray->origin.z};
    const float speed[3] = {ray->direction.x, ray->direction.y, ray->direction.z};
    int z = sc_abs(speed[1]) > sc_abs(speed[0]);
    z += (2 - z) * (sc_abs(speed[2]) > sc_abs(speed[z]));
    int x = z == 0, y = 2 - (z == 2);
    return (struct shear){
        .x = x,
        .y = y,
        .z = z,
        .origin_x = sc_wide_splat(origin[x]),
        .origin_y = sc_wide_splat(origin[y]),
        .origin_z = sc_wide_splat(origin[z]),
        .slope_x = sc_wide_splat(speed[x] / speed[z]),
        .slope_y = sc_wide_splat(speed[y] / speed[z]),
    };
}

// A bit for each triangle that the ray's line may pass through. Rounding can add one, but never lose one.
SC_INLINE uint32_t candidates(const struct shear *shear, const sc_triangle_batch *batch,
                              struct projected *projected) {
    uint32_t slots = 0;
    for (int lane = 0; lane < SC_BATCH; lane += SC_LANES) {
        sc_wide x[3], y[3];
#pragma GCC unroll 3
        for (int i = 0; i < 3; i++) {
            sc_wide z = sc_wide_load(batch->corners[i][shear->z] + lane) - shear->origin_z;
            x[i] = sc_wide_load(batch->corners[i][shear->x] + lane) - shear->origin_x - shear->slope_x * z;
            y[i] = sc_wide_load(batch->corners[i][shear->y] + lane) - shear->origin_y - shear->slope_y * z;
            sc_wide_store(projected->x[i] + lane, x[i]);
            sc_wide_store(projected->y[i] + lane, y[i]);
        }
        sc_wide u = x[1] * y[2] - y[1] * x[2], v = x[2] * y[0] - y[2] * x[0], w = x[0] * y[1] - y[0] * x[1];
        sc_mask same_side =
            (sc_wide_min(u, sc_wide_min(v, w)) >= 0) | (sc_wide_max(u, sc_wide_max(v, w)) <= 0);
        slots |= sc_mask_bits(same_side) << lane;
    }
    return slots;
}

// The same test in doubles, where the signs are exact.
static bool passes_through(const struct projected *projected, uint64_t slot) {
    double x[3], y[3];
    for (int i = 0; i < 3; i++) {
        x[i] = projected->x[i][slot];
        y[i] = projected->y[i][slot];
    }
    double u = x[1] * y[2] - y[1] * x[2], v = x[2] * y[0] - y[2] * x[0], w = x[0] * y[1] - y[0] * x[1];
    return ((u < 0) | (v < 0) | (w < 0)) != ((u > 0) | (v > 0) | (w > 0));
}

// How far the ray goes to the triangle's plane. One that is nearly edge-on could give any distance, so
// it is kept between those of the corners.
static float distance_to(const sc_ray *ray, const sc_triangle *triangle, sc_dvec3 *area) {
    sc_dvec3 direction = sc_dvec3_from(ray->direction), corners[3];
    double nearest = SC_HUGE, farthest = -SC_HUGE;
#pragma GCC unroll 3
    for (int i = 0; i < 3; i++) {
        corners[i] = sc_dvec3_between(ray->origin, triangle->corners[i]);
        double along = sc_dvec3_dot(corners[i], direction);
        nearest = SC_MIN(nearest, along);
        farthest = SC_MAX(farthest, along);
    }
    *area = sc_dvec3_area(corners[0], corners[1], corners[2]);
    double facing = sc_dvec3_dot(*area, direction);
    if (facing == 0) return -1;
    double distance = sc_dvec3_dot(*area, corners[0]) / facing;
    *area = sc_dvec3_scaled(*area, -facing);
    return (float)SC_MIN(SC_MAX(distance, nearest), farthest);
}

// Not inlined: most rays meet one batch or none, and the shear is worked out while the batch is on its way
// from memory.
__attribute__((noinline)) static void meet_batch(const sc_ray *ray, const sc_triangle_batch *batch,
                                                 uint32_t filled, struct nearest *nearest) {
    __builtin_prefetch(batch->indices);
    struct shear shear = shear_along(ray);
    struct projected projected;
    SC_BITS(slot, candidates(&shear, batch, &projected) & filled) {
        if (!passes_through(&projected, slot)) continue;
        sc_triangle triangle = sc_batch_get(batch, (uint32_t)slot);
        struct nearest found = {.index = batch->indices[slot]};
        found.distance = distance_to(ray, &triangle, &found.area);
        if (!(found.distance >= 0 && found.distance <= nearest->distance)) continue;
        if (found.distance < nearest->distance || found.index < nearest->index) *nearest = found;
    }
}

bool SC_THIS_KERNEL(sc_mesh_raycast)(const sc_triangle_mesh *mesh, const sc_ray *ray, sc_shape_hit *hit) {
    sc_swept_aabb swept;
    sc_swept_aabb_start(&swept, *ray, sc_splat(0));
    sc_traversal_stack stack;
    sc_traversal traversal = sc_traverse_mesh(mesh, stack);
    struct nearest nearest = {.distance = ray->length, .index = SC_BVH_NONE};
    for (uint32_t last; sc_next_leaf_along(&traversal, &swept, nearest.distance, NULL, &last);) {
        meet_batch(ray, &mesh->batches[last / SC_BATCH], sc_slots_up_to(last), &nearest);
    }
    if (nearest.index == SC_BVH_NONE) return false;
    hit->distance = nearest.distance;
    hit->normal = sc_dvec3_rounded(sc_dvec3_normalized(nearest.area));
    hit->triangle = nearest.index;
    return true;
}
