// Catches values from a game that would wreck a body, and through its contacts every other.
#include "physics/bodies/state.h"
#include "physics/validate.h"

#define ROTATION_SLACK 1e-4f // how far from 1 the squared length of a rotation may be

static void vet_transform(sc_world *world, sc_entity entity, sc_transform *transform, sc_pose last_pose) {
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

// It works on copies, so that a sound body does not count as changed for those who watch.
bool sc_vet_body(sc_world *world, sc_entity entity, sc_pose last_pose) {
    const sc_body *body = sc_read(world, entity, sc_body);
    sc_body sound_body = *body;
    sc_repair_fields(world, entity, &sc_body_type, &sound_body);
    if (memcmp(&sound_body, body, sizeof *body) != 0) *sc_get(world, entity, sc_body) = sound_body;

    const sc_transform *transform = sc_read(world, entity, sc_transform);
    sc_transform sound_transform = *transform;
    vet_transform(world, entity, &sound_transform, last_pose);
    if (memcmp(&sound_transform, transform, sizeof *transform) == 0) return false;
    *sc_get(world, entity, sc_transform) = sound_transform;
    return true;
}
