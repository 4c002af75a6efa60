// Eight players on a bad link, who join, leave, drop out and change level at random, must end on one hash.
//
//     net_soak_test [MINUTES [SEED]]
#include "network.h"

#include <stdio.h>

static double minutes = 1;
static uint64_t seed = 1;

static sc_net_desc desc_for(uint32_t number, uint32_t last_tick) {
    return (sc_net_desc){
        .local_players = 1, .start_with = 1, .last_tick = last_tick, .observed = number % 4 == 0};
}

static void make_trouble(machine *self, uint32_t last_tick) {
    const uint32_t number = (uint32_t)(self - network.machines), choice = sc_random_below(&network.random, 5);
    if (!self->net || status_of(self)->phase == SC_NET_ENDED) {
        switch_on(number, desc_for(number, last_tick));
    } else if (self->is_cut_off || self->is_asleep) {
        self->is_cut_off = self->is_asleep = false;
    } else if (choice == 0 || self == network.host) {
        const bool loads = sc_random_chance(&network.random, 0.25f);
        sc_input_add_message(&self->extra, &gift_type, &(struct gift){.level = !loads, .loads = loads});
    } else if (choice == 1) {
        switch_off(self);
    } else {
        self->is_cut_off = choice == 2;
        self->is_asleep = choice == 3;
        self->port += choice == 4;
    }
}

static bool is_in_trouble(const machine *self) {
    return !self->net || status_of(self)->phase == SC_NET_ENDED || self->is_cut_off || self->is_asleep;
}

TEST(all_end_on_one_hash) {
    enum { CALM_SECONDS = 25 }; // at the end, for the seats of those who vanished to be given up
    const uint32_t last_tick = (uint32_t)(minutes * 60 * SC_TICKS_PER_SECOND);
    uint32_t troubles = 0, repairs = 0;
    begin_network(seed, 0.05, 0.08f);
    for (uint32_t i = 0; i < SC_MOST_PLAYERS; i++) switch_on(i, desc_for(i, last_tick));
    while (sc_now(network.host->world) < last_tick - 2 * SC_TICKS_PER_SECOND) {
        run_for(1);
        const bool is_calm = sc_now(network.host->world) > last_tick - CALM_SECONDS * SC_TICKS_PER_SECOND;
        for (machine *self = network.machines; self < network.machines + SC_MOST_PLAYERS; self++) {
            if (self->net) repairs += status_of(self)->statistics.repairs;
            const float chance = is_in_trouble(self) ? (is_calm ? 1 : 0.2f) : (is_calm ? 0 : 0.04f);
            if (!sc_random_chance(&network.random, chance)) continue;
            make_trouble(self, last_tick);
            troubles++;
        }
    }
    run_for(5);

    assert_int_equal(repairs + network.disagreements, 0);
    assert_true(network.host->levels_loaded > 0 && network.host->observed == last_tick);
    assert_near(network.now, minutes * 60 + 3, 2 + minutes * 60 * 0.003); // the host never had to wait
    assert_int_equal(sc_count(network.host->world, &sc_player_type), SC_MOST_PLAYERS);
    for (const machine *self = network.machines; self < network.machines + SC_MOST_PLAYERS; self++) {
        assert_true(sc_net_is_finished(self->net));
        assert_int_equal(sc_world_hash(self->world), network.hashes.items[last_tick]);
    }
    printf("%u ticks, %u troubles, %u levels\n", last_tick, troubles, network.host->levels_loaded);
    end_network();
}

int main(int argc, char **argv) {
    if (argc > 1) minutes = strtod(argv[1], NULL);
    if (argc > 2) seed = strtoull(argv[2], NULL, 10);
    const struct CMUnitTest tests[] = {cmocka_unit_test(all_end_on_one_hash)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
