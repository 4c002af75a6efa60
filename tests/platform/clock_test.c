// The desktop's clock.
#define _POSIX_C_SOURCE 200809L // NOLINT(bugprone-reserved-identifier)
#include "platform/system.h"
#include "support/test.h"

#include <math.h>
#include <pthread.h>
#include <stdatomic.h>
#include <sys/wait.h>
#include <unistd.h>

static atomic_int arrived;

static void *read_together(void *seconds) {
    arrived++;
    while (arrived < 2) continue;
    *(double *)seconds = sc_clock();
    return NULL;
}

// A clock of another epoch is years away, and a thread would sleep until then.
static bool first_readings_agree(void) {
    const double day = 24 * 3600;
    double mine = 0, other = 0;
    pthread_t thread;
    if (pthread_create(&thread, NULL, read_together, &other) != 0) return false;
    read_together(&mine);
    pthread_join(thread, NULL);
    return fabs(sc_clock() - mine) < day && fabs(sc_clock() - other) < day;
}

// Each try takes a process in which the clock has never been read.
TEST(two_threads_may_be_the_first_to_read_it) {
    for (int i = 0; i < 200; i++) {
        int status = -1;
        pid_t child = fork();
        if (child == 0) _exit(!first_readings_agree());
        assert_int_equal(waitpid(child, &status, 0), child);
        assert_int_equal(status, 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(two_threads_may_be_the_first_to_read_it)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
