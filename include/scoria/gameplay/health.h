// Health, teams, and what hurts or heals on touch.
//
//     sc_hurt(world, (sc_damage){.entity = victim, .other = attacker, .amount = 25});
//     SC_EVENTS(world, death, sc_death) score += sc_has(world, death->entity, goblin);
#pragma once

#include <scoria/world.h>

// At 0 it sends sc_death. A dead player stays; anything else is then destroyed.
typedef struct sc_health {
    float max;
    float current; // left at 0, it starts at `max`
    float grace;   // seconds of invulnerability after each hurt
    float linger;  // seconds from death until it is destroyed
    sc_name only;  // a pattern for the kinds of damage that it takes
    bool invulnerable;
    bool started, dead;
    uint32_t grace_left, dead_for; // ticks
    float knockback_resistance;    // the share of each knockback that it ignores, from 0 to 1
} sc_health;
SC_DECLARE_TYPE(sc_health);

// Members of one team cannot hurt each other. Children belong to their parent's team.
typedef struct sc_team {
    sc_name name;
} sc_team;
SC_DECLARE_TYPE(sc_team);

// Both what sc_hurt takes and the event that it sends, where `amount` is what was really lost.
typedef struct sc_damage {
    sc_entity entity, other; // the victim, and who is to blame
    float amount;
    sc_name kind;       // the engine's are "melee", "shot", "explosion" and "hazard"
    bool friendly_fire; // it also hurts the team of `other`
    bool gradual;       // one tick's share of a steady hurt: it gives no grace
    sc_vec3 position;   // where it struck; if zero, the victim's middle
    sc_vec3 knockback;  // m/s
} sc_damage;
SC_DECLARE_TYPE(sc_damage);

// Both what sc_give_health takes and the event that it sends, where `amount` is what was really gained.
typedef struct sc_heal {
    sc_entity entity, other;
    float amount;
} sc_heal;
SC_DECLARE_TYPE(sc_heal);

// Sent once. The entity stays for at least one more tick, so that every system can look at it.
typedef struct sc_death {
    sc_entity entity, other;
} sc_death;
SC_DECLARE_TYPE(sc_death);

// These return the health lost or gained. What has no health is still knocked back.
float sc_hurt(sc_world *world, sc_damage damage);
float sc_give_health(sc_world *world, sc_heal heal);

// It exists and is enabled, and its health, if it has any, is not used up.
bool sc_is_alive(const sc_world *world, sc_entity entity);

// That of the entity or the nearest above it with a team; empty if there is none.
sc_name sc_team_of(const sc_world *world, sc_entity entity);

// Hurts what enters it, if it is a trigger, or else what touches it.
typedef struct sc_hazard {
    float damage;    // at each new touch
    float rate;      // each second
    float knockback; // m/s
    sc_name kind;

    // The engine's own.
    sc_list touching; // of sc_entity
    uint32_t known;   // how many of those were touching in the tick before
} sc_hazard;
SC_DECLARE_TYPE(sc_hazard);

// A trigger that gives what it holds to a player who has use for it, and is then destroyed.
typedef struct sc_pickup {
    float health;
    int32_t ammo;
    sc_name weapon; // a pattern for the weapons that get the ammunition
} sc_pickup;
SC_DECLARE_TYPE(sc_pickup);

// A pick-up has been collected.
// The pick-up is disabled at once, and destroyed when every system has seen the event.
typedef struct sc_collect {
    sc_entity entity, other; // the pick-up and the player
} sc_collect;
SC_DECLARE_TYPE(sc_collect);
