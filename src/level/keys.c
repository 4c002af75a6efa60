// Parses the names of custom properties, and suggests the likely spelling of those that mean nothing.
#include "level/keys.h"

#include "base/text.h"
#include "level/players.h"
#include "level/value.h"
#include "world/save/derived.h"

const sc_switch sc_switches[SC_SWITCH_COUNT] = {
    {"enabled", SC_KEY_ENABLED, true,
     "False: the object and its children take no part until they are enabled"},
    {"visible", SC_KEY_VISIBLE, true, "False: the object and its children are not drawn, but stay solid"},
    {"prefab", SC_KEY_PREFAB, false,
     "True: the object and its children are kept out of the level, to be spawned"},
};

const sc_field *sc_first_property(const sc_type *type) {
    for (uint32_t i = 0; i < type->field_count; i++) {
        if (type->fields[i].property) return &type->fields[i];
    }
    return NULL;
}

bool sc_is_built_in(const sc_type *type) { return strcmp(type->tag, sc_type_name(type)) != 0; }

// The flow is known only by its tag, since the gameplay comes after this module.
bool sc_is_for_the_scene(const sc_type *type) {
    return type == &sc_level_type || strcmp(type->tag, "sc_flow") == 0;
}

bool sc_is_offered(const sc_world *world, const sc_type *type) {
    static const sc_type *const marks[] = {&sc_disabled_type, &sc_prefab_type,   &sc_instance_type,
                                           &sc_wrapper_type,  &sc_unplaced_type, &sc_derived_type};
    for (size_t i = 0; i < SC_COUNT(marks); i++) {
        if (type == marks[i]) return false;
    }
    if (sc_find_type(world, sc_type_name(type)) != type) return false;
    return !sc_is_built_in(type) || type->field_count == 0 || sc_first_property(type);
}

static const char *suggest(sc_keys *keys, const char *spelling) {
    return sc_arena_format(&keys->arena, "unknown property; did you mean \"%s\"?", spelling);
}

static const char *full_name(sc_keys *keys, const sc_type *type, const char *field) {
    return sc_arena_format(&keys->arena, "%s.%s", sc_type_name(type), field);
}

static const char *guess_field(const sc_type *type, const char *typed) {
    sc_guess guess = {.typed = typed};
    for (uint32_t i = 0; i < type->field_count; i++) {
        if (type->fields[i].property) sc_guess_consider(&guess, type->fields[i].name);
    }
    return guess.best;
}

// The likely spelling of a key with a dot, such as "helth.max".
static const char *guess_dotted(sc_keys *keys, const char *head, const char *tail) {
    sc_guess guess = {.typed = head};
    for (const sc_type *const *type = sc_world_types(keys->world); *type; type++) {
        sc_guess with_this = guess;
        sc_guess_consider(&with_this, sc_type_name(*type));
        if (with_this.best != guess.best && sc_is_offered(keys->world, *type)) guess = with_this;
    }
    if (!guess.best) return NULL;
    const sc_type *type = sc_find_type(keys->world, guess.best);
    const char *field = guess_field(type, tail);
    return full_name(keys, type, field ? field : tail);
}

static void list_spellings(sc_keys *keys) {
    for (size_t i = 0; i < SC_SWITCH_COUNT; i++) SC_PUSH(keys->spellings, sc_switches[i].name);
    for (const sc_type *const *type = sc_world_types(keys->world); *type; type++) {
        if (!sc_is_offered(keys->world, *type)) continue;
        SC_PUSH(keys->spellings, sc_type_name(*type));
        for (uint32_t i = 0; i < (*type)->field_count; i++) {
            const sc_field *field = &(*type)->fields[i];
            if (field->property) SC_PUSH(keys->spellings, full_name(keys, *type, field->name));
        }
    }
    for (const sc_type *const *event = sc_world_events(keys->world); *event; event++)
        SC_PUSH(keys->spellings, sc_arena_format(&keys->arena, "on.%s", sc_type_name(*event)));
}

// The likely spelling of a key without a dot, such as "triger", "health_max" or "on enter".
static const char *guess_plain(sc_keys *keys, const char *typed) {
    if (keys->spellings.count == 0) list_spellings(keys);
    sc_guess guess = {.typed = typed};
    SC_ITEMS(spelling, keys->spellings) sc_guess_consider(&guess, *spelling);
    return guess.best;
}

// A field that cannot be set still adds its component.
static sc_property_key read_field(sc_keys *keys, const sc_type *type, const char *name) {
    sc_property_key key = {.kind = SC_KEY_FIELD, .type = type};
    for (uint32_t i = 0; i < type->field_count; i++) {
        if (!sc_equal_ignoring_case(name, type->fields[i].name)) continue;
        if (type->fields[i].property) key.field = &type->fields[i];
        if (!key.field) key.complaint = "the game sets this field; a level cannot";
        return key;
    }
    const char *likely = guess_field(type, name);
    key.complaint = likely ? suggest(keys, full_name(keys, type, likely))
                           : sc_arena_format(&keys->arena, "%s has no such property", sc_type_name(type));
    return key;
}

static sc_property_key read_key(sc_keys *keys, const char *typed) {
    char *head = sc_trimmed(&keys->arena, typed), *tail = strchr(head, '.');
    if (tail) {
        *tail = '\0';
        tail = sc_trimmed(&keys->arena, tail + 1);
        head = sc_trimmed(&keys->arena, head);
    }

    const sc_type *type = sc_find_type(keys->world, head);
    if (type && sc_is_offered(keys->world, type))
        return tail ? read_field(keys, type, tail)
                    : (sc_property_key){.kind = SC_KEY_COMPONENT, .type = type};
    if (tail && sc_equal_ignoring_case(head, "on")) {
        for (char *c = tail; *c; c++) *c = (char)(*c >= 'A' && *c <= 'Z' ? *c - 'A' + 'a' : *c);
        return (sc_property_key){.kind = SC_KEY_WIRING, .event = tail};
    }
    for (size_t i = 0; !tail && i < SC_SWITCH_COUNT; i++) {
        if (sc_equal_ignoring_case(head, sc_switches[i].name))
            return (sc_property_key){.kind = sc_switches[i].kind};
    }
    const char *likely = tail ? guess_dotted(keys, head, tail) : guess_plain(keys, head);
    return (sc_property_key){.complaint = likely ? suggest(keys, likely) : NULL,
                             .looks_bare = likely && !strchr(likely, '.')};
}

sc_property_key sc_keys_read(sc_keys *keys, const char *typed) {
    uint64_t hash = sc_name_for(typed).hash;
    uint32_t index = sc_map_get(&keys->indices, hash);
    if (index != SC_ABSENT) return keys->known.items[index];
    sc_property_key key = read_key(keys, typed);
    sc_map_set(&keys->indices, hash, keys->known.count);
    SC_PUSH(keys->known, key);
    return key;
}

void sc_keys_release(sc_keys *keys) {
    sc_map_release(&keys->indices);
    SC_RELEASE(keys->known);
    SC_RELEASE(keys->spellings);
    sc_arena_release(&keys->arena);
}
