// A bot's moves: walking, jumping, following a navmesh route, and using an object.
#include "check/bot.h"

#include <scoria/gameplay.h>
#include <scoria/nav.h>

enum { // ticks, except MOST_CORNERS
    PATIENCE = 8,
    LONGEST_MOVE = 1200,
    LONGEST_RUN_UP = 90,
    LONGEST_JUMP = 240,
    LONGEST_APPROACH = 50,
    MOST_CORNERS = 128,
};
#define ARRIVED 0.08f        // m
#define CORNER_CUT 0.2f      // m from a route's corner at which the bot turns to the next
#define LEAST_PROGRESS 0.02f // m

bool sc_bot_ground_below(const sc_bot *bot, sc_vec3 point, float depth, sc_query_hit *hit) {
    const sc_query_filter filter = {.ignore = bot->player, .mask = sc_bot_body(bot)->mask};
    return sc_raycast(bot->world, (sc_ray){point, SC_DOWN, depth}, &filter, hit);
}

bool sc_bot_is_at_edge_or_wall(const sc_bot *bot) {
    const sc_character *body = sc_bot_body(bot);
    if (!body->grounded || body->wall.generation) return true;
    return !sc_bot_ground_below(bot, sc_along(bot->outcome.feet, SC_UP, body->radius),
                                2 * body->radius + body->step, NULL);
}

bool sc_bot_walk(sc_bot *bot, sc_vec3 direction, float distance) {
    float stride = sc_bot_body(bot)->speed * SC_TICK;
    int32_t ticks = stride > 0 ? SC_MIN(sc_ceil(distance / stride), LONGEST_MOVE) : 0;
    sc_bot_face(bot, direction);
    bot->input.move.y = 1;
    bool clear = true;
    for (; ticks > 0 && sc_bot_tick(bot); ticks--)
        clear &= sc_bot_body(bot)->grounded && !sc_bot_body(bot)->wall.generation;
    return clear && ticks == 0;
}

typedef struct approach_options {
    float near; // m from the point at which the bot has arrived
    bool jumps, brakes;
    sc_bot_interrupt interrupt;
} approach_options;

static bool approach(sc_bot *bot, sc_vec3 point, approach_options how) {
    float nearest = SC_HUGE;
    for (uint32_t ticks = 0, stalled = 0; ticks < LONGEST_MOVE && stalled < PATIENCE; ticks++) {
        float distance = sc_bot_steer(bot, point);
        if (distance < how.near) return true;
        if (how.interrupt && how.interrupt(bot)) break;
        if (!how.brakes) bot->input.move.y = 1;
        bool grounded = sc_bot_body(bot)->grounded;
        if (distance < nearest - LEAST_PROGRESS) {
            nearest = distance;
            stalled = 0;
        }
        if (grounded) stalled += how.jumps ? PATIENCE / 2 : 1; // a jump in vain takes long
        if (how.jumps && grounded && sc_bot_is_at_edge_or_wall(bot)) sc_bot_press(bot, SC_BOT_JUMP);
        if (!sc_bot_tick(bot)) break;
    }
    return false;
}

void sc_bot_head_for(sc_bot *bot, sc_vec3 point, bool jumps) {
    approach(bot, point, (approach_options){ARRIVED, jumps, .brakes = true});
}

void sc_bot_jump_to(sc_bot *bot, sc_vec3 point, sc_entity ground, float takeoff) {
    sc_vec3 local = sc_to_local(sc_pose_of(bot->world, ground), point);
    bool jumped = false;
    for (uint32_t ticks = 0; ticks < LONGEST_JUMP; ticks++) {
        float distance = sc_bot_steer(bot, sc_to_world(sc_pose_of(bot->world, ground), local));
        if (!jumped && (distance <= takeoff || ticks == LONGEST_RUN_UP ||
                        (ticks > 0 && sc_bot_is_at_edge_or_wall(bot)))) {
            sc_bot_press(bot, SC_BOT_JUMP);
            jumped = true;
        }
        if (!sc_bot_tick(bot) || (jumped && sc_bot_body(bot)->grounded)) return;
    }
}

void sc_bot_follow_route(sc_bot *bot, sc_vec3 point, sc_bot_interrupt interrupt) {
    const sc_character body = *sc_bot_body(bot);
    if (bot->outcome.ending != SC_BOT_UNDER_WAY) return;
    sc_vec3 corners[MOST_CORNERS];
    const sc_route_desc desc = {.from = bot->outcome.feet, .to = point, .character = &body};
    uint32_t count = sc_find_route(bot->world, &desc, corners, MOST_CORNERS).point_count;
    for (uint32_t i = 1; i < SC_MIN(count, MOST_CORNERS); i++) {
        if (!approach(bot, corners[i],
                      (approach_options){CORNER_CUT, .brakes = i + 1 == count, .interrupt = interrupt}))
            return;
    }
}

void sc_bot_go_and_use(sc_bot *bot, sc_entity objective, sc_vec3 point) {
    bot->input.move.y = 0;
    for (uint32_t ticks = 0; ticks < LONGEST_APPROACH; ticks++) {
        sc_bot_look_at(bot, point);
        if (!sc_bot_tick(bot)) return;
        const sc_hands *hands = sc_read(bot->world, bot->player, sc_hands);
        bool ready = hands && hands->can_use && sc_same(hands->focus, objective);
        bot->input.move.y = ready ? 0 : 1;
        if (ready) {
            sc_bot_press(bot, SC_BOT_USE);
            sc_bot_wait(bot, PATIENCE); // for a chain of wires to run
            return;
        }
    }
}
