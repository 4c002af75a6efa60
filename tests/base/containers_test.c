// Maps, sorts, bytes, text and the thread pool, against brute force.
#include "base/bytes.h"
#include "base/sort.h"
#include "base/text.h"
#include "base/thread_pool.h"
#include "support/test.h"

TEST(a_map_agrees_with_a_plain_array) {
    sc_random random = sc_random_seeded(1);
    sc_map map = {0};
    uint32_t plain[300];
    memset(plain, 0xFF, sizeof plain);
    for (uint32_t i = 0; i < 50000; i++) {
        uint32_t key = sc_random_below(&random, SC_COUNT(plain));
        assert_int_equal(sc_map_get(&map, key), plain[key]);
        plain[key] = sc_random_chance(&random, 0.5f) ? i : SC_ABSENT;
        if (plain[key] == SC_ABSENT) sc_map_remove(&map, key);
        if (plain[key] != SC_ABSENT) sc_map_set(&map, key, i);
    }
    sc_map_release(&map);
}

static bool lower_high_half(const void *a, const void *b) {
    return *(const uint64_t *)a >> 32 < *(const uint64_t *)b >> 32;
}

// With its position in the low half, a word's full order is the stable order of its high half.
TEST(the_two_sorts_agree_and_are_stable) {
    sc_random random = sc_random_seeded(2);
    uint64_t by_merging[500], by_radix[500], scratch[500];
    for (uint32_t count = 0; count <= 500; count += 7) {
        for (uint32_t i = 0; i < count; i++)
            by_merging[i] = by_radix[i] = (uint64_t)sc_random_below(&random, 300) << 32 | i;
        sc_sort(by_merging, count, sizeof(uint64_t), scratch, lower_high_half);
        sc_sort_words(by_radix, count, scratch);
        assert_memory_equal(by_merging, by_radix, count * sizeof(uint64_t));
        for (uint32_t i = 1; i < count; i++) assert_true(by_radix[i - 1] < by_radix[i]);
    }
}

TEST(a_reader_never_passes_its_end) {
    sc_bytes bytes = {0};
    uint32_t section = sc_begin_section(&bytes);
    sc_write_text(&bytes, "door");
    sc_end_section(&bytes, section);
    for (size_t size = 0; size <= bytes.count; size++) {
        sc_reader in = {.next = bytes.items, .left = size}, inside = sc_read_section(&in);
        assert_string_equal(sc_read_text(&inside), size == bytes.count ? "door" : "");
        assert_int_equal(in.failed, size < bytes.count);
    }
    SC_RELEASE(bytes);
}

static bool matches_by_recursion(const char *pattern, const char *text) {
    if (*pattern == '*')
        return matches_by_recursion(pattern + 1, text) || (*text && matches_by_recursion(pattern, text + 1));
    return *pattern == *text && (!*text || matches_by_recursion(pattern + 1, text + 1));
}

TEST(patterns_match_as_by_recursion) {
    sc_random random = sc_random_seeded(3);
    for (int i = 0; i < 20000; i++) {
        char pattern[7] = {0}, text[9] = {0};
        for (uint32_t n = sc_random_below(&random, 7); n-- > 0;)
            pattern[n] = "ab*"[sc_random_below(&random, 3)];
        for (uint32_t n = sc_random_below(&random, 9); n-- > 0;) text[n] = "ab"[sc_random_below(&random, 2)];
        assert_int_equal(sc_matches(pattern, text), matches_by_recursion(pattern, text));
    }
}

static const char *guess_for(const char *typed) {
    const char *const words[] = {"health", "Door", "Doors", "trigger"};
    sc_guess guess = {.typed = typed};
    for (size_t i = 0; i < SC_COUNT(words); i++) sc_guess_consider(&guess, words[i]);
    return guess.best ? guess.best : "";
}

TEST(only_near_words_are_guessed) {
    assert_string_equal(guess_for("helth"), "health");
    assert_string_equal(guess_for("HAELTH"), "health");
    assert_string_equal(guess_for("Dor"), "Door");
    assert_string_equal(guess_for("height"), "");
}

// Saves hold these hashes.
TEST(names_never_change) { assert_int_equal(sc_name_for("Große Tür.001").hash, 0xCAA14F7EAC507FC9u); }

static void count_visits(void *context, uint32_t begin, uint32_t end, uint32_t worker) {
    for (uint32_t i = begin; i < end; i++) ((uint32_t *)context)[i] += worker < 4;
}

TEST(a_pool_visits_each_item_once) {
    for (uint32_t threads = 1; threads <= 4; threads++) {
        sc_pool *pool = sc_pool_create(threads);
        uint32_t visits[1000] = {0};
        for (uint32_t count = 0; count <= 1000; count++)
            sc_pool_run(pool, count, 1 + count % 50, count_visits, visits);
        for (uint32_t i = 0; i < 1000; i++) assert_int_equal(visits[i], 1000 - i);
        sc_pool_destroy(pool);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_map_agrees_with_a_plain_array),
        cmocka_unit_test(the_two_sorts_agree_and_are_stable),
        cmocka_unit_test(a_reader_never_passes_its_end),
        cmocka_unit_test(patterns_match_as_by_recursion),
        cmocka_unit_test(only_near_words_are_guessed),
        cmocka_unit_test(names_never_change),
        cmocka_unit_test(a_pool_visits_each_item_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
