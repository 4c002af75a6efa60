#include "sample.h"

#include <stdio.h>

const sample_data usual_data = {
    .square = {{0, 0, 0}, {1, 0, 0}, {0, 2, 0}, {1, 2, 3}},
    .indices = {0, 1, 2, 2, 1, 3},
    .times = {0.5f, 2},
    .moves = {{1, 2, 3}, {4, 5, 6}},
    .joints = {{1}, {1}, {1}, {1}},
    .weights = {{255}, {255}, {255}, {255}},
};

static const char tables[] =
    "'asset': {'version': '2.0'}, 'buffers': [{'byteLength': 124}], 'bufferViews': ["
    "{'buffer': 0, 'byteLength': 48}, {'buffer': 0, 'byteOffset': 48, 'byteLength': 12},"
    "{'buffer': 0, 'byteOffset': 60, 'byteLength': 8}, {'buffer': 0, 'byteOffset': 68, 'byteLength': 24},"
    "{'buffer': 0, 'byteOffset': 92, 'byteLength': 16}, {'buffer': 0, 'byteOffset': 108, 'byteLength': 16}],"
    "'accessors': [{'bufferView': 0, 'componentType': 5126, 'type': 'VEC3', 'count': 4},"
    "{'bufferView': 1, 'componentType': 5123, 'type': 'SCALAR', 'count': 6},"
    "{'bufferView': 2, 'componentType': 5126, 'type': 'SCALAR', 'count': 2},"
    "{'bufferView': 3, 'componentType': 5126, 'type': 'VEC3', 'count': 2},"
    "{'bufferView': 4, 'componentType': 5121, 'type': 'VEC4', 'count': 4},"
    "{'bufferView': 5, 'componentType': 5121, 'type': 'VEC4', 'count': 4, 'normalized': true}],"
    "'meshes': [{'primitives': [" SQUARE "]}]";

sc_bytes make_glb(const sample_data *data, const char *fields) {
    sc_bytes json = {0}, glb = {0};
    sc_bytes_print(&json, "{%s, %s}", tables, fields);
    while (json.count % 4) sc_bytes_print(&json, " ");
    SC_ITEMS(letter, json) *letter = *letter == '\'' ? '"' : *letter;

    const uint32_t header[] = {0x46546C67, 2, 28 + json.count + sizeof *data, json.count, 0x4E4F534A};
    const uint32_t binary_header[] = {sizeof *data, 0x004E4942};
    SC_WRITE(&glb, header);
    sc_bytes_write(&glb, json.items, json.count);
    SC_WRITE(&glb, binary_header);
    SC_WRITE(&glb, *data);
    SC_RELEASE(json);
    return glb;
}

void write_file(const char *path, const void *bytes, size_t size) {
    FILE *file = fopen(path, "wb");
    assert_int_equal(fwrite(bytes, 1, size, file), size);
    fclose(file);
}

sample import_bytes(const char *path, const void *bytes, size_t size) {
    sample file = {.warnings = SC_NEW(sc_warnings, 1)};
    file.import = (sc_import){.library = sc_library_create(), .warnings = file.warnings};
    sc_library_add_file(file.import.library, path, &(sc_file){bytes, (uint32_t)size});
    file.model = sc_library_model(file.import.library, sc_import_model(&file.import, path, &file.error));
    return file;
}

sample import_glb(const char *fields) {
    sc_bytes glb = make_glb(&usual_data, fields);
    sample file = import_bytes("sample.glb", glb.items, glb.count);
    SC_RELEASE(glb);
    return file;
}

const sc_mesh *mesh_of(const sample *file, uint32_t node) {
    if (!file->model) fail_msg("%s", file->error.message);
    return sc_library_mesh(file->import.library, file->model->nodes[node].mesh);
}

void sample_release(sample *file) {
    sc_warnings_clear(file->warnings);
    free(file->warnings);
    sc_library_destroy(file->import.library);
    sc_import_release(&file->import);
}
