// The Direct3D 11 back end, for Windows. Direct3D itself orders the commands, and keeps what the GPU still
// needs.
//
// The vertex shaders negate y, so that y = -1 is row 0 here as in Vulkan.
// Once the device is lost, any Direct3D object may be NULL, and the calls that would use one do nothing.
#pragma once

#define COBJMACROS
#include "base/win32.h"
#include "gfx/backend.h"

#include <d3d11.h>
#include <dxgi1_2.h>

typedef struct sc_d3d11_shader {
    const sc_shader *source;
    ID3DBlob *code;
} sc_d3d11_shader;

typedef struct sc_d3d11 {
    ID3D11Device *device;
    ID3D11DeviceContext *context;
    ID3D11InfoQueue *messages; // of the debug layer, if it is on
    ID3D11SamplerState *samplers[SC_GFX_FILTERS][SC_GFX_WRAPS][SC_GFX_WRAPS];
    SC_ARRAY(sc_d3d11_shader) shaders; // compiled once each, since that is slow and pipelines share them

    IDXGISwapChain1 *swapchain;
    uint32_t width, height; // of its buffers
} sc_d3d11;

// What a resource's `native` points at.

typedef struct sc_d3d11_view {
    ID3D11Buffer *buffer;
    bool is_current;
} sc_d3d11_view;

// No Direct3D buffer may hold both vertices and uniforms, and a stream does not say which it has. So its
// bytes wait in memory until a draw call reads them as one or the other.
typedef struct sc_d3d11_buffer {
    sc_d3d11_view geometry, uniforms;
    uint8_t *bytes; // only of a stream
    uint32_t written;
} sc_d3d11_buffer;

typedef struct sc_d3d11_texture {
    ID3D11Resource *image;
    ID3D11ShaderResourceView *sampled;
    ID3D11RenderTargetView *color;
    ID3D11DepthStencilView *depth;
} sc_d3d11_texture;

typedef struct sc_d3d11_pipeline {
    ID3D11VertexShader *vertex;
    ID3D11PixelShader *fragment;
    ID3D11InputLayout *layout; // NULL without attributes
    ID3D11BlendState *blend;
    ID3D11DepthStencilState *depth;
    ID3D11RasterizerState *rasterizers[2][2]; // by `cull_back` and `mirrored`
} sc_d3d11_pipeline;

static inline void *sc_d3d11_native(const sc_gfx *gfx, uint32_t id) {
    return sc_gfx_resource_of(gfx, id)->native;
}

static inline void sc_d3d11_release(void *object) {
    if (object) IUnknown_Release((IUnknown *)object);
}

// device.c: whether a call succeeded. It may fail only because the device is lost, which this notes.
bool sc_d3d11_check(sc_gfx *gfx, HRESULT result, const char *purpose);

// swapchain.c
bool sc_d3d11_create_swapchain(sc_gfx *gfx, IDXGIAdapter1 *adapter, sc_error *error);
void sc_d3d11_present(sc_gfx *gfx, const sc_gfx_resource *picture);

// resources.c
DXGI_FORMAT sc_d3d11_format(sc_gfx_format format);
ID3D11Buffer *sc_d3d11_buffer_for(sc_gfx *gfx, sc_gfx_buffer buffer, D3D11_BIND_FLAG use);
void *sc_d3d11_create_buffer(sc_gfx *gfx, const sc_gfx_resource *buffer);
void *sc_d3d11_create_texture(sc_gfx *gfx, const sc_gfx_texture_desc *desc);
void sc_d3d11_destroy(sc_gfx *gfx, const sc_gfx_resource *resource);
void sc_d3d11_write_buffer(sc_gfx *gfx, sc_gfx_slice slice, const void *data);
void sc_d3d11_write_texture(sc_gfx *gfx, const sc_gfx_resource *texture, sc_gfx_rect rect,
                            const void *pixels);
void sc_d3d11_read_texture(sc_gfx *gfx, const sc_gfx_resource *texture, void *pixels);

// pipeline.c
bool sc_d3d11_can_compile(void);
void *sc_d3d11_create_pipeline(sc_gfx *gfx, const sc_gfx_pipeline_desc *desc);
void sc_d3d11_release_pipeline(const sc_d3d11_pipeline *pipeline);

// pass.c
void sc_d3d11_begin_pass(sc_gfx *gfx, sc_gfx_rect whole);
void sc_d3d11_set_viewport(sc_gfx *gfx, sc_gfx_rect rect);
void sc_d3d11_draw(sc_gfx *gfx, const sc_gfx_draw_call *call);
void sc_d3d11_end_pass(sc_gfx *gfx);
