// Dialogue. A line is an object, and its children are the choices that a player can answer with. Wiring joins
// the lines, so a conversation needs no code: `on.choose = "Gate: open; Farewell: say"`. The engine shows the
// box to the player who is spoken to, and their answer comes back as a message. A system can join in:
//
//     SC_EVENTS(world, chosen, sc_choose) {
//         bool agrees = sc_same(chosen->entity, sc_find(world, "Yes"));
//         if (agrees) sc_say(world, sc_find(world, "Farewell"), chosen->other);
//     }
#pragma once

#include <scoria/world.h>

// A line, which the action `say` shows.
typedef struct sc_dialogue {
    sc_name text; // a | starts a new page
    sc_name speaker;
    bool everyone; // all players read it, and the first to answer does so for all
} sc_dialogue;
SC_DECLARE_TYPE(sc_dialogue);

// An answer to its parent's line, which is offered while it is enabled. Choices go in order of their objects'
// names.
typedef struct sc_choice {
    sc_name text; // none is the object's name
} sc_choice;
SC_DECLARE_TYPE(sc_choice);

// Shows the line to the player, or to everyone if `player` is not one.
void sc_say(sc_world *world, sc_entity line, sc_entity player);

// A player has this while they read a line.
typedef struct sc_conversation {
    sc_entity line; // none for the rest of the tick in which they answer
    uint32_t page;  // from 1
    bool shared;    // everyone is reading it
} sc_conversation;
SC_DECLARE_TYPE(sc_conversation);

// The message that turns a page or makes a choice. It is ignored if the player has moved on in the meantime.
typedef struct sc_answer {
    int32_t player;
    sc_entity choice; // none turns the page, or ends a line that has no choices
    sc_entity line;   // none is whichever the player is reading
    uint32_t page;    // likewise for 0
} sc_answer;
SC_DECLARE_TYPE(sc_answer);

// A player has picked a choice.
typedef struct sc_choose {
    sc_entity entity, other; // the choice and the player
} sc_choose;
SC_DECLARE_TYPE(sc_choose);

// A line has been answered, or read to its end.
typedef struct sc_said {
    sc_entity entity, other; // the line and the player
} sc_said;
SC_DECLARE_TYPE(sc_said);
