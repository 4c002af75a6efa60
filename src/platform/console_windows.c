// The standard streams on Windows. A game is a windowed program, so that no console opens beside it.
//
// A stream that is a file or a pipe stays so. Otherwise it goes to the console that started the program. If
// there is none, standard error is kept in a temporary file, and a failing program shows its end in a message
// box.
#include "platform/system.h"

#include "base/memory.h"
#include "base/win32.h"

#include <fcntl.h>
#include <io.h>
#include <signal.h>
#include <stdio.h>

static struct {
    const char *title;
    bool keeps_errors;
    UINT earlier_code_page; // the console's, which outlives this program
} console;

static bool is_connected(FILE *stream) {
    int descriptor = _fileno(stream);
    return descriptor >= 0 && GetFileType((HANDLE)_get_osfhandle(descriptor)) != FILE_TYPE_UNKNOWN; // NOLINT
}

// Wine's `freopen` refuses a stream that has no file, so this sets the descriptor in msvcrt's FILE.
static bool connect_to(FILE *stream, const char *path, int flags) {
    int descriptor = _open(path, _O_RDWR | _O_BINARY | flags);
    if (descriptor >= 0) stream->_file = descriptor;
    return descriptor >= 0;
}

static bool keep_errors(void) {
    char folder[4 * MAX_PATH], path[4 * MAX_PATH];
    return GetTempPathA(sizeof folder, folder) && GetTempFileNameA(folder, "sc", 0, path) &&
           connect_to(stderr, path, _O_TEMPORARY);
}

// On Windows, both signals are handled on the thread that failed, and the program then ends.
// NOLINTBEGIN(bugprone-signal-handler)

// This allocates nothing, since it also runs when the program has crashed.
static void show_errors(void) {
    char text[1200] = ""; // about as much as a message box holds on a small screen
    long start = SC_MAX(_filelength(_fileno(stderr)) - (long)sizeof text + 1, 0);
    _lseek(_fileno(stderr), start, SEEK_SET);
    _read(_fileno(stderr), text, sizeof text - 1);
    const char *line_end = strchr(text, '\n');
    const char *whole_lines = start > 0 && line_end && line_end[1] ? line_end + 1 : text;
    if (*whole_lines) MessageBoxA(NULL, whole_lines, console.title, MB_ICONERROR | MB_TASKMODAL | MB_TOPMOST);
}

static void report_crash(int cause) {
    enum { ABORTED = 3 }; // the exit status that `abort` gives on Windows
    if (cause != SIGABRT) fputs("The program has crashed.\n", stderr);
    sc_console_close(true);
    _Exit(ABORTED);
}

// The check's progress line uses an escape sequence.
static void understand_escapes(void) {
    HANDLE screen = (HANDLE)_get_osfhandle(_fileno(stderr)); // NOLINT(performance-no-int-to-ptr)
    DWORD mode;
    if (GetConsoleMode(screen, &mode)) SetConsoleMode(screen, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
}

void sc_console_open(const char *title) {
    console.title = title;
    bool has_output = is_connected(stdout), has_errors = is_connected(stderr);
    bool has_console = AttachConsole(ATTACH_PARENT_PROCESS) || GetLastError() == ERROR_ACCESS_DENIED;
    if (!has_output) connect_to(stdout, has_console ? "CONOUT$" : "NUL", 0);
    if (!has_errors && has_console) connect_to(stderr, "CONOUT$", 0);
    console.keeps_errors = !has_errors && !has_console && keep_errors();

    _setmode(_fileno(stdout), _O_BINARY); // so that a trace has the same bytes as on other systems
    setvbuf(stderr, NULL, _IONBF, 0);
    console.earlier_code_page = GetConsoleOutputCP();
    SetConsoleOutputCP(CP_UTF8);
    understand_escapes();
    signal(SIGABRT, report_crash);
    signal(SIGSEGV, report_crash);
}

void sc_console_close(bool failed) {
    if (console.earlier_code_page) SetConsoleOutputCP(console.earlier_code_page);
    if (failed && console.keeps_errors) show_errors();
}

// NOLINTEND(bugprone-signal-handler)
