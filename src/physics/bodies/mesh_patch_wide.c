// The SIMD kernels that gather the triangles near a shape and sort them into patches, one in each lane.
#include "physics/bodies/mesh_patch.h"

#include "collide/bvh_traversal.h"
#include "physics/bodies/lanes.h"

#define IN_THE_PLANE 1e-4f // m: an eye this near a triangle's plane sees its front
#define NO_AREA 1e-24f     // m⁴

// ---- Gathering

typedef struct triangle_lanes {
    sc_wide3 corners[3], normal;
    sc_wide offset;
} triangle_lanes;

// Gives the triangles their planes, facing the eye. Returns which have an area.
SC_INLINE sc_mask face_the_eye(triangle_lanes *triangles, sc_vec3 eye) {
    sc_wide3 *corners = triangles->corners, second = corners[1], third = corners[2];
    sc_wide3 area = sc_wide3_cross(sc_wide3_minus(second, corners[0]), sc_wide3_minus(third, corners[0]));
    sc_wide squared = sc_wide3_dot(area, area), scale = 1 / sc_wide_sqrt(squared + NO_AREA);
    sc_mask is_behind = (sc_lanes_along(area, eye) - sc_wide3_dot(area, corners[0])) * scale < -IN_THE_PLANE;
    triangles->normal = sc_wide3_scaled(area, sc_wide_select(is_behind, -scale, scale));
    triangles->offset = sc_wide3_dot(triangles->normal, corners[0]);
    corners[1] = sc_wide3_select(is_behind, third, second);
    corners[2] = sc_wide3_select(is_behind, second, third);
    return squared > NO_AREA;
}

// How much nearer to each plane the tick's travel brings the shape.
SC_INLINE sc_wide approach(const sc_mesh_patch_query *query, sc_wide3 normal) {
    return sc_wide_max(-sc_lanes_along(normal, query->travel), sc_wide_splat(0));
}

// The separating axis test, for the axes of the shape's box and the triangles' normals.
SC_INLINE sc_mask box_may_reach(const sc_mesh_patch_query *query, const triangle_lanes *triangles,
                                sc_wide *clearance) {
    const sc_vec3 axes[3] = {query->axes.x, query->axes.y, query->axes.z};
    sc_mask reaches = ~(sc_mask){0};
    *clearance = -triangles->offset - query->ball;
#pragma GCC unroll 3
    for (int i = 0; i < 3; i++) {
        if (query->ball > 0) break;
        float low = sc_axis(query->box.min, i), high = sc_axis(query->box.max, i);
        float travel = sc_dot(query->travel, axes[i]);
        sc_wide a = sc_lanes_along(triangles->corners[0], axes[i]),
                b = sc_lanes_along(triangles->corners[1], axes[i]);
        sc_wide c = sc_lanes_along(triangles->corners[2], axes[i]),
                facing = sc_lanes_along(triangles->normal, axes[i]);
        reaches &= sc_wide_min(a, sc_wide_min(b, c)) < high + sc_max(travel, 0) + query->margin;
        reaches &= sc_wide_max(a, sc_wide_max(b, c)) > low + sc_min(travel, 0) - query->margin;
        *clearance += sc_wide_min(facing * low, facing * high);
    }
    return reaches & (*clearance - approach(query, triangles->normal) < query->margin);
}

// A sphere hardly fills its box, so its axis runs from the triangles' centroids instead.
SC_INLINE sc_mask ball_may_reach(const sc_mesh_patch_query *query, const triangle_lanes *triangles) {
    const sc_wide3 *corners = triangles->corners;
    sc_wide3 away = sc_wide3_plus(corners[0], sc_wide3_plus(corners[1], corners[2]));
    sc_wide nearest =
        sc_wide_min(sc_wide3_dot(corners[0], away),
                    sc_wide_min(sc_wide3_dot(corners[1], away), sc_wide3_dot(corners[2], away)));
    nearest -= sc_wide_max(sc_lanes_along(away, query->travel), sc_wide_splat(0));
    return nearest <= (query->ball + query->margin) * sc_wide_sqrt(sc_wide3_dot(away, away));
}

// Idle slots hold zeros, since whatever else they held might be slow to compute with.
SC_INLINE void append_triangle(sc_mesh_patch_batches *batches, uint32_t slot, const triangle_lanes *triangles,
                               sc_wide clearance, uint32_t lane) {
    if (slot == 0) {
        SC_RESIZE(*batches, batches->count + 1);
        memset(&SC_LAST(*batches), 0, offsetof(sc_mesh_patch_batch, sides));
        memset(SC_LAST(*batches).patches, 0, sizeof SC_LAST(*batches).patches);
    }
    sc_mesh_patch_batch *batch = &SC_LAST(*batches);
#pragma GCC unroll 3
    for (int i = 0; i < 3; i++) {
        const sc_wide3 *corner = &triangles->corners[i];
        sc_set_slot(&batch->corners[i], slot, sc_v3(corner->x[lane], corner->y[lane], corner->z[lane]));
    }
    const sc_wide3 *normal = &triangles->normal;
    sc_set_slot(&batch->normal, slot, sc_v3(normal->x[lane], normal->y[lane], normal->z[lane]));
    batch->offset[slot] = triangles->offset[lane];
    batch->clearance[slot] = clearance[lane];
    batch->open = (2u << slot) - 1;
}

SC_INLINE void place_vertices(sc_mesh_patch_query *query) {
    sc_mat3 rows = sc_mat3_transposed(query->axes);
    for (uint32_t first = 0; first < query->hull->vertex_count; first += SC_LANES) {
        sc_wide3 own = sc_load_lanes(&query->hull->vertex_batches[first / SC_BATCH], first % SC_BATCH);
        sc_store_lanes(&query->vertices[first / SC_BATCH], first % SC_BATCH,
                       (sc_wide3){sc_lanes_along(own, rows.x), sc_lanes_along(own, rows.y),
                                  sc_lanes_along(own, rows.z)});
    }
    memset(query->is_near, 0, query->hull->vertex_count);
}

// Replaces the clearance of the box by that of the hull, and drops the triangles that it does not reach.
SC_INLINE void measure_hull(sc_mesh_patch_query *query, sc_mesh_patch_batch *batch, uint32_t lane) {
    uint32_t open = batch->open >> lane & SC_ALL_LANES, reached = 0;
    if (!open) return;
    sc_wide3 normal = sc_load_lanes(&batch->normal, lane);
    sc_wide offset = sc_wide_load(batch->offset + lane), lowest = sc_wide_splat(SC_HUGE);
    sc_wide within = offset + approach(query, normal) + query->margin;
    for (uint32_t vertex = 0; vertex < query->hull->vertex_count; vertex++) {
        sc_wide height = sc_lanes_along(normal, sc_mesh_patch_vertex(query, vertex));
        uint32_t near = sc_mask_bits(height < within) & open;
        lowest = sc_wide_min(lowest, height);
        query->is_near[vertex] |= near != 0;
        reached |= near;
    }
    sc_wide_store(batch->clearance + lane, lowest - offset);
    batch->open &= ~((open & ~reached) << lane);
}

// Appends those of a leaf's triangles that the shape may reach, and counts them.
SC_INLINE void gather_leaf(sc_mesh_patch_query *query, const sc_triangle_batch *leaf, uint32_t slots,
                           sc_vec3 origin, uint32_t *count) {
    for (uint32_t lane = 0; slots >> lane; lane += SC_LANES) {
        triangle_lanes triangles;
#pragma GCC unroll 3
        for (int i = 0; i < 3; i++) {
            sc_wide3 corner = sc_wide3_load((const float *)leaf->corners[i], (int)lane);
            triangles.corners[i] = sc_wide3_minus(corner, sc_wide3_splat(origin));
        }
        sc_wide clearance;
        sc_mask near = face_the_eye(&triangles, query->eye);
        near &= box_may_reach(query, &triangles, &clearance);
        if (query->ball > 0) near &= ball_may_reach(query, &triangles);
        SC_BITS(bit, sc_mask_bits(near) & slots >> lane)
            append_triangle(&query->scratch->batches, (*count)++ % SC_BATCH, &triangles, clearance,
                            (uint32_t)bit);
    }
}

void SC_THIS_KERNEL(sc_gather_patch_triangles)(sc_mesh_patch_query *query, const sc_triangle_mesh *mesh,
                                               sc_vec3 origin, sc_bounds region) {
    sc_mesh_patch_batches *batches = &query->scratch->batches;
    query->first_batch = batches->count;
    sc_traversal_stack stack;
    sc_traversal traversal = sc_traverse_mesh(mesh, stack);
    uint32_t count = 0;
    for (uint32_t last; sc_next_leaf_within(&traversal, region, NULL, &last);) {
        const sc_triangle_batch *leaf = &mesh->batches[last / SC_BATCH];
        const sc_batch_bounds bounds = sc_batch_bounds_of(leaf);
        gather_leaf(query, leaf, sc_boxes_touching(bounds.sides, region) & sc_slots_up_to(last), origin,
                    &count);
    }
    if (!query->hull || count == 0) return;
    place_vertices(query);
    for (sc_mesh_patch_batch *batch = batches->items + query->first_batch; batch <= &SC_LAST(*batches);
         batch++) {
        for (uint32_t lane = 0; lane < SC_BATCH; lane += SC_LANES) measure_hull(query, batch, lane);
    }
}

// ---- Patches

// All ones in the lanes whose bits are set.
SC_INLINE sc_mask mask_of(uint32_t slots, uint32_t lane) {
    static const int32_t bits[SC_BATCH] = {1, 2, 4, 8, 16, 32, 64, 128};
    sc_mask each;
    memcpy(&each, bits + lane, sizeof each);
    return (each & (int32_t)slots) != 0;
}

// Each slot has a sum of its own, so that the total is the same at any width.
SC_INLINE sc_vec3 sum_of_open_normals(const sc_mesh_patch_batch *first, const sc_mesh_patch_batch *end) {
    sc_vec3_batch sums;
    for (uint32_t lane = 0; lane < SC_BATCH; lane += SC_LANES) {
        sc_wide3 sum = sc_wide3_splat(sc_splat(0));
        for (const sc_mesh_patch_batch *batch = first; batch < end; batch++)
            sum = sc_wide3_select(mask_of(batch->open, lane),
                                  sc_wide3_plus(sum, sc_load_lanes(&batch->normal, lane)), sum);
        sc_store_lanes(&sums, lane, sum);
    }
    sc_vec3 total = {0};
#pragma GCC unroll 8
    for (uint32_t slot = 0; slot < SC_BATCH; slot++) total = sc_plus(total, sc_slot_of(&sums, slot));
    return total;
}

bool SC_THIS_KERNEL(sc_seed_patch)(const sc_mesh_patch_query *query, sc_mesh_patch *patch) {
    const sc_mesh_patch_batches *batches = &query->scratch->batches;
    uint32_t first = query->first_batch;
    while (first < batches->count && !batches->items[first].open) first++;
    if (first == batches->count) return false;

    const sc_mesh_patch_batch *begin = batches->items + first, *end = batches->items + batches->count,
                              *seed = begin;
    sc_vec3 sum = sum_of_open_normals(begin, end);
    uint32_t slot = (uint32_t)__builtin_ctz(begin->open);
    float best = -SC_HUGE;
    for (const sc_mesh_patch_batch *batch = begin; batch < end; batch++) {
        for (uint32_t lane = 0; lane < SC_BATCH; lane += SC_LANES) {
            sc_wide unlikeness = sc_wide_select(mask_of(batch->open, lane),
                                                -sc_lanes_along(sc_load_lanes(&batch->normal, lane), sum),
                                                sc_wide_splat(SC_HUGE));
            float least = sc_least_lane(unlikeness);
            if (!(-least > best)) continue;
            best = -least;
            seed = batch;
            slot = lane + (uint32_t)__builtin_ctz(sc_mask_bits(unlikeness == least));
        }
    }
    *patch = (sc_mesh_patch){++query->scratch->patch_count, sc_slot_of(&seed->normal, slot),
                             .offset = seed->offset[slot]};
    return true;
}

void SC_THIS_KERNEL(sc_grow_patch)(const sc_mesh_patch_query *query, float least_cosine, float step,
                                   sc_mesh_patch *patch) {
    const sc_wide zero = {0}, one = sc_wide_splat(1);
    float size_squared = sc_length_squared(sc_minus(query->box.max, query->box.min));
    sc_wide cosines = one, clearances = sc_wide_splat(SC_HUGE), times = one;
    for (uint32_t i = query->first_batch; i < query->scratch->batches.count; i++) {
        sc_mesh_patch_batch *batch = &query->scratch->batches.items[i];
        batch->members = 0;
        for (uint32_t lane = 0; lane < SC_BATCH; lane += SC_LANES) {
            sc_wide3 normal = sc_load_lanes(&batch->normal, lane);
            sc_wide cosine = sc_lanes_along(normal, patch->normal),
                    clearance = sc_wide_load(batch->clearance + lane);
            sc_wide apart = sc_wide_abs(sc_wide_load(batch->offset + lane) - patch->offset) - step;
            sc_mask joins = mask_of(batch->open, lane) & (cosine >= least_cosine) &
                            ((apart <= 0) | (apart * apart <= (1 - cosine) * size_squared));
            batch->members |= sc_mask_bits(joins) << lane;

            sc_mask numbers;
            memcpy(&numbers, batch->patches + lane, sizeof numbers);
            numbers |= joins & (int32_t)patch->number;
            memcpy(batch->patches + lane, &numbers, sizeof numbers);

            sc_wide closing = approach(query, normal);
            sc_mask arrives = joins & (clearance < closing) & (closing > 0);
            sc_wide time = sc_wide_max(clearance, zero) / sc_wide_select(arrives, closing, one);
            times = sc_wide_min(times, sc_wide_select(arrives, time, one));
            cosines = sc_wide_min(cosines, sc_wide_select(joins, cosine, one));
            clearances = sc_wide_min(clearances, sc_wide_select(joins, clearance, clearances));
        }
        batch->open &= ~batch->members;
    }
    patch->least_cosine = sc_least_lane(cosines);
    patch->clearance = sc_least_lane(clearances);
    patch->time = patch->clearance <= 0 ? 0 : sc_least_lane(times);
}
