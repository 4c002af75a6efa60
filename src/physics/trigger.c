// Trigger volumes (sensors), with swept tests so that nothing fast is missed. The store lists who is in which
// trigger. Events come only from the difference between one tick's list and the next, which is why every
// enter has its leave.
#include "base/sort.h"
#include "collide/mesh.h"
#include "physics/character/character.h"
#include "physics/limp.h"
#include "physics/scene/occupancy.h"
#include "physics/scene/state.h"
#include "physics/systems.h"
#include "world/save/patch.h"

#include <scoria/collide.h>
#include <string.h>

// A shape at the end of a tick, and the path by which it got there.
typedef struct swept_shape {
    const sc_shape *shape;
    sc_pose start;
    bool bent; // it went by way of `bend`, and not straight
    sc_vec3 bend;
} swept_shape;

// When, from 0 to 1 in the tick, a shape first and last overlapped a trigger.
typedef struct overlap_span {
    bool touched; // at any time; if not, the rest means nothing
    bool ends_inside;
    float first, last;
} overlap_span;

// ---- When, within a tick, a moving shape overlaps a trigger. Times run from 0 to 1

#define TOUCHING 0.001f // m: this near is in, so that a flat trigger on a floor notices feet
#define CLEAR 0.005f    // m: this far is out again

// A mesh is only a surface, but as a trigger it has an inside: from there, the nearest face is seen from
// behind.
static bool encloses(const sc_shape *mesh, sc_vec3 point) {
    const sc_vec3 direction = {0.28f, 0.576f, 0.768f}; // askew, to miss the edges of tidy models
    sc_shape_hit ahead, behind;
    if (!sc_shape_raycast(mesh, (sc_ray){point, direction, SC_HUGE}, &ahead) ||
        !sc_shape_raycast(mesh, (sc_ray){point, sc_negated(direction), SC_HUGE}, &behind))
        return false;
    sc_triangle triangle = sc_triangle_mesh_get(mesh->mesh, ahead.triangle);
    return sc_dot(sc_rotate(mesh->pose.rotation, sc_triangle_normal(&triangle)), direction) > 0;
}

static bool is_inside(const sc_shape *shape, const sc_shape *trigger, float margin) {
    sc_shape_hit closest;
    if (sc_shape_closest(shape, trigger, margin, &closest)) return true;
    return trigger->kind == SC_SHAPE_MESH && encloses(trigger, sc_bounds_center(sc_shape_bounds(shape)));
}

// The share of a straight path from `from` to `to` after which the shape meets the trigger, or -1.
static float share_until_met(sc_shape shape, sc_vec3 from, sc_vec3 to, const sc_shape *trigger) {
    sc_ray path = sc_ray_between(from, to);
    shape.pose.position = from;
    sc_shape_hit hit;
    bool meets = path.length > TOUCHING && sc_shape_sweep(&shape, path.direction, path.length, trigger, &hit);
    return meets ? hit.distance / path.length : -1;
}

// The time of impact along a path through three points, whose middle is reached at `middle_time`; or -1.
static float time_until_met(const sc_shape *shape, const sc_vec3 points[3], float middle_time,
                            const sc_shape *trigger) {
    float share = share_until_met(*shape, points[0], points[1], trigger);
    if (share >= 0) return share * middle_time;
    share = share_until_met(*shape, points[1], points[2], trigger);
    return share >= 0 ? sc_lerp(middle_time, 1, share) : -1;
}

// The path is followed in the trigger's frame, so that it does not matter which of the two moved. A visitor
// that `was_inside` has to get a few millimetres clear in order to be out, so that it cannot flicker.
static overlap_span sweep_trigger(const swept_shape *visitor, const swept_shape *trigger, bool was_inside) {
    float margin = was_inside ? CLEAR : TOUCHING;
    bool ends_inside = is_inside(visitor->shape, trigger->shape, margin);
    if (was_inside && ends_inside) return (overlap_span){true, true, 0, 1};

    sc_vec3 end = visitor->shape->pose.position;
    sc_shape at_start = *visitor->shape;
    at_start.pose = sc_pose_to_world(trigger->shape->pose, sc_pose_to_local(trigger->start, visitor->start));
    if (memcmp(&trigger->start, &trigger->shape->pose, sizeof trigger->start) == 0)
        at_start.pose = visitor->start;
    sc_vec3 start = at_start.pose.position, middle = visitor->bent ? visitor->bend : start;
    float first_leg = sc_distance(start, middle);
    float middle_time = first_leg / sc_max(first_leg + sc_distance(middle, end), TOUCHING);

    overlap_span span = {.ends_inside = ends_inside, .last = 1};
    if (!is_inside(&at_start, trigger->shape, margin))
        span.first = time_until_met(&at_start, (sc_vec3[]){start, middle, end}, middle_time, trigger->shape);
    span.touched = ends_inside || span.first >= 0;
    if (span.first < 0) span.first = 1;
    if (ends_inside || !span.touched) return span;

    float since =
        time_until_met(visitor->shape, (sc_vec3[]){end, middle, start}, 1 - middle_time, trigger->shape);
    span.last = since < 0 ? span.first : sc_max(1 - since, span.first);
    return span;
}

// Takes two overlaps as one, such as those of two colliders of a body.
static overlap_span merge_spans(overlap_span a, overlap_span b) {
    if (!a.touched || !b.touched) return a.touched ? a : b;
    return (overlap_span){true, a.ends_inside || b.ends_inside, sc_min(a.first, b.first),
                          sc_max(a.last, b.last)};
}

// ---- The list of overlaps

#define MARGIN 0.01f // m around a path, in which a trigger may still count as touched

typedef struct pair {
    sc_entity trigger, visitor;
} pair;

typedef struct visit {
    pair who;
    overlap_span span;
} visit;

// At the same moment, those who were inside leave first, so that a teleport is a leave and then an enter.
typedef enum transition_kind { OLD_LEAVE, ENTER, NEW_LEAVE } transition_kind;

typedef struct transition {
    pair who;
    float time;
    transition_kind kind;
} transition;

// Where a proxy was before anything moved in this tick.
typedef struct departure {
    sc_entity entity;
    sc_pose pose;
} departure;

typedef struct triggers {
    SC_ARRAY(pair) pairs; // sorted. This alone is state

    SC_ARRAY(departure) departures; // by entity index
    SC_ARRAY(uint32_t) travellers;  // the indices of those that are characters or parts of bodies
    SC_ARRAY(uint32_t) zones;       // and of those that are triggers
    SC_ARRAY(visit) visits;
    SC_ARRAY(transition) transitions;
    SC_ARRAY(pair) next_pairs;
    sc_map occupant_counts; // by trigger
    sc_bytes scratch;
} triggers;

static uint64_t word_for(sc_entity entity) { return (uint64_t)entity.index << 32 | entity.generation; }
static bool same_pair(pair a, pair b) {
    return sc_same(a.trigger, b.trigger) && sc_same(a.visitor, b.visitor);
}

// Orders pairs by trigger, then by visitor. It also orders visits, which start with a pair.
static bool pair_before(const void *first, const void *second) {
    const pair *a = first, *b = second;
    if (!sc_same(a->trigger, b->trigger)) return word_for(a->trigger) < word_for(b->trigger);
    return word_for(a->visitor) < word_for(b->visitor);
}

// The index of the first pair that is not before this one.
static uint32_t place_of(const triggers *all, pair who) {
    uint32_t low = 0, high = all->pairs.count;
    while (low < high) {
        uint32_t middle = (low + high) / 2;
        if (pair_before(&all->pairs.items[middle], &who))
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static bool has_pair(const triggers *all, pair who) {
    uint32_t place = place_of(all, who);
    return place < all->pairs.count && same_pair(all->pairs.items[place], who);
}

uint32_t sc_trigger_occupants(const sc_world *world, sc_entity trigger, sc_entity *occupants,
                              uint32_t capacity) {
    const triggers *all = sc_store_of(world, &sc_triggers_store);
    uint32_t first = place_of(all, (pair){trigger, SC_NO_ENTITY});
    uint32_t count = place_of(all, (pair){trigger, {UINT32_MAX, UINT32_MAX}}) - first;
    for (uint32_t i = 0; i < SC_MIN(count, capacity); i++) occupants[i] = all->pairs.items[first + i].visitor;
    return count;
}

// ---- Where things set out from

// A character that the game has moved, but not teleported, set out from where its last move ended.
static void note_departure(const sc_storage *characters, const sc_storage *transforms, triggers *all,
                           const sc_proxy *proxy) {
    sc_pose pose = proxy->shape.pose;
    if (proxy->role == SC_ROLE_CHARACTER) {
        const sc_character *character = sc_storage_read(characters, proxy->entity);
        if (!sc_is_newly_placed(character, sc_storage_read(transforms, proxy->entity)) &&
            sc_is_bounded(character->memory.feet, SC_FARTHEST))
            pose = sc_character_shape(character, character->memory.feet).pose;
    }
    all->departures.items[proxy->entity.index] = (departure){proxy->entity, pose};
    if (proxy->role == SC_ROLE_TRIGGER)
        SC_PUSH(all->zones, proxy->entity.index);
    else
        SC_PUSH(all->travellers, proxy->entity.index);
}

void sc_note_departures(sc_world *world) {
    triggers *all = sc_store_of(world, &sc_triggers_store);
    const sc_physics_scene *scene = sc_physics_scene_of(world);
    all->travellers.count = all->zones.count = 0;
    if (sc_aabb_tree_count(scene->trees[SC_TRIGGER_TREE]) == 0) return;

    const sc_storage *characters = sc_storage_of(world, &sc_character_type),
                     *transforms = sc_storage_of(world, &sc_transform_type);
    SC_EXTEND(all->departures, scene->entries.count);
    for (uint32_t page = 0; page < scene->pages.count; page++) {
        SC_BITS(bit, scene->pages.items[page].watched) {
            note_departure(characters, transforms, all, &scene->entries.items[page * SC_PAGE + bit].proxy);
        }
    }
}

// ---- Who touched what

typedef struct tracking {
    const sc_world *world;
    triggers *all;
    const sc_proxy *proxy;
    swept_shape swept;
} tracking;

static swept_shape swept_shape_of(const triggers *all, const sc_proxy *proxy) {
    const departure *noted = &all->departures.items[SC_MIN(proxy->entity.index, all->departures.count - 1)];
    return (swept_shape){.shape = &proxy->shape,
                         .start = sc_same(noted->entity, proxy->entity) ? noted->pose : proxy->shape.pose};
}

// A trigger does not notice what it is attached to.
static bool notices(const sc_world *world, const sc_proxy *trigger, const sc_proxy *proxy) {
    if (!sc_layers_meet(trigger->filter, proxy->filter)) return false;
    for (sc_entity above = trigger->entity; above.generation; above = sc_parent_of(world, above)) {
        if (sc_same(above, proxy->owner)) return false;
    }
    sc_name by = sc_read(world, trigger->entity, sc_trigger)->by;
    return !by.hash || sc_matches(sc_text(world, by), sc_name_of(world, proxy->owner));
}

static bool try_trigger(void *context, const sc_proxy *trigger) {
    const tracking *track = context;
    if (!notices(track->world, trigger, track->proxy)) return true;
    pair who = {trigger->entity, track->proxy->owner};
    swept_shape zone = swept_shape_of(track->all, trigger);
    overlap_span span = sweep_trigger(&track->swept, &zone, has_pair(track->all, who));
    if (span.touched) SC_PUSH(track->all->visits, (visit){who, span});
    return true;
}

static float farthest_trigger_move(const sc_physics_scene *scene, const triggers *all) {
    float farthest = 0;
    SC_ITEMS(index, all->zones) {
        const sc_proxy *zone = sc_proxy_of(scene, *index);
        if (zone)
            farthest = sc_max(
                farthest, sc_distance(swept_shape_of(all, zone).start.position, zone->shape.pose.position));
    }
    return farthest;
}

static sc_bounds shifted(sc_bounds bounds, sc_vec3 from, sc_vec3 to) {
    return (sc_bounds){sc_plus(bounds.min, sc_minus(to, from)), sc_plus(bounds.max, sc_minus(to, from))};
}

static void find_visits(const sc_world *world, triggers *all) {
    const sc_physics_scene *scene = sc_physics_scene_of(world);
    float margin = MARGIN + farthest_trigger_move(scene, all);
    const sc_storage *limp = sc_storage_of(world, &sc_limp_part_type);
    sc_occupancy zones;
    sc_occupancy_fill(&zones, scene, SC_ROLE_TRIGGER, all->travellers.count);
    all->visits.count = 0;
    SC_ITEMS(index, all->travellers) {
        const sc_proxy *proxy = sc_proxy_of(scene, *index);
        if (!proxy || !(proxy->role & (SC_ROLE_BODY | SC_ROLE_CHARACTER))) continue;
        if (proxy->role == SC_ROLE_BODY && sc_storage_read(limp, proxy->entity)) continue;
        tracking track = {world, all, proxy, swept_shape_of(all, proxy)};
        sc_vec3 end = proxy->shape.pose.position, feet;
        sc_bounds path =
            sc_bounds_union(proxy->bounds, shifted(proxy->bounds, end, track.swept.start.position));
        if (proxy->role == SC_ROLE_CHARACTER && sc_character_bend(world, proxy->entity, &feet)) {
            track.swept.bent = true;
            track.swept.bend = sc_along(feet, SC_UP, proxy->shape.half_axis.z + proxy->shape.radius);
            path = sc_bounds_union(path, shifted(proxy->bounds, end, track.swept.bend));
        }
        path = sc_bounds_grown(path, margin);
        if (sc_occupancy_touches(&zones, &path))
            sc_broad_phase_query(scene, path, SC_ROLE_TRIGGER, proxy->filter.mask, try_trigger, &track);
    }
}

// ---- Events

#define SORT(all, array, before)                                        \
    (SC_RESERVE((all)->scratch, (array).count * sizeof *(array).items), \
     sc_sort((array).items, (array).count, sizeof *(array).items, (all)->scratch.items, before))

// Finds the enters and leaves, by merging the last tick's sorted pairs with this tick's visits.
static void compare_with_pairs(triggers *all) {
    SORT(all, all->visits, pair_before);
    all->transitions.count = all->next_pairs.count = 0;
    SC_RESERVE(all->transitions, all->visits.count); // so that a rush at the rim allocates nothing
    uint32_t old = 0;
    for (uint32_t i = 0; i < all->visits.count;) {
        pair who = all->visits.items[i].who;
        overlap_span span = {0};
        for (; i < all->visits.count && same_pair(all->visits.items[i].who, who); i++)
            span = merge_spans(span, all->visits.items[i].span);
        for (; old < all->pairs.count && pair_before(&all->pairs.items[old], &who); old++)
            SC_PUSH(all->transitions, (transition){all->pairs.items[old], 0, OLD_LEAVE});

        bool was_inside = old < all->pairs.count && same_pair(all->pairs.items[old], who);
        old += was_inside;
        if (!was_inside) SC_PUSH(all->transitions, (transition){who, span.first, ENTER});
        if (span.ends_inside)
            SC_PUSH(all->next_pairs, who);
        else
            SC_PUSH(all->transitions, (transition){who, span.last, was_inside ? OLD_LEAVE : NEW_LEAVE});
    }
    for (; old < all->pairs.count; old++)
        SC_PUSH(all->transitions, (transition){all->pairs.items[old], 0, OLD_LEAVE});
}

static bool happens_before(const void *first, const void *second) {
    const transition *a = first, *b = second;
    return a->time != b->time ? a->time < b->time : a->kind < b->kind;
}

static void send_events(sc_world *world, triggers *all) {
    SORT(all, all->transitions, happens_before);
    sc_map_clear(&all->occupant_counts);
    SC_ITEMS(next, all->transitions) {
        pair who = next->who;
        uint32_t occupants = sc_map_get(&all->occupant_counts, word_for(who.trigger));
        if (occupants == SC_ABSENT) occupants = sc_trigger_occupants(world, who.trigger, NULL, 0);
        if (next->kind == ENTER) {
            sc_send(world, sc_enter, who.trigger, who.visitor);
            if (occupants++ == 0) sc_send(world, sc_occupied, who.trigger, who.visitor);
        } else {
            sc_send(world, sc_leave, who.trigger, who.visitor);
            if (--occupants == 0) sc_send(world, sc_empty, who.trigger, who.visitor);
        }
        sc_map_set(&all->occupant_counts, word_for(who.trigger), occupants);
    }
}

void sc_step_triggers(sc_world *world) {
    triggers *all = sc_store_of(world, &sc_triggers_store);
    find_visits(world, all);
    compare_with_pairs(all);
    if (all->transitions.count == 0) return;
    send_events(world, all);
    all->pairs.count = 0;
    SC_ITEMS(who, all->next_pairs) SC_PUSH(all->pairs, *who);
}

// ---- The store

static void *create(sc_world *world) {
    (void)world;
    return SC_NEW(triggers, 1);
}

static void destroy(void *data) {
    triggers *all = data;
    SC_RELEASE(all->pairs);
    SC_RELEASE(all->departures);
    SC_RELEASE(all->travellers);
    SC_RELEASE(all->zones);
    SC_RELEASE(all->visits);
    SC_RELEASE(all->transitions);
    SC_RELEASE(all->next_pairs);
    SC_RELEASE(all->scratch);
    sc_map_release(&all->occupant_counts);
    free(all);
}

static void write_state(const void *data, sc_bytes *out) {
    const triggers *all = data;
    SC_WRITE_ARRAY(out, all->pairs);
}

static bool read_state(void *data, sc_world *world, sc_reader *in) {
    (void)world;
    triggers *all = data;
    all->pairs.count = all->departures.count = 0;
    if (!in) return true;
    SC_READ_ARRAY(in, all->pairs);
    for (uint32_t i = 1; i < all->pairs.count; i++) {
        if (!pair_before(&all->pairs.items[i - 1], &all->pairs.items[i])) return false;
    }
    return !in->failed;
}

// ---- Saves from another build or level

struct sc_occupant {
    sc_entity trigger, visitor;
};
SC_TYPE(sc_occupant, "Someone who is in a trigger", SC_FIELD(trigger, "Which"), SC_FIELD(visitor, "Who"));

static void keep(const void *data, const sc_keeper *out) {
    SC_ITEMS(who, ((const triggers *)data)->pairs)
        sc_keep(out, &sc_occupant_type, &(struct sc_occupant){who->trigger, who->visitor});
}

static bool has_had_a_tick(const sc_world *world, sc_entity visitor, const sc_world *level) {
    const sc_character *character = sc_read(world, visitor, sc_character);
    if (character) return character->memory.has_moved;
    const sc_body *body = sc_read(world, visitor, sc_body);
    return sc_now(world) > 0 && ((body && body->asleep) || !sc_exists(level, visitor) ||
                                 !sc_same_pose(sc_pose_of(world, visitor), sc_pose_of(level, visitor)));
}

// Format 1 does not list the occupants, so whoever is inside is taken to have entered already.
static void find_occupants(sc_world *world, triggers *all, const sc_world *level) {
    sc_note_departures(world);
    find_visits(world, all);
    SC_ITEMS(found, all->visits) {
        if (found->span.ends_inside && has_had_a_tick(world, found->who.visitor, level))
            SC_PUSH(all->next_pairs, found->who);
    }
}

// A pair that the patch has parted, or of which it has removed one, leaves in the next tick.
static void resume(void *data, sc_world *world, const sc_patch *patch) {
    triggers *all = data;
    all->next_pairs.count = 0;
    SC_KEPT(patch, who, sc_occupant) SC_PUSH(all->next_pairs, (pair){who.trigger, who.visitor});
    if (!patch->old_level) find_occupants(world, all, patch->level);
    SORT(all, all->next_pairs, pair_before);
    SC_ITEMS(who, all->next_pairs) {
        if (!all->pairs.count || !same_pair(SC_LAST(all->pairs), *who)) SC_PUSH(all->pairs, *who);
    }
}

const sc_store sc_triggers_store = {.name = "triggers",
                                    .create = create,
                                    .destroy = destroy,
                                    .write = write_state,
                                    .read = read_state,
                                    .keep = keep,
                                    .resume = resume};
