// What good glTF files turn into.
#include "asset/catalogue.h"
#include "base/text.h"
#include "sample.h"

#include <meshoptimizer.h>
#include <scoria/level.h>

// A PNG of two pixels: black, then blue.
static const char two_pixels[] =
    "\x89\x50\x4E\x47\x0D\x0A\x1A\x0A\x00\x00\x00\x0D\x49\x48\x44\x52\x00\x00\x00\x02\x00\x00\x00"
    "\x01\x08\x02\x00\x00\x00\x7B\x40\xE8\xDD\x00\x00\x00\x0C\x49\x44\x41\x54\x78\x9C\x63\x60\x00"
    "\x81\xFF\x00\x01\x06\x01\x00\xB2\xCB\x2C\x5D\x00\x00\x00\x00\x49\x45\x4E\x44\xAE\x42\x60\x82";

static sc_vec3 corner(const sc_mesh *mesh, uint32_t i) { return mesh->positions[mesh->indices[i]]; }

static void assert_is_the_square(const sc_mesh *mesh) {
    const sc_vec3 points[] = {{0, 0, 0}, {1, 0, 0}, {0, 0, 2}, {1, -3, 2}};
    assert_int_equal(mesh->triangle_count, 2);
    for (uint32_t i = 0; i < 6; i++) assert_vec3_near(corner(mesh, i), points[usual_data.indices[i]], 0);
}

TEST(a_mesh_arrives_in_blenders_axes_under_a_name_without_its_folder) {
    sc_bytes glb = make_glb(&usual_data, ONE_TILE "'meshes': [{'name': 'Slab', 'primitives': [" SQUARE "]}]");
    sample file = import_bytes("levels/tomb.glb", glb.items, glb.count);
    assert_is_the_square(mesh_of(&file, 0));
    assert_string_equal(sc_library_text(file.import.library, file.model->nodes[0].mesh.name),
                        "tomb.glb#Slab");
    sample_release(&file);
    SC_RELEASE(glb);
}

TEST(strips_and_fans_keep_their_winding_and_lines_are_left_out) {
    sample file = import_glb(
        ONE_TILE "'meshes': [{'primitives': [{'attributes': {'POSITION': 0}, 'mode': 5},"
                 "{'attributes': {'POSITION': 0}, 'mode': 1}, {'attributes': {'POSITION': 0}, 'mode': 6}]}]");
    const sc_mesh *mesh = mesh_of(&file, 0);
    const int expected[] = {0, 1, 2, 1, 3, 2, 1, 2, 0, 2, 3, 0};
    assert_int_equal(mesh->triangle_count, 4);
    assert_int_equal(mesh->surfaces[1].first_triangle, 2);
    for (uint32_t i = 0; i < 12; i++) {
        const float *point = usual_data.square[expected[i]];
        assert_vec3_near(corner(mesh, i), sc_v3(point[0], -point[2], point[1]), 0);
    }
    assert_contains(file.warnings->items[0].message, "lines");
    sample_release(&file);
}

TEST(strided_quantized_and_sparse_accessors_are_read) {
    sample file = import_glb(
        ONE_TILE
        "'bufferViews': [{'buffer': 0, 'byteOffset': 48, 'byteLength': 12, 'byteStride': 4},"
        "{'buffer': 0, 'byteOffset': 50, 'byteLength': 1}, {'buffer': 0, 'byteOffset': 108, 'byteLength': 3}],"
        "'accessors': [{'bufferView': 0, 'componentType': 5120, 'normalized': true, 'type': 'VEC3', 'count': 3, 'sparse': {'count': 1,"
        "'indices': {'bufferView': 1, 'componentType': 5121}, 'values': {'bufferView': 2}}}],"
        "'meshes': [{'primitives': [{'attributes': {'POSITION': 0}}]}]");
    const sc_vec3 expected[] = {{0, -1, 0}, {-1, 0, 0}, {1, -3, 0}};
    for (uint32_t i = 0; i < 3; i++)
        assert_vec3_near(sc_scaled(corner(mesh_of(&file, 0), i), 127), expected[i], 1e-5);
    sample_release(&file);
}

TEST(meshopt_data_in_a_file_with_an_encoded_name_is_read) {
    uint8_t packed[512];
    size_t size = meshopt_encodeVertexBuffer(packed, sizeof packed, usual_data.square, 4, 12);
    write_file("packed ü.bin", packed, size);
    char *fields = sc_format(
        ONE_TILE
        "'extensionsRequired': ['EXT_meshopt_compression'],"
        "'buffers': [{'byteLength': 124}, {'byteLength': %zu, 'uri': 'packed%%20%%C3%%BC.bin'}, {'byteLength': 48}],"
        "'bufferViews': [{'buffer': 2, 'byteLength': 48, 'extensions': {'EXT_meshopt_compression':"
        "{'buffer': 1, 'byteLength': %zu, 'byteStride': 12, 'count': 4, 'mode': 'ATTRIBUTES'}}},"
        "{'buffer': 0, 'byteOffset': 48, 'byteLength': 12}]",
        size, size);
    sample file = import_glb(fields);
    assert_is_the_square(mesh_of(&file, 0));
    assert_string_equal(file.import.paths.items[0], "packed ü.bin");
    sample_release(&file);
    free(fields);
}

TEST(text_with_a_byte_order_mark_and_embedded_data_is_read) {
    const char text[] =
        "\xEF\xBB\xBF{\"asset\": {\"version\": \"2.0\"},\r\n\"scenes\": [{\"nodes\": [0]}], \"nodes\": [{\"mesh\": 0}],"
        "\"buffers\": [{\"byteLength\": 9, \"uri\": \"data:application/octet-stream;base64,AAAAAQAAAAL/\"}],"
        "\"bufferViews\": [{\"buffer\": 0, \"byteLength\": 9}],"
        "\"accessors\": [{\"bufferView\": 0, \"componentType\": 5121, \"type\": \"VEC3\", \"count\": 3}],"
        "\"meshes\": [{\"primitives\": [{\"attributes\": {\"POSITION\": 0}}]}]}\r\n";
    sample file = import_bytes("sample.gltf", text, strlen(text));
    assert_vec3_near(corner(mesh_of(&file, 0), 2), sc_v3(0, -255, 2), 0);
    sample_release(&file);
}

TEST(matrices_and_gpu_instances_place_their_meshes) {
    sample file = import_glb(
        "'scene': 1, 'scenes': [{}, {'nodes': [0]}], 'nodes': [{'matrix': [0,0,2,0, 0,3,0,0, 4,0,1,0, 7,8,9,1], 'children': [1]},"
        "{'name': 'Tree', 'mesh': 0, 'extras': {'a': 1}, 'extensions': {'EXT_mesh_gpu_instancing': {'attributes': {'TRANSLATION': 3}}}}]");
    assert_null(mesh_of(&file, 1));
    assert_int_equal(file.model->node_count, 4);
    const sc_node *second = &file.model->nodes[3];
    assert_string_equal(second->name, "Tree.002");
    assert_string_equal(second->properties[0].key, "a");

    // In glTF's axes, (1, 2, 3) + (4, 5, 6) = (5, 7, 9), which the matrix takes to (43, 29, 28).
    sc_vec3 last = sc_library_mesh(file.import.library, second->placed.mesh)->positions[3];
    assert_vec3_near(sc_to_world(second->placed.pose, sc_times(last, second->placed.scale)),
                     sc_v3(43, -28, 29), 1e-4);
    sample_release(&file);
}

TEST(extras_become_text_and_the_object_overrides_its_mesh) {
    sample file = import_glb(
        "'scenes': [{'nodes': [0], 'extras': {'level.fog': 0.25}}], 'nodes': [{'mesh': 0, 'extras': {'health': {'max': 5.0},"
        "'v': [0, -1.5, 3], 'on': true, 'none': null, 'lid': {'name': 'Lid', 'type': 'Object'}, 'body': {}}}],"
        "'meshes': [{'primitives': [" SQUARE
        "], 'extras': {'Health.Max': 9, 'trigger': 'no', 'targetNames': ['a']}}]");
    const sc_property expected[] = {{"health.max", "5"}, {"v", "0, -1.5, 3"}, {"on", "true"},
                                    {"lid", "Lid"},      {"body", "true"},    {"trigger", "no"}};
    const sc_property *property = file.model->nodes[0].properties;
    for (size_t i = 0; i < SC_COUNT(expected); i++, property++) {
        assert_string_equal(property->key, expected[i].key);
        assert_string_equal(property->text, expected[i].text);
    }
    assert_null(property->key);
    assert_string_equal(file.model->properties[0].text, "0.25");
    sample_release(&file);
}

TEST(a_lamp_shines_along_its_own_y) {
    sample file = import_glb(
        "'scenes': [{'nodes': [0]}], 'nodes': [{'rotation': [-0.70710678, 0, 0, 0.70710678],"
        "'extensions': {'KHR_lights_punctual': {'light': 0}}}], 'extensions': {'KHR_lights_punctual':"
        "{'lights': [{'type': 'spot', 'intensity': 40, 'spot': {'outerConeAngle': 0.52359878}}]}}");
    const sc_node *node = file.model->nodes;
    assert_int_equal(node->lamp->kind, SC_LAMP_SPOT);
    assert_near(node->lamp->outer_angle, 30, 1e-4);
    assert_vec3_near(sc_rotate(node->placed.pose.rotation, sc_v3(0, 1, 0)), sc_v3(0, 0, -1), 1e-6);
    sample_release(&file);
}

TEST(materials_are_read_and_a_missing_texture_gets_a_stand_in) {
    write_file("two.png", two_pixels, sizeof two_pixels - 1);
    sample file = import_glb(
        ONE_TILE
        "'meshes': [{'primitives': [{'attributes': {'POSITION': 0}, 'indices': 1, 'material': 0}]}],"
        "'images': [{'uri': 'gone.png'}, {'uri': 'two.png'}], 'samplers': [{'wrapT': 33071}],"
        "'textures': [{'source': 0}, {'source': 1, 'sampler': 0}], 'materials': [{'alphaMode': 'MASK',"
        "'pbrMetallicRoughness': {'baseColorTexture': {'index': 0}}, 'emissiveFactor': [1, 0.5, 0], 'extras': {'Shader': 'lava'},"
        "'emissiveTexture': {'index': 1, 'extensions': {'KHR_texture_transform': {'rotation': 1.5707963, 'scale': [2, 3]}}},"
        "'extensions': {'KHR_materials_unlit': {}, 'KHR_materials_emissive_strength': {'emissiveStrength': 4}}}]");
    const sc_library *library = file.import.library;
    const sc_material *material = sc_library_material(library, mesh_of(&file, 0)->surfaces[0].material);
    assert_true(material->shading == SC_SHADING_UNLIT && material->alpha_mode == SC_ALPHA_MASK);
    assert_true(material->emissive.g == 2 && material->metallic == 1);
    assert_string_equal(material->shader, "lava");
    assert_int_equal(sc_library_image(library, material->emissive_map.image)->width, 2);
    assert_int_equal(material->emissive_map.tiling_v, SC_TILING_CLAMP);
    assert_near(material->emissive_map.u_axis.y, -2, 1e-5);
    assert_near(material->emissive_map.v_axis.x, 3, 1e-5);
    assert_int_equal(sc_library_image(library, material->color_map.image)->pixels[2], 255);
    assert_int_equal(file.warnings->count, 1);
    assert_contains(file.warnings->items[0].message, "gone.png");
    sample_release(&file);
}

TEST(skins_morphs_and_clips_are_read) {
    sample file = import_glb(
        "'scenes': [{'nodes': [2, 0]}], 'nodes': [{'mesh': 0, 'skin': 0, 'weights': [0.25]}, {'translation': [0, 5, 0]}, {'children': [1]}],"
        "'skins': [{'joints': [2, 1]}], 'meshes': [{'primitives': [{'attributes': {'POSITION': 0, 'JOINTS_0': 4, 'WEIGHTS_0': 5},"
        "'indices': 1, 'targets': [{'POSITION': 0}]}]}], 'animations': [{'name': 'Hop', 'samplers': [{'input': 2, 'output': 3, 'interpolation': 'STEP'},"
        "{'input': 2, 'output': 2}], 'channels': [{'sampler': 0, 'target': {'node': 1, 'path': 'translation'}},"
        "{'sampler': 1, 'target': {'node': 0, 'path': 'weights'}}]}]");
    assert_vec3_near(mesh_of(&file, 2)->morphs[0].positions[3], sc_v3(1, -3, 2), 0);
    assert_near(file.model->nodes[2].morph_weights[0], 0.25, 0);
    assert_vec3_near(file.model->bounds.max, sc_v3(1, 0, 7), 1e-5);
    const sc_clip *clip = file.model->clips;
    assert_true(clip->start == 0.5f && clip->end == 2 && clip->channel_count == 2);
    assert_true(clip->channels[0].node == 1 && clip->channels[0].interpolation == SC_INTERPOLATION_STEP);
    assert_memory_equal(clip->channels[0].values, ((float[]){1, -3, 2, 4, -6, 5}), 6 * sizeof(float));
    assert_true(clip->channels[1].node == 2 && clip->channels[1].width == 1);
    sample_release(&file);
}

TEST(a_sketch_means_the_same_as_text_and_as_a_picture) {
    sample files[] = {import_bytes("sketch.txt", "#P\n", 3),
                      import_bytes("sketch.png", two_pixels, sizeof two_pixels - 1)};
    for (size_t i = 0; i < SC_COUNT(files); i++) {
        assert_vec3_near(mesh_of(&files[i], 0)->bounds.max, sc_v3(4, 2, 3), 0);
        assert_string_equal(files[i].model->nodes[1].name, "Player");
        assert_vec3_near(files[i].model->nodes[1].position, sc_v3(3, 1, 0), 0);
        sample_release(&files[i]);
    }
}

TEST(files_that_properties_name_are_loaded_from_beside_the_level) {
    const char wav[] = "RIFF....WAVEfmt \x10\0\0\0\1\0\1\0\x40\x1F\0\0\x40\x1F\0\0\1\0\x08\0data....la la";
    write_file("theme.wav", wav, sizeof wav);
    const char *names[] = {"theme.wav", "gone.ogg"};
    for (size_t i = 0; i < SC_COUNT(names); i++) {
        char *fields = sc_format("'scenes': [{'extras': {'level.music': '%s'}}]", names[i]);
        sample file = import_glb(fields);
        sc_library *library = file.import.library;
        sc_world *world =
            sc_world_create(&(sc_world_desc){.parts = SC_PARTS(&sc_level_part), .library = library});
        assert_true(
            sc_load_level(world, &(sc_level_desc){.model = sc_asset_named("sample.glb")}, &file.error));
        sc_import_references(&file.import, world, "sample.glb");
        assert_int_equal(sc_library_file(library, sc_singleton(world, sc_level)->music) != NULL, i == 0);
        assert_int_equal(sc_world_warnings(world)->count, i);
        if (i == 1) assert_contains(sc_world_warnings(world)->items[0].message, "level.music: gone.ogg");
        sc_world_destroy(world);
        sample_release(&file);
        free(fields);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_mesh_arrives_in_blenders_axes_under_a_name_without_its_folder),
        cmocka_unit_test(strips_and_fans_keep_their_winding_and_lines_are_left_out),
        cmocka_unit_test(strided_quantized_and_sparse_accessors_are_read),
        cmocka_unit_test(meshopt_data_in_a_file_with_an_encoded_name_is_read),
        cmocka_unit_test(text_with_a_byte_order_mark_and_embedded_data_is_read),
        cmocka_unit_test(matrices_and_gpu_instances_place_their_meshes),
        cmocka_unit_test(extras_become_text_and_the_object_overrides_its_mesh),
        cmocka_unit_test(a_lamp_shines_along_its_own_y),
        cmocka_unit_test(materials_are_read_and_a_missing_texture_gets_a_stand_in),
        cmocka_unit_test(skins_morphs_and_clips_are_read),
        cmocka_unit_test(a_sketch_means_the_same_as_text_and_as_a_picture),
        cmocka_unit_test(files_that_properties_name_are_loaded_from_beside_the_level),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
