// Gives a level's objects their default physics: meshes get colliders, and players get characters unless they
// are bodies.
#include "level/players.h"
#include "physics/joints/joints.h"
#include "physics/systems.h"
#include "physics/vehicles/vehicles.h"
#include "physics/water.h"

#include <scoria/level.h>

static void loosen(sc_world *world, sc_entity entity) {
    if (sc_has(world, entity, sc_parent)) sc_get(world, entity, sc_parent)->loose = true;
}

// Moves an entity's origin, and leaves its mesh and its children where they are.
static void move_origin(sc_world *world, sc_entity entity, sc_pose pose) {
    sc_transform *transform = sc_get(world, entity, sc_transform);
    sc_appearance *appearance = sc_get(world, entity, sc_appearance);
    if (appearance)
        appearance->offset = sc_to_local(pose, sc_to_world(sc_transform_pose(transform), appearance->offset));
    transform->position = pose.position;
    SC_CHILDREN(world, child, entity) {
        sc_get(world, child, sc_parent)->position = sc_to_local(pose, sc_pose_of(world, child).position);
    }
}

sc_bounds sc_vertex_bounds(const sc_world *world, sc_entity entity, sc_pose frame) {
    sc_bounds bounds = SC_NO_BOUNDS;
    SC_FAMILY(world, member, entity) {
        const sc_appearance *appearance = sc_read(world, member, sc_appearance);
        const sc_transform *transform = sc_read(world, member, sc_transform);
        if (!appearance || !transform || sc_has(world, member, sc_trigger)) continue;
        const sc_mesh *mesh = sc_library_mesh(sc_world_library(world), appearance->mesh);
        if (!mesh || !mesh->triangle_count) continue;
        sc_pose pose = sc_pose_to_local(frame, sc_transform_pose(transform));
        pose.position = sc_to_world(pose, appearance->offset);
        sc_affine placement = sc_affine_from(pose, transform->scale);
        for (uint32_t i = 0; i < mesh->vertex_count; i++)
            bounds = sc_bounds_with(bounds, sc_affine_apply(placement, mesh->positions[i]));
    }
    return bounds;
}

sc_character *sc_make_character(sc_world *world, sc_entity entity) {
    const float rounding = 1e-4f; // m
    sc_pose pose = sc_transform_pose(sc_add(world, entity, sc_transform));
    sc_bounds bounds =
        sc_has(world, entity, sc_appearance) ? sc_vertex_bounds(world, entity, SC_NO_POSE) : SC_NO_BOUNDS;
    sc_vec3 feet = sc_bounds_center(bounds);
    feet.z = bounds.min.z;
    if (!sc_bounds_are_empty(bounds) && sc_distance(feet, pose.position) > rounding)
        move_origin(world, entity, (sc_pose){feet, pose.rotation});

    sc_remove(world, entity, sc_collider);
    loosen(world, entity);
    return sc_add(world, entity, sc_character);
}

sc_trigger *sc_make_trigger(sc_world *world, sc_entity entity) {
    if (sc_has(world, entity, sc_appearance) && !sc_has(world, entity, sc_visible))
        sc_get(world, entity, sc_appearance)->hidden = true;
    sc_add(world, entity, sc_collider);
    return sc_add(world, entity, sc_trigger);
}

static bool is_volume(const sc_world *world, sc_entity entity) {
    return sc_has(world, entity, sc_water) || sc_has(world, entity, sc_ladder);
}

void sc_make_volumes_triggers(sc_world *world) {
    const sc_type *const types[] = {&sc_water_type, &sc_ladder_type};
    for (size_t i = 0; i < SC_COUNT(types); i++) {
        if (sc_count(world, types[i]) == 0) continue;
        SC_EACH(world, entity, types[i]) {
            if (!sc_has(world, entity, sc_trigger)) sc_add(world, entity, sc_trigger);
        }
    }
}

static bool has_solid_child(const sc_world *world, sc_entity entity) {
    SC_FAMILY(world, member, entity) {
        if (sc_has(world, member, sc_appearance) || sc_has(world, member, sc_collider)) return true;
    }
    return false;
}

static bool wants_character(const sc_world *world, sc_entity entity) {
    return sc_has(world, entity, sc_character) ||
           (sc_has(world, entity, sc_player) && !sc_has(world, entity, sc_body));
}

// Names a component that the object cannot have beside `other`, or gives NULL.
static const char *clash_in(const sc_world *world, sc_entity entity, const char **other) {
    bool is_character = wants_character(world, entity);
    *other = is_character ? "character" : "body";
    if (!is_character && !sc_has(world, entity, sc_body)) return NULL;
    if (is_character && sc_has(world, entity, sc_body)) return "body";
    if (is_volume(world, entity)) return sc_has(world, entity, sc_water) ? "water volume" : "ladder";
    if (sc_has(world, entity, sc_trigger)) return "trigger";
    return sc_has(world, entity, sc_mover) ? "mover" : NULL;
}

// How far an object's origin is above its lowest point. An empty counts as a box.
static float height_above_underside(const sc_world *world, sc_entity entity) {
    const sc_transform *transform = sc_read(world, entity, sc_transform);
    sc_bounds bounds = sc_vertex_bounds(world, entity, SC_NO_POSE);
    return sc_bounds_are_empty(bounds) ? sc_abs(transform->scale.z) : transform->position.z - bounds.min.z;
}

static void prepare_entity(sc_world *world, sc_entity entity) {
    if (wants_character(world, entity)) {
        sc_make_character(world, entity);
        return;
    }
    if (is_volume(world, entity)) { // unlike other triggers, it is drawn
        sc_add(world, entity, sc_collider);
        sc_add(world, entity, sc_trigger);
    } else if (sc_has(world, entity, sc_trigger)) {
        sc_make_trigger(world, entity);
    }
    if (sc_has(world, entity, sc_appearance)) sc_add(world, entity, sc_collider);
    if (sc_has(world, entity, sc_body)) {
        if (!has_solid_child(world, entity)) sc_add(world, entity, sc_collider);
        loosen(world, entity);
        sc_player *player = sc_get(world, entity, sc_player);
        if (player) player->lift = height_above_underside(world, entity);
    }
    const sc_mover *mover = sc_read(world, entity, sc_mover);
    if (mover && sc_same(sc_parent_of(world, mover->curve), entity)) loosen(world, mover->curve);
}

bool sc_prepare_physics(sc_world *world, const sc_entity *entities, uint32_t count, sc_error *error) {
    sc_prepare_vehicles(world, entities, count);
    for (uint32_t i = 0; i < count; i++) {
        const char *other, *clash = clash_in(world, entities[i], &other);
        if (clash)
            return sc_fail(error,
                           "object \"%s\": it cannot be both a %s and a %s; put one of them on a child",
                           sc_name_of(world, entities[i]), other, clash);
        const sc_mover *mover = sc_read(world, entities[i], sc_mover);
        if (mover && mover->curve.generation && !sc_has(world, mover->curve, sc_curve))
            return sc_fail(
                error, "object \"%s\": mover.curve = %s: that has no curve points; export with the add-on",
                sc_name_of(world, entities[i]), sc_name_of(world, mover->curve));
        if (!sc_prepare_joint(world, entities[i], error)) return false;
        const sc_collider *collider = sc_read(world, entities[i], sc_collider);
        if (collider && sc_length_squared(collider->conveyor) > 0 && sc_has(world, entities[i], sc_body))
            return sc_fail(error, "object \"%s\": a body cannot have collider.conveyor; a mover can",
                           sc_name_of(world, entities[i]));
        prepare_entity(world, entities[i]);
    }
    for (uint32_t i = 0; i < count; i++) {
        if (sc_has(world, entities[i], sc_water)) sc_deepen_flat_water(world, entities[i]);
    }
    for (uint32_t i = 0; i < count; i++) {
        if (!sc_has(world, entities[i], sc_unplaced)) continue;
        sc_pick_spawn_point(world, entities[i]);
        sc_remove(world, entities[i], sc_unplaced);
    }
    return true;
}
