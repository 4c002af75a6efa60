// Joints, and mass properties that are set.
#include "checks.h"

static sc_entity add_weight(sc_world *world, sc_vec3 position) {
    sc_entity weight = sc_spawn_at(world, position);
    sc_add(world, weight, sc_body)->mass = 10;
    return weight;
}

void use_joints(void) {
    sc_world *world = sc_world_create(&(sc_world_desc){.parts = SC_PARTS(&sc_level_part, &sc_physics_part)});
    const sc_joint_kind kinds[] = {SC_JOINT_HINGE, SC_JOINT_SLIDER, SC_JOINT_BALL,
                                   SC_JOINT_FIXED, SC_JOINT_ROPE,   SC_JOINT_SPRING};
    for (size_t i = 0; i < SC_COUNT(kinds); i++) {
        sc_entity weight = add_weight(world, sc_v3(0, 0, -1));
        sc_entity entity = sc_spawn_joint(world, kinds[i], weight, SC_NO_ENTITY, SC_NO_POSE);
        sc_joint *joint = sc_get(world, entity, sc_joint);
        CHECK(joint->kind == kinds[i] && sc_same(joint->a, weight) && !sc_exists(world, joint->b));
        CHECK(joint->min == -SC_NO_LIMIT && joint->max == SC_NO_LIMIT && joint->cone == 180);
        CHECK(joint->length + joint->motor + joint->strength + joint->stiffness + joint->friction == 0);
        CHECK(joint->running && !joint->collide && joint->placed && joint->frame_b.position.z == 0);
        CHECK(joint->frame_a.position.z == (i < 4 ? 1 : 0));
        joint->min = 0;
        joint->damping = 100;
        joint->breaks = 1000;
        for (int tick = 0; tick < 120; tick++) sc_tick(world);
        CHECK(sc_abs(joint->force.z - 98.1f) < 1 && sc_length(joint->torque) < 1 && joint->position < 0.2f);

        sc_break_joint(world, entity);
        sc_tick(world);
        int snaps = 0;
        SC_EVENTS(world, snap, sc_snap) {
            const sc_snap *event = snap;
            snaps += sc_same(event->entity, entity) && sc_same(event->other, weight) && event->point.z == 0;
        }
        CHECK(snaps == 1 && !sc_exists(world, entity));
    }

    sc_entity wheel = add_weight(world, sc_splat(0));
    sc_get(world, wheel, sc_body)->center_shift = sc_v3(0, 0, -1);
    sc_get(world, wheel, sc_body)->inertia = sc_v3(10, 20, 40);
    CHECK(sc_body_center(world, wheel).z == -1 && sc_abs(sc_body_inertia(world, wheel).z.z - 40) < 1e-4f);
    sc_world_destroy(world);
}
