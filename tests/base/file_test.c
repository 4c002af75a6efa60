#define _XOPEN_SOURCE 700 // NOLINT(bugprone-reserved-identifier)
#include "base/file.h"
#include "support/test.h"

#include <signal.h>
#include <sys/resource.h>

TEST(errors_name_the_file_and_the_cause) {
    sc_bytes contents = {0};
    sc_error error;
    assert_false(sc_file_read("nowhere.glb", 100, &contents, &error));
    assert_string_equal(error.message, "nowhere.glb: No such file or directory");
    assert_false(sc_file_read(".", 100, &contents, &error));
    assert_contains(error.message, "not a regular file");
    assert_true(sc_file_write("five.txt", "12345", 5, &error));
    assert_false(sc_file_read("five.txt", 4, &contents, &error));
    assert_string_equal(error.message, "five.txt: over the limit of 4 bytes");
}

TEST(a_full_disk_leaves_the_old_file_whole) {
    sc_error error;
    assert_true(sc_folder_create("saves/new", &error));
    assert_true(sc_file_write("saves/new/slot", "old", 3, &error));
    uint64_t stamp = sc_file_stamp("saves/new/slot");

    struct rlimit usual;
    getrlimit(RLIMIT_FSIZE, &usual);
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){5, usual.rlim_max});
    bool written = sc_file_write("saves/new/slot", "far too long", 12, &error);
    setrlimit(RLIMIT_FSIZE, &usual);
    assert_false(written);
    assert_contains(error.message, "saves/new/slot: ");

    sc_bytes contents = {0};
    assert_true(sc_file_read("saves/new/slot", 100, &contents, &error));
    assert_string_equal((char *)contents.items, "old");
    assert_int_equal(sc_file_stamp("saves/new/slot"), stamp);
    SC_RELEASE(contents);
}

TEST(paths_are_normalised_and_compared_by_whole_parts) {
    const char *cases[][2] = {
        {"a//b/./c/", "a/b/c"}, {"a/b/../../c", "c"}, {"a/..", ""},   {"", ""},
        {"/a/../../b", "/b"},   {"//", "/"},          {"/a/..", "/"}, {"..a/.b/...", "..a/.b/..."}};
    for (size_t i = 0; i < SC_COUNT(cases); i++) {
        char *normal = sc_path_normalize(cases[i][0]);
        assert_string_equal(normal, cases[i][1]);
        free(normal);
    }
    assert_null(sc_path_normalize("a/../../a"));
    char *on_a_drive = sc_path_normalize("C:/a/../../b//c"); // as a save from Windows may name its level
    assert_string_equal(on_a_drive, "C:/b/c");
    assert_true(sc_path_is_absolute(on_a_drive) && sc_path_is_inside(on_a_drive, "C:/"));
    assert_false(sc_path_is_absolute("C:") || sc_path_is_absolute("a:b/c") || sc_path_is_absolute(""));
    const char *const ways[][2] = {{"C:/", "b/c"}, {"C:/a", "../b/c"}, {"D:/b", "C:/b/c"}};
    for (size_t i = 0; i < SC_COUNT(ways); i++) {
        char *way = sc_path_relative(on_a_drive, ways[i][0]);
        assert_string_equal(way, ways[i][1]);
        free(way);
    }
    free(on_a_drive);
    assert_true(sc_path_is_inside("/game/a", "/game") && sc_path_is_inside("/a", "/"));
    assert_false(sc_path_is_inside("/games/a", "/game") || sc_path_is_inside("/game", "/game"));
    assert_true(sc_path_has_extension("a.b/Level.GLB", ".glb"));
    assert_false(sc_path_has_extension("a.glb/level", ".glb"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(errors_name_the_file_and_the_cause),
        cmocka_unit_test(paths_are_normalised_and_compared_by_whole_parts),
        cmocka_unit_test(a_full_disk_leaves_the_old_file_whole),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
