// The vehicles of the busy scene.
#pragma once

#include <scoria/world.h>

void add_traffic(sc_world *world);
void drive_traffic(sc_world *world); // before each tick
