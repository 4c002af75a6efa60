// Accessors: typed arrays within views. They are read in place, so that only what is used costs anything.
#include "import/gltf/parts.h"

enum { BYTE = 5120, UNSIGNED_BYTE, SHORT, UNSIGNED_SHORT, UNSIGNED_INT = 5125, FLOAT };

static uint32_t size_of(sc_gltf *gltf, uint32_t component_type) {
    switch (component_type) {
    case BYTE:
    case UNSIGNED_BYTE: return 1;
    case SHORT:
    case UNSIGNED_SHORT: return 2;
    case UNSIGNED_INT:
    case FLOAT: return 4;
    default: return sc_gltf_fail(gltf, "there is no component type %u", component_type);
    }
}

// Points the accessor at the view and offset that `json` gives, if all of its elements lie within.
static void attach_view(sc_gltf *gltf, const json_t *json, sc_gltf_accessor *accessor) {
    uint32_t index = sc_gltf_whole(gltf, json, "bufferView", SC_REQUIRED);
    uint64_t offset = sc_gltf_whole(gltf, json, "byteOffset", 0);
    uint32_t size = accessor->width * size_of(gltf, accessor->component_type);
    sc_gltf_bytes view = sc_gltf_view(gltf, index, &accessor->stride);
    if (accessor->stride == 0) accessor->stride = size;
    if (accessor->stride < size) sc_gltf_fail(gltf, "its elements overlap: the stride is too small");
    if (accessor->count == 0) sc_gltf_fail(gltf, "it has no elements");
    if (offset + (uint64_t)(accessor->count - 1) * accessor->stride + size > view.size)
        sc_gltf_fail(gltf, "its %u elements run past the end of buffer view %u", accessor->count, index);
    if (!gltf->failed) accessor->data = view.start + offset;
}

// Returns a packed copy of the elements, with the sparse ones put in.
static const uint8_t *apply_sparse(sc_gltf *gltf, const json_t *sparse, const sc_gltf_accessor *base,
                                   size_t size) {
    const json_t *indices_json = sc_gltf_object(gltf, sparse, "indices");
    uint32_t count = sc_gltf_whole(gltf, sparse, "count", SC_REQUIRED);
    sc_gltf_accessor indices = {.count = count, .width = 1}, values = *base;
    indices.component_type = sc_gltf_whole(gltf, indices_json, "componentType", SC_REQUIRED);
    values.count = count;
    attach_view(gltf, indices_json, &indices);
    attach_view(gltf, sc_gltf_object(gltf, sparse, "values"), &values);
    if (!sc_gltf_holds_indices(&indices) || count > base->count)
        sc_gltf_fail(gltf, "its sparse indices make no sense");

    uint8_t *dense = sc_gltf_allocate(gltf, base->count, size);
    for (size_t i = 0; dense && base->data && i < base->count; i++)
        memcpy(dense + i * size, base->data + i * base->stride, size);
    for (uint32_t i = 0; dense && i < count && !gltf->failed; i++) {
        uint32_t at = sc_gltf_read_index(&indices, i);
        if (at < base->count)
            memcpy(dense + at * size, values.data + (size_t)i * values.stride, size);
        else
            sc_gltf_fail(gltf, "sparse index %u is out of range: it has %u elements", at, base->count);
    }
    return dense;
}

static void open_accessor(sc_gltf *gltf, const json_t *json, sc_gltf_accessor *accessor) {
    static const uint32_t widths[] = {1, 2, 3, 4, 16};
    accessor->width =
        widths[sc_gltf_choice(gltf, json, "type", SC_WORDS("SCALAR", "VEC2", "VEC3", "VEC4", "MAT4"))];
    accessor->component_type = sc_gltf_whole(gltf, json, "componentType", SC_REQUIRED);
    accessor->count = sc_gltf_whole(gltf, json, "count", SC_REQUIRED);
    accessor->normalized = sc_gltf_flag(gltf, json, "normalized");
    uint32_t size = accessor->width * size_of(gltf, accessor->component_type);
    if (json_object_get(json, "bufferView")) attach_view(gltf, json, accessor);

    const json_t *sparse = sc_gltf_object(gltf, json, "sparse");
    if (!sparse || gltf->failed) return;
    sc_gltf_made *made = &gltf->accessors[accessor->index];
    if (!made->done) *made = (sc_gltf_made){true, .bytes.start = apply_sparse(gltf, sparse, accessor, size)};
    accessor->data = made->bytes.start;
    accessor->stride = size;
}

sc_gltf_accessor sc_gltf_accessor_in(sc_gltf *gltf, const json_t *json, const char *key, uint32_t least,
                                     uint32_t most) {
    sc_gltf_accessor accessor = {.index = sc_gltf_whole(gltf, json, key, SC_ABSENT)};
    if (accessor.index == SC_ABSENT) return accessor;
    open_accessor(gltf, sc_gltf_enter(gltf, SC_GLTF_ACCESSORS, accessor.index), &accessor);
    if (accessor.width < least || accessor.width > most)
        sc_gltf_fail(gltf, "it has %u numbers an element, but %s needs %u", accessor.width, key, least);
    sc_gltf_leave(gltf);
    return gltf->failed ? (sc_gltf_accessor){.index = SC_ABSENT} : accessor;
}

// Views need not be aligned.
#define LOAD(type, bytes, i) (*(type *)memcpy(&(type){0}, (bytes) + (i) * sizeof(type), sizeof(type)))

static float read_number(const sc_gltf_accessor *accessor, const uint8_t *element, uint32_t i) {
    float number, largest;
    switch (accessor->component_type) {
    case BYTE: number = LOAD(int8_t, element, i), largest = INT8_MAX; break;
    case UNSIGNED_BYTE: number = element[i], largest = UINT8_MAX; break;
    case SHORT: number = LOAD(int16_t, element, i), largest = INT16_MAX; break;
    case UNSIGNED_SHORT: number = LOAD(uint16_t, element, i), largest = UINT16_MAX; break;
    case UNSIGNED_INT: return (float)LOAD(uint32_t, element, i);
    default: return LOAD(float, element, i);
    }
    return accessor->normalized ? sc_max(number / largest, -1) : number;
}

void sc_gltf_read_element(sc_gltf *gltf, const sc_gltf_accessor *accessor, uint32_t i, float *numbers) {
    for (uint32_t k = 0; k < accessor->width; k++) {
        numbers[k] =
            accessor->data ? read_number(accessor, accessor->data + (size_t)i * accessor->stride, k) : 0;
        if (sc_is_finite(numbers[k])) continue;
        sc_gltf_fail(gltf, "accessor %u: element %u is not a finite number (NaN or infinite)",
                     accessor->index, i);
        numbers[k] = 0;
    }
}

bool sc_gltf_holds_indices(const sc_gltf_accessor *accessor) {
    uint32_t type = accessor->component_type;
    return type == UNSIGNED_BYTE || type == UNSIGNED_SHORT || type == UNSIGNED_INT;
}

uint32_t sc_gltf_read_index(const sc_gltf_accessor *accessor, uint32_t i) {
    if (!accessor->data) return 0;
    const uint8_t *element = accessor->data + (size_t)i * accessor->stride;
    if (accessor->component_type == UNSIGNED_BYTE) return *element;
    return accessor->component_type == UNSIGNED_SHORT ? LOAD(uint16_t, element, 0)
                                                      : LOAD(uint32_t, element, 0);
}
