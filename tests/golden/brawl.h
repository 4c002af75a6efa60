// The animated fighters of the busy scene.
#pragma once

#include <scoria/asset.h>
#include <scoria/world.h>

void add_brawlers_model(sc_library *library);
void add_brawl(sc_world *world);
void stir_brawl(sc_world *world); // before each tick
