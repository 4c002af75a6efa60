// Boxes as triangles.
#pragma once

#include <scoria/collide.h>

enum { BOX_VERTICES = 8, BOX_TRIANGLES = 12 };

// Counter-clockwise from outside. The indices count from `first`.
static inline void write_box(sc_bounds box, sc_vec3 *vertices, uint32_t *indices, uint32_t first) {
    static const uint32_t faces[6][4] = {{0, 4, 6, 2}, {1, 3, 7, 5}, {0, 1, 5, 4},
                                         {2, 6, 7, 3}, {0, 2, 3, 1}, {4, 5, 7, 6}};
    static const uint32_t fan[6] = {0, 1, 2, 0, 2, 3};
    for (int i = 0; i < BOX_VERTICES; i++) {
        vertices[i] = sc_v3(i & 1 ? box.max.x : box.min.x, i & 2 ? box.max.y : box.min.y,
                            i & 4 ? box.max.z : box.min.z);
    }
    for (int i = 0; i < 3 * BOX_TRIANGLES; i++) indices[i] = first + faces[i / 6][fan[i % 6]];
}
