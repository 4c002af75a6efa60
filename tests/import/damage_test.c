// Bad files are refused with the file, the place and the cause, and never crash.
#include "base/text.h"
#include "sample.h"

static void assert_refused(sample file, const char *cause) {
    if (file.model) fail_msg("accepted, instead of \"%s\"", cause);
    assert_contains(file.error.message, "sample.glb: ");
    assert_contains(file.error.message, cause);
    sample_release(&file);
}

TEST(other_kinds_of_file_are_recognised) {
    const char *cases[][2] = {
        {"", "empty"},
        {"version https://git-lfs.github.com/spec/v1\n", "git lfs pull"},
        {"BLENDER-v304", ".blend"},
        {"\x28\xB5\x2F\xFD", ".blend"},
        {"glTF\2", "cut short"},
        {"{\n\"a\": NaN}", "line 2"},
        {"[]", "no asset.version"},
        {"{\"asset\": {\"version\": \"1.0\"}}", "only 2.0"},
    };
    for (size_t i = 0; i < SC_COUNT(cases); i++)
        assert_refused(import_bytes("sample.glb", cases[i][0], strlen(cases[i][0])), cases[i][1]);
}

#define NODE(fields) "'scenes': [{'nodes': [0]}], 'nodes': [{'name': 'Tile', " fields "}]"
#define POSITIONS(fields)                                                    \
    ONE_TILE "'accessors': [{'componentType': 5126, 'type': 'VEC3', " fields \
             "}], 'meshes': [{'primitives': [{'attributes': {'POSITION': 0}}]}]"

TEST(inconsistent_files_name_the_object_and_the_cause) {
    const char *cases[][2] = {
        {NODE("'mesh': 7"), "object \"Tile\": there is no mesh 7"},
        {NODE("'mesh': -1"), "whole number"},
        {NODE("'children': [0]"), "object \"Tile\": it is its own ancestor"},
        {NODE("'children': [1, 1]}, {"), "child twice"},
        {NODE("'mesh': 0}, {'children': [2]}, {'children': [1]"), "cycle"},
        {NODE("'translation': [1, 2]"), "3 numbers"},
        {NODE("'scale': [1, null, 1]"), "not a finite number"},
        {NODE("'translation': [2e6, 0, 0]"), "object \"Tile\": it reaches over the limit of 1000 km"},
        {ONE_TILE "'scene': 1", "no scene 1"},
        {ONE_TILE "'scenes': [{'nodes': [0, 0]}]", "twice"},
        {POSITIONS("'bufferView': 0, 'count': 5"),
         "object \"Tile\": mesh 0: accessor 0: its 5 elements run past"},
        {POSITIONS("'count': 4000000000"), "over the limit of 16777216 vertices"},
        {POSITIONS(
             "'bufferView': 0, 'count': 1, 'sparse': {'count': 1, 'values': {'bufferView': 0}, 'indices': {'bufferView': 5, 'componentType': 5121}}"),
         "sparse index 255"},
        {ONE_TILE "'meshes': [{'primitives': [{'attributes': {'POSITION': 3}, 'indices': 1}]}]",
         "index 2 is out of range"},
        {ONE_TILE "'meshes': [{'primitives': [{'attributes': {'POSITION': 0, 'NORMAL': 3}}]}]",
         "NORMAL has 2 elements"},
        {ONE_TILE "'meshes': [{'primitives': [{'attributes': {'POSITION': 1}}]}]", "POSITION needs 3"},
        {ONE_TILE "'buffers': [{'byteLength': 100, 'uri': 'gone.bin'}]", "buffer 0: gone.bin: No such file"},
        {ONE_TILE "'buffers': [{'byteLength': 100, 'uri': '.'}]", "not a regular file"},
        {ONE_TILE "'buffers': [{'byteLength': 100, 'uri': 'https://example.invalid/a.bin'}]", "is a URL"},
        {ONE_TILE "'buffers': [{'byteLength': 100, 'uri': 'data:;base64,AA?A'}]", "damaged"},
        {ONE_TILE "'buffers': [{'byteLength': 999}]", "should have 999 bytes"},
        {ONE_TILE "'buffers': [{'byteLength': 20}]", "past the end of buffer 0"},
        {ONE_TILE "'extensionsRequired': ['KHR_draco_mesh_compression']", "turn off Compression"},
        {ONE_TILE "'extensionsRequired': ['ACME_magic']", "ACME_magic"},
        {NODE(
             "'mesh': 0, 'skin': 0") ", 'skins': [{'joints': [0]}], 'meshes': [{'primitives': [{'attributes': {'POSITION': 0, 'JOINTS_0': 4, 'WEIGHTS_0': 5}}]}]",
         "joint 1 is out of range"},
        {ONE_TILE
         "'animations': [{'samplers': [{'input': 2, 'output': 0}], 'channels': [{'sampler': 0, 'target': {'node': 0, 'path': 'scale'}}]}]",
         "2 times, but 4 values"},
        {ONE_TILE
         "'meshes': [{'primitives': [{'attributes': {'POSITION': 0}, 'material': 0}]}], 'materials': [{'normalTexture': {'index': 0}}],"
         "'textures': [{'source': 0}], 'images': [{'uri': 'data:;base64,iVBORw0KGgoAAAANSUhEUgAAIygAAAABCAIAAAA8QZISAAAACElEQVQ='}]",
         "9000 by 1 pixels"},
    };
    for (size_t i = 0; i < SC_COUNT(cases); i++) assert_refused(import_glb(cases[i][0]), cases[i][1]);
}

TEST(a_vertex_that_is_not_a_number_is_refused) {
    sample_data data = usual_data;
    data.square[3][1] = NAN;
    sc_bytes glb = make_glb(&data, ONE_TILE "'scene': 0");
    assert_refused(import_bytes("sample.glb", glb.items, glb.count),
                   "object \"Tile\": mesh 0: accessor 0: element 3 is not a finite");
    SC_RELEASE(glb);
}

TEST(nesting_has_a_limit) {
    for (int depth = 256; depth <= 257; depth++) {
        sc_bytes fields = {0};
        sc_bytes_print(&fields, "'scenes': [{'nodes': [0]}], 'nodes': [");
        for (int i = 1; i < depth; i++) sc_bytes_print(&fields, "{'children': [%d]}, ", i);
        sc_bytes_print(&fields, "{}]");
        sample file = import_glb((const char *)fields.items);
        assert_int_equal(file.model != NULL, depth == 256);
        if (!file.model) assert_contains(file.error.message, "256 deep");
        sample_release(&file);
        SC_RELEASE(fields);
    }
}

static const char everything[] =
    "'scenes': [{'nodes': [0, 2], 'extras': {'a': [1, {'b': 2}]}}], 'nodes': [{'mesh': 0, 'skin': 0, 'children': [1], 'scale': [1, 2, 3]},"
    "{'mesh': 1, 'rotation': [0, 0.6, 0, 0.8], 'extensions': {'EXT_mesh_gpu_instancing': {'attributes': {'SCALE': 3}}}},"
    "{'matrix': [1,0,0,0, 0,1,0,0, 0,0,1,0, 0,0,0,1], 'extensions': {'KHR_lights_punctual': {'light': 0}}}],"
    "'extensions': {'KHR_lights_punctual': {'lights': [{'type': 'point'}]}}, 'skins': [{'joints': [2, 1]}],"
    "'meshes': [{'primitives': [{'attributes': {'POSITION': 0, 'NORMAL': 0, 'COLOR_0': 5, 'JOINTS_0': 4, 'WEIGHTS_0': 5},"
    "'indices': 1, 'material': 0, 'targets': [{'POSITION': 0}]}], 'weights': [1]}, {'primitives': [{'attributes': {'POSITION': 0}, 'mode': 5}]}],"
    "'materials': [{'emissiveTexture': {'index': 0}}], 'textures': [{'source': 0}], 'images': [{'bufferView': 0}],"
    "'animations': [{'samplers': [{'input': 2, 'output': 3}], 'channels': [{'sampler': 0, 'target': {'node': 1, 'path': 'scale'}}]}]";

TEST(every_truncation_is_refused) {
    sc_bytes glb = make_glb(&usual_data, everything);
    for (size_t size = 0; size < glb.count; size++)
        assert_refused(import_bytes("sample.glb", glb.items, size), "");
    SC_RELEASE(glb);
}

// Changing digits keeps the JSON whole, and so reaches the checks behind it.
TEST(random_damage_is_refused_or_gives_a_sound_model) {
    sc_random random = sc_random_seeded(4);
    sc_bytes good = make_glb(&usual_data, everything);
    uint8_t *bad = SC_NEW(uint8_t, good.count);
    uint32_t accepted = 0;
    for (int trial = 0; trial < 3000; trial++) {
        memcpy(bad, good.items, good.count);
        for (int changes = 0; changes < 2;) {
            uint32_t at = sc_random_below(&random, good.count);
            bool digit = bad[at] >= '0' && bad[at] <= '9';
            if (!digit && trial % 4) continue;
            bad[at] = (uint8_t)(digit ? '0' + sc_random_below(&random, 10) : sc_random_below(&random, 256));
            changes++;
        }
        sample file = import_bytes("sample.glb", bad, good.count);
        accepted += file.model != NULL;
        if (file.model)
            assert_true(sc_vec3_is_finite(file.model->bounds.min) &&
                        sc_vec3_is_finite(file.model->bounds.max));
        else
            assert_contains(file.error.message, "sample.glb: ");
        sample_release(&file);
    }
    assert_in_range(accepted, 100, 2000);
    free(bad);
    SC_RELEASE(good);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(other_kinds_of_file_are_recognised),
        cmocka_unit_test(inconsistent_files_name_the_object_and_the_cause),
        cmocka_unit_test(a_vertex_that_is_not_a_number_is_refused),
        cmocka_unit_test(nesting_has_a_limit),
        cmocka_unit_test(every_truncation_is_refused),
        cmocka_unit_test(random_damage_is_refused_or_gives_a_sound_model),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
