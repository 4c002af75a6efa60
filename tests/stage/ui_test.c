// What the UI shows, and the values and messages that its calls give.
#include "stage/ui/host.h"
#include "studio.h"

#include <scoria/gameplay.h>
#include <stdio.h>

static const sc_color RED = {1, 0, 0, 1};

static sc_panel panel;
static float share;

// Counts the pixels that are mostly red, and finds the rectangle round them.
typedef struct patch {
    int count, left, top, right, bottom;
} patch;

static patch find_red(void) {
    sc_vec2 size = sc_screen_pixels(studio.stage);
    patch found = {0, INT32_MAX, INT32_MAX, 0, 0};
    for (int i = 0; i < (int)(size.x * size.y); i++) {
        int x = i % (int)size.x, y = i / (int)size.x;
        sc_vec3 light = light_at_pixel(x, y);
        if (light.x < 0.3f || light.y > 0.1f) continue;
        found = (patch){found.count + 1, SC_MIN(found.left, x), SC_MIN(found.top, y),
                        SC_MAX(found.right, x + 1), y + 1};
    }
    return found;
}

static void assert_red_at(int left, int top, int right, int bottom) {
    shoot();
    patch found = find_red();
    assert_int_equal(found.left, left);
    assert_int_equal(found.top, top);
    assert_int_equal(found.right, right);
    assert_int_equal(found.bottom, bottom);
}

static sc_entity add_player(int32_t index, sc_vec3 position) {
    sc_entity player = sc_spawn_at(studio.world, position);
    sc_add(studio.world, player, sc_player)->index = index;
    sc_add(studio.world, player, sc_character);
    return player;
}

// ---- Panels

static void show_panel(const sc_world *world, sc_stage *stage) {
    (void)world;
    sc_draw_panel(stage, &panel);
}

TEST(a_panel_keeps_its_corner_and_its_share_of_the_shorter_side) {
    studio.presenter = show_panel;
    panel = (sc_panel){{1, 1}, {-40, -80}, {200, 120}, .color = RED};
    sc_stage_resize(studio.stage, 128, 72);
    assert_red_at(104, 52, 124, 64);
    sc_stage_resize(studio.stage, 36, 100);
    assert_red_at(24, 90, 34, 96);

    add_player(1, sc_splat(0));
    add_player(2, sc_splat(5));
    panel = (sc_panel){.size = {100, 100}, .player = 2, .color = RED};
    sc_stage_resize(studio.stage, 128, 72);
    assert_red_at(64, 0, 74, 10);
}

TEST(an_image_keeps_its_shape_and_shows_the_frame_asked_for) {
    const uint8_t pixels[] = {0, 255, 0, 255, 0, 255, 0, 255, 255, 0, 0, 255, 255, 0, 0, 255};
    sc_library_add_image(studio.library, "sheet", &(sc_image){.width = 4, .height = 1, .pixels = pixels});
    studio.presenter = show_panel;
    panel = (sc_panel){.size.y = 180, .image = "sheet", .columns = 2, .frame = 1, .pixelated = true};
    assert_red_at(0, 0, 32, 16);
}

static void show_with_missing_files(const sc_world *world, sc_stage *stage) {
    sc_draw_text(stage, &(sc_text_style){.size = 300, .color = RED}, "H");
    show_panel(world, stage);
}

TEST(a_missing_or_damaged_image_or_font_is_named_once_and_the_rest_is_drawn) {
    studio.presenter = show_with_missing_files;
    sc_theme_of(studio.stage)->font = "gothic.ttf";
    panel = (sc_panel){.anchor = {1, 1}, .image = "haert.png"};
    shoot();
    sc_library_add_image(studio.library, "torn.png",
                         &(sc_image){.encoded = (const uint8_t *)"\x89PNG", .encoded_size = 4});
    panel.image = "torn.png";
    shoot();
    shoot();
    sc_theme_of(studio.stage)->font = NULL;

    const sc_warnings *warnings = sc_world_warnings(studio.world);
    assert_int_equal(warnings->count, 3);
    assert_contains(warnings->items[0].message, "gothic.ttf");
    assert_contains(warnings->items[1].message, "haert.png");
    assert_contains(warnings->items[2].message, "torn.png");
    assert_true(find_red().count > 20);
}

static void show_bar(const sc_world *world, sc_stage *stage) {
    (void)world;
    sc_draw_bar(stage, &(sc_panel){.size = {720, 180}, .color = RED}, share);
}

TEST(a_bar_fills_by_its_share_within_its_border) {
    studio.presenter = show_bar;
    share = 0.25f;
    assert_red_at(2, 2, 17, 14);
    share = 7;
    assert_red_at(2, 2, 62, 14);
    share = NAN;
    shoot();
    assert_int_equal(find_red().count, 0);
}

// ---- Phones

TEST(the_hud_keeps_to_the_safe_area_unless_it_is_central_or_cut_off) {
    const uint8_t red[] = {255, 0, 0, 255};
    sc_library_add_image(studio.library, "gun", &(sc_image){.width = 1, .height = 1, .pixels = red});
    studio.presenter = show_panel;
    sc_stage_resize(studio.stage, 72, 128);
    sc_stage_fit(studio.stage, (sc_screen_fit){.left = 4, .top = 6, .right = 8, .bottom = 30});
    panel = (sc_panel){.size = {100, 100}, .color = RED};
    assert_red_at(4, 6, 14, 16);
    panel.anchor = sc_v2(1, 1);
    assert_red_at(54, 88, 64, 98);
    panel.anchor = sc_v2(0.5f, 0.5f);
    assert_red_at(31, 59, 41, 69);
    panel = (sc_panel){{0.5f, 1}, {0, 20}, {100, 100}, .image = "gun"};
    assert_red_at(31, 120, 41, 128);

    panel = (sc_panel){.size = {100, 100}, .color = RED};
    assert_true(sc_project(studio.stage, &studio.view, sc_splat(0), &panel.position));
    assert_red_at(36, 64, 46, 74);
    assert_near(sc_unproject(studio.stage, panel.position).origin.x, 0, 1e-4);
    sc_stage_fit(studio.stage, (sc_screen_fit){0});
}

static float text_size;

static void show_text(const sc_world *world, sc_stage *stage) {
    (void)world;
    sc_draw_text(stage, &(sc_text_style){.size = text_size, .color = RED}, "HHHH");
}

TEST(a_touch_screen_has_a_least_size_for_text) {
    studio.presenter = show_text;
    sc_stage_resize(studio.stage, 360, 360);
    text_size = 28; // 14 pixels
    shoot();
    patch legible = find_red();
    text_size = 10;
    sc_stage_fit(studio.stage, (sc_screen_fit){.dp = 1});
    assert_red_at(legible.left, legible.top, legible.right, legible.bottom);
    sc_stage_fit(studio.stage, (sc_screen_fit){0});
}

TEST(an_upright_screen_shows_as_much_across_as_a_wide_one_shows_from_top_to_bottom) {
    place_square(unlit(1, 0, 0), sc_splat(0), 4);
    sc_stage_resize(studio.stage, 128, 64);
    assert_red_at(48, 16, 80, 48);
    sc_stage_resize(studio.stage, 64, 128);
    assert_red_at(16, 48, 48, 80);
    assert_near(sc_ray_through_pixel(studio.stage, sc_v2(0, 64)).origin.x, -4, 1e-4);
}

TEST(a_boss_bar_gives_way_to_the_hud) {
    sc_stage_resize(studio.stage, 360, 720);
    sc_entity boss = sc_spawn_at(studio.world, sc_splat(0));
    *sc_add(studio.world, boss, sc_health) = (sc_health){.max = 10, .current = 5};
    *sc_add(studio.world, boss, sc_gauge) =
        (sc_gauge){.title = sc_intern(studio.world, "Boss"), .color = RED};
    studio.presenter = show_panel;
    panel = (sc_panel){.size = {100, 200}, .color = {0, 0, 1, 1}};
    shoot();
    patch usual = find_red();
    assert_true(usual.count > 0 && usual.bottom < 40);
    panel.size.x = 300;
    shoot();
    assert_true(find_red().count == usual.count && find_red().top > 100 + 13); // with its title
}

static void show_touch_styles(const sc_world *world, sc_stage *stage) {
    (void)world;
    sc_draw_bar(stage, &(sc_panel){.action = "heal"}, 1);
    sc_style_touch_button(stage, "fire", &(sc_touch_button){.color = RED});
    sc_style_touch_button(stage, "dash", &(sc_touch_button){.hidden = true});
}

TEST(a_touch_button_is_coloured_or_hidden_for_a_frame_and_a_panel_replaces_it) {
    studio.presenter = show_touch_styles;
    shoot();
    assert_true(sc_ui_touch_button(studio.stage, "heal").hidden &&
                sc_ui_touch_button(studio.stage, "dash").hidden);
    sc_touch_button fire = sc_ui_touch_button(studio.stage, "fire");
    assert_true(!fire.hidden && fire.color.r == 1);
    studio.presenter = NULL;
    shoot();
    assert_false(sc_ui_touch_button(studio.stage, "heal").hidden ||
                 sc_ui_touch_button(studio.stage, "dash").hidden);
}

// ---- Over entities

TEST(a_gauge_shows_over_the_hurt_unless_a_wall_or_a_panel_hides_it) {
    sc_stage_resize(studio.stage, 360, 360);
    sc_entity orc = sc_spawn_at(studio.world, sc_v3(2, 1, 0));
    *sc_add(studio.world, orc, sc_health) = (sc_health){.max = 10, .current = 10};
    *sc_add(studio.world, orc, sc_gauge) = (sc_gauge){.width = 100, .color = RED};
    shoot();
    assert_int_equal(find_red().count, 0);

    sc_get(studio.world, orc, sc_health)->current = 5;
    assert_red_at(246, 131, 270, 134); // 45 pixels a metre, and 48 for the inside of the bar

    studio.presenter = show_panel;
    panel = (sc_panel){.fills = true, .color = {0, 0, 1, 1}};
    shoot();
    assert_int_equal(find_red().count, 0);

    studio.presenter = NULL;
    sc_add(studio.world, place_box(matt(0, 0, 0), sc_v3(2, 1, 3), sc_splat(1)), sc_collider);
    shoot();
    assert_int_equal(find_red().count, 0);
    sc_get(studio.world, orc, sc_gauge)->through_walls = true;
    assert_red_at(246, 131, 270, 134);
}

static int keys_asked;

static sc_ui_key key_for(void *context, int32_t player, const char *action) {
    (void)context;
    keys_asked += player == 1 && strcmp(action, "use") == 0;
    return (sc_ui_key){SC_KEY_W, "Z"};
}

TEST(the_crosshair_becomes_a_prompt_before_a_usable_thing) {
    sc_stage_resize(studio.stage, 360, 360);
    sc_ui_set_host(studio.stage, &(sc_ui_host){.key_for = key_for});
    sc_theme usual = *sc_theme_of(studio.stage);
    sc_theme_of(studio.stage)->text = RED;
    sc_theme_of(studio.stage)->accent = (sc_color){0, 1, 0, 1};
    studio.through_players = true;
    place_box(unlit(0, 0, 0), sc_v3(0, 9, 0), sc_v3(90, 1, 90));
    add_player(1, sc_splat(0));
    assert_red_at(179, 179, 181, 181);
    assert_int_equal(keys_asked, 0);

    sc_add(studio.world, sc_spawn_at(studio.world, sc_v3(0, 2, 1.6f)), sc_usable);
    shoot();
    assert_int_equal(keys_asked, 1);
    assert_true(find_red().top > 190 && find_red().count > 100);
    *sc_theme_of(studio.stage) = usual;
}

// ---- Menus

static float volume;
static bool subtitles;

static void show_menu(const sc_world *world, sc_stage *stage) {
    (void)world;
    sc_begin_menu(stage, &(sc_menu){.title = "Covered"});
    assert_false(sc_menu_button(stage, "Never"));
    sc_begin_menu(stage, &(sc_menu){.title = "Options"});
    if (sc_menu_button(stage, "Pause")) sc_post(stage, sc_flow_request, SC_REQUEST_PAUSE);
    sc_menu_slider(stage, "Volume", &volume, 0, 1, 0.25f);
    sc_menu_toggle(stage, "Subtitles", &subtitles);
}

static void press(const sc_input *keys) {
    draw(1, 1);
    draw(1, 1);
    for (; *keys; keys++) {
        assert_true(sc_ui_handle(studio.stage, &(sc_device_event){SC_DEVICE_INPUT, *keys, .value = 1}));
        sc_ui_handle(studio.stage, &(sc_device_event){SC_DEVICE_INPUT, *keys, .value = 0});
    }
    draw(1, 0);
}
#define PRESS(...) press((const sc_input[]){__VA_ARGS__, SC_NO_INPUT})

static void apply_ui_input(void) {
    sc_tick_input inputs = {0};
    sc_ui_take_input(studio.stage, &inputs);
    sc_spend_inputs(studio.world, &inputs);
}

TEST(rows_change_their_values_and_a_button_reaches_the_world_only_as_a_message) {
    studio.presenter = show_menu;
    sc_ui_set_host(studio.stage, &(sc_ui_host){0});
    volume = 0.6f;
    subtitles = false;
    PRESS(SC_KEY_DOWN, SC_KEY_LEFT, SC_KEY_DOWN, SC_KEY_ENTER);
    assert_true(volume == 0.25f && subtitles);
    PRESS(SC_PAD_UP, SC_PAD_LEFT, SC_PAD_LEFT, SC_PAD_UP, SC_PAD_SOUTH);
    assert_true(volume == 0);
    apply_ui_input();
    step();
    assert_int_equal(sc_state_of(studio.world), SC_STATE_PLAYING); // as in a replay

    sc_ui_set_host(studio.stage, &(sc_ui_host){.takes_messages = true});
    uint64_t hash = sc_world_hash(studio.world);
    PRESS(SC_KEY_ENTER);
    assert_true(sc_world_hash(studio.world) == hash);
    apply_ui_input();
    step();
    assert_int_equal(sc_state_of(studio.world), SC_STATE_PAUSED);
}

static char name[64];

static void show_field(const sc_world *world, sc_stage *stage) {
    (void)world;
    sc_begin_menu(stage, &(sc_menu){.title = "Who"});
    const char *typed = sc_menu_field(stage, "Name", name, 4);
    if (typed) snprintf(name, sizeof name, "%s", typed);
    sc_menu_button(stage, "Go");
}

static void type(sc_device_event_kind kind, const char *text) {
    assert_true(sc_ui_handle(studio.stage, &(sc_device_event){kind, .text = text}));
}

TEST(a_field_takes_text_from_an_input_method_and_esc_keeps_the_old) {
    studio.presenter = show_field;
    strcpy(name, "A");
    PRESS(SC_KEY_ENTER);
    type(SC_DEVICE_COMPOSITION, "に");
    PRESS(SC_KEY_BACKSPACE, SC_KEY_ENTER); // these are the input method's
    type(SC_DEVICE_TEXT, "日本");
    PRESS(SC_KEY_W, SC_KEY_SPACE); // and these only type
    assert_string_equal(name, "A");
    PRESS(SC_KEY_ENTER);
    assert_string_equal(name, "A日本");

    PRESS(SC_KEY_ENTER);
    type(SC_DEVICE_WHOLE_TEXT, "Other");
    PRESS(SC_KEY_ESCAPE);
    assert_string_equal(name, "A日本");
}

TEST(a_pad_types_on_a_keyboard_on_the_screen) {
    studio.presenter = show_field;
    strcpy(name, "");
    PRESS(SC_PAD_SOUTH);
    PRESS(SC_PAD_SOUTH, SC_PAD_DOWN, SC_PAD_DOWN, SC_PAD_DOWN, SC_PAD_SOUTH); // Q, and small letters
    PRESS(SC_PAD_UP, SC_PAD_RIGHT, SC_PAD_SOUTH);
    PRESS(SC_PAD_DOWN, SC_PAD_LEFT, SC_PAD_SOUTH); // Done
    draw(1, 0);
    assert_string_equal(name, "Qx");
}

static void show_second_players_menu(const sc_world *world, sc_stage *stage) {
    (void)world;
    sc_begin_menu(stage, &(sc_menu){.player = 2});
    sc_menu_toggle(stage, "Subtitles", &subtitles);
}

static int32_t player_of(void *context, const sc_device_event *event) {
    (void)context;
    return (int32_t)event->pad + 1;
}

TEST(one_players_menu_stops_nobody_else) {
    add_player(1, sc_splat(0));
    add_player(2, sc_v3(2, 0, 0));
    studio.presenter = show_second_players_menu;
    sc_ui_set_host(studio.stage, &(sc_ui_host){.player_of = player_of});
    for (int frame = 0; frame < 2; frame++) draw(1, 1);
    assert_false(sc_ui_has_menu(studio.stage) || sc_ui_frees_pointer(studio.stage));
    for (uint32_t pad = 0; pad < 2; pad++) {
        sc_device_event press = {SC_DEVICE_INPUT, SC_PAD_SOUTH, pad, .value = 1};
        assert_int_equal(sc_ui_handle(studio.stage, &press), pad == 1);
    }
    sc_stage_set_local_players(studio.stage, (const int32_t[]){1}, 1); // the second is now at another machine
    draw(1, 1);
    assert_false(sc_ui_handle(studio.stage, &(sc_device_event){SC_DEVICE_INPUT, SC_PAD_UP, 1, .value = 1}));
    sc_stage_set_local_players(studio.stage, NULL, 0);
}

TEST(a_message_is_from_the_local_player_that_it_names) {
    for (int32_t player = 1; player <= 3; player++) add_player(player, sc_v3(2 * (float)player, 0, 0));
    sc_ui_set_host(studio.stage, &(sc_ui_host){.takes_messages = true});
    sc_stage_set_local_players(studio.stage, (const int32_t[]){1, 3}, 2);
    for (int32_t player = 0; player <= 3; player++) {
        sc_tick_input inputs = {0};
        sc_message_text(studio.stage, "which goes along");
        sc_post(studio.stage, sc_answer, .player = player);
        sc_ui_take_input(studio.stage, &inputs);
        assert_int_equal(inputs.count, 1);
        assert_int_equal(inputs.items[0].player, player == 3 ? 3 : 1);
        sc_player_input_release(inputs.items);
        SC_RELEASE(inputs);
    }
    sc_stage_set_local_players(studio.stage, NULL, 0);
}

static void show_frame(const sc_world *world, sc_stage *stage) {
    (void)world;
    sc_draw_panel(stage, &(sc_panel){.size = {600, 300}, .image = "frame", .pixelated = true, .border = 10});
}

TEST(the_corner_of_a_stretched_image_keeps_its_size) {
    uint32_t pixels[30 * 30];
    for (uint32_t i = 0; i < 30 * 30; i++) pixels[i] = i % 30 >= 20 && i / 30 >= 20 ? 0xFF0000FF : 0xFF000000;
    sc_library_add_image(studio.library, "frame",
                         &(sc_image){.width = 30, .height = 30, .pixels = (uint8_t *)pixels});
    sc_stage_resize(studio.stage, 360, 360);
    studio.presenter = show_frame;
    assert_red_at(295, 145, 300, 150);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STUDIO_TEST(a_panel_keeps_its_corner_and_its_share_of_the_shorter_side),
        STUDIO_TEST(an_image_keeps_its_shape_and_shows_the_frame_asked_for),
        STUDIO_TEST(a_missing_or_damaged_image_or_font_is_named_once_and_the_rest_is_drawn),
        STUDIO_TEST(a_bar_fills_by_its_share_within_its_border),
        STUDIO_TEST(the_hud_keeps_to_the_safe_area_unless_it_is_central_or_cut_off),
        STUDIO_TEST(a_touch_screen_has_a_least_size_for_text),
        STUDIO_TEST(an_upright_screen_shows_as_much_across_as_a_wide_one_shows_from_top_to_bottom),
        STUDIO_TEST(a_boss_bar_gives_way_to_the_hud),
        STUDIO_TEST(a_touch_button_is_coloured_or_hidden_for_a_frame_and_a_panel_replaces_it),
        STUDIO_TEST(a_gauge_shows_over_the_hurt_unless_a_wall_or_a_panel_hides_it),
        STUDIO_TEST(the_crosshair_becomes_a_prompt_before_a_usable_thing),
        STUDIO_TEST(a_field_takes_text_from_an_input_method_and_esc_keeps_the_old),
        STUDIO_TEST(a_pad_types_on_a_keyboard_on_the_screen),
        STUDIO_TEST(one_players_menu_stops_nobody_else),
        STUDIO_TEST(a_message_is_from_the_local_player_that_it_names),
        STUDIO_TEST(the_corner_of_a_stretched_image_keeps_its_size),
        STUDIO_TEST(rows_change_their_values_and_a_button_reaches_the_world_only_as_a_message),
    };
    return run_on_vulkan(tests);
}
