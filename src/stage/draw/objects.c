// Keeps the render objects in step with the world: their instance data, bounds, tints and deformations.
#include "stage/draw/objects.h"

#include "stage/colors.h"

#include <scoria/physics/water.h>
#include <scoria/stage.h>

void sc_objects_release(sc_objects *objects, sc_gfx *gfx) {
    SC_RELEASE(objects->all);
    SC_RELEASE(objects->instances);
    SC_RELEASE(objects->pages);
    SC_RELEASE(objects->offsets);
    SC_RELEASE(objects->kinds);
    SC_RELEASE(objects->colored);
    sc_map_release(&objects->kind_places);
    sc_data_texture_release(&objects->deformations, gfx);
}

static uint32_t kind_of(sc_objects *objects, sc_gpu_assets *assets, sc_asset mesh, sc_asset material,
                        sc_draw_geometry geometry, bool is_water) {
    uint64_t key =
        sc_hash_word(sc_hash_word(sc_scramble(mesh.name.hash), material.name.hash), 2 * geometry + is_water);
    uint32_t place = sc_map_get(&objects->kind_places, key);
    if (place != SC_ABSENT) return place;

    sc_object_kind kind = {.mesh = sc_gpu_mesh_of(assets, mesh), .geometry = geometry};
    sc_bounds bounds = kind.mesh->source->bounds;
    kind.reach = sc_length(sc_vec3_max(sc_vec3_abs(bounds.min), sc_vec3_abs(bounds.max)));
    if (material.name.hash) kind.material = sc_gpu_material_of(assets, material);
    if (is_water && kind.mesh->surface_count) {
        sc_gpu_material *water = sc_water_material_of(
            assets, material.name.hash ? material : kind.mesh->source->surfaces[0].material);
        if (water) kind.material = water;
    }
    for (uint32_t i = 0; i < kind.mesh->surface_count; i++) {
        kind.has_blended_surfaces |= sc_material_for(&kind, i)->blends;
        kind.glows |= sc_material_for(&kind, i)->glows;
    }
    place = objects->kinds.count;
    sc_map_set(&objects->kind_places, key, place);
    SC_PUSH(objects->kinds, kind);
    kind.mirrored = true;
    SC_PUSH(objects->kinds, kind);
    return place;
}

static void clear_colors(sc_mesh_instance *instance) {
    sc_pack_color(instance->tint, sc_brightened(SC_WHITE, 1.0f / SC_BRIGHTEST_TINT));
    memset(instance->flash, 0, sizeof instance->flash);
}

static void tint_instance(sc_mesh_instance *instance, sc_color color) {
    sc_pack_color(instance->tint, sc_tinted(sc_unpack_color(instance->tint), color));
}

static void set_mirroring(sc_object *object, sc_vec3 scale) {
    object->kind = (object->kind & ~1u) | (scale.x * scale.y * scale.z < 0);
}

// `local` is around the mesh, before it is scaled.
static void place_within(sc_objects *objects, uint32_t index, sc_placement placement, sc_bounds local) {
    sc_object *object = &objects->all.items[index];
    sc_vec3 center = sc_times(sc_bounds_center(local), placement.scale);
    objects->instances.items[index].placement = placement;
    object->bounds.center = sc_plus(placement.position, sc_rotate(placement.rotation, center));
    object->bounds.radius = sc_length(sc_times(sc_bounds_half_size(local), placement.scale));
    set_mirroring(object, placement.scale);
}

static void place_entity(sc_objects *objects, uint32_t index, sc_placement placement) {
    const sc_object_kind *kind = &objects->kinds.items[objects->all.items[index].kind];
    placement.position =
        sc_plus(placement.position, sc_rotate(placement.rotation, objects->offsets.items[index]));
    place_within(objects, index, placement, kind->mesh->source->bounds);
}

// The fast path for a moving entity with no offset: its bounds are a sphere about its origin.
static void place_moving_entity(sc_objects *objects, uint32_t index, const sc_interpolator *interpolator) {
    sc_object *object = &objects->all.items[index];
    sc_placement *placement = &objects->instances.items[index].placement;
    sc_blend_tick_poses(&interpolator->poses.items[index], interpolator->fraction, placement);
    sc_vec3 size = sc_vec3_abs(placement->scale);
    object->bounds = (sc_sphere){placement->position, objects->kinds.items[object->kind].reach *
                                                          sc_max(size.x, sc_max(size.y, size.z))};
    set_mirroring(object, placement->scale);
}

// ---- Entities

static void drop_loose_objects(sc_objects *objects) {
    objects->all.count = objects->instances.count = sc_entity_objects(objects);
}

static void make_room(sc_objects *objects, uint32_t page_count) {
    drop_loose_objects(objects);
    SC_EXTEND(objects->pages, page_count);
    SC_EXTEND(objects->offsets, sc_entity_objects(objects));
    for (uint32_t index = objects->all.count; index < sc_entity_objects(objects); index++) {
        SC_PUSH(objects->all, (sc_object){.owner = index});
        SC_PUSH(objects->instances, (sc_mesh_instance){0});
        clear_colors(&SC_LAST(objects->instances));
    }
}

void sc_objects_follow(sc_objects *objects, sc_interpolator *interpolator, sc_gpu_assets *assets,
                       const sc_world *world, uint64_t mark) {
    const sc_storage *appearances = sc_storage_of(world, &sc_appearance_type);
    const sc_storage *waters = sc_storage_of(world, &sc_water_type);
    make_room(objects, interpolator->pages.count);
    for (uint32_t page = 0; page < objects->pages.count; page++) {
        if (!sc_page_changed(appearances, page, mark) && !sc_page_changed(waters, page, mark)) continue;
        uint64_t has_mesh = 0, has_offset = 0;
        SC_BITS(bit, sc_page_members(appearances, page)) {
            sc_entity entity = sc_entity_at(world, page * SC_PAGE + (uint32_t)bit);
            const sc_appearance *appearance = sc_storage_read(appearances, entity);
            if (appearance->hidden || !appearance->mesh.name.hash) continue;
            objects->all.items[entity.index].kind =
                kind_of(objects, assets, appearance->mesh, appearance->material, SC_RIGID_MESH,
                        sc_page_members(waters, page) >> bit & 1);
            objects->offsets.items[entity.index] = appearance->offset;
            if (!sc_vec3_equal(appearance->offset, sc_splat(0))) has_offset |= sc_bit_of(entity.index);
            has_mesh |= sc_bit_of(entity.index);
        }
        objects->pages.items[page].has_mesh = has_mesh;
        objects->pages.items[page].has_offset = has_offset;
        interpolator->pages.items[page].stale |= has_mesh;
    }
}

static void mark_invisible_families(sc_objects *objects, const sc_world *world) {
    SC_EACH(world, entity, &sc_visible_type) {
        if (sc_read(world, entity, sc_visible)->shown) continue;
        SC_FAMILY(world, member, entity) {
            if (member.index >= sc_entity_objects(objects)) continue;
            objects->pages.items[member.index / SC_PAGE].invisible |= sc_bit_of(member.index);
        }
    }
}

void sc_objects_begin_frame(sc_objects *objects, sc_interpolator *interpolator, const sc_world *world) {
    drop_loose_objects(objects);
    objects->deformations.values.count = 0;
    SC_ITEMS(index, objects->colored) clear_colors(&objects->instances.items[*index]);
    objects->colored.count = 0;

    for (uint32_t number = 0; number < objects->pages.count; number++) {
        sc_object_page *page = &objects->pages.items[number];
        sc_interpolator_page *moves = &interpolator->pages.items[number];
        uint64_t changed = (moves->moving | moves->stale) & moves->present & page->has_mesh;
        uint64_t quick = changed & moves->moving & ~page->has_offset;
        SC_BITS(bit, quick) place_moving_entity(objects, number * SC_PAGE + (uint32_t)bit, interpolator);
        SC_BITS(bit, changed & ~quick) {
            uint32_t index = number * SC_PAGE + (uint32_t)bit;
            place_entity(objects, index, sc_interpolator_shown(interpolator, index));
        }
        *page = (sc_object_page){.has_mesh = page->has_mesh,
                                 .has_offset = page->has_offset,
                                 .concealed = ~moves->present,
                                 .placed = moves->stale};
        moves->stale = 0;
    }
    mark_invisible_families(objects, world);
}

void sc_objects_conceal(sc_objects *objects, uint32_t index) {
    objects->pages.items[index / SC_PAGE].concealed |= sc_bit_of(index);
}

void sc_objects_tint(sc_objects *objects, uint32_t index, sc_color color) {
    tint_instance(&objects->instances.items[index], color);
    SC_PUSH(objects->colored, index);
}

void sc_objects_flash(sc_objects *objects, uint32_t index, sc_color color) {
    sc_pack_color(objects->instances.items[index].flash, color);
    SC_PUSH(objects->colored, index);
}

// ---- Loose meshes

// Writes the deformation as shaders/mesh.vert reads it, and returns bounds that hold the deformed mesh.
static sc_bounds deform(sc_data_texture *table, const sc_gpu_mesh *mesh, const sc_loose_mesh *loose) {
    const sc_mesh *source = mesh->source;
    uint32_t joint_count = source->influences ? loose->joint_count : 0;
    uint32_t morph_counter = table->values.count + 1;
    sc_data_texture_push(table, sc_v3((float)joint_count, 0, 0), 0);
    for (uint32_t i = 0; i < joint_count; i++) {
        sc_mat3 rows = sc_mat3_transposed(loose->joints[i].linear);
        sc_data_texture_push(table, rows.x, loose->joints[i].position.x);
        sc_data_texture_push(table, rows.y, loose->joints[i].position.y);
        sc_data_texture_push(table, rows.z, loose->joints[i].position.z);
    }

    sc_bounds morphed = source->bounds;
    for (uint32_t i = 0; loose->weights && mesh->morph_reaches && i < source->morph_count; i++) {
        if (loose->weights[i] == 0) continue;
        sc_data_texture_push(table, sc_v3((float)(2 * i * source->vertex_count), loose->weights[i], 0), 0);
        table->values.items[morph_counter]++;
        morphed = sc_bounds_grown(morphed, sc_abs(loose->weights[i]) * mesh->morph_reaches[i]);
    }

    // A skinned vertex lies between the places that its joints would take it to.
    sc_bounds skinned = joint_count ? SC_NO_BOUNDS : morphed;
    for (uint32_t i = 0; i < joint_count; i++)
        skinned = sc_bounds_union(skinned, sc_bounds_placed(morphed, loose->joints[i]));
    return skinned;
}

void sc_objects_add(sc_objects *objects, sc_gpu_assets *assets, const sc_loose_mesh *loose) {
    uint32_t owner = loose->owner.index < sc_entity_objects(objects) ? loose->owner.index : 0;
    const sc_gpu_mesh *mesh = sc_gpu_mesh_of(assets, loose->mesh);
    if (!mesh->surface_count || sc_object_is_invisible(objects, owner)) return;

    uint32_t start = objects->deformations.values.count / 4;
    size_t end = start + 1 + (size_t)3 * loose->joint_count + mesh->source->morph_count;
    bool deformed = mesh->influences.size && (loose->joint_count || loose->weights) &&
                    end <= sc_data_texture_limit(assets->gfx);
    uint32_t kind = kind_of(objects, assets, loose->mesh, loose->material,
                            deformed ? SC_DEFORMED_MESH : SC_RIGID_MESH, false);
    SC_PUSH(objects->all, (sc_object){.kind = kind, .owner = owner});
    SC_PUSH(objects->instances, (sc_mesh_instance){.deformation = (float)start});
    clear_colors(&SC_LAST(objects->instances));
    tint_instance(&SC_LAST(objects->instances), sc_color_or(loose->tint, SC_WHITE));
    sc_bounds local = deformed ? deform(&objects->deformations, mesh, loose) : mesh->source->bounds;
    place_within(objects, objects->all.count - 1, loose->placement, local);
}

sc_gfx_binding sc_objects_finish_frame(sc_objects *objects, sc_gfx *gfx) {
    for (uint32_t i = sc_entity_objects(objects); i < objects->all.count; i++) {
        if (objects->all.items[i].owner == 0) continue; // it keeps its own tint
        const sc_mesh_instance *owner = &objects->instances.items[objects->all.items[i].owner];
        memcpy(objects->instances.items[i].tint, owner->tint, sizeof owner->tint);
        memcpy(objects->instances.items[i].flash, owner->flash, sizeof owner->flash);
    }
    return sc_data_texture_send(&objects->deformations, gfx);
}
