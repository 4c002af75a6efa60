// The program: the game of game.c, and how it is shown.
#include "healer.h"

SC_DECLARE_SHADER(sea);

int main(int argc, char **argv) {
    sc_game game = three_flames;
    game.presenters = SC_PRESENTERS(show_effects, show_hud);
    game.shaders = SC_SHADERS(&sea_shader);
    return sc_run(&game, argc, argv);
}
