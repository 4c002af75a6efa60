// The asset library: stores assets by kind and name.
#include "asset/library.h"

sc_library *sc_library_create(void) {
    sc_library *library = SC_NEW(sc_library, 1);
    sc_library_add_box(library, SC_BOX_MESH, (sc_asset){0});
    sc_library_add_sphere(library, SC_SPHERE_MESH, (sc_asset){0});
    return library;
}

void sc_library_destroy(sc_library *library) {
    if (!library) return;
    for (size_t kind = 0; kind < SC_COUNT(library->tables); kind++) {
        sc_map_release(&library->tables[kind].indices);
        SC_RELEASE(library->tables[kind].assets);
    }
    sc_names_release(&library->names);
    sc_arena_release(&library->arena);
    free(library);
}

sc_asset sc_asset_named(const char *name) { return (sc_asset){sc_name_for(name)}; }

static const void *look_up(const sc_library *library, sc_asset_kind kind, sc_asset asset) {
    if (!library) return NULL;
    uint32_t index = sc_map_get(&library->tables[kind].indices, asset.name.hash);
    return index == SC_ABSENT ? NULL : library->tables[kind].assets.items[index].value;
}

bool sc_library_holds(const sc_library *library, sc_asset_kind kind, const char *name) {
    return look_up(library, kind, sc_asset_named(name)) != NULL;
}

sc_asset sc_library_insert(sc_library *library, sc_asset_kind kind, const char *name, const void *value) {
    SC_ASSERT(*name, "an asset needs a name");
    SC_ASSERT(!sc_library_holds(library, kind, name), "the library already holds \"%s\"", name);
    sc_asset asset = {sc_names_add(&library->names, name)};
    sc_map_set(&library->tables[kind].indices, asset.name.hash, library->tables[kind].assets.count);
    SC_PUSH(library->tables[kind].assets, (sc_library_entry){asset, value});
    return asset;
}

sc_material sc_plain_material(sc_color color) {
    const sc_texture none = {.u_axis = {1, 0}, .v_axis = {0, 1}};
    return (sc_material){
        .color = color,
        .roughness = 0.8f,
        .normal_scale = 1,
        .occlusion_strength = 1,
        .alpha_cutoff = 0.5f,
        .color_map = none,
        .metallic_roughness_map = none,
        .normal_map = none,
        .occlusion_map = none,
        .emissive_map = none,
    };
}

sc_asset sc_library_add_material(sc_library *library, const char *name, const sc_material *material) {
    sc_material *kept = SC_KEEP(library, material, 1);
    if (material->shader) kept->shader = sc_arena_text(&library->arena, material->shader);
    return sc_library_insert(library, SC_ASSET_MATERIAL, name, kept);
}

sc_asset sc_library_add_image(sc_library *library, const char *name, const sc_image *image) {
    SC_ASSERT(image->pixels || image->encoded, "image \"%s\" needs pixels or encoded bytes", name);
    sc_image *kept = SC_KEEP(library, image, 1);
    kept->pixels = SC_KEEP(library, image->pixels, (size_t)image->width * image->height * 4);
    kept->encoded = SC_KEEP(library, image->encoded, image->encoded_size);
    return sc_library_insert(library, SC_ASSET_IMAGE, name, kept);
}

sc_asset sc_library_add_file(sc_library *library, const char *name, const sc_file *file) {
    sc_file *kept = SC_KEEP(library, file, 1);
    kept->bytes = SC_KEEP(library, file->bytes, file->size);
    return sc_library_insert(library, SC_ASSET_FILE, name, kept);
}

const sc_mesh *sc_library_mesh(const sc_library *library, sc_asset asset) {
    return look_up(library, SC_ASSET_MESH, asset);
}

const sc_material *sc_library_material(const sc_library *library, sc_asset asset) {
    return look_up(library, SC_ASSET_MATERIAL, asset);
}

const sc_image *sc_library_image(const sc_library *library, sc_asset asset) {
    return look_up(library, SC_ASSET_IMAGE, asset);
}

const sc_model *sc_library_model(const sc_library *library, sc_asset asset) {
    return look_up(library, SC_ASSET_MODEL, asset);
}

const sc_file *sc_library_file(const sc_library *library, sc_asset asset) {
    return look_up(library, SC_ASSET_FILE, asset);
}

const char *sc_library_text(const sc_library *library, sc_name name) {
    return library ? sc_names_text(&library->names, name) : NULL;
}

uint64_t sc_library_fingerprint(const sc_library *library) { return library ? library->fingerprint : 0; }

uint32_t sc_library_count(const sc_library *library, sc_asset_kind kind) {
    return library ? library->tables[kind].assets.count : 0;
}

sc_asset sc_library_at(const sc_library *library, sc_asset_kind kind, uint32_t index) {
    SC_ASSERT(index < sc_library_count(library, kind), "the library has no asset number %u", index);
    return library->tables[kind].assets.items[index].asset;
}
