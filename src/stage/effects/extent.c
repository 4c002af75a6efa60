#include "stage/effects/extent.h"

#include "stage/paint.h"
#include "stage/subsystem.h"

#include <scoria/physics.h>

sc_extent sc_shown_body(const sc_stage *stage, sc_entity entity) {
    const sc_world *world = sc_stage_world(stage);
    sc_vec3 shown = sc_shown_pose(stage, entity).position;
    const sc_character *character = sc_read(world, entity, sc_character);
    if (character) return (sc_extent){shown, character->height, character->radius};

    sc_bounds bounds = sc_family_bounds(world, entity);
    if (sc_bounds_are_empty(bounds)) return (sc_extent){shown, 0, 0};
    sc_vec3 half = sc_bounds_half_size(bounds);
    sc_vec3 feet = sc_along(sc_bounds_center(bounds), SC_UP, -half.z);
    return (sc_extent){sc_plus(shown, sc_minus(feet, sc_pose_of(world, entity).position)), 2 * half.z,
                       sc_min(half.x, half.y)};
}

sc_extent sc_shown_extent(const sc_stage *stage, sc_entity entity) {
    sc_extent extent = sc_shown_body(stage, entity);
    const sc_sprite *sprite = sc_read(sc_stage_world(stage), entity, sc_sprite);
    if (!sprite) return extent;
    extent.height = sc_given_or(extent.height, sc_abs(sc_shown_placement(stage, entity).scale.z));
    extent.height = sc_given_or(sprite->height, extent.height);
    return extent;
}
