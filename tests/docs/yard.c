#include "yard.h"

arena yard;
sc_entity noted;

sc_world *load_yard(const sc_part *game, const object *objects) {
    yard.game = game;
    noted = SC_NO_ENTITY;
    load(&yard, objects);
    return yard.world;
}

int close_yard(void **state) {
    (void)state;
    assert_no_warnings(&yard);
    unload(&yard);
    return 0;
}

void note(sc_world *world, sc_entity entity) {
    (void)world;
    noted = entity;
}
