#include "check/fight.h"

#include "check/moves.h"
#include "gameplay/parts.h"

enum { // ticks
    LONGEST_FIGHT = 90 * SC_TICKS_PER_SECOND,
    FIRST_LULL = 2 * SC_TICKS_PER_SECOND,   // with no blow landed, after which it gives up
    LONGEST_LULL = 6 * SC_TICKS_PER_SECOND, // likewise, once one has
    SIDESTEP = 70,
    BETWEEN_LOOKS = 5,
};
enum { MOST_SKIRMISHES = 16 }; // on one way
#define SIGHT 15.0f            // m
#define DODGING_CHANCE 0.7f

typedef struct tactic {
    uint32_t buttons;
    float distance; // m that it keeps
    bool dodges;
} tactic;

typedef struct sighting {
    sc_entity entity;
    float distance;
} sighting;

static void consider(const sc_pilot *pilot, sc_entity entity, sighting *nearest) {
    const sc_world *world = pilot->world;
    float distance = sc_distance(sc_pose_of(world, entity).position, pilot->outcome.feet);
    if (distance >= nearest->distance || sc_has(world, entity, sc_player)) return;
    if (!sc_is_alive(world, entity) || sc_are_allies(world, entity, pilot->player)) return;
    if (sc_in_sight(world, sc_eye_of(world, pilot->player), sc_middle_of(world, entity), pilot->player,
                    entity))
        *nearest = (sighting){entity, distance};
}

static sighting nearest_wired_foe(const sc_pilot *pilot) {
    sighting nearest = {.distance = SIGHT};
    SC_ITEMS(thing, *pilot->things) {
        if (sc_has(pilot->world, thing->entity, sc_health)) consider(pilot, thing->entity, &nearest);
    }
    return nearest;
}

static sc_entity nearest_enemy(const sc_pilot *pilot) {
    sighting nearest = nearest_wired_foe(pilot);
    SC_EACH(pilot->world, entity, &sc_health_type, &sc_character_type) consider(pilot, entity, &nearest);
    return nearest.entity;
}

static bool sees_an_enemy(const sc_pilot *pilot) { return nearest_enemy(pilot).generation != 0; }

bool sc_is_armed(const sc_pilot *pilot) {
    SC_FAMILY(pilot->world, member, pilot->player) {
        if (sc_has(pilot->world, member, sc_weapon)) return true;
    }
    return false;
}

static bool has_cause(const sc_pilot *pilot) {
    SC_EACH(pilot->world, entity, &sc_encounter_type) {
        if (sc_read(pilot->world, entity, sc_encounter)->running && sees_an_enemy(pilot)) return true;
    }
    return nearest_wired_foe(pilot).entity.generation != 0;
}

// It holds `fire`, or some of the game's own buttons, or both.
static tactic any_tactic(const sc_pilot *pilot, sc_random *random) {
    uint32_t choices = (1u << (pilot->things->buttons.count - SC_FIRE_BUTTON)) - 1;
    tactic chosen = {.buttons = (1 + sc_random_below(random, choices)) << SC_FIRE_BUTTON};
    chosen.dodges = sc_random_chance(random, DODGING_CHANCE);
    if (chosen.dodges) chosen.distance = sc_random_range(random, 0, SIGHT);
    return chosen;
}

static void engage(sc_pilot *pilot, sc_entity target, const tactic *chosen, uint32_t ticks) {
    pilot->input.buttons = target.generation ? chosen->buttons : chosen->buttons & ~(1u << SC_FIRE_BUTTON);
    pilot->input.move = sc_v2(0, 0);
    if (!target.generation) return;

    sc_vec3 middle = sc_middle_of(pilot->world, target);
    sc_pilot_look_at(pilot, middle);
    if (chosen->dodges) pilot->input.move.x = ticks / SIDESTEP % 2 ? 1 : -1;
    if (sc_distance(middle, pilot->outcome.feet) > chosen->distance && !sc_is_at_edge_or_wall(pilot))
        pilot->input.move = sc_v2(pilot->input.move.x * 0.5f, 0.75f);
}

static bool has_landed_a_blow(const sc_pilot *pilot) {
    SC_EVENTS(pilot->world, damage, sc_damage) {
        if (sc_same(damage->other, pilot->player)) return true;
    }
    return false;
}

// Returns whether it landed a blow. It waits so many ticks for more enemies to show.
static bool exchange_blows(sc_pilot *pilot, const tactic *chosen, uint32_t patience) {
    uint32_t end = FIRST_LULL, seen_at = 0;
    for (uint32_t ticks = 0; ticks < end && ticks <= seen_at + patience; ticks++) {
        if (ticks % BETWEEN_LOOKS == 0) {
            sc_entity target = nearest_enemy(pilot);
            if (target.generation) seen_at = ticks;
            engage(pilot, target, chosen, ticks);
        }
        if (!sc_pilot_tick(pilot)) return false;
        if (has_landed_a_blow(pilot)) end = SC_MIN(ticks + LONGEST_LULL, LONGEST_FIGHT);
    }
    pilot->input = (sc_bot_input){.yaw = pilot->input.yaw};
    return end != FIRST_LULL;
}

bool sc_fight(sc_pilot *pilot, sc_random *random) {
    if (!sc_is_armed(pilot) || !has_cause(pilot)) return false;
    tactic chosen = any_tactic(pilot, random);
    exchange_blows(pilot, &chosen, LONGEST_LULL);
    return true;
}

void sc_fight_through(sc_pilot *pilot, sc_vec3 point, sc_random *random) {
    tactic chosen = any_tactic(pilot, random);
    for (uint32_t skirmish = 0; skirmish < MOST_SKIRMISHES; skirmish++) {
        sc_travel(pilot, point, sees_an_enemy);
        if (!sees_an_enemy(pilot) || !exchange_blows(pilot, &chosen, 2 * BETWEEN_LOOKS)) return;
    }
}
