#include "joints.h"
#include "jolt_setup.hpp"

#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Collision/Shape/SphereShape.h>
#include <Jolt/Physics/Constraints/PointConstraint.h>

#include <vector>

using namespace JPH;

struct jolt_net {
    JoltWorld world;
    std::vector<Body *> balls;

    explicit jolt_net(uint32_t most_bodies) : world(most_bodies) {}

    void join(Body &a, Body &b) {
        if (a.IsStatic() && b.IsStatic()) return;
        PointConstraintSettings settings;
        settings.mPoint1 = settings.mPoint2 = (a.GetPosition() + b.GetPosition()) / 2;
        world.system.AddConstraint(settings.Create(a, b));
    }
};

jolt_net *jolt_net_create(peer_net input) {
    auto *net = new jolt_net(input.side * input.side);
    BodyInterface &interface = net->world.system.GetBodyInterfaceNoLock();
    const ShapeRefC shape = new SphereShape(input.radius);
    for (uint32_t i = 0; i < input.side * input.side; i++) {
        uint32_t column = i % input.side, row = i / input.side;
        bool is_fixed = row == 0 || row + 1 == input.side;
        BodyCreationSettings settings(shape, Vec3(float(column), float(row), 0) * input.spacing,
                                      Quat::sIdentity(),
                                      is_fixed ? EMotionType::Static : EMotionType::Dynamic,
                                      is_fixed ? JoltWorld::fixed : JoltWorld::moving);
        settings.mOverrideMassProperties = EOverrideMassProperties::CalculateInertia;
        settings.mMassPropertiesOverride.mMass = 1;
        settings.mLinearDamping = settings.mAngularDamping = 0;
        settings.mAllowSleeping = false;
        Body *ball = interface.CreateBody(settings);
        interface.AddBody(ball->GetID(), is_fixed ? EActivation::DontActivate : EActivation::Activate);
        net->balls.push_back(ball);
        if (column > 0) net->join(*ball, *net->balls[i - 1]);
        if (row > 0) net->join(*ball, *net->balls[i - input.side]);
    }
    net->world.system.OptimizeBroadPhase();
    return net;
}

void jolt_net_destroy(jolt_net *net) { delete net; }

bool jolt_net_run(jolt_net *net, uint32_t ticks) {
    bool had_room = true;
    for (uint32_t tick = 0; tick < ticks; tick++) had_room &= net->world.step(1.0f / 60);
    return had_room;
}

void jolt_net_read(const jolt_net *net, peer_pose *poses) {
    for (const Body *ball : net->balls) {
        Vec3 at = ball->GetPosition();
        Quat turn = ball->GetRotation();
        *poses++ = {{at.GetX(), at.GetY(), at.GetZ()}, {turn.GetX(), turn.GetY(), turn.GetZ(), turn.GetW()}};
    }
}
