// Starting and stopping the back end, ending a frame, and the table of its functions.
#include "gfx/d3d11/d3d11.h"

enum { MICROSOFT = 0x1414, BASIC_RENDER_DRIVER = 0x8c }; // the PCI ids of WARP, which draws in software

bool sc_d3d11_check(sc_gfx *gfx, HRESULT result, const char *purpose) {
    const sc_d3d11 *d3d = gfx->device;
    if (SUCCEEDED(result)) return true;
    gfx->info.lost |= result == DXGI_ERROR_DEVICE_REMOVED || result == DXGI_ERROR_DEVICE_RESET ||
                      FAILED(ID3D11Device_GetDeviceRemovedReason(d3d->device));
    SC_ASSERT(gfx->info.lost, "the graphics device failed (HRESULT 0x%08lX) to %s", result, purpose);
    return false;
}

// Takes the GPU that Windows prefers for this program, or else WARP.
static bool open_device(sc_gfx *gfx, sc_error *error) {
    sc_d3d11 *d3d = gfx->device;
    const D3D_DRIVER_TYPE drivers[] = {D3D_DRIVER_TYPE_HARDWARE, D3D_DRIVER_TYPE_WARP};
    const D3D_FEATURE_LEVEL level = D3D_FEATURE_LEVEL_11_0; // the first with shader model 5
    HRESULT result = E_FAIL;
    for (size_t i = 0; i < SC_COUNT(drivers) && FAILED(result); i++) {
        result = D3D11CreateDevice(NULL, drivers[i], NULL, gfx->validate ? D3D11_CREATE_DEVICE_DEBUG : 0,
                                   &level, 1, D3D11_SDK_VERSION, &d3d->device, NULL, &d3d->context);
    }
    if (result == DXGI_ERROR_SDK_COMPONENT_MISSING)
        return sc_fail(
            error, "Direct3D's debug layer is missing. Add the optional feature Graphics Tools to Windows");
    if (FAILED(result)) {
        return sc_fail(error,
                       "there is no Direct3D 11 device (HRESULT 0x%08lX). Update your graphics card's driver",
                       result);
    }
    if (gfx->validate)
        ID3D11Device_QueryInterface(d3d->device, &IID_ID3D11InfoQueue, (void **)&d3d->messages);
    return true;
}

static bool open_adapter(sc_gfx *gfx, sc_error *error) {
    const sc_d3d11 *d3d = gfx->device;
    IDXGIDevice1 *device = NULL;
    IDXGIAdapter1 *adapter = NULL;
    DXGI_ADAPTER_DESC1 desc;
    bool opened = SUCCEEDED(ID3D11Device_QueryInterface(d3d->device, &IID_IDXGIDevice1, (void **)&device)) &&
                  SUCCEEDED(IDXGIDevice1_GetParent(device, &IID_IDXGIAdapter1, (void **)&adapter)) &&
                  SUCCEEDED(IDXGIAdapter1_GetDesc1(adapter, &desc));
    if (opened) {
        gfx->info.in_software = (desc.Flags & DXGI_ADAPTER_FLAG_SOFTWARE) ||
                                (desc.VendorId == MICROSOFT && desc.DeviceId == BASIC_RENDER_DRIVER);
        IDXGIDevice1_SetMaximumFrameLatency(device, SC_GFX_FRAMES);
        opened = !gfx->windowed || sc_d3d11_create_swapchain(gfx, adapter, error);
    } else {
        sc_fail(error, "the Direct3D 11 device has no adapter. Update your graphics card's driver");
    }
    sc_d3d11_release(adapter);
    sc_d3d11_release(device);
    return opened;
}

static ID3D11SamplerState *create_sampler(sc_gfx *gfx, sc_gfx_filter filter, sc_gfx_wrap wrap_u,
                                          sc_gfx_wrap wrap_v) {
    static const D3D11_TEXTURE_ADDRESS_MODE wraps[] = {[SC_GFX_CLAMP] = D3D11_TEXTURE_ADDRESS_CLAMP,
                                                       [SC_GFX_REPEAT] = D3D11_TEXTURE_ADDRESS_WRAP,
                                                       [SC_GFX_MIRROR] = D3D11_TEXTURE_ADDRESS_MIRROR};
    static const D3D11_FILTER filters[] = {[SC_GFX_SMOOTH] = D3D11_FILTER_MIN_MAG_MIP_LINEAR,
                                           [SC_GFX_NEAREST] = D3D11_FILTER_MIN_MAG_MIP_POINT,
                                           [SC_GFX_COMPARE] =
                                               D3D11_FILTER_COMPARISON_MIN_MAG_LINEAR_MIP_POINT};
    const sc_d3d11 *d3d = gfx->device;
    // In software, anisotropic filtering would cost more than all the rest of a frame.
    bool anisotropic = filter == SC_GFX_SMOOTH && !gfx->info.in_software;
    const D3D11_SAMPLER_DESC desc = {
        .Filter = anisotropic ? D3D11_FILTER_ANISOTROPIC : filters[filter],
        .AddressU = wraps[wrap_u],
        .AddressV = wraps[wrap_v],
        .AddressW = D3D11_TEXTURE_ADDRESS_CLAMP,
        .MaxAnisotropy = anisotropic ? SC_GFX_ANISOTROPY : 1,
        .ComparisonFunc = filter == SC_GFX_COMPARE ? D3D11_COMPARISON_GREATER_EQUAL : D3D11_COMPARISON_NEVER,
        .MaxLOD = D3D11_FLOAT32_MAX,
    };
    ID3D11SamplerState *sampler = NULL;
    sc_d3d11_check(gfx, ID3D11Device_CreateSamplerState(d3d->device, &desc, &sampler), "make a sampler");
    return sampler;
}

static bool start(sc_gfx *gfx, sc_error *error) {
    sc_d3d11 *d3d = gfx->device = SC_NEW(sc_d3d11, 1);
    if (!sc_d3d11_can_compile())
        return sc_fail(
            error,
            "this system's d3dcompiler_47.dll cannot compile Direct3D 11 shaders. Under Wine, use version 10 or later");
    if (!open_device(gfx, error) || !open_adapter(gfx, error)) return false;

    // Feature level 11_0 promises both.
    gfx->info.largest_texture = D3D11_REQ_TEXTURE2D_U_OR_V_DIMENSION;
    gfx->info.multisamples = true;
    for (int filter = 0; filter < SC_GFX_FILTERS; filter++) {
        for (int u = 0; u < SC_GFX_WRAPS; u++) {
            for (int v = 0; v < SC_GFX_WRAPS; v++)
                d3d->samplers[filter][u][v] = create_sampler(gfx, filter, u, v);
        }
    }
    return true;
}

static void stop(sc_gfx *gfx) {
    sc_d3d11 *d3d = gfx->device;
    for (int filter = 0; filter < SC_GFX_FILTERS; filter++) {
        for (int u = 0; u < SC_GFX_WRAPS; u++) {
            for (int v = 0; v < SC_GFX_WRAPS; v++) sc_d3d11_release(d3d->samplers[filter][u][v]);
        }
    }
    SC_ITEMS(shader, d3d->shaders) sc_d3d11_release(shader->code);
    SC_RELEASE(d3d->shaders);
    sc_d3d11_release(d3d->swapchain);
    if (d3d->context) { // or Direct3D would put off destroying the swap chain, and a window can have only one
        ID3D11DeviceContext_ClearState(d3d->context);
        ID3D11DeviceContext_Flush(d3d->context);
    }
    sc_d3d11_release(d3d->messages);
    sc_d3d11_release(d3d->context);
    sc_d3d11_release(d3d->device);
    free(d3d);
}

static void report_messages(sc_gfx *gfx, ID3D11InfoQueue *queue) {
    for (UINT64 i = 0; i < ID3D11InfoQueue_GetNumStoredMessages(queue); i++) {
        SIZE_T size = 0;
        if (FAILED(ID3D11InfoQueue_GetMessage(queue, i, NULL, &size))) continue;
        D3D11_MESSAGE *message = (D3D11_MESSAGE *)SC_NEW(char, size);
        if (SUCCEEDED(ID3D11InfoQueue_GetMessage(queue, i, message, &size)) &&
            message->Severity <= D3D11_MESSAGE_SEVERITY_WARNING) {
            sc_gfx_report_validation_error(gfx, message->pDescription);
        }
        free(message);
    }
    ID3D11InfoQueue_ClearStoredMessages(queue);
}

static void end_frame(sc_gfx *gfx, const sc_gfx_resource *picture) {
    const sc_d3d11 *d3d = gfx->device;
    if (picture && !gfx->info.lost) {
        sc_d3d11_present(gfx, picture);
    } else {
        ID3D11DeviceContext_Flush(d3d->context);
    }
    sc_d3d11_check(gfx, ID3D11Device_GetDeviceRemovedReason(d3d->device), "draw a frame");
    if (d3d->messages) report_messages(gfx, d3d->messages);
}

const sc_gfx_backend sc_d3d11_backend = {
    .start = start,
    .stop = stop,
    .end_frame = end_frame,
    .create_buffer = sc_d3d11_create_buffer,
    .create_texture = sc_d3d11_create_texture,
    .create_pipeline = sc_d3d11_create_pipeline,
    .destroy = sc_d3d11_destroy,
    .write_buffer = sc_d3d11_write_buffer,
    .write_texture = sc_d3d11_write_texture,
    .read_texture = sc_d3d11_read_texture,
    .begin_pass = sc_d3d11_begin_pass,
    .set_viewport = sc_d3d11_set_viewport,
    .draw = sc_d3d11_draw,
    .end_pass = sc_d3d11_end_pass,
};
