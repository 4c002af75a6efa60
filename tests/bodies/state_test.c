// The same bits after a restore and on any number of threads, and no harm from bad values.
#include "physics/validate.h"
#include "world/store.h"
#include "yard.h"

// What a game might do between two ticks, as a function of the tick alone.
static void meddle(sc_world *world) {
    sc_random random = sc_random_seeded(sc_now(world));
    if (sc_now(world) > 100 || !sc_random_chance(&random, 0.15f)) return;
    uint32_t chosen = sc_random_below(&random, sc_count(world, &sc_body_type));
    SC_EACH(world, entity, &sc_body_type) {
        if (chosen-- != 0) continue;
        switch (sc_random_below(&random, 4)) {
        case 0: sc_destroy(world, entity); break;
        case 1: sc_get(world, entity, sc_transform)->position.z += 2; break;
        case 2: collider_of(world, entity)->friction = 0.3f; break;
        default: body_of(world, entity)->velocity.z = 4; break;
        }
    }
}

static uint64_t hash_at(sc_world *world, uint32_t tick) {
    while (sc_now(world) < tick) {
        sc_tick(world);
        meddle(world);
    }
    return sc_world_hash(world);
}

// Small enough to run hundreds of times: it crashes down, is meddled with, and falls asleep.
static void add_small_pile_up(sc_world *world) {
    add_floor(world, BOX);
    sc_random random = sc_random_seeded(5);
    for (int i = 0; i < 12; i++) {
        sc_vec3 spot =
            sc_random_within(&random, sc_bounds_around(sc_v3(0, 0, 0.4f * (float)i), sc_v3(0.4f, 0.4f, 0)));
        sc_entity body = add_body(world, (form[]){BOX, BALL, BOX, CAPSULE}[i % 4],
                                  sc_along(spot, SC_UP, 0.3f), sc_v3(0.6f, 0.4f, 0.35f));
        body_of(world, body)->spin_drag = 5;
    }
}

TEST(a_snapshot_from_every_tick_of_a_pile_up_ends_on_the_same_hash) {
    enum { PILE_UP = 180, END = PILE_UP + 600 };
    sc_world *world = yard_create(1), *other = yard_create(1);
    add_small_pile_up(world);
    add_small_pile_up(other);
    sc_snapshot *snapshots[PILE_UP];
    for (uint32_t tick = 0; tick < PILE_UP; tick++) {
        hash_at(world, tick);
        snapshots[tick] = sc_snapshot_create();
        sc_snapshot_take(snapshots[tick], world);
    }
    uint64_t expected = hash_at(world, END);
    SC_EACH(world, body, &sc_body_type) assert_true(is_asleep(world, body));

    for (uint32_t tick = 0; tick < PILE_UP; tick++) {
        sc_world *used = tick % 2 ? world : other;
        sc_snapshot_restore(snapshots[tick], used);
        assert_int_equal(hash_at(used, END), expected);
        sc_snapshot_destroy(snapshots[tick]);
    }
    yard_destroy(world);
    yard_destroy(other);
}

TEST(restoring_in_every_tick_changes_nothing) {
    sc_world *plain = yard_create(1), *restored = yard_create(1);
    add_pile_up(plain, 60, 1);
    add_pile_up(restored, 60, 1);
    sc_snapshot *snapshot = sc_snapshot_create();
    for (uint32_t tick = 1; tick <= 300; tick++) {
        sc_snapshot_take(snapshot, restored);
        if (tick % 10 == 0) run(restored, 0.1f);
        sc_snapshot_restore(snapshot, restored);
        assert_int_equal(hash_at(restored, tick), hash_at(plain, tick));
    }
    sc_snapshot_destroy(snapshot);
    yard_destroy(plain);
    yard_destroy(restored);
}

// Pages of sleepers that a restore skips must not miss an edit that was waiting in the snapshot.
static void meddle_with_sleepers(sc_world *world) {
    sc_random random = sc_random_seeded(sc_now(world));
    sc_entity entity = sc_entity_at(world, 2 + sc_random_below(&random, 200));
    if (!entity.generation || !sc_random_chance(&random, 0.1f)) return;
    switch (sc_random_below(&random, 6)) {
    case 0: sc_destroy(world, entity); break;
    case 1: sc_get(world, entity, sc_transform)->scale.z *= 0.9f; break;
    case 2: collider_of(world, entity)->friction *= 0.9f; break;
    case 3: sc_remove(world, entity, sc_body); break;
    case 4: sc_set_enabled(world, entity, false); break;
    default: sc_add(world, entity, sc_body)->velocity.z = 0.5f; break;
    }
}

static void run_meddling(sc_world *world, uint32_t ticks) {
    for (; ticks > 0; ticks--) {
        sc_tick(world);
        meddle_with_sleepers(world);
    }
}

TEST(rolling_back_among_sleeping_bodies_changes_nothing) {
    sc_world *plain = yard_create(1), *rolled = yard_create(1);
    for (sc_world *world = plain; world; world = world == plain ? rolled : NULL) {
        add_floor(world, BOX);
        for (int i = 0; i < 200; i++) add_body(world, BOX, sc_v3((float)i - 99, 0, 0.25f), sc_splat(0.5f));
    }
    sc_snapshot *snapshot = sc_snapshot_create();
    for (uint32_t tick = 1; tick <= 600; tick++) {
        sc_snapshot_take(snapshot, rolled);
        run_meddling(rolled, tick % 25 ? tick % 3 : 60);
        sc_snapshot_restore(snapshot, rolled);
        run_meddling(rolled, 1);
        run_meddling(plain, 1);
        assert_int_equal(sc_world_hash(rolled), sc_world_hash(plain));
    }
    uint32_t sleepers = 0;
    SC_EACH(plain, body, &sc_body_type) sleepers += is_asleep(plain, body);
    assert_true(sleepers > 100);
    sc_snapshot_destroy(snapshot);
    yard_destroy(plain);
    yard_destroy(rolled);
}

TEST(the_number_of_threads_changes_nothing) {
    uint64_t hashes[3];
    for (uint32_t i = 0; i < 3; i++) {
        sc_world *world = yard_create(1u << i);
        add_pile_up(world, 400, 2);
        hashes[i] = hash_at(world, 130);
        yard_destroy(world);
    }
    assert_int_equal(hashes[1], hashes[0]);
    assert_int_equal(hashes[2], hashes[0]);
}

enum { POISONS = 11 };

// Returns the field that the warning must name.
static const char *poison(sc_world *world, sc_entity entity, int way, float value) {
    sc_body *body = body_of(world, entity);
    sc_transform *transform = sc_get(world, entity, sc_transform);
    switch (way) {
    case 0: body->velocity.y = value; return "body.velocity";
    case 1: body->spin.x = value; return "body.spin";
    case 2: body->force.z = value; return "body.force";
    case 3: body->torque.z = value; return "body.torque";
    case 4: body->mass = value; return "body.mass";
    case 5: body->gravity = value; return "body.gravity";
    case 6: body->drag = value; return "body.drag";
    case 7:
        sc_apply_impulse(world, entity, sc_v3(value, 0, 0), sc_body_center(world, entity));
        return "body.velocity";
    case 8: transform->position.x = value; return "position";
    case 9: transform->rotation.w = value; return "rotation";
    default: transform->scale.z = value; return "scale";
    }
}

TEST(an_absurd_value_is_named_and_does_not_spread) {
    for (int i = 0; i < 3 * POISONS; i++) {
        sc_world *world = yard_create(1);
        add_floor(world, MESH);
        sc_entity crates[3];
        for (int level = 0; level < 3; level++) {
            crates[level] = add_body(world, BOX, sc_v3(0, 0, 0.5f + (float)level), sc_splat(1));
        }
        sc_get(world, crates[1], sc_transform)->scale = sc_splat(1);
        collider_of(world, crates[1])->half_size = sc_splat(0.5f);
        sc_set_name(world, crates[1], "Bad apple");
        run(world, i % 2 ? 0.1f : 1);
        const char *field =
            poison(world, crates[1], i % POISONS, (float[]){NAN, -INFINITY, 1e30f}[i / POISONS]);
        run(world, 1);

        const sc_warnings *warnings = sc_world_warnings(world);
        assert_between(warnings->count, 1, 2);
        assert_string_equal(warnings->items[0].object, "Bad apple");
        assert_contains(warnings->items[0].message, field);
        for (int level = 0; level < 3; level++) {
            assert_vec3_near(position_of(world, crates[level]), sc_v3(0, 0, 0.5f + (float)level), 0.005);
        }
        yard_destroy(world);
    }
}

TEST(the_quick_test_of_ranges_agrees_with_the_repair_in_every_word) {
    sc_world *world = yard_create(1);
    sc_entity crate = add_body(world, BOX, sc_splat(0), sc_splat(1));
    const sc_word_ranges ranges = sc_word_ranges_of(&sc_body_type);
    const float values[] = {NAN, -INFINITY, -1e15f, -1e5f, -1, 0, 1, 1e4f, 1e6f, 1e7f, 1e13f, 1e30f};
    for (size_t offset = 0; offset < sizeof(sc_body); offset += sizeof(float)) {
        for (size_t i = 0; i < SC_COUNT(values); i++) {
            sc_body body = *sc_read(world, crate, sc_body), repaired;
            memcpy((char *)&body + offset, &values[i], sizeof(float));
            memcpy(&repaired, &body, sizeof body);
            sc_repair_fields(world, crate, &sc_body_type, &repaired);
            assert_int_equal(sc_needs_repair(&ranges, &body, sizeof body),
                             memcmp(&body, &repaired, sizeof body) != 0);
        }
    }
    yard_destroy(world);
}

TEST(bodies_spawned_in_one_spot_part_without_exploding) {
    sc_world *world = yard_create(1);
    add_floor(world, MESH);
    for (int i = 0; i < 20; i++) add_body(world, (form)(i % 4), sc_v3(0, 0, 0.3f), sc_v3(0.6f, 0.5f, 0.4f));
    sc_entity sheet = add_mesh(world, (sc_vec3[]){{5, 0, 1}, {6, 0, 1}, {5, 1, 1.3f}}, 1);
    sc_add(world, sheet, sc_body);
    for (int tick = 0; tick < 180; tick++) {
        sc_tick(world);
        SC_EACH(world, body, &sc_body_type) {
            assert_between(sc_length(velocity_of(world, body)), 0, 20);
            assert_between(sc_body_center(world, body).z, -0.002, 20);
        }
    }
    assert_near(sc_body_center(world, sheet).z, 0, 0.01);
    yard_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_snapshot_from_every_tick_of_a_pile_up_ends_on_the_same_hash),
        cmocka_unit_test(restoring_in_every_tick_changes_nothing),
        cmocka_unit_test(rolling_back_among_sleeping_bodies_changes_nothing),
        cmocka_unit_test(the_number_of_threads_changes_nothing),
        cmocka_unit_test(an_absurd_value_is_named_and_does_not_spread),
        cmocka_unit_test(the_quick_test_of_ranges_agrees_with_the_repair_in_every_word),
        cmocka_unit_test(bodies_spawned_in_one_spot_part_without_exploding),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
