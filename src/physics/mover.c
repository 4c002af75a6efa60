// Movers: kinematic doors, lifts and platforms. Each tick moves a mover along its route, as far as
// kinematic.c lets it go without crushing anything.
#include "physics/kinematic.h"
#include "physics/systems.h"
#include "physics/validate.h"

#include <scoria/level.h>

#define ARRIVED 1e-3f    // of a tick's progress: what is left of the way after adding up rounded steps
#define HALF_CHORD 0.75f // m along a curve, to each side of a mover that faces along it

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

sc_pose sc_mover_local_pose(const sc_world *world, sc_entity entity) {
    const sc_parent *carrier = carrier_of(world, entity);
    return carrier ? (sc_pose){carrier->position, carrier->rotation} : sc_pose_of(world, entity);
}

static bool goes_round(const sc_world *world, const sc_mover *mover) {
    const sc_curve *curve = sc_read(world, mover->curve, sc_curve);
    return curve && curve->closed;
}

// The distance along the curve at which it is nearest to the point. Each pass refines the best of the last.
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

// The share of its route that the mover has covered. Easing is half a period of simple harmonic motion.
static float covered_by(const sc_mover *mover) {
    bool is_between = mover->progress > 0 && mover->progress < 1;
    return mover->ease && is_between ? (1 - sc_cos(SC_PI * mover->progress)) / 2 : mover->progress;
}

// The rotation whose front points along the curve, and that does not bank. A chord smooths the curve's
// corners.
static sc_quat facing_along(const sc_world *world, sc_entity curve, float distance, float length) {
    float half_chord = sc_min(HALF_CHORD, length / 8);
    sc_vec3 way = sc_minus(sc_curve_point(world, curve, distance + half_chord),
                           sc_curve_point(world, curve, distance - half_chord));
    return sc_quat_times(sc_facing(sc_yaw_of(way)), sc_quat_about(sc_v3(1, 0, 0), -sc_pitch_of(way)));
}

// Puts the entity and its children where the mover's progress and angle say.
static void place_on_route(sc_world *world, sc_entity entity, sc_mover *mover) {
    const sc_parent *carrier = carrier_of(world, entity);
    sc_pose frame = carrier ? sc_pose_of(world, carrier->entity) : SC_NO_POSE;

    sc_pose pose = mover->home;
    float length = sc_curve_length(world, mover->curve), covered = covered_by(mover);
    float distance = mover->curve_start + covered * length;
    if (length > 0) pose.position = sc_to_local(frame, sc_curve_point(world, mover->curve, distance));
    if (length > 0 && mover->faces_along)
        pose.rotation = sc_quat_times(sc_quat_inverse(frame.rotation),
                                      facing_along(world, mover->curve, distance, length));
    pose.position = sc_to_world(pose, sc_scaled(mover->offset, covered));
    float turned = mover->turn * covered + mover->angle;
    if (mover->swing != 0) turned += mover->swing * sc_sin(sc_radians(mover->swing_phase));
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

static void start(sc_world *world, sc_entity entity, sc_mover *mover) {
    mover->started = true;
    mover->home = mover->placed = sc_mover_local_pose(world, entity);
    mover->open |= mover->loop;
    float length = sc_curve_length(world, mover->curve);
    if (length == 0) return;

    float nearest = nearest_on_curve(world, mover->curve, sc_pose_of(world, entity).position);
    float covered = sc_clamp(nearest / length, 0, 1);
    if (goes_round(world, mover))
        mover->curve_start = nearest;
    else if (mover->loop)
        mover->progress = mover->ease ? sc_acos(1 - 2 * covered) / SC_PI : covered;
    place_on_route(world, entity, mover);
    sc_teleport(world, entity, sc_pose_of(world, entity));
    mover->placed = sc_mover_local_pose(world, entity);
}

void sc_reroute_mover(sc_world *world, sc_entity entity, const sc_world *level) {
    sc_mover *mover = sc_get(world, entity, sc_mover);
    mover->home = sc_mover_local_pose(level, entity);
    bool has_circuit = goes_round(level, mover) && sc_curve_length(level, mover->curve) > 0;
    if (has_circuit)
        mover->curve_start = nearest_on_curve(level, mover->curve, sc_pose_of(level, entity).position);
    place_on_route(world, entity, mover);
}

// Takes note of where a new mover stands, and of any place that the game has since put it.
static void anchor_route(sc_world *world, sc_entity entity, sc_mover *mover) {
    if (!mover->started) start(world, entity, mover);
    sc_pose pose = sc_mover_local_pose(world, entity);
    if (sc_same_pose(pose, mover->placed)) return;
    mover->home = sc_pose_to_world(pose, sc_pose_to_local(mover->placed, mover->home));
    mover->home.rotation = sc_quat_normalized(mover->home.rotation);
    mover->placed = pose;
}

// The mover as it will be after that many seconds, if nothing is in its way.
static sc_mover advanced(const sc_world *world, sc_mover mover, float seconds) {
    mover.angle = sc_wrap(mover.angle + mover.spin * seconds, 360);
    float step = seconds / sc_max(mover.seconds, SC_TICK);
    if (mover.swing != 0) mover.swing_phase = sc_wrap(mover.swing_phase + 180 * step, 360);
    float left = mover.open ? 1 - mover.progress : mover.progress;
    if (left > step * (1 + ARRIVED)) {
        mover.progress += mover.open ? step : -step;
        return mover;
    }

    // The mover reaches an end. One that loops spends the rest of the time going on, round or back.
    float rest = mover.loop ? sc_clamp(step - left, 0, 1) : 0;
    bool starts_over = mover.loop && goes_round(world, &mover);
    mover.progress = mover.open != starts_over ? 1 - rest : rest;
    if (mover.loop && !starts_over) mover.open = !mover.open;
    return mover;
}

// ---- A tick

typedef struct journey {
    sc_world *world;
    sc_entity entity;
    sc_mover start, now;
} journey;

static void place_partway(void *context, float share) {
    journey *trip = context;
    trip->now = share > 0 ? advanced(trip->world, trip->start, SC_TICK * share) : trip->start;
    place_on_route(trip->world, trip->entity, &trip->now);
}

static void announce_arrival(sc_world *world, sc_entity entity, const sc_mover *before,
                             const sc_mover *after) {
    float end = before->open ? 1 : 0;
    bool went_on = before->open != after->open || (after->progress > before->progress) != before->open;
    bool travels = before->turn != 0 || before->curve.generation || sc_length_squared(before->offset) > 0;
    if (!travels || before->progress == end || (after->progress != end && !(before->loop && went_on))) return;
    if (before->open)
        sc_send(world, sc_opened, entity);
    else
        sc_send(world, sc_closed, entity);
}

static void step_mover(sc_world *world, sc_entity entity) {
    sc_mover *mover = sc_get(world, entity, sc_mover);
    sc_repair_fields(world, entity, &sc_mover_type, mover);
    if (!sc_is_valid_pose(sc_pose_of(world, entity))) {
        sc_warn_of_value(world, entity, "the transform's position or rotation",
                         "the mover is back on its route");
        place_on_route(world, entity, mover);
    }
    anchor_route(world, entity, mover);

    journey trip = {world, entity, .start = *mover};
    sc_kinematic_move move = sc_move_kinematic(
        world, &(sc_kinematic_path){entity, place_partway, &trip, .is_waiting = mover->blocked});
    if (move.share > 0) announce_arrival(world, entity, mover, &trip.now);
    if (move.crushed.generation && !mover->blocked) sc_send(world, sc_crush, entity, move.crushed);
    *mover = trip.now;
    mover->blocked = move.crushed.generation;
}

static bool is_at_rest(const sc_mover *mover) {
    return mover->started && !mover->loop && !mover->blocked && mover->spin == 0 && mover->swing == 0 &&
           mover->progress == (mover->open ? 1 : 0);
}

void sc_step_movers(sc_world *world) {
    sc_begin_kinematics(world);
    SC_EACH(world, entity, &sc_mover_type, &sc_transform_type) {
        if (!is_at_rest(sc_read(world, entity, sc_mover))) step_mover(world, entity);
    }
    sc_drive_keyframed(world);
}
