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
    SC_ACTIVITY_ACTING
} sc_activity;

// Goes on a character or on one of its children. Each name may be a pattern, and case is ignored.
// A state whose clip the model lacks is passed over.
typedef struct sc_animator {
    sc_name idle, run, air, attack, hurt, death;
    float run_speed; // the m/s for which the run was drawn; it is sped up or slowed to match. 0 leaves it
    sc_activity activity;

    // The engine's own.
    uint32_t airborne; // ticks
} sc_animator;
SC_DECLARE_TYPE(sc_animator);
