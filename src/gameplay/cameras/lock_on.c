// Lock-on: choosing, switching and losing a target, and turning the player and their view toward it.
#include "base/text.h"
#include "gameplay/cameras/cameras.h"
#include "gameplay/parts.h"

SC_TYPE(sc_lock_on, "The action `lock_on` makes this player face a foe, aim at it and keep it in view", //
        SC_PROP(range, "Metres within which it chooses a foe", .initial = {15}, .range = {0, 1000}),
        SC_PROP(only, "A pattern for the names of the foes that it may choose", .initial_text = "*"),
        SC_PROP(marker, "A ring shows the target", .initial = {true}), SC_FIELD(target, "The foe, or none"),
        SC_FIELD(engaged, "The target as of the last tick"), SC_FIELD(yaw, "Of the view, in degrees"),
        SC_FIELD(pitch, "Of the view, in degrees"), SC_FIELD(facing, "The character's yaw, in degrees"),
        SC_FIELD(input_yaw, "The command's yaw, as the lock began or at the last flick"),
        SC_FIELD(flick, "Degrees that the player has lately tried to turn"),
        SC_FIELD(rest_ticks, "Until another flick counts"),
        SC_FIELD(hidden_ticks, "For how long the target has been out of sight"));
SC_TYPE(sc_retarget, "A lock-on has a new target, or has let go", //
        SC_FIELD(entity, "The player"), SC_FIELD(other, "The target, or none"));

static const float HOLDING_RANGE = 1.25f; // of the range, so that a foe at its edge is not lost at once
static const float VIEW_SHARE = 0.18f;    // of the way to the target that the view turns in a tick
static const float BODY_TURN = 15;        // degrees a tick
static const float STEEPEST_VIEW = 40;    // degrees: beyond it, a camera behind the player meets the floor
static const float OVERHEAD = 0.2f;       // metres across the ground, within which a target has no bearing
static const float FLICK = 15;            // degrees of turning that switch targets
static const float FLICK_KEPT = 0.9f;     // each tick, so that a slow drift never adds up to a flick

enum { FLICK_REST_TICKS = 20, MOST_HIDDEN_TICKS = SC_TICKS_PER_SECOND };

static sc_vec3 way_to(const sc_world *world, sc_entity player, sc_entity target) {
    return sc_minus(sc_middle_of(world, target), sc_eye_of(world, player));
}

static bool sees(const sc_world *world, sc_entity player, sc_entity target) {
    return sc_in_sight(world, sc_eye_of(world, player), sc_middle_of(world, target), player, target);
}

// ---- Choosing

static bool may_choose(const sc_world *world, sc_entity player, const sc_lock_on *lock, sc_entity other) {
    bool is_partner = sc_has(world, other, sc_player) && !sc_team_of(world, other).hash;
    return !is_partner && !sc_same(other, lock->target) && !sc_is_within(world, other, player) &&
           sc_is_foe_of(world, player, other) &&
           (!lock->only.hash || sc_matches(sc_text(world, lock->only), sc_name_of(world, other)));
}

// The foe in range and in sight that is nearest, both to the player and to the yaw. A `side` of 1 takes only
// those to the left of the yaw, and -1 those to its right.
static sc_entity best_foe(const sc_world *world, sc_entity player, const sc_lock_on *lock, float yaw,
                          float side) {
    sc_entity best = SC_NO_ENTITY;
    float least_cost = SC_HUGE;
    SC_EACH(world, other, &sc_health_type, &sc_transform_type) {
        sc_vec3 way = way_to(world, player, other);
        float distance = sc_length(way), turn = sc_yaw_change(yaw, sc_degrees(sc_yaw_of(way)));
        if (!(distance <= lock->range) || turn * side < 0) continue;
        float cost = distance / lock->range + sc_abs(turn) / 45; // the whole range weighs as much as 45°
        if (cost >= least_cost || !may_choose(world, player, lock, other) || !sees(world, player, other))
            continue;
        best = other;
        least_cost = cost;
    }
    return best;
}

// The foe in range and in sight that comes next clockwise, so that pressing again and again visits them all.
// Those on one bearing come in order of index.
static sc_entity next_foe(const sc_world *world, sc_entity player, const sc_lock_on *lock) {
    const float bearing = sc_degrees(sc_yaw_of(way_to(world, player, lock->target)));
    sc_entity next = lock->target;
    float least_turn = SC_HUGE;
    SC_EACH(world, other, &sc_health_type, &sc_transform_type) {
        sc_vec3 way = way_to(world, player, other);
        float turn = bearing - sc_degrees(sc_yaw_of(way));
        if (turn < 0 || (turn == 0 && other.index < lock->target.index)) turn += 360;
        if (!(sc_length(way) <= lock->range) || turn >= least_turn ||
            !may_choose(world, player, lock, other) || !sees(world, player, other))
            continue;
        next = other;
        least_turn = turn;
    }
    return next;
}

// Devices add their turn to the yaw that the lock has set. A script or a top-down view sets the same yaw
// again in every tick, which is no turn.
static void switch_on_flick(const sc_world *world, sc_entity player, sc_lock_on *lock, float input_yaw) {
    float turn = input_yaw == lock->input_yaw ? 0 : sc_yaw_change(lock->yaw, input_yaw);
    lock->flick = lock->rest_ticks ? 0 : lock->flick * FLICK_KEPT + turn;
    if (lock->rest_ticks) lock->rest_ticks--;
    if (sc_abs(lock->flick) < FLICK) return;

    float bearing = sc_degrees(sc_yaw_of(way_to(world, player, lock->target)));
    sc_entity next = best_foe(world, player, lock, bearing, lock->flick > 0 ? 1 : -1);
    if (next.generation) lock->target = next;
    lock->rest_ticks = FLICK_REST_TICKS;
    lock->input_yaw = input_yaw;
}

static bool loses_target(const sc_world *world, sc_entity player, sc_lock_on *lock) {
    lock->hidden_ticks = sees(world, player, lock->target) ? 0 : lock->hidden_ticks + 1;
    return lock->hidden_ticks > MOST_HIDDEN_TICKS ||
           !(sc_length(way_to(world, player, lock->target)) <= HOLDING_RANGE * lock->range);
}

static void choose_target(const sc_world *world, sc_entity player, int32_t index, sc_lock_on *lock) {
    float yaw = sc_command_of(world, index).yaw;
    if (!sc_is_alive(world, player)) {
        lock->target = SC_NO_ENTITY;
    } else if (sc_pressed(world, index, "lock_on")) {
        lock->target = lock->target.generation ? SC_NO_ENTITY : best_foe(world, player, lock, yaw, 0);
    } else if (!lock->target.generation) {
        return;
    } else if (!sc_is_alive(world, lock->target)) {
        lock->target = best_foe(world, player, lock, yaw, 0);
    } else if (sc_pressed(world, index, "next_target")) {
        lock->target = next_foe(world, player, lock);
        lock->rest_ticks = FLICK_REST_TICKS; // the stick that pressed it may also be turning the view
    } else if (sc_same(lock->target, lock->engaged)) {
        if (loses_target(world, player, lock))
            lock->target = SC_NO_ENTITY;
        else
            switch_on_flick(world, player, lock, yaw);
    }
}

// ---- Turning

static void note_new_target(sc_world *world, sc_entity player, sc_lock_on *lock, sc_command command) {
    if (!lock->engaged.generation) {
        lock->yaw = lock->input_yaw = command.yaw;
        lock->pitch = command.pitch;
        lock->facing = sc_degrees(sc_yaw_faced(sc_pose_of(world, player).rotation));
    }
    lock->engaged = lock->target;
    lock->flick = 0;
    lock->hidden_ticks = 0;
    sc_send(world, sc_retarget, player, lock->target);
}

// Moving is relative to the view, so a player who walks sideways circles the target.
static void turn_view(sc_world *world, int32_t index, sc_lock_on *lock, sc_vec3 way, float bearing) {
    sc_command command = sc_command_of(world, index);
    float pitch = sc_clamp(sc_degrees(sc_pitch_of(way)), -STEEPEST_VIEW, STEEPEST_VIEW);
    command.yaw = lock->yaw = sc_yaw_change(0, lock->yaw + VIEW_SHARE * sc_yaw_change(lock->yaw, bearing));
    command.pitch = lock->pitch = sc_lerp(lock->pitch, pitch, VIEW_SHARE);
    sc_set_command(world, index, command);
}

// A character that the game drives, as in a dodge, is the game's to turn too.
static void turn_character(sc_world *world, sc_entity player, sc_lock_on *lock, float bearing) {
    const sc_character *character = sc_read(world, player, sc_character);
    if (!character || character->ignores_commands) {
        lock->facing = sc_degrees(sc_yaw_faced(sc_pose_of(world, player).rotation));
        return;
    }
    float turn = sc_clamp(sc_yaw_change(lock->facing, bearing), -BODY_TURN, BODY_TURN);
    lock->facing = sc_yaw_change(0, lock->facing + turn);
    sc_get(world, player, sc_transform)->rotation = sc_facing(sc_radians(lock->facing));
}

static void run_lock_ons(sc_world *world) {
    SC_EACH(world, player, &sc_lock_on_type, &sc_player_type, &sc_transform_type) {
        sc_lock_on *lock = sc_get(world, player, sc_lock_on);
        int32_t index = sc_read(world, player, sc_player)->index;
        choose_target(world, player, index, lock);
        if (!sc_same(lock->target, lock->engaged))
            note_new_target(world, player, lock, sc_command_of(world, index));
        if (!lock->target.generation) continue;

        sc_vec3 way = way_to(world, player, lock->target);
        float bearing = sc_length(sc_flat(way)) > OVERHEAD ? sc_degrees(sc_yaw_of(way)) : lock->yaw;
        turn_view(world, index, lock, way, bearing);
        turn_character(world, player, lock, bearing);
    }
}

// The system follows the one by which players obey their commands, and overrides the way that they face.
const sc_part sc_lock_on_part = {
    .name = "lock-on",
    .types = SC_TYPES(&sc_lock_on_type),
    .events = SC_TYPES(&sc_retarget_type),
    .systems = SC_SYSTEMS({.run = run_lock_ons, .name = "lock-on", .phase = SC_PHASE_INPUT}),
};
