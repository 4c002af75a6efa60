// Gathers the drawn triangles in a decal's box, and clips each to it by the Sutherland-Hodgman method. A face
// that is steep to the decal, such as a wall or a riser, is unfolded into its plane, so nothing is smeared.
#include "stage/effects/decal_mesh.h"

#include "stage/state.h"

#include <scoria/physics.h>

enum { RUN = 64, MOST_CORNERS = 12, MOST_TRIANGLES = 8192 };

static const float DEEPEST = 1;     // metres before and behind its plane, for a decal of any size
static const float TOUCHING = 0.1f; // metres from its middle to a surface that it lies on
static const float STEEP = 0.5f, OVERHANGING = -0.2f; // cosines between a face's normal and the decal's

typedef struct sc_decal_face {
    sc_entity owner;
    sc_vec3 corners[3], normal; // in the decal's axes
} sc_decal_face;

void sc_decal_projector_release(sc_decal_projector *projector) {
    SC_RELEASE(projector->runs);
    sc_map_release(&projector->first_runs);
    SC_RELEASE(projector->faces);
}

// ---- Gathering

static const sc_bounds *runs_of(sc_decal_projector *projector, const sc_mesh *mesh) {
    uint64_t key = sc_scramble((uintptr_t)mesh);
    if (sc_map_get(&projector->first_runs, key) == SC_ABSENT) {
        sc_map_set(&projector->first_runs, key, projector->runs.count);
        for (uint32_t i = 0; i < 3 * mesh->triangle_count; i++) {
            if (i % (3 * RUN) == 0) SC_PUSH(projector->runs, SC_NO_BOUNDS);
            sc_vec3 corner = mesh->positions[mesh->indices[i]];
            SC_LAST(projector->runs) = sc_bounds_union(SC_LAST(projector->runs), (sc_bounds){corner, corner});
        }
    }
    return &projector->runs.items[sc_map_get(&projector->first_runs, key)];
}

static void gather_face(sc_decal_projector *projector, const sc_mesh *mesh, uint32_t triangle,
                        sc_affine to_decal, sc_bounds box, sc_entity owner) {
    sc_triangle placed;
    sc_vec3 *corners = placed.corners;
    for (uint32_t i = 0; i < 3; i++)
        corners[i] = sc_affine_apply(to_decal, mesh->positions[mesh->indices[3 * triangle + i]]);
    sc_bounds bounds = {sc_vec3_min(corners[0], sc_vec3_min(corners[1], corners[2])),
                        sc_vec3_max(corners[0], sc_vec3_max(corners[1], corners[2]))};
    if (!sc_bounds_overlap(bounds, box)) return;
    if (sc_mat3_determinant(to_decal.linear) < 0) SC_SWAP(corners[1], corners[2]);
    sc_vec3 normal =
        sc_normalized(sc_cross(sc_minus(corners[1], corners[0]), sc_minus(corners[2], corners[0])));
    if (sc_length_squared(normal) > 0)
        SC_PUSH(projector->faces, (sc_decal_face){owner, {corners[0], corners[1], corners[2]}, normal});
}

static void gather_object(sc_decal_projector *projector, const sc_objects *objects, sc_entity owner,
                          sc_pose pose, sc_bounds box) {
    const sc_object_kind *kind = &objects->kinds.items[objects->all.items[owner.index].kind];
    const sc_mesh *mesh = kind->mesh->source;
    const sc_placement *placed = &objects->instances.items[owner.index].placement;
    sc_affine to_decal = sc_affine_from(
        sc_pose_to_local(pose, (sc_pose){placed->position, sc_quat_normalized(placed->rotation)}),
        placed->scale);
    const sc_bounds *runs = runs_of(projector, mesh);
    for (uint32_t i = 0; i < kind->mesh->surface_count; i++) {
        const sc_gpu_material *material = sc_material_for(kind, i);
        if (material->is_water || material->cut_out) continue; // a mark would hang in a leaf's holes
        uint32_t first = mesh->surfaces[i].first_triangle, end = first + mesh->surfaces[i].triangle_count;
        for (uint32_t next; first < end; first = next) {
            next = SC_MIN((first / RUN + 1) * RUN, end);
            if (!sc_bounds_overlap(sc_bounds_placed(runs[first / RUN], to_decal), box)) continue;
            while (first < next) gather_face(projector, mesh, first++, to_decal, box, owner);
        }
    }
}

static bool takes_marks(const sc_world *world, sc_entity entity, sc_entity holder) {
    for (; holder.generation; holder = sc_parent_of(world, holder)) {
        if (sc_same(holder, entity)) return true;
    }
    return !sc_nearest_with(world, entity, &sc_character_type).generation &&
           !sc_nearest_with(world, entity, &sc_body_type).generation && !sc_has(world, entity, sc_trigger);
}

static void gather(sc_decal_projector *projector, const sc_stage *stage, sc_pose pose, sc_bounds box,
                   sc_entity holder) {
    const sc_objects *objects = &stage->renderer.objects;
    float reach = sc_length(box.max);
    projector->faces.count = 0;
    for (uint32_t index = 0; index < sc_entity_objects(objects); index++) {
        sc_sphere bounds = objects->all.items[index].bounds;
        if (!sc_object_is_drawn(objects, index) ||
            sc_length_squared(sc_minus(bounds.center, pose.position)) > sc_square(bounds.radius + reach))
            continue;
        sc_entity entity = sc_entity_at(stage->world, index);
        if (takes_marks(stage->world, entity, holder)) gather_object(projector, objects, entity, pose, box);
    }
}

// ---- What lies on the decal's axis

typedef struct axis_survey {
    float nearest;   // metres to the nearest face
    bool is_flipped; // that face looks away, as when a floor was modelled upside down
    float ceiling;   // the height of the lowest face that is well above the decal
} axis_survey;

static bool crosses_axis(const sc_decal_face *face) {
    if (sc_abs(face->normal.z) < STEEP) return false;
    for (int i = 0; i < 3; i++) {
        if (sc_cross(face->corners[i], face->corners[(i + 1) % 3]).z * face->normal.z < -1e-6f) return false;
    }
    return true;
}

static axis_survey survey_axis(const sc_decal_projector *projector) {
    const float margin = 0.02f; // metres: for two faces that touch, and to keep clear of the ceiling
    axis_survey survey = {.nearest = SC_HUGE, .ceiling = SC_HUGE};
    SC_ITEMS(face, projector->faces) {
        if (!crosses_axis(face)) continue;
        float height = sc_dot(face->normal, face->corners[0]) / face->normal.z;
        float distance = sc_abs(height) + (face->normal.z < 0 ? margin : 0);
        if (distance < survey.nearest) survey.nearest = distance, survey.is_flipped = face->normal.z < 0;
        if (height > 3 * TOUCHING) survey.ceiling = sc_min(survey.ceiling, height - margin);
    }
    survey.is_flipped &= survey.nearest < 2 * margin;
    return survey;
}

// ---- Clipping

typedef struct polygon {
    sc_vec3 corners[MOST_CORNERS];
    int count;
} polygon;

// Keeps the part whose dot product with `outward` is at most `limit`.
static void clip(polygon *shape, sc_vec3 outward, float limit) {
    polygon kept = {0};
    for (int i = 0; i < shape->count && kept.count < MOST_CORNERS - 1; i++) {
        sc_vec3 from = shape->corners[i], to = shape->corners[(i + 1) % shape->count];
        float start = sc_dot(from, outward) - limit, end = sc_dot(to, outward) - limit;
        if (start <= 0) kept.corners[kept.count++] = from;
        if (start * end < 0) kept.corners[kept.count++] = sc_vec3_lerp(from, to, start / (start - end));
    }
    *shape = kept;
}

// `to_owner` is the decal's pose in the axes of the face's owner.
static void add_face(sc_decal_mesh *mesh, const sc_decal_face *face, sc_vec3 normal, sc_bounds box,
                     sc_pose to_owner) {
    polygon shape = {{face->corners[0], face->corners[1], face->corners[2]}, 3};
    sc_vec3 across = sc_v3(1, 0, 0), along = sc_v3(0, 1, 0);
    if (normal.z < STEEP) {
        across.z = -normal.x / (1 + normal.z);
        along.z = -normal.y / (1 + normal.z);
        // A mark climbs what faces its middle, and runs down what faces away.
        clip(&shape, sc_dot(normal, face->corners[0]) > 0 ? SC_UP : SC_DOWN, 0);
    }
    clip(&shape, SC_UP, box.max.z);
    clip(&shape, SC_DOWN, -box.min.z);
    for (int side = -1; side <= 1; side += 2) {
        clip(&shape, sc_scaled(across, (float)side), box.max.x);
        clip(&shape, sc_scaled(along, (float)side), box.max.y);
    }
    for (int last = 2; last < shape.count; last++) {
        sc_decal_triangle triangle = {.owner = face->owner};
        for (int i = 0; i < 3; i++) {
            sc_vec3 corner = shape.corners[i ? last - 2 + i : 0];
            triangle.corners[i] = sc_to_world(to_owner, corner);
            triangle.uvs[i] = sc_v2(0.5f + 0.5f * sc_dot(corner, across) / box.max.x,
                                    0.5f - 0.5f * sc_dot(corner, along) / box.max.y);
        }
        SC_PUSH(mesh->triangles, triangle);
    }
}

void sc_project_decal(sc_decal_mesh *mesh, sc_decal_projector *projector, const sc_stage *stage, sc_pose pose,
                      sc_vec2 half_size, sc_entity holder, bool may_float) {
    mesh->triangles.count = 0;
    mesh->half_size = half_size;
    float depth = sc_clamp(sc_max(half_size.x, half_size.y), TOUCHING, DEEPEST);
    sc_bounds box = sc_bounds_around(sc_splat(0), sc_v3(half_size.x, half_size.y, depth));
    gather(projector, stage, pose, box, holder);
    axis_survey survey = survey_axis(projector);
    if (may_float && survey.nearest > TOUCHING) return;

    box.max.z = sc_min(box.max.z, survey.ceiling);
    SC_ITEMS(face, projector->faces) {
        sc_vec3 normal = survey.is_flipped ? sc_negated(face->normal) : face->normal;
        if (normal.z > OVERHANGING)
            add_face(mesh, face, normal, box, sc_pose_to_local(sc_shown_pose(stage, face->owner), pose));
    }
    if (mesh->triangles.count > MOST_TRIANGLES) SC_RELEASE(mesh->triangles); // it stays flat
}
