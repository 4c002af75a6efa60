#include "stage/shots.h"

#include "gameplay/cameras/cameras.h"
#include "stage/draw/projection.h"
#include "stage/paint.h"
#include "stage/subsystem.h"

static const float WITHIN_BODY = 0.7f; // metres from a first-person eye, within which its player stays hidden

static sc_view view_of_shot(const sc_stage *stage, sc_entity entity) {
    const sc_world *world = sc_stage_world(stage);
    const sc_shot *shot = sc_read(world, entity, sc_shot);
    sc_vec3 subject = sc_shown_middle(stage, shot->look_at);
    float lag = sc_is_paused(world) ? 0 : 1 - sc_stage_frame(stage)->fraction;
    sc_pose pose =
        sc_shot_pose(world, entity, (float)shot->ticks - lag, sc_shown_pose(stage, entity), subject);

    // Looking straight up or down, only the camera's right tells its yaw.
    sc_vec3 forward = sc_rotate(pose.rotation, sc_v3(0, 1, 0)),
            right = sc_rotate(pose.rotation, sc_v3(1, 0, 0));
    float yaw = sc_yaw_of(sc_abs(forward.z) < 0.9999f ? forward : sc_cross(SC_UP, right));
    sc_vec3 level_right = sc_heading(yaw - SC_PI / 2, 0);
    float roll = sc_atan2(sc_dot(sc_cross(level_right, right), forward), sc_dot(level_right, right));
    return (sc_view){.position = pose.position,
                     .yaw = sc_degrees(yaw),
                     .pitch = sc_degrees(sc_pitch_of(forward)),
                     .roll = sc_degrees(roll),
                     .fov = shot->fov,
                     .focus = sc_exists(world, shot->look_at) ? sc_distance(pose.position, subject) : 0,
                     .hidden = entity};
}

// The result is in perspective, even if either view is orthographic.
static sc_view mixed(const sc_view *a, const sc_view *b, float t) {
    return (sc_view){
        .position = sc_vec3_lerp(a->position, b->position, t),
        .yaw = a->yaw + t * sc_yaw_change(a->yaw, b->yaw),
        .pitch = sc_lerp(a->pitch, b->pitch, t),
        .roll = a->roll + t * sc_yaw_change(a->roll, b->roll),
        .fov = sc_lerp(sc_given_or(a->fov, SC_USUAL_FOV), sc_given_or(b->fov, SC_USUAL_FOV), t),
        .focus = sc_lerp(a->focus, b->focus, t),
    };
}

// A view comes to a shot at that shot's pace, and returns to the player at the pace of the one that it
// leaves.
static void begin_blend(sc_shot_blend *blend, const sc_world *world, sc_entity next) {
    const sc_shot *pace = sc_read(world, next.generation ? next : blend->shot, sc_shot);
    blend->seconds = pace && blend->started ? pace->blend : 0;
    blend->elapsed = 0;
    blend->from = blend->last;
    blend->shot = next;
}

sc_view sc_blend_shots(sc_shot_blend *blend, const sc_stage *stage, int32_t player, const sc_view *own) {
    sc_entity shot = sc_shot_for(sc_stage_world(stage), player);
    if (!sc_same(shot, blend->shot)) begin_blend(blend, sc_stage_world(stage), shot);
    sc_view view = shot.generation ? view_of_shot(stage, shot) : *own;

    blend->elapsed = sc_min(blend->elapsed + sc_frame_seconds(stage), blend->seconds);
    if (blend->elapsed < blend->seconds) {
        float t = blend->elapsed / blend->seconds;
        view = mixed(&blend->from, &view, t * t * (3 - 2 * t));
        if (sc_distance(view.position, own->position) < WITHIN_BODY) view.hidden = own->hidden;
    }
    blend->started = true;
    return blend->last = view;
}
