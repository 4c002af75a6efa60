// Goals that no bot reached, each with the likeliest reason, and those that explain others first.
#include "base/text.h"
#include "check/stages.h"

#include <scoria/gameplay.h>
#include <scoria/level.h>

// In the order of the report.
typedef enum reason {
    OUT_OF_REACH,
    NO_SUCH_ITEM,
    NEVER_ENABLED,
    SHUT_IN,
    NO_ITEM_BROUGHT,
    NO_WAY_OUT,
    REASONS
} reason;

#define JUST_INSIDE 0.98f // of the way from the middle of a door to its side

typedef struct diagnosis {
    reason reason;
    const char *detail;
} diagnosis;

static sc_vec3 nearest_spot(const sc_archive *archive, sc_vec3 point) {
    sc_vec3 nearest = archive->spots.items[0].feet;
    SC_ITEMS(spot, archive->spots) {
        if (sc_distance(spot->feet, point) < sc_distance(nearest, point)) nearest = spot->feet;
    }
    return nearest;
}

static bool never_changed(const sc_archive *archive, sc_thing_kind kind, sc_entity entity) {
    uint32_t number = sc_thing_number(&archive->things, kind, entity);
    return number != SC_ABSENT && !sc_has_fact(&archive->achieved, number);
}

static sc_entity first_between(const sc_inquiry *inquiry, const sc_thing *thing, sc_vec3 point) {
    const sc_query_filter filter = {.ignore = thing->entity};
    sc_query_hit hit;
    bool met = sc_raycast(inquiry->world, sc_ray_between(thing->position, point), &filter, &hit);
    return met ? hit.owner : SC_NO_ENTITY;
}

// The middle of one of the door's sides can be seen from the thing, looking level.
static bool faces(const sc_inquiry *inquiry, const sc_thing *thing, sc_entity door) {
    sc_bounds bounds = sc_family_bounds(inquiry->world, door);
    if (sc_bounds_are_empty(bounds)) return false;
    for (int32_t side = 0; side < 4; side++) {
        sc_vec3 outward = sc_times(sc_heading((float)side * SC_PI / 2, 0), sc_bounds_half_size(bounds));
        sc_vec3 middle = sc_along(sc_bounds_center(bounds), outward, JUST_INSIDE);
        middle.z = thing->position.z;
        if (sc_same(first_between(inquiry, thing, middle), door)) return true;
    }
    return false;
}

// A door that never gave way, and either hides the thing from the bots or faces it on its level; or none.
static sc_entity door_before(const sc_inquiry *inquiry, const sc_thing *thing) {
    const sc_archive *archive = inquiry->archive;
    sc_entity screen = first_between(inquiry, thing, sc_plus(nearest_spot(archive, thing->position), SC_UP));
    if (!screen.generation) return SC_NO_ENTITY;

    sc_entity nearest = SC_NO_ENTITY;
    float least = SC_HUGE;
    SC_ITEMS(door, archive->things) {
        if (!sc_can_change(door) || !never_changed(archive, door->kind, door->entity)) continue;
        if (sc_same(door->entity, screen)) return screen;
        float distance = sc_distance(door->position, thing->position);
        if (distance >= least || !faces(inquiry, thing, door->entity)) continue;
        nearest = door->entity;
        least = distance;
    }
    return nearest;
}

// Returns REASONS if the socket did not lack an item.
static reason lack_of_items(const sc_inquiry *inquiry, sc_entity socket) {
    const sc_world *world = inquiry->world;
    const char *takes = sc_text(world, sc_read(world, socket, sc_socket)->takes);
    reason lack = NO_SUCH_ITEM;
    SC_EACH_EVEN_DISABLED(world, item, &sc_item_type) {
        if (!sc_matches(takes, sc_text(world, sc_read(world, item, sc_item)->kind))) continue;
        if (!never_changed(inquiry->archive, SC_ITEM_THING, item)) return REASONS;
        lack = NO_ITEM_BROUGHT;
    }
    return lack;
}

static diagnosis diagnose(const sc_inquiry *inquiry, const sc_thing *thing) {
    const sc_world *world = inquiry->world;
    const sc_archive *archive = inquiry->archive;
    sc_arena *texts = &inquiry->report->texts;
    uint32_t presence = sc_thing_number(&archive->things, SC_PRESENCE_THING, thing->entity);
    if (!sc_is_enabled(world, thing->entity) &&
        (presence == SC_ABSENT || !sc_has_fact(&archive->achieved, presence)))
        return (diagnosis){NEVER_ENABLED, "it starts disabled, and was not seen to be enabled"};

    reason lack = thing->kind == SC_SOCKET_THING ? lack_of_items(inquiry, thing->entity) : REASONS;
    if (lack == NO_SUCH_ITEM) return (diagnosis){lack, "the level has no item of the kind that it takes"};
    if (lack == NO_ITEM_BROUGHT) return (diagnosis){lack, "they got no item of the kind that it takes"};

    sc_entity door = door_before(inquiry, thing);
    bool is_exit = thing->kind == SC_EXIT_THING;
    if (door.generation) {
        return (diagnosis){
            is_exit ? NO_WAY_OUT : SHUT_IN,
            sc_arena_format(texts, "it is behind \"%s\", which never opened", sc_name_of(world, door))};
    }
    float distance = sc_distance(nearest_spot(archive, thing->position), thing->position);
    return (diagnosis){is_exit ? NO_WAY_OUT : OUT_OF_REACH,
                       sc_arena_format(texts, "the nearest that they stood is %.1f m away", distance)};
}

void sc_report_unreached(const sc_inquiry *inquiry) {
    static const char *const verbs[] = {
        [SC_ITEM_THING] = "take", [SC_SOCKET_THING] = "fill", [SC_EXIT_THING] = "get to"};
    const sc_archive *archive = inquiry->archive;
    if (archive->spots.count == 0) return; // the spawn's own fault says it all
    sc_arena *texts = &inquiry->report->texts;
    const char *caveat = archive->coverage.out_of_budget ? " before the budget ran out" : "";

    uint32_t count = archive->coverage.goals;
    diagnosis *diagnoses = SC_NEW(diagnosis, count);
    for (uint32_t i = 0; i < count; i++) {
        if (!sc_has_fact(&archive->achieved, i)) diagnoses[i] = diagnose(inquiry, &archive->things.items[i]);
    }
    for (reason next = 0; next < REASONS; next++) {
        for (uint32_t i = 0; i < count; i++) {
            if (!diagnoses[i].detail || diagnoses[i].reason != next) continue;
            const sc_thing *thing = &archive->things.items[i];
            const char *name = sc_arena_text(texts, sc_name_of(inquiry->world, thing->entity));
            const char *message = sc_arena_format(texts, "the bots did not %s \"%s\"%s: %s",
                                                  verbs[thing->kind], name, caveat, diagnoses[i].detail);
            SC_PUSH(inquiry->report->findings,
                    (sc_finding){"unreachable", name, message, thing->position, {0}});
        }
    }
    free(diagnoses);
}
