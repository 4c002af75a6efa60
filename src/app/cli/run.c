// sc_run: finds the command that was asked for, and explains the command line.
#include "app/cli/commands.h"
#include "app/session/game_files.h"
#include "app/session/session.h"
#include "base/file.h"
#include "base/text.h"
#include "platform/system.h"

#include <errno.h>

// clang-format off
static const sc_subcommand *const commands[] = {
    &sc_play_subcommand, // the first is the one that runs when none is named
    &sc_replay_subcommand,
    &sc_sim_subcommand,
    &sc_info_subcommand,
    &sc_path_subcommand,
    &sc_check_subcommand,
    &sc_schema_subcommand,
    &sc_pack_subcommand,
};
// clang-format on

typedef const sc_subcommand *const *command_list; // up to a NULL

int sc_refuse(const sc_options *options, const sc_error *error) {
    fprintf(stderr, "%s: %s\n", options->program, error->message);
    return SC_EXIT_UNUSABLE;
}

static const sc_subcommand *command_named(command_list all, const char *name) {
    for (; *all; all++) {
        if (strcmp((*all)->name, name) == 0) return *all;
    }
    return NULL;
}

static int print_version(const sc_game *game) {
    if (game->version) {
        printf("%s %s (Scoria %s)\n", game->title, game->version, sc_version());
    } else if (strcmp(game->title, "Scoria") != 0) {
        printf("%s (Scoria %s)\n", game->title, sc_version());
    } else {
        printf("Scoria %s\n", sc_version());
    }
    return SC_EXIT_YES;
}

static int print_commands(command_list all, const char *program) {
    printf("Usage: %s COMMAND [OPTIONS]\n\nCommands:\n", program);
    for (; *all; all++) printf("  %-8s%s\n", (*all)->name, (*all)->summary);
    printf("\nWith no command, it plays. `%s COMMAND --help` lists a command's options.\n"
           "`%s --version` prints the version.\n\n"
           "Exit status: 0 success; 1 a negative answer; 2 bad usage or a file that cannot be used.\n",
           program, program);
    return SC_EXIT_YES;
}

static void print_usage(FILE *out, const char *program, const sc_subcommand *command) {
    fprintf(out, "Usage: %s %s", program, command->name);
    sc_print_synopsis(out, &command->syntax);
    fputc('\n', out);
}

static int print_help(const char *program, const sc_subcommand *command) {
    print_usage(stdout, program, command);
    printf("\n%s.\n", command->summary);
    if (command->syntax.required || command->syntax.optional) puts("\nOptions:");
    sc_print_options(stdout, &command->syntax);
    return SC_EXIT_YES;
}

static bool asks_for_help(const char *argument) {
    return strcmp(argument, "--help") == 0 || strcmp(argument, "-h") == 0;
}

static int refuse_command(command_list all, const char *program, const char *word) {
    sc_guess guess = {.typed = word};
    for (; *all; all++) sc_guess_consider(&guess, (*all)->name);
    sc_guess_consider(&guess, "--help");
    sc_guess_consider(&guess, "--version");
    fprintf(stderr, "%s: unknown command \"%s\"", program, word);
    if (guess.best) {
        fprintf(stderr, "; did you mean `%s`?\n", guess.best);
    } else if (sc_file_stamp(word)) {
        fprintf(stderr, "; did you mean `%s play %s`?\n", program, word);
    } else {
        fprintf(stderr, "; `%s --help` lists them\n", program);
    }
    return SC_EXIT_UNUSABLE;
}

static int run_command(const sc_game *game, const sc_subcommand *command, char **arguments,
                       sc_options *options) {
    for (char **argument = arguments; *argument; argument++) {
        if (asks_for_help(*argument)) return print_help(options->program, command);
    }
    sc_error error;
    if (sc_parse_options(arguments, &command->syntax, options, &error)) return command->run(game, options);
    int status = sc_refuse(options, &error);
    print_usage(stderr, options->program, command);
    return status;
}

static int dispatch(const sc_game *game, command_list all, char **arguments, sc_options *options) {
    const char *word = *arguments;
    if (!word) return run_command(game, all[0], arguments, options);
    if (strcmp(word, "--version") == 0) return print_version(game);

    bool helping = asks_for_help(word) || strcmp(word, "help") == 0;
    if (helping && !arguments[1]) return print_commands(all, options->program);
    if (helping) word = arguments[1];
    const sc_subcommand *command = command_named(all, word);
    if (!command) return refuse_command(all, options->program, word);
    return helping ? print_help(options->program, command)
                   : run_command(game, command, arguments + 1, options);
}

int sc_run_with(const sc_game *game, const sc_subcommand *extra, int argc, char **argv) {
    SC_ASSERT(argc >= 1, "sc_run needs the arguments of main, from the program's name on");
    sc_arena arena = {0};
    sc_options options = {.arguments = SC_ARENA_NEW(&arena, char *, argc + 1)};
    for (int i = 0; i < argc; i++) options.arguments[i] = sc_arena_text(&arena, argv[i]);
    const char *program = sc_path_name(options.arguments[0]);
    options.program = sc_arena_format(&arena, "%.*s", sc_length_without_exe(program), program);
    sc_console_open(game->title ? game->title : options.program);

    const sc_subcommand *all[SC_COUNT(commands) + 2] = {[SC_COUNT(commands)] = extra};
    memcpy(all, commands, sizeof commands);
    int status = dispatch(sc_copy_game(game, &arena), all, options.arguments + 1, &options);
    if (fflush(stdout) != 0 || ferror(stdout)) {
        fprintf(stderr, "%s: cannot write the output: %s\n", options.program, strerror(errno));
        status = SC_EXIT_UNUSABLE;
    }
    sc_console_close(status != SC_EXIT_YES);
    sc_arena_release(&arena);
    return status;
}

int sc_run(const sc_game *game, int argc, char **argv) { return sc_run_with(game, NULL, argc, argv); }
