// A trigger (a sensor, or an area) is a collider that stops nothing, and tells when characters and bodies
// enter and leave it.
//
//     SC_EVENTS(world, enter, sc_enter) {
//         if (sc_has(world, enter->entity, lava)) burn(world, enter->other);
//     }
//
// It sees the whole way that they travelled in a tick, but not what a teleport skips. Every `enter` gets
// exactly one `leave`, also when either of the two is teleported, disabled or destroyed.
#pragma once

#include <scoria/world.h>

// Without a collider it is a box: around its mesh, or of ±1 times its scale.
typedef struct sc_trigger {
    sc_name by; // it notices only those whose name fits this pattern
} sc_trigger;
SC_DECLARE_TYPE(sc_trigger);

// Returns how many were inside when the physics last ran, and writes the first `capacity`, in order of index.
uint32_t sc_trigger_occupants(const sc_world *world, sc_entity trigger, sc_entity *occupants,
                              uint32_t capacity);

// Makes an object of a level a trigger, as the `trigger` property does: it is not drawn unless `visible`.
sc_trigger *sc_make_trigger(sc_world *world, sc_entity entity);

// In all four, `entity` is the trigger and `other` the character or body.
// Within a tick they come in the order in which they happened.
typedef struct sc_enter {
    sc_entity entity, other;
} sc_enter;
SC_DECLARE_TYPE(sc_enter);

// A character or body has left a trigger, or is gone.
typedef struct sc_leave {
    sc_entity entity, other;
} sc_leave;
SC_DECLARE_TYPE(sc_leave);

// Follows the `enter` of the first one in.
typedef struct sc_occupied {
    sc_entity entity, other;
} sc_occupied;
SC_DECLARE_TYPE(sc_occupied);

// Follows the `leave` of the last one out.
typedef struct sc_empty {
    sc_entity entity, other;
} sc_empty;
SC_DECLARE_TYPE(sc_empty);
