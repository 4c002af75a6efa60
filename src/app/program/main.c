// `scoria` is the smallest game: the engine, with no code added.
#include <scoria/app.h>

int main(int argc, char **argv) { return sc_run(&(sc_game){.title = "Scoria"}, argc, argv); }
