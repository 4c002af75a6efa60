// Packs meshes into a few large buffers.
#include "stage/draw/assets.h"

enum { BUFFER_BYTES = 4 << 20 };

static sc_gfx_slice store(sc_gpu_assets *assets, sc_gfx_usage usage, const void *data, size_t size) {
    SC_ASSERT(size <= INT32_MAX, "a mesh is too large to draw");
    sc_gfx_slice *room = &assets->room[usage];
    if (room->size < size) {
        uint32_t capacity = SC_MAX((uint32_t)size, BUFFER_BYTES);
        *room = (sc_gfx_slice){sc_gfx_create_buffer(assets->gfx, usage, capacity), 0, capacity};
        SC_PUSH(assets->buffers, room->buffer);
    }
    sc_gfx_slice slice = {room->buffer, room->offset, (uint32_t)size};
    room->offset += slice.size;
    room->size -= slice.size;
    sc_gfx_write_buffer(assets->gfx, slice, data);
    return slice;
}

static void pack_direction(int16_t packed[4], sc_vec3 direction, float w) {
    direction = sc_normalized(direction);
    const float values[] = {direction.x, direction.y, direction.z, w};
    for (int i = 0; i < 4; i++) packed[i] = (int16_t)sc_round(sc_clamp(values[i], -1, 1) * INT16_MAX);
}

static sc_gfx_slice store_vertices(sc_gpu_assets *assets, const sc_mesh *mesh) {
    sc_vertex *vertices = SC_NEW(sc_vertex, mesh->vertex_count);
    for (uint32_t i = 0; i < mesh->vertex_count; i++) {
        sc_vertex *vertex = &vertices[i];
        vertex->position = mesh->positions[i];
        if (mesh->normals) pack_direction(vertex->normal, mesh->normals[i], 0);
        if (mesh->tangents) {
            sc_vec4 tangent = mesh->tangents[i];
            pack_direction(vertex->tangent, sc_v3(tangent.x, tangent.y, tangent.z), tangent.w);
        }
        if (mesh->uvs[0]) vertex->uvs[0] = mesh->uvs[0][i];
        if (mesh->uvs[1]) vertex->uvs[1] = mesh->uvs[1][i];
        sc_pack_color(vertex->color, mesh->colors ? mesh->colors[i] : (sc_color){1, 1, 1, 1});
    }
    sc_gfx_slice slice = store(assets, SC_GFX_VERTICES, vertices, mesh->vertex_count * sizeof *vertices);
    free(vertices);
    return slice;
}

static sc_gfx_slice store_influences(sc_gpu_assets *assets, const sc_mesh *mesh) {
    sc_vertex_influence *influences = SC_NEW(sc_vertex_influence, mesh->vertex_count);
    for (uint32_t i = 0; mesh->influences && i < mesh->vertex_count; i++) {
        for (int j = 0; j < 4; j++) {
            influences[i].joints[j] = mesh->influences[i].joints[j];
            influences[i].weights[j] = sc_unorm16(mesh->influences[i].weights[j]);
        }
    }
    sc_gfx_slice slice = store(assets, SC_GFX_VERTICES, influences, mesh->vertex_count * sizeof *influences);
    free(influences);
    return slice;
}

static void store_morphs(sc_gpu_assets *assets, sc_gpu_mesh *loaded, const char *name) {
    const sc_mesh *mesh = loaded->source;
    if ((size_t)2 * mesh->morph_count * mesh->vertex_count > sc_data_texture_limit(assets->gfx)) {
        sc_warn(assets->warnings, "mesh", name,
                "mesh \"%s\" has too many shape keys for its size; they are left out", name);
        return;
    }
    sc_data_texture table = {.format = SC_GFX_RGBA32F};
    loaded->morph_reaches = SC_ARENA_NEW(&assets->arena, float, mesh->morph_count);
    for (uint32_t m = 0; m < mesh->morph_count; m++) {
        const sc_morph *morph = &mesh->morphs[m];
        for (uint32_t i = 0; i < mesh->vertex_count; i++) {
            sc_data_texture_push(&table, morph->positions[i], 0);
            sc_data_texture_push(&table, morph->normals ? morph->normals[i] : sc_splat(0), 0);
            loaded->morph_reaches[m] = sc_max(loaded->morph_reaches[m], sc_length(morph->positions[i]));
        }
    }
    loaded->morphs = sc_data_texture_send(&table, assets->gfx);
    SC_PUSH(assets->textures, table.texture);
    SC_RELEASE(table.values);
}

static void load(sc_gpu_assets *assets, sc_gpu_mesh *loaded, const char *name) {
    const sc_mesh *mesh = loaded->source;
    if (!mesh->triangle_count) return;
    const uint32_t triangle_bytes = 3 * sizeof *mesh->indices;
    sc_gfx_slice indices =
        store(assets, SC_GFX_INDICES, mesh->indices, (size_t)mesh->triangle_count * triangle_bytes);
    loaded->vertices = store_vertices(assets, mesh);

    loaded->surface_count = mesh->surface_count;
    loaded->surfaces = SC_ARENA_NEW(&assets->arena, sc_gpu_surface, mesh->surface_count);
    for (uint32_t i = 0; i < mesh->surface_count; i++) {
        const sc_surface *surface = &mesh->surfaces[i];
        loaded->surfaces[i] =
            (sc_gpu_surface){{indices.buffer, indices.offset + surface->first_triangle * triangle_bytes,
                              surface->triangle_count * triangle_bytes},
                             sc_gpu_material_of(assets, surface->material)};
    }

    loaded->morphs = (sc_gfx_binding){.texture = assets->white};
    if (mesh->influences || mesh->morph_count) loaded->influences = store_influences(assets, mesh);
    if (mesh->morph_count) store_morphs(assets, loaded, name);
}

const sc_gpu_mesh *sc_gpu_mesh_of(sc_gpu_assets *assets, sc_asset mesh) {
    sc_gpu_mesh *loaded = sc_gpu_assets_find(assets, mesh, SC_LOADED_MESH);
    if (loaded) return loaded;
    loaded = sc_gpu_assets_add(assets, mesh, SC_LOADED_MESH, sizeof *loaded);

    const char *name = sc_gpu_assets_name(assets, mesh);
    loaded->source = sc_library_mesh(assets->library, mesh);
    if (!loaded->source) {
        static const sc_mesh nothing;
        const sc_mesh *box = sc_library_mesh(assets->library, sc_asset_named(SC_BOX_MESH));
        sc_warn(assets->warnings, "mesh", name, "mesh \"%s\" is not among the game's assets; a box is shown",
                name);
        loaded->source = box ? box : &nothing;
    }
    load(assets, loaded, name);
    return loaded;
}
