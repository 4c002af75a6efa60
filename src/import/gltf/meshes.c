// Joins the primitives of a glTF mesh into one sc_mesh, with a surface for each.
// First the triangles are listed, which tells which vertices are used; then only those are read.
#include "import/gltf/parts.h"

enum { TRIANGLES = 4, STRIP, FAN }; // the modes below these are points and lines
enum { TRIANGLE_BYTES = 48 };       // its indices, here and in the library, and its share of a collider

typedef struct primitive {
    const json_t *attributes, *targets;
    uint32_t source_count;               // of vertices in its accessors
    uint32_t first_vertex, vertex_count; // in the joined mesh
} primitive;

typedef struct joiner {
    sc_gltf *gltf;
    SC_ARRAY(primitive) primitives;
    SC_ARRAY(sc_surface) surfaces;
    SC_ARRAY(uint32_t) indices;
    SC_ARRAY(uint32_t) sources; // for each vertex, its number in its primitive's accessors
    sc_arena arena;
} joiner;

// ---- Triangles

// Returns the position in the primitive's index list of a triangle's corner.
static uint32_t corner_of(uint32_t mode, uint32_t triangle, uint32_t corner) {
    if (mode == TRIANGLES) return triangle * 3 + corner;
    if (mode == FAN) return corner == 2 ? 0 : triangle + 1 + corner;
    return triangle + (triangle % 2 && corner ? 3 - corner : corner); // every other one is turned over
}

static void list_triangles(joiner *join, primitive *part, const sc_gltf_accessor *indices, uint32_t mode,
                           uint32_t count) {
    sc_gltf *gltf = join->gltf;
    SC_EXTEND(gltf->renumbering, part->source_count);
    uint32_t *numbers = gltf->renumbering.items; // one more than the joined vertex, or 0
    for (uint32_t i = 0; i < count * 3; i++) {
        uint32_t element = corner_of(mode, i / 3, i % 3);
        uint32_t source = indices->index == SC_ABSENT ? element : sc_gltf_read_index(indices, element);
        if (source >= part->source_count) {
            sc_gltf_fail(gltf, "index %u is out of range: there are %u vertices", source, part->source_count);
            break;
        }
        if (numbers[source] == 0) {
            SC_PUSH(join->sources, source);
            numbers[source] = join->sources.count;
        }
        SC_PUSH(join->indices, numbers[source] - 1);
    }
    part->vertex_count = join->sources.count - part->first_vertex;
    for (uint32_t i = part->first_vertex; i < join->sources.count; i++) numbers[join->sources.items[i]] = 0;
}

static void add_primitive(joiner *join, const json_t *json) {
    sc_gltf *gltf = join->gltf;
    primitive part = {.attributes = sc_gltf_object(gltf, json, "attributes"),
                      .first_vertex = join->sources.count};
    part.targets = sc_gltf_array(gltf, json, "targets");
    sc_gltf_accessor positions = sc_gltf_accessor_in(gltf, part.attributes, "POSITION", 3, 3);
    part.source_count = positions.count;
    sc_gltf_accessor indices = sc_gltf_accessor_in(gltf, json, "indices", 1, 1);
    uint32_t mode = sc_gltf_whole(gltf, json, "mode", TRIANGLES);
    uint32_t material = sc_gltf_whole(gltf, json, "material", SC_ABSENT);

    if (!part.attributes) sc_gltf_fail(gltf, "a primitive has no attributes");
    if (mode > FAN) sc_gltf_fail(gltf, "there is no primitive mode %u", mode);
    if (indices.index != SC_ABSENT && !sc_gltf_holds_indices(&indices))
        sc_gltf_fail(gltf, "its indices are not unsigned integers");
    if ((uint64_t)part.first_vertex + part.source_count > SC_MOST_VERTICES)
        sc_gltf_fail(gltf, "it is over the limit of %d vertices", SC_MOST_VERTICES);
    if (mode < TRIANGLES) sc_gltf_warn(gltf, "mesh", "points and lines are left out");

    uint32_t elements = indices.index == SC_ABSENT ? part.source_count : indices.count;
    if (mode < TRIANGLES || !positions.data || elements < 3) return; // with no data, all is one point
    uint32_t count = mode == TRIANGLES ? elements / 3 : elements - 2;
    uint32_t new_vertices = part.source_count - SC_MIN(part.source_count, gltf->renumbering.count);
    if (!sc_gltf_spend(gltf, count, TRIANGLE_BYTES) || !sc_gltf_spend(gltf, new_vertices, sizeof(uint32_t)))
        return;

    sc_surface surface = {.first_triangle = join->indices.count / 3, .triangle_count = count};
    if (material != SC_ABSENT) surface.material = sc_gltf_material(gltf, material);
    list_triangles(join, &part, &indices, mode, count);
    SC_PUSH(join->primitives, part);
    SC_PUSH(join->surfaces, surface);
}

// ---- Vertices

typedef struct attribute {
    const char *key;
    uint32_t width;    // floats that are kept
    bool is_direction; // or a point: its first three numbers are in glTF's axes
    float fallback;    // for a primitive that lacks it, and for a colour's alpha
    uint32_t morph;    // counting from 1; 0 for the mesh itself
} attribute;

static void read_attribute_of(joiner *join, const primitive *part, const sc_gltf_accessor *accessor,
                              attribute wanted, float *values) {
    if (accessor->count != part->source_count) {
        sc_gltf_fail(join->gltf, "%s has %u elements, but POSITION has %u", wanted.key, accessor->count,
                     part->source_count);
        return;
    }
    for (uint32_t i = part->first_vertex; i < part->first_vertex + part->vertex_count; i++) {
        float *value = values + (size_t)i * wanted.width;
        sc_gltf_read_element(join->gltf, accessor, join->sources.items[i], value);
        if (wanted.is_direction) *(sc_vec3 *)value = sc_gltf_vector(value);
    }
}

// Reads one vertex attribute. Returns NULL if no primitive has it, and after a failure.
static void *read_attribute(joiner *join, attribute wanted) {
    const size_t total = (size_t)join->sources.count * wanted.width;
    const uint32_t least = strcmp(wanted.key, "COLOR_0") == 0 ? 3 : wanted.width;
    float *values = NULL;
    SC_ITEMS(part, join->primitives) {
        const json_t *owner =
            wanted.morph ? json_array_get(part->targets, wanted.morph - 1) : part->attributes;
        sc_gltf_accessor accessor = sc_gltf_accessor_in(join->gltf, owner, wanted.key, least, wanted.width);
        if (accessor.index == SC_ABSENT) continue;
        if (!values) {
            if (!sc_gltf_spend(join->gltf, total, sizeof(float))) return NULL;
            values = SC_ARENA_NEW(&join->arena, float, total);
            for (size_t i = 0; i < total; i++) values[i] = wanted.fallback;
        }
        read_attribute_of(join, part, &accessor, wanted, values);
    }
    return join->gltf->failed ? NULL : values;
}

// Reads the skin weights, and tells how many joints the skin must have.
static const sc_influence *read_influences(joiner *join, uint32_t *joint_count) {
    const float *joints = read_attribute(join, (attribute){"JOINTS_0", .width = 4});
    const float *weights = read_attribute(join, (attribute){"WEIGHTS_0", .width = 4});
    if (!joints || !weights) return NULL;

    sc_influence *influences = SC_ARENA_NEW(&join->arena, sc_influence, join->sources.count);
    *joint_count = 1;
    for (uint32_t i = 0; i < join->sources.count; i++, joints += 4, weights += 4) {
        float sum = 0;
        for (int k = 0; k < 4; k++) sum += sc_clamp(weights[k], 0, 1);
        if (sum == 0) influences[i].weights[0] = 1;
        for (int k = 0; k < 4; k++) {
            if (weights[k] <= 0) continue;
            influences[i].joints[k] = (uint16_t)sc_clamp(joints[k], 0, UINT16_MAX);
            influences[i].weights[k] = sc_min(weights[k], 1) / sum;
            *joint_count = SC_MAX(*joint_count, influences[i].joints[k] + 1u);
        }
    }
    return influences;
}

static void read_morphs(joiner *join, const json_t *json, sc_mesh *mesh) {
    sc_gltf *gltf = join->gltf;
    SC_ITEMS(part, join->primitives)
        mesh->morph_count = SC_MAX(mesh->morph_count, (uint32_t)json_array_size(part->targets));
    if (mesh->morph_count == 0 ||
        !sc_gltf_spend(gltf, mesh->morph_count, mesh->vertex_count * sizeof(sc_vec3)))
        return;

    sc_morph *morphs = SC_ARENA_NEW(&join->arena, sc_morph, mesh->morph_count);
    float *weights = SC_ARENA_NEW(&join->arena, float, mesh->morph_count);
    const sc_vec3 *unmoved = SC_ARENA_NEW(&join->arena, sc_vec3, mesh->vertex_count);
    sc_gltf_numbers(gltf, json, "weights", weights, mesh->morph_count);
    for (uint32_t i = 0; i < mesh->morph_count; i++) {
        const sc_vec3 *moves = read_attribute(join, (attribute){"POSITION", 3, true, .morph = i + 1});
        morphs[i].positions = moves ? moves : unmoved;
        morphs[i].normals = read_attribute(join, (attribute){"NORMAL", 3, true, .morph = i + 1});
        morphs[i].weight = weights[i];
    }
    mesh->morphs = morphs;
}

static void add_joined(joiner *join, const json_t *json, sc_gltf_made *made) {
    sc_mesh mesh = {
        .vertex_count = join->sources.count,
        .indices = join->indices.items,
        .triangle_count = join->indices.count / 3,
        .surfaces = join->surfaces.items,
        .surface_count = join->surfaces.count,
    };
    mesh.positions = read_attribute(join, (attribute){"POSITION", 3, .is_direction = true});
    mesh.normals = read_attribute(join, (attribute){"NORMAL", 3, .is_direction = true});
    mesh.tangents = read_attribute(join, (attribute){"TANGENT", 4, .is_direction = true});
    mesh.uvs[0] = read_attribute(join, (attribute){"TEXCOORD_0", .width = 2});
    mesh.uvs[1] = read_attribute(join, (attribute){"TEXCOORD_1", .width = 2});
    mesh.colors = read_attribute(join, (attribute){"COLOR_0", 4, .fallback = 1});
    mesh.influences = read_influences(join, &made->joint_count);
    read_morphs(join, json, &mesh);
    if (join->gltf->failed) return;
    made->asset = sc_library_add_mesh(join->gltf->import->library,
                                      sc_gltf_asset_name(join->gltf, SC_ASSET_MESH), &mesh);
}

static void read_mesh(sc_gltf *gltf, const json_t *json, sc_gltf_made *made) {
    joiner join = {.gltf = gltf};
    const json_t *primitives = sc_gltf_array(gltf, json, "primitives");
    for (size_t i = 0; i < json_array_size(primitives) && !gltf->failed; i++)
        add_primitive(&join, json_array_get(primitives, i));
    if (join.indices.count > 0 && !gltf->failed) add_joined(&join, json, made);
    made->done = true;

    SC_RELEASE(join.primitives);
    SC_RELEASE(join.surfaces);
    SC_RELEASE(join.indices);
    SC_RELEASE(join.sources);
    sc_arena_release(&join.arena);
}

sc_asset sc_gltf_mesh(sc_gltf *gltf, uint32_t index) {
    const json_t *json = sc_gltf_enter(gltf, SC_GLTF_MESHES, index);
    if (json && !gltf->meshes[index].done) read_mesh(gltf, json, &gltf->meshes[index]);
    sc_gltf_leave(gltf);
    return gltf->failed ? (sc_asset){0} : gltf->meshes[index].asset;
}
