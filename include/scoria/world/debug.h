// Lines that systems draw to show what they are thinking.
//
//     sc_debug_line(world, eye, aim, (sc_color){1, 0, 0, 1});
//
// They last for one tick and are no part of the state. While a game is played they are drawn over the
// picture; elsewhere they cost next to nothing. Any thread may draw them.
#pragma once

#include <scoria/world/entity.h>

// Both ends are in world space.
void sc_debug_line(const sc_world *world, sc_vec3 from, sc_vec3 to, sc_color color);
