// Goals that no bot reached, each with the likeliest reason, and those that explain others first.
#include "base/text.h"
#include "check/stages.h"

#include <scoria/gameplay.h>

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

enum { SIGHT_LINES = 64 }; // along which it looks for a door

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

// A door that never gave way, and is all that hides the thing from somewhere that the bots stood; or none.
static sc_entity door_before(const sc_inquiry *inquiry, const sc_thing *thing) {
    const sc_archive *archive = inquiry->archive;
    sc_vec3 nearest = nearest_spot(archive, thing->position);
    for (uint32_t i = 0; i <= SIGHT_LINES; i++) {
        sc_vec3 feet =
            i == 0 ? nearest
                   : archive->spots.items[(uint64_t)(i - 1) * archive->spots.count / SIGHT_LINES].feet;
        sc_query_hit hit;
        sc_ray ray = sc_ray_between(thing->position, sc_plus(feet, SC_UP));
        if (!sc_raycast(inquiry->world, ray, &(sc_query_filter){.ignore = thing->entity}, &hit)) {
            if (i == 0) break; // it is in plain sight
            continue;
        }
        if (never_changed(archive, SC_DOOR_THING, hit.owner) ||
            never_changed(archive, SC_PRESENCE_THING, hit.owner))
            return hit.owner;
    }
    return SC_NO_ENTITY;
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
