// A save keeps a game on disk or in memory, with no code from its author.
//
//     sc_save_write(world, &(sc_origin){.game = "Jump pads", .level = "level.glb"}, "slot.save", &error);
//
//     sc_save *save = sc_save_open("slot.save", &error);
//     sc_world *loaded = make_world(sc_save_origin(save)->level); // yours; it ends with sc_mark_start
//     sc_save_restore(save, loaded, &error);
//     sc_save_close(save);
//
// With the same build and level, the game goes on bit for bit. Otherwise the save applies, by name, what
// play had changed since the start, and the rest is as the new level and code have it.
#pragma once

#include <scoria/world/entity.h>

// Which game and level a save belongs to: what it takes to make its world again. Any field
// may be NULL, which reads back as "".
typedef struct sc_origin {
    const char *game;
    const char *level;
    const char *options; // whatever else went into the start, in the program's own words
} sc_origin;

// Marks the state that saves are relative to. Call it once the level is loaded, and before anything is
// carried over from another level; an sc_session does so for you. Without it, the start is the empty world.
void sc_mark_start(sc_world *world);

// Saves the world to a file, between ticks. After a crash or a full disk, the file is either the old save or
// the new one.
bool sc_save_write(const sc_world *world, const sc_origin *origin, const char *path, sc_error *error);

// A save in memory. Close each one with sc_save_close.
typedef struct sc_save sc_save;

// Saves the world to memory, between ticks.
sc_save *sc_save_capture(const sc_world *world, const sc_origin *origin, sc_error *error);

// Open a save from a file, or from a copy of its bytes. They return NULL for data that is damaged, is no
// save, or has a newer format.
sc_save *sc_save_open(const char *path, sc_error *error);
sc_save *sc_save_open_bytes(const void *bytes, size_t size, sc_error *error);

// The bytes of the save, as its file would hold them, to send or store. They last until the save is closed.
const void *sc_save_bytes(const sc_save *save, size_t *size);

void sc_save_close(sc_save *save);
const sc_origin *sc_save_origin(const sc_save *save); // lasts until the save is closed

// Replaces the world's state, between ticks. On failure the world is left as it was. It fails in a system,
// which asks with sc_load_game instead.
bool sc_save_restore(const sc_save *save, sc_world *world, sc_error *error);
