// A clustered forward renderer, written once above gfx. For each view it draws the shadow maps, ambient
// occlusion, opaque objects, the sky and transparent objects. It then post-processes the picture, and draws
// the 2D canvas over it.
#pragma once

#include "stage/draw/canvas.h"
#include "stage/draw/glyphs.h"
#include "stage/draw/indirect.h"
#include "stage/draw/lighting.h"
#include "stage/draw/occlusion.h"
#include "stage/draw/render_targets.h"

typedef SC_ARRAY(sc_line_end) sc_lines;

// An entity that is still drawn in the views that hide its holder, such as a carried item.
typedef struct sc_viewmodel {
    sc_entity entity, holder;
} sc_viewmodel;

typedef struct sc_renderer {
    sc_gfx *gfx;
    sc_pipelines pipelines;
    sc_look look;
    uint64_t frame;

    // Kept from frame to frame.
    const sc_world *world;
    bool daylight;
    uint64_t change_mark;
    sc_gpu_assets assets;
    sc_interpolator interpolator;
    sc_objects objects;
    sc_glyphs glyphs;
    sc_fixtures fixtures;
    sc_lamp_shadows lamp_shadows;
    sc_indirect indirect;
    sc_panorama panorama;
    sc_vec3 underwater_light; // as it was last measured

    // Filled for each frame.
    SC_ARRAY(sc_view) views;
    SC_ARRAY(sc_viewmodel) viewmodels;
    SC_ARRAY(struct sc_frame_light {
        sc_light light;
        sc_pose pose;
    }) lights;
    sc_quads quads;
    sc_lines lines, lines_on_top;
    sc_canvas canvas;

    sc_sky sky;
    sc_lamps lamps;
    sc_batches batches;
    sc_shadows shadows;
    sc_occlusion occlusion;
    sc_render_targets targets;
} sc_renderer;

void sc_renderer_start(sc_renderer *renderer, sc_gfx *gfx, const sc_shader *const *shaders);
void sc_renderer_release(sc_renderer *renderer);

// The first call loads another world and its library. The second rereads the same world after a restore.
void sc_renderer_change_world(sc_renderer *renderer, sc_world *world);
void sc_renderer_rewind(sc_renderer *renderer, sc_world *world);

void sc_renderer_follow(sc_renderer *renderer, sc_world *world);  // after each tick
void sc_renderer_correct(sc_renderer *renderer, sc_world *world); // after a rollback has run its ticks again

typedef struct sc_frame_times {
    float clock;         // the time that shaders see
    float seconds;       // since the last frame
    float light_seconds; // see sc_frame
} sc_frame_times;

// A frame's views and all else are added between these two calls.
void sc_renderer_begin_frame(sc_renderer *renderer, float fraction);
void sc_renderer_draw(sc_renderer *renderer, uint32_t width, uint32_t height, sc_frame_times times);

// The pixels that an area covers, of a picture of this size.
sc_gfx_rect sc_area_rect(sc_area area, uint32_t width, uint32_t height);
