// Decals are flat quads. One that is laid in play is fitted to its surface by a ring of rays.
#include "stage/effects/effects.h"

#include <scoria/physics.h>

enum { MOST_DECALS = 1024, RIM_RAYS = 8, MOST_SHRINKINGS = 6 };

static const float REACH = 3;           // metres to the surface
static const float UNEVENNESS = 0.04f;  // metres by which the surface may stray from the decal's plane
static const float BACKING_OFF = 0.05f; // metres: the position may lie in the surface, as feet do
static const float SHRINKING = 0.75f;   // for each try that hangs over an edge
static const float FADING = 1;          // seconds, at the end
static const float FIRST_SIZE = 0.2f;   // of its full size, at which a spreading decal starts
static const sc_color BLOOD = {0.17f, 0, 0, 1};

// ---- Laying

static bool lies_flat(const sc_world *world, const sc_query_filter *filter, sc_pose pose, float radius) {
    sc_vec3 normal = sc_rotate(pose.rotation, SC_UP);
    for (uint32_t i = 0; i < RIM_RAYS; i++) {
        sc_vec3 rim = sc_scaled(sc_heading(2 * SC_PI * (float)i / RIM_RAYS, 0), radius);
        sc_vec3 above = sc_along(sc_to_world(pose, rim), normal, UNEVENNESS);
        sc_vec3 middle = sc_along(pose.position, normal, UNEVENNESS);
        bool held = sc_raycast(world, (sc_ray){above, sc_negated(normal), 2 * UNEVENNESS}, filter, NULL);
        if (!held && !sc_raycast(world, sc_ray_between(middle, above), filter, NULL))
            return false; // a wall hides the rest
    }
    return true;
}

bool sc_stain_past(sc_stage *stage, const sc_decal *decal, sc_vec3 position, sc_vec3 direction,
                   sc_entity ignored) {
    const sc_world *world = sc_stage_world(stage);
    sc_effects *effects = sc_effects_of(stage);
    sc_query_filter filter = {.roles = SC_ROLE_STATIC | SC_ROLE_MOVER, .ignore = ignored};
    direction = sc_normalized(direction);
    sc_ray ray = {sc_along(position, direction, -BACKING_OFF), direction, REACH + BACKING_OFF};
    sc_query_hit hit;
    if (!sc_vec3_is_finite(ray.origin) || sc_length(direction) == 0 || !sc_raycast(world, ray, &filter, &hit))
        return false;

    sc_quat twist = sc_quat_about(SC_UP, sc_random_range(&effects->random, 0, 2 * SC_PI));
    sc_pose pose = {hit.point, sc_quat_times(sc_quat_between(SC_UP, hit.normal), twist)};
    sc_placed_decal laid = {*decal, hit.entity, sc_pose_to_local(sc_pose_of(world, hit.entity), pose),
                            sc_random_below(&effects->random, SC_SPLASH_COUNT), effects->now};
    laid.decal.size = sc_given_or(decal->size, 1);
    for (uint32_t i = 0; i < MOST_SHRINKINGS && !lies_flat(world, &filter, pose, laid.decal.size / 2); i++)
        laid.decal.size *= SHRINKING;

    if (effects->decals.count == MOST_DECALS)
        memmove(effects->decals.items, effects->decals.items + 1, --effects->decals.count * sizeof laid);
    SC_PUSH(effects->decals, laid);
    return true;
}

bool sc_stain(sc_stage *stage, const sc_decal *decal, sc_vec3 position, sc_vec3 direction) {
    return sc_stain_past(stage, decal, position, direction, SC_NO_ENTITY);
}

// ---- Painting

static void paint_decal(sc_stage *stage, const sc_decal *decal, sc_pose pose, uint32_t splash,
                        float opacity) {
    bool has_image = decal->image.name.hash != 0;
    sc_vec2 shape = has_image ? sc_image_size(stage, decal->image) : sc_v2(1, 1);
    sc_vec2 half = sc_vec2_scaled(shape, sc_given_or(decal->size, 1) / 2 / sc_max(shape.x, shape.y));
    sc_paint_quad(
        stage, &(sc_quad){
                   .style = {has_image ? decal->image : sc_particle_atlas(stage), SC_QUAD_BLEND,
                             !decal->unlit, decal->pixelated},
                   .alignment = SC_QUAD_DECAL,
                   .center = pose.position,
                   .right = sc_rotate(pose.rotation, sc_v3(half.x, 0, 0)),
                   .up = sc_rotate(pose.rotation, sc_v3(0, half.y, 0)),
                   .uvs = has_image ? (sc_vec4){0} : sc_particle_atlas_uvs(SC_PARTICLE_SHAPE_SPLASH + splash),
                   .color = sc_faded(sc_color_or(decal->color, has_image ? SC_WHITE : BLOOD), opacity),
               });
}

// Returns false once the decal has expired, or its surface is gone.
static bool paint_stain(sc_stage *stage, const sc_placed_decal *laid, float age) {
    sc_decal decal = laid->decal;
    float opacity = decal.seconds > 0 ? (decal.seconds - age) / sc_min(FADING, decal.seconds) : 1;
    if (opacity <= 0 || !sc_exists(sc_stage_world(stage), laid->surface)) return false;
    if (!sc_is_shown(stage, laid->surface)) return true;

    if (age < decal.spreading) decal.size *= sc_lerp(1, FIRST_SIZE, sc_square(1 - age / decal.spreading));
    sc_pose pose = sc_pose_to_world(sc_shown_pose(stage, laid->surface), laid->pose);
    paint_decal(stage, &decal, pose, laid->splash, sc_min(opacity, 1));
    return true;
}

void sc_paint_decals(sc_stage *stage) {
    const sc_world *world = sc_stage_world(stage);
    SC_EACH(world, entity, &sc_decal_type) {
        if (!sc_is_shown(stage, entity)) continue;
        paint_decal(stage, sc_read(world, entity, sc_decal), sc_shown_pose(stage, entity),
                    entity.index % SC_SPLASH_COUNT, 1);
    }
    sc_effects *effects = sc_effects_of(stage);
    uint32_t kept = 0;
    SC_ITEMS(laid, effects->decals) {
        if (paint_stain(stage, laid, (float)(effects->now - laid->laid)))
            effects->decals.items[kept++] = *laid;
    }
    effects->decals.count = kept;
}
