// What the parts of the game share.
#pragma once

#include <scoria/scoria.h>

#define GOLD 0xFFC861
#define BLOOD 0xD8323C

struct hero {
    sc_entity target; // what it is walking up to, or hitting
    int32_t slain;
};
SC_DECLARE_TYPE(hero);

// The place of a level in the barrow. It goes on the scene, and the title screen has none.
struct depth {
    sc_name name, task;
};
SC_DECLARE_TYPE(depth);

SC_DECLARE_TYPE(boss);

// A message from a menu.
struct descend {
    uint32_t depth; // an index of DEPTHS
};
SC_DECLARE_TYPE(descend);

// combat.c
int32_t index_of(const sc_world *world, sc_entity player); // for its commands and its HUD
sc_entity whirlwind_of(const sc_world *world, sc_entity player);
sc_entity pointed_target(const sc_world *world, sc_entity player);
void choose_target(sc_world *world);
void pursue_target(sc_world *world);
void reward_kills(sc_world *world);

// effects.c
void show_attacks(const sc_world *world, sc_stage *stage);
void show_wounds(const sc_world *world, sc_stage *stage);
void play_boss_music(const sc_world *world, sc_stage *stage);
void show_pointer(const sc_world *world, sc_stage *stage);

// screens.c
void show_hud(const sc_world *world, sc_stage *stage);
void show_menus(const sc_world *world, sc_stage *stage);
