// Every pipeline that the renderer uses. All are built at the start, so that none is built during play.
#pragma once

#include "base/memory.h"
#include "gfx/gfx.h"

#define SC_LIGHT_FORMAT SC_GFX_RGBA16F // of the HDR picture

typedef enum sc_draw_geometry { SC_RIGID_MESH, SC_DEFORMED_MESH, SC_QUADS, SC_GEOMETRIES } sc_draw_geometry;

// A pipeline for drawing the world, without and with multisampling.
typedef struct sc_scene_pipeline {
    sc_gfx_pipeline by_sampling[2];
} sc_scene_pipeline;

// The pipelines of one surface shader. Those that nothing needs are left out.
typedef struct sc_pipeline_set {
    const sc_shader *shader;
    sc_scene_pipeline solid[SC_GEOMETRIES], blended[SC_GEOMETRIES];
} sc_pipeline_set;

typedef struct sc_pipelines {
    sc_pipeline_set plain, mapped, cutout;             // each shader adds to the one before, at more cost
    sc_pipeline_set glass_filter, water_filter, water; // a filter multiplies the picture
    SC_ARRAY(sc_pipeline_set) games;
    sc_gfx_pipeline solid_shadow[SC_QUADS], cutout_shadow[SC_QUADS]; // by kind of mesh
    sc_gfx_pipeline clear_depth, occlusion, occlusion_blur;
    sc_scene_pipeline sky, panorama, underwater_filter, underwater, lines, lines_on_top;
    sc_gfx_pipeline bloom_downsample, bloom_upsample, post_process, canvas_rects;
} sc_pipelines;

// `shaders` are the game's: NULL, or a list that ends with NULL.
void sc_pipelines_build(sc_pipelines *pipelines, sc_gfx *gfx, const sc_shader *const *shaders);
void sc_pipelines_release(sc_pipelines *pipelines);
