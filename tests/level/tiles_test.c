// Levels from grids.
#include "asset/catalogue.h"
#include "fixture.h"

#include <string.h>

static const sc_tile legend[] = {
    {"#", .bottom = -1, .top = 3},
    {".PD", .bottom = -1, .top = 0},
    {"D", .bottom = 2, .top = 3},
    {"D", "Door", .top = 2, .properties = SC_PROPERTIES({"jar", "true"})},
    {"P", "Pot", .turn = 90, .offset = {0.25f, 0}},
    {0},
};

// Of the model and its meshes; 0 if it is refused.
static uint64_t fingerprint_of(sc_tiles_desc desc, sc_error *error) {
    sc_library *library = sc_library_create();
    desc.legend = legend;
    uint64_t fingerprint =
        sc_library_add_tiles(library, "grid", &desc, error).name.hash ? sc_library_fingerprint(library) : 0;
    sc_library_destroy(library);
    return fingerprint;
}

TEST(every_form_of_one_grid_gives_the_same_level) {
    static const uint8_t array[] = {1, 1, 1, 2, 3, 0};
    static const uint8_t pixels[] = {0, 0, 0, 255, 0,   0, 0, 255, 0, 0, 0, 255,
                                     1, 2, 3, 255, 255, 0, 0, 255, 9, 9, 9, 0};
    const sc_tiles_desc forms[] = {
        {.text = "###\r\nP.\r\n"},
        {.text = "###\rP."},
        {.text = "\xEF\xBB\xBF\n###  \t\n  \nP.    \n\n"},
        {.array = array, .width = 3, .height = 2, .symbols = " #P."},
        {.picture = &(sc_image){3, 2, .pixels = pixels},
         .symbols = "#P.",
         .colors = (const uint32_t[]){0, 0x010203, 0xFF0000}},
    };
    sc_error error;
    uint64_t expected = fingerprint_of((sc_tiles_desc){.text = "###\nP.\n"}, &error);
    assert_true(expected != 0 && expected != fingerprint_of((sc_tiles_desc){.text = "###\n.P\n"}, &error));
    for (size_t i = 0; i < SC_COUNT(forms); i++) assert_true(fingerprint_of(forms[i], &error) == expected);
}

TEST(a_fault_names_its_line) {
    char wide[SC_WIDEST_GRID + 2] = {0};
    memset(wide, '#', SC_WIDEST_GRID + 1);
    const char *cases[][2] = {
        {"##\r\n\r\n#x", "grid: line 3, column 2: \"x\" is not in the legend"},
        {"#\t#", "line 1, column 2: a tab"},
        {"#\n█", "line 2, column 1: a grid takes only ASCII"},
        {" \n", "empty"},
        {wide, "over the limit of 512"},
    };
    sc_error error;
    for (size_t i = 0; i < SC_COUNT(cases); i++) {
        assert_false(fingerprint_of((sc_tiles_desc){.text = cases[i][0]}, &error));
        assert_contains(error.message, cases[i][1]);
    }
    const sc_image picture = {1, 1, .pixels = (const uint8_t[]){1, 2, 171, 255}};
    assert_false(fingerprint_of(
        (sc_tiles_desc){.picture = &picture, .symbols = "#", .colors = &(uint32_t){0}}, &error));
    assert_contains(error.message, "row 1, column 1: the colour #0102AB");
}

static bool is_solid(const char *text, int side, int x, int y, int z) {
    if (x < 0 || y < 0 || x >= side || y >= side || z < -1 || z > 2) return false;
    char symbol = text[y * (side + 1) + x];
    return z == -1 || symbol == '#' || (symbol == 'D' && z == 2);
}

// Counts the faces between solid and empty cubes of 1 m.
static int bare_faces(const char *text, int side) {
    int faces = 0;
    for (int x = -1; x < side; x++) {
        for (int y = -1; y < side; y++) {
            for (int z = -2; z < 3; z++) {
                bool here = is_solid(text, side, x, y, z);
                faces += (here != is_solid(text, side, x + 1, y, z)) +
                         (here != is_solid(text, side, x, y + 1, z)) +
                         (here != is_solid(text, side, x, y, z + 1));
            }
        }
    }
    return faces;
}

TEST(terrain_is_a_closed_skin_with_no_faces_inside) {
    enum { SIDE = 7 };
    sc_random random = sc_random_seeded(3);
    for (int trial = 0; trial < 50; trial++) {
        char text[SIDE * (SIDE + 1) + 1] = {0};
        int volume = 0;
        for (int i = 0; i < SIDE * (SIDE + 1); i++) {
            uint32_t pick = i % (SIDE + 1) == SIDE ? 0 : 1 + sc_random_below(&random, 3);
            text[i] = "\n.D#"[pick];
            volume += (const int[]){0, 1, 2, 4}[pick];
        }
        fixture level = fixture_create();
        sc_library_add_tiles(level.library, "grid", &(sc_tiles_desc){legend, .text = text}, &level.error);
        const sc_mesh *mesh = sc_library_mesh(level.library, sc_asset_named("grid#Terrain"));
        double area = 0, enclosed = 0;
        for (const uint32_t *corner = mesh->indices; corner < mesh->indices + 3 * mesh->triangle_count;
             corner += 3) {
            sc_vec3 a = mesh->positions[corner[0]];
            sc_vec3 twice =
                sc_cross(sc_minus(mesh->positions[corner[1]], a), sc_minus(mesh->positions[corner[2]], a));
            area += sc_length(twice) / 2;
            enclosed += sc_dot(a, twice) / 6.0;
        }
        assert_near(area, bare_faces(text, SIDE), 1e-3);
        assert_near(enclosed, volume, 1e-3);
        fixture_destroy(&level);
    }
}

TEST(mirroring_reflects_places_and_turns) {
    fixture level = fixture_create();
    const sc_tiles_desc desc = {legend, "P.\n.D", .tile_size = 2, .mirror_east = SC_MIRROR_MIDDLE,
                                .mirror_south = SC_MIRROR_EDGE};
    sc_asset grid = sc_library_add_tiles(level.library, "grid", &desc, &level.error);
    assert_true(sc_load_level(level.world, &(sc_level_desc){.model = grid}, &level.error));
    assert_vec3_near(sc_singleton(level.world, sc_level)->highest, sc_v3(6, 8, 3), 1e-5);
    assert_int_equal(sc_count(level.world, &jar_type), 2);
    assert_vec3_near(sc_family_bounds(level.world, sc_find(level.world, "Door")).min, sc_v3(2, 4, 0), 1e-5);

    sc_pose first = sc_pose_of(level.world, sc_find(level.world, "Pot")),
            last = sc_pose_of(level.world, sc_find(level.world, "Pot.003"));
    assert_vec3_near(sc_to_world(first, sc_v3(0, -1, 0)), sc_v3(2.25f, 7, 0), 1e-5);
    assert_vec3_near(sc_to_world(last, sc_v3(0, -1, 0)), sc_v3(3.75f, 1, 0), 1e-5);
    fixture_destroy(&level);
}

TEST(a_tile_can_hold_a_model) {
    fixture level = fixture_create();
    const sc_node pot = {"Pot", .position = {0, 0, 1}, .mesh = BOX,
                         .properties = SC_PROPERTIES({"jar", "1"})};
    sc_asset model = sc_library_add_model(level.library, "pot", &(sc_model){.nodes = &pot, .node_count = 1});
    const sc_tiles_desc desc = {
        SC_LEGEND({"o", "Stand", .model = model, .properties = SC_PROPERTIES({"jar.count", "3"})}),
        .text = "o o"};
    sc_asset grid = sc_library_add_tiles(level.library, "grid", &desc, &level.error);
    assert_true(sc_load_level(level.world, &(sc_level_desc){.model = grid}, &level.error));
    sc_entity second = sc_first_child(level.world, sc_find(level.world, "Stand.001"));
    assert_vec3_near(sc_pose_of(level.world, second).position, sc_v3(2.5f, 0.5f, 1), 1e-5);
    assert_int_equal(sc_read(level.world, second, jar)->count, 3);
    fixture_destroy(&level);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_form_of_one_grid_gives_the_same_level),
        cmocka_unit_test(a_fault_names_its_line),
        cmocka_unit_test(terrain_is_a_closed_skin_with_no_faces_inside),
        cmocka_unit_test(mirroring_reflects_places_and_turns),
        cmocka_unit_test(a_tile_can_hold_a_model),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
