// The SIMD kernel of a triangle set: a capsule's contacts with its triangles.
#include "collide/capsule_lanes.h"
#include "collide/kernels.h"

// Writes the contacts of the `near` lanes, whose first is `slot`, and returns how many there are.
SC_INLINE uint32_t find_contacts(const sc_triangle_set *set, const sc_capsule *capsule, float reach,
                                 uint32_t slot, uint32_t near, sc_triangle_hit *contacts) {
    const sc_triangle_batch *batch = &set->batches.items[slot / SC_BATCH];
    int lane = (int)(slot % SC_BATCH);
    sc_capsule_lanes pair;
    sc_prepare_face(&pair, capsule, batch, lane);
    near &= sc_mask_bits(sc_plane_clearance(&pair.face, capsule) <= reach);
    if (!near) return 0;
    sc_prepare_edges(&pair, capsule, batch, lane);
    sc_gap_lanes gap = sc_gap_at(&pair, sc_wide3_splat(sc_splat(0)));
    sc_wide clearance = sc_wide_max(gap.distance - capsule->radius, sc_plane_clearance(&pair.face, capsule));

    uint32_t count = 0;
    SC_BITS(i, near & sc_mask_bits(clearance <= reach)) {
        sc_triangle_hit *contact = &contacts[count++];
        *contact = (sc_triangle_hit){
            .hit = {clearance[i], sc_lane_of(gap.point, i), sc_lane_of(gap.normal, i),
                    batch->indices[lane + i]},
            .face_normal = sc_lane_of(pair.face.normal, i),
            .owner = set->owners.items[slot + i],
            .slot = slot + (uint32_t)i,
        };
        sc_finish_hit(contact, capsule);
    }
    return count;
}

uint32_t SC_THIS_KERNEL(sc_triangle_set_find_contacts)(const sc_triangle_set *set, const sc_capsule *capsule,
                                                       float reach, sc_triangle_hit *contacts) {
    sc_vec3 half_size =
        sc_plus(sc_vec3_abs(capsule->half_axis), sc_splat(capsule->radius + sc_max(reach, 0)));
    half_size = sc_along(half_size, sc_plus(half_size, sc_vec3_abs(capsule->center)), SC_SLAB_SLACK);
    sc_bounds region = sc_bounds_around(capsule->center, half_size);

    uint32_t count = 0;
    for (uint32_t first = 0; first < set->owners.count; first += SC_BATCH) {
        const sc_batch_bounds bounds = sc_batch_bounds_of(&set->batches.items[first / SC_BATCH]);
        uint32_t filled = (1u << SC_MIN(set->owners.count - first, SC_BATCH)) - 1;
        uint32_t slots = sc_boxes_touching(bounds.sides, region) & filled;
        for (uint32_t lane = 0; lane < SC_BATCH; lane += SC_LANES) {
            uint32_t near = slots >> lane & ((1u << SC_LANES) - 1);
            if (near) count += find_contacts(set, capsule, reach, first + lane, near, contacts + count);
        }
    }
    return count;
}
