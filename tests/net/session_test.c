// Online sessions on a simulated network.
#include "network.h"

#include "net/link.h"

#define HOST(...) ((sc_net_desc){.local_players = 1, .observed = true, __VA_ARGS__})
#define GUEST HOST(.seat = 0)

static machine *host, *guest;

static void begin_pair(double delay, float loss) {
    begin_network(1, delay, loss);
    host = switch_on(0, HOST(.start_with = 2));
    guest = switch_on(1, GUEST);
    run_for(3);
    assert_int_equal(status_of(guest)->phase, SC_NET_PLAYING);
}

static void end_in_agreement(void) {
    assert_int_equal(network.disagreements, 0);
    end_network();
}

static void stand_still(machine *self, uint32_t tick, sc_player_input *input) {
    (void)self, (void)tick, (void)input;
}

static void send_gift(machine *from, struct gift gift) {
    sc_input_add_message(&from->extra, &gift_type, &gift);
}

static uint32_t member_count(const machine *self) {
    uint32_t count;
    sc_net_members(self->net, &count);
    return count;
}

// ---- Playing

static void tap_by_script(machine *self, uint32_t tick, sc_player_input *input) {
    (void)self;
    if (tick % (uint32_t)(2 + input->player) == 0) sc_input_set_control(input, "jump", 1);
    if (tick % (uint32_t)(2 + input->player) == 1) sc_input_set_control(input, "jump", 0);
}

TEST(scripts_lose_no_input_through_an_outage) {
    begin_network(2, 0.05, 0.2f);
    for (uint32_t i = 0; i < 3; i++)
        switch_on(i, HOST(.start_with = 3, .seat = (int32_t)i + 1, .scripted = true, .last_tick = 300))
            ->play = tap_by_script;
    run_for(3);
    network.machines[2].is_cut_off = true;
    run_for(4);
    network.machines[2].is_cut_off = false;
    run_for(6);
    for (machine *self = network.machines; self < network.machines + 3; self++) {
        assert_true(sc_net_is_finished(self->net));
        assert_int_equal(self->observed, 300);
        for (int32_t player = 1; player <= 3; player++)
            assert_int_equal(pawn_of(self, player)->presses, 300 / (2 + player));
    }
    end_in_agreement();
}

TEST(clocks_and_input_delay_adapt) {
    const double delays[] = {0.002, 0.075, 0.3};
    const uint32_t input_delays[][2] = {{0, 1}, {2, 3}, {3, 3}};
    for (size_t i = 0; i < SC_COUNT(delays); i++) {
        begin_pair(delays[i], 0.05f);
        network.jitter = delays[i] / 10;
        run_for(8);
        assert_in_range(status_of(guest)->input_delay, input_delays[i][0], input_delays[i][1]);
        assert_near(sc_net_self(guest->net)->ping, 2000 * delays[i] + 16, 16 + 200 * delays[i]);
        const double lead = (double)sc_now(guest->world) - sc_now(host->world);
        assert_between(lead, delays[i] > 0.2 ? 3 : -2, delays[i] > 0.2 ? 9 : 2);

        const uint32_t before = sc_now(guest->world);
        run_for(2);
        assert_near(sc_now(guest->world) - before, 120, 3);
        end_in_agreement();
    }
}

TEST(the_view_turns_before_the_input_delay_has_passed) {
    begin_pair(0.1, 0);
    guest->play = stand_still;
    run_for(3);
    const float yaw = sc_command_of(guest->world, 2).yaw;
    guest->extra.turn.x = 30;
    while (guest->extra.turn.x != 0) run_for(0.001);
    assert_near(sc_command_of(guest->world, 2).yaw, yaw, 0);
    assert_near(sc_net_latest_command(guest->net, 2).yaw, remainderf(yaw + 30, 360), 1e-4);
    end_in_agreement();
}

static void walk_on(machine *self, uint32_t tick, sc_player_input *input) {
    (void)self, (void)tick;
    input->fields = SC_INPUT_MOVE;
    input->command.move.y = 1;
}

TEST(a_sleeping_guest_freezes_nobody_and_loses_no_message) {
    begin_pair(0.04, 0.05f);
    guest->play = walk_on;
    run_for(1);
    guest->is_cut_off = true;
    send_gift(guest, (struct gift){0});
    const uint32_t before = sc_now(host->world);
    run_for(5);
    assert_near(sc_now(host->world) - before, 300, 2);
    assert_near(sc_command_of(host->world, 2).move.y, 0, 0);
    assert_int_equal(sc_net_members(host->net, &(uint32_t){0})[1].presence, SC_MEMBER_SILENT);

    guest->is_cut_off = false;
    run_for(2);
    assert_near(sc_now(guest->world), sc_now(host->world), 3);
    assert_near(sc_command_of(host->world, 2).move.y, 1, 0);
    assert_int_equal(pawn_of(host, 2)->gifts, 1);
    assert_int_equal(pawn_of(host, 2)->departures, 0);
    end_in_agreement();
}

TEST(a_host_that_stalls_between_frames_or_in_a_tick_freezes_nobody) {
    for (int in_a_tick = 0; in_a_tick < 2; in_a_tick++) {
        begin_pair(0.04, 0.05f);
        host->play = walk_on;
        machine *leaver = switch_on(2, GUEST);
        run_for(2);
        switch_off(leaver);
        machine *late = switch_on(3, GUEST);
        send_gift(guest, (struct gift){0});
        const uint32_t before = sc_now(guest->world);
        const double began = network.now;
        host->is_asleep = !in_a_tick;
        host->hitch = in_a_tick ? 12 : 0;
        run_for(in_a_tick ? 2 * SC_TICK : 12);
        assert_near(sc_now(guest->world) - before, 60 * (network.now - began), 5);
        assert_near(sc_command_of(guest->world, 1).move.y, 0, 0);

        host->is_asleep = false;
        run_for(3);
        assert_near(sc_now(host->world), sc_now(guest->world), 3);
        assert_near(sc_now(late->world), sc_now(guest->world), 3);
        assert_near(sc_command_of(guest->world, 1).move.y, 1, 0);
        assert_int_equal(pawn_of(host, 2)->gifts, 1);
        assert_int_equal(pawn_of(host, 1)->departures + pawn_of(host, 2)->departures, 0);
        assert_int_equal(guest->observed, guest->last_observed);
        end_in_agreement();
    }
}

TEST(the_game_waits_while_every_machine_is_loading) {
    begin_pair(0.02, 0);
    const uint32_t before = sc_now(host->world);
    host->is_asleep = guest->is_asleep = true;
    run_for(5);
    host->is_asleep = guest->is_asleep = false;
    run_for(1);
    assert_between(sc_now(host->world) - before, 60, 120);
    assert_near(sc_now(guest->world), sc_now(host->world), 3);
    end_in_agreement();
}

TEST(only_the_hosts_players_can_ask_for_a_slot) {
    begin_pair(0.02, 0.05f);
    for (int by_host = 0; by_host < 2; by_host++) {
        sc_input_add_message(&(by_host ? host : guest)->extra, &sc_slot_request_type,
                             &(sc_slot_request){.load = true});
        run_for(1);
        assert_int_equal(pawn_of(guest, 1)->gifts, by_host ? 1000 : 0);
    }
    assert_contains(sc_world_warnings(guest->world)->items[0].message, "cannot send `slot_request`");
    end_in_agreement();
}

TEST(levels_and_endings_wait_until_they_are_final) {
    begin_pair(0.1, 0.05f);
    send_gift(guest, (struct gift){.level = true});
    run_for(2);
    assert_int_equal(host->levels_loaded, 1);
    assert_int_equal(guest->levels_loaded, 1);

    send_gift(guest, (struct gift){.wins = true});
    while (sc_state_of(guest->world) != SC_STATE_WON) run_for(0.001);
    sc_net_settle(guest->net);
    assert_int_equal(sc_state_of(guest->world), SC_STATE_WON);
    end_in_agreement();
}

// A third player's ending comes to light in the middle of a rollback, where few ticks have a snapshot.
TEST(an_ending_among_the_ticks_that_run_again_waits_too) {
    for (uint64_t seed = 1; seed <= 12; seed++) {
        begin_network(seed, 0.1, 0.2f);
        for (uint32_t i = 0; i < 3; i++) switch_on(i, (sc_net_desc){.local_players = 1, .start_with = 3});
        run_for(4);
        send_gift(&network.machines[seed % 3], (struct gift){.wins = true});
        run_for(2);
        for (machine *self = network.machines; self < network.machines + 3; self++) {
            sc_net_settle(self->net);
            assert_int_equal(sc_state_of(self->world), SC_STATE_WON);
            assert_int_equal(pawn_of(self, seat_of(&network.machines[seed % 3]))->gifts, 1);
            assert_int_equal(status_of(self)->statistics.repairs, 0);
        }
        end_in_agreement();
    }
}

TEST(a_slot_that_the_host_loads_reaches_everyone_in_the_same_tick) {
    begin_pair(0.05, 0.1f);
    machine *unobserved = switch_on(2, (sc_net_desc){.local_players = 1});
    run_for(2);
    send_gift(guest, (struct gift){.loads = true});
    run_for(2);
    assert_int_equal(pawn_of(guest, 1)->gifts, 1000);
    assert_int_equal(pawn_of(unobserved, 1)->gifts, 1000);
    assert_int_equal(guest->observed, guest->last_observed);
    assert_int_equal(status_of(guest)->statistics.repairs + status_of(unobserved)->statistics.repairs, 0);
    assert_near(sc_now(guest->world), sc_now(host->world), 3);
    end_in_agreement();
}

// ---- Coming and going

TEST(late_guests_spectators_and_several_at_one_machine) {
    begin_pair(0.03, 0.1f);
    send_gift(host, (struct gift){.level = true});
    run_for(1);
    machine *sofa = switch_on(2, (sc_net_desc){.local_players = 2, .observed = true, .name = "So\nfa\xFF"});
    machine *watcher = switch_on(3, (sc_net_desc){.observed = true});
    run_for(3);
    assert_string_equal(watcher->level, "b");
    assert_int_equal(sc_count(watcher->world, &sc_player_type), 4);
    assert_int_equal(pawn_of(watcher, 4)->joins, 1);
    assert_string_equal(sc_net_self(sofa->net)->name, "So?fa?");

    sc_net_want_seats(sofa->net, 1);
    sc_net_want_seats(host->net, 2);
    switch_off(guest);
    run_for(11);
    assert_int_equal(member_count(watcher), 3);
    assert_int_equal(pawn_of(watcher, 2)->departures, 1);
    assert_int_equal(pawn_of(watcher, 4)->departures, 1);
    assert_int_equal(pawn_of(watcher, 5)->joins, 1);
    end_in_agreement();
}

TEST(a_guest_gets_its_player_back_after_an_outage_or_from_another_address) {
    begin_pair(0.03, 0.05f);
    guest->port++;
    run_for(2);
    assert_int_equal(status_of(guest)->phase, SC_NET_PLAYING);
    assert_int_equal(pawn_of(guest, 2)->departures, 0);

    guest->is_cut_off = true;
    run_for(12);
    assert_int_equal(pawn_of(host, 2)->departures, 1);
    machine *third = switch_on(2, GUEST);
    run_for(1);
    guest->is_cut_off = false;
    run_for(2);
    assert_int_equal(seat_of(third), 3);
    assert_int_equal(seat_of(guest), 2);
    assert_int_equal(pawn_of(third, 2)->joins, 2);
    end_in_agreement();
}

TEST(the_game_goes_on_when_the_host_is_replaced) {
    begin_network(3, 0.04, 0.05f);
    network.replaces_host = true;
    for (uint32_t i = 0; i < 4; i++) switch_on(i, HOST(.start_with = 4, .seat = (int32_t)i + 1));
    run_for(3);
    switch_off(network.host);
    run_for(0.5);
    network.host = &network.machines[2];
    network.hashes.count =
        SC_MIN(network.host->last_observed + 1, network.hashes.count); // others were further
    run_for(0.1);
    network.hashes.count = SC_MIN(network.host->last_observed + 1, network.hashes.count);
    network.disagreements = 0;
    run_for(3);
    for (machine *self = network.machines + 1; self < network.machines + 4; self++) {
        assert_int_equal(status_of(self)->phase, SC_NET_PLAYING);
        assert_true(status_of(self)->is_borrowed && sc_now(self->world) > 300);
        assert_int_equal(seat_of(self), self - network.machines + 1);
        assert_int_equal(member_count(self), 3);
        assert_int_equal(pawn_of(self, 1)->departures, 1);
        assert_int_equal(pawn_of(self, 2)->departures, 0);
    }
    end_in_agreement();
}

TEST(a_guest_is_told_when_the_host_has_gone) {
    begin_pair(0.01, 0);
    switch_off(host);
    run_for(0.1);
    assert_contains(status_of(guest)->reason.message, "the host has left");
    guest = switch_on(1, GUEST);
    run_for(9.5);
    assert_int_equal(status_of(guest)->phase, SC_NET_CONNECTING);
    run_for(1);
    assert_contains(status_of(guest)->reason.message, "does not answer");
    end_in_agreement();
}

static void expect_refusal(machine *refused, const char *reason) {
    run_for(2);
    assert_int_equal(status_of(refused)->phase, SC_NET_ENDED);
    assert_contains(status_of(refused)->reason.message, reason);
}

TEST(a_refusal_says_why) {
    begin_network(4, 0.02, 0.1f);
    host = switch_on(0, HOST(.start_with = 1, .max_players = 3, .version = "1.1"));
    expect_refusal(switch_on(1, HOST(.game_id = "chess")), "it plays \"pawns\", and this is \"chess\"");
    expect_refusal(switch_on(1, HOST(.version = "1.0")), "version \"1.1\" of the game, and this is \"1.0\"");
    expect_refusal(switch_on(1, HOST(.version = "1.1", .seat = 1)), "seat 1 is taken");
    expect_refusal(switch_on(1, HOST(.version = "1.1", .seat = 4)), "no seat 4");
    expect_refusal(switch_on(1, (sc_net_desc){.version = "1.1", .local_players = 3}), "full");
    switch_on(1, HOST(.version = "1.1"))->has_other_level = true;
    expect_refusal(&network.machines[1], "another version of this level");
    assert_null(pawn_of(host, 2));
    end_in_agreement();
}

TEST(a_guest_that_diverges_is_put_right_and_told_where) {
    begin_pair(0.05, 0.05f);
    const uint32_t wrong_at = guest->last_observed + 1;
    guest->fault = 7;
    run_for(2);
    assert_int_equal(status_of(guest)->statistics.repairs, 1);
    const char *report = sc_world_warnings(guest->world)->items[0].message;
    assert_contains(report, "pawn.presses");
    char *rest;
    const unsigned long after = strtoul(strstr(report, "ticks ") + strlen("ticks "), &rest, 10);
    assert_in_range(wrong_at, after + 1, strtoul(rest + strlen(" and "), NULL, 10));

    network.hashes.count = network.disagreements = 0;
    run_for(2);
    assert_int_equal(status_of(guest)->statistics.repairs, 1);
    end_in_agreement();
}

// ---- Strangers and liars

TEST(a_stranger_gets_no_more_than_it_sent_and_changes_nothing) {
    begin_pair(0.01, 0);
    machine *stranger = &network.machines[5];
    sc_random random = sc_random_seeded(5);
    network.delay = network.jitter = network.doubling = 0;
    for (int i = 0; i < 600; i++) {
        uint64_t words[8];
        for (size_t k = 0; k < SC_COUNT(words); k++) words[k] = sc_random_bits(&random);
        *(uint8_t *)words = (uint8_t)(SC_PACKET_HELLO + i % 6);
        const size_t size = 1 + sc_random_below(&random, sizeof words);
        deliver(host, address_of(stranger), words, size);
        deliver(host, address_of(guest), words, size);
        deliver(guest, address_of(host), words, size);
        const uint64_t before = stranger->bytes_received;
        run_for(2 * SC_TICK);
        assert_true(stranger->bytes_received - before <= size);
    }
    assert_int_equal(member_count(host), 2);
    assert_int_equal(status_of(guest)->phase, SC_NET_PLAYING);
    assert_int_equal(guest->observed, guest->last_observed);
    end_in_agreement();
}

TEST(a_guest_speaks_only_for_its_own_player) {
    begin_pair(0.01, 0);
    send_gift(guest, (struct gift){.player = 1});
    sc_input_add_message(&guest->extra, &sc_join_request_type,
                         &(sc_join_request){.player = 1, .leaves = true});
    sc_input_add_message(&guest->extra, &sc_depart_type, &(sc_depart){sc_find_player(guest->world, 1), 1});
    run_for(1);
    assert_int_equal(pawn_of(host, 1)->gifts + pawn_of(host, 1)->departures, 0);
    assert_int_equal(pawn_of(host, 2)->gifts, 1);
    assert_contains(sc_world_warnings(guest->world)->items[0].message, "cannot send `join_request`");

    for (const double end = network.now + 5; network.now < end; run_for(SC_TICK)) {
        for (int i = 0; i < 100; i++) send_gift(guest, (struct gift){0});
    }
    assert_in_range(pawn_of(host, 2)->gifts, 1000, (4 + 5) * 4096 / 17); // each takes 17 bytes
    end_in_agreement();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(scripts_lose_no_input_through_an_outage),
        cmocka_unit_test(clocks_and_input_delay_adapt),
        cmocka_unit_test(the_view_turns_before_the_input_delay_has_passed),
        cmocka_unit_test(a_sleeping_guest_freezes_nobody_and_loses_no_message),
        cmocka_unit_test(a_host_that_stalls_between_frames_or_in_a_tick_freezes_nobody),
        cmocka_unit_test(the_game_waits_while_every_machine_is_loading),
        cmocka_unit_test(only_the_hosts_players_can_ask_for_a_slot),
        cmocka_unit_test(levels_and_endings_wait_until_they_are_final),
        cmocka_unit_test(an_ending_among_the_ticks_that_run_again_waits_too),
        cmocka_unit_test(a_slot_that_the_host_loads_reaches_everyone_in_the_same_tick),
        cmocka_unit_test(late_guests_spectators_and_several_at_one_machine),
        cmocka_unit_test(a_guest_gets_its_player_back_after_an_outage_or_from_another_address),
        cmocka_unit_test(the_game_goes_on_when_the_host_is_replaced),
        cmocka_unit_test(a_guest_is_told_when_the_host_has_gone),
        cmocka_unit_test(a_refusal_says_why),
        cmocka_unit_test(a_guest_that_diverges_is_put_right_and_told_where),
        cmocka_unit_test(a_stranger_gets_no_more_than_it_sent_and_changes_nothing),
        cmocka_unit_test(a_guest_speaks_only_for_its_own_player),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
