// The indirect light of a frame: the light probes and the reflection map as the GPU holds them, and the
// background work that keeps them up to date.
#pragma once

#include "stage/draw/batches.h"
#include "stage/draw/fixtures.h"
#include "stage/light/bounce.h"
#include "stage/light/reflection.h"

// ---- probe_texture.c

// Starts as {0}.
typedef struct sc_probe_texture {
    sc_gfx_texture texture;
    uint32_t brick_rows, index_rows; // that it has room for
    SC_ARRAY(float) rows;            // a copy of the bricks' rows, to fade from
    uint32_t layouts;                // of the field, when the index was written
    uint32_t next_brick;

    sc_lattice_point first, size; // of the index, in bricks
} sc_probe_texture;

void sc_probe_texture_release(sc_probe_texture *probes, sc_gfx *gfx);

// Takes some bricks a step nearer to their light, or with `is_hasty`, all of them all the way.
void sc_probe_texture_update(sc_probe_texture *probes, sc_gfx *gfx, sc_probe_field *field, const sc_sky *sky,
                             bool is_hasty);

// ---- indirect.c

// Starts as {0}.
typedef struct sc_indirect {
    sc_bounce bounce;
    bool meshes_changed;
    float since_reading; // seconds since the world was last looked at
    sc_probe_texture probes;

    sc_reflection reflection;
    sc_gfx_texture reflection_map;
} sc_indirect;

void sc_indirect_release(sc_indirect *indirect, sc_gfx *gfx);
void sc_indirect_change_world(sc_indirect *indirect);

typedef struct sc_indirect_frame {
    const sc_world *world;
    const sc_fixtures *fixtures;
    bool daylight, wants_reflections;
    sc_vec3 focus;
    float seconds;      // since the last frame
    float work_seconds; // that it may take; SC_HUGE finishes all work
} sc_indirect_frame;

void sc_indirect_update(sc_indirect *indirect, sc_gfx *gfx, const sc_indirect_frame *frame);

// Fills in a view's uniforms, whose eye is set, and binds the textures. `blank` stands in for what is off.
void sc_indirect_bind(const sc_indirect *indirect, bool has_reflections, sc_gfx_texture blank,
                      sc_view_uniforms *view, sc_draw_context *context);
