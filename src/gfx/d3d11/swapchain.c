// Showing pictures in a window. The swap chain takes each picture's size, and is only ever copied to.
#include "gfx/d3d11/d3d11.h"

bool sc_d3d11_create_swapchain(sc_gfx *gfx, IDXGIAdapter1 *adapter, sc_error *error) {
    sc_d3d11 *d3d = gfx->device;
    const DXGI_SWAP_CHAIN_DESC1 desc = {
        .Format = DXGI_FORMAT_R8G8B8A8_UNORM, // pictures are already in sRGB
        .SampleDesc.Count = 1,
        .BufferUsage = DXGI_USAGE_RENDER_TARGET_OUTPUT,
        .BufferCount = 3, // with two, a frame that just misses the display's refresh would halve the rate
        .Scaling = DXGI_SCALING_STRETCH,
        .SwapEffect = DXGI_SWAP_EFFECT_FLIP_DISCARD,
    };
    IDXGIFactory2 *factory = NULL;
    HRESULT result = IDXGIAdapter1_GetParent(adapter, &IID_IDXGIFactory2, (void **)&factory);
    if (SUCCEEDED(result)) {
        result = IDXGIFactory2_CreateSwapChainForHwnd(factory, (IUnknown *)d3d->device, gfx->window.hwnd,
                                                      &desc, NULL, NULL, &d3d->swapchain);
    }
    // The game decides when the window fills the screen.
    if (SUCCEEDED(result))
        IDXGIFactory2_MakeWindowAssociation(factory, gfx->window.hwnd,
                                            DXGI_MWA_NO_WINDOW_CHANGES | DXGI_MWA_NO_ALT_ENTER);
    sc_d3d11_release(factory);
    return SUCCEEDED(result) ||
           sc_fail(error, "Direct3D 11 cannot draw to the window (HRESULT 0x%08lX)", result);
}

// A resize needs every reference to the buffers released, so none is kept between frames.
void sc_d3d11_present(sc_gfx *gfx, const sc_gfx_resource *picture) {
    sc_d3d11 *d3d = gfx->device;
    const sc_d3d11_texture *source = picture->native;
    if (picture->texture.width != d3d->width || picture->texture.height != d3d->height) {
        d3d->width = picture->texture.width;
        d3d->height = picture->texture.height;
        HRESULT result =
            IDXGISwapChain1_ResizeBuffers(d3d->swapchain, 0, d3d->width, d3d->height, DXGI_FORMAT_UNKNOWN, 0);
        if (!sc_d3d11_check(gfx, result, "resize the swap chain")) return;
    }

    ID3D11Resource *back = NULL;
    HRESULT result = IDXGISwapChain1_GetBuffer(d3d->swapchain, 0, &IID_ID3D11Texture2D, (void **)&back);
    if (!sc_d3d11_check(gfx, result, "give the back buffer")) return;
    ID3D11DeviceContext_CopyResource(d3d->context, back, source->image);
    sc_d3d11_release(back);
    sc_d3d11_check(gfx, IDXGISwapChain1_Present(d3d->swapchain, 1, 0), "show a frame");
}
