// The relay's transport against a scripted relay, room codes, and the command line. relay/tests has the
// relay's side, and tests/web/online.test.js the two together.
#define _XOPEN_SOURCE 700 // NOLINT(bugprone-reserved-identifier)
#include "app/program.h"
#include "app/user/user_files.h"
#include "base/file.h"
#include "platform/relay_link.h"

#define KEY "\x11\x22\x33\x44\x55\x66\x77\x08"
#define CODE "7K2MQX9D4TNB"
#define NUMBER(byte) byte "\0\0\0"

static struct {
    sc_relay_link link;
    sc_transport *transport;
    sc_bytes sent, waiting; // the last packet each way
    double now;
    int entries;
    sc_room_code room;
    sc_net_address host;
    sc_error error;
} rig;

static void take_packet(sc_relay_link *link, const void *packet, size_t size) {
    (void)link;
    assert_true(size <= SC_RELAY_PACKET);
    rig.sent.count = 0;
    sc_bytes_write(&rig.sent, packet, size);
}

static size_t give_packet(sc_relay_link *link, uint8_t packet[SC_RELAY_PACKET]) {
    (void)link;
    const size_t size = rig.waiting.count;
    if (size) memcpy(packet, rig.waiting.items, size);
    rig.waiting.count = 0;
    return size;
}

static void close_link(sc_relay_link *link) { (void)link; }
static double read_clock(void) { return rig.now; }

static void note_entry(void *context, const sc_room_code *room) {
    (void)context;
    rig.entries++;
    rig.room = *room;
}

static void enter(const char *code) {
    if (rig.transport) rig.transport->close(rig.transport);
    rig.link = (sc_relay_link){take_packet, give_packet, close_link};
    rig.entries = 0;
    sc_relay_desc desc = {&rig.link, .clock = read_clock, .entered = note_entry};
    memcpy(&desc.key, KEY, sizeof desc.key);
    assert_true(!code || sc_read_room_code(code, &desc.room, &rig.error));
    rig.transport = sc_relay_enter(&desc);
}

static sc_host_place wait_for(double seconds) {
    sc_host_place place = rig.transport->find_host(rig.transport, &rig.host, &rig.error);
    for (int i = 0; i < 10 * seconds; i++) {
        rig.now += 0.1;
        place = rig.transport->find_host(rig.transport, &rig.host, &rig.error);
    }
    return place;
}

static uint8_t datagram[SC_NET_DATAGRAM];
static sc_net_address sender;

static size_t answer_with(const void *packet, size_t size) {
    sc_bytes_write(&rig.waiting, packet, size);
    return rig.transport->receive(rig.transport, &sender, datagram);
}

#define ANSWER(packet) answer_with(packet, sizeof(packet) - 1)
#define assert_sent(packet)                                \
    (assert_int_equal(rig.sent.count, sizeof(packet) - 1), \
     assert_memory_equal(rig.sent.items, packet, rig.sent.count))

TEST(a_guest_enters_talks_with_the_host_and_takes_over) {
    enter("7k2m-qx9d-4tnb");
    assert_int_equal(wait_for(0), SC_HOST_PENDING);
    assert_sent("\xA0" KEY "\1\0\0\0\0\0\0\0\0" CODE);
    ANSWER("\xB0" KEY "biscuits");
    wait_for(0);
    assert_sent("\xA0" KEY "\1biscuits" CODE);

    ANSWER("\xB1" KEY NUMBER("\3") NUMBER("\1") CODE);
    assert_int_equal(wait_for(0), SC_HOST_THERE);
    rig.transport->send(rig.transport, &rig.host, "up", 2);
    assert_sent("\xA1" KEY NUMBER("\1") "up");
    assert_int_equal(ANSWER("\xB2" KEY NUMBER("\1") "down"), 4);
    assert_true(sc_same_address(&sender, &rig.host) && memcmp(datagram, "down", 4) == 0);
    assert_int_equal(ANSWER("\xB2wrongkey" NUMBER("\1") "down"), 0);

    ANSWER("\xB1" KEY NUMBER("\3") NUMBER("\3") CODE);
    ANSWER("\xB1" KEY NUMBER("\3") NUMBER("\2") CODE); // it was overtaken
    assert_int_equal(wait_for(0), SC_HOST_HERE);
    assert_int_equal(rig.entries, 1);
    enter(NULL);
    assert_sent("\xA2" KEY);
}

TEST(a_host_learns_its_code_and_comes_back_by_it) {
    enter(NULL);
    wait_for(0);
    assert_sent("\xA0" KEY "\1\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0");
    ANSWER("\xB1" KEY NUMBER("\1") NUMBER("\1") CODE);
    assert_string_equal(rig.room.text, "7K2M-QX9D-4TNB");
    rig.now += 100; // as while a level loads
    assert_int_equal(wait_for(19), SC_HOST_HERE);
    assert_sent("\xA0" KEY "\1\0\0\0\0\0\0\0\0" CODE);
    assert_int_equal(wait_for(1), SC_HOST_FAILED);
    assert_contains(rig.error.message, "connection to the relay was lost");
}

TEST(silence_and_refusals_have_their_reasons) {
    enter(CODE);
    assert_int_equal(wait_for(9), SC_HOST_FAILED);
    assert_contains(rig.error.message, "the relay does not answer");
    enter(CODE);
    ANSWER("\xB3" KEY "\6");
    assert_int_equal(wait_for(7), SC_HOST_PENDING);
    assert_int_equal(wait_for(2), SC_HOST_FAILED);
    assert_contains(rig.error.message, "host does not answer");
    enter(CODE);
    ANSWER("\xB3" KEY "\2");
    assert_int_equal(wait_for(0), SC_HOST_FAILED);
    assert_contains(rig.error.message, "no room has that code");
}

TEST(packets_of_any_bytes_give_only_datagrams_that_fit_and_codes_that_read) {
    sc_random random = sc_random_seeded(1);
    size_t longest = 0;
    for (int i = 0; i < 20000; i++) {
        uint8_t packet[SC_RELAY_PACKET] = "\xB0" KEY NUMBER("\2") NUMBER("\1") CODE;
        packet[0] += i % 5;
        packet[sc_random_below(&random, 32)] = (uint8_t)sc_random_below(&random, 256);
        if (i % 7 == 0) enter(NULL);
        const size_t size =
            answer_with(packet, i % 2 ? sc_random_below(&random, 40) : 1200 - (uint32_t)i / 2 % 41);
        longest = SC_MAX(longest, size);
        assert_true(!rig.entries || sc_read_room_code(rig.room.text, &(sc_room_code){0}, &rig.error));
    }
    assert_int_equal(longest, SC_NET_DATAGRAM);
}

TEST(codes_are_read_as_people_write_them) {
    const char *right[] = {"01AB-CDEF-1GHJ", " oiab cdef lghj ",
                           "https://example.com/a-b/?c#room=01ABCDEF1GHJ"};
    const char *wrong[] = {"", "01AB-CDEF-1GH", "01AB-CDEF-1GHJK", "01AB-CDEF-1GHU", "01AB-CDEF-1GHé"};
    sc_room_code code;
    for (size_t i = 0; i < SC_COUNT(right); i++) {
        assert_true(sc_read_room_code(right[i], &code, &rig.error));
        assert_string_equal(code.text, right[0]);
    }
    for (size_t i = 0; i < SC_COUNT(wrong); i++) assert_false(sc_read_room_code(wrong[i], &code, &rig.error));
}

TEST(urls_are_checked) {
    const char *right[] = {"wss://relay.example.com", "ws://192.0.2.1:7470/", "wss://[2001:db8::1]:1/a:b"};
    const char *wrong[] = {"",        "relay.example.com", "https://a", "ws://",
                           "ws://a:", "ws://a:65536",      "ws://a:1x"};
    for (size_t i = 0; i < SC_COUNT(right); i++) assert_true(sc_check_relay_url(right[i], &rig.error));
    for (size_t i = 0; i < SC_COUNT(wrong); i++) assert_false(sc_check_relay_url(wrong[i], &rig.error));
}

static const sc_game game = {.title = "Relayed", .level = "relayed.gltf", .max_players = 2};

static void assert_file_has(const char *path, const char *part) {
    sc_bytes text = {0};
    assert_true(sc_file_read(path, 1024, &text, &rig.error));
    assert_contains((char *)text.items, part);
    SC_RELEASE(text);
}

TEST(the_command_line_says_what_is_wrong_and_pack_keeps_the_relay) {
    unsetenv("SCORIA_RELAY");
    write_level("relayed.gltf", "{'name': 'Player', 'extras': {'player': 1}}");
    assert_refused(&game, "sim --ticks 1 --room " CODE, "give --relay URL");
    assert_refused(&game, "sim --ticks 1 --room 7K2M", "--room 7K2M: a room code has 12");
    assert_refused(&game, "sim --ticks 1 --relay 127.0.0.1", "the relay 127.0.0.1: expected a URL");
    assert_refused(&game, "sim --ticks 1 --room " CODE " --players 2", "--players is for the host");
    assert_refused(&game, "pack --out relayed --relay 127.0.0.1", "expected a URL");

    run_well(&game, "pack --out relayed --relay ws://127.0.0.1:1");
    assert_file_has("relayed/app_relay_test.assets/relay-url", "ws://127.0.0.1:1");
    run_well(&game, "pack --out relayed");
    assert_int_equal(sc_file_stamp("relayed/app_relay_test.assets/relay-url"), 0);
    setenv("SCORIA_RELAY", "ws://127.0.0.1:2/\"", 1);
    run_well(&game, "pack --web --out relayed");
    assert_file_has("relayed/game.json", "\"relay\": \"ws://127.0.0.1:2/\\\"\"}");
}

TEST(the_players_name_is_kept_as_text) {
    sc_action_map map = sc_action_map_create(NULL);
    sc_settings base = sc_default_settings(), ours = base, stored = base, read = base;
    sc_settings_set_name(&ours, "\"Zoë\" %s");
    sc_merge_settings(&stored, &base, &ours);
    sc_merge_settings(&stored, &base, &base); // by another copy of the game
    assert_true(sc_write_settings("relayed.json", &stored, &map, &game, &rig.error));
    assert_true(sc_read_settings("relayed.json", &read, &map, &(sc_warnings){0}, &rig.error));
    assert_string_equal((char *)read.name, "\"Zoë\" %s");
    sc_action_map_release(&map);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_guest_enters_talks_with_the_host_and_takes_over),
        cmocka_unit_test(a_host_learns_its_code_and_comes_back_by_it),
        cmocka_unit_test(silence_and_refusals_have_their_reasons),
        cmocka_unit_test(packets_of_any_bytes_give_only_datagrams_that_fit_and_codes_that_read),
        cmocka_unit_test(codes_are_read_as_people_write_them),
        cmocka_unit_test(urls_are_checked),
        cmocka_unit_test(the_command_line_says_what_is_wrong_and_pack_keeps_the_relay),
        cmocka_unit_test(the_players_name_is_kept_as_text),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
