#include "app/cli/json.h"
#include "support/test.h"

#include <jansson.h>

static sc_bytes out;

static const char *written(void) {
    SC_PUSH(out, '\0');
    out.count = 0;
    return (const char *)out.items;
}

static const char *float_text(float number) {
    sc_json_float(&out, number);
    return written();
}

// Most readers make a double of the text, and a float of that.
static void check_reads_back(float number) {
    const char *text = float_text(number);
    const float direct = strtof(text, NULL), by_double = (float)strtod(text, NULL);
    if (memcmp(&direct, &number, sizeof number) != 0 || memcmp(&by_double, &number, sizeof number) != 0) {
        fail_msg("%a is written as %s", number, text);
    }
}

TEST(floats_read_back_exactly) {
    sc_random random = sc_random_seeded(1);
    for (int i = 0; i < 200000; i++) {
        uint32_t bits = (uint32_t)sc_random_bits(&random);
        float any;
        memcpy(&any, &bits, sizeof any);
        if (sc_is_finite(any)) check_reads_back(any);
        check_reads_back(sc_random_range(&random, -100, 100));
    }
    for (int power = -149; power < 128; power++) {
        check_reads_back(ldexpf(1, power));
        check_reads_back(nextafterf(ldexpf(1, power), 0));
        check_reads_back(nextafterf(ldexpf(1, power), INFINITY));
    }
}

TEST(floats_are_as_short_as_they_were_typed) {
    assert_string_equal(float_text(2.4f), "2.4");
    assert_string_equal(float_text(-0.07f), "-0.07");
    assert_string_equal(float_text(100), "100");
    assert_string_equal(float_text(0), "0");
    assert_string_equal(float_text(-0.0f), "-0.0");
    assert_string_equal(float_text(NAN), "null");
    assert_string_equal(float_text(-INFINITY), "null");
}

TEST(any_bytes_make_a_json_string_and_valid_text_is_kept) {
    static const uint8_t awkward[] = {1,    '\n', '"',  '\\', 'a',  0x7F, 0x80, 0x85, 0x8F, 0x90, 0x9F, 0xA0,
                                      0xA8, 0xBF, 0xC0, 0xC2, 0xE0, 0xE2, 0xED, 0xF0, 0xF4, 0xF5, 0xFF};
    sc_random random = sc_random_seeded(2);
    for (int i = 0; i < 100000; i++) {
        char text[6] = {0};
        for (int j = 0; j <= i % 5; j++) text[j] = (char)awkward[sc_random_below(&random, sizeof awkward)];
        sc_json_text(&out, text);
        json_t *read = json_loads(written(), JSON_DECODE_ANY, NULL), *valid = json_string(text);
        assert_non_null(read);
        if (valid) assert_true(json_equal(read, valid));
        json_decref(read);
        json_decref(valid);
    }
}

TEST(nothing_in_a_text_ends_the_line) {
    sc_json_text(&out, "a\nb\xE2\x80\xA8\xC2\x85\xFF");
    assert_string_equal(written(), "\"a\\u000ab\\u2028\\u0085\\ufffd\"");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(floats_read_back_exactly),
        cmocka_unit_test(floats_are_as_short_as_they_were_typed),
        cmocka_unit_test(any_bytes_make_a_json_string_and_valid_text_is_kept),
        cmocka_unit_test(nothing_in_a_text_ends_the_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
