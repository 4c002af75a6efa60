// What the player sees of save slots: their menus, Continue, and the program's rows of the ready screens.
#pragma once

#include "stage/ui/host.h"

typedef struct sc_playing sc_playing;

// These are pages of the pause menu.
typedef enum sc_slot_page {
    SC_SLOT_PAGE_NONE,
    SC_SLOT_PAGE_SAVE,
    SC_SLOT_PAGE_NAME, // of the save that is about to be made
    SC_SLOT_PAGE_LOAD,
    SC_SLOT_PAGE_CONTINUE, // at the start of a packed game that has no ready title
} sc_slot_page;

enum { SC_SLOT_NAME_LETTERS = 32 };

// Starts as {0}.
typedef struct sc_saved_games {
    sc_slot_page page;
    bool from_pause_menu; // to which Back then leads
    uint32_t slot;        // that is being named
    char name[4 * SC_SLOT_NAME_LETTERS + 1];

    bool wants_load; // once the frame is drawn
    uint32_t slot_to_load;

    bool has_begun;       // a frame has been drawn
    bool keeps_last_game; // so that the next run can offer Continue
    bool was_paused;
    bool is_failing; // a save could not be written, and the player has been told

    // By sc_clock.
    double refresh_at, retry_at, keep_at, saved_until;
} sc_saved_games;

// ---- saved_games.c

// After each frame: carries out what the menus asked for, and writes what has been saved.
void sc_tend_saved_games(sc_playing *play);

void sc_flush_saved_games(sc_playing *play); // when the game ends

// ---- slot_menu.c

// For the sc_ui_host, whose context is the sc_playing.
void sc_add_program_rows(void *context, sc_stage *stage, sc_program_rows rows);
void sc_open_slot_menu(void *context, bool to_save);

void sc_add_slot_rows(sc_playing *play, sc_stage *stage); // to the pause menu
void sc_show_slot_menu(sc_playing *play, sc_stage *stage);
