// The title, the bars that the player clicks, the task in hand, and the endings.
#include "healer.h"

#define CREAM 0xFFF0D0

enum { SEED_COUNT = 10000 };

static const char *const BAR_NAMES[BAR_COUNT] = {"Rose", "Gold", "Azure"};

// The moment at which a person chooses is as good as a die.
static uint32_t fresh_seed(const sc_world *world) { return sc_now(world) % SEED_COUNT; }

static uint32_t last_seed(const sc_world *world) {
    return (uint32_t)sc_to_int(sc_progress_of(world, "seed"));
}

static void show_title(const sc_world *world, sc_stage *stage) {
    sc_view *view = sc_player_view(stage, 1);
    float sway = sc_sin((float)sc_now(world) * SC_TICK / 4);
    bool upright = sc_screen_size(stage).y > sc_screen_size(stage).x; // the keeper is then above the menu
    float x = (upright ? 0 : -2.2f) + sway / 3;
    if (view) *view = (sc_view){.position = {x, -7.2f, 4}, .pitch = -27, .fov = 45};

    sc_draw_panel(stage, &(sc_panel){.fills = true, .color = {0.01f, 0.008f, 0.04f, 0.15f}});
    sc_draw_text(stage, &(sc_text_style){.position = {56, 48}, .size = 92, .color = sc_hex_color(CREAM)},
                 "THREE FLAMES");
    const char *pause = sc_pause_key(stage, 1); // none on a touch screen
    sc_draw_text(
        stage, &(sc_text_style){.position = {62, 150}, .width = 620},
        "Each foe hurts the flame of its own colour. Click or tap a bar to heal it.\n"
        "Walk by the arrows or a stick, or click or tap the ground. Your staff shoots by itself. %s%s",
        pause, *pause ? " pauses." : "");
    if (sc_title_menu(stage, &(sc_menu){.side = {upright ? 0 : -0.9f, 1}, .bare = true}, "Begin"))
        sc_post(stage, new_run, fresh_seed(world), false);
    if (has_dash(world) && sc_menu_button(stage, "Begin at the forge"))
        sc_post(stage, new_run, fresh_seed(world), true);
    if (last_seed(world) && sc_menu_button(stage, "The same rooms as last time"))
        sc_post(stage, new_run, last_seed(world), false);
}

static void show_ending(const sc_world *world, sc_stage *stage) {
    const sc_ending ending = {.won = "The flames burn on",
                              .praise = "The garden and the forge are at peace.",
                              .again = "New run",
                              .lost = "The last flame is out"};
    if (sc_ending_menu(stage, &ending) ||
        (sc_state_of(world) == SC_STATE_LOST && sc_menu_button(stage, "New run")))
        sc_post(stage, new_run, fresh_seed(world), false);
}

static void show_bars(const sc_world *world, sc_stage *stage, const struct flames *flames) {
    const float width = 210, spacing = 226; // three fit across an upright phone
    for (int32_t bar = 0; bar < BAR_COUNT; bar++) {
        sc_panel panel = {.anchor = {0.5f, 1},
                          .position = {spacing * (float)(bar - 1), -38},
                          .size = {width, 56},
                          .color = color_of_bar(bar),
                          .action = HEAL_ACTIONS[bar]};
        sc_draw_bar(stage, &panel, flames->bars[bar] / FULL_BAR);
        if (flames->heal_wait == 0 && flames->bars[bar] < FULL_BAR) {
            panel.color = SC_WHITE;
            panel.outline = 3;
            panel.radius = sc_theme_of(stage)->radius;
            sc_draw_panel(stage, &panel);
        }
        sc_text_style label = {.anchor = {0.5f, 1}, .position = {panel.position.x, -52}, .size = 26};
        const char *key = sc_key_for(stage, 1, HEAL_ACTIONS[bar]); // none on a touch screen
        sc_draw_text(stage, &label, "%s%s%s", key, *key ? "  " : "", BAR_NAMES[bar]);
    }
    sc_panel charge = {.anchor = {0.5f, 1},
                       .position = {0, -18},
                       .size = {2 * spacing + width, 12},
                       .color = sc_hex_color(CREAM)};
    sc_draw_bar(stage, &charge, 1 - flames->heal_wait / HEAL_SECONDS);

    sc_panel dash = {.anchor = {1, 1}, .position = {-24, -110}, .action = "dash"};
    bool has_key = *sc_key_for(stage, 1, "dash"); // a touch screen has a button of its own
    if (!has_dash(world)) sc_style_touch_button(stage, "dash", &(sc_touch_button){.hidden = true});
    if (has_dash(world) && has_key) sc_draw_button(stage, &dash, flames->dash_wait > 0 ? "· · ·" : "Dash");
}

static void show_boss(const sc_world *world, sc_stage *stage, const struct chapter *chapter) {
    sc_text_style hint = {.anchor = {0.5f, 0}, .position = {0, 84}, .size = 22};
    SC_EACH(world, boss, &boss_type, &sc_health_type) {
        const sc_health *health = sc_read(world, boss, sc_health);
        sc_panel bar = {
            .anchor = {0.5f, 0}, .position = {0, 60}, .size = {460, 18}, .color = color_of_bar(-1)};
        sc_draw_bar(stage, &bar, health->current / health->max);
        bool smashes = sc_read(world, boss, boss)->smashes;
        sc_draw_text(stage, &hint, "%s",
                     smashes ? "It smashes the walls that you hide behind. Stand clear!"
                             : "Shots do nothing. Lure it through the bombs, and keep away!");
    }
    hint.position.y = 66;
    hint.size = 30;
    if (sc_count(world, &boss_type) > 0) return;
    bool is_first = sc_name_is(chapter->arena, "garden_arena");
    sc_draw_text(stage, &hint, "Victory!%s", is_first ? " The dash is yours to keep." : "");
}

static void show_task(const sc_world *world, sc_stage *stage, const struct chapter *chapter) {
    sc_vec2 size = chapter->arena.hash ? sc_v2(690, 106) : sc_v2(440, 78);
    sc_color shade = {0.01f, 0.008f, 0.03f, 0.7f};
    sc_draw_panel(
        stage,
        &(sc_panel){.anchor = {0.5f, 0}, .position = {0, 10}, .size = size, .color = shade, .radius = 12});
    sc_text_style style = {
        .anchor = {0.5f, 0}, .position = {0, 16}, .size = 34, .color = sc_hex_color(CREAM)};
    sc_draw_text(stage, &style, "%s", sc_text(world, chapter->name));
    if (chapter->arena.hash) {
        show_boss(world, stage, chapter);
        return;
    }
    style = (sc_text_style){.anchor = {0.5f, 0}, .position = {0, 56}, .size = 22};
    uint32_t foes = sc_count(world, &attuned_type, &sc_agent_type);
    if (foes) {
        sc_draw_text(stage, &style, "Foes left: %u   ·   Seed %u", foes, last_seed(world));
    } else {
        sc_draw_text(stage, &style, "The portal in the last room is open");
    }
}

void show_hud(const sc_world *world, sc_stage *stage) {
    sc_theme_of(stage)->accent = color_of_bar(1);
    sc_theme_of(stage)->panel = sc_hex_color(0x1B1630);
    const struct flames *flames = sc_read(world, sc_find_player(world, 1), flames);
    const struct chapter *chapter = sc_read(world, SC_WORLD_ENTITY, chapter);
    sc_state state = sc_state_of(world);
    if (state == SC_STATE_TITLE) {
        show_title(world, stage);
    } else if (state == SC_STATE_WON || state == SC_STATE_LOST) {
        show_ending(world, stage);
    } else if (flames && chapter) {
        show_task(world, stage, chapter);
        show_bars(world, stage, flames);
    }
}
