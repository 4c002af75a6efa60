#define _XOPEN_SOURCE 700 // NOLINT(bugprone-reserved-identifier)
#include "program.h"

#include "base/file.h"
#include "base/text.h"

#include <sys/wait.h>
#include <unistd.h>

static int run_child(const sc_game *game, const char *arguments, FILE *out, FILE *err) {
    char line[1024], *words[64] = {"game"};
    int count = 1;
    snprintf(line, sizeof line, "%s", arguments);
    for (char *word = strtok(line, " "); word; word = strtok(NULL, " ")) words[count++] = word;
    dup2(fileno(out), STDOUT_FILENO);
    dup2(fileno(err), STDERR_FILENO);
    return sc_run(game, count, words);
}

static const char *take_text(FILE *file, sc_bytes *text) {
    size_t size = (size_t)lseek(fileno(file), 0, SEEK_END);
    SC_RESIZE(*text, size + 1);
    rewind(file);
    text->items[fread(text->items, 1, size, file)] = '\0';
    fclose(file);
    return (const char *)text->items;
}

outcome run(const sc_game *game, const char *arguments) {
    static sc_bytes out_text, err_text;
    static outcome result;
    FILE *out = tmpfile(), *err = tmpfile();
    fflush(NULL);
    pid_t child = fork();
    if (child == 0) exit(run_child(game, arguments, out, err));
    int status;
    waitpid(child, &status, 0);

    json_decref(result.trace);
    result = (outcome){WIFEXITED(status) ? WEXITSTATUS(status) : -1, take_text(out, &out_text),
                       take_text(err, &err_text), json_array()};
    for (const char *line = result.out; *line == '{'; line += strcspn(line, "\n") + 1) {
        json_error_t fault;
        json_t *json = json_loadb(line, strcspn(line, "\n"), JSON_REJECT_DUPLICATES, &fault);
        if (!json) fail_msg("not JSON: %s", fault.text);
        json_array_append_new(result.trace, json);
    }
    return result;
}

outcome run_well(const sc_game *game, const char *arguments) {
    outcome result = run(game, arguments);
    if (result.status != 0)
        fail_msg("`%s` ended with %d: %s%s", arguments, result.status, result.err, result.out);
    return result;
}

void check_refused(const sc_game *game, const char *arguments, const char *message, const char *file,
                   int line) {
    outcome result = run(game, arguments);
    check_contains(result.err, message, file, line);
    check_near(result.status, 2, 0, "the exit status", file, line);
}

json_t *value_at(outcome result, uint32_t tick, const char *path) {
    json_int_t first = json_integer_value(json_object_get(json_array_get(result.trace, 0), "tick"));
    json_t *value = json_array_get(result.trace, (size_t)(tick - first));
    char steps[256];
    snprintf(steps, sizeof steps, "%s", path);
    for (char *step = strtok(steps, "/"); step; step = strtok(NULL, "/")) {
        value = json_is_array(value) ? json_array_get(value, strtoul(step, NULL, 10))
                                     : json_object_get(value, step);
    }
    return value;
}

double number_at(outcome result, uint32_t tick, const char *path) {
    const json_t *value = value_at(result, tick, path);
    if (!json_is_number(value)) fail_msg("tick %u has no number at %s", tick, path);
    return json_number_value(value);
}

void write_text(const char *path, const char *text) {
    sc_error error;
    if (!sc_file_write(path, text, strlen(text), &error)) fail_msg("%s", error.message);
}

void write_nodes(const char *path, const char *const *nodes) {
    sc_bytes text = {0};
    sc_bytes_print(&text,
                   "{'asset': {'version': '2.0'}, 'nodes': [{'name': 'Floor', 'translation': [0, -1, 0], "
                   "'scale': [50, 1, 50], 'extras': {'collider.shape': 'box'}}");
    uint32_t count = 0;
    for (; nodes[count]; count++) sc_bytes_print(&text, ", %s", nodes[count]);
    sc_bytes_print(&text, "], 'scenes': [{'nodes': [0");
    for (uint32_t i = 1; i <= count; i++) sc_bytes_print(&text, ", %u", i);
    sc_bytes_print(&text, "]}]}");
    SC_ITEMS(letter, text) *letter = *letter == '\'' ? '"' : *letter;
    write_text(path, (const char *)text.items);
    SC_RELEASE(text);
}
