// scoria.com, a console program that runs the scoria.exe beside it and passes on its exit status.
//
// An interactive shell does not wait for a windowed program. For the word "scoria" it finds this one first.
#include "base/win32.h"

#include <stdio.h>

int main(void) {
    static wchar_t program[SC_WIN32_LONGEST_PATH];
    DWORD length = GetModuleFileNameW(NULL, program, SC_WIN32_LONGEST_PATH), status = 2;
    wcscpy(program + length - wcslen(L"com"), L"exe");

    STARTUPINFOW start = {.cb = sizeof start,
                          .dwFlags = STARTF_USESTDHANDLES,
                          .hStdInput = GetStdHandle(STD_INPUT_HANDLE),
                          .hStdOutput = GetStdHandle(STD_OUTPUT_HANDLE),
                          .hStdError = GetStdHandle(STD_ERROR_HANDLE)};
    PROCESS_INFORMATION started;
    if (CreateProcessW(program, GetCommandLineW(), NULL, NULL, TRUE, 0, NULL, NULL, &start, &started)) {
        WaitForSingleObject(started.hProcess, INFINITE);
        GetExitCodeProcess(started.hProcess, &status);
    } else {
        fprintf(stderr, "scoria: cannot start scoria.exe from this folder (Windows error %lu)\n",
                GetLastError());
    }
    return (int)status;
}
