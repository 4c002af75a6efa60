// The ready screens: the title, the ending and the dialogue box. The program adds its own rows to the first
// two.
#include "gameplay/flow/dialogue.h"
#include "stage/ui/ui.h"

static const float DIALOGUE_WIDTH = 820; // points
enum { CHOICES_IN_SIGHT = 4 };

// ---- The title and the ending

static void add_program_rows(sc_stage *stage, sc_program_rows rows) {
    const sc_ui_host *host = &sc_ui_of(stage)->host;
    if (host->add_rows) host->add_rows(host->context, stage, rows);
}

static const char *text_or(const char *text, const char *usual) { return text ? text : usual; }

bool sc_title_menu(sc_stage *stage, const sc_menu *menu, const char *play) {
    sc_begin_menu_of_kind(stage, menu, SC_MENU_TITLE);
    add_program_rows(stage, SC_ROWS_ABOVE_TITLE);
    return sc_menu_button(stage, text_or(play, "New game"));
}

bool sc_ending_menu(sc_stage *stage, const sc_ending *ending) {
    sc_state state = sc_state_of(sc_stage_world(stage));
    bool won = state == SC_STATE_WON;
    if (!won && state != SC_STATE_LOST) return false;
    const char *title = won ? text_or(ending->won, "You win") : text_or(ending->lost, "Game over");
    sc_begin_menu_of_kind(stage, &(sc_menu){.title = title, .bare = ending->bare}, SC_MENU_ENDING);
    if (won && ending->praise) sc_menu_text(stage, "%s", ending->praise);
    if (won) return sc_menu_button(stage, text_or(ending->again, "Play again"));
    if (sc_menu_button(stage, text_or(ending->retry, "Try again")))
        sc_post(stage, sc_flow_request, SC_REQUEST_RESTART);
    return false;
}

void sc_show_screens(const sc_world *world, sc_stage *stage) {
    const sc_menu title = {.title = sc_ui_of(stage)->host.title, .bare = true};
    if (sc_state_of(world) == SC_STATE_TITLE && sc_title_menu(stage, &title, NULL))
        sc_post(stage, sc_flow_request, SC_REQUEST_RESUME);
    if (sc_ending_menu(stage, &(sc_ending){0})) sc_post(stage, sc_flow_request, SC_REQUEST_RESTART);
}

void sc_finish_ready_menu(sc_stage *stage) {
    sc_ui *ui = sc_ui_of(stage);
    if (ui->kind != SC_MENU_TITLE && ui->kind != SC_MENU_ENDING) return;
    ui->building = &ui->page;
    sc_end_grid(stage);
    add_program_rows(stage, ui->kind == SC_MENU_TITLE ? SC_ROWS_BELOW_TITLE : SC_ROWS_BELOW_ENDING);
}

void sc_open_save_menu(sc_stage *stage) {
    const sc_ui_host *host = &sc_ui_of(stage)->host;
    if (host->open_slots) host->open_slots(host->context, true);
}

void sc_open_load_menu(sc_stage *stage) {
    const sc_ui_host *host = &sc_ui_of(stage)->host;
    if (host->open_slots) host->open_slots(host->context, false);
}

// ---- The dialogue box

static void show_page(sc_stage *stage, int32_t player, const sc_conversation *talk) {
    const sc_world *world = sc_stage_world(stage);
    sc_dialogue_page page = sc_read_dialogue_page(world, talk);
    const sc_menu box = {.title = page.speaker, .side = {0, 1}, .width = DIALOGUE_WIDTH, .player = player};
    sc_begin_menu_of_kind(stage, &box, SC_MENU_SPEECH);
    sc_ui_of(stage)->page.id += 2 * sc_scramble((uint64_t)talk->line.index << 32 | talk->page);
    sc_menu_text(stage, "%.*s", (int)page.length, page.text);

    sc_begin_grid(stage, 1, CHOICES_IN_SIGHT);
    sc_answer answer = {.player = player, .line = talk->line, .page = talk->page};
    sc_entity first = page.is_last ? sc_next_choice(world, talk->line, SC_NO_ENTITY) : SC_NO_ENTITY;
    if (!first.generation && sc_menu_button(stage, "Continue")) sc_post_type(stage, &sc_answer_type, &answer);
    for (answer.choice = first; answer.choice.generation;
         answer.choice = sc_next_choice(world, talk->line, answer.choice)) {
        if (sc_menu_button(stage, sc_text_of_choice(world, answer.choice)))
            sc_post_type(stage, &sc_answer_type, &answer);
    }
}

void sc_show_dialogue(sc_stage *stage, int32_t player) {
    const sc_world *world = sc_stage_world(stage);
    const sc_conversation *talk = sc_read(world, sc_find_player(world, player), sc_conversation);
    if (talk && sc_has(world, talk->line, sc_dialogue) && sc_is_local_player(stage, player) &&
        !sc_is_paused(world))
        show_page(stage, player, talk);
}
