// Applies an object's custom properties to its entity, and warns of those that have no effect.
#include "level/properties.h"

#include "base/text.h"
#include "level/objects.h"
#include "level/value.h"

// One property that is being applied.
typedef struct setting {
    sc_entity owner;  // the object that carries it
    sc_entity target; // the one that gets it
    const sc_property *property;
    sc_property_key key;
    const char *text; // trimmed
} setting;

const char *sc_property_text(const sc_property *properties, const char *key) {
    for (; properties && properties->key; properties++) {
        if (strcmp(properties->key, key) == 0) return properties->text;
    }
    return NULL;
}

bool sc_is_outside_collection(const sc_world *world, sc_entity entity) {
    const sc_source *source = sc_read(world, entity, sc_source);
    const sc_model *model = source ? sc_library_model(sc_world_library(world), source->model) : NULL;
    return model && sc_property_text(model->nodes[source->node].properties, SC_NOTE_CHILD);
}

// Colliders and triggers are known only by their tags, since the physics comes after this module.
static bool has_tag(const sc_type *type, const char *tag) { return type && strcmp(type->tag, tag) == 0; }

static bool is_trigger(const sc_world *world, sc_entity entity) {
    const sc_type *type = sc_find_type(world, "trigger");
    return has_tag(type, "sc_trigger") && sc_read_type(world, entity, type);
}

static void warn(sc_setter *setter, const setting *set, const char *kind, const char *cause) {
    const char *name = sc_name_of(setter->world, set->owner);
    sc_warnings *warnings = sc_world_warnings(setter->world);
    if (sc_same(set->owner, SC_WORLD_ENTITY))
        sc_warn(warnings, kind, "", "%s: the scene: %s: %s", setter->file, set->property->key, cause);
    else
        sc_warn(warnings, kind, name, "%s: object \"%s\": %s: %s", setter->file, name, set->property->key,
                cause);
}

// An instance of a collection with one object at its root passes properties on to that object: all of them
// if it is a wrapper, and otherwise those of components that the object has.
static sc_entity target_of(const sc_world *world, sc_entity owner, sc_property_key key) {
    if (sc_has(world, owner, sc_wrapper)) return target_of(world, sc_first_child(world, owner), key);
    if (!key.type || !sc_has(world, owner, sc_instance)) return owner;
    sc_entity child = sc_first_child(world, owner);
    bool alone = child.generation && !sc_next_sibling(world, child).generation;
    return alone && sc_read_type(world, child, key.type) ? child : owner;
}

static bool is_switched_off(const sc_setter *setter, const sc_type *type) {
    SC_ITEMS(off, setter->switched_off) {
        if (*off == type) return true;
    }
    return false;
}

// `health = false` leaves the component off, wherever it stands among the object's properties.
static void begin_object(sc_setter *setter, const sc_property *property) {
    setter->switched_off.count = setter->fields_set.count = 0;
    setter->shares_collider = sc_property_text(property, SC_NOTE_INSTANCE);
    for (; property && property->key; property++) {
        sc_property_key key = sc_keys_read(&setter->keys, property->key);
        if (has_tag(key.type, "sc_trigger")) setter->shares_collider = false; // the collider is the trigger's
        if (key.kind != SC_KEY_COMPONENT || is_switched_off(setter, key.type)) continue;
        bool on;
        if (sc_parse_bool(sc_trimmed(&setter->texts, property->text), &on) && !on)
            SC_PUSH(setter->switched_off, key.type);
    }
}

// Add-ons for other engines write a type's name and a value in words, such as Collider = Capsule(0.5).
static bool is_for_another_engine(const setting *set) {
    char initial = set->property->key[0];
    return initial >= 'A' && initial <= 'Z' && !sc_parse_number(set->text, &(double){0}) &&
           !sc_parse_bool(set->text, &(bool){false});
}

static bool set_component(sc_setter *setter, const setting *set, sc_error *error) {
    const sc_type *type = set->key.type;
    bool on;
    if (!sc_parse_bool(set->text, &on)) {
        if (is_for_another_engine(set)) {
            warn(setter, set, "add-on", "ignored as another add-on's, since it is neither true nor false");
            return true;
        }
        const sc_field *field = sc_first_property(type);
        if (!field) return sc_fail(error, "a component by itself is true or false");
        return sc_fail(error, "a component by itself is true or false; did you mean %s.%s?",
                       sc_type_name(type), field->name);
    }
    if (is_switched_off(setter, type))
        sc_remove_type(setter->world, set->target, type);
    else
        sc_add_type(setter->world, set->target, type);
    return true;
}

// A name that means nothing draws a warning. For a joint it is an error, since no end means the level.
static bool find_object(sc_setter *setter, const setting *set, sc_entity *object, sc_error *error) {
    *object = SC_NO_ENTITY;
    if (!*set->text) return true;
    sc_found found = sc_finder_find(setter->finder, set->owner, set->text);
    if (found.count > 0) {
        *object = found.items[0];
        return true;
    }

    const char *likely = sc_finder_guess(setter->finder, set->text);
    char *cause = likely ? sc_format("no object is named \"%s\"; did you mean \"%s\"?", set->text, likely)
                         : sc_format("no object is named \"%s\"", set->text);
    bool is_needed = has_tag(set->key.type, "sc_joint");
    if (is_needed)
        sc_fail(error, "%s", cause);
    else
        warn(setter, set, "wiring", cause);
    free(cause);
    return !is_needed;
}

static void warn_if_contradicted(sc_setter *setter, const setting *set) {
    SC_ITEMS(earlier, setter->fields_set) {
        if (earlier->field != set->key.field) continue;
        const sc_property *other = earlier->by;
        earlier->by = set->property;
        if (strcmp(other->text, set->property->text) == 0) return;
        char *cause = sc_format("also set by \"%s\", to %s; using %s", other->key, other->text, set->text);
        warn(setter, set, "property", cause);
        free(cause);
        return;
    }
    SC_PUSH(setter->fields_set, (sc_field_set){set->key.field, set->property});
}

static bool set_field(sc_setter *setter, const setting *set, sc_error *error) {
    if (is_switched_off(setter, set->key.type)) return true;
    char *component = sc_add_type(setter->world, set->target, set->key.type);
    const sc_field *field = set->key.field;
    if (!field) return true;

    warn_if_contradicted(setter, set);
    if (field->kind != SC_KIND_ENTITY || field->form != SC_FORM_SINGLE)
        return sc_parse_field(setter->world, field, set->text, component + field->offset, error);
    return find_object(setter, set, (sc_entity *)(component + field->offset), error);
}

static void set_wiring(sc_world *world, const setting *set) {
    const sc_on_text wiring = {sc_intern(world, set->key.event), sc_intern(world, set->text)};
    sc_on *on = sc_add(world, set->target, sc_on);
    for (uint32_t i = 0; !sc_same(set->owner, set->target) && i < on->texts.count; i++) {
        sc_on_text *overridden = &sc_list_get(world, on->texts, sc_on_text)[i];
        if (!sc_same_name(overridden->event, wiring.event)) continue;
        *overridden = wiring;
        return;
    }
    *sc_list_push(world, &on->texts, sc_on_text) = wiring;
}

static bool set_switch(sc_world *world, const setting *set, sc_error *error) {
    bool on;
    if (!sc_parse_bool(set->text, &on)) return sc_fail(error, "not true or false");
    if (set->key.kind == SC_KEY_VISIBLE) sc_add(world, set->target, sc_visible)->shown = on;
    if (set->key.kind == SC_KEY_ENABLED) sc_set_enabled(world, set->target, on);
    if (set->key.kind == SC_KEY_PREFAB && on) sc_make_prefab(world, set->owner);
    return true;
}

// Why the property has no effect where it is, or NULL. The scene takes wiring, `level`, `flow` and a game's
// own types.
static const char *misplacement(const setting *set) {
    const sc_type *type = set->key.type;
    bool of_the_scene = type && sc_is_for_the_scene(type);
    if (!sc_same(set->owner, SC_WORLD_ENTITY))
        return of_the_scene ? "this belongs on the scene, not on an object" : NULL;
    bool of_the_game = type && !sc_is_built_in(type);
    bool fits = set->key.kind == SC_KEY_WIRING || of_the_scene || of_the_game;
    return fits ? NULL : "this belongs on an object, not on the scene";
}

static bool set_on_target(sc_setter *setter, const setting *set, sc_error *error) {
    switch (set->key.kind) {
    case SC_KEY_COMPONENT: return set_component(setter, set, error);
    case SC_KEY_FIELD: return set_field(setter, set, error);
    case SC_KEY_WIRING: set_wiring(setter->world, set); return true;
    default: return set_switch(setter->world, set, error);
    }
}

// Lists the meshes and other colliders below an instance, except triggers.
static void list_solids(const sc_world *world, sc_entity parent, const sc_type *collider,
                        sc_entity_list *solids) {
    SC_CHILDREN(world, child, parent) {
        if (sc_is_outside_collection(world, child)) continue;
        bool solid = sc_has(world, child, sc_appearance) || sc_read_type(world, child, collider);
        if (solid && !is_trigger(world, child)) SC_PUSH(*solids, child);
        list_solids(world, child, collider, solids);
    }
}

static bool set_on_solids(sc_setter *setter, setting *set, sc_error *error) {
    sc_entity_list solids = {0};
    list_solids(setter->world, set->owner, set->key.type, &solids);
    if (solids.count == 0) SC_PUSH(solids, set->target);
    bool applied = true;
    for (uint32_t i = 0; applied && i < solids.count; i++) {
        set->target = solids.items[i];
        applied = set_on_target(setter, set, error);
    }
    SC_RELEASE(solids);
    return applied;
}

static bool apply(sc_setter *setter, setting *set, sc_error *error) {
    set->text = sc_trimmed(&setter->texts, set->property->text);
    if (set->key.looks_bare && is_for_another_engine(set)) return true;
    if (set->key.complaint) warn(setter, set, "property", set->key.complaint);
    if (set->key.kind == SC_KEY_FOREIGN) return true;
    const char *misplaced = misplacement(set);
    if (misplaced) {
        warn(setter, set, "property", misplaced);
        return true;
    }

    set->target = target_of(setter->world, set->owner, set->key);
    if (setter->shares_collider && has_tag(set->key.type, "sc_collider") &&
        !is_trigger(setter->world, set->target))
        return set_on_solids(setter, set, error);
    return set_on_target(setter, set, error);
}

bool sc_apply_properties(sc_setter *setter, sc_entity entity, const sc_property *properties,
                         sc_error *error) {
    begin_object(setter, properties);
    for (const sc_property *property = properties; property && property->key; property++) {
        setting set = {.owner = entity, .property = property};
        set.key = sc_keys_read(&setter->keys, property->key);
        if (apply(setter, &set, error)) continue;

        sc_fail_in(error, "%s = %.200s", property->key, property->text);
        if (sc_same(entity, SC_WORLD_ENTITY)) return sc_fail_in(error, "the scene");
        return sc_fail_in(error, "object \"%s\"", sc_name_of(setter->world, entity));
    }
    return true;
}

bool sc_carries_components(sc_setter *setter, const sc_property *properties) {
    begin_object(setter, properties);
    for (const sc_property *property = properties; property && property->key; property++) {
        sc_property_key key = sc_keys_read(&setter->keys, property->key);
        if (key.kind == SC_KEY_WIRING) return true;
        if (key.type && !is_switched_off(setter, key.type)) return true;
    }
    return false;
}

void sc_setter_release(sc_setter *setter) {
    sc_keys_release(&setter->keys);
    sc_finder_destroy(setter->finder);
    sc_arena_release(&setter->texts);
    SC_RELEASE(setter->switched_off);
    SC_RELEASE(setter->fields_set);
}
