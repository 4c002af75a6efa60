// Makes and updates an entity's proxy, its entry in the broad phase, from its components.
#include "physics/character/character.h"
#include "physics/kinematic.h"
#include "physics/scene/state.h"
#include "physics/validate.h"

#include <scoria/level.h>

#define ROLE_BITS 31u // of a stamp

static uint64_t stamp_of(const sc_scene_entry *entry) {
    const sc_proxy *proxy = &entry->proxy;
    if (!(proxy->role & (SC_ROLE_STATIC | SC_ROLE_MOVER))) return 0;
    const struct {
        sc_entity entity;
        sc_pose pose;
        sc_vec3 size;
        float radius, friction, restitution;
        sc_layer_filter filter;
    } facts = {
        proxy->entity,       proxy->shape.pose, entry->geometry ? entry->scale : proxy->shape.half_size,
        proxy->shape.radius, proxy->friction,   proxy->restitution,
        proxy->filter};
    uint64_t hash = sc_hash_bytes(entry->geometry + proxy->shape.kind, &facts, sizeof facts);
    if (proxy->conveys) hash = sc_hash_bytes(hash, &entry->collider.conveyor, sizeof(sc_vec3));
    return (hash & ~(uint64_t)ROLE_BITS) | proxy->role;
}

static void restamp(sc_physics_scene *scene, uint32_t index) {
    sc_scene_entry *entry = &scene->entries.items[index];
    uint64_t stamp = stamp_of(entry);
    if (stamp == entry->stamp) return;
    if (entry->stamp & SC_ROLE_STATIC) scene->static_stamp ^= entry->stamp;
    if (stamp & SC_ROLE_STATIC) scene->static_stamp ^= stamp;
    entry->stamp = stamp;
    scene->pages.items[index / SC_PAGE].unpublished |= sc_bit_of(index);
    scene->has_unpublished = true;
}

// Changes a proxy's role, and takes it out of the tree or grid of its old one.
static void set_role(sc_physics_scene *scene, uint32_t index, sc_role role) {
    sc_scene_entry *entry = &scene->entries.items[index];
    sc_role old = entry->proxy.role;
    if (old != role && (old | role) & SC_ROLE_CHARACTER) scene->grids_are_stale = true;
    if (old != role && old & ~SC_ROLE_CHARACTER)
        sc_aabb_tree_remove(scene->trees[sc_aabb_tree_for(old)], index);
    entry->proxy.role = role;

    uint64_t bit = sc_bit_of(index);
    sc_scene_page *page = &scene->pages.items[index / SC_PAGE];
    page->present = (page->present & ~bit) | (role || entry->refused ? bit : 0);
    page->watched = (page->watched & ~bit) | (role & ~(SC_ROLE_STATIC | SC_ROLE_MOVER) ? bit : 0);
}

static void clear(sc_physics_scene *scene, uint32_t index, bool refused) {
    sc_scene_entry *entry = &scene->entries.items[index];
    sc_geometry_unref(&scene->geometry, entry->geometry);
    entry->geometry = 0;
    entry->refused = refused;
    set_role(scene, index, 0);
    restamp(scene, index);
}

// The world pose of a shape whose centre is at `center` in its entity's axes.
static sc_pose shape_pose(sc_pose pose, sc_vec3 center) {
    const float drift = 1e-5f; // of a rotation's squared length: less than this is rounding
    if (sc_abs(sc_quat_dot(pose.rotation, pose.rotation) - 1) > drift)
        pose.rotation = sc_quat_normalized(pose.rotation);
    return (sc_pose){sc_to_world(pose, center), pose.rotation};
}

static void place(sc_physics_scene *scene, uint32_t index, sc_pose pose) {
    sc_scene_entry *entry = &scene->entries.items[index];
    sc_proxy *proxy = &entry->proxy;
    entry->pose = pose;
    proxy->shape.pose = shape_pose(pose, entry->center);
    if (proxy->shape.kind == SC_SHAPE_CYLINDER)
        proxy->shape.pose.rotation = sc_quat_times(proxy->shape.pose.rotation, entry->tilt);
    proxy->bounds = sc_shape_bounds(&proxy->shape);
    sc_aabb_tree_set(scene->trees[sc_aabb_tree_for(proxy->role)], index, proxy->bounds, proxy->filter.layers);
    restamp(scene, index);
}

// A collider's role and owner. The role is 0 for what is attached to a character, and so is not solid.
static sc_role role_of(const sc_world *world, sc_entity entity, sc_entity *owner) {
    *owner = entity;
    if (sc_has(world, entity, sc_trigger)) return SC_ROLE_TRIGGER;
    sc_role role = SC_ROLE_STATIC;
    for (sc_entity above = entity; above.generation; above = sc_parent_of(world, above)) {
        if (sc_has(world, above, sc_character)) return 0;
        if (sc_has(world, above, sc_body)) { // what a clip moves on a body is still part of it
            *owner = above;
            return SC_ROLE_BODY;
        }
        bool is_mover = sc_has(world, above, sc_mover);
        if (role == SC_ROLE_STATIC && (is_mover || sc_has(world, above, sc_keyframed))) {
            *owner = above;
            role = SC_ROLE_MOVER;
        }
        if (is_mover) break;
    }
    return role;
}

static sc_collider_shape kind_for(const sc_collider *collider, sc_role role, bool has_mesh) {
    sc_collider_shape kind = collider->shape;
    if (kind == SC_COLLIDER_AUTO) {
        bool has_box = !sc_vec3_equal(collider->half_size, sc_splat(0));
        kind = has_box || role == SC_ROLE_TRIGGER ? SC_COLLIDER_BOX : SC_COLLIDER_MESH;
        if (kind == SC_COLLIDER_MESH && role == SC_ROLE_BODY) kind = SC_COLLIDER_HULL;
    }
    bool needs_mesh = kind == SC_COLLIDER_MESH || kind == SC_COLLIDER_HULL;
    return needs_mesh && !has_mesh ? SC_COLLIDER_BOX : kind;
}

static sc_collider_fit fitting_for(const sc_world *world, sc_entity entity, const sc_collider *collider,
                                   sc_role role, sc_vec3 scale) {
    sc_collider_fit fitting = {.asset = collider->mesh, .on_body = role == SC_ROLE_BODY, .scale = scale};
    const sc_appearance *appearance = sc_read(world, entity, sc_appearance);
    if (appearance && !collider->mesh.name.hash) {
        fitting.asset = appearance->mesh;
        fitting.offset = appearance->offset;
    }
    fitting.mesh = sc_library_mesh(sc_world_library(world), fitting.asset);
    if (fitting.mesh && fitting.mesh->triangle_count == 0) fitting.mesh = NULL;
    fitting.kind = kind_for(collider, role, fitting.mesh != NULL);

    if (!sc_vec3_equal(collider->half_size, sc_splat(0)))
        fitting.box = sc_bounds_around(collider->center, collider->half_size);
    else
        fitting.box = fitting.mesh ? fitting.mesh->bounds : sc_bounds_around(collider->center, sc_splat(1));
    return fitting;
}

// Names the value that is NaN or out of range, or gives NULL.
static const char *fault_in(const sc_collider *collider, const sc_collider_fit *fitting, sc_pose pose) {
    const float most_friction = 1000;
    if (!sc_is_valid_pose(pose)) return "the transform's position or rotation";
    if (!sc_is_bounded(fitting->scale, SC_FARTHEST)) return "transform.scale";
    if (!sc_is_bounded(fitting->offset, SC_FARTHEST)) return "appearance.offset";
    if (!sc_is_bounded(sc_times(fitting->box.min, fitting->scale), SC_FARTHEST) ||
        !sc_is_bounded(sc_times(fitting->box.max, fitting->scale), SC_FARTHEST))
        return "the collider's size";
    if (!sc_in_range(collider->friction, 0, most_friction)) return "collider.friction";
    if (!sc_in_range(collider->bounce, 0, 1)) return "collider.bounce";
    if (!sc_is_bounded(collider->conveyor, SC_FASTEST_CHARACTER)) return "collider.conveyor";
    return (uint32_t)collider->shape > SC_COLLIDER_CYLINDER ? "collider.shape" : NULL;
}

// A point or a line cannot be seen, and so is not solid. A line will do for a trigger, as a tripwire.
static bool has_extent(const sc_collider_fit *fitting, sc_role role) {
    return sc_fit_dimensions(fitting) >= (role == SC_ROLE_TRIGGER ? 1 : 2);
}

// Whether the entry was made from these very values. Most colliders of a changed page are as they were.
static bool is_made_from(const sc_scene_entry *entry, const sc_collider *collider,
                         const sc_appearance *appearance, const sc_transform *transform) {
    if (memcmp(&entry->collider, collider, sizeof *collider) != 0) return false;
    if (memcmp(&entry->scale, &transform->scale, sizeof entry->scale) != 0) return false;
    sc_asset mesh = appearance ? appearance->mesh : (sc_asset){0};
    sc_vec3 offset = appearance ? appearance->offset : sc_splat(0);
    return sc_same_name(entry->mesh.name, mesh.name) && memcmp(&entry->offset, &offset, sizeof offset) == 0;
}

static void refresh_collider(sc_physics_scene *scene, sc_world *world, sc_entity entity,
                             const sc_collider *collider, const sc_transform *transform) {
    sc_scene_entry *entry = &scene->entries.items[entity.index];
    sc_entity owner;
    sc_role role = role_of(world, entity, &owner);
    if (!role || collider->shape == SC_COLLIDER_NONE) {
        clear(scene, entity.index, false);
        entry->is_unsolid = true;
        return;
    }
    const sc_appearance *appearance = sc_read(world, entity, sc_appearance);
    sc_pose pose = sc_transform_pose(transform);
    if (role == entry->proxy.role && sc_same(entity, entry->proxy.entity) &&
        sc_same(owner, entry->proxy.owner) && is_made_from(entry, collider, appearance, transform) &&
        sc_is_valid_pose(pose)) {
        if (memcmp(&entry->pose, &pose, sizeof pose) != 0) place(scene, entity.index, pose);
        return;
    }
    sc_collider_fit fitting = fitting_for(world, entity, collider, role, transform->scale);
    const char *fault = fault_in(collider, &fitting, sc_transform_pose(transform));
    if (fault) {
        if (!entry->refused) sc_warn_of_value(world, entity, fault, "it is not solid until that is mended");
        clear(scene, entity.index, true);
        return;
    }
    if (!has_extent(&fitting, role)) {
        clear(scene, entity.index, false);
        return;
    }

    uint64_t old_geometry = entry->geometry;
    entry->proxy.shape = sc_fit_shape(&scene->geometry, &fitting, &entry->geometry);
    sc_geometry_unref(&scene->geometry, old_geometry);
    entry->center = entry->proxy.shape.pose.position;
    entry->tilt = entry->proxy.shape.pose.rotation;
    entry->scale = transform->scale;
    memcpy(&entry->collider, collider, sizeof *collider);
    entry->mesh = appearance ? appearance->mesh : (sc_asset){0};
    entry->offset = appearance ? appearance->offset : sc_splat(0);
    entry->refused = false;
    entry->proxy.revision = ++scene->last_revision;
    entry->proxy.entity = entity;
    entry->proxy.owner = owner;
    entry->proxy.filter = (sc_layer_filter){collider->layers, collider->mask};
    entry->proxy.friction = collider->friction;
    entry->proxy.restitution = collider->bounce;
    entry->proxy.conveys =
        role & (SC_ROLE_STATIC | SC_ROLE_MOVER) && sc_length_squared(collider->conveyor) > 0;
    if (role != entry->proxy.role) entry->proxy.velocity = entry->proxy.spin = sc_splat(0);
    set_role(scene, entity.index, role);
    place(scene, entity.index, sc_transform_pose(transform));
}

// This runs for each of a crowd, so it writes only the parts of the shape that can differ.
static inline void fit_capsule(sc_proxy *proxy, const sc_character *character, sc_vec3 feet) {
    const sc_shape shape = sc_character_shape(character, feet);
    proxy->shape.radius = shape.radius;
    proxy->shape.half_axis.z = shape.half_axis.z;
    proxy->shape.pose.position = shape.pose.position;
    proxy->bounds = sc_character_bounds(character, feet);
}

// A character with invalid values gets no proxy and no warning here: the character system repairs it and
// warns.
void sc_scene_refresh_character(sc_physics_scene *scene, sc_entity entity, const sc_character *character,
                                const sc_transform *transform) {
    sc_scene_entry *entry = &scene->entries.items[entity.index];
    sc_proxy *proxy = &entry->proxy;
    bool valid = sc_has_valid_size(character) && sc_is_bounded(transform->position, SC_FARTHEST);
    if (!valid || proxy->role != SC_ROLE_CHARACTER) clear(scene, entity.index, false);
    if (!valid) return;
    if (proxy->role != SC_ROLE_CHARACTER) {
        *proxy = (sc_proxy){.friction = SC_CHARACTER_FRICTION,
                            .shape = sc_character_shape(character, sc_splat(0))};
        set_role(scene, entity.index, SC_ROLE_CHARACTER);
    }

    scene->grids_are_stale |= proxy->filter.layers != character->layers;
    proxy->entity = proxy->owner = entity;
    proxy->filter = (sc_layer_filter){character->layers, character->mask};

    sc_bounds before = proxy->bounds;
    fit_capsule(proxy, character, transform->position);
    scene->grids_are_stale |= entry->steered != character->steered ||
                              !sc_vec3_equal(before.min, proxy->bounds.min) ||
                              !sc_vec3_equal(before.max, proxy->bounds.max);
    entry->steered = character->steered;
}

void sc_scene_move_character(sc_physics_scene *scene, uint32_t index, const sc_character *character,
                             sc_vec3 feet) {
    sc_scene_entry *entry = &scene->entries.items[index];
    fit_capsule(&entry->proxy, character, feet);
    sc_character_grid *grid = &scene->grids[entry->steered ? SC_STEERED_GRID : SC_FREE_GRID];
    grid->added.items[entry->grid_slot].bounds = entry->proxy.bounds;
}

void sc_scene_refresh(sc_physics_scene *scene, sc_world *world, uint32_t index) {
    static const sc_collider bare_trigger = {.layers = 1, .mask = SC_ALL_LAYERS};
    scene->entries.items[index].is_unsolid = false;
    sc_entity entity = sc_entity_at(world, index);
    const sc_transform *transform =
        sc_is_enabled(world, entity) ? sc_read(world, entity, sc_transform) : NULL;
    const sc_character *character = sc_read(world, entity, sc_character);
    const sc_collider *collider = sc_read(world, entity, sc_collider);
    if (!collider && sc_has(world, entity, sc_trigger)) collider = &bare_trigger;

    if (transform && character)
        sc_scene_refresh_character(scene, entity, character, transform);
    else if (transform && collider)
        refresh_collider(scene, world, entity, collider, transform);
    else
        clear(scene, index, false);
}

void sc_scene_follow(sc_physics_scene *scene, sc_world *world, uint32_t index,
                     const sc_transform *transform) {
    const sc_scene_entry *entry = &scene->entries.items[index];
    if (entry->is_unsolid) return;
    sc_pose pose = transform ? sc_transform_pose(transform) : SC_NO_POSE;
    bool same_shape = transform && entry->proxy.role & ~SC_ROLE_CHARACTER &&
                      memcmp(&entry->scale, &transform->scale, sizeof entry->scale) == 0;
    if (same_shape && memcmp(&entry->pose, &pose, sizeof pose) == 0) return;
    if (same_shape && sc_is_valid_pose(pose))
        place(scene, index, pose);
    else
        sc_scene_refresh(scene, world, index);
}

// ---- Previews

// Where sc_place_children will put a member of the root's family.
static sc_pose pose_once_placed(const sc_world *world, sc_entity member, sc_entity root) {
    const sc_parent *parent = sc_read(world, member, sc_parent);
    if (sc_same(member, root) || parent->loose || !sc_has(world, member, sc_transform))
        return sc_pose_of(world, member);
    return sc_pose_to_world(pose_once_placed(world, parent->entity, root),
                            (sc_pose){parent->position, parent->rotation});
}

sc_shape_preview sc_preview_body_shapes(const sc_world *world, sc_entity body) {
    sc_shape_preview preview = {.built = SC_NEW(sc_geometry_cache, 1)};
    SC_FAMILY(world, member, body) {
        const sc_collider *collider = sc_read(world, member, sc_collider);
        const sc_transform *transform = sc_read(world, member, sc_transform);
        if (!collider || !transform || collider->shape == SC_COLLIDER_NONE || !sc_is_enabled(world, member))
            continue;
        sc_entity owner;
        if (role_of(world, member, &owner) != SC_ROLE_BODY || !sc_same(owner, body)) continue;

        sc_pose pose = pose_once_placed(world, member, body);
        sc_collider_fit fitting = fitting_for(world, member, collider, SC_ROLE_BODY, transform->scale);
        if (fault_in(collider, &fitting, pose) || !has_extent(&fitting, SC_ROLE_BODY)) continue;

        sc_shape shape = sc_peek_shape(&sc_physics_scene_of(world)->geometry, &fitting, preview.built);
        sc_quat tilt = shape.pose.rotation;
        shape.pose = shape_pose(pose, shape.pose.position);
        if (shape.kind == SC_SHAPE_CYLINDER) shape.pose.rotation = sc_quat_times(shape.pose.rotation, tilt);
        SC_PUSH(preview.shapes, shape);
    }
    return preview;
}

void sc_shape_preview_release(sc_shape_preview *preview) {
    sc_geometry_release(preview->built);
    free(preview->built);
    SC_RELEASE(preview->shapes);
}
