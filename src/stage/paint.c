// Hands what presenters and subsystems add to a frame on to the renderer.
#include "stage/paint.h"
#include "stage/state.h"
#include "stage/subsystem.h"

#include <scoria/physics.h>

static bool is_present(const sc_stage *stage, sc_entity entity) {
    return sc_interpolated_poses(&stage->renderer.interpolator, entity) != NULL;
}

sc_placement sc_shown_placement(const sc_stage *stage, sc_entity entity) {
    if (is_present(stage, entity)) return sc_interpolator_shown(&stage->renderer.interpolator, entity.index);
    sc_pose pose = sc_pose_of(stage->world, entity);
    return (sc_placement){pose.position, pose.rotation, sc_splat(1)};
}

sc_pose sc_shown_pose(const sc_stage *stage, sc_entity entity) {
    sc_placement placement = sc_shown_placement(stage, entity);
    return (sc_pose){placement.position, placement.rotation};
}

void sc_conceal(sc_stage *stage, sc_entity entity) {
    if (is_present(stage, entity)) sc_objects_conceal(&stage->renderer.objects, entity.index);
}

bool sc_is_shown(const sc_stage *stage, sc_entity entity) {
    return is_present(stage, entity) && !sc_object_is_invisible(&stage->renderer.objects, entity.index);
}

// ---- Colours

void sc_shown_colors(const sc_stage *stage, sc_entity entity, sc_color *tint, sc_color *flash) {
    // The world's own entity has no transform, so its colours are never changed.
    const sc_mesh_instance *instance =
        &stage->renderer.objects.instances.items[is_present(stage, entity) ? entity.index : 0];
    *tint = sc_brightened(sc_unpack_color(instance->tint), SC_BRIGHTEST_TINT);
    *flash = sc_unpack_color(instance->flash);
}

static void color_family(sc_stage *stage, sc_entity entity, sc_color color,
                         void (*apply)(sc_objects *objects, uint32_t index, sc_color color)) {
    SC_FAMILY(stage->world, member, entity) {
        if (is_present(stage, member)) apply(&stage->renderer.objects, member.index, color);
    }
}

void sc_tint(sc_stage *stage, sc_entity entity, sc_color color) {
    color_family(stage, entity, color, sc_objects_tint);
}

typedef struct fading_flash {
    sc_entity entity;
    sc_color color; // whose alpha runs down
    float rate;     // per second
} fading_flash;

typedef SC_ARRAY(fading_flash) flash_list;

void sc_flash(sc_stage *stage, sc_entity entity, sc_color color, float seconds) {
    flash_list *flashes = sc_subsystem_data(stage, &sc_flash_subsystem);
    if (seconds > 0) SC_PUSH(*flashes, (fading_flash){entity, color, color.a / seconds});
    color_family(stage, entity, color, sc_objects_flash);
}

static void fade_flashes(void *data, sc_stage *stage) {
    flash_list *flashes = data;
    uint32_t kept = 0;
    SC_ITEMS(flash, *flashes) {
        flash->color.a -= flash->rate * sc_frame_seconds(stage);
        if (!(flash->color.a > 0) || !sc_exists(stage->world, flash->entity)) continue;
        color_family(stage, flash->entity, flash->color, sc_objects_flash);
        flashes->items[kept++] = *flash;
    }
    flashes->count = kept;
}

static void release_flashes(void *data) { SC_RELEASE(*(flash_list *)data); }

static void reset_flashes(void *data, sc_stage *stage, bool new_world) {
    (void)stage, (void)new_world;
    release_flashes(data);
}

const sc_stage_subsystem sc_flash_subsystem = {.size = sizeof(flash_list),
                                               .release = release_flashes,
                                               .reset = reset_flashes,
                                               .before_presenters = fade_flashes};

// ---- Things for one frame

void sc_draw_light(sc_stage *stage, const sc_light *light, sc_pose pose) {
    SC_PUSH(stage->renderer.lights, (struct sc_frame_light){*light, pose});
}

void sc_paint_mesh(sc_stage *stage, const sc_loose_mesh *mesh) {
    sc_objects_add(&stage->renderer.objects, &stage->renderer.assets, mesh);
}

void sc_paint_quad(sc_stage *stage, const sc_quad *quad) {
    sc_quads_add(&stage->renderer.quads, &stage->renderer.assets, quad);
}

void sc_paint_line(sc_stage *stage, sc_vec3 from, sc_vec3 to, sc_color color, bool on_top) {
    sc_lines *lines = on_top ? &stage->renderer.lines_on_top : &stage->renderer.lines;
    SC_PUSH(*lines, (sc_line_end){from, color});
    SC_PUSH(*lines, (sc_line_end){to, color});
}

void sc_paint_rect(sc_stage *stage, const sc_canvas_rect *rect) {
    sc_canvas_add(&stage->renderer.canvas, rect,
                  sc_gpu_image_of(&stage->renderer.assets, rect->image, true)->texture);
}

sc_asset sc_stage_asset(sc_stage *stage, const char *name) {
    return (sc_asset){name ? sc_names_add(&stage->renderer.assets.asked, name) : (sc_name){0}};
}

sc_vec2 sc_image_size(sc_stage *stage, sc_asset image) {
    const sc_gpu_image *loaded = sc_gpu_image_of(&stage->renderer.assets, image, true);
    return sc_v2((float)loaded->width, (float)loaded->height);
}

// ---- Extents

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

sc_vec3 sc_shown_middle(const sc_stage *stage, sc_entity entity) {
    sc_extent extent = sc_shown_extent(stage, entity);
    return sc_along(extent.feet, SC_UP, extent.height / 2);
}
