// `scoria` is the smallest game: the engine with no rules added, and one level to try it on.
#include "app/cli/commands.h"

extern const uint8_t sc_courtyard_bytes[];
extern const uint32_t sc_courtyard_size;

static const char LEVEL[] = "built-in courtyard"; // not a name that a user's file would have

static void add_level(sc_library *library) {
    sc_library_add_file(library, LEVEL, &(sc_file){sc_courtyard_bytes, sc_courtyard_size});
}

int main(int argc, char **argv) {
    const sc_game game = {
        .title = "Scoria", .level = LEVEL, .make_assets = add_level, .max_players = SC_MOST_PLAYERS};
#ifdef __EMSCRIPTEN__
    return sc_run(&game, argc, argv);
#else
    return sc_run_with(&game, &sc_new_subcommand, argc, argv);
#endif
}
