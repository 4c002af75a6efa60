#include "stage/draw/film.h"

static const float GLOW_THRESHOLD = 1;   // white
static const float GLOW_STRENGTH = 0.2f; // of the light beyond it, at a bloom of 1
static const float WIDER_SHARE = 0.6f;   // of each level of glow that comes from the smaller ones

static void renew(sc_gfx *gfx, sc_gfx_texture *texture, sc_gfx_texture_desc desc) {
    desc.target = true;
    sc_gfx_destroy_texture(gfx, *texture);
    *texture = desc.format == SC_GFX_NO_FORMAT ? (sc_gfx_texture){0} : sc_gfx_create_texture(gfx, &desc);
}

static uint32_t glow_size(uint32_t size, int level) { return SC_MAX(size >> (level + 1), 1); }

void sc_film_fit(sc_film *film, sc_gfx *gfx, uint32_t width, uint32_t height, const sc_look *look) {
    uint32_t wanted = look->pixel_height ? look->pixel_height : look->resolution;
    uint32_t pixel_size = wanted ? SC_MAX((height + wanted / 2) / wanted, 1) : 1;
    bool multisampled = look->anti_aliasing && !look->pixel_height && sc_gfx_facts_of(gfx).multisamples;
    sc_film_format *format = &film->format;
    if (format->screen_width == width && format->screen_height == height &&
        format->pixel_size == pixel_size && format->multisampled == multisampled) {
        return;
    }
    *format = (sc_film_format){width, height, pixel_size, multisampled};
    renew(gfx, &film->screen,
          (sc_gfx_texture_desc){.format = SC_GFX_RGBA8, .width = width, .height = height});

    film->width = (width + pixel_size - 1) / pixel_size;
    film->height = (height + pixel_size - 1) / pixel_size;
    sc_gfx_texture_desc desc = {.format = SC_LIGHT_FORMAT, .width = film->width, .height = film->height};
    renew(gfx, &film->picture, desc);
    desc.multisampled = multisampled;
    renew(gfx, &film->samples, multisampled ? desc : (sc_gfx_texture_desc){0});
    desc.format = SC_GFX_DEPTH;
    renew(gfx, &film->depth, desc);

    for (int level = 0; level < SC_GLOW_LEVELS; level++) {
        desc = (sc_gfx_texture_desc){.format = SC_LIGHT_FORMAT,
                                     .width = glow_size(film->width, level),
                                     .height = glow_size(film->height, level)};
        renew(gfx, &film->glow[level], desc);
    }
}

sc_gfx_pass sc_film_pass(const sc_film *film, bool is_first) {
    sc_gfx_pass pass = {.color = film->picture, .depth = film->depth, .keep_color = !is_first};
    if (film->format.multisampled) {
        pass.color = film->samples;
        pass.resolve = film->picture;
    }
    return pass;
}

// Both filters take four floats, and cover their target with one triangle.
static void filter(sc_gfx *gfx, sc_gfx_pipeline pipeline, sc_vec4 uniforms, sc_gfx_texture first,
                   sc_gfx_texture second, sc_gfx_filter sampling) {
    sc_gfx_draw(gfx, &(sc_gfx_call){.pipeline = pipeline,
                                    .uniforms = {sc_gfx_stream(gfx, &uniforms, sizeof uniforms)},
                                    .textures = {{.texture = first, .filter = sampling}, {.texture = second}},
                                    .count = 3,
                                    .instances = 1});
}

// Shrinks what is brighter than white step by step, then blends each step back over the one before.
static void spread_glow(const sc_film *film, sc_gfx *gfx, const sc_pipelines *pipelines, float threshold) {
    for (int level = 0; level < SC_GLOW_LEVELS; level++) {
        sc_vec4 blur = {0.5f / (float)glow_size(film->width, level),
                        0.5f / (float)glow_size(film->height, level), level == 0 ? threshold : 0, 1};
        sc_gfx_begin_pass(gfx, &(sc_gfx_pass){.color = film->glow[level]});
        filter(gfx, pipelines->shrink, blur, level == 0 ? film->picture : film->glow[level - 1],
               (sc_gfx_texture){0}, SC_GFX_SMOOTH);
        sc_gfx_end_pass(gfx);
    }
    for (int level = SC_GLOW_LEVELS - 2; level >= 0; level--) {
        sc_vec4 blur = {1 / (float)glow_size(film->width, level), 1 / (float)glow_size(film->height, level),
                        0, WIDER_SHARE};
        sc_gfx_begin_pass(gfx, &(sc_gfx_pass){.color = film->glow[level], .keep_color = true});
        filter(gfx, pipelines->enlarge, blur, film->glow[level + 1], (sc_gfx_texture){0}, SC_GFX_SMOOTH);
        sc_gfx_end_pass(gfx);
    }
}

void sc_film_develop(const sc_film *film, sc_gfx *gfx, const sc_pipelines *pipelines, const sc_look *look) {
    float gain = sc_pow(2, look->exposure);
    bool glows = look->bloom > 0;
    if (glows) spread_glow(film, gfx, pipelines, GLOW_THRESHOLD / gain);

    sc_vec4 uniforms = {gain, glows ? look->bloom * GLOW_STRENGTH : 0, look->tone_mapping,
                        (float)film->format.pixel_size};
    bool sharp = look->pixel_height || film->format.pixel_size == 1;
    sc_gfx_begin_pass(gfx, &(sc_gfx_pass){.color = film->screen});
    filter(gfx, pipelines->develop, uniforms, film->picture, glows ? film->glow[0] : film->picture,
           sharp ? SC_GFX_NEAREST : SC_GFX_SMOOTH);
}
