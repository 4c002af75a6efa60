// Weapons, projectiles and explosions.
//
//     sc_weapon *sword = sc_add(world, knight, sc_weapon);
//     sword->damage = 20;
//     sc_attack(world, knight, direction);
//
// A weapon is a component of whoever wields it, or of a child of theirs; so to switch between several,
// enable one child at a time.
#pragma once

#include <scoria/physics/body.h>

// A weapon strikes all within an arc, or at once along a ray, or by what it throws.
typedef enum sc_weapon_kind { SC_WEAPON_MELEE, SC_WEAPON_HITSCAN, SC_WEAPON_PROJECTILE } sc_weapon_kind;

// What it does, and then how far its attack has got.
typedef struct sc_weapon {
    sc_weapon_kind kind;
    float damage, knockback;
    float range;            // metres; 0 is 2 for melee and otherwise 100
    float arc;              // degrees that a melee attack covers
    float spread;           // degrees by which a shot may stray
    int32_t pellets;        // shots in one attack
    float cooldown, windup; // seconds between attacks; from the start of one until it strikes
    int32_t ammo, max_ammo; // -1 is endless
    sc_entity projectile;   // the prefab to throw
    float speed;            // m/s of that
    sc_name button;         // with which a player attacks
    sc_name target;         // attacks by itself whatever of this name or pattern is in range and sight

    uint32_t cooldown_left, windup_left; // ticks
    sc_vec3 direction;                   // of the latest attack
    sc_entity foe;                       // the nearest of its targets
} sc_weapon;
SC_DECLARE_TYPE(sc_weapon);

// Starts an attack, unless the weapon is cooling down or empty, or its wielder dead.
// A zero direction is the way the wielder aims.
bool sc_attack(sc_world *world, sc_entity weapon, sc_vec3 direction);

// An attack begins. Whatever it then meets, a wall included, sends sc_hit, with the attacker as `other`.
typedef struct sc_fire {
    sc_entity entity, other; // the weapon and its wielder
    sc_vec3 origin, direction;
} sc_fire;
SC_DECLARE_TYPE(sc_fire);

// Flies until it meets something solid, however thin, passing through its owner's team. A trigger notices it
// only if its `by` is narrower than `*`, and then sends `enter` and at once `leave`.
typedef struct sc_projectile {
    float radius, gravity;
    float damage, knockback; // a weapon that throws it puts its own here
    sc_vec3 velocity;
    float range; // metres left to fly
    sc_entity owner;

    // The engine's own.
    sc_list passed; // of sc_entity: the triggers that it has set off
} sc_projectile;
SC_DECLARE_TYPE(sc_projectile);

// Goes off when it dies, when it lands as a projectile, or by the action `explode`.
typedef struct sc_explosive {
    float radius;
    float damage, knockback; // at the centre, falling evenly to nothing at the radius
    bool spent;
} sc_explosive;
SC_DECLARE_TYPE(sc_explosive);

// Both what sc_blast takes and the event that it sends.
typedef struct sc_explode {
    sc_entity entity, other; // what explodes, if anything, and who is to blame
    sc_vec3 position;
    float radius, damage, knockback;
} sc_explode;
SC_DECLARE_TYPE(sc_explode);

// Hurts and throws whatever no wall shelters. It spares only the team of `entity`.
void sc_blast(sc_world *world, sc_explode explosion);
