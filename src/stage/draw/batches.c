// Frustum culling and instanced batching: opaque objects by kind, then transparent ones sorted by depth.
#include "stage/draw/batches.h"

#include "base/sort.h"

#define QUAD_BIT (1u << 31) // marks an index in `ordered` as a quad's

void sc_batches_release(sc_batches *batches) {
    SC_RELEASE(batches->hidden);
    SC_RELEASE(batches->seen);
    SC_RELEASE(batches->starts);
    SC_RELEASE(batches->kinds);
    SC_RELEASE(batches->ordered);
    SC_RELEASE(batches->scratch);
    SC_RELEASE(batches->instances);
    SC_RELEASE(batches->quad_instances);
}

static void set_hidden(sc_batches *batches, const sc_objects *objects, const sc_world *world, sc_entity root,
                       bool hidden) {
    SC_FAMILY(world, member, root) {
        if (member.index >= sc_entity_objects(objects)) continue;
        uint64_t *word = &batches->hidden.items[member.index / SC_PAGE];
        *word = hidden ? *word | sc_bit_of(member.index) : *word & ~sc_bit_of(member.index);
    }
}

void sc_batches_hide(sc_batches *batches, const sc_objects *objects, const sc_world *world,
                     sc_entity entity) {
    batches->hidden.count = 0;
    SC_EXTEND(batches->hidden, objects->pages.count);
    set_hidden(batches, objects, world, entity, true);
}

void sc_batches_show(sc_batches *batches, const sc_objects *objects, const sc_world *world,
                     sc_entity entity) {
    set_hidden(batches, objects, world, entity, false);
}

static bool is_hidden(const sc_batches *batches, uint32_t owner) {
    return owner / SC_PAGE < batches->hidden.count &&
           batches->hidden.items[owner / SC_PAGE] >> owner % SC_PAGE & 1;
}

// ---- Calls

static void use_material(sc_draw_context *context, sc_gpu_material *material, sc_draw_geometry geometry,
                         bool blended) {
    sc_gfx_draw_call *call = &context->call;
    if (context->pass != SC_COLOR_PASS) {
        call->pipeline = (material->cut_out ? context->pipelines->cutout_shadow
                                            : context->pipelines->solid_shadow)[geometry];
    } else {
        const sc_scene_pipeline *pipelines = blended ? material->blended->blended : material->solid->solid;
        call->pipeline = pipelines[geometry].by_sampling[context->multisampled];
    }
    // A wall with one face blocks light from either side.
    call->cull_back = !material->double_sided && context->pass != SC_SHADOW_PASS;

    if (material->frame != context->frame) {
        material->streamed = sc_gfx_stream(context->gfx, &material->uniforms, sizeof material->uniforms);
        material->frame = context->frame;
    }
    call->uniforms[SC_MATERIAL_UNIFORMS] = material->streamed;
    for (int map = 0; map < SC_MATERIAL_MAPS; map++) {
        call->textures[map] = material->maps[map];
        if (context->unfiltered) call->textures[map].filter = SC_GFX_NEAREST;
    }
    if (material->is_water) call->textures[SC_COLOR_MAP] = context->scene_depth;
}

static void draw_filter(const sc_draw_context *context, const sc_gpu_material *material,
                        sc_draw_geometry geometry) {
    sc_gfx_draw_call call = context->call;
    call.pipeline = material->filter->blended[geometry].by_sampling[context->multisampled];
    sc_gfx_draw(context->gfx, &call);
}

static sc_gfx_slice part_of(sc_gfx_slice all, uint32_t first, uint32_t count, uint32_t size) {
    return (sc_gfx_slice){all.buffer, all.offset + first * size, count * size};
}

typedef enum surface_choice { SOLID_SURFACES, BLENDED_SURFACES, ALL_SURFACES_BLENDED } surface_choice;

static void draw_kind(sc_draw_context *context, const sc_object_kind *kind, sc_gfx_slice instances,
                      surface_choice choice) {
    sc_gfx_draw_call *call = &context->call;
    const sc_gpu_mesh *mesh = kind->mesh;
    call->vertices[SC_VERTEX_SLOT] = mesh->vertices;
    call->vertices[SC_INSTANCE_SLOT] = instances;
    call->vertices[SC_INFLUENCE_SLOT] = mesh->influences;
    call->textures[SC_MORPH_TABLE] = mesh->morphs;
    call->instances = instances.size / sizeof(sc_mesh_instance);
    call->mirrored = kind->mirrored;
    for (uint32_t i = 0; i < mesh->surface_count; i++) {
        sc_gpu_material *material = sc_material_for(kind, i);
        if (choice != ALL_SURFACES_BLENDED && material->blends != (choice == BLENDED_SURFACES)) continue;
        use_material(context, material, kind->geometry, choice != SOLID_SURFACES);
        call->indices = mesh->surfaces[i].indices;
        call->count = call->indices.size / sizeof(uint32_t);
        if (material->filter) draw_filter(context, material, kind->geometry);
        sc_gfx_draw(context->gfx, call);
    }
}

static void draw_quads(sc_draw_context *context, sc_gpu_material *material, sc_gfx_slice instances) {
    sc_gfx_draw_call *call = &context->call;
    use_material(context, material, SC_QUADS, material->blends);
    call->vertices[0] = instances;
    call->indices = (sc_gfx_slice){0};
    call->count = 6;
    call->instances = instances.size / sizeof(sc_quad_instance);
    call->mirrored = false;
    sc_gfx_draw(context->gfx, call);
}

// ---- Solid objects

// Keys for `ordered`: first cut-out quads by material, then decals, then water, then the rest from far to
// near.
static uint32_t cutout_key(const sc_gpu_material *material) {
    return (uint32_t)(sc_scramble((uintptr_t)material) >> 34);
}
static const uint32_t DECAL_KEY = 1u << 30, WATER_KEY = (1u << 30) + 1;

static uint32_t depth_key(const sc_projection *projection, sc_vec3 point) {
    float depth = sc_max(sc_projection_local(projection, point).z, 0);
    uint32_t bits; // which rise with a positive float's value
    memcpy(&bits, &depth, sizeof bits);
    return UINT32_MAX - bits;
}

static bool is_faded(const sc_objects *objects, uint32_t index) {
    bool may_be_tinted = objects->colored.count || index >= sc_entity_objects(objects);
    return may_be_tinted && objects->instances.items[index].tint[3] < UINT16_MAX;
}

SC_INLINE void consider(sc_batches *batches, const sc_objects *objects, const sc_projection *projection,
                        const sc_frustum *frustum, uint32_t index) {
    const sc_object *object = &objects->all.items[index];
    if (!sc_frustum_touches(frustum, object->bounds)) return;
    bool faded = is_faded(objects, index);
    if (faded || objects->kinds.items[object->kind].has_blended_surfaces) {
        const sc_gpu_material *material = objects->kinds.items[object->kind].material;
        uint32_t key =
            material && material->is_water ? WATER_KEY : depth_key(projection, object->bounds.center);
        SC_PUSH(batches->ordered, (uint64_t)key << 32 | index);
    }
    if (faded) return;
    batches->seen.items[batches->seen.count++] = index;
    batches->starts.items[object->kind + 1]++;
}

static void start_culling(sc_batches *batches, const sc_objects *objects) {
    batches->seen.count = batches->ordered.count = batches->starts.count = 0;
    SC_RESERVE(batches->seen, objects->all.count);
    SC_EXTEND(batches->starts, objects->kinds.count + 1);
}

// Leaves each kind's count in `starts`, one place after its own.
static void cull(sc_batches *batches, const sc_objects *objects, const sc_projection *projection) {
    sc_frustum frustum = sc_projection_frustum(projection);
    start_culling(batches, objects);
    for (uint32_t number = 0; number < objects->pages.count; number++) {
        const sc_object_page *page = &objects->pages.items[number];
        SC_BITS(bit, page->has_mesh & ~(page->invisible | page->concealed | batches->hidden.items[number])) {
            consider(batches, objects, projection, &frustum, number * SC_PAGE + (uint32_t)bit);
        }
    }
    for (uint32_t index = sc_entity_objects(objects); index < objects->all.count; index++) {
        if (!is_hidden(batches, objects->all.items[index].owner))
            consider(batches, objects, projection, &frustum, index);
    }
}

bool sc_cull_listed(sc_batches *batches, const sc_objects *objects, const uint32_t *indices, uint32_t count,
                    const sc_projection *projection) {
    sc_frustum frustum = sc_projection_frustum(projection);
    start_culling(batches, objects);
    for (uint32_t i = 0; i < count; i++) {
        if (!is_hidden(batches, objects->all.items[indices[i]].owner))
            consider(batches, objects, projection, &frustum, indices[i]);
    }
    return batches->seen.count > 0;
}

void sc_bind_depth_view(sc_draw_context *context, const sc_projection *projection) {
    sc_view_uniforms view = {.to_clip = sc_projection_matrix(projection, projection->eye),
                             .eye = projection->eye};
    context->call.uniforms[SC_VIEW_UNIFORMS] = sc_gfx_stream(context->gfx, &view, sizeof view);
}

void sc_draw_solid_objects(sc_batches *batches, sc_draw_context *context, const sc_objects *objects,
                           const sc_projection *projection) {
    cull(batches, objects, projection);
    sc_draw_culled(batches, context, objects);
}

// Lists the kinds in view, small meshes first. Those mostly stand in front of the large ones, whose hidden
// pixels are then never shaded.
static void order_kinds(sc_batches *batches, const sc_objects *objects) {
    const uint32_t *ends = batches->starts.items;
    batches->kinds.count = 0;
    for (uint32_t kind = 0, first = 0; kind < objects->kinds.count; first = ends[kind++]) {
        if (ends[kind] == first) continue;
        uint32_t bits; // which rise with a positive float's value
        memcpy(&bits, &objects->kinds.items[kind].reach, sizeof bits);
        SC_PUSH(batches->kinds, (uint64_t)bits << 32 | kind);
    }
    SC_RESERVE(batches->scratch, batches->kinds.count);
    sc_sort_words(batches->kinds.items, batches->kinds.count, batches->scratch.items);
}

void sc_draw_culled(sc_batches *batches, sc_draw_context *context, const sc_objects *objects) {
    uint32_t count = batches->seen.count, *starts = batches->starts.items;
    if (!count) return;

    // A counting sort by kind. Filling a kind's place moves its start on to its end.
    for (uint32_t kind = 1; kind <= objects->kinds.count; kind++) starts[kind] += starts[kind - 1];
    sc_gfx_slice all;
    sc_mesh_instance *sorted = sc_gfx_open_stream(context->gfx, count * sizeof *sorted, &all);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t index = batches->seen.items[i];
        uint32_t place = starts[objects->all.items[index].kind]++;
        sorted[place] = objects->instances.items[index];
        // The writes go to too many runs for the hardware prefetcher to follow.
        __builtin_prefetch(&sorted[SC_MIN(place + 4, count - 1)], 1);
    }
    sc_gfx_close_stream(context->gfx, all);
    order_kinds(batches, objects);
    SC_ITEMS(word, batches->kinds) {
        uint32_t kind = (uint32_t)*word, first = kind ? starts[kind - 1] : 0;
        draw_kind(context, &objects->kinds.items[kind],
                  part_of(all, first, starts[kind] - first, sizeof(sc_mesh_instance)), SOLID_SURFACES);
    }
}

// ---- What is drawn in order

static void order_quads(sc_batches *batches, const sc_quads *quads, uint32_t view,
                        const sc_projection *projection) {
    sc_frustum frustum = sc_projection_frustum(projection);
    for (uint32_t i = 0; i < quads->count; i++) {
        const sc_listed_quad *quad = &quads->items[i];
        if (quad->view && quad->view != view) continue;
        const sc_quad_instance *instance = &quad->instance;
        sc_sphere bounds = {instance->center, sc_length(instance->right) + sc_length(instance->up)};
        if (is_hidden(batches, quad->owner) || !sc_frustum_touches(&frustum, bounds)) continue;

        bool is_decal = instance->alignment == SC_QUAD_DECAL || instance->alignment == SC_QUAD_DECAL_TRIANGLE;
        uint32_t key = is_decal ? DECAL_KEY : depth_key(projection, instance->center);
        if (!quad->material->blends) key = cutout_key(quad->material);
        SC_PUSH(batches->ordered, (uint64_t)key << 32 | QUAD_BIT | i);
    }
}

static bool drawn_alike(const sc_objects *objects, const sc_quads *quads, uint32_t a, uint32_t b) {
    if ((a ^ b) & QUAD_BIT) return false;
    if (a & QUAD_BIT) return quads->items[a ^ QUAD_BIT].material == quads->items[b ^ QUAD_BIT].material;
    return objects->all.items[a].kind == objects->all.items[b].kind &&
           is_faded(objects, a) == is_faded(objects, b);
}

static sc_gfx_slice stream_any(sc_gfx *gfx, const void *data, size_t size) {
    return size ? sc_gfx_stream(gfx, data, size) : (sc_gfx_slice){0};
}

void sc_draw_ordered(sc_batches *batches, sc_draw_context *context, const sc_objects *objects,
                     const sc_quads *quads, const sc_projection *projection) {
    order_quads(batches, quads, context->view, projection);
    uint32_t count = batches->ordered.count;
    if (!count) return;
    SC_RESERVE(batches->scratch, count);
    sc_sort_words(batches->ordered.items, count, batches->scratch.items);

    batches->instances.count = batches->quad_instances.count = 0;
    SC_ITEMS(word, batches->ordered) {
        uint32_t index = (uint32_t)*word;
        if (index & QUAD_BIT) {
            SC_PUSH(batches->quad_instances, quads->items[index ^ QUAD_BIT].instance);
        } else {
            SC_PUSH(batches->instances, objects->instances.items[index]);
        }
    }
    const uint32_t mesh_size = sizeof(sc_mesh_instance), quad_size = sizeof(sc_quad_instance);
    sc_gfx_slice all_meshes =
        stream_any(context->gfx, batches->instances.items, batches->instances.count * mesh_size);
    sc_gfx_slice all_quads =
        stream_any(context->gfx, batches->quad_instances.items, batches->quad_instances.count * quad_size);

    for (uint32_t meshes_drawn = 0, quads_drawn = 0; meshes_drawn + quads_drawn < count;) {
        const uint64_t *next = &batches->ordered.items[meshes_drawn + quads_drawn];
        uint32_t index = (uint32_t)*next, run = 1;
        while (meshes_drawn + quads_drawn + run < count &&
               drawn_alike(objects, quads, index, (uint32_t)next[run]))
            run++;
        if (index & QUAD_BIT) {
            draw_quads(context, quads->items[index ^ QUAD_BIT].material,
                       part_of(all_quads, quads_drawn, run, quad_size));
            quads_drawn += run;
        } else {
            draw_kind(context, &objects->kinds.items[objects->all.items[index].kind],
                      part_of(all_meshes, meshes_drawn, run, mesh_size),
                      is_faded(objects, index) ? ALL_SURFACES_BLENDED : BLENDED_SURFACES);
            meshes_drawn += run;
        }
    }
}
