// The stage in a real window that is resized from outside, on an X server of its own.
#include "platform/window.h"
#include "stage/driver.h"
#include "stage/paint.h"
#include "support/test.h"

#include <X11/Xlib.h>
#include <X11/Xutil.h>
#include <scoria/scoria.h>

static Display *display;

static bool create_surface(void *window, void *instance, void *surface, sc_error *error) {
    return sc_window_vulkan_surface(window, instance, surface, error);
}

static void swap(void *window) { sc_window_swap(window); }

// Red, but for a blue pixel at the top right.
static void paint(const sc_world *world, sc_stage *stage) {
    (void)world;
    sc_vec2 size = sc_screen_pixels(stage);
    sc_paint_rect(stage, &(sc_canvas_rect){.size = size, .color = {1, 0, 0, 1}});
    sc_paint_rect(stage, &(sc_canvas_rect){.corner = {size.x - 1, 0}, .size = {1, 1}, .color = {0, 0, 1, 1}});
}

static Window find_shown_window(void) {
    Window root, parent, *children, found = None;
    unsigned count;
    XQueryTree(display, DefaultRootWindow(display), &root, &parent, &children, &count);
    for (unsigned i = 0; i < count; i++) {
        XWindowAttributes attributes;
        XGetWindowAttributes(display, children[i], &attributes);
        if (attributes.map_state == IsViewable) found = children[i];
    }
    XFree(children);
    assert_true(found != None);
    return found;
}

// The window's pixel, as the X server has it.
static unsigned long pixel_at(Window window, int x, int y) {
    XImage *image = XGetImage(display, window, x, y, 1, 1, AllPlanes, ZPixmap);
    unsigned long pixel = XGetPixel(image, 0, 0) & 0xFFFFFF;
    XDestroyImage(image);
    return pixel;
}

static void draw_frame(sc_window *window, sc_stage *stage) {
    for (sc_device_event event; sc_window_poll(window, &event);) continue;
    uint32_t width, height;
    sc_window_size(window, &width, &height);
    sc_stage_resize(stage, width, height);
    sc_stage_draw(stage, &(sc_frame){0});
}

static void resize_many_times(sc_window *window, sc_stage *stage) {
    Window outside = find_shown_window();
    sc_random random = sc_random_seeded(1);
    for (int i = 1; i <= 500; i++) {
        uint32_t width = i % 7 ? 2 + sc_random_below(&random, 60) : 1;
        uint32_t height = i % 7 ? 2 + sc_random_below(&random, 60) : 1;
        XResizeWindow(display, outside, width, height);
        XSync(display, False);
        if (i % 11 == 0) { // X has no empty windows, but a minimised one reports this size
            sc_stage_resize(stage, 0, 0);
            sc_stage_draw(stage, &(sc_frame){0});
        }
        if (i % 13 == 0) sc_stage_draw(stage, &(sc_frame){0}); // before the program has heard of it
        draw_frame(window, stage);
        if (i % 100 != 0) continue;

        draw_frame(window, stage);
        draw_frame(window, stage);
        // Showing a frame takes the driver and the server a moment.
        for (int wait = 0; wait < 200 && pixel_at(outside, (int)width - 1, 0) != 0x0000FF; wait++)
            sc_window_wait(window, 0.01);
        assert_int_equal(pixel_at(outside, (int)width - 1, 0), 0x0000FF);
        assert_int_equal(pixel_at(outside, (int)width - 1, (int)height - 1), 0xFF0000);
    }
}

static void check_resizing(sc_gfx_api api, sc_window_graphics graphics) {
    sc_error error;
    sc_window *window = sc_window_open(&(sc_window_desc){"Test", 64, 64, graphics}, &error);
    if (!window) fail_msg("%s", error.message);
    sc_gfx_window target = {.context = window, .create_vulkan_surface = create_surface, .gl_swap = swap};
    target.vulkan_extensions = sc_window_vulkan_extensions(window, &target.vulkan_extension_count);
    sc_stage *stage = sc_stage_create(
        &(sc_stage_desc){.gfx = {api, &target, true}, .presenters = SC_PRESENTERS(paint)}, &error);
    if (!stage) fail_msg("%s", error.message);
    sc_world *world =
        sc_world_create(&(sc_world_desc){.parts = SC_PARTS(&sc_level_part, &sc_physics_part, &sc_nav_part,
                                                           &sc_stage_part, &sc_gameplay_part)});
    sc_stage_reset(stage, world);
    sc_look_of(stage)->bloom = 0;
    uint32_t pipelines = sc_gfx_info_of(sc_stage_gfx(stage)).pipelines_built;

    resize_many_times(window, stage);
    sc_gfx_info info = sc_gfx_info_of(sc_stage_gfx(stage));
    assert_int_equal(info.validation_errors, 0);
    assert_int_equal(info.device_waits, 0);
    assert_int_equal(info.pipelines_built, pipelines);
    sc_stage_destroy(stage);
    sc_world_destroy(world);
    sc_window_close(window);
}

TEST(vulkan_survives_500_resizes) { check_resizing(SC_GFX_VULKAN, SC_WINDOW_VULKAN); }
TEST(gles_survives_500_resizes) { check_resizing(SC_GFX_GLES, SC_WINDOW_GLES); }

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(vulkan_survives_500_resizes),
        cmocka_unit_test(gles_survives_500_resizes),
    };
    display = XOpenDisplay(NULL);
    if (!display) return 1;
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    XCloseDisplay(display);
    return failures;
}
