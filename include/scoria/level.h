// Turns models into entities, and their custom properties into components.
//
//     sc_world *world = sc_world_create(&(sc_world_desc){
//         .parts = SC_PARTS(&sc_level_part, &sc_physics_part),
//         .library = library,
//     });
//     if (!sc_load_level(world, &(sc_level_desc){.model = hall}, &error)) puts(error.message);
//
// Each object gets sc_label, sc_transform and sc_source, and sc_parent if it has one. Then come its mesh,
// lamp and properties, and then the `prepare` of each part. Warnings go to sc_world_warnings.
#pragma once

#include <scoria/asset.h>
#include <scoria/level/components.h>
#include <scoria/level/finder.h>
#include <scoria/level/rooms.h>
#include <scoria/level/tiles.h>

// The components of level/components.h and scene.h. List it first.
extern const sc_part sc_level_part;

// Which level to load.
typedef struct sc_level_desc {
    sc_asset model;

    // Where the first player starts, if not where the level says. Both are optional.
    const sc_vec3 *spawn;   // its feet
    const char *spawn_name; // an object, such as one of several spawns
} sc_level_desc;

// Fills a new world. After a failure, the world is good only for destroying.
bool sc_load_level(sc_world *world, const sc_level_desc *desc, sc_error *error);

// Adds a model to a world, below a new entity at `pose`, and returns that; or none, and adds nothing.
sc_entity sc_spawn_model(sc_world *world, sc_asset model, sc_pose pose, sc_error *error);

// Adds a warning to sc_world_warnings that names the entity's file and object. Unless `likely` is NULL, the
// warning ends by suggesting that spelling. `kind` is that of the sc_warning, such as "property".
void sc_warn_about(sc_world *world, sc_entity entity, const char *kind, const char *likely,
                   const char *format, ...) SC_PRINTF(5);

// Reads a number as a property's is read: "2", " -0.5 " or "1e3", in any locale and alike on every platform.
bool sc_parse_number(const char *text, double *number);
