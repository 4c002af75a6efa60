// Checks what only shows once the nodes are placed: how far the scene reaches, and how much it comes to.
#include "asset/placement.h"
#include "import/gltf/parts.h"

enum { BAKED_VERTEX = 64, BAKED_TRIANGLE = 12 }; // bytes, at most

// False for NaN too.
static bool is_near(sc_vec3 point) {
    return sc_abs(point.x) <= SC_FARTHEST && sc_abs(point.y) <= SC_FARTHEST && sc_abs(point.z) <= SC_FARTHEST;
}

static bool stays_near(sc_bounds bounds, sc_affine placement) {
    sc_bounds placed = sc_bounds_placed(bounds, placement);
    return is_near(placed.min) && is_near(placed.max);
}

static bool is_within_reach(const sc_gltf *gltf, const sc_node *node, const sc_mesh *mesh) {
    if (!stays_near(sc_bounds_around(sc_splat(0), sc_splat(1)), node->placement)) return false;
    if (!mesh) return true;
    if (!node->skin) return stays_near(mesh->bounds, node->placement);
    for (uint32_t i = 0; i < node->skin->joint_count; i++) {
        sc_affine joint = gltf->nodes.items[node->skin->joints[i]].placement;
        if (!stays_near(mesh->bounds, sc_affine_times(joint, node->skin->inverse_binds[i]))) return false;
    }
    return true;
}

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
        if (!is_within_reach(gltf, node, mesh))
            sc_gltf_fail(gltf, "object \"%s\": it reaches over the limit of %d km from the origin",
                         node->name, SC_FARTHEST / 1000);
        if (!mesh) continue;

        triangles += mesh->triangle_count;
        if (triangles > SC_MOST_TRIANGLES)
            sc_gltf_fail(gltf, "the scene is over the limit of %d triangles", SC_MOST_TRIANGLES);
        if (!sc_node_needs_baking(gltf->import->library, node)) continue;
        sc_gltf_spend(gltf, mesh->vertex_count, BAKED_VERTEX);
        sc_gltf_spend(gltf, mesh->triangle_count, BAKED_TRIANGLE);
    }
}
