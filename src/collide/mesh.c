// Builds a triangle mesh with its BVH, and reads its triangles back.
#include "collide/mesh.h"

#include "collide/dvec3.h"
#include "collide/kernels.h"

#define MOST_TRIANGLES (1u << 27) // so that a slot fits in a leaf however empty the batches are

SC_INLINE sc_triangle described(const sc_triangle_mesh_desc *desc, uint32_t index) {
    sc_triangle triangle;
#pragma GCC unroll 3
    for (uint32_t i = 0; i < 3; i++) {
        uint32_t vertex = desc->indices ? desc->indices[3 * index + i] : 3 * index + i;
        SC_ASSERT(vertex < desc->vertex_count, "triangle %u uses vertex %u of %u", index, vertex,
                  desc->vertex_count);
        triangle.corners[i] = desc->vertices[vertex];
    }
    return triangle;
}

static void build_hierarchy(sc_bvh_builder *builder, const sc_triangle_mesh_desc *desc) {
    for (uint32_t i = 0; i < desc->vertex_count; i++) {
        SC_ASSERT(sc_vec3_is_finite(desc->vertices[i]), "vertex %u of a mesh is not finite", i);
    }
    SC_RESIZE(builder->items, desc->triangle_count);
    for (uint32_t i = 0; i < desc->triangle_count; i++) {
        sc_triangle triangle = described(desc, i);
        sc_bounds bounds = sc_triangle_bounds(&triangle);
        builder->items.items[i] = (sc_bvh_item){.min = bounds.min, .max = bounds.max, .id = i};
    }
    sc_bvh_build(builder);
}

static sc_triangle_mesh *allocate(const sc_bvh_builder *builder) {
    size_t nodes = (sizeof(sc_triangle_mesh) + SC_CACHE_LINE - 1) / SC_CACHE_LINE * SC_CACHE_LINE;
    size_t batches = nodes + builder->nodes.count * sizeof(sc_bvh_node);
    size_t slots = batches + builder->leaves.count * sizeof(sc_triangle_batch);
    char *block = sc_allocate_aligned(1, slots + builder->items.count * sizeof(uint32_t));
    sc_triangle_mesh *mesh = (sc_triangle_mesh *)block;
    *mesh = (sc_triangle_mesh){
        .nodes = (sc_bvh_node *)(block + nodes),
        .batches = (sc_triangle_batch *)(block + batches),
        .slots = (uint32_t *)(block + slots),
        .count = builder->items.count,
        .bounds = builder->bounds,
    };
    return mesh;
}

static void copy_nodes(sc_triangle_mesh *mesh, const sc_bvh_builder *builder) {
    for (uint32_t i = 0; i < builder->nodes.count; i++) {
        mesh->nodes[i] = builder->nodes.items[i];
        for (uint32_t slot = 0; slot < SC_BVH_WIDTH; slot++) {
            uint32_t *child = &mesh->nodes[i].children[slot];
            if (*child == SC_BVH_NONE || !(*child & SC_BVH_LEAF)) continue;
            uint32_t leaf = *child & ~SC_BVH_LEAF;
            *child = SC_BVH_LEAF | (leaf * SC_BATCH + builder->leaves.items[leaf].count - 1);
        }
    }
}

static void fill_batches(sc_triangle_mesh *mesh, const sc_bvh_builder *builder,
                         const sc_triangle_mesh_desc *desc) {
    for (uint32_t i = 0; i < builder->leaves.count; i++) {
        sc_bvh_leaf leaf = builder->leaves.items[i];
        for (uint32_t slot = 0; slot < leaf.count; slot++) {
            uint32_t index = builder->items.items[leaf.first + slot].id;
            sc_triangle triangle = described(desc, index);
            sc_batch_set(&mesh->batches[i], slot, &triangle, index);
            mesh->slots[index] = i * SC_BATCH + slot;
        }
    }
}

sc_triangle_mesh *sc_triangle_mesh_create(const sc_triangle_mesh_desc *desc) {
    SC_ASSERT(desc->triangle_count <= MOST_TRIANGLES, "a mesh of %u triangles; the most is %u",
              desc->triangle_count, MOST_TRIANGLES);
    sc_bvh_builder builder = {0};
    build_hierarchy(&builder, desc);
    sc_triangle_mesh *mesh = allocate(&builder);
    copy_nodes(mesh, &builder);
    fill_batches(mesh, &builder, desc);
    sc_bvh_release(&builder);
    return mesh;
}

void sc_triangle_mesh_destroy(sc_triangle_mesh *mesh) { sc_free_aligned(mesh); }

sc_bounds sc_triangle_mesh_bounds(const sc_triangle_mesh *mesh) { return mesh->bounds; }

sc_triangle sc_triangle_mesh_get(const sc_triangle_mesh *mesh, uint32_t index) {
    SC_ASSERT(index < mesh->count, "triangle %u of a mesh of %u", index, mesh->count);
    return sc_batch_get(&mesh->batches[mesh->slots[index] / SC_BATCH], mesh->slots[index] % SC_BATCH);
}

sc_vec3 sc_triangle_normal(const sc_triangle *triangle) {
    const sc_vec3 *corners = triangle->corners;
    sc_dvec3 area =
        sc_dvec3_cross(sc_dvec3_between(corners[0], corners[1]), sc_dvec3_between(corners[0], corners[2]));
    return sc_dvec3_rounded(sc_dvec3_normalized(area));
}

void sc_triangle_mesh_visit(const sc_triangle_mesh *mesh, sc_bounds box, sc_triangle_visitor *visit,
                            void *context) {
    SC_KERNEL(sc_mesh_visit_within)(mesh, box, visit, context);
}
