// What the files of Three Flames share. The levels hold the rest: foes, weapons, bombs and the bosses'
// phases.
#pragma once

#include <scoria/scoria.h>

enum { BAR_COUNT = 3 };
#define FULL_BAR 100.0f
#define HEAL_SECONDS 1.2f // from one healing to the next

struct flames {
    float bars[BAR_COUNT];
    float heal_wait, dash_wait;
};
SC_DECLARE_TYPE(flames);

struct attuned {
    int32_t bar;
};
SC_DECLARE_TYPE(attuned);

struct boss {
    bool smashes;
};
SC_DECLARE_TYPE(boss);

struct chapter {
    sc_name name;
    uint32_t rooms;
    sc_name arena;
};
SC_DECLARE_TYPE(chapter);

struct new_run {
    uint32_t seed;
    bool skips_garden;
};
SC_DECLARE_TYPE(new_run);

struct healed {
    sc_entity entity;
    int32_t bar;
};
SC_DECLARE_TYPE(healed);

struct dashed {
    sc_entity entity;
};
SC_DECLARE_TYPE(dashed);

extern const char *const HEAL_ACTIONS[BAR_COUNT];

// rules.c
extern const sc_part rules_part;
bool has_dash(const sc_world *world); // the first boss gives it, for good

// generate.c
extern const sc_part generate_part;
void make_arenas(sc_library *library);
void build_arena(sc_world *world);

// effects.c and hud.c
sc_color color_of_bar(int32_t bar);
void show_effects(const sc_world *world, sc_stage *stage);
void show_hud(const sc_world *world, sc_stage *stage);

// game.c: all but the presentation, so that source/bot.c can play it too
extern const sc_game three_flames;
