// Private queries on the asset library: names, enumeration and the library's fingerprint.
#pragma once

#include <scoria/asset.h>

// The text of an asset's name, or NULL.
const char *sc_library_text(const sc_library *library, sc_name name);

// A hash of all that the simulation can see: the shapes of meshes, and models. Order does not matter.
uint64_t sc_library_fingerprint(const sc_library *library);

typedef enum sc_asset_kind {
    SC_ASSET_MESH,
    SC_ASSET_MATERIAL,
    SC_ASSET_IMAGE,
    SC_ASSET_MODEL,
    SC_ASSET_FILE,
} sc_asset_kind;

// The assets of one kind, in the order added.
uint32_t sc_library_count(const sc_library *library, sc_asset_kind kind);
sc_asset sc_library_at(const sc_library *library, sc_asset_kind kind, uint32_t index);
