// What lies over the picture: the gun in hand, the head-up display, and the menus.
#include "shooter.h"

#define AMBER 0xFFB838
#define RED 0xF0483C
#define PALE 0xEEE8D5

enum { MEDKIT, BULLETS, SHELLS, SHOTGUN, KEY, BARREL, THING_COUNT }; // the frames of things.png
enum { RESTING, FIRING, KICKING, SETTLING, GUN_FRAME_COUNT };        // and those of a gun

// A touch screen has none to name: its buttons say what they do.
static bool has_keys(sc_stage *stage) { return *sc_key_for(stage, 1, "move_forward"); }

static uint32_t frame_of(const sc_weapon *gun) {
    float cooled = 1 - (float)gun->cooldown_left * SC_TICK / gun->cooldown;
    if (cooled * gun->cooldown < 0.08f) return FIRING;
    if (cooled < 0.5f) return KICKING;
    return cooled < 0.8f ? SETTLING : RESTING;
}

static void show_gun(const sc_world *world, sc_stage *stage, sc_entity player) {
    sc_entity held = find_gun(world, true);
    const sc_weapon *gun = sc_read(world, held, sc_weapon);
    const sc_character *character = sc_read(world, player, sc_character);
    if (!gun || !character || !sc_is_alive(world, player)) return;

    float pace = sc_length(sc_flat(character->velocity)) / character->speed;
    float sway = pace * sc_sin((float)sc_now(world) * SC_TICK * 6);
    sc_panel panel = {.anchor = {0.5f, 1}, .position = {18 * sway, 3 + 14 * sway * sway}, .size = {576, 360}};
    panel.image = is_shotgun(world, held) ? "shotgun.png" : "pistol.png";
    panel.columns = GUN_FRAME_COUNT;
    panel.frame = frame_of(gun);
    panel.pixelated = true;
    sc_draw_panel(stage, &panel);
}

// These two stand on the bottom of the screen, `x` points from its left edge, or its right if negative.
static void show_icon(sc_stage *stage, float x, float y, uint32_t thing) {
    sc_panel icon = {.anchor = {x < 0, 1}, .position = {x, y}, .size = {120, 120}, .pixelated = true};
    icon.image = "things.png";
    icon.columns = THING_COUNT;
    icon.frame = thing;
    sc_draw_panel(stage, &icon);
}

static void show_number(sc_stage *stage, float x, float y, float size, uint32_t color, int32_t number) {
    sc_text_style style = {
        .anchor = {x < 0, 1}, .position = {x, y}, .size = size, .color = sc_hex_color(color)};
    sc_draw_text(stage, &style, "%d", number);
}

static void show_supplies(const sc_world *world, sc_stage *stage, const sc_health *health) {
    show_icon(stage, 4, -24, MEDKIT);
    show_number(stage, 116, -14, 72, health->current > 30 ? PALE : RED, sc_ceil(health->current));

    sc_entity held = find_gun(world, true);
    const sc_weapon *gun = sc_read(world, held, sc_weapon);
    const sc_weapon *spare = sc_read(world, find_gun(world, false), sc_weapon);
    if (gun) {
        show_icon(stage, -4, -24, is_shotgun(world, held) ? SHELLS : BULLETS);
        show_number(stage, -112, -14, 72, gun->ammo > 5 ? AMBER : RED, gun->ammo);
    }
    sc_style_touch_button(stage, "fire", &(sc_touch_button){.color = {0.6f, 0.04f, 0.03f, 0.7f}});
    sc_style_touch_button(stage, "swap", &(sc_touch_button){.hidden = !spare || spare->ammo == 0});
    if (spare && spare->ammo > 0 && has_keys(stage)) {
        sc_text_style hint = {.anchor = {1, 1}, .position = {-28, -92}, .color = sc_hex_color(PALE)};
        sc_draw_text(stage, &hint, "[%s] %s %d", sc_key_for(stage, 1, "swap"),
                     is_shotgun(world, held) ? "Pistol" : "Shotgun", spare->ammo);
    }
    if (!sc_exists(world, sc_find(world, "Key"))) show_icon(stage, 230, -24, KEY);
}

static void show_news(const sc_world *world, sc_stage *stage, sc_entity player) {
    sc_text_style line = {.anchor = {0.5f, 0}, .position = {0, 84}, .size = 36, .color = sc_hex_color(AMBER)};
    const struct message *message = sc_read(world, SC_WORLD_ENTITY, message);
    const sc_hands *hands = sc_read(world, player, sc_hands);
    bool is_at_gate = hands && sc_same(hands->focus, sc_find(world, "Gate"));
    if (is_at_gate && sc_exists(world, sc_find(world, "Key"))) {
        sc_draw_text(stage, &line, "You need the gold key");
    } else if (message && message->ticks_left > 0) {
        sc_draw_text(stage, &line, "%s", sc_text(world, message->text));
    }
}

static void show_hud(const sc_world *world, sc_stage *stage) {
    sc_entity player = sc_find_player(world, 1);
    const sc_health *health = sc_read(world, player, sc_health);
    if (!health) return;
    show_gun(world, stage, player);
    float pain = health->dead ? 0.35f : (float)health->grace_left * SC_TICK;
    if (pain > 0) sc_draw_panel(stage, &(sc_panel){.fills = true, .color = {0.6f, 0, 0, pain}});
    if (sc_state_of(world) != SC_STATE_PLAYING) return;
    show_supplies(world, stage, health);
    show_news(world, stage, player);
}

static void show_controls(sc_stage *stage) {
    sc_draw_panel(
        stage, &(sc_panel){.anchor = {0.5f, 1}, .position = {0, -14}, .size = {sc_screen_size(stage).x, 44}});
    sc_draw_text(stage, &(sc_text_style){.anchor = {0.5f, 1}, .position = {0, -24}},
                 "[%s %s %s %s] move   [%s] fire   [%s] open   [%s] swap guns   [%s] pause",
                 sc_key_for(stage, 1, "move_forward"), sc_key_for(stage, 1, "move_left"),
                 sc_key_for(stage, 1, "move_back"), sc_key_for(stage, 1, "move_right"),
                 sc_key_for(stage, 1, "fire"), sc_key_for(stage, 1, "use"), sc_key_for(stage, 1, "swap"),
                 sc_pause_key(stage, 1));
}

static void show_title(sc_stage *stage) {
    sc_view *view = sc_player_view(stage, 1);
    if (view) *view = (sc_view){.position = {35, -26.5f, 1.3f}, .yaw = 14, .pitch = 3, .fov = 60}; // the hall

    sc_text_style name = {
        .anchor = {0.5f, 0}, .position = {0, 62}, .size = 132, .color = sc_hex_color(0x80101E)};
    sc_draw_text(stage, &name, "Slagworks");
    name.position.y -= 6;
    name.color = sc_hex_color(AMBER);
    sc_draw_text(stage, &name, "Slagworks");
    if (has_keys(stage)) show_controls(stage);

    if (sc_title_menu(stage, &(sc_menu){.side = {0, 0.7f}, .width = 340, .bare = true}, "Clock in"))
        sc_post(stage, sc_flow_request, SC_REQUEST_RESUME);
}

void show_screen(const sc_world *world, sc_stage *stage) {
    sc_state state = sc_state_of(world);
    sc_theme *theme = sc_theme_of(stage);
    theme->font = "pixels.ttf";
    theme->text = sc_hex_color(PALE);
    theme->accent = sc_hex_color(AMBER);
    theme->panel = sc_hex_color(0x1A1420);
    theme->radius = 0;
    theme->crosshair = state == SC_STATE_PLAYING;

    if (state == SC_STATE_TITLE) {
        show_title(stage);
        return;
    }
    show_hud(world, stage);
    const sc_ending ending = {.won = "Shift over",
                              .praise = "The Smelter is cold, and you are going home.",
                              .lost = "You are slag",
                              .retry = "Try this level again"};
    if (sc_ending_menu(stage, &ending)) sc_post(stage, new_game, sc_find_player(world, 1));
}
