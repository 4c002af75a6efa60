// The menus that save and load, and the rows that the program adds to a game's title and ending.
#include "app/play/play.h"
#include "base/text.h"
#include "platform/system.h"

#include <time.h>

static const float SLOTS_WIDTH = 560;   // points
static const double REFRESH_PERIOD = 2; // seconds, in which a menu notices another copy of the game saving
enum { SLOTS_IN_SIGHT = 5 };

static const sc_save_slots *fresh_slots(sc_playing *play) {
    if (sc_clock() >= play->saved_games.refresh_at) {
        sc_slots_refresh(&play->run.slots);
        play->saved_games.refresh_at = sc_clock() + REFRESH_PERIOD;
    }
    return &play->run.slots;
}

// Online, the slots are those of the host whose game it is. Its request is a player's message, so that every
// machine acts on it in the same tick.
static bool has_slots(const sc_playing *play) {
    const sc_net_status *status = play->run.net ? sc_net_status_of(play->run.net) : NULL;
    return !status || (status->is_host && !status->is_borrowed && status->phase == SC_NET_PLAYING &&
                       sc_count_local_players(play) > 0);
}

// A message names only a numbered slot, and cannot report that it is damaged.
static bool is_listed(sc_playing *play, uint32_t index) {
    const sc_save_slot *slot = &fresh_slots(play)->items[index];
    return play->run.net ? slot->name && index < SC_MOST_SLOTS : slot->name || sc_slot_is_unreadable(slot);
}

static void load(sc_playing *play, uint32_t slot) {
    if (play->run.net) {
        sc_post(play->screen.stage, sc_slot_request, slot, .load = true);
        sc_pause_play(play, false);
    } else {
        play->saved_games.wants_load = true;
        play->saved_games.slot_to_load = slot;
    }
}

static void save(sc_playing *play, uint32_t slot, const char *name) {
    sc_error error;
    if (play->run.net) {
        sc_post(play->screen.stage, sc_slot_request, slot, .name = sc_message_text(play->screen.stage, name));
    } else if (!sc_playthrough_save_slot(&play->run, slot, name, &error)) {
        sc_notify_player(play, "The game could not be saved.", &error);
    }
    sc_pause_play(play, false);
}

// ---- Rows of other menus

void sc_open_slot_menu(void *context, bool to_save) {
    sc_playing *play = context;
    if (!sc_is_interactive(play) || !has_slots(play)) return;
    play->saved_games.from_pause_menu = play->paused;
    sc_pause_play(play, true);
    play->saved_games.page = to_save ? SC_SLOT_PAGE_SAVE : SC_SLOT_PAGE_LOAD;
}

// The last game alone needs no list, since Continue leads to it.
static void offer_to_load(sc_playing *play, sc_stage *stage) {
    bool has_any = false;
    for (uint32_t i = 0; i < SC_SLOT_COUNT; i++)
        has_any |= i != SC_LAST_GAME_SLOT && is_listed(play, i) && play->run.slots.items[i].name;
    if (has_any && has_slots(play) && sc_menu_button(stage, "Load game")) sc_open_slot_menu(play, false);
}

void sc_add_program_rows(void *context, sc_stage *stage, sc_program_rows rows) {
    sc_playing *play = context;
    switch (rows) {
    case SC_ROWS_ABOVE_TITLE: {
        play->saved_games.keeps_last_game = !sc_page_has_continue();
        uint32_t newest = sc_slots_newest(fresh_slots(play));
        if (newest < SC_SLOT_COUNT && !play->run.net && sc_menu_button(stage, "Continue")) load(play, newest);
        break;
    }
    case SC_ROWS_BELOW_TITLE:
        offer_to_load(play, stage);
        if (sc_offers_online(play)) sc_add_online_button(play, stage);
        if (sc_menu_button(stage, "Settings")) sc_pause_play(play, true);
        if (sc_menu_button(stage, "Quit")) play->quitting = true;
        break;
    case SC_ROWS_BELOW_ENDING:
        offer_to_load(play, stage);
        if (sc_menu_button(stage, "Quit")) play->quitting = true;
        break;
    }
}

void sc_add_slot_rows(sc_playing *play, sc_stage *stage) {
    sc_state state = sc_state_of(play->run.session.world);
    if (!play->game->slots || !has_slots(play) || (state != SC_STATE_PLAYING && state != SC_STATE_PAUSED))
        return;
    sc_begin_grid(stage, 2, 0);
    if (sc_menu_button(stage, "Save game")) sc_open_slot_menu(play, true);
    if (sc_menu_button(stage, "Load game")) sc_open_slot_menu(play, false);
    sc_end_grid(stage);
}

// ---- A slot's card

// An age needs no time zone, and no choice of how to write a date.
static const char *age_of(sc_arena *texts, int64_t saved) {
    static const struct {
        const char *name;
        int64_t seconds;
    } units[] = {{"day", 86400}, {"hour", 3600}, {"minute", 60}};
    for (size_t i = 0; i < SC_COUNT(units); i++) {
        int count = (int)((time(NULL) - saved) / units[i].seconds);
        if (count > 0)
            return sc_arena_format(texts, "%d %s%s ago", count, units[i].name, count > 1 ? "s" : "");
    }
    return "Just now";
}

static const char *title_of(sc_arena *texts, uint32_t slot) {
    if (slot >= SC_MOST_SLOTS) return slot == SC_LAST_GAME_SLOT ? "Last game" : "Earlier game";
    return slot ? sc_arena_format(texts, "Slot %u", slot) : "Autosave";
}

// The name of the image, which differs for each picture.
static const char *image_of(sc_arena *texts, sc_stage *stage, const sc_thumbnail *picture) {
    const char *name =
        sc_arena_format(texts, "thumbnail %08x", (uint32_t)sc_hash_bytes(0, picture, sizeof *picture));
    if (sc_stage_has_image(stage, name)) return name;
    uint8_t *pixels = sc_arena_allocate(texts, SC_COUNT(picture->pixels), 4);
    sc_expand_thumbnail(picture, pixels);
    sc_stage_add_image(stage, name, SC_THUMBNAIL_WIDTH, SC_THUMBNAIL_HEIGHT, pixels);
    return name;
}

static bool offer_slot(sc_playing *play, sc_stage *stage, uint32_t index) {
    const sc_save_slot *slot = &fresh_slots(play)->items[index];
    sc_arena texts = {0};
    sc_card card = {.label = title_of(&texts, index), .value = "Empty"};
    if (sc_slot_is_unreadable(slot)) card.value = "Damaged, or from a newer version";
    if (slot->name) card.value = slot->unwritten ? "Not stored yet" : age_of(&texts, slot->time);
    if (slot->name && *slot->name) {
        card.value = sc_arena_format(&texts, "%s  ·  %s", card.label, card.value);
        card.label = slot->name;
    }
    if (slot->picture) card.image = image_of(&texts, stage, slot->picture);
    bool chosen = sc_menu_card(stage, &card);
    sc_arena_release(&texts);
    return chosen;
}

// ---- The pages

static void set_name(sc_saved_games *games, const char *name) {
    snprintf(games->name, sizeof games->name, "%s", name ? name : "");
}

static void offer_way_back(sc_playing *play, sc_stage *stage) {
    sc_end_grid(stage);
    bool chosen = sc_menu_button(stage, "Back");
    if (sc_menu_back(stage) || chosen) sc_pause_play(play, play->saved_games.from_pause_menu);
}

static void show_save_page(sc_playing *play, sc_stage *stage) {
    sc_saved_games *games = &play->saved_games;
    sc_begin_menu(stage, &(sc_menu){.title = "Save game", .width = SLOTS_WIDTH});
    sc_begin_grid(stage, 1, SLOTS_IN_SIGHT);
    for (uint32_t i = 1; i <= SC_MAX(play->game->slots, 1u); i++) {
        if (!offer_slot(play, stage, i)) continue;
        games->page = SC_SLOT_PAGE_NAME;
        games->slot = i;
        set_name(games, play->run.slots.items[i].name);
    }
    offer_way_back(play, stage);
}

static void show_name_page(sc_playing *play, sc_stage *stage) {
    sc_saved_games *games = &play->saved_games;
    bool replaces = play->run.slots.items[games->slot].name;
    sc_begin_menu(stage,
                  &(sc_menu){.title = replaces ? "Replace this save?" : "New save", .width = SLOTS_WIDTH});
    const char *typed = sc_menu_field(stage, "Name", games->name, SC_SLOT_NAME_LETTERS);
    if (typed) set_name(games, typed);
    sc_begin_grid(stage, 2, 0);
    bool saves = sc_menu_button(stage, replaces ? "Replace" : "Save"),
         cancels = sc_menu_button(stage, "Cancel");
    if (sc_menu_back(stage) || cancels) games->page = SC_SLOT_PAGE_SAVE;
    if (saves) save(play, games->slot, games->name);
}

static void show_load_page(sc_playing *play, sc_stage *stage) {
    sc_begin_menu(stage, &(sc_menu){.title = "Load game", .width = SLOTS_WIDTH});
    sc_begin_grid(stage, 1, SLOTS_IN_SIGHT);
    bool has_any = false;
    for (uint32_t i = 0; i < SC_SLOT_COUNT; i++) {
        if (!is_listed(play, i)) continue;
        has_any = true;
        if (offer_slot(play, stage, i)) load(play, i);
    }
    if (!has_any) sc_menu_text(stage, "No game has been saved yet.");
    offer_way_back(play, stage);
}

static void show_continue_page(sc_playing *play, sc_stage *stage) {
    sc_begin_menu(stage, &(sc_menu){.title = play->game->title});
    uint32_t newest = sc_slots_newest(fresh_slots(play));
    if (newest < SC_SLOT_COUNT && sc_menu_button(stage, "Continue")) load(play, newest);
    if (sc_menu_button(stage, "New game")) sc_pause_play(play, false);
    if (sc_menu_button(stage, "Quit")) play->quitting = true;
}

void sc_show_slot_menu(sc_playing *play, sc_stage *stage) {
    switch (play->saved_games.page) {
    case SC_SLOT_PAGE_SAVE: show_save_page(play, stage); break;
    case SC_SLOT_PAGE_NAME: show_name_page(play, stage); break;
    case SC_SLOT_PAGE_LOAD: show_load_page(play, stage); break;
    case SC_SLOT_PAGE_CONTINUE: show_continue_page(play, stage); break;
    case SC_SLOT_PAGE_NONE: break;
    }
}
