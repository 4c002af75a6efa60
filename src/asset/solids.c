// The built-in primitive meshes: a box and a sphere.
#include "asset/library.h"

sc_asset sc_library_add_box(sc_library *library, const char *name, sc_asset material) {
    static const sc_vec3 outward[] = {{1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}, {0, 0, 1}, {0, 0, -1}};
    static const sc_vec2 corners[] = {{0, 1}, {1, 1}, {1, 0}, {0, 0}}; // counter-clockwise from bottom left
    static const uint32_t quad[] = {0, 1, 2, 0, 2, 3};

    sc_vec3 positions[24], normals[24];
    sc_vec2 uvs[24];
    uint32_t indices[36];
    for (uint32_t face = 0; face < 6; face++) {
        sc_vec3 normal = outward[face], up = normal.z == 0 ? SC_UP : sc_v3(0, 1, 0);
        sc_vec3 right = sc_cross(up, normal);
        for (uint32_t i = 0; i < 4; i++) {
            sc_vec3 across = sc_along(sc_scaled(normal, 0.5f), right, corners[i].x - 0.5f);
            positions[face * 4 + i] = sc_along(across, up, 0.5f - corners[i].y);
            normals[face * 4 + i] = normal;
            uvs[face * 4 + i] = corners[i];
        }
        for (uint32_t i = 0; i < 6; i++) indices[face * 6 + i] = face * 4 + quad[i];
    }
    const sc_mesh box = {
        .positions = positions,
        .vertex_count = SC_COUNT(positions),
        .indices = indices,
        .triangle_count = 12,
        .normals = normals,
        .uvs = {uvs},
        .surfaces = &(sc_surface){.triangle_count = 12, .material = material},
        .surface_count = 1,
    };
    return sc_library_add_mesh(library, name, &box);
}

// The sphere is a grid of meridians and parallels, with the seam and the poles repeated for their UVs.
enum { SECTORS = 32, BANDS = 16, ROW = SECTORS + 1, SPHERE_VERTICES = ROW * (BANDS + 1) };
enum { SPHERE_TRIANGLES = 2 * SECTORS * (BANDS - 1) }; // a cell at a pole has only one

static sc_vec3 sphere_normal(uint32_t sector, uint32_t band) {
    if (band % BANDS == 0) return sc_v3(0, 0, band == 0 ? 1 : -1);
    return sc_heading(2 * SC_PI * (float)(sector % SECTORS) / SECTORS, SC_PI * (0.5f - (float)band / BANDS));
}

static uint32_t *put_triangle(uint32_t *to, uint32_t a, uint32_t b, uint32_t c) {
    to[0] = a;
    to[1] = b;
    to[2] = c;
    return to + 3;
}

sc_asset sc_library_add_sphere(sc_library *library, const char *name, sc_asset material) {
    sc_vec3 positions[SPHERE_VERTICES], normals[SPHERE_VERTICES];
    sc_vec2 uvs[SPHERE_VERTICES];
    uint32_t indices[3 * SPHERE_TRIANGLES], *next = indices;
    for (uint32_t i = 0; i < SPHERE_VERTICES; i++) {
        uint32_t sector = i % ROW, band = i / ROW;
        normals[i] = sphere_normal(sector, band);
        positions[i] = sc_scaled(normals[i], 0.5f);
        uvs[i] = sc_v2((float)sector / SECTORS, (float)band / BANDS);

        if (sector == SECTORS || band == BANDS) continue;
        if (band > 0) next = put_triangle(next, i, i + ROW, i + 1);
        if (band < BANDS - 1) next = put_triangle(next, i + 1, i + ROW, i + ROW + 1);
    }
    const sc_mesh sphere = {
        .positions = positions,
        .vertex_count = SPHERE_VERTICES,
        .indices = indices,
        .triangle_count = SPHERE_TRIANGLES,
        .normals = normals,
        .uvs = {uvs},
        .surfaces = &(sc_surface){.triangle_count = SPHERE_TRIANGLES, .material = material},
        .surface_count = 1,
    };
    return sc_library_add_mesh(library, name, &sphere);
}
