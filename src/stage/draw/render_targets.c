// Allocates the render targets, and post-processes the HDR picture: bloom, exposure and tone mapping.
#include "stage/draw/render_targets.h"

static const float BLOOM_THRESHOLD = 1;   // white
static const float BLOOM_STRENGTH = 0.2f; // of the light beyond it, at a bloom of 1
static const float WIDER_SHARE = 0.6f;    // of each bloom level that comes from the smaller ones
static const float FEWEST_ROWS = 240;     // that a limit leaves: below this, a game is hard to make out

static void renew(sc_gfx *gfx, sc_gfx_texture *texture, sc_gfx_texture_desc desc) {
    desc.target = true;
    sc_gfx_destroy_texture(gfx, *texture);
    *texture = desc.format == SC_GFX_NO_FORMAT ? (sc_gfx_texture){0} : sc_gfx_create_texture(gfx, &desc);
}

static uint32_t bloom_size(uint32_t size, int level) { return SC_MAX(size >> (level + 1), 1); }

static float pixel_size_for(const sc_render_targets *targets, uint32_t height, const sc_look *look) {
    uint32_t wanted = look->pixel_height ? look->pixel_height : look->resolution;
    float of_look = wanted ? (float)SC_MAX((height + wanted / 2) / wanted, 1) : 1;
    if (look->pixel_height) return of_look;
    return sc_max(of_look, sc_min(targets->least_pixel_size, (float)height / FEWEST_ROWS));
}

void sc_render_targets_fit(sc_render_targets *targets, sc_gfx *gfx, uint32_t width, uint32_t height,
                           const sc_look *look) {
    float pixel_size = pixel_size_for(targets, height, look);
    bool multisampled = look->anti_aliasing && !look->pixel_height && !targets->forbids_multisampling &&
                        sc_gfx_info_of(gfx).multisamples;
    sc_render_targets_format *format = &targets->format;
    if (format->screen_width == width && format->screen_height == height &&
        format->pixel_size == pixel_size && format->multisampled == multisampled) {
        return;
    }
    *format = (sc_render_targets_format){width, height, pixel_size, multisampled};
    renew(gfx, &targets->screen,
          (sc_gfx_texture_desc){.format = SC_GFX_RGBA8, .width = width, .height = height});

    targets->width = (uint32_t)ceilf((float)width / pixel_size);
    targets->height = (uint32_t)ceilf((float)height / pixel_size);
    sc_gfx_texture_desc desc = {
        .format = SC_LIGHT_FORMAT, .width = targets->width, .height = targets->height};
    renew(gfx, &targets->picture, desc);
    desc.multisampled = multisampled;
    renew(gfx, &targets->samples, multisampled ? desc : (sc_gfx_texture_desc){0});
    desc.format = SC_GFX_DEPTH;
    renew(gfx, &targets->depth, desc);

    for (int level = 0; level < SC_BLOOM_LEVELS; level++) {
        desc = (sc_gfx_texture_desc){.format = SC_LIGHT_FORMAT,
                                     .width = bloom_size(targets->width, level),
                                     .height = bloom_size(targets->height, level)};
        renew(gfx, &targets->bloom[level], desc);
    }
}

sc_gfx_pass sc_render_targets_pass(const sc_render_targets *targets, bool is_first, bool is_last) {
    sc_gfx_pass pass = {
        .color = targets->picture, .depth = targets->depth, .keep_color = !is_first, .discard = is_last};
    if (targets->format.multisampled) {
        pass.color = targets->samples;
        pass.resolve = targets->picture;
    }
    return pass;
}

// Both filters take four floats, and cover their target with one triangle.
static void filter(sc_gfx *gfx, sc_gfx_pipeline pipeline, sc_vec4 uniforms, sc_gfx_texture first,
                   sc_gfx_texture second, sc_gfx_filter sampling) {
    sc_gfx_draw(gfx,
                &(sc_gfx_draw_call){.pipeline = pipeline,
                                    .uniforms = {sc_gfx_stream(gfx, &uniforms, sizeof uniforms)},
                                    .textures = {{.texture = first, .filter = sampling}, {.texture = second}},
                                    .count = 3,
                                    .instances = 1});
}

// Downsamples what is brighter than white level by level, then upsamples and blends each level over the one
// before.
static void draw_bloom(const sc_render_targets *targets, sc_gfx *gfx, const sc_pipelines *pipelines,
                       float threshold) {
    for (int level = 0; level < SC_BLOOM_LEVELS; level++) {
        sc_vec4 blur = {0.5f / (float)bloom_size(targets->width, level),
                        0.5f / (float)bloom_size(targets->height, level), level == 0 ? threshold : 0, 1};
        sc_gfx_begin_pass(gfx, &(sc_gfx_pass){.color = targets->bloom[level]});
        filter(gfx, pipelines->bloom_downsample, blur,
               level == 0 ? targets->picture : targets->bloom[level - 1], (sc_gfx_texture){0}, SC_GFX_SMOOTH);
        sc_gfx_end_pass(gfx);
    }
    for (int level = SC_BLOOM_LEVELS - 2; level >= 0; level--) {
        sc_vec4 blur = {1 / (float)bloom_size(targets->width, level),
                        1 / (float)bloom_size(targets->height, level), 0, WIDER_SHARE};
        sc_gfx_begin_pass(gfx, &(sc_gfx_pass){.color = targets->bloom[level], .keep_color = true});
        filter(gfx, pipelines->bloom_upsample, blur, targets->bloom[level + 1], (sc_gfx_texture){0},
               SC_GFX_SMOOTH);
        sc_gfx_end_pass(gfx);
    }
}

void sc_post_process(const sc_render_targets *targets, sc_gfx *gfx, const sc_pipelines *pipelines,
                     const sc_look *look) {
    float gain = sc_pow(2, look->exposure);
    bool has_bloom = look->bloom > 0;
    if (has_bloom) draw_bloom(targets, gfx, pipelines, BLOOM_THRESHOLD / gain);

    sc_vec4 uniforms = {gain, has_bloom ? look->bloom * BLOOM_STRENGTH : 0, look->tone_mapping,
                        targets->format.pixel_size};
    bool sharp = look->pixel_height || targets->format.pixel_size == 1;
    sc_gfx_begin_pass(gfx, &(sc_gfx_pass){.color = targets->screen});
    filter(gfx, pipelines->post_process, uniforms, targets->picture,
           has_bloom ? targets->bloom[0] : targets->picture, sharp ? SC_GFX_NEAREST : SC_GFX_SMOOTH);
}
