// Finds goals that no bot reached, each with the likeliest reason. Those that explain others come first.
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

static sc_vec3 nearest_cell(const sc_check_archive *archive, sc_vec3 point) {
    sc_vec3 nearest = archive->cells.items[0].feet;
    SC_ITEMS(cell, archive->cells) {
        if (sc_distance(cell->feet, point) < sc_distance(nearest, point)) nearest = cell->feet;
    }
    return nearest;
}

static bool never_changed(const sc_check_archive *archive, sc_objective_kind kind, sc_entity entity) {
    uint32_t number = sc_objective_number(&archive->objectives, kind, entity);
    return number != SC_ABSENT && !sc_objective_is_done(&archive->achieved, number);
}

static sc_entity first_between(const sc_check_context *check, const sc_objective *objective, sc_vec3 point) {
    const sc_query_filter filter = {.ignore = objective->entity};
    sc_query_hit hit;
    bool met = sc_raycast(check->world, sc_ray_between(objective->position, point), &filter, &hit);
    return met ? hit.owner : SC_NO_ENTITY;
}

// Whether the middle of one of the door's sides can be seen from the objective, looking level.
static bool faces(const sc_check_context *check, const sc_objective *objective, sc_entity door) {
    sc_bounds bounds = sc_family_bounds(check->world, door);
    if (sc_bounds_are_empty(bounds)) return false;
    for (int32_t side = 0; side < 4; side++) {
        sc_vec3 outward = sc_times(sc_heading((float)side * SC_PI / 2, 0), sc_bounds_half_size(bounds));
        sc_vec3 middle = sc_along(sc_bounds_center(bounds), outward, JUST_INSIDE);
        middle.z = objective->position.z;
        if (sc_same(first_between(check, objective, middle), door)) return true;
    }
    return false;
}

// A door that never opened, and either hides the objective from the bots or faces it on its storey; or none.
static sc_entity door_before(const sc_check_context *check, const sc_objective *objective) {
    const sc_check_archive *archive = check->archive;
    sc_entity screen =
        first_between(check, objective, sc_plus(nearest_cell(archive, objective->position), SC_UP));
    if (!screen.generation) return SC_NO_ENTITY;

    sc_entity nearest = SC_NO_ENTITY;
    float least = SC_HUGE;
    SC_ITEMS(door, archive->objectives) {
        if (!sc_objective_can_change(door) || !never_changed(archive, door->kind, door->entity)) continue;
        if (sc_same(door->entity, screen)) return screen;
        float distance = sc_distance(door->position, objective->position);
        if (distance >= least || !faces(check, objective, door->entity)) continue;
        nearest = door->entity;
        least = distance;
    }
    return nearest;
}

// Returns REASONS if the socket did not lack an item.
static reason lack_of_items(const sc_check_context *check, sc_entity socket) {
    const sc_world *world = check->world;
    const char *takes = sc_text(world, sc_read(world, socket, sc_socket)->takes);
    reason lack = NO_SUCH_ITEM;
    SC_EACH_EVEN_DISABLED(world, item, &sc_item_type) {
        if (!sc_matches(takes, sc_text(world, sc_read(world, item, sc_item)->kind))) continue;
        if (!never_changed(check->archive, SC_OBJECTIVE_ITEM, item)) return REASONS;
        lack = NO_ITEM_BROUGHT;
    }
    return lack;
}

static diagnosis diagnose(const sc_check_context *check, const sc_objective *objective) {
    const sc_world *world = check->world;
    const sc_check_archive *archive = check->archive;
    sc_arena *texts = &check->report->texts;
    uint32_t presence = sc_objective_number(&archive->objectives, SC_OBJECTIVE_PRESENCE, objective->entity);
    if (!sc_is_enabled(world, objective->entity) &&
        (presence == SC_ABSENT || !sc_objective_is_done(&archive->achieved, presence)))
        return (diagnosis){NEVER_ENABLED, "it starts disabled, and was not seen to be enabled"};

    reason lack = objective->kind == SC_OBJECTIVE_SOCKET ? lack_of_items(check, objective->entity) : REASONS;
    if (lack == NO_SUCH_ITEM) return (diagnosis){lack, "the level has no item of the kind that it takes"};
    if (lack == NO_ITEM_BROUGHT) return (diagnosis){lack, "they got no item of the kind that it takes"};

    sc_entity door = door_before(check, objective);
    bool is_exit = objective->kind == SC_OBJECTIVE_EXIT;
    if (door.generation) {
        return (diagnosis){
            is_exit ? NO_WAY_OUT : SHUT_IN,
            sc_arena_format(texts, "it is behind \"%s\", which never opened", sc_name_of(world, door))};
    }
    float distance = sc_distance(nearest_cell(archive, objective->position), objective->position);
    return (diagnosis){is_exit ? NO_WAY_OUT : OUT_OF_REACH,
                       sc_arena_format(texts, "the nearest that they stood is %.1f m away", distance)};
}

void sc_report_unreached(const sc_check_context *check) {
    static const char *const verbs[] = {
        [SC_OBJECTIVE_ITEM] = "take", [SC_OBJECTIVE_SOCKET] = "fill", [SC_OBJECTIVE_EXIT] = "get to"};
    const sc_check_archive *archive = check->archive;
    if (archive->cells.count == 0) return; // the spawn's own fault says it all
    sc_arena *texts = &check->report->texts;
    const char *caveat = archive->coverage.out_of_budget ? " before the budget ran out" : "";

    uint32_t count = archive->coverage.goals;
    diagnosis *diagnoses = SC_NEW(diagnosis, count);
    for (uint32_t i = 0; i < count; i++) {
        if (!sc_objective_is_done(&archive->achieved, i))
            diagnoses[i] = diagnose(check, &archive->objectives.items[i]);
    }
    for (reason next = 0; next < REASONS; next++) {
        for (uint32_t i = 0; i < count; i++) {
            if (!diagnoses[i].detail || diagnoses[i].reason != next) continue;
            const sc_objective *objective = &archive->objectives.items[i];
            const char *name = sc_arena_text(texts, sc_name_of(check->world, objective->entity));
            const char *message = sc_arena_format(texts, "the bots did not %s \"%s\"%s: %s",
                                                  verbs[objective->kind], name, caveat, diagnoses[i].detail);
            SC_PUSH(check->report->findings,
                    (sc_finding){"unreachable", name, message, objective->position, {0}});
        }
    }
    free(diagnoses);
}
