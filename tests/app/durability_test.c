// Whatever goes wrong while a file is being written, the one from before stays whole.
#define _XOPEN_SOURCE 700 // NOLINT(bugprone-reserved-identifier)
#include "app/session/session.h"
#include "app/user/user_files.h"
#include "base/file.h"
#include "import/pack.h"
#include "program.h"
#include "world/save/recording.h"

#include <signal.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

// ---- The linker sends the engine's allocations here.

static uint32_t allocations, failing_allocation; // from 1; 0 for none

static bool fails(void) { return ++allocations == failing_allocation; }

// NOLINTBEGIN(bugprone-reserved-identifier)
void *__real_calloc(size_t count, size_t size), *__wrap_calloc(size_t count, size_t size);
void *__real_realloc(void *memory, size_t size), *__wrap_realloc(void *memory, size_t size);
void *__real_aligned_alloc(size_t alignment, size_t size),
    *__wrap_aligned_alloc(size_t alignment, size_t size);

void *__wrap_calloc(size_t count, size_t size) { return fails() ? NULL : __real_calloc(count, size); }
void *__wrap_realloc(void *memory, size_t size) { return fails() ? NULL : __real_realloc(memory, size); }
void *__wrap_aligned_alloc(size_t alignment, size_t size) {
    return fails() ? NULL : __real_aligned_alloc(alignment, size);
}
// NOLINTEND(bugprone-reserved-identifier)

// ---- Each kind of file

#define KEPT "durable/kept"

static const sc_game game = {.title = "Durable"};
static const sc_origin origin = {.game = "Durable"};
static sc_world *world;

typedef bool writer(sc_error *error);

static bool write_save(sc_error *error) { return sc_save_write(world, &origin, KEPT, error); }
static bool write_progress(sc_error *error) {
    sc_progress_table table = {0};
    sc_merge_progress(&table, &(sc_progress_table){0}, world);
    bool written = sc_write_progress(&table, KEPT, error);
    sc_progress_table_release(&table);
    return written;
}

static bool write_settings(sc_error *error) {
    const sc_settings settings = sc_default_settings();
    sc_action_map map = sc_action_map_create(NULL);
    bool written = sc_write_settings(KEPT, &settings, &map, &game, error);
    sc_action_map_release(&map);
    return written;
}

static bool write_recording(sc_error *error) {
    sc_recorder *recorder = sc_recorder_create();
    sc_recorder_cut(recorder, world, &origin);
    bool written = sc_recorder_write(recorder, world, KEPT, error);
    sc_recorder_destroy(recorder);
    return written;
}

static bool write_pack(sc_error *error) {
    sc_bytes pack = {0};
    sc_pack_file(&pack, "song.ogg", &(sc_bytes){.items = (uint8_t[]){"la la"}, .count = 5});
    bool written = sc_pack_write(&pack, KEPT, error);
    SC_RELEASE(pack);
    return written;
}

static writer *const writers[] = {write_save, write_progress, write_settings, write_recording, write_pack};

// ---- Mishaps

typedef struct mishap {
    uint32_t failing_allocation;
    rlim_t room;   // bytes on the disk, or 0 for any number
    bool is_fatal; // the program is killed at the byte that does not fit
} mishap;

static void die(int signal_number) {
    (void)signal_number;
    raise(SIGKILL);
}

enum { REFUSED_BY_NAME = 7 };

// Writes over an earlier file in a child process, checks that this is still there, and returns how it ended.
static int status_after(writer *write_file, mishap trouble) {
    write_text(KEPT, "as it was");
    fflush(NULL);
    pid_t child = fork();
    if (child == 0) {
        close(STDERR_FILENO);
        setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
        if (trouble.room) setrlimit(RLIMIT_FSIZE, &(struct rlimit){trouble.room, trouble.room});
        signal(SIGXFSZ, trouble.is_fatal ? die : SIG_IGN);
        allocations = 0;
        failing_allocation = trouble.failing_allocation;
        sc_error error;
        _exit(!write_file(&error) && strstr(error.message, KEPT ": ") ? REFUSED_BY_NAME : 0);
    }
    int status;
    waitpid(child, &status, 0);

    sc_bytes contents = {0};
    assert_true(sc_file_read(KEPT, 1 << 20, &contents, &(sc_error){0}));
    assert_string_equal((char *)contents.items, "as it was");
    SC_RELEASE(contents);
    return status;
}

static uint32_t size_written_by(writer *write_file) {
    sc_bytes contents = {0};
    sc_error error;
    assert_true(write_file(&error) && sc_file_read(KEPT, 1 << 20, &contents, &error));
    free(contents.items);
    return contents.count;
}

TEST(a_failed_allocation_loses_nothing) {
    for (size_t i = 0; i < SC_COUNT(writers); i++) {
        size_written_by(writers[i]); // so that buffers which are kept have grown
        allocations = 0;
        assert_true(writers[i](&(sc_error){0}));
        const uint32_t total = allocations;
        assert_true(total > 0);
        for (uint32_t back = 0; back < total;
             back += 1 + back / 3) { // the last ones are the nearest to the file
            int status = status_after(writers[i], (mishap){.failing_allocation = total - back});
            assert_true(WIFSIGNALED(status) && WTERMSIG(status) == SIGABRT);
        }
    }
}

TEST(a_full_disk_or_a_kill_loses_nothing) {
    for (size_t i = 0; i < SC_COUNT(writers); i++) {
        const uint32_t size = size_written_by(writers[i]), rooms[] = {1, size / 2, size - 1};
        for (size_t k = 0; k < SC_COUNT(rooms); k++) {
            int status = status_after(writers[i], (mishap){.room = rooms[k]});
            assert_true(WIFEXITED(status) && WEXITSTATUS(status) == REFUSED_BY_NAME);
            status = status_after(writers[i], (mishap){.room = rooms[k], .is_fatal = true});
            assert_true(WIFSIGNALED(status) && WTERMSIG(status) == SIGKILL);
        }
        assert_int_equal(size_written_by(writers[i]), size); // what a kill left behind is not in the way
    }
}

// ---- A recording that is under way

static enum { NOTHING, CRASH, LOSE_THE_FOLDER } fate;

static void meet_fate(sc_world *playing) {
    if (sc_now(playing) != 200) return;
    if (fate == CRASH) {
        fflush(stdout); // the trace must end with a whole line
        raise(SIGKILL);
    }
    if (fate == LOSE_THE_FOLDER) rename("durable/films", "durable/moved");
}

TEST(a_recording_outlasts_a_crash_and_a_game_its_recording) {
    const sc_game fated = {.title = "Fated", .systems = SC_SYSTEMS({.run = meet_fate})};
    write_level("durable/level.gltf", "{'name': 'Player', 'extras': {'player': 1}}");
    assert_true(sc_folder_create("durable/films", &(sc_error){0}));
    fate = CRASH;
    assert_int_equal(run(&fated, "sim durable/level.gltf --ticks 300 --record durable/films/crash").status,
                     -1);
    fate = LOSE_THE_FOLDER;
    outcome result =
        run(&fated, "sim durable/level.gltf --ticks 300 --record durable/films/lost --save durable/save");
    assert_contains(result.err, "durable/films/lost: No such file or directory; the recording ends here");
    assert_true(result.status == 2 && value_at(result, 300, "hash") && sc_file_stamp("durable/save"));

    fate = NOTHING;
    result = run_well(&fated, "replay durable/moved/crash --verify");
    assert_contains(result.out, "plays as recorded, for all 180 ticks");
    assert_contains(result.err, "durable/moved/crash was never finished");
}

static int set_up(void **state) {
    (void)state;
    world = sc_create_game_world(&game, NULL, 1);
    sc_set_progress(world, "gold", 12);
    return system("rm -rf durable && mkdir durable"); // NOLINT(cert-env33-c)
}

static int tear_down(void **state) {
    (void)state;
    sc_world_destroy(world);
    return 0;
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_failed_allocation_loses_nothing),
        cmocka_unit_test(a_full_disk_or_a_kill_loses_nothing),
        cmocka_unit_test(a_recording_outlasts_a_crash_and_a_game_its_recording),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
