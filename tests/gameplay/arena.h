// A small level to play in a test, written as objects with properties, and a log of the events in it.
#pragma once

#include "base/memory.h"
#include "support/test.h"

#include <scoria/gameplay.h>
#include <scoria/level.h>
#include <scoria/nav.h>
#include <scoria/physics.h>

typedef struct object {
    const char *name;
    sc_vec3 position;
    sc_vec3 size;           // of a box; zero for an empty
    const char *properties; // "key = value | key = value"; a bare key is true
    const char *parent;     // the latest earlier object of that name
} object;
#define OBJECTS(...) ((const object[]){__VA_ARGS__, {0}})

#define FLOOR                                                             \
    {                                                                     \
        .name = "Floor", .position = {0, 0, -0.5f}, .size = { 80, 80, 1 } \
    }
#define PLAYER(more) \
    { .name = "Player", .properties = "player | " more }
#define EMPTY(title, text) \
    { .name = title, .properties = text }
#define BOX(title, x, y, z, text) \
    { .name = title, .position = {x, y, z}, .size = {1, 1, 1}, .properties = text }
#define PERSON(title, x, y, text) \
    { .name = title, .position = {x, y, 0}, .properties = "character | " text }
#define ZONE(title, y, text) \
    { .name = title, .position = {0, y, 1}, .size = {6, 1, 2}, .properties = "trigger | " text }
#define WALL(y)                                                         \
    {                                                                   \
        .name = "Wall", .position = {0, y, 2}, .size = { 20, 0.02f, 4 } \
    }

typedef struct logged {
    uint32_t tick;
    const char *type, *entity, *other;
} logged;

typedef struct arena {
    // Optional, before loading.
    const char *scene; // its properties
    const sc_part *game;
    uint64_t seed;
    sc_library *library;

    sc_world *world;
    sc_error error;
    SC_ARRAY(logged) log;
} arena;

bool try_to_load(arena *level, const object *objects);
void load(arena *level, const object *objects);
void unload(arena *level);

void run(arena *level, int ticks);
void look(arena *level, float yaw, float pitch);
void walk(arena *level, float yaw);
void press(arena *level, const char *button); // takes two ticks

// How often an entity whose name fits the pattern has sent the event, and when it did for the nth time, or 0.
uint32_t times_sent(const arena *level, const char *event, const char *pattern);
uint32_t tick_sent(const arena *level, const char *event, const char *pattern, uint32_t nth);

sc_entity named(const arena *level, const char *name); // which must exist
bool is_gone(const arena *level, const char *name);
sc_vec3 position_of(const arena *level, const char *name);
float health_of(const arena *level, const char *name);
float count_of(const arena *level, const char *name);

// Checks that there is just one warning, that it is about the object, and returns its message.
const char *only_warning(const arena *level, const char *about);
void assert_no_warnings(const arena *level);
