// The pause menu that every game has, and what else the UI asks of the program.
#include "app/play/play.h"
#include "base/bytes.h"
#include "base/text.h"
#include "stage/ui/host.h"

#include <ctype.h>

static const float CONTROLS_WIDTH = 620; // points
static const float MEANT = 0.7f;         // how far a stick or a trigger must go to count as a choice
static const float DOUBLE_PRESS = 0.5f;  // seconds within which a second press belongs to the first

// ---- The UI's host

const char *sc_input_label(const sc_playing *play, sc_input input) {
    if (input == SC_NO_INPUT) return "";
    const char *printed =
        input < SC_MOUSE_LEFT && play->screen.window ? sc_window_key_label(play->screen.window, input) : "";
    return *printed ? printed : sc_input_name(input);
}

static bool is_touched(const sc_playing *play) {
    return play->screen.window && sc_window_is_touched(play->screen.window);
}

static sc_ui_key key_for(void *context, int32_t player, const char *action) {
    const sc_playing *play = context;
    if (is_touched(play)) return (sc_ui_key){0};
    player = sc_local_number_of(play, player);
    bool on_pad = player >= 1 && player <= SC_MOST_PADS && play->menu.on_pad[player - 1];
    if (!action) return on_pad ? (sc_ui_key){SC_PAD_START, "Start"} : (sc_ui_key){SC_KEY_ESCAPE, "Esc"};
    sc_input input = sc_prompted_input(&play->run.map, action, player, on_pad);
    return (sc_ui_key){input, sc_input_label(play, input)};
}

static void open_menu(void *play) { sc_pause_play(play, true); }
static void quit(void *play) { ((sc_playing *)play)->quitting = true; }

static void set_typing(void *context, const sc_typing *typing) {
    const sc_playing *play = context;
    if (play->screen.window) sc_window_set_typing(play->screen.window, typing);
}

static int32_t player_of(void *context, const sc_device_event *event) {
    const sc_playing *play = context;
    return sc_player_at(play, sc_controls_player_of(play->controls, event));
}

// A machine has one name, which goes to the first of its players.
static const char *name_of(void *context, int32_t player) {
    const sc_playing *play = context;
    uint32_t count = 0;
    const sc_net_member *members = play->run.net ? sc_net_members(play->run.net, &count) : NULL;
    for (uint32_t i = 0; i < count; i++) {
        if (members[i].player_count && members[i].players[0] == player) return members[i].name;
    }
    return NULL;
}

void sc_host_ui(sc_playing *play) {
    const sc_ui_host host = {
        .context = play,
        .key_for = key_for,
        .pause = open_menu,
        .quit = quit,
        .takes_messages = sc_is_interactive(play),
        .title = play->game->title,
        .add_rows = sc_add_program_rows,
        .open_slots = sc_open_slot_menu,
        .set_typing = set_typing,
        .name_of = name_of,
        .player_of = player_of,
    };
    sc_ui_set_host(play->screen.stage, &host);
}

// ---- Devices

static void finish_rebinding(sc_playing *play, sc_input input) {
    bool cancels =
        input == SC_KEY_ESCAPE || input == SC_PAD_START || (input == SC_MOUSE_LEFT && is_touched(play));
    if (!cancels && (!sc_input_name(input) || input == SC_KEY_F11)) return;
    play->menu.waiting = false;
    if (cancels) return;
    sc_assign_input(&play->run.map, play->menu.slot, input);
    sc_change_settings(play);
}

// Whether the press repeats the one that chose a row of the controls, or the one that was just bound.
static bool is_double_press(sc_pause_menu *menu, sc_input input) {
    bool repeats = input == menu->last_pressed && menu->since_press < DOUBLE_PRESS;
    menu->last_pressed = input;
    menu->since_press = 0;
    menu->just_bound &= repeats;
    return repeats && (menu->waiting || menu->just_bound);
}

bool sc_menu_takes_event(sc_playing *play, const sc_device_event *event) {
    sc_pause_menu *menu = &play->menu;
    bool is_input = event->kind == SC_DEVICE_INPUT, pressed = is_input && event->value >= MEANT;
    if (pressed) menu->shows_pad = sc_is_pad_input(event->input);
    int32_t presser = sc_controls_presser_of(play->controls, event);
    if (pressed && presser <= SC_MOST_PADS) menu->on_pad[presser - 1] = menu->shows_pad;

    // The rest of the push that was just bound must not work the menu.
    if (is_input && event->input == menu->spent) {
        if (event->value < 1 - MEANT) menu->spent = SC_NO_INPUT;
        if (event->value > 0) return true;
    }
    if (pressed && menu->in_controls && event->input != SC_KEY_ESCAPE &&
        is_double_press(menu, event->input)) {
        menu->spent = event->input;
        return true;
    }
    if (menu->waiting && pressed) {
        menu->spent = event->input;
        menu->just_bound = true;
        finish_rebinding(play, event->input);
        return true;
    }
    bool stirs_menu = event->kind == SC_DEVICE_CURSOR || (is_input && event->value > 0);
    return (menu->waiting && stirs_menu) || sc_ui_handle(play->screen.stage, event);
}

// ---- The controls

// "move_forward" becomes "Move forward".
static char *title_of(const sc_action_map *map, sc_slot slot) {
    const char *action = map->actions.items[slot.action];
    char *title = slot.player ? sc_format("Player %d: %s", slot.player, action) : sc_format("%s", action);
    title[0] = (char)toupper((unsigned char)title[0]);
    for (char *gap = title; (gap = strchr(gap, '_'));) *gap = ' ';
    return title;
}

static char *keys_of(const sc_playing *play, sc_slot slot) {
    sc_bytes text = {0};
    SC_ITEMS(bound, play->run.map.inputs) {
        if (sc_is_in_slot(bound, slot) && sc_is_pad_input(bound->input) == play->menu.shows_pad)
            sc_bytes_print(&text, "%s%s", text.count ? "  /  " : "", sc_input_label(play, bound->input));
    }
    if (text.count == 0) sc_bytes_print(&text, "–");
    SC_PUSH(text, '\0');
    return (char *)text.items;
}

static void offer_slot(sc_playing *play, sc_stage *stage, sc_slot slot) {
    sc_pause_menu *menu = &play->menu;
    bool waiting = menu->waiting && menu->slot.action == slot.action && menu->slot.player == slot.player;
    const char *request = is_touched(play)  ? "Press a key, or tap to cancel"
                          : menu->shows_pad ? "Press a button, or Start to cancel"
                                            : "Press a key, or Esc to cancel";
    char *title = title_of(&play->run.map, slot), *keys = keys_of(play, slot);
    if (sc_menu_option(stage, title, waiting ? request : keys)) {
        menu->waiting = true;
        menu->slot = slot;
        menu->since_press = 0; // a click chooses at its release
    }
    free(title);
    free(keys);
}

// The rows are the slots that the game fills, so they stay put whatever is rebound.
static void show_controls(sc_playing *play, sc_stage *stage) {
    sc_action_map usual = sc_action_map_create(play->game->bindings);
    int32_t players = 0;
    SC_ITEMS(bound, usual.inputs) players = SC_MAX(players, SC_MIN(bound->player, SC_MOST_PADS));

    play->menu.since_press += sc_frame_seconds(stage);
    sc_begin_menu(stage, &(sc_menu){.title = "Controls", .width = CONTROLS_WIDTH});
    for (sc_slot slot = {0}; slot.player <= players; slot.player++) {
        for (slot.action = 0; slot.action < usual.actions.count; slot.action++) {
            bool is_used = sc_slot_input(&usual, slot, false) || sc_slot_input(&usual, slot, true);
            bool is_looking = slot.action >= SC_LOOK_UP && slot.action <= SC_LOOK_RIGHT;
            if (is_used && !is_looking && sc_offers_action(play, usual.actions.items[slot.action]))
                offer_slot(play, stage, slot);
        }
    }
    if (sc_menu_button(stage, "Restore the defaults")) {
        SC_SWAP(play->run.map.inputs, usual.inputs);
        sc_change_settings(play);
    }
    if (sc_menu_button(stage, "Back")) play->menu.in_controls = false;
    if (sc_menu_back(stage)) play->menu.in_controls = false;
    sc_action_map_release(&usual);
}

// ---- The first page

static bool offer_settings(sc_stage *stage, sc_settings *settings) {
    float percent = (float)sc_round(100 * settings->volume);
    bool changed = sc_menu_slider(stage, "Volume", &percent, 0, 100, 5);
    if (changed) settings->volume = percent / 100;
    changed |= sc_menu_slider(stage, "Sensitivity", &settings->sensitivity, 0.1f, 4, 0.1f);
    changed |= sc_menu_toggle(stage, "Invert up and down", &settings->invert_y);
    changed |= sc_menu_toggle(stage, "Fullscreen", &settings->fullscreen);
    static const char *const qualities[SC_QUALITIES] = {"Automatic", "High", "Medium", "Low"};
    if (sc_menu_option(stage, "Quality", qualities[settings->quality])) {
        settings->quality = (settings->quality + 1) % SC_QUALITIES;
        changed = true;
    }
    return changed;
}

void sc_show_pause_menu(sc_playing *play, sc_stage *stage) {
    if (play->menu.in_controls) {
        show_controls(play, stage);
        return;
    }
    if (play->saved_games.page) {
        sc_show_slot_menu(play, stage);
        return;
    }
    if (play->online_menu.page) {
        sc_show_online_menu(play, stage);
        return;
    }
    bool at_title = sc_state_of(play->run.session.world) == SC_STATE_TITLE;
    sc_begin_menu(stage, &(sc_menu){.title = at_title ? "Settings" : "Paused", .width = 500});
    const bool offers_online = !at_title && sc_offers_online(play);
    sc_begin_grid(stage, offers_online ? 2 : 1, 0);
    if (sc_menu_button(stage, at_title ? "Back" : "Resume")) sc_pause_play(play, false);
    if (offers_online) sc_add_online_button(play, stage);
    sc_end_grid(stage);
    sc_add_slot_rows(play, stage);
    if (offer_settings(stage, &play->settings)) sc_change_settings(play);
    if (sc_menu_button(stage, "Controls")) play->menu.in_controls = true;
    sc_add_leave_row(play, stage);
    if (sc_menu_button(stage, "Quit")) play->quitting = true;
    if (sc_menu_back(stage)) sc_pause_play(play, false);
}
