// Deterministic stable sorts: a merge sort and a radix sort.
#include "base/sort.h"

#include "base/memory.h"

// A merge sort, which takes linear time on items already in order.
void sc_sort(void *items, size_t count, size_t size, void *scratch,
             bool (*before)(const void *a, const void *b)) {
    if (count < 2) return;
    size_t half = count / 2;
    char *out = items, *right = out + half * size, *end = out + count * size;
    sc_sort(out, half, size, scratch, before);
    sc_sort(right, count - half, size, scratch, before);
    if (!before(right, right - size)) return;

    char *left = memcpy(scratch, out, half * size);
    for (; out < right; out += size) {
        char **source = right < end && before(right, left) ? &right : &left;
        memcpy(out, *source, size);
        *source += size;
    }
}

static void insertion_sort(uint64_t *words, size_t count) {
    for (size_t i = 1; i < count; i++) {
        uint64_t word = words[i];
        size_t at = i;
        for (; at > 0 && words[at - 1] > word; at--) words[at] = words[at - 1];
        words[at] = word;
    }
}

// A radix sort from the lowest byte up, skipping bytes in which all words agree.
void sc_sort_words(uint64_t *words, size_t count, uint64_t *scratch) {
    if (count <= 64) {
        insertion_sort(words, count);
        return;
    }
    uint64_t varying = 0, *from = words, *to = scratch;
    for (size_t i = 0; i < count; i++) varying |= words[i] ^ words[0];

    for (int shift = 0; shift < 64; shift += 8) {
        if ((varying >> shift & 255) == 0) continue;
        uint32_t starts[257] = {0};
        for (size_t i = 0; i < count; i++) starts[(from[i] >> shift & 255) + 1]++;
        for (int digit = 0; digit < 256; digit++) starts[digit + 1] += starts[digit];
        for (size_t i = 0; i < count; i++) to[starts[from[i] >> shift & 255]++] = from[i];
        SC_SWAP(from, to);
    }
    if (from != words) memcpy(words, from, count * sizeof *words);
}
