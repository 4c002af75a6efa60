// What a back end implements. gfx.c has checked every argument before a back end sees it.
#pragma once

#include "base/memory.h"
#include "gfx/gfx.h"

enum {
    SC_GFX_FRAMES = 2, // the CPU records one while the GPU draws the other
    SC_GFX_BINDINGS = SC_GFX_UNIFORM_SLOTS + SC_GFX_TEXTURE_SLOTS,
    SC_GFX_INDEX_BITS = 20, // of a handle; the rest count how often its place has been used
    SC_GFX_ANISOTROPY = 8,
};

_Static_assert(SC_COUNT((sc_shader){0}.bindings) == SC_GFX_BINDINGS, "shader.h is out of step");

typedef enum sc_gfx_kind { SC_GFX_FREE, SC_GFX_BUFFER, SC_GFX_TEXTURE, SC_GFX_PIPELINE } sc_gfx_kind;

typedef struct sc_gfx_resource {
    uint32_t id;
    sc_gfx_kind kind;
    void *native; // the back end's
    union {
        struct {
            sc_gfx_usage usage;
            uint32_t size;
        } buffer;
        sc_gfx_texture_desc texture;
        struct {
            const sc_gfx_pipeline_desc *desc;
            uint32_t bindings; // a bit for each that its shaders use
        } pipeline;
    };
} sc_gfx_resource;

typedef struct sc_gfx_backend {
    // `stop` is also called after a `start` that failed, and once all resources are destroyed.
    bool (*start)(sc_gfx *gfx, sc_error *error);
    void (*stop)(sc_gfx *gfx);

    // When `end_frame` returns, the GPU is done with the streams of SC_GFX_FRAMES frames ago.
    void (*end_frame)(sc_gfx *gfx, const sc_gfx_resource *picture);

    void *(*create_buffer)(sc_gfx *gfx, const sc_gfx_resource *buffer);
    void *(*create_texture)(sc_gfx *gfx, const sc_gfx_texture_desc *desc);
    void *(*create_pipeline)(sc_gfx *gfx, const sc_gfx_pipeline_desc *desc);
    void (*destroy)(sc_gfx *gfx, const sc_gfx_resource *resource);

    void *(*map_stream)(sc_gfx *gfx, sc_gfx_slice slice); // optional
    void (*write_buffer)(sc_gfx *gfx, sc_gfx_slice slice, const void *data);
    void (*write_texture)(sc_gfx *gfx, const sc_gfx_resource *texture, sc_gfx_rect rect, const void *pixels);
    void (*read_texture)(sc_gfx *gfx, const sc_gfx_resource *texture, void *pixels);

    void (*begin_pass)(sc_gfx *gfx, sc_gfx_rect whole);
    void (*set_viewport)(sc_gfx *gfx, sc_gfx_rect rect);
    void (*draw)(sc_gfx *gfx, const sc_gfx_draw_call *call);
    void (*end_pass)(sc_gfx *gfx);
} sc_gfx_backend;

extern const sc_gfx_backend sc_vulkan_backend, sc_gles_backend, sc_d3d11_backend;

// The buffers behind sc_gfx_stream, for one frame.
typedef struct sc_gfx_streams {
    SC_ARRAY(sc_gfx_slice) chunks;
    uint32_t chunks_used, bytes_used; // the latter of the last chunk in use
} sc_gfx_streams;

struct sc_gfx {
    const sc_gfx_backend *backend;
    void *device; // the back end's
    sc_gfx_window window;
    bool windowed, validate;
    sc_gfx_info info;

    SC_ARRAY(sc_gfx_resource) resources;
    SC_ARRAY(uint32_t) free_places;
    sc_arena pipeline_descs;

    uint32_t frame; // below SC_GFX_FRAMES
    sc_gfx_streams streams[SC_GFX_FRAMES];
    SC_ARRAY(uint8_t) unmapped; // the open stream, where the back end cannot map it

    bool in_pass;
    sc_gfx_pass pass;
    sc_gfx_draw_call previous; // the pass's last call, or zero: a back end sets only the state that differs
};

// The pointer is good until the next resource is made.
static inline sc_gfx_resource *sc_gfx_resource_of(const sc_gfx *gfx, uint32_t id) {
    return &gfx->resources.items[id & ((1u << SC_GFX_INDEX_BITS) - 1)];
}

// Like sc_gfx_resource_of, but asserts that the handle is live and of that kind.
sc_gfx_resource *sc_gfx_checked(const sc_gfx *gfx, uint32_t id, sc_gfx_kind kind);

static inline bool sc_gfx_same_slice(sc_gfx_slice a, sc_gfx_slice b) {
    return a.buffer.id == b.buffer.id && a.offset == b.offset && a.size == b.size;
}

static inline bool sc_gfx_same_binding(sc_gfx_binding a, sc_gfx_binding b) {
    return a.texture.id == b.texture.id && a.filter == b.filter && a.wrap_u == b.wrap_u &&
           a.wrap_v == b.wrap_v;
}

uint32_t sc_gfx_pixel_bytes(sc_gfx_format format);
uint32_t sc_gfx_mip_levels(const sc_gfx_texture_desc *desc);
bool sc_gfx_rect_fits(sc_gfx_rect rect, const sc_gfx_texture_desc *desc); // and is not empty

// Prints and counts a message from the driver's validation layer.
void sc_gfx_report_validation_error(sc_gfx *gfx, const char *message);
