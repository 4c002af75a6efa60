// The `intended` tag. Only the checker reads it, so it is left out of the state hash.
#include "level/intended.h"

SC_TAG(sc_intended,
       "`check` reports no leak or trap that is reached from this floor, through this trigger, or "
       "anywhere if it is on the scene");

const sc_part sc_intended_part = {.name = "intended", .types = SC_TYPES(&sc_intended_type), .unhashed = true};

bool sc_is_intended(const sc_world *world, sc_entity entity) {
    for (; entity.generation; entity = sc_parent_of(world, entity)) {
        if (sc_has(world, entity, sc_intended)) return true;
    }
    return false;
}
