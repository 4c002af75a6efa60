// What walkable space is made from: the static colliders as they are, and all else as it was last seen.
//
// Doors, crates, costly areas and shortcuts are looked at only five times a second, so that what moves all
// the time does not rebuild its surroundings in every tick. Where they were seen is world state.
#pragma once

#include "base/bytes.h"
#include "physics/scene/scene.h"

#include <scoria/nav/route.h>

// The collider of a mover, a body or a costly area.
typedef struct sc_sighting {
    sc_entity entity;
    sc_pose pose;
    float cost; // 0 for an obstacle
} sc_sighting;

// A shortcut, one way.
typedef struct sc_way {
    sc_vec3 from, to;
    uint32_t crossing;
    float cost; // in metres of walking
} sc_way;

// A shape that has a say in walkable space.
typedef struct sc_feature {
    sc_shape shape;
    sc_bounds bounds;
    sc_layer_filter filter;
    uint32_t index; // of its entity
    float cost;     // 0 for an obstacle
} sc_feature;
typedef SC_ARRAY(sc_feature) sc_features;
typedef SC_ARRAY(sc_sighting) sc_sightings;
typedef SC_ARRAY(sc_way) sc_ways;

// Starts as {0}.
typedef struct sc_survey {
    sc_sightings sightings; // obstacles and then areas, each in order of index
    sc_ways ways;
    uint32_t next_look;  // the tick
    uint32_t changed_at; // the last tick in which anything was found changed

    // The rest is a cache.
    const sc_physics_scene *scene;
    sc_features sighted; // the sightings that still have a shape
    uint64_t stamp;      // a hash of everything above
    uint32_t epoch;      // grows when that changes. Results must not depend on it
    sc_sightings new_sightings;
    sc_ways new_ways;
} sc_survey;

// Looks again at what moves, if it is time to.
void sc_survey_look(sc_survey *survey, const sc_world *world);

// Brings the cache up to date with the scene.
void sc_survey_sync(sc_survey *survey, const sc_world *world);

// Lists what touches the box and concerns a character with this filter, in no set order.
void sc_survey_gather(const sc_survey *survey, sc_bounds box, sc_layer_filter filter, sc_features *found);

// A hash that does not depend on their order. It is for caches only.
uint64_t sc_features_stamp(const sc_features *features);

// Where a point that rides on the entity was when the entity was last seen.
sc_vec3 sc_survey_as_seen(const sc_survey *survey, sc_entity ground, sc_vec3 point);

void sc_survey_write(const sc_survey *survey, sc_bytes *out);
bool sc_survey_read(sc_survey *survey, sc_reader *in); // `in` may be NULL, to start afresh
void sc_survey_release(sc_survey *survey);
