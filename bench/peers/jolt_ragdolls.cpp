#include "jolt_setup.hpp"
#include "ragdolls.h"

#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Collision/GroupFilterTable.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/Constraints/HingeConstraint.h>
#include <Jolt/Physics/Constraints/SwingTwistConstraint.h>

#include <algorithm>
#include <vector>

using namespace JPH;

namespace {

Vec3 vector_of(const float xyz[3]) { return Vec3(xyz[0], xyz[1], xyz[2]); }
Quat rotation_of(const float xyzw[4]) { return Quat(xyzw[0], xyzw[1], xyzw[2], xyzw[3]).Normalized(); }

// A joint's frame in the axes of a body whose capsule lies along Y.
struct Frame {
    Vec3 point, x, z;
    explicit Frame(const float pose[7]) {
        Quat back = jolt_upright().Conjugated(), turn = back * rotation_of(pose + 3);
        point = back * vector_of(pose);
        x = turn.RotateAxisX();
        z = turn.RotateAxisZ();
    }
};

Constraint *joint_for(const peer_limb &limb, Body &parent, Body &body) {
    const Frame first(limb.frames[0]), second(limb.frames[1]);
    if (limb.is_hinge) {
        HingeConstraintSettings hinge;
        hinge.mSpace = EConstraintSpace::LocalToBodyCOM;
        hinge.mPoint1 = first.point, hinge.mHingeAxis1 = first.z, hinge.mNormalAxis1 = first.x;
        hinge.mPoint2 = second.point, hinge.mHingeAxis2 = second.z, hinge.mNormalAxis2 = second.x;
        hinge.mLimitsMin = limb.min, hinge.mLimitsMax = limb.max;
        hinge.mMaxFrictionTorque = limb.joint_friction;
        return hinge.Create(parent, body);
    }
    SwingTwistConstraintSettings ball;
    ball.mSpace = EConstraintSpace::LocalToBodyCOM;
    ball.mPosition1 = first.point, ball.mTwistAxis1 = first.z, ball.mPlaneAxis1 = first.x;
    ball.mPosition2 = second.point, ball.mTwistAxis2 = second.z, ball.mPlaneAxis2 = second.x;
    ball.mNormalHalfConeAngle = ball.mPlaneHalfConeAngle = limb.cone;
    ball.mTwistMinAngle = limb.min, ball.mTwistMaxAngle = limb.max;
    ball.mMaxFrictionTorque = limb.joint_friction;
    return ball.Create(parent, body);
}

BodyCreationSettings settings_for(const peer_limb &limb) {
    BodyCreationSettings settings(
        new CapsuleShape(std::max(limb.half_length - limb.radius, 1e-4f), limb.radius),
        vector_of(limb.position), rotation_of(limb.rotation) * jolt_upright(), EMotionType::Dynamic,
        JoltWorld::moving);
    settings.mOverrideMassProperties = EOverrideMassProperties::CalculateInertia;
    settings.mMassPropertiesOverride.mMass = limb.mass;
    settings.mLinearVelocity = vector_of(limb.velocity);
    settings.mAngularVelocity = vector_of(limb.spin);
    settings.mFriction = limb.friction;
    settings.mLinearDamping = 0;
    settings.mAngularDamping = limb.spin_drag;
    settings.mAllowSleeping = false;
    return settings;
}

} // namespace

struct jolt_ragdolls {
    JoltWorld world;
    std::vector<Body *> limbs;

    explicit jolt_ragdolls(uint32_t most_bodies) : world(most_bodies) {}

    void add(const peer_limb *input, uint32_t count) {
        BodyInterface &interface = world.system.GetBodyInterfaceNoLock();
        const Ref<GroupFilterTable> filter = new GroupFilterTable(count);
        const uint32_t first = uint32_t(limbs.size());
        for (uint32_t i = 0; i < count; i++) {
            for (uint32_t k = 0; k < i; k++) {
                if (k == input[i].parent || input[i].overlaps >> k & 1) filter->DisableCollision(i, k);
            }
            BodyCreationSettings settings = settings_for(input[i]);
            settings.mCollisionGroup = CollisionGroup(filter, first, i);
            limbs.push_back(interface.CreateBody(settings));
            interface.AddBody(limbs.back()->GetID(), EActivation::Activate);
            if (i > 0)
                world.system.AddConstraint(
                    joint_for(input[i], *limbs[first + input[i].parent], *limbs.back()));
        }
    }
};

jolt_ragdolls *jolt_ragdolls_create(peer_ragdolls input) {
    auto *ragdolls = new jolt_ragdolls(input.step_count + input.ragdoll_count * input.limbs_each);
    for (const peer_box *step = input.steps; step < input.steps + input.step_count; step++) {
        BodyID id =
            ragdolls->world.add_fixed(new BoxShape(vector_of(step->half_size), 0), vector_of(step->center));
        ragdolls->world.system.GetBodyInterfaceNoLock().SetFriction(id, input.limbs[0].friction);
    }
    for (size_t i = 0; i < input.ragdoll_count; i++)
        ragdolls->add(input.limbs + i * input.limbs_each, input.limbs_each);
    ragdolls->world.system.OptimizeBroadPhase();
    return ragdolls;
}

void jolt_ragdolls_destroy(jolt_ragdolls *ragdolls) { delete ragdolls; }

bool jolt_ragdolls_run(jolt_ragdolls *ragdolls, uint32_t ticks) {
    bool had_room = true;
    for (uint32_t tick = 0; tick < ticks; tick++) had_room &= ragdolls->world.step(1.0f / 60);
    return had_room;
}

void jolt_ragdolls_read(const jolt_ragdolls *ragdolls, peer_limb *limbs) {
    for (const Body *body : ragdolls->limbs) {
        Vec3 at = body->GetPosition();
        Quat turn = body->GetRotation() * jolt_upright().Conjugated();
        for (uint32_t axis = 0; axis < 3; axis++) limbs->position[axis] = at[axis];
        for (uint32_t axis = 0; axis < 4; axis++) limbs->rotation[axis] = turn.GetXYZW()[axis];
        limbs++;
    }
}
