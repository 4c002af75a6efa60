// Catches values from a game that would wreck a body, and through its contacts every other.
#include "physics/bodies/state.h"

#define HEAVIEST 1e12f       // kg
#define FASTEST_SPIN 1e7f    // degrees/s
#define STRONGEST 1e15f      // N and N·m
#define LARGEST_FACTOR 1e6f  // for gravity, drag, density and scale
#define ROTATION_SLACK 1e-4f // how far from 1 the squared length of a rotation may be

typedef struct vetting {
    sc_world *world;
    sc_entity entity;
} vetting;

static void warn(vetting subject, const char *field, float value, const char *remedy) {
    const char *name = sc_name_of(subject.world, subject.entity);
    sc_warn(sc_world_warnings(subject.world), "physics", name,
            "body \"%s\" (entity %u): %s holds %g, which cannot be simulated; %s", name, subject.entity.index,
            field, (double)value, remedy);
}

// False for NaN.
static bool is_within(float value, float low, float high) { return value >= low && value <= high; }

static bool is_sound(vetting subject, const char *field, sc_vec3 value, float limit, const char *remedy) {
    for (int axis = 0; axis < 3; axis++) {
        if (is_within(sc_axis(value, axis), -limit, limit)) continue;
        warn(subject, field, sc_axis(value, axis), remedy);
        return false;
    }
    return true;
}

static void vet_number(vetting subject, const char *field, float *value, float low, float high, float usual) {
    if (is_within(*value, low, high)) return;
    warn(subject, field, *value, "it is back at its default");
    *value = usual;
}

static void vet_vector(vetting subject, const char *field, sc_vec3 *value, float limit) {
    if (!is_sound(subject, field, *value, limit, "it is now zero")) *value = sc_splat(0);
}

static void vet_fields(vetting subject, sc_body *body) {
    vet_number(subject, "body.mass", &body->mass, 0, HEAVIEST, 0);
    vet_number(subject, "body.density", &body->density, 1 / LARGEST_FACTOR, LARGEST_FACTOR, SC_USUAL_DENSITY);
    vet_number(subject, "body.gravity", &body->gravity, -LARGEST_FACTOR, LARGEST_FACTOR, 1);
    vet_number(subject, "body.drag", &body->drag, 0, LARGEST_FACTOR, 0);
    vet_number(subject, "body.spin_drag", &body->spin_drag, 0, LARGEST_FACTOR, 0);
    vet_vector(subject, "body.velocity", &body->velocity, 2 * SC_FASTEST_BODY);
    vet_vector(subject, "body.spin", &body->spin, FASTEST_SPIN);
    vet_vector(subject, "body.force", &body->force, STRONGEST);
    vet_vector(subject, "body.torque", &body->torque, STRONGEST);
}

static void vet_transform(vetting subject, sc_transform *transform, sc_pose last_pose) {
    if (!is_sound(subject, "transform.position", transform->position, SC_FARTHEST_BODY,
                  "it stays where it was")) {
        transform->position = last_pose.position;
    }
    if (!is_sound(subject, "transform.scale", transform->scale, LARGEST_FACTOR, "it is now 1")) {
        transform->scale = sc_splat(1);
    }
    float squared = sc_quat_dot(transform->rotation, transform->rotation);
    if (!is_within(squared, 1 / LARGEST_FACTOR, LARGEST_FACTOR)) {
        warn(subject, "transform.rotation", squared, "it stays as it was");
        transform->rotation = last_pose.rotation;
    } else if (sc_abs(squared - 1) > ROTATION_SLACK) {
        transform->rotation = sc_quat_normalized(transform->rotation);
    }
}

// It works on copies, so that a sound body does not count as changed for those who watch.
bool sc_vet_body(sc_world *world, sc_entity entity, sc_pose last_pose) {
    const vetting subject = {world, entity};
    const sc_body *body = sc_read(world, entity, sc_body);
    sc_body sound_body = *body;
    vet_fields(subject, &sound_body);
    if (memcmp(&sound_body, body, sizeof *body) != 0) *sc_get(world, entity, sc_body) = sound_body;

    const sc_transform *transform = sc_read(world, entity, sc_transform);
    sc_transform sound_transform = *transform;
    vet_transform(subject, &sound_transform, last_pose);
    if (memcmp(&sound_transform, transform, sizeof *transform) == 0) return false;
    *sc_get(world, entity, sc_transform) = sound_transform;
    return true;
}
