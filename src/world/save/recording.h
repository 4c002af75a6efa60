// A recording is the players' commands and messages, a hash each second, and a save every ten.
//
//     sc_recorder *recorder = sc_recorder_create();
//     sc_recorder_cut(recorder, world, &origin);
//     while (playing) { ...set commands...; sc_recorder_tick(recorder, world); }
//     sc_recorder_write(recorder, world, "game.replay", &error);
//
// On a build or level that behaves differently it still plays, picking up from each save in turn.
#pragma once

#include <scoria/world/save.h>

typedef struct sc_recorder sc_recorder;

sc_recorder *sc_recorder_create(void);
void sc_recorder_destroy(sc_recorder *recorder);

// Call it first, and again whenever the world is replaced or changed by anything but ticks, commands and
// messages: a new level, a restart, a save restored.
void sc_recorder_cut(sc_recorder *recorder, const sc_world *world, const sc_origin *origin);

// In place of sc_tick.
void sc_recorder_tick(sc_recorder *recorder, sc_world *world);

// Writes all that there is so far, right after a tick or a cut. Recording may go on, to the same path.
bool sc_recorder_write(sc_recorder *recorder, const sc_world *world, const char *path, sc_error *error);

// Call it after each tick, once the file is written. Each second it adds what is new, so that a crash loses
// no more than that.
bool sc_recorder_keep_up(sc_recorder *recorder, const char *path, sc_error *error);

typedef struct sc_replay sc_replay;

typedef struct sc_replay_desc {
    const char *path;

    // Makes the world for an origin and marks its start, or fails with NULL. It is called on opening and
    // whenever the level changes. The worlds are the caller's; only the latest is still in use.
    sc_world *(*open_world)(void *context, const sc_origin *origin, sc_error *error);
    void *context;
} sc_replay_desc;

// The first point at which playing gave something else than was recorded.
typedef struct sc_divergence {
    uint32_t after, by; // it happened between these two positions
    uint32_t compared;  // the position of the next save
    const char *fields; // what differs there, as lines like "Crate: transform.position"; NULL until then
} sc_divergence;

// The first world gets a warning if the recording was never finished, or another release made it.
sc_replay *sc_replay_open(const sc_replay_desc *desc, sc_error *error);
void sc_replay_close(sc_replay *replay);
sc_world *sc_replay_world(const sc_replay *replay);

// Positions count the ticks played, from 0 to the length.
uint32_t sc_replay_length(const sc_replay *replay);
uint32_t sc_replay_position(const sc_replay *replay);

// Plays one tick, unless it is at the end. These two fail if a level or a part of the file cannot be used.
bool sc_replay_step(sc_replay *replay, sc_error *error);
bool sc_replay_seek(sc_replay *replay, uint32_t position, sc_error *error); // forward or back

const sc_divergence *sc_replay_divergence(const sc_replay *replay); // NULL while there is none
