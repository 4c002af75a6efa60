// Turns glTF `extras`, which hold Blender's custom properties, into keys and texts.
// {"health": {"max": 5}} becomes health.max = "5", and [0, 0, 3] becomes "0, 0, 3".
#include "base/text.h"
#include "import/gltf/parts.h"

typedef struct flattener {
    sc_gltf *gltf;
    sc_gltf_properties *list;
    uint32_t overriding; // how many at the start of the list take precedence
    sc_bytes key, text;
} flattener;

// Blender writes a pointer to an object, or to other data, as its name and type.
static const char *name_pointed_at(const json_t *value) {
    bool pointer = json_object_size(value) == 2 && json_is_string(json_object_get(value, "type"));
    return pointer ? json_string_value(json_object_get(value, "name")) : NULL;
}

static void print_value(sc_bytes *text, const json_t *value) {
    switch (json_typeof(value)) {
    case JSON_STRING: sc_bytes_print(text, "%s", json_string_value(value)); break;
    case JSON_REAL: sc_bytes_print(text, "%.15g", json_real_value(value)); break;
    case JSON_FALSE: sc_bytes_print(text, "false"); break;
    case JSON_TRUE: sc_bytes_print(text, "true"); break;
    case JSON_OBJECT: // an empty group still adds its component
        sc_bytes_print(text, "%s",
                       name_pointed_at(value)    ? name_pointed_at(value)
                       : json_object_size(value) ? "{...}"
                                                 : "true");
        break;
    case JSON_ARRAY:
        for (size_t i = 0; i < json_array_size(value); i++) {
            if (i > 0) sc_bytes_print(text, ", ");
            print_value(text, json_array_get(value, i));
        }
        break;
    default: sc_bytes_print(text, "null");
    }
}

static void add_property(flattener *flat, const json_t *value) {
    sc_gltf *gltf = flat->gltf;
    const char *key = (const char *)flat->key.items;
    for (uint32_t i = 0; i < flat->overriding; i++) {
        if (sc_equal_ignoring_case(flat->list->items[i].key, key)) return;
    }
    if (flat->list->count == SC_MOST_PROPERTIES)
        sc_gltf_fail(gltf, "it is over the limit of %d properties", SC_MOST_PROPERTIES);

    flat->text.count = 0;
    sc_bytes_print(&flat->text, "%s", "");
    print_value(&flat->text, value);
    if (!sc_gltf_spend(gltf, flat->key.count + flat->text.count + sizeof(sc_property), 2)) return;
    const char *text = sc_arena_text(&gltf->arena, (const char *)flat->text.items);
    SC_PUSH(*flat->list, (sc_property){sc_arena_text(&gltf->arena, key), text});
    gltf->has_properties = true;
}

// jansson bounds the depth of nesting, and so of this recursion.
static void flatten(flattener *flat, json_t *group) {
    const uint32_t prefix = flat->key.count;
    const char *name;
    json_t *value;
    json_object_foreach(group, name, value) {
        bool exporters_own = prefix == 0 && strcmp(name, "targetNames") == 0;
        if (!sc_gltf_spend(flat->gltf, 1, sizeof(sc_property) + strlen(name))) return;
        if (exporters_own || json_is_null(value)) continue;
        flat->key.count = prefix;
        sc_bytes_print(&flat->key, "%s%s", prefix ? "." : "", name);
        if (json_object_size(value) > 0 && !name_pointed_at(value))
            flatten(flat, value);
        else
            add_property(flat, value);
    }
}

void sc_gltf_gather_properties(sc_gltf *gltf, const json_t *json, sc_gltf_properties *list) {
    flattener flat = {.gltf = gltf, .list = list, .overriding = list->count};
    flatten(&flat, json_object_get(json, "extras"));
    SC_RELEASE(flat.key);
    SC_RELEASE(flat.text);
}

const sc_property *sc_gltf_finish_properties(sc_gltf *gltf, sc_gltf_properties *list) {
    if (list->count == 0) return NULL;
    SC_PUSH(*list, (sc_property){NULL, NULL});
    const sc_property *properties =
        sc_arena_copy(&gltf->arena, list->items, list->count, sizeof(sc_property));
    SC_RELEASE(*list);
    return properties;
}
