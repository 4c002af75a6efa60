// Objectives: the objects of a level that matter to progress, and the flags that say which are complete.
#pragma once

#include "base/hash.h"
#include "base/memory.h"
#include "check/check.h"

#include <scoria/world.h>

typedef enum sc_objective_kind {
    // Goals, which the player of a correct level can take, fill and finish.
    SC_OBJECTIVE_ITEM,
    SC_OBJECTIVE_SOCKET,
    SC_OBJECTIVE_EXIT,
    // Objects that set wiring off, by being used or entered.
    SC_OBJECTIVE_BUTTON,
    SC_OBJECTIVE_PLATE,
    // An encounter. Its flag is set once it is clear.
    SC_OBJECTIVE_BATTLE,
    // Objects that wiring or fighting changes. The flag is set while the object is not as it began.
    SC_OBJECTIVE_DOOR,
    SC_OBJECTIVE_PRESENCE,
} sc_objective_kind;

typedef struct sc_objective {
    sc_objective_kind kind;
    sc_entity entity;
    sc_vec3 position;
    bool began_on; // open, or present
} sc_objective;

static inline bool sc_objective_is_goal(const sc_objective *objective) {
    return objective->kind <= SC_OBJECTIVE_EXIT;
}
static inline bool sc_objective_is_task(const sc_objective *objective) {
    return objective->kind <= SC_OBJECTIVE_PLATE;
}
static inline bool sc_objective_can_change(const sc_objective *objective) {
    return objective->kind >= SC_OBJECTIVE_DOOR;
}

enum { SC_MOST_OBJECTIVES = 1024 }; // further objectives are ignored

typedef struct sc_objectives {
    sc_objective *items; // goals first
    uint32_t count, capacity;
    sc_map numbers;         // by kind and entity
    sc_bot_buttons buttons; // the buttons that a bot can press
} sc_objectives;

sc_objectives sc_list_objectives(const sc_check_desc *desc);
void sc_objectives_release(sc_objectives *objectives);
uint32_t sc_objective_number(const sc_objectives *objectives, sc_objective_kind kind,
                             sc_entity entity); // or SC_ABSENT

sc_vec3 sc_objective_center(const sc_world *world, sc_entity entity); // of its meshes, or else its origin

// A bit for each objective, set once it has been done or while it is changed; and the item in the bot's
// hands.
typedef struct sc_objective_flags {
    uint64_t bits[SC_MOST_OBJECTIVES / 64];
    sc_entity held;
} sc_objective_flags;

static inline bool sc_objective_is_done(const sc_objective_flags *flags, uint32_t objective) {
    return flags->bits[objective / 64] >> objective % 64 & 1;
}
uint32_t sc_count_objectives_done(const sc_objective_flags *flags);

// Whether the objective is a task that is still to be done, and that looks possible with these flags.
bool sc_is_open_task(const sc_objectives *objectives, const sc_objective_flags *flags, uint32_t objective);

// Whether `flags` has every objective of `lesser` and more, and holds no item that `lesser` does not.
bool sc_objective_flags_dominate(const sc_objective_flags *flags, const sc_objective_flags *lesser);

void sc_note_objective_events(const sc_objectives *objectives, const sc_world *world, sc_entity player,
                              sc_objective_flags *flags); // each tick
void sc_note_objective_changes(const sc_objectives *objectives, const sc_world *world, sc_entity player,
                               sc_objective_flags *flags); // at rest
