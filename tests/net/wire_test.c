// The small pieces of the protocol, and a link's stream of messages.
#include "net/link.h"
#include "support/test.h"

// The example of the paper's appendix, and the first of the reference's test vectors.
TEST(siphash_gives_the_published_values) {
    const uint64_t key[2] = {0x0706050403020100u, 0x0F0E0D0C0B0A0908u};
    const uint8_t bytes[] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14};
    assert_int_equal(sc_siphash(key, bytes, sizeof bytes), 0xA129CA6149BE45E5u);
    assert_int_equal(sc_siphash(key, bytes, 0), 0x726FDB47DD0E0E31u);
}

TEST(changed_runs_turn_any_bytes_into_any_others) {
    sc_random random = sc_random_seeded(1);
    sc_bytes before = {0}, after = {0}, theirs = {0}, runs = {0};
    for (int round = 0; round < 2000; round++) {
        after.count = runs.count = 0;
        for (uint32_t i = 0, size = sc_random_below(&random, 300); i < size; i++) {
            bool stays = i < before.count && sc_random_chance(&random, 0.8f);
            SC_PUSH(after, stays ? before.items[i] : (uint8_t)sc_random_below(&random, 3));
        }
        sc_write_changed_runs(&runs, &before, &after);
        sc_reader in = sc_reader_of(&runs);
        sc_read_changed_runs(&in, &theirs, 300);
        assert_true(!in.failed && !in.left && theirs.count == after.count);
        assert_memory_equal(theirs.items, after.items, after.count);
        SC_SWAP(before, after);
    }
    SC_RELEASE(before), SC_RELEASE(after), SC_RELEASE(theirs), SC_RELEASE(runs);
}

TEST(a_peers_text_is_printable_and_whole_characters) {
    static const char *const cases[][2] = {
        {"Zoë 🙂", "Zoë 🙂"},   {"a\x1B[2J\x7F", "a?[2J?"},  {"\xC2\x9B|\xC0\xAF", "??|??"},
        {"\xED\xA0\x80\xE2", "????"}, {"123456789€", "123456789"}, {"\xF8\x90\x80\x80", "????"},
    };
    for (size_t i = 0; i < SC_COUNT(cases); i++) {
        char copy[12];
        sc_copy_peer_text(copy, sizeof copy, cases[i][0]);
        assert_string_equal(copy, cases[i][1]);
    }
}

// Loses a third of the datagrams, and hands the rest straight to the other end.
typedef struct wire {
    sc_transport transport;
    sc_net_link *other;
    sc_random random;
    const double *now;
} wire;

static void pass_on(sc_transport *transport, const sc_net_address *to, const void *bytes, size_t size) {
    (void)to;
    wire *self = (wire *)transport;
    const size_t prefix = 1 + sizeof(uint64_t);
    if (!sc_random_chance(&self->random, 0.33f))
        sc_link_receive(self->other, (sc_reader){(const uint8_t *)bytes + prefix, size - prefix, false},
                        *self->now);
}

static void make_message(sc_bytes *message, uint32_t number) {
    message->count = 0;
    for (uint32_t i = 0; i < (number % 5000 == 1 ? 200000 : number % 7); i++)
        SC_PUSH(*message, (uint8_t)(number + i / 3));
}

TEST(messages_arrive_once_and_in_order_past_the_wrapping_of_numbers) {
    enum { MESSAGES = 70000 };
    double now = 0;
    sc_net_link ends[2] = {0};
    wire there = {{.send = pass_on}, &ends[1], sc_random_seeded(1), &now};
    wire back = {{.send = pass_on}, &ends[0], sc_random_seeded(2), &now};
    sc_bytes message = {0};
    for (uint32_t sent = 0, received = 0; received < MESSAGES; now += 0.02) {
        assert_true(now < MESSAGES * 0.02 + 5);
        make_message(&message, sent);
        if (sent++ < MESSAGES) sc_link_post(&ends[0], &message);
        sc_link_flush(&ends[0], &there.transport, now, 0);
        sc_link_flush(&ends[1], &back.transport, now, 0);
        for (sc_reader in; sc_link_next_message(&ends[1], 200000, &in);) {
            make_message(&message, received++);
            assert_true(!in.failed && in.left == message.count);
            assert_memory_equal(in.next, message.items, message.count);
        }
    }
    sc_link_release(&ends[0]);
    sc_link_release(&ends[1]);
    SC_RELEASE(message);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(siphash_gives_the_published_values),
        cmocka_unit_test(changed_runs_turn_any_bytes_into_any_others),
        cmocka_unit_test(a_peers_text_is_printable_and_whole_characters),
        cmocka_unit_test(messages_arrive_once_and_in_order_past_the_wrapping_of_numbers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
