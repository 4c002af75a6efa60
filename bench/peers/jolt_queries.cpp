// Jolt's side of `sweeps` and `build`. Like Scoria's, it asks the mesh itself, with no broad phase.
#include "jolt_setup.hpp"
#include "queries.h"

#include <Jolt/Physics/Collision/CollisionCollectorImpl.h>
#include <Jolt/Physics/Collision/CollisionDispatch.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/Collision/ShapeCast.h>

struct jolt_level {
    JPH::ShapeRefC mesh;
};

jolt_level *jolt_level_create(peer_mesh mesh) { return new jolt_level{jolt_mesh_shape(mesh)}; }
void jolt_level_destroy(jolt_level *level) { delete level; }
uint32_t jolt_level_triangles(const jolt_level *level) { return level->mesh->GetStats().mNumTriangles; }

void jolt_sweep_capsules(const jolt_level *level, peer_casts casts, float *distances) {
    JPH::ShapeRefC capsule = new JPH::CapsuleShape(casts.half_axis, casts.radius);
    const JPH::Mat44 upright = JPH::Mat44::sRotation(jolt_upright());
    const JPH::Vec3 unscaled = JPH::Vec3::sOne();
    const JPH::ShapeCastSettings settings;
    for (uint32_t i = 0; i < casts.count; i++) {
        const peer_path &path = casts.paths[i];
        JPH::Vec3 origin(path.origin[0], path.origin[1], path.origin[2]);
        JPH::Vec3 direction(path.direction[0], path.direction[1], path.direction[2]);
        JPH::ShapeCast cast(capsule, unscaled, upright.PostTranslated(origin), direction * casts.length);
        JPH::ClosestHitCollisionCollector<JPH::CastShapeCollector> closest;
        JPH::CollisionDispatch::sCastShapeVsShapeLocalSpace(cast, settings, level->mesh, unscaled, {},
                                                            JPH::Mat44::sIdentity(), {}, {}, closest);
        distances[i] = closest.HadHit() ? closest.mHit.mFraction * casts.length : PEER_MISS;
    }
}
