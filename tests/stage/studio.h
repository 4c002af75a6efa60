// A small headless stage for tests, with the driver's validation on.
//
// Each test starts with an empty world in the dark, seen from straight above: the picture is SIDE pixels
// and 8 m square, about the origin, with +Y up. Tone mapping, bloom and anti-aliasing are off, so a pixel
// is the light that left the surface.
#pragma once

#include "stage/driver.h"
#include "stage/paint.h"
#include "support/test.h"

#include <scoria/scoria.h>

enum { SIDE = 64 };
#define SUN_OF_PI (683 * SC_PI) // lux that make a white matt surface 1

extern struct studio {
    sc_gfx_api api;
    const sc_shader *const *shaders; // set these two before the tests run
    const sc_type *const *events;

    sc_stage *stage;
    sc_library *library;
    sc_world *world;

    sc_view view; // drawn unless `through_players` is set
    bool through_players;
    sc_presenter presenter;
    uint8_t *pixels;
} studio;

#define STUDIO_TEST(name) cmocka_unit_test_setup_teardown(name, begin_scene, end_scene)
#define run_on_vulkan(tests) run_in_studio(SC_GFX_VULKAN, tests, SC_COUNT(tests))
#define run_on_both(tests) (run_on_vulkan(tests) + run_in_studio(SC_GFX_GLES, tests, SC_COUNT(tests)))

int run_in_studio(sc_gfx_api api, const struct CMUnitTest *tests, size_t count);
int begin_scene(void **state);
int end_scene(void **state); // fails if validation has found anything

// ---- Scenes

sc_material matt(float r, float g, float b); // as rough as can be
sc_material unlit(float r, float g, float b);
sc_asset add_material(sc_material material);
sc_asset add_image(uint32_t width, uint32_t height, const uint8_t *pixels);

// A square of 1 m that faces up, with its image upright in the picture. `extras` may give it more.
sc_asset add_square(sc_mesh extras);

sc_entity place(sc_asset mesh, sc_asset material, sc_vec3 position, sc_vec3 scale);
sc_entity place_square(sc_material material, sc_vec3 position, float side);
sc_entity place_box(sc_material material, sc_vec3 position, sc_vec3 size);
sc_light *place_light(sc_lamp_kind kind, float intensity, sc_vec3 position, sc_vec3 direction);

// ---- Pictures

void step(void);                          // one tick
void draw(float fraction, float seconds); // one frame
void shoot(void);                         // a tick, a frame, and its pixels
void read_picture(void);

sc_vec3 light_at_pixel(int x, int y); // linear
sc_vec3 light_at(float x, float y);   // in the pixel that shows this place, in the view from above
void save_picture(const char *path);  // to look at while writing a test

#define assert_light(light, r, g, b) assert_vec3_near(light, sc_v3(r, g, b), 0.017)
#define assert_grey(light, level) assert_light(light, level, level, level)
