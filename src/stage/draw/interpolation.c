// Records transforms for render interpolation. Only pages in which a transform changed are visited, so what
// stands still costs nothing.
#include "stage/draw/interpolation.h"

_Static_assert(sizeof(sc_placement) == offsetof(sc_transform, teleports),
               "a transform starts with a placement");

void sc_interpolator_release(sc_interpolator *interpolator) {
    SC_RELEASE(interpolator->poses);
    SC_RELEASE(interpolator->pages);
    SC_RELEASE(interpolator->displacements);
    sc_map_release(&interpolator->displaced);
}

// Records the entity's new pose, and returns whether it moved.
static bool follow_entity(sc_tick_poses *poses, const sc_transform *transform, uint32_t generation,
                          bool was_present) {
    bool travelled =
        was_present && poses->generation == generation && poses->teleports == transform->teleports;
    const float *from = travelled ? (const float *)&poses->now : (const float *)transform,
                *to = (const float *)transform;
    sc_wide before[] = {sc_wide_load(from), sc_wide_load(from + 3), sc_wide_load(from + 6)};
    sc_wide now[] = {sc_wide_load(to), sc_wide_load(to + 3), sc_wide_load(to + 6)};
    bool moved = sc_mask_bits((before[0] != now[0]) | (before[1] != now[1]) | (before[2] != now[2]));

    sc_wide alike = before[1] * now[1]; // the rotations
    sc_store_placement(&poses->before, before[0],
                       alike[0] + alike[1] + alike[2] + alike[3] < 0 ? -before[1] : before[1], before[2]);
    sc_store_placement(&poses->now, now[0], now[1], now[2]);
    poses->generation = generation;
    poses->teleports = transform->teleports;
    return moved;
}

static void follow_page(sc_interpolator *interpolator, const sc_storage *storage, uint32_t number) {
    sc_interpolator_page *page = &interpolator->pages.items[number];
    sc_tick_poses *poses = &interpolator->poses.items[number * SC_PAGE];
    uint64_t members = sc_page_members(storage, number), present = page->present, moving = 0;
    const sc_transform *transforms = members ? sc_page_values(storage, number) : NULL;
    const uint32_t *generations = sc_page_generations(storage, number);
    SC_BITS(i, members)
        moving |= (uint64_t)follow_entity(&poses[i], &transforms[i], generations[i], present >> i & 1) << i;
    *page = (sc_interpolator_page){.present = members, .moving = moving, .stale = members};
}

void sc_interpolator_follow(sc_interpolator *interpolator, const sc_world *world, uint64_t mark) {
    const sc_storage *transforms = sc_storage_of(world, &sc_transform_type);
    SC_EXTEND(interpolator->pages, sc_page_count(world));
    SC_EXTEND(interpolator->poses, (size_t)interpolator->pages.count * SC_PAGE);
    for (uint32_t page = 0; page < interpolator->pages.count; page++) {
        if (interpolator->pages.items[page].moving || sc_page_changed(transforms, page, mark)) {
            follow_page(interpolator, transforms, page);
        }
    }
}

void sc_interpolator_begin_frame(sc_interpolator *interpolator, float fraction) {
    interpolator->fraction = fraction;
    if (interpolator->displacements.count) sc_map_clear(&interpolator->displaced);
    interpolator->displacements.count = 0;
}

const sc_tick_poses *sc_interpolated_poses(const sc_interpolator *interpolator, sc_entity entity) {
    if (entity.index >= interpolator->poses.count) return NULL;
    const sc_tick_poses *poses = &interpolator->poses.items[entity.index];
    bool present = interpolator->pages.items[entity.index / SC_PAGE].present >> entity.index % SC_PAGE & 1;
    return present && poses->generation == entity.generation ? poses : NULL;
}

sc_placement sc_interpolator_shown(const sc_interpolator *interpolator, uint32_t index) {
    uint32_t place =
        interpolator->displacements.count ? sc_map_get(&interpolator->displaced, index) : SC_ABSENT;
    if (place != SC_ABSENT) return interpolator->displacements.items[place];
    sc_placement shown;
    sc_blend_tick_poses(&interpolator->poses.items[index], interpolator->fraction, &shown);
    shown.rotation = sc_quat_normalized(shown.rotation);
    return shown;
}

void sc_interpolator_displace(sc_interpolator *interpolator, uint32_t index, sc_placement placement) {
    sc_map_set(&interpolator->displaced, index, interpolator->displacements.count);
    SC_PUSH(interpolator->displacements, placement);
}
