// scoria-bench: the command line, the turns and the report.
#define _POSIX_C_SOURCE 200809L // NOLINT(bugprone-reserved-identifier)

#include "bench.h"

#include <stdio.h>
#include <string.h>
#include <time.h>

enum { ROUNDS = 3, QUICK_SECONDS = 35 };

struct options {
    bool quick, once, json, no_peer, growth, help;
    char **names; // of the workloads to run; none means all
    int name_count;
};

struct result {
    double scoria, baseline;
    double quality[2]; // by bench_side
    bool peer_ran, quick;
    int turns;
};

static double time_on(clockid_t clock) {
    struct timespec now;
    clock_gettime(clock, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

double bench_thread_time(void) { return time_on(CLOCK_THREAD_CPUTIME_ID); }
double bench_wall_time(void) { return time_on(CLOCK_MONOTONIC); }

static void print_usage(FILE *stream) {
    fputs("usage: scoria-bench [WORKLOAD..] [--quick] [--once] [--json] [--no-peer]\n"
          "       scoria-bench --growth [--json]\n\n"
          "Times Scoria and a peer on the same input. The ratio is the peer's time over Scoria's.\n\n"
          "  --quick    end each workload within 40 s\n"
          "  --once     give each side one turn, not the best of three\n"
          "  --json     print a line of JSON for each workload\n"
          "  --no-peer  run only Scoria, as for profiling\n"
          "  --growth   instead, show what ten times the triangles, bodies and agents cost\n\n"
          "Workloads:",
          stream);
    for (const bench_workload *const *each = bench_workloads; *each; each++)
        fprintf(stream, " %s", (*each)->name);
    fputc('\n', stream);
}

static const bench_workload *workload_named(const char *name) {
    const bench_workload *const *each = bench_workloads;
    while (*each && strcmp((*each)->name, name) != 0) each++;
    return *each;
}

static bool parse(int count, char **arguments, struct options *options, sc_error *error) {
    *options = (struct options){.names = arguments};
    for (int i = 0; i < count; i++) {
        char *argument = arguments[i];
        if (strcmp(argument, "--quick") == 0) {
            options->quick = true;
        } else if (strcmp(argument, "--once") == 0) {
            options->once = true;
        } else if (strcmp(argument, "--growth") == 0) {
            options->growth = true;
        } else if (strcmp(argument, "--json") == 0) {
            options->json = true;
        } else if (strcmp(argument, "--no-peer") == 0) {
            options->no_peer = true;
        } else if (strcmp(argument, "--help") == 0 || strcmp(argument, "-h") == 0) {
            options->help = true;
        } else if (workload_named(argument)) {
            options->names[options->name_count++] = argument;
        } else {
            return sc_fail(error, "there is no %s \"%s\"", argument[0] == '-' ? "option" : "workload",
                           argument);
        }
    }
    return true;
}

static bool measure(const bench_workload *workload, const struct options *options, struct result *best,
                    sc_error *error) {
    double deadline = bench_wall_time() + QUICK_SECONDS;
    *best = (struct result){INFINITY, INFINITY, .peer_ran = workload->baseline && !options->no_peer,
                            .quick = options->quick};
    void *scene = workload->create(options->quick);
    bool good = true;
    for (int round = 0; round < (options->once ? 1 : ROUNDS) && good; round++) {
        double start = bench_wall_time();
        best->scoria = fmin(best->scoria, workload->scoria(scene));
        if (best->peer_ran) best->baseline = fmin(best->baseline, workload->baseline(scene));
        if (round == 0) good = workload->check(scene, best->peer_ran, error);
        best->turns++;
        double now = bench_wall_time();
        if (options->quick && now + (now - start) > deadline) break;
    }
    best->quality[BENCH_SCORIA] = workload->quality.of(scene, BENCH_SCORIA);
    if (best->peer_ran) best->quality[BENCH_PEER] = workload->quality.of(scene, BENCH_PEER);
    workload->destroy(scene);
    return good;
}

static void print_json(const bench_workload *workload, struct result result) {
    printf("{\"workload\": \"%s\", \"unit\": \"%s\", \"scoria\": %.5g, \"peer\": \"%s\", ", workload->name,
           workload->unit, result.scoria, workload->peer);
    if (result.peer_ran) {
        printf("\"baseline\": %.5g, \"ratio\": %.4g", result.baseline, result.baseline / result.scoria);
    } else {
        printf("\"baseline\": null, \"ratio\": null, \"skipped\": true");
    }
    printf(", \"quality_unit\": \"%s\", \"scoria_quality\": %.6g", workload->quality.unit,
           result.quality[BENCH_SCORIA]);
    if (result.peer_ran) printf(", \"baseline_quality\": %.6g", result.quality[BENCH_PEER]);
    printf(", \"goal\": %g, \"turns\": %d, \"quick\": %s", workload->goal, result.turns,
           result.quick ? "true" : "false");
    if (workload->note) printf(", \"note\": \"%s\"", workload->note);
    puts("}");
}

static void print_text(const bench_workload *workload, struct result result) {
    printf("%-10s  scoria %.4g %s (%.6g %s), %s ", workload->name, result.scoria, workload->unit,
           result.quality[BENCH_SCORIA], workload->quality.unit, workload->peer);
    if (!result.peer_ran) {
        puts(workload->baseline ? "skipped" : "skipped: not installed");
        return;
    }
    double ratio = result.baseline / result.scoria;
    printf("%.4g %s (%.6g): ratio %.2f %s the goal of %g", result.baseline, workload->unit,
           result.quality[BENCH_PEER], ratio, ratio >= workload->goal ? "meets" : "MISSES", workload->goal);
    if (workload->note) printf(" (%s)", workload->note);
    putchar('\n');
}

static bool run(const bench_workload *workload, const struct options *options) {
    struct result result;
    sc_error error;
    if (!measure(workload, options, &result, &error)) {
        fprintf(stderr, "scoria-bench: %s: %s\n", workload->name, error.message);
        return false;
    }
    (options->json ? print_json : print_text)(workload, result);
    fflush(stdout);
    return true;
}

int main(int argc, char **argv) {
    struct options options;
    sc_error error;
    if (!parse(argc - 1, argv + 1, &options, &error)) {
        fprintf(stderr, "scoria-bench: %s\n", error.message);
        print_usage(stderr);
        return 2;
    }
    if (options.help) {
        print_usage(stdout);
        return 0;
    }
    if (options.growth) return bench_growth(options.json) ? 0 : 1;
    bool good = true;
    for (int i = 0; i < options.name_count; i++) good &= run(workload_named(options.names[i]), &options);
    for (int i = 0; options.name_count == 0 && bench_workloads[i]; i++)
        good &= run(bench_workloads[i], &options);
    return good ? 0 : 1;
}
