// A save keeps a game on disk, with no code from its author.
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

// How to make the world again. Any of these may be NULL, which reads back as "".
typedef struct sc_origin {
    const char *game;
    const char *level;
    const char *options; // whatever else went into the start, in the program's own words
} sc_origin;

// Says that the world is now as its level makes it: call it once the level is loaded, and before anything
// is carried over from another level. Without it, the start is the empty world.
void sc_mark_start(sc_world *world);

// Between ticks. After a crash or a full disk, the file is either the old save or the new one.
bool sc_save_write(const sc_world *world, const sc_origin *origin, const char *path, sc_error *error);

// A save that has been read into memory.
typedef struct sc_save sc_save;

// NULL for a file that is damaged, is no save, or has a newer format.
sc_save *sc_save_open(const char *path, sc_error *error);
void sc_save_close(sc_save *save);
const sc_origin *sc_save_origin(const sc_save *save); // good until it is closed

// Replaces the world's state, at any point of its life. On failure the world is left as it was.
bool sc_save_restore(const sc_save *save, sc_world *world, sc_error *error);
