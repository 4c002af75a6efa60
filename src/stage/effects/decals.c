// Lays stains, and paints them and the `decal` components, each as a mesh that follows what it lies on.
#include "stage/effects/effects.h"

#include <scoria/physics.h>

enum { MOST_DECALS = 1024, MOST_TRIANGLES = 1 << 15 }; // of stains; beyond either, the oldest go

static const float REACH = 3;           // metres to the surface
static const float BACKING_OFF = 0.05f; // metres: the position may lie in the surface, as feet do
static const float FADING = 1;          // seconds, at the end
static const float FIRST_SIZE = 0.2f;   // of its full size, at which a spreading decal starts
static const sc_color BLOOD = {0.17f, 0, 0, 1};

void sc_release_decals(sc_effects *effects) {
    SC_ITEMS(laid, effects->decals) SC_RELEASE(laid->mesh.triangles);
    SC_ITEMS(kept, effects->entity_decals) SC_RELEASE(kept->mesh.triangles);
    SC_RELEASE(effects->decals);
    SC_RELEASE(effects->entity_decals);
    sc_decal_projector_release(&effects->projector);
}

// ---- Laying

static void drop_oldest(sc_effects *effects) {
    SC_RELEASE(effects->decals.items[0].mesh.triangles);
    memmove(effects->decals.items, effects->decals.items + 1,
            --effects->decals.count * sizeof(sc_placed_decal));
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
                            sc_random_below(&effects->random, SC_SPLASH_COUNT), .laid = effects->now};
    laid.decal.size = sc_given_or(decal->size, 1);
    if (effects->decals.count == MOST_DECALS) drop_oldest(effects);
    SC_PUSH(effects->decals, laid);
    return true;
}

bool sc_stain(sc_stage *stage, const sc_decal *decal, sc_vec3 position, sc_vec3 direction) {
    return sc_stain_past(stage, decal, position, direction, SC_NO_ENTITY);
}

// ---- Painting

static sc_vec2 half_size_of(sc_stage *stage, const sc_decal *decal) {
    sc_vec2 shape = decal->image.name.hash ? sc_image_size(stage, decal->image) : sc_v2(1, 1);
    return sc_vec2_scaled(shape, sc_given_or(decal->size, 1) / 2 / sc_max(shape.x, shape.y));
}

static bool has_size(const sc_decal_mesh *mesh, sc_vec2 half) {
    return mesh->half_size.x == half.x && mesh->half_size.y == half.y;
}

// `quad` is the decal as it would be drawn flat.
static void paint_triangles(sc_stage *stage, const sc_decal_mesh *mesh, sc_quad quad) {
    sc_vec4 cell = sc_uvs_or_whole(quad.uvs);
    sc_entity owner = SC_NO_ENTITY;
    sc_pose pose = {0};
    quad.alignment = SC_QUAD_DECAL_TRIANGLE;
    SC_ITEMS(triangle, mesh->triangles) {
        if (!sc_is_shown(stage, triangle->owner)) continue;
        if (!sc_same(owner, triangle->owner)) owner = triangle->owner, pose = sc_shown_pose(stage, owner);
        sc_vec2 uvs[3];
        for (int i = 0; i < 3; i++)
            uvs[i] = sc_v2(sc_lerp(cell.x, cell.z, triangle->uvs[i].x),
                           sc_lerp(cell.y, cell.w, triangle->uvs[i].y));
        quad.center = sc_to_world(pose, triangle->corners[0]);
        quad.right = sc_rotate(pose.rotation, sc_minus(triangle->corners[1], triangle->corners[0]));
        quad.up = sc_rotate(pose.rotation, sc_minus(triangle->corners[2], triangle->corners[0]));
        quad.uvs = (sc_vec4){uvs[0].x, uvs[0].y, uvs[1].x, uvs[1].y};
        quad.flash = (sc_color){uvs[2].x, uvs[2].y, 0, 0};
        sc_paint_quad(stage, &quad);
    }
}

static void paint_decal(sc_stage *stage, const sc_decal *decal, const sc_decal_mesh *mesh, sc_pose pose,
                        uint32_t splash, float opacity) {
    bool has_image = decal->image.name.hash != 0;
    sc_quad flat = {
        .style = {has_image ? decal->image : sc_particle_atlas(stage), SC_QUAD_BLEND, !decal->unlit,
                  decal->pixelated},
        .alignment = SC_QUAD_DECAL,
        .center = pose.position,
        .right = sc_rotate(pose.rotation, sc_v3(mesh->half_size.x, 0, 0)),
        .up = sc_rotate(pose.rotation, sc_v3(0, mesh->half_size.y, 0)),
        .uvs = has_image ? (sc_vec4){0} : sc_particle_atlas_uvs(SC_PARTICLE_SHAPE_SPLASH + splash),
        .color = sc_faded(sc_color_or(decal->color, has_image ? SC_WHITE : BLOOD), opacity),
    };
    if (mesh->triangles.count)
        paint_triangles(stage, mesh, flat);
    else
        sc_paint_quad(stage, &flat);
}

// Returns false once the decal has expired, or its surface is gone.
static bool paint_stain(sc_stage *stage, sc_placed_decal *laid, float age) {
    sc_decal decal = laid->decal;
    float opacity = decal.seconds > 0 ? (decal.seconds - age) / sc_min(FADING, decal.seconds) : 1;
    if (opacity <= 0 || !sc_exists(sc_stage_world(stage), laid->surface)) return false;
    if (!sc_is_shown(stage, laid->surface)) return true;

    if (age < decal.spreading) decal.size *= sc_lerp(1, FIRST_SIZE, sc_square(1 - age / decal.spreading));
    sc_pose pose = sc_pose_to_world(sc_shown_pose(stage, laid->surface), laid->pose);
    sc_vec2 half = half_size_of(stage, &decal);
    if (!has_size(&laid->mesh, half))
        sc_project_decal(&laid->mesh, &sc_effects_of(stage)->projector, stage, pose, half, laid->surface,
                         false);
    paint_decal(stage, &decal, &laid->mesh, pose, laid->splash, sc_min(opacity, 1));
    return true;
}

static void paint_component(sc_stage *stage, sc_entity entity, const sc_decal *decal) {
    sc_effects *effects = sc_effects_of(stage);
    SC_EXTEND(effects->entity_decals, entity.index + 1);
    sc_entity_decal *kept = &effects->entity_decals.items[entity.index];
    sc_pose pose = sc_shown_pose(stage, entity);
    sc_vec2 half = half_size_of(stage, decal);
    bool has_moved = !sc_vec3_equal(pose.position, kept->pose.position) ||
                     pose.rotation.x != kept->pose.rotation.x || pose.rotation.y != kept->pose.rotation.y ||
                     pose.rotation.z != kept->pose.rotation.z;
    if (has_moved || !sc_same(kept->entity, entity) || !has_size(&kept->mesh, half)) {
        kept->entity = entity;
        kept->pose = pose;
        sc_project_decal(&kept->mesh, &effects->projector, stage, pose, half, entity, true);
    }
    paint_decal(stage, decal, &kept->mesh, pose, entity.index % SC_SPLASH_COUNT, 1);
}

void sc_paint_decals(sc_stage *stage) {
    const sc_world *world = sc_stage_world(stage);
    SC_EACH(world, entity, &sc_decal_type) {
        if (sc_is_shown(stage, entity)) paint_component(stage, entity, sc_read(world, entity, sc_decal));
    }
    sc_effects *effects = sc_effects_of(stage);
    uint32_t kept = 0, triangles = 0;
    SC_ITEMS(laid, effects->decals) {
        if (paint_stain(stage, laid, (float)(effects->now - laid->laid))) {
            triangles += laid->mesh.triangles.count;
            effects->decals.items[kept++] = *laid;
        } else {
            SC_RELEASE(laid->mesh.triangles);
        }
    }
    effects->decals.count = kept;
    while (triangles > MOST_TRIANGLES) {
        triangles -= effects->decals.items[0].mesh.triangles.count;
        drop_oldest(effects);
    }
}
