// The gameplay's private interface: the systems that part.c lists, and what its files call in each other.
#pragma once

#include "gameplay/objects.h"

extern const sc_action sc_built_in_actions[];

// ---- Systems, in the order in which they run

void sc_run_flow_requests(sc_world *world);
void sc_run_dialogue(sc_world *world);
void sc_run_hands(sc_world *world);
void sc_run_waves(sc_world *world);
void sc_fire_waves(sc_world *world);
void sc_note_item_homes(sc_world *world);
void sc_show_deaths_to_nav(sc_world *world);
void sc_find_foes(sc_world *world);
void sc_run_weapons(sc_world *world);
void sc_run_projectiles(sc_world *world);
void sc_run_hazards(sc_world *world);
void sc_run_pickups(sc_world *world);
void sc_run_explosives(sc_world *world);
void sc_run_timers(sc_world *world);
void sc_run_memories(sc_world *world);
void sc_run_flow(sc_world *world);
void sc_run_encounters(sc_world *world);
void sc_run_health(sc_world *world);
void sc_run_checkpoints(sc_world *world);
void sc_recover_items(sc_world *world);
void sc_run_knockdowns(sc_world *world);
void sc_run_animators(sc_world *world);
void sc_hold_items(sc_world *world);

// ---- Health

void sc_start_health(sc_world *world, sc_entity entity);
void sc_restore_health(sc_world *world, sc_entity entity); // also from death
void sc_kill(sc_world *world, sc_entity entity, sc_entity killer);

// As sc_hurt, but the events name `credit`. The team that is spared is still that of `damage.other`.
float sc_hurt_for(sc_world *world, sc_damage damage, sc_entity credit);

bool sc_are_allies(const sc_world *world, sc_entity a, sc_entity b);

// ---- Attacks

// The entity that a hit on a collider damages: its nearest ancestor with health, else its body, else itself.
sc_entity sc_victim_of(const sc_world *world, sc_entity collider);

// One attack's damage and its source.
typedef struct sc_blow {
    sc_entity attacker;
    sc_entity carrier; // the wielder or projectile: neither it nor its team is hurt
    const char *kind;
    float damage, knockback;
} sc_blow;

// A query filter that skips the blow's carrier, the carrier's allies and the dead.
sc_query_filter sc_filter_for(sc_blow *blow);

// Damages the entity that was hit, and knocks it back in that direction.
void sc_land_blow(sc_world *world, const sc_blow *blow, const sc_query_hit *hit, sc_vec3 direction);

// Finds the entities within a radius that can be hurt or pushed and are not behind a wall. Each result has
// the nearest point and its distance from the centre.
void sc_find_victims(sc_touches *victims, const sc_world *world, sc_blow *blow, sc_vec3 center, float radius);

// The character, or else whatever has health, that a weapon is part of; otherwise the weapon itself.
sc_entity sc_wielder_of(const sc_world *world, sc_entity weapon);
sc_vec3 sc_origin_of_attack(const sc_world *world, sc_entity weapon);

// How far a weapon reaches from the origin of its attack. Its range counts from the wielder's surface.
float sc_range_of(const sc_world *world, sc_entity weapon);

// The direction in which a weapon attacks when the caller gives none.
sc_vec3 sc_aim_of(const sc_world *world, sc_entity weapon);

// The distance from a point to a foe's surface, or to its centre if it has no shape. Beyond `reach` it may be
// SC_HUGE.
float sc_distance_to_foe(const sc_world *world, sc_vec3 from, sc_entity foe, float reach);

// Whether the other entity is alive, and neither the wielder nor its ally.
bool sc_is_foe_of(const sc_world *world, sc_entity wielder, sc_entity other);

// Among agents that surround a target, only those with an attack slot may use melee weapons.
bool sc_waits_its_turn(const sc_world *world, sc_entity weapon);

// Whether the foe is within the weapon's range and line of sight.
bool sc_can_reach(const sc_world *world, sc_entity weapon, sc_entity foe);

void sc_throw_projectile(sc_world *world, sc_entity weapon, sc_vec3 origin, sc_vec3 direction);
void sc_detonate(sc_world *world, sc_entity explosive, sc_entity by);

// ---- Kill credit

// Who threw, fired or set off the thing, or whatever it is part of; or none. Characters and players have
// none.
sc_entity sc_instigator_of(const sc_world *world, sc_entity thing);
void sc_set_instigator(sc_world *world, sc_entity thing, sc_entity instigator); // none changes nothing

// The attacker's instigator, or else the attacker.
sc_entity sc_credit_for(const sc_world *world, sc_entity attacker);

SC_DECLARE_TYPE(sc_credit);

// ---- Items

void sc_take_item(sc_world *world, sc_entity user, sc_entity item);
void sc_fill_socket(sc_world *world, sc_entity user, sc_entity socket);
sc_entity sc_item_of(const sc_world *world, sc_entity user); // what is carried, or none

// Stands the item upright with the middle of its underside at the pose, wherever its origin is.
void sc_stand_item(sc_world *world, sc_entity item, sc_pose spot);

// Frees the item, where it is, from its carrier and its parent.
void sc_release_item(sc_world *world, sc_entity item);

// Whether there is floor below the item, and that floor is no hazard.
bool sc_is_over_safe_floor(const sc_world *world, sc_entity item);

// Makes the item's present pose the one to which it is put back after a fall.
void sc_make_item_home(sc_world *world, sc_entity item);

SC_DECLARE_TYPE(sc_item_home);
SC_DECLARE_TYPE(sc_stowed);
SC_DECLARE_TYPE(sc_collected);

// ---- The animator's sc_animation_hooks

void sc_suspend_animator(sc_world *world, sc_entity entity, bool once);
void sc_check_animator_clips(sc_world *world, sc_entity entity);

// ---- Encounters and flow

void sc_enter_phase(sc_world *world, sc_entity entity, sc_entity phase); // which may be none
void sc_advance_encounter(sc_world *world, sc_entity entity);
void sc_end_game(sc_world *world, sc_state outcome); // unless it is over already
