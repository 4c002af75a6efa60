// What the program itself writes over a game: the controls, the pause, the ready screens, and errors.
#include "app/play/play.h"
#include "base/bytes.h"
#include "base/text.h"
#include "platform/system.h"

#include <scoria/gameplay.h>
#include <scoria/level.h>
#include <scoria/physics.h>

static const float HINT_SECONDS = 12, HINT_FADE_SECONDS = 2;

// A game with presenters explains and ends itself.
static bool is_bare(const sc_playing *play) { return sc_is_interactive(play) && !play->game->presenters; }

static bool can_crouch(const sc_world *world, sc_entity player) {
    return sc_has(world, player, sc_character) && sc_read(world, player, sc_character)->crouch > 0;
}

bool sc_offers_action(const sc_playing *play, const char *action) {
    const bool is_crouch = sc_equal_ignoring_case(action, "crouch");
    if (!is_crouch && !sc_equal_ignoring_case(action, "lock_on") &&
        !sc_equal_ignoring_case(action, "next_target"))
        return true;
    for (const sc_binding *own = play->game->bindings; own && own->action; own++) {
        if (sc_equal_ignoring_case(own->action, action)) return true;
    }
    const sc_world *world = play->run.session.world;
    SC_EACH_EVEN_DISABLED(world, player, &sc_player_type) {
        if (is_crouch ? can_crouch(world, player) : sc_has(world, player, sc_lock_on)) return true;
    }
    return false;
}

// What is printed on the key that works the action.
static void add_key(sc_bytes *text, const sc_playing *play, const char *action, const char *after) {
    sc_input input = sc_first_key(&play->run.map, action);
    if (input == SC_NO_INPUT) return;
    sc_bytes_print(text, "%s%s", sc_input_label(play, input), after);
}

static void draw_hint(const sc_playing *play, sc_stage *stage, float opacity) {
    sc_bytes text = {0};
    add_key(&text, play, "move_forward", " ");
    add_key(&text, play, "move_left", " ");
    add_key(&text, play, "move_back", " ");
    add_key(&text, play, "move_right", ": walk      ");
    if (play->view_angles.count > 0) sc_bytes_print(&text, "Mouse: look      ");
    add_key(&text, play, "jump", ": jump      ");
    if (sc_offers_action(play, "crouch")) add_key(&text, play, "crouch", ": crouch      ");
    add_key(&text, play, "use", ": use      ");
    const sc_text_style style = {
        .anchor = {0.5f, 1}, .position = {0, -28}, .size = 22, .color = {1, 1, 1, opacity}};
    sc_draw_text(stage, &style, "%.*sEsc: pause", (int)text.count, text.count ? (char *)text.items : "");
    SC_RELEASE(text);
}

static void draw_light_progress(sc_stage *stage) {
    float progress = sc_stage_light_progress(stage);
    const sc_text_style style = {
        .anchor = {1, 1}, .position = {-12, -8}, .size = 16, .color = {1, 1, 1, 0.7f}};
    if (progress < 1) sc_draw_text(stage, &style, "Lighting %d%%", (int)(100 * progress));
}

void sc_draw_overlay(void *context, sc_stage *stage) {
    sc_playing *play = context;
    bool points = play->has_cursor && !sc_window_pointer_is_locked(play->screen.window);
    sc_vec2 pointer = points ? play->cursor : sc_vec2_scaled(sc_screen_pixels(stage), 0.5f);
    if (play->debugger) play->debug_tools->draw(play->debugger, stage, pointer);
    if (play->run.net) sc_draw_online_state(play, stage);
    if (play->paused) {
        sc_show_pause_menu(play, stage);
    } else if (is_bare(play)) {
        sc_show_screens(play->run.session.world, stage);
    }
    if (sc_clock() < play->saved_games.saved_until)
        sc_draw_text(stage, &(sc_text_style){.anchor = {1, 0}, .position = {-24, 20}}, "Saved");

    if (sc_is_interactive(play) && !play->options.screenshot) draw_light_progress(stage);
    float opacity = play->paused ? 0 : sc_min((HINT_SECONDS - play->age) / HINT_FADE_SECONDS, 1);
    bool has_keys = *sc_pause_key(stage, 1); // a touch screen has its controls in sight
    if (is_bare(play) && has_keys && opacity > 0) draw_hint(play, stage, opacity);
    if (play->problem.message[0]) {
        sc_draw_problem(stage, &play->problem);
    } else if (play->notice_seconds > 0) {
        sc_draw_problem(stage, &play->notice);
        play->notice_seconds -= sc_frame_seconds(stage);
    }
}
