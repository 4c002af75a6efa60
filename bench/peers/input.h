// What a peer's side may use of the benchmark, from C or C++. Z is up, for peers too.
#pragma once

#include <stdbool.h>
#include <stdint.h>

#ifdef __cplusplus
#define PEER_API extern "C"
#else
#define PEER_API
#endif

typedef struct peer_mesh {
    const float *vertices;   // three for each
    const uint32_t *indices; // likewise
    uint32_t vertex_count, triangle_count;
} peer_mesh;
