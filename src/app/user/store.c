// Merges a running game's settings and progress into their files, and recovers from damage and failed writes.
#include "app/user/store.h"

#include "base/file.h"
#include "base/text.h"
#include "platform/system.h"

static const double RETRY_SECONDS = 2; // often enough to lose little, without a failing write in every frame

// ---- Either file

static void notify(const sc_user_store *store, char *notice, const sc_error *cause) {
    store->desc.notify(store->desc.context, notice, cause);
    free(notice);
}

static void set_failing(const sc_user_store *store, sc_stored_file *file, const sc_error *cause) {
    if (file->is_failing == (cause != NULL)) return;
    file->is_failing = cause != NULL;
    notify(store, sc_format("Your %s could not be stored. The game will keep trying.", file->noun), cause);
}

// A file from a newer version of the game is left for that version, and this one keeps its own beside it.
static bool locate(const sc_user_store *store, sc_stored_file *file, sc_error *error) {
    if (!file->path) {
        char *name = sc_format("%s.json", file->noun);
        file->path = sc_user_file(store->desc.game, file->level, name, error);
        free(name);
    }
    if (!file->path || !sc_has_newer_format(file->path)) return file->path != NULL;

    sc_error cause;
    sc_fail(&cause, "%s: a newer version of the game wrote it", file->path);
    notify(store,
           sc_format("Your %s file is from a newer version of the game. This version keeps its own.",
                     file->noun),
           &cause);
    char *own = sc_format("%s.format-%d", file->path, SC_USER_FORMAT);
    free(file->path);
    file->path = own;
    return true;
}

// On entry, `error` says what is wrong with the file.
static bool set_aside(const sc_user_store *store, const sc_stored_file *file, sc_error *error) {
    char *aside = sc_unused_path(file->path, "damaged");
    bool moved = sc_move_file(file->path, aside, error);
    if (moved) {
        notify(store,
               sc_format("Your %s file was damaged, and has been set aside as %s. A new one takes its place.",
                         file->noun, sc_path_name(aside)),
               error);
    }
    free(aside);
    return moved;
}

// ---- Settings

static void rebase_settings(sc_user_store *store, const sc_settings *settings, const sc_action_map *map) {
    store->base_settings = *settings;
    store->base_map.inputs.count = 0;
    SC_ITEMS(bound, map->inputs) SC_PUSH(store->base_map.inputs, *bound);
}

static bool write_settings(sc_user_store *store, const sc_world *world, sc_error *error) {
    (void)world;
    const sc_user_store_desc *desc = &store->desc;
    const char *path = store->settings_file.path;
    sc_settings settings = sc_default_settings();
    sc_action_map map = sc_action_map_create(desc->game->bindings);
    bool is_sound = sc_read_settings(path, &settings, &map, NULL, error);
    if (!is_sound || !sc_file_stamp(path)) rebase_settings(store, &settings, &map); // so that all is written

    sc_merge_settings(&settings, &store->base_settings, desc->settings);
    sc_merge_bindings(&map, &store->base_map, desc->map);
    bool written = (is_sound || set_aside(store, &store->settings_file, error)) &&
                   sc_write_settings(path, &settings, &map, desc->game, error);
    if (written) rebase_settings(store, desc->settings, desc->map);
    sc_action_map_release(&map);
    return written;
}

// ---- Progress

static bool write_progress(sc_user_store *store, const sc_world *world, sc_error *error) {
    const char *path = store->progress_file.path;
    sc_progress_table stored = {0}, *base = &store->base_progress;
    bool is_sound = sc_read_progress(&stored, path, error);
    if (!is_sound || !sc_file_stamp(path)) sc_progress_table_release(base); // so that all is written

    sc_merge_progress(&stored, base, world);
    bool written = (is_sound || set_aside(store, &store->progress_file, error)) &&
                   sc_write_progress(&stored, path, error);
    if (written) {
        sc_progress_table_release(base);
        sc_merge_progress(base, &(sc_progress_table){0}, world); // which copies the world's
    }
    sc_progress_table_release(&stored);
    return written;
}

// Whether the world holds progress that the table lacks, as it may after loading a save.
static bool is_ahead_of(const sc_world *world, const sc_progress_table *stored) {
    sc_progress_table changes = {0};
    sc_merge_progress(&changes, stored, world);
    bool is_ahead = changes.entries.count > 0;
    sc_progress_table_release(&changes);
    return is_ahead;
}

// ---- The store

// A file that cannot be read is marked as stale, and the first update then deals with it.
void sc_user_store_open(sc_user_store *store, const sc_user_store_desc *desc, sc_world *world) {
    *store = (sc_user_store){
        .desc = *desc,
        .settings_file = {.noun = "settings"},
        .progress_file = {.noun = "progress", .level = desc->level},
        .base_map = sc_action_map_create(desc->game->bindings),
    };
    sc_error error;
    sc_stored_file *file = &store->settings_file;
    file->is_stale = !locate(store, file, &error) || !sc_read_settings(file->path, desc->settings, desc->map,
                                                                       sc_world_warnings(world), &error);
    rebase_settings(store, desc->settings, desc->map);

    file = &store->progress_file;
    file->is_stale =
        !locate(store, file, &error) || !sc_read_progress(&store->base_progress, file->path, &error);
    sc_apply_progress(&store->base_progress, world);
    file->is_stale |= is_ahead_of(world, &store->base_progress);
    store->progress_hash = sc_progress_hash(world);
}

void sc_user_store_release(sc_user_store *store) {
    free(store->settings_file.path);
    free(store->progress_file.path);
    sc_action_map_release(&store->base_map);
    sc_progress_table_release(&store->base_progress);
    *store = (sc_user_store){0};
}

typedef bool file_writer(sc_user_store *store, const sc_world *world, sc_error *error);

static void update_file(sc_user_store *store, sc_stored_file *file, file_writer *write, const sc_world *world,
                        double clock) {
    if (!file->is_stale || (file->is_failing && clock < file->retry_at)) return;
    sc_error error;
    if (locate(store, file, &error)) {
        int lock = sc_lock_folder_of(file->path);
        file->is_stale = !write(store, world, &error);
        sc_unlock_folder(lock);
    }
    file->retry_at = clock + RETRY_SECONDS;
    set_failing(store, file, file->is_stale ? &error : NULL);
}

void sc_user_store_update(sc_user_store *store, const sc_world *world, double clock) {
    if (!store->desc.game) return;
    uint64_t hash = sc_progress_hash(world);
    store->progress_file.is_stale |= hash != store->progress_hash;
    store->progress_hash = hash;
    update_file(store, &store->settings_file, write_settings, world, clock);
    update_file(store, &store->progress_file, write_progress, world, clock);
}

void sc_user_store_flush(sc_user_store *store, const sc_world *world) {
    store->settings_file.retry_at = store->progress_file.retry_at = -INFINITY;
    sc_user_store_update(store, world, sc_clock());
}
