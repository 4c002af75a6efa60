// Checks what only shows once the nodes are placed: how far the scene reaches, and how much it comes to.
#include "asset/placement.h"
#include "asset/validate.h"
#include "import/gltf/parts.h"

enum { BAKED_VERTEX = 64, BAKED_TRIANGLE = 12 }; // bytes, at most
enum { PLACED_TRIANGLE = 4 }; // bytes, on average: each instance of a new scale needs a collider of its own

void sc_gltf_check_extent(sc_gltf *gltf) {
    if (gltf->failed) return;
    SC_ITEMS(node, gltf->nodes) {
        sc_tidy_node(node);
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
