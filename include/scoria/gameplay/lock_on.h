// Lock-on. A player with this component presses `lock_on` to face a foe, aim at it and keep it in view, and
// switches foes by `next_target` or a flick of the view.
//
//     sc_add(world, player, sc_lock_on)->range = 20;
#pragma once

#include <scoria/world.h>

// A foe is alive, has health and is no ally. Another player is a foe only as a member of another team.
typedef struct sc_lock_on {
    float range;  // metres. The lock holds a quarter further, and for a second out of sight
    sc_name only; // a pattern for the names of the foes that it may choose
    bool marker;  // a ring shows the target

    sc_entity target; // or none. A game may set it, to any entity

    // The engine's own.
    sc_entity engaged;   // the target as of the last tick
    float yaw, pitch;    // degrees: the view, on its way to the target
    float facing;        // degrees: the character, likewise
    float input_yaw;     // degrees: the command's, as the lock began or at the last flick
    float flick;         // degrees that the player has lately tried to turn
    uint32_t rest_ticks; // until another flick counts
    uint32_t hidden_ticks;
} sc_lock_on;
SC_DECLARE_TYPE(sc_lock_on);

// A lock-on has a new target, or has let go.
typedef struct sc_retarget {
    sc_entity entity, other; // the player, and the target or none
} sc_retarget;
SC_DECLARE_TYPE(sc_retarget);
