// Shows camera shots in place of a player's own view, and blends from each view to the next.
#pragma once

#include <scoria/stage.h>

// What one player's view is showing. Starts as {0}.
typedef struct sc_shot_blend {
    bool started;
    sc_entity shot;         // or none, for the player's own camera
    sc_view last, from;     // the view of the last frame, and that at which the blend began
    float seconds, elapsed; // of the blend
} sc_shot_blend;

// Once a frame: returns the view to draw for a player whose own camera has the view `own`.
sc_view sc_blend_shots(sc_shot_blend *blend, const sc_stage *stage, int32_t player, const sc_view *own);
