// The head-up display, the title screen and the endings.
#include "delver.h"

#include <stdio.h>

#define GOLD 0xFFC861
#define BLOOD 0xD8323C

SC_TYPE(quest, "How far the story has got. It goes on the scene", SC_PROP(task, "What to do next"));
SC_TYPE(hint, "Advice for a player who comes near", //
        SC_PROP(text, "The words"), SC_PROP(action, "The action whose key is shown before them"),
        SC_PROP(reach, "In metres", .initial = {3}));

static void show_hints(const sc_world *world, sc_stage *stage, sc_entity reader) {
    const sc_text_style style = {.anchor = {0.5f, 0.85f}, .size = 28, .player = player_of(world, reader)};
    SC_EACH(world, entity, &hint_type) {
        const struct hint *hint = sc_read(world, entity, hint);
        if (sc_distance(sc_pose_of(world, entity).position, sc_pose_of(world, reader).position) > hint->reach)
            continue;
        const char *action = sc_text(world, hint->action);
        const char *key = *action ? sc_key_for(stage, style.player, action) : "";
        sc_draw_text(stage, &style, "%s%s%s", key, *key ? ": " : "", sc_text(world, hint->text));
    }
}

// A row of what the bag holds, with the keys that use it.
static void show_belt(sc_stage *stage, const struct bag *bag, int32_t player) {
    static const char *const ACTIONS[ITEM_KINDS] = {[ITEM_POTION] = "drink", [ITEM_BOMB] = "throw"};
    sc_panel icon = {.anchor = {1, 1}, .position = {-24, -44}, .size = {52, 52}, .player = player};
    sc_text_style label = {.anchor = {1, 1}, .position = {-24, -20}, .size = 20, .player = player};
    icon.image = "items.png";
    icon.columns = ITEM_KINDS;
    for (item kind = 0; kind < ITEM_KINDS; kind++) {
        if (bag->counts[kind] == 0) continue;
        icon.frame = kind;
        icon.action = ACTIONS[kind];
        sc_draw_panel(stage, &icon);
        const char *key = icon.action ? sc_key_for(stage, player, icon.action) : "";
        sc_draw_text(stage, &label, "%s ×%d", key, bag->counts[kind]);
        label.position.x = icon.position.x -= 76;
    }
}

void show_hud(const sc_world *world, sc_stage *stage) {
    if (sc_state_of(world) != SC_STATE_PLAYING) return;
    const struct quest *quest = sc_read(world, SC_WORLD_ENTITY, quest);
    const sc_text_style heading = {.position = {24, 20}, .color = sc_hex_color(GOLD)};
    if (quest) sc_draw_text(stage, &heading, "%s", sc_text(world, quest->task));

    SC_EACH(world, entity, &hero_type, &bag_type, &sc_health_type, &sc_respawn_type) {
        int32_t player = player_of(world, entity);
        const char *name = sc_text(world, sc_read(world, entity, hero)->name);
        if (sc_count(world, &hero_type) > 1) sc_draw_caption(stage, entity, NULL, "%s", name);
        if (!sc_is_local_player(stage, player) || sc_has(world, entity, sc_conversation)) continue;

        const sc_health *health = sc_read(world, entity, sc_health);
        const sc_panel bar = {{0, 1}, {24, -24}, {260, 20}, player, .color = sc_hex_color(BLOOD)};
        sc_draw_bar(stage, &bar, health->current / health->max);
        sc_draw_text(stage, &(sc_text_style){{0, 1}, {26, -48}, .player = player}, "%s   Lives %d", name,
                     sc_read(world, entity, sc_respawn)->lives + sc_is_alive(world, entity));
        show_belt(stage, sc_read(world, entity, bag), player);
        show_hints(world, stage, entity);
    }
}

void show_name_field(const sc_world *world, sc_stage *stage, int32_t player) {
    const struct hero *hero = sc_read(world, sc_find_player(world, player), hero);
    const char *typed = hero ? sc_menu_field(stage, "Name", sc_text(world, hero->name), MOST_LETTERS) : NULL;
    if (typed) sc_post(stage, christen, player, sc_message_text(stage, typed));
}

static void show_title(const sc_world *world, sc_stage *stage) {
    int32_t player = sc_first_local_player(stage);
    sc_view *view = sc_player_view(stage, player);
    if (view) *view = (sc_view){.position = {-5, 60, 3.2f}, .yaw = -8, .pitch = -13, .fov = 55};

    sc_draw_text(stage, &(sc_text_style){.position = {56, 50}, .size = 72, .color = sc_hex_color(GOLD)},
                 "THE WARDEN'S KEEP");
    sc_draw_panel(stage, &(sc_panel){.anchor = {0.5f, 1}, .position = {0, -12}, .size = {720, 40}});
    sc_draw_text(stage, &(sc_text_style){.anchor = {0.5f, 1}, .position = {0, -20}, .size = 20},
                 "For one to four. Friends join by pressing a button on a gamepad");
    if (sc_title_menu(stage, &(sc_menu){.side = {-1, 0.2f}, .bare = true}, "Delve"))
        sc_post(stage, sc_flow_request, SC_REQUEST_RESUME);
    show_name_field(world, stage, player);
}

void show_menus(const sc_world *world, sc_stage *stage) {
    sc_theme_of(stage)->accent = sc_hex_color(GOLD);
    sc_theme_of(stage)->panel = sc_hex_color(0x1A1620);
    if (sc_state_of(world) == SC_STATE_TITLE) show_title(world, stage);

    const struct hero *hero = sc_read(world, sc_find_player(world, sc_first_local_player(stage)), hero);
    char praise[128] = "";
    if (hero) snprintf(praise, sizeof praise, "Old Tam will tell of %s.", sc_text(world, hero->name));
    const sc_ending ending = {.won = "Daylight at last", .praise = praise, .lost = "The keep keeps you"};
    if (sc_ending_menu(stage, &ending)) sc_post(stage, sc_flow_request, SC_REQUEST_RESTART);
}
