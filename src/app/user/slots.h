// Save slots: saves with a name, a time and a picture, each in one of the user's files.
//
//     sc_slots_put(&slots, 1, "Before the boss", save);
//     if (sc_slots_are_unwritten(&slots)) sc_slots_write(&slots, picture, &error);
//
// A save that is put in a slot is in memory until it has been written, and can be loaded from there. So a
// full disk loses neither it nor the file that it is to replace.
#pragma once

#include <scoria/app.h>

// After the game's own slots come two in which the desktop keeps the game for Continue.
enum { SC_LAST_GAME_SLOT = SC_MOST_SLOTS, SC_EARLIER_GAME_SLOT, SC_SLOT_COUNT };

enum { SC_THUMBNAIL_WIDTH = 160, SC_THUMBNAIL_HEIGHT = 90 };

// Five bits of red, six of green and five of blue, top row first. A browser has little room for more.
typedef struct sc_thumbnail {
    uint16_t pixels[SC_THUMBNAIL_WIDTH * SC_THUMBNAIL_HEIGHT];
} sc_thumbnail;

typedef struct sc_save_slot {
    char *name;            // NULL if the slot is empty, or its file cannot be read
    int64_t time;          // seconds since 1970
    sc_thumbnail *picture; // or NULL
    sc_save *unwritten;    // or NULL
    uint64_t stamp;        // of the file, when it was last read or written
} sc_save_slot;

// {0} has no files, and so keeps its saves in memory, as a script needs.
typedef struct sc_save_slots {
    const sc_game *game;
    const char *level; // as for sc_user_file
    sc_save_slot items[SC_SLOT_COUNT];
    uint64_t own_last_game; // the stamp of the last game's file, if this run wrote it or went on from it
} sc_save_slots;

void sc_slots_release(sc_save_slots *slots);

// Reads the files that have changed, as another copy of the game may have written them.
void sc_slots_refresh(sc_save_slots *slots);

static inline bool sc_slot_is_unreadable(const sc_save_slot *slot) { return slot->stamp && !slot->name; }

uint32_t sc_slots_newest(const sc_save_slots *slots); // or SC_SLOT_COUNT if all are empty

// Takes over the save.
void sc_slots_put(sc_save_slots *slots, uint32_t slot, const char *name, sc_save *save);

// Writes the saves that have been put, and gives the picture to those that have none. It may be NULL. A file
// that cannot be read is set aside, and the last game of another run becomes the earlier game.
bool sc_slots_are_unwritten(const sc_save_slots *slots);
bool sc_slots_write(sc_save_slots *slots, const sc_thumbnail *picture, sc_error *error);

// The slot's save, to be closed; NULL if it is empty or damaged.
sc_save *sc_slots_open(sc_save_slots *slots, uint32_t slot, sc_error *error);

// Crops and scales a picture of 8-bit RGBA, and turns a thumbnail back into such pixels.
void sc_make_thumbnail(sc_thumbnail *thumbnail, const uint8_t *pixels, uint32_t width, uint32_t height);
void sc_expand_thumbnail(const sc_thumbnail *thumbnail, uint8_t *pixels);
