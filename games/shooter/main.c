// What the game is made of.
#include "shooter.h"

int main(int argc, char **argv) {
    const sc_game game = {
        .title = "Slagworks",
        .id = "scoria-slagworks",
        .level = FIRST_LEVEL,
        .assets = SC_ASSETS("pixels.ttf", "pistol.png", "shotgun.png", "things.png", "pool.png", "pistol.ogg",
                            "shotgun.ogg", "bolt.ogg", "blast.ogg", "hurt.ogg", "death.ogg"),
        .parts = SC_PARTS(&rules_part),
        .bindings = SC_BINDINGS({"swap", .inputs = "Q, Wheel Up, Wheel Down, Mouse Right, Pad North"},
                                {"drop", .inputs = ""}),
        .presenters = SC_PRESENTERS(show_action, show_screen),
        .slots = 3,
    };
    return sc_run(&game, argc, argv);
}
