// What the parts of the game share.
#pragma once

#include <scoria/scoria.h>

enum { MOST_HEROES = 4, MOST_LETTERS = 14 };

// In the order of their pictures in items.png.
typedef enum item { ITEM_POTION, ITEM_BOMB, ITEM_KEY, ITEM_COIN, ITEM_KINDS } item;

// ---- hero.c

struct hero {
    sc_name name;
    uint32_t swings;    // so far, which chooses the next one's clip
    uint32_t roll_left; // ticks
};
SC_DECLARE_TYPE(hero);

// A message from a text field. Online, the engine sets `player` to the sender.
struct christen {
    int32_t player;
    sc_name name;
};
SC_DECLARE_TYPE(christen);

int32_t player_of(const sc_world *world, sc_entity entity); // 0 if it is none
void greet_heroes(sc_world *world);
void dodge(sc_world *world);
void follow_blows(sc_world *world);

// ---- bag.c

struct bag {
    int32_t counts[ITEM_KINDS];
    bool open;
};
SC_DECLARE_TYPE(bag);

// A message from the bag's menu.
struct rummage {
    int32_t player;
    item item; // to use. With ITEM_KINDS, the bag is only closed
};
SC_DECLARE_TYPE(rummage);

void give_item(sc_world *world, const sc_call *call);
void take_item(sc_world *world, const sc_call *call);
void buy_item(sc_world *world, const sc_call *call);
void use_bags(sc_world *world);
void show_bags(const sc_world *world, sc_stage *stage);

// ---- effects.c

SC_DECLARE_TYPE(boss);

void show_moves(const sc_world *world, sc_stage *stage);
void show_blows(const sc_world *world, sc_stage *stage);
void show_boss(const sc_world *world, sc_stage *stage);

// ---- screens.c

struct quest {
    sc_name task;
};
SC_DECLARE_TYPE(quest);

struct hint {
    sc_name text, action;
    float reach;
};
SC_DECLARE_TYPE(hint);

void show_name_field(const sc_world *world, sc_stage *stage, int32_t player);
void show_hud(const sc_world *world, sc_stage *stage);
void show_menus(const sc_world *world, sc_stage *stage);
