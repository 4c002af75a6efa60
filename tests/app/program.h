// Runs a game as a program, and reads what it prints.
#pragma once

#include "support/test.h"

#include <jansson.h>
#include <scoria/scoria.h>

typedef struct outcome {
    int status;
    const char *out, *err;
    json_t *trace; // the lines of `out` that are JSON
} outcome;

// Calls sc_run in a child process. The arguments are separated by spaces. The result lasts until the next
// call.
outcome run(const sc_game *game, const char *arguments);

// The same, for a run that must succeed, and for one that must end with status 2 and a message.
outcome run_well(const sc_game *game, const char *arguments);
#define assert_refused(game, arguments, message) check_refused(game, arguments, message, __FILE__, __LINE__)
void check_refused(const sc_game *game, const char *arguments, const char *message, const char *file,
                   int line);

// A value of the trace's line for a tick, by a path such as "entities/Player/transform/position/0"; or NULL.
json_t *value_at(outcome result, uint32_t tick, const char *path);
double number_at(outcome result, uint32_t tick, const char *path);

void write_text(const char *path, const char *text);

// Writes a glTF file with a floor and these nodes. Each is JSON with ' for ", in glTF's axes: Y is up.
#define write_level(path, ...) write_nodes(path, (const char *const[]){__VA_ARGS__, NULL})
void write_nodes(const char *path, const char *const *nodes);
