// The ready menus of a game with `max_players`: hosting, joining and the lobby. They are pages of the pause
// menu.
#pragma once

#include "stage/ui/host.h"

typedef struct sc_playing sc_playing;

typedef enum sc_online_page {
    SC_ONLINE_PAGE_NONE,
    SC_ONLINE_PAGE_MAIN, // the ways to play, or the lobby once the game is online
    SC_ONLINE_PAGE_JOIN,
} sc_online_page;

enum { SC_INVITATION_LETTERS = 255 };

// Starts as {0}.
typedef struct sc_online_menu {
    sc_online_page page;
    bool from_pause_menu;                           // to which Back then leads
    char invitation[4 * SC_INVITATION_LETTERS + 1]; // a code, a link or an address, as it was typed
    bool spectates;

    bool is_used;        // the game went online from here, and not by the command line
    bool is_joining;     // by an invitation
    char address[128];   // at which this machine hosts on its network, or empty
    bool was_waiting;    // for the game to start, in the last frame
    bool wants_to_leave; // which replaces a guest's world, so it waits until the frame is drawn
} sc_online_menu;

// ---- online_menu.c

bool sc_offers_online(const sc_playing *play);
void sc_add_online_button(sc_playing *play, sc_stage *stage); // to the title or the pause menu
void sc_show_online_menu(sc_playing *play, sc_stage *stage);
void sc_tend_online_menu(sc_playing *play); // after each frame

// Opens the menu at which the player can try again. It shows `online_fault`.
void sc_show_online_fault(sc_playing *play);

void sc_accept_invitation(sc_playing *play); // the one in `invitation`

// ---- desktop.c

// Puts on the clipboard what others need to join.
void sc_copy_invitation(sc_playing *play, const char *code_or_address);
