// Adds meshes to a library.
#include "asset/library.h"

static sc_bounds bounds_of_triangles(const sc_mesh *mesh, const char *name) {
    sc_bounds bounds = SC_NO_BOUNDS;
    for (size_t i = 0; i < (size_t)mesh->triangle_count * 3; i++) {
        SC_ASSERT(mesh->indices[i] < mesh->vertex_count, "mesh \"%s\" has no vertex %u", name,
                  mesh->indices[i]);
        bounds = sc_bounds_with(bounds, mesh->positions[mesh->indices[i]]);
    }
    return bounds;
}

static const sc_morph *keep_morphs(sc_library *library, const sc_mesh *mesh) {
    sc_morph *morphs = SC_KEEP(library, mesh->morphs, mesh->morph_count);
    for (uint32_t i = 0; morphs && i < mesh->morph_count; i++) {
        morphs[i].positions = SC_KEEP(library, morphs[i].positions, mesh->vertex_count);
        morphs[i].normals = SC_KEEP(library, morphs[i].normals, mesh->vertex_count);
    }
    return morphs;
}

sc_asset sc_library_add_mesh(sc_library *library, const char *name, const sc_mesh *mesh) {
    SC_ASSERT(mesh->triangle_count > 0, "mesh \"%s\" has no triangles", name);
    const uint32_t vertices = mesh->vertex_count;
    const size_t corners = (size_t)mesh->triangle_count * 3;
    const sc_surface whole[] = {{.triangle_count = mesh->triangle_count}};
    const sc_surface *surfaces = mesh->surface_count ? mesh->surfaces : whole;

    sc_mesh *kept = SC_KEEP(library, mesh, 1);
    kept->bounds = bounds_of_triangles(mesh, name);
    kept->positions = SC_KEEP(library, mesh->positions, vertices);
    kept->indices = SC_KEEP(library, mesh->indices, corners);
    kept->normals = SC_KEEP(library, mesh->normals, vertices);
    kept->tangents = SC_KEEP(library, mesh->tangents, vertices);
    kept->uvs[0] = SC_KEEP(library, mesh->uvs[0], vertices);
    kept->uvs[1] = SC_KEEP(library, mesh->uvs[1], vertices);
    kept->colors = SC_KEEP(library, mesh->colors, vertices);
    kept->influences = SC_KEEP(library, mesh->influences, vertices);
    kept->surface_count = SC_MAX(mesh->surface_count, 1);
    kept->surfaces = SC_KEEP(library, surfaces, kept->surface_count);
    kept->morphs = keep_morphs(library, mesh);

    uint64_t hash = sc_hash_bytes(sc_name_for(name).hash, mesh->positions, vertices * sizeof(sc_vec3));
    library->fingerprint += sc_hash_bytes(hash, mesh->indices, corners * sizeof(uint32_t));
    return sc_library_insert(library, SC_ASSET_MESH, name, kept);
}
