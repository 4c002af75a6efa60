// Keeps the list of who is in which trigger. Events come only from the difference between one tick's list
// and the next, which is why every enter has its leave.
#include "base/sort.h"
#include "physics/character/character.h"
#include "physics/crossing.h"
#include "physics/scene/state.h"
#include "physics/systems.h"

#define MARGIN 0.01f // m around a way, in which a trigger may still count as touched

typedef struct stay {
    sc_entity trigger, visitor;
} stay;

typedef struct visit {
    stay who;
    sc_crossing crossing;
} visit;

// At the same moment, those who were inside leave first, so that a teleport is a leave and then an enter.
typedef enum passage_kind { OLD_LEAVE, ENTER, NEW_LEAVE } passage_kind;

typedef struct passage {
    stay who;
    float time;
    passage_kind kind;
} passage;

// Where a solid was before anything moved in this tick.
typedef struct departure {
    sc_entity entity;
    sc_pose pose;
} departure;

typedef struct triggers {
    SC_ARRAY(stay) stays; // sorted. This alone is state

    SC_ARRAY(departure) departures; // by entity index
    SC_ARRAY(uint32_t) travellers;  // the indices of those that are characters or parts of bodies
    SC_ARRAY(uint32_t) zones;       // and of those that are triggers
    SC_ARRAY(visit) visits;
    SC_ARRAY(passage) passages;
    SC_ARRAY(stay) next_stays;
    sc_map head_counts; // by trigger
    sc_bytes scratch;
} triggers;

static uint64_t word_for(sc_entity entity) { return (uint64_t)entity.index << 32 | entity.generation; }
static bool same_stay(stay a, stay b) {
    return sc_same(a.trigger, b.trigger) && sc_same(a.visitor, b.visitor);
}

// Also for visits, which start with a stay.
static bool stay_before(const void *first, const void *second) {
    const stay *a = first, *b = second;
    if (!sc_same(a->trigger, b->trigger)) return word_for(a->trigger) < word_for(b->trigger);
    return word_for(a->visitor) < word_for(b->visitor);
}

// The place of the first stay that is not before this one.
static uint32_t place_of(const triggers *all, stay who) {
    uint32_t low = 0, high = all->stays.count;
    while (low < high) {
        uint32_t middle = (low + high) / 2;
        if (stay_before(&all->stays.items[middle], &who))
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static bool is_staying(const triggers *all, stay who) {
    uint32_t place = place_of(all, who);
    return place < all->stays.count && same_stay(all->stays.items[place], who);
}

uint32_t sc_trigger_occupants(const sc_world *world, sc_entity trigger, sc_entity *occupants,
                              uint32_t capacity) {
    const triggers *all = sc_store_of(world, &sc_triggers_store);
    uint32_t first = place_of(all, (stay){trigger, SC_NO_ENTITY});
    uint32_t count = place_of(all, (stay){trigger, {UINT32_MAX, UINT32_MAX}}) - first;
    for (uint32_t i = 0; i < SC_MIN(count, capacity); i++) occupants[i] = all->stays.items[first + i].visitor;
    return count;
}

// ---- Where things set out from

// A character that the game has moved, but not teleported, set out from where its last move ended.
static void note_departure(const sc_world *world, triggers *all, const sc_proxy *solid) {
    sc_pose pose = solid->shape.pose;
    if (solid->role == SC_ROLE_CHARACTER) {
        const sc_character *character = sc_read(world, solid->entity, sc_character);
        if (!sc_is_newly_placed(character, sc_read(world, solid->entity, sc_transform)))
            pose = sc_character_shape(character, character->memory.feet).pose;
    }
    all->departures.items[solid->entity.index] = (departure){solid->entity, pose};
    if (solid->role == SC_ROLE_TRIGGER)
        SC_PUSH(all->zones, solid->entity.index);
    else
        SC_PUSH(all->travellers, solid->entity.index);
}

void sc_note_departures(sc_world *world) {
    triggers *all = sc_store_of(world, &sc_triggers_store);
    const sc_physics_scene *scene = sc_physics_scene_of(world);
    all->travellers.count = all->zones.count = 0;
    if (sc_tree_count(scene->trees[SC_TRIGGER_TREE]) == 0) return;

    SC_EXTEND(all->departures, scene->entries.count);
    for (uint32_t page = 0; page < scene->pages.count; page++) {
        SC_BITS(bit, scene->pages.items[page].watched) {
            note_departure(world, all, &scene->entries.items[page * SC_PAGE + bit].solid);
        }
    }
}

// ---- Who touched what

typedef struct tracking {
    const sc_world *world;
    triggers *all;
    const sc_proxy *solid;
    sc_journey journey;
} tracking;

static sc_journey journey_of(const triggers *all, const sc_proxy *solid) {
    const departure *noted = &all->departures.items[SC_MIN(solid->entity.index, all->departures.count - 1)];
    return (sc_journey){.shape = &solid->shape,
                        .start = sc_same(noted->entity, solid->entity) ? noted->pose : solid->shape.pose};
}

// A trigger does not notice what it is attached to.
static bool notices(const sc_world *world, const sc_proxy *trigger, const sc_proxy *solid) {
    if (!sc_layers_meet(trigger->filter, solid->filter)) return false;
    for (sc_entity above = trigger->entity; above.generation; above = sc_parent_of(world, above)) {
        if (sc_same(above, solid->owner)) return false;
    }
    sc_name by = sc_read(world, trigger->entity, sc_trigger)->by;
    return !by.hash || sc_matches(sc_text(world, by), sc_name_of(world, solid->owner));
}

static bool try_trigger(void *context, const sc_proxy *trigger) {
    const tracking *track = context;
    if (!notices(track->world, trigger, track->solid)) return true;
    stay who = {trigger->entity, track->solid->owner};
    sc_journey zone = journey_of(track->all, trigger);
    sc_crossing crossing = sc_cross_trigger(&track->journey, &zone, is_staying(track->all, who));
    if (crossing.touched) SC_PUSH(track->all->visits, (visit){who, crossing});
    return true;
}

static float farthest_trigger_move(const sc_physics_scene *scene, const triggers *all) {
    float farthest = 0;
    SC_ITEMS(index, all->zones) {
        const sc_proxy *zone = sc_proxy_of(scene, *index);
        if (zone)
            farthest = sc_max(farthest,
                              sc_distance(journey_of(all, zone).start.position, zone->shape.pose.position));
    }
    return farthest;
}

static sc_bounds shifted(sc_bounds bounds, sc_vec3 from, sc_vec3 to) {
    return (sc_bounds){sc_plus(bounds.min, sc_minus(to, from)), sc_plus(bounds.max, sc_minus(to, from))};
}

static void find_visits(const sc_world *world, triggers *all) {
    const sc_physics_scene *scene = sc_physics_scene_of(world);
    float margin = MARGIN + farthest_trigger_move(scene, all);
    all->visits.count = 0;
    SC_ITEMS(index, all->travellers) {
        const sc_proxy *solid = sc_proxy_of(scene, *index);
        if (!solid || !(solid->role & (SC_ROLE_BODY | SC_ROLE_CHARACTER))) continue;
        tracking track = {world, all, solid, journey_of(all, solid)};
        sc_vec3 end = solid->shape.pose.position, feet;
        sc_bounds way =
            sc_bounds_union(solid->bounds, shifted(solid->bounds, end, track.journey.start.position));
        if (solid->role == SC_ROLE_CHARACTER && sc_character_bend(world, solid->entity, &feet)) {
            track.journey.bent = true;
            track.journey.bend = sc_along(feet, SC_UP, solid->shape.half_axis.z + solid->shape.radius);
            way = sc_bounds_union(way, shifted(solid->bounds, end, track.journey.bend));
        }
        sc_broad_phase_query(scene, sc_bounds_grown(way, margin), SC_ROLE_TRIGGER, solid->filter.mask,
                             try_trigger, &track);
    }
}

// ---- Events

#define SORT(all, array, before)                                        \
    (SC_RESERVE((all)->scratch, (array).count * sizeof *(array).items), \
     sc_sort((array).items, (array).count, sizeof *(array).items, (all)->scratch.items, before))

// Goes through the old stays and the new visits side by side, as in a merge.
static void compare_with_stays(triggers *all) {
    SORT(all, all->visits, stay_before);
    all->passages.count = all->next_stays.count = 0;
    uint32_t old = 0;
    for (uint32_t i = 0; i < all->visits.count;) {
        stay who = all->visits.items[i].who;
        sc_crossing crossing = {0};
        for (; i < all->visits.count && same_stay(all->visits.items[i].who, who); i++)
            crossing = sc_merge_crossings(crossing, all->visits.items[i].crossing);
        for (; old < all->stays.count && stay_before(&all->stays.items[old], &who); old++)
            SC_PUSH(all->passages, (passage){all->stays.items[old], 0, OLD_LEAVE});

        bool was_inside = old < all->stays.count && same_stay(all->stays.items[old], who);
        old += was_inside;
        if (!was_inside) SC_PUSH(all->passages, (passage){who, crossing.first, ENTER});
        if (crossing.ends_inside)
            SC_PUSH(all->next_stays, who);
        else
            SC_PUSH(all->passages, (passage){who, crossing.last, was_inside ? OLD_LEAVE : NEW_LEAVE});
    }
    for (; old < all->stays.count; old++)
        SC_PUSH(all->passages, (passage){all->stays.items[old], 0, OLD_LEAVE});
}

static bool happens_before(const void *first, const void *second) {
    const passage *a = first, *b = second;
    return a->time != b->time ? a->time < b->time : a->kind < b->kind;
}

static void send_events(sc_world *world, triggers *all) {
    SORT(all, all->passages, happens_before);
    sc_map_clear(&all->head_counts);
    SC_ITEMS(next, all->passages) {
        stay who = next->who;
        uint32_t heads = sc_map_get(&all->head_counts, word_for(who.trigger));
        if (heads == SC_ABSENT) heads = sc_trigger_occupants(world, who.trigger, NULL, 0);
        if (next->kind == ENTER) {
            sc_send(world, sc_enter, who.trigger, who.visitor);
            if (heads++ == 0) sc_send(world, sc_occupied, who.trigger, who.visitor);
        } else {
            sc_send(world, sc_leave, who.trigger, who.visitor);
            if (--heads == 0) sc_send(world, sc_empty, who.trigger, who.visitor);
        }
        sc_map_set(&all->head_counts, word_for(who.trigger), heads);
    }
}

void sc_step_triggers(sc_world *world) {
    triggers *all = sc_store_of(world, &sc_triggers_store);
    find_visits(world, all);
    compare_with_stays(all);
    if (all->passages.count == 0) return;
    send_events(world, all);
    all->stays.count = 0;
    SC_ITEMS(who, all->next_stays) SC_PUSH(all->stays, *who);
}

// ---- The store

static void *create(sc_world *world) {
    (void)world;
    return SC_NEW(triggers, 1);
}

static void destroy(void *data) {
    triggers *all = data;
    SC_RELEASE(all->stays);
    SC_RELEASE(all->departures);
    SC_RELEASE(all->travellers);
    SC_RELEASE(all->zones);
    SC_RELEASE(all->visits);
    SC_RELEASE(all->passages);
    SC_RELEASE(all->next_stays);
    SC_RELEASE(all->scratch);
    sc_map_release(&all->head_counts);
    free(all);
}

static void write_state(const void *data, sc_bytes *out) {
    const triggers *all = data;
    SC_WRITE_ARRAY(out, all->stays);
}

// After a save from another build, whoever is inside enters anew.
static bool read_state(void *data, sc_world *world, sc_reader *in) {
    (void)world;
    triggers *all = data;
    all->stays.count = all->departures.count = 0;
    if (!in) return true;
    SC_READ_ARRAY(in, all->stays);
    for (uint32_t i = 1; i < all->stays.count; i++) {
        if (!stay_before(&all->stays.items[i - 1], &all->stays.items[i])) return false;
    }
    return !in->failed;
}

const sc_store sc_triggers_store = {"triggers", create, destroy, write_state, read_state};
