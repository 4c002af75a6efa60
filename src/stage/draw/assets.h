// The library's images, materials and meshes, as the GPU holds them. Each is loaded when first asked for,
// which must be between passes, and stays until the library is changed.
#pragma once

#include "base/text.h"
#include "stage/draw/data_texture.h"
#include "stage/draw/pipelines.h"
#include "stage/draw/uniforms.h"

#include <scoria/asset.h>

typedef struct sc_gpu_image {
    sc_gfx_texture texture;
    uint32_t width, height;
    bool is_stand_in; // for one that is missing or damaged
} sc_gpu_image;

typedef struct sc_gpu_material {
    sc_material_uniforms uniforms;
    sc_gfx_binding maps[SC_MATERIAL_MAPS];
    const sc_pipeline_set *solid, *blended;
    const sc_pipeline_set *filter; // for glass and water: drawn first, to tint what is behind; or NULL
    bool blends, cut_out, double_sided, glows, is_water;

    sc_gfx_slice streamed; // this frame's copy of the uniforms
    uint64_t frame;        // in which `streamed` was written
} sc_gpu_material;

typedef struct sc_gpu_surface {
    sc_gfx_slice indices;
    sc_gpu_material *material;
} sc_gpu_surface;

typedef struct sc_gpu_mesh {
    const sc_mesh *source;
    sc_gfx_slice vertices;
    sc_gpu_surface *surfaces;
    uint32_t surface_count;

    // Only for a skinned or morphed mesh.
    sc_gfx_slice influences;
    sc_gfx_binding morphs;
    float *morph_reaches; // the furthest that each morph moves a vertex at weight 1, or NULL
} sc_gpu_mesh;

typedef struct sc_gpu_assets {
    sc_gfx *gfx;
    const sc_pipelines *pipelines;
    sc_gfx_texture white, stand_in;

    const sc_world *world;
    const sc_library *library;
    sc_warnings *warnings;
    sc_names asked; // by presenters, of assets that may be missing
    sc_map places;  // in `loaded`, by kind and name
    SC_ARRAY(void *) loaded;
    sc_arena arena;
    bool has_shiny_material;

    SC_ARRAY(sc_gfx_texture) textures;
    SC_ARRAY(sc_gfx_buffer) buffers;
    sc_gfx_slice room[2]; // what is left of the last buffer of vertices, and of indices
} sc_gpu_assets;

// assets.c
void sc_gpu_assets_start(sc_gpu_assets *assets, sc_gfx *gfx, const sc_pipelines *pipelines);
void sc_gpu_assets_release(sc_gpu_assets *assets);

// Drops all that was loaded, and loads the meshes and materials of this world's library.
void sc_gpu_assets_change_library(sc_gpu_assets *assets, sc_world *world);

// Returns what was loaded under a name, or NULL. `variant` is an SC_LOADED_ value, or any number beyond them.
void *sc_gpu_assets_find(const sc_gpu_assets *assets, sc_asset asset, uint32_t variant);
void *sc_gpu_assets_add(sc_gpu_assets *assets, sc_asset asset, uint32_t variant, size_t size); // zeroed
const char *sc_gpu_assets_name(const sc_gpu_assets *assets, sc_asset asset);

enum {
    SC_LOADED_MESH,
    SC_LOADED_MATERIAL,
    SC_LOADED_COLORS,
    SC_LOADED_DATA,
    SC_LOADED_FONT,
    SC_LOADED_WATER,
    SC_LOADED_QUAD_MATERIAL
};

// images.c. No image gives white. A missing or damaged image gives a warning and a placeholder.
const sc_gpu_image *sc_gpu_image_of(sc_gpu_assets *assets, sc_asset image, bool holds_colors);

// Loads colours that are no part of the library, under a name that sc_gpu_image_of then finds.
void sc_provide_gpu_image(sc_gpu_assets *assets, sc_asset image, uint32_t width, uint32_t height,
                          const uint8_t *pixels);

// materials.c. No material gives a light grey checker.
sc_gpu_material *sc_gpu_material_of(sc_gpu_assets *assets, sc_asset material);
void sc_fill_gpu_material(sc_gpu_assets *assets, sc_gpu_material *loaded, const sc_material *material);

// water.c. Water in the colour of this material; or NULL if it has a look of its own: a texture, a glow or a
// game's shader.
sc_gpu_material *sc_water_material_of(sc_gpu_assets *assets, sc_asset material);

// meshes.c. A missing mesh gives a warning and a box.
const sc_gpu_mesh *sc_gpu_mesh_of(sc_gpu_assets *assets, sc_asset mesh);
