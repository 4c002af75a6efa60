// The layer of checks above the back ends, and what is said when there is no device.
#define _POSIX_C_SOURCE 200809L // NOLINT(bugprone-reserved-identifier)
#include "gfx/gfx.h"
#include "support/test.h"

#include <stdlib.h>

extern const sc_shader sc_screen_shader, sc_bloom_shader;

static sc_gfx *gfx;
static sc_gfx_texture target;
static sc_gfx_draw_call call;

static sc_gfx_texture create_target(sc_gfx_format format) {
    return sc_gfx_create_texture(
        gfx, &(sc_gfx_texture_desc){.format = format, .width = 4, .height = 4, .target = true});
}

// Each mistake is made in a process of its own, with a device of its own, and a call that is right so far.
static void start(void) {
    sc_error error;
    gfx = sc_gfx_create(&(sc_gfx_desc){.api = SC_GFX_GLES}, &error);
    SC_ASSERT(gfx, "%s", error.message);
    target = create_target(SC_GFX_RGBA8);
    sc_gfx_pipeline_desc blur = {
        .vertex = &sc_screen_shader, .fragment = &sc_bloom_shader, .color_format = SC_GFX_RGBA8};
    call = (sc_gfx_draw_call){.pipeline = sc_gfx_create_pipeline(gfx, &blur), .count = 3, .instances = 1};
    call.uniforms[0] = sc_gfx_stream(gfx, &(sc_vec4){0}, sizeof(sc_vec4));
    call.textures[0].texture = create_target(SC_GFX_RGBA8);
}

static void draw(void) {
    sc_gfx_begin_pass(gfx, &(sc_gfx_pass){.color = target});
    sc_gfx_draw(gfx, &call);
}

static void use_a_texture_whose_place_was_taken(void) {
    start();
    sc_gfx_destroy_texture(gfx, call.textures[0].texture);
    create_target(SC_GFX_RGBA8);
    draw();
}

static void sample_the_target(void) {
    start();
    call.textures[0].texture = target;
    draw();
}

static void draw_to_another_format(void) {
    start();
    target = create_target(SC_GFX_RGBA16F);
    draw();
}

static void take_indices_from_a_stream(void) {
    start();
    call.indices = call.uniforms[0];
    draw();
}

TEST(mistakes_stop_before_they_reach_a_driver) {
    assert_panics(use_a_texture_whose_place_was_taken, "texture is missing or destroyed");
    assert_panics(sample_the_target, "samples its own target");
    assert_panics(draw_to_another_format, "another kind of pass");
    assert_panics(take_indices_from_a_stream, "a buffer of their own");
}

TEST(without_a_driver_the_message_says_what_to_do) {
    setenv("VK_DRIVER_FILES", "none.json", true);
    setenv("__EGL_VENDOR_LIBRARY_FILENAMES", "none.json", true);
    sc_error error;
    assert_null(sc_gfx_create(&(sc_gfx_desc){.api = SC_GFX_VULKAN}, &error));
    assert_contains(error.message, "no Vulkan device");
    assert_contains(error.message, "mesa-vulkan-drivers");
    assert_null(sc_gfx_create(&(sc_gfx_desc){.api = SC_GFX_GLES}, &error));
    assert_contains(error.message, "no OpenGL ES 3 device");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(mistakes_stop_before_they_reach_a_driver),
        cmocka_unit_test(without_a_driver_the_message_says_what_to_do),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
