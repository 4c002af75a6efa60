// Jolt's side of `characters`: CharacterVirtual, driven as its header says to.
#include "characters.h"
#include "jolt_setup.hpp"

#include <Jolt/Physics/Character/CharacterVirtual.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/Collision/Shape/RotatedTranslatedShape.h>

#include <vector>

struct jolt_walk {
    JoltWorld world{1};
    peer_walker *walkers;
    std::vector<JPH::Ref<JPH::CharacterVirtual>> characters;
};

jolt_walk *jolt_walk_create(peer_mesh level, peer_walker *walkers, uint32_t count) {
    auto *walk = new jolt_walk;
    walk->walkers = walkers;
    walk->world.add_fixed(jolt_mesh_shape(level), JPH::Vec3::sZero());
    walk->world.system.OptimizeBroadPhase();

    JPH::CharacterVirtualSettings settings;
    settings.mShape =
        new JPH::RotatedTranslatedShape(JPH::Vec3(0, 0, WALK_HEIGHT / 2), jolt_upright(),
                                        new JPH::CapsuleShape(WALK_HEIGHT / 2 - WALK_RADIUS, WALK_RADIUS));
    settings.mUp = JPH::Vec3::sAxisZ();
    settings.mSupportingVolume = JPH::Plane(JPH::Vec3::sAxisZ(), -WALK_RADIUS);
    settings.mMaxSlopeAngle = JPH::DegreesToRadians(WALK_SLOPE);
    for (const peer_walker *walker = walkers; walker < walkers + count; walker++) {
        JPH::RVec3 feet(walker->feet[0], walker->feet[1], walker->feet[2]);
        walk->characters.push_back(
            new JPH::CharacterVirtual(&settings, feet, JPH::Quat::sIdentity(), &walk->world.system));
    }
    return walk;
}

void jolt_walk_destroy(jolt_walk *walk) { delete walk; }

void jolt_walk_run(jolt_walk *walk) {
    const float seconds = 1.0f / 60;
    const JPH::Vec3 gravity(0, 0, -9.81f);
    JPH::CharacterVirtual::ExtendedUpdateSettings settings;
    settings.mStickToFloorStepDown = JPH::Vec3(0, 0, -WALK_STEP);
    settings.mWalkStairsStepUp = JPH::Vec3(0, 0, WALK_STEP);

    for (uint32_t tick = 0; tick < WALK_TICKS; tick++) {
        for (size_t i = 0; i < walk->characters.size(); i++) {
            JPH::CharacterVirtual &character = *walk->characters[i];
            peer_walker &walker = walk->walkers[i];
            JPH::RVec3 before = character.GetPosition();
            const float *wish = walk_on(&walker, tick, before.GetX(), before.GetY());
            bool grounded = character.GetGroundState() == JPH::CharacterBase::EGroundState::OnGround;
            float falling = grounded ? 0 : character.GetLinearVelocity().GetZ();
            character.SetLinearVelocity(JPH::Vec3(wish[0], wish[1], falling) + gravity * seconds);
            character.ExtendedUpdate(seconds, gravity, settings, {}, {}, {}, {}, walk->world.allocator);

            JPH::RVec3 after = character.GetPosition();
            walker.walked += ((after - before) * JPH::Vec3(1, 1, 0)).Length();
            for (uint32_t axis = 0; axis < 3; axis++) walker.feet[axis] = after[axis];
        }
    }
}
