// Copies the running program's shared libraries into a folder, so that it runs where they are not installed.
#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier)
#include "platform/system.h"

#include "base/file.h"
#include "base/limits.h"
#include "base/path.h"
#include "base/text.h"
#include "platform/licenses.h"

#include <link.h>
#include <stdio.h>

#define SC_LIBRARY_FOLDER "scoria-libs" // as in the program's DT_RPATH

// These must be the player's own: the C library, and all that a graphics driver loads. A driver stops working
// if an older copy of one is already in the process, and any system that has a driver has them.
// clang-format off
static const char *const SYSTEM_LIBRARIES[] = {
    "ld-linux*", "linux-*", "libc.so*", "libm.so*", "libdl.so*", "libpthread.so*", "librt.so*", "libresolv.so*",
    "libstdc++.so*", "libgcc_s.so*", "libz.so*", "libzstd.so*", "libexpat.so*", "libffi.so*", "liblzma.so*",
    "libEGL.so*", "libGL*", "libdrm.so*", "libgbm.so*", "libwayland-client.so*", "libwayland-server.so*",
    "libX11.so*", "libX11-xcb.so*", "libxcb*", "libXau.so*", "libXdmcp.so*", "libbsd.so*", "libmd.so*",
};
// clang-format on

static const char NOTICE[] =
    "These are the shared libraries that the game uses, from the system on which it was packed. Each is free\n"
    "software under its own licence, which for several is the GNU LGPL. The folder `licenses` has the texts, and\n"
    "names the package with each library's source. You may replace any library, or delete this folder to use\n"
    "those of your own system.\n";

typedef struct copy_job {
    const char *folder;
    sc_error *error;
    SC_ARRAY(sc_license_query) copied;
} copy_job;

static bool is_left_to_the_system(const char *name) {
    for (size_t i = 0; i < SC_COUNT(SYSTEM_LIBRARIES); i++) {
        if (sc_matches(SYSTEM_LIBRARIES[i], name)) return true;
    }
    return !*name; // the program itself
}

// For a library with a DT_RUNPATH, the loader ignores the program's DT_RPATH, and so would not look in the
// folder for that library's own dependencies (see ld.so(8)). As a DT_RPATH, the same entry is harmless.
static void demote_run_path(const struct dl_phdr_info *library, sc_bytes *file) {
    for (const ElfW(Phdr) *segment = library->dlpi_phdr; segment < library->dlpi_phdr + library->dlpi_phnum;
         segment++) {
        if (segment->p_type != PT_DYNAMIC || segment->p_offset + segment->p_filesz > file->count) continue;
        ElfW(Dyn) *entries = (ElfW(Dyn) *)(file->items + segment->p_offset);
        for (size_t i = 0; i < segment->p_filesz / sizeof *entries; i++) {
            if (entries[i].d_tag == DT_RUNPATH) entries[i].d_tag = DT_RPATH;
        }
    }
}

static bool write_into(const copy_job *job, const char *name, const void *bytes, size_t size) {
    char *path = sc_format("%s/" SC_LIBRARY_FOLDER "/%s", job->folder, name);
    bool written = sc_folder_create_for(path, job->error) && sc_file_write(path, bytes, size, job->error);
    free(path);
    return written;
}

// Returns nonzero on failure, which ends the iteration.
static int copy_library(struct dl_phdr_info *library, size_t size, void *context) {
    (void)size;
    copy_job *job = context;
    const char *name = sc_path_name(library->dlpi_name);
    if (is_left_to_the_system(name)) return 0;
    sc_bytes file = {0};
    bool copied = sc_file_read(library->dlpi_name, SC_LARGEST_FILE, &file, job->error);
    if (copied) demote_run_path(library, &file);
    copied = copied && write_into(job, name, file.items, file.count);
    SC_RELEASE(file);
    SC_PUSH(job->copied, (sc_license_query){.library = library->dlpi_name});
    return !copied;
}

static bool write_license(const copy_job *job, const sc_license_query *query) {
    char *name = sc_format("licenses/%s.txt", sc_path_name(query->library));
    bool written = !query->text.count || write_into(job, name, query->text.items, query->text.count);
    if (!query->text.count) {
        fprintf(stderr,
                "warning: found no licence for %s. Before you hand the game out, put it in %s/%s/%s\n",
                query->library, job->folder, SC_LIBRARY_FOLDER, name);
    }
    free(name);
    return written;
}

bool sc_copy_libraries(const char *folder, sc_error *error) {
    copy_job job = {.folder = folder, .error = error};
    bool copied =
        dl_iterate_phdr(copy_library, &job) == 0 && write_into(&job, "README.txt", NOTICE, strlen(NOTICE));
    if (copied) sc_find_licenses(job.copied.items, job.copied.count);
    SC_ITEMS(query, job.copied) {
        copied = copied && write_license(&job, query);
        SC_RELEASE(query->text);
    }
    SC_RELEASE(job.copied);
    return copied;
}
