// Light transport between the scene and the probes.
//
// A probe casts its rays once. They bring it the `direct` light, and each leaves a link to a probe beside the
// surface that it met. Every further bounce is then a sum over the links, with no rays: radiosity, solved by
// Gauss-Seidel iteration.
//
// A probe's rays would seldom find a small bright place, such as the wall behind a torch. So points are also
// scattered where lamps shine and where surfaces glow, and each probe looks at some of those: the virtual
// point lights (VPLs) of Keller's "Instant Radiosity". The two are combined by Veach's balance heuristic.
#pragma once

#include "stage/light/probes.h"

enum { SC_RAY_PATTERNS = 32 };

typedef struct sc_ray_set {
    sc_vec3 directions[SC_RAYS_PER_SET];
    sc_vec3 weights[SC_RAYS_PER_SET]; // for the three faces that each falls on. A face's add up to 1
} sc_ray_set;

typedef struct sc_vpl {
    sc_vec3 position, normal;
    sc_vec3 radiance;
    float area;   // that it stands for
    float chance; // that a ray which met the same place would count this light
} sc_vpl;

// The VPLs of one lamp or one glowing instance.
typedef struct sc_vpl_group {
    sc_sphere bounds;
    uint32_t first, count;
    float density; // for a lamp, VPLs per steradian; for an instance, per unit of area times radiance
} sc_vpl_group;

// Starts as {0}.
typedef struct sc_light_transport {
    sc_ray_set *patterns; // SC_RAY_PATTERNS turns of a probe's sets of rays
    uint32_t ray_sets;

    SC_ARRAY(sc_vpl_group) groups; // each lamp's, and then each instance's
    SC_ARRAY(uint32_t) filled;     // the groups that have any
    SC_ARRAY(sc_vpl) vpls;
} sc_light_transport;

void sc_light_transport_release(sc_light_transport *transport);

// Call after the scene or the set of bricks has changed, and then sc_scatter_vpls until it returns false.
void sc_light_transport_begin(sc_light_transport *transport, sc_probe_field *field,
                              const sc_light_scene *scene);
bool sc_scatter_vpls(sc_light_transport *transport, const sc_probe_field *field, const sc_light_scene *scene);

// Casts a placed probe's rays. Different probes may be traced on different threads.
void sc_trace_probe(const sc_light_transport *transport, const sc_probe_field *field,
                    const sc_light_scene *scene, const sc_brick *brick, sc_probe *probe);

// Bounces light once more to the brick's probes, but only once for each number in `sweep`, since bricks share
// probes. Returns the greatest change, as a share.
float sc_bounce_into_brick(const sc_light_transport *transport, sc_probe_field *field, const sc_brick *brick,
                           uint32_t sweep);
void sc_fill_between_probes(sc_probe_field *field, const sc_brick *brick);

// What a white surface shows of the probes' light and the ambient light. Sets `brick`, to NULL outside them.
sc_vec3 sc_indirect_light_at(const sc_probe_field *field, const sc_light_scene *scene,
                             const sc_light_hit *hit, sc_vec3 to_eye, const sc_brick **brick);

// The light that comes back along a ray, with all bounces. Sets `distance`, to SC_HUGE for the sky.
sc_vec3 sc_light_along(const sc_probe_field *field, const sc_light_scene *scene, sc_ray ray, float *distance);
