// Passes and draw calls.
#include "gfx/d3d11/d3d11.h"

static ID3D11DeviceContext *context_of(const sc_gfx *gfx) { return ((const sc_d3d11 *)gfx->device)->context; }

static sc_d3d11_texture texture_or_none(const sc_gfx *gfx, sc_gfx_texture texture) {
    return texture.id ? *(const sc_d3d11_texture *)sc_d3d11_native(gfx, texture.id) : (sc_d3d11_texture){0};
}

void sc_d3d11_begin_pass(sc_gfx *gfx, sc_gfx_rect whole) {
    (void)whole;
    ID3D11DeviceContext *context = context_of(gfx);
    const sc_gfx_pass *pass = &gfx->pass;
    ID3D11RenderTargetView *color = texture_or_none(gfx, pass->color).color;
    ID3D11DepthStencilView *depth = texture_or_none(gfx, pass->depth).depth;
    ID3D11DeviceContext_OMSetRenderTargets(context, color != NULL, &color, depth);

    const float clear[] = {pass->clear.r, pass->clear.g, pass->clear.b, pass->clear.a};
    if (color && !pass->keep_color) ID3D11DeviceContext_ClearRenderTargetView(context, color, clear);
    if (depth && !pass->keep_depth)
        ID3D11DeviceContext_ClearDepthStencilView(context, depth, D3D11_CLEAR_DEPTH, 0, 0);
}

// Unbinds the targets and textures, since the next pass may swap their roles and nothing can be bound as
// both.
void sc_d3d11_end_pass(sc_gfx *gfx) {
    ID3D11DeviceContext *context = context_of(gfx);
    ID3D11ShaderResourceView *const none[SC_GFX_BINDINGS] = {0};
    ID3D11DeviceContext_VSSetShaderResources(context, 0, SC_GFX_BINDINGS, none);
    ID3D11DeviceContext_PSSetShaderResources(context, 0, SC_GFX_BINDINGS, none);
    ID3D11DeviceContext_OMSetRenderTargets(context, 0, NULL, NULL);
    if (!gfx->pass.resolve.id || gfx->info.lost) return;
    sc_gfx_format format = sc_gfx_resource_of(gfx, gfx->pass.resolve.id)->texture.format;
    ID3D11DeviceContext_ResolveSubresource(context, texture_or_none(gfx, gfx->pass.resolve).image, 0,
                                           texture_or_none(gfx, gfx->pass.color).image, 0,
                                           sc_d3d11_format(format));
}

void sc_d3d11_set_viewport(sc_gfx *gfx, sc_gfx_rect rect) {
    const D3D11_VIEWPORT viewport = {
        (float)rect.x, (float)rect.y, (float)rect.width, (float)rect.height, 0, 1};
    const D3D11_RECT scissor = {(LONG)rect.x, (LONG)rect.y, (LONG)(rect.x + rect.width),
                                (LONG)(rect.y + rect.height)};
    ID3D11DeviceContext_RSSetViewports(context_of(gfx), 1, &viewport);
    ID3D11DeviceContext_RSSetScissorRects(context_of(gfx), 1, &scissor);
}

static void use_pipeline(ID3D11DeviceContext *context, const sc_d3d11_pipeline *pipeline,
                         sc_gfx_topology topology) {
    ID3D11DeviceContext_IASetPrimitiveTopology(context, topology == SC_GFX_LINES
                                                            ? D3D11_PRIMITIVE_TOPOLOGY_LINELIST
                                                            : D3D11_PRIMITIVE_TOPOLOGY_TRIANGLELIST);
    ID3D11DeviceContext_IASetInputLayout(context, pipeline->layout);
    ID3D11DeviceContext_VSSetShader(context, pipeline->vertex, NULL, 0);
    ID3D11DeviceContext_PSSetShader(context, pipeline->fragment, NULL, 0);
    ID3D11DeviceContext_OMSetBlendState(context, pipeline->blend, NULL, UINT32_MAX);
    ID3D11DeviceContext_OMSetDepthStencilState(context, pipeline->depth, 0);
}

static void bind_geometry(sc_gfx *gfx, const sc_gfx_pipeline_desc *desc, const sc_gfx_draw_call *call) {
    for (UINT i = 0; i < SC_GFX_VERTEX_SLOTS; i++) {
        sc_gfx_slice slice = call->vertices[i];
        if (!desc->slots[i].stride || sc_gfx_same_slice(slice, gfx->previous.vertices[i])) continue;
        ID3D11Buffer *buffer = sc_d3d11_buffer_for(gfx, slice.buffer, D3D11_BIND_VERTEX_BUFFER);
        ID3D11DeviceContext_IASetVertexBuffers(context_of(gfx), i, 1, &buffer, &desc->slots[i].stride,
                                               &slice.offset);
    }
    if (call->indices.buffer.id && !sc_gfx_same_slice(call->indices, gfx->previous.indices)) {
        ID3D11Buffer *buffer = sc_d3d11_buffer_for(gfx, call->indices.buffer, D3D11_BIND_INDEX_BUFFER);
        ID3D11DeviceContext_IASetIndexBuffer(context_of(gfx), buffer, DXGI_FORMAT_R32_UINT,
                                             call->indices.offset);
    }
}

static void bind_uniforms(sc_gfx *gfx, const sc_gfx_pipeline_desc *desc, UINT binding, sc_gfx_slice slice) {
    SC_ASSERT(sc_gfx_resource_of(gfx, slice.buffer.id)->buffer.usage == SC_GFX_STREAM && slice.offset == 0,
              "Direct3D 11 takes uniforms only from the start of a stream");
    ID3D11Buffer *buffer = sc_d3d11_buffer_for(gfx, slice.buffer, D3D11_BIND_CONSTANT_BUFFER);
    if (desc->vertex->bindings[binding])
        ID3D11DeviceContext_VSSetConstantBuffers(context_of(gfx), binding, 1, &buffer);
    if (desc->fragment->bindings[binding])
        ID3D11DeviceContext_PSSetConstantBuffers(context_of(gfx), binding, 1, &buffer);
}

static void bind_texture(const sc_gfx *gfx, const sc_gfx_pipeline_desc *desc, UINT binding,
                         sc_gfx_binding texture) {
    const sc_d3d11 *d3d = gfx->device;
    ID3D11ShaderResourceView *view = texture_or_none(gfx, texture.texture).sampled;
    ID3D11SamplerState *sampler = d3d->samplers[texture.filter][texture.wrap_u][texture.wrap_v];
    if (desc->vertex->bindings[binding]) {
        ID3D11DeviceContext_VSSetShaderResources(d3d->context, binding, 1, &view);
        ID3D11DeviceContext_VSSetSamplers(d3d->context, binding, 1, &sampler);
    }
    if (desc->fragment->bindings[binding]) {
        ID3D11DeviceContext_PSSetShaderResources(d3d->context, binding, 1, &view);
        ID3D11DeviceContext_PSSetSamplers(d3d->context, binding, 1, &sampler);
    }
}

void sc_d3d11_draw(sc_gfx *gfx, const sc_gfx_draw_call *call) {
    if (gfx->info.lost) return;
    ID3D11DeviceContext *context = context_of(gfx);
    const sc_gfx_resource *pipeline = sc_gfx_resource_of(gfx, call->pipeline.id);
    const sc_gfx_pipeline_desc *desc = pipeline->pipeline.desc;
    const sc_d3d11_pipeline *native = pipeline->native;
    const sc_gfx_draw_call *previous = &gfx->previous;
    bool fresh = !previous->pipeline.id;
    if (fresh) use_pipeline(context, native, desc->topology);
    if (fresh || call->cull_back != previous->cull_back || call->mirrored != previous->mirrored)
        ID3D11DeviceContext_RSSetState(context, native->rasterizers[call->cull_back][call->mirrored]);
    bind_geometry(gfx, desc, call);
    SC_BITS(i, pipeline->pipeline.bindings) {
        if (i < SC_GFX_UNIFORM_SLOTS) {
            if (!sc_gfx_same_slice(call->uniforms[i], previous->uniforms[i]))
                bind_uniforms(gfx, desc, (UINT)i, call->uniforms[i]);
        } else {
            UINT slot = (UINT)i - SC_GFX_UNIFORM_SLOTS;
            if (!sc_gfx_same_binding(call->textures[slot], previous->textures[slot]))
                bind_texture(gfx, desc, (UINT)i, call->textures[slot]);
        }
    }

    if (call->indices.buffer.id) {
        ID3D11DeviceContext_DrawIndexedInstanced(context, call->count, call->instances, 0, 0, 0);
    } else {
        ID3D11DeviceContext_DrawInstanced(context, call->count, call->instances, 0, 0);
    }
}
