// Components and systems for the world's tests: a small game that uses every kind of state.
#pragma once

#include "support/test.h"

#include <scoria/world.h>

struct score {
    int32_t points;
};
SC_DECLARE_TYPE(score);

// It has padding in two places.
struct spark {
    bool hot;
    sc_vec3 velocity;
    uint8_t age;
};
SC_DECLARE_TYPE(spark);

struct hunter {
    sc_entity prey;
    sc_name cry;
    sc_list caught; // sc_entity
};
SC_DECLARE_TYPE(hunter);

struct ping {
    sc_entity entity, other;
    int32_t number;
};
SC_DECLARE_TYPE(ping);

struct pong {
    int32_t number;
};
SC_DECLARE_TYPE(pong);

// A world with these types and the given systems, which may be NULL.
sc_world *toy_world(const sc_system *systems, uint32_t threads);

// Hunters spawn, attach, disable and destroy sparks at random, steered by player 1 and by pong messages.
// If `altered`, it is a build that behaves differently: in tick 700 the Wolf steps aside.
sc_world *toy_game(bool altered);

// Sets the commands and sends the messages of the tick to come, which depend on its number alone.
void toy_input(sc_world *world);

// As a level would make it: with a name, a path and a transform.
sc_entity toy_object(sc_world *world, const char *name, sc_vec3 position);
