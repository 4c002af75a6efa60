// A bot's moves: walking, crouching, climbing, jumping, following a navmesh route, using an object and
// driving.
#include "check/bot.h"
#include "physics/ladder.h"

#include <scoria/gameplay.h>
#include <scoria/nav.h>

enum { // ticks, except MOST_CORNERS
    PATIENCE = 8,
    LONGEST_MOVE = 1200,
    LONGEST_RUN_UP = 90,
    LONGEST_JUMP = 240,
    LONGEST_APPROACH = 50,
    DUCKING = 20,
    MOST_CORNERS = 128,
};
#define ARRIVED 0.08f        // m
#define CORNER_CUT 0.2f      // m from a route's corner at which the bot turns to the next
#define CRAWL_AHEAD 0.25f    // m that a crouching capsule must get past a wall, for a bot to try it
#define OTHER_STOREY 1.0f    // m above or below a route's corner, at which the bot has yet to climb
#define DRIVEN_THERE 1.0f    // m
#define STEERING_STEPS 4.0f  // each way, which keeps scripts short
#define LEAST_PROGRESS 0.02f // m

bool sc_bot_ground_below(const sc_bot *bot, sc_vec3 point, float depth, sc_query_hit *hit) {
    const sc_query_filter filter = {.ignore = bot->player, .mask = sc_bot_body(bot)->mask};
    return sc_raycast(bot->world, (sc_ray){point, SC_DOWN, depth}, &filter, hit);
}

bool sc_bot_is_at_edge_or_wall(const sc_bot *bot) {
    const sc_character *body = sc_bot_body(bot);
    if (body->swimming || body->climbing) return body->wall.generation;
    if (!body->grounded || body->wall.generation) return true;
    return !sc_bot_ground_below(bot, sc_along(bot->outcome.feet, SC_UP, body->radius),
                                2 * body->radius + body->step, NULL);
}

// Whether the wall that the bot has run into would let it through if it crouched.
static bool is_at_a_crawl_space(const sc_bot *bot) {
    const sc_character *body = sc_bot_body(bot);
    if (!(body->crouch > 0) || body->crouching || !body->wall.generation) return false;
    float radius = body->radius - LEAST_PROGRESS, top = sc_max(body->crouch - body->radius, body->radius);
    sc_shape head = sc_sphere_shape(sc_along(bot->outcome.feet, SC_UP, top), radius);
    return !sc_sweep(bot->world, &head, sc_normalized(sc_flat(sc_negated(body->wall_normal))), CRAWL_AHEAD,
                     &(sc_query_filter){.ignore = bot->player, .mask = body->mask}, NULL);
}

// A tick of any move. Once under a roof, the character stays low by itself.
static bool advance(sc_bot *bot) {
    const uint32_t crouch = 1u << SC_BOT_CROUCH;
    if (is_at_a_crawl_space(bot)) bot->ducks_until = bot->outcome.tick + DUCKING;
    bot->input.buttons = (bot->input.buttons & ~crouch) | (bot->outcome.tick < bot->ducks_until ? crouch : 0);
    return sc_bot_tick(bot);
}

// The share of its speed that the character has now. A climb does not count against the length of a walk.
static float pace_of(const sc_bot *bot, sc_vec3 former_feet) {
    const sc_character *body = sc_bot_body(bot);
    if (body->climbing) return sc_abs(bot->outcome.feet.z - former_feet.z) < LEAST_PROGRESS / PATIENCE;
    return sc_min(body->crouching ? body->crouch_pace : 1, body->water.generation ? body->swim_pace : 1);
}

bool sc_bot_walk(sc_bot *bot, sc_vec3 direction, float distance) {
    float stride = sc_bot_body(bot)->speed * SC_TICK;
    float strides = stride > 0 ? (float)SC_MIN(sc_ceil(distance / stride), LONGEST_MOVE) : 0;
    sc_bot_face(bot, direction);
    bot->input.move.y = 1;
    bool clear = true;
    for (uint32_t ticks = 0; strides > 0 && ticks < LONGEST_MOVE; ticks++) {
        sc_vec3 feet = bot->outcome.feet;
        if (!advance(bot)) return false;
        const sc_character *body = sc_bot_body(bot);
        bool is_in_still_water = body->swimming && sc_length_squared(body->memory.carried) == 0;
        clear &= (body->grounded || is_in_still_water) && !body->wall.generation;
        strides -= pace_of(bot, feet);
    }
    return clear && strides <= 0;
}

void sc_bot_take_ladder(sc_bot *bot, sc_entity ladder) {
    const sc_proxy *proxy = sc_proxy_of(sc_physics_scene_of(bot->world), ladder.index);
    if (!proxy) return;
    sc_vec3 feet = bot->outcome.feet;
    sc_ladder_face face = sc_ladder_face_for(proxy, sc_flat(sc_minus(proxy->shape.pose.position, feet)));
    float before = face.half_depth + sc_bot_body(bot)->radius + CORNER_CUT;
    if (!sc_bot_body(bot)->climbing)
        sc_bot_head_for(bot, sc_along(sc_ladder_middle(&face, feet.z), face.toward, -before), false);
    sc_bot_walk(bot, face.toward, 2 * before);
}

typedef struct approach_options {
    float near; // m from the point at which the bot has arrived
    bool jumps, brakes;
    bool on_route; // the point is on the ground, so the bot climbs to its height
    sc_bot_interrupt interrupt;
} approach_options;

// Climbs toward the ladder's end, until the bot is off it or held up.
static void climb(sc_bot *bot, bool upward) {
    bot->input.move.y = 1;
    for (uint32_t ticks = 0, stalled = 0; ticks < LONGEST_MOVE && stalled < PATIENCE; ticks++) {
        const sc_character *body = sc_bot_body(bot);
        if (!body->climbing) return;
        sc_vec3 feet = bot->outcome.feet;
        sc_bot_face(bot, upward ? sc_negated(body->wall_normal) : body->wall_normal);
        if (!sc_bot_tick(bot)) return;
        stalled = sc_distance(feet, bot->outcome.feet) < LEAST_PROGRESS / PATIENCE ? stalled + 1 : 0;
    }
}

static bool approach(sc_bot *bot, sc_vec3 point, approach_options how) {
    float nearest = SC_HUGE;
    bool leads_up = point.z > bot->outcome.feet.z;
    for (uint32_t ticks = 0, stalled = 0; ticks < LONGEST_MOVE && stalled < PATIENCE; ticks++) {
        if (sc_bot_body(bot)->climbing) climb(bot, leads_up);
        const sc_character *body = sc_bot_body(bot);
        float distance = sc_bot_steer(bot, point), rise = point.z - bot->outcome.feet.z;
        if (distance < how.near && !(how.on_route && rise < -OTHER_STOREY)) return true;
        if (how.interrupt && how.interrupt(bot)) break;
        if (!how.brakes) bot->input.move.y = 1;
        bool grounded = sc_bot_is_supported(bot);
        bool is_at_a_bank =
            how.on_route && body->water.generation && body->wall.generation && rise > body->step;
        if (distance < nearest - LEAST_PROGRESS) {
            nearest = distance;
            stalled = 0;
        }
        if (grounded) stalled += how.jumps ? PATIENCE / 2 : 1; // a jump in vain takes long
        if (grounded &&
            (is_at_a_bank || (how.jumps && sc_bot_is_at_edge_or_wall(bot) && !is_at_a_crawl_space(bot))))
            sc_bot_press(bot, SC_BOT_JUMP);
        if (!advance(bot)) break;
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
        if (!advance(bot) || (jumped && sc_bot_is_supported(bot))) return;
    }
}

void sc_bot_do_stunt(sc_bot *bot, sc_vec3 direction, const sc_bot_stunt *stunt) {
    const uint32_t button = 1u << stunt->button;
    sc_bot_face(bot, direction);
    bot->input.move.y = 1;
    bot->input.buttons = stunt->delay == 0 && stunt->hold >= stunt->flight ? button : 0;
    for (uint32_t ticks = 0; ticks < LONGEST_APPROACH && (ticks == 0 || !sc_bot_is_at_edge_or_wall(bot));
         ticks++) {
        if (!sc_bot_tick(bot)) return;
    }
    for (uint32_t ticks = 0; ticks < stunt->flight; ticks++) {
        bool presses = ticks >= stunt->delay && ticks < stunt->delay + stunt->hold;
        bot->input.buttons = (presses ? button : 0) | (stunt->jumps && ticks == 0 ? 1u << SC_BOT_JUMP : 0);
        if (!sc_bot_tick(bot) || (ticks > stunt->delay + DUCKING && sc_bot_is_supported(bot))) return;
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
                      (approach_options){CORNER_CUT, .brakes = i + 1 == count, .on_route = true,
                                         .interrupt = interrupt}))
            return;
    }
}

void sc_bot_go_and_use(sc_bot *bot, sc_entity objective, sc_vec3 point) {
    bot->input.move.y = 0;
    for (uint32_t ticks = 0; ticks < LONGEST_APPROACH; ticks++) {
        sc_bot_look_at(bot, point);
        if (!advance(bot)) return;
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

void sc_bot_drive(sc_bot *bot, sc_entity vehicle, sc_vec3 point, uint32_t ticks) {
    sc_bot_go_and_use(bot, vehicle, sc_objective_center(bot->world, vehicle));
    for (; ticks > 0 && sc_has(bot->world, bot->player, sc_seated); ticks--) {
        sc_vec3 way = sc_flat(sc_to_local(sc_pose_of(bot->world, vehicle), point)); // its front is its -Y
        if (sc_length(way) < DRIVEN_THERE) return;
        float steering =
            (float)sc_round(sc_clamp(-2 * sc_normalized(way).x, -1, 1) * STEERING_STEPS) / STEERING_STEPS;
        bot->input.move = sc_vec2_scaled(sc_v2(steering, 1), 1 / sc_sqrt(1 + steering * steering));
        if (!sc_bot_tick(bot)) return;
    }
}
