// Reading and writing whole files, and making folders. Errors name the path.
#pragma once

#include "base/bytes.h"
#include "base/path.h"

// Replaces `contents` with a regular file of at most `limit` bytes. A NUL follows but is not counted.
bool sc_file_read(const char *path, size_t limit, sc_bytes *contents, sc_error *error);

// Replaces the file in one step: after a crash or a full disk, it is either the old one or the new one.
// A link stays a link, and its target is replaced. Temporary files that killed writers left are removed.
bool sc_file_write(const char *path, const void *data, size_t size, sc_error *error);

// Fails as sc_file_write would for a missing or read-only folder, or for what is no regular file.
bool sc_file_check_writable(const char *path, sc_error *error);

// Appends to a file. The data survives a crash of the program, but is not synced to the disk.
bool sc_file_append(const char *path, const void *data, size_t size, sc_error *error);

// The path of the file that a symbolic link leads to, or a copy of any other path. The caller frees it.
char *sc_follow_links(const char *path);

// A number that changes whenever the file is written or replaced; 0 if there is none.
uint64_t sc_file_stamp(const char *path);

// Makes the folder and any missing above it.
bool sc_folder_create(const char *path, sc_error *error);
bool sc_folder_create_for(const char *file, sc_error *error); // makes the folder that will hold the file
