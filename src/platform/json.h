// A JSON document as a plain tree, parsed by the platform's library: jansson on the desktop, and in a page
// the browser's own parser, which adds nothing to the download.
//
//     sc_json_node *root = sc_json_parse(text, &error);
//     for (const sc_json_node *it = sc_json_member(root, "scores")->first; it; it = it->next) ...
//     sc_json_free(root);
#pragma once

#include <scoria/base.h>

// web/library.js relies on the order of these values, and of the fields below.
typedef enum sc_json_kind {
    SC_JSON_NULL,
    SC_JSON_BOOL,
    SC_JSON_NUMBER,
    SC_JSON_STRING,
    SC_JSON_ARRAY,
    SC_JSON_OBJECT,
} sc_json_kind;

typedef struct sc_json_node {
    double number; // 1 for true, and 0 for any other value that is no number
    sc_json_kind kind;
    char *key;                         // of a member of an object
    char *text;                        // "" unless the value is a string
    struct sc_json_node *first, *next; // the first child, and the next sibling
} sc_json_node;

sc_json_node *sc_json_parse(const char *text, sc_error *error); // NULL if the text is not JSON
void sc_json_free(sc_json_node *root);

// Returns a null node, and never NULL, if `object` has no such member or is no object.
const sc_json_node *sc_json_member(const sc_json_node *object, const char *key);
