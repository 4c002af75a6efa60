// Buffers and textures.
#include "gfx/d3d11/d3d11.h"

// ---- Buffers

static ID3D11Buffer *create_buffer(sc_gfx *gfx, uint32_t size, D3D11_BIND_FLAG use, bool dynamic) {
    enum { REGISTER = 16 }; // bytes, of which a constant buffer holds a whole number
    const sc_d3d11 *d3d = gfx->device;
    const D3D11_BUFFER_DESC desc = {
        .ByteWidth = (size + REGISTER - 1) / REGISTER * REGISTER,
        .Usage = dynamic ? D3D11_USAGE_DYNAMIC : D3D11_USAGE_DEFAULT,
        .BindFlags = use,
        .CPUAccessFlags = dynamic ? D3D11_CPU_ACCESS_WRITE : 0,
    };
    ID3D11Buffer *buffer = NULL;
    sc_d3d11_check(gfx, ID3D11Device_CreateBuffer(d3d->device, &desc, NULL, &buffer), "make a buffer");
    return buffer;
}

void *sc_d3d11_create_buffer(sc_gfx *gfx, const sc_gfx_resource *buffer) {
    sc_d3d11_buffer *native = SC_NEW(sc_d3d11_buffer, 1);
    if (buffer->buffer.usage == SC_GFX_STREAM) {
        native->bytes = SC_NEW(uint8_t, buffer->buffer.size);
    } else {
        bool for_indices = buffer->buffer.usage == SC_GFX_INDICES;
        native->geometry.buffer =
            create_buffer(gfx, buffer->buffer.size,
                          for_indices ? D3D11_BIND_INDEX_BUFFER : D3D11_BIND_VERTEX_BUFFER, false);
    }
    return native;
}

void sc_d3d11_write_buffer(sc_gfx *gfx, sc_gfx_slice slice, const void *data) {
    const sc_d3d11 *d3d = gfx->device;
    sc_d3d11_buffer *native = sc_d3d11_native(gfx, slice.buffer.id);
    if (native->bytes) {
        memcpy(native->bytes + slice.offset, data, slice.size);
        native->written = SC_MAX(native->written, slice.offset + slice.size);
        native->geometry.is_current = native->uniforms.is_current = false;
    } else if (!gfx->info.lost) {
        const D3D11_BOX box = {
            .left = slice.offset, .right = slice.offset + slice.size, .bottom = 1, .back = 1};
        ID3D11DeviceContext_UpdateSubresource(d3d->context, (ID3D11Resource *)native->geometry.buffer, 0,
                                              &box, data, 0, 0);
    }
}

// Uploads a stream, the first time that it is put to this use.
ID3D11Buffer *sc_d3d11_buffer_for(sc_gfx *gfx, sc_gfx_buffer buffer, D3D11_BIND_FLAG use) {
    const sc_d3d11 *d3d = gfx->device;
    const sc_gfx_resource *resource = sc_gfx_resource_of(gfx, buffer.id);
    sc_d3d11_buffer *native = resource->native;
    sc_d3d11_view *view = use == D3D11_BIND_CONSTANT_BUFFER ? &native->uniforms : &native->geometry;
    if (!native->bytes || view->is_current) return view->buffer;

    if (!view->buffer) view->buffer = create_buffer(gfx, resource->buffer.size, use, true);
    ID3D11Resource *target = (ID3D11Resource *)view->buffer;
    if (!target) return NULL;
    D3D11_MAPPED_SUBRESOURCE mapped;
    HRESULT result = ID3D11DeviceContext_Map(d3d->context, target, 0, D3D11_MAP_WRITE_DISCARD, 0, &mapped);
    if (!sc_d3d11_check(gfx, result, "map a stream")) return NULL;
    memcpy(mapped.pData, native->bytes, native->written);
    ID3D11DeviceContext_Unmap(d3d->context, target, 0);
    view->is_current = true;
    return view->buffer;
}

// ---- Textures

DXGI_FORMAT sc_d3d11_format(sc_gfx_format format) {
    static const DXGI_FORMAT formats[] = {
        [SC_GFX_RGBA8] = DXGI_FORMAT_R8G8B8A8_UNORM,
        [SC_GFX_SRGBA8] = DXGI_FORMAT_R8G8B8A8_UNORM_SRGB,
        [SC_GFX_RGBA16F] = DXGI_FORMAT_R16G16B16A16_FLOAT,
        [SC_GFX_RGBA32F] = DXGI_FORMAT_R32G32B32A32_FLOAT,
        [SC_GFX_R32F] = DXGI_FORMAT_R32_FLOAT,
        [SC_GFX_DEPTH] = DXGI_FORMAT_R32_TYPELESS, // drawn to as depth, and sampled as a float
    };
    return formats[format];
}

static void create_views(sc_gfx *gfx, sc_d3d11_texture *texture, const sc_gfx_texture_desc *desc) {
    ID3D11Device *device = ((sc_d3d11 *)gfx->device)->device;
    bool is_depth = desc->format == SC_GFX_DEPTH;
    if (!desc->multisampled) {
        const D3D11_SHADER_RESOURCE_VIEW_DESC view = {
            .Format = sc_d3d11_format(is_depth ? SC_GFX_R32F : desc->format),
            .ViewDimension = D3D11_SRV_DIMENSION_TEXTURE2D,
            .Texture2D.MipLevels = sc_gfx_mip_levels(desc),
        };
        sc_d3d11_check(
            gfx, ID3D11Device_CreateShaderResourceView(device, texture->image, &view, &texture->sampled),
            "make a texture's view");
    }
    if (is_depth) {
        const D3D11_DEPTH_STENCIL_VIEW_DESC view = {
            .Format = DXGI_FORMAT_D32_FLOAT,
            .ViewDimension =
                desc->multisampled ? D3D11_DSV_DIMENSION_TEXTURE2DMS : D3D11_DSV_DIMENSION_TEXTURE2D,
        };
        sc_d3d11_check(gfx,
                       ID3D11Device_CreateDepthStencilView(device, texture->image, &view, &texture->depth),
                       "make a depth target");
    } else if (desc->target) {
        sc_d3d11_check(gfx,
                       ID3D11Device_CreateRenderTargetView(device, texture->image, NULL, &texture->color),
                       "make a colour target");
    }
}

static ID3D11Resource *create_image(sc_gfx *gfx, const D3D11_TEXTURE2D_DESC *desc) {
    const sc_d3d11 *d3d = gfx->device;
    ID3D11Texture2D *image = NULL;
    sc_d3d11_check(gfx, ID3D11Device_CreateTexture2D(d3d->device, desc, NULL, &image), "make a texture");
    return (ID3D11Resource *)image;
}

static D3D11_TEXTURE2D_DESC shape_of(const sc_gfx_texture_desc *desc) {
    return (D3D11_TEXTURE2D_DESC){
        .Width = desc->width,
        .Height = desc->height,
        .MipLevels = sc_gfx_mip_levels(desc),
        .ArraySize = 1,
        .Format = sc_d3d11_format(desc->format),
        .SampleDesc.Count = desc->multisampled ? SC_GFX_SAMPLES : 1,
    };
}

void *sc_d3d11_create_texture(sc_gfx *gfx, const sc_gfx_texture_desc *desc) {
    D3D11_TEXTURE2D_DESC image = shape_of(desc);
    if (!desc->multisampled) image.BindFlags |= D3D11_BIND_SHADER_RESOURCE;
    if (desc->format == SC_GFX_DEPTH) {
        image.BindFlags |= D3D11_BIND_DEPTH_STENCIL;
    } else if (desc->target || desc->mipmaps) { // Direct3D makes mipmaps by drawing to them
        image.BindFlags |= D3D11_BIND_RENDER_TARGET;
    }
    if (desc->mipmaps) image.MiscFlags = D3D11_RESOURCE_MISC_GENERATE_MIPS;

    sc_d3d11_texture *texture = SC_NEW(sc_d3d11_texture, 1);
    texture->image = create_image(gfx, &image);
    if (texture->image) create_views(gfx, texture, desc);
    return texture;
}

void sc_d3d11_write_texture(sc_gfx *gfx, const sc_gfx_resource *texture, sc_gfx_rect rect,
                            const void *pixels) {
    if (gfx->info.lost) return;
    const sc_d3d11 *d3d = gfx->device;
    const sc_d3d11_texture *native = texture->native;
    const D3D11_BOX box = {rect.x, rect.y, 0, rect.x + rect.width, rect.y + rect.height, 1};
    UINT row = rect.width * sc_gfx_pixel_bytes(texture->texture.format);
    ID3D11DeviceContext_UpdateSubresource(d3d->context, native->image, 0, &box, pixels, row, 0);
    if (texture->texture.mipmaps) ID3D11DeviceContext_GenerateMips(d3d->context, native->sampled);
}

void sc_d3d11_read_texture(sc_gfx *gfx, const sc_gfx_resource *texture, void *pixels) {
    const sc_d3d11 *d3d = gfx->device;
    const sc_d3d11_texture *native = texture->native;
    D3D11_TEXTURE2D_DESC desc = shape_of(&texture->texture);
    desc.Usage = D3D11_USAGE_STAGING;
    desc.CPUAccessFlags = D3D11_CPU_ACCESS_READ;
    ID3D11Resource *copy = create_image(gfx, &desc);
    D3D11_MAPPED_SUBRESOURCE mapped = {0};
    if (!gfx->info.lost) {
        ID3D11DeviceContext_CopyResource(d3d->context, copy, native->image);
        sc_d3d11_check(gfx, ID3D11DeviceContext_Map(d3d->context, copy, 0, D3D11_MAP_READ, 0, &mapped),
                       "read a picture");
    }
    SC_ASSERT(!gfx->info.lost, "the graphics device was lost, so its picture cannot be read");

    size_t row = (size_t)desc.Width * sc_gfx_pixel_bytes(texture->texture.format);
    for (size_t y = 0; y < desc.Height; y++)
        memcpy((uint8_t *)pixels + y * row, (const uint8_t *)mapped.pData + y * mapped.RowPitch, row);
    ID3D11DeviceContext_Unmap(d3d->context, copy, 0);
    sc_d3d11_release(copy);
}

void sc_d3d11_destroy(sc_gfx *gfx, const sc_gfx_resource *resource) {
    (void)gfx;
    if (resource->kind == SC_GFX_BUFFER) {
        const sc_d3d11_buffer *buffer = resource->native;
        sc_d3d11_release(buffer->geometry.buffer);
        sc_d3d11_release(buffer->uniforms.buffer);
        free(buffer->bytes);
    } else if (resource->kind == SC_GFX_TEXTURE) {
        const sc_d3d11_texture *texture = resource->native;
        sc_d3d11_release(texture->sampled);
        sc_d3d11_release(texture->color);
        sc_d3d11_release(texture->depth);
        sc_d3d11_release(texture->image);
    } else {
        sc_d3d11_release_pipeline(resource->native);
    }
    free(resource->native);
}
