// Walks the default scene, and makes a node of each object in it, and of each GPU instance.
#include "base/text.h"
#include "import/gltf/parts.h"
#include "level/notes.h"

#define VANISHING_SCALE 1e-6f // in place of zero on every axis, which to the library means "not scaled"
#define SQUARENESS 1e-3f      // the cosine between two axes above which a matrix counts as sheared

// What an instance costs: a node, here and in the library, with a name that its entity keeps twice more.
enum { INSTANCE_BYTES = 2 * sizeof(sc_node), NAME_COPIES = 4 };

typedef struct walker {
    sc_gltf *gltf;
    SC_ARRAY(uint32_t) parents; // of the nodes made so far, which move as their array grows
} walker;

static void set_transform(sc_node *node, const float *translation, const float *rotation,
                          const float *scale) {
    node->position = sc_gltf_vector(translation);
    node->rotation = sc_gltf_rotation(rotation);
    node->scale = sc_gltf_scale(scale);
    if (sc_vec3_equal(node->scale, sc_splat(0))) node->scale = sc_splat(VANISHING_SCALE);
}

static void decompose(sc_gltf *gltf, sc_affine matrix, sc_node *node) {
    sc_mat3 m = matrix.linear;
    float mirror = sc_mat3_determinant(m) < 0 ? -1 : 1;
    node->position = matrix.position;
    node->scale = sc_v3(sc_length(m.x) * mirror, sc_length(m.y), sc_length(m.z));
    if (sc_vec3_equal(node->scale, sc_splat(0))) node->scale = sc_splat(VANISHING_SCALE);

    m = (sc_mat3){sc_scaled(sc_normalized(m.x), mirror), sc_normalized(m.y), sc_normalized(m.z)};
    if (node->scale.x == 0) m.x = sc_cross(m.y, m.z); // a flattened object still has its other two axes
    if (node->scale.y == 0) m.y = sc_cross(m.z, m.x);
    if (node->scale.z == 0) m.z = sc_cross(m.x, m.y);
    node->rotation = sc_quat_from_mat3(m);
    if (sc_abs(sc_dot(m.x, m.y)) + sc_abs(sc_dot(m.y, m.z)) + sc_abs(sc_dot(m.z, m.x)) > SQUARENESS)
        node->matrix = sc_arena_copy(&gltf->arena, &matrix.linear, 1, sizeof(sc_mat3));
}

static void read_transform(sc_gltf *gltf, const json_t *json, sc_node *node) {
    float exact[9];
    if (sc_gltf_numbers(gltf, json_object_get(json, "extras"), SC_NOTE_MATRIX, exact, 9))
        node->matrix = sc_arena_copy(&gltf->arena, exact, 1, sizeof exact);

    float matrix[16], translation[3] = {0, 0, 0}, rotation[4] = {0, 0, 0, 1}, scale[3] = {1, 1, 1};
    if (sc_gltf_numbers(gltf, json, "matrix", matrix, 16)) {
        decompose(gltf, sc_gltf_matrix(matrix), node);
        return;
    }
    sc_gltf_numbers(gltf, json, "translation", translation, 3);
    sc_gltf_numbers(gltf, json, "rotation", rotation, 4);
    sc_gltf_numbers(gltf, json, "scale", scale, 3);
    set_transform(node, translation, rotation, scale);
}

static const sc_lamp *read_lamp(sc_gltf *gltf, uint32_t index, sc_gltf_properties *properties) {
    const json_t *json = sc_gltf_enter(gltf, SC_GLTF_LIGHTS, index),
                 *spot = sc_gltf_object(gltf, json, "spot");
    float color[3] = {1, 1, 1};
    sc_gltf_numbers(gltf, json, "color", color, 3);

    sc_lamp *lamp = SC_ARENA_NEW(&gltf->arena, sc_lamp, 1);
    lamp->kind = sc_gltf_choice(gltf, json, "type", SC_WORDS("point", "spot", "directional"));
    lamp->color = (sc_color){color[0], color[1], color[2], 1};
    lamp->intensity = sc_gltf_number(gltf, json, "intensity", 1);
    lamp->range = sc_max(sc_gltf_number(gltf, json, "range", 0), 0) * gltf->unit;
    if (lamp->kind != SC_LAMP_SUN) lamp->intensity *= sc_square(gltf->unit); // as bright as Blender shows it
    lamp->inner_angle = sc_degrees(sc_gltf_number(gltf, spot, "innerConeAngle", 0));
    lamp->outer_angle = sc_degrees(sc_gltf_number(gltf, spot, "outerConeAngle", SC_PI / 4));
    sc_gltf_gather_properties(gltf, json, properties);
    sc_gltf_leave(gltf);
    gltf->has_lamps = true;
    return lamp;
}

// An orthographic camera has a field of view of 0.
static void read_camera(sc_gltf *gltf, uint32_t index, sc_gltf_properties *properties) {
    const json_t *json = sc_gltf_enter(gltf, SC_GLTF_CAMERAS, index);
    float fov = sc_degrees(sc_gltf_number(gltf, sc_gltf_object(gltf, json, "perspective"), "yfov", 0));
    sc_gltf_gather_properties(gltf, json, properties);
    sc_gltf_leave(gltf);
    const char *text = sc_arena_format(&gltf->arena, "%.9g", fov);
    SC_PUSH(*properties, (sc_property){SC_NOTE_CAMERA, text});
}

static void read_skin_use(sc_gltf *gltf, uint32_t index, uint32_t joints_used, sc_node *node) {
    const json_t *skin = sc_gltf_enter(gltf, SC_GLTF_SKINS, index);
    size_t joints = json_array_size(sc_gltf_array(gltf, skin, "joints"));
    if (joints_used > joints)
        sc_gltf_fail(gltf, "joint %u is out of range: it has %zu", joints_used - 1, joints);
    if (!gltf->failed) node->skin = &gltf->skins[index];
    sc_gltf_leave(gltf);
}

static void read_mesh_use(sc_gltf *gltf, const json_t *json, uint32_t index, sc_node *node,
                          sc_gltf_properties *properties) {
    node->mesh = sc_gltf_mesh(gltf, index);
    sc_gltf_gather_properties(gltf, sc_gltf_enter(gltf, SC_GLTF_MESHES, index), properties);
    sc_gltf_leave(gltf);
    const sc_mesh *mesh = sc_library_mesh(gltf->import->library, node->mesh);
    if (!mesh) return;

    uint32_t skin = sc_gltf_whole(gltf, json, "skin", SC_ABSENT);
    if (skin != SC_ABSENT && mesh->influences)
        read_skin_use(gltf, skin, gltf->meshes[index].joint_count, node);
    if (mesh->morph_count == 0 || !json_object_get(json, "weights")) return;
    float *weights = sc_gltf_allocate(gltf, mesh->morph_count, sizeof(float));
    if (weights && sc_gltf_numbers(gltf, json, "weights", weights, mesh->morph_count))
        node->morph_weights = weights;
}

// Properties on a mesh or lamp count as the object's, unless the object says otherwise.
static sc_node read_node(sc_gltf *gltf, const json_t *json, uint32_t index) {
    sc_node node = {.name = sc_gltf_text(gltf, json, "name", "")};
    if (!*node.name) node.name = sc_arena_format(&gltf->arena, "Node %u", index);
    read_transform(gltf, json, &node);

    sc_gltf_properties properties = {0};
    sc_gltf_gather_properties(gltf, json, &properties);
    uint32_t mesh = sc_gltf_whole(gltf, json, "mesh", SC_ABSENT);
    uint32_t light =
        sc_gltf_whole(gltf, sc_gltf_extension(gltf, json, "KHR_lights_punctual"), "light", SC_ABSENT);
    if (mesh != SC_ABSENT) read_mesh_use(gltf, json, mesh, &node, &properties);
    if (light != SC_ABSENT) node.lamp = read_lamp(gltf, light, &properties);
    uint32_t camera = sc_gltf_whole(gltf, json, "camera", SC_ABSENT);
    if (camera != SC_ABSENT) read_camera(gltf, camera, &properties);
    node.properties = sc_gltf_finish_properties(gltf, &properties);
    return node;
}

static bool has_room(sc_gltf *gltf, uint64_t count) {
    if (gltf->nodes.count + count <= SC_MOST_OBJECTS) return !gltf->failed;
    return sc_gltf_fail(gltf, "the scene is over the limit of %d objects and instances", SC_MOST_OBJECTS);
}

static uint32_t add_node(walker *walk, sc_node node, uint32_t parent) {
    SC_PUSH(walk->gltf->nodes, node);
    SC_PUSH(walk->parents, parent);
    return walk->parents.count - 1;
}

// Each instance becomes a child, and takes over the mesh and the properties.
static void add_instances(walker *walk, const json_t *attributes, uint32_t parent) {
    sc_gltf *gltf = walk->gltf;
    sc_gltf_accessor parts[3];
    parts[0] = sc_gltf_accessor_in(gltf, attributes, "TRANSLATION", 3, 3);
    parts[1] = sc_gltf_accessor_in(gltf, attributes, "ROTATION", 4, 4);
    parts[2] = sc_gltf_accessor_in(gltf, attributes, "SCALE", 3, 3);
    uint32_t count = SC_MAX(parts[0].count, SC_MAX(parts[1].count, parts[2].count));
    for (int k = 0; k < 3; k++) {
        if (parts[k].index != SC_ABSENT && parts[k].count != count)
            sc_gltf_fail(gltf, "the attributes of its instances differ in length");
    }
    sc_node *holder = &gltf->nodes.items[parent];
    if (count == 0 || !has_room(gltf, count)) return;
    sc_gltf_spend(gltf, count, INSTANCE_BYTES + NAME_COPIES * strlen(holder->name));

    const sc_node pattern = {.name = holder->name, .mesh = holder->mesh, .properties = holder->properties};
    holder->mesh = (sc_asset){0};
    holder->skin = NULL;
    holder->morph_weights = NULL;
    holder->properties = NULL;
    for (const sc_property *property = pattern.properties; property && property->key; property++)
        sc_gltf_spend(gltf, count, strlen(property->key) + strlen(property->text) + 2 * sizeof *property);

    for (uint32_t i = 0; i < count && !gltf->failed; i++) {
        float values[3][4] = {{0, 0, 0}, {0, 0, 0, 1}, {1, 1, 1}};
        for (int k = 0; k < 3; k++) sc_gltf_read_element(gltf, &parts[k], i, values[k]);
        sc_node instance = pattern;
        instance.name = sc_arena_format(&gltf->arena, "%s.%03u", pattern.name, i + 1);
        set_transform(&instance, values[0], values[1], values[2]);
        add_node(walk, instance, parent);
    }
}

// Scaling the roots scales all below them.
static void convert_to_metres(sc_gltf *gltf, sc_node *root) {
    root->position = sc_scaled(root->position, gltf->unit);
    root->scale = sc_scaled(root->scale, gltf->unit);
    if (!root->matrix) return;
    sc_mat3 scaled = sc_mat3_times(sc_affine_from(SC_NO_POSE, sc_splat(gltf->unit)).linear, *root->matrix);
    root->matrix = sc_arena_copy(&gltf->arena, &scaled, 1, sizeof scaled);
}

static void add_family(walker *walk, uint32_t index, uint32_t parent, uint32_t depth) {
    sc_gltf *gltf = walk->gltf;
    const json_t *json = sc_gltf_enter(gltf, SC_GLTF_NODES, index);
    if (depth >= SC_DEEPEST_NESTING)
        sc_gltf_fail(gltf, "it is nested over the limit of %d deep", SC_DEEPEST_NESTING);
    if (has_room(gltf, 1)) {
        gltf->node_numbers[index] = add_node(walk, read_node(gltf, json, index), parent);
        const json_t *instancing = sc_gltf_extension(gltf, json, "EXT_mesh_gpu_instancing");
        if (instancing)
            add_instances(walk, sc_gltf_object(gltf, instancing, "attributes"), gltf->node_numbers[index]);
    }
    sc_gltf_leave(gltf);

    const json_t *children = sc_gltf_array(gltf, json, "children");
    for (size_t i = 0; i < json_array_size(children) && !gltf->failed; i++)
        add_family(walk, sc_gltf_whole_at(gltf, children, i, "children"), gltf->node_numbers[index],
                   depth + 1);
}

void sc_gltf_read_scene(sc_gltf *gltf, const json_t *roots) {
    const uint32_t *parents = sc_gltf_find_parents(gltf);
    uint32_t count = sc_gltf_count(gltf, SC_GLTF_NODES);
    gltf->node_numbers = sc_gltf_allocate(gltf, count, sizeof(uint32_t));
    if (gltf->failed) return;
    for (uint32_t i = 0; i < count; i++) gltf->node_numbers[i] = SC_ABSENT;

    walker walk = {.gltf = gltf};
    for (size_t i = 0; i < json_array_size(roots) && !gltf->failed; i++) {
        uint32_t root = sc_gltf_whole_at(gltf, roots, i, "nodes");
        if (sc_gltf_enter(gltf, SC_GLTF_NODES, root) &&
            (parents[root] != SC_ABSENT || gltf->node_numbers[root] != SC_ABSENT))
            sc_gltf_fail(gltf, "it is in the scene twice");
        sc_gltf_leave(gltf);
        add_family(&walk, root, SC_ABSENT, 0);
    }
    for (uint32_t i = 0; i < walk.parents.count; i++) {
        sc_node *node = &gltf->nodes.items[i];
        if (walk.parents.items[i] == SC_ABSENT)
            convert_to_metres(gltf, node);
        else
            node->parent = &gltf->nodes.items[walk.parents.items[i]];
    }
    SC_RELEASE(walk.parents);
}
