// windows.h without the macros that take ordinary words, and helpers that the files for Windows share.
//
// The program's manifest makes UTF-8 its code page, so `argv`, `fopen` and the calls that end in A use UTF-8.
#pragma once

#define WIN32_LEAN_AND_MEAN
#define NOMINMAX
#include <windows.h>

#undef near
#undef far
#undef NEAR
#undef FAR
#define NEAR // other headers of Windows still use these two
#define FAR

#include <stdbool.h>

// The absolute path with links resolved, in the disk's letter case and with forward slashes. NULL if there is
// no such file. The caller frees it.
char *sc_win32_final_path(const char *path);

// Converts a path from Windows to UTF-8 with forward slashes. The caller frees the result.
char *sc_win32_path(const wchar_t *path);

bool sc_win32_set_errno(void); // from GetLastError; returns false

enum { SC_WIN32_LONGEST_PATH = 32768 }; // UTF-16 units
