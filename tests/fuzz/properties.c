// Fuzzes properties and wiring. An input is a .gltf file, and a mutation changes the extras of one object.
#include "base/text.h"
#include "fuzz.h"
#include "level/value.h"

#include <scoria/gameplay.h>

// All that a level can say, from the engine's own tables.
typedef struct property {
    const char *key;
    const sc_field *field; // NULL for a component or a switch
} property;

static struct {
    SC_ARRAY(property) properties;
    SC_ARRAY(const char *) events;
    SC_ARRAY(const sc_action *) actions;
    sc_arena arena;
} language;

#define ANY(random, array) (array).items[sc_random_below(random, (array).count)]

static void learn_type(const sc_type *type) {
    SC_PUSH(language.properties, (property){sc_type_name(type), NULL});
    for (uint32_t i = 0; i < type->field_count; i++) {
        const sc_field *field = &type->fields[i];
        const char *key = sc_arena_format(&language.arena, "%s.%s", sc_type_name(type), field->name);
        if (field->property) SC_PUSH(language.properties, (property){key, field});
    }
}

static void learn_language(const sc_world *world) {
    static const char *const others[] = {"enabled",         "visible",       "prefab",         "scoria.size",
                                         "scoria.instance", "scoria.helper", "scoria.exported"};
    for (size_t i = 0; i < SC_COUNT(others); i++) SC_PUSH(language.properties, (property){others[i], NULL});
    for (const sc_type *const *type = sc_world_types(world); *type; type++) learn_type(*type);
    for (const sc_type *const *event = sc_world_events(world); *event; event++)
        SC_PUSH(language.events, sc_arena_format(&language.arena, "on.%s", sc_type_name(*event)));
    for (const sc_part *const *part = sc_world_parts(world); *part; part++) {
        for (const sc_action *action = (*part)->actions; action && action->name; action++)
            SC_PUSH(language.actions, action);
    }
}

static void sow(void) {
    learn_language(yard());
    add_seed_file(FORMATS "yard.gltf");
    add_seed_file(SEEDS "rooms.gltf");
    add_seed_file(SEEDS "fight.gltf");
    add_words("; : , * [ ] ( ) . e - after self other true .001");
}

static json_t *any_node(const json_t *nodes, sc_random *random) {
    return json_array_get(nodes, sc_random_below(random, (uint32_t)json_array_size(nodes)));
}

static const char *any_target(const json_t *nodes, sc_random *random) {
    static const char *const words[] = {"self", "parent", "children", "other", "*", "level.gltf", ""};
    const char *name = json_string_value(json_object_get(any_node(nodes, random), "name"));
    return name && sc_random_below(random, 2) ? name : ONE_OF(random, words);
}

static json_t *any_value(const sc_field *field, const json_t *nodes, sc_random *random) {
    if (!field || field->kind == SC_KIND_BOOL) return json_boolean(sc_random_below(random, 4));
    if (field->kind > SC_KIND_QUAT) return json_string(any_target(nodes, random));
    json_t *numbers = json_array();
    uint32_t count =
        sc_numbers_in(field->kind) * (field->form == SC_FORM_LIST ? sc_random_below(random, 4) : 1);
    while (count-- > 0) {
        double number = awkward_number(random);
        if (field->range[0] < field->range[1])
            number = SC_MIN(SC_MAX(number, field->range[0]), field->range[1]);
        json_array_append_new(numbers, json_real(number));
    }
    return numbers;
}

static json_t *any_wire(const char *before, const json_t *nodes, sc_random *random) {
    const sc_action *action = ANY(random, language.actions);
    sc_bytes text = {0};
    sc_bytes_print(&text, "%s; %s: %s ", before ? before : "", any_target(nodes, random), action->name);
    if (action->takes == SC_TAKES_NUMBER) sc_bytes_print(&text, "%g", awkward_number(random));
    if (action->takes >= SC_TAKES_OBJECT) sc_bytes_print(&text, "%s", any_target(nodes, random));
    if (sc_random_below(random, 4) == 0) sc_bytes_print(&text, " after 0.02");
    json_t *wire = json_string((const char *)text.items);
    SC_RELEASE(text);
    return wire;
}

static void change_extras(json_t *extras, const json_t *nodes, bool of_the_scene, sc_random *random) {
    uint32_t way = sc_random_below(random, 8);
    if (of_the_scene && way > 0) way = 1; // its `begin` is the surest way to have an action carried out
    if (way == 1 || way == 2) {
        const char *event = of_the_scene ? "on.begin" : ANY(random, language.events);
        json_object_set_new(extras, event,
                            any_wire(json_string_value(json_object_get(extras, event)), nodes, random));
        return;
    }
    const property added = ANY(random, language.properties);
    json_t *key = way == 3 ? mutated_string(added.key) : json_string(added.key);
    json_object_set_new(extras, json_string_value(key), any_value(added.field, nodes, random));
    json_decref(key);
}

static void change_an_object(json_t *json, sc_random *random) {
    const json_t *nodes = json_object_get(json, "nodes");
    if (json_array_size(nodes) == 0) return;
    bool of_the_scene = sc_random_below(random, 4) == 0;
    json_t *owner =
        of_the_scene ? json_array_get(json_object_get(json, "scenes"), 0) : any_node(nodes, random);
    if (!json_object_get(owner, "extras")) json_object_set_new(owner, "extras", json_object());
    change_extras(json_object_get(owner, "extras"), nodes, of_the_scene, random);
}

// Several changes at once, since loading a level takes far longer than making them.
static size_t mutate(uint8_t *data, size_t size, size_t room, sc_random *random) {
    if (sc_random_below(random, 4) == 0) return mutate_json(data, size, room, random);
    json_t *json = json_loadb((const char *)data, size, 0, NULL);
    for (uint32_t changes = 1 + sc_random_below(random, 8); changes > 0; changes--)
        change_an_object(json, random);
    return replace_with_json(data, size, room, json);
}

static void run(const uint8_t *data, size_t size) { play_file("level.gltf", data, size); }

const fuzzer properties_fuzzer = {"properties", sow, run, mutate};
