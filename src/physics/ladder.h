// The geometry of a ladder, for the characters that climb it and for the navmesh.
#pragma once

#include "physics/scene/scene.h"

// A ladder's box, as one who faces it sees it.
typedef struct sc_ladder_face {
    sc_vec3 center;
    sc_vec3 toward, right; // level, and of length 1
    sc_vec3 lean;          // how far its middle moves over the ground plane for each metre up
    float half_width, half_depth;
    float bottom, top;
    bool is_flat; // it is clearly wider than deep, so it has only a front and a back
} sc_ladder_face;

// The face that one meets who goes most nearly this way.
sc_ladder_face sc_ladder_face_for(const sc_proxy *ladder, sc_vec3 way);

// The ladder's middle at a height.
static inline sc_vec3 sc_ladder_middle(const sc_ladder_face *face, float height) {
    return sc_along(face->center, sc_plus(face->lean, SC_UP), height - face->center.z);
}

// Finds the ground behind a ladder's top that a climber steps onto, within `reach` below `from`, which is a
// point before the ladder.
bool sc_find_ladder_landing(const sc_world *world, const sc_ladder_face *face, sc_vec3 from, float reach,
                            uint32_t mask, sc_vec3 *landing);
