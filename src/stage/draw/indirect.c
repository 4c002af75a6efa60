// Gives the bounced light its share of each frame, and hands the results to the shaders.
#include "stage/draw/indirect.h"

#include "platform/system.h"

static const float READING_PERIOD = 0.2f; // seconds between looks at the world's lamps

void sc_indirect_release(sc_indirect *indirect, sc_gfx *gfx) {
    sc_bounce_release(&indirect->bounce);
    sc_probe_texture_release(&indirect->probes, gfx);
    sc_reflection_release(&indirect->reflection);
    sc_gfx_destroy_texture(gfx, indirect->reflection_map);
}

void sc_indirect_change_world(sc_indirect *indirect) {
    sc_bounce_forget_world(&indirect->bounce);
    sc_reflection_release(&indirect->reflection);
}

static void read_world(sc_indirect *indirect, const sc_indirect_frame *frame, bool is_hasty) {
    sc_bounce_read_world(&indirect->bounce,
                         &(sc_bounce_input){frame->world, &frame->fixtures->still, frame->daylight,
                                            indirect->meshes_changed, is_hasty});
    indirect->meshes_changed = false;
    indirect->since_reading = 0;
}

static void show_reflection(sc_indirect *indirect, sc_gfx *gfx, float seconds) {
    const uint8_t *pixels = sc_fade_reflection(&indirect->reflection, seconds);
    if (!pixels) return;
    const sc_gfx_texture_desc desc = {SC_GFX_SRGBA8, SC_REFLECTION_SIDE, SC_REFLECTION_SIDE, .mipmaps = true};
    if (!indirect->reflection_map.id) indirect->reflection_map = sc_gfx_create_texture(gfx, &desc);
    sc_gfx_write_texture(gfx, indirect->reflection_map, (sc_gfx_rect){0, 0, desc.width, desc.height}, pixels);
}

void sc_indirect_update(sc_indirect *indirect, sc_gfx *gfx, const sc_indirect_frame *frame) {
    sc_bounce *bounce = &indirect->bounce;
    indirect->meshes_changed |= frame->fixtures->changes.count > 0;
    indirect->since_reading += frame->seconds;
    if (!(frame->work_seconds > 0)) return;

    bool is_hasty = frame->work_seconds >= SC_HUGE;
    double deadline = sc_clock() + frame->work_seconds;
    if (is_hasty) {
        while (bounce->phase != SC_BOUNCE_IDLE) sc_bounce_step(bounce, frame->focus);
    }
    bool is_due = is_hasty || !bounce->has_world || indirect->since_reading > READING_PERIOD;
    if (is_due && bounce->phase == SC_BOUNCE_IDLE) read_world(indirect, frame, is_hasty);
    while (sc_bounce_step(bounce, frame->focus) && sc_clock() < deadline) continue;
    sc_probe_texture_update(&indirect->probes, gfx, &bounce->field, &bounce->scene.sky, is_hasty);

    if (!frame->wants_reflections) return;
    while (sc_reflection_step(&indirect->reflection, bounce, frame->focus, is_hasty) && sc_clock() < deadline)
        continue;
    show_reflection(indirect, gfx, is_hasty ? SC_HUGE : frame->seconds);
}

void sc_indirect_bind(const sc_indirect *indirect, bool has_reflections, sc_gfx_texture blank,
                      sc_view_uniforms *view, sc_draw_context *context) {
    const sc_probe_texture *probes = &indirect->probes;
    const sc_probe_field *field = &indirect->bounce.field;
    bool has_probes = indirect->bounce.has_world && probes->texture.id && field->spacing > 0;
    context->call.textures[SC_PROBE_TABLE] =
        (sc_gfx_binding){has_probes ? probes->texture : blank, SC_GFX_NEAREST, 0, 0};
    view->probe_spacing = has_probes ? field->spacing : 1;
    if (has_probes) {
        view->probe_origin = sc_minus(sc_brick_bounds(field, probes->first).min, view->eye);
        view->bricks = sc_v3((float)probes->size.at[0], (float)probes->size.at[1], (float)probes->size.at[2]);
        view->brick_index_row = (float)probes->brick_rows;
    }

    const sc_reflection_view *shown = &indirect->reflection.shown;
    has_reflections = has_reflections && indirect->reflection.is_shown;
    context->call.textures[SC_REFLECTION_MAP] =
        has_reflections ? (sc_gfx_binding){.texture = indirect->reflection_map}
                        : (sc_gfx_binding){.texture = blank, .filter = SC_GFX_NEAREST};
    if (!has_reflections) return;
    view->reflection_center = sc_minus(shown->center, view->eye);
    view->reflection_scale = shown->scale;
    for (int side = 0; side < 2; side++)
        view->reflection_light[side] =
            (sc_vec4){shown->light[side].x, shown->light[side].y, shown->light[side].z, 0};
}
