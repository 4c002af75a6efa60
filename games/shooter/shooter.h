// Slagworks, a pixel-art first-person shooter. Foes, guns, doors and pick-ups are properties in the levels.
// rules.c adds the little that those cannot say, action.c shows the fight, and screen.c the HUD and menus.
#pragma once

#include <scoria/scoria.h>

#define FIRST_LEVEL "foundry.glb"

// A singleton: the line at the top of the screen.
struct message {
    sc_name text;
    uint32_t ticks_left;
};
SC_DECLARE_TYPE(message);

// A choice from a menu.
struct new_game {
    sc_entity entity;
};
SC_DECLARE_TYPE(new_game);

extern const sc_part rules_part;

// The player's guns are its children, of which one is enabled.
sc_entity find_gun(const sc_world *world, bool in_hand);
bool is_shotgun(const sc_world *world, sc_entity gun);

void show_action(const sc_world *world, sc_stage *stage);
void show_screen(const sc_world *world, sc_stage *stage);
