// Fills a triangle set from shapes. Its queries are in triangle_set_wide.c.
#include "collide/triangle_set.h"

#include "collide/compound.h"
#include "collide/kernels.h"

struct gathering {
    sc_triangle_set *set;
    sc_pose pose;
    bool is_rotated;
    uint32_t owner;
};

void sc_triangle_set_clear(sc_triangle_set *set) { set->batches.count = set->owners.count = 0; }

void sc_triangle_set_release(sc_triangle_set *set) {
    SC_RELEASE(set->batches);
    SC_RELEASE(set->owners);
}

void sc_triangle_set_add(sc_triangle_set *set, const sc_triangle *triangle, uint32_t owner, uint32_t index) {
    uint32_t slot = set->owners.count;
    SC_PUSH(set->owners, owner);
    SC_EXTEND(set->batches, slot / SC_BATCH + 1);
    sc_batch_set(&SC_LAST(set->batches), slot % SC_BATCH, triangle, index);
}

static bool add_placed(void *context, const sc_triangle *triangle, uint32_t index) {
    const struct gathering *gathering = context;
    sc_triangle placed;
#pragma GCC unroll 3
    for (int i = 0; i < 3; i++) {
        sc_vec3 corner = triangle->corners[i];
        if (gathering->is_rotated) corner = sc_rotate(gathering->pose.rotation, corner);
        placed.corners[i] = sc_plus(gathering->pose.position, corner);
    }
    sc_triangle_set_add(gathering->set, &placed, gathering->owner, index);
    return true;
}

// Cuts each face into a fan of triangles. One side of a flat hull is enough.
static void add_faces(struct gathering *gathering, const sc_hull *hull, sc_bounds local_region, bool is_box) {
    uint32_t face_count = hull->face_count == 2 ? 1 : hull->face_count, index = 0;
    for (const sc_hull_face *face = hull->faces; face < hull->faces + face_count; face++) {
        const uint16_t *corners = hull->corners + face->first;
        if (is_box && face->count == 4) { // opposite corners span the AABB of both its triangles
            sc_vec3 a = hull->vertices[corners[0]], c = hull->vertices[corners[2]];
            if (!sc_bounds_overlap((sc_bounds){sc_vec3_min(a, c), sc_vec3_max(a, c)}, local_region)) {
                index += 2;
                continue;
            }
        }
        for (uint32_t i = 2; i < face->count; i++, index++) {
            sc_triangle triangle = {
                {hull->vertices[corners[0]], hull->vertices[corners[i - 1]], hull->vertices[corners[i]]}};
            if (sc_bounds_overlap(sc_triangle_bounds(&triangle), local_region))
                add_placed(gathering, &triangle, index);
        }
    }
}

bool sc_triangle_set_gather(sc_triangle_set *set, const sc_shape *shape, sc_bounds region, uint32_t owner) {
    if (shape->radius > 0 || shape->kind == SC_SHAPE_SPHERE || shape->kind == SC_SHAPE_CAPSULE ||
        shape->kind == SC_SHAPE_CYLINDER)
        return false;
    struct gathering gathering = {set, shape->pose, sc_is_rotated(shape->pose), owner};
    sc_shape box =
        sc_box_shape((sc_pose){sc_bounds_center(region), SC_NO_ROTATION}, sc_bounds_half_size(region));
    sc_bounds local_region = sc_shape_bounds_from(&box, shape->pose);
    if (shape->kind == SC_SHAPE_MESH) {
        sc_triangle_mesh_visit(shape->mesh, local_region, add_placed, &gathering);
        return true;
    }
    if (shape->kind == SC_SHAPE_COMPOUND) {
        for (uint32_t i = 0; i < shape->compound->count; i++)
            add_faces(&gathering, shape->compound->pieces[i], local_region, false);
        return true;
    }
    sc_hull_storage storage;
    const sc_hull *hull = sc_shape_as_hull(shape, &storage);
    add_faces(&gathering, hull, local_region, shape->kind == SC_SHAPE_BOX);
    return hull->face_count > 0;
}

uint32_t sc_triangle_set_contacts(const sc_triangle_set *set, sc_capsule capsule, float reach,
                                  sc_triangle_hit *contacts) {
    return SC_KERNEL(sc_triangle_set_find_contacts)(set, &capsule, reach, contacts);
}
