// The mark on the parts of a limp ragdoll.
#include "physics/limp.h"

SC_TYPE(sc_limp_part, "A limb of a ragdoll, or its character", //
        SC_FIELD(ragdoll, "The animated entity"), SC_FIELD(number, "Of the limb"),
        SC_FIELD(overlaps, "A bit for each earlier limb that it passes through"));

bool sc_limbs_overlap(const sc_world *world, sc_entity a, sc_entity b) {
    const sc_limp_part *one = sc_read(world, a, sc_limp_part),
                       *other = one ? sc_read(world, b, sc_limp_part) : NULL;
    return other && sc_same(one->ragdoll, other->ragdoll) &&
           (one->overlaps >> other->number % 32 | other->overlaps >> one->number % 32) & 1;
}

bool sc_is_not_limp(void *context, const sc_world *world, sc_entity entity) {
    (void)context;
    return !sc_has(world, entity, sc_limp_part);
}
