// The fuzzers: each feeds one reader, and then uses whatever that accepted. A file may be refused, but must
// never reach an assert, a sanitizer's report or a hang. They run in a scratch folder: see tools/fuzz.
#pragma once

#include "app/session/session.h"
#include "base/bytes.h"

#include <jansson.h>

typedef struct fuzzer {
    const char *name;
    void (*sow)(void); // adds the seeds, and the words of the dictionary
    void (*run)(const uint8_t *data, size_t size);
    size_t (*mutate)(uint8_t *data, size_t size, size_t room, sc_random *random); // returns the new size
} fuzzer;

extern const fuzzer gltf_fuzzer, properties_fuzzer, grid_fuzzer, pack_fuzzer;
extern const fuzzer script_fuzzer, settings_fuzzer, save_fuzzer, recording_fuzzer;
extern const fuzzer packets_fuzzer, snapshot_fuzzer, relay_fuzzer, slot_fuzzer, light_fuzzer;

// ---- main.c

enum { HEAD = 16, TAIL = 8 }; // bytes of a container

void add_seed(const void *data, size_t size);
void add_seed_file(const char *path);
void add_seed_inside(const char *path); // what a container holds
void add_words(const char *words);      // separated by spaces

sc_bytes read_whole(const char *path);
void write_whole(const char *path, const void *data, size_t size);

// Writes a file that starts with the signature and has a right checksum.
void write_sealed(const char *path, const char *signature, const void *contents, size_t size);

// ---- mutate.c

size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t room);

size_t mutate_text(uint8_t *data, size_t size, size_t room, sc_random *random);
size_t mutate_binary(uint8_t *data, size_t size, size_t room, sc_random *random); // mostly keeps the size
size_t mutate_json(uint8_t *data, size_t size, size_t room, sc_random *random);   // mostly keeps it JSON

#define ONE_OF(random, array) (array)[sc_random_below(random, SC_COUNT(array))]
double awkward_number(sc_random *random);
json_t *mutated_string(const char *text); // NULL if that is not UTF-8

// Releases the JSON. If it does not fit, the data stays as it is.
size_t replace_with_json(uint8_t *data, size_t size, size_t room, json_t *json);

// ---- worlds.c

#define FORMATS SOURCE_ROOT "/tests/formats/1/"
#define SEEDS SOURCE_ROOT "/tests/fuzz/seeds/"

extern const sc_game plain_game;

// The level yard.gltf, at its start. The world is used again by the next call.
sc_world *yard(void);

// Runs a few ticks with a busy player, traces them, and checks that the world can then be saved and loaded.
void exercise(sc_world *world);

// Loads the library's model as a level, and exercises it.
void exercise_level(const sc_library *library, sc_asset model);

// ---- levels.c

// Imports the bytes as a file of that name, and exercises the level.
void play_file(const char *name, const uint8_t *data, size_t size);
