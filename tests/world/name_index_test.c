// The name index gives what matching every name gives, while names come and go.
#include "base/memory.h"
#include "support/test.h"

#include <scoria/internal/names.h>

enum { ENTITIES = 400, LONGEST = 9 };

static void random_text(sc_random *random, const char *letters, char text[LONGEST + 1]) {
    uint32_t length = sc_random_below(random, LONGEST + 1);
    for (uint32_t i = 0; i < length; i++)
        text[i] = letters[sc_random_below(random, (uint32_t)strlen(letters))];
    text[length] = 0;
}

static void change_something(sc_world *world, sc_random *random, sc_entity *entities) {
    sc_entity *entity = &entities[sc_random_below(random, ENTITIES)];
    if (sc_random_below(random, 4) == 0 && !sc_first_child(world, *entity).generation)
        sc_destroy(world, *entity);
    if (!sc_exists(world, *entity)) *entity = sc_spawn(world);
    char name[LONGEST + 1];
    random_text(random, "ab", name);
    if (sc_random_below(random, 9)) sc_set_name(world, *entity, name);
    sc_set_enabled(world, *entity, sc_random_below(random, 5));
    sc_entity parent = entities[sc_random_below(random, 3)];
    if (entity >= entities + 3 && sc_exists(world, parent)) sc_attach(world, *entity, parent);
}

static uint32_t check_search(const sc_world *world, sc_entity scope, const char *pattern) {
    sc_named_entities found = {0};
    sc_find_named(world, scope, pattern, &found);
    uint32_t expected = 0;
    SC_EACH_EVEN_DISABLED(world, entity, &sc_label_type) {
        if (!sc_matches(pattern, sc_name_of(world, entity))) continue;
        if (scope.generation && !sc_is_within(world, entity, scope)) continue;
        assert_true(expected < found.count && sc_same(found.items[expected], entity));
        expected++;
    }
    assert_int_equal(found.count, expected);
    SC_RELEASE(found);
    return expected;
}

TEST(searches_agree_with_brute_force_through_changes_and_restores) {
    sc_world *world = sc_world_create(&(sc_world_desc){0});
    sc_snapshot *snapshot = sc_snapshot_create();
    sc_random random = sc_random_seeded(3);
    sc_entity entities[ENTITIES] = {0}, saved[ENTITIES];
    uint32_t matches = 0;
    for (int round = 0; round < 3000; round++) {
        if (round % 100 == 0) {
            sc_snapshot_take(snapshot, world);
            memcpy(saved, entities, sizeof saved);
        } else if (round % 100 == 20) {
            sc_snapshot_restore(snapshot, world);
            memcpy(entities, saved, sizeof saved);
        }
        change_something(world, &random, entities);
        char pattern[LONGEST + 1];
        random_text(&random, "aabb*", pattern);
        matches += check_search(world, SC_NO_ENTITY, pattern);
        sc_entity scope = entities[sc_random_below(&random, 4)];
        if (sc_exists(world, scope)) matches += check_search(world, scope, pattern);
    }
    assert_true(matches > 10000);
    sc_snapshot_destroy(snapshot);
    sc_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(searches_agree_with_brute_force_through_changes_and_restores),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
