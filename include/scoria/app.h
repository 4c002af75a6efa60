// A game is a description, which sc_run turns into a program with every command: play, sim, replay...
//
//     int main(int argc, char **argv) {
//         const sc_game game = {
//             .title = "Jump pads",
//             .level = "level.glb",
//             .types = SC_TYPES(&pad_type),
//             .systems = SC_SYSTEMS({.run = launch_on_enter}),
//             .bindings = SC_BINDINGS({.action = "dash", .inputs = "Left Shift, Pad East"}),
//         };
//         return sc_run(&game, argc, argv);
//     }
#pragma once

#include <scoria/asset.h>
#include <scoria/gameplay.h>
#include <scoria/stage.h>
#include <scoria/world/save.h>

// Which keys, mouse buttons and parts of a gamepad work an action, which systems read by sc_held and its
// kin. A key goes by its place on a US keyboard, whatever is printed on it. docs/input.md has the names.
typedef struct sc_binding {
    const char *action;
    const char *inputs; // separated by commas; "" takes a built-in action away
    int32_t player;     // 0 is each player with their own pad, and the first with the keyboard and mouse
} sc_binding;
#define SC_BINDINGS(...) ((const sc_binding[]){__VA_ARGS__, {0}})

// For the `assets` below.
#define SC_ASSETS(...) ((const char *const[]){__VA_ARGS__, NULL})

// For the `debug_keys` below.
typedef struct sc_debug_tools sc_debug_tools;
extern const sc_debug_tools sc_debug_keys;

// All that makes a game. Every field is optional.
typedef struct sc_game {
    const char *title;   // of the window and the page
    const char *version; // for --version

    // Files are looked for in the ASSETS of scoria_add_game, the working folder, and beside the program.
    const char *level;         // played when the command line names none
    const char *const *assets; // models, images and sounds that only code uses, by their file names
    void (*make_assets)(sc_library *library); // runs after those; a model made here can be a level

    // What is built in comes first, and is hidden by what has the same name here.
    const sc_part *const *parts;
    const sc_type *const *types;
    const sc_type *const *events; // also the messages that input scripts may send
    const sc_system *systems;
    const sc_action *actions;
    uint64_t seed; // of sc_world_random, in each level

    void (*start)(sc_world *world); // runs in each new world, once the level is in it
    const sc_type *const *carried;  // components of players, and singletons, that go along to the next level

    const sc_binding *bindings; // add to the built-in actions, or replace those of the same name
    const sc_presenter *presenters;
    const sc_shader *const *shaders;

    // The name under which players' saves, progress and settings are kept. Make it unlike any other game's,
    // and never change it. [the title]
    const char *id;

    // &sc_debug_keys keeps F1 to F10 working in a packed game and on a web page.
    const sc_debug_tools *debug_keys;

    // From 2 to SC_MOST_PLAYERS, it lets others join, online or at the same machine (gameplay/seats.h). [1]
    int32_t max_players;

    // How many save slots the pause menu offers, below SC_MOST_SLOTS. [0]
    uint32_t slots;
} sc_game;

// Does what the command line asks, and returns the exit status. It copies the description with its texts
// and lists; the types, parts and shaders that those point at must be constants.
int sc_run(const sc_game *game, int argc, char **argv);

// ---- Sessions

// A game with a level loaded and no window, for tests, tools and servers. sc_run plays through one too.
//
//     sc_session *session = sc_session_open(&game, &(sc_session_desc){.level = "cave.txt"}, &error);
//     for (int tick = 0; session && tick < 600; tick++) {
//         if (!sc_session_change_level(session, &error)) break;
//         sc_tick(sc_session_world(session));
//     }
//     sc_session_close(session);
typedef struct sc_session sc_session;

// Where a session starts. Every field is optional.
typedef struct sc_session_desc {
    const char *level; // a .glb, .gltf, .txt or .png file, or a model from `make_assets` [the game's level]
    const sc_vec3 *spawn; // where the first player's feet start [where the level has them]
    const sc_save *save;  // to go on from, in its own level; `level` then replaces only a run's first level
    uint32_t threads;     // as in sc_world_desc
} sc_session_desc;

// Loads the game's assets and the level, and runs the game's `start`. Warnings are left in the world's
// sc_world_warnings. The game is copied as by sc_run. A save of another game is refused.
sc_session *sc_session_open(const sc_game *game, const sc_session_desc *desc, sc_error *error);
void sc_session_close(sc_session *session);

// The session owns its world, and replaces it at a change of level.
sc_world *sc_session_world(const sc_session *session);

// The origin to pass to sc_save_write or sc_save_capture. Its texts last as long as the session's world.
// Its level is relative to the game's assets folder, or else to the program's folder.
sc_origin sc_session_origin(const sc_session *session);

// Carries out the change of level or the restart that the world has asked for, and does nothing if there is
// none. Call it between ticks. After a failure the old level goes on, and its request is dropped.
bool sc_session_change_level(sc_session *session, sc_error *error);
