// Objects are the meshes to draw. There is one for each entity index, which is kept from frame to frame so
// that what stands still costs next to nothing; those that code adds for one frame follow them.
#pragma once

#include "stage/draw/assets.h"
#include "stage/draw/interpolation.h"

// Objects of one kind are drawn together, as instances.
typedef struct sc_object_kind {
    const sc_gpu_mesh *mesh;
    sc_gpu_material *material; // in place of the mesh's own, or NULL
    sc_draw_geometry geometry;
    float reach;   // of the mesh from its origin
    bool mirrored; // each kind has a mirrored twin at the next index
    bool has_blended_surfaces, glows;
} sc_object_kind;

typedef struct sc_object {
    sc_sphere bounds;
    uint32_t kind;
    uint32_t owner; // the index of the entity whose colours and visibility it shares; its own, for an entity
} sc_object;

// A bit for each object of a page.
typedef struct sc_object_page {
    uint64_t has_mesh; // an appearance that is not hidden
    uint64_t has_offset;
    uint64_t invisible, concealed; // in this frame
    uint64_t placed;               // entities whose pose or mesh may have changed for this frame
} sc_object_page;

// Starts as {.deformations.format = SC_GFX_RGBA32F}.
typedef struct sc_objects {
    SC_ARRAY(sc_object) all;
    SC_ARRAY(sc_mesh_instance) instances; // one for each object
    SC_ARRAY(sc_object_page) pages;       // of the entities' objects alone
    SC_ARRAY(sc_vec3) offsets;            // likewise

    SC_ARRAY(sc_object_kind) kinds;
    sc_map kind_places;

    SC_ARRAY(uint32_t) colored; // objects that are tinted or flashed in this frame
    sc_data_texture deformations;
} sc_objects;

// A mesh for one frame.
typedef struct sc_loose_mesh {
    sc_asset mesh;
    sc_asset material; // optional, like all below but the placement
    sc_placement placement;
    sc_entity owner; // whose tint, flash and visibility it shares
    sc_color tint;   // for a mesh with no owner

    const sc_affine *joints; // for each joint of its skin: from the mesh at rest to before the placement
    uint32_t joint_count;
    const float *weights; // one for each of the mesh's morphs
} sc_loose_mesh;

void sc_objects_release(sc_objects *objects, sc_gfx *gfx);

// Reads the appearances that changed since `mark`. Call it after sc_interpolator_follow for the same tick.
void sc_objects_follow(sc_objects *objects, sc_interpolator *interpolator, sc_gpu_assets *assets,
                       const sc_world *world, uint64_t mark);

// Forgets the last frame's additions, and puts what moves where this frame shows it.
void sc_objects_begin_frame(sc_objects *objects, sc_interpolator *interpolator, const sc_world *world);

// Each of these changes lasts for this frame.
void sc_objects_add(sc_objects *objects, sc_gpu_assets *assets, const sc_loose_mesh *loose);
void sc_objects_conceal(sc_objects *objects, uint32_t index);
void sc_objects_tint(sc_objects *objects, uint32_t index, sc_color color);
void sc_objects_flash(sc_objects *objects, uint32_t index, sc_color color); // its alpha says how strongly

// Call once nothing more will be added. Uploads the deformations, and returns their binding.
sc_gfx_binding sc_objects_finish_frame(sc_objects *objects, sc_gfx *gfx);

static inline uint32_t sc_entity_objects(const sc_objects *objects) { return objects->pages.count * SC_PAGE; }

static inline bool sc_object_is_invisible(const sc_objects *objects, uint32_t index) {
    return objects->pages.items[index / SC_PAGE].invisible >> index % SC_PAGE & 1;
}

// Whether an entity's own mesh is drawn in this frame.
static inline bool sc_object_is_drawn(const sc_objects *objects, uint32_t index) {
    const sc_object_page *page = &objects->pages.items[index / SC_PAGE];
    return (page->has_mesh & ~(page->invisible | page->concealed)) >> index % SC_PAGE & 1;
}

static inline sc_gpu_material *sc_material_for(const sc_object_kind *kind, uint32_t surface) {
    return kind->material ? kind->material : kind->mesh->surfaces[surface].material;
}
