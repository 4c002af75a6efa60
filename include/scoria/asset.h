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

// A game's is made by sc_run, and lent to its `make_assets`.
typedef struct sc_library sc_library;

// Every library starts with these meshes: a cube and a ball, each 1 m across and about the origin.
// Besides their names, those that begin with `sc_` are kept for the engine.
#define SC_BOX_MESH "box"
#define SC_SPHERE_MESH "sphere"

// A sound, a font or anything else that is kept as it was on disk.
typedef struct sc_file {
    const uint8_t *bytes;
    uint32_t size;
} sc_file;

// For a program that makes its own worlds. A library must outlive them.
sc_library *sc_library_create(void);
void sc_library_destroy(sc_library *library);

// The handle for that name, whether or not any library holds such an asset. It needs no world.
sc_asset sc_asset_named(const char *name);

// Each copies all that it is given. Every kind has names of its own, and a name can be used only once.
// A model's meshes, and any models inside it, must be added before it.
sc_asset sc_library_add_mesh(sc_library *library, const char *name, const sc_mesh *mesh);
sc_asset sc_library_add_material(sc_library *library, const char *name, const sc_material *material);
sc_asset sc_library_add_image(sc_library *library, const char *name, const sc_image *image);
sc_asset sc_library_add_model(sc_library *library, const char *name, const sc_model *model);
sc_asset sc_library_add_file(sc_library *library, const char *name, const sc_file *file);

// A mesh like SC_BOX_MESH or SC_SPHERE_MESH, in a material.
sc_asset sc_library_add_box(sc_library *library, const char *name, sc_asset material);
sc_asset sc_library_add_sphere(sc_library *library, const char *name, sc_asset material);

// NULL if there is none, or no library. The result lasts as long as the library.
const sc_mesh *sc_library_mesh(const sc_library *library, sc_asset asset);
const sc_material *sc_library_material(const sc_library *library, sc_asset asset);
const sc_image *sc_library_image(const sc_library *library, sc_asset asset);
const sc_model *sc_library_model(const sc_library *library, sc_asset asset);
const sc_file *sc_library_file(const sc_library *library, sc_asset asset);
