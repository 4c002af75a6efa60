// The device and its resources: handles, streams, and the checks that keep the back ends within one
// set of rules. The checks on passes are in pass.c.
#include "gfx/backend.h"

#include <stdio.h>

enum {
    STREAM_CHUNK_BYTES = 4 << 20,
    STREAM_ALIGNMENT = 256, // the most that either API may ask of a uniform block's offset
    MOST_STRIDE = 255,      // WebGL2's
};

// ---- Handles

sc_gfx_resource *sc_gfx_checked(const sc_gfx *gfx, uint32_t id, sc_gfx_kind kind) {
    static const char *const names[] = {"", "buffer", "texture", "pipeline"};
    uint32_t place = id & ((1u << SC_GFX_INDEX_BITS) - 1);
    sc_gfx_resource *resource = place < gfx->resources.count ? &gfx->resources.items[place] : NULL;
    SC_ASSERT(resource && resource->id == id && resource->kind == kind, "the %s is missing or destroyed",
              names[kind]);
    return resource;
}

static uint32_t add_resource(sc_gfx *gfx, sc_gfx_resource resource) {
    if (gfx->free_places.count) {
        resource.id = gfx->free_places.items[--gfx->free_places.count] + (1u << SC_GFX_INDEX_BITS);
    } else {
        SC_ASSERT(gfx->resources.count < 1u << SC_GFX_INDEX_BITS, "too many GPU resources");
        resource.id = gfx->resources.count;
        SC_PUSH(gfx->resources, resource);
    }
    *sc_gfx_resource_of(gfx, resource.id) = resource;
    gfx->info.live_resources++;
    return resource.id;
}

static void remove_resource(sc_gfx *gfx, uint32_t id, sc_gfx_kind kind) {
    if (!id) return;
    SC_ASSERT(!gfx->in_pass, "nothing may be destroyed within a pass");
    sc_gfx_resource *resource = sc_gfx_checked(gfx, id, kind);
    gfx->backend->destroy(gfx, resource);
    resource->kind = SC_GFX_FREE;
    SC_PUSH(gfx->free_places, id);
    gfx->info.live_resources--;
}

// ---- The device

static const sc_gfx_backend *backend_for(sc_gfx_api api) {
#if defined(__EMSCRIPTEN__)
    (void)api;
    return &sc_gles_backend;
#elif defined(_WIN32)
    return api == SC_GFX_VULKAN ? &sc_vulkan_backend : api == SC_GFX_D3D11 ? &sc_d3d11_backend : NULL;
#else
    return api == SC_GFX_VULKAN ? &sc_vulkan_backend : api == SC_GFX_GLES ? &sc_gles_backend : NULL;
#endif
}

sc_gfx *sc_gfx_create(const sc_gfx_desc *desc, sc_error *error) {
    const sc_gfx_backend *backend = backend_for(desc->api);
    if (!backend) {
        sc_fail(error, "this system has no such renderer");
        return NULL;
    }
    sc_gfx *gfx = SC_NEW(sc_gfx, 1);
    gfx->backend = backend;
    gfx->validate = desc->validate;
    gfx->windowed = desc->window != NULL;
    if (desc->window) gfx->window = *desc->window;
    SC_EXTEND(gfx->resources, 1); // so that no handle is 0

    if (gfx->backend->start(gfx, error)) return gfx;
    sc_gfx_destroy(gfx);
    return NULL;
}

void sc_gfx_destroy(sc_gfx *gfx) {
    if (!gfx) return;
    SC_ITEMS(resource, gfx->resources) {
        if (resource->kind != SC_GFX_FREE) gfx->backend->destroy(gfx, resource);
    }
    gfx->backend->stop(gfx);
    for (int i = 0; i < SC_GFX_FRAMES; i++) SC_RELEASE(gfx->streams[i].chunks);
    SC_RELEASE(gfx->unmapped);
    SC_RELEASE(gfx->resources);
    SC_RELEASE(gfx->free_places);
    sc_arena_release(&gfx->pipeline_descs);
    free(gfx);
}

sc_gfx_info sc_gfx_info_of(const sc_gfx *gfx) { return gfx->info; }

void sc_gfx_report_validation_error(sc_gfx *gfx, const char *message) {
    gfx->info.validation_errors++;
    fprintf(stderr, "graphics fault: %s\n", message);
}

// Keeps the ordinary chunks that the frame needed last time, so that what a level's loading took is freed.
static void rewind_streams(sc_gfx *gfx, sc_gfx_streams *streams) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < streams->chunks.count; i++) {
        sc_gfx_slice chunk = streams->chunks.items[i];
        if (i < streams->chunks_used && chunk.size <= STREAM_CHUNK_BYTES) {
            streams->chunks.items[kept++] = chunk;
        } else {
            sc_gfx_destroy_buffer(gfx, chunk.buffer);
        }
    }
    streams->chunks.count = kept;
    streams->chunks_used = 0;
}

void sc_gfx_end_frame(sc_gfx *gfx, sc_gfx_texture picture) {
    SC_ASSERT(!gfx->in_pass, "the frame ends within a pass");
    const sc_gfx_resource *shown = picture.id ? sc_gfx_checked(gfx, picture.id, SC_GFX_TEXTURE) : NULL;
    SC_ASSERT(!shown || (shown->texture.target && shown->texture.format == SC_GFX_RGBA8),
              "only an RGBA8 target can be shown");
    gfx->backend->end_frame(gfx, gfx->windowed ? shown : NULL);
    gfx->frame = (gfx->frame + 1) % SC_GFX_FRAMES;
    rewind_streams(gfx, &gfx->streams[gfx->frame]);
}

// ---- Buffers

sc_gfx_buffer sc_gfx_create_buffer(sc_gfx *gfx, sc_gfx_usage usage, uint32_t size) {
    SC_ASSERT(size > 0, "a buffer cannot be empty");
    sc_gfx_resource buffer = {.kind = SC_GFX_BUFFER, .buffer = {usage, size}};
    buffer.native = gfx->backend->create_buffer(gfx, &buffer);
    return (sc_gfx_buffer){add_resource(gfx, buffer)};
}

void sc_gfx_write_buffer(sc_gfx *gfx, sc_gfx_slice slice, const void *data) {
    SC_ASSERT(!gfx->in_pass, "a buffer cannot be written within a pass");
    const sc_gfx_resource *buffer = sc_gfx_checked(gfx, slice.buffer.id, SC_GFX_BUFFER);
    SC_ASSERT((uint64_t)slice.offset + slice.size <= buffer->buffer.size, "the write overruns its buffer");
    if (slice.size) gfx->backend->write_buffer(gfx, slice, data);
}

void sc_gfx_destroy_buffer(sc_gfx *gfx, sc_gfx_buffer buffer) {
    remove_resource(gfx, buffer.id, SC_GFX_BUFFER);
}

// Without mapping, each stream has a buffer to itself. Writing to any part of one that earlier calls of the
// frame read makes many OpenGL drivers, and browsers on Metal, wait for the GPU or copy all of it.
static bool shares_chunks(const sc_gfx *gfx) { return gfx->backend->map_stream != NULL; }

static uint32_t chunk_size_for(const sc_gfx *gfx, uint32_t size) {
    uint32_t capacity = shares_chunks(gfx) ? STREAM_CHUNK_BYTES : STREAM_ALIGNMENT;
    while (capacity < SC_MIN(size, STREAM_CHUNK_BYTES)) capacity *= 2;
    return SC_MAX(capacity, size);
}

static void take_next_chunk(sc_gfx *gfx, sc_gfx_streams *streams, uint32_t size) {
    uint32_t capacity = chunk_size_for(gfx, size), next = streams->chunks_used++, spare = next;
    while (spare < streams->chunks.count && streams->chunks.items[spare].size != capacity) spare++;
    if (spare == streams->chunks.count) {
        sc_gfx_buffer buffer = sc_gfx_create_buffer(gfx, SC_GFX_STREAM, capacity);
        SC_PUSH(streams->chunks, (sc_gfx_slice){buffer, 0, capacity});
    }
    SC_SWAP(streams->chunks.items[next], streams->chunks.items[spare]);
    streams->bytes_used = 0;
}

static sc_gfx_slice take_slice(sc_gfx *gfx, size_t size) {
    SC_ASSERT(size > 0 && size <= INT32_MAX, "cannot stream %zu bytes", size);
    sc_gfx_streams *streams = &gfx->streams[gfx->frame];
    bool fits = shares_chunks(gfx) && streams->chunks_used &&
                streams->bytes_used + size <= streams->chunks.items[streams->chunks_used - 1].size;
    if (!fits) take_next_chunk(gfx, streams, (uint32_t)size);

    sc_gfx_slice slice = {streams->chunks.items[streams->chunks_used - 1].buffer, streams->bytes_used,
                          (uint32_t)size};
    streams->bytes_used += (slice.size + STREAM_ALIGNMENT - 1) / STREAM_ALIGNMENT * STREAM_ALIGNMENT;
    return slice;
}

sc_gfx_slice sc_gfx_stream(sc_gfx *gfx, const void *data, size_t size) {
    sc_gfx_slice slice = take_slice(gfx, size);
    gfx->backend->write_buffer(gfx, slice, data);
    return slice;
}

void *sc_gfx_open_stream(sc_gfx *gfx, size_t size, sc_gfx_slice *slice) {
    *slice = take_slice(gfx, size);
    if (gfx->backend->map_stream) return gfx->backend->map_stream(gfx, *slice);
    SC_RESERVE(gfx->unmapped, size);
    return gfx->unmapped.items;
}

void sc_gfx_close_stream(sc_gfx *gfx, sc_gfx_slice slice) {
    if (!gfx->backend->map_stream) gfx->backend->write_buffer(gfx, slice, gfx->unmapped.items);
}

// ---- Textures

uint32_t sc_gfx_pixel_bytes(sc_gfx_format format) {
    return format == SC_GFX_RGBA32F ? 16 : format == SC_GFX_RGBA16F ? 8 : 4;
}

uint32_t sc_gfx_mip_levels(const sc_gfx_texture_desc *desc) {
    return desc->mipmaps ? 32 - (uint32_t)__builtin_clz(SC_MAX(desc->width, desc->height)) : 1;
}

bool sc_gfx_rect_fits(sc_gfx_rect rect, const sc_gfx_texture_desc *desc) {
    return rect.width && rect.height && (uint64_t)rect.x + rect.width <= desc->width &&
           (uint64_t)rect.y + rect.height <= desc->height;
}

sc_gfx_texture sc_gfx_create_texture(sc_gfx *gfx, const sc_gfx_texture_desc *desc) {
    bool is_table = desc->format == SC_GFX_RGBA32F || desc->format == SC_GFX_R32F;
    bool only_target = desc->format == SC_GFX_RGBA16F || desc->format == SC_GFX_DEPTH;
    SC_ASSERT(!gfx->in_pass, "a texture cannot be made within a pass");
    SC_ASSERT(desc->width && desc->height && SC_MAX(desc->width, desc->height) <= gfx->info.largest_texture,
              "a texture cannot be %u by %u", desc->width, desc->height);
    SC_ASSERT(desc->format != SC_GFX_NO_FORMAT, "a texture needs a format");
    SC_ASSERT(desc->target ? !is_table : !only_target && !desc->multisampled,
              "the format does not suit the texture's use");
    SC_ASSERT(!desc->mipmaps || (!is_table && !desc->target), "only images have mipmaps");

    sc_gfx_resource texture = {.kind = SC_GFX_TEXTURE, .texture = *desc};
    texture.native = gfx->backend->create_texture(gfx, desc);
    return (sc_gfx_texture){add_resource(gfx, texture)};
}

void sc_gfx_destroy_texture(sc_gfx *gfx, sc_gfx_texture texture) {
    remove_resource(gfx, texture.id, SC_GFX_TEXTURE);
}

void sc_gfx_write_texture(sc_gfx *gfx, sc_gfx_texture texture, sc_gfx_rect rect, const void *pixels) {
    // A copy, since a back end may stream the pixels, and so make a resource.
    sc_gfx_resource written = *sc_gfx_checked(gfx, texture.id, SC_GFX_TEXTURE);
    SC_ASSERT(!gfx->in_pass, "a texture cannot be written within a pass");
    SC_ASSERT(!written.texture.target, "only passes write to a target");
    SC_ASSERT(sc_gfx_rect_fits(rect, &written.texture), "the write overruns its texture");
    gfx->backend->write_texture(gfx, &written, rect, pixels);
}

void sc_gfx_read_texture(sc_gfx *gfx, sc_gfx_texture texture, void *pixels) {
    const sc_gfx_resource *read = sc_gfx_checked(gfx, texture.id, SC_GFX_TEXTURE);
    SC_ASSERT(!gfx->in_pass, "a texture cannot be read within a pass");
    SC_ASSERT(read->texture.target && read->texture.format == SC_GFX_RGBA8 && !read->texture.multisampled,
              "only a plain RGBA8 target can be read");
    gfx->info.device_waits++;
    gfx->backend->read_texture(gfx, read, pixels);
}

// ---- Pipelines

sc_gfx_pipeline sc_gfx_create_pipeline(sc_gfx *gfx, const sc_gfx_pipeline_desc *desc) {
    SC_ASSERT(!gfx->in_pass, "a pipeline cannot be made within a pass");
    SC_ASSERT(desc->vertex && desc->fragment, "a pipeline needs both shaders");
    SC_ASSERT(desc->has_depth || desc->depth == SC_GFX_IGNORE_DEPTH, "the pass has no depth to test");
    for (int i = 0; i < SC_GFX_ATTRIBUTES; i++) {
        const sc_gfx_attribute *attribute = &desc->attributes[i];
        if (attribute->format == SC_GFX_UNUSED) continue;
        SC_ASSERT(attribute->slot < SC_GFX_VERTEX_SLOTS &&
                      attribute->offset < desc->slots[attribute->slot].stride &&
                      desc->slots[attribute->slot].stride <= MOST_STRIDE,
                  "attribute %d does not fit its slot", i);
    }

    sc_gfx_resource pipeline = {.kind = SC_GFX_PIPELINE};
    pipeline.pipeline.desc = sc_arena_copy(&gfx->pipeline_descs, desc, 1, sizeof *desc);
    for (int i = 0; i < SC_GFX_BINDINGS; i++) {
        if (desc->vertex->bindings[i] || desc->fragment->bindings[i]) pipeline.pipeline.bindings |= 1u << i;
    }
    pipeline.native = gfx->backend->create_pipeline(gfx, desc);
    gfx->info.pipelines_built++;
    return (sc_gfx_pipeline){add_resource(gfx, pipeline)};
}
