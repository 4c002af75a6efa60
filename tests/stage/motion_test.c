// What frames show between ticks, and the cues that presenters get.
#include "studio.h"

struct knock {
    sc_entity entity;
    int32_t number;
};
SC_TYPE(knock, "An event", SC_FIELD(entity, "Its sender"), SC_FIELD(number, "Which it is"));

struct hush {
    bool deep;
};
SC_TYPE(hush, "Another, of an odd size", SC_FIELD(deep, "Unused"));

static sc_vec3 *position_of(sc_entity entity) {
    return &sc_get(studio.world, entity, sc_transform)->position;
}

static sc_entity place_white_square(void) {
    place_square(unlit(0, 0, 0), sc_v3(0, 0, -1), 8);
    return place_square(unlit(1, 1, 1), sc_v3(-3, 0, 0), 1);
}

static bool is_white_at(float x, float fraction) {
    draw(fraction, 0);
    read_picture();
    return light_at(x, 0).x > 0.5f;
}

TEST(steady_motion_is_even_at_any_frame_rate) {
    const double rates[] = {59.94, 75, 144};
    const float speed = 3;
    sc_entity mover = sc_spawn_at(studio.world, sc_splat(0));
    sc_stage_resize(studio.stage, 0, 0);
    step();
    for (size_t i = 0; i < SC_COUNT(rates); i++) {
        double owed = 1;
        float last = 0;
        for (int frame = 0; frame < 100; frame++) {
            for (; owed >= 1; owed--) {
                position_of(mover)->x += speed * SC_TICK;
                step();
            }
            draw((float)owed, (float)(1 / rates[i]));
            float x = sc_shown_pose(studio.stage, mover).position.x;
            if (frame > 0) assert_near((x - last) * rates[i], speed, 0.01 * speed);
            last = x;
            owed += SC_TICKS_PER_SECOND / rates[i];
        }
    }
}

TEST(a_move_is_drawn_on_the_way_and_then_at_rest) {
    sc_entity square = place_white_square();
    step();
    position_of(square)->x = 3;
    step();
    assert_true(is_white_at(0, 0.5f));
    step();
    assert_true(is_white_at(3, 0.5f));
}

TEST(no_frame_shows_the_way_of_a_teleport) {
    sc_entity square = place_white_square();
    sc_entity child = sc_spawn_at(studio.world, sc_v3(-3, 1, 0));
    sc_attach(studio.world, child, square);
    step();
    sc_teleport(studio.world, square, (sc_pose){{3, 0, 0}, SC_NO_ROTATION});
    step();
    assert_true(is_white_at(3, 0.5f));
    assert_vec3_near(sc_shown_pose(studio.stage, child).position, sc_v3(3, 1, 0), 1e-5);
}

TEST(what_is_new_or_enabled_again_appears_where_it_is) {
    sc_entity first = place_white_square();
    step();
    sc_destroy(studio.world, first);
    sc_entity second = place_square(unlit(1, 1, 1), sc_v3(3, 0, 0), 1);
    assert_int_equal(second.index, first.index);
    step();
    assert_true(is_white_at(3, 0.5f));

    sc_set_enabled(studio.world, second, false);
    step();
    assert_false(is_white_at(3, 0.5f));
    position_of(second)->x = -3;
    sc_set_enabled(studio.world, second, true);
    step();
    assert_true(is_white_at(-3, 0.5f));
}

TEST(a_restore_is_shown_at_once) {
    sc_entity square = place_white_square();
    step();
    sc_snapshot *snapshot = sc_snapshot_create();
    sc_snapshot_take(snapshot, studio.world);
    position_of(square)->x = 3;
    step();
    sc_snapshot_restore(snapshot, studio.world);
    sc_stage_rewind(studio.stage);
    assert_true(is_white_at(-3, 0.5f));
    sc_snapshot_destroy(snapshot);
}

TEST(visibility_includes_children_and_hidden_does_not) {
    sc_entity square = place_white_square();
    sc_entity parent = place_square(unlit(1, 1, 1), sc_v3(3, 0, 0), 1);
    sc_attach(studio.world, square, parent);
    sc_get(studio.world, parent, sc_appearance)->hidden = true;
    step();
    assert_true(is_white_at(-3, 1));
    assert_false(is_white_at(3, 1));
    sc_add(studio.world, parent, sc_visible)->shown = false;
    step();
    assert_false(is_white_at(-3, 1));
}

TEST(objects_of_a_kind_share_a_call_and_those_out_of_view_get_none) {
    sc_asset box = sc_asset_named(SC_BOX_MESH), seen = add_material(unlit(1, 1, 1));
    for (int i = 0; i < 200; i++) {
        place(box, seen, sc_v3((float)i / 30 - 3, 0, 0), sc_splat(0.1f));
        place_box(unlit(1, 0, 0), sc_v3(5.1f, (float)i, 0), sc_splat(1));
    }
    place_box(unlit(0, 1, 0), sc_v3(0, 50, 0), sc_v3(1, 94, 1)); // its middle is far away, but not its end
    uint64_t before = sc_gfx_info_of(sc_stage_gfx(studio.stage)).draws;
    shoot();
    assert_int_equal(sc_gfx_info_of(sc_stage_gfx(studio.stage)).draws - before,
                     4); // with the sky and the developing
    assert_light(light_at(0, 3.5f), 0, 1, 0);
}

static int32_t knocks_heard;

static void listen(const sc_world *world, sc_stage *stage) {
    (void)world;
    SC_CUES(stage, cue, knock) {
        assert_int_equal(cue->number, knocks_heard++);
        assert_vec3_near(sc_cue_position(cue), sc_v3((float)cue->number, 2, 3), 0);
    }
}

TEST(each_cue_is_shown_once_with_its_place) {
    const int ticks_in_frame[] = {1, 0, 3, 0, 0, 2};
    int32_t sent = 0;
    knocks_heard = 0;
    studio.presenter = listen;
    for (size_t frame = 0; frame < SC_COUNT(ticks_in_frame); frame++) {
        for (int i = 0; i < ticks_in_frame[frame]; i++) {
            sc_entity sender = sc_spawn_at(studio.world, sc_v3((float)sent, 2, 3));
            step();
            sc_send(studio.world, hush, true);
            sc_send(studio.world, knock, sender, sent++);
            if (i % 2) sc_destroy(studio.world, sender);
            step();
        }
        draw(1, SC_TICK);
        assert_int_equal(knocks_heard, sent);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STUDIO_TEST(steady_motion_is_even_at_any_frame_rate),
        STUDIO_TEST(a_move_is_drawn_on_the_way_and_then_at_rest),
        STUDIO_TEST(no_frame_shows_the_way_of_a_teleport),
        STUDIO_TEST(what_is_new_or_enabled_again_appears_where_it_is),
        STUDIO_TEST(a_restore_is_shown_at_once),
        STUDIO_TEST(visibility_includes_children_and_hidden_does_not),
        STUDIO_TEST(objects_of_a_kind_share_a_call_and_those_out_of_view_get_none),
        STUDIO_TEST(each_cue_is_shown_once_with_its_place),
    };
    studio.events = SC_TYPES(&knock_type, &hush_type);
    return run_on_vulkan(tests);
}
