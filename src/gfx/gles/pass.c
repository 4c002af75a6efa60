// Passes and draw calls.
#include "gfx/gles/gles.h"

static const sc_gfx_resource *texture_or_null(const sc_gfx *gfx, sc_gfx_texture texture) {
    return texture.id ? sc_gfx_resource_of(gfx, texture.id) : NULL;
}

static void set_enabled(GLenum ability, bool enabled) { (enabled ? glEnable : glDisable)(ability); }

// OpenGL takes offsets into buffers as pointers.
static const void *as_pointer(uintptr_t offset) {
    return (const void *)offset; // NOLINT(performance-no-int-to-ptr)
}

void sc_gles_begin_pass(sc_gfx *gfx, sc_gfx_rect whole) {
    (void)whole;
    const sc_gles *gles = gfx->device;
    const sc_gfx_pass *pass = &gfx->pass;
    glBindFramebuffer(GL_FRAMEBUFFER, gles->framebuffer);
    sc_gles_attach(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, texture_or_null(gfx, pass->color));
    sc_gles_attach(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, texture_or_null(gfx, pass->depth));

    const GLfloat color[] = {pass->clear.r, pass->clear.g, pass->clear.b, pass->clear.a}, far = 0;
    glDepthMask(GL_TRUE);
    if (pass->color.id && !pass->keep_color) glClearBufferfv(GL_COLOR, 0, color);
    if (pass->depth.id && !pass->keep_depth) glClearBufferfv(GL_DEPTH, 0, &far);
    glEnable(GL_SCISSOR_TEST);
}

void sc_gles_end_pass(sc_gfx *gfx) {
    const sc_gles *gles = gfx->device;
    const sc_gfx_resource *resolve = texture_or_null(gfx, gfx->pass.resolve);
    glDisable(GL_SCISSOR_TEST);
    if (resolve) {
        GLint width = (GLint)resolve->texture.width, height = (GLint)resolve->texture.height;
        glBindFramebuffer(GL_DRAW_FRAMEBUFFER, gles->second_framebuffer);
        sc_gles_attach(GL_DRAW_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, resolve);
        glBlitFramebuffer(0, 0, width, height, 0, 0, width, height, GL_COLOR_BUFFER_BIT, GL_NEAREST);
        sc_gles_attach(GL_DRAW_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, NULL);
    }
    if (!gfx->pass.discard) return;
    static const GLenum spent[] = {GL_DEPTH_ATTACHMENT, GL_COLOR_ATTACHMENT0};
    glBindFramebuffer(GL_FRAMEBUFFER, gles->framebuffer);
    glInvalidateFramebuffer(GL_FRAMEBUFFER, resolve ? 2 : 1, spent);
}

void sc_gles_set_viewport(sc_gfx *gfx, sc_gfx_rect rect) {
    (void)gfx;
    glViewport((GLint)rect.x, (GLint)rect.y, (GLsizei)rect.width, (GLsizei)rect.height);
    glScissor((GLint)rect.x, (GLint)rect.y, (GLsizei)rect.width, (GLsizei)rect.height);
}

static void use_pipeline(const sc_gfx_resource *pipeline) {
    const sc_gfx_pipeline_desc *desc = pipeline->pipeline.desc;
    glUseProgram(*(const GLuint *)pipeline->native);
    set_enabled(GL_BLEND, desc->blend);
    if (desc->blend)
        glBlendFunc(desc->multiply ? GL_ZERO : GL_ONE,
                    desc->multiply ? GL_SRC_COLOR : GL_ONE_MINUS_SRC_ALPHA);
    set_enabled(GL_DEPTH_TEST, desc->depth != SC_GFX_IGNORE_DEPTH);
    glDepthMask(desc->depth >= SC_GFX_WRITE_DEPTH);
    glDepthFunc(desc->depth == SC_GFX_REPLACE_DEPTH ? GL_ALWAYS : GL_GEQUAL);
    for (GLuint i = 0; i < SC_GFX_ATTRIBUTES; i++) {
        if (desc->attributes[i].format == SC_GFX_UNUSED) {
            glDisableVertexAttribArray(i);
            continue;
        }
        glEnableVertexAttribArray(i);
        glVertexAttribDivisor(i, desc->slots[desc->attributes[i].slot].per_instance);
    }
}

static void bind_vertices(const sc_gfx *gfx, const sc_gfx_pipeline_desc *desc, const sc_gfx_draw_call *call) {
    static const struct {
        GLint width;
        GLenum type;
    } formats[] = {
        [SC_GFX_FLOAT2] = {2, GL_FLOAT},
        [SC_GFX_FLOAT3] = {3, GL_FLOAT},
        [SC_GFX_FLOAT4] = {4, GL_FLOAT},
        [SC_GFX_UNORM8X4] = {4, GL_UNSIGNED_BYTE},
        [SC_GFX_UNORM16X4] = {4, GL_UNSIGNED_SHORT},
        [SC_GFX_SNORM16X4] = {4, GL_SHORT},
    };
    for (GLuint i = 0; i < SC_GFX_ATTRIBUTES; i++) {
        sc_gfx_attribute attribute = desc->attributes[i];
        if (attribute.format == SC_GFX_UNUSED) continue;
        sc_gfx_slice slice = call->vertices[attribute.slot];
        if (sc_gfx_same_slice(slice, gfx->previous.vertices[attribute.slot])) continue;
        GLenum type = formats[attribute.format].type;
        glBindBuffer(GL_ARRAY_BUFFER, sc_gles_name(gfx, slice.buffer.id));
        glVertexAttribPointer(i, formats[attribute.format].width, type, type != GL_FLOAT,
                              (GLsizei)desc->slots[attribute.slot].stride,
                              as_pointer(slice.offset + attribute.offset));
    }
}

static void bind_resources(const sc_gfx *gfx, const sc_gfx_draw_call *call, uint32_t used) {
    const sc_gles *gles = gfx->device;
    SC_BITS(i, used) {
        if (i < SC_GFX_UNIFORM_SLOTS) {
            sc_gfx_slice slice = call->uniforms[i];
            if (sc_gfx_same_slice(slice, gfx->previous.uniforms[i])) continue;
            glBindBufferRange(GL_UNIFORM_BUFFER, (GLuint)i, sc_gles_name(gfx, slice.buffer.id), slice.offset,
                              slice.size);
        } else {
            GLuint unit = (GLuint)i - SC_GFX_UNIFORM_SLOTS;
            sc_gfx_binding binding = call->textures[unit];
            if (sc_gfx_same_binding(binding, gfx->previous.textures[unit])) continue;
            glActiveTexture(GL_TEXTURE0 + unit);
            glBindTexture(GL_TEXTURE_2D, sc_gles_name(gfx, binding.texture.id));
            glBindSampler(unit, gles->samplers[binding.filter][binding.wrap_u][binding.wrap_v]);
        }
    }
}

void sc_gles_draw(sc_gfx *gfx, const sc_gfx_draw_call *call) {
    const sc_gfx_resource *pipeline = sc_gfx_resource_of(gfx, call->pipeline.id);
    const sc_gfx_draw_call *previous = &gfx->previous;
    bool fresh = !previous->pipeline.id;
    if (fresh) use_pipeline(pipeline);
    if (fresh || call->cull_back != previous->cull_back || call->mirrored != previous->mirrored) {
        set_enabled(GL_CULL_FACE, call->cull_back);
        glFrontFace(call->mirrored ? GL_CCW : GL_CW);
    }
    bind_vertices(gfx, pipeline->pipeline.desc, call);
    bind_resources(gfx, call, pipeline->pipeline.bindings);

    GLenum mode = pipeline->pipeline.desc->topology == SC_GFX_LINES ? GL_LINES : GL_TRIANGLES;
    if (!call->indices.buffer.id) {
        glDrawArraysInstanced(mode, 0, (GLsizei)call->count, (GLsizei)call->instances);
        return;
    }
    if (call->indices.buffer.id != previous->indices.buffer.id) {
        glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, sc_gles_name(gfx, call->indices.buffer.id));
    }
    glDrawElementsInstanced(mode, (GLsizei)call->count, GL_UNSIGNED_INT, as_pointer(call->indices.offset),
                            (GLsizei)call->instances);
}
