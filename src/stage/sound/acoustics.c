#include "stage/sound/acoustics.h"

#include <scoria/physics.h>

static const float OWN_SURFACE =
    0.3f;                         // metres round a source that never block: it may lie on a floor or wall
static const float SPREAD = 0.6f; // metres between the rays, so that a post or a corner blocks only some

static const float FARTHEST_WALL = 60; // metres: a ray that goes further has left for the open air
static const float ABSORPTION = 0.15f; // the share of a sound's energy that a wall takes
static const float OUTDOORS = 0.6f;    // the share of rays that may hit with no reverb; the ground takes half
static const float GOLDEN_ANGLE = 2.39996f; // radians, which spreads the rays evenly over a sphere

enum { ROOM_RAYS = 48 };

static bool is_not_the_emitters(void *emitter, const sc_world *world, sc_entity collider) {
    return !sc_is_within(world, collider, *(const sc_entity *)emitter);
}

static bool is_blocked(const sc_world *world, sc_vec3 from, sc_vec3 to, sc_entity emitter) {
    sc_query_filter walls = {SC_ROLE_STATIC | SC_ROLE_MOVER, .accept = is_not_the_emitters,
                             .context = &emitter};
    sc_ray ray = sc_ray_between(from, to);
    ray.length -= OWN_SURFACE;
    return ray.length > 0 && sc_raycast(world, ray, &walls, NULL);
}

// A sound with a clear straight path is not muffled. Otherwise, detours to the sides and above let some by.
float sc_sound_occlusion(const sc_world *world, sc_vec3 listener, sc_vec3 source, sc_entity emitter) {
    if (!sc_vec3_is_finite(sc_minus(source, listener)) || !is_blocked(world, listener, source, emitter))
        return 0;
    sc_vec3 aside = sc_normalized(sc_cross(sc_minus(source, listener), SC_UP));
    const sc_vec3 detours[] = {aside, sc_negated(aside), SC_UP};
    sc_vec3 middle = sc_vec3_lerp(listener, source, 0.5f);
    float paths = 1, blocked = 1;
    for (size_t i = 0; i < SC_COUNT(detours); i++) {
        paths++;
        sc_vec3 bend = sc_along(middle, detours[i], 2 * SPREAD);
        sc_vec3 past_bend = sc_along(bend, sc_normalized(sc_minus(bend, listener)), OWN_SURFACE);
        if (is_blocked(world, listener, past_bend, emitter) || is_blocked(world, bend, source, emitter))
            blocked++;
    }
    return blocked / paths;
}

// By Eyring's formula, the decay time is 0.04 s/m × the mean free path / -ln(1 - absorption). An opening
// absorbs all that meets it. The mean distance to the walls stands in for the mean free path.
sc_reverb_mix sc_reverb_at(const sc_world *world, sc_vec3 listener) {
    if (!sc_vec3_is_finite(listener)) return (sc_reverb_mix){0};
    float hits = 0, distances = 0;
    for (int i = 0; i < ROOM_RAYS; i++) {
        float height = (2 * (float)i + 1) / ROOM_RAYS - 1;
        sc_ray ray = {listener, sc_heading((float)i * GOLDEN_ANGLE, sc_asin(height)), FARTHEST_WALL};
        sc_query_hit hit;
        if (!sc_raycast(world, ray, &(sc_query_filter){.roles = SC_ROLE_STATIC | SC_ROLE_MOVER}, &hit))
            continue;
        hits++;
        distances += hit.distance;
    }
    float closed = hits / ROOM_RAYS;
    if (closed <= OUTDOORS) return (sc_reverb_mix){0};

    float decay = 0.04f * (distances / hits) / -sc_log(closed * (1 - ABSORPTION));
    float hall = sc_clamp((decay - SC_ROOM_DECAY) / (SC_HALL_DECAY - SC_ROOM_DECAY), 0, 1);
    float gain = (closed - OUTDOORS) / (1 - OUTDOORS);
    return (sc_reverb_mix){gain * sc_sqrt(1 - hall), gain * sc_sqrt(hall)}; // their powers add up
}
