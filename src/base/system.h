// All that the simulation asks of an operating system beyond standard C, `stat` and POSIX threads.
// A port is one file, system_NAME.c, which also defines sc_free_aligned, sc_file_stamp, sc_follow_links
// and sc_core_count.
// A function that returns false sets errno.
#pragma once

#include <scoria/base.h>

#include <stdio.h>

void *sc_system_allocate(size_t alignment, size_t bytes); // `bytes` is a multiple of the alignment

bool sc_system_process_lives(long id);

bool sc_system_make_folder(const char *path);
bool sc_system_sync(FILE *file);                          // waits until what has been flushed is on the disk
bool sc_system_replace(const char *from, const char *to); // renames, also over a file that exists
