// Skins and shape keys on the GPU. Each model is a square of 1 m whose right edge a clip draws out by 3 m.
#include "studio.h"

#include <scoria/gameplay.h>
#include <scoria/level.h>

#define FLOATS(...) ((const float[]){__VA_ARGS__})

static const sc_vec3 corners[] = {{0, -0.5f, 0}, {1, -0.5f, 0}, {1, 0.5f, 0}, {0, 0.5f, 0}};
static const uint32_t indices[] = {0, 1, 2, 0, 2, 3};

static sc_asset add_strip(bool skinned) {
    const sc_influence left = {{0}, {1}}, right = {{1}, {1}};
    const sc_morph stretch = {.positions = (const sc_vec3[]){{0, 0, 0}, {3, 0, 0}, {3, 0, 0}, {0, 0, 0}}};
    sc_mesh mesh = {
        corners,           4, indices, 2, .surfaces = &(sc_surface){0, 2, add_material(unlit(1, 1, 1))},
        .surface_count = 1};
    const sc_influence influences[] = {left, right, right, left};
    mesh.influences = skinned ? influences : NULL;
    mesh.morphs = &stretch;
    mesh.morph_count = !skinned;

    const sc_skin skin = {(const uint32_t[]){1, 2}, (const sc_affine[]){SC_NO_AFFINE, SC_NO_AFFINE}, 2};
    const sc_node nodes[] = {
        {"Strip", .mesh = sc_library_add_mesh(studio.library, "strip", &mesh),
         .skin = skinned ? &skin : NULL},
        {.name = "Left"},
        {.name = "Right"},
    };
    const sc_channel by_joint = {2, SC_CHANNEL_POSITION, SC_INTERPOLATION_LINEAR, 2,
                                 3, FLOATS(0, 1),        FLOATS(0, 0, 0, 3, 0, 0)};
    const sc_channel by_morph = {0,           SC_CHANNEL_WEIGHTS, SC_INTERPOLATION_LINEAR, 2, 1, FLOATS(0, 1),
                                 FLOATS(0, 1)};
    const sc_clip clip = {"Stretch", skinned ? &by_joint : &by_morph, 1, .end = 1};
    sc_model model = {nodes,          SC_COUNT(nodes), .skins = &skin, .skin_count = skinned,
                      .clips = &clip, .clip_count = 1};
    return sc_library_add_model(studio.library, "strip", &model);
}

static sc_entity place_strip(sc_asset model, float y, float speed) {
    sc_entity wearer = sc_spawn_at(studio.world, sc_v3(-2, y, 0));
    sc_wear(studio.world, wearer, model);
    sc_add(studio.world, wearer, sc_animation)->speed = speed;
    return wearer;
}

static void assert_reaches(float y, float length) {
    assert_between(light_at(-2.2f, y).x, 0, 0.1);
    assert_grey(light_at(-1.8f, y), 1);
    assert_grey(light_at(-2.2f + length, y), 1);
    assert_between(light_at(-1.8f + length, y).x, 0, 0.1);
}

// At these speeds a tick is two thirds and a third of the clip.
static void check_strips(bool skinned) {
    sc_asset model = add_strip(skinned);
    place_strip(model, 2, 40);
    place_strip(model, 0, 20);
    sc_add(studio.world, place_strip(model, -2, 20), sc_visible)->shown = false;
    step();
    for (int half = 1; half <= 2; half++) {
        draw(0.5f * (float)half, 0.01f);
        read_picture();
        assert_reaches(2, 1 + 1.0f * (float)half);
        assert_reaches(0, 1 + 0.5f * (float)half);
        assert_between(light_at(-1.5f, -2).x, 0, 0.1);
    }
}

TEST(skins_are_drawn_as_they_are_between_ticks) { check_strips(true); }
TEST(shape_keys_are_drawn_as_they_are_between_ticks) { check_strips(false); }

static uint64_t draws_in_a_frame(void) {
    shoot();
    uint64_t before = sc_gfx_info_of(sc_stage_gfx(studio.stage)).draws;
    draw(1, 0.01f);
    return sc_gfx_info_of(sc_stage_gfx(studio.stage)).draws - before;
}

TEST(a_crowd_takes_no_more_draws_than_one) {
    sc_asset model = add_strip(true);
    place_strip(model, 0, 1);
    uint64_t for_one = draws_in_a_frame();
    for (int i = 0; i < 300; i++) place_strip(model, (float)i / 100, (float)i / 50);
    assert_int_equal(draws_in_a_frame(), for_one);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STUDIO_TEST(skins_are_drawn_as_they_are_between_ticks),
        STUDIO_TEST(shape_keys_are_drawn_as_they_are_between_ticks),
        STUDIO_TEST(a_crowd_takes_no_more_draws_than_one),
    };
    return run_on_both(tests);
}
