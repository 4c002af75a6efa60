#include "check/moves.h"

#include <scoria/gameplay.h>
#include <scoria/nav.h>

enum { // ticks, but for the last
    PATIENCE = 8,
    LONGEST_MOVE = 1200,
    LONGEST_RUN_UP = 90,
    LONGEST_LEAP = 240,
    LONGEST_APPROACH = 50,
    MOST_CORNERS = 128,
};
#define ARRIVED 0.08f        // m
#define CORNER_CUT 0.2f      // m from a corner of a route at which it turns to the next
#define LEAST_PROGRESS 0.02f // m

bool sc_ground_below(const sc_pilot *pilot, sc_vec3 point, float depth, sc_query_hit *hit) {
    const sc_query_filter filter = {.ignore = pilot->player, .mask = sc_pilot_body(pilot)->mask};
    return sc_raycast(pilot->world, (sc_ray){point, SC_DOWN, depth}, &filter, hit);
}

bool sc_is_at_edge_or_wall(const sc_pilot *pilot) {
    const sc_character *body = sc_pilot_body(pilot);
    if (!body->grounded || body->wall.generation) return true;
    return !sc_ground_below(pilot, sc_along(pilot->outcome.feet, SC_UP, body->radius),
                            2 * body->radius + body->step, NULL);
}

bool sc_walk(sc_pilot *pilot, sc_vec3 direction, float distance) {
    float stride = sc_pilot_body(pilot)->speed * SC_TICK;
    int32_t ticks = stride > 0 ? SC_MIN(sc_ceil(distance / stride), LONGEST_MOVE) : 0;
    sc_pilot_face(pilot, direction);
    pilot->input.move.y = 1;
    bool clear = true;
    for (; ticks > 0 && sc_pilot_tick(pilot); ticks--)
        clear &= sc_pilot_body(pilot)->grounded && !sc_pilot_body(pilot)->wall.generation;
    return clear && ticks == 0;
}

typedef struct gait {
    float near; // m from the point at which it is there
    bool leaps, brakes;
    sc_alarm alarm;
} gait;

static bool approach(sc_pilot *pilot, sc_vec3 point, gait how) {
    float nearest = SC_HUGE;
    for (uint32_t ticks = 0, stalled = 0; ticks < LONGEST_MOVE && stalled < PATIENCE; ticks++) {
        float distance = sc_pilot_steer(pilot, point);
        if (distance < how.near) return true;
        if (how.alarm && how.alarm(pilot)) break;
        if (!how.brakes) pilot->input.move.y = 1;
        bool grounded = sc_pilot_body(pilot)->grounded;
        if (distance < nearest - LEAST_PROGRESS) {
            nearest = distance;
            stalled = 0;
        }
        if (grounded) stalled += how.leaps ? PATIENCE / 2 : 1; // a jump in vain takes long
        if (how.leaps && grounded && sc_is_at_edge_or_wall(pilot)) sc_pilot_press(pilot, SC_JUMP_BUTTON);
        if (!sc_pilot_tick(pilot)) break;
    }
    return false;
}

void sc_head_for(sc_pilot *pilot, sc_vec3 point, bool leaps) {
    approach(pilot, point, (gait){ARRIVED, leaps, .brakes = true});
}

void sc_leap(sc_pilot *pilot, sc_vec3 point, sc_entity ground, float takeoff) {
    sc_vec3 local = sc_to_local(sc_pose_of(pilot->world, ground), point);
    bool jumped = false;
    for (uint32_t ticks = 0; ticks < LONGEST_LEAP; ticks++) {
        float distance = sc_pilot_steer(pilot, sc_to_world(sc_pose_of(pilot->world, ground), local));
        if (!jumped &&
            (distance <= takeoff || ticks == LONGEST_RUN_UP || (ticks > 0 && sc_is_at_edge_or_wall(pilot)))) {
            sc_pilot_press(pilot, SC_JUMP_BUTTON);
            jumped = true;
        }
        if (!sc_pilot_tick(pilot) || (jumped && sc_pilot_body(pilot)->grounded)) return;
    }
}

void sc_travel(sc_pilot *pilot, sc_vec3 point, sc_alarm alarm) {
    const sc_character body = *sc_pilot_body(pilot);
    if (pilot->outcome.ending != SC_UNDER_WAY) return;
    sc_vec3 corners[MOST_CORNERS];
    const sc_route_desc desc = {.from = pilot->outcome.feet, .to = point, .character = &body};
    uint32_t count = sc_find_route(pilot->world, &desc, corners, MOST_CORNERS).point_count;
    for (uint32_t i = 1; i < SC_MIN(count, MOST_CORNERS); i++) {
        if (!approach(pilot, corners[i], (gait){CORNER_CUT, .brakes = i + 1 == count, .alarm = alarm}))
            return;
    }
}

void sc_go_and_use(sc_pilot *pilot, sc_entity thing, sc_vec3 point) {
    pilot->input.move.y = 0;
    for (uint32_t ticks = 0; ticks < LONGEST_APPROACH; ticks++) {
        sc_pilot_look_at(pilot, point);
        if (!sc_pilot_tick(pilot)) return;
        const sc_hands *hands = sc_read(pilot->world, pilot->player, sc_hands);
        bool ready = hands && hands->can_use && sc_same(hands->focus, thing);
        pilot->input.move.y = ready ? 0 : 1;
        if (ready) {
            sc_pilot_press(pilot, SC_USE_BUTTON);
            sc_pilot_wait(pilot, PATIENCE); // for a chain of wires to run
            return;
        }
    }
}
