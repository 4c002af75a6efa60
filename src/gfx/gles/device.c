// Starting and stopping the back end, showing a frame, and the table of its functions.
#include "gfx/gles/gles.h"

#include <GLES2/gl2ext.h>
#include <stdio.h>

#define ADVICE "Install your graphics card's OpenGL driver (on Debian, libegl-mesa0 and libgl1-mesa-dri)"

#ifdef __EMSCRIPTEN__
enum { DRIVER = 0x9246 }; // UNMASKED_RENDERER_WEBGL: GL_RENDERER names only the browser
#else
enum { DRIVER = GL_RENDERER };
#endif

static bool says(GLenum topic, const char *word) {
    const char *text = (const char *)glGetString(topic);
    return text && strstr(text, word);
}

static GLuint create_sampler(sc_gfx_filter filter, sc_gfx_wrap wrap_u, sc_gfx_wrap wrap_v, bool anisotropic) {
    static const GLint wraps[] = {
        [SC_GFX_CLAMP] = GL_CLAMP_TO_EDGE, [SC_GFX_REPEAT] = GL_REPEAT, [SC_GFX_MIRROR] = GL_MIRRORED_REPEAT};
    static const GLint minifiers[] = {[SC_GFX_SMOOTH] = GL_LINEAR_MIPMAP_LINEAR,
                                      [SC_GFX_NEAREST] = GL_NEAREST_MIPMAP_NEAREST,
                                      [SC_GFX_COMPARE] = GL_LINEAR};
    GLuint sampler;
    glGenSamplers(1, &sampler);
    glSamplerParameteri(sampler, GL_TEXTURE_MIN_FILTER, minifiers[filter]);
    glSamplerParameteri(sampler, GL_TEXTURE_MAG_FILTER, filter == SC_GFX_NEAREST ? GL_NEAREST : GL_LINEAR);
    glSamplerParameteri(sampler, GL_TEXTURE_WRAP_S, wraps[wrap_u]);
    glSamplerParameteri(sampler, GL_TEXTURE_WRAP_T, wraps[wrap_v]);
    if (filter == SC_GFX_COMPARE) {
        glSamplerParameteri(sampler, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
        glSamplerParameteri(sampler, GL_TEXTURE_COMPARE_FUNC, GL_GEQUAL);
    } else if (filter == SC_GFX_SMOOTH && anisotropic) {
        glSamplerParameterf(sampler, GL_TEXTURE_MAX_ANISOTROPY_EXT, SC_GFX_ANISOTROPY);
    }
    return sampler;
}

static bool start(sc_gfx *gfx, sc_error *error) {
    sc_gles *gles = gfx->device = SC_NEW(sc_gles, 1);
    sc_gles_load_functions();
    gles->egl = sc_egl_open(gfx->windowed);
    if (!gles->egl && !gfx->windowed) return sc_fail(error, "there is no OpenGL ES 3 device. " ADVICE);
    if (!says(GL_EXTENSIONS, "EXT_color_buffer_float") &&
        !says(GL_EXTENSIONS, "EXT_color_buffer_half_float")) {
        return sc_fail(error, "the OpenGL ES device cannot draw to floating-point textures. " ADVICE);
    }

    GLint largest, most_samples = 0;
    glGetInternalformativ(GL_RENDERBUFFER, GL_RGBA16F, GL_SAMPLES, 1, &most_samples);
    gfx->info.multisamples = most_samples >= SC_GFX_SAMPLES;
    glGetIntegerv(GL_MAX_TEXTURE_SIZE, &largest);
    gfx->info.largest_texture = (uint32_t)largest;
    gfx->info.in_software = says(DRIVER, "llvmpipe") || says(DRIVER, "SwiftShader");

    // In software, anisotropic filtering would cost more than all the rest of a frame.
    bool anisotropic = says(GL_EXTENSIONS, "EXT_texture_filter_anisotropic") && !gfx->info.in_software;
    for (int filter = 0; filter < SC_GFX_FILTERS; filter++) {
        for (int u = 0; u < SC_GFX_WRAPS; u++) {
            for (int v = 0; v < SC_GFX_WRAPS; v++)
                gles->samplers[filter][u][v] = create_sampler(filter, u, v, anisotropic);
        }
    }
    glGenFramebuffers(1, &gles->framebuffer);
    glGenFramebuffers(1, &gles->second_framebuffer);
    glGenVertexArrays(1, &gles->vertex_array);
    glBindVertexArray(gles->vertex_array);
    glDisable(GL_DITHER);
    return true;
}

static void stop(sc_gfx *gfx) {
    sc_gles *gles = gfx->device;
    if (gles->vertex_array) {
        glDeleteVertexArrays(1, &gles->vertex_array);
        glDeleteFramebuffers(1, &gles->framebuffer);
        glDeleteFramebuffers(1, &gles->second_framebuffer);
        glDeleteSamplers(sizeof gles->samplers / sizeof(GLuint), &gles->samplers[0][0][0]);
    }
    sc_egl_close(gles->egl);
    free(gles);
}

static void end_frame(sc_gfx *gfx, const sc_gfx_resource *picture) {
    sc_gles *gles = gfx->device;
    if (picture) {
        GLint width = (GLint)picture->texture.width, height = (GLint)picture->texture.height;
        glBindFramebuffer(GL_READ_FRAMEBUFFER, gles->second_framebuffer);
        glBindFramebuffer(GL_DRAW_FRAMEBUFFER, 0);
        sc_gles_attach(GL_READ_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, picture);
        glBlitFramebuffer(0, 0, width, height, 0, height, width, 0, GL_COLOR_BUFFER_BIT, GL_NEAREST);
        sc_gles_attach(GL_READ_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, NULL);
        gfx->window.gl_swap(gfx->window.context);
    } else {
        glFlush();
    }

    gfx->info.lost |= sc_egl_is_lost(gles->egl);
    GLenum fault = gfx->validate && !gfx->info.lost ? glGetError() : GL_NO_ERROR;
    if (fault == GL_NO_ERROR) return;
    char message[32];
    snprintf(message, sizeof message, "OpenGL error 0x%04X", fault);
    sc_gfx_report_validation_error(gfx, message);
}

const sc_gfx_backend sc_gles_backend = {
    .start = start,
    .stop = stop,
    .end_frame = end_frame,
    .create_buffer = sc_gles_create_buffer,
    .create_texture = sc_gles_create_texture,
    .create_pipeline = sc_gles_create_pipeline,
    .destroy = sc_gles_destroy,
    .write_buffer = sc_gles_write_buffer,
    .write_texture = sc_gles_write_texture,
    .read_texture = sc_gles_read_texture,
    .begin_pass = sc_gles_begin_pass,
    .set_viewport = sc_gles_set_viewport,
    .draw = sc_gles_draw,
    .end_pass = sc_gles_end_pass,
};
