// In a browser, the page knows the game's identity, and maps /user to its storage: see web/page/storage.js.
#include "app/user/user_files.h"
#include "base/text.h"

bool sc_is_packed(void) { return true; }

char *sc_user_file(const sc_game *game, const char *level, const char *name, sc_error *error) {
    (void)game, (void)level, (void)error;
    return sc_format("/user/%s", name);
}
