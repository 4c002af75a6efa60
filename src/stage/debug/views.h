// Debug overlays that draw into the world, near the first local player. Call them during a frame.
#pragma once

#include <scoria/stage.h>

void sc_debug_draw_colliders(sc_stage *stage);
void sc_debug_draw_wireframes(sc_stage *stage);
void sc_debug_draw_contacts(sc_stage *stage);
void sc_debug_draw_joints(sc_stage *stage);
void sc_debug_draw_wiring(sc_stage *stage);
void sc_debug_draw_navmesh(sc_stage *stage);

// What the last tick left in the world's probe: the game's own lines, and rays if it wants them.
void sc_debug_draw_lines(sc_stage *stage);
