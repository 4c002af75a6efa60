// Records transforms for render interpolation. Only pages in which a transform changed are visited, so what
// stands still costs nothing.
#include "stage/draw/interpolation.h"

_Static_assert(sizeof(sc_placement) == offsetof(sc_transform, teleports),
               "a transform starts with a placement");

static const float CORRECTION_KEPT = 0.82f;     // in each tick, so that nine tenths are gone in 0.2 s
static const float LONGEST_CORRECTION = 4;      // metres: sliding further would look worse than a jump
static const float SHORTEST_CORRECTION = 1e-3f; // metres, and about half as many radians

void sc_interpolator_release(sc_interpolator *interpolator) {
    SC_RELEASE(interpolator->corrections);
    SC_RELEASE(interpolator->poses);
    SC_RELEASE(interpolator->pages);
}

static bool has_travelled(const sc_tick_poses *poses, const sc_transform *transform, uint32_t generation) {
    return poses->generation == generation && poses->teleports == transform->teleports;
}

// Records the entity's new pose, and returns whether it moved.
static bool follow_entity(sc_tick_poses *poses, const sc_transform *transform, uint32_t generation,
                          bool was_present) {
    bool travelled = was_present && has_travelled(poses, transform, generation);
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

static bool is_worth_easing(const sc_correction *correction) {
    float distance = sc_length(correction->offset);
    float angle = sc_length(sc_v3(correction->turn.x, correction->turn.y, correction->turn.z));
    return distance < LONGEST_CORRECTION && sc_max(distance, angle) > SHORTEST_CORRECTION;
}

// Shrinks the correction, and adds what is left of it to the transform. Returns false once nothing is.
static bool ease(sc_correction *correction, sc_transform *transform) {
    correction->offset = sc_scaled(correction->offset, CORRECTION_KEPT);
    correction->turn = sc_slerp(SC_NO_ROTATION, correction->turn, CORRECTION_KEPT);
    if (!is_worth_easing(correction)) return false;
    transform->position = sc_plus(transform->position, correction->offset);
    transform->rotation = sc_quat_times(correction->turn, transform->rotation);
    return true;
}

static void follow_page(sc_interpolator *interpolator, const sc_storage *storage, uint32_t number) {
    sc_interpolator_page *page = &interpolator->pages.items[number];
    sc_tick_poses *poses = &interpolator->poses.items[number * SC_PAGE];
    uint64_t members = sc_page_members(storage, number), present = page->present, moving = 0;
    const sc_transform *transforms = members ? sc_page_values(storage, number) : NULL;
    const uint32_t *generations = sc_page_generations(storage, number);
    uint64_t corrected = page->corrected & members;
    SC_BITS(i, members & ~corrected)
        moving |= (uint64_t)follow_entity(&poses[i], &transforms[i], generations[i], present >> i & 1) << i;
    SC_BITS(i, corrected) {
        sc_transform shown = transforms[i];
        if (!has_travelled(&poses[i], &shown, generations[i]) ||
            !ease(&interpolator->corrections.items[(size_t)number * SC_PAGE + i], &shown))
            corrected &= ~sc_bit_of((uint32_t)i);
        moving |= (uint64_t)follow_entity(&poses[i], &shown, generations[i], true) << i;
    }
    *page = (sc_interpolator_page){
        .present = members, .moving = moving, .stale = members, .corrected = corrected};
}

static void correct_page(sc_interpolator *interpolator, const sc_storage *storage, uint32_t number) {
    sc_interpolator_page *page = &interpolator->pages.items[number];
    const uint64_t members = sc_page_members(storage, number);
    const sc_transform *transforms = members ? sc_page_values(storage, number) : NULL;
    const uint32_t *generations = sc_page_generations(storage, number);
    // All count as moving, so that the next tick visits the page, whatever changes in it.
    sc_interpolator_page after = {.present = members, .moving = members, .stale = members};
    SC_BITS(i, members) {
        const size_t index = (size_t)number * SC_PAGE + i;
        sc_tick_poses *poses = &interpolator->poses.items[index];
        const sc_correction correction = {
            sc_minus(poses->now.position, transforms[i].position),
            sc_quat_times(poses->now.rotation, sc_quat_inverse(transforms[i].rotation))};
        if (!(page->present >> i & 1) || !has_travelled(poses, &transforms[i], generations[i]) ||
            sc_length(correction.offset) >= LONGEST_CORRECTION) {
            follow_entity(poses, &transforms[i], generations[i], false);
        } else {
            interpolator->corrections.items[index] = correction;
            after.corrected |= (uint64_t)is_worth_easing(&correction) << i;
        }
    }
    *page = after;
}

static void make_room(sc_interpolator *interpolator, const sc_world *world) {
    SC_EXTEND(interpolator->pages, sc_page_count(world));
    SC_EXTEND(interpolator->poses, (size_t)interpolator->pages.count * SC_PAGE);
}

void sc_interpolator_correct(sc_interpolator *interpolator, const sc_world *world, uint64_t mark) {
    const sc_storage *transforms = sc_storage_of(world, &sc_transform_type);
    make_room(interpolator, world);
    SC_EXTEND(interpolator->corrections, interpolator->poses.count);
    for (uint32_t page = 0; page < interpolator->pages.count; page++) {
        if (sc_page_changed(transforms, page, mark)) correct_page(interpolator, transforms, page);
    }
}

void sc_interpolator_follow(sc_interpolator *interpolator, const sc_world *world, uint64_t mark) {
    const sc_storage *transforms = sc_storage_of(world, &sc_transform_type);
    make_room(interpolator, world);
    for (uint32_t page = 0; page < interpolator->pages.count; page++) {
        const sc_interpolator_page *state = &interpolator->pages.items[page];
        if (state->moving || state->corrected || sc_page_changed(transforms, page, mark)) {
            follow_page(interpolator, transforms, page);
        }
    }
}

const sc_tick_poses *sc_interpolated_poses(const sc_interpolator *interpolator, sc_entity entity) {
    if (entity.index >= interpolator->poses.count) return NULL;
    const sc_tick_poses *poses = &interpolator->poses.items[entity.index];
    bool present = interpolator->pages.items[entity.index / SC_PAGE].present >> entity.index % SC_PAGE & 1;
    return present && poses->generation == entity.generation ? poses : NULL;
}

sc_placement sc_interpolator_shown(const sc_interpolator *interpolator, uint32_t index) {
    sc_placement shown;
    sc_blend_tick_poses(&interpolator->poses.items[index], interpolator->fraction, &shown);
    shown.rotation = sc_quat_normalized(shown.rotation);
    return shown;
}
