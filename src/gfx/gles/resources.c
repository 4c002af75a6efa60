// Buffers, textures and programs. A multisampled texture is a renderbuffer.
#include "gfx/gles/gles.h"

static const struct {
    GLenum stored, layout, type;
} formats[] = {
    [SC_GFX_RGBA8] = {GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE},
    [SC_GFX_SRGBA8] = {GL_SRGB8_ALPHA8, GL_RGBA, GL_UNSIGNED_BYTE},
    [SC_GFX_RGBA16F] = {GL_RGBA16F, GL_RGBA, GL_HALF_FLOAT},
    [SC_GFX_RGBA32F] = {GL_RGBA32F, GL_RGBA, GL_FLOAT},
    [SC_GFX_R32F] = {GL_R32F, GL_RED, GL_FLOAT},
    [SC_GFX_DEPTH] = {GL_DEPTH_COMPONENT32F, GL_DEPTH_COMPONENT, GL_FLOAT},
};

// ---- Buffers

// WebGL lets a buffer that was first bound for indices be bound for nothing else, and the reverse.
static GLenum bind_buffer(const sc_gfx_resource *buffer, GLuint name) {
    GLenum target = buffer->buffer.usage == SC_GFX_INDICES ? GL_ELEMENT_ARRAY_BUFFER : GL_ARRAY_BUFFER;
    glBindBuffer(target, name);
    return target;
}

void *sc_gles_create_buffer(sc_gfx *gfx, const sc_gfx_resource *buffer) {
    (void)gfx;
    GLuint *name = SC_NEW(GLuint, 1);
    glGenBuffers(1, name);
    glBufferData(bind_buffer(buffer, *name), buffer->buffer.size, NULL,
                 buffer->buffer.usage == SC_GFX_STREAM ? GL_DYNAMIC_DRAW : GL_STATIC_DRAW);
    return name;
}

void sc_gles_write_buffer(sc_gfx *gfx, sc_gfx_slice slice, const void *data) {
    const sc_gfx_resource *buffer = sc_gfx_resource_of(gfx, slice.buffer.id);
    glBufferSubData(bind_buffer(buffer, *(GLuint *)buffer->native), slice.offset, slice.size, data);
}

// ---- Textures

void *sc_gles_create_texture(sc_gfx *gfx, const sc_gfx_texture_desc *desc) {
    (void)gfx;
    GLuint *name = SC_NEW(GLuint, 1);
    GLenum stored = formats[desc->format].stored;
    GLsizei width = (GLsizei)desc->width, height = (GLsizei)desc->height;
    if (desc->multisampled) {
        glGenRenderbuffers(1, name);
        glBindRenderbuffer(GL_RENDERBUFFER, *name);
        glRenderbufferStorageMultisample(GL_RENDERBUFFER, SC_GFX_SAMPLES, stored, width, height);
    } else {
        glGenTextures(1, name);
        glBindTexture(GL_TEXTURE_2D, *name);
        glTexStorage2D(GL_TEXTURE_2D, (GLsizei)sc_gfx_mip_levels(desc), stored, width, height);
    }
    return name;
}

void sc_gles_attach(GLenum framebuffer, GLenum attachment, const sc_gfx_resource *texture) {
    GLuint name = texture ? *(GLuint *)texture->native : 0;
    if (texture && texture->texture.multisampled) {
        glFramebufferRenderbuffer(framebuffer, attachment, GL_RENDERBUFFER, name);
    } else {
        glFramebufferTexture2D(framebuffer, attachment, GL_TEXTURE_2D, name, 0);
    }
}

void sc_gles_write_texture(sc_gfx *gfx, const sc_gfx_resource *texture, sc_gfx_rect rect,
                           const void *pixels) {
    (void)gfx;
    sc_gfx_format format = texture->texture.format;
    glBindTexture(GL_TEXTURE_2D, *(GLuint *)texture->native);
    glTexSubImage2D(GL_TEXTURE_2D, 0, (GLint)rect.x, (GLint)rect.y, (GLsizei)rect.width, (GLsizei)rect.height,
                    formats[format].layout, formats[format].type, pixels);
    if (texture->texture.mipmaps) glGenerateMipmap(GL_TEXTURE_2D);
}

void sc_gles_read_texture(sc_gfx *gfx, const sc_gfx_resource *texture, void *pixels) {
    const sc_gles *gles = gfx->device;
    glBindFramebuffer(GL_READ_FRAMEBUFFER, gles->second_framebuffer);
    sc_gles_attach(GL_READ_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, texture);
    glReadPixels(0, 0, (GLsizei)texture->texture.width, (GLsizei)texture->texture.height, GL_RGBA,
                 GL_UNSIGNED_BYTE, pixels);
    sc_gles_attach(GL_READ_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, NULL);
}

// ---- Programs

static void attach_shader(GLuint program, GLenum stage, const char *source) {
    GLuint shader = glCreateShader(stage);
    glShaderSource(shader, 1, &source, NULL);
    glCompileShader(shader);
    GLint compiled;
    char log[1024] = "";
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    if (!compiled) glGetShaderInfoLog(shader, sizeof log, NULL, log);
    SC_ASSERT(compiled, "the graphics driver refuses a shader: %s", log);
    glAttachShader(program, shader);
    glDeleteShader(shader); // the shader lives on until its program is deleted
}

// The driver drops unused blocks and samplers, which then have no name to bind.
static void bind_names(GLuint program, const sc_shader *shader) {
    for (GLuint i = 0; i < SC_GFX_BINDINGS; i++) {
        const char *name = shader->bindings[i];
        if (!name) continue;
        if (i >= SC_GFX_UNIFORM_SLOTS) {
            glUniform1i(glGetUniformLocation(program, name), (GLint)i - SC_GFX_UNIFORM_SLOTS);
            continue;
        }
        GLuint block = glGetUniformBlockIndex(program, name);
        if (block != GL_INVALID_INDEX) glUniformBlockBinding(program, block, i);
    }
}

void *sc_gles_create_pipeline(sc_gfx *gfx, const sc_gfx_pipeline_desc *desc) {
    (void)gfx;
    GLuint *program = SC_NEW(GLuint, 1);
    *program = glCreateProgram();
    attach_shader(*program, GL_VERTEX_SHADER, desc->vertex->essl);
    attach_shader(*program, GL_FRAGMENT_SHADER, desc->fragment->essl);
    glLinkProgram(*program);
    GLint linked;
    char log[1024] = "";
    glGetProgramiv(*program, GL_LINK_STATUS, &linked);
    if (!linked) glGetProgramInfoLog(*program, sizeof log, NULL, log);
    SC_ASSERT(linked, "the graphics driver refuses a pair of shaders: %s", log);

    glUseProgram(*program);
    bind_names(*program, desc->vertex);
    bind_names(*program, desc->fragment);
    return program;
}

void sc_gles_destroy(sc_gfx *gfx, const sc_gfx_resource *resource) {
    (void)gfx;
    GLuint *name = resource->native;
    if (resource->kind == SC_GFX_BUFFER) {
        glDeleteBuffers(1, name);
    } else if (resource->kind == SC_GFX_PIPELINE) {
        glDeleteProgram(*name);
    } else if (resource->texture.multisampled) {
        glDeleteRenderbuffers(1, name);
    } else {
        glDeleteTextures(1, name);
    }
    free(name);
}
