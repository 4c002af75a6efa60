// A name is text reduced to 64 bits, so that it fits in a component and compares in one step.
// The same text gives the same name in every run and on every platform.
//
//     bool opens_doors = sc_name_is(item->kind, "key");
//
// Make names with sc_intern (world.h), which keeps the text for traces and saves.
#pragma once

#include <stdbool.h>
#include <stdint.h>

// A text's hash. {0} is the empty text.
typedef struct sc_name {
    uint64_t hash;
} sc_name;

// Whether it is the name of this very text, case included; and whether two are of the same text.
bool sc_name_is(sc_name name, const char *text);
static inline bool sc_same_name(sc_name a, sc_name b) { return a.hash == b.hash; }

// Whether the text fits a pattern in which * stands for any run of characters.
bool sc_matches(const char *pattern, const char *text);

// A mesh, sound or other asset, by its name in the library (asset.h). {0} is none.
typedef struct sc_asset {
    sc_name name;
} sc_asset;
