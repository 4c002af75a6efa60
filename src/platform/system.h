// What the program asks of the operating system, apart from a window and files.
#pragma once

#include <scoria/base.h>

double sc_clock(void); // a monotonic clock, in seconds
void sc_sleep_until(double clock);

// Creates a folder of this name for the user's settings, progress and saves, and returns its path, which ends
// with a slash. The caller frees the path.
char *sc_user_folder(const char *name, sc_error *error);

// Waits until no other process has locked the folder that holds the file, and locks it. The lock is advisory,
// and does nothing where the folder is missing or its file system has no locks.
int sc_lock_folder_of(const char *file);
void sc_unlock_folder(int lock);

bool sc_move_file(const char *from, const char *to, sc_error *error);

uint64_t sc_system_random(void); // from the operating system's entropy, so never for the simulation

// The absolute path with symbolic links resolved, or a copy if there is no such file. The caller frees it.
char *sc_full_path(const char *path);

// Lets a linker overwrite this program's file while it runs.
bool sc_make_replaceable(const char *program, sc_error *error);

// Replaces this program with a new build of it, given the arguments of `main`. Returns only if it cannot.
bool sc_exec(const char *program, char *const *arguments, sc_error *error);

// The executable, and its folder with a final slash. The caller frees each.
char *sc_program_path(void);
char *sc_program_folder(void);

bool sc_make_runnable(const char *program, sc_error *error);

// Copies the shared libraries that this program needs to where a copy of it in `folder` finds them.
bool sc_copy_libraries(const char *folder, sc_error *error);

// Connects the standard streams, before anything is printed. If the program has failed and nobody could read
// its errors, closing shows them in a message box with this title.
void sc_console_open(const char *title);
void sc_console_close(bool failed);

// Calls `frame` until it returns false. In a browser this never returns: the page calls `frame` from then on.
void sc_run_frames(bool (*frame)(void *context), void *context);
