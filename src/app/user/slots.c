// Reads and writes the files of save slots. Each is one container (container.h), so that it is replaced in
// one step, and holds: the name, an i64 time, a section with the thumbnail or nothing, and a section with the
// save.
#include "app/user/slots.h"

#include "app/user/user_files.h"
#include "base/container.h"
#include "base/file.h"
#include "base/text.h"
#include "platform/system.h"

#include <time.h>

static const sc_file_format FORMAT = {.name = "save slot", .signature = "ScoriaSl", .version = 1};

static const int64_t LATEST_TIME = (int64_t)1 << 48; // seconds; far enough from overflow to count on from

static void empty_slot(sc_save_slot *slot) {
    free(slot->name);
    free(slot->picture);
    sc_save_close(slot->unwritten);
    *slot = (sc_save_slot){0};
}

void sc_slots_release(sc_save_slots *slots) {
    for (uint32_t i = 0; i < SC_SLOT_COUNT; i++) empty_slot(&slots->items[i]);
}

static char *path_of(const sc_save_slots *slots, uint32_t slot, sc_error *error) {
    char *name = slot < SC_MOST_SLOTS ? sc_format("%u.slot", slot)
                                      : sc_format("%s.slot", slot == SC_LAST_GAME_SLOT ? "last" : "earlier");
    char *path = sc_user_file(slots->game, slots->level, name, error);
    free(name);
    return path;
}

// ---- Reading

typedef struct slot_file {
    sc_bytes bytes; // which the rest points into, and the caller releases in any case
    const char *name;
    int64_t time;
    sc_reader picture, save;
} slot_file;

static bool read_file(const char *path, slot_file *file, sc_error *error) {
    sc_reader in;
    if (!sc_read_container(&FORMAT, path, &file->bytes, &in, error)) return false;
    file->name = sc_read_text(&in);
    SC_READ(&in, file->time);
    file->picture = sc_read_section(&in);
    file->save = sc_read_section(&in);
    return (!in.failed && file->time >= 0 && file->time < LATEST_TIME) ||
           sc_fail(error, "%s: the save slot is damaged: its contents make no sense", path);
}

static sc_thumbnail *copy_of(const void *picture) {
    return memcpy(SC_NEW(sc_thumbnail, 1), picture, sizeof(sc_thumbnail));
}

void sc_slots_refresh(sc_save_slots *slots) {
    for (uint32_t i = 0; slots->game && i < SC_SLOT_COUNT; i++) {
        sc_save_slot *slot = &slots->items[i];
        sc_error error;
        char *path = slot->unwritten ? NULL : path_of(slots, i, &error);
        slot_file file = {0};
        if (path && sc_file_stamp(path) != slot->stamp) {
            empty_slot(slot);
            slot->stamp = sc_file_stamp(path);
            if (slot->stamp && read_file(path, &file, &error)) {
                slot->name = sc_format("%s", file.name);
                slot->time = file.time;
                if (file.picture.left == sizeof(sc_thumbnail)) slot->picture = copy_of(file.picture.next);
            }
        }
        SC_RELEASE(file.bytes);
        free(path);
    }
}

uint32_t sc_slots_newest(const sc_save_slots *slots) {
    uint32_t newest = SC_SLOT_COUNT;
    for (uint32_t i = 0; i < SC_SLOT_COUNT; i++) {
        if (slots->items[i].name &&
            (newest == SC_SLOT_COUNT || slots->items[i].time > slots->items[newest].time))
            newest = i;
    }
    return newest;
}

sc_save *sc_slots_open(sc_save_slots *slots, uint32_t slot, sc_error *error) {
    if (slots->items[slot].unwritten) {
        size_t size;
        const void *bytes = sc_save_bytes(slots->items[slot].unwritten, &size);
        return sc_save_open_bytes(bytes, size, error);
    }
    sc_fail(error, "save slot %u is empty", slot);
    char *path = slots->game ? path_of(slots, slot, error) : NULL;
    uint64_t stamp = path ? sc_file_stamp(path) : 0;
    slot_file file = {0};
    sc_save *save = NULL;
    if (stamp && read_file(path, &file, error)) {
        save = sc_save_open_bytes(file.save.next, file.save.left, error);
        if (!save) sc_fail_in(error, "%s", path);
    }
    if (save && slot == SC_LAST_GAME_SLOT) slots->own_last_game = stamp;
    SC_RELEASE(file.bytes);
    free(path);
    return save;
}

// ---- Writing

// The save counts as the newest, even within one second, or after the clock has been set back.
void sc_slots_put(sc_save_slots *slots, uint32_t slot, const char *name, sc_save *save) {
    sc_slots_refresh(slots);
    uint32_t newest = sc_slots_newest(slots);
    int64_t now = time(NULL);
    if (newest < SC_SLOT_COUNT) now = SC_MAX(now, slots->items[newest].time + (newest != slot));
    char *copy = sc_format("%s", name);
    empty_slot(&slots->items[slot]);
    slots->items[slot] = (sc_save_slot){.name = copy, .time = now, .unwritten = save};
}

bool sc_slots_are_unwritten(const sc_save_slots *slots) {
    for (uint32_t i = 0; slots->game && i < SC_SLOT_COUNT; i++) {
        if (slots->items[i].unwritten) return true;
    }
    return false;
}

// Moves a file out of the way that the player has not chosen to replace.
static bool spare_old_file(const sc_save_slots *slots, uint32_t slot, const char *path, sc_error *error) {
    uint64_t stamp = sc_file_stamp(path);
    if (!stamp || stamp == slots->own_last_game) return true;
    slot_file file = {0};
    bool is_sound = read_file(path, &file, error) || file.bytes.count == 0;
    SC_RELEASE(file.bytes);
    if (is_sound && slot != SC_LAST_GAME_SLOT) return true;
    char *aside = is_sound ? path_of(slots, SC_EARLIER_GAME_SLOT, error) : sc_unused_path(path, "unreadable");
    bool moved = aside && sc_move_file(path, aside, error);
    free(aside);
    return moved;
}

static sc_bytes serialize(const sc_save_slot *slot) {
    sc_bytes out = {0};
    sc_write_text(&out, slot->name);
    SC_WRITE(&out, slot->time);
    uint32_t section = sc_begin_section(&out);
    if (slot->picture) SC_WRITE(&out, *slot->picture);
    sc_end_section(&out, section);

    size_t size;
    const void *save = sc_save_bytes(slot->unwritten, &size);
    section = sc_begin_section(&out);
    sc_bytes_write(&out, save, size);
    sc_end_section(&out, section);
    return out;
}

static bool write_slot(sc_save_slots *slots, uint32_t index, sc_error *error) {
    char *path = path_of(slots, index, error);
    if (!path) return false;
    sc_save_slot *slot = &slots->items[index];
    sc_bytes contents = serialize(slot);
    bool written = sc_folder_create_for(path, error);
    int lock = sc_lock_folder_of(path);
    written = written && spare_old_file(slots, index, path, error) &&
              sc_write_container(&FORMAT, path, &contents, error);
    if (written) {
        slot->stamp = sc_file_stamp(path);
        if (index == SC_LAST_GAME_SLOT) slots->own_last_game = slot->stamp;
        sc_save_close(slot->unwritten);
        slot->unwritten = NULL;
    }
    sc_unlock_folder(lock);
    SC_RELEASE(contents);
    free(path);
    return written;
}

bool sc_slots_write(sc_save_slots *slots, const sc_thumbnail *picture, sc_error *error) {
    bool written = true;
    for (uint32_t i = 0; i < SC_SLOT_COUNT; i++) {
        sc_save_slot *slot = &slots->items[i];
        if (!slot->unwritten) continue;
        if (picture && !slot->picture) slot->picture = copy_of(picture);
        sc_error cause;
        if (write_slot(slots, i, &cause)) continue;
        *error = cause;
        written = false;
    }
    return written;
}

// ---- Thumbnails

void sc_make_thumbnail(sc_thumbnail *thumbnail, const uint8_t *pixels, uint32_t width, uint32_t height) {
    enum { TAPS = 4 }; // along each side of a thumbnail's pixel
    float step = sc_min((float)width / SC_THUMBNAIL_WIDTH, (float)height / SC_THUMBNAIL_HEIGHT) / TAPS;
    float left = ((float)width - step * (TAPS * SC_THUMBNAIL_WIDTH - 1)) / 2;
    float top = ((float)height - step * (TAPS * SC_THUMBNAIL_HEIGHT - 1)) / 2;
    for (uint32_t i = 0; i < SC_COUNT(thumbnail->pixels); i++) {
        uint32_t sums[3] = {0};
        for (uint32_t tap = 0; tap < TAPS * TAPS; tap++) {
            uint32_t column = i % SC_THUMBNAIL_WIDTH * TAPS + tap % TAPS,
                     row = i / SC_THUMBNAIL_WIDTH * TAPS + tap / TAPS;
            size_t x = (size_t)(left + step * (float)column), y = (size_t)(top + step * (float)row);
            for (size_t channel = 0; channel < 3; channel++)
                sums[channel] += pixels[4 * (y * width + x) + channel];
        }
        const uint32_t full = 255 * TAPS * TAPS;
        thumbnail->pixels[i] =
            (uint16_t)((sums[0] * 31 + full / 2) / full << 11 | (sums[1] * 63 + full / 2) / full << 5 |
                       (sums[2] * 31 + full / 2) / full);
    }
}

void sc_expand_thumbnail(const sc_thumbnail *thumbnail, uint8_t *pixels) {
    for (uint32_t i = 0; i < SC_COUNT(thumbnail->pixels); i++) {
        uint32_t pixel = thumbnail->pixels[i];
        *pixels++ = (uint8_t)((pixel >> 11) * 255 / 31);
        *pixels++ = (uint8_t)((pixel >> 5 & 63) * 255 / 63);
        *pixels++ = (uint8_t)((pixel & 31) * 255 / 31);
        *pixels++ = 255;
    }
}
