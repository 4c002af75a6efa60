// Explosions, and things that explode.
#include "gameplay/parts.h"

// The upward share of an explosion's knockback, without which the ground's friction would absorb it.
#define LIFT 0.5f

SC_TYPE(sc_explosive, "Goes off when it dies, when it lands as a projectile, or on `explode`", //
        SC_PROP(radius, "In metres", .initial = {4}, .range = {0, 1e4}),
        SC_PROP(damage, "At the centre, falling evenly to nothing at the radius", .initial = {100},
                .range = {0, 1e30}),
        SC_PROP(knockback, "In m/s, falling likewise", .initial = {10}), SC_FIELD(spent, "It has gone off"));

SC_TYPE(sc_explode, "An explosion", //
        SC_FIELD(entity, "What exploded"), SC_FIELD(other, "Who is to blame"),
        SC_FIELD(position, "Its centre"), SC_FIELD(radius, "In metres"), SC_FIELD(damage, "At the centre"),
        SC_FIELD(knockback, "At the centre, in m/s"));

void sc_blast(sc_world *world, sc_explode explosion) {
    explosion.other = sc_credit_for(world, explosion.other);
    sc_send_type(world, &sc_explode_type, &explosion);
    if (!(explosion.radius > 0)) return;

    sc_blow blow = {.attacker = explosion.other, .carrier = explosion.entity, .kind = "explosion"};
    sc_touches victims;
    sc_find_victims(&victims, world, &blow, explosion.position, explosion.radius);
    SC_ITEMS(victim, victims) {
        float strength = 1 - victim->distance / explosion.radius;
        blow.damage = explosion.damage * strength;
        blow.knockback = explosion.knockback * strength;
        sc_vec3 away = sc_normalized(sc_minus(sc_middle_of(world, victim->entity), explosion.position));
        sc_land_blow(world, &blow, victim, sc_normalized(sc_along(away, SC_UP, LIFT)));
    }
    sc_release_touches(&victims);
}

void sc_detonate(sc_world *world, sc_entity explosive, sc_entity by) {
    sc_explosive *charge = sc_get(world, explosive, sc_explosive);
    if (!charge || charge->spent) return;
    charge->spent = true;
    sc_set_instigator(world, explosive, by);
    if (!by.generation) by = sc_instigator_of(world, explosive);

    bool flies = sc_has(world, explosive, sc_projectile);
    sc_vec3 center = flies ? sc_pose_of(world, explosive).position : sc_middle_of(world, explosive);
    sc_blast(world, (sc_explode){explosive, by, center, charge->radius, charge->damage, charge->knockback});
}

// An explosive that a blast kills detonates in the next tick, so a chain runs outward and never recurses.
void sc_run_explosives(sc_world *world) {
    SC_EVENTS(world, death, sc_death) sc_detonate(world, death->entity, death->other);
}
