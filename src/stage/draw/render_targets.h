// The render targets of a frame. Views are drawn into an HDR picture, which post-processing turns into the
// screen's.
#pragma once

#include "stage/draw/pipelines.h"

#include <scoria/stage/look.h>

enum { SC_BLOOM_LEVELS = 5 };

typedef struct sc_render_targets_format {
    uint32_t screen_width, screen_height;
    float pixel_size; // how many of the screen's pixels one of the picture's is wide
    bool multisampled;
} sc_render_targets_format;

// Starts as {0}.
typedef struct sc_render_targets {
    float least_pixel_size; // this and the next are the limits of sc_stage_limit_quality
    bool forbids_multisampling;

    sc_render_targets_format format;
    uint32_t width, height; // of the picture
    sc_gfx_texture samples, depth, picture;
    sc_gfx_texture bloom[SC_BLOOM_LEVELS]; // each half the size of the one before
    sc_gfx_texture screen;
} sc_render_targets;

// Reallocates the targets if the screen's size, the look or a limit has changed.
void sc_render_targets_fit(sc_render_targets *targets, sc_gfx *gfx, uint32_t width, uint32_t height,
                           const sc_look *look);

// The pass in which a view is drawn.
sc_gfx_pass sc_render_targets_pass(const sc_render_targets *targets, bool is_first, bool is_last);

// Applies bloom, exposure and tone mapping. Leaves a pass open on the screen's target, for the canvas.
void sc_post_process(const sc_render_targets *targets, sc_gfx *gfx, const sc_pipelines *pipelines,
                     const sc_look *look);
