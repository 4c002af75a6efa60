// What the physics knows of ragdolls. The limbs of one pass through characters, and neither triggers nor the
// navmesh notice them. Its character follows the limbs and not the controller, and stands for them in
// triggers.
#pragma once

#include <scoria/world.h>

// On each limb of a limp ragdoll, and on its character.
typedef struct sc_limp_part {
    sc_entity ragdoll;
    uint32_t number;   // of the limb
    uint32_t overlaps; // a bit for each earlier limb that it passes through
} sc_limp_part;
SC_DECLARE_TYPE(sc_limp_part);

// Whether two bodies are limbs of one ragdoll that pass through each other.
bool sc_limbs_overlap(const sc_world *world, sc_entity a, sc_entity b);

// For sc_query_filter.accept.
bool sc_is_not_limp(void *context, const sc_world *world, sc_entity entity);
