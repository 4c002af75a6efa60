// scoria/asset.h, apart from skins and clips, which animation.c plays.
#include "checks.h"

static void files_and_images(sc_library *library) {
    uint8_t bytes[] = {1, 2, 3, 255};
    sc_asset file = sc_library_add_file(library, "data", &(sc_file){.bytes = bytes, .size = 3});
    sc_asset dot =
        sc_library_add_image(library, "dot", &(sc_image){.width = 1, .height = 1, .pixels = bytes});
    sc_asset png = sc_library_add_image(library, "png", &(sc_image){.encoded = bytes, .encoded_size = 4});
    bytes[1] = 0; // the library has its own copies
    CHECK(sc_library_file(library, file)->size == 3 && sc_library_file(library, file)->bytes[1] == 2);
    CHECK(sc_library_image(library, dot)->pixels[1] == 2 && sc_library_image(library, png)->encoded[1] == 2);
    CHECK(sc_same_name(file.name, sc_asset_named("data").name) && !sc_library_image(library, file));
}

static sc_asset materials(sc_library *library) {
    sc_material plain = sc_plain_material((sc_color){1, 0, 0, 1});
    CHECK(plain.color.r == 1 && plain.emissive.r == 0 && plain.metallic == 0 && plain.roughness > 0.5f);
    CHECK(plain.shading == SC_SHADING_PBR && !plain.shader && !plain.double_sided);
    CHECK(plain.alpha_mode == SC_ALPHA_OPAQUE && plain.alpha_cutoff == 0.5f);
    CHECK(plain.normal_scale == 1 && plain.occlusion_strength == 1 &&
          plain.color_map.tiling_u == SC_TILING_REPEAT);

    const sc_tiling mirror = SC_TILING_MIRROR;
    const sc_texture dots = {.image = sc_asset_named("dot"),
                             .uv_set = 1,
                             .tiling_u = mirror,
                             .tiling_v = SC_TILING_CLAMP,
                             .unfiltered = true,
                             .u_axis = {2, 0},
                             .v_axis = {0, 2},
                             .origin = {0.5f, 0}};
    plain.metallic_roughness_map = plain.normal_map = plain.occlusion_map = plain.emissive_map = dots;
    sc_library_add_material(library, "dotted", &plain);
    CHECK(sc_library_material(library, sc_asset_named("dotted"))->normal_map.u_axis.x == 2);

    const sc_shading shadings[] = {SC_SHADING_BLINN_PHONG, SC_SHADING_UNLIT};
    const sc_alpha_mode modes[] = {SC_ALPHA_MASK, SC_ALPHA_BLEND};
    for (int i = 0; i < 2; i++) {
        plain.shading = shadings[i];
        plain.alpha_mode = modes[i];
        const sc_material *kept =
            sc_library_material(library, sc_library_add_material(library, i ? "glass" : "leaf", &plain));
        CHECK(kept->shading == shadings[i] && kept->alpha_mode == modes[i]);
    }
    return sc_asset_named("dotted");
}

static void meshes(sc_library *library, sc_asset material) {
    const sc_vec3 corners[] = {{0, 0, 0}, {2, 0, 0}, {0, 3, 0}}, up[] = {SC_UP, SC_UP, SC_UP};
    const sc_mesh sail = {
        .positions = corners,
        .vertex_count = 3,
        .indices = (const uint32_t[]){0, 1, 2},
        .triangle_count = 1,
        .normals = up,
        .tangents = (const sc_vec4[3]){{1, 0, 0, 1}},
        .uvs = {(const sc_vec2[3]){{0, 1}}, (const sc_vec2[3]){{1, 0}}},
        .colors = (const sc_color[3]){SC_WHITE},
        .influences = (const sc_influence[3]){{.joints = {1}, .weights = {1}}},
        .surfaces = &(sc_surface){.first_triangle = 0, .triangle_count = 1, .material = material},
        .surface_count = 1,
        .morphs = &(sc_morph){.positions = up, .normals = NULL, .weight = 0},
        .morph_count = 1,
    };
    const sc_mesh *kept = sc_library_mesh(library, sc_library_add_mesh(library, "sail", &sail));
    CHECK(at(kept->bounds.max, 2, 3, 0) && kept->uvs[1][0].x == 1 && kept->influences[0].joints[0] == 1);

    const sc_asset solids[] = {sc_asset_named(SC_BOX_MESH), sc_asset_named(SC_SPHERE_MESH),
                               sc_library_add_box(library, "crate", material),
                               sc_library_add_sphere(library, "ball", material)};
    for (size_t i = 0; i < SC_COUNT(solids); i++) {
        kept = sc_library_mesh(library, solids[i]);
        CHECK(at(kept->bounds.min, -0.5f, -0.5f, -0.5f) && at(kept->bounds.max, 0.5f, 0.5f, 0.5f));
        CHECK(sc_same_name(kept->surfaces[0].material.name, material.name) == (i >= 2));
    }
}

static void models(sc_library *library) {
    const sc_lamp_kind kinds[] = {SC_LAMP_POINT, SC_LAMP_SPOT, SC_LAMP_SUN};
    const sc_lamp spot = {.kind = kinds[1],
                          .color = SC_WHITE,
                          .intensity = 900,
                          .range = 8,
                          .inner_angle = 10,
                          .outer_angle = 20};
    const sc_property heavy[] = {{.key = "body.mass", .text = "3"}, {NULL, NULL}};
    sc_node nodes[] = {
        {.name = "Cart",
         BOX,
         .position = {1, 0, 0},
         .rotation = SC_NO_ROTATION,
         .scale = {2, 2, 2},
         .properties = heavy},
        {.name = "Lamp", .parent = &nodes[0], .position = {0, 0, 1}, .lamp = &spot},
        {.name = "Leaning", BOX, .matrix = &(sc_mat3){{1, 0, 0}, {0, 1, 0}, {1, 0, 1}}},
        {.name = "Sail", .mesh = sc_asset_named("sail"), .morph_weights = (const float[]){0}},
    };
    sc_asset cart = sc_library_add_model(
        library, "cart",
        &(sc_model){.nodes = nodes, .node_count = 4, .properties = SC_PROPERTIES({"level.fog", "0.1"})});
    const sc_model *kept = sc_library_model(library, cart);
    const sc_node *lamp = &kept->nodes[1];
    CHECK(lamp->parent == &kept->nodes[0] && lamp->lamp->range == 8 &&
          same_text(kept->properties[0].text, "0.1"));
    CHECK(at(lamp->placement.position, 1, 0, 2) && at(lamp->placed.pose.position, 1, 0, 2) &&
          at(lamp->placed.scale, 2, 2, 2));
    CHECK(
        near(sc_library_mesh(library, kept->nodes[2].placed.mesh)->bounds.max.x, 1)); // the shear is baked in

    const sc_node outer = {.name = "Parked", .model = cart, .position = {0, 0, 10}};
    kept = sc_library_model(
        library, sc_library_add_model(library, "yard", &(sc_model){.nodes = &outer, .node_count = 1}));
    CHECK(kept->bounds.max.z >= 11);
}

void use_asset(void) {
    sc_library *library = sc_library_create();
    files_and_images(library);
    meshes(library, materials(library));
    models(library);
    CHECK(!sc_library_model(library, sc_asset_named("absent")) &&
          !sc_library_mesh(NULL, sc_asset_named("sail")));
    sc_library_destroy(library);
    sc_library_destroy(NULL);
}
