// Runs the wiring (event-to-action links). Each tick, events that have links add calls to a queue, the
// agenda, and then the calls that are due are made. Events that those calls send are read in the next tick,
// so a loop of links takes one tick a step and cannot hang the game.
#include "gameplay/wiring/wiring.h"

#include "base/sort.h"
#include "base/text.h"
#include "gameplay/parts.h"

#include <scoria/internal/names.h>

// A loop that branches doubles its work every round. A link is taken to be in one if it sets off this many
// calls in one tick, or finds this many waiting: more than twice what the largest crowd needs.
enum { MOST_CALLS = 250000 };

SC_TYPE(sc_call, "What an action is asked to do", //
        SC_FIELD(target, "What it acts on"), SC_FIELD(sender, "Who sent the event"),
        SC_FIELD(other, "The event's second party"), SC_FIELD(number, "The value, as a number"),
        SC_FIELD(object, "The value, as an object"), SC_FIELD(text, "The value, as text"),
        SC_FIELD(instigator, "Who threw, fired or set off the sender"));

SC_TYPE(sc_acted, "An action that is only seen or heard", //
        SC_FIELD(entity, "The target"), SC_FIELD(other, "Who asked for it"), SC_FIELD(action, "Its name"),
        SC_FIELD(number, "The value, as a number"), SC_FIELD(text, "The value, as text"));

SC_TYPE(sc_target, "What a name in a wire means", //
        SC_FIELD(aim, "How it is found",
                 .choices = SC_CHOICES("object", "pattern", "self", "parent", "children", "other")),
        SC_FIELD(name, "As it was written"), SC_FIELD(entity, "The object, or the family to search"));

SC_TYPE(sc_link, "One clause of a wire", //
        SC_FIELD(event, "What sets it off"), SC_FIELD(action, "What it does"),
        SC_FIELD(target, "What it acts on", .record = &sc_target_type),
        SC_FIELD(number, "The value, as a number"),
        SC_FIELD(object, "The value, as an object", .record = &sc_target_type),
        SC_FIELD(text, "The value, as text"), SC_FIELD(delay, "Ticks to wait"),
        SC_FIELD(last_tick, "When it last fired"), SC_FIELD(load, "How many calls it set off then"));

SC_TYPE(sc_wiring, "What happens when it sends an event", //
        SC_FIELD_LIST(links, sc_link, "In the order written", .record = &sc_link_type));

typedef struct sc_queued_call {
    sc_name action;
    sc_call call;
    uint32_t wait;
} sc_queued_call;
SC_DECLARE_TYPE(sc_queued_call);
SC_TYPE(sc_queued_call, "A call that is still to be made", //
        SC_FIELD(action, "What to do"), SC_FIELD(call, "To what", .record = &sc_call_type),
        SC_FIELD(wait, "Ticks to go"));

typedef struct sc_orphan_link {
    sc_entity sender, parent;
    sc_link link;
    sc_entity instigator;
} sc_orphan_link;
SC_DECLARE_TYPE(sc_orphan_link);
SC_TYPE(sc_orphan_link, "A link of something just destroyed", //
        SC_FIELD(sender, "Whose it was"), SC_FIELD(parent, "What that was attached to"),
        SC_FIELD(link, "The link", .record = &sc_link_type),
        SC_FIELD(instigator, "Who threw, fired or set off the sender"));

typedef struct sc_agenda {
    sc_list errands; // the queued calls: saves know them by this name
    sc_list orphans, index;
} sc_agenda;
SC_TYPE(sc_agenda, "What the wiring has still to do", //
        SC_FIELD_LIST(errands, sc_queued_call, "In the order asked for", .record = &sc_queued_call_type),
        SC_FIELD_LIST(orphans, sc_orphan_link, "Kept until the wiring next runs",
                      .record = &sc_orphan_link_type),
        SC_FIELD_LIST(index, uint64_t, "The orphans in order of sender, while the wiring runs"));

// ---- Actions and targets

const sc_action *sc_find_action(const sc_world *world, const char *name) {
    const sc_action *found = NULL;
    for (const sc_part *const *part = sc_world_parts(world); *part; part++) {
        for (const sc_action *action = (*part)->actions; action && action->name; action++) {
            if (sc_equal_ignoring_case(action->name, name)) found = action;
        }
    }
    return found;
}

const char *sc_likely_action(const sc_world *world, const char *name) {
    sc_guess guess = {.typed = name};
    for (const sc_part *const *part = sc_world_parts(world); *part; part++) {
        for (const sc_action *action = (*part)->actions; action && action->name; action++) {
            sc_guess_consider(&guess, action->name);
        }
    }
    return guess.best;
}

// A wrapper's object answers to the wrapper's name, as it does in sc_finder_find; but only once.
static sc_entity answer_to(const sc_world *world, sc_entity entity, const char *pattern) {
    if (sc_in_prefab(world, entity)) return SC_NO_ENTITY;
    while (sc_has(world, entity, sc_wrapper)) {
        entity = sc_first_child(world, entity);
        if (sc_matches(pattern, sc_name_of(world, entity))) return SC_NO_ENTITY;
    }
    return entity;
}

static void visit_matches(const sc_world *world, sc_target target, void (*visit)(void *, sc_entity),
                          void *context) {
    const char *pattern = sc_text(world, target.name);
    sc_named_entities named = {0};
    sc_find_named(world, target.entity, pattern, &named);
    SC_ITEMS(entity, named) {
        sc_entity match = answer_to(world, *entity, pattern);
        if (match.generation) visit(context, match);
    }
    SC_RELEASE(named);
}

void sc_visit_targets(const sc_world *world, sc_target target, sc_entity sender, sc_entity other,
                      void (*visit)(void *context, sc_entity entity), void *context) {
    sc_entity single = SC_NO_ENTITY;
    switch (target.aim) {
    case SC_AIM_OBJECT: single = target.entity; break;
    case SC_AIM_SELF: single = sender; break;
    case SC_AIM_OTHER: single = other; break;
    case SC_AIM_PARENT: single = sc_parent_of(world, sender); break;
    case SC_AIM_PATTERN: visit_matches(world, target, visit, context); break;
    case SC_AIM_CHILDREN:
        SC_CHILDREN(world, child, sender) visit(context, child);
        break;
    }
    if (sc_exists(world, single)) visit(context, single);
}

static void make_call(sc_world *world, const sc_action *action, const sc_call *call) {
    if (!sc_exists(world, call->target)) return;
    if (action->needs && !sc_read_type(world, call->target, action->needs)) return;
    if (action->run) {
        action->run(world, call);
    } else {
        sc_send(world, sc_acted, call->target, call->sender, sc_intern(world, action->name), call->number,
                call->text);
    }
}

static void enqueue(sc_world *world, sc_queued_call queued) {
    *sc_list_push(world, &sc_singleton(world, sc_agenda)->errands, sc_queued_call) = queued;
}

// The cache is the set of unknown actions that have been reported.
void *sc_create_wiring_cache(sc_world *world) {
    sc_nav_set_door_finder(world, sc_find_automatic_doors);
    return SC_NEW(sc_map, 1);
}

void sc_destroy_wiring_cache(void *cache) {
    sc_map_release(cache);
    free(cache);
}

static void warn_of_unknown_action(sc_world *world, sc_entity target, const char *name) {
    sc_map *warned = sc_cache_of(world, &sc_gameplay_part);
    uint64_t key = sc_name_for(name).hash;
    if (sc_map_get(warned, key) != SC_ABSENT) return;
    sc_map_set(warned, key, 1);
    sc_warn_about(world, target, "wiring", sc_likely_action(world, name), "sc_act: there is no action \"%s\"",
                  name);
}

void sc_act(sc_world *world, const char *action, sc_call call, float delay) {
    const sc_action *found = sc_find_action(world, action);
    if (!found) {
        warn_of_unknown_action(world, call.target, action);
    } else if (delay > 0) {
        enqueue(world, (sc_queued_call){sc_intern(world, found->name), call, sc_ticks_in(delay)});
    } else {
        make_call(world, found, &call);
    }
}

// ---- From events to queued calls

typedef struct firing {
    sc_world *world;
    sc_queued_call queued;
    const sc_type *needs;
    uint32_t load;
} firing;

static void take_first_as_object(void *context, sc_entity entity) {
    sc_call *call = context;
    if (!call->object.generation) call->object = entity;
}

static void enqueue_for_target(firing *fired, sc_entity target) {
    fired->queued.call.target = target;
    if (sc_singleton(fired->world, sc_agenda)->errands.count >= MOST_CALLS) fired->load = MOST_CALLS;
    if (++fired->load <= MOST_CALLS) enqueue(fired->world, fired->queued);
}

// An instance that cannot take the action passes it on, as a doorway does to its two leaves.
static void enqueue_for_match(void *context, sc_entity target) {
    firing *fired = context;
    const sc_world *world = fired->world;
    if (!fired->needs || sc_read_type(world, target, fired->needs)) {
        enqueue_for_target(fired, target);
    } else if (sc_has(world, target, sc_instance)) {
        SC_FAMILY(world, member, target) {
            if (sc_read_type(world, member, fired->needs)) enqueue_for_target(fired, member);
        }
    }
}

// Takes and returns the link by value, because the list that holds it moves when the agenda grows.
static sc_link fire(sc_world *world, sc_link link, sc_entity sender, sc_entity other, sc_entity instigator) {
    sc_call call = {
        .sender = sender, .other = other, .number = link.number, .text = link.text, .instigator = instigator};
    sc_visit_targets(world, link.object, sender, other, take_first_as_object, &call);

    const sc_action *action = sc_find_action(world, sc_text(world, link.action));
    firing fired = {world,
                    {link.action, call, link.delay},
                    action ? action->needs : NULL,
                    link.last_tick == sc_now(world) ? link.load : 0};
    sc_visit_targets(world, link.target, sender, other, enqueue_for_match, &fired);
    link.last_tick = sc_now(world);
    link.load = fired.load;
    if (link.load > MOST_CALLS) {
        sc_warn_about(
            world, sender, "wiring", NULL,
            "on.%s: the link to \"%s\" made it over %d actions at once, and was cut; is it in a loop?",
            sc_text(world, link.event), sc_text(world, link.target.name), MOST_CALLS);
        link.event = (sc_name){0};
    }
    return link;
}

// Whether the event sets the link off. A built-in event does not if a game's event has taken its name.
static bool listens_for(const sc_world *world, const sc_link *link, const sc_type *event) {
    const char *name = sc_type_name(event);
    return sc_name_is(link->event, name) && sc_find_event(world, name) == event;
}

// Each word of the index holds a sender's index above the number of one of its orphans.
static void index_orphans(sc_world *world, sc_agenda *agenda) {
    uint32_t count = agenda->orphans.count;
    uint64_t *words = sc_list_append(world, &agenda->index, sizeof *words, 2 * count);
    const sc_orphan_link *orphans = sc_list_read(world, agenda->orphans, sc_orphan_link);
    for (uint32_t i = 0; i < count; i++) words[i] = (uint64_t)orphans[i].sender.index << 32 | i;
    sc_sort_words(words, count, words + count);
    agenda->index.count = count;
}

static uint32_t first_orphan_of(const sc_world *world, sc_list index, sc_entity sender) {
    uint32_t low = 0, high = index.count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (sc_list_read(world, index, uint64_t)[middle] >> 32 < sender.index) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

static void fire_orphans(sc_world *world, sc_entity sender, sc_entity other, const sc_type *event) {
    const sc_agenda *agenda = sc_read(world, SC_WORLD_ENTITY, sc_agenda);
    if (!agenda) return;
    for (uint32_t i = first_orphan_of(world, agenda->index, sender); i < agenda->index.count; i++) {
        uint32_t number = (uint32_t)sc_list_read(world, agenda->index, uint64_t)[i];
        sc_orphan_link orphan = sc_list_read(world, agenda->orphans, sc_orphan_link)[number];
        if (orphan.sender.index != sender.index) return;
        if (!sc_same(orphan.sender, sender) || !listens_for(world, &orphan.link, event)) continue;

        if (orphan.link.target.aim == SC_AIM_PARENT)
            orphan.link.target = (sc_target){.entity = orphan.parent};
        fire(world, orphan.link, sender, other, orphan.instigator);
    }
}

static void dispatch_event(void *context, const sc_any_event *event) {
    sc_world *world = context;
    sc_entity sender = event->entity.generation ? event->entity : SC_WORLD_ENTITY;
    if (!sc_exists(world, sender)) {
        fire_orphans(world, sender, event->other, event->type);
        return;
    }
    const sc_wiring *wiring = sc_read(world, sender, sc_wiring);
    for (uint32_t i = 0; wiring && i < wiring->links.count; i++) {
        sc_link link = sc_list_read(world, wiring->links, sc_link)[i];
        if (!listens_for(world, &link, event->type)) continue;
        link = fire(world, link, sender, event->other, sc_instigator_of(world, sender));
        sc_list_get(world, sc_get(world, sender, sc_wiring)->links, sc_link)[i] = link;
    }
}

void sc_keep_last_links(sc_world *world, sc_entity entity) {
    const sc_wiring *wiring = sc_read(world, entity, sc_wiring);
    for (uint32_t i = 0; wiring && i < wiring->links.count; i++) {
        sc_orphan_link orphan = {entity, sc_parent_of(world, entity),
                                 sc_list_read(world, wiring->links, sc_link)[i],
                                 sc_instigator_of(world, entity)};
        *sc_list_push(world, &sc_singleton(world, sc_agenda)->orphans, sc_orphan_link) = orphan;
    }
}

// ---- From queued calls to actions

static void run_due_calls(sc_world *world, sc_agenda *agenda) {
    uint32_t old_count = agenda->errands.count, kept = 0;
    for (uint32_t i = 0; i < agenda->errands.count; i++) {
        sc_queued_call queued = sc_list_read(world, agenda->errands, sc_queued_call)[i];
        if (queued.wait > 0 || i >= old_count) {
            queued.wait -= queued.wait > 0;
            sc_list_get(world, agenda->errands, sc_queued_call)[kept++] = queued;
            continue;
        }
        // A save may name an action that the game no longer has.
        const sc_action *action = sc_find_action(world, sc_text(world, queued.action));
        if (action) make_call(world, action, &queued.call);
    }
    agenda->errands.count = kept;
}

void sc_run_wiring(sc_world *world) {
    sc_agenda *agenda = sc_singleton(world, sc_agenda);
    agenda->index.count = 0;
    if (agenda->orphans.count) index_orphans(world, agenda);
    sc_visit_events(world, dispatch_event, world);
    agenda->orphans.count = agenda->index.count = 0;
    run_due_calls(world, agenda);
}
