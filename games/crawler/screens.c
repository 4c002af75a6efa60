// The head-up display, the title screen and the endings.
#include "crawler.h"

#include <stdio.h>

// A touch screen has none to name: it has buttons of its own.
static bool has_keys(sc_stage *stage) { return *sc_key_for(stage, 1, "move_forward"); }

static void show_skills(const sc_world *world, sc_stage *stage, sc_entity player) {
    const sc_weapon *whirl = sc_read(world, whirlwind_of(world, player), sc_weapon);
    if (!whirl) return;
    if (!has_keys(stage)) {
        sc_color glow = sc_hex_color(GOLD);
        glow.a = whirl->cooldown_left ? 0 : 0.6f;
        sc_style_touch_button(stage, "whirl", &(sc_touch_button){.color = glow});
        return;
    }
    sc_panel button = {.anchor = {1, 1}, .position = {-24, -40}, .size = {280, 52}, .action = "whirl"};
    sc_panel charge = {.anchor = {1, 1}, .position = {-24, -24}, .size = {280, 10}};
    button.player = charge.player = index_of(world, player);
    charge.color = sc_hex_color(whirl->cooldown_left ? 0x8890B0 : GOLD);
    sc_draw_button(stage, &button, "Whirlwind");
    sc_draw_bar(stage, &charge, 1 - (float)whirl->cooldown_left * SC_TICK / whirl->cooldown);
}

static void show_hero(const sc_world *world, sc_stage *stage, sc_entity player) {
    const struct hero *hero = sc_read(world, player, hero);
    const sc_health *health = sc_read(world, player, sc_health);
    sc_text_style tally = {.position = {24, 84}, .size = 20},
                  number = {.anchor = {0, 1}, .position = {26, -54}};
    sc_panel life = {
        .anchor = {0, 1}, .position = {24, -24}, .size = {300, 26}, .color = sc_hex_color(BLOOD)};
    tally.player = number.player = life.player = index_of(world, player);
    sc_draw_text(stage, &tally, "%d slain", hero->slain);
    sc_draw_bar(stage, &life, health->current / health->max);
    sc_draw_text(stage, &number, "Life  %d", sc_ceil(health->current));
    show_skills(world, stage, player);
    if (hero->slain == 0 && health->current == health->max) {
        const sc_text_style hint = {.anchor = {0.5f, 1}, .position = {0, -110}, .player = life.player};
        if (has_keys(stage)) {
            sc_draw_text(stage, &hint, "Click the ground to walk, and a monster to attack. %s pauses",
                         sc_pause_key(stage, 1));
        } else {
            sc_draw_text(stage, &hint, "Tap the ground to walk, and a monster to attack");
        }
    }
}

void show_hud(const sc_world *world, sc_stage *stage) {
    sc_draw_panel(stage, &(sc_panel){.fills = true, .image = "vignette.png"});
    const struct depth *depth = sc_read(world, SC_WORLD_ENTITY, depth);
    if (!depth || sc_state_of(world) != SC_STATE_PLAYING) return;

    sc_text_style heading = {.position = {24, 20}, .size = 32, .color = sc_hex_color(GOLD)};
    sc_draw_text(stage, &heading, "%s", sc_text(world, depth->name));
    sc_draw_text(stage, &(sc_text_style){.position = {24, 58}, .size = 20}, "%s",
                 sc_text(world, depth->task));
    SC_EACH(world, player, &hero_type, &sc_health_type) {
        if (sc_is_local_player(stage, index_of(world, player))) show_hero(world, stage, player);
    }
}

static void show_title(const sc_world *world, sc_stage *stage) {
    sc_view *view = sc_player_view(stage, sc_first_local_player(stage));
    float sway = sc_sin((float)sc_now(world) * SC_TICK / 4);
    bool upright = sc_screen_size(stage).y > sc_screen_size(stage).x; // the king is then above the menu
    sc_view wide = {.position = {6.3f, -23.5f, 3.6f}, .yaw = 8 + sway, .pitch = -8, .fov = 42};
    sc_view tall = {.position = wide.position, .yaw = sway - 5, .pitch = -9, .fov = 24};
    if (view) *view = upright ? tall : wide;

    sc_text_style name = {.position = {56, 50}, .size = 80, .color = sc_hex_color(GOLD)};
    sc_draw_text(stage, &name, "THE BONE KING");
    if (has_keys(stage)) {
        sc_draw_text(
            stage, &(sc_text_style){.anchor = {0.5f, 1}, .position = {0, -20}, .size = 20},
            "Click  walk, attack        %s  whirlwind        Or steer by keys or stick, and hold %s to attack        %s  pause",
            sc_key_for(stage, 1, "whirl"), sc_key_for(stage, 1, "strike"), sc_pause_key(stage, 1));
    }
    const sc_menu menu = {.side = upright ? sc_v2(0, 0.85f) : sc_v2(-1, 0.2f), .bare = true};
    if (sc_title_menu(stage, &menu, "Descend")) sc_post(stage, descend, 0);
    if (sc_progress_of(world, "ossuary") > 0 && sc_menu_button(stage, "The Ossuary"))
        sc_post(stage, descend, 1);
    if (sc_progress_of(world, "throne") > 0 && sc_menu_button(stage, "The Throne"))
        sc_post(stage, descend, 2);
}

void show_menus(const sc_world *world, sc_stage *stage) {
    sc_theme_of(stage)->accent = sc_hex_color(GOLD);
    sc_theme_of(stage)->panel = sc_hex_color(0x171426);
    if (sc_state_of(world) == SC_STATE_TITLE) show_title(world, stage);

    const struct hero *hero = sc_read(world, sc_find_player(world, sc_first_local_player(stage)), hero);
    char tally[64];
    snprintf(tally, sizeof tally, "You laid %d of the dead to rest.", hero ? hero->slain : 0);
    const sc_ending ending = {
        .won = "The king is dust", .praise = tally, .lost = "You join the horde", .retry = "Rise again"};
    if (sc_ending_menu(stage, &ending)) sc_post(stage, descend, 0);
}
