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
static bool follow_track(sc_track *track, const sc_transform *transform, bool travelled) {
    memcpy(&track->before, travelled ? (const void *)&track->now : transform, sizeof track->before);
    memcpy(&track->now, transform, sizeof track->now);
    if (memcmp(&track->before, transform, sizeof track->before) == 0) return false;
    sc_quat q = track->before.rotation;
    if (sc_quat_dot(q, transform->rotation) < 0) track->before.rotation = (sc_quat){-q.x, -q.y, -q.z, -q.w};
    return true;
}

static void follow_page(sc_motion *motion, const sc_world *world, const sc_storage *transforms, uint32_t number) {
    sc_motion_page *page = &motion->pages.items[number];
    uint64_t members = sc_page_members(transforms, number), moving = 0;
    SC_BITS(bit, members) {
        sc_entity entity = sc_entity_at(world, number * SC_PAGE + (uint32_t)bit);
        const sc_transform *transform = sc_storage_read(transforms, entity);
        sc_track *track = &motion->tracks.items[entity.index];
        bool travelled = page->present >> bit & 1 && track->generation == entity.generation &&
                         track->teleports == transform->teleports;
        moving |= (uint64_t)follow_track(track, transform, travelled) << bit;
        track->generation = entity.generation;
        track->teleports = transform->teleports;
    }
    *page = (sc_motion_page){.present = members, .moving = moving, .stale = members};
}

void sc_motion_follow(sc_motion *motion, const sc_world *world, uint64_t mark) {
    const sc_storage *transforms = sc_storage_of(world, &sc_transform_type);
    SC_EXTEND(motion->pages, sc_page_count(world));
    SC_EXTEND(motion->tracks, (size_t)motion->pages.count * SC_PAGE);
    for (uint32_t page = 0; page < motion->pages.count; page++) {
        if (motion->pages.items[page].moving || sc_page_changed(transforms, page, mark)) {
            follow_page(motion, world, transforms, page);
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
