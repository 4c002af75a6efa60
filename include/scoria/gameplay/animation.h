// The animator: a state machine that chooses a character's clips by what the character is doing.
#pragma once

#include <scoria/animation.h>

// What an animator shows. While it is acting, it waits for a clip of sc_play_once to end.
typedef enum sc_activity {
    SC_ACTIVITY_IDLE,
    SC_ACTIVITY_RUNNING,
    SC_ACTIVITY_IN_AIR,
    SC_ACTIVITY_ATTACKING,
    SC_ACTIVITY_FLINCHING,
    SC_ACTIVITY_DYING,
    SC_ACTIVITY_ACTING,
    SC_ACTIVITY_WALKING,
    SC_ACTIVITY_FALLING,
    SC_ACTIVITY_LANDING,
    SC_ACTIVITY_CROUCHING,
    SC_ACTIVITY_CLIMBING,
    SC_ACTIVITY_SWIMMING,
    SC_ACTIVITY_SEATED,
    SC_ACTIVITY_CUSTOM
} sc_activity;

// Goes on a character or on one of its children. Each name may be a pattern, and case is ignored.
// A state whose clip the model lacks is passed over. The default patterns know the usual packs' names.
typedef struct sc_animator {
    sc_name idle, run, air, attack, hurt, death;
    float run_speed; // the m/s for which the run was drawn; it is sped up or slowed to match. 0 leaves it
    sc_activity activity;

    sc_name walk, back, left, right; // blended with the run, by speed and direction
    float walk_speed;                // the m/s for which the walk was drawn
    sc_name fall, land, crouch, sneak, climb, swim, seated;
    sc_name custom; // a state of the game's own: while this names a clip, it loops in place of all the above
    sc_name mask;   // the bones that attack and flinch while it is on the move; none is the whole body

    // The engine's own.
    uint32_t airborne;  // ticks
    sc_activity stance; // what the legs show, even while the upper body attacks
} sc_animator;
SC_DECLARE_TYPE(sc_animator);
