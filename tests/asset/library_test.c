// The library, and where it places nodes.
#include "asset/catalogue.h"
#include "support/test.h"

#include <scoria/asset.h>

#define BOX sc_asset_named(SC_BOX_MESH)

static sc_vec3 placed_vertex(const sc_library *library, const sc_node *node, uint32_t i) {
    sc_vec3 vertex = sc_library_mesh(library, node->placed.mesh)->positions[i];
    return sc_to_world(node->placed.pose, sc_times(vertex, node->placed.scale));
}

// Negative if the mesh is inside out.
static float volume_of(const sc_mesh *mesh) {
    float sum = 0;
    for (const uint32_t *corner = mesh->indices; corner < mesh->indices + 3 * mesh->triangle_count;
         corner += 3)
        sum += sc_dot(mesh->positions[corner[0]],
                      sc_cross(mesh->positions[corner[1]], mesh->positions[corner[2]]));
    return sum / 6;
}

static const sc_node *add_nodes(sc_library *library, const sc_node *nodes, uint32_t count) {
    sc_asset model = sc_library_add_model(library, "model", &(sc_model){.nodes = nodes, .node_count = count});
    return sc_library_model(library, model)->nodes;
}

TEST(assets_are_copied_and_found_by_kind_and_name) {
    sc_library *library = sc_library_create();
    uint8_t bytes[] = {1, 2, 3};
    sc_asset file = sc_library_add_file(library, "box", &(sc_file){bytes, 3});
    bytes[0] = 9;
    assert_int_equal(sc_library_file(library, file)->bytes[0], 1);
    assert_near(volume_of(sc_library_mesh(library, file)), 1, 1e-6);
    assert_null(sc_library_model(library, file));
    assert_string_equal(sc_library_text(library, file.name), "box");
    assert_null(sc_library_text(library, sc_asset_named("other").name));
    sc_library_destroy(library);
}

static uint64_t fingerprint_of(const char *first, const char *second, const char *health) {
    sc_library *library = sc_library_create();
    sc_library_add_box(library, first, (sc_asset){0});
    sc_library_add_box(library, second, (sc_asset){0});
    add_nodes(library, &(sc_node){.name = "Jar", .properties = SC_PROPERTIES({"health.max", health})}, 1);
    uint64_t fingerprint = sc_library_fingerprint(library);
    sc_library_destroy(library);
    return fingerprint;
}

TEST(the_fingerprint_follows_contents_but_not_order) {
    assert_true(fingerprint_of("a", "b", "5") == fingerprint_of("b", "a", "5"));
    assert_true(fingerprint_of("a", "b", "5") != fingerprint_of("a", "b", "6"));
}

TEST(vertices_end_up_where_the_chain_of_transforms_puts_them) {
    sc_random random = sc_random_seeded(1);
    for (int trial = 0; trial < 300; trial++) {
        sc_node nodes[3] = {{0}};
        for (int i = 0; i < 3; i++) {
            nodes[i] = (sc_node){.parent = i ? &nodes[i - 1] : NULL, .mesh = BOX};
            nodes[i].position = sc_random_direction(&random);
            nodes[i].rotation = sc_random_rotation(&random);
            sc_vec3 size = sc_random_within(&random, (sc_bounds){sc_splat(0.5f), sc_splat(3)});
            uint32_t signs = sc_random_below(&random, 8);
            nodes[i].scale = sc_times(trial % 2 ? size : sc_splat(size.x),
                                      sc_v3(signs & 1 ? -1 : 1, signs & 2 ? -1 : 1, signs & 4 ? -1 : 1));
        }
        sc_library *library = sc_library_create();
        const sc_node *leaf = add_nodes(library, nodes, 3) + 2;
        for (uint32_t v = 0; v < 24; v++) {
            sc_vec3 expected = sc_library_mesh(library, BOX)->positions[v];
            for (int i = 2; i >= 0; i--)
                expected = sc_plus(nodes[i].position,
                                   sc_rotate(nodes[i].rotation, sc_times(expected, nodes[i].scale)));
            assert_vec3_near(placed_vertex(library, leaf, v), expected, 0.001);
        }
        assert_true(volume_of(sc_library_mesh(library, leaf->placed.mesh)) > 0);
        if (trial % 2 == 0)
            assert_true(sc_same_name(leaf->placed.mesh.name, BOX.name)); // mirrors need no copy
        sc_library_destroy(library);
    }
}

TEST(an_exported_mirror_keeps_z_up) {
    sc_library *library = sc_library_create();
    const sc_node *node = add_nodes(library, &(sc_node){.rotation = {1, 0, 0, 0}, .scale = {-1, -1, -1}}, 1);
    assert_vec3_near(node->placed.scale, sc_v3(-1, 1, 1), 0);
    assert_vec3_near(sc_rotate(node->placed.pose.rotation, SC_UP), SC_UP, 1e-6);
    sc_library_destroy(library);
}

TEST(a_skin_is_placed_by_its_joints_and_not_by_its_node) {
    sc_library *library = sc_library_create();
    sc_mesh mesh = *sc_library_mesh(library, BOX);
    sc_influence influences[24];
    for (int i = 0; i < 24; i++) influences[i] = (sc_influence){.weights = {1}};
    mesh.influences = influences;
    const sc_skin skin = {(const uint32_t[]){0}, &SC_NO_AFFINE, 1};
    const sc_node nodes[] = {
        {.position = {0, 0, 2}, .scale = {0.01f, 0.01f, 0.01f}},
        {.position = {5, 0, 0}, .mesh = sc_library_add_mesh(library, "body", &mesh), .skin = &skin},
    };
    sc_asset rig =
        sc_library_add_model(library, "rig", &(sc_model){nodes, 2, .skins = &skin, .skin_count = 1});
    assert_vec3_near(sc_library_model(library, rig)->bounds.max, sc_v3(0.005f, 0.005f, 2.005f), 1e-5);
    sc_library_destroy(library);
}

// By the divergence theorem, only a closed surface that faces outward gives its volume from any origin.
TEST(the_sphere_is_round_closed_and_faces_outward) {
    sc_library *library = sc_library_create();
    const sc_mesh *sphere = sc_library_mesh(library, sc_asset_named(SC_SPHERE_MESH));
    for (uint32_t i = 0; i < sphere->vertex_count; i++) {
        assert_near(sc_length(sphere->positions[i]), 0.5, 1e-6);
        assert_vec3_near(sphere->normals[i], sc_scaled(sphere->positions[i], 2), 1e-6);
    }
    double volume = 0;
    for (const uint32_t *corner = sphere->indices; corner < sphere->indices + 3 * sphere->triangle_count;
         corner += 3) {
        sc_vec3 a = sphere->positions[corner[0]], b = sphere->positions[corner[1]],
                c = sphere->positions[corner[2]];
        volume += sc_dot(sc_plus(a, sc_v3(3, 5, 7)), sc_cross(sc_minus(b, a), sc_minus(c, a))) / 6;
    }
    assert_between(volume, 0.98 * SC_PI / 6, SC_PI / 6);
    sc_library_destroy(library);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(assets_are_copied_and_found_by_kind_and_name),
        cmocka_unit_test(the_fingerprint_follows_contents_but_not_order),
        cmocka_unit_test(vertices_end_up_where_the_chain_of_transforms_puts_them),
        cmocka_unit_test(the_sphere_is_round_closed_and_faces_outward),
        cmocka_unit_test(an_exported_mirror_keeps_z_up),
        cmocka_unit_test(a_skin_is_placed_by_its_joints_and_not_by_its_node),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
