// Answers the page, and takes the place of desktop.c and live_reload.c: in a browser, no level changes on
// disk.
#include "app/play/play.h"
#include "app/session/game_files.h"
#include "import/pack.h"
#include "platform/page.h"
#include "stage/ui/host.h"

#include <emscripten/emscripten.h>

static sc_playing *playing; // a page has one game

bool sc_open_or_resume(sc_playing *play, sc_error *error) {
    if (!sc_playthrough_open(&play->run, play->game, &play->options, error)) return false;
    playing = play;
    // A game that goes on from a save waits until the player is ready.
    play->paused = play->options.load && sc_state_of(play->run.session.world) == SC_STATE_PLAYING;
    return true;
}

const sc_debug_tools *sc_debug_tools_of(const sc_game *game) { return game->debug_keys; }

bool sc_page_has_continue(void) { return true; }

void sc_notify_player(void *context, const char *notice, const sc_error *cause) {
    (void)context;
    sc_page_notify(notice, cause != NULL);
}

void sc_copy_invitation(sc_playing *play, const char *code_or_address) {
    (void)play, (void)code_or_address;
    sc_page_copy_invitation();
}

// The page hears of a lost context first. It saves the game, and runs no more frames.
bool sc_recover_screen(sc_playing *play) {
    (void)play;
    return false;
}

void sc_watch_level(sc_playing *play) { (void)play; }
void sc_follow_changes(sc_playing *play) { (void)play; }

// ---- What the page calls. It has what is printed to standard error, to say why something failed

EMSCRIPTEN_KEEPALIVE bool sc_web_unpack(void);
EMSCRIPTEN_KEEPALIVE bool sc_web_save(void);
EMSCRIPTEN_KEEPALIVE bool sc_web_is_at_title(void);
EMSCRIPTEN_KEEPALIVE bool sc_web_wants_function_key(uint32_t number);
EMSCRIPTEN_KEEPALIVE bool sc_web_has_menu(void);
EMSCRIPTEN_KEEPALIVE bool sc_web_frees_pointer(void);
EMSCRIPTEN_KEEPALIVE void sc_web_pause(void);
EMSCRIPTEN_KEEPALIVE void sc_web_accept_invitation(void);
EMSCRIPTEN_KEEPALIVE const char *sc_web_room(void);
EMSCRIPTEN_KEEPALIVE const char *sc_web_button_action(uint32_t button);
EMSCRIPTEN_KEEPALIVE const char *sc_web_button_input(uint32_t button);
EMSCRIPTEN_KEEPALIVE bool sc_web_button_is_shown(uint32_t button);
EMSCRIPTEN_KEEPALIVE float sc_web_button_color(uint32_t button, uint32_t channel);

static bool complain(const sc_error *error) {
    fprintf(stderr, "%s\n", error->message);
    return false;
}

bool sc_web_unpack(void) {
    sc_error error;
    char *folder = sc_assets_folder();
    bool unpacked = sc_unpack("game.pack", folder, &error) || complain(&error);
    free(folder);
    return unpacked;
}

bool sc_web_save(void) {
    if (playing->run.net) sc_net_settle(playing->run.net);
    const sc_session *own = sc_own_session(&playing->run);
    sc_user_store_flush(&playing->store, own->world);
    sc_error error;
    return sc_save_session(own, playing->options.save, &error) || complain(&error);
}

bool sc_web_is_at_title(void) { return sc_state_of(sc_own_session(&playing->run)->world) == SC_STATE_TITLE; }

// Whether the key is bound, or is about to be. The page then keeps it from the browser.
bool sc_web_wants_function_key(uint32_t number) {
    return playing->menu.waiting || sc_is_bound(&playing->run.map, (sc_input)(SC_KEY_F1 + number - 1));
}

bool sc_web_has_menu(void) { return playing->paused || sc_ui_has_menu(playing->screen.stage); }
bool sc_web_frees_pointer(void) { return sc_ui_frees_pointer(playing->screen.stage); }

void sc_web_pause(void) {
    if (!sc_web_has_menu()) sc_pause_play(playing, true);
}

void sc_web_accept_invitation(void) {
    if (playing->game->max_players < 2) return;
    sc_page_invitation(playing->online_menu.invitation, sizeof playing->online_menu.invitation);
    sc_accept_invitation(playing);
}

const char *sc_web_room(void) { return playing->run.room.text; }

// A touch screen has a button for each action, apart from walking and looking. NULL past the last.
const char *sc_web_button_action(uint32_t button) {
    const sc_action_map *map = &playing->run.map;
    return SC_FIRST_CONTROL + button < map->actions.count ? map->actions.items[SC_FIRST_CONTROL + button]
                                                          : NULL;
}

static bool works(const sc_bound_input *bound, uint32_t button) {
    return bound->action == SC_FIRST_CONTROL + button && bound->player <= 1;
}

static bool is_click(sc_input input) { return input >= SC_MOUSE_LEFT && input <= SC_MOUSE_FORWARD; }

// The input that the button is to press, or NULL. A click is the last choice, since it would also land
// wherever the cursor is.
const char *sc_web_button_input(uint32_t button) {
    sc_input choice = SC_NO_INPUT;
    SC_ITEMS(bound, playing->run.map.inputs) {
        if (works(bound, button) && (choice == SC_NO_INPUT || is_click(choice))) choice = bound->input;
    }
    return sc_input_name(choice);
}

static sc_touch_button style_of(uint32_t button) {
    return sc_ui_touch_button(playing->screen.stage, sc_web_button_action(button));
}

// While the pointer is free, a tap on the picture takes the place of a button whose action a click works.
bool sc_web_button_is_shown(uint32_t button) {
    float yaw;
    bool taps_click = !sc_stage_steers_view(playing->screen.stage, sc_player_at(playing, 1), &yaw);
    SC_ITEMS(bound, playing->run.map.inputs) {
        if (taps_click && works(bound, button) && bound->input == SC_MOUSE_LEFT) return false;
    }
    return sc_web_button_input(button) && !style_of(button).hidden &&
           sc_offers_action(playing, sc_web_button_action(button));
}

// The channels are linear red, green and blue, and alpha.
float sc_web_button_color(uint32_t button, uint32_t channel) {
    sc_color color = style_of(button).color;
    return (float[]){color.r, color.g, color.b, color.a}[channel];
}
