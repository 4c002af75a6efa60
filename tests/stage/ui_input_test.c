// The layout of menus, and what devices do to menus and panels. None of it needs a GPU.
#include "stage/ui/hud_input.h"
#include "stage/ui/menu_input.h"
#include "support/test.h"

static sc_menu_input menu;
static sc_hud_input hud;
static sc_menu_layout page;
static sc_vec2 screen;
static float dp;

static int begin(void **state) {
    (void)state;
    screen = sc_v2(1280, 720);
    dp = 0;
    return 0;
}

static int finish(void **state) {
    (void)state;
    sc_menu_input_release(&menu);
    sc_hud_input_release(&hud);
    sc_menu_layout_release(&page);
    menu = (sc_menu_input){0};
    hud = (sc_hud_input){0};
    return 0;
}

// A frame with a row for each letter: text, button or slider. NULL shows no menu.
static void show(const char *title, const char *rows) {
    sc_menu_input_advance(&menu, 1);
    if (title)
        sc_menu_layout_begin(&page, &(sc_menu){.title = title}, (sc_ui_rect){.size = screen},
                             sc_min(screen.x, screen.y) / 720, dp);
    for (; title && *rows; rows++) {
        sc_widget_kind kind = *rows == 't'   ? SC_WIDGET_TEXT
                              : *rows == 's' ? SC_WIDGET_SLIDER
                                             : SC_WIDGET_BUTTON;
        sc_menu_layout_add(&page, &(sc_widget){kind, "", .height = page.row_height});
    }
    sc_menu_input_show(&menu, &page);
}

static void open_menu(const char *rows) {
    show("Menu", rows);
    show("Menu", rows);
}

static bool report(sc_device_event event) {
    return sc_menu_input_handle(&menu, &event) || sc_hud_input_handle(&hud, &event);
}

static bool set(sc_input input, float value) {
    return report((sc_device_event){SC_DEVICE_INPUT, input, .value = value});
}
static void point_at(sc_vec2 point) { report((sc_device_event){SC_DEVICE_CURSOR, .point = point}); }
static sc_vec2 middle_of(uint32_t row) {
    return sc_ui_rect_point(menu.page.widgets.items[row].rect, sc_v2(0.5f, 0.5f));
}

// Returns whether the press was kept from the game. The release never is.
static bool tap(sc_input input) {
    bool taken = set(input, 1);
    assert_false(set(input, 0));
    return taken;
}

static void assert_only_gesture(sc_menu_action_kind kind, uint32_t row) {
    assert_int_equal(menu.actions.count, 1);
    assert_int_equal(menu.actions.items[0].kind, kind);
    assert_int_equal(menu.actions.items[0].widget, row);
    menu.actions.count = 0;
}

// ---- Layout

static bool lies_within(sc_ui_rect inner, sc_ui_rect outer) {
    outer = sc_ui_rect_inset(outer, -1, -1); // for the rounding to pixels
    return sc_ui_rect_contains(outer, inner.corner) &&
           sc_ui_rect_contains(outer, sc_ui_rect_point(inner, sc_v2(0.999f, 0.999f)));
}

TEST(in_any_window_the_keys_bring_every_row_onto_the_screen) {
    sc_random random = sc_random_seeded(1);
    for (int trial = 0; trial < 200; trial++) {
        screen.x = (float)(100 + sc_random_below(&random, 3000));
        screen.y = (float)(100 + sc_random_below(&random, 2000));
        char rows[41] = {0};
        for (uint32_t i = 1 + sc_random_below(&random, 40); i-- > 0;)
            rows[i] = "tbbs"[i ? sc_random_below(&random, 4) : 1];
        show(NULL, NULL);
        open_menu(rows);
        for (size_t step = 0; step < strlen(rows); step++) {
            tap(trial % 2 ? SC_KEY_DOWN : SC_PAD_UP);
            show("Menu", rows);
            const sc_menu_layout *shown = &menu.page;
            uint32_t first = (uint32_t)shown->scroll.first, end = first + shown->scroll.shown;
            assert_true(rows[menu.focus] != 't' && menu.focus >= first && menu.focus < end);
            assert_true(lies_within(shown->panel, (sc_ui_rect){.size = screen}));
            for (uint32_t i = first; i < end; i++) {
                sc_ui_rect rect = shown->widgets.items[i].rect;
                assert_true(lies_within(rect, shown->panel));
                assert_true(i + 1 == end ||
                            rect.corner.y + rect.size.y <= shown->widgets.items[i + 1].rect.corner.y);
            }
        }
    }
}

TEST(a_menu_is_centred_and_scales_with_the_window) {
    screen = sc_v2(2560, 1440);
    open_menu("bb");
    assert_near(menu.page.panel.size.x, 2 * 440, 0);
    assert_near(menu.page.panel.size.y, 2 * (24 + 46 + 6 + 46 + 24), 0);
    assert_near(sc_ui_rect_point(menu.page.panel, sc_v2(0.5f, 0.5f)).x, 1280, 0);
    assert_near(sc_ui_rect_point(menu.page.panel, sc_v2(0.5f, 0.5f)).y, 720, 0);

    screen = sc_v2(0, 0);
    show("Menu", "bb");
    assert_true(tap(SC_MOUSE_LEFT));
    assert_int_equal(menu.actions.count, 0);
}

TEST(on_a_phone_a_menu_fits_and_its_rows_are_a_finger_apart) {
    const sc_vec2 phones[] = {{390, 844}, {844, 390}, {360, 640}, {768, 1024}};
    for (size_t i = 0; i < SC_COUNT(phones); i++) {
        dp = 3;
        screen = sc_vec2_scaled(phones[i], dp);
        open_menu("bbb");
        assert_true(lies_within(menu.page.panel, (sc_ui_rect){.size = screen}));
        assert_true(middle_of(2).y - middle_of(1).y >= 44 * dp - 1);
    }
}

// ---- Keys and pads

TEST(keys_pass_over_text_and_go_round_the_ends_even_between_two_frames) {
    open_menu("tbtsb");
    assert_true(tap(SC_KEY_DOWN) && tap(SC_KEY_RIGHT));
    assert_only_gesture(SC_MENU_ACTION_STEP, 3);
    assert_true(tap(SC_PAD_DOWN) && tap(SC_PAD_DOWN) && tap(SC_PAD_SOUTH));
    assert_only_gesture(SC_MENU_ACTION_CHOOSE, 1);
    assert_true(tap(SC_KEY_W) && tap(SC_KEY_ENTER));
    assert_only_gesture(SC_MENU_ACTION_CHOOSE, 4);
}

TEST(the_game_keeps_the_keys_that_the_menu_has_no_use_for) {
    assert_false(tap(SC_KEY_SPACE));
    open_menu("b");
    assert_false(tap(SC_KEY_R) || tap(SC_KEY_ESCAPE));
    assert_true(tap(SC_MOUSE_RIGHT));
    menu.page.goes_back = true;
    assert_true(tap(SC_KEY_ESCAPE));
    assert_only_gesture(SC_MENU_ACTION_BACK, 0);
}

TEST(a_trembling_stick_moves_once_and_a_held_one_repeats) {
    open_menu("bbbbbbbbbbbb");
    const float tilts[] = {0.3f, 0.65f, 0.55f, 0.7f, 0.45f, 0.9f};
    for (size_t i = 0; i < SC_COUNT(tilts); i++) set(SC_LEFT_STICK_DOWN, tilts[i]);
    report((sc_device_event){SC_DEVICE_INPUT, SC_LEFT_STICK_DOWN, .pad = 1}); // another pad, at rest
    for (int frame = 0; frame < 39; frame++) sc_menu_input_advance(&menu, 0.01f);
    assert_int_equal(menu.focus, 1);
    for (int frame = 0; frame < 21; frame++) sc_menu_input_advance(&menu, 0.01f);
    assert_int_equal(menu.focus, 4);
    report((sc_device_event){.kind = SC_DEVICE_PAD_GONE});
    sc_menu_input_advance(&menu, 1);
    assert_int_equal(menu.focus, 4);
}

TEST(a_player_who_is_still_jumping_does_not_dismiss_a_new_menu) {
    show("Game over", "b");
    assert_true(tap(SC_KEY_SPACE));
    assert_int_equal(menu.actions.count, 0);
}

TEST(a_menu_that_appears_unasked_waits_until_the_hammering_stops) {
    const sc_input hammered[] = {SC_MOUSE_LEFT, SC_KEY_SPACE, SC_PAD_SOUTH, SC_PAD_EAST};
    for (size_t i = 0; i < SC_COUNT(hammered); i++) {
        show(NULL, NULL);
        if (i % 2) open_menu("b"); // it replaces another
        show("Game over", "bb");
        point_at(middle_of(1));
        tap(SC_KEY_DOWN);
        for (int press = 0; press < 6; press++) {
            assert_true(tap(hammered[i]));
            sc_menu_input_advance(&menu, 0.25f);
        }
        assert_true(menu.actions.count == 0 && menu.focus == 0);
        sc_menu_input_advance(&menu, 0.25f);
        tap(hammered[i]);
        assert_int_equal(menu.actions.count, 1);
        show("Game over", "bb");
    }
}

TEST(a_press_that_began_too_early_chooses_nothing_however_late_it_ends) {
    show("Game over", "b");
    point_at(middle_of(0));
    set(SC_MOUSE_LEFT, 1);
    show("Game over", "b");
    set(SC_MOUSE_LEFT, 0);
    assert_int_equal(menu.actions.count, 0);
}

TEST(a_double_click_does_not_reach_the_next_page_but_quick_keys_do) {
    open_menu("bb");
    point_at(middle_of(1));
    tap(SC_MOUSE_LEFT);
    show("Next", "bb");
    sc_menu_input_advance(&menu, 0.2f);
    tap(SC_MOUSE_LEFT);
    assert_int_equal(menu.actions.count, 0);
    tap(SC_KEY_ENTER);
    assert_only_gesture(SC_MENU_ACTION_CHOOSE, 0);
}

TEST(a_page_keeps_its_row_until_the_menu_closes) {
    open_menu("bbb");
    tap(SC_KEY_UP);
    show("Other", "bbb");
    assert_int_equal(menu.focus, 0);
    show("Menu", "bbb");
    assert_int_equal(menu.focus, 2);
    show("Menu", "bb");
    assert_int_equal(menu.focus, 0);
    tap(SC_KEY_DOWN);
    show(NULL, NULL);
    show("Menu", "bbb");
    assert_int_equal(menu.focus, 0);
}

// ---- The pointer

TEST(a_row_is_chosen_by_letting_go_on_it) {
    open_menu("bbb");
    point_at(middle_of(2));
    assert_true(tap(SC_MOUSE_LEFT));
    assert_only_gesture(SC_MENU_ACTION_CHOOSE, 2);

    set(SC_MOUSE_LEFT, 1);
    point_at(middle_of(1));
    set(SC_MOUSE_LEFT, 0);
    point_at(sc_v2(5, 5));
    assert_true(tap(SC_MOUSE_LEFT));
    assert_int_equal(menu.actions.count, 0);
}

TEST(a_knob_follows_the_pointer_beyond_its_row) {
    open_menu("bs");
    sc_ui_rect track = menu.page.widgets.items[1].track;
    point_at(sc_ui_rect_point(track, sc_v2(0.25f, 0.5f)));
    set(SC_MOUSE_LEFT, 1);
    assert_near(menu.actions.items[0].amount, 0.25, 1e-4);
    assert_only_gesture(SC_MENU_ACTION_SLIDE, 1);
    point_at(sc_v2(5000, middle_of(0).y));
    set(SC_MOUSE_LEFT, 0);
    assert_near(menu.actions.items[0].amount, 1, 0);
    assert_only_gesture(SC_MENU_ACTION_SLIDE, 1);
}

TEST(a_long_list_scrolls_by_finger_wheel_and_bar_and_nothing_is_chosen) {
    const char *rows = "bbbbbbbbbbbbbbbbbbbbbbbbbbbbbb";
    open_menu(rows);
    point_at(middle_of(6));
    set(SC_MOUSE_LEFT, 1);
    point_at(sc_vec2_plus(middle_of(3), sc_v2(0, -5)));
    show("Menu", rows);
    set(SC_MOUSE_LEFT, 0);
    assert_int_equal(menu.page.scroll.first, 3);
    assert_int_equal(menu.actions.count, 0);

    for (int notch = 0; notch < 5; notch++) tap(SC_WHEEL_UP);
    show("Menu", rows);
    assert_int_equal(menu.page.scroll.first, 0);
    point_at(sc_ui_rect_point(menu.page.scroll.rail, sc_v2(0.5f, 0.99f)));
    tap(SC_MOUSE_LEFT);
    show("Menu", rows);
    assert_int_equal(menu.page.scroll.first + (int32_t)menu.page.scroll.shown, 30);
}

// ---- Grids and lists

// A button, a grid of so many widgets, and two buttons side by side.
static void show_grid(sc_menu style, uint32_t count, uint32_t columns, uint32_t rows) {
    sc_menu_input_advance(&menu, 1);
    sc_menu_layout_begin(&page, &style, (sc_ui_rect){.size = screen}, sc_min(screen.x, screen.y) / 720, dp);
    for (uint32_t i = 0; i < count + 3; i++) {
        if (i == 1) sc_menu_layout_set_grid(&page, columns, rows);
        if (i == count + 1) sc_menu_layout_set_grid(&page, 2, 0);
        sc_menu_layout_add(&page, &(sc_widget){SC_WIDGET_BUTTON, "", .height = page.row_height});
    }
    sc_menu_input_show(&menu, &page);
}

static bool is_in_sight(uint32_t widget) { return menu.page.widgets.items[widget].rect.size.y > 0; }

TEST(the_focus_keeps_its_column_and_finds_the_nearest_in_a_shorter_row) {
    for (int frame = 0; frame < 2; frame++) show_grid((sc_menu){0}, 10, 4, 0); // 1 to 4, 5 to 8, 9 and 10
    const struct {
        sc_input key;
        uint32_t focus;
    } moves[] = {{SC_KEY_DOWN, 1},  {SC_KEY_LEFT, 4},  {SC_PAD_DOWN, 8},
                 {SC_KEY_DOWN, 10}, {SC_KEY_DOWN, 11}, {SC_PAD_RIGHT, 12},
                 {SC_KEY_UP, 10},   {SC_KEY_RIGHT, 9}, {SC_KEY_UP, 5}};
    for (size_t i = 0; i < SC_COUNT(moves); i++) {
        tap(moves[i].key);
        assert_int_equal(menu.focus, moves[i].focus);
    }
    assert_int_equal(menu.actions.count, 0);
}

TEST(in_any_window_the_focus_of_a_grid_stays_in_sight_and_no_widgets_overlap) {
    sc_random random = sc_random_seeded(2);
    for (int trial = 0; trial < 100; trial++) {
        screen.x = (float)(200 + sc_random_below(&random, 2000));
        screen.y = (float)(100 + sc_random_below(&random, 1000));
        uint32_t count = 1 + sc_random_below(&random, 40), columns = 1 + sc_random_below(&random, 6);
        uint32_t rows = sc_random_below(&random, 20);
        show(NULL, NULL);
        for (int frame = 0; frame < 2; frame++) show_grid((sc_menu){0}, count, columns, rows);
        for (int step = 0; step < 20; step++) {
            tap(SC_KEY_RIGHT + sc_random_below(&random, 4));
            show_grid((sc_menu){0}, count, columns, rows);
            sc_ui_rect focused = menu.page.widgets.items[menu.focus].rect;
            assert_true(is_in_sight(menu.focus) && lies_within(focused, (sc_ui_rect){.size = screen}));
            for (uint32_t i = 0; i < count + 3; i++)
                assert_true(i == menu.focus ||
                            !sc_ui_rects_overlap(focused, menu.page.widgets.items[i].rect));
        }
    }
}

TEST(a_list_scrolls_by_wheel_and_finger_while_the_rest_of_the_menu_stays) {
    for (int frame = 0; frame < 2; frame++) show_grid((sc_menu){0}, 20, 2, 3);
    sc_vec2 footer = middle_of(21);
    point_at(middle_of(1));
    tap(SC_WHEEL_DOWN);
    show_grid((sc_menu){0}, 20, 2, 3);
    assert_true(!is_in_sight(2) && is_in_sight(3) && is_in_sight(8) && !is_in_sight(9));

    point_at(middle_of(7));
    set(SC_MOUSE_LEFT, 1);
    point_at(sc_vec2_plus(middle_of(3), sc_v2(0, -5)));
    set(SC_MOUSE_LEFT, 0);
    assert_int_equal(menu.actions.count, 0);
    show_grid((sc_menu){0}, 20, 2, 3);
    assert_true(!is_in_sight(6) && is_in_sight(7) && is_in_sight(0) && middle_of(21).y == footer.y);
}

TEST(a_modeless_menu_leaves_the_game_its_walking_and_its_clicks) {
    for (int frame = 0; frame < 2; frame++) show_grid((sc_menu){.modeless = true}, 4, 2, 0);
    point_at(sc_v2(5, 5));
    assert_false(tap(SC_KEY_W) || tap(SC_KEY_SPACE) || tap(SC_LEFT_STICK_DOWN) || tap(SC_MOUSE_LEFT) ||
                 tap(SC_WHEEL_UP) || tap(SC_PAD_EAST));
    assert_true(menu.focus == 0 && tap(SC_PAD_DOWN) && menu.focus == 1);
    point_at(middle_of(4));
    assert_true(tap(SC_MOUSE_LEFT));
    assert_only_gesture(SC_MENU_ACTION_CHOOSE, 4);
}

// ---- Text

TEST(the_editor_counts_letters_and_keeps_only_printable_utf8) {
    sc_text_editor editor = {.most_letters = 5};
    sc_text_editor_insert(&editor, "é\n\xC0\xAF日\xFF\xED\xA0\x80😀\xF4\x90\x80\x80\x7F\xE6\x97");
    assert_string_equal(editor.text, "é日😀");
    sc_text_editor_press(&editor, SC_KEY_LEFT);
    sc_text_editor_press(&editor, SC_KEY_BACKSPACE);
    sc_text_editor_insert(&editor, "abcdef");
    assert_string_equal(editor.text, "éabc😀");
    sc_text_editor_press(&editor, SC_KEY_HOME);
    sc_text_editor_press(&editor, SC_KEY_BACKSPACE);
    sc_text_editor_press(&editor, SC_KEY_DELETE);
    assert_string_equal(editor.text, "abc😀");
}

// ---- Panels

TEST(a_click_on_a_panel_is_kept_from_the_game_unless_the_pointer_is_locked) {
    sc_ui_rect rect = {{10, 10}, {100, 20}};
    SC_PUSH(hud.hotspots, (sc_hud_hotspot){.rect = rect});
    point_at(sc_v2(110, 15));
    assert_false(tap(SC_MOUSE_LEFT));
    point_at(sc_v2(109, 15));
    assert_true(tap(SC_MOUSE_RIGHT));
    assert_false(sc_hud_input_clicked(&hud, rect, true));
    assert_true(tap(SC_MOUSE_LEFT) && sc_hud_input_clicked(&hud, rect, true));
    assert_false(sc_hud_input_clicked(&hud, rect, true));
    hud.has_cursor = false;
    assert_false(tap(SC_MOUSE_LEFT));
}

// A letter for each tick: pressed, held or up.
static void assert_ticks(sc_world *world, const char *expected) {
    for (; *expected; expected++) {
        sc_tick_input inputs = {0};
        sc_hud_take_input(&hud, &inputs);
        sc_spend_inputs(world, &inputs);
        assert_int_equal(sc_pressed(world, 2, "heal") ? 'p'
                         : sc_held(world, 2, "heal")  ? 'h'
                                                      : 'u',
                         *expected);
        sc_tick(world);
    }
}

TEST(a_panel_holds_its_action_as_a_key_would_even_under_an_icon) {
    sc_world *world = sc_world_create(&(sc_world_desc){0});
    SC_PUSH(hud.hotspots, (sc_hud_hotspot){{{0, 0}, {50, 50}}, "heal", .player = 2});
    SC_PUSH(hud.hotspots, (sc_hud_hotspot){.rect = {{10, 10}, {20, 20}}});
    point_at(sc_v2(15, 15));
    tap(SC_MOUSE_LEFT);
    assert_ticks(world, "p");
    set(SC_MOUSE_LEFT, 1);
    assert_ticks(world, "uphh");
    report((sc_device_event){.kind = SC_DEVICE_FOCUS_LOST});
    assert_ticks(world, "uu");
    sc_world_destroy(world);
}

static bool touch(sc_device_event_kind kind, uint32_t finger, float x, float y, bool looking) {
    return sc_hud_input_handle_finger(&hud, &(sc_device_event){kind, .point = {x, y}, .finger = finger}, 44,
                                      looking);
}

TEST(each_finger_holds_its_own_panel_and_a_thin_one_is_easy_to_hit) {
    sc_world *world = sc_world_create(&(sc_world_desc){0});
    SC_PUSH(hud.hotspots, (sc_hud_hotspot){{{0, 100}, {50, 10}}, "heal", .player = 2});
    SC_PUSH(hud.hotspots, (sc_hud_hotspot){{{0, 120}, {50, 10}}, "dash", .player = 2});
    SC_PUSH(hud.hotspots, (sc_hud_hotspot){.rect = {{200, 0}, {50, 50}}});
    assert_false(touch(SC_DEVICE_FINGER_DOWN, 0, 25, 82, false));
    assert_false(touch(SC_DEVICE_FINGER_DOWN, 1, 210, 10, true)); // it turns the view through a plain panel
    assert_true(touch(SC_DEVICE_FINGER_DOWN, 2, 25, 84, true) &&
                touch(SC_DEVICE_FINGER_DOWN, 3, 25, 117, false));
    assert_ticks(world, "ph");
    assert_true(sc_held(world, 2, "dash"));
    assert_true(touch(SC_DEVICE_FINGER_UP, 3, 0, 0, false) && !touch(SC_DEVICE_FINGER_UP, 0, 0, 0, false));
    assert_ticks(world, "h");
    assert_false(sc_held(world, 2, "dash"));
    touch(SC_DEVICE_FINGER_UP, 2, 0, 0, false);
    assert_ticks(world, "u");
    sc_world_destroy(world);
}

#define FRESH(name) cmocka_unit_test_setup_teardown(name, begin, finish)

int main(void) {
    const struct CMUnitTest tests[] = {
        FRESH(in_any_window_the_keys_bring_every_row_onto_the_screen),
        FRESH(a_menu_is_centred_and_scales_with_the_window),
        FRESH(keys_pass_over_text_and_go_round_the_ends_even_between_two_frames),
        FRESH(the_game_keeps_the_keys_that_the_menu_has_no_use_for),
        FRESH(a_trembling_stick_moves_once_and_a_held_one_repeats),
        FRESH(a_player_who_is_still_jumping_does_not_dismiss_a_new_menu),
        FRESH(on_a_phone_a_menu_fits_and_its_rows_are_a_finger_apart),
        FRESH(a_menu_that_appears_unasked_waits_until_the_hammering_stops),
        FRESH(a_press_that_began_too_early_chooses_nothing_however_late_it_ends),
        FRESH(a_double_click_does_not_reach_the_next_page_but_quick_keys_do),
        FRESH(each_finger_holds_its_own_panel_and_a_thin_one_is_easy_to_hit),
        FRESH(a_page_keeps_its_row_until_the_menu_closes),
        FRESH(a_row_is_chosen_by_letting_go_on_it),
        FRESH(the_focus_keeps_its_column_and_finds_the_nearest_in_a_shorter_row),
        FRESH(in_any_window_the_focus_of_a_grid_stays_in_sight_and_no_widgets_overlap),
        FRESH(a_list_scrolls_by_wheel_and_finger_while_the_rest_of_the_menu_stays),
        FRESH(a_modeless_menu_leaves_the_game_its_walking_and_its_clicks),
        FRESH(the_editor_counts_letters_and_keeps_only_printable_utf8),
        FRESH(a_knob_follows_the_pointer_beyond_its_row),
        FRESH(a_long_list_scrolls_by_finger_wheel_and_bar_and_nothing_is_chosen),
        FRESH(a_click_on_a_panel_is_kept_from_the_game_unless_the_pointer_is_locked),
        FRESH(a_panel_holds_its_action_as_a_key_would_even_under_an_icon),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
