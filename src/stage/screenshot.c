// Reads the last frame back from the GPU, and gives the GPU pictures such as those.
#include "stage/paint.h"
#include "stage/state.h"

static bool has_frame(const sc_stage *stage) {
    const sc_render_targets *targets = &stage->renderer.targets;
    return targets->screen.id && targets->format.screen_width == stage->width &&
           targets->format.screen_height == stage->height;
}

uint8_t *sc_stage_read_pixels(sc_stage *stage) {
    if (!has_frame(stage)) return NULL;
    uint8_t *pixels = sc_allocate((size_t)stage->width * stage->height, 4);
    sc_gfx_read_texture(stage->renderer.gfx, stage->renderer.targets.screen, pixels);
    return pixels;
}

// The frame has been shown, so its post-process can run again, this time with no canvas over it.
uint8_t *sc_stage_read_scene(sc_stage *stage) {
    if (!has_frame(stage)) return NULL;
    sc_renderer *renderer = &stage->renderer;
    sc_post_process(&renderer->targets, renderer->gfx, &renderer->pipelines, &renderer->look);
    sc_gfx_end_pass(renderer->gfx);
    uint8_t *pixels = sc_stage_read_pixels(stage);

    sc_post_process(&renderer->targets, renderer->gfx, &renderer->pipelines, &renderer->look);
    sc_canvas_draw(&renderer->canvas, renderer->gfx, &renderer->pipelines, sc_screen_pixels(stage));
    sc_gfx_end_pass(renderer->gfx); // the whole frame is back, for a screenshot
    return pixels;
}

bool sc_stage_has_image(sc_stage *stage, const char *name) {
    return sc_gpu_assets_find(&stage->renderer.assets, sc_stage_asset(stage, name), SC_LOADED_COLORS) != NULL;
}

void sc_stage_add_image(sc_stage *stage, const char *name, uint32_t width, uint32_t height,
                        const uint8_t *pixels) {
    sc_provide_gpu_image(&stage->renderer.assets, sc_stage_asset(stage, name), width, height, pixels);
}
