// Only pages in which a transform changed are looked at, so what stands still costs nothing.
#include "stage/draw/motion.h"

_Static_assert(sizeof(sc_placement) == offsetof(sc_transform, teleports),
               "a transform starts with a placement");

void sc_motion_release(sc_motion *motion) {
    SC_RELEASE(motion->tracks);
    SC_RELEASE(motion->pages);
    SC_RELEASE(motion->displacements);
    sc_map_release(&motion->displaced);
}

// Returns whether it moved.
static bool follow_track(sc_track *track, const sc_transform *transform, uint32_t generation,
                         bool was_present) {
    bool travelled =
        was_present && track->generation == generation && track->teleports == transform->teleports;
    const float *from = travelled ? (const float *)&track->now : (const float *)transform,
                *to = (const float *)transform;
    sc_wide before[] = {sc_wide_load(from), sc_wide_load(from + 3), sc_wide_load(from + 6)};
    sc_wide now[] = {sc_wide_load(to), sc_wide_load(to + 3), sc_wide_load(to + 6)};
    bool moved = sc_mask_bits((before[0] != now[0]) | (before[1] != now[1]) | (before[2] != now[2]));

    sc_wide alike = before[1] * now[1]; // the rotations
    sc_store_placement(&track->before, before[0],
                       alike[0] + alike[1] + alike[2] + alike[3] < 0 ? -before[1] : before[1], before[2]);
    sc_store_placement(&track->now, now[0], now[1], now[2]);
    track->generation = generation;
    track->teleports = transform->teleports;
    return moved;
}

static void follow_page(sc_motion *motion, const sc_storage *storage, uint32_t number) {
    sc_motion_page *page = &motion->pages.items[number];
    sc_track *tracks = &motion->tracks.items[number * SC_PAGE];
    uint64_t members = sc_page_members(storage, number), present = page->present, moving = 0;
    const sc_transform *transforms = members ? sc_page_values(storage, number) : NULL;
    const uint32_t *generations = sc_page_generations(storage, number);
    SC_BITS(i, members)
        moving |= (uint64_t)follow_track(&tracks[i], &transforms[i], generations[i], present >> i & 1) << i;
    *page = (sc_motion_page){.present = members, .moving = moving, .stale = members};
}

void sc_motion_follow(sc_motion *motion, const sc_world *world, uint64_t mark) {
    const sc_storage *transforms = sc_storage_of(world, &sc_transform_type);
    SC_EXTEND(motion->pages, sc_page_count(world));
    SC_EXTEND(motion->tracks, (size_t)motion->pages.count * SC_PAGE);
    for (uint32_t page = 0; page < motion->pages.count; page++) {
        if (motion->pages.items[page].moving || sc_page_changed(transforms, page, mark)) {
            follow_page(motion, transforms, page);
        }
    }
}

void sc_motion_begin_frame(sc_motion *motion, float fraction) {
    motion->fraction = fraction;
    if (motion->displacements.count) sc_map_clear(&motion->displaced);
    motion->displacements.count = 0;
}

const sc_track *sc_motion_track(const sc_motion *motion, sc_entity entity) {
    if (entity.index >= motion->tracks.count) return NULL;
    const sc_track *track = &motion->tracks.items[entity.index];
    bool present = motion->pages.items[entity.index / SC_PAGE].present >> entity.index % SC_PAGE & 1;
    return present && track->generation == entity.generation ? track : NULL;
}

sc_placement sc_motion_shown(const sc_motion *motion, uint32_t index) {
    uint32_t place = motion->displacements.count ? sc_map_get(&motion->displaced, index) : SC_ABSENT;
    if (place != SC_ABSENT) return motion->displacements.items[place];
    sc_placement shown;
    sc_blend_track(&motion->tracks.items[index], motion->fraction, &shown);
    shown.rotation = sc_quat_normalized(shown.rotation);
    return shown;
}

void sc_motion_displace(sc_motion *motion, uint32_t index, sc_placement placement) {
    sc_map_set(&motion->displaced, index, motion->displacements.count);
    SC_PUSH(motion->displacements, placement);
}
