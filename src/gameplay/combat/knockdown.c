// What combat does to ragdolls: the dead go limp with the push of the killing blow, explosions throw them
// about, and those that are put back at a spawn get up.
#include "animation/ragdoll.h"
#include "gameplay/parts.h"

#define LEAST_BLOW 1.5f // m/s: a killing blow with no knockback still pushes this hard, away from the killer
#define LINGER 10.0f    // s that a ragdoll lies there, unless health.linger says otherwise

// The entity of a family that has the ragdoll, or none.
static sc_entity ragdoll_in(const sc_world *world, sc_entity root) {
    SC_FAMILY(world, member, root) {
        if (sc_has(world, member, sc_ragdoll)) return member;
    }
    return SC_NO_ENTITY;
}

static void fall_dead(sc_world *world, const sc_death *death, sc_entity holder) {
    sc_damage blow = {0};
    SC_EVENTS(world, damage, sc_damage) {
        if (sc_same(damage->entity, death->entity)) blow = *damage;
    }
    // The knockback has just been given to the whole character. It is taken back, and given where it struck.
    sc_character *character = sc_get(world, death->entity, sc_character);
    if (character) character->velocity = sc_minus(character->velocity, blow.knockback);
    bool was_struck = blow.entity.generation && !blow.gradual && sc_has(world, blow.other, sc_transform);
    if (was_struck && sc_vec3_equal(blow.knockback, sc_splat(0))) {
        sc_vec3 away =
            sc_minus(sc_pose_of(world, death->entity).position, sc_pose_of(world, blow.other).position);
        blow.knockback = sc_scaled(sc_normalized(sc_flat(away)), LEAST_BLOW);
    }
    sc_push_ragdoll(world, holder, blow.knockback, blow.position);

    sc_health *health = sc_get(world, death->entity, sc_health);
    if (health && health->linger == 0) health->linger = LINGER;
}

// An explosion knocks the living back like any other victim, but passes over the dead.
static void throw_the_dead(sc_world *world, const sc_explode *blast) {
    SC_EACH(world, holder, &sc_ragdoll_type) {
        sc_entity victim = sc_nearest_with(world, holder, &sc_health_type);
        const sc_health *health = sc_read(world, victim, sc_health);
        if (!sc_read(world, holder, sc_ragdoll)->limp || !health || !health->dead) continue;
        sc_vec3 middle = sc_middle_of(world, victim), way = sc_minus(middle, blast->position);
        if (sc_length(way) >= blast->radius ||
            !sc_in_sight(world, blast->position, middle, blast->entity, victim))
            continue;
        float speed = blast->knockback * (1 - sc_length(way) / blast->radius);
        sc_push_ragdoll(world, holder, sc_scaled(sc_normalized(way), speed), blast->position);
    }
}

static void stand_up(sc_world *world, sc_entity entity) {
    sc_ragdoll *ragdoll =
        sc_is_alive(world, entity) ? sc_get(world, ragdoll_in(world, entity), sc_ragdoll) : NULL;
    if (ragdoll) ragdoll->limp = false;
}

// Explosions come first, since those whom one kills are not yet limp, and take its push as their blow.
void sc_run_knockdowns(sc_world *world) {
    if (!sc_count(world, &sc_ragdoll_type)) return;
    SC_EVENTS(world, blast, sc_explode) throw_the_dead(world, blast);
    SC_EVENTS(world, death, sc_death) {
        sc_entity holder = ragdoll_in(world, death->entity);
        const sc_ragdoll *ragdoll = sc_read(world, holder, sc_ragdoll);
        if (ragdoll && ragdoll->on_death) fall_dead(world, death, holder);
    }
    SC_EVENTS(world, revive, sc_revive) stand_up(world, revive->entity);
    SC_EVENTS(world, fall, sc_fall) stand_up(world, fall->entity);
}
