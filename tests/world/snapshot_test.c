// Snapshots and hashes skip what has not changed. The whole serialised state, which skips nothing, checks
// them.
#include "toys.h"
#include "world/serialize.h"

enum { ENTITIES = 300, KEPT = 6 };

static sc_bytes bytes_of(const sc_world *world) {
    sc_bytes bytes = {0};
    sc_serialize_world(world, &bytes);
    return bytes;
}

static sc_entity any_entity(const sc_world *world, sc_random *random) {
    return sc_entity_at(world, 1 + sc_random_below(random, ENTITIES));
}

static void edit_at_random(sc_world *world, sc_random *random) {
    sc_entity entity = any_entity(world, random), other = any_entity(world, random);
    if (!entity.generation) {
        sc_spawn_at(world, sc_splat(0));
        return;
    }
    const struct hunter *hunter = sc_read(world, entity, hunter);
    switch (sc_random_below(random, 9)) {
    case 0: sc_destroy(world, entity); break;
    case 1: sc_set_enabled(world, entity, sc_random_chance(random, 0.6f)); break;
    case 2: sc_detach(world, entity); break;
    case 3:
        if (other.generation && !sc_is_within(world, other, entity)) sc_attach(world, entity, other);
        break;
    case 4: sc_add(world, entity, score)->points++; break;
    case 5: sc_remove(world, entity, score); break;
    case 6: *sc_list_push(world, &sc_add(world, entity, hunter)->caught, sc_entity) = other; break;
    case 7: // no page is stamped
        if (hunter && hunter->caught.count) *sc_list_get(world, hunter->caught, sc_entity) = other;
        break;
    default: sc_get(world, entity, sc_transform)->position.x += 1;
    }
}

static void expect_same_bytes(const sc_world *world, const sc_bytes *expected) {
    sc_bytes bytes = bytes_of(world);
    assert_int_equal(bytes.count, expected->count);
    assert_memory_equal(bytes.items, expected->items, bytes.count);
    SC_RELEASE(bytes);
}

// A new world that reads the bytes has no history. It must agree on all that is derived, and on the next
// tick.
static void expect_same_as_new(sc_world *world) {
    sc_bytes bytes = bytes_of(world);
    sc_world *fresh = toy_world(NULL, 1);
    sc_reader in = {.next = bytes.items, .left = bytes.count};
    assert_true(sc_deserialize_names_and_ecs(fresh, &in) && sc_deserialize_stores(fresh, &in));
    assert_int_equal(sc_world_hash(world), sc_world_hash(fresh));
    for (uint32_t index = 1; index < sc_page_count(world) * SC_PAGE; index++) {
        sc_entity entity = sc_entity_at(world, index);
        assert_int_equal(sc_is_enabled(world, entity), sc_is_enabled(fresh, entity));
        assert_int_equal(sc_first_child(world, entity).index, sc_first_child(fresh, entity).index);
        assert_int_equal(sc_next_sibling(world, entity).index, sc_next_sibling(fresh, entity).index);
    }
    assert_int_equal(sc_spawn_at(world, SC_UP).index, sc_spawn_at(fresh, SC_UP).index);
    sc_tick(world);
    sc_tick(fresh);
    assert_int_equal(sc_world_hash(world), sc_world_hash(fresh));
    sc_world_destroy(fresh);
    SC_RELEASE(bytes);
}

TEST(any_snapshot_restores_into_either_world_whatever_came_between) {
    sc_random random = sc_random_seeded(5);
    sc_world *worlds[] = {toy_world(NULL, 1), toy_world(NULL, 1)};
    sc_snapshot *snapshots[KEPT];
    sc_bytes expected[KEPT];
    for (int i = 0; i < KEPT; i++) {
        for (int spawned = 0; spawned < ENTITIES / KEPT; spawned++) sc_spawn_at(worlds[0], sc_splat(0));
        sc_snapshot_take(snapshots[i] = sc_snapshot_create(), worlds[0]);
        expected[i] = bytes_of(worlds[0]);
    }
    for (int step = 0; step < 1500; step++) {
        sc_world *world = worlds[sc_random_below(&random, 2)];
        for (uint32_t edits = sc_random_below(&random, 12); edits > 0; edits--)
            edit_at_random(world, &random);
        if (sc_random_chance(&random, 0.7f)) sc_tick(world);
        uint32_t i = sc_random_below(&random, KEPT);
        if (sc_random_chance(&random, 0.6f)) {
            sc_snapshot_take(snapshots[i], world);
            SC_RELEASE(expected[i]);
            expected[i] = bytes_of(world);
        } else {
            sc_snapshot_restore(snapshots[i], world);
            expect_same_bytes(world, &expected[i]);
            expect_same_as_new(world);
        }
    }
    for (int i = 0; i < KEPT; i++) {
        sc_snapshot_destroy(snapshots[i]);
        SC_RELEASE(expected[i]);
    }
    for (int i = 0; i < 2; i++) sc_world_destroy(worlds[i]);
}

TEST(a_restore_leaves_unchanged_pages_unstamped) {
    sc_world *world = toy_world(NULL, 1);
    for (int i = 0; i < ENTITIES; i++) sc_add(world, sc_spawn(world), score);
    sc_snapshot *snapshot = sc_snapshot_create();
    sc_snapshot_take(snapshot, world);
    sc_get(world, sc_entity_at(world, 2 * SC_PAGE), score)->points++;
    sc_tick(world);

    uint64_t mark = sc_take_change_mark(world);
    sc_snapshot_restore(snapshot, world);
    for (uint32_t page = 0; page < sc_page_count(world); page++)
        assert_int_equal(sc_page_changed(sc_storage_of(world, &score_type), page, mark), page == 2);
    sc_snapshot_destroy(snapshot);
    sc_world_destroy(world);
}

TEST(a_pointer_taken_between_ticks_may_be_written_after_a_snapshot) {
    sc_world *world = toy_world(NULL, 1);
    sc_tick(world);
    struct score *score = sc_add(world, sc_spawn(world), score);
    sc_snapshot *snapshot = sc_snapshot_create();
    sc_snapshot_take(snapshot, world);
    uint64_t hash = sc_world_hash(world);
    int32_t points = score->points++;
    assert_int_not_equal(sc_world_hash(world), hash);
    sc_snapshot_restore(snapshot, world);
    assert_int_equal(score->points, points);
    sc_snapshot_destroy(snapshot);
    sc_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_snapshot_restores_into_either_world_whatever_came_between),
        cmocka_unit_test(a_restore_leaves_unchanged_pages_unstamped),
        cmocka_unit_test(a_pointer_taken_between_ticks_may_be_written_after_a_snapshot),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
