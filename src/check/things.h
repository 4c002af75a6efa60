// The things of a level that matter to progress, and the facts about them that make up a situation.
#pragma once

#include "base/hash.h"
#include "base/memory.h"
#include "check/check.h"

#include <scoria/world.h>

typedef enum sc_thing_kind {
    // Goals, which a sound level lets the player take, fill and finish.
    SC_ITEM_THING,
    SC_SOCKET_THING,
    SC_EXIT_THING,
    // What sets wiring off, by being used or entered.
    SC_BUTTON_THING,
    SC_PLATE_THING,
    // An encounter. Its fact holds once it is clear.
    SC_BATTLE_THING,
    // What wiring or fighting changes. Its fact holds while it is not as it began.
    SC_DOOR_THING,
    SC_PRESENCE_THING,
} sc_thing_kind;

typedef struct sc_thing {
    sc_thing_kind kind;
    sc_entity entity;
    sc_vec3 position;
    bool began_on; // open, or present
} sc_thing;

static inline bool sc_is_goal(const sc_thing *thing) { return thing->kind <= SC_EXIT_THING; }
static inline bool sc_is_errand(const sc_thing *thing) { return thing->kind <= SC_PLATE_THING; }
static inline bool sc_can_change(const sc_thing *thing) { return thing->kind >= SC_DOOR_THING; }

enum { SC_MOST_THINGS = 1024 }; // those beyond it are not followed

typedef struct sc_things {
    sc_thing *items; // goals first
    uint32_t count, capacity;
    sc_map numbers;     // by kind and entity
    sc_buttons buttons; // that a bot has to work them with
} sc_things;

sc_things sc_list_things(const sc_check_desc *desc);
void sc_things_release(sc_things *things);
uint32_t sc_thing_number(const sc_things *things, sc_thing_kind kind, sc_entity entity); // or SC_ABSENT

sc_vec3 sc_center_of(const sc_world *world, sc_entity entity); // of its meshes, or else its origin

// A bit for each thing, set once it has been done or while it is changed.
typedef struct sc_facts {
    uint64_t bits[SC_MOST_THINGS / 64];
    sc_entity held;
} sc_facts;

static inline bool sc_has_fact(const sc_facts *facts, uint32_t thing) {
    return facts->bits[thing / 64] >> thing % 64 & 1;
}
uint32_t sc_count_facts(const sc_facts *facts);

// It is an errand that is still to be done, and that looks as if it could be.
bool sc_is_open_errand(const sc_things *things, const sc_facts *facts, uint32_t thing);

// All that could be done with the `lesser` facts can presumably be done with these, and more has been.
bool sc_facts_surpass(const sc_facts *facts, const sc_facts *lesser);

void sc_note_deeds(const sc_things *things, const sc_world *world, sc_entity player,
                   sc_facts *facts); // each tick
void sc_note_changes(const sc_things *things, const sc_world *world, sc_entity player,
                     sc_facts *facts); // at rest
