// Finds the edges of a mesh that lie hidden between its faces. Triangles are neighbours where they have
// two corners in the same places, whether or not they share vertices or agree on which side is the front.
#include "base/hash.h"
#include "collide/kernels.h"

#define FLAT_SINE 0.005f // a ridge of under 0.3° is too slight to be worth touching

enum { MOST_NEIGHBOURS = 8 }; // compared at one edge, so that a heap of copies takes no quadratic time

static uint64_t hash_of(sc_vec3 point) {
    point = sc_plus(point, sc_splat(0)); // turns -0 into 0
    return sc_scramble(sc_hash_bytes(0, &point, sizeof point));
}

// Edges are numbered triangle × 3 + the corner they start from.
static sc_triangle starting_with(const sc_triangle_mesh *mesh, uint32_t edge) {
    sc_triangle triangle = sc_triangle_mesh_get(mesh, edge / 3);
    return (sc_triangle){
        {triangle.corners[edge % 3], triangle.corners[(edge + 1) % 3], triangle.corners[(edge + 2) % 3]}};
}

static void hide_behind(sc_triangle_mesh *mesh, uint32_t edge, uint32_t neighbour) {
    sc_triangle own = starting_with(mesh, edge), other = starting_with(mesh, neighbour);
    sc_vec3 along = sc_normalized(sc_minus(own.corners[1], own.corners[0]));
    sc_vec3 normal = sc_triangle_normal(&own);
    sc_vec3 onward = sc_normalized(sc_on_plane(sc_minus(other.corners[2], own.corners[0]), along));
    if (sc_length_squared(normal) == 0 || sc_length_squared(sc_triangle_normal(&other)) == 0) return;

    float rise = sc_dot(onward, normal);
    bool goes_on_flat = sc_abs(rise) <= FLAT_SINE && sc_dot(onward, sc_cross(along, normal)) > 0;
    if (goes_on_flat || rise > FLAT_SINE) mesh->hidden_edges[edge / 3] |= SC_EDGE_HIDDEN_IN_FRONT << edge % 3;
    if (goes_on_flat || rise < -FLAT_SINE) mesh->hidden_edges[edge / 3] |= SC_EDGE_HIDDEN_BEHIND << edge % 3;
}

void sc_triangle_mesh_find_hidden_edges(sc_triangle_mesh *mesh) {
    sc_map latest = {0};                                           // edge in each place
    uint32_t *earlier = SC_NEW(uint32_t, (size_t)mesh->count * 3); // edge in the same place as each
    for (uint32_t edge = 0; edge < mesh->count * 3; edge++) {
        sc_triangle triangle = starting_with(mesh, edge);
        uint64_t place = hash_of(triangle.corners[0]) + hash_of(triangle.corners[1]);
        earlier[edge] = sc_map_get(&latest, place);
        sc_map_set(&latest, place, edge);

        uint32_t other = earlier[edge];
        for (int i = 0; i < MOST_NEIGHBOURS && other != SC_ABSENT; i++, other = earlier[other]) {
            hide_behind(mesh, edge, other);
            hide_behind(mesh, other, edge);
        }
    }
    free(earlier);
    sc_map_release(&latest);
}

uint32_t sc_triangle_mesh_hidden_edges(const sc_triangle_mesh *mesh, uint32_t index) {
    SC_ASSERT(index < mesh->count, "triangle %u of a mesh of %u", index, mesh->count);
    return mesh->hidden_edges[index];
}
