// A library holds meshes, materials, images, models and files by name. What is added never changes, so any
// number of worlds and threads can share one. All is in Blender's axes and in metres.
//
//     sc_library *library = sc_library_create();
//     sc_asset box = sc_asset_named(SC_BOX_MESH);
//     const sc_node nodes[] = {
//         {.name = "Floor", .mesh = box, .position = {0, 0, -0.5f}, .scale = {20, 20, 1}},
//         {.name = "Player", .properties = SC_PROPERTIES({"player", "true"}, {"health.max", "100"})},
//     };
//     sc_asset hall = sc_library_add_model(library, "hall", &(sc_model){.nodes = nodes, .node_count = 2});
//
// A glTF file becomes the model "level.glb", whose parts have names such as "level.glb#Door".
#pragma once

#include <scoria/asset/mesh.h>
#include <scoria/asset/model.h>

typedef struct sc_library sc_library;

// Every library starts with this mesh: a cube of 1 m about the origin.
#define SC_BOX_MESH "box"

// A sound, a font or anything else that is kept as it was on disk.
typedef struct sc_file {
    const uint8_t *bytes;
    uint32_t size;
} sc_file;

sc_library *sc_library_create(void);
void sc_library_destroy(sc_library *library);

sc_asset sc_asset_named(const char *name);

// Each copies all that it is given. Every kind has names of its own, and a name can be used only once.
// A model's meshes, and any models inside it, must be added before it.
sc_asset sc_library_add_mesh(sc_library *library, const char *name, const sc_mesh *mesh);
sc_asset sc_library_add_material(sc_library *library, const char *name, const sc_material *material);
sc_asset sc_library_add_image(sc_library *library, const char *name, const sc_image *image);
sc_asset sc_library_add_model(sc_library *library, const char *name, const sc_model *model);
sc_asset sc_library_add_file(sc_library *library, const char *name, const sc_file *file);

// A cube like SC_BOX_MESH, in a material.
sc_asset sc_library_add_box(sc_library *library, const char *name, sc_asset material);

// NULL if there is none, or no library. The result lasts as long as the library.
const sc_mesh *sc_library_mesh(const sc_library *library, sc_asset asset);
const sc_material *sc_library_material(const sc_library *library, sc_asset asset);
const sc_image *sc_library_image(const sc_library *library, sc_asset asset);
const sc_model *sc_library_model(const sc_library *library, sc_asset asset);
const sc_file *sc_library_file(const sc_library *library, sc_asset asset);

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
