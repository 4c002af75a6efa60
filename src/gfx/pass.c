// The checks on passes and draw calls. What passes them is valid in Vulkan and in WebGL2 alike.
#include "gfx/backend.h"

static const sc_gfx_texture_desc *target_desc(const sc_gfx *gfx, sc_gfx_texture texture) {
    const sc_gfx_texture_desc *desc = &sc_gfx_checked(gfx, texture.id, SC_GFX_TEXTURE)->texture;
    SC_ASSERT(desc->target, "a pass draws to a texture that is no target");
    return desc;
}

// The pass's first target, whose size and sampling the others share.
static const sc_gfx_texture_desc *leading_target(const sc_gfx *gfx) {
    return target_desc(gfx, gfx->pass.color.id ? gfx->pass.color : gfx->pass.depth);
}

static bool same_size(const sc_gfx_texture_desc *a, const sc_gfx_texture_desc *b) {
    return a->width == b->width && a->height == b->height;
}

void sc_gfx_begin_pass(sc_gfx *gfx, const sc_gfx_pass *pass) {
    SC_ASSERT(!gfx->in_pass, "a pass begins within another");
    gfx->pass = *pass;
    const sc_gfx_texture_desc *leader = leading_target(gfx);
    SC_ASSERT(!pass->color.id || leader->format != SC_GFX_DEPTH, "the colour target holds depth");
    if (pass->depth.id) {
        const sc_gfx_texture_desc *depth = target_desc(gfx, pass->depth);
        SC_ASSERT(depth->format == SC_GFX_DEPTH && same_size(depth, leader) &&
                      depth->multisampled == leader->multisampled,
                  "the depth target does not match the pass");
    }
    if (pass->resolve.id) {
        const sc_gfx_texture_desc *resolve = target_desc(gfx, pass->resolve);
        SC_ASSERT(pass->color.id && leader->multisampled && !resolve->multisampled &&
                      resolve->format == leader->format && same_size(resolve, leader),
                  "the resolve target does not match the pass");
    }

    sc_gfx_rect whole = {0, 0, leader->width, leader->height};
    gfx->in_pass = true;
    gfx->previous = (sc_gfx_draw_call){0};
    gfx->backend->begin_pass(gfx, whole);
    gfx->backend->set_viewport(gfx, whole);
}

void sc_gfx_set_viewport(sc_gfx *gfx, sc_gfx_rect rect) {
    SC_ASSERT(gfx->in_pass, "a viewport is set outside a pass");
    SC_ASSERT(sc_gfx_rect_fits(rect, leading_target(gfx)), "the viewport is empty or outside its target");
    gfx->backend->set_viewport(gfx, rect);
}

static void check_pipeline_suits_pass(const sc_gfx *gfx, const sc_gfx_pipeline_desc *desc) {
    const sc_gfx_texture_desc *leader = leading_target(gfx);
    SC_ASSERT(desc->color_format == (gfx->pass.color.id ? leader->format : SC_GFX_NO_FORMAT) &&
                  desc->has_depth == (gfx->pass.depth.id != 0) && desc->multisampled == leader->multisampled,
              "the pipeline was made for another kind of pass");
}

static void check_slice(const sc_gfx *gfx, sc_gfx_slice slice, bool for_indices, uint64_t needed) {
    const sc_gfx_resource *buffer = sc_gfx_checked(gfx, slice.buffer.id, SC_GFX_BUFFER);
    SC_ASSERT((buffer->buffer.usage == SC_GFX_INDICES) == for_indices, "indices need a buffer of their own");
    SC_ASSERT(needed <= slice.size && (uint64_t)slice.offset + slice.size <= buffer->buffer.size,
              "the call reads past the end of a buffer");
}

static void check_vertices(const sc_gfx *gfx, const sc_gfx_pipeline_desc *desc,
                           const sc_gfx_draw_call *call) {
    bool indexed = call->indices.buffer.id != 0;
    if (indexed) check_slice(gfx, call->indices, true, (uint64_t)call->count * sizeof(uint32_t));
    for (int i = 0; i < SC_GFX_VERTEX_SLOTS; i++) {
        sc_gfx_vertex_slot slot = desc->slots[i];
        uint64_t items = slot.per_instance ? call->instances : indexed ? 1 : call->count;
        if (slot.stride) check_slice(gfx, call->vertices[i], false, items * slot.stride);
    }
}

static void check_texture(const sc_gfx *gfx, sc_gfx_binding binding) {
    uint32_t id = binding.texture.id;
    const sc_gfx_texture_desc *desc = &sc_gfx_checked(gfx, id, SC_GFX_TEXTURE)->texture;
    bool is_table = desc->format == SC_GFX_RGBA32F || desc->format == SC_GFX_R32F;
    SC_ASSERT(id != gfx->pass.color.id && id != gfx->pass.depth.id && id != gfx->pass.resolve.id,
              "a pass samples its own target");
    SC_ASSERT(!desc->multisampled, "a multisampled texture cannot be sampled");
    SC_ASSERT(binding.filter < SC_GFX_FILTERS && binding.wrap_u < SC_GFX_WRAPS &&
                  binding.wrap_v < SC_GFX_WRAPS &&
                  binding.filter != (desc->format == SC_GFX_DEPTH ? SC_GFX_SMOOTH : SC_GFX_COMPARE) &&
                  (!is_table || binding.filter == SC_GFX_NEAREST),
              "the filter does not suit the texture");
}

void sc_gfx_draw(sc_gfx *gfx, const sc_gfx_draw_call *call) {
    SC_ASSERT(gfx->in_pass, "a call is drawn outside a pass");
    if (!call->count || !call->instances) return;
    const sc_gfx_resource *pipeline = sc_gfx_checked(gfx, call->pipeline.id, SC_GFX_PIPELINE);
    if (call->pipeline.id != gfx->previous.pipeline.id) {
        check_pipeline_suits_pass(gfx, pipeline->pipeline.desc);
        gfx->previous = (sc_gfx_draw_call){0};
    }
    check_vertices(gfx, pipeline->pipeline.desc, call);
    SC_BITS(binding, pipeline->pipeline.bindings) {
        if (binding < SC_GFX_UNIFORM_SLOTS) {
            check_slice(gfx, call->uniforms[binding], false, 1);
            SC_ASSERT(call->uniforms[binding].size <= SC_GFX_UNIFORM_BYTES, "a uniform block is too large");
        } else {
            check_texture(gfx, call->textures[binding - SC_GFX_UNIFORM_SLOTS]);
        }
    }

    gfx->backend->draw(gfx, call);
    gfx->previous = *call;
    gfx->info.draws++;
    if (pipeline->pipeline.desc->topology == SC_GFX_TRIANGLES)
        gfx->info.triangles += (uint64_t)call->count / 3 * call->instances;
}

void sc_gfx_end_pass(sc_gfx *gfx) {
    SC_ASSERT(gfx->in_pass, "no pass has begun");
    gfx->backend->end_pass(gfx);
    gfx->in_pass = false;
}
