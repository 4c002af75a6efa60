// Starting Jolt, and making its worlds and meshes.
#include "jolt_setup.hpp"

#include <Jolt/Core/Factory.h>
#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Collision/Shape/MeshShape.h>
#include <Jolt/RegisterTypes.h>

constexpr uint32_t pairs_per_body = 32;
constexpr size_t scratch_bytes = 256 << 20;

void jolt_prepare(void) {
    if (JPH::Factory::sInstance) return;
    JPH::RegisterDefaultAllocator();
    JPH::Factory::sInstance = new JPH::Factory;
    JPH::RegisterTypes();
}

JPH::ShapeRefC jolt_mesh_shape(peer_mesh mesh) {
    jolt_prepare();
    JPH::VertexList vertices;
    vertices.reserve(mesh.vertex_count);
    for (const float *v = mesh.vertices; v < mesh.vertices + 3 * mesh.vertex_count; v += 3) {
        vertices.emplace_back(v[0], v[1], v[2]);
    }
    JPH::IndexedTriangleList triangles;
    triangles.reserve(mesh.triangle_count);
    for (const uint32_t *i = mesh.indices; i < mesh.indices + 3 * mesh.triangle_count; i += 3) {
        triangles.emplace_back(i[0], i[1], i[2], 0);
    }
    return JPH::MeshShapeSettings(std::move(vertices), std::move(triangles)).Create().Get();
}

JPH::Quat jolt_upright() { return JPH::Quat::sRotation(JPH::Vec3::sAxisX(), JPH::JPH_PI / 2); }

JoltWorld::Layers::Layers() : broad_phase(layer_count, layer_count), pairs(layer_count) {
    broad_phase.MapObjectToBroadPhaseLayer(fixed, JPH::BroadPhaseLayer(fixed));
    broad_phase.MapObjectToBroadPhaseLayer(moving, JPH::BroadPhaseLayer(moving));
    pairs.EnableCollision(moving, fixed);
    pairs.EnableCollision(moving, moving);
}

JoltWorld::JoltWorld(uint32_t most_bodies)
    : filter(layers.broad_phase, layer_count, layers.pairs, layer_count), allocator(scratch_bytes),
      jobs(JPH::cMaxPhysicsJobs) {
    uint32_t most_pairs = most_bodies * pairs_per_body;
    system.Init(most_bodies, 0, most_pairs, most_pairs / 2, layers.broad_phase, filter, layers.pairs);
    system.SetGravity(JPH::Vec3(0, 0, -9.81f));
}

JPH::BodyID JoltWorld::add_fixed(const JPH::Shape *shape, JPH::Vec3 position) {
    JPH::BodyCreationSettings body(shape, position, JPH::Quat::sIdentity(), JPH::EMotionType::Static, fixed);
    return system.GetBodyInterface().CreateAndAddBody(body, JPH::EActivation::DontActivate);
}

bool JoltWorld::step(float seconds) {
    return system.Update(seconds, 1, &allocator, &jobs) == JPH::EPhysicsUpdateError::None;
}
