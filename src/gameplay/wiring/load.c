// Builds links from the text of wires: resolves each name, and warns of links that can never work.
#include "gameplay/wiring/wiring.h"

#include "base/text.h"
#include "gameplay/objects.h"

// Whether any object matches a name or pattern.
typedef struct name_lookup {
    bool exists;
    const char *likely; // the likely spelling, if none does
} name_lookup;

// Caches lookups for a batch of wires, since thousands may share one pattern or one misspelling.
typedef struct name_cache {
    sc_finder *finder;
    sc_map indices;
    SC_ARRAY(name_lookup) lookups;
} name_cache;

// The wire that is being read.
typedef struct wire {
    sc_world *world;
    name_cache *names;
    sc_entity sender;
    const char *event, *text;
} wire;

#define WARN(from, likely, format, ...)                                                             \
    sc_warn_about((from)->world, (from)->sender, "wiring", likely, "on.%s: " format, (from)->event, \
                  __VA_ARGS__)

// ---- Targets

static const char *const keywords[] = {[SC_AIM_SELF] = "self",
                                       [SC_AIM_PARENT] = "parent",
                                       [SC_AIM_CHILDREN] = "children",
                                       [SC_AIM_OTHER] = "other"};

static sc_aim keyword_aim(const char *name) {
    for (sc_aim aim = SC_AIM_SELF; aim <= SC_AIM_OTHER; aim++) {
        if (sc_equal_ignoring_case(name, keywords[aim])) return aim;
    }
    return SC_AIM_OBJECT;
}

static const char *likely_target(const wire *from, const char *name) {
    sc_guess guess = {.typed = name};
    const char *object = sc_finder_guess(from->names->finder, name);
    if (object) sc_guess_consider(&guess, object);
    for (sc_aim aim = SC_AIM_SELF; aim <= SC_AIM_OTHER; aim++) sc_guess_consider(&guess, keywords[aim]);
    return guess.best ? guess.best : object;
}

static name_lookup look_up(const wire *from, const char *name) {
    name_cache *names = from->names;
    uint64_t key = sc_name_for(name).hash;
    if (sc_map_get(&names->indices, key) == SC_ABSENT) {
        bool exists = sc_finder_find(names->finder, SC_NO_ENTITY, name).count > 0;
        sc_map_set(&names->indices, key, names->lookups.count);
        SC_PUSH(names->lookups, (name_lookup){exists, exists ? NULL : likely_target(from, name)});
    }
    return names->lookups.items[sc_map_get(&names->indices, key)];
}

// The innermost instance that holds both entities, or none.
static sc_entity shared_instance(const sc_world *world, sc_entity asker, sc_entity found) {
    for (sc_entity above = asker; above.generation; above = sc_parent_of(world, above)) {
        if (sc_has(world, above, sc_instance) && sc_is_within(world, found, above)) return above;
    }
    return SC_NO_ENTITY;
}

// The innermost instance around the sender in which the pattern fits something, or none.
static sc_entity scope_of_pattern(const wire *from, const char *pattern) {
    const sc_world *world = from->world;
    sc_found found = sc_finder_find(from->names->finder, from->sender, pattern);
    if (found.count == 0) return SC_NO_ENTITY;
    sc_entity match = found.items[0]; // or the object of a wrapper that is the match
    while (match.generation && !sc_matches(pattern, sc_name_of(world, match)))
        match = sc_parent_of(world, match);
    return shared_instance(world, from->sender, match);
}

static sc_entity member_named(const sc_world *world, sc_entity root, const char *name) {
    SC_FAMILY(world, member, root) {
        if (!sc_same(member, root) && !strcmp(sc_name_of(world, member), name)) return member;
    }
    return SC_NO_ENTITY;
}

// If the sender's instance has lost its object of that name, the search goes on outward, and ends in another
// instance of the same collection. That is known by its having a namesake of the sender.
static bool is_in_other_instance(const wire *from, sc_entity found, const char *name) {
    const sc_world *world = from->world;
    sc_entity own = sc_nearest_with(world, sc_parent_of(world, from->sender), &sc_instance_type);
    sc_entity other = sc_nearest_with(world, sc_parent_of(world, found), &sc_instance_type);
    if (!own.generation || !other.generation || sc_is_within(world, from->sender, other) ||
        sc_is_within(world, found, own))
        return false;
    if (strcmp(sc_name_of(world, found), name) != 0 ||
        !member_named(world, other, sc_name_of(world, from->sender)).generation)
        return false;

    const char *renamed = NULL;
    SC_FAMILY(world, member, own) {
        const char *candidate = sc_name_of(world, member);
        if (!renamed && !sc_same(member, own) && !member_named(world, other, candidate).generation)
            renamed = candidate;
    }
    WARN(from, renamed, "there is no object \"%s\" in its own instance, \"%s\"", name,
         sc_name_of(world, own));
    return true;
}

// Resolves a name. One that means a single object is bound now. Others are searched when the link fires,
// and so also reach what has been spawned since; seen from outside, the name of a prefab means its copies.
static sc_target target_of(const wire *from, const char *name, bool is_value) {
    sc_target target = {.aim = keyword_aim(name), .name = sc_intern(from->world, name)};
    if (target.aim != SC_AIM_OBJECT && !strcmp(name, keywords[target.aim])) return target;

    name_lookup known = look_up(from, name);
    if (!known.exists && target.aim != SC_AIM_OBJECT) return target;
    if (!known.exists) WARN(from, known.likely, "there is no object \"%s\"", name);

    target.aim = SC_AIM_PATTERN;
    if (!known.exists || strchr(name, '*')) {
        target.entity = scope_of_pattern(from, name);
        return target;
    }
    sc_found found = sc_finder_find(from->names->finder, from->sender, name);
    if (is_in_other_instance(from, found.items[0], name)) return (sc_target){.name = target.name};

    target.entity = shared_instance(from->world, from->sender, found.items[0]);
    bool means_copies = !is_value && !target.entity.generation && sc_in_prefab(from->world, found.items[0]);
    if (found.count == 1 && !means_copies) {
        target.aim = SC_AIM_OBJECT;
        target.entity = found.items[0];
    }
    return target;
}

// ---- Links that can never work

static bool can_take(const sc_world *world, sc_entity object, const sc_action *action) {
    if (!action->needs) return true;
    if (!sc_has(world, object, sc_instance)) return sc_read_type(world, object, action->needs);
    SC_FAMILY(world, member, object) {
        if (sc_read_type(world, member, action->needs)) return true;
    }
    return false;
}

static void check_target(const wire *from, sc_target target, const sc_action *action) {
    const sc_world *world = from->world;
    sc_entity object = target.aim == SC_AIM_OBJECT ? target.entity : SC_NO_ENTITY;
    if (target.aim == SC_AIM_SELF) object = from->sender;
    if (target.aim == SC_AIM_PARENT) {
        object = sc_parent_of(world, from->sender);
        if (!object.generation) WARN(from, NULL, "it has no parent to %s", action->name);
    }
    if (target.aim == SC_AIM_CHILDREN && !sc_first_child(world, from->sender).generation) {
        WARN(from, NULL, "it has no children to %s", action->name);
    }
    if (object.generation && !can_take(world, object, action)) {
        WARN(from, NULL, "\"%s\" cannot %s, because it has no %s", sc_title_of(world, object), action->name,
             sc_type_name(action->needs));
    }
}

static void check_sender(const wire *from, const sc_type *event) {
    static const struct {
        const sc_type *event, *component;
    } senders[] = {
        {&sc_enter_type, &sc_trigger_type},    {&sc_leave_type, &sc_trigger_type},
        {&sc_occupied_type, &sc_trigger_type}, {&sc_empty_type, &sc_trigger_type},
        {&sc_death_type, &sc_health_type},     {&sc_damage_type, &sc_health_type},
        {&sc_reach_type, &sc_counter_type},    {&sc_timeout_type, &sc_timer_type},
        {&sc_use_type, &sc_usable_type},       {&sc_fill_type, &sc_socket_type},
        {&sc_finish_type, &sc_exit_type},      {&sc_said_type, &sc_dialogue_type},
        {&sc_choose_type, &sc_choice_type},
    };
    for (size_t i = 0; i < SC_COUNT(senders); i++) {
        if (senders[i].event != event || sc_read_type(from->world, from->sender, senders[i].component))
            continue;
        WARN(from, NULL, "this never happens, because it has no %s", sc_type_name(senders[i].component));
    }
}

static const char *likely_event(const sc_world *world, const char *name) {
    sc_guess guess = {.typed = name};
    for (const sc_type *const *type = sc_world_events(world); *type; type++) {
        sc_guess_consider(&guess, sc_type_name(*type));
    }
    return guess.best;
}

// ---- Making links

static void add_link(const wire *from, const sc_type *event, const sc_clause *clause) {
    sc_world *world = from->world;
    const sc_action *action = clause->action;
    sc_link link = {.target = target_of(from, clause->target, false)};
    if (!action) WARN(from, sc_likely_action(world, clause->verb), "there is no action \"%s\"", clause->verb);
    if (!action || !event) return;

    check_target(from, link.target, action);
    link.event = sc_intern(world, sc_type_name(event));
    link.action = sc_intern(world, action->name);
    link.number = clause->number;
    link.delay = sc_ticks_in(clause->delay);
    if (action->takes == SC_TAKES_TEXT) link.text = sc_intern(world, clause->value);
    if (action->takes == SC_TAKES_OBJECT && *clause->value)
        link.object = target_of(from, clause->value, true);
    *sc_list_push(world, &sc_add(world, from->sender, sc_wiring)->links, sc_link) = link;
}

static bool add_links(const wire *from, sc_error *error) {
    char *copy = sc_format("%s", from->text), *next = copy;
    SC_ARRAY(sc_clause) clauses = {0};
    sc_clause read;
    bool valid;
    while ((valid = sc_read_clause(from->world, &next, &read, error)) && read.target) SC_PUSH(clauses, read);

    if (!valid) {
        sc_fail_in(error, "object \"%s\": on.%s = %.300s", sc_title_of(from->world, from->sender),
                   from->event, from->text);
    } else if (clauses.count) {
        const sc_type *event = sc_find_event(from->world, from->event);
        if (!event)
            WARN(from, likely_event(from->world, from->event), "there is no event \"%s\"", from->event);
        check_sender(from, event);
        SC_ITEMS(clause, clauses) add_link(from, event, clause);
    }
    SC_RELEASE(clauses);
    free(copy);
    return valid;
}

static void release(name_cache *names) {
    sc_finder_destroy(names->finder);
    sc_map_release(&names->indices);
    SC_RELEASE(names->lookups);
}

bool sc_wire(sc_world *world, sc_entity sender, const char *event, const char *text, sc_error *error) {
    SC_ASSERT(sc_exists(world, sender), "cannot wire on.%s to an entity that does not exist", event);
    name_cache names = {.finder = sc_finder_create(world)};
    wire from = {world, &names, sender, event, text};
    bool valid = add_links(&from, error);
    release(&names);
    return valid;
}

static bool wire_entity(sc_world *world, name_cache *names, sc_entity entity, sc_error *error) {
    const sc_on *on = sc_read(world, entity, sc_on);
    for (uint32_t i = 0; on && i < on->texts.count; i++) {
        sc_on_text typed = sc_list_read(world, on->texts, sc_on_text)[i];
        wire from = {world, names, entity, sc_text(world, typed.event), sc_text(world, typed.text)};
        if (!add_links(&from, error)) return false;
    }
    sc_remove(world, entity, sc_on);
    return true;
}

static bool any_text_waits(const sc_world *world) {
    SC_EACH_EVEN_DISABLED(world, entity, &sc_on_type) return true;
    return false;
}

bool sc_prepare_wiring(sc_world *world, const sc_entity *entities, uint32_t count, sc_error *error) {
    if (!any_text_waits(world)) return true;

    name_cache names = {.finder = sc_finder_create(world)};
    bool valid = wire_entity(world, &names, SC_WORLD_ENTITY, error);
    for (uint32_t i = 0; valid && i < count; i++) valid = wire_entity(world, &names, entities[i], error);
    if (valid) sc_warn_of_duplicates(world, names.finder, entities, count);
    release(&names);
    return valid;
}
