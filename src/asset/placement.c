// World transforms of nodes, and mesh baking.
//
// A child that is rotated inside an unevenly scaled parent is sheared, which no pose and scale can express.
// Such a node, and one with a skin, gets a mesh with its final shape, so that what is drawn is what collides.
#include "asset/placement.h"

#include "asset/library.h"

#define SHEAR_TOLERANCE 0.0002f // metres that a vertex may be out: a fifth of the millimetre that is promised
#define SQUARE_VOLUME \
    0.9999f // spanned by three axes of length 1 that are at right angles, to within a degree

// The node's placement, seen from its own pose. Without shear, this is a scale.
static sc_mat3 stretch_of(const sc_node *node) {
    sc_mat3 unturn = sc_mat3_from_quat(sc_quat_inverse(node->placed.pose.rotation));
    return sc_mat3_times(unturn, node->placement.linear);
}

// Exporters write a mirror as three negative scales and a half turn. Two negative scales are themselves a
// half turn, so trade them for it where that keeps the object's Z pointing the way its mesh does.
static void keep_z_positive(sc_node *node) {
    sc_vec3 *scale = &node->placed.scale;
    if (scale->z >= 0 || (scale->x >= 0 && scale->y >= 0)) return;
    bool about_x = scale->y < 0;
    sc_quat half_turn = about_x ? (sc_quat){1, 0, 0, 0} : (sc_quat){0, 1, 0, 0};
    node->placed.pose.rotation = sc_quat_times(node->placed.pose.rotation, half_turn);
    *scale = sc_times(*scale, about_x ? sc_v3(1, -1, -1) : sc_v3(-1, 1, -1));
}

// In a mirrored parent, a child turns the other way: its axis of rotation is mirrored and reversed.
static sc_quat rotation_inside(const sc_node *parent, sc_quat rotation) {
    sc_mat3 stretch = stretch_of(parent);
    sc_vec3 sign = sc_v3(stretch.x.x < 0 ? -1 : 1, stretch.y.y < 0 ? -1 : 1, stretch.z.z < 0 ? -1 : 1);
    sc_vec3 axis =
        sc_times(sc_v3(rotation.x, rotation.y, rotation.z), sc_scaled(sign, sign.x * sign.y * sign.z));
    sc_quat mirrored = {axis.x, axis.y, axis.z, rotation.w};
    return sc_quat_normalized(sc_quat_times(parent->placed.pose.rotation, mirrored));
}

// A child can be sheared so as to undo its parent's uneven scale, which is how Blender keeps an object's
// shape on parenting it. Its axes are then square again, and say how it is turned.
static void turn_to_square_axes(sc_node *node) {
    sc_mat3 m = node->placement.linear;
    float mirror = sc_mat3_determinant(m) < 0 ? -1 : 1;
    m = (sc_mat3){sc_scaled(sc_normalized(m.x), mirror), sc_normalized(m.y), sc_normalized(m.z)};
    if (sc_mat3_determinant(m) > SQUARE_VOLUME) node->placed.pose.rotation = sc_quat_from_mat3(m);
}

void sc_normalize_node(sc_node *node) {
    if (sc_vec3_equal(node->scale, sc_splat(0))) node->scale = sc_splat(1);
    node->rotation = sc_quat_normalized(node->rotation);
}

void sc_place_node(sc_node *node) {
    node->placed.pose = (sc_pose){node->position, node->rotation};
    node->placed.scale = node->scale;
    node->placed.mesh = node->mesh;
    node->placement = sc_affine_from(node->placed.pose, node->scale);
    if (node->matrix) node->placement.linear = *node->matrix;
    if (node->parent) {
        node->placement = sc_affine_times(node->parent->placement, node->placement);
        node->placed.pose =
            (sc_pose){node->placement.position, rotation_inside(node->parent, node->rotation)};
    }
    if (node->matrix) turn_to_square_axes(node);
    if (node->parent || node->matrix) {
        sc_mat3 stretch = stretch_of(node);
        node->placed.scale = sc_v3(stretch.x.x, stretch.y.y, stretch.z.z);
    }
    keep_z_positive(node);
}

bool sc_node_needs_baking(const sc_library *library, const sc_node *node) {
    const sc_mesh *mesh = sc_library_mesh(library, node->mesh);
    if (!mesh) return false;
    if (node->skin && mesh->influences) return true;
    if (!node->parent && !node->matrix) return false;
    sc_mat3 shear = stretch_of(node);
    shear.x.x = shear.y.y = shear.z.z = 0;
    sc_vec3 reach = sc_vec3_max(sc_vec3_abs(mesh->bounds.min), sc_vec3_abs(mesh->bounds.max));
    float error = sc_length(shear.x) * reach.x + sc_length(shear.y) * reach.y + sc_length(shear.z) * reach.z;
    return error > SHEAR_TOLERANCE;
}

// ---- Baking

// The matrices that carry vertices into the node's pose: one for each joint, or one for the whole mesh.
typedef SC_ARRAY(sc_affine) matrix_list;

static matrix_list matrices_of(const sc_node *nodes, const sc_node *node, bool skinned) {
    matrix_list matrices = {0};
    if (!skinned) {
        SC_PUSH(matrices, (sc_affine){.linear = stretch_of(node)});
        return matrices;
    }
    sc_affine into_pose = sc_affine_inverse(sc_affine_from(node->placed.pose, sc_splat(1)));
    for (uint32_t i = 0; i < node->skin->joint_count; i++) {
        sc_affine joint = sc_affine_times(into_pose, nodes[node->skin->joints[i]].placement);
        SC_PUSH(matrices, sc_affine_times(joint, node->skin->inverse_binds[i]));
    }
    return matrices;
}

static sc_affine blend(const matrix_list *joints, const sc_influence *influence) {
    sc_affine sum = {0};
    for (int i = 0; i < 4; i++) {
        float weight = influence->weights[i];
        if (weight == 0) continue;
        SC_ASSERT(influence->joints[i] < joints->count, "the skin has no joint %u", influence->joints[i]);
        const sc_affine *joint = &joints->items[influence->joints[i]];
        sum.linear.x = sc_along(sum.linear.x, joint->linear.x, weight);
        sum.linear.y = sc_along(sum.linear.y, joint->linear.y, weight);
        sum.linear.z = sc_along(sum.linear.z, joint->linear.z, weight);
        sum.position = sc_along(sum.position, joint->position, weight);
    }
    return sum;
}

// The result is a still shape: it has no skin or morphs, and leaves tangents to the renderer.
static void add_baked(sc_library *library, const char *name, sc_mesh mesh, const matrix_list *matrices,
                      bool skinned) {
    sc_arena scratch = {0};
    sc_vec3 *positions = SC_ARENA_NEW(&scratch, sc_vec3, mesh.vertex_count);
    sc_vec3 *normals = mesh.normals ? SC_ARENA_NEW(&scratch, sc_vec3, mesh.vertex_count) : NULL;
    for (uint32_t i = 0; i < mesh.vertex_count; i++) {
        sc_affine matrix = skinned ? blend(matrices, &mesh.influences[i]) : matrices->items[0];
        positions[i] = sc_affine_apply(matrix, mesh.positions[i]);
        if (!normals) continue;
        sc_mat3 for_normals = sc_mat3_transposed(sc_mat3_inverse(matrix.linear));
        normals[i] = sc_normalized(sc_mat3_apply(for_normals, mesh.normals[i]));
    }

    uint32_t *indices = sc_arena_copy(&scratch, mesh.indices, mesh.triangle_count, 3 * sizeof(uint32_t));
    if (sc_mat3_determinant(matrices->items[0].linear) < 0) {
        for (uint32_t i = 0; i < mesh.triangle_count; i++) SC_SWAP(indices[3 * i + 1], indices[3 * i + 2]);
    }
    mesh.positions = positions;
    mesh.normals = normals;
    mesh.indices = indices;
    mesh.tangents = NULL;
    mesh.influences = NULL;
    mesh.morph_count = 0;
    sc_library_add_mesh(library, name, &mesh);
    sc_arena_release(&scratch);
}

void sc_bake_node(sc_library *library, const sc_node *nodes, sc_node *node) {
    const sc_mesh *mesh = sc_library_mesh(library, node->mesh);
    bool skinned = node->skin && mesh->influences;
    matrix_list matrices = matrices_of(nodes, node, skinned);

    // Named after its contents, so that nodes of one shape share it.
    uint64_t shape = sc_hash_bytes(0, matrices.items, matrices.count * sizeof(sc_affine));
    char *name =
        sc_format("%s@%016llx", sc_library_text(library, node->mesh.name), (unsigned long long)shape);
    if (!sc_library_holds(library, SC_ASSET_MESH, name)) add_baked(library, name, *mesh, &matrices, skinned);
    node->placed.mesh = sc_asset_named(name);
    node->placed.scale = sc_splat(1);
    free(name);
    SC_RELEASE(matrices);
}
