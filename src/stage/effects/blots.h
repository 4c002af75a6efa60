// The pictures that particles and decals have when the game gives none: a white sheet, worked out here.
#pragma once

#include <scoria/stage.h>

typedef enum sc_blot { SC_BLOT_GLOW, SC_BLOT_DISC, SC_BLOT_CHIP, SC_BLOT_PUFF, SC_BLOT_SPLASH } sc_blot;
enum { SC_SPLASH_COUNT = 4 }; // from SC_BLOT_SPLASH on

sc_asset sc_blots_image(sc_stage *stage);
sc_vec4 sc_blot_cell(uint32_t blot);
