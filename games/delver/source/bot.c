// Plays the game and writes down what it does, as an input script. For win.jsonl it follows a plan that
// visits everything in the keep, and fights what it meets. For any other name it walks into the hall and
// stands there.
//
// This file is linked with the game's own objects, and takes the place of sc_run.
#include "../delver.h"

#include <stdio.h>
#include <string.h>

enum { TICKS_A_THOUGHT = 4, MOST_TICKS_A_STEP = 6000, TICKS_OF_PATIENCE = 720, TICKS_TO_READ = 60 };
#define VIEW_TURN 14.0f // degrees a thought, so that the run is easy to watch
#define ARRIVED 0.6f    // metres

enum verb { WALK, CRAWL, SMASH, USE, ANSWER, PACK, THROW, DODGE_BLADE, DRIVE, DUEL, STAND };

struct step {
    enum verb verb;
    sc_vec3 at;
    const char *choice;
};

static const struct step WINNING[] = {
    {WALK, .at = {3.3f, 3.4f, 0}},
    {SMASH, .at = {4.8f, 4, 0}},
    {WALK, .at = {4.6f, 3.9f, 0}},
    {WALK, .at = {-1.4f, 7, 0}},
    {USE, .at = {-3.3f, 7.2f, 0}},
    {.verb = ANSWER},
    {ANSWER, .choice = "Welcome 2"},
    {.verb = ANSWER},
    {.verb = ANSWER},
    {ANSWER, .choice = "Welcome 1"},
    {.verb = ANSWER},
    {.verb = ANSWER},
    {.verb = PACK},
    {WALK, .at = {0, 8.5f, 0}},
    {WALK, .at = {0, 20, 0}},
    {WALK, .at = {0, 31, 0}},
    {WALK, .at = {0, 37, 0}},
    {WALK, .at = {8.4f, 37, 0}},
    {WALK, .at = {0, 37, 0}},
    {WALK, .at = {-2, 25, 0}},
    {WALK, .at = {-8.5f, 24, 0}},
    {CRAWL, .at = {-15, 24, 0}},
    {WALK, .at = {-16.6f, 19.5f, 0}},
    {WALK, .at = {-17, 24, 0}},
    {WALK, .at = {-20, 27, -1}},
    {WALK, .at = {-20, 36, -1}},
    {WALK, .at = {-20, 39.5f, 4}},
    {WALK, .at = {-23.6f, 40, 4}},
    {WALK, .at = {-20, 39.5f, 4}},
    {WALK, .at = {-20, 36, -1}},
    {WALK, .at = {-21, 29, -1}},
    {WALK, .at = {-23, 26, -1}},
    {WALK, .at = {-22.5f, 24, -1}},
    {WALK, .at = {-15, 24, 0}},
    {CRAWL, .at = {-8.5f, 24, 0}},
    {WALK, .at = {0, 25, 0}},
    {WALK, .at = {0, 40, 0}},
    {USE, .at = {0, 42.3f, 0}},
    {WALK, .at = {0, 47.5f, 0}},
    {DODGE_BLADE, .at = {0, 51.5f, 0}},
    {DODGE_BLADE, .at = {0, 55.5f, 0}},
    {DODGE_BLADE, .at = {0, 60, 0}},
    {WALK, .at = {0, 78, 0}},
    {WALK, .at = {3, 78.5f, 0}},
    {WALK, .at = {4.8f, 80.4f, 0}},
    {WALK, .at = {3, 78.5f, 0}},
    {WALK, .at = {0, 79, 0}},
    {WALK, .at = {0, 89, 0}},
    {USE, .at = {1, 92, 0}},
    {DRIVE, .at = {31, 92, 0}},
    {DRIVE, .at = {36, 101, 0}},
    {DRIVE, .at = {36, 112, 0}},
    {DRIVE, .at = {36, 124, 0}},
    {.verb = USE},
    {WALK, .at = {33.6f, 125, 0}},
    {WALK, .at = {33, 128.4f, 0}},
    {USE, .at = {31.4f, 127.8f, 0}},
    {ANSWER, .choice = "Shop 2"},
    {.verb = ANSWER},
    {ANSWER, .choice = "Shop 3"},
    {WALK, .at = {36, 128.6f, 0}},
    {WALK, .at = {36, 139, 2}},
    {.verb = THROW},
    {.verb = DUEL},
    {WALK, .at = {34, 150, 2}},
    {WALK, .at = {33.8f, 156.5f, 2}},
    {WALK, .at = {36, 157, 2}},
    {STAND, .at = {36, 168, 2}},
};
static const struct step LOSING[] = {{STAND, .at = {0, 29, 0}}};

enum { FIRE, USE_KEY, CROUCH, DODGE, LOCK_ON, BAG, DRINK, THROW_KEY, BUTTONS };
static const char *const BUTTON_NAMES[BUTTONS] = {"fire",    "use", "crouch", "dodge",
                                                  "lock_on", "bag", "drink",  "throw"};

// What the bot wants until its next thought.
struct intent {
    sc_vec3 walk, look; // in world axes; zero to stand, and to keep the view
    bool buttons[BUTTONS];
};

struct bot {
    sc_world *world;
    sc_entity hero;
    FILE *script;
    bool fights;
    const struct step *step;
    uint32_t step_began;
    sc_command command;
    bool held[BUTTONS];
};

static sc_vec3 place_of(const struct bot *bot, sc_entity entity) {
    return sc_pose_of(bot->world, entity).position;
}

static sc_vec3 way_to(const struct bot *bot, sc_vec3 point) {
    return sc_flat(sc_minus(point, place_of(bot, bot->hero)));
}

static float turn_between(float from, float to) {
    return to - from - 360 * (float)sc_round((to - from) / 360);
}

static uint32_t step_age(const struct bot *bot) { return sc_now(bot->world) - bot->step_began; }

static void write_event(const struct bot *bot, const char *fields) {
    fprintf(bot->script, "{\"tick\": %u, \"events\": [{%s}]}\n", sc_now(bot->world) + 1, fields);
}

// ---- Fighting

// The nearest that has noticed the hero, in sight and on the same floor.
static sc_entity nearest_foe(const struct bot *bot, float range) {
    sc_entity nearest = SC_NO_ENTITY;
    SC_EACH(bot->world, foe, &sc_agent_type) {
        sc_vec3 way = sc_minus(place_of(bot, foe), place_of(bot, bot->hero));
        bool has_noticed = sc_same(sc_read(bot->world, foe, sc_agent)->target, bot->hero);
        if (!sc_is_alive(bot->world, foe) || !has_noticed || sc_abs(way.z) > 0.5f || sc_length(way) > range)
            continue;
        sc_ray ray = sc_ray_between(sc_eye_of(bot->world, bot->hero), sc_eye_of(bot->world, foe));
        if (sc_raycast(bot->world, ray, &(sc_query_filter){.roles = SC_ROLE_STATIC}, NULL)) continue;
        nearest = foe;
        range = sc_length(way);
    }
    return nearest;
}

static bool is_hammer_falling(const struct bot *bot) {
    SC_EACH(bot->world, boss, &boss_type, &sc_weapon_type) {
        uint32_t left = sc_read(bot->world, boss, sc_weapon)->windup_left;
        if (left > 0 && left < 18 && sc_length(way_to(bot, place_of(bot, boss))) < 5) return true;
    }
    return false;
}

static struct intent fight(const struct bot *bot, sc_entity foe) {
    sc_vec3 way = way_to(bot, place_of(bot, foe));
    float gap = sc_length(way) - sc_read(bot->world, foe, sc_character)->radius;
    struct intent intent = {.walk = gap > 1.5f ? way : sc_splat(0), .look = way};
    bool is_locked = sc_exists(bot->world, sc_read(bot->world, bot->hero, sc_lock_on)->target);
    bool is_on_foe = sc_same(sc_read(bot->world, bot->hero, sc_lock_on)->target, foe);
    bool faces_foe = sc_abs(turn_between(bot->command.yaw, sc_degrees(sc_yaw_of(way)))) < 30;
    intent.buttons[LOCK_ON] = !bot->held[LOCK_ON] && (is_locked ? !is_on_foe && gap < 1.5f : faces_foe);
    intent.buttons[FIRE] = gap < 2.8f;
    intent.buttons[DRINK] = !bot->held[DRINK] && sc_read(bot->world, bot->hero, sc_health)->current < 50;
    if (!is_locked) intent.walk = way;
    if (is_hammer_falling(bot)) {
        intent.walk = sc_cross(way, SC_UP);
        intent.buttons[DODGE] = !bot->held[DODGE];
    }
    return intent;
}

// ---- The plan's steps. Each fills in the intent, and returns whether it is done.

static bool walk(const struct bot *bot, struct intent *intent) {
    intent->walk = intent->look = way_to(bot, bot->step->at);
    float distance = sc_length(intent->walk);
    // A step that takes this long has met something, such as a barrel. The bot then veers now and then.
    if (step_age(bot) > TICKS_OF_PATIENCE && step_age(bot) % 120 < 30)
        intent->walk = sc_cross(intent->walk, step_age(bot) % 240 < 120 ? SC_UP : SC_DOWN);
    return distance < ARRIVED && sc_abs(place_of(bot, bot->hero).z - bot->step->at.z) < 1.2f;
}

// It sets off when the blade before it is swinging away from the path.
static bool dodge_blade(const struct bot *bot, struct intent *intent) {
    bool is_done = walk(bot, intent);
    float y = place_of(bot, bot->hero).y;
    SC_EACH(bot->world, body, &sc_body_type) {
        sc_vec3 at = place_of(bot, body);
        if (strncmp(sc_name_of(bot->world, body), "Blade", 5) != 0 || at.y < y + 1.2f || at.y > y + 3)
            continue;
        if (sc_abs(at.x) < 1 || at.x * sc_read(bot->world, body, sc_body)->velocity.x < 0)
            intent->walk = sc_splat(0);
    }
    return is_done;
}

static bool use(const struct bot *bot, struct intent *intent) {
    if (bot->held[USE_KEY]) return true;
    intent->buttons[USE_KEY] = sc_read(bot->world, bot->hero, sc_hands)->can_use && step_age(bot) > 30;
    if (sc_has(bot->world, bot->hero, sc_seated)) return false;
    intent->look = way_to(bot, bot->step->at);
    if (!sc_read(bot->world, bot->hero, sc_hands)->can_use) intent->walk = intent->look;
    return false;
}

static bool answer(const struct bot *bot) {
    if (step_age(bot) < TICKS_TO_READ) return false;
    if (!sc_has(bot->world, bot->hero, sc_conversation)) return true;
    const char *choice = bot->step->choice;
    char fields[80] = "\"type\": \"answer\"";
    if (choice) snprintf(fields, sizeof fields, "\"type\": \"answer\", \"choice\": \"%s\"", choice);
    write_event(bot, fields);
    sc_send(bot->world, sc_answer, .player = 1,
            .choice = choice ? sc_find(bot->world, choice) : SC_NO_ENTITY);
    return true;
}

static bool is_boss_alive(const struct bot *bot) {
    SC_EACH(bot->world, boss, &boss_type) {
        if (sc_is_alive(bot->world, boss)) return true;
    }
    return false;
}

static bool follow_step(const struct bot *bot, struct intent *intent) {
    switch (bot->step->verb) {
    case CRAWL: intent->buttons[CROUCH] = true; return walk(bot, intent);
    case WALK: return walk(bot, intent);
    case DODGE_BLADE: return dodge_blade(bot, intent);
    case USE: return use(bot, intent);
    case ANSWER: return answer(bot);
    case SMASH:
        walk(bot, intent);
        intent->buttons[FIRE] = true;
        return step_age(bot) > 20;
    case PACK:
        intent->buttons[BAG] = step_age(bot) % TICKS_TO_READ == TICKS_A_THOUGHT;
        return step_age(bot) > TICKS_TO_READ + TICKS_A_THOUGHT;
    case THROW: intent->buttons[THROW_KEY] = true; return bot->held[THROW_KEY];
    case DRIVE: walk(bot, intent); return sc_length(intent->look) < 3;
    case DUEL: return !is_boss_alive(bot);
    case STAND:
        intent->look = way_to(bot, bot->step->at);
        if (sc_length(intent->look) > 1.5f) intent->walk = intent->look;
        return false;
    }
    return false;
}

static struct intent decide(struct bot *bot) {
    const sc_character *character = sc_read(bot->world, bot->hero, sc_character);
    enum verb verb = bot->step->verb;
    bool is_free = (verb == WALK || verb == DUEL) && character->grounded && !character->crouching;
    sc_entity foe = bot->fights && is_free ? nearest_foe(bot, verb == DUEL ? 30 : 6) : SC_NO_ENTITY;
    if (foe.generation) return fight(bot, foe);

    struct intent intent = {0};
    if (follow_step(bot, &intent)) {
        bot->step++;
        bot->step_began = sc_now(bot->world);
    }
    bool is_locked = sc_exists(bot->world, sc_read(bot->world, bot->hero, sc_lock_on)->target);
    intent.buttons[LOCK_ON] = is_locked && !bot->held[LOCK_ON];
    return intent;
}

// ---- Input. Its numbers are rounded, so that the script holds them exactly.

static float to_sixteenths(float value) { return (float)sc_round(sc_clamp(value, -1, 1) * 16) / 16; }

static sc_command command_for(const struct bot *bot, const struct intent *intent) {
    sc_command command = {.yaw = bot->command.yaw, .pitch = -10};
    const sc_lock_on *lock = sc_read(bot->world, bot->hero, sc_lock_on);
    bool is_locked = sc_exists(bot->world, lock->target); // turning would then switch targets
    float yaw = sc_command_of(bot->world, 1).yaw;
    if (!is_locked) {
        float turn = sc_length(intent->look) > 1 ? turn_between(yaw, sc_degrees(sc_yaw_of(intent->look))) : 0;
        yaw = command.yaw = (float)sc_round(turn_between(0, yaw + sc_clamp(turn / 3, -VIEW_TURN, VIEW_TURN)));
    }
    if (sc_length(intent->walk) == 0) return command;

    sc_entity cart = sc_vehicle_of(bot->world, bot->hero);
    if (cart.generation) yaw = sc_degrees(sc_yaw_faced(sc_pose_of(bot->world, cart).rotation));
    float left = sc_radians(turn_between(yaw, sc_degrees(sc_yaw_of(intent->walk))));
    command.move.x = to_sixteenths(cart.generation ? -2 * left : -sc_sin(left));
    command.move.y = to_sixteenths(cart.generation ? 0.75f : sc_cos(left));
    float length = sc_length(sc_v3(command.move.x, command.move.y, 0));
    if (length > 1)
        command.move = (sc_vec2){to_sixteenths(0.93f * command.move.x / length),
                                 to_sixteenths(0.93f * command.move.y / length)};
    return command;
}

static void think(struct bot *bot) {
    struct intent intent = decide(bot);
    sc_command command = command_for(bot, &intent), last = bot->command;
    bool has_moved = command.move.x != last.move.x || command.move.y != last.move.y;
    if (!has_moved && command.yaw == last.yaw && memcmp(intent.buttons, bot->held, sizeof bot->held) == 0)
        return;

    fprintf(bot->script, "{\"tick\": %u, \"move\": [%g, %g], \"yaw\": %g", sc_now(bot->world) + 1,
            (double)command.move.x, (double)command.move.y, (double)command.yaw);
    if (command.pitch != sc_command_of(bot->world, 1).pitch)
        fprintf(bot->script, ", \"pitch\": %g", (double)command.pitch);
    sc_set_command(bot->world, 1, command);
    bot->command = command;
    for (int button = 0; button < BUTTONS; button++) {
        if (intent.buttons[button] == bot->held[button]) continue;
        bot->held[button] = intent.buttons[button];
        fprintf(bot->script, ", \"%s\": %s", BUTTON_NAMES[button], bot->held[button] ? "true" : "false");
        sc_set_control(bot->world, 1, BUTTON_NAMES[button], bot->held[button]);
    }
    fputs("}\n", bot->script);
}

static void leave_title(struct bot *bot) {
    write_event(bot, "\"type\": \"christen\", \"name\": \"Rowan\"");
    sc_send(bot->world, christen, 1, sc_intern(bot->world, "Rowan"));
    write_event(bot, "\"type\": \"flow_request\", \"request\": \"resume\"");
    sc_send(bot->world, sc_flow_request, SC_REQUEST_RESUME);
}

// Returns the state in which the game has ended, or in which the bot has given up.
static sc_state play(struct bot *bot) {
    leave_title(bot);
    for (const struct step *shown = NULL; step_age(bot) < MOST_TICKS_A_STEP;) {
        sc_tick(bot->world);
        if (sc_state_of(bot->world) != SC_STATE_PLAYING) break;
        SC_EVENTS(bot->world, revive, sc_revive)
            sc_set_command(bot->world, 1, bot->command); // as a script does
        if (sc_now(bot->world) % TICKS_A_THOUGHT == 0) think(bot);
        if (shown == bot->step) continue;
        shown = bot->step;
        sc_vec3 at = place_of(bot, bot->hero);
        printf("tick %u: at %.0f, %.0f with health %.0f\n", sc_now(bot->world), (double)at.x, (double)at.y,
               (double)sc_read(bot->world, bot->hero, sc_health)->current);
    }
    fprintf(bot->script, "{\"tick\": %u, \"move\": [0, 0]}\n", sc_now(bot->world) + 1);
    return sc_state_of(bot->world);
}

// NOLINTNEXTLINE(bugprone-reserved-identifier): the linker chooses this name
int __wrap_sc_run(const sc_game *game, int argc, char **argv);
int __wrap_sc_run(const sc_game *game, int argc, char **argv) { // NOLINT(bugprone-reserved-identifier)
    sc_error error = {.message = "Give the script to write: win.jsonl or lose.jsonl"};
    sc_session *session = argc == 2 ? sc_session_open(game, &(sc_session_desc){0}, &error) : NULL;
    struct bot bot = {.script = session ? fopen(argv[1], "w") : NULL};
    if (!bot.script) {
        fprintf(stderr, "%s\n", error.message);
        sc_session_close(session);
        return 2;
    }
    bot.world = sc_session_world(session);
    bot.hero = sc_find_player(bot.world, 1);
    bot.fights = strstr(argv[1], "win.jsonl") != NULL;
    bot.step = bot.fights ? WINNING : LOSING;
    bool is_right = play(&bot) == (bot.fights ? SC_STATE_WON : SC_STATE_LOST);
    printf("%s %s at tick %u\n", argv[1], is_right ? "ends" : "FAILS", sc_now(bot.world));
    sc_session_close(session);
    return fclose(bot.script) != 0 || !is_right;
}
