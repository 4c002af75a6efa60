// How a bot fights. It knows nothing of a game's weapons, so each fight tries other buttons and tactics.
#include "check/bot.h"

#include "gameplay/parts.h"

enum { // ticks
    LONGEST_FIGHT = 90 * SC_TICKS_PER_SECOND,
    FIRST_LULL = 2 * SC_TICKS_PER_SECOND,   // with no blow landed, after which the bot gives up
    LONGEST_LULL = 6 * SC_TICKS_PER_SECOND, // the same, once a blow has landed
    SIDESTEP = 70,
    BETWEEN_LOOKS = 5,
};
enum { MOST_SKIRMISHES = 16 }; // on one route
#define SIGHT 15.0f            // m
#define DODGING_CHANCE 0.7f

typedef struct tactic {
    uint32_t buttons;
    float distance; // m that the bot keeps from its enemy
    bool dodges;
} tactic;

typedef struct sighting {
    sc_entity entity;
    float distance;
} sighting;

static void consider(const sc_bot *bot, sc_entity entity, sighting *nearest) {
    const sc_world *world = bot->world;
    float distance = sc_distance(sc_pose_of(world, entity).position, bot->outcome.feet);
    if (distance >= nearest->distance || sc_has(world, entity, sc_player)) return;
    if (!sc_is_alive(world, entity) || sc_are_allies(world, entity, bot->player)) return;
    if (sc_in_sight(world, sc_eye_of(world, bot->player), sc_middle_of(world, entity), bot->player, entity))
        *nearest = (sighting){entity, distance};
}

static sighting nearest_wired_foe(const sc_bot *bot) {
    sighting nearest = {.distance = SIGHT};
    SC_ITEMS(objective, *bot->objectives) {
        if (sc_has(bot->world, objective->entity, sc_health)) consider(bot, objective->entity, &nearest);
    }
    return nearest;
}

static sc_entity nearest_enemy(const sc_bot *bot) {
    sighting nearest = nearest_wired_foe(bot);
    SC_EACH(bot->world, entity, &sc_health_type, &sc_character_type) consider(bot, entity, &nearest);
    return nearest.entity;
}

static bool sees_an_enemy(const sc_bot *bot) { return nearest_enemy(bot).generation != 0; }

bool sc_bot_is_armed(const sc_bot *bot) {
    SC_FAMILY(bot->world, member, bot->player) {
        if (sc_has(bot->world, member, sc_weapon)) return true;
    }
    return false;
}

static bool has_cause(const sc_bot *bot) {
    SC_EACH(bot->world, entity, &sc_encounter_type) {
        if (sc_read(bot->world, entity, sc_encounter)->running && sees_an_enemy(bot)) return true;
    }
    return nearest_wired_foe(bot).entity.generation != 0;
}

// A random tactic, which holds `fire`, or some of the game's own buttons, or both.
static tactic any_tactic(const sc_bot *bot, sc_random *random) {
    uint32_t choices = (1u << (bot->objectives->buttons.count - SC_BOT_FIRE)) - 1;
    tactic chosen = {.buttons = (1 + sc_random_below(random, choices)) << SC_BOT_FIRE};
    chosen.dodges = sc_random_chance(random, DODGING_CHANCE);
    if (chosen.dodges) chosen.distance = sc_random_range(random, 0, SIGHT);
    return chosen;
}

static void engage(sc_bot *bot, sc_entity target, const tactic *chosen, uint32_t ticks) {
    bot->input.buttons = target.generation ? chosen->buttons : chosen->buttons & ~(1u << SC_BOT_FIRE);
    bot->input.move = sc_v2(0, 0);
    if (!target.generation) return;

    sc_vec3 middle = sc_middle_of(bot->world, target);
    sc_bot_look_at(bot, middle);
    if (chosen->dodges) bot->input.move.x = ticks / SIDESTEP % 2 ? 1 : -1;
    if (sc_distance(middle, bot->outcome.feet) > chosen->distance && !sc_bot_is_at_edge_or_wall(bot))
        bot->input.move = sc_v2(bot->input.move.x * 0.5f, 0.75f);
}

static bool has_landed_a_blow(const sc_bot *bot) {
    SC_EVENTS(bot->world, damage, sc_damage) {
        if (sc_same(damage->other, bot->player)) return true;
    }
    return false;
}

// Returns whether the bot landed a blow. The bot waits `patience` ticks for more enemies to show.
static bool exchange_blows(sc_bot *bot, const tactic *chosen, uint32_t patience) {
    uint32_t end = FIRST_LULL, seen_at = 0;
    for (uint32_t ticks = 0; ticks < end && ticks <= seen_at + patience; ticks++) {
        if (ticks % BETWEEN_LOOKS == 0) {
            sc_entity target = nearest_enemy(bot);
            if (target.generation) seen_at = ticks;
            engage(bot, target, chosen, ticks);
        }
        if (!sc_bot_tick(bot)) return false;
        if (has_landed_a_blow(bot)) end = SC_MIN(ticks + LONGEST_LULL, LONGEST_FIGHT);
    }
    bot->input = (sc_bot_input){.yaw = bot->input.yaw};
    return end != FIRST_LULL;
}

bool sc_bot_fight(sc_bot *bot, sc_random *random) {
    if (!sc_bot_is_armed(bot) || !has_cause(bot)) return false;
    tactic chosen = any_tactic(bot, random);
    exchange_blows(bot, &chosen, LONGEST_LULL);
    return true;
}

void sc_bot_fight_through(sc_bot *bot, sc_vec3 point, sc_random *random) {
    tactic chosen = any_tactic(bot, random);
    for (uint32_t skirmish = 0; skirmish < MOST_SKIRMISHES; skirmish++) {
        sc_bot_follow_route(bot, point, sees_an_enemy);
        if (!sees_an_enemy(bot) || !exchange_blows(bot, &chosen, 2 * BETWEEN_LOOKS)) return;
    }
}
