// Validates a glTF scene as a whole: its nodes form trees, and the placed scene is within the size limits.
#include "asset/validate.h"
#include "asset/placement.h"
#include "import/gltf/parts.h"

// ---- The hierarchy has no cycles, so that walking down from a root always ends

static void claim_children(sc_gltf *gltf, uint32_t parent, uint32_t *parents) {
    const json_t *children = sc_gltf_array(gltf, sc_gltf_enter(gltf, SC_GLTF_NODES, parent), "children");
    for (size_t i = 0; i < json_array_size(children) && !gltf->failed; i++) {
        uint32_t child = sc_gltf_whole_at(gltf, children, i, "children");
        if (sc_gltf_enter(gltf, SC_GLTF_NODES, child)) {
            if (parents[child] != SC_ABSENT)
                sc_gltf_fail(gltf, "it is a child twice over, or part of a cycle");
            parents[child] = parent;
        }
        sc_gltf_leave(gltf);
    }
    sc_gltf_leave(gltf);
}

// Walks up from each node until it meets a node already visited. A node of the same walk means a cycle.
static void refuse_cycles(sc_gltf *gltf, const uint32_t *parents, uint32_t count) {
    uint32_t *climbs = SC_NEW(uint32_t, count); // one more than the node whose climb passed here
    for (uint32_t start = 0; start < count && !gltf->failed; start++) {
        uint32_t node = start;
        for (; node != SC_ABSENT && climbs[node] == 0; node = parents[node]) climbs[node] = start + 1;
        if (node == SC_ABSENT || climbs[node] != start + 1) continue;
        sc_gltf_enter(gltf, SC_GLTF_NODES, node);
        sc_gltf_fail(gltf, "it is its own ancestor: the objects form a cycle");
        sc_gltf_leave(gltf);
    }
    free(climbs);
}

const uint32_t *sc_gltf_find_parents(sc_gltf *gltf) {
    uint32_t count = sc_gltf_count(gltf, SC_GLTF_NODES);
    if (count > SC_MOST_OBJECTS) sc_gltf_fail(gltf, "it is over the limit of %d objects", SC_MOST_OBJECTS);
    uint32_t *parents = sc_gltf_allocate(gltf, count, sizeof(uint32_t));
    if (!parents) return NULL;
    for (uint32_t i = 0; i < count; i++) parents[i] = SC_ABSENT;
    for (uint32_t i = 0; i < count && !gltf->failed; i++) claim_children(gltf, i, parents);
    refuse_cycles(gltf, parents, count);
    return parents;
}

// ---- The extent and the memory of the placed scene

enum { BAKED_VERTEX = 64, BAKED_TRIANGLE = 12 }; // bytes, at most
enum { PLACED_TRIANGLE = 4 }; // bytes, on average: each instance of a new scale needs a collider of its own

void sc_gltf_check_extent(sc_gltf *gltf) {
    if (gltf->failed) return;
    SC_ITEMS(node, gltf->nodes) {
        sc_normalize_node(node);
        sc_place_node(node);
    }

    uint64_t triangles = 0;
    SC_ITEMS(node, gltf->nodes) {
        const sc_mesh *mesh = sc_library_mesh(gltf->import->library, node->mesh);
        if (node->skin && node->skin->joint_count == 0)
            sc_gltf_fail(gltf, "object \"%s\": joints of its skin are not in the scene", node->name);
        if (!sc_gltf_spend(gltf, node->skin ? node->skin->joint_count : 0, sizeof(sc_affine))) return;
        if (!sc_node_is_within_reach(gltf->nodes.items, node, mesh))
            sc_gltf_fail(gltf, "object \"%s\": it reaches over the limit of %d km from the origin",
                         node->name, (int)SC_FARTHEST / 1000);
        if (!mesh) continue;

        triangles += mesh->triangle_count;
        if (triangles > SC_MOST_TRIANGLES)
            sc_gltf_fail(gltf, "the scene is over the limit of %d triangles", SC_MOST_TRIANGLES);
        sc_gltf_spend(gltf, mesh->triangle_count, PLACED_TRIANGLE);
        if (!sc_node_needs_baking(gltf->import->library, node)) continue;
        sc_gltf_spend(gltf, mesh->vertex_count, BAKED_VERTEX);
        sc_gltf_spend(gltf, mesh->triangle_count, BAKED_TRIANGLE);
    }
}
