// The state of the `play` command, which its files share: play.c is the loop, user.c keeps the user's
// settings and progress, live_reload.c follows changes on disk, pause_menu.c is the menu, and overlay.c
// writes on the screen. In a browser, web.c takes the place of desktop.c and live_reload.c.
#pragma once

#include "app/debug/debugger.h"
#include "app/input/controls.h"
#include "app/input/rebinding.h"
#include "app/play/online_menu.h"
#include "app/play/saved_games.h"
#include "app/play/screen.h"
#include "app/play/watcher.h"
#include "app/session/online.h"
#include "app/user/store.h"
#include "stage/driver.h"

typedef struct sc_pause_menu {
    bool in_controls;
    bool waiting; // for the input to put in `slot`
    sc_slot slot;
    sc_input spent; // the one that was put there, until it is let go

    sc_input last_pressed; // to tell a double click or a double press
    float since_press;     // seconds
    bool just_bound;       // by that press

    bool on_pad[SC_MOST_PADS]; // each player's last press was on a pad
    bool shows_pad;            // anyone's was
} sc_pause_menu;

// A finger on the picture that is not on the HUD.
typedef struct sc_finger {
    uint32_t number;
    sc_vec2 point;
} sc_finger;

typedef struct sc_playing {
    const sc_game *game;
    sc_options options;
    sc_playthrough run;
    sc_screen screen;
    sc_controls *controls;
    int32_t requested_seats;           // how many players this level has been asked to have
    bool gives_up_seat;                // the last of this machine's players, in the next tick
    const sc_debug_tools *debug_tools; // NULL, as is the debugger, on a page whose game did not ask for them
    sc_debugger *debugger;
    bool has_debug_keys;
    uint32_t steps_wanted; // single ticks, while the debugger has the game frozen

    bool paused, quitting;
    sc_pause_menu menu;
    bool has_cursor;
    sc_vec2 cursor;              // in pixels
    SC_ARRAY(sc_finger) fingers; // oldest first
    float age;                   // seconds played
    SC_ARRAY(sc_view_angles) view_angles;
    sc_error problem;    // shown on the screen, unless empty
    double recovered_at; // by sc_clock, when a lost graphics device was last replaced; or 0

    sc_settings settings;
    sc_user_store store;
    sc_saved_games saved_games;
    sc_error notice;      // of trouble with the user's files, on the desktop
    float notice_seconds; // for which it is still to be shown
    uint64_t save_stamp;  // of the file of --save, at the start

    // Online.
    sc_online_menu online_menu;
    int32_t watched;        // the player whose view is shown in place of this machine's own, or 0
    bool has_new_world;     // which the host's state has yet to fill
    sc_error online_fault;  // why the last online game ended
    bool has_failed_online; // and the program is to stop for that

    sc_watcher level_watcher, program_watcher;
    char *program, *resume_path; // with --resume
} sc_playing;

// Whether a person's devices give the commands, and not a script.
static inline bool sc_is_interactive(const sc_playing *play) {
    return play->screen.window && !play->run.script;
}

// What the others see. --name comes before the one that the player has typed.
static inline const char *sc_online_name(const sc_playing *play) {
    return play->options.name ? play->options.name : (const char *)play->settings.name;
}

void sc_pause_play(sc_playing *play, bool paused);
void sc_handle_event(sc_playing *play, const sc_device_event *event);

// Adds what the devices and the menus have done since the last tick.
void sc_take_device_input(sc_playing *play, sc_tick_input *inputs);

// Points the stage, the debugger and the file watcher at a session that has replaced the old one.
void sc_show_new_level(sc_playing *play);

// light_files.c. Load after the stage is reset, and cache after each frame.
void sc_load_light(sc_playing *play);
void sc_cache_light(sc_playing *play);

// Prints the problem, and shows it on the screen until the level next loads.
void sc_report_problem(sc_playing *play, const sc_error *problem);

// ---- online.c

// The devices number this machine's players from 1. Online, their indices in the world are others.
int32_t sc_count_local_players(const sc_playing *play);
int32_t sc_player_at(const sc_playing *play, int32_t local);        // 0 if it has no seat
int32_t sc_local_number_of(const sc_playing *play, int32_t player); // 1 for another machine's

bool sc_watch_next_player(sc_playing *play); // false unless this machine looks on

void sc_hook_into_online(sc_playing *play); // once, before any sc_go_online
void sc_leave_online_game(sc_playing *play);

// In place of a frame's ticks. Returns the fraction for sc_frame. The game may be offline afterwards.
float sc_run_online_frame(sc_playing *play);
void sc_draw_online_state(const sc_playing *play, sc_stage *stage);

// ---- user.c

void sc_read_user_files(sc_playing *play);
void sc_keep_user_files(sc_playing *play); // in each frame; it writes what has changed

void sc_apply_settings(sc_playing *play);

// Applies and stores the settings and the action map, after a change to either.
void sc_change_settings(sc_playing *play);

// ---- desktop.c

const sc_debug_tools *sc_debug_tools_of(const sc_game *game);

// Whether a web page keeps the last game and offers Continue, so that the program need not.
bool sc_page_has_continue(void);

// The `notify` of sc_user_store_desc. The context is the sc_playing.
void sc_notify_player(void *context, const char *notice, const sc_error *cause);

// Saves the game after the graphics device was lost, and opens a new screen. If that fails, there is no
// screen, and `problem` says why and where the save is.
bool sc_recover_screen(sc_playing *play);

// ---- live_reload.c

// Opens the playthrough. With --resume, it goes on from where the last build of the program was.
bool sc_open_or_resume(sc_playing *play, sc_error *error);

void sc_watch_level(sc_playing *play);

// Reloads the level, or becomes the new program, if they have changed.
void sc_follow_changes(sc_playing *play);

// ---- pause_menu.c

void sc_host_ui(sc_playing *play);

// Whether a menu or the head-up display has used the event, which is then not the game's.
bool sc_menu_takes_event(sc_playing *play, const sc_device_event *event);

void sc_show_pause_menu(sc_playing *play, sc_stage *stage);

// What is printed on the key, or else the input's name. Good until the next call.
const char *sc_input_label(const sc_playing *play, sc_input input);

// ---- fingers.c

// Gives the event to the HUD, or makes a mouse's events of it.
void sc_handle_finger(sc_playing *play, const sc_device_event *event);

// ---- pads.c

// Before each tick: adds a message for each device that has joined, beyond the `players` who are here, or for
// the one who leaves.
void sc_request_seats(sc_playing *play, int32_t players, sc_tick_input *inputs);

void sc_add_leave_row(sc_playing *play, sc_stage *stage); // to the pause menu
void sc_rumble_pads(sc_playing *play);                    // after each frame that a person plays

// ---- overlay.c

void sc_draw_overlay(void *context, sc_stage *stage); // the context is the sc_playing

// Whether the hint, the controls menu and a touch screen show an action. They leave out the built-in
// actions of crouching and lock-on while no player can do that.
bool sc_offers_action(const sc_playing *play, const char *action);
