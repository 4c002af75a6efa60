// The cache of GPU assets, keyed by name and variant.
#include "stage/draw/assets.h"
#include "asset/catalogue.h"

static sc_gfx_texture create_square(sc_gfx *gfx, uint32_t side, const uint32_t *pixels) {
    sc_gfx_texture_desc desc = {.format = SC_GFX_SRGBA8, .width = side, .height = side, .mipmaps = true};
    sc_gfx_texture texture = sc_gfx_create_texture(gfx, &desc);
    sc_gfx_write_texture(gfx, texture, (sc_gfx_rect){0, 0, side, side}, pixels);
    return texture;
}

void sc_gpu_assets_start(sc_gpu_assets *assets, sc_gfx *gfx, const sc_pipelines *pipelines) {
    enum { SIDE = 8 };
    const uint32_t white = 0xFFFFFFFF, magenta = 0xFFFF00FF, purple = 0xFF500050;
    uint32_t squares[SIDE * SIDE];
    for (int i = 0; i < SIDE * SIDE; i++) squares[i] = (i + i / SIDE) % 2 ? purple : magenta;

    *assets = (sc_gpu_assets){.gfx = gfx, .pipelines = pipelines};
    assets->white = create_square(gfx, 1, &white);
    assets->stand_in = create_square(gfx, SIDE, squares);
}

void sc_gpu_assets_release(sc_gpu_assets *assets) {
    SC_ITEMS(texture, assets->textures) sc_gfx_destroy_texture(assets->gfx, *texture);
    SC_ITEMS(buffer, assets->buffers) sc_gfx_destroy_buffer(assets->gfx, *buffer);
    SC_RELEASE(assets->textures);
    SC_RELEASE(assets->buffers);
    SC_RELEASE(assets->loaded);
    sc_map_release(&assets->places);
    sc_names_release(&assets->asked);
    sc_arena_release(&assets->arena);
    *assets = (sc_gpu_assets){.gfx = assets->gfx,
                              .pipelines = assets->pipelines,
                              .white = assets->white,
                              .stand_in = assets->stand_in};
}

void sc_gpu_assets_change_library(sc_gpu_assets *assets, sc_world *world) {
    const sc_library *library = sc_world_library(world);
    sc_gpu_assets_release(assets);
    assets->library = library;
    assets->world = world;
    assets->warnings = sc_world_warnings(world);
    if (!library) return;
    for (uint32_t i = 0; i < sc_library_count(library, SC_ASSET_MATERIAL); i++) {
        sc_gpu_material_of(assets, sc_library_at(library, SC_ASSET_MATERIAL, i));
    }
    for (uint32_t i = 0; i < sc_library_count(library, SC_ASSET_MESH); i++) {
        sc_gpu_mesh_of(assets, sc_library_at(library, SC_ASSET_MESH, i));
    }
}

static uint64_t key_of(sc_asset asset, uint32_t variant) { return asset.name.hash + sc_scramble(variant); }

void *sc_gpu_assets_find(const sc_gpu_assets *assets, sc_asset asset, uint32_t variant) {
    uint32_t place = sc_map_get(&assets->places, key_of(asset, variant));
    return place == SC_ABSENT ? NULL : assets->loaded.items[place];
}

void *sc_gpu_assets_add(sc_gpu_assets *assets, sc_asset asset, uint32_t variant, size_t size) {
    sc_map_set(&assets->places, key_of(asset, variant), assets->loaded.count);
    SC_PUSH(assets->loaded, sc_arena_allocate(&assets->arena, 1, size));
    return SC_LAST(assets->loaded);
}

const char *sc_gpu_assets_name(const sc_gpu_assets *assets, sc_asset asset) {
    const char *text = sc_names_text(&assets->asked, asset.name);
    if (!text) text = sc_text(assets->world, asset.name);
    return *text ? text : "(unnamed)";
}
