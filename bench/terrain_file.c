// Writes the terrain level as Blender would export it: the ground is one object, and each box another.
#include "base/file.h"
#include "boxes.h"
#include "terrain.h"

enum {
    FLOATS = 5126,
    UNSIGNED_INTS = 5125,
    JSON_CHUNK = 0x4E4F534A,
    BINARY_CHUNK = 0x004E4942,
    MAGIC = 0x46546C67
};

typedef struct glb {
    sc_bytes views, accessors, nodes, data;
} glb;

static sc_vec3 y_up(sc_vec3 point) { return sc_v3(point.x, point.z, -point.y); }

static void add_view(glb *file, const void *bytes, size_t size) {
    sc_bytes_print(&file->views, "%s{\"buffer\": 0, \"byteOffset\": %u, \"byteLength\": %zu}",
                   file->views.count ? ", " : "", file->data.count, size);
    sc_bytes_write(&file->data, bytes, size);
}

static void add_mesh(glb *file, int number, sc_triangle_mesh_desc mesh) {
    sc_vec3 *vertices = SC_NEW(sc_vec3, mesh.vertex_count);
    sc_bounds all = SC_NO_BOUNDS;
    for (uint32_t i = 0; i < mesh.vertex_count; i++)
        all = sc_bounds_with(all, vertices[i] = y_up(mesh.vertices[i]));
    add_view(file, vertices, mesh.vertex_count * sizeof *vertices);
    add_view(file, mesh.indices, 3 * sizeof *mesh.indices * mesh.triangle_count);
    free(vertices);
    sc_bytes_print(&file->accessors,
                   "%s{\"bufferView\": %d, \"componentType\": %d, \"type\": \"VEC3\", \"count\": %u, "
                   "\"min\": [%.9g, %.9g, %.9g], \"max\": [%.9g, %.9g, %.9g]}, "
                   "{\"bufferView\": %d, \"componentType\": %d, \"type\": \"SCALAR\", \"count\": %u}",
                   number ? ", " : "", 2 * number, FLOATS, mesh.vertex_count, all.min.x, all.min.y, all.min.z,
                   all.max.x, all.max.y, all.max.z, 2 * number + 1, UNSIGNED_INTS, 3 * mesh.triangle_count);
}

static void add_objects(glb *file, const terrain *level) {
    uint32_t boxes = sc_aabb_tree_count(level->boxes), indices[3 * BOX_TRIANGLES];
    sc_triangle_mesh_desc ground = level->mesh;
    ground.vertex_count -= BOX_VERTICES * boxes;
    ground.triangle_count -= BOX_TRIANGLES * boxes;
    add_mesh(file, 0, ground);
    sc_vec3 corners[BOX_VERTICES];
    write_box((sc_bounds){sc_splat(-1), sc_splat(1)}, corners, indices, 0);
    add_mesh(file, 1, (sc_triangle_mesh_desc){corners, BOX_VERTICES, indices, BOX_TRIANGLES});

    sc_bytes_print(&file->nodes, "{\"name\": \"Ground\", \"mesh\": 0}");
    for (uint32_t i = 0; i < boxes; i++) {
        sc_bounds box = sc_aabb_tree_box(level->boxes, i);
        sc_vec3 center = y_up(sc_bounds_center(box)), half = sc_vec3_abs(y_up(sc_bounds_half_size(box)));
        sc_bytes_print(
            &file->nodes,
            ", {\"name\": \"Box.%u\", \"mesh\": 1, \"translation\": [%g, %g, %g], \"scale\": [%g, %g, %g]}",
            i, center.x, center.y, center.z, half.x, half.y, half.z);
    }
}

static sc_bytes describe(const glb *file, uint32_t node_count) {
    sc_bytes json = {0};
    sc_bytes_print(
        &json,
        "{\"asset\": {\"version\": \"2.0\"}, \"buffers\": [{\"byteLength\": %u}], \"bufferViews\": [%s], \"accessors\": [%s], \"meshes\": ["
        "{\"name\": \"Ground\", \"primitives\": [{\"attributes\": {\"POSITION\": 0}, \"indices\": 1}]}, "
        "{\"name\": \"Box\", \"primitives\": [{\"attributes\": {\"POSITION\": 2}, \"indices\": 3}]}], "
        "\"nodes\": [%s], \"scene\": 0, \"scenes\": [{\"nodes\": [0",
        file->data.count, (char *)file->views.items, (char *)file->accessors.items,
        (char *)file->nodes.items);
    for (uint32_t i = 1; i < node_count; i++) sc_bytes_print(&json, ", %u", i);
    sc_bytes_print(&json, "]}]}");
    while (json.count % 4) sc_bytes_print(&json, " ");
    return json;
}

bool terrain_write_glb(const terrain *level, const char *path, sc_error *error) {
    glb file = {0};
    add_objects(&file, level);
    sc_bytes json = describe(&file, 1 + sc_aabb_tree_count(level->boxes)), whole = {0};
    const uint32_t header[] = {MAGIC, 2, 28 + json.count + file.data.count, json.count, JSON_CHUNK};
    const uint32_t data_header[] = {file.data.count, BINARY_CHUNK};
    SC_WRITE(&whole, header);
    sc_bytes_write(&whole, json.items, json.count);
    SC_WRITE(&whole, data_header);
    sc_bytes_write(&whole, file.data.items, file.data.count);
    bool written = sc_file_write(path, whole.items, whole.count, error);

    void *blocks[] = {file.views.items, file.accessors.items, file.nodes.items,
                      file.data.items,  json.items,           whole.items};
    for (size_t i = 0; i < SC_COUNT(blocks); i++) free(blocks[i]);
    return written;
}
