// Whatever has happened to an AABB tree, it finds what a plain list of its boxes would.
#include "collide/aabb_tree.h"
#include "reference.h"

enum { IDS = 600 };

struct list {
    sc_bounds boxes[IDS];
    uint32_t layers[IDS]; // 0 where there is no box
    uint32_t visits[IDS];
};

static bool note_visit(void *list, uint32_t id) {
    ((struct list *)list)->visits[id]++;
    return true;
}

static float note_cast(void *list, uint32_t id, float length) {
    note_visit(list, id);
    return length;
}

static bool count_visit(void *count, uint32_t id) {
    (void)id;
    ++*(uint32_t *)count;
    return true;
}

static sc_bounds random_box(sc_random *random, float most_half_size) {
    sc_vec3 center = sc_random_within(random, cube_of(20));
    return sc_bounds_around(center, sc_random_within(random, (sc_bounds){{0}, sc_splat(most_half_size)}));
}

static bool passes_through(sc_ray ray, sc_bounds box) {
    double entry = 0, exit = ray.length;
    for (int axis = 0; axis < 3; axis++) {
        double origin = sc_axis(ray.origin, axis), speed = sc_axis(ray.direction, axis);
        double low = (sc_axis(box.min, axis) - origin) / speed,
               high = (sc_axis(box.max, axis) - origin) / speed;
        entry = fmax(entry, fmin(low, high));
        exit = fmin(exit, fmax(low, high));
    }
    return entry <= exit;
}

static void check_queries(const sc_aabb_tree *tree, struct list *list, sc_random *random) {
    sc_bounds box = random_box(random, 12);
    uint32_t mask = 1 + sc_random_below(random, 7), count = 0;
    memset(list->visits, 0, sizeof list->visits);
    sc_aabb_tree_query(tree, box, mask, note_visit, list);
    for (uint32_t id = 0; id < IDS; id++) {
        assert_int_equal(sc_aabb_tree_has(tree, id), list->layers[id] != 0);
        assert_int_equal(list->visits[id],
                         list->layers[id] & mask && sc_bounds_overlap(box, list->boxes[id]));
        count += list->layers[id] != 0;
    }
    assert_int_equal(sc_aabb_tree_count(tree), count);

    sc_ray ray = {box.min, sc_random_direction(random), 30};
    float half_size = mask % 2 ? 2 : 0;
    memset(list->visits, 0, sizeof list->visits);
    sc_aabb_tree_cast(tree, ray, sc_splat(half_size), mask, note_cast, list);
    for (uint32_t id = 0; id < IDS; id++) {
        bool must =
            list->layers[id] & mask && passes_through(ray, sc_bounds_grown(list->boxes[id], half_size));
        bool may = list->layers[id] & mask &&
                   passes_through(ray, sc_bounds_grown(list->boxes[id], half_size + 1e-3f));
        assert_in_range(list->visits[id], must, may);
    }
}

static void change(sc_aabb_tree *tree, struct list *list, sc_random *random, float chance_of_removal) {
    uint32_t id = sc_random_below(random, IDS);
    if (sc_random_chance(random, chance_of_removal)) {
        sc_aabb_tree_remove(tree, id);
        list->layers[id] = 0;
        return;
    }
    sc_bounds *box = &list->boxes[id];
    if (list->layers[id] && sc_random_chance(random, 0.8f)) {
        sc_vec3 step = sc_random_within(random, cube_of(0.5f));
        *box = (sc_bounds){sc_plus(box->min, step), sc_plus(box->max, step)};
    } else {
        *box = random_box(random, 2);
    }
    list->layers[id] = 1u << sc_random_below(random, 3);
    sc_aabb_tree_set(tree, id, *box, list->layers[id]);
    assert_vec3_near(sc_aabb_tree_box(tree, id).max, box->max, 0);
}

TEST(queries_agree_with_a_list_through_growth_and_decay) {
    static const float chances_of_removal[] = {0.1f, 0.5f, 1, 0.05f, 0.9f};
    sc_random random = sc_random_seeded(1);
    struct list list = {0};
    sc_aabb_tree *tree = sc_aabb_tree_create();
    for (int step = 0; step < 100000; step++) {
        if (step % 40 == 0) check_queries(tree, &list, &random);
        change(tree, &list, &random, chances_of_removal[step / 10000 % 5]);
        if (step % 14999 == 0) sc_aabb_tree_rebuild(tree);
        if (step != 65000) continue;
        sc_aabb_tree_clear(tree);
        list = (struct list){0};
    }
    sc_aabb_tree_destroy(tree);
}

// These orders would turn a plain binary tree into a chain, too deep for a walk's fixed stack.
TEST(boxes_in_a_row_in_a_heap_or_ever_larger_are_all_found) {
    enum { BOXES = 30000 };
    for (int order = 0; order < 3; order++) {
        sc_aabb_tree *tree = sc_aabb_tree_create();
        for (uint32_t id = 0; id < BOXES; id++) {
            sc_vec3 center = sc_v3(order == 0 ? (float)id : 0, 0, 0);
            sc_aabb_tree_set(tree, id,
                             sc_bounds_around(center, sc_splat(order == 2 ? sc_exp(id * 1e-3f) : 1)), 1);
        }
        uint32_t count = 0;
        sc_aabb_tree_query(tree, cube_of(INFINITY), SC_ALL_LAYERS, count_visit, &count);
        sc_aabb_tree_rebuild(tree);
        sc_aabb_tree_query(tree, cube_of(INFINITY), SC_ALL_LAYERS, count_visit, &count);
        assert_int_equal(count, 2 * BOXES);
        sc_aabb_tree_destroy(tree);
    }
}

TEST(empty_and_broken_boxes_hide_no_others) {
    sc_random random = sc_random_seeded(2);
    const sc_bounds odd[] = {SC_NO_BOUNDS, cube_of(NAN), cube_of(SC_HUGE)};
    sc_aabb_tree *tree = sc_aabb_tree_create();
    for (uint32_t id = 0; id < IDS; id++)
        sc_aabb_tree_set(tree, id, id % 4 ? odd[id % 4 - 1] : random_box(&random, 1), 1);
    uint32_t count = 0;
    sc_aabb_tree_query(tree, cube_of(100), 1, count_visit, &count);
    sc_aabb_tree_rebuild(tree);
    sc_aabb_tree_query(tree, cube_of(100), 1, count_visit, &count);
    assert_int_equal(count, IDS);
    sc_aabb_tree_destroy(tree);
}

static float stop_at_face(void *list, uint32_t id, float length) {
    note_visit(list, id);
    return sc_min(length, (float)id);
}

TEST(a_cast_along_the_very_edge_finds_the_first_box_and_looks_no_farther) {
    struct list list = {0};
    sc_aabb_tree *tree = sc_aabb_tree_create();
    for (uint32_t id = 1; id < IDS; id++)
        sc_aabb_tree_set(tree, id, (sc_bounds){{id, 0, 0}, {id + 0.5f, 1, 1}}, 1);
    sc_aabb_tree_cast(tree, (sc_ray){{0, 0, 1}, {1, 0, 0}, SC_HUGE}, sc_splat(0), 1, stop_at_face, &list);
    for (uint32_t id = 0; id < IDS; id++) assert_int_equal(list.visits[id], id == 1);
    sc_aabb_tree_destroy(tree);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(queries_agree_with_a_list_through_growth_and_decay),
        cmocka_unit_test(boxes_in_a_row_in_a_heap_or_ever_larger_are_all_found),
        cmocka_unit_test(empty_and_broken_boxes_hide_no_others),
        cmocka_unit_test(a_cast_along_the_very_edge_finds_the_first_box_and_looks_no_farther),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
