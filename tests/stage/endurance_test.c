// What long play must not wear down: pipelines, waits and memory.
#include "studio.h"

#include <malloc.h>

static sc_gfx_info info(void) { return sc_gfx_info_of(sc_stage_gfx(studio.stage)); }

static void show_every_effect(const sc_world *world, sc_stage *stage) {
    SC_CUES(stage, death, sc_destroyed) {
        sc_quad_style style = {.blending = death->entity.index % 3, .lit = death->entity.index % 2};
        sc_paint_quad(stage, &(sc_quad){.style = style,
                                        .center = death->position,
                                        .right = {0.1f, 0, 0},
                                        .up = {0, 0.1f, 0},
                                        .color = SC_WHITE});
        sc_paint_line(stage, death->position, sc_splat(0), SC_WHITE, style.lit);
    }
    sc_draw_text(stage, &(sc_text_style){.size = 100 + 10 * (float)sc_now(world)}, "%u", sc_now(world));
    sc_look *look = sc_look_of(stage);
    look->anti_aliasing = sc_now(world) > 20;
    look->bloom = sc_now(world) > 30;
    look->pixel_height = sc_now(world) > 50 ? 16 : 0;
}

TEST(play_builds_no_pipeline_and_never_waits) {
    sc_gfx_info loaded = info();
    studio.presenter = show_every_effect;
    place_light(SC_LAMP_SPOT, 5000, sc_v3(0, 0, 3), sc_v3(0, 0, -1))->shadow = true;
    for (int tick = 0; tick < 60; tick++) {
        sc_material material = matt(1, 1, 1);
        material.alpha_mode = tick % 3;
        material.shading = tick / 3 % 3;
        material.double_sided = tick % 2;
        if (tick % 5 == 0) material.normal_map.image = add_image(1, 1, (uint8_t[]){128, 128, 255, 255});
        place_box(material, sc_v3((float)tick / 10 - 3, 0, 0), sc_v3(tick % 7 ? 0.2f : -0.2f, 0.2f, 0.2f));
        for (int i = 0; i < 17; i++) { // a thousand in the second
            sc_entity victim = sc_spawn_at(studio.world, sc_v3((float)i / 4, 1, 0));
            sc_set_name(studio.world, victim, "Victim");
            sc_destroy(studio.world, victim);
        }
        step();
        if (tick % 3 == 0) draw(1, 3 * SC_TICK);
    }
    assert_int_equal(info().pipelines_built, loaded.pipelines_built);
    assert_int_equal(info().device_waits, loaded.device_waits);
}

static void change_level(void) {
    static const uint8_t pixels[256 * 256 * 4];
    end_scene(NULL);
    begin_scene(NULL);
    sc_material material = matt(1, 1, 1);
    material.color_map.image = add_image(256, 256, pixels);
    place_square(material, sc_splat(0), 1);
    sc_stage_reset(studio.stage, studio.world);
    sc_stage_resize(studio.stage, 8, 8);
    step();
    draw(1, SC_TICK);
}

// A software driver keeps textures on the heap, so that shows them too.
static double heap_bytes(void) { return (double)(mallinfo2().uordblks + mallinfo2().hblkhd); }

TEST(memory_stays_flat_through_100_level_changes) {
    for (int i = 0; i < 6; i++) change_level();
    read_picture(); // to let the GPU catch up
    uint32_t resources = info().live_resources;
    double bytes = heap_bytes();
    for (int i = 0; i < 100; i++) change_level();
    read_picture();
    assert_int_equal(info().live_resources, resources);
    assert_between(heap_bytes() - bytes, -1e9, 10e6); // a level takes nearly as much
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STUDIO_TEST(play_builds_no_pipeline_and_never_waits),
        STUDIO_TEST(memory_stays_flat_through_100_level_changes),
    };
    return run_on_both(tests);
}
