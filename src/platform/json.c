// Turns the result of the platform's JSON parser into a tree of sc_json_node.
#include "platform/json.h"

#include "base/text.h"

#ifdef __EMSCRIPTEN__
#include "platform/page.h"

_Static_assert(sizeof(sc_json_node) == 32, "web/library.js writes these nodes");

sc_json_node *sc_json_parse(const char *text, sc_error *error) {
    sc_json_node *root = sc_page_parse_json(text);
    if (!root) sc_fail(error, "the text is not valid JSON");
    return root;
}
#else
#include <jansson.h>

static const sc_json_kind KINDS[] = {
    [JSON_NULL] = SC_JSON_NULL,     [JSON_TRUE] = SC_JSON_BOOL,     [JSON_FALSE] = SC_JSON_BOOL,
    [JSON_REAL] = SC_JSON_NUMBER,   [JSON_STRING] = SC_JSON_STRING, [JSON_ARRAY] = SC_JSON_ARRAY,
    [JSON_OBJECT] = SC_JSON_OBJECT,
};

// jansson bounds the depth of nesting, and so of this recursion.
static sc_json_node *convert(const char *key, json_t *json) {
    sc_json_node *node = SC_NEW(sc_json_node, 1), **last = &node->first;
    node->kind = KINDS[json_typeof(json)];
    node->number = json_is_true(json) ? 1 : json_number_value(json);
    node->key = sc_format("%s", key);
    node->text = sc_format("%s", json_is_string(json) ? json_string_value(json) : "");
    json_t *child;
    size_t index;
    json_array_foreach(json, index, child) {
        *last = convert("", child);
        last = &(*last)->next;
    }
    json_object_foreach(json, key, child) {
        *last = convert(key, child);
        last = &(*last)->next;
    }
    return node;
}

sc_json_node *sc_json_parse(const char *text, sc_error *error) {
    json_error_t fault;
    json_t *json = json_loads(text, JSON_DECODE_INT_AS_REAL, &fault);
    if (!json) sc_fail(error, "line %d: %s", fault.line, fault.text);
    sc_json_node *root = json ? convert("", json) : NULL;
    json_decref(json);
    return root;
}
#endif

void sc_json_free(sc_json_node *root) {
    for (sc_json_node *node = root, *next; node; node = next) {
        next = node->next;
        sc_json_free(node->first);
        free(node->key);
        free(node->text);
        free(node);
    }
}

const sc_json_node *sc_json_member(const sc_json_node *object, const char *key) {
    static const sc_json_node absent = {.key = "", .text = ""};
    for (const sc_json_node *it = object->first; it && object->kind == SC_JSON_OBJECT; it = it->next) {
        if (strcmp(it->key, key) == 0) return it;
    }
    return &absent;
}
