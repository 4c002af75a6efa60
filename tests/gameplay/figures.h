// The figure of support/figure.h in an arena.
#pragma once

#include "arena.h"
#include "support/figure.h"

#define HERO(more) PLAYER("costume.model = figure | " more)

// Adds the usual figure, unless the library already has a model of that name. Returns the player.
static inline sc_entity load_with_figure(arena *level, const object *objects) {
    if (!level->library) level->library = sc_library_create();
    if (!sc_library_model(level->library, sc_asset_named("figure")))
        add_figure(level->library, (figure_desc){.name = "figure"});
    load(level, objects);
    return named(level, "Player");
}

static inline sc_pose bone_pose(const arena *level, sc_entity entity, const char *bone) {
    sc_pose pose;
    assert_true(sc_bone_pose(level->world, entity, bone, &pose));
    return pose;
}

// Where a bone is in the entity's own axes, which are the model's.
static inline sc_vec3 bone_at(const arena *level, sc_entity entity, const char *bone) {
    return sc_to_local(sc_pose_of(level->world, entity), bone_pose(level, entity, bone).position);
}

static inline const char *playing(const arena *level, sc_entity entity) {
    return sc_text(level->world, sc_read(level->world, entity, sc_animation)->playing);
}
