#include "rigging.h"

sc_entity add_weight(sc_world *world, sc_vec3 position, float mass) {
    sc_entity weight = add_body(world, BALL, position, sc_splat(0.2f));
    body_of(world, weight)->mass = mass;
    return weight;
}

chain add_chain(sc_world *world, sc_joint_kind kind, sc_vec3 from, sc_vec3 direction, int links, float load) {
    chain made = {0};
    float offset = kind == SC_JOINT_ROPE ? 1 : 0.5f; // a rope runs from middle to middle
    for (int i = 0; i < links; i++) {
        sc_entity link = add_weight(world, sc_along(from, direction, LINK_LENGTH * ((float)i + offset)),
                                    i + 1 < links ? 1 : load);
        sc_entity joint = sc_spawn_joint(world, kind, link, made.load,
                                         along_y(sc_along(from, direction, LINK_LENGTH * (float)i)));
        if (i == 0) made.top = joint, made.first = link;
        made.load = link;
    }
    return made;
}

sc_entity add_bridge(sc_world *world, int planks, float mass) {
    sc_entity last = SC_NO_ENTITY, middle = SC_NO_ENTITY;
    for (int i = 0; i <= planks; i++) {
        sc_entity plank = SC_NO_ENTITY;
        if (i < planks) {
            plank = add_body(world, BOX, sc_v3(0, 0.5f * (float)i + 0.25f, -0.04f), sc_v3(2, 0.46f, 0.08f));
            body_of(world, plank)->mass = mass;
        }
        for (int side = -1; side <= 1; side += 2)
            sc_spawn_joint(world, SC_JOINT_BALL, i < planks ? plank : last, i < planks ? last : SC_NO_ENTITY,
                           along_y(sc_v3(0.9f * (float)side, 0.5f * (float)i, -0.04f)));
        if (i == planks / 2) middle = plank;
        last = plank;
    }
    return middle;
}

void add_net(sc_world *world, int side) {
    sc_entity row[64] = {0};
    for (int y = 0; y < side; y++) {
        for (int x = 0; x < side; x++) {
            sc_vec3 at = {(float)x * 0.5f, (float)y * 0.5f, 0};
            sc_entity knot = add_weight(world, at, 1);
            sc_spawn_joint(world, SC_JOINT_BALL, knot, row[x], along_y(sc_v3(at.x, at.y - 0.25f, 0)));
            if (x > 0)
                sc_spawn_joint(world, SC_JOINT_BALL, knot, row[x - 1], along_y(sc_v3(at.x - 0.25f, at.y, 0)));
            if (y + 1 == side)
                sc_spawn_joint(world, SC_JOINT_BALL, knot, SC_NO_ENTITY,
                               along_y(sc_v3(at.x, at.y + 0.25f, 0)));
            row[x] = knot;
        }
    }
}

float energy_of(const sc_world *world) {
    float energy = 0;
    SC_EACH(world, body, &sc_body_type) {
        sc_vec3 spin = spin_of(world, body);
        energy += sc_body_mass(world, body) * (GRAVITY * sc_body_center(world, body).z +
                                               sc_length_squared(velocity_of(world, body)) / 2) +
                  sc_dot(spin, sc_mat3_apply(sc_body_inertia(world, body), spin)) / 2;
    }
    assert_true(sc_is_finite(energy));
    return energy;
}

float widest_gap(const sc_world *world) {
    float widest = 0;
    SC_EACH(world, entity, &sc_joint_type) {
        const sc_joint *joint = sc_read(world, entity, sc_joint);
        if (joint->kind == SC_JOINT_SLIDER || joint->kind == SC_JOINT_ROPE || joint->kind == SC_JOINT_SPRING)
            continue;
        sc_pose b = sc_pose_of(world, joint->b.generation ? joint->b : entity);
        widest = sc_max(widest, sc_distance(sc_to_world(sc_pose_of(world, joint->a), joint->frame_a.position),
                                            sc_to_world(b, joint->frame_b.position)));
    }
    return widest;
}
