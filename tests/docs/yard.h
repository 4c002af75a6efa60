// Where snippets run: a level with a floor, and a player at the origin.
#pragma once

#include "gameplay/arena.h"

#include <scoria/scoria.h>
#include <stdio.h>

extern arena yard;

// The yard gets these objects too, and the types and systems of `game`, which may be NULL.
#define open_yard(game, ...) load_yard(game, OBJECTS(FLOOR, PLAYER("health.max = 100"), __VA_ARGS__))
#define open_bare_yard(game) load_yard(game, OBJECTS(FLOOR, PLAYER("health.max = 100")))
sc_world *load_yard(const sc_part *game, const object *objects);

#define YARD_TEST(name) cmocka_unit_test_teardown(name, close_yard)
int close_yard(void **state); // fails if there was a warning

// For the functions that snippets leave to the reader: it notes whom it was last called for.
void note(sc_world *world, sc_entity entity);
extern sc_entity noted;
#define assert_noted(name) assert_true(sc_same(noted, named(&yard, name)))
