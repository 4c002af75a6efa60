// The files that `sim` writes: how they name their level, what they may replace, and what they cost.
#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier)
#include "base/file.h"
#include "base/text.h"
#include "program.h"
#include "world/save/recording.h"

#include <malloc.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#define CAVE "#####\n#.P.#\n#####\n"

static const sc_game game = {.title = "Outputs"};

static int set_up(void **state) {
    (void)state;
    int failed =
        system("rm -rf outputs elsewhere && mkdir -p outputs/levels outputs/slots"); // NOLINT(cert-env33-c)
    write_text("outputs/levels/cave.txt", CAVE);
    return failed;
}

static bool holds(const char *path, const char *text) {
    sc_bytes file = {0};
    assert_true(sc_file_read(path, 1 << 20, &file, &(sc_error){0}));
    bool found = memmem(file.items, file.count, text, strlen(text));
    SC_RELEASE(file);
    return found;
}

static off_t size_of(const char *path) {
    struct stat facts;
    assert_int_equal(stat(path, &facts), 0);
    return facts.st_size;
}

TEST(no_file_holds_an_absolute_path) {
    char *here = getcwd(NULL, 0);
    char *arguments = sc_format(
        "sim %s/outputs/levels/cave.txt --ticks 5 --save outputs/slots/a --record outputs/slots/r", here);
    run_well(&game, arguments);
    assert_true(holds("outputs/slots/a", "./../levels/cave.txt") &&
                holds("outputs/slots/r", "./../levels/cave.txt"));
    assert_false(holds("outputs/slots/a", here) || holds("outputs/slots/r", here));
    free(arguments);
    free(here);

    assert_int_equal(rename("outputs", "elsewhere"), 0);
    run_well(&game, "sim --ticks 9 --load elsewhere/slots/a");
    run_well(&game, "replay elsewhere/slots/r --verify");
}

TEST(an_output_spares_every_level) {
    write_text("outputs/levels/next.txt", CAVE);
    run_well(&game, "sim outputs/levels/cave.txt --ticks 1 --save outputs/c.save");
    assert_refused(&game, "sim --ticks 2 --load outputs/c.save --save outputs/levels/cave.txt",
                   "would be overwritten");
    assert_refused(&game, "sim --ticks 2 --load outputs/c.save --record outputs/levels/next.txt",
                   "would be overwritten");
    assert_int_equal(symlink("levels/cave.txt", "outputs/alias"), 0);
    assert_refused(&game, "sim --ticks 2 --load outputs/c.save --save outputs/alias",
                   "one of the game's files");
    assert_refused(&game, "sim --ticks 2 --load outputs/c.save --save outputs/x --record outputs/./x",
                   "named twice");
    assert_true(holds("outputs/levels/cave.txt", CAVE) && holds("outputs/levels/next.txt", CAVE));

    for (int i = 0; i < 2; i++)
        run_well(&game, "sim outputs/levels/cave.txt --ticks 1 --save outputs/slot.txt");
}

TEST(a_missing_folder_is_found_before_the_first_tick) {
    outcome result = run(&game, "sim outputs/levels/cave.txt --ticks 5 --save outputs/nowhere/a.save");
    assert_int_equal(result.status, 2);
    assert_contains(result.err, "outputs/nowhere/a.save: No such file or directory");
    assert_string_equal(result.out, "");
}

TEST(a_link_stays_a_link) {
    assert_int_equal(symlink("slots/real.save", "outputs/link.save"), 0);
    run_well(&game, "sim outputs/levels/cave.txt --ticks 1 --save outputs/link.save");
    run_well(&game, "sim --ticks 7 --load outputs/link.save --save outputs/link.save");
    struct stat facts;
    assert_true(lstat("outputs/link.save", &facts) == 0 && S_ISLNK(facts.st_mode));
    assert_refused(&game, "sim --ticks 2 --load outputs/slots/real.save", "saved after tick 7");
}

TEST(the_draft_of_a_killed_writer_goes_with_the_next_write) {
    pid_t gone = fork();
    if (gone == 0) _exit(0);
    waitpid(gone, NULL, 0);
    char *abandoned = sc_format("outputs/a.%d.part", gone),
         *in_use = sc_format("outputs/a.%d.part", getppid());
    write_text(abandoned, "half");
    write_text(in_use, "half");
    write_text("outputs/a.my.part", "the user's");
    write_text("outputs/a", "whole");
    assert_true(!sc_file_stamp(abandoned) && sc_file_stamp(in_use) && sc_file_stamp("outputs/a.my.part"));
    free(abandoned);
    free(in_use);
}

static size_t bytes_in_use(void) { return mallinfo2().uordblks + mallinfo2().hblkhd; }

// One entity moves among 2,000 that do not. Its transform is 44 bytes, and theirs are 88,000.
TEST(a_recording_costs_what_changed) {
    sc_world *world = sc_world_create(&(sc_world_desc){0});
    sc_entity walker = sc_spawn_at(world, sc_splat(0));
    for (int i = 0; i < 2000; i++) sc_spawn_at(world, sc_v3((float)i, 1, 2));
    sc_mark_start(world);
    sc_recorder *recorder = sc_recorder_create();
    sc_recorder_cut(recorder, world, &(sc_origin){0});
    sc_error error;
    assert_true(sc_recorder_write(recorder, world, "outputs/r", &error));
    const off_t first_size = size_of("outputs/r");

    size_t memory = 0;
    for (int tick = 1; tick <= 6000; tick++) {
        sc_get(world, walker, sc_transform)->position.x += 1;
        sc_set_command(world, 1, (sc_command){.yaw = (float)(tick - tick % 60) / 60});
        sc_recorder_tick(recorder, world);
        assert_true(sc_recorder_keep_up(recorder, "outputs/r", &error));
        if (tick == 1200) memory = bytes_in_use();
    }
    assert_true(bytes_in_use() <= memory + 4096);
    assert_true(sc_recorder_write(recorder, world, "outputs/r", &error));
    assert_between((double)(size_of("outputs/r") - first_size), 6000 * 5, 6000 * 5 + 100 * 70 + 10 * 1000);
    sc_recorder_destroy(recorder);
    sc_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup(no_file_holds_an_absolute_path, set_up),
        cmocka_unit_test_setup(an_output_spares_every_level, set_up),
        cmocka_unit_test_setup(a_missing_folder_is_found_before_the_first_tick, set_up),
        cmocka_unit_test_setup(a_link_stays_a_link, set_up),
        cmocka_unit_test_setup(the_draft_of_a_killed_writer_goes_with_the_next_write, set_up),
        cmocka_unit_test_setup(a_recording_costs_what_changed, set_up),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
