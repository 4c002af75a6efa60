// A bot's input and observation: gives player 1's commands, ticks the world, and records the outcome.
#include "check/bot.h"

#include "gameplay/flow/dialogue.h"
#include "level/intended.h"
#include "world/input.h"

#include <scoria/gameplay.h>
#include <scoria/level.h>

enum {
    LONGEST_FLIGHT = 1200, // ticks: enough to fall 2 km
    MOST_ANSWERS = 64,     // in one conversation
    WEDGED_TICKS = 20,     // ticks off the ground and still, after which a bot is stuck between slopes
};
#define STILL_SPEED 0.05f // m/s
#define SLACK_ANGLE 1.5f  // degrees off course that a bot ignores, which keeps scripts short
#define BRAKING_TIME 0.2f // s from its aim at which a bot starts to slow
#define THROTTLE_STEPS 8.0f
#define LEDGE_DEPTH 0.5f // m below its last ground, at which a bot is over the edge

void sc_bot_apply_input(sc_world *world, const sc_bot_buttons *buttons, const sc_bot_input *input) {
    sc_player_input value = {.player = 1,
                             .fields = SC_INPUT_WHOLE_COMMAND,
                             .command = {.move = input->move, .yaw = input->yaw, .pitch = input->pitch}};
    for (uint32_t button = 0; button < buttons->count; button++)
        sc_input_set_control(&value, buttons->names[button], (float)(input->buttons >> button & 1));
    if (input->resumes)
        sc_input_add_message(&value, &sc_flow_request_type, &(sc_flow_request){SC_REQUEST_RESUME});
    if (input->answers)
        sc_input_add_message(&value, &sc_answer_type, &(sc_answer){.player = 1, .choice = input->choice});
    sc_apply_input(world, &value);
    sc_player_input_release(&value);
}

sc_bot sc_bot_for(sc_world *world, const sc_objectives *objectives, const sc_objective_flags *flags) {
    sc_entity player = sc_find_player(world, 1);
    sc_vec3 feet = sc_pose_of(world, player).position;
    return (sc_bot){
        .world = world,
        .objectives = objectives,
        .player = player,
        .input = {.yaw = sc_command_of(world, 1).yaw, .resumes = sc_state_of(world) == SC_STATE_TITLE},
        .outcome = {.tick = sc_now(world), .feet = feet, .ledge = feet, .flags = *flags},
        .ground_height = feet.z,
    };
}

const sc_character *sc_bot_body(const sc_bot *bot) {
    static const sc_character gone; // a level may destroy its player
    const sc_character *body = sc_read(bot->world, bot->player, sc_character);
    return body ? body : &gone;
}

bool sc_bot_is_supported(const sc_bot *bot) {
    const sc_character *body = sc_bot_body(bot);
    return body->grounded || body->climbing || body->swimming;
}

// ---- Ticking

static sc_bot_ending ending_now(const sc_bot *bot) {
    const sc_world *world = bot->world;
    const sc_flow *flow = sc_read(world, SC_WORLD_ENTITY, sc_flow);
    if (flow && (flow->state == SC_STATE_WON || (flow->changing && !flow->restarting)))
        return SC_BOT_FINISHED;
    if (flow && (flow->state == SC_STATE_LOST || flow->changing)) return SC_BOT_DIED;
    if (!sc_is_alive(world, bot->player)) return SC_BOT_DIED;
    SC_EVENTS(world, fall, sc_fall) {
        if (sc_same(fall->entity, bot->player)) return SC_BOT_FELL;
    }
    return SC_BOT_UNDER_WAY;
}

// What killed the bot outright. Only a blow that takes half of its health counts: a slow hazard may be worth
// crossing.
static sc_entity killer_of(const sc_bot *bot) {
    const sc_health *health = sc_read(bot->world, bot->player, sc_health);
    SC_EVENTS(bot->world, damage, sc_damage) {
        if (health && sc_same(damage->entity, bot->player) && damage->amount >= health->max / 2)
            return damage->other;
    }
    return SC_NO_ENTITY;
}

static void observe(sc_bot *bot) {
    const sc_world *world = bot->world;
    sc_bot_outcome *outcome = &bot->outcome;
    outcome->tick = sc_now(world);
    outcome->ending = ending_now(bot);
    sc_note_objective_events(bot->objectives, world, bot->player, &outcome->flags);
    SC_EVENTS(world, enter, sc_enter) {
        outcome->intended |= sc_same(enter->other, bot->player) && sc_is_intended(world, enter->entity);
    }
    if (outcome->ending == SC_BOT_DIED) outcome->killer = killer_of(bot);
    if (outcome->ending == SC_BOT_FELL) return; // the player is back at its spawn already

    if (outcome->feet.z > bot->ground_height - LEDGE_DEPTH) outcome->ledge = outcome->feet;
    outcome->feet = sc_pose_of(world, bot->player).position;
    if (bot->trail) SC_PUSH(*bot->trail, outcome->feet);
    const sc_character *body = sc_bot_body(bot);
    if (!sc_bot_is_supported(bot)) return;
    sc_entity ground = body->grounded ? body->ground : body->climbing ? body->ladder : body->water;
    if (!sc_same(ground, outcome->ground)) outcome->intended |= sc_is_intended(world, ground);
    outcome->ground = ground;
    bot->ground_height = outcome->feet.z;
}

static bool is_same_input(const sc_bot_input *a, const sc_bot_input *b) {
    return a->yaw == b->yaw && a->pitch == b->pitch && a->move.x == b->move.x && a->move.y == b->move.y &&
           a->buttons == b->buttons && a->resumes == b->resumes && !a->answers && !b->answers;
}

bool sc_bot_tick(sc_bot *bot) {
    if (bot->desc && bot->desc->must_stop && bot->desc->must_stop(bot->desc->context))
        bot->outcome.ending = SC_BOT_ADRIFT;
    if (bot->outcome.ending != SC_BOT_UNDER_WAY) return false;
    if (!bot->inputs.count || !is_same_input(&bot->input, &SC_LAST(bot->inputs))) {
        bot->input.tick = sc_now(bot->world) + 1;
        SC_PUSH(bot->inputs, bot->input);
        sc_bot_apply_input(bot->world, &bot->objectives->buttons, &bot->input);
        bot->input.resumes = bot->input.answers = false;
    }
    sc_tick(bot->world);
    observe(bot);
    return bot->outcome.ending == SC_BOT_UNDER_WAY;
}

void sc_bot_wait(sc_bot *bot, uint32_t ticks) {
    while (ticks > 0 && sc_bot_tick(bot)) ticks--;
}

void sc_bot_press(sc_bot *bot, sc_bot_button button) {
    bot->input.buttons = 1u << button;
    sc_bot_tick(bot);
    bot->input.buttons = 0;
}

void sc_bot_play_script(sc_bot *bot, const sc_bot_inputs *script) {
    SC_ITEMS(line, *script) {
        sc_bot_wait(bot, line->tick - 1 - sc_now(bot->world));
        bot->input = *line;
        if (!sc_bot_tick(bot)) return;
    }
}

static sc_entity platform_of(const sc_world *world, sc_entity ground) {
    while (ground.generation && !sc_has(world, ground, sc_mover)) ground = sc_parent_of(world, ground);
    return ground;
}

// A swimmer may be drifting with a current.
static bool is_at_rest(const sc_character *body) {
    if (sc_length(sc_flat(body->velocity)) >= STILL_SPEED) return false;
    bool is_afloat = body->swimming && sc_abs(body->velocity.z) < STILL_SPEED;
    return body->grounded || body->climbing || is_afloat;
}

// Reads a conversation to its end, since the player can use nothing until then. The tick decides the choices,
// so attempts differ.
static void finish_talking(sc_bot *bot) {
    const sc_world *world = bot->world;
    for (uint32_t answers = 0; answers < MOST_ANSWERS; answers++) {
        const sc_conversation *talk = sc_read(world, bot->player, sc_conversation);
        if (!talk) return;
        bot->input.answers = !bot->input.resumes && sc_has(world, talk->line, sc_dialogue);
        bot->input.choice = SC_NO_ENTITY;
        if (bot->input.answers && sc_read_dialogue_page(world, talk).is_last) {
            sc_random random = sc_random_seeded(sc_now(world));
            sc_entity next = SC_NO_ENTITY;
            for (uint32_t count = 1; (next = sc_next_choice(world, talk->line, next)).generation; count++) {
                if (sc_random_below(&random, count) == 0) bot->input.choice = next;
            }
        }
        sc_bot_wait(bot, 2); // for the wires that lead to the next line
    }
}

// Every cell is a place to stand, so a bot that cannot get out of its vehicle has found none.
static void get_out(sc_bot *bot) {
    for (uint32_t ticks = 0; sc_has(bot->world, bot->player, sc_seated); ticks++) {
        if (ticks == LONGEST_FLIGHT) bot->outcome.ending = SC_BOT_ADRIFT;
        if (!sc_bot_tick(bot)) return;
        const sc_body *body = sc_read(bot->world, sc_vehicle_of(bot->world, bot->player), sc_body);
        if (body && sc_length(body->velocity) < STILL_SPEED) sc_bot_press(bot, SC_BOT_USE);
    }
}

void sc_bot_settle(sc_bot *bot) {
    sc_bot_outcome *outcome = &bot->outcome;
    bot->input = (sc_bot_input){.yaw = bot->input.yaw, .resumes = bot->input.resumes};
    finish_talking(bot);
    get_out(bot);
    for (uint32_t flight = 0, wedged = 0; outcome->ending == SC_BOT_UNDER_WAY; flight++) {
        sc_vec3 before = outcome->feet;
        bool was_at_rest = is_at_rest(sc_bot_body(bot)); // a dive is still for a moment at its bottom
        if (!sc_bot_tick(bot)) break;
        const sc_character *body = sc_bot_body(bot);
        wedged = sc_distance(before, outcome->feet) < STILL_SPEED * SC_TICK ? wedged + 1 : 0;
        if (flight == LONGEST_FLIGHT) outcome->ending = SC_BOT_ADRIFT;
        if (wedged == WEDGED_TICKS || (is_at_rest(body) && (was_at_rest || !body->swimming)))
            outcome->ending = SC_BOT_AT_REST;
    }
    const sc_health *health = sc_read(bot->world, bot->player, sc_health);
    outcome->health = health ? health->current : 0;
    outcome->platform = platform_of(bot->world, outcome->ground);
    sc_note_objective_changes(bot->objectives, bot->world, bot->player, &outcome->flags);
}

// ---- Steering

static void turn(float *angle, float radians) {
    float wanted = sc_degrees(radians);
    if (sc_abs(wanted - *angle) > SLACK_ANGLE) *angle = (float)sc_round(wanted);
}

void sc_bot_face(sc_bot *bot, sc_vec3 direction) { turn(&bot->input.yaw, sc_yaw_of(direction)); }

void sc_bot_look_at(sc_bot *bot, sc_vec3 point) {
    sc_vec3 direction = sc_normalized(sc_minus(point, sc_eye_of(bot->world, bot->player)));
    sc_bot_face(bot, direction);
    turn(&bot->input.pitch, sc_pitch_of(direction));
}

float sc_bot_steer(sc_bot *bot, sc_vec3 point) {
    sc_vec3 way = sc_flat(sc_minus(point, bot->outcome.feet));
    float distance = sc_length(way), braking = sc_max(sc_bot_body(bot)->speed, STILL_SPEED) * BRAKING_TIME;
    bot->input.move.y = (float)sc_round(sc_min(distance / braking, 1) * THROTTLE_STEPS) / THROTTLE_STEPS;
    if (bot->input.move.y > 0) sc_bot_face(bot, way);
    return distance;
}
