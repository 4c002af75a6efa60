// What the program asks of the operating system, apart from a window and files.
#pragma once

#include <scoria/base.h>

double sc_clock(void); // seconds since some moment; it never goes back
void sc_sleep_until(double clock);

// Where a game keeps the user's files; the folder may not exist yet. The caller frees the path.
char *sc_user_folder(const char *title, sc_error *error);

// The path from the root, with links followed, or a copy if there is no such file. The caller frees it.
char *sc_full_path(const char *path);

// Replaces this program with another. Returns only if it cannot.
bool sc_exec(const char *program, char *const *arguments, sc_error *error);

char *sc_program_path(void); // the caller frees it

bool sc_make_runnable(const char *program, sc_error *error);

// Calls `frame` until it returns false. In a browser this never returns: the page calls `frame` from then on.
void sc_run_frames(bool (*frame)(void *context), void *context);
