#include "base/delta.h"
#include "support/test.h"

static sc_reader reader_of(const sc_bytes *bytes) {
    return (sc_reader){.next = bytes->items, .left = bytes->count};
}

static void add_noise(sc_bytes *bytes, uint32_t count, uint32_t values, sc_random *random) {
    while (count--) SC_PUSH(*bytes, (uint8_t)sc_random_below(random, values));
}

// Each round cuts pieces out of a reference, repeats them, and puts noise between them.
TEST(any_edit_comes_back_and_costs_little_more_than_its_new_bytes) {
    sc_random random = sc_random_seeded(1);
    for (uint32_t round = 0; round < 300; round++) {
        sc_bytes reference = {0}, edited = {0}, delta = {0}, decoded = {0};
        add_noise(&reference, 1 + sc_random_below(&random, 8000), round % 3 ? 256 : 1, &random);
        const uint32_t pieces = sc_random_below(&random, 7);
        for (uint32_t i = 0; i < pieces; i++) {
            uint32_t first = sc_random_below(&random, reference.count);
            sc_bytes_write(&edited, reference.items + first,
                           sc_random_below(&random, reference.count - first));
            add_noise(&edited, 20, 256, &random);
        }
        sc_delta_encoder encoder = {0};
        sc_delta_set_reference(&encoder, reference.items, reference.count);
        sc_delta_encode(&encoder, &edited, &delta);
        assert_true(sc_delta_decode(reader_of(&reference), reader_of(&delta), &decoded));
        assert_int_equal(decoded.count, edited.count);
        if (edited.count) assert_memory_equal(decoded.items, edited.items, edited.count);
        if (pieces <= 4) assert_true(delta.count <= pieces * 200);
        if (delta.count) {
            delta.count--;
            assert_false(sc_delta_decode(reader_of(&reference), reader_of(&delta), &decoded));
        }
        sc_delta_encoder_release(&encoder);
        free(reference.items), free(edited.items), free(delta.items), free(decoded.items);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_edit_comes_back_and_costs_little_more_than_its_new_bytes)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
