// Keeps the records in step with the components. Change marks only say where to look: whether a body has
// changed is decided by comparing it with its memory, so that a restored world decides the same.
#include "base/hash.h"
#include "physics/bodies/state.h"

#include <scoria/level.h>

void sc_list_colliders(const sc_world *world, sc_entity body, sc_indices *colliders) {
    const sc_physics_scene *scene = sc_physics_scene_of(world);
    colliders->count = 0;
    SC_FAMILY(world, member, body) {
        const sc_proxy *solid = sc_proxy_of(scene, member.index);
        if (solid && solid->role == SC_ROLE_BODY && sc_same(solid->owner, body))
            SC_PUSH(*colliders, member.index);
    }
}

#define HASH(hash, value) sc_hash_bytes(hash, &(value), sizeof(value))

// What a collider is and where it sits on its body, in values that moving the body leaves alone.
static uint64_t hash_collider(uint64_t hash, const sc_world *world, const sc_proxy *solid) {
    const sc_shape *shape = &solid->shape;
    struct {
        sc_entity entity;
        sc_layer_filter filter;
        float friction, bounce, radius;
        sc_vec3 scale, center;
        sc_bounds size;
        uint32_t kind, vertex_count;
    } build = {solid->entity, solid->filter, solid->friction,
               solid->bounce, shape->radius, .kind = shape->kind};
    build.scale = sc_read(world, solid->entity, sc_transform)->scale;
    build.center = sc_read(world, solid->entity, sc_collider)->center;
    if (shape->kind == SC_SHAPE_HULL) {
        build.size = shape->hull->bounds;
        build.vertex_count = shape->hull->vertex_count;
    } else if (shape->kind != SC_SHAPE_SPHERE) {
        build.size.max = shape->half_size;
    }
    hash = HASH(hash, build);

    for (sc_entity link = solid->entity; !sc_same(link, solid->owner);) {
        const sc_parent *parent = sc_read(world, link, sc_parent);
        hash = HASH(HASH(hash, parent->position), parent->rotation);
        link = parent->entity;
    }
    return hash;
}

// Returns whether its colliders have changed.
static bool check_build(sc_bodies *bodies, sc_rigid *rigid) {
    sc_body_memory *memory = &rigid->memory;
    sc_list_colliders(bodies->world, memory->entity, &rigid->colliders);
    uint64_t hash = 1;
    SC_ITEMS(index, rigid->colliders) {
        hash = hash_collider(hash, bodies->world, sc_proxy_of(bodies->scene, *index));
        SC_EXTEND(bodies->owners, *index + 1);
        SC_EXTEND(bodies->pages, *index / SC_PAGE + 1);
        bodies->owners.items[*index] = memory->entity.index;
        bodies->pages.items[*index / SC_PAGE].colliders |= sc_bit_of(*index);
    }
    if (hash == memory->build_hash) return false;
    memory->build_hash = hash;
    memory->bulk =
        sc_measure_bulk(bodies->scene, rigid->colliders.items, rigid->colliders.count, memory->pose);
    return true;
}

static void check_body(sc_bodies *bodies, sc_rigid *rigid) {
    sc_body_memory *memory = &rigid->memory;
    sc_pose pose = sc_pose_of(bodies->world, memory->entity);
    bool jolted = memcmp(&pose, &memory->pose, sizeof pose) != 0;
    memory->pose = pose;
    jolted |= check_build(bodies, rigid);
    if (jolted) memory->calm_ticks = 0;

    if (memory->next_asleep == SC_ABSENT) return;
    const sc_body *body = sc_read(bodies->world, memory->entity, sc_body);
    if (jolted || sc_settings_hash(body) != memory->settings_hash) sc_wake_island(bodies, rigid);
}

static void suspect(sc_bodies *bodies, uint32_t index) {
    if (sc_rigid_at(bodies, index)) bodies->pages.items[index / SC_PAGE].suspects |= sc_bit_of(index);
}

// A body that hangs on another entity moves by itself all the same.
static void admit(sc_bodies *bodies, sc_entity entity) {
    sc_admit_body(bodies, entity);
    sc_parent *parent = sc_get(bodies->world, entity, sc_parent);
    if (parent) parent->loose = true;
}

// The types that make up a body.
enum { BODY, TRANSFORM, COLLIDER, PARENT, TRIGGER, APPEARANCE, WATCHED };

static void survey_page(sc_bodies *bodies, const sc_storage *const *storages, uint32_t page) {
    uint64_t members = sc_page_members(storages[BODY], page) & sc_page_members(storages[TRANSFORM], page);
    SC_BITS(bit, bodies->pages.items[page].bodies) {
        sc_rigid *rigid = &bodies->pages.items[page].rigids[bit];
        if (!(members >> bit & 1) || !sc_exists(bodies->world, rigid->memory.entity))
            sc_dismiss_body(bodies, rigid);
    }
    SC_BITS(bit, members & ~bodies->pages.items[page].bodies) {
        admit(bodies, sc_entity_at(bodies->world, page * SC_PAGE + (uint32_t)bit));
    }
    bodies->pages.items[page].suspects |= members;

    // The bodies that its colliders were parts of, and those that they now are.
    SC_BITS(bit, bodies->pages.items[page].colliders)
        suspect(bodies, bodies->owners.items[page * SC_PAGE + bit]);
    bodies->pages.items[page].colliders = 0;
    SC_BITS(bit, sc_page_members(storages[COLLIDER], page) & sc_page_members(storages[PARENT], page)) {
        const sc_proxy *solid = sc_proxy_of(bodies->scene, page * SC_PAGE + (uint32_t)bit);
        if (solid && solid->role == SC_ROLE_BODY) suspect(bodies, solid->owner.index);
    }
}

// Returns whether there is any body to look at.
static bool find_suspects(sc_bodies *bodies) {
    static const sc_type *const types[WATCHED] = {&sc_body_type,   &sc_transform_type, &sc_collider_type,
                                                  &sc_parent_type, &sc_trigger_type,   &sc_appearance_type};
    const sc_storage *storages[WATCHED], *changed[WATCHED];
    uint32_t changed_count = 0;
    for (int i = 0; i < WATCHED; i++) {
        storages[i] = sc_storage_of(bodies->world, types[i]);
        if (sc_any_changed(storages[i], bodies->change_mark)) changed[changed_count++] = storages[i];
    }
    if (bodies->count == 0 && !sc_any_changed(storages[BODY], bodies->change_mark)) return false;

    bool any = false;
    SC_EXTEND(bodies->pages, sc_page_count(bodies->world));
    for (uint32_t page = 0; page < bodies->pages.count; page++) {
        uint32_t i = 0;
        while (i < changed_count && !sc_page_changed(changed[i], page, bodies->change_mark)) i++;
        if (i == changed_count) continue;
        survey_page(bodies, storages, page);
        any = true;
    }
    return any;
}

static void vet_suspects(sc_bodies *bodies) {
    bool moved = false;
    for (uint32_t page = 0; page < bodies->pages.count; page++) {
        SC_BITS(bit, bodies->pages.items[page].suspects & bodies->pages.items[page].bodies) {
            const sc_body_memory *memory = &bodies->pages.items[page].rigids[bit].memory;
            if (!sc_vet_body(bodies->world, memory->entity, memory->pose)) continue;
            sc_place_children(bodies->world, memory->entity);
            moved = true;
        }
    }
    if (moved) sc_update_colliders(bodies->world);
}

void sc_notice_changes(sc_bodies *bodies) {
    if (!find_suspects(bodies)) return;
    vet_suspects(bodies);
    for (uint32_t page = 0; page < bodies->pages.count; page++) {
        SC_BITS(bit, bodies->pages.items[page].suspects & bodies->pages.items[page].bodies) {
            check_body(bodies, &bodies->pages.items[page].rigids[bit]);
        }
        bodies->pages.items[page].suspects = 0;
    }
}
