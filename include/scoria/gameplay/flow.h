// The course of a game: its states, the way from level to level, checkpoints, and progress that is kept.
//
//     SC_EVENTS(world, death, sc_death) {
//         if (!sc_has(world, death->entity, boss)) continue;
//         sc_set_progress(world, "dash", 1);
//         sc_change_level(world, "swamp.glb", "");
//     }
#pragma once

#include <scoria/world.h>

// At the title and in a pause, only systems marked `while_paused` run. After winning or losing, all do.
typedef enum sc_state { SC_PLAYING, SC_TITLE, SC_PAUSED, SC_WON, SC_LOST } sc_state;

// A singleton. In Blender its properties go on the scene.
typedef struct sc_flow {
    sc_state state;
    bool live_title; // the world runs behind the title, as it does in play
    bool begun;      // `begin` has been sent for the level

    // A change of level, which the program carries out after this tick.
    bool changing;
    sc_name next_level; // a file beside this one; none is this one again
    sc_name next_spawn;
    bool restarting; // only progress is carried over
} sc_flow;
SC_DECLARE_TYPE(sc_flow);

sc_state sc_state_of(const sc_world *world);
void sc_set_state(sc_world *world, sc_state state);

// A message from a menu. SC_RESUME also leaves the title.
typedef enum sc_request { SC_PAUSE, SC_RESUME, SC_RESTART } sc_request;

typedef struct sc_flow_request {
    sc_request request;
} sc_flow_request;
SC_DECLARE_TYPE(sc_flow_request);

// Sent by SC_WORLD_ENTITY as the state becomes SC_WON or SC_LOST.
typedef struct sc_win {
    sc_entity entity;
} sc_win;
SC_DECLARE_TYPE(sc_win);

typedef struct sc_lose {
    sc_entity entity;
} sc_lose;
SC_DECLARE_TYPE(sc_lose);

// ---- Levels

// `spawn` names the object where the players arrive, or is "".
void sc_change_level(sc_world *world, const char *level, const char *spawn);
void sc_restart(sc_world *world);

// Completes a change of level, once `to` holds the new one. It takes along the progress, and the players'
// health and ammunition; and the components of players and singletons whose `types` are listed (or NULL).
void sc_carry_over(sc_world *to, const sc_world *from, const sc_type *const *types);

// A trigger that leads to another level, or with none wins the game.
typedef struct sc_exit {
    sc_name level, spawn;
} sc_exit;
SC_DECLARE_TYPE(sc_exit);

typedef struct sc_finish {
    sc_entity entity, other; // the exit and the player
} sc_finish;
SC_DECLARE_TYPE(sc_finish);

// ---- Checkpoints

// A trigger that becomes the spawn of the player who enters it.
SC_DECLARE_TYPE(sc_checkpoint);

// A player with this comes back from death at its spawn. The game is lost when all are dead for good.
typedef struct sc_respawn {
    float seconds;
    int32_t lives; // how many more times; -1 is always
} sc_respawn;
SC_DECLARE_TYPE(sc_respawn);

typedef struct sc_revive {
    sc_entity entity;
} sc_revive;
SC_DECLARE_TYPE(sc_revive);

// ---- Progress: named numbers that outlast levels and, in `play`, the program.

typedef struct sc_fact {
    sc_name name;
    float value;
} sc_fact;
SC_DECLARE_TYPE(sc_fact);

// A singleton.
typedef struct sc_progress {
    sc_list facts;     // of sc_fact
    uint32_t revision; // grows with each change
} sc_progress;
SC_DECLARE_TYPE(sc_progress);

float sc_progress_of(const sc_world *world, const char *name); // 0 if it was never set
void sc_set_progress(sc_world *world, const char *name, float value);

// Sends `recall`, once, as soon as the progress of that name is not 0.
typedef struct sc_memory {
    sc_name of;
    bool recalled;
} sc_memory;
SC_DECLARE_TYPE(sc_memory);

typedef struct sc_recall {
    sc_entity entity;
} sc_recall;
SC_DECLARE_TYPE(sc_recall);
