// Finds a shared library's licence through the package that installed it, by dpkg or by conda.
#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier)
#include "platform/licenses.h"

#include "base/file.h"
#include "base/limits.h"
#include "base/text.h"
#include "platform/json.h"

#include <ctype.h>
#include <glob.h>

static const char *read_text(sc_arena *arena, const char *path) {
    sc_bytes file = {0};
    sc_error ignored;
    const char *text = NULL;
    if (sc_file_read(path, SC_LARGEST_FILE, &file, &ignored)) text = sc_arena_format(arena, "%s", file.items);
    SC_RELEASE(file);
    return text;
}

static void append(sc_license_query *query, const char *heading, const char *text) {
    char *section = sc_format("\n======== %s\n\n%s", heading, text);
    sc_bytes_write(&query->text, section, strlen(section));
    free(section);
}

static void introduce(sc_license_query *query, const char *origin) {
    char *line = sc_format("%s comes from %s.\n", sc_path_name(query->library), origin);
    sc_bytes_write(&query->text, line, strlen(line));
    free(line);
}

// ---- dpkg

// A field of the package's paragraph in dpkg's status file, or NULL.
static const char *status_field(sc_arena *arena, const char *status, const char *package, const char *field) {
    const char *paragraph = status ? strstr(status, sc_arena_format(arena, "Package: %s\n", package)) : NULL;
    if (!paragraph) return NULL;
    const char *key = sc_arena_format(arena, "\n%s: ", field);
    const char *line = strstr(paragraph, key), *end = strstr(paragraph, "\n\n");
    if (!line || (end && line > end)) return NULL;
    line += strlen(key);
    return sc_arena_format(arena, "%.*s", (int)strcspn(line, "\n"), line);
}

// "GPL-2" is named by "GPL-2+" and "GPL-2.0", but not by "LGPL-2" or "GPL-2.1".
static bool names_license(const char *text, const char *name) {
    for (const char *at = text; (at = strstr(at, name)); at++) {
        const char *after = at + strlen(name);
        bool goes_on = isalnum((unsigned char)*after) ||
                       (*after == '-' && isdigit((unsigned char)after[1])) ||
                       (*after == '.' && after[1] >= '1' && after[1] <= '9');
        if (!goes_on && (at == text || !isalnum((unsigned char)at[-1]))) return true;
    }
    return false;
}

// A Debian copyright file only names the well-known licences, such as the LGPL.
static void append_common_licenses(sc_arena *arena, sc_license_query *query, const char *copyright) {
    glob_t common = {0};
    glob("/usr/share/common-licenses/*", 0, NULL, &common);
    for (size_t k = 0; k < common.gl_pathc; k++) {
        if (!names_license(copyright, sc_path_name(common.gl_pathv[k]))) continue;
        const char *text = read_text(arena, common.gl_pathv[k]);
        if (text) append(query, common.gl_pathv[k], text);
    }
    globfree(&common);
}

static void take_from_dpkg(sc_arena *arena, sc_license_query *query, const char *list, const char *status) {
    const char *name = sc_path_name(list); // PACKAGE.list or PACKAGE:ARCHITECTURE.list
    size_t length = SC_MIN(strcspn(name, ":"), strlen(name) - strlen(".list"));
    const char *package = sc_arena_format(arena, "%.*s", (int)length, name);
    const char *copyright = read_text(arena, sc_arena_format(arena, "/usr/share/doc/%s/copyright", package));
    if (!copyright) return;
    const char *version = status_field(arena, status, package, "Version");
    const char *source = status_field(arena, status, package, "Source");
    introduce(query, sc_arena_format(arena, "the package %s %s, whose source package is %s", package,
                                     version ? version : "", source ? source : package));
    append(query, "copyright", copyright);
    append_common_licenses(arena, query, copyright);
}

static void ask_dpkg(sc_arena *arena, sc_license_query *queries, const char **files, uint32_t count) {
    glob_t lists = {0};
    glob("/var/lib/dpkg/info/*.list", 0, NULL, &lists);
    const char *status = read_text(arena, "/var/lib/dpkg/status");
    SC_ARRAY(const char *) lines = {0};
    for (uint32_t i = 0; i < count; i++) { // /lib is a link to /usr/lib, and a package may list either
        bool is_in_usr = strncmp(files[i], "/usr/", strlen("/usr/")) == 0;
        SC_PUSH(lines, sc_arena_format(arena, "%s\n", files[i] + (is_in_usr ? strlen("/usr") : 0)));
    }
    for (size_t k = 0; k < lists.gl_pathc; k++) {
        const char *listed = read_text(arena, lists.gl_pathv[k]);
        if (!listed || !strstr(listed, ".so")) continue;
        for (uint32_t i = 0; i < count; i++) {
            if (!queries[i].text.count && strstr(listed, lines.items[i]))
                take_from_dpkg(arena, &queries[i], lists.gl_pathv[k], status);
        }
    }
    SC_RELEASE(lines);
    globfree(&lists);
}

// ---- conda

static void find_files(sc_arena *arena, const char *folder, const char *pattern, glob_t *found) {
    sc_bytes escaped = {0};
    for (const char *letter = folder; *letter; letter++) {
        if (strchr("*?[\\", *letter)) SC_PUSH(escaped, '\\');
        SC_PUSH(escaped, (uint8_t)*letter);
    }
    SC_PUSH(escaped, 0);
    glob(sc_arena_format(arena, "%s/%s", escaped.items, pattern), found->gl_pathc ? GLOB_APPEND : 0, NULL,
         found);
    SC_RELEASE(escaped);
}

// The licences stay in conda's cache, where the package was unpacked.
static void take_from_conda(sc_arena *arena, sc_license_query *query, const sc_json_node *record) {
    const char *unpacked = sc_json_member(record, "extracted_package_dir")->text;
    if (!*unpacked) return;
    glob_t found = {0};
    find_files(arena, unpacked, "info/licenses/*", &found);
    find_files(arena, unpacked, "info/licenses/*/*", &found);
    for (size_t k = 0; k < found.gl_pathc; k++) {
        const char *text = read_text(arena, found.gl_pathv[k]);
        if (!text) continue;
        if (!query->text.count) {
            introduce(query,
                      sc_arena_format(arena, "the conda package %s %s", sc_json_member(record, "name")->text,
                                      sc_json_member(record, "version")->text));
        }
        append(query, sc_path_name(found.gl_pathv[k]), text);
    }
    globfree(&found);
}

static void ask_conda(sc_arena *arena, sc_license_query *query, const char *file) {
    const char *within = NULL; // the environment, which ends before the last "/lib/"
    for (const char *next = file; (next = strstr(next, "/lib/")); next++) within = next;
    if (!within) return;
    glob_t records = {0};
    find_files(arena, sc_arena_format(arena, "%.*s", (int)(within - file), file), "conda-meta/*.json",
               &records);
    const char *entry = sc_arena_format(arena, "\"%s\"", within + 1);
    for (size_t k = 0; k < records.gl_pathc && !query->text.count; k++) {
        sc_bytes json = {0};
        sc_error ignored;
        if (sc_file_read(records.gl_pathv[k], SC_LARGEST_FILE, &json, &ignored) &&
            strstr((const char *)json.items, entry)) {
            sc_json_node *record = sc_json_parse((const char *)json.items, &ignored);
            if (record) take_from_conda(arena, query, record);
            if (record) sc_json_free(record);
        }
        SC_RELEASE(json);
    }
    globfree(&records);
}

void sc_find_licenses(sc_license_query *queries, uint32_t count) {
    sc_arena arena = {0};
    SC_ARRAY(const char *) files = {0};
    for (uint32_t i = 0; i < count; i++) {
        char *file = realpath(queries[i].library, NULL);
        SC_PUSH(files, sc_arena_format(&arena, "%s", file ? file : queries[i].library));
        free(file);
        ask_conda(&arena, &queries[i], files.items[i]);
    }
    ask_dpkg(&arena, queries, files.items, count);
    SC_RELEASE(files);
    sc_arena_release(&arena);
}
