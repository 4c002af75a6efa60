// Kill credit: who answers for the harm that a thing does. A grenade, a shot or a barrel remembers who threw,
// fired or set it off, and passes that on to whatever it spawns, fires or sets off in turn.
#include "gameplay/parts.h"

typedef struct sc_credit {
    sc_entity entity;
} sc_credit;
SC_TYPE(sc_credit, "Someone else answers for the harm that it does", //
        SC_FIELD(entity, "Who threw it, fired it or set it off"));

static bool answers_for_itself(const sc_world *world, sc_entity entity) {
    return sc_has(world, entity, sc_character) || sc_has(world, entity, sc_player);
}

sc_entity sc_instigator_of(const sc_world *world, sc_entity thing) {
    for (; thing.generation && !answers_for_itself(world, thing); thing = sc_parent_of(world, thing)) {
        const sc_credit *credit = sc_read(world, thing, sc_credit);
        const sc_projectile *projectile = sc_read(world, thing, sc_projectile);
        if (credit) return credit->entity;
        if (projectile) return projectile->owner;
    }
    return SC_NO_ENTITY;
}

sc_entity sc_credit_for(const sc_world *world, sc_entity attacker) {
    sc_entity instigator = sc_instigator_of(world, attacker);
    return instigator.generation ? instigator : attacker;
}

void sc_set_instigator(sc_world *world, sc_entity thing, sc_entity instigator) {
    if (!instigator.generation || sc_same(thing, instigator) || sc_same(thing, SC_WORLD_ENTITY)) return;
    if (!answers_for_itself(world, thing)) sc_add(world, thing, sc_credit)->entity = instigator;
}
