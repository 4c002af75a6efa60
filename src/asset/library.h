// The private layout of the asset library, shared by the files that add each kind of asset.
#pragma once

#include "asset/catalogue.h"
#include "base/text.h"

enum { SC_BUILT_IN_MESHES = 2 }; // they come first in the table of meshes

typedef struct sc_library_entry {
    sc_asset asset;
    const void *value;
} sc_library_entry;

struct sc_library {
    sc_arena arena; // holds every asset
    sc_names names;
    struct {
        sc_map indices;
        SC_ARRAY(sc_library_entry) assets;
    } tables[SC_ASSET_FILE + 1];
    uint64_t fingerprint; // a sum, so that order plays no part
};

// Registers an asset under its name. `value` must already lie in the library's arena.
sc_asset sc_library_insert(sc_library *library, sc_asset_kind kind, const char *name, const void *value);

// Adds a model that came out of a library, without normalising its rotations again, which could change
// their last bits.
sc_asset sc_library_add_model_again(sc_library *library, const char *name, const sc_model *model);

// Whether an asset of this kind has the name.
bool sc_library_holds(const sc_library *library, sc_asset_kind kind, const char *name);

// Copies an array into the library. NULL stays NULL.
#define SC_KEEP(library, items, count) \
    ((items) ? sc_arena_copy(&(library)->arena, items, count, sizeof *(items)) : NULL)
