// Culls objects against a projection's frustum, and draws the rest in as few instanced calls as possible.
#pragma once

#include "stage/draw/objects.h"
#include "stage/draw/quads.h"

// A shadow pass and a depth pass write only depth, and the first draws both sides of every face.
typedef enum sc_draw_pass { SC_COLOR_PASS, SC_SHADOW_PASS, SC_DEPTH_PASS } sc_draw_pass;

// What the calls of one view or shadow map share.
typedef struct sc_draw_context {
    sc_gfx *gfx;
    const sc_pipelines *pipelines;
    sc_gfx_draw_call call;      // with the view's uniforms and tables bound
    sc_gfx_binding scene_depth; // for water, if the view sees any
    uint32_t view;              // counts from 1
    uint64_t frame;             // counts from 1
    bool multisampled, unfiltered;
    sc_draw_pass pass;
} sc_draw_context;

// Starts as {0}. Its arrays are kept only for their memory.
typedef struct sc_batches {
    sc_words hidden; // a bit for each entity

    SC_ARRAY(uint32_t) seen;   // objects with solid surfaces to draw
    SC_ARRAY(uint32_t) starts; // of each kind's instances
    sc_words kinds;            // in the order in which they are drawn
    sc_words ordered, scratch; // what must be drawn in an order: a key above an index

    SC_ARRAY(sc_mesh_instance) instances;
    SC_ARRAY(sc_quad_instance) quad_instances;
} sc_batches;

void sc_batches_release(sc_batches *batches);

// Hides an entity and its descendants, and shows all others. The entity may be none.
void sc_batches_hide(sc_batches *batches, const sc_objects *objects, const sc_world *world, sc_entity entity);

// Shows an entity and its descendants again, after sc_batches_hide has hidden an ancestor.
void sc_batches_show(sc_batches *batches, const sc_objects *objects, const sc_world *world, sc_entity entity);

// Draws the solid surfaces of the objects, and notes those that are blended.
void sc_draw_solid_objects(sc_batches *batches, sc_draw_context *context, const sc_objects *objects,
                           const sc_projection *projection);

// The same in two steps, for the objects of a list. The first returns whether any is to be drawn.
bool sc_cull_listed(sc_batches *batches, const sc_objects *objects, const uint32_t *indices, uint32_t count,
                    const sc_projection *projection);
void sc_draw_culled(sc_batches *batches, sc_draw_context *context, const sc_objects *objects);

// Gives the calls that follow the uniforms that a pass of depth alone needs.
void sc_bind_depth_view(sc_draw_context *context, const sc_projection *projection);

// Call after sc_draw_solid_objects. Draws the quads and the transparent surfaces, from far to near.
void sc_draw_ordered(sc_batches *batches, sc_draw_context *context, const sc_objects *objects,
                     const sc_quads *quads, const sc_projection *projection);
