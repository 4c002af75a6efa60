// A fight in phases. The phases are children of the encounter, entered in order of their numbers.
//
//     SC_EVENTS(world, begin, sc_begin) {
//         if (sc_has(world, begin->other, dragon) && begin->number == 2) take_off(world, begin->other);
//     }
#pragma once

#include <scoria/world.h>

// The fight as a whole. It sends sc_clear once it is won.
typedef struct sc_encounter {
    sc_entity boss; // whose health the phases watch; if none, the encounter's own entity
    sc_name foes;   // a pattern for those who must die besides
    bool running;
    bool loop;        // the first phase follows the last
    sc_entity phase;  // the present one, or none
    int32_t number;   // its number
    uint32_t elapsed; // ticks in it
} sc_encounter;
SC_DECLARE_TYPE(sc_encounter);

// It is entered when either condition holds; with neither, as soon as its turn comes.
typedef struct sc_phase {
    int32_t number;
    float after;  // seconds since the phase before it began
    float health; // the boss has no more than this fraction of its health
} sc_phase;
SC_DECLARE_TYPE(sc_phase);

// A phase begins. SC_WORLD_ENTITY sends this too, in a level's first tick of play.
typedef struct sc_begin {
    sc_entity entity, other; // the phase and the boss
    int32_t number;
} sc_begin;
SC_DECLARE_TYPE(sc_begin);

// A phase ends.
typedef struct sc_end {
    sc_entity entity, other;
    int32_t number;
} sc_end;
SC_DECLARE_TYPE(sc_end);

// The boss and the foes of an encounter are dead, or all that a last wave brought.
typedef struct sc_clear {
    sc_entity entity;
} sc_clear;
SC_DECLARE_TYPE(sc_clear);
