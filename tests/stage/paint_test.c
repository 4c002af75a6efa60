// What presenters and subsystems add to a frame, on both back ends.
#include "asset/catalogue.h"
#include "studio.h"

static const sc_color RED = {1, 0, 0, 1}, GREEN = {0, 1, 0, 1};

static sc_entity subject;
static sc_asset asset;

static void place_backdrop(void) { place_square(unlit(0, 0, 0), sc_v3(0, 0, -1), 8); }

static void tint_subject(const sc_world *world, sc_stage *stage) {
    (void)world;
    sc_tint(stage, subject, (sc_color){1, 0.5f, 0, 0.5f});
}

static void flash_subject(const sc_world *world, sc_stage *stage) {
    (void)world;
    sc_flash(stage, subject, RED, 1);
}

TEST(tints_last_a_frame_and_flashes_fade) {
    place_backdrop();
    subject = sc_spawn_at(studio.world, sc_splat(0));
    sc_attach(studio.world, place_square(unlit(0.5f, 1, 1), sc_splat(0), 2), subject);
    studio.presenter = tint_subject;
    shoot();
    assert_light(light_at(0, 0), 0.25f, 0.25f, 0);

    studio.presenter = flash_subject;
    shoot();
    assert_light(light_at(0, 0), 1, 0, 0);
    studio.presenter = NULL;
    draw(1, 0.5f);
    read_picture();
    assert_light(light_at(0, 0), 0.75f, 0.5f, 0.5f);
    draw(1, 0.6f);
    read_picture();
    assert_light(light_at(0, 0), 0.5f, 1, 1);
}

static void brighten_subject(const sc_world *world, sc_stage *stage) {
    (void)world;
    sc_tint(stage, subject, (sc_color){4, 2, 1, 1});
    sc_tint(stage, subject, (sc_color){1, 0.5f, 3, 1});
}

TEST(a_tint_above_1_brightens) {
    subject = place_square(unlit(0.1f, 0.1f, 0.1f), sc_splat(0), 2);
    studio.presenter = brighten_subject;
    shoot();
    assert_light(light_at(0, 0), 0.4f, 0.1f, 0.3f);
}

// The square's left edge follows joint 0, and its right edge both joints alike. Its morph raises its top.
// All start far out of view, so only bounds that follow the joints let them be seen.
static void paint_deformed(const sc_world *world, sc_stage *stage) {
    (void)world;
    sc_conceal(stage, subject);
    for (int i = 0; i < 3; i++) {
        sc_affine joints[] = {SC_NO_AFFINE, SC_NO_AFFINE};
        joints[0].position.x = 100;
        joints[1].position.x = 100 + 2 * (float)i;
        sc_paint_mesh(
            stage, &(sc_loose_mesh){.mesh = asset,
                                    .material = sc_library_at(studio.library, SC_ASSET_MATERIAL, 0),
                                    .placement = {{-100, 2.5f * (float)i - 3, 0}, SC_NO_ROTATION, {1, 1, 1}},
                                    .joints = joints,
                                    .joint_count = 2,
                                    .weights = (float[]){0.5f * (float)i}});
    }
}

TEST(skinned_and_morphed_meshes_share_one_call) {
    const sc_influence left = {{0}, {1}}, right = {{0, 1}, {0.5f, 0.5f}};
    const sc_morph taller = {.positions = (sc_vec3[]){{0, 0, 0}, {0, 0, 0}, {0, 1, 0}, {0, 1, 0}}};
    asset = add_square((sc_mesh){
        .influences = (sc_influence[]){left, right, right, left}, .morphs = &taller, .morph_count = 1});
    subject = place(asset, add_material(unlit(1, 1, 1)), sc_v3(-3, 0, 0), sc_splat(1));
    studio.presenter = paint_deformed;
    uint64_t before = sc_gfx_info_of(sc_stage_gfx(studio.stage)).draws;
    shoot();
    assert_int_equal(sc_gfx_info_of(sc_stage_gfx(studio.stage)).draws - before,
                     3); // with the sky and the developing
    assert_true(light_at(-3, 0).x < 0.1f);
    for (int i = 0; i < 3; i++) {
        float y = 2.5f * (float)i - 3, right_edge = 0.5f + (float)i, top = y + 0.5f + 0.5f * (float)i;
        assert_grey(light_at(right_edge - 0.1f, top - 0.1f), 1);
        assert_true(light_at(right_edge + 0.1f, y).x < 0.1f);
        assert_true(light_at(0, top + 0.1f).x < 0.1f);
    }
}

static void paint_in_the_world(const sc_world *world, sc_stage *stage) {
    (void)world;
    sc_quad quad = {.alignment = SC_QUAD_FACES_CAMERA,
                    .center = {-3, 0, 1},
                    .right = {0.5f, 0, 0},
                    .up = {0, 1, 0},
                    .color = RED};
    sc_paint_quad(stage, &quad);
    quad.style.blending = SC_QUAD_ADD;
    quad.center.z = 2;
    quad.color = (sc_color){0, 1, 0, 0.5f};
    sc_paint_quad(stage, &quad);
    sc_paint_quad(stage, &(sc_quad){.style.blending = SC_QUAD_BLEND,
                                    .alignment = SC_QUAD_DECAL,
                                    .center = {3, 0, -1},
                                    .right = {0.5f, 0, 0},
                                    .up = {0, 0.5f, 0},
                                    .color = GREEN});
    sc_paint_line(stage, sc_v3(-1, 2.06f, 0), sc_v3(1, 2.06f, 0), RED, false);
    sc_paint_line(stage, sc_v3(-1, 1.06f, -2), sc_v3(1, 1.06f, -2), RED, false);
    sc_paint_line(stage, sc_v3(-1, 0.06f, -2), sc_v3(1, 0.06f, -2), GREEN, true);
}

TEST(quads_and_lines_show_in_the_world) {
    place_backdrop();
    studio.presenter = paint_in_the_world;
    shoot();
    assert_light(light_at(-3, 0.9f), 1, 0.5f, 0);
    assert_grey(light_at(-2.4f, 0), 0);
    assert_light(light_at(3, 0), 0, 1, 0);
    assert_light(light_at(0, 2.06f), 1, 0, 0);
    assert_grey(light_at(0, 1.06f), 0);
    assert_light(light_at(0, 0.06f), 0, 1, 0);
}

static void paint_patches(const sc_world *world, sc_stage *stage) {
    (void)world;
    sc_paint_rect(stage, &(sc_canvas_rect){.corner = {2, 4}, .size = {10, 6}, .color = {0.5f, 0, 0, 1}});
    sc_paint_rect(
        stage, &(sc_canvas_rect){
                   .corner = {8, 4}, .size = {8, 6}, .color = SC_WHITE, .image = asset, .unfiltered = true});
    sc_paint_rect(
        stage,
        &(sc_canvas_rect){.corner = {30, 30}, .size = {20, 20}, .color = GREEN, .radius = 10, .outline = 3});
}

TEST(patches_cover_exactly_their_pixels_in_order) {
    place_backdrop();
    asset = add_image(2, 1, (uint8_t[]){0, 0, 255, 255, 0, 255, 0, 255});
    studio.presenter = paint_patches;
    shoot();
    assert_light(light_at_pixel(2, 4), 0.5f, 0, 0);
    assert_grey(light_at_pixel(1, 4), 0);
    assert_grey(light_at_pixel(2, 10), 0);
    assert_light(light_at_pixel(11, 9), 0, 0, 1);
    assert_light(light_at_pixel(12, 9), 0, 1, 0);
    assert_light(light_at_pixel(31, 40), 0, 1, 0);
    assert_grey(light_at_pixel(40, 40), 0);
    assert_grey(light_at_pixel(30, 30), 0);
}

static void write_in_a_corner(const sc_world *world, sc_stage *stage) {
    (void)world;
    sc_draw_text(stage, &(sc_text_style){.anchor = {1, 1}, .size = 180, .color = RED, .font = "title.ttf"},
                 "%sé", "Ж");
}

static float red_within(int left, int top, int side) {
    float sum = 0;
    for (int i = 0; i < side * side; i++) sum += light_at_pixel(left + i % side, top + i / side).x;
    return sum;
}

TEST(text_is_anchored_and_survives_a_damaged_font) {
    place_backdrop();
    sc_library_add_file(studio.library, "title.ttf",
                        &(sc_file){(const uint8_t *)"\0\1\0\0\0\x20 cut short", 16});
    studio.presenter = write_in_a_corner;
    shoot();
    assert_between(red_within(SIDE - 26, SIDE - 26, 26), 20, 120);
    assert_near(red_within(0, 0, SIDE), red_within(SIDE - 26, SIDE - 26, 26), 0.01);
    assert_int_equal(sc_world_warnings(studio.world)->count, 1);
    assert_contains(sc_world_warnings(studio.world)->items[0].message, "title.ttf");
}

static const char *huge_text;

static void write_hugely(const sc_world *world, sc_stage *stage) {
    (void)world;
    sc_paint_text(stage, &(sc_text_layout_desc){.height = 256, .color = RED}, sc_v2(0, -160), huge_text);
}

static float ink_of(const char *text) {
    huge_text = text;
    sc_stage_reset(studio.stage, studio.world); // the atlas starts again, over what it held
    shoot();
    return red_within(0, 0, SIDE);
}

// A GPU's new memory holds anything too.
TEST(an_enlarged_letter_shows_nothing_that_lay_beside_it_in_the_atlas) {
    place_backdrop();
    studio.presenter = write_hugely;
    ink_of("T");
    float after_one = ink_of(".");
    ink_of("M");
    assert_between(after_one, 100, 1000);
    assert_near(ink_of("."), after_one, 0);
}

TEST(lines_break_at_spaces_or_else_anywhere) {
    sc_text_layout_desc layout = {.height = 20};
    sc_vec2 word = sc_measure_text(studio.stage, &layout, "mmmm");
    assert_near(sc_measure_text(studio.stage, &layout, "e\xFF").x,
                sc_measure_text(studio.stage, &layout, "e\uFFFD").x, 0);
    assert_near(sc_measure_text(studio.stage, &layout, "é").x, sc_measure_text(studio.stage, &layout, "e").x,
                0.01);
    layout.width = word.x * 1.4f;
    sc_vec2 size = sc_measure_text(studio.stage, &layout, "mmmm mmmm\nm");
    assert_near(size.x, word.x, 0.01);
    assert_near(size.y, 60, 0);
    assert_near(sc_measure_text(studio.stage, &layout, "mmmmmmmmmmm").y, 60, 0);
}

static void add_inset(const sc_world *world, sc_stage *stage) {
    (void)world;
    sc_add_view(
        stage, &(sc_view){.area = {0.5f, 0, 0.5f, 0.25f}, .position = {50, 0, 5}, .pitch = -90, .height = 1});
}

TEST(a_second_view_keeps_to_its_area) {
    place_square(unlit(1, 0, 0), sc_splat(0), 8);
    place_square(unlit(0, 1, 0), sc_v3(50, 0, 0), 8);
    studio.presenter = add_inset;
    for (int smooth = 0; smooth < 2; smooth++) {
        sc_look_of(studio.stage)->anti_aliasing = smooth;
        shoot();
        assert_light(light_at_pixel(32, 15), 0, 1, 0);
        assert_light(light_at_pixel(31, 15), 1, 0, 0);
        assert_light(light_at_pixel(32, 16), 1, 0, 0);
    }
    assert_vec3_near(sc_ray_through_pixel(studio.stage, sc_v2(48, 8)).origin, sc_v3(50, 0, 5), 1e-4);
    assert_vec3_near(sc_ray_through_pixel(studio.stage, sc_v2(48, 48)).origin, sc_v3(2, -2, 10), 1e-4);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STUDIO_TEST(tints_last_a_frame_and_flashes_fade),
        STUDIO_TEST(a_tint_above_1_brightens),
        STUDIO_TEST(skinned_and_morphed_meshes_share_one_call),
        STUDIO_TEST(quads_and_lines_show_in_the_world),
        STUDIO_TEST(patches_cover_exactly_their_pixels_in_order),
        STUDIO_TEST(text_is_anchored_and_survives_a_damaged_font),
        STUDIO_TEST(an_enlarged_letter_shows_nothing_that_lay_beside_it_in_the_atlas),
        STUDIO_TEST(lines_break_at_spaces_or_else_anywhere),
        STUDIO_TEST(a_second_view_keeps_to_its_area),
    };
    return run_on_both(tests);
}
