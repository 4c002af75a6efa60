// The UI subsystem: its frame callbacks, its theme, and its interface to the program.
#include "stage/ui/ui.h"
#include "stage/state.h"
#include "stage/ui/widgets.h"

#include <stdio.h>

// ---- The theme

static float linear_of(uint32_t byte) {
    float share = (float)(byte & 0xFF) / 255;
    return share <= 0.04045f ? share / 12.92f : sc_pow((share + 0.055f) / 1.055f, 2.4f); // sRGB's curve
}

sc_color sc_hex_color(uint32_t hex) {
    return (sc_color){linear_of(hex >> 16), linear_of(hex >> 8), linear_of(hex), 1};
}

sc_color sc_brightened(sc_color color, float factor) {
    return (sc_color){color.r * factor, color.g * factor, color.b * factor, color.a};
}

sc_theme *sc_theme_of(sc_stage *stage) { return &sc_ui_of(stage)->theme; }

// ---- The program

void sc_ui_set_host(sc_stage *stage, const sc_ui_host *host) { sc_ui_of(stage)->host = *host; }
void sc_ui_hide_cursor(sc_stage *stage) { sc_ui_of(stage)->hud.has_cursor = false; }
bool sc_ui_has_menu(const sc_stage *stage) { return sc_ui_of(stage)->is_modal; }
bool sc_ui_frees_pointer(const sc_stage *stage) { return sc_ui_of(stage)->frees_pointer; }
void sc_show_pointer(sc_stage *stage) { sc_ui_of(stage)->frees_pointer = true; }

// Whether the menu is one player's, and the event another's press. Releases concern every menu.
static bool is_from_another_player(const sc_ui *ui, int32_t player, const sc_device_event *event) {
    bool is_press = event->kind == SC_DEVICE_LOOK || (event->kind == SC_DEVICE_INPUT && event->value > 0);
    if (!is_press || !player || ui->is_modal || !ui->host.player_of) return false;
    return ui->host.player_of(ui->host.context, event) != player;
}

bool sc_ui_handle(sc_stage *stage, const sc_device_event *event) {
    sc_ui *ui = sc_ui_of(stage);
    SC_ITEMS(box, ui->boxes) {
        if (is_from_another_player(ui, box->player, event)) continue;
        if (sc_menu_input_handle(&box->menu, event) && box->menu.page.id) return true;
    }
    return (!is_from_another_player(ui, ui->menu.page.style.player, event) &&
            sc_menu_input_handle(&ui->menu, event)) ||
           sc_hud_input_handle(&ui->hud, event);
}

static bool covers(const sc_menu_layout *page, sc_vec2 point) {
    return page->id && sc_ui_rect_contains(page->panel, point);
}

bool sc_ui_handle_finger(sc_stage *stage, const sc_device_event *event, bool looking) {
    bool is_on_menu = sc_ui_has_menu(stage) || covers(&sc_ui_of(stage)->menu.page, event->point);
    SC_ITEMS(box, sc_ui_of(stage)->boxes) is_on_menu |= covers(&box->menu.page, event->point);
    if (event->kind == SC_DEVICE_FINGER_DOWN && is_on_menu) return false;
    return sc_hud_input_handle_finger(&sc_ui_of(stage)->hud, event, SC_LEAST_TARGET * sc_touch_unit(stage),
                                      looking);
}

void sc_ui_cancel_drag(sc_stage *stage) {
    sc_ui_of(stage)->menu.drag = SC_MENU_DRAG_NONE;
    SC_ITEMS(box, sc_ui_of(stage)->boxes) box->menu.drag = SC_MENU_DRAG_NONE;
}

void sc_open_pause_menu(sc_stage *stage) {
    const sc_ui_host *host = &sc_ui_of(stage)->host;
    if (host->pause) host->pause(host->context);
}

void sc_quit(sc_stage *stage) {
    const sc_ui_host *host = &sc_ui_of(stage)->host;
    if (host->quit) host->quit(host->context);
}

sc_ui_key sc_ui_key_for(sc_stage *stage, int32_t player, const char *action) {
    sc_ui *ui = sc_ui_of(stage);
    bool has_keys = ui->host.key_for && sc_is_local_player(stage, player);
    sc_ui_key key = has_keys ? ui->host.key_for(ui->host.context, player, action) : (sc_ui_key){0};
    key.label = sc_arena_text(&ui->texts, key.input != SC_NO_INPUT ? key.label : "");
    return key;
}

const char *sc_key_for(sc_stage *stage, int32_t player, const char *action) {
    return sc_ui_key_for(stage, player, action).label;
}

const char *sc_pause_key(sc_stage *stage, int32_t player) { return sc_key_for(stage, player, NULL); }

const char *sc_player_name(sc_stage *stage, int32_t player) {
    sc_ui *ui = sc_ui_of(stage);
    const char *name = ui->host.name_of ? ui->host.name_of(ui->host.context, player) : NULL;
    char plain[32];
    snprintf(plain, sizeof plain, "Player %d", player);
    return sc_arena_text(&ui->texts, name && *name ? name : plain);
}

// ---- Touch buttons

const char *sc_ui_keep_action(sc_ui *ui, const char *action) {
    return sc_names_text(&ui->actions, sc_names_add(&ui->actions, action));
}

void sc_style_touch_button(sc_stage *stage, const char *action, const sc_touch_button *style) {
    sc_ui *ui = sc_ui_of(stage);
    SC_PUSH(ui->touch_buttons, (sc_ui_touch_button_style){sc_ui_keep_action(ui, action), *style});
}

sc_touch_button sc_ui_touch_button(const sc_stage *stage, const char *action) {
    const sc_ui *ui = sc_ui_of(stage);
    sc_touch_button button = {0};
    SC_ITEMS(hotspot, ui->hud.hotspots) {
        button.hidden |= hotspot->action && hotspot->player == sc_first_local_player(stage) &&
                         strcmp(hotspot->action, action) == 0;
    }
    SC_ITEMS(styled, ui->touch_buttons) {
        if (strcmp(styled->action, action) == 0) button = styled->style;
    }
    return button;
}

// ---- Messages

void sc_post_type(sc_stage *stage, const sc_type *type, const void *message) {
    sc_ui *ui = sc_ui_of(stage);
    if (!ui->host.takes_messages) return;
    SC_PUSH(ui->messages, (sc_ui_message){type, memcpy(sc_allocate(1, type->size), message, type->size)});
}

sc_name sc_message_text(sc_stage *stage, const char *text) {
    SC_ASSERT(strlen(text) < SC_MOST_INPUT_TEXT, "the text of a message must be under %d bytes",
              SC_MOST_INPUT_TEXT);
    sc_ui *ui = sc_ui_of(stage);
    if (ui->host.takes_messages) SC_PUSH(ui->messages, (sc_ui_message){NULL, sc_format("%s", text)});
    return sc_name_for(text);
}

static void drop_messages(sc_ui *ui) {
    SC_ITEMS(message, ui->messages) free(message->value);
    ui->messages.count = 0;
}

// The local player whom a message's field `player` names, or else the first. A text goes with the next
// message.
static int32_t sender_of(const sc_stage *stage, const sc_ui_message *message) {
    const sc_ui_message *last = &SC_LAST(sc_ui_of(stage)->messages);
    while (!message->type && message < last) message++;
    const sc_field *field = message->type ? sc_find_field(message->type, "player") : NULL;
    int32_t player = 0;
    if (field && field->kind == SC_KIND_INT32)
        memcpy(&player, (const char *)message->value + field->offset, sizeof player);
    const bool is_here = sc_find_player(stage->world, player).generation && sc_is_local_player(stage, player);
    return is_here ? player : sc_first_local_player(stage);
}

void sc_ui_take_input(sc_stage *stage, sc_tick_input *inputs) {
    sc_ui *ui = sc_ui_of(stage);
    SC_ITEMS(message, ui->messages) {
        sc_player_input *input = sc_input_of(inputs, sender_of(stage, message));
        if (message->type) {
            sc_input_add_message(input, message->type, message->value);
        } else {
            sc_input_add_text(input, message->value);
        }
    }
    drop_messages(ui);
    sc_hud_take_input(&ui->hud, inputs);
}

// ---- The subsystem

static void start(void *data, sc_stage *stage) {
    (void)stage;
    ((sc_ui *)data)->theme = (sc_theme){
        .text = sc_hex_color(0xF6F3EE),
        .panel = sc_faded(sc_hex_color(0x15171D), 0.92f),
        .accent = sc_hex_color(0xFF9F43),
        .radius = 8,
        .crosshair = true,
        .prompts = true,
    };
}

static void release(void *data) {
    sc_ui *ui = data;
    drop_messages(ui);
    sc_hud_input_release(&ui->hud);
    sc_menu_input_release(&ui->menu);
    SC_ITEMS(box, ui->boxes) sc_menu_input_release(&box->menu);
    SC_RELEASE(ui->boxes);
    sc_names_release(&ui->actions);
    sc_map_release(&ui->stacks);
    sc_canvas_release(&ui->presenter_canvas);
    SC_RELEASE(ui->messages);
    sc_menu_layout_release(&ui->page);
    sc_menu_layout_release(&ui->unseen_page);
    SC_RELEASE(ui->markers);
    SC_RELEASE(ui->touch_buttons);
    SC_RELEASE(ui->occupied);
}

// A message may name entities of the old world.
static void reset(void *data, sc_stage *stage, bool new_world) {
    (void)stage, (void)new_world;
    drop_messages(data);
}

static void begin_frame(void *data, sc_stage *stage) {
    sc_ui *ui = data;
    ui->hud.hotspots.count = ui->touch_buttons.count = ui->occupied.count = 0;
    ui->frees_pointer = false;
    ui->building = NULL;
    ui->kind = SC_MENU_PLAIN;
    sc_menu_input_advance(&ui->menu, sc_frame_seconds(stage));
}

static bool has_other_local_player(const sc_stage *stage, int32_t player) {
    SC_EACH(stage->world, entity, &sc_player_type) {
        int32_t other = sc_read(stage->world, entity, sc_player)->index;
        if (other != player && sc_is_local_player(stage, other)) return true;
    }
    return false;
}

// Markers and prompts need the views as presenters have left them, yet belong under what presenters drew.
static void paint_underlay(void *data, sc_stage *stage) {
    sc_ui *ui = data;
    SC_SWAP(stage->renderer.canvas, ui->presenter_canvas);
    sc_paint_markers(stage);
    sc_paint_prompts(stage);
    sc_canvas_cover(&stage->renderer.canvas, &ui->presenter_canvas);
    const int32_t first = sc_first_local_player(stage);
    bool has_modal_menu = ui->page.id && !ui->page.style.modeless;
    if (!has_modal_menu && !has_other_local_player(stage, first)) sc_show_dialogue(stage, first);
}

static void tell_of_typing(const sc_ui *ui) {
    const sc_text_editor *editor = &ui->menu.editor;
    if (!editor->menu || editor->by_pad) {
        ui->host.set_typing(ui->host.context, NULL);
        return;
    }
    const sc_widget *field = &ui->menu.page.widgets.items[editor->widget];
    ui->host.set_typing(ui->host.context,
                        &(sc_typing){ui->typing_count, field->label, editor->text, editor->most_letters,
                                     field->track.corner, field->track.size});
}

static bool has_mouse(const sc_ui *ui, int32_t player) {
    return !is_from_another_player(ui, player, &(sc_device_event){.kind = SC_DEVICE_LOOK});
}

static void add_dialogue_box(sc_ui *ui, int32_t player) {
    SC_ITEMS(box, ui->boxes) {
        if (box->player == player) return;
    }
    SC_PUSH(ui->boxes, (sc_ui_dialogue_box){.player = player});
}

// Each box stands in for the main menu while it is built. It waits while a modal menu holds its player.
static void show_split_dialogue(sc_ui *ui, sc_stage *stage) {
    const bool is_split = has_other_local_player(stage, sc_first_local_player(stage));
    SC_EACH(stage->world, entity, &sc_player_type) {
        int32_t player = sc_read(stage->world, entity, sc_player)->index;
        if (is_split && sc_is_local_player(stage, player)) add_dialogue_box(ui, player);
    }
    const int32_t busy = ui->menu.page.id && !ui->menu.page.style.modeless ? ui->menu.page.style.player : 0;
    SC_ITEMS(box, ui->boxes) {
        SC_SWAP(ui->menu, box->menu);
        sc_menu_input_advance(&ui->menu, sc_frame_seconds(stage));
        if (is_split && !ui->is_modal && box->player != busy) sc_show_dialogue(stage, box->player);
        sc_menu_input_show(&ui->menu, &ui->page);
        if (ui->menu.page.id) sc_paint_menu(stage, &ui->menu);
        ui->frees_pointer |= ui->menu.page.id && has_mouse(ui, box->player);
        SC_SWAP(ui->menu, box->menu);
    }
}

static void end_frame(void *data, sc_stage *stage) {
    sc_ui *ui = data;
    sc_finish_ready_menu(stage);
    sc_finish_fields(stage);
    sc_menu_input_show(&ui->menu, &ui->page);

    const sc_menu *style = &ui->menu.page.style;
    bool has_menu = ui->menu.page.id,
         is_for_all = !style->player || !has_other_local_player(stage, style->player);
    ui->is_modal = has_menu && !style->modeless && is_for_all;
    ui->frees_pointer |= has_menu && (is_for_all || has_mouse(ui, style->player));
    if (ui->host.set_typing) tell_of_typing(ui);
    if (ui->menu.page.id) sc_paint_menu(stage, &ui->menu);
    show_split_dialogue(ui, stage);
    ui->hud.clicks.count = ui->markers.count = 0;
    sc_arena_release(&ui->texts);
}

const sc_stage_subsystem sc_ui_subsystem = {
    .size = sizeof(sc_ui),
    .start = start,
    .release = release,
    .reset = reset,
    .before_presenters = begin_frame,
    .after_presenters = paint_underlay,
    .after_overlay = end_frame,
};
