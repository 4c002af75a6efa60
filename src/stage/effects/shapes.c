// Meshes and lines that a presenter draws for one frame.
#include "stage/effects/effects.h"

static const float USUAL_LINE_WIDTH = 0.03f; // metres

void sc_draw_mesh(sc_stage *stage, const sc_mesh_style *style, sc_pose pose) {
    sc_vec3 scale = sc_vec3_equal(style->scale, sc_splat(0)) ? sc_splat(1) : style->scale;
    pose.rotation = sc_quat_normalized(pose.rotation);
    sc_loose_mesh loose = {.mesh = style->mesh.name.hash ? style->mesh : sc_asset_named(SC_BOX_MESH),
                           .material = style->material,
                           .placement = {pose.position, pose.rotation, scale},
                           .tint = style->color};
    const sc_model *model = sc_library_model(sc_world_library(sc_stage_world(stage)), style->mesh);
    if (!model) {
        sc_paint_mesh(stage, &loose);
        return;
    }
    for (const sc_node *node = model->nodes; node < model->nodes + model->node_count; node++) {
        if (!node->placed.mesh.name.hash) continue;
        loose.mesh = node->placed.mesh;
        loose.placement = (sc_placement){sc_to_world(pose, sc_times(node->placed.pose.position, scale)),
                                         sc_quat_times(pose.rotation, node->placed.pose.rotation),
                                         sc_times(node->placed.scale, scale)};
        sc_paint_mesh(stage, &loose);
    }
}

void sc_draw_line(sc_stage *stage, const sc_line_style *style, sc_vec3 from, sc_vec3 to) {
    const sc_line_style line = style ? *style : (sc_line_style){0};
    sc_paint_quad(stage, &(sc_quad){
                             .style = {.image = line.image, .blending = SC_QUAD_BLEND},
                             .alignment = SC_QUAD_BEAM,
                             .center = sc_vec3_lerp(from, to, 0.5f),
                             .right = sc_scaled(sc_minus(to, from), 0.5f),
                             .up = {0, sc_given_or(line.width, USUAL_LINE_WIDTH) / 2, 0},
                             .color = sc_color_or(line.color, SC_WHITE),
                         });
}
