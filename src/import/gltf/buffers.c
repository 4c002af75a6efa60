// Buffers, and views of them, which may be compressed with meshoptimizer.
#include "import/gltf/parts.h"

#include <meshoptimizer.h>

static const json_t *meshopt_extension(sc_gltf *gltf, const json_t *json) {
    const json_t *extension = sc_gltf_extension(gltf, json, "KHR_meshopt_compression");
    return extension ? extension : sc_gltf_extension(gltf, json, "EXT_meshopt_compression");
}

static sc_gltf_bytes fetch_buffer(sc_gltf *gltf, const char *uri) {
    sc_bytes contents = {0};
    sc_error cause;
    if (!sc_gltf_fetch(gltf, uri, &contents, &cause)) sc_gltf_fail(gltf, "%s", cause.message);
    SC_PUSH(gltf->buffer_files, contents.items);
    return (sc_gltf_bytes){contents.items, contents.count};
}

static sc_gltf_bytes load_buffer(sc_gltf *gltf, const json_t *buffer, uint32_t index) {
    uint32_t length = sc_gltf_whole(gltf, buffer, "byteLength", SC_REQUIRED);
    const char *uri = sc_gltf_text(gltf, buffer, "uri", NULL);
    bool stand_in = sc_gltf_flag(gltf, meshopt_extension(gltf, buffer), "fallback");
    if (gltf->failed || stand_in || (!uri && index > 0)) return (sc_gltf_bytes){0}; // it fails if it is used

    sc_gltf_bytes bytes = uri ? fetch_buffer(gltf, uri) : gltf->binary_chunk;
    if (bytes.size < length) sc_gltf_fail(gltf, "it should have %u bytes, but has %zu", length, bytes.size);
    return (sc_gltf_bytes){bytes.start, length};
}

void sc_gltf_load_buffers(sc_gltf *gltf) {
    for (uint32_t i = 0; i < sc_gltf_count(gltf, SC_GLTF_BUFFERS) && !gltf->failed; i++) {
        gltf->buffers[i].bytes = load_buffer(gltf, sc_gltf_enter(gltf, SC_GLTF_BUFFERS, i), i);
        sc_gltf_leave(gltf);
    }
}

// The part of a buffer that a view, or its compressed form, describes.
static sc_gltf_bytes slice(sc_gltf *gltf, const json_t *json) {
    uint32_t index = sc_gltf_whole(gltf, json, "buffer", SC_REQUIRED);
    uint64_t offset = sc_gltf_whole(gltf, json, "byteOffset", 0);
    uint32_t length = sc_gltf_whole(gltf, json, "byteLength", SC_REQUIRED);
    sc_gltf_bytes buffer =
        sc_gltf_enter(gltf, SC_GLTF_BUFFERS, index) ? gltf->buffers[index].bytes : (sc_gltf_bytes){0};
    if (!buffer.start) sc_gltf_fail(gltf, "it has no data");
    sc_gltf_leave(gltf);
    if (offset + length > buffer.size) sc_gltf_fail(gltf, "it runs past the end of buffer %u", index);
    return gltf->failed ? (sc_gltf_bytes){0} : (sc_gltf_bytes){buffer.start + offset, length};
}

enum { ATTRIBUTES, TRIANGLES, INDICES };
enum { UNFILTERED, OCTAHEDRAL, QUATERNION, EXPONENTIAL, COLOR };
enum { VERTEX_CODEC_1 = 0xA1 }; // the first byte of its data

// meshoptimizer checks the data, but only asserts that its count and stride are valid.
static bool is_decodable(uint32_t mode, uint32_t filter, uint32_t count, uint32_t stride) {
    if (mode != ATTRIBUTES)
        return filter == UNFILTERED && (stride == 2 || stride == 4) && (mode == INDICES || count % 3 == 0);
    if (filter == OCTAHEDRAL || filter == COLOR) return stride == 4 || stride == 8;
    if (filter == QUATERNION) return stride == 8;
    return stride > 0 && stride <= 256 && stride % 4 == 0;
}

static sc_gltf_bytes decompress(sc_gltf *gltf, const json_t *json) {
    sc_gltf_bytes packed = slice(gltf, json);
    uint32_t count = sc_gltf_whole(gltf, json, "count", SC_REQUIRED);
    uint32_t stride = sc_gltf_whole(gltf, json, "byteStride", SC_REQUIRED);
    uint32_t mode = sc_gltf_choice(gltf, json, "mode", SC_WORDS("ATTRIBUTES", "TRIANGLES", "INDICES"));
    uint32_t filter = sc_gltf_choice(gltf, json, "filter",
                                     SC_WORDS("NONE", "OCTAHEDRAL", "QUATERNION", "EXPONENTIAL", "COLOR"));
    if (!is_decodable(mode, filter, count, stride))
        sc_gltf_fail(gltf, "its meshopt settings do not fit together");
    uint8_t *data = sc_gltf_allocate(gltf, count, stride);
    if (!data) return (sc_gltf_bytes){0};

    int (*const decoders[])(void *, size_t, size_t, const unsigned char *, size_t) = {
        meshopt_decodeVertexBuffer, meshopt_decodeIndexBuffer, meshopt_decodeIndexSequence};
    void (*const filters[])(void *, size_t, size_t) = {NULL, meshopt_decodeFilterOct,
                                                       meshopt_decodeFilterQuat, meshopt_decodeFilterExp,
                                                       sc_gltf_unfilter_colors};
    bool decoded = mode == ATTRIBUTES && packed.size > 0 && packed.start[0] == VERTEX_CODEC_1
                       ? sc_gltf_decode_vertices(data, count, stride, packed)
                       : decoders[mode](data, count, stride, packed.start, packed.size) == 0;
    if (!decoded)
        sc_gltf_fail(gltf, "its meshopt data is damaged");
    else if (filters[filter])
        filters[filter](data, count, stride);
    return (sc_gltf_bytes){data, (size_t)count * stride};
}

sc_gltf_bytes sc_gltf_view(sc_gltf *gltf, uint32_t index, uint32_t *stride) {
    const json_t *view = sc_gltf_enter(gltf, SC_GLTF_VIEWS, index);
    *stride = sc_gltf_whole(gltf, view, "byteStride", 0);
    if (view && !gltf->views[index].done) {
        const json_t *compressed = meshopt_extension(gltf, view);
        gltf->views[index] =
            (sc_gltf_made){true, .bytes = compressed ? decompress(gltf, compressed) : slice(gltf, view)};
    }
    sc_gltf_leave(gltf);
    return gltf->failed ? (sc_gltf_bytes){0} : gltf->views[index].bytes;
}
