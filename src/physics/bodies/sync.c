// Keeps the bodies' records in step with their components, and validates what the game wrote. Change marks
// only say where to look: whether a body has changed is decided by comparing it with its stored state, so
// that a restored world decides the same.
#include "base/hash.h"
#include "physics/joints/joints.h"
#include "physics/validate.h"

#include <scoria/level.h>

static void list_colliders(const sc_world *world, sc_entity body, sc_entity_indices *colliders) {
    const sc_physics_scene *scene = sc_physics_scene_of(world);
    colliders->count = 0;
    SC_FAMILY(world, member, body) {
        const sc_proxy *proxy = sc_proxy_of(scene, member.index);
        if (proxy && proxy->role == SC_ROLE_BODY && sc_same(proxy->owner, body))
            SC_PUSH(*colliders, member.index);
    }
}

#define HASH(hash, value) sc_hash_bytes(hash, &(value), sizeof(value))

// Hashes a collider's shape, material and place on its body: values that moving the body leaves alone.
static uint64_t hash_collider(const sc_world *world, const sc_proxy *proxy) {
    const sc_shape *shape = &proxy->shape;
    struct {
        sc_entity entity;
        sc_layer_filter filter;
        float friction, restitution, radius;
        sc_vec3 scale, center;
        sc_bounds size;
        uint32_t kind, vertex_count;
    } build = {proxy->entity,      proxy->filter, proxy->friction,
               proxy->restitution, shape->radius, .kind = shape->kind};
    build.scale = sc_read(world, proxy->entity, sc_transform)->scale;
    build.center = sc_read(world, proxy->entity, sc_collider)->center;
    if (shape->kind == SC_SHAPE_HULL) {
        build.size = shape->hull->bounds;
        build.vertex_count = shape->hull->vertex_count;
    } else if (shape->kind == SC_SHAPE_COMPOUND) {
        build.size = shape->compound->bounds;
        build.vertex_count = shape->compound->count;
    } else if (shape->kind != SC_SHAPE_SPHERE) {
        build.size.max = shape->half_size;
    }
    uint64_t hash = HASH(0, build);

    for (sc_entity link = proxy->entity; !sc_same(link, proxy->owner);) {
        const sc_parent *parent = sc_read(world, link, sc_parent);
        hash = HASH(HASH(hash, parent->position), parent->rotation);
        link = parent->entity;
    }
    return hash;
}

static uint64_t hash_of_part(const sc_bodies *bodies, sc_body_record *record, const sc_proxy *proxy) {
    if (!sc_same(proxy->entity, proxy->owner)) return hash_collider(bodies->world, proxy);
    if (record->own_revision != proxy->revision) record->own_hash = hash_collider(bodies->world, proxy);
    record->own_revision = proxy->revision;
    return record->own_hash;
}

// Computes the mass properties again if the body's colliders have changed, and returns whether they have.
static bool check_colliders(sc_bodies *bodies, sc_body_record *record) {
    sc_body_memory *memory = &record->memory;
    list_colliders(bodies->world, memory->entity, &record->colliders);
    uint64_t hash = 1;
    record->piece_count = 0;
    SC_ITEMS(index, record->colliders) {
        record->piece_count += sc_piece_count(&sc_proxy_of(bodies->scene, *index)->shape);
        hash = sc_hash_word(hash, hash_of_part(bodies, record, sc_proxy_of(bodies->scene, *index)));
        SC_EXTEND(bodies->owners, *index + 1);
        SC_EXTEND(bodies->pages, *index / SC_PAGE + 1);
        bodies->owners.items[*index] = memory->entity.index;
        bodies->pages.items[*index / SC_PAGE].colliders |= sc_bit_of(*index);
    }
    const sc_body *body = sc_read(bodies->world, memory->entity, sc_body);
    if (sc_length_squared(body->center_shift) + body->inertia.x > 0)
        hash = HASH(HASH(HASH(HASH(hash, body->center_shift), body->inertia), body->mass), body->density);
    if (hash == memory->colliders_hash) return false;
    memory->colliders_hash = hash;
    bodies->shapes.count = 0;
    SC_ITEMS(index, record->colliders) SC_PUSH(bodies->shapes, sc_proxy_of(bodies->scene, *index)->shape);
    memory->mass_properties =
        sc_compute_mass_properties(bodies->shapes.items, bodies->shapes.count, memory->pose);
    sc_override_mass_properties(&memory->mass_properties, body);
    return true;
}

static void check_body(sc_bodies *bodies, sc_body_record *record) {
    sc_body_memory *memory = &record->memory;
    sc_pose pose = sc_pose_of(bodies->world, memory->entity);
    bool jolted = memcmp(&pose, &memory->pose, sizeof pose) != 0;
    if (jolted) sc_note_displaced(bodies, memory);
    memory->pose = pose;
    jolted |= check_colliders(bodies, record);
    if (jolted) memory->calm_ticks = 0;

    if (memory->next_asleep == SC_ABSENT) return;
    const sc_body *body = sc_read(bodies->world, memory->entity, sc_body);
    if (jolted || sc_body_settings_hash(body) != memory->settings_hash) sc_wake_island(bodies, record);
}

static void mark_dirty(sc_bodies *bodies, uint32_t index) {
    if (sc_body_record_at(bodies, index)) bodies->pages.items[index / SC_PAGE].dirty |= sc_bit_of(index);
}

// A body is simulated in world space even if it has a parent, so its attachment becomes loose.
static void add_record(sc_bodies *bodies, sc_entity entity) {
    sc_add_body_record(bodies, entity);
    sc_parent *parent = sc_get(bodies->world, entity, sc_parent);
    if (parent) parent->loose = true;
}

// The types that make up a body.
enum { BODY, TRANSFORM, COLLIDER, PARENT, TRIGGER, APPEARANCE, WATCHED };

static void scan_page(sc_bodies *bodies, const sc_storage *const *storages, uint32_t page) {
    uint64_t members = sc_page_members(storages[BODY], page) & sc_page_members(storages[TRANSFORM], page);
    SC_BITS(bit, bodies->pages.items[page].bodies) {
        sc_body_record *record = &bodies->pages.items[page].records[bit];
        if (!(members >> bit & 1) || !sc_exists(bodies->world, record->memory.entity))
            sc_remove_body_record(bodies, record);
    }
    SC_BITS(bit, members & ~bodies->pages.items[page].bodies) {
        add_record(bodies, sc_entity_at(bodies->world, page * SC_PAGE + (uint32_t)bit));
    }
    bodies->pages.items[page].dirty |= members;

    // Mark the bodies that this page's colliders belonged to, and those that they now belong to.
    SC_BITS(bit, bodies->pages.items[page].colliders)
        mark_dirty(bodies, bodies->owners.items[page * SC_PAGE + bit]);
    bodies->pages.items[page].colliders = 0;
    SC_BITS(bit, sc_page_members(storages[COLLIDER], page) & sc_page_members(storages[PARENT], page)) {
        const sc_proxy *proxy = sc_proxy_of(bodies->scene, page * SC_PAGE + (uint32_t)bit);
        if (proxy && proxy->role == SC_ROLE_BODY) mark_dirty(bodies, proxy->owner.index);
    }
}

// Returns whether there is any body to look at.
static bool find_dirty(sc_bodies *bodies) {
    static const sc_type *const types[WATCHED] = {&sc_body_type,   &sc_transform_type, &sc_collider_type,
                                                  &sc_parent_type, &sc_trigger_type,   &sc_appearance_type};
    const sc_storage *storages[WATCHED], *changed[WATCHED];
    uint32_t changed_count = 0;
    for (int i = 0; i < WATCHED; i++) {
        storages[i] = sc_storage_of(bodies->world, types[i]);
        if (sc_any_changed(storages[i], bodies->change_mark)) changed[changed_count++] = storages[i];
    }
    bool was_restored = bodies->was_restored;
    bodies->was_restored = false;
    if (bodies->count == 0 && !was_restored && !sc_any_changed(storages[BODY], bodies->change_mark))
        return false;

    bool any = false;
    SC_EXTEND(bodies->pages, sc_page_count(bodies->world));
    for (uint32_t page = 0; page < bodies->pages.count; page++) {
        uint32_t i = 0;
        while (i < changed_count && !sc_page_changed(changed[i], page, bodies->change_mark)) i++;
        if (i == changed_count && !bodies->pages.items[page].was_restored) continue;
        bodies->pages.items[page].was_restored = false;
        scan_page(bodies, storages, page);
        any = true;
    }
    return any;
}

// ---- Validation: a NaN or an absurd value would wreck a body, and through its contacts every other

#define ROTATION_SLACK 1e-4f // how far from 1 the squared length of a rotation may be

static void validate_transform(sc_world *world, sc_entity entity, sc_transform *transform,
                               sc_pose last_pose) {
    if (!sc_is_valid_pose(sc_transform_pose(transform))) {
        sc_warn_of_value(world, entity, "the transform's position or rotation", "the body stays as it was");
        if (!sc_is_bounded(transform->position, SC_FARTHEST)) transform->position = last_pose.position;
        if (!sc_is_valid_pose(sc_transform_pose(transform))) transform->rotation = last_pose.rotation;
    }
    if (sc_abs(sc_quat_dot(transform->rotation, transform->rotation) - 1) > ROTATION_SLACK) {
        transform->rotation = sc_quat_normalized(transform->rotation);
    }
    if (!sc_is_bounded(transform->scale, SC_FARTHEST)) {
        sc_warn_of_value(world, entity, "transform.scale", "it is now 1");
        transform->scale = sc_splat(1);
    }
}

// Repairs bad values with a warning, and returns whether the transform changed. A valid body is only read, so
// that its pages are not marked as changed.
static bool validate_body(sc_world *world, sc_entity entity, const sc_word_ranges *ranges,
                          sc_pose last_pose) {
    if (sc_needs_repair(ranges, sc_read(world, entity, sc_body), sizeof(sc_body)))
        sc_repair_fields(world, entity, &sc_body_type, sc_get(world, entity, sc_body));

    const sc_transform *transform = sc_read(world, entity, sc_transform);
    sc_transform valid_transform = *transform;
    validate_transform(world, entity, &valid_transform, last_pose);
    if (memcmp(&valid_transform, transform, sizeof *transform) == 0) return false;
    *sc_get(world, entity, sc_transform) = valid_transform;
    return true;
}

static void validate_dirty(sc_bodies *bodies) {
    const sc_word_ranges ranges = sc_word_ranges_of(&sc_body_type);
    bool moved = false;
    for (uint32_t page = 0; page < bodies->pages.count; page++) {
        SC_BITS(bit, bodies->pages.items[page].dirty & bodies->pages.items[page].bodies) {
            const sc_body_memory *memory = &bodies->pages.items[page].records[bit].memory;
            if (!validate_body(bodies->world, memory->entity, &ranges, memory->pose)) continue;
            sc_place_children(bodies->world, memory->entity);
            moved = true;
        }
    }
    if (moved) sc_update_colliders(bodies->world);
}

void sc_sync_bodies(sc_bodies *bodies) {
    if (!find_dirty(bodies)) return;
    validate_dirty(bodies);
    for (uint32_t page = 0; page < bodies->pages.count; page++) {
        SC_BITS(bit, bodies->pages.items[page].dirty & bodies->pages.items[page].bodies) {
            check_body(bodies, &bodies->pages.items[page].records[bit]);
        }
        bodies->pages.items[page].dirty = 0;
    }
}
