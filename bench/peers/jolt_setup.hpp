// What all of Jolt's workloads share.
#pragma once

#include <Jolt/Jolt.h> // before any other of its headers

#include <Jolt/Core/JobSystemSingleThreaded.h>
#include <Jolt/Core/TempAllocator.h>
#include <Jolt/Physics/Collision/BroadPhase/BroadPhaseLayerInterfaceTable.h>
#include <Jolt/Physics/Collision/BroadPhase/ObjectVsBroadPhaseLayerFilterTable.h>
#include <Jolt/Physics/Collision/ObjectLayerPairFilterTable.h>
#include <Jolt/Physics/PhysicsSystem.h>

#include "queries.h"

JPH::ShapeRefC jolt_mesh_shape(peer_mesh mesh);
JPH::Quat jolt_upright(); // turns a capsule, which Jolt lays along Y, to stand along Z

// A physics system on one thread, with default settings and gravity along -Z.
class JoltWorld {
    struct Layers {
        Layers();
        JPH::BroadPhaseLayerInterfaceTable broad_phase;
        JPH::ObjectLayerPairFilterTable pairs;
    };
    struct Library {
        Library() { jolt_prepare(); }
    } library;
    Layers layers;
    JPH::ObjectVsBroadPhaseLayerFilterTable filter;

  public:
    enum Layer : JPH::ObjectLayer { fixed, moving, layer_count };

    explicit JoltWorld(uint32_t most_bodies);
    JPH::BodyID add_fixed(const JPH::Shape *shape, JPH::Vec3 position);
    bool step(float seconds); // false if Jolt ran out of room for contacts

    JPH::TempAllocatorImpl allocator;
    JPH::JobSystemSingleThreaded jobs;
    JPH::PhysicsSystem system;
};
