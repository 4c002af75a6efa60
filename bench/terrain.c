// Generates the terrain level.
#include "terrain.h"

#include "base/memory.h"
#include "boxes.h"

enum { CELLS = 200, BOXES = 1700, SEED = 1 }; // cells are of one metre, along each side

float terrain_height(float x, float y) {
    return 2 * sc_sin(0.1f * x) * sc_cos(0.13f * y) + 0.5f * sc_sin(0.37f * x + 0.29f * y);
}

void terrain_write_ground(uint32_t cells, float cell_size, sc_vec3 *vertex, uint32_t *index) {
    const uint32_t corners[6] = {0, 1, cells + 2, 0, cells + 2, cells + 1};
    for (uint32_t row = 0; row <= cells; row++) {
        for (uint32_t column = 0; column <= cells; column++) {
            for (int i = 0; i < 6 && row < cells && column < cells; i++)
                *index++ = row * (cells + 1) + column + corners[i];
            float x = ((float)column - (float)cells / 2) * cell_size,
                  y = ((float)row - (float)cells / 2) * cell_size;
            *vertex++ = sc_v3(x, y, terrain_height(x, y));
        }
    }
}

terrain *terrain_create(uint32_t scale) {
    uint32_t cells = (uint32_t)sc_round(CELLS * sc_sqrt((float)scale)), boxes = BOXES * scale;
    uint32_t vertex_count = (cells + 1) * (cells + 1), triangle_count = 2 * cells * cells;
    sc_vec3 *vertices = SC_NEW(sc_vec3, vertex_count + BOX_VERTICES * boxes);
    uint32_t *indices = SC_NEW(uint32_t, 3 * (triangle_count + BOX_TRIANGLES * boxes));
    terrain_write_ground(cells, 1, vertices, indices);

    terrain *level = SC_NEW(terrain, 1);
    level->half_width = (float)cells / 2;
    level->boxes = sc_aabb_tree_create();
    const sc_bounds places = sc_bounds_around(sc_splat(0), sc_flat(sc_splat(level->half_width - 5)));
    const sc_bounds half_sizes[2] = {{{0.5f, 0.5f, 0.1f}, {2, 2, 0.3f}}, {{0.5f, 0.5f, 0.5f}, {2, 2, 3}}};
    sc_random random = sc_random_seeded(SEED);
    for (uint32_t i = 0; i < boxes; i++, vertex_count += BOX_VERTICES, triangle_count += BOX_TRIANGLES) {
        sc_vec3 center = sc_random_within(&random, places);
        center.z = terrain_height(center.x, center.y);
        sc_bounds box = sc_bounds_around(center, sc_random_within(&random, half_sizes[i % 2]));
        write_box(box, vertices + vertex_count, indices + 3 * triangle_count, vertex_count);
        sc_aabb_tree_set(level->boxes, i, box, SC_ALL_LAYERS);
    }
    level->mesh = (sc_triangle_mesh_desc){vertices, vertex_count, indices, triangle_count};
    return level;
}

void terrain_destroy(terrain *level) {
    free((void *)level->mesh.vertices);
    free((void *)level->mesh.indices);
    sc_aabb_tree_destroy(level->boxes);
    free(level);
}

peer_mesh terrain_for_peer(const terrain *level) {
    return (peer_mesh){&level->mesh.vertices->x, level->mesh.indices, level->mesh.vertex_count,
                       level->mesh.triangle_count};
}

static bool note_blocked(void *blocked, uint32_t box) {
    (void)box;
    *(bool *)blocked = true;
    return false;
}

static bool is_clear(const terrain *level, sc_bounds room) {
    bool blocked = false;
    sc_aabb_tree_query(level->boxes, room, SC_ALL_LAYERS, note_blocked, &blocked);
    return !blocked;
}

sc_vec3 terrain_open_point(const terrain *level, sc_random *random) {
    float most = level->half_width - 10;
    for (;;) {
        sc_vec3 point = sc_random_within(random, (sc_bounds){{-most, -most, 1.2f}, {most, most, 6}});
        point.z += terrain_height(point.x, point.y);
        if (is_clear(level, sc_bounds_around(point, sc_v3(0.45f, 0.45f, 0.95f)))) return point;
    }
}
