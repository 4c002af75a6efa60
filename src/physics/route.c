#include "physics/route.h"

#include "physics/validate.h"

#include <scoria/level.h>

#define ARRIVED 1e-3f // of a tick's progress: what is left of the way after adding up rounded steps

void sc_open_mover(sc_world *world, sc_entity mover) {
    if (sc_has(world, mover, sc_mover)) sc_get(world, mover, sc_mover)->open = true;
}

void sc_close_mover(sc_world *world, sc_entity mover) {
    if (sc_has(world, mover, sc_mover)) sc_get(world, mover, sc_mover)->open = false;
}

void sc_toggle_mover(sc_world *world, sc_entity mover) {
    if (sc_has(world, mover, sc_mover)) sc_get(world, mover, sc_mover)->open ^= true;
}

static const sc_parent *carrier_of(const sc_world *world, sc_entity entity) {
    const sc_parent *parent = sc_read(world, entity, sc_parent);
    return parent && !parent->loose ? parent : NULL;
}

static sc_pose local_pose_of(const sc_world *world, sc_entity entity) {
    const sc_parent *carrier = carrier_of(world, entity);
    return carrier ? (sc_pose){carrier->position, carrier->rotation} : sc_pose_of(world, entity);
}

static bool goes_round(const sc_world *world, const sc_mover *mover) {
    const sc_curve *curve = sc_read(world, mover->curve, sc_curve);
    return curve && curve->closed;
}

// How far along the curve it comes nearest to the point. Each pass searches around the best of the last.
static float nearest_on_curve(const sc_world *world, sc_entity curve, sc_vec3 point) {
    const int passes = 3, samples = 64; // to each side
    float length = sc_curve_length(world, curve), best = length / 2, spacing = length / 2 / (float)samples;
    for (int pass = 0; pass < passes; pass++) {
        float middle = best, least = SC_HUGE;
        for (int i = -samples; i <= samples; i++) {
            float along = middle + (float)i * spacing;
            float distance = sc_distance(sc_curve_point(world, curve, along), point);
            if (distance >= least) continue;
            least = distance;
            best = along;
        }
        spacing /= (float)samples;
    }
    return best;
}

static void start(sc_world *world, sc_entity entity, sc_mover *mover) {
    mover->started = true;
    mover->home = mover->placed = local_pose_of(world, entity);
    mover->open |= mover->loop;
    float length = sc_curve_length(world, mover->curve);
    if (length == 0) return;

    float nearest = nearest_on_curve(world, mover->curve, sc_pose_of(world, entity).position);
    if (goes_round(world, mover))
        mover->curve_start = nearest;
    else if (mover->loop)
        mover->progress = sc_clamp(nearest / length, 0, 1);
    sc_place_on_route(world, entity, mover);
    sc_teleport(world, entity, sc_pose_of(world, entity));
    mover->placed = local_pose_of(world, entity);
}

void sc_anchor_route(sc_world *world, sc_entity entity, sc_mover *mover) {
    if (!mover->started) start(world, entity, mover);
    sc_pose pose = local_pose_of(world, entity);
    if (sc_same_pose(pose, mover->placed)) return;
    mover->home = sc_pose_to_world(pose, sc_pose_to_local(mover->placed, mover->home));
    mover->home.rotation = sc_quat_normalized(mover->home.rotation);
    mover->placed = pose;
}

sc_mover sc_advanced(const sc_world *world, sc_mover mover, float seconds) {
    mover.angle = sc_wrap(mover.angle + mover.spin * seconds, 360);
    float step = seconds / sc_max(mover.seconds, SC_TICK);
    float left = mover.open ? 1 - mover.progress : mover.progress;
    if (left > step * (1 + ARRIVED)) {
        mover.progress += mover.open ? step : -step;
        return mover;
    }

    // It gets to an end. One that loops spends the rest of the time going on, round or back.
    float rest = mover.loop ? sc_clamp(step - left, 0, 1) : 0;
    bool starts_over = mover.loop && goes_round(world, &mover);
    mover.progress = mover.open != starts_over ? 1 - rest : rest;
    if (mover.loop && !starts_over) mover.open = !mover.open;
    return mover;
}

void sc_place_on_route(sc_world *world, sc_entity entity, sc_mover *mover) {
    const sc_parent *carrier = carrier_of(world, entity);
    sc_pose frame = carrier ? sc_pose_of(world, carrier->entity) : SC_NO_POSE;

    sc_pose pose = mover->home;
    float length = sc_curve_length(world, mover->curve);
    if (length > 0)
        pose.position = sc_to_local(
            frame, sc_curve_point(world, mover->curve, mover->curve_start + mover->progress * length));
    pose.position = sc_to_world(pose, sc_scaled(mover->offset, mover->progress));
    float turned = mover->turn * mover->progress + mover->angle;
    if (turned != 0) pose.rotation = sc_quat_times(pose.rotation, sc_quat_about(SC_UP, sc_radians(turned)));
    mover->placed = pose;

    if (carrier) {
        sc_parent *parent = sc_get(world, entity, sc_parent);
        parent->position = pose.position;
        parent->rotation = pose.rotation;
        pose = sc_pose_to_world(frame, pose);
    }
    sc_transform *transform = sc_get(world, entity, sc_transform);
    transform->position = pose.position;
    transform->rotation = pose.rotation;
    sc_place_children(world, entity);
}
