// Input for the menu on the screen. Each event is tested at once against the layout that the player sees, so
// any number may come between two frames. The widgets of the next frame collect the resulting actions.
#pragma once

#include "base/hash.h"
#include "stage/ui/menu_layout.h"
#include "stage/ui/text_editor.h"

typedef enum sc_menu_action_kind {
    SC_MENU_ACTION_CHOOSE, // `amount` is 1 if a pad chose
    SC_MENU_ACTION_STEP,   // `amount` is -1 for left and 1 for right
    SC_MENU_ACTION_SLIDE,  // `amount` is the share of the way along
    SC_MENU_ACTION_BACK,
} sc_menu_action_kind;

typedef struct sc_menu_action {
    sc_menu_action_kind kind;
    uint32_t widget;
    float amount;
} sc_menu_action;

// What the pointer is doing while its button is down.
typedef enum sc_menu_drag {
    SC_MENU_DRAG_NONE,
    SC_MENU_DRAG_WIDGET,
    SC_MENU_DRAG_KNOB,
    SC_MENU_DRAG_LIST,
    SC_MENU_DRAG_THUMB
} sc_menu_drag;

// Starts as {0}.
typedef struct sc_menu_input {
    sc_menu_layout page;
    SC_ARRAY(sc_menu_action) actions; // made on that layout since the last frame

    // In seconds.
    float age;                     // of the menu
    float frame_seconds;           // of this frame
    float asked_for;               // for which a new menu still counts as the answer to a press
    float keys_from, pointer_from; // the ages from which the menu takes them

    uint32_t focus;     // the widget that the keys act on, or SC_ABSENT
    bool reveal;        // the focused widget is to be scrolled into sight
    sc_map old_focuses; // by menu, for coming back to one

    sc_vec2 cursor;
    sc_menu_drag drag;
    float drag_y;       // where the drag began, or last scrolled the list
    uint32_t drag_list; // the block that the drag scrolls, or SC_ABSENT for the whole menu

    uint32_t down[SC_INPUT_COUNT]; // a bit for each pad
    sc_input repeating;
    float repeat_in; // seconds

    sc_text_editor editor;   // of the field that the player is typing in
    sc_text_editor finished; // of the one that they have just left, until it collects its text
} sc_menu_input;

void sc_menu_input_release(sc_menu_input *input);

// Returns whether the event is the menu's, and so not the game's. It must see all events, menu or no menu.
bool sc_menu_input_handle(sc_menu_input *input, const sc_device_event *event);

// Closes the editor. Its text goes to the field if `keep` is set.
void sc_menu_input_stop_typing(sc_menu_input *input, bool keep);

// Once a frame, before the widgets: repeats a key that is being held.
void sc_menu_input_advance(sc_menu_input *input, float seconds);

// Call at the end of a frame. Arranges the layout and takes it, leaving an empty one in its place.
void sc_menu_input_show(sc_menu_input *input, sc_menu_layout *page);
