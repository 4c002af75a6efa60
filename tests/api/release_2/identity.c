// A game's id, and its wish to keep the debug keys when it is handed out.
#include "checks.h"

#include <stdio.h>

void use_identity(void) {
    FILE *file = fopen("identity.txt", "w");
    CHECK(file && fputs("...\n.P.\n...\n", file) >= 0 && fclose(file) == 0);

    const sc_debug_tools *keys = &sc_debug_keys;
    const sc_game game = {.title = "Vaults", .level = "identity.txt", .id = "ann.vaults", .debug_keys = keys};
    sc_session *session = sc_session_open(&game, &(sc_session_desc){0}, &(sc_error){0});
    CHECK(session && strcmp(sc_session_origin(session).game, "ann.vaults") == 0);
    sc_session_close(session);
}
