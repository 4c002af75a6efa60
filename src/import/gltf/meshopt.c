// What KHR_meshopt_compression adds to EXT_meshopt_compression: version 1 of the vertex codec, and the colour
// filter. The meshoptimizer of Debian 12 and 13 has neither.
//
// The codec stores elements in blocks. A block holds one plane for each byte of the element, and a plane
// holds the difference of that byte from the element before, in groups of 16 that are packed into few bits
// each.
#include "import/gltf/parts.h"

enum {
    GROUP = 16,
    MOST_BLOCK_ELEMENTS = 256,
    MOST_BLOCK_BYTES = 8192,
    LARGEST_STRIDE = 256,
    SHORTEST_TAIL = 24
};
enum { NARROW_GROUPS, WIDE_GROUPS, ALL_ZERO, VERBATIM }; // how a plane is stored
enum { BYTE_DELTAS, SHORT_DELTAS, ROTATED_XOR }; // how four bytes, a channel, follow from those before

// A packed value with all its bits set means that the real one follows the group, as a byte.
static void read_group(sc_reader *in, uint32_t bits, uint8_t *values) {
    if (bits == 0) return;
    const uint8_t *packed = sc_reader_take(in, GROUP * bits / 8);
    const uint32_t escape = (1u << bits) - 1;
    for (uint32_t i = 0; i < GROUP && !in->failed; i++) {
        uint32_t shift = bits == 1 ? i % 8 : 8 - bits - i * bits % 8;
        values[i] = (uint8_t)(packed[i * bits / 8] >> shift & escape);
        if (bits < 8 && values[i] == escape) SC_READ(in, values[i]);
    }
}

static uint32_t two_bits_at(const uint8_t *bytes, uint32_t i) { return bytes[i / 4] >> i % 4 * 2 & 3; }

static void read_plane(sc_reader *in, uint32_t storage, uint32_t count, uint8_t *plane) {
    static const uint8_t group_bits[][4] = {[NARROW_GROUPS] = {0, 1, 2, 4}, [WIDE_GROUPS] = {1, 2, 4, 8}};
    if (storage == ALL_ZERO) return;
    const uint32_t groups = (count + GROUP - 1) / GROUP;
    const uint8_t *head = sc_reader_take(in, storage == VERBATIM ? count : (groups + 3) / 4);
    if (in->failed) return;
    if (storage == VERBATIM) {
        memcpy(plane, head, count);
        return;
    }
    for (size_t i = 0; i < groups; i++)
        read_group(in, group_bits[storage][two_bits_at(head, (uint32_t)i)], plane + i * GROUP);
}

// `mode` has the kind of difference in its low half, and the XOR's rotation in its high half.
static uint32_t apply_difference(uint32_t mode, uint32_t before, uint32_t difference) {
    if (mode % 4 == ROTATED_XOR) {
        uint32_t turn = mode >> 4;
        return before ^ (difference >> turn | difference << (32 - turn) % 32);
    }
    const uint32_t width = mode % 4 == BYTE_DELTAS ? 8 : 16, mask = (1u << width) - 1;
    uint32_t sum = 0;
    for (uint32_t shift = 0; shift < 32; shift += width) {
        uint32_t zigzag = difference >> shift & mask, step = zigzag % 2 ? ~(zigzag / 2) : zigzag / 2;
        sum |= (((before >> shift) + step) & mask) << shift;
    }
    return sum;
}

// Decodes one channel of a block into `out`, and leaves its last value in `value`.
static void read_channel(sc_reader *in, uint8_t storages, uint8_t mode, uint32_t *value, uint8_t *out,
                         uint32_t count, size_t stride) {
    uint8_t planes[4][MOST_BLOCK_ELEMENTS] = {{0}};
    for (uint32_t k = 0; k < 4; k++) read_plane(in, two_bits_at(&storages, k), count, planes[k]);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t difference = 0;
        for (uint32_t k = 0; k < 4; k++) difference |= (uint32_t)planes[k][i] << 8 * k;
        *value = apply_difference(mode, *value, difference);
        memcpy(out + i * stride, value, sizeof *value);
    }
}

bool sc_gltf_decode_vertices(uint8_t *out, uint32_t count, uint32_t stride, sc_gltf_bytes packed) {
    // The tail holds the element that the first one differs from, and then the mode of each channel.
    const uint32_t channels = stride / 4, tail = SC_MAX(stride + channels, SHORTEST_TAIL);
    if (packed.size <= tail) return false;
    const uint8_t *modes = packed.start + packed.size - channels;
    uint32_t values[LARGEST_STRIDE / 4];
    memcpy(values, modes - stride, stride);

    sc_reader in = {packed.start + 1, packed.size - 1 - tail, false};
    const uint32_t block = SC_MIN(MOST_BLOCK_BYTES / stride / GROUP * GROUP, MOST_BLOCK_ELEMENTS);
    for (size_t first = 0; first < count; first += block) {
        const uint8_t *storages = sc_reader_take(&in, channels);
        for (size_t k = 0; k < channels; k++) {
            if (in.failed || modes[k] % 4 > ROTATED_XOR) return false;
            read_channel(&in, storages[k], modes[k], &values[k], out + first * stride + 4 * k,
                         SC_MIN(block, (uint32_t)(count - first)), stride);
        }
    }
    return !in.failed && in.left == 0;
}

// Each colour is luma, two signed chromas (YCoCg) and alpha. Alpha's highest set bit tells their precision.
void sc_gltf_unfilter_colors(void *colors, size_t count, size_t stride) {
    const size_t size = stride / 4;
    const int32_t full = size == 1 ? UINT8_MAX : UINT16_MAX;
    for (uint8_t *color = colors; count > 0; count--, color += stride) {
        int32_t stored[4] = {0}, white = 1;
        for (size_t k = 0; k < 4; k++) memcpy(&stored[k], color + k * size, size);
        while (white < stored[3]) white = 2 * white + 1;
        const int32_t luma = stored[0], alpha = stored[3] & white / 2,
                      orange = stored[1] > full / 2 ? stored[1] - full - 1 : stored[1],
                      green = stored[2] > full / 2 ? stored[2] - full - 1 : stored[2];
        const int32_t parts[] = {luma + orange - green, luma + green, luma - orange - green,
                                 2 * alpha + alpha % 2};
        for (size_t k = 0; k < 4; k++) {
            int64_t scaled = ((int64_t)SC_MIN(SC_MAX(parts[k], 0), white) * full + white / 2) / white;
            memcpy(color + k * size, &scaled, size);
        }
    }
}
