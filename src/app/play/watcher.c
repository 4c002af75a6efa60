#include "app/play/watcher.h"

#include "base/file.h"
#include "base/text.h"

static const double BETWEEN_LOOKS = 0.05; // seconds

static const sc_watched_file *find(const sc_watcher *watcher, const char *path) {
    SC_ITEMS(file, watcher->files) {
        if (strcmp(file->path, path) == 0) return file;
    }
    return NULL;
}

void sc_watch(sc_watcher *watcher, const char *path) {
    if (find(watcher, path)) return;
    uint64_t stamp = sc_file_stamp(path);
    SC_PUSH(watcher->files, (sc_watched_file){sc_format("%s", path), stamp, stamp});
}

void sc_watcher_take_over(sc_watcher *watcher, sc_watcher *old) {
    SC_ITEMS(file, watcher->files) {
        const sc_watched_file *known = find(old, file->path);
        if (known) file->reported = known->reported;
    }
    sc_watcher_release(old);
}

void sc_watcher_release(sc_watcher *watcher) {
    SC_ITEMS(file, watcher->files) free(file->path);
    SC_RELEASE(watcher->files);
}

bool sc_watcher_poll(sc_watcher *watcher, double clock) {
    if (clock < watcher->next_look) return false;
    watcher->next_look = clock + BETWEEN_LOOKS;

    bool changed = false, settled = true;
    SC_ITEMS(file, watcher->files) {
        uint64_t stamp = sc_file_stamp(file->path);
        changed |= stamp != file->reported;
        settled &= stamp == file->seen;
        file->seen = stamp;
    }
    watcher->stirring = changed && !settled;
    if (!changed || !settled) return false;
    SC_ITEMS(file, watcher->files) file->reported = file->seen;
    return true;
}
