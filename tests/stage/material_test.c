// Materials and the look of the picture, on both back ends.
#include "studio.h"

SC_DECLARE_SHADER(stripes);

// Red and green above, blue and clear white below.
static const uint8_t QUARTERS[] = {255, 0, 0, 255, 0, 255, 0, 255, 0, 0, 255, 255, 255, 255, 255, 0};

static void shine_from(sc_vec3 toward_sun) {
    place_light(SC_LAMP_SUN, SUN_OF_PI, sc_splat(0), sc_negated(toward_sun));
}

static sc_material quartered(void) {
    sc_material material = unlit(1, 1, 1);
    material.color_map.image = add_image(2, 2, QUARTERS);
    material.color_map.unfiltered = true;
    return material;
}

static void assert_one_warning(const char *part) {
    assert_int_equal(sc_world_warnings(studio.world)->count, 1);
    assert_contains(sc_world_warnings(studio.world)->items[0].message, part);
}

TEST(an_image_is_upright_and_follows_its_transform) {
    sc_material material = quartered();
    place_square(material, sc_v3(-2, 0, 0), 4);
    material.color_map.origin = sc_v2(0.5f, 0);
    material.color_map.v_axis = sc_v2(0, 0.25f);
    place_square(material, sc_v3(2, 0, 0), 4);
    shoot();
    assert_light(light_at(-3, 1), 1, 0, 0);
    assert_light(light_at(-1, 1), 0, 1, 0);
    assert_light(light_at(-3, -1), 0, 0, 1);
    assert_light(light_at(1, -1), 0, 1, 0);
    assert_light(light_at(3, -1), 1, 0, 0);
}

TEST(fine_squares_average_to_half_the_light) {
    uint8_t pixels[16 * 16 * 4];
    for (int i = 0; i < 16 * 16; i++) memset(&pixels[4 * i], (i + i / 16) % 2 ? 255 : 0, 4);
    sc_material material = unlit(1, 1, 1);
    material.color_map =
        (sc_texture){.image = add_image(16, 16, pixels), .u_axis = {37, 0}, .v_axis = {0, 37}};
    place_square(material, sc_splat(0), 8);
    shoot();
    for (int x = 0; x < SIDE; x++) assert_grey(light_at_pixel(x, x), 0.5f);
}

TEST(a_damaged_image_gets_a_warning_and_a_stand_in) {
    const uint8_t bytes[] = "\x89PNG\r\n\x1A\n and no more";
    sc_material material = unlit(1, 1, 1);
    material.color_map.image = sc_library_add_image(
        studio.library, "wall.png", &(sc_image){.encoded = bytes, .encoded_size = sizeof bytes});
    place_square(material, sc_splat(0), 8);
    shoot();
    shoot();
    assert_one_warning("wall.png");
    assert_light(light_at(-3.5f, 3.5f), 1, 0, 1);
}

TEST(a_missing_mesh_is_a_box) {
    place((sc_asset){sc_intern(studio.world, "jar.glb")}, add_material(unlit(0, 1, 0)), sc_splat(0),
          sc_splat(2));
    shoot();
    assert_one_warning("jar.glb");
    assert_light(light_at(0, 0), 0, 1, 0);
}

TEST(vertex_colors_multiply) {
    const sc_color color = {0.5f, 1, 0.25f, 1};
    sc_asset mesh = add_square((sc_mesh){.colors = (sc_color[]){color, color, color, color}});
    place(mesh, add_material(unlit(1, 0.5f, 1)), sc_splat(0), sc_splat(8));
    shoot();
    assert_light(light_at(0, 0), 0.5f, 0.5f, 0.25f);
}

TEST(emissive_occlusion_and_metal_maps_apply) {
    sc_material glowing = matt(0, 0, 0), occluded = matt(0.5f, 0.5f, 0.5f), metal = matt(0.5f, 0.5f, 0.5f);
    glowing.emissive = (sc_color){2, 2, 0, 1};
    glowing.emissive_map.image = add_image(1, 1, (uint8_t[]){128, 0, 255, 255}); // sRGB: 0.216
    occluded.occlusion_map.image = add_image(1, 1, (uint8_t[]){51, 255, 255, 255});
    occluded.occlusion_strength = 0.5f;
    metal.metallic = 1;
    metal.metallic_roughness_map.image = add_image(1, 1, (uint8_t[]){0, 128, 255, 255});
    place_square(glowing, sc_v3(-3, 0, 0), 2);
    place_square(occluded, sc_v3(0, 0, 0), 2);
    place_square(metal, sc_v3(3, 0, 0), 2);
    shoot();
    assert_light(light_at(-3, 0), 0.432f, 0, 0);

    sc_singleton(studio.world, sc_level)->ambient = SC_WHITE;
    shoot();
    assert_grey(light_at(0, 0), 0.52f * 0.6f);

    sc_singleton(studio.world, sc_level)->ambient = (sc_color){0, 0, 0, 1};
    place_light(SC_LAMP_SUN, 683, sc_splat(0), sc_v3(0, 0, -1));
    shoot();
    assert_grey(light_at(3, 0), 0.627f); // 0.5 / (4 pi (128 / 255)^4)
}

// The map leans (0.48, 0.36, 0.8): toward the image's right and its top.
TEST(normal_maps_agree_with_and_without_tangents) {
    const sc_vec4 east = {1, 0, 0, 1};
    sc_material material = matt(0.5f, 0.5f, 0.5f);
    material.normal_map.image = add_image(1, 1, (uint8_t[]){189, 173, 230, 255});
    sc_asset meshes[] = {add_square((sc_mesh){0}),
                         add_square((sc_mesh){.tangents = (sc_vec4[]){east, east, east, east}})};
    for (int i = 0; i < 2; i++) {
        place(meshes[i], add_material(material), sc_v3(-2, 4 * (float)i - 2, 0), sc_v3(2, 2, 2));
        place(meshes[i], add_material(material), sc_v3(2, 4 * (float)i - 2, 0), sc_v3(-2, 2, 2));
    }
    shine_from(sc_v3(0.48f, 0.36f, 0.8f));
    shoot();
    for (int i = 0; i < 2; i++) {
        assert_grey(light_at(-2, 4 * (float)i - 2), 0.491f);
        assert_grey(light_at(2, 4 * (float)i - 2), 0.267f); // mirrored, the cosine is 0.539
    }
}

TEST(a_mask_cuts_a_hole_that_light_passes_too) {
    sc_material leaves = quartered();
    leaves.alpha_mode = SC_ALPHA_MASK;
    place_square(leaves, sc_v3(-2, 0, 4), 4);
    place_square(matt(0.5f, 0.5f, 0.5f), sc_splat(0), 8);
    shine_from(sc_v3(-1, 0, 1));
    shoot();
    assert_light(light_at(-3, 1), 1, 0, 0);
    assert_grey(light_at(-1, -1), 0.348f);
    assert_grey(light_at(3, -1), 0.348f);
    assert_grey(light_at(3, 1), 0);
}

static void paint_blue_pane(const sc_world *world, sc_stage *stage) {
    (void)world;
    sc_paint_quad(stage, &(sc_quad){.style.blending = SC_QUAD_BLEND,
                                    .center = {0, 0, 2},
                                    .right = {1, 0, 0},
                                    .up = {0, 1, 0},
                                    .color = {0, 0, 1, 0.5f}});
}

TEST(blending_goes_from_far_to_near) {
    sc_material red = unlit(1, 0, 0), green = unlit(0, 1, 0);
    red.alpha_mode = green.alpha_mode = SC_ALPHA_BLEND;
    red.color.a = green.color.a = 0.5f;
    place_square(red, sc_v3(0, 0, 3), 4);
    place_square(green, sc_v3(0, 0, 1), 4);
    place_square(unlit(0, 0, 0), sc_splat(0), 8);
    studio.presenter = paint_blue_pane;
    shoot();
    assert_light(light_at(0, 0), 0.5f, 0.125f, 0.25f);
}

TEST(a_material_finds_the_games_shader_by_name_or_property) {
    sc_material material = matt(1, 1, 1);
    place(add_square((sc_mesh){0}), sc_library_add_material(studio.library, "tomb.glb#Stripes", &material),
          sc_v3(0, 2, 0), sc_splat(3));
    material.shader = "stripes";
    place_square(material, sc_v3(0, -2, 0), 3);
    material.shader = "lava";
    place_square(material, sc_v3(3, 0, 0), 1);
    shoot();
    assert_light(light_at(-1, 2), 0.5f, 0, 0);
    assert_light(light_at(1, -2), 0, 0.5f, 0);
    assert_one_warning("lava");
    draw(1, 200);
    read_picture();
    assert_light(light_at(-1, 2), 0.5f, 0, 0.5f);
}

TEST(tone_mapping_keeps_middle_tones_and_never_clips) {
    const float levels[] = {0.18f, 0.5f, 1, 3};
    for (int i = 0; i < 4; i++)
        place_square(unlit(levels[i], levels[i], levels[i]), sc_v3(2 * (float)i - 3, 0, 0), 2);
    sc_look_of(studio.stage)->tone_mapping = true;
    shoot();
    assert_grey(light_at(-3, 0), 0.18f);
    assert_grey(light_at(-1, 0), 0.5f);
    assert_grey(light_at(1, 0), 0.8f);
    assert_grey(light_at(3, 0), 0.943f);
    sc_look_of(studio.stage)->exposure = 1;
    shoot();
    assert_grey(light_at(-3, 0), 0.36f);
}

TEST(only_what_is_brighter_than_white_glows) {
    place_square(unlit(0, 0, 0), sc_splat(0), 8);
    place_square(unlit(10, 0, 0), sc_v3(-2, 0, 1), 1);
    place_square(unlit(0, 1, 0), sc_v3(2, 0, 1), 1);
    sc_look_of(studio.stage)->bloom = 1;
    shoot();
    assert_between(light_at(-1.3f, 0).x, 0.05, 0.8);
    assert_true(light_at(0, 0).x < light_at(-1.3f, 0).x / 2);
    assert_near(light_at(1.3f, 0).y, 0, 0.001);
}

TEST(anti_aliasing_shows_a_half_covered_pixel_as_half) {
    place_square(unlit(0, 0, 0), sc_splat(0), 8);
    place_square(unlit(1, 1, 1), sc_v3(1 / 16.0f, 0, 1), 2);
    sc_look_of(studio.stage)->anti_aliasing = true;
    shoot();
    assert_grey(light_at(1.05f, 0), 0.5f);
}

TEST(pixel_art_is_whole_blocks_of_unfiltered_texels) {
    sc_material material = quartered();
    material.color_map.unfiltered = false;
    sc_entity square = place_square(material, sc_splat(0), 20);
    sc_get(studio.world, square, sc_transform)->rotation = sc_quat_about(SC_UP, 0.3f);
    sc_look_of(studio.stage)->anti_aliasing = true;
    sc_look_of(studio.stage)->pixel_height = 15;
    shoot();
    for (int pixel = 0; pixel < SIDE * SIDE; pixel++) {
        int x = pixel % SIDE, y = pixel / SIDE;
        sc_vec3 light = light_at_pixel(x, y);
        assert_vec3_near(light, light_at_pixel(x / 4 * 4, y / 4 * 4), 0);
        assert_near(light.x, sc_round(light.x), 0.01);
    }
    assert_light(light_at(-2, 2), 1, 0, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STUDIO_TEST(an_image_is_upright_and_follows_its_transform),
        STUDIO_TEST(fine_squares_average_to_half_the_light),
        STUDIO_TEST(a_damaged_image_gets_a_warning_and_a_stand_in),
        STUDIO_TEST(a_missing_mesh_is_a_box),
        STUDIO_TEST(vertex_colors_multiply),
        STUDIO_TEST(emissive_occlusion_and_metal_maps_apply),
        STUDIO_TEST(normal_maps_agree_with_and_without_tangents),
        STUDIO_TEST(a_mask_cuts_a_hole_that_light_passes_too),
        STUDIO_TEST(blending_goes_from_far_to_near),
        STUDIO_TEST(a_material_finds_the_games_shader_by_name_or_property),
        STUDIO_TEST(tone_mapping_keeps_middle_tones_and_never_clips),
        STUDIO_TEST(only_what_is_brighter_than_white_glows),
        STUDIO_TEST(anti_aliasing_shows_a_half_covered_pixel_as_half),
        STUDIO_TEST(pixel_art_is_whole_blocks_of_unfiltered_texels),
    };
    studio.shaders = SC_SHADERS(&stripes_shader);
    return run_on_both(tests);
}
