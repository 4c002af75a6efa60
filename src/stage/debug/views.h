// Debug views that draw into the world. Each shows what is near the first player. Call them in a frame.
#pragma once

#include <scoria/stage.h>

void sc_view_colliders(sc_stage *stage);
void sc_view_wireframes(sc_stage *stage);
void sc_view_contacts(sc_stage *stage);
void sc_view_wiring(sc_stage *stage);
void sc_view_routes(sc_stage *stage);

// What the last tick left in the world's probe: the game's own lines, and rays if it wants them.
void sc_view_debug_lines(sc_stage *stage);
