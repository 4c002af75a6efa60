// Playing together from the command line, over UDP on the loopback address; and the sync test.
#define _XOPEN_SOURCE 700 // NOLINT(bugprone-reserved-identifier)
#include "app/session/online.h"
#include "base/file.h"
#include "base/text.h"
#include "loopback.h"
#include "platform/system.h"
#include "program.h"

#include <sys/wait.h>
#include <unistd.h>

struct shout {
    sc_name words;
};
SC_TYPE(shout, "A message with a text that no other machine has yet", SC_FIELD(words, "Any"));

static const sc_game together = {.title = "Together", .max_players = 4, .events = SC_TYPES(&shout_type)};

// The first level has one player, who walks into its exit.
static void write_levels(void) {
    sc_folder_create("online", &(sc_error){0});
    write_level("online/first.gltf", "{'name': 'Player', 'extras': {'player': true}}",
                "{'name': 'Exit', 'translation': [0, 1, -2], 'scale': [0.4, 1, 0.4], "
                "'extras': {'exit.level': 'second.gltf', 'exit.spawn': 'Gate'}}");
    write_level("online/second.gltf", "{'name': 'Player', 'extras': {'player': true}}",
                "{'name': 'Gate', 'translation': [30, 0, 0]}");
}

TEST(two_programs_play_the_game_that_one_plays_from_both_scripts) {
    write_levels();
#define SHOUT "\"events\": [{\"type\": \"shout\", \"words\": \"Over here\"}]"
    write_text("online/1.jsonl", "{\"tick\": 1, \"move\": [0, 1], \"yaw\": 0, \"pitch\": -9}");
    write_text("online/2.jsonl",
               "{\"tick\": 1, \"move\": [1, 0]}\n{\"tick\": 40, \"jump\": true, " SHOUT "}");
    write_text("online/both.jsonl", "{\"tick\": 1, \"move\": [0, 1], \"yaw\": 0, \"pitch\": -9}\n"
                                    "{\"tick\": 1, \"player\": 2, \"move\": [1, 0]}\n"
                                    "{\"tick\": 40, \"player\": 2, \"jump\": true, " SHOUT "}");
#define SIM "sim online/first.gltf --ticks 50 --watch Player "
    const outcome alone = run_well(&together, SIM "--players 2 --input online/both.jsonl");
    assert_near(number_at(alone, 50, "entities/Player#2/transform/position/0"), 30, 5);
    assert_contains(alone.out, "Over here");
    char *right = sc_format("%s", alone.out), line[256];

    const char *address = free_address();
    const pid_t host = fork();
    if (host == 0) {
        snprintf(line, sizeof line, SIM "--input online/1.jsonl --players 2 --host %s", address);
        const outcome hosted = run(&together, line);
        _exit(hosted.status == 0 && strcmp(hosted.out, right) == 0 ? 0 : 1);
    }
    snprintf(line, sizeof line, SIM "--input online/2.jsonl --record online/guest.replay --lag 40 --join %s",
             address);
    assert_string_equal(run_well(&together, line).out, right);
    int status;
    waitpid(host, &status, 0);
    assert_int_equal(status, 0);
    assert_contains(run_well(&together, "replay online/guest.replay --verify").out, "for all 50 ticks");
    free(right);
}

// ---- Two playthroughs in this process

static void ignore_level(void *context, const sc_error *problem) { (void)context, (void)problem; }
static void stand_still(void *context, sc_tick_input *inputs) { (void)context, (void)inputs; }

static void open_run(sc_playthrough *run, const sc_options *options, const char *progress) {
    sc_error error;
    assert_true(sc_playthrough_open(run, &together, options, &error));
    sc_set_progress(run->session.world, progress, 1);
    run->hooks = (sc_online_hooks){.take_input = stand_still, .show_level = ignore_level};
    assert_true(sc_playthrough_begin(run, &error));
}

// Time goes ten times as fast as it does.
static void play_until_settled(sc_playthrough *host, sc_playthrough *guest) {
    for (int frame = 0; sc_net_status_of(guest->net)->phase != SC_NET_ENDED; frame++) {
        if (sc_find_player(guest->session.world, 2).generation) return;
        assert_true(frame < 1000);
        sc_sleep_until(sc_clock() + 0.001);
        sc_net_update(host->net, 10 * sc_clock());
        sc_net_update(guest->net, 10 * sc_clock());
    }
}

TEST(a_guest_plays_with_the_hosts_progress_and_gets_its_own_game_back) {
    write_levels();
    const char *address = free_address();
    const sc_options hosting = {.file = "online/first.gltf", .host = address};
    const sc_options joining = {.file = "online/first.gltf", .join = address};
    sc_playthrough host, guest;
    open_run(&host, &hosting, "the host's");
    open_run(&guest, &joining, "the guest's");
    const uint64_t own_hash = sc_world_hash(guest.session.world);
    play_until_settled(&host, &guest);
    assert_near(sc_progress_of(guest.session.world, "the host's"), 1, 0);
    assert_near(sc_progress_of(guest.session.world, "the guest's"), 0, 0);
    assert_int_equal(sc_world_hash(sc_own_session(&guest)->world), own_hash);
    sc_go_offline(&guest);
    assert_int_equal(sc_world_hash(guest.session.world), own_hash);
    sc_playthrough_close(&guest);

    const sc_options astray = {.file = "online/second.gltf", .join = address};
    open_run(&guest, &astray, "the guest's");
    play_until_settled(&host, &guest);
    assert_contains(sc_net_status_of(guest.net)->reason.message,
                    "plays the level first.gltf, and this is second.gltf");
    sc_playthrough_close(&guest);

    sc_go_offline(&host);
    sc_playthrough_tick(&host, &(sc_tick_input){0});
    assert_int_equal(sc_count(host.session.world, &sc_player_type), 1);
    sc_playthrough_close(&host);
}

// Updates the guest, and the host unless it is NULL, until `watched` has run the tick and it is final.
static void play_to(sc_playthrough *host, sc_playthrough *guest, const sc_playthrough *watched,
                    uint32_t tick) {
    const double deadline = sc_clock() + 30;
    while (SC_MIN(sc_now(watched->session.world), sc_net_status_of(watched->net)->final_tick) < tick) {
        assert_true(sc_clock() < deadline);
        sc_sleep_until(sc_clock() + SC_TICK / 4);
        if (host) sc_net_update(host->net, sc_clock());
        sc_net_update(guest->net, sc_clock());
    }
}

TEST(a_thread_serves_the_guests_while_the_host_runs_no_frame) {
    write_levels();
    const char *address = free_address();
    const sc_options hosting = {.file = "online/first.gltf", .host = address, .players = 2};
    const sc_options joining = {.file = "online/first.gltf", .join = address};
    sc_playthrough host, guest;
    open_run(&host, &hosting, "the host's");
    open_run(&guest, &joining, "the guest's");
    play_to(&host, &guest, &guest, 5);
    const uint32_t stalled_at = sc_now(host.session.world);
    play_to(NULL, &guest, &guest, stalled_at + 45);
    play_to(&host, &guest, &host, stalled_at + 65);
    assert_int_equal(sc_net_status_of(guest.net)->statistics.repairs, 0);
    assert_int_equal(sc_count(host.session.world, &sc_player_type), 2);
    sc_playthrough_close(&guest);
    sc_playthrough_close(&host);
}

TEST(options_that_make_no_sense_are_refused) {
    write_levels();
    assert_refused(&(sc_game){0}, SIM "--join 127.0.0.1:1", "set max_players");
    assert_refused(&together, SIM "--join 7777", "expected an address such as");
    assert_refused(&together, SIM "--host 127.0.0.1:99999", "expected a port");
    assert_refused(&together, SIM "--players 5", "the game is for at most 4");
    assert_refused(&together, SIM "--seat 2", "are for an online game");
    assert_refused(&together, SIM "--loss 101", "from 0 to 100");
}

// ---- The sync test

static void count_in_a_static(sc_world *world) {
    static int32_t runs;
    if (sc_now(world) >= 20) sc_get(world, sc_find_player(world, 1), sc_character)->speed = (float)++runs;
}

TEST(the_sync_test_names_the_tick_and_the_field_of_a_static) {
    write_levels();
    write_text("online/1.jsonl", "{\"tick\": 1, \"move\": [0, 1], \"yaw\": 0}");
    char *right = sc_format("%s", run_well(&together, SIM "--input online/1.jsonl").out);
    assert_string_equal(run_well(&together, SIM "--input online/1.jsonl --sync-test").out, right);
    free(right);

    const outcome result =
        run(&(sc_game){.systems = SC_SYSTEMS({.run = count_in_a_static})}, SIM "--sync-test");
    assert_int_equal(result.status, 1);
    assert_contains(result.err, "tick 20 gives another result");
    assert_contains(result.err, "Player: character.speed");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(two_programs_play_the_game_that_one_plays_from_both_scripts),
        cmocka_unit_test(a_guest_plays_with_the_hosts_progress_and_gets_its_own_game_back),
        cmocka_unit_test(a_thread_serves_the_guests_while_the_host_runs_no_frame),
        cmocka_unit_test(options_that_make_no_sense_are_refused),
        cmocka_unit_test(the_sync_test_names_the_tick_and_the_field_of_a_static),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
