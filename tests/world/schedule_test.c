// Phases, intervals, events, pausing, commands and threads.
#include "base/cpu.h"
#include "world/input.h"
#include "world/toys.h"

#include <fenv.h>

static void write_digit(sc_world *world, int32_t digit) {
    struct score *total = sc_singleton(world, score);
    total->points = total->points * 10 + digit;
}
static void one(sc_world *world) { write_digit(world, 1); }
static void two(sc_world *world) { write_digit(world, 2); }
static void three(sc_world *world) { write_digit(world, 3); }

TEST(systems_run_by_phase_then_as_listed) {
    sc_world *world =
        toy_world(SC_SYSTEMS({.run = three, .phase = SC_PHASE_LATE, .interval = 2}, {.run = two},
                             {.run = one}, {.run = one, .phase = SC_PHASE_UPDATE - 1}),
                  1);
    sc_tick(world);
    sc_tick(world);
    assert_int_equal(sc_singleton(world, score)->points, 71211213);
    sc_world_destroy(world);
}

static void send_numbered_pings(sc_world *world) {
    for (uint32_t i = 0; i < sc_now(world) % 4; i++)
        sc_send(world, ping, .number = sc_singleton(world, score)->points++);
}

// Each reader keeps the number it expects next in an entity of its own.
static void expect_pings_in_order(sc_world *world, uint32_t reader) {
    struct score *next = sc_get(world, ((sc_entity){reader, 1}), score);
    SC_EVENTS(world, event, ping) assert_int_equal(event->number, next->points++);
}
static void read_early(sc_world *world) { expect_pings_in_order(world, 1); }
static void read_late(sc_world *world) { expect_pings_in_order(world, 2); }
static void read_seldom(sc_world *world) { expect_pings_in_order(world, 3); }

TEST(each_system_sees_each_event_once_even_across_a_pause) {
    sc_world *world =
        toy_world(SC_SYSTEMS({.run = read_early}, {.run = send_numbered_pings, .while_paused = true},
                             {.run = read_late}, {.run = read_seldom, .interval = 25}),
                  1);
    for (int i = 0; i < 3; i++) sc_add(world, sc_spawn(world), score);
    while (sc_now(world) < 100) {
        sc_set_paused(world, sc_now(world) > 40 && sc_now(world) < 60);
        sc_tick(world);
    }
    assert_int_equal(sc_count(world, &score_type), 4);
    SC_EACH(world, entity, &score_type) assert_int_equal(sc_read(world, entity, score)->points, 7 + 150);
    sc_world_destroy(world);
}

static void answer_each_ping_with_two(sc_world *world) {
    SC_EVENTS(world, event, ping) {
        sc_send(world, pong, event->number);
        sc_send(world, ping, .number = event->number * 2);
        sc_send(world, ping, .number = event->number * 2 + 1);
    }
}

static void note_event(void *context, const sc_any_event *event) {
    int32_t *digits = context;
    *digits = *digits * 10 + (event->type == &ping_type ? ((const struct ping *)event->value)->number : 0);
}

TEST(a_system_that_feeds_itself_ends_and_events_keep_their_order) {
    sc_world *world = toy_world(SC_SYSTEMS({.run = answer_each_ping_with_two}), 1);
    sc_send(world, ping, .number = 1);
    const int32_t expected[] = {1023, 45067};
    for (int tick = 0; tick < 2; tick++) {
        sc_tick(world);
        int32_t digits = 0;
        sc_visit_events(world, note_event, &digits);
        assert_int_equal(digits, expected[tick]);
    }
    sc_world_destroy(world);
}

TEST(the_destroyed_keep_their_names_for_a_while) {
    sc_world *world = toy_world(NULL, 1);
    sc_entity jar = toy_object(world, "Jar", sc_v3(1, 2, 3));
    sc_destroy(world, jar);
    toy_object(world, "Its successor", sc_splat(0));
    sc_tick(world);
    SC_EVENTS(world, event, sc_destroyed) assert_vec3_near(event->position, sc_v3(1, 2, 3), 0);
    sc_tick(world);
    assert_string_equal(sc_name_of(world, jar), "Jar");
    sc_world_destroy(world);
}

static void note_edges(sc_world *world) {
    write_digit(world, sc_pressed(world, 2, "jump")    ? 1
                       : sc_released(world, 2, "jump") ? 3
                                                       : 2 * sc_held(world, 2, "jump"));
}

TEST(a_press_lasts_one_tick_even_across_worlds) {
    sc_world *world = toy_world(SC_SYSTEMS({.run = note_edges}), 1),
             *next = toy_world(SC_SYSTEMS({.run = note_edges}), 1);
    const float values[] = {0.4f, 1, 0.6f, 0, 0, 1};
    for (size_t i = 0; i < SC_COUNT(values); i++) {
        sc_set_control(world, 1, "jump", 1);
        sc_set_control(world, 2, "jump", values[i]);
        sc_tick(world);
    }
    assert_int_equal(sc_singleton(world, score)->points, 7012301);
    sc_world_continue(next, world);
    sc_tick(next);
    assert_int_equal(sc_singleton(next, score)->points, 72);
    assert_int_equal(sc_now(next), 7);
    sc_world_destroy(world);
    sc_world_destroy(next);
}

TEST(commands_are_made_sane) {
    sc_world *world = toy_world(NULL, 1);
    sc_set_command(world, 1, (sc_command){.move = {3, 4}, .yaw = NAN, .pitch = 100});
    sc_command command = sc_command_of(world, 1);
    assert_near(command.move.x, 0.6, 1e-6);
    assert_true(command.yaw == 0 && command.pitch == 90);
    sc_world_destroy(world);
}

static void age_range(void *world, uint32_t begin, uint32_t end) {
    for (uint32_t i = begin; i < end; i++) sc_get(world, ((sc_entity){i + 1, 1}), spark)->age++;
}
static void age_sparks(sc_world *world) {
    sc_parallel(world, 500, 16, age_range, world);
    sc_send(world, ping, .number = 1);
}
static void count_up(sc_world *world) {
    SC_EACH(world, entity, &score_type) sc_get(world, entity, score)->points++;
    sc_send(world, pong, 2);
}
static void add_ages(sc_world *world) {
    SC_EACH(world, entity, &score_type)
        sc_get(world, entity, score)->points += sc_read(world, entity, spark)->age;
}

static uint64_t hash_on(uint32_t threads) {
    sc_world *world = toy_world(
        SC_SYSTEMS({.run = age_sparks, .writes = SC_TYPES(&spark_type, &ping_type)},
                   {.run = count_up, .writes = SC_TYPES(&score_type, &pong_type)},
                   {.run = add_ages, .reads = SC_TYPES(&spark_type), .writes = SC_TYPES(&score_type)},
                   {.run = age_sparks}),
        threads);
    for (int i = 0; i < 500; i++) {
        sc_entity entity = sc_spawn(world);
        sc_add(world, entity, spark);
        sc_add(world, entity, score);
    }
    for (int tick = 0; tick < 100; tick++) sc_tick(world);
    SC_EACH(world, entity, &score_type)
        assert_int_equal(sc_read(world, entity, score)->points, 7 + 100 + 100 * 100);
    uint64_t hash = sc_world_hash(world);
    sc_world_destroy(world);
    return hash;
}

TEST(threads_change_nothing) {
    for (uint32_t threads = 2; threads <= 4; threads++) assert_int_equal(hash_on(threads), hash_on(1));
}

static void spawn_one(sc_world *world) { sc_spawn(world); }
static void spawn_in_a_listing_system(void) {
    sc_tick(toy_world(SC_SYSTEMS({.run = spawn_one, .reads = SC_TYPES(&spark_type)}), 1));
}

TEST(a_system_that_lists_its_types_cannot_spawn_even_on_one_thread) {
    assert_panics(spawn_in_a_listing_system, "cannot spawn");
}

static void divide(sc_world *world) { sc_add(world, SC_WORLD_ENTITY, spark)->velocity.x /= 3; }

TEST(a_tick_ignores_the_callers_rounding) {
    sc_world *world = toy_world(SC_SYSTEMS({.run = divide}), 1);
    fesetround(FE_DOWNWARD);
    sc_tick(world);
    uint64_t mode = sc_use_standard_floats();
    assert_int_not_equal(mode, sc_use_standard_floats()); // it was put back
    fesetround(FE_TONEAREST);
    assert_true(sc_singleton(world, spark)->velocity.x == 0x1.555556p-2f);
    sc_world_destroy(world);
}

enum { PARALLEL_PINGS = 5000 };

static void ping_range(void *world, uint32_t begin, uint32_t end) {
    for (uint32_t i = begin; i < end; i++) sc_send(world, ping, .number = (int32_t)i);
}

static void ping_in_parallel(sc_world *world) { sc_parallel(world, PARALLEL_PINGS, 7, ping_range, world); }

static void count_pings_in_order(sc_world *world) {
    int32_t next = 0;
    SC_EVENTS(world, heard, ping) assert_int_equal(heard->number, next++);
    sc_singleton(world, score)->points += next;
}

TEST(events_sent_in_a_parallel_loop_arrive_in_the_order_of_the_loop) {
    for (uint32_t threads = 1; threads <= 4; threads++) {
        const sc_type *const *listed = threads % 2 ? NULL : SC_TYPES(&ping_type);
        sc_world *world = toy_world(
            SC_SYSTEMS({.run = ping_in_parallel, .writes = listed}, {.run = count_pings_in_order}), threads);
        sc_singleton(world, score)->points = 0;
        for (int tick = 0; tick < 10; tick++) sc_tick(world);
        assert_int_equal(sc_singleton(world, score)->points, 10 * PARALLEL_PINGS);
        sc_world_destroy(world);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(systems_run_by_phase_then_as_listed),
        cmocka_unit_test(each_system_sees_each_event_once_even_across_a_pause),
        cmocka_unit_test(a_system_that_feeds_itself_ends_and_events_keep_their_order),
        cmocka_unit_test(the_destroyed_keep_their_names_for_a_while),
        cmocka_unit_test(a_press_lasts_one_tick_even_across_worlds),
        cmocka_unit_test(commands_are_made_sane),
        cmocka_unit_test(threads_change_nothing),
        cmocka_unit_test(events_sent_in_a_parallel_loop_arrive_in_the_order_of_the_loop),
        cmocka_unit_test(a_system_that_lists_its_types_cannot_spawn_even_on_one_thread),
        cmocka_unit_test(a_tick_ignores_the_callers_rounding),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
