// Colliders and queries: the scene must agree with brute force, whatever has happened to the world.
#include "playground.h"

#include "physics/scene/occupancy.h"
#include "physics/scene/scene.h"

#include <scoria/world/snapshot.h>

enum { THINGS = 150 };

static const sc_bounds field = {{-15, -15, -3}, {15, 15, 3}};

static sc_entity add_thing(playground *ground, sc_random *random) {
    sc_vec3 low = sc_random_within(random, field);
    sc_vec3 size = sc_random_within(random, (sc_bounds){sc_splat(0.2f), sc_splat(3)});
    if (sc_random_chance(random, 0.3f)) {
        sc_entity walker = add_walker(ground, low);
        character_of(ground, walker)->radius = size.x / 2;
        character_of(ground, walker)->steered = size.y > 1.5f;
        return walker;
    }
    sc_entity thing = add_block(ground, low, sc_plus(low, size));
    sc_get(ground->world, thing, sc_transform)->rotation = sc_random_rotation(random);
    sc_get(ground->world, thing, sc_collider)->shape =
        (sc_collider_shape)sc_random_below(random, SC_COLLIDER_NONE + 1);
    sc_get(ground->world, thing, sc_collider)->layers = 1 + sc_random_below(random, 3);
    return thing;
}

static void meddle(playground *ground, sc_entity *things, sc_random *random) {
    sc_world *world = ground->world;
    sc_entity *thing = &things[sc_random_below(random, THINGS)];
    sc_entity earlier = things[sc_random_below(random, (uint32_t)(thing - things) + 1)];
    if (!sc_exists(world, *thing)) *thing = add_thing(ground, random);
    switch (sc_random_below(random, 8)) {
    case 0: sc_destroy(world, *thing); break;
    case 1: sc_set_enabled(world, *thing, !sc_is_enabled(world, *thing)); break;
    case 2: sc_get(world, *thing, sc_transform)->position = sc_random_within(random, field); break;
    case 3: sc_get(world, *thing, sc_transform)->scale.x *= -1.2f; break;
    case 4:
        sc_has(world, *thing, sc_mover) ? sc_remove(world, *thing, sc_mover)
                                        : (void)sc_add(world, *thing, sc_mover);
        break;
    case 5:
        sc_has(world, *thing, sc_trigger) ? sc_remove(world, *thing, sc_trigger)
                                          : (void)sc_add(world, *thing, sc_trigger);
        break;
    case 6: sc_detach(world, *thing); break;
    default:
        if (sc_exists(world, earlier) && !sc_same(earlier, *thing)) sc_attach(world, *thing, earlier);
    }
}

static void check_queries(const sc_world *world, sc_random *random) {
    sc_vec3 origin = sc_random_within(random, field);
    sc_ray ray = {origin, sc_random_direction(random), 40};
    sc_shape ball = sc_sphere_shape(origin, 1.5f);
    sc_query_filter filter = {.mask = 1 + sc_random_below(random, 3)};
    filter.roles = 1 + sc_random_below(random, 31);

    float nearest_ray = SC_HUGE, nearest_sweep = SC_HUGE;
    sc_query_hit found[THINGS];
    uint32_t count = sc_overlap(world, &ball, &filter, found, 2), touched = 0;
    for (uint32_t index = 0; index <= THINGS; index++) {
        const sc_proxy *solid = sc_proxy_of(sc_physics_scene_of(world), index);
        if (!solid || !(solid->role & filter.roles) || !(solid->filter.layers & filter.mask)) continue;
        sc_shape_hit hit;
        if (sc_shape_raycast(&solid->shape, ray, &hit)) nearest_ray = sc_min(nearest_ray, hit.distance);
        if (sc_shape_sweep(&ball, ray.direction, 40, &solid->shape, &hit))
            nearest_sweep = sc_min(nearest_sweep, hit.distance);
        if (sc_shape_closest(&ball, &solid->shape, 0, &hit) && touched++ < 2)
            assert_int_equal(found[touched - 1].entity.index, index);
    }
    assert_int_equal(count, touched);
    assert_near(sc_raycast(world, ray, &filter, found) ? found->distance : SC_HUGE, nearest_ray, 0);
    assert_near(sc_sweep(world, &ball, ray.direction, 40, &filter, found) ? found->distance : SC_HUGE,
                nearest_sweep, 0);
}

// A world restored into a new one has a scene made from nothing.
static void check_against_a_fresh_scene(const playground *ground, sc_snapshot *snapshot) {
    sc_world *fresh = sc_world_create(
        &(sc_world_desc){.parts = SC_PARTS(&sc_level_part, &sc_physics_part), .library = ground->library});
    sc_snapshot_take(snapshot, ground->world);
    sc_snapshot_restore(snapshot, fresh);
    for (uint32_t index = 0; index <= THINGS; index++) {
        const sc_proxy *kept = sc_proxy_of(sc_physics_scene_of(ground->world), index),
                       *made = sc_proxy_of(sc_physics_scene_of(fresh), index);
        assert_int_equal(kept != NULL, made != NULL);
        if (!kept || !made) continue;
        assert_true(sc_same(kept->entity, made->entity) && sc_same(kept->owner, made->owner));
        assert_int_equal(kept->role, made->role);
        assert_memory_equal(&kept->bounds, &made->bounds, sizeof kept->bounds);
    }
    assert_true(sc_static_proxy_stamp(sc_physics_scene_of(ground->world)) ==
                sc_static_proxy_stamp(sc_physics_scene_of(fresh)));
    sc_world_destroy(fresh);
}

TEST(stays_in_step_with_a_world_that_is_meddled_with) {
    playground ground = open_playground(0);
    sc_random random = sc_random_seeded(1);
    sc_snapshot *snapshot = sc_snapshot_create();
    sc_entity things[THINGS];
    for (int i = 0; i < THINGS; i++) things[i] = add_thing(&ground, &random);
    for (int round = 0; round < 300; round++) {
        for (int i = 0; i < 3; i++) meddle(&ground, things, &random);
        sc_update_colliders(ground.world);
        for (int i = 0; i < 5; i++) check_queries(ground.world, &random);
        if (round % 5 == 0) check_against_a_fresh_scene(&ground, snapshot);
    }
    sc_snapshot_destroy(snapshot);
    close_playground(&ground);
}

static bool is_not(void *unwanted, const sc_world *world, sc_entity entity) {
    (void)world;
    return !sc_same(entity, *(sc_entity *)unwanted);
}

TEST(filters_pass_over_what_they_should_and_ties_go_to_the_lower_index) {
    playground ground = open_playground(0);
    sc_entity shooter = add_walker(&ground, sc_v3(0, 1, 0));
    sc_entity first = add_block(&ground, sc_v3(-1, 4, 0), sc_v3(1, 5, 2)),
              twin = add_block(&ground, sc_v3(-1, 4, 0), sc_v3(1, 5, 2));
    add_zone(&ground, "Fog", sc_v3(-1, 2, 0), sc_v3(1, 3, 2));
    sc_update_colliders(ground.world);

    sc_ray ray = {{0, 0, 1}, {0, 1, 0}, SC_HUGE};
    sc_query_hit hit;
    assert_true(sc_raycast(ground.world, ray, NULL, &hit) && sc_same(hit.entity, shooter));
    assert_true(sc_raycast(ground.world, ray, &(sc_query_filter){.ignore = shooter}, &hit) &&
                sc_same(hit.entity, first));
    assert_vec3_near(hit.point, sc_v3(0, 4, 1), 1e-5);
    sc_query_filter picky = {.roles = SC_ROLE_STATIC, .accept = is_not, .context = &first};
    assert_true(sc_raycast(ground.world, ray, &picky, &hit) && sc_same(hit.entity, twin));
    sc_destroy(ground.world, twin);
    assert_false(sc_raycast(ground.world, ray, &picky, &hit));
    assert_false(sc_raycast(ground.world, (sc_ray){{NAN, 0, 0}, {0, 1, 0}, 9}, NULL, &hit));
    close_playground(&ground);
}

TEST(a_change_made_just_before_a_snapshot_is_listed_once_after_it) {
    playground ground = open_playground(0);
    add_floor(&ground);
    sc_entity wall = add_block(&ground, sc_v3(0, 0, 0), sc_v3(1, 2, 3));
    run(&ground, 2);
    sc_destroy(ground.world, wall);
    sc_snapshot *snapshot = sc_snapshot_create();
    sc_snapshot_take(snapshot, ground.world);
    for (int attempt = 0; attempt < 2; attempt++) {
        run(&ground, 1);
        sc_proxy_changes changes = sc_proxy_changes_of(sc_physics_scene_of(ground.world));
        assert_int_equal(changes.count, 1);
        assert_vec3_near(changes.items->before.max, sc_v3(1, 2, 3), 1e-4);
        assert_true(sc_bounds_are_empty(changes.items->after));
        run(&ground, 1);
        assert_int_equal(sc_proxy_changes_of(sc_physics_scene_of(ground.world)).count, 0);
        sc_snapshot_restore(snapshot, ground.world);
    }
    sc_snapshot_destroy(snapshot);
    close_playground(&ground);
}

// Runs some ticks, which must give one warning that names the entity and the value.
static void expect_warning(playground *ground, const char *name, const char *value) {
    run(ground, 5);
    sc_warnings *warnings = sc_world_warnings(ground->world);
    assert_int_equal(warnings->count, 1);
    assert_contains(warnings->items[0].message, name);
    assert_contains(warnings->items[0].message, value);
    sc_warnings_clear(warnings);
}

TEST(absurd_values_are_named_and_do_not_spread) {
    playground ground = open_playground(0);
    sc_world *world = ground.world;
    sc_entity deck = add_floor(&ground), rock = add_block(&ground, sc_v3(5, 5, 0), sc_v3(6, 6, 1));
    sc_entity wolf = add_walker(&ground, sc_splat(0)), sheep = add_walker(&ground, sc_v3(0.81f, 0, 0));
    add_zone(&ground, "Pen", sc_splat(-9), sc_splat(9));
    sc_set_name(world, deck, "Deck"), sc_set_name(world, rock, "Rock"), sc_set_name(world, wolf, "Wolf");
    sc_add(world, deck, sc_mover);
    run(&ground, 2);

    character_of(&ground, wolf)->wish.x = NAN;
    expect_warning(&ground, "Wolf", "character.wish");
    sc_push_character(world, wolf, sc_v3(0, 0, 1e20f));
    expect_warning(&ground, "Wolf", "character.velocity");
    character_of(&ground, wolf)->radius = -1;
    expect_warning(&ground, "Wolf", "character.radius");
    sc_get(world, wolf, sc_transform)->position.y = INFINITY;
    expect_warning(&ground, "Wolf", "position");
    sc_get(world, rock, sc_transform)->scale.y = NAN;
    expect_warning(&ground, "Rock", "transform.scale");
    sc_get(world, deck, sc_mover)->spin = NAN;
    expect_warning(&ground, "Deck", "mover.spin");

    assert_vec3_near(place_of(&ground, wolf), sc_splat(0), 0.001);
    assert_vec3_near(place_of(&ground, sheep), sc_v3(0.81f, 0, 0), 0.001);
    sc_shape shape;
    assert_false(sc_shape_of(world, rock, &shape));
    sc_get(world, rock, sc_transform)->scale.y = 1;
    run(&ground, 1);
    assert_true(sc_shape_of(world, rock, &shape));
    close_playground(&ground);
}

TEST(an_occupancy_grid_misses_no_proxy_and_rules_out_most_empty_places) {
    playground ground = open_playground(0);
    sc_random random = sc_random_seeded(1);
    for (int i = 0; i < 12; i++) add_thing(&ground, &random);
    add_block(&ground, sc_v3(-90, 20, 0), sc_v3(90, 21, 1)); // wider than the grid
    sc_update_colliders(ground.world);
    const sc_physics_scene *scene = sc_physics_scene_of(ground.world);
    sc_occupancy grid;
    sc_occupancy_fill(&grid, scene, SC_ROLES_SOLID, 1000);
    int touching = 0, ruled_out = 0;
    for (int i = 0; i < 2000; i++) {
        sc_vec3 place = sc_times(sc_random_within(&random, field), sc_v3(2, 2, 1));
        sc_bounds box = sc_bounds_around(place, sc_splat(0.5f));
        bool touches = false;
        for (uint32_t index = 0; index < SC_PAGE; index++)
            touches |= sc_proxy_of(scene, index) && sc_bounds_overlap(sc_proxy_of(scene, index)->bounds, box);
        assert_true(sc_occupancy_touches(&grid, &box) >= touches);
        touching += touches;
        ruled_out += !sc_occupancy_touches(&grid, &box);
    }
    assert_true(touching > 30 && ruled_out > 1500);
    close_playground(&ground);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(stays_in_step_with_a_world_that_is_meddled_with),
        cmocka_unit_test(filters_pass_over_what_they_should_and_ties_go_to_the_lower_index),
        cmocka_unit_test(a_change_made_just_before_a_snapshot_is_listed_once_after_it),
        cmocka_unit_test(an_occupancy_grid_misses_no_proxy_and_rules_out_most_empty_places),
        cmocka_unit_test(absurd_values_are_named_and_do_not_spread),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
