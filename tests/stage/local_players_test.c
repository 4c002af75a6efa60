// Views, prompts and the HUD belong to the players at this machine, and the world does not depend on who
// those are.
#include "stage/ui/host.h"
#include "studio.h"

static int keys_asked[4]; // by player

static sc_ui_key key_for(void *context, int32_t player, const char *action) {
    (void)context, (void)action;
    keys_asked[player]++;
    return (sc_ui_key){SC_KEY_W, "W"};
}

// Player n stands at x = 20 n, before something usable and a black wall.
static void add_players(int32_t count) {
    studio.through_players = true;
    memset(keys_asked, 0, sizeof keys_asked);
    sc_ui_set_host(studio.stage, &(sc_ui_host){.key_for = key_for});
    place_box(unlit(0, 0, 0), sc_v3(0, 9, 0), sc_v3(400, 1, 400));
    for (int32_t index = 1; index <= count; index++) {
        sc_entity player = sc_spawn_at(studio.world, sc_v3(20 * (float)index, 0, 0));
        sc_add(studio.world, player, sc_player)->index = index;
        sc_add(studio.world, player, sc_character);
        sc_add(studio.world, sc_spawn_at(studio.world, sc_v3(20 * (float)index, 2, 1.6f)), sc_usable);
    }
    step();
}

static void assert_view(int32_t player, float left, float width) {
    const sc_view *view = sc_player_view(studio.stage, player);
    assert_non_null(view);
    assert_near(view->position.x, 20 * (float)player, 1e-3);
    assert_vec3_near(sc_v3(view->area.x, view->area.width, view->area.height), sc_v3(left, width, 1), 1e-6);
}

TEST(every_player_is_local_by_default) {
    add_players(2);
    shoot();
    assert_true(sc_is_local_player(studio.stage, 1) && sc_is_local_player(studio.stage, 2));
    assert_int_equal(sc_first_local_player(studio.stage), 1);
    assert_view(1, 0, 0.5f);
    assert_view(2, 0.5f, 0.5f);
    assert_true(keys_asked[1] == 1 && keys_asked[2] == 1);
}

TEST(an_upright_screen_is_split_across) {
    add_players(2);
    sc_stage_resize(studio.stage, SIDE / 2, SIDE);
    draw(1, SC_TICK);
    const sc_area area = sc_player_view(studio.stage, 2)->area;
    assert_true(area.x == 0 && area.y == 0.5f && area.width == 1 && area.height == 0.5f);
}

TEST(one_local_player_has_the_screen_the_pointer_and_the_prompts) {
    add_players(2);
    sc_stage_set_local_players(studio.stage, (int32_t[]){2}, 1);
    sc_shake(studio.stage, 1, 1);
    shoot();
    assert_true(!sc_is_local_player(studio.stage, 1) && sc_is_local_player(studio.stage, 2));
    assert_null(sc_player_view(studio.stage, 1));
    assert_view(2, 0, 1);
    assert_near(sc_player_view(studio.stage, 2)->yaw, 0, 1e-6);
    assert_near(sc_ray_through_pixel(studio.stage, sc_v2(1, 1)).origin.x, 40, 1e-3);
    assert_string_equal(sc_key_for(studio.stage, 1, "use"), "");
    assert_true(keys_asked[1] == 0 && keys_asked[2] == 1);
}

TEST(local_players_split_the_screen_in_order_and_a_spectator_has_no_view) {
    add_players(3);
    sc_stage_set_local_players(studio.stage, (int32_t[]){3, 2}, 2);
    shoot();
    assert_int_equal(sc_first_local_player(studio.stage), 2);
    assert_view(2, 0, 0.5f);
    assert_view(3, 0.5f, 0.5f);

    sc_stage_set_local_players(studio.stage, (int32_t[]){0}, 0);
    shoot();
    assert_int_equal(sc_first_local_player(studio.stage), 0);
    for (int32_t player = 1; player <= 3; player++) assert_null(sc_player_view(studio.stage, player));
}

static void show_huds(const sc_world *world, sc_stage *stage) {
    (void)world;
    sc_draw_panel(stage, &(sc_panel){.player = 2, .fills = true, .color = {0, 1, 0, 1}});
    const sc_panel red = {.player = 1, .fills = true, .color = {1, 0, 0, 1}};
    sc_draw_panel(stage, &red);
    sc_draw_bar(stage, &red, 1);
    sc_draw_button(stage, &red, "Remote");
    sc_draw_text(stage, &(sc_text_style){.player = 1, .size = 200, .color = red.color}, "Remote");
}

TEST(a_remote_players_hud_is_not_drawn) {
    add_players(2);
    sc_stage_set_local_players(studio.stage, (int32_t[]){2}, 1);
    studio.presenter = show_huds;
    shoot();
    for (int i = 0; i < SIDE * SIDE; i++) assert_light(light_at_pixel(i % SIDE, i / SIDE), 0, 1, 0);
}

TEST(the_stage_leaves_the_games_course_as_it_is_without_one) {
    enum { TICKS = 20 };
    add_players(2);
    sc_add(studio.world, place_box(unlit(1, 1, 1), sc_v3(30, 0, -1), sc_v3(60, 20, 1)), sc_collider);
    sc_add(studio.world, sc_find_player(studio.world, 2), sc_camera)->view = SC_CAMERA_THIRD_PERSON;
    sc_add(studio.world, sc_spawn_at(studio.world, sc_v3(40, 3, 1)), sc_particles);
    sc_set_command(studio.world, 2, (sc_command){.yaw = 30});
    sc_snapshot *start = sc_snapshot_create();
    sc_snapshot_take(start, studio.world);
    uint64_t hashes[TICKS];
    for (int i = 0; i < TICKS; i++) {
        sc_tick(studio.world);
        hashes[i] = sc_world_hash(studio.world);
    }

    sc_snapshot_restore(start, studio.world);
    sc_stage_reset(studio.stage, studio.world);
    sc_stage_set_local_players(studio.stage, (int32_t[]){2}, 1);
    for (int i = 0; i < TICKS; i++) {
        step();
        draw(0.5f, SC_TICK);
        assert_int_equal(sc_world_hash(studio.world), hashes[i]);
    }
    sc_snapshot_destroy(start);
}

static int presses_seen, releases_seen;

static void count_presses(const sc_world *world, sc_stage *stage) {
    (void)stage;
    presses_seen += sc_pressed(world, 1, "fire");
    releases_seen += sc_released(world, 1, "fire");
}

static int32_t owner_of_pad(void *context, const sc_device_event *event) {
    (void)context;
    return (int32_t)event->pad + 1;
}

static void tap_south(uint32_t pad) {
    for (int down = 1; down >= 0; down--) {
        sc_ui_handle(studio.stage,
                     &(sc_device_event){SC_DEVICE_INPUT, SC_PAD_SOUTH, pad, .value = (float)down});
    }
    draw(1, SC_TICK);
    sc_tick_input inputs = {0};
    sc_ui_take_input(studio.stage, &inputs);
    sc_spend_inputs(studio.world, &inputs);
    step();
    draw(1, SC_TICK);
}

static uint32_t page_of(int32_t player) {
    return sc_read(studio.world, sc_find_player(studio.world, player), sc_conversation)->page;
}

TEST(two_players_read_and_answer_their_own_lines_at_once) {
    add_players(2);
    sc_ui_set_host(studio.stage, &(sc_ui_host){.takes_messages = true, .player_of = owner_of_pad});
    for (int32_t player = 1; player <= 2; player++) {
        sc_entity line = sc_spawn_at(studio.world, sc_splat(0));
        sc_add(studio.world, line, sc_dialogue)->text = sc_intern(studio.world, "One|Two|Three");
        sc_say(studio.world, line, sc_find_player(studio.world, player));
    }
    step();
    for (int frame = 0; frame < 3; frame++) draw(1, 0.5f);
    assert_false(sc_ui_has_menu(studio.stage));
    tap_south(1);
    assert_true(page_of(1) == 1 && page_of(2) == 2);
    tap_south(0);
    tap_south(1);
    assert_true(page_of(1) == 2 && page_of(2) == 3);
}

TEST(a_presenter_sees_each_tap_in_one_frame_at_any_frame_rate) {
    enum { TAPS = 3, TICKS_A_TAP = 6 };
    studio.presenter = count_presses;
    const int rates[][2] = {{1, 1}, {1, 2}, {3, 1}}; // so many ticks, then so many frames
    for (size_t i = 0; i < SC_COUNT(rates); i++) {
        presses_seen = releases_seen = 0;
        for (int tick = 1; tick <= TAPS * TICKS_A_TAP; tick++) {
            sc_set_control(studio.world, 1, "fire", tick % TICKS_A_TAP == 1 ? 1 : 0);
            step();
            for (int frame = 0; tick % rates[i][0] == 0 && frame < rates[i][1]; frame++) draw(1, 0);
        }
        assert_int_equal(presses_seen, TAPS);
        assert_int_equal(releases_seen, TAPS);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STUDIO_TEST(every_player_is_local_by_default),
        STUDIO_TEST(an_upright_screen_is_split_across),
        STUDIO_TEST(one_local_player_has_the_screen_the_pointer_and_the_prompts),
        STUDIO_TEST(local_players_split_the_screen_in_order_and_a_spectator_has_no_view),
        STUDIO_TEST(a_remote_players_hud_is_not_drawn),
        STUDIO_TEST(two_players_read_and_answer_their_own_lines_at_once),
        STUDIO_TEST(a_presenter_sees_each_tap_in_one_frame_at_any_frame_rate),
        STUDIO_TEST(the_stage_leaves_the_games_course_as_it_is_without_one),
    };
    return run_on_vulkan(tests);
}
