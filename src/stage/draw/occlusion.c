// The three passes of ambient occlusion: depth, a noisy estimate, and a blur that keeps to edges.
#include "stage/draw/occlusion.h"

// shaders/occlusion.frag
typedef struct occlusion_uniforms {
    sc_vec4 rect;
    sc_vec2 spread;
    float near, orthographic_depth;
} occlusion_uniforms;

void sc_occlusion_fit(sc_occlusion *occlusion, sc_gfx *gfx, uint32_t width, uint32_t height) {
    width = (width + 1) / 2, height = (height + 1) / 2;
    if (occlusion->width == width && occlusion->height == height) return;
    occlusion->width = width, occlusion->height = height;
    sc_gfx_texture *textures[] = {&occlusion->depth, &occlusion->noisy, &occlusion->smooth};
    const sc_gfx_format formats[] = {SC_GFX_DEPTH, SC_GFX_RGBA8, SC_GFX_RGBA8};
    for (size_t i = 0; i < SC_COUNT(textures); i++) {
        sc_gfx_destroy_texture(gfx, *textures[i]);
        *textures[i] =
            sc_gfx_create_texture(gfx, &(sc_gfx_texture_desc){formats[i], width, height, .target = true});
    }
}

static void filter(sc_gfx *gfx, sc_gfx_pipeline pipeline, sc_gfx_slice uniforms, sc_gfx_texture from,
                   sc_gfx_texture to, sc_gfx_rect rect) {
    sc_gfx_begin_pass(gfx, &(sc_gfx_pass){.color = to, .clear = {1, 1, 1, 1}});
    sc_gfx_set_viewport(gfx, rect);
    sc_gfx_draw(gfx, &(sc_gfx_draw_call){.pipeline = pipeline,
                                         .uniforms = {uniforms},
                                         .textures = {{.texture = from, .filter = SC_GFX_NEAREST}},
                                         .count = 3,
                                         .instances = 1});
    sc_gfx_end_pass(gfx);
}

static sc_gfx_rect halved(sc_gfx_rect rect) {
    return (sc_gfx_rect){rect.x / 2, rect.y / 2, (rect.x + rect.width + 1) / 2 - rect.x / 2,
                         (rect.y + rect.height + 1) / 2 - rect.y / 2};
}

void sc_occlusion_draw_depth(const sc_occlusion *occlusion, sc_draw_context context, sc_batches *batches,
                             const sc_objects *objects, const sc_projection *projection, sc_gfx_rect rect) {
    sc_gfx *gfx = context.gfx;
    context.pass = SC_DEPTH_PASS;
    sc_gfx_begin_pass(gfx, &(sc_gfx_pass){.depth = occlusion->depth});
    sc_gfx_set_viewport(gfx, halved(rect));
    sc_bind_depth_view(&context, projection);
    sc_draw_solid_objects(batches, &context, objects, projection);
    sc_gfx_end_pass(gfx);
}

void sc_occlusion_draw(const sc_occlusion *occlusion, sc_draw_context context,
                       const sc_projection *projection, sc_gfx_rect rect) {
    sc_gfx *gfx = context.gfx;
    rect = halved(rect);
    const occlusion_uniforms view = {{(float)rect.x, (float)rect.y, (float)rect.width, (float)rect.height},
                                     projection->spread,
                                     projection->near,
                                     projection->orthographic ? SC_ORTHOGRAPHIC_DEPTH : 0};
    sc_gfx_slice uniforms = sc_gfx_stream(gfx, &view, sizeof view);
    filter(gfx, context.pipelines->occlusion, uniforms, occlusion->depth, occlusion->noisy, rect);
    filter(gfx, context.pipelines->occlusion_blur, uniforms, occlusion->noisy, occlusion->smooth, rect);
}
