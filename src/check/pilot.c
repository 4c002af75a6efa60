#include "check/pilot.h"

#include "check/marks.h"

#include <scoria/gameplay.h>
#include <scoria/level.h>

enum {
    LONGEST_FLIGHT = 1200, // ticks: enough to fall 2 km
    WEDGED_TICKS = 20,     // off the ground and not moving for this long, it is stuck between slopes
};
#define STILL_SPEED 0.05f // m/s
#define SLACK_ANGLE 1.5f  // degrees off course that are let be, which keeps scripts short
#define BRAKING_TIME 0.2f // s from its aim at which it starts to slow
#define THROTTLE_STEPS 8.0f
#define BRINK_DEPTH 0.5f // m below its last ground, at which it is over the edge

void sc_give_input(sc_world *world, const sc_buttons *buttons, const sc_bot_input *input) {
    if (input->resumes) sc_send(world, sc_flow_request, SC_REQUEST_RESUME);
    sc_set_command(world, 1, (sc_command){.move = input->move, .yaw = input->yaw, .pitch = input->pitch});
    for (uint32_t button = 0; button < buttons->count; button++)
        sc_set_control(world, 1, buttons->names[button], (float)(input->buttons >> button & 1));
}

sc_pilot sc_pilot_for(sc_world *world, const sc_things *things, const sc_facts *facts) {
    sc_entity player = sc_find_player(world, 1);
    sc_vec3 feet = sc_pose_of(world, player).position;
    return (sc_pilot){
        .world = world,
        .things = things,
        .player = player,
        .input = {.yaw = sc_command_of(world, 1).yaw, .resumes = sc_state_of(world) == SC_STATE_TITLE},
        .outcome = {.tick = sc_now(world), .feet = feet, .brink = feet, .facts = *facts},
        .ground_height = feet.z,
    };
}

const sc_character *sc_pilot_body(const sc_pilot *pilot) {
    static const sc_character gone; // a level may destroy its player
    const sc_character *body = sc_read(pilot->world, pilot->player, sc_character);
    return body ? body : &gone;
}

// ---- Ticking

static sc_ending ending_now(const sc_pilot *pilot) {
    const sc_world *world = pilot->world;
    const sc_flow *flow = sc_read(world, SC_WORLD_ENTITY, sc_flow);
    if (flow && (flow->state == SC_STATE_WON || (flow->changing && !flow->restarting))) return SC_FINISHED;
    if (flow && (flow->state == SC_STATE_LOST || flow->changing)) return SC_DIED;
    if (!sc_is_alive(world, pilot->player)) return SC_DIED;
    SC_EVENTS(world, fall, sc_fall) {
        if (sc_same(fall->entity, pilot->player)) return SC_FELL;
    }
    return SC_UNDER_WAY;
}

// Only what takes half of a player's health at one blow counts: a slow hazard may be worth crossing.
static sc_entity bane_of(const sc_pilot *pilot) {
    const sc_health *health = sc_read(pilot->world, pilot->player, sc_health);
    SC_EVENTS(pilot->world, damage, sc_damage) {
        if (health && sc_same(damage->entity, pilot->player) && damage->amount >= health->max / 2)
            return damage->other;
    }
    return SC_NO_ENTITY;
}

static void observe(sc_pilot *pilot) {
    const sc_world *world = pilot->world;
    sc_outcome *outcome = &pilot->outcome;
    outcome->tick = sc_now(world);
    outcome->ending = ending_now(pilot);
    sc_note_deeds(pilot->things, world, pilot->player, &outcome->facts);
    SC_EVENTS(world, enter, sc_enter) {
        outcome->intended |= sc_same(enter->other, pilot->player) && sc_is_intended(world, enter->entity);
    }
    if (outcome->ending == SC_DIED) outcome->bane = bane_of(pilot);
    if (outcome->ending == SC_FELL) return; // it is back at its spawn already

    if (outcome->feet.z > pilot->ground_height - BRINK_DEPTH) outcome->brink = outcome->feet;
    outcome->feet = sc_pose_of(world, pilot->player).position;
    if (pilot->trail) SC_PUSH(*pilot->trail, outcome->feet);
    const sc_character *body = sc_pilot_body(pilot);
    if (!body->grounded) return;
    if (!sc_same(body->ground, outcome->ground)) outcome->intended |= sc_is_intended(world, body->ground);
    outcome->ground = body->ground;
    pilot->ground_height = outcome->feet.z;
}

static bool is_same_input(const sc_bot_input *a, const sc_bot_input *b) {
    return a->yaw == b->yaw && a->pitch == b->pitch && a->move.x == b->move.x && a->move.y == b->move.y &&
           a->buttons == b->buttons && a->resumes == b->resumes;
}

bool sc_pilot_tick(sc_pilot *pilot) {
    if (pilot->outcome.ending != SC_UNDER_WAY) return false;
    if (!pilot->inputs.count || !is_same_input(&pilot->input, &SC_LAST(pilot->inputs))) {
        pilot->input.tick = sc_now(pilot->world) + 1;
        SC_PUSH(pilot->inputs, pilot->input);
        sc_give_input(pilot->world, &pilot->things->buttons, &pilot->input);
        pilot->input.resumes = false;
    }
    sc_tick(pilot->world);
    observe(pilot);
    return pilot->outcome.ending == SC_UNDER_WAY;
}

void sc_pilot_wait(sc_pilot *pilot, uint32_t ticks) {
    while (ticks > 0 && sc_pilot_tick(pilot)) ticks--;
}

void sc_pilot_press(sc_pilot *pilot, sc_button button) {
    pilot->input.buttons = 1u << button;
    sc_pilot_tick(pilot);
    pilot->input.buttons = 0;
}

void sc_pilot_follow(sc_pilot *pilot, const sc_bot_inputs *script) {
    SC_ITEMS(line, *script) {
        sc_pilot_wait(pilot, line->tick - 1 - sc_now(pilot->world));
        pilot->input = *line;
        if (!sc_pilot_tick(pilot)) return;
    }
}

static sc_entity vehicle_of(const sc_world *world, sc_entity ground) {
    while (ground.generation && !sc_has(world, ground, sc_mover)) ground = sc_parent_of(world, ground);
    return ground;
}

void sc_pilot_settle(sc_pilot *pilot) {
    sc_outcome *outcome = &pilot->outcome;
    pilot->input = (sc_bot_input){.yaw = pilot->input.yaw, .resumes = pilot->input.resumes};
    for (uint32_t flight = 0, wedged = 0; outcome->ending == SC_UNDER_WAY; flight++) {
        sc_vec3 before = outcome->feet;
        if (!sc_pilot_tick(pilot)) break;
        const sc_character *body = sc_pilot_body(pilot);
        wedged = sc_distance(before, outcome->feet) < STILL_SPEED * SC_TICK ? wedged + 1 : 0;
        if (flight == LONGEST_FLIGHT) outcome->ending = SC_ADRIFT;
        if (wedged == WEDGED_TICKS || (body->grounded && sc_length(sc_flat(body->velocity)) < STILL_SPEED))
            outcome->ending = SC_AT_REST;
    }
    const sc_health *health = sc_read(pilot->world, pilot->player, sc_health);
    outcome->health = health ? health->current : 0;
    outcome->vehicle = vehicle_of(pilot->world, outcome->ground);
    sc_note_changes(pilot->things, pilot->world, pilot->player, &outcome->facts);
}

// ---- Steering

static void turn(float *angle, float radians) {
    float wanted = sc_degrees(radians);
    if (sc_abs(wanted - *angle) > SLACK_ANGLE) *angle = (float)sc_round(wanted);
}

void sc_pilot_face(sc_pilot *pilot, sc_vec3 direction) { turn(&pilot->input.yaw, sc_yaw_of(direction)); }

void sc_pilot_look_at(sc_pilot *pilot, sc_vec3 point) {
    sc_vec3 direction = sc_normalized(sc_minus(point, sc_eye_of(pilot->world, pilot->player)));
    sc_pilot_face(pilot, direction);
    turn(&pilot->input.pitch, sc_pitch_of(direction));
}

float sc_pilot_steer(sc_pilot *pilot, sc_vec3 point) {
    sc_vec3 way = sc_flat(sc_minus(point, pilot->outcome.feet));
    float distance = sc_length(way),
          braking = sc_max(sc_pilot_body(pilot)->speed, STILL_SPEED) * BRAKING_TIME;
    pilot->input.move.y = (float)sc_round(sc_min(distance / braking, 1) * THROTTLE_STEPS) / THROTTLE_STEPS;
    if (pilot->input.move.y > 0) sc_pilot_face(pilot, way);
    return distance;
}
