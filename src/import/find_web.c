// find.h for the web, where the page looks through the files that it holds.
#include "import/find.h"

#include "base/file.h"
#include "base/text.h"

// In web/library.js. Returns the full path of the file that differs only in case, or NULL. The caller frees
// it.
char *sc_page_respell_path(const char *path);

char *sc_find_beside(const char *file, const char *relative) {
    char *slashed = sc_path_with_slashes(relative), *path = sc_path_beside(file, slashed);
    char *respelt = sc_file_stamp(path) ? NULL : sc_page_respell_path(path);
    if (respelt) SC_SWAP(path, respelt);
    free(respelt);
    free(slashed);
    return path;
}

bool sc_check_unambiguous(const char *path, sc_error *error) {
    (void)path, (void)error;
    return true; // `pack` has refused any that is ambiguous
}
