#include "bodies.h"
#include "jolt_setup.hpp"

#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/ConvexHullShape.h>
#include <Jolt/Physics/Collision/Shape/SphereShape.h>
#include <Jolt/Physics/StateRecorder.h>

#include <cstring>
#include <vector>

using namespace JPH;

namespace {

// Jolt's own recorder goes through a stringstream, which would be unfair to it.
class CopyRecorder : public StateRecorder {
    std::vector<char> bytes;
    size_t at = 0, size = 0;

  public:
    void rewind() { at = 0; }
    bool IsEOF() const override { return at > size; }
    bool IsFailed() const override { return false; }

    void WriteBytes(const void *data, size_t count) override {
        if (at + count > bytes.size()) bytes.resize(2 * (at + count));
        std::memcpy(bytes.data() + at, data, count);
        size = at += count;
    }
    void ReadBytes(void *data, size_t count) override {
        std::memcpy(data, bytes.data() + at, count);
        at += count;
    }
};

Vec3 vector_of(const float xyz[3]) { return Vec3(xyz[0], xyz[1], xyz[2]); }

ShapeRefC hull_of(peer_mesh mesh) {
    if (mesh.vertex_count == 0) return nullptr;
    Array<Vec3> points;
    for (size_t i = 0; i < mesh.vertex_count; i++) points.push_back(vector_of(mesh.vertices + 3 * i));
    return ConvexHullShapeSettings(points).Create().Get();
}

} // namespace

struct jolt_heap {
    JoltWorld world;
    std::vector<BodyID> bodies;
    CopyRecorder recorder;

    explicit jolt_heap(uint32_t most_bodies) : world(most_bodies) {}
};

jolt_heap *jolt_heap_create(peer_heap input) {
    auto *heap = new jolt_heap(input.wall_count + input.body_count + 1);
    BodyInterface &interface = heap->world.system.GetBodyInterfaceNoLock();
    for (const peer_box *wall = input.walls; wall < input.walls + input.wall_count; wall++) {
        BodyID id = heap->world.add_fixed(new BoxShape(vector_of(wall->half_size)), vector_of(wall->center));
        interface.SetFriction(id, input.friction);
    }
    if (input.ground.triangle_count > 0)
        interface.SetFriction(heap->world.add_fixed(jolt_mesh_shape(input.ground), Vec3::sZero()),
                              input.friction);

    const ShapeRefC shapes[] = {new BoxShape(Vec3::sReplicate(0.5f)), new SphereShape(0.5f),
                                hull_of(input.barrel)};
    for (const peer_body *body = input.bodies; body < input.bodies + input.body_count; body++) {
        BodyCreationSettings settings(shapes[body->shape], vector_of(body->position), Quat::sIdentity(),
                                      EMotionType::Dynamic, JoltWorld::moving);
        settings.mFriction = input.friction;
        settings.mLinearDamping = settings.mAngularDamping = 0;
        settings.mAllowSleeping = false;
        heap->bodies.push_back(interface.CreateAndAddBody(settings, EActivation::Activate));
    }
    heap->world.system.OptimizeBroadPhase();
    return heap;
}

void jolt_heap_destroy(jolt_heap *heap) { delete heap; }

bool jolt_heap_run(jolt_heap *heap, uint32_t ticks) {
    bool had_room = true;
    for (uint32_t tick = 0; tick < ticks; tick++) had_room &= heap->world.step(1.0f / 60);
    return had_room;
}

void jolt_heap_read(const jolt_heap *heap, peer_body *bodies) {
    const BodyInterface &interface = heap->world.system.GetBodyInterfaceNoLock();
    for (BodyID id : heap->bodies) {
        Vec3 position = interface.GetPosition(id);
        *bodies++ = {{position.GetX(), position.GetY(), position.GetZ()}, {}};
    }
}

void jolt_heap_save(jolt_heap *heap) {
    heap->recorder.rewind();
    heap->world.system.SaveState(heap->recorder);
}

bool jolt_heap_restore(jolt_heap *heap) {
    heap->recorder.rewind();
    return heap->world.system.RestoreState(heap->recorder);
}
