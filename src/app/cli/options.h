// The command line. To add an option, give it a field here and a row in options.c.
#pragma once

#include <scoria/base.h>

#include <stdio.h>

typedef struct sc_point_option {
    bool given;
    sc_vec3 value;
} sc_point_option;

typedef struct sc_size_option {
    uint32_t width, height;
} sc_size_option;

// The parsed command line. An option that was not given is zero.
typedef struct sc_options {
    const char *program; // its name, for messages
    char **arguments;    // all of them, then NULL
    const char *file;    // the one that is no option: a level or a recording

    const char *input, *watch, *save, *load, *record, *screenshot, *show, *renderer, *out, *map, *stats;
    uint32_t ticks, threads, budget, seed;
    sc_point_option spawn, from, to;
    sc_size_option size;
    bool json, headless, verify, resume, web;

    // Playing together.
    const char *host, *join, *relay, *room, *name;
    uint32_t players, seat, local;
    float lag, loss; // ms and percent
    bool spectate, sync_test;
} sc_options;

// Options are named without their dashes.
typedef struct sc_syntax {
    const char *file;            // "[LEVEL]", "RECORDING", or NULL for none. Brackets make it optional
    const char *const *required; // or NULL
    const char *const *optional;
} sc_syntax;
#define SC_OPTIONS(...) ((const char *const[]){__VA_ARGS__, NULL})

// Those that `play` and `sim` share for playing together.
#define SC_ONLINE_OPTIONS                                                                           \
    "host", "join", "relay", "room", "players", "seat", "local", "spectate", "name", "lag", "loss", \
        "sync-test"

// Reads `--name value` and `--name=value`, in any order, up to a NULL. The texts are not copied.
bool sc_parse_options(char *const *arguments, const sc_syntax *syntax, sc_options *options, sc_error *error);

void sc_print_synopsis(FILE *out, const sc_syntax *syntax); // such as " [LEVEL] --ticks N [OPTIONS]"
void sc_print_options(FILE *out, const sc_syntax *syntax);  // a line for each
