// The course of a game: its states, the way from level to level, checkpoints, and progress that is kept.
//
//     SC_EVENTS(world, death, sc_death) {
//         if (!sc_has(world, death->entity, boss)) continue;
//         sc_set_progress(world, "dash", 1);
//         sc_change_level(world, &(sc_level_change){.level = "swamp.glb"});
//     }
#pragma once

#include <scoria/world.h>

// At the title and in a pause, only systems marked `while_paused` run. After winning or losing, all do.
typedef enum sc_state {
    SC_STATE_PLAYING,
    SC_STATE_TITLE,
    SC_STATE_PAUSED,
    SC_STATE_WON,
    SC_STATE_LOST
} sc_state;

// A singleton. In Blender its properties go on the scene.
typedef struct sc_flow {
    sc_state state;
    bool live_title; // the world runs behind the title, as it does in play
    bool begun;      // `begin` has been sent for the level

    // What sc_change_level has asked for, which the program carries out after this tick.
    bool changing;
    sc_name next_level; // a file beside this one; none is this one again
    sc_name next_spawn;
    bool restarting; // of the present state, only progress is carried over
    bool as_entered; // in a restart: what was carried into this level is carried in again
} sc_flow;
SC_DECLARE_TYPE(sc_flow);

// Setting the state also pauses or resumes the world, and sends sc_win or sc_lose.
sc_state sc_state_of(const sc_world *world);
void sc_set_state(sc_world *world, sc_state state);

// What a menu can ask for. SC_REQUEST_RESUME also leaves the title.
typedef enum sc_request { SC_REQUEST_PAUSE, SC_REQUEST_RESUME, SC_REQUEST_RESTART } sc_request;

// The message, for sc_post.
typedef struct sc_flow_request {
    sc_request request;
} sc_flow_request;
SC_DECLARE_TYPE(sc_flow_request);

// Sent by SC_WORLD_ENTITY as the state becomes SC_STATE_WON.
typedef struct sc_win {
    sc_entity entity;
} sc_win;
SC_DECLARE_TYPE(sc_win);

// Likewise for a game that is lost.
typedef struct sc_lose {
    sc_entity entity;
} sc_lose;
SC_DECLARE_TYPE(sc_lose);

// ---- Levels

// Where the game goes next. Every field is optional.
typedef struct sc_level_change {
    const char *level; // a file beside this one, or a model from `make_assets`; NULL is this level again
    const char *spawn; // the object at which the players arrive
    bool afresh;       // only progress goes along: not health, ammunition or the game's `carried` types
} sc_level_change;

// The change is made after this tick. Of several, the last counts.
void sc_change_level(sc_world *world, const sc_level_change *change);

// Starts this level again, with the health, ammunition and `carried` types that it was entered with.
void sc_restart(sc_world *world);

// A trigger that leads to another level, or with none wins the game.
typedef struct sc_exit {
    sc_name level, spawn;
} sc_exit;
SC_DECLARE_TYPE(sc_exit);

// A player has reached an exit.
typedef struct sc_finish {
    sc_entity entity, other; // the exit and the player
} sc_finish;
SC_DECLARE_TYPE(sc_finish);

// ---- Save slots

// Slot 0 is the autosave, which wiring uses. The save menu offers those from 1 to the game's `slots`.
enum { SC_MOST_SLOTS = 16 };

// Save the game in a slot below SC_MOST_SLOTS, or go on from the one there, after this tick. The name is
// shown in the menus, and may be NULL. Loading an empty slot does nothing.
void sc_save_game(sc_world *world, uint32_t slot, const char *name);
void sc_load_game(sc_world *world, uint32_t slot);

// The event that those two send, which a presenter or a script can send as a message.
typedef struct sc_slot_request {
    uint32_t slot;
    sc_name name;
    bool load; // otherwise it saves
} sc_slot_request;
SC_DECLARE_TYPE(sc_slot_request);

// ---- Checkpoints

// A trigger that becomes the spawn of the player who enters it.
SC_DECLARE_TYPE(sc_checkpoint);

// A player with this comes back from death at its spawn. The game is lost when all are dead for good.
typedef struct sc_respawn {
    float seconds;
    int32_t lives; // how many more times; -1 is always
} sc_respawn;
SC_DECLARE_TYPE(sc_respawn);

// A player is back from the dead.
typedef struct sc_revive {
    sc_entity entity;
} sc_revive;
SC_DECLARE_TYPE(sc_revive);

// ---- Progress: named numbers that outlast levels and, in `play`, the program.

// One of them.
typedef struct sc_fact {
    sc_name name;
    float value;
} sc_fact;
SC_DECLARE_TYPE(sc_fact);

// The singleton that holds them all.
typedef struct sc_progress {
    sc_list facts; // of sc_fact

    // The engine's own.
    uint32_t revision; // grows with each change
} sc_progress;
SC_DECLARE_TYPE(sc_progress);

// A number that was never set is 0.
float sc_progress_of(const sc_world *world, const char *name);
void sc_set_progress(sc_world *world, const char *name, float value);

// Sends `recall`, once, as soon as the progress of that name is not 0.
typedef struct sc_memory {
    sc_name of;
    bool recalled;
} sc_memory;
SC_DECLARE_TYPE(sc_memory);

// What a memory waited for is part of the progress.
typedef struct sc_recall {
    sc_entity entity;
} sc_recall;
SC_DECLARE_TYPE(sc_recall);
