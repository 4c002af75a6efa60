// A library comes back from its bytes the same to the bit, and damaged bytes never get out of bounds.
#include "asset/catalogue.h"
#include "asset/serialize.h"
#include "support/test.h"

#include <math.h>

enum { NODES = 200 };

static void add_flag(sc_library *library) {
    const uint8_t pixels[] = {1, 2, 3, 4, 5, 6, 7, 8};
    sc_material cloth = sc_plain_material((sc_color){0.1f, 0.2f, 0.3f, 1});
    cloth.shader = "wind";
    cloth.double_sided = cloth.emissive_map.unfiltered = true;
    cloth.emissive_map.image = sc_library_add_image(library, "stripes", &(sc_image){2, 1, .pixels = pixels});
    const sc_vec3 corners[] = {{0, 0, 0}, {1, 0, 0}, {0, 0, 1}};
    const sc_influence influences[] = {{{0}, {1}}, {{1}, {1}}, {{0, 1}, {0.5f, 0.5f}}};
    const sc_surface surface = {0, 1, sc_library_add_material(library, "cloth", &cloth)};
    sc_library_add_mesh(library, "flag",
                        &(sc_mesh){corners, 3, (const uint32_t[]){0, 1, 2}, 1, .influences = influences,
                                   .surfaces = &surface, .surface_count = 1,
                                   .morphs = &(sc_morph){corners, .weight = 0.25f}, .morph_count = 1});
}

// It has a skinned flag with a clip, and a tree of turned and stretched boxes, many of them sheared.
static sc_library *make_library(uint32_t node_count) {
    sc_library *library = sc_library_create();
    add_flag(library);
    sc_library_add_file(library, "notes", &(sc_file){(const uint8_t *)"abc", 3});
    const sc_affine rest = sc_affine_from(SC_NO_POSE, sc_splat(1));
    const sc_skin skin = {(const uint32_t[]){1, 2}, (const sc_affine[]){rest, rest}, 2};
    sc_node nodes[NODES] = {{"Flag", .mesh = sc_asset_named("flag"), .skin = &skin,
                             .morph_weights = (const float[]){0.75f}, .lamp = &(sc_lamp){.intensity = 9},
                             .properties = SC_PROPERTIES({"health.max", "5"})}};
    sc_random random = {0};
    for (uint32_t i = 1; i < node_count; i++) {
        float n[5];
        for (size_t j = 0; j < SC_COUNT(n); j++) n[j] = sc_random_range(&random, 0.1f, 2);
        nodes[i] = (sc_node){"Box",           &nodes[i / 3],
                             {n[0], 0, n[1]}, {n[0], n[1], n[2], n[3]},
                             {1, n[4], 1},    .mesh = sc_asset_named(SC_BOX_MESH)};
    }
    const sc_channel channel = {0, SC_CHANNEL_WEIGHTS, SC_INTERPOLATION_CUBIC,  1,
                                1, (const float[]){2}, (const float[]){3, 4, 5}};
    const sc_clip clip = {"Wave", &channel, 1, 2, 2, &(sc_clip_marker){"step", 0.5f}, 1};
    sc_library_add_model(
        library, "yard",
        &(sc_model){nodes, node_count, .skins = &skin, .skin_count = 1, .clips = &clip, .clip_count = 1});
    return library;
}

static sc_bytes bytes_of(sc_library *library) { // and the library's end
    sc_bytes bytes = {0};
    sc_write_library(&bytes, library);
    sc_library_destroy(library);
    return bytes;
}

static bool read_into(sc_library *library, const sc_bytes *bytes, size_t size) {
    return sc_read_library(&(sc_reader){.next = bytes->items, .left = size}, library);
}

TEST(a_library_comes_back_the_same) {
    sc_library *library = make_library(NODES), *copy = sc_library_create();
    uint64_t fingerprint = sc_library_fingerprint(library);
    sc_bytes bytes = bytes_of(library);
    assert_true(read_into(copy, &bytes, bytes.count));
    assert_true(read_into(copy, &bytes, bytes.count)); // which adds nothing more
    assert_int_equal(sc_library_fingerprint(copy), fingerprint);

    const sc_material *cloth = sc_library_material(copy, sc_asset_named("cloth"));
    assert_string_equal(cloth->shader, "wind");
    assert_true(cloth->double_sided && cloth->emissive_map.unfiltered && !cloth->color_map.unfiltered);
    assert_int_equal(sc_library_image(copy, cloth->emissive_map.image)->pixels[7], 8);
    assert_memory_equal(sc_library_file(copy, sc_asset_named("notes"))->bytes, "abc", 3);
    const sc_model *yard = sc_library_model(copy, sc_asset_named("yard"));
    assert_ptr_equal(yard->nodes[100].parent, &yard->nodes[33]);
    assert_ptr_equal(yard->nodes[0].skin, yard->skins);
    assert_near(yard->nodes[0].morph_weights[0], 0.75, 0);
    assert_near(yard->nodes[0].lamp->intensity, 9, 0);
    assert_near(yard->clips[0].channels[0].values[2], 5, 0);
    sc_library_destroy(copy);
    SC_RELEASE(bytes);
}

TEST(a_large_mesh_keeps_its_indices) {
    enum { VERTICES = 70000 };
    static const sc_vec3 positions[VERTICES];
    sc_library *library = sc_library_create(), *copy = sc_library_create();
    const uint32_t indices[] = {0, 65536, VERTICES - 1};
    sc_asset mesh =
        sc_library_add_mesh(library, "large", &(sc_mesh){positions, VERTICES, indices, .triangle_count = 1});
    sc_bytes bytes = bytes_of(library);
    assert_true(read_into(copy, &bytes, bytes.count));
    assert_memory_equal(sc_library_mesh(copy, mesh)->indices, indices, sizeof indices);
    sc_library_destroy(copy);
    SC_RELEASE(bytes);
}

TEST(any_cut_is_refused_and_any_changed_byte_is_survived) {
    sc_bytes bytes = bytes_of(make_library(3));
    for (uint32_t i = 0; i < bytes.count; i++) {
        sc_library *cut = sc_library_create(), *changed = sc_library_create();
        assert_false(read_into(cut, &bytes, i));
        bytes.items[i] ^= 0x81;
        read_into(changed, &bytes, bytes.count);
        bytes.items[i] ^= 0x81;
        sc_library_destroy(cut);
        sc_library_destroy(changed);
    }
    SC_RELEASE(bytes);
}

static bool comes_back(sc_vec3 corner, sc_node node, sc_channel channel) {
    sc_library *library = sc_library_create(), *copy = sc_library_create();
    const sc_vec3 corners[] = {{0, 0, 0}, {1, 0, 0}, corner};
    node.mesh = sc_library_add_mesh(library, "tile",
                                    &(sc_mesh){corners, 3, (const uint32_t[]){0, 1, 2}, .triangle_count = 1});
    const sc_clip clip = {.channels = &channel, .channel_count = 1};
    sc_library_add_model(library, "floor", &(sc_model){&node, 1, .clips = &clip, .clip_count = 1});
    sc_bytes bytes = bytes_of(library);
    bool read = read_into(copy, &bytes, bytes.count);
    sc_library_destroy(copy);
    SC_RELEASE(bytes);
    return read;
}

TEST(what_the_importer_would_refuse_is_refused_here_too) {
    const float numbers[3] = {0};
    const sc_channel move = {.key_count = 1, .width = 3, .times = numbers, .values = numbers};
    sc_channel narrow = move;
    narrow.width = 2;
    assert_true(comes_back(SC_UP, (sc_node){0}, move));
    assert_false(comes_back(sc_v3(0, NAN, 1), (sc_node){0}, move));
    assert_false(comes_back(SC_UP, (sc_node){.position = {2e6f, 0, 0}}, move));
    assert_false(comes_back(SC_UP, (sc_node){.scale = {1, NAN, 1}}, move));
    assert_false(comes_back(SC_UP, (sc_node){0}, narrow));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_library_comes_back_the_same),
        cmocka_unit_test(what_the_importer_would_refuse_is_refused_here_too),
        cmocka_unit_test(a_large_mesh_keeps_its_indices),
        cmocka_unit_test(any_cut_is_refused_and_any_changed_byte_is_survived),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
