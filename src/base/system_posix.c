// system.h for Linux and macOS: aligned memory, file syncing, file stamps and the core count.
#define _DEFAULT_SOURCE  // NOLINT(bugprone-reserved-identifier)
#define _DARWIN_C_SOURCE // NOLINT(bugprone-reserved-identifier)
#include "base/system.h"

#include "base/file.h"
#include "base/hash.h"
#include "base/memory.h"
#include "base/text.h"
#include "base/thread_pool.h"

#include <errno.h>
#include <limits.h>
#include <signal.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#ifdef __APPLE__
#define st_mtim st_mtimespec
#endif

void *sc_system_allocate(size_t alignment, size_t bytes) {
    void *memory = aligned_alloc(alignment, bytes);
#ifdef __linux__
    if (memory && alignment == SC_HUGE_PAGE) madvise(memory, bytes, MADV_HUGEPAGE);
#endif
    return memory;
}

void sc_free_aligned(void *memory) { free(memory); }

bool sc_system_process_lives(long id) { return kill((pid_t)id, 0) == 0 || errno != ESRCH; }

// Unlike realpath, this also follows a link to a file that is not there yet.
char *sc_follow_links(const char *path) {
    enum { MOST_LINKS = 40 }; // as many as Linux follows
    char *file = sc_format("%s", path), target[PATH_MAX];
    for (int links = 0; links < MOST_LINKS; links++) {
        ssize_t length = readlink(file, target, sizeof target - 1);
        if (length < 0) break;
        target[length] = '\0';
        char *next = sc_path_beside(file, target);
        free(file);
        file = next;
    }
    return file;
}

bool sc_system_make_folder(const char *path) { return mkdir(path, 0777) == 0; }

bool sc_system_sync(FILE *file) { return fsync(fileno(file)) == 0; }

bool sc_system_replace(const char *from, const char *to) { return rename(from, to) == 0; }

uint64_t sc_file_stamp(const char *path) {
    struct stat facts;
    if (stat(path, &facts) != 0) return 0;
    const uint64_t parts[] = {facts.st_ino, facts.st_size, facts.st_mtim.tv_sec, facts.st_mtim.tv_nsec};
    return sc_hash_bytes(0, parts, sizeof parts) | 1;
}

uint32_t sc_core_count(void) {
    long cores = sysconf(_SC_NPROCESSORS_ONLN);
    return (uint32_t)SC_MAX(cores, 1);
}
