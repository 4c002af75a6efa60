// Generates the terrain level.
#include "terrain.h"

#include "base/memory.h"

enum {
    CELLS = 200, // of one metre, along each side
    BOXES = 1700,
    GROUND_VERTICES = (CELLS + 1) * (CELLS + 1),
    VERTICES = GROUND_VERTICES + 8 * BOXES,
    TRIANGLES = 2 * CELLS * CELLS + 12 * BOXES,
    SEED = 1,
};

struct writer {
    sc_vec3 *vertices;
    uint32_t *indices;
    uint32_t vertex_count, index_count;
};

float terrain_height(float x, float y) {
    return 2 * sc_sin(0.1f * x) * sc_cos(0.13f * y) + 0.5f * sc_sin(0.37f * x + 0.29f * y);
}

static void add_quad(struct writer *writer, uint32_t first, const uint32_t corners[4]) {
    static const int order[] = {0, 1, 2, 0, 2, 3};
    for (int i = 0; i < 6; i++) writer->indices[writer->index_count++] = first + corners[order[i]];
}

static void add_ground(struct writer *writer) {
    for (int row = 0; row <= CELLS; row++) {
        for (int column = 0; column <= CELLS; column++) {
            if (row < CELLS && column < CELLS) {
                add_quad(writer, writer->vertex_count, (uint32_t[]){0, 1, CELLS + 2, CELLS + 1});
            }
            float x = (float)column - CELLS / 2.0f, y = (float)row - CELLS / 2.0f;
            writer->vertices[writer->vertex_count++] = sc_v3(x, y, terrain_height(x, y));
        }
    }
}

static void add_box(struct writer *writer, sc_bounds box) {
    static const uint32_t faces[6][4] = {{0, 4, 6, 2}, {1, 3, 7, 5}, {0, 1, 5, 4},
                                         {2, 6, 7, 3}, {0, 2, 3, 1}, {4, 5, 7, 6}};
    for (int i = 0; i < 6; i++) add_quad(writer, writer->vertex_count, faces[i]);
    for (int i = 0; i < 8; i++) {
        writer->vertices[writer->vertex_count++] = sc_v3(
            i & 1 ? box.max.x : box.min.x, i & 2 ? box.max.y : box.min.y, i & 4 ? box.max.z : box.min.z);
    }
}

terrain *terrain_create(void) {
    const sc_bounds places = {{-95, -95, 0}, {95, 95, 0}};
    const sc_bounds half_sizes[2] = {{{0.5f, 0.5f, 0.1f}, {2, 2, 0.3f}}, {{0.5f, 0.5f, 0.5f}, {2, 2, 3}}};
    terrain *level = SC_NEW(terrain, 1);
    struct writer writer = {.vertices = SC_NEW(sc_vec3, VERTICES),
                            .indices = SC_NEW(uint32_t, 3 * TRIANGLES)};
    level->boxes = sc_tree_create();
    add_ground(&writer);
    sc_random random = sc_random_seeded(SEED);
    for (uint32_t i = 0; i < BOXES; i++) {
        sc_vec3 center = sc_random_within(&random, places);
        center.z = terrain_height(center.x, center.y);
        sc_bounds box = sc_bounds_around(center, sc_random_within(&random, half_sizes[i % 2]));
        add_box(&writer, box);
        sc_tree_set(level->boxes, i, box, SC_ALL_LAYERS);
    }
    level->mesh = (sc_triangle_mesh_desc){writer.vertices, VERTICES, writer.indices, TRIANGLES};
    return level;
}

void terrain_destroy(terrain *level) {
    free((void *)level->mesh.vertices);
    free((void *)level->mesh.indices);
    sc_tree_destroy(level->boxes);
    free(level);
}

peer_mesh terrain_for_peer(const terrain *level) {
    return (peer_mesh){&level->mesh.vertices->x, level->mesh.indices, VERTICES, TRIANGLES};
}

static bool note_blocked(void *blocked, uint32_t box) {
    (void)box;
    *(bool *)blocked = true;
    return false;
}

static bool is_clear(const terrain *level, sc_bounds room) {
    bool blocked = false;
    sc_tree_query(level->boxes, room, SC_ALL_LAYERS, note_blocked, &blocked);
    return !blocked;
}

sc_vec3 terrain_open_point(const terrain *level, sc_random *random) {
    for (;;) {
        sc_vec3 point = sc_random_within(random, (sc_bounds){{-90, -90, 1.2f}, {90, 90, 6}});
        point.z += terrain_height(point.x, point.y);
        if (is_clear(level, sc_bounds_around(point, sc_v3(0.45f, 0.45f, 0.95f)))) return point;
    }
}
