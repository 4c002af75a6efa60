// Draws rope and spring joints: a rope sags as it goes slack, and a spring is a coil.
#include "physics/joints/joints.h"
#include "physics/joints/solver.h"
#include "stage/effects/effects.h"

enum { ROPE_SEGMENTS = 12, COIL_TURNS = 10, SEGMENTS_A_TURN = 8 };

static const float THICKNESS = 0.035f, COIL_RADIUS = 0.08f; // metres
static const sc_color HEMP = {0.4f, 0.27f, 0.12f, 1}, STEEL = {0.45f, 0.47f, 0.5f, 1};

static void paint_segment(sc_stage *stage, sc_vec3 from, sc_vec3 to, sc_color color) {
    float length = sc_distance(from, to);
    if (length == 0) return;
    const sc_mesh_style style = {.scale = {THICKNESS, THICKNESS, length + THICKNESS / 2}, .color = color};
    sc_quat turn = sc_quat_between(SC_UP, sc_scaled(sc_minus(to, from), 1 / length));
    sc_draw_mesh(stage, &style, (sc_pose){sc_vec3_lerp(from, to, 0.5f), turn});
}

// The rope hangs as a parabola. A shallow one is 8 sag² / (3 span) longer than its span; where the ends meet,
// it hangs doubled.
static void paint_rope(sc_stage *stage, sc_vec3 from, sc_vec3 to, float length) {
    float span = sc_distance(from, to), slack = sc_max(length - span, 0);
    float sag = sc_sqrt(3 * span * slack / 8 + slack * slack / 4);
    sc_vec3 before = from;
    for (int i = 1; i <= ROPE_SEGMENTS; i++) {
        float share = (float)i / ROPE_SEGMENTS;
        sc_vec3 point = sc_along(sc_vec3_lerp(from, to, share), SC_DOWN, 4 * sag * share * (1 - share));
        paint_segment(stage, before, point, HEMP);
        before = point;
    }
}

static void paint_spring(sc_stage *stage, sc_vec3 from, sc_vec3 to) {
    enum { SEGMENTS = COIL_TURNS * SEGMENTS_A_TURN };
    sc_quat axes = sc_quat_between(SC_DOWN, sc_normalized(sc_minus(to, from)));
    sc_vec3 before = from;
    for (int i = 1; i <= SEGMENTS; i++) {
        sc_vec3 out = sc_rotate(axes, sc_heading(2 * SC_PI * (float)i / SEGMENTS_A_TURN, 0));
        sc_vec3 point =
            sc_along(sc_vec3_lerp(from, to, (float)i / SEGMENTS), out, i < SEGMENTS ? COIL_RADIUS : 0);
        paint_segment(stage, before, point, STEEL);
        before = point;
    }
}

void sc_paint_ropes(sc_stage *stage) {
    const sc_world *world = sc_stage_world(stage);
    SC_EACH(world, entity, &sc_joint_type) {
        const sc_joint *joint = sc_read(world, entity, sc_joint);
        if (!sc_is_tether(joint->kind) || !joint->placed || !sc_is_visible(world, entity) ||
            !sc_is_enabled(world, joint->a))
            continue;
        sc_vec3 from =
            sc_to_world(sc_shown_pose(stage, sc_joint_base(world, entity, joint)), joint->frame_b.position);
        sc_vec3 to = sc_to_world(sc_shown_pose(stage, joint->a), joint->frame_a.position);
        if (joint->kind == SC_JOINT_ROPE) {
            paint_rope(stage, from, to, sc_tether_length(joint));
        } else {
            paint_spring(stage, from, to);
        }
    }
}
