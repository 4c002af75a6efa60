// Follows each entity's pose and mesh by value, so that a rollback which changes nothing redraws nothing.
#include "stage/draw/fixtures.h"

#include <scoria/physics/character.h>

static const float REST_SECONDS = 0.3f;     // for which something must stand still after it has moved
static const float ARRIVAL_SECONDS = 0.03f; // or after it has appeared: long enough to see whether it moves

typedef struct sc_fixture {
    sc_placement placement;
    float wait; // seconds

    // While its bit in `meshes` is set.
    sc_sphere bounds;
    const sc_gpu_mesh *mesh;
    const sc_gpu_material *material;
} sc_fixture;

void sc_fixtures_release(sc_fixtures *fixtures) {
    SC_RELEASE(fixtures->still);
    SC_RELEASE(fixtures->meshes);
    SC_RELEASE(fixtures->records);
    SC_RELEASE(fixtures->waiting);
    SC_RELEASE(fixtures->present);
    SC_RELEASE(fixtures->changes);
    fixtures->has_started = false;
}

static bool same_placement(const sc_placement *a, const sc_placement *b) {
    return sc_vec3_equal(a->position, b->position) && sc_vec3_equal(a->scale, b->scale) &&
           a->rotation.x == b->rotation.x && a->rotation.y == b->rotation.y && a->rotation.z == b->rotation.z;
}

// The interpolator marks whole pages as moving after a rollback, so this asks the poses themselves.
static bool is_under_way(const sc_interpolator *interpolator, uint32_t index) {
    const sc_tick_poses *poses = &interpolator->poses.items[index];
    return !same_placement(&poses->before, &poses->now);
}

// Returns a bit for each entity of the page that has moved or appeared, and starts its wait.
static uint64_t find_stirred(sc_fixtures *fixtures, const sc_interpolator *interpolator, uint32_t page,
                             uint64_t suspects) {
    const sc_interpolator_page *moves = &interpolator->pages.items[page];
    uint64_t arrived = moves->present & ~fixtures->present.items[page], stirred = 0;
    SC_BITS(bit, (suspects | arrived | moves->moving) & moves->present) {
        sc_fixture *record = &fixtures->records.items[page * SC_PAGE + bit];
        const sc_placement *now = &interpolator->poses.items[page * SC_PAGE + bit].now;
        bool is_new = arrived >> bit & 1,
             is_moving = is_under_way(interpolator, page * SC_PAGE + (uint32_t)bit);
        if (!is_new && !is_moving && same_placement(&record->placement, now)) continue;
        record->placement = *now;
        record->wait = is_new && !is_moving ? ARRIVAL_SECONDS : REST_SECONDS;
        stirred |= (uint64_t)1 << bit;
    }
    fixtures->present.items[page] = moves->present;
    return stirred;
}

static void update_meshes(sc_fixtures *fixtures, const sc_objects *objects, uint32_t page, uint64_t stirred) {
    const sc_object_page *drawn = &objects->pages.items[page];
    uint64_t before = fixtures->meshes.items[page];
    uint64_t now = fixtures->still.items[page] & drawn->has_mesh & ~(drawn->invisible | drawn->concealed);
    SC_BITS(bit, (before ^ now) | (now & (drawn->placed | stirred))) {
        sc_fixture *record = &fixtures->records.items[page * SC_PAGE + bit];
        const sc_object *object = &objects->all.items[page * SC_PAGE + bit];
        bool was = before >> bit & 1, is = now >> bit & 1;
        const sc_object_kind *kind = is ? &objects->kinds.items[object->kind] : NULL;
        if (was && is && !(stirred >> bit & 1) && record->mesh == kind->mesh &&
            record->material == kind->material &&
            sc_vec3_equal(record->bounds.center, object->bounds.center)) {
            continue;
        }
        if (was) SC_PUSH(fixtures->changes, record->bounds);
        if (!is) continue;
        SC_PUSH(fixtures->changes, object->bounds);
        record->bounds = object->bounds;
        record->mesh = kind->mesh;
        record->material = kind->material;
    }
    fixtures->meshes.items[page] = now;
}

void sc_fixtures_update(sc_fixtures *fixtures, const sc_world *world, const sc_interpolator *interpolator,
                        const sc_objects *objects, float seconds, bool is_hasty) {
    uint32_t pages = SC_MAX(objects->pages.count, fixtures->still.count);
    SC_EXTEND(fixtures->still, pages);
    SC_EXTEND(fixtures->meshes, pages);
    SC_EXTEND(fixtures->waiting, pages);
    SC_EXTEND(fixtures->present, pages);
    SC_EXTEND(fixtures->records, (size_t)pages * SC_PAGE);
    fixtures->changes.count = 0;
    is_hasty |= !fixtures->has_started;
    fixtures->has_started = true;

    for (uint32_t page = 0; page < objects->pages.count; page++) {
        const sc_interpolator_page *moves = &interpolator->pages.items[page];
        uint64_t stirred = find_stirred(fixtures, interpolator, page, objects->pages.items[page].placed);
        uint64_t *still = &fixtures->still.items[page], *waiting = &fixtures->waiting.items[page];
        *still &= moves->present & ~stirred;
        *waiting = (*waiting | stirred) & moves->present;
        SC_BITS(bit, *waiting & ~(is_hasty ? 0 : stirred)) {
            uint32_t index = page * SC_PAGE + (uint32_t)bit;
            if (is_hasty ? is_under_way(interpolator, index)
                         : (fixtures->records.items[index].wait -= seconds) > 0)
                continue;
            *waiting &= ~sc_bit_of(index);
            if (!sc_nearest_with(world, sc_entity_at(world, index), &sc_character_type).generation)
                *still |= sc_bit_of(index);
        }
        update_meshes(fixtures, objects, page, stirred);
    }
    for (uint32_t page = objects->pages.count; page < pages; page++) { // which a rollback has taken away
        SC_BITS(bit, fixtures->meshes.items[page])
            SC_PUSH(fixtures->changes, fixtures->records.items[page * SC_PAGE + bit].bounds);
        fixtures->still.items[page] = fixtures->meshes.items[page] = fixtures->present.items[page] = 0;
    }
}
