// The table of options, and how their values are read.
#include "app/cli/options.h"

#include "base/text.h"
#include "base/thread_pool.h"

typedef struct option {
    const char *name;
    const char *placeholder; // NULL for a switch
    bool (*read)(const char *text, void *field, sc_error *error);
    size_t offset;
    const char *help;
} option;

enum { LARGEST_PICTURE = 16384 }; // pixels along a side: what current GPUs can draw to
enum { LONGEST_LAG = 5000 };      // ms: half of the silence that ends a connection

static const float FARTHEST_POINT = 1e6f; // m: beyond it, a float cannot tell centimetres apart

static bool read_switch(const char *text, void *field, sc_error *error) {
    *(bool *)field = true;
    return !text || sc_fail(error, "it takes no value");
}

static bool read_text(const char *text, void *field, sc_error *error) {
    *(const char **)field = text;
    return *text || sc_fail(error, "the value is empty");
}

static bool read_renderer(const char *text, void *field, sc_error *error) {
    *(const char **)field = text;
    return strcmp(text, "vulkan") == 0 || strcmp(text, "gles") == 0 || strcmp(text, "d3d11") == 0 ||
           sc_fail(error, "expected vulkan, gles or d3d11");
}

// Takes a whole number from 1 to `most`, and the character after it, off the front of the text.
static bool take_whole(const char **text, char after, uint32_t most, uint32_t *number) {
    char *end;
    long long value = strtoll(*text, &end, 10);
    *number = (uint32_t)value;
    *text = end + 1;
    return *end == after && value >= 1 && value <= most;
}

static bool read_count(const char *text, void *field, sc_error *error) {
    return take_whole(&text, '\0', INT32_MAX, field) ||
           sc_fail(error, "expected a whole number from 1 to %d", INT32_MAX);
}

static bool read_threads(const char *text, void *field, sc_error *error) {
    return take_whole(&text, '\0', SC_MOST_THREADS, field) ||
           sc_fail(error, "expected a whole number from 1 to %d", SC_MOST_THREADS);
}

static bool read_size(const char *text, void *field, sc_error *error) {
    sc_size_option *size = field;
    return (take_whole(&text, 'x', LARGEST_PICTURE, &size->width) &&
            take_whole(&text, '\0', LARGEST_PICTURE, &size->height)) ||
           sc_fail(error, "expected a size such as 1280x720, at most %d a side", LARGEST_PICTURE);
}

static bool take_coordinate(const char **text, char after, float *number) {
    char *end;
    *number = strtof(*text, &end);
    bool found = end != *text;
    end += strspn(end, " ");
    *text = end + 1;
    return found && *end == after && sc_abs(*number) <= FARTHEST_POINT;
}

static bool read_point(const char *text, void *field, sc_error *error) {
    sc_point_option *point = field;
    point->given = take_coordinate(&text, ',', &point->value.x) &&
                   take_coordinate(&text, ',', &point->value.y) &&
                   take_coordinate(&text, '\0', &point->value.z);
    return point->given ||
           sc_fail(error, "expected three numbers such as 2,-4.5,0, each within %.0f m", FARTHEST_POINT);
}

static bool read_lag(const char *text, void *field, sc_error *error) {
    float *ms = field;
    return (take_coordinate(&text, '\0', ms) && *ms >= 0 && *ms <= LONGEST_LAG) ||
           sc_fail(error, "expected milliseconds from 0 to %d", LONGEST_LAG);
}

static bool read_percent(const char *text, void *field, sc_error *error) {
    float *percent = field;
    return (take_coordinate(&text, '\0', percent) && *percent >= 0 && *percent <= 100) ||
           sc_fail(error, "expected a number from 0 to 100");
}

#define OPTION(field, placeholder, read, help) \
    { #field, placeholder, read, offsetof(sc_options, field), help }

static const option table[] = {
    OPTION(budget, "TICKS", read_count,
           "Let the bots play this many ticks in all, and not for about a minute"),
    OPTION(from, "X,Y,Z", read_point, "Start here"),
    OPTION(headless, NULL, read_switch, "Draw with no window; needs --ticks"),
    OPTION(host, "[ADDRESS:]PORT", read_text, "Host an online game on this UDP port"),
    OPTION(input, "FILE", read_text, "Take the players' commands from a script, in JSON Lines"),
    OPTION(join, "ADDRESS:PORT", read_text, "Join the online game that is hosted there"),
    OPTION(json, NULL, read_switch, "Answer in JSON"),
    OPTION(lag, "MS", read_lag, "Add this much to the round trip of an online game"),
    OPTION(load, "FILE", read_text, "Go on from a save"),
    OPTION(local, "N", read_count, "Play online with this many players at this machine"),
    OPTION(loss, "PERCENT", read_percent, "Lose this share of an online game's datagrams, each way"),
    OPTION(map, "FILE.png", read_text, "Draw the level from above, with what was found"),
    OPTION(name, "NAME", read_text, "Go by this name in an online game"),
    OPTION(out, "FOLDER", read_text, "Write into this folder"),
    OPTION(players, "N", read_count, "Start with this many players; a host waits for them"),
    OPTION(record, "FILE", read_text, "Write a recording, for `replay`"),
    OPTION(relay, "URL", read_text, "The relay for online games. With no --room, play and sim host there"),
    OPTION(renderer, "vulkan|gles|d3d11", read_renderer, "Draw with this"),
    OPTION(resume, NULL, read_switch, "When the program is rebuilt, go on in the new one"),
    OPTION(room, "CODE", read_text, "Join the online game in this room of the relay"),
    OPTION(save, "FILE", read_text, "Write a save after the last tick"),
    OPTION(screenshot, "FILE.png", read_text, "Write the last frame"),
    OPTION(seat, "N", read_count, "Be this player in an online game"),
    OPTION(seed, "N", read_count, "Have the bots make other choices"),
    OPTION(show, "VIEWS", read_text, "Start with these debug views, such as colliders,routes"),
    OPTION(size, "WxH", read_size, "The size of the picture, in pixels"),
    OPTION(spawn, "X,Y,Z", read_point, "Put the player's feet here"),
    OPTION(spectate, NULL, read_switch, "Watch an online game, with no player"),
    OPTION(stats, "FILE", read_text, "Write the processor time of loading and of the ticks, in JSON"),
    {"sync-test", NULL, read_switch, offsetof(sc_options, sync_test),
     "Roll back in every tick, to find what would break an online game"},
    OPTION(threads, "N", read_threads, "Use this many threads; the results are the same"),
    OPTION(ticks, "N", read_count, "Stop after tick N; there are 60 a second"),
    OPTION(to, "X,Y,Z", read_point, "End here"),
    OPTION(verify, NULL, read_switch, "Only compare the hashes, with no window"),
    OPTION(watch, "NAMES", read_text, "Print these entities: names or * patterns, separated by commas"),
    OPTION(web, NULL, read_switch, "Write the pack that the game's web page loads"),
};

static const option *option_named(const char *name) {
    for (const option *row = table; row < table + SC_COUNT(table); row++) {
        if (strcmp(row->name, name) == 0) return row;
    }
    return NULL;
}

static bool is_listed(const char *const *names, const char *name) {
    for (; names && *names; names++) {
        if (strcmp(*names, name) == 0) return true;
    }
    return false;
}

static bool takes(const sc_syntax *syntax, const char *name) {
    return is_listed(syntax->required, name) || is_listed(syntax->optional, name);
}

static bool refuse_option(const char *argument, const char *name, const sc_syntax *syntax, sc_error *error) {
    if (option_named(name) && !takes(syntax, name)) return sc_fail(error, "this command takes no --%s", name);
    sc_guess guess = {.typed = name};
    for (const option *row = table; row < table + SC_COUNT(table); row++) {
        if (takes(syntax, row->name)) sc_guess_consider(&guess, row->name);
    }
    if (guess.best) return sc_fail(error, "unknown option %s; did you mean --%s?", argument, guess.best);
    return sc_fail(error, "unknown option %s", argument);
}

// Reads the option at *next, and moves on if the next argument is its value.
static bool read_option(char *const **next, const sc_syntax *syntax, sc_options *options, bool *seen,
                        sc_error *error) {
    const char *argument = **next, *bare = argument + strspn(argument, "-");
    char name[32];
    snprintf(name, sizeof name, "%.*s", (int)strcspn(bare, "="), bare);
    if (bare != argument + 2 || !takes(syntax, name)) return refuse_option(argument, name, syntax, error);

    const option *row = option_named(name);
    if (seen[row - table]) return sc_fail(error, "--%s is given twice", name);
    seen[row - table] = true;

    const char *equals = strchr(bare, '='), *value = equals ? equals + 1 : NULL;
    if (row->placeholder && !value) {
        value = *++*next;
        if (!value || strncmp(value, "--", 2) == 0)
            return sc_fail(error, "--%s needs %s", name, row->placeholder);
    }
    return row->read(value, (char *)options + row->offset, error) ||
           sc_fail_in(error, "--%s %s", name, value);
}

static bool read_file(const char *argument, const sc_syntax *syntax, sc_options *options, sc_error *error) {
    if (!syntax->file || options->file) return sc_fail(error, "unexpected argument \"%s\"", argument);
    options->file = argument;
    return true;
}

bool sc_parse_options(char *const *arguments, const sc_syntax *syntax, sc_options *options, sc_error *error) {
    bool seen[SC_COUNT(table)] = {0}, options_ended = false;
    for (char *const *next = arguments; *next; next++) {
        if (options_ended || **next != '-') {
            if (!read_file(*next, syntax, options, error)) return false;
        } else if (strcmp(*next, "--") == 0) {
            options_ended = true;
        } else if (!read_option(&next, syntax, options, seen, error)) {
            return false;
        }
    }
    if (syntax->file && syntax->file[0] != '[' && !options->file) {
        return sc_fail(error, "%s is missing", syntax->file);
    }
    for (const char *const *name = syntax->required; name && *name; name++) {
        const option *row = option_named(*name);
        if (!seen[row - table]) return sc_fail(error, "--%s %s is missing", row->name, row->placeholder);
    }
    return true;
}

void sc_print_synopsis(FILE *out, const sc_syntax *syntax) {
    if (syntax->file) fprintf(out, " %s", syntax->file);
    for (const char *const *name = syntax->required; name && *name; name++) {
        fprintf(out, " --%s %s", *name, option_named(*name)->placeholder);
    }
    if (syntax->optional) fputs(" [OPTIONS]", out);
}

static void print_rows(FILE *out, const char *const *names) {
    enum { HELP_COLUMN = 26 };
    for (; names && *names; names++) {
        const option *row = option_named(*names);
        int width = fprintf(out, "  --%s %s", row->name, row->placeholder ? row->placeholder : "");
        fprintf(out, "%*s%s\n", HELP_COLUMN - width, "", row->help);
    }
}

void sc_print_options(FILE *out, const sc_syntax *syntax) {
    print_rows(out, syntax->required);
    print_rows(out, syntax->optional);
}
