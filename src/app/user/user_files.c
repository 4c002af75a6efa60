// The JSON object with a format number that each of the user's files holds.
#include "app/user/user_files.h"

#include "app/cli/json.h"
#include "app/cli/words.h"
#include "base/file.h"
#include "base/text.h"

static bool check_format(const sc_json_node *root, sc_error *error) {
    const sc_json_node *format = sc_json_member(root, "format");
    if (format->kind != SC_JSON_NUMBER || format->number < 1)
        return sc_fail(error, "it needs \"format\": %d, with the number not in quotes", SC_USER_FORMAT);
    return format->number <= SC_USER_FORMAT || sc_fail(error, "a newer version of the game wrote it");
}

static sc_json_node *parse_file(const char *path, sc_error *error) {
    sc_bytes contents = {0};
    if (sc_file_stamp(path) && !sc_file_read(path, SC_LARGEST_USER_FILE, &contents, error)) {
        SC_RELEASE(contents);
        return NULL;
    }
    const char *text = contents.count ? sc_after_byte_order_mark((char *)contents.items) : "{\"format\": 1}";
    sc_json_node *root = sc_json_parse(text, error);
    SC_RELEASE(contents);
    if (!root) sc_fail_in(error, "%s", path);
    return root;
}

sc_json_node *sc_read_user_json(const char *path, sc_error *error) {
    sc_json_node *root = parse_file(path, error);
    if (!root || check_format(root, error)) return root;
    sc_json_free(root);
    sc_fail_in(error, "%s", path);
    return NULL;
}

bool sc_has_newer_format(const char *path) {
    sc_json_node *root = parse_file(path, &(sc_error){0});
    bool is_newer = root && sc_json_member(root, "format")->number > SC_USER_FORMAT;
    sc_json_free(root);
    return is_newer;
}

sc_bytes sc_begin_user_json(void) {
    sc_bytes text = {0};
    sc_bytes_print(&text, "{\"format\": %d", SC_USER_FORMAT);
    return text;
}

bool sc_write_user_json(const char *path, sc_bytes *text, sc_error *error) {
    sc_json_raw(text, "}\n");
    bool written = sc_folder_create_for(path, error) && sc_file_write(path, text->items, text->count, error);
    SC_RELEASE(*text);
    return written;
}

char *sc_unused_path(const char *path, const char *suffix) {
    char *unused = sc_format("%s.%s", path, suffix);
    for (int number = 2; sc_file_stamp(unused); number++) {
        free(unused);
        unused = sc_format("%s.%s-%d", path, suffix, number);
    }
    return unused;
}
