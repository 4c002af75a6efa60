// Players who join and leave while a game runs, online or at the same machine. A game allows it with the
// `max_players` of its sc_game, and needs no more. The events below let it greet them.
//
// A seat is a player's index. If the level has no `player` for it, it gets a copy of player 1 as the level
// began, with the same name, beside the others. Seats go along to the next level.
#pragma once

#include <scoria/world.h>

enum { SC_MOST_PLAYERS = 8 }; // who can join

// The message by which a player joins or leaves. The program sends it; so may a system or a script.
typedef struct sc_join_request {
    int32_t player; // from 1 to SC_MOST_PLAYERS
    bool leaves;
} sc_join_request;
SC_DECLARE_TYPE(sc_join_request);

// A player has come into the game. It is not sent for those with whom a level starts.
typedef struct sc_join {
    sc_entity entity;
    int32_t player;
} sc_join;
SC_DECLARE_TYPE(sc_join);

// A player has left. Its entity has put down its item, and is disabled until the seat is taken again.
typedef struct sc_depart {
    sc_entity entity;
    int32_t player;
} sc_depart;
SC_DECLARE_TYPE(sc_depart);
