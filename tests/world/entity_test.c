// Entities, components, loops and lists.
#include "world/store.h"
#include "world/toys.h"

enum { SLOTS = 700 };

typedef struct model {
    sc_entity entity;
    bool alive, has_score, has_spark, disabled;
    int32_t points;
} model;

static void change_at_random(sc_world *world, model *slots, sc_random *random) {
    model *slot = &slots[1 + sc_random_below(random, SLOTS - 1)];
    uint32_t choice = sc_random_below(random, 20);
    if (!slot->alive) {
        for (slot = &slots[1]; slot->alive;) slot++;
        sc_entity stale = slot->entity;
        *slot = (model){.entity = sc_spawn(world), .alive = true};
        assert_int_equal(slot->entity.index, slot - slots); // the lowest free index
        assert_false(sc_exists(world, stale) || sc_has(world, slot->entity, score));
    } else if (choice < 8) {
        assert_int_equal(sc_add(world, slot->entity, score)->points, slot->has_score ? slot->points : 7);
        sc_get(world, slot->entity, score)->points = slot->points = (int32_t)sc_random_below(random, 1000);
        slot->has_score = true;
    } else if (choice < 16) {
        slot->has_spark = sc_add(world, slot->entity, spark)->hot;
    } else if (choice == 16) {
        sc_remove(world, slot->entity, score);
        slot->has_score = false;
    } else if (choice == 17) {
        sc_set_enabled(world, slot->entity, !(slot->disabled ^= true));
    } else if (choice == 18) {
        sc_destroy(world, slot->entity);
        *slot = (model){.entity = slot->entity};
    }
}

static const model *next_match(const model *slot) {
    do slot++;
    while (slot->points >= 0 && !(slot->has_score && slot->has_spark && !slot->disabled));
    return slot;
}

TEST(loops_agree_with_a_plain_model) {
    sc_world *world = toy_world(NULL, 1);
    sc_random random = sc_random_seeded(1);
    model slots[SLOTS + 1] = {[SLOTS].points = -1};
    for (int round = 0; round < 200; round++) {
        for (int i = 0; i < 100; i++) change_at_random(world, slots, &random);
        const model *expected = slots;
        uint32_t count = 0;
        SC_EACH(world, entity, &score_type, &spark_type) {
            expected = next_match(expected);
            assert_true(sc_same(entity, expected->entity));
            count++;
        }
        assert_ptr_equal(next_match(expected), &slots[SLOTS]);
        assert_int_equal(sc_count(world, &score_type, &spark_type), count);

        expected = slots;
        SC_SPANS(world, span, &spark_type, &score_type) {
            for (uint32_t i = 0; i < span.count; i++) {
                expected = next_match(expected);
                assert_true(sc_same(sc_span_entity(&span, i), expected->entity));
                assert_int_equal(sc_span_read(&span, score)[i].points, expected->points);
            }
        }
        assert_ptr_equal(next_match(expected), &slots[SLOTS]);
    }
    sc_world_destroy(world);
}

TEST(spans_cross_pages_and_pointers_stay_put) {
    sc_world *world = toy_world(NULL, 1);
    sc_entity first = sc_spawn(world);
    struct spark *kept = sc_add(world, first, spark);
    for (int i = 1; i < 20000; i++) sc_add(world, sc_spawn(world), spark)->velocity.x = (float)i + 1;
    assert_ptr_equal(sc_get(world, first, spark), kept);

    uint32_t spans = 0, seen = 0;
    SC_SPANS(world, span, &spark_type) {
        for (uint32_t i = 0; i < span.count; i++)
            assert_near(sc_span_get(&span, spark)[i].velocity.x, ++seen, 0);
        spans++;
    }
    assert_int_equal(seen, 20000);
    assert_between(spans, 1, 20);
    sc_world_destroy(world);
}

TEST(a_loop_skips_what_its_body_destroys) {
    sc_world *world = toy_world(NULL, 1);
    for (int i = 0; i < 200; i++) sc_add(world, sc_spawn(world), score);
    uint32_t visits = 0;
    SC_EACH(world, entity, &score_type) {
        sc_destroy(world, sc_entity_at(world, entity.index + 1));
        if (++visits == 90) break;
    }
    assert_int_equal(visits, 90);
    assert_int_equal(sc_count(world, &score_type), 110);
    sc_world_destroy(world);
}

TEST(only_writing_counts_as_a_change) {
    sc_world *world = toy_world(NULL, 1);
    for (int i = 0; i < 200; i++) sc_add(world, sc_spawn(world), score);
    const sc_storage *scores = sc_storage_of(world, &score_type);
    uint64_t mark = sc_take_change_mark(world);
    assert_non_null(sc_read(world, sc_entity_at(world, 5), score));
    assert_false(sc_any_changed(scores, mark));
    sc_get(world, sc_entity_at(world, 70), score)->points++;
    sc_set_enabled(world, sc_entity_at(world, 199), false);
    for (uint32_t page = 0; page < 4; page++) assert_int_equal(sc_page_changed(scores, page, mark), page % 2);
    sc_world_destroy(world);
}

TEST(lists_grow_side_by_side) {
    sc_world *world = toy_world(NULL, 1);
    sc_random random = sc_random_seeded(2);
    sc_entity owners[8];
    for (uint32_t i = 0; i < 8; i++) owners[i] = sc_spawn(world);
    for (int step = 0; step < 5000; step++) {
        uint32_t i = sc_random_below(&random, 8);
        if (sc_random_chance(&random, 0.01f)) sc_remove(world, owners[i], hunter);
        sc_list *list = &sc_add(world, owners[i], hunter)->caught;
        sc_entity item = {i, list->count};
        *sc_list_push(world, list, sc_entity) = item;
        for (uint32_t n = 0; n < list->count; n++)
            assert_true(sc_same(sc_list_read(world, *list, sc_entity)[n], (sc_entity){i, n}));
    }
    sc_world_destroy(world);
}

TEST(the_hash_sees_fields_but_not_padding_or_history) {
    sc_world *a = toy_world(NULL, 1), *b = toy_world(NULL, 1);
    sc_entity entity = sc_spawn(a);
    sc_spawn(b);
    sc_list_append(b, &sc_add(b, entity, hunter)->caught, sizeof(sc_entity), 100);
    sc_remove(b, entity, hunter);
    sc_list_push(a, &sc_add(a, entity, hunter)->caught, sc_entity);
    sc_list_push(b, &sc_add(b, entity, hunter)->caught, sc_entity);
    sc_add(a, entity, spark);
    ((char *)sc_add(b, entity, spark))[1] = 99;
    assert_int_equal(sc_world_hash(a), sc_world_hash(b));

    sc_list_get(b, sc_read(b, entity, hunter)->caught, sc_entity)->index = 1;
    assert_int_not_equal(sc_world_hash(a), sc_world_hash(b));
    sc_world_destroy(a);
    sc_world_destroy(b);
}

struct label {
    int32_t size;
};
SC_TYPE(label, "", SC_FIELD(size, ""));

TEST(a_games_type_hides_a_built_in_one) {
    sc_world *world = sc_world_create(&(sc_world_desc){.types = SC_TYPES(&label_type)});
    assert_ptr_equal(sc_find_type(world, "Label"), &label_type);
    assert_ptr_equal(sc_find_type(world, "transform"), &sc_transform_type);
    assert_null(sc_find_type(world, "destroyed"));
    sc_world_destroy(world);
}

struct leaky {
    const char *text;
};
SC_TYPE(leaky, "", SC_FIELD(text, ""));

static void list_a_pointer(void) { sc_world_create(&(sc_world_desc){.types = SC_TYPES(&leaky_type)}); }
static void add_an_unlisted_type(void) { sc_singleton(toy_world(NULL, 1), label); }

TEST(mistakes_are_named) {
    assert_panics(list_a_pointer, "leaky.text cannot be saved");
    assert_panics(add_an_unlisted_type, "`label` is not among");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(loops_agree_with_a_plain_model),
        cmocka_unit_test(spans_cross_pages_and_pointers_stay_put),
        cmocka_unit_test(a_loop_skips_what_its_body_destroys),
        cmocka_unit_test(only_writing_counts_as_a_change),
        cmocka_unit_test(lists_grow_side_by_side),
        cmocka_unit_test(the_hash_sees_fields_but_not_padding_or_history),
        cmocka_unit_test(a_games_type_hides_a_built_in_one),
        cmocka_unit_test(mistakes_are_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
