// The OpenGL ES 3.0 back end, which keeps to what WebGL2 also has.
//
// Nothing is flipped while drawing: y = -1 is row 0 here as in Vulkan, so pictures lie upside down by
// OpenGL's lights. That reverses which way a front face turns, and is put right in the copy to the window.
#pragma once

#include "gfx/backend.h"
#include "gfx/gles/functions.h"

typedef struct sc_gles {
    struct sc_egl *egl; // the context; or NULL where the window's own is used
    GLuint vertex_array;
    GLuint framebuffer, second_framebuffer;
    GLuint samplers[SC_GFX_FILTERS][SC_GFX_WRAPS][SC_GFX_WRAPS];
} sc_gles;

// A resource's `native` points at its GLuint.
static inline GLuint sc_gles_name(const sc_gfx *gfx, uint32_t id) {
    return *(const GLuint *)sc_gfx_resource_of(gfx, id)->native;
}

// egl.c: a context for the current window or for none, made current.
struct sc_egl *sc_egl_open(bool windowed); // NULL if there is no driver for one
bool sc_egl_is_lost(const struct sc_egl *egl);
void sc_egl_close(struct sc_egl *egl);

// resources.c
void sc_gles_attach(GLenum framebuffer, GLenum attachment, const sc_gfx_resource *texture); // NULL detaches
void *sc_gles_create_buffer(sc_gfx *gfx, const sc_gfx_resource *buffer);
void *sc_gles_create_texture(sc_gfx *gfx, const sc_gfx_texture_desc *desc);
void *sc_gles_create_pipeline(sc_gfx *gfx, const sc_gfx_pipeline_desc *desc);
void sc_gles_destroy(sc_gfx *gfx, const sc_gfx_resource *resource);
void sc_gles_write_buffer(sc_gfx *gfx, sc_gfx_slice slice, const void *data);
void sc_gles_write_texture(sc_gfx *gfx, const sc_gfx_resource *texture, sc_gfx_rect rect, const void *pixels);
void sc_gles_read_texture(sc_gfx *gfx, const sc_gfx_resource *texture, void *pixels);

// pass.c
void sc_gles_begin_pass(sc_gfx *gfx, sc_gfx_rect whole);
void sc_gles_set_viewport(sc_gfx *gfx, sc_gfx_rect rect);
void sc_gles_draw(sc_gfx *gfx, const sc_gfx_draw_call *call);
void sc_gles_end_pass(sc_gfx *gfx);
