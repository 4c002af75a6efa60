// The head-up display and menus. A presenter says in each frame what is to be seen, and learns from the
// same calls what the player has chosen. It tells the game by a message, which recordings keep.
//
//     sc_draw_bar(stage, &(sc_panel){.anchor = {0, 1}, .position = {24, -24}}, share_of_health);
//     if (sc_state_of(world) == SC_STATE_LOST) {
//         sc_begin_menu(stage, &(sc_menu){.title = "Game over"});
//         if (sc_menu_button(stage, "Try again")) sc_post(stage, sc_flow_request, SC_REQUEST_RESTART);
//     }
//
// Lengths are in points, as in text.h. A touch is a click, and no click on any of this reaches the world.
#pragma once

#include <scoria/stage/presenter.h>

// A colour as paint programs write it, such as 0xFFB040.
sc_color sc_hex_color(uint32_t hex);
sc_color sc_brightened(sc_color color, float factor); // brighter than white, it glows

// The look of all text, bars, buttons and menus.
typedef struct sc_theme {
    const char *font; // a TrueType file among the game's assets, or NULL. The text must last
    sc_color text, panel, accent;
    float radius;            // of the corners of menus, buttons and bars
    bool crosshair, prompts; // whether a player in first person has a crosshair, and is told what `use` does
    const char *image;       // drawn behind menus in place of the panel, or NULL. The text must last
    float border;            // of that image, as in sc_panel
} sc_theme;

// The settings, which hold until they are changed.
sc_theme *sc_theme_of(sc_stage *stage);

// Sends the game a message before its next tick, as sc_send would. Its type must be among the game's
// events. It is sent only while a person plays: a script or a recording holds its own messages.
#define sc_post(stage, tag, ...) sc_post_type(stage, &tag##_type, &(const struct tag){__VA_ARGS__})
void sc_post_type(sc_stage *stage, const sc_type *type, const void *message);

// Makes a text, of under 1,024 bytes, into the value of an sc_name field for the next sc_post.
sc_name sc_message_text(sc_stage *stage, const char *text);

// Shows the mouse pointer in this frame, so that the mouse clicks panels and does not turn the view.
void sc_show_pointer(sc_stage *stage);

// What is printed on the key that works an action, or the name of its button if the player is using a pad;
// "" if it has none. Good until the frame ends.
const char *sc_key_for(sc_stage *stage, int32_t player, const char *action);

// The same for the pause menu: "Esc", "Start" on a pad, or "" on a touch screen, which has a button for it.
const char *sc_pause_key(sc_stage *stage, int32_t player);

// A touch screen has a button for each action that has an input, unless a panel offers that action.
typedef struct sc_touch_button {
    bool hidden;
    sc_color color; // {0} is dark glass
} sc_touch_button;

// Changes the action's button, for this frame.
void sc_style_touch_button(sc_stage *stage, const char *action, const sc_touch_button *style);

// ---- The head-up display. What is drawn later covers what was drawn earlier.

// A rectangle on the screen. Every field is optional.
typedef struct sc_panel {
    sc_vec2 anchor, position; // as in sc_text_style
    sc_vec2 size;             // a side left at 0 suits the image, the bar or the button's label
    int32_t player;           // shown in this player's part of a split screen, if they are local
    bool fills;               // it covers all of that, as a fade does, and clicks pass through

    sc_color color; // {0} is white for an image, and otherwise the theme's
    float radius;   // of its corners
    float outline;  // if not 0, only a rim this wide is drawn
    float angle;    // degrees counter-clockwise

    const char *image;             // among the game's assets
    uint32_t columns, rows, frame; // if the image is a sheet; frames count from 0, row by row
    bool pixelated;

    const char *action; // pressing the panel holds this action down, as its key would

    float border; // nine-slice: pixels along each edge of the image that do not stretch, a point each
} sc_panel;

// Each returns whether it has been clicked since the last frame.
bool sc_draw_panel(sc_stage *stage, const sc_panel *panel);            // a plain rectangle, or an image
bool sc_draw_bar(sc_stage *stage, const sc_panel *panel, float share); // from 0, empty, to 1
bool sc_draw_button(sc_stage *stage, const sc_panel *panel, const char *label); // shows its action's key

// ---- Over entities, in each view where no wall hides them. Several over one entity stack upward.

// The style, whose `text` is not used, may be NULL.
void sc_draw_caption(sc_stage *stage, sc_entity entity, const sc_caption *style, const char *format, ...)
    SC_PRINTF(4);

// The style may be NULL. The share is from 0, empty, to 1.
void sc_draw_gauge(sc_stage *stage, sc_entity entity, const sc_gauge *style, float share);

// ---- Menus: a column of widgets for the mouse, touch, keyboard and pad, over all else. Only the last one
// begun in a frame is shown. It frees the pointer, and keeps the keys that it uses from the game.

// Every field is optional.
typedef struct sc_menu {
    const char *title; // it also tells this menu from others, each of which keeps its own focus
    sc_vec2 side;      // where it lies: {0, 0} is the middle, {-1, 0} the left, and {0, 1} the bottom
    float width;       // 0 is 440
    bool bare;         // it has no panel behind it, and does not darken the picture
    bool modeless;     // the game keeps W, A, S, D, Space, the sticks, and clicks beside the menu
    int32_t player;    // only this player sees it, in their part of a split screen, and works it
} sc_menu;

// The widgets that follow belong to this menu. Each has a row to itself.
void sc_begin_menu(sc_stage *stage, const sc_menu *menu);

// The widgets between these calls lie side by side, `columns` to a row. Unless `rows` is 0, only so many rows
// are in sight, and they scroll while the rest of the menu stays. Beginning a grid ends the one before it.
void sc_begin_grid(sc_stage *stage, uint32_t columns, uint32_t rows);
void sc_end_grid(sc_stage *stage);

// Each adds a widget, and returns whether the player has chosen it or changed its value. An option is a
// button with a value beside it.
bool sc_menu_button(sc_stage *stage, const char *label);
bool sc_menu_option(sc_stage *stage, const char *label, const char *value);
bool sc_menu_toggle(sc_stage *stage, const char *label, bool *value);
bool sc_menu_slider(sc_stage *stage, const char *label, float *value, float low, float high, float step);
void sc_menu_text(sc_stage *stage, const char *format, ...) SC_PRINTF(2);

// A button with a picture. It is square in a grid of several columns. Every field is optional.
typedef struct sc_card {
    const char *label, *value;
    int32_t count; // shown in place of the value, unless 0
    bool marked;   // it stands out, as the weapon in hand might

    const char *image; // these as in sc_panel
    uint32_t columns, rows, frame;
    bool pixelated;
} sc_card;

// Adds one, and returns whether the player has chosen it.
bool sc_menu_card(sc_stage *stage, const sc_card *card);

// A text field, which shows `text` until the player chooses it and types up to `most_letters`, at most 255.
// It returns the new text once they have finished, which is good until the frame ends, and otherwise NULL.
const char *sc_menu_field(sc_stage *stage, const char *label, const char *text, uint32_t most_letters);

// Whether the widget that has just been added is the highlighted one.
bool sc_menu_has_focus(sc_stage *stage);

// Whether Esc or the pad's east button was pressed. In a menu that does not ask, Esc opens the pause menu.
bool sc_menu_back(sc_stage *stage);

// ---- Ready screens

// A presenter that shows the title and the endings, for a game that is content with the plain ones.
void sc_show_screens(const sc_world *world, sc_stage *stage);

// Begins the menu of a title screen, with Continue if a game is saved, and a button labelled `play` or else
// "New game". Returns whether that was chosen. The game's own widgets may follow; Load game, Settings and
// Quit come after them.
bool sc_title_menu(sc_stage *stage, const sc_menu *menu, const char *play);

// The words of an ending. Every field is optional.
typedef struct sc_ending {
    const char *won, *again;  // the title and the button of a win ("You win", "Play again")
    const char *praise;       // a line under that title
    const char *lost, *retry; // the title and the button of a loss ("Game over", "Try again")
    bool bare;                // as in sc_menu
} sc_ending;

// Begins the menu of a game that is won or lost, and otherwise does nothing. `retry` restarts the level, and
// the result says whether `again` was chosen. The game's own widgets may follow; Load game and Quit come
// after them.
bool sc_ending_menu(sc_stage *stage, const sc_ending *ending);

// For buttons of a game's own. The pause menu has the settings, and the other two have the save slots.
void sc_open_pause_menu(sc_stage *stage);
void sc_open_save_menu(sc_stage *stage);
void sc_open_load_menu(sc_stage *stage);
void sc_quit(sc_stage *stage);
