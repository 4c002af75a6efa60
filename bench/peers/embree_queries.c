// Embree's side of `rays`.
#include "queries.h"

#include "base/memory.h"

#include <embree3/rtcore.h>

#ifdef __SSE__
#include <xmmintrin.h>
#endif

struct embree_level {
    RTCDevice device;
    RTCScene scene;
};

static void fill(RTCGeometry geometry, enum RTCBufferType type, enum RTCFormat format, const void *triples,
                 size_t count) {
    size_t size = 3 * sizeof(float);
    memcpy(rtcSetNewGeometryBuffer(geometry, type, 0, format, size, count), triples, count * size);
}

embree_level *embree_level_create(peer_mesh mesh) {
    embree_level *level = SC_NEW(embree_level, 1);
    level->device = rtcNewDevice("threads=1");
    SC_ASSERT(level->device, "Embree does not start on this machine");
    level->scene = rtcNewScene(level->device);
    RTCGeometry geometry = rtcNewGeometry(level->device, RTC_GEOMETRY_TYPE_TRIANGLE);
    fill(geometry, RTC_BUFFER_TYPE_VERTEX, RTC_FORMAT_FLOAT3, mesh.vertices, mesh.vertex_count);
    fill(geometry, RTC_BUFFER_TYPE_INDEX, RTC_FORMAT_UINT3, mesh.indices, mesh.triangle_count);
    rtcCommitGeometry(geometry);
    rtcAttachGeometry(level->scene, geometry);
    rtcReleaseGeometry(geometry);
    rtcCommitScene(level->scene);
    return level;
}

void embree_level_destroy(embree_level *level) {
    rtcReleaseScene(level->scene);
    rtcReleaseDevice(level->device);
    free(level);
}

// Embree's manual asks for this. It would change Scoria's results, so it is on for Embree's turn only.
static void flush_denormals(bool on) {
#ifdef __SSE__
    const unsigned flags = 0x8040; // flush to zero, and denormals are zero
    _mm_setcsr(on ? _mm_getcsr() | flags : _mm_getcsr() & ~flags);
#else
    (void)on;
#endif
}

void embree_cast_rays(embree_level *level, peer_casts casts, float *distances) {
    flush_denormals(true);
    struct RTCIntersectContext context;
    rtcInitIntersectContext(&context);
    for (uint32_t i = 0; i < casts.count; i++) {
        const peer_path *path = &casts.paths[i];
        struct RTCRayHit cast;
        cast.ray = (struct RTCRay){
            .org_x = path->origin[0],
            .org_y = path->origin[1],
            .org_z = path->origin[2],
            .dir_x = path->direction[0],
            .dir_y = path->direction[1],
            .dir_z = path->direction[2],
            .tfar = casts.length,
            .mask = UINT32_MAX,
        };
        cast.hit.geomID = RTC_INVALID_GEOMETRY_ID;
        rtcIntersect1(level->scene, &context, &cast);
        distances[i] = cast.hit.geomID == RTC_INVALID_GEOMETRY_ID ? PEER_MISS : cast.ray.tfar;
    }
    flush_denormals(false);
}
