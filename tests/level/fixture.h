// A world with the level part and a few components of the kind that a game has.
#pragma once

#include "support/test.h"

#include <scoria/level.h>

struct jar {
    float volume;
    int32_t count;
    bool open;
    int32_t glaze;
    sc_vec3 drift;
    sc_color tint;
    sc_quat tilt;
    sc_name label;
    sc_entity lid;
    float level;
};
SC_DECLARE_TYPE(jar);
SC_DECLARE_TYPE(fragile);

#define BOX sc_asset_named(SC_BOX_MESH)

typedef struct fixture {
    sc_library *library;
    sc_world *world;
    sc_error error;
    bool loaded;
} fixture;

fixture fixture_create(void);
void fixture_load(fixture *level, const sc_model *model, sc_level_desc desc); // as "level.glb"
void fixture_destroy(fixture *level);

fixture fixture_of(const sc_node *nodes, uint32_t count);
#define FIXTURE_OF(nodes) fixture_of(nodes, SC_COUNT(nodes))

// The message of its one warning, or "" if it has none.
const char *only_warning(const fixture *level);
