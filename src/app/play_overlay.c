// What the program itself writes over a game: the controls, the pause, an ending, and errors.
#include "app/play.h"
#include "base/bytes.h"

static const float HINT_SECONDS = 12, HINT_FADE_SECONDS = 2;

// A game with presenters explains and ends itself.
static bool is_bare(const sc_playing *play) { return sc_is_interactive(play) && !play->game->presenters; }

bool sc_offers_restart(const sc_playing *play) {
    sc_state state = sc_state_of(play->run.session.world);
    return is_bare(play) && !play->paused && (state == SC_WON || state == SC_LOST);
}

// What is printed on the key that works the action.
static void add_key(sc_bytes *text, const sc_playing *play, const char *action, const char *after) {
    sc_input input = sc_first_key(&play->run.map, action);
    if (input == SC_NO_INPUT) return;
    const char *label = input < SC_MOUSE_LEFT ? sc_window_key_label(play->screen.window, input) : "";
    sc_bytes_print(text, "%s%s", *label ? label : sc_input_name(input), after);
}

static void draw_hint(const sc_playing *play, sc_stage *stage, float opacity) {
    sc_bytes text = {0};
    add_key(&text, play, "move_forward", " ");
    add_key(&text, play, "move_left", " ");
    add_key(&text, play, "move_back", " ");
    add_key(&text, play, "move_right", ": walk      ");
    if (play->gazes.count > 0) sc_bytes_print(&text, "Mouse: look      ");
    add_key(&text, play, "jump", ": jump      ");
    add_key(&text, play, "use", ": use      ");
    const sc_text_style style = {
        .anchor = {0.5f, 1}, .position = {0, -28}, .size = 22, .color = {1, 1, 1, opacity}};
    sc_draw_text(stage, &style, "%.*sEsc: pause", (int)text.count, text.count ? (char *)text.items : "");
    SC_RELEASE(text);
}

static void draw_notice(sc_stage *stage, const char *title, const char *advice) {
    sc_draw_text(stage, &(sc_text_style){.anchor = {0.5f, 0.5f}, .position = {0, -50}, .size = 60}, "%s",
                 title);
    sc_draw_text(stage, &(sc_text_style){.anchor = {0.5f, 0.5f}, .position = {0, 10}}, "%s", advice);
}

void sc_draw_overlay(void *context, sc_stage *stage) {
    const sc_playing *play = context;
    if (play->paused) {
        draw_notice(stage, "Paused", "Click to go on");
    } else if (sc_offers_restart(play)) {
        bool won = sc_state_of(play->run.session.world) == SC_WON;
        draw_notice(stage, won ? "Level complete" : "Game over", "Press Enter to play again");
    }

    float opacity = play->paused ? 1 : sc_min((HINT_SECONDS - play->age) / HINT_FADE_SECONDS, 1);
    if (is_bare(play) && opacity > 0) draw_hint(play, stage, opacity);
    if (play->problem.message[0]) sc_draw_problem(stage, &play->problem);
}
