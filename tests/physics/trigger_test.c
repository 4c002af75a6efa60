// Triggers: which events come, and in what order.
#include "playground.h"

#include "base/bytes.h"

typedef struct notebook {
    const sc_world *world;
    sc_bytes *log;
} notebook;

static void note_event(void *context, const sc_any_event *event) {
    const notebook *notes = context;
    const char *mark = event->type == &sc_enter_type      ? "+"
                       : event->type == &sc_leave_type    ? "-"
                       : event->type == &sc_occupied_type ? "["
                       : event->type == &sc_empty_type    ? "]"
                                                          : NULL;
    if (mark)
        sc_bytes_print(notes->log, "%s%s%s ", sc_name_of(notes->world, event->entity), mark,
                       sc_name_of(notes->world, event->other));
}

// Runs the ticks. `expected` has "A+x " where x enters A, and -, [ and ] for leave, occupied and empty.
static void expect_events(playground *ground, int ticks, const char *expected) {
    sc_bytes log = {0};
    sc_bytes_print(&log, "%s", "");
    notebook notes = {ground->world, &log};
    for (int i = 0; i < ticks; i++) {
        run(ground, 1);
        sc_visit_events(ground->world, note_event, &notes);
    }
    assert_string_equal((const char *)log.items, expected);
    SC_RELEASE(log);
}

static sc_entity add_line(playground *ground, const char *name, float y) {
    return add_zone(ground, name, sc_v3(-3, y, 0), sc_v3(3, y + 0.01f, 3));
}

static sc_entity add_visitor(playground *ground, const char *name, sc_vec3 feet) {
    sc_entity visitor = add_walker(ground, feet);
    sc_set_name(ground->world, visitor, name);
    return visitor;
}

static sc_entity add_bullet(playground *ground, sc_vec3 at, sc_vec3 velocity) {
    sc_entity bullet = add_block(ground, sc_minus(at, sc_splat(0.05f)), sc_plus(at, sc_splat(0.05f)));
    sc_get(ground->world, bullet, sc_collider)->shape = SC_COLLIDER_SPHERE;
    sc_add(ground->world, bullet, sc_body)->velocity = sc_rotate(ground->frame.rotation, velocity);
    sc_set_name(ground->world, bullet, "x");
    return bullet;
}

TEST(enters_come_in_path_order_and_not_from_behind_a_wall) {
    for (int is_body = 0; is_body < 2; is_body++) {
        IN_EACH_PLACEMENT(ground) {
            add_floor(&ground);
            add_line(&ground, "C", 3.4f);
            add_line(&ground, "A", 1);
            add_line(&ground, "D", 4.8f);
            add_line(&ground, "B", 2.2f);
            add_block(&ground, sc_v3(-3, 4.5f, 0), sc_v3(3, 4.6f, 3));
            if (is_body) {
                add_bullet(&ground, sc_v3(0, 0, 1), sc_v3(0, 400, 0));
            } else {
                sc_entity runner = add_visitor(&ground, "x", sc_splat(0));
                run(&ground, 1);
                character_of(&ground, runner)->response = 0;
                head_for(&ground, runner, sc_v3(0, 400, 0));
            }
            expect_events(&ground, 1, "A+x A[x A-x A]x B+x B[x B-x B]x C+x C[x C-x C]x ");
            expect_events(&ground, 20, "");
        }
    }
}

TEST(sees_a_body_that_rebounds_from_just_behind_it) {
    for (int i = 0; i < 8; i++) {
        playground ground = open_playground(1);
        add_line(&ground, "A", 4.3f);
        sc_entity wall = add_block(&ground, sc_v3(-3, 4.5f, -9), sc_v3(3, 4.6f, 9));
        sc_get(ground.world, wall, sc_collider)->bounce = 1;
        add_bullet(&ground, sc_v3(0, (float)i / 2, 1), sc_v3(0, 300, 0));
        int enters = 0;
        for (int tick = 0; tick < 5; tick++) {
            run(&ground, 1);
            SC_EVENTS(ground.world, enter, sc_enter) enters++;
        }
        assert_between(enters, 1, 2); // on the way there and back, which within one tick is one visit
        close_playground(&ground);
    }
}

TEST(follows_a_character_round_the_turn_that_a_wall_gives_it) {
    playground ground = open_playground(1);
    add_floor(&ground);
    add_block(&ground, sc_v3(-9, 4, 0), sc_v3(30, 5, 3));
    add_zone(&ground, "A", sc_v3(3.5f, 3.5f, 0), sc_v3(3.7f, 3.7f, 3));
    add_zone(&ground, "B", sc_v3(4.9f, 1.7f, 0), sc_v3(5.1f, 1.9f, 3)); // on the straight line to its end
    sc_entity runner = add_visitor(&ground, "x", sc_splat(0));
    run(&ground, 1);
    character_of(&ground, runner)->response = 0;
    head_for(&ground, runner, sc_v3(600, 600, 0));
    expect_events(&ground, 1, "A+x A[x A-x A]x ");
    close_playground(&ground);
}

TEST(one_destroyed_as_it_enters_leaves_once_though_its_slot_is_reused) {
    playground ground = open_playground(0);
    add_floor(&ground);
    add_line(&ground, "A", 0);
    sc_entity first = add_visitor(&ground, "x", sc_splat(0));
    expect_events(&ground, 1, "A+x A[x ");
    sc_destroy(ground.world, first);
    assert_int_equal(add_visitor(&ground, "y", sc_splat(0)).index, first.index);
    expect_events(&ground, 1, "A-x A]x A+y A[y ");
    expect_events(&ground, 30, "");
    close_playground(&ground);
}

TEST(teleports_disabling_and_destruction_are_leaves) {
    playground ground = open_playground(0);
    add_floor(&ground);
    sc_entity far = add_line(&ground, "C", 20), near = add_line(&ground, "A", 0);
    add_line(&ground, "B", 10);
    sc_entity x = add_visitor(&ground, "x", sc_splat(0)), y = add_visitor(&ground, "y", sc_v3(2, 0, 0)),
              inside[1];
    expect_events(&ground, 5, "A+x A[x A+y ");
    assert_int_equal(sc_trigger_occupants(ground.world, near, inside, 1), 2);
    assert_true(sc_same(inside[0], x));

    sc_teleport(ground.world, x, (sc_pose){{0, 20, 0}, SC_NO_ROTATION});
    expect_events(&ground, 5, "A-x C+x C[x ");
    sc_set_enabled(ground.world, y, false);
    expect_events(&ground, 5, "A-y A]y ");
    sc_set_enabled(ground.world, far, false);
    expect_events(&ground, 5, "C-x C]x ");
    sc_set_enabled(ground.world, far, true);
    expect_events(&ground, 5, "C+x C[x ");
    sc_destroy(ground.world, far);
    expect_events(&ground, 5, "C-x C]x ");

    sc_get(ground.world, x, sc_transform)->position.y = 5; // no teleport, so it has travelled
    expect_events(&ground, 5, "B+x B[x B-x B]x ");
    close_playground(&ground);
}

// A damaged save or a host's state can say so.
TEST(a_character_has_not_come_from_beyond_the_world) {
    playground ground = open_playground(0);
    add_floor(&ground);
    add_line(&ground, "A", 0);
    add_line(&ground, "B", 10);
    sc_entity x = add_visitor(&ground, "x", sc_v3(0, 5, 0));
    expect_events(&ground, 5, "");
    character_of(&ground, x)->memory.feet.y = -1e32f;
    expect_events(&ground, 5, "");

    character_of(&ground, x)->memory.feet.y = sc_get(ground.world, x, sc_transform)->position.y = -1e32f;
    expect_events(&ground, 5, "A+x A[x ");
    close_playground(&ground);
}

TEST(notices_only_names_and_layers_that_fit) {
    playground ground = open_playground(0);
    add_floor(&ground);
    sc_entity zone = add_line(&ground, "A", 0);
    sc_get(ground.world, zone, sc_trigger)->by = sc_intern(ground.world, "Wolf*");
    sc_get(ground.world, zone, sc_collider)->mask = 1;
    add_visitor(&ground, "Sheep", sc_splat(0));
    add_visitor(&ground, "Wolf.001", sc_v3(1, 0, 0));
    character_of(&ground, add_visitor(&ground, "Wolf.002", sc_v3(2, 0, 0)))->layers = 2;
    expect_events(&ground, 5, "A+Wolf.001 A[Wolf.001 ");
    close_playground(&ground);
}

TEST(a_moving_trigger_sees_what_it_passes_but_not_its_carrier) {
    playground ground = open_playground(1);
    add_floor(&ground);
    sc_entity runner = add_visitor(&ground, "x", sc_splat(0));
    sc_attach(ground.world, add_line(&ground, "A", 0), runner);
    add_visitor(&ground, "y", sc_v3(2, 2.5f, 0));
    expect_events(&ground, 1, "");
    character_of(&ground, runner)->response = 0;
    head_for(&ground, runner, sc_v3(0, 300, 0));
    expect_events(&ground, 3, "A+y A[y A-y A]y ");
    close_playground(&ground);
}

TEST(a_body_of_several_parts_is_one_visitor) {
    playground ground = open_playground(1);
    add_zone(&ground, "A", sc_v3(-3, 2, -9), sc_v3(3, 4, 9));
    sc_entity head = add_bullet(&ground, sc_splat(0), sc_v3(0, 5, 0));
    sc_attach(ground.world, add_block(&ground, sc_v3(-0.1f, -1, -0.1f), sc_v3(0.1f, -0.8f, 0.1f)), head);
    expect_events(&ground, 70, "A+x A[x A-x A]x ");
    close_playground(&ground);
}

TEST(a_mesh_trigger_has_an_inside_and_a_flat_one_notices_feet) {
    IN_EACH_PLACEMENT(ground) {
        add_floor(&ground);
        sc_get(ground.world, add_zone(&ground, "A", sc_v3(-5, 2, -5), sc_v3(5, 8, 5)), sc_collider)->shape =
            SC_COLLIDER_MESH;
        add_zone(&ground, "B", sc_v3(-5, 10, 0), sc_v3(5, 12, 0));
        head_for(&ground, add_visitor(&ground, "x", sc_splat(0)), sc_v3(0, 5, 0));
        expect_events(&ground, 180, "A+x A[x A-x A]x B+x B[x B-x B]x ");
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(enters_come_in_path_order_and_not_from_behind_a_wall),
        cmocka_unit_test(sees_a_body_that_rebounds_from_just_behind_it),
        cmocka_unit_test(follows_a_character_round_the_turn_that_a_wall_gives_it),
        cmocka_unit_test(one_destroyed_as_it_enters_leaves_once_though_its_slot_is_reused),
        cmocka_unit_test(teleports_disabling_and_destruction_are_leaves),
        cmocka_unit_test(a_character_has_not_come_from_beyond_the_world),
        cmocka_unit_test(notices_only_names_and_layers_that_fit),
        cmocka_unit_test(a_moving_trigger_sees_what_it_passes_but_not_its_carrier),
        cmocka_unit_test(a_body_of_several_parts_is_one_visitor),
        cmocka_unit_test(a_mesh_trigger_has_an_inside_and_a_flat_one_notices_feet),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
