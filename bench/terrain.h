// The terrain level: 200 m square of rolling ground with 1,700 boxes on it, as one mesh of 100,400 triangles.
#pragma once

#include "collide/aabb_tree.h"
#include "peers/input.h"

#include <scoria/collide.h>

typedef struct terrain {
    sc_triangle_mesh_desc mesh; // counter-clockwise seen from the open air
    sc_aabb_tree *boxes;        // which come last in it
    float half_width;
} terrain;

// With `scale` times the area, and as many times the boxes.
terrain *terrain_create(uint32_t scale);
void terrain_destroy(terrain *level);

float terrain_height(float x, float y); // of the ground, whatever stands on it

// Writes a square of the ground about the origin: (cells + 1)² vertices, and two triangles for each cell.
void terrain_write_ground(uint32_t cells, float cell_size, sc_vec3 *vertex, uint32_t *index);

peer_mesh terrain_for_peer(const terrain *level);
bool terrain_write_glb(const terrain *level, const char *path, sc_error *error);

// At least 10 m from the rim, and 1.2 to 6 m above the ground, where an upright capsule of 0.4 by 1.8 m is
// clear of the boxes.
sc_vec3 terrain_open_point(const terrain *level, sc_random *random);
