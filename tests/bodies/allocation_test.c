// A tick in steady state allocates nothing.
#include "support/allocations.h"
#include "yard.h"

// The paddle turns back whenever the pile jams it.
static void stir(sc_world *world, int ticks) {
    for (int tick = 0; tick < ticks; tick++) {
        sc_tick(world);
        SC_EVENTS(world, crush, sc_crush) sc_get(world, crush->entity, sc_mover)->spin *= -1;
    }
}

TEST(a_stirred_pile_allocates_nothing_once_it_has_formed) {
    sc_world *world = yard_create(1);
    add_pile_up(world, 150, 3);
    SC_EACH(world, body, &sc_body_type) body_of(world, body)->can_sleep = false;
    stir(world, 360);
    assert_true(allocations > 0);

    allocations = 0;
    stir(world, 300);
    assert_int_equal(allocations, 0);
    uint32_t moving = 0;
    SC_EACH(world, body, &sc_body_type) moving += sc_length(velocity_of(world, body)) > 0.1f;
    assert_true(moving > 3);
    yard_destroy(world);
}

TEST(bodies_that_come_and_go_reuse_their_memory) {
    sc_world *world = yard_create(1);
    add_floor(world, MESH);
    for (int round = 0; round < 6; round++) {
        if (round == 3) allocations = 0;
        for (int i = 0; i < 10; i++) add_body(world, BOX, sc_v3(0, 0, 0.6f + (float)i), sc_splat(1));
        run(world, 2);
        SC_EACH(world, body, &sc_body_type) sc_destroy(world, body);
    }
    assert_int_equal(allocations, 0);
    yard_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_stirred_pile_allocates_nothing_once_it_has_formed),
        cmocka_unit_test(bodies_that_come_and_go_reuse_their_memory),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
