// What the files of this program share. Like a game, it sees only the public headers.
#pragma once

#include <scoria/scoria.h>

#include <string.h>

#define CHECK(condition) SC_ASSERT(condition, "this no longer holds: %s", #condition)

bool within(float value, float expected, float tolerance);
bool near(float value, float expected);
bool at(sc_vec3 value, float x, float y, float z);    // to within a millimetre
bool about(sc_vec3 value, float x, float y, float z); // to within 10 cm, for what physics has placed
bool same_text(const char *a, const char *b);

// A world with every part of the simulation, these objects, and a floor of 40 m whose top is at 0.
#define LEVEL(...) open_level((const sc_node[]){__VA_ARGS__, {0}})
#define WITH(...) .properties = SC_PROPERTIES(__VA_ARGS__)
#define BOX .mesh = sc_asset_named(SC_BOX_MESH)
sc_world *open_level(const sc_node *objects);

// The same for any model. Closing a level also destroys its library.
sc_world *open_model(sc_library *library, sc_asset model);
void close_level(sc_world *world);

void run(sc_world *world, uint32_t ticks);
sc_vec3 position_of(const sc_world *world, sc_entity entity);

// Ticks until an event of the type is sent, which must be within ten seconds, and gives the first.
#define AWAIT(world, tag) (*(const struct tag *)await_event(world, &tag##_type))
const void *await_event(sc_world *world, const sc_type *type);

// The first event of the type in the last tick, which must have had one.
#define SENT(world, tag) (*(const struct tag *)sent_event(world, &tag##_type))
const void *sent_event(const sc_world *world, const sc_type *type);

// Runs a game with these words after the program's name, and gives its exit status.
#define COMMAND(game, ...) run_command(game, (char *[]){"api", __VA_ARGS__, NULL})
int run_command(const sc_game *game, char **words);

void use_base(void);
void use_collide(void);
void use_asset(void);
void use_world(void);
void use_level(void);
void use_physics(void);
void use_nav(void);
void use_gameplay(void);
void use_animation(void);
void use_stage(void);
void use_app(void);
