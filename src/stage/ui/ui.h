// What the files of the UI subsystem share.
#pragma once

#include "base/text.h"
#include "stage/draw/canvas.h"
#include "stage/paint.h"
#include "stage/subsystem.h"
#include "stage/ui/host.h"
#include "stage/ui/hud_input.h"
#include "stage/ui/menu_input.h"

typedef struct sc_ui_message {
    const sc_type *type; // NULL for the text of a name
    void *value;
} sc_ui_message;

// What floats over an entity.
typedef struct sc_ui_marker {
    sc_entity entity;
    const char *text; // NULL for a bar
    float share;
    float size; // points: the height of a line, or the width of the bar
    sc_color color;
    float range;
    bool through_walls;
} sc_ui_marker;

typedef struct sc_ui_touch_button_style {
    const char *action;
    sc_touch_button style;
} sc_ui_touch_button_style;

typedef enum sc_menu_kind { SC_MENU_PLAIN, SC_MENU_SPEECH, SC_MENU_TITLE, SC_MENU_ENDING } sc_menu_kind;

// In a split screen, each player's dialogue box is a menu of its own.
typedef struct sc_ui_dialogue_box {
    int32_t player;
    sc_menu_input menu;
} sc_ui_dialogue_box;

typedef struct sc_ui {
    sc_theme theme;
    sc_ui_host host;
    sc_hud_input hud;
    sc_menu_input menu;
    SC_ARRAY(sc_ui_dialogue_box) boxes;
    SC_ARRAY(sc_ui_message) messages;
    sc_names actions;      // that panels have named
    uint32_t typing_count; // how often a text field has been opened
    bool small_letters;    // on the keyboard for a pad
    bool is_modal;         // the menu on the screen stands between every local player and the game

    // For this frame.
    sc_arena texts;
    bool frees_pointer;
    sc_menu_layout page;
    sc_menu_kind kind;          // of that menu
    sc_menu_layout unseen_page; // takes the widgets of a remote player's menu
    sc_menu_layout *building;   // one of the two, or NULL before sc_begin_menu
    SC_ARRAY(sc_ui_marker) markers;
    SC_ARRAY(sc_ui_touch_button_style) touch_buttons;
    SC_ARRAY(sc_ui_rect) occupied; // by text and panels, which boss bars keep clear of
    sc_canvas presenter_canvas;    // what presenters drew, while markers and prompts are painted under it
    sc_map stacks;                 // pixels of markers over each entity so far
} sc_ui;

static inline sc_ui *sc_ui_of(const sc_stage *stage) { return sc_subsystem_data(stage, &sc_ui_subsystem); }

// ui.c. The key bound to an action. Its label lasts until the frame ends, and is "" if there is no key.
sc_ui_key sc_ui_key_for(sc_stage *stage, int32_t player, const char *action);

// ui.c. A copy of the name that lasts as long as the stage, and is the same for the same name.
const char *sc_ui_keep_action(sc_ui *ui, const char *action);

// hud.c. The rectangle of `size` pixels at an anchor of the safe area, offset by `position` points.
sc_ui_rect sc_hud_rect(sc_stage *stage, int32_t player, sc_vec2 anchor, sc_vec2 position, sc_vec2 size);

// menu.c
void sc_begin_menu_of_kind(sc_stage *stage, const sc_menu *menu, sc_menu_kind kind);
sc_ui_rect sc_menu_view_rect(sc_stage *stage, const sc_menu *menu); // its player's part of the screen

// menu.c. After the frame's last widget: closes the editor if its field has gone, or shows a pad's keyboard.
void sc_finish_fields(sc_stage *stage);

// menu_paint.c
sc_text_layout_desc sc_menu_title_layout(sc_stage *stage, const sc_menu_layout *page);
sc_text_layout_desc sc_menu_text_layout(sc_stage *stage, const sc_menu_layout *page, uint32_t columns);
void sc_paint_menu(sc_stage *stage, const sc_menu_input *input);

// screens.c
void sc_finish_ready_menu(sc_stage *stage); // adds the program's rows below a title or an ending

// screens.c. Makes the player's dialogue box this frame's menu, if they are reading and sit at this machine.
void sc_show_dialogue(sc_stage *stage, int32_t player);

// markers.c and prompts.c
void sc_paint_markers(sc_stage *stage);
void sc_paint_prompts(sc_stage *stage);

// markers.c. Where the view shows the top of the entity; false if that is outside it.
bool sc_project_top(const sc_stage *stage, const sc_view *view, sc_entity entity, sc_vec2 *pixel);
