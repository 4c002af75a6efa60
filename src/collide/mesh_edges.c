// Finds the edges of a mesh that lie hidden between its faces. Triangles are neighbours where they have
// two corners in the same places, whether or not they share vertices or agree on which side is the front.
#include "base/hash.h"
#include "collide/kernels.h"

#define FLAT_SINE 0.005f // a ridge of under 0.3° is too slight to be worth touching

enum { MOST_NEIGHBOURS = 8 }; // compared at one edge, so that a heap of copies takes no quadratic time

// Edges are numbered triangle × 3 + the corner they start from.
struct edge {
    sc_vec3 normal;   // of its triangle; zero if that has no area
    sc_vec3 inward;   // square to the edge, across its triangle
    uint32_t earlier; // another edge in the same place, or SC_ABSENT
};

static uint64_t hash_of(sc_vec3 point) {
    point = sc_plus(point, sc_splat(0)); // turns -0 into 0
    return sc_scramble(sc_hash_bytes(0, &point, sizeof point));
}

// The sides from which a neighbour hides an edge.
static uint32_t hidden_by(const struct edge *edge, const struct edge *neighbour) {
    float rise = sc_dot(neighbour->inward, edge->normal);
    if (rise > FLAT_SINE) return SC_EDGE_HIDDEN_IN_FRONT;
    if (rise < -FLAT_SINE) return SC_EDGE_HIDDEN_BEHIND;
    return sc_dot(neighbour->inward, edge->inward) < 0 ? SC_EDGE_HIDDEN_IN_FRONT | SC_EDGE_HIDDEN_BEHIND : 0;
}

static void meet_neighbours(sc_triangle_mesh *mesh, const struct edge *edges, uint32_t edge) {
    uint32_t other = edges[edge].earlier;
    for (int i = 0; i < MOST_NEIGHBOURS && other != SC_ABSENT; i++, other = edges[other].earlier) {
        mesh->hidden_edges[edge / 3] |= hidden_by(&edges[edge], &edges[other]) << edge % 3;
        mesh->hidden_edges[other / 3] |= hidden_by(&edges[other], &edges[edge]) << other % 3;
    }
}

void sc_triangle_mesh_find_hidden_edges(sc_triangle_mesh *mesh) {
    sc_map latest = {0}; // edge in each place
    struct edge *edges = SC_NEW(struct edge, (size_t)mesh->count * 3);
    for (uint32_t index = 0; index < mesh->count; index++) {
        sc_triangle triangle = sc_triangle_mesh_get(mesh, index);
        sc_vec3 normal = sc_triangle_normal(&triangle);
        for (uint32_t i = 0; i < 3; i++) {
            sc_vec3 from = triangle.corners[i], to = triangle.corners[(i + 1) % 3];
            sc_vec3 inward = sc_normalized(sc_cross(normal, sc_minus(to, from)));
            uint64_t place = hash_of(from) + hash_of(to);
            edges[3 * index + i] = (struct edge){normal, inward, sc_map_get(&latest, place)};
            sc_map_set(&latest, place, 3 * index + i);
            meet_neighbours(mesh, edges, 3 * index + i);
        }
    }
    free(edges);
    sc_map_release(&latest);
}

uint32_t sc_triangle_mesh_hidden_edges(const sc_triangle_mesh *mesh, uint32_t index) {
    SC_ASSERT(index < mesh->count, "triangle %u of a mesh of %u", index, mesh->count);
    return mesh->hidden_edges[index];
}
