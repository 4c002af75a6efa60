// A thin interface to the GPU: buffers, textures, pipelines and passes, within the limits of WebGL2.
//
//     sc_gfx_begin_pass(gfx, &(sc_gfx_pass){.color = picture});
//     sc_gfx_draw(gfx, &(sc_gfx_draw_call){.pipeline = sky, .count = 3, .instances = 1});
//     sc_gfx_end_pass(gfx);
//     sc_gfx_end_frame(gfx, picture);
//
// Commands take effect in the order given. On every back end, row 0 of a texture is its top and lies at
// y = -1 in clip space, depth runs from 0 (far) to 1 (near), and front faces look counter-clockwise.
// Anything may be destroyed between passes: it is kept for as long as the GPU still needs it.
#pragma once

#include "gfx/shader.h"

#include <scoria/base.h>

typedef struct sc_gfx sc_gfx;

// Handles. {0} is none.
typedef struct sc_gfx_buffer {
    uint32_t id;
} sc_gfx_buffer;

typedef struct sc_gfx_texture {
    uint32_t id;
} sc_gfx_texture;

typedef struct sc_gfx_pipeline {
    uint32_t id;
} sc_gfx_pipeline;

enum {
    SC_GFX_VERTEX_SLOTS = 3,
    SC_GFX_ATTRIBUTES = 16,
    SC_GFX_UNIFORM_SLOTS = 3,  // in a shader, bindings 0 to 2
    SC_GFX_TEXTURE_SLOTS = 13, // bindings 3 to 15, which is Direct3D's last sampler
    SC_GFX_UNIFORM_BYTES = 16384,
    SC_GFX_SAMPLES = 4, // of a multisampled texture
};

// ---- The device

// One GLES device at a time. Windows has D3D11 in its place.
typedef enum sc_gfx_api { SC_GFX_VULKAN, SC_GFX_GLES, SC_GFX_D3D11 } sc_gfx_api;

// What a back end needs of a window. Fill in the part for the API that the window was made for.
typedef struct sc_gfx_window {
    void *context; // passed to the functions below

    const char *const *vulkan_extensions; // for the instance
    uint32_t vulkan_extension_count;
    // `instance` is a VkInstance, and `surface` points at a VkSurfaceKHR.
    bool (*create_vulkan_surface)(void *context, void *instance, void *surface, sc_error *error);
    bool uses_mailbox; // presenting does not wait for the display, so the caller paces the frames

    // The window's OpenGL ES 3 context must be current.
    void (*gl_swap)(void *context);

    void *hwnd; // for Direct3D
} sc_gfx_window;

typedef struct sc_gfx_desc {
    sc_gfx_api api;
    const sc_gfx_window *window; // copied; NULL for none
    bool validate;               // with the driver's validation layer, whose errors are counted
} sc_gfx_desc;

typedef struct sc_gfx_info {
    uint32_t largest_texture; // pixels along a side
    bool in_software;         // there is no GPU behind the driver
    bool multisamples;        // RGBA16F targets may be multisampled, which OpenGL ES 3.0 does not promise
    bool lost; // the device or its window has failed: calls draw nothing, until a new one is made

    // Counted since creation.
    uint32_t pipelines_built, device_waits, validation_errors;
    uint64_t draws, triangles;

    uint32_t live_resources;
} sc_gfx_info;

sc_gfx *sc_gfx_create(const sc_gfx_desc *desc, sc_error *error); // the error says what to do about it
void sc_gfx_destroy(sc_gfx *gfx);                                // with all that was made on it
sc_gfx_info sc_gfx_info_of(const sc_gfx *gfx);

// Sends off the frame's commands, and shows `picture` (RGBA8, or none) in the window, if there is one.
void sc_gfx_end_frame(sc_gfx *gfx, sc_gfx_texture picture);

// ---- Buffers

typedef enum sc_gfx_usage { SC_GFX_VERTICES, SC_GFX_INDICES, SC_GFX_STREAM } sc_gfx_usage;

typedef struct sc_gfx_slice {
    sc_gfx_buffer buffer;
    uint32_t offset, size; // bytes
} sc_gfx_slice;

sc_gfx_buffer sc_gfx_create_buffer(sc_gfx *gfx, sc_gfx_usage usage, uint32_t size); // indices are 32 bits
void sc_gfx_write_buffer(sc_gfx *gfx, sc_gfx_slice slice, const void *data);        // between passes
void sc_gfx_destroy_buffer(sc_gfx *gfx, sc_gfx_buffer buffer);

// Copies vertices or uniforms to where they last until the frame ends. Also within a pass.
sc_gfx_slice sc_gfx_stream(sc_gfx *gfx, const void *data, size_t size);

// Like sc_gfx_stream, for data that is made in place. Write the memory without reading it, and close it
// before the next call.
void *sc_gfx_open_stream(sc_gfx *gfx, size_t size, sc_gfx_slice *slice);
void sc_gfx_close_stream(sc_gfx *gfx, sc_gfx_slice slice);

// ---- Textures

typedef enum sc_gfx_format {
    SC_GFX_NO_FORMAT,
    SC_GFX_RGBA8,
    SC_GFX_SRGBA8,
    SC_GFX_RGBA16F, // only as a target
    SC_GFX_RGBA32F, // this and the next are tables for texelFetch
    SC_GFX_R32F,
    SC_GFX_DEPTH, // only as a target. It is read by comparison, or unfiltered
} sc_gfx_format;

typedef struct sc_gfx_rect {
    uint32_t x, y, width, height; // pixels from the top left
} sc_gfx_rect;

typedef struct sc_gfx_texture_desc {
    sc_gfx_format format;
    uint32_t width, height;
    bool mipmaps;      // made anew on each write
    bool target;       // passes may draw to it
    bool multisampled; // a target that cannot be sampled, only resolved
} sc_gfx_texture_desc;

sc_gfx_texture sc_gfx_create_texture(sc_gfx *gfx, const sc_gfx_texture_desc *desc); // between passes
void sc_gfx_destroy_texture(sc_gfx *gfx, sc_gfx_texture texture);

// Write and read between passes, with rows tightly packed. Reading takes an RGBA8 target, and waits for the
// device.
void sc_gfx_write_texture(sc_gfx *gfx, sc_gfx_texture texture, sc_gfx_rect rect, const void *pixels);
void sc_gfx_read_texture(sc_gfx *gfx, sc_gfx_texture texture, void *pixels);

typedef enum sc_gfx_filter {
    SC_GFX_SMOOTH,
    SC_GFX_NEAREST,
    SC_GFX_COMPARE, // for a sampler2DShadow: the share of samples that are no nearer than the reference
    SC_GFX_FILTERS
} sc_gfx_filter;

typedef enum sc_gfx_wrap { SC_GFX_CLAMP, SC_GFX_REPEAT, SC_GFX_MIRROR, SC_GFX_WRAPS } sc_gfx_wrap;

typedef struct sc_gfx_binding {
    sc_gfx_texture texture;
    uint8_t filter, wrap_u, wrap_v;
} sc_gfx_binding;

// ---- Pipelines

// All arrive in the shader as floats; the integer ones are scaled to 0..1 or -1..1.
typedef enum sc_gfx_attribute_format {
    SC_GFX_UNUSED,
    SC_GFX_FLOAT2,
    SC_GFX_FLOAT3,
    SC_GFX_FLOAT4,
    SC_GFX_UNORM8X4,
    SC_GFX_UNORM16X4,
    SC_GFX_SNORM16X4,
} sc_gfx_attribute_format;

typedef struct sc_gfx_attribute {
    sc_gfx_attribute_format format;
    uint32_t slot, offset;
} sc_gfx_attribute;

typedef struct sc_gfx_vertex_slot {
    uint32_t stride; // at most 255; 0 if the slot is unused
    bool per_instance;
} sc_gfx_vertex_slot;

typedef enum sc_gfx_depth {
    SC_GFX_IGNORE_DEPTH,
    SC_GFX_TEST_DEPTH,
    SC_GFX_WRITE_DEPTH,   // tests and writes
    SC_GFX_REPLACE_DEPTH, // writes with no test, as to clear a part of the target
} sc_gfx_depth;

typedef enum sc_gfx_topology { SC_GFX_TRIANGLES, SC_GFX_LINES } sc_gfx_topology;

typedef struct sc_gfx_pipeline_desc {
    const sc_shader *vertex, *fragment;
    sc_gfx_vertex_slot slots[SC_GFX_VERTEX_SLOTS];
    sc_gfx_attribute attributes[SC_GFX_ATTRIBUTES]; // by location
    sc_gfx_topology topology;
    sc_gfx_depth depth; // what is at least as near passes the test
    bool blend;         // with premultiplied alpha, so an alpha of 0 adds
    bool multiply;      // with `blend`: it multiplies the colour that is there instead

    // The formats of the passes that the pipeline is used in.
    sc_gfx_format color_format;
    bool has_depth, multisampled;
} sc_gfx_pipeline_desc;

// A pipeline lasts as long as the device.
sc_gfx_pipeline sc_gfx_create_pipeline(sc_gfx *gfx, const sc_gfx_pipeline_desc *desc);

// ---- Passes

typedef struct sc_gfx_pass {
    sc_gfx_texture color, depth; // either may be none. Depth starts at 0
    sc_gfx_texture resolve;      // where multisampled colour goes at the end
    sc_color clear;
    bool keep_color, keep_depth; // instead of clearing it
    bool discard; // nothing needs the depth or the multisampled colour later, so a tiled GPU need not store
                  // them
} sc_gfx_pass;

typedef struct sc_gfx_draw_call {
    sc_gfx_pipeline pipeline;
    sc_gfx_slice vertices[SC_GFX_VERTEX_SLOTS];
    sc_gfx_slice indices; // or none
    sc_gfx_slice uniforms[SC_GFX_UNIFORM_SLOTS];
    sc_gfx_binding textures[SC_GFX_TEXTURE_SLOTS];
    uint32_t count; // of indices or vertices
    uint32_t instances;
    bool cull_back;
    bool mirrored; // front faces look clockwise
} sc_gfx_draw_call;

void sc_gfx_begin_pass(sc_gfx *gfx, const sc_gfx_pass *pass);
void sc_gfx_set_viewport(sc_gfx *gfx, sc_gfx_rect rect); // at first the whole target; also clips
void sc_gfx_draw(sc_gfx *gfx, const sc_gfx_draw_call *call);
void sc_gfx_end_pass(sc_gfx *gfx);
