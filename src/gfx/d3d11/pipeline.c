// Compiling HLSL, and the state objects that make up a pipeline.
//
// spirv-cross names a location's semantic TEXCOORD<location>, and gives a binding the register of the same
// number.
#include "gfx/d3d11/d3d11.h"

#include <d3dcompiler.h>

// ---- Shaders

static ID3DBlob *compile(const char *hlsl, const char *name, const char *profile, sc_error *error) {
    ID3DBlob *code = NULL, *log = NULL;
    HRESULT result = D3DCompile(hlsl, strlen(hlsl), name, NULL, NULL, "main", profile, 0, 0, &code, &log);
    if (FAILED(result)) {
        sc_fail(error, "%.*s", log ? (int)ID3D10Blob_GetBufferSize(log) : 0,
                log ? (const char *)ID3D10Blob_GetBufferPointer(log) : "");
    }
    sc_d3d11_release(log);
    return SUCCEEDED(result) ? code : NULL;
}

// Wine 8 has a Direct3D 11 device, but a compiler that knows too little of HLSL.
bool sc_d3d11_can_compile(void) {
    static const char sample[] =
        "cbuffer Block : register(b0) { float4 at : packoffset(c1); };\n"
        "Texture2D<float4> map; SamplerComparisonState compare;\n"
        "float4 main() : SV_Target0 { return map.SampleCmpLevelZero(compare, at.xy, at.z); }";
    ID3DBlob *code = compile(sample, "sample", "ps_5_0", &(sc_error){0});
    sc_d3d11_release(code);
    return code != NULL;
}

static ID3DBlob *code_of(sc_d3d11 *d3d, const sc_shader *shader, const char *profile) {
    SC_ITEMS(known, d3d->shaders) {
        if (known->source == shader) return known->code;
    }
    sc_error error;
    ID3DBlob *code = compile(shader->hlsl, shader->name, profile, &error);
    SC_ASSERT(code, "Direct3D refuses the shader %s: %s", shader->name, error.message);
    SC_PUSH(d3d->shaders, (sc_d3d11_shader){shader, code});
    return code;
}

static HRESULT create_layout(sc_d3d11 *d3d, const sc_gfx_pipeline_desc *desc, ID3DBlob *vertex,
                             ID3D11InputLayout **layout) {
    static const DXGI_FORMAT formats[] = {
        [SC_GFX_FLOAT2] = DXGI_FORMAT_R32G32_FLOAT,
        [SC_GFX_FLOAT3] = DXGI_FORMAT_R32G32B32_FLOAT,
        [SC_GFX_FLOAT4] = DXGI_FORMAT_R32G32B32A32_FLOAT,
        [SC_GFX_UNORM8X4] = DXGI_FORMAT_R8G8B8A8_UNORM,
        [SC_GFX_UNORM16X4] = DXGI_FORMAT_R16G16B16A16_UNORM,
        [SC_GFX_SNORM16X4] = DXGI_FORMAT_R16G16B16A16_SNORM,
    };
    D3D11_INPUT_ELEMENT_DESC elements[SC_GFX_ATTRIBUTES];
    UINT count = 0;
    for (UINT i = 0; i < SC_GFX_ATTRIBUTES; i++) {
        sc_gfx_attribute attribute = desc->attributes[i];
        if (attribute.format == SC_GFX_UNUSED) continue;
        bool per_instance = desc->slots[attribute.slot].per_instance;
        elements[count++] = (D3D11_INPUT_ELEMENT_DESC){
            .SemanticName = "TEXCOORD",
            .SemanticIndex = i,
            .Format = formats[attribute.format],
            .InputSlot = attribute.slot,
            .AlignedByteOffset = attribute.offset,
            .InputSlotClass = per_instance ? D3D11_INPUT_PER_INSTANCE_DATA : D3D11_INPUT_PER_VERTEX_DATA,
            .InstanceDataStepRate = per_instance,
        };
    }
    if (!count) return S_OK;
    return ID3D11Device_CreateInputLayout(d3d->device, elements, count, ID3D10Blob_GetBufferPointer(vertex),
                                          ID3D10Blob_GetBufferSize(vertex), layout);
}

static void create_shaders(sc_gfx *gfx, const sc_gfx_pipeline_desc *desc, sc_d3d11_pipeline *pipeline) {
    sc_d3d11 *d3d = gfx->device;
    ID3DBlob *vertex = code_of(d3d, desc->vertex, "vs_5_0"),
             *fragment = code_of(d3d, desc->fragment, "ps_5_0");
    HRESULT result =
        ID3D11Device_CreateVertexShader(d3d->device, ID3D10Blob_GetBufferPointer(vertex),
                                        ID3D10Blob_GetBufferSize(vertex), NULL, &pipeline->vertex);
    sc_d3d11_check(gfx, result, "make a vertex shader");
    result = ID3D11Device_CreatePixelShader(d3d->device, ID3D10Blob_GetBufferPointer(fragment),
                                            ID3D10Blob_GetBufferSize(fragment), NULL, &pipeline->fragment);
    sc_d3d11_check(gfx, result, "make a pixel shader");
    sc_d3d11_check(gfx, create_layout(d3d, desc, vertex, &pipeline->layout), "make an input layout");
}

// ---- States. Direct3D shares those that are alike

static HRESULT create_blend(ID3D11Device *device, const sc_gfx_pipeline_desc *pipeline,
                            ID3D11BlendState **state) {
    const D3D11_BLEND_DESC desc = {
        .RenderTarget[0] = {
            .BlendEnable = pipeline->blend,
            .SrcBlend = pipeline->multiply ? D3D11_BLEND_ZERO : D3D11_BLEND_ONE,
            .DestBlend = pipeline->multiply ? D3D11_BLEND_SRC_COLOR : D3D11_BLEND_INV_SRC_ALPHA,
            .BlendOp = D3D11_BLEND_OP_ADD,
            .SrcBlendAlpha = D3D11_BLEND_ONE,
            .DestBlendAlpha = D3D11_BLEND_INV_SRC_ALPHA,
            .BlendOpAlpha = D3D11_BLEND_OP_ADD,
            .RenderTargetWriteMask = D3D11_COLOR_WRITE_ENABLE_ALL,
        }};
    return ID3D11Device_CreateBlendState(device, &desc, state);
}

static HRESULT create_depth(ID3D11Device *device, sc_gfx_depth depth, ID3D11DepthStencilState **state) {
    const D3D11_DEPTH_STENCIL_DESC desc = {
        .DepthEnable = depth != SC_GFX_IGNORE_DEPTH,
        .DepthWriteMask =
            depth >= SC_GFX_WRITE_DEPTH ? D3D11_DEPTH_WRITE_MASK_ALL : D3D11_DEPTH_WRITE_MASK_ZERO,
        .DepthFunc = depth == SC_GFX_REPLACE_DEPTH ? D3D11_COMPARISON_ALWAYS : D3D11_COMPARISON_GREATER_EQUAL,
    };
    return ID3D11Device_CreateDepthStencilState(device, &desc, state);
}

void *sc_d3d11_create_pipeline(sc_gfx *gfx, const sc_gfx_pipeline_desc *desc) {
    ID3D11Device *device = ((sc_d3d11 *)gfx->device)->device;
    sc_d3d11_pipeline *pipeline = SC_NEW(sc_d3d11_pipeline, 1);
    create_shaders(gfx, desc, pipeline);
    sc_d3d11_check(gfx, create_blend(device, desc, &pipeline->blend), "make a blend state");
    sc_d3d11_check(gfx, create_depth(device, desc->depth, &pipeline->depth), "make a depth state");
    for (int culls = 0; culls < 2; culls++) {
        for (int mirrored = 0; mirrored < 2; mirrored++) {
            const D3D11_RASTERIZER_DESC rasterizer = {
                .FillMode = D3D11_FILL_SOLID,
                .CullMode = culls ? D3D11_CULL_BACK : D3D11_CULL_NONE,
                .FrontCounterClockwise = !mirrored,
                .DepthClipEnable = true,
                .ScissorEnable = true,
                .MultisampleEnable = desc->multisampled,
            };
            HRESULT result = ID3D11Device_CreateRasterizerState(device, &rasterizer,
                                                                &pipeline->rasterizers[culls][mirrored]);
            sc_d3d11_check(gfx, result, "make a rasterizer state");
        }
    }
    return pipeline;
}

void sc_d3d11_release_pipeline(const sc_d3d11_pipeline *pipeline) {
    sc_d3d11_release(pipeline->vertex);
    sc_d3d11_release(pipeline->fragment);
    sc_d3d11_release(pipeline->layout);
    sc_d3d11_release(pipeline->blend);
    sc_d3d11_release(pipeline->depth);
    for (int culls = 0; culls < 2; culls++) {
        for (int mirrored = 0; mirrored < 2; mirrored++)
            sc_d3d11_release(pipeline->rasterizers[culls][mirrored]);
    }
}
