// The pages of online_menu.h.
#include "app/play/play.h"
#include "base/text.h"
#include "platform/udp.h"

#include <ctype.h>

#ifdef __EMSCRIPTEN__
static const bool IS_PAGE = true; // so there is no UDP, and the invitation is a link
#else
static const bool IS_PAGE = false;
#endif

#define USUAL_PORT "7777"

static const float MENU_WIDTH = 620; // points
static const float LONG_SILENCE = 1; // seconds, as for SC_MEMBER_SILENT
enum { MEMBERS_IN_SIGHT = 4, NAME_LETTERS = 20 };

static void open_page(sc_playing *play, sc_online_page page) {
    sc_pause_play(play, true);
    play->online_menu.page = page;
}

static bool has_relay(const sc_playing *play) {
    char *url = sc_find_relay(&play->options);
    const bool is_known = url != NULL;
    free(url);
    return is_known;
}

// ---- Going online

static sc_online_desc desc_for(const sc_playing *play, bool spectates) {
    const int32_t players = SC_MIN(sc_count_local_players(play), play->game->max_players);
    return (sc_online_desc){.name = sc_online_name(play), .local_players = spectates ? 0 : (uint32_t)players};
}

// Without a transport, `online_fault` says why.
static void go_online(sc_playing *play, sc_transport *transport, bool spectates) {
    sc_online_menu *menu = &play->online_menu;
    if (!transport) return;
    const sc_online_desc desc = desc_for(play, spectates);
    sc_go_online(&play->run, transport, &desc);
    play->online_fault.message[0] = '\0';
    menu->is_used = true;
    menu->is_joining = menu->page == SC_ONLINE_PAGE_JOIN;
    menu->page = SC_ONLINE_PAGE_MAIN;
}

static void host_on_network(sc_playing *play) {
    sc_online_menu *menu = &play->online_menu;
    sc_transport *transport = sc_udp_open(USUAL_PORT, true, &play->online_fault);
    if (transport) sc_udp_own_addresses(menu->address, sizeof menu->address);
    if (!transport) sc_fail_in(&play->online_fault, "UDP port " USUAL_PORT);
    go_online(play, transport, false);
}

// An address has a dot or a colon, as a code has not.
static sc_transport *open_invitation(sc_playing *play, const char *text) {
    sc_error *error = &play->online_fault;
    if (IS_PAGE || strchr(text, '/') || !strpbrk(text, ".:")) {
        sc_room_code room;
        return sc_read_room_code(text, &room, error) ? sc_open_room(&play->run, &room, error) : NULL;
    }
    text += strspn(text, " ");
    const int length = (int)strcspn(text, " ");
    const bool has_port = strchr(text, ':') && text[length - 1] != ']';
    char *address = sc_format("%.*s%s", length, text, has_port ? "" : ":" USUAL_PORT);
    sc_transport *transport = sc_udp_open(address, false, error);
    free(address);
    return transport;
}

void sc_accept_invitation(sc_playing *play) {
    open_page(play, SC_ONLINE_PAGE_JOIN);
    go_online(play, open_invitation(play, play->online_menu.invitation), play->online_menu.spectates);
}

// ---- The pages of a game that is not online

static void show_fault(const sc_playing *play, sc_stage *stage) {
    const char *fault = play->online_fault.message;
    if (*fault) sc_menu_text(stage, "%c%s.", toupper((unsigned char)*fault), fault + 1);
}

static bool offer_way_back(sc_stage *stage, const char *label) {
    const bool chosen = sc_menu_button(stage, label);
    return sc_menu_back(stage) || chosen;
}

static void offer_name(sc_playing *play, sc_stage *stage) {
    const char *typed = sc_menu_field(stage, "Your name", sc_online_name(play), NAME_LETTERS);
    if (!typed) return;
    sc_settings_set_name(&play->settings, typed);
    play->options.name = NULL;
    sc_change_settings(play);
}

static void show_main_page(sc_playing *play, sc_stage *stage) {
    sc_online_menu *menu = &play->online_menu;
    sc_begin_menu(stage, &(sc_menu){.title = "Play online", .width = MENU_WIDTH});
    offer_name(play, stage);
    if (has_relay(play) && sc_menu_button(stage, "Host a game"))
        go_online(play, sc_open_room(&play->run, &(sc_room_code){0}, &play->online_fault), false);
    if (!IS_PAGE && sc_menu_button(stage, "Host on this network")) host_on_network(play);
    if (sc_menu_button(stage, "Join a game")) {
        menu->page = SC_ONLINE_PAGE_JOIN;
        play->online_fault.message[0] = '\0';
    }
    if (offer_way_back(stage, "Back")) sc_pause_play(play, menu->from_pause_menu);
    show_fault(play, stage);
}

static void show_join_page(sc_playing *play, sc_stage *stage) {
    sc_online_menu *menu = &play->online_menu;
    const char *label = IS_PAGE ? "Code or link" : has_relay(play) ? "Code, link or address" : "Address";
    sc_begin_menu(stage, &(sc_menu){.title = "Join a game", .width = MENU_WIDTH});
    const char *typed = sc_menu_field(stage, label, menu->invitation, SC_INVITATION_LETTERS);
    if (typed) snprintf(menu->invitation, sizeof menu->invitation, "%s", typed);
    if (sc_menu_button(stage, "Join")) sc_accept_invitation(play);
    sc_menu_toggle(stage, "Only watch", &menu->spectates);
    if (offer_way_back(stage, "Back")) {
        menu->page = SC_ONLINE_PAGE_MAIN;
        play->online_fault.message[0] = '\0';
    }
    show_fault(play, stage);
}

// ---- The lobby

static bool is_waiting(const sc_net_status *status) {
    return status->phase == SC_NET_LOBBY || (status->phase == SC_NET_CONNECTING && !status->is_borrowed);
}

static const char *state_of(const sc_net_status *status) {
    if (status->phase == SC_NET_CONNECTING) return status->is_borrowed ? "Reconnecting..." : "Connecting...";
    if (status->silence > LONG_SILENCE) return "The host does not answer...";
    if (status->phase == SC_NET_PLAYING) return "The game goes on while this menu is open.";
    return status->is_host ? "Others can also join after you start." : "Waiting for the host to start.";
}

static void describe_member(sc_bytes *text, const sc_net_member *member, bool is_host) {
    if (!member->player_count) sc_bytes_print(text, "Watching");
    for (uint32_t i = 0; i < member->player_count; i++) {
        const char *before = i ? ", " : member->player_count > 1 ? "Players " : "Player ";
        sc_bytes_print(text, "%s%d", before, member->players[i]);
    }
    if (member->presence == SC_MEMBER_PRESENT && !is_host) {
        sc_bytes_print(text, "  ·  %u ms", member->ping);
    } else {
        const bool is_silent = member->presence == SC_MEMBER_SILENT;
        sc_bytes_print(text, "  ·  %s", is_host ? "host" : is_silent ? "no answer" : "loading");
    }
}

static void list_members(const sc_net *net, sc_stage *stage) {
    uint32_t count;
    const sc_net_member *members = sc_net_members(net, &count);
    sc_begin_grid(stage, 1, MEMBERS_IN_SIGHT);
    for (const sc_net_member *member = members; member < members + count; member++) {
        char *name = sc_format("%s%s", *member->name ? member->name : "No name",
                               member == sc_net_self(net) ? " (you)" : "");
        sc_bytes details = {0};
        describe_member(&details, member, member == members);
        sc_menu_option(stage, name, (char *)details.items);
        SC_RELEASE(details);
        free(name);
    }
    sc_end_grid(stage);
}

// The members come last, so that the focus stays where it is as they come and go.
static void show_lobby(sc_playing *play, sc_stage *stage) {
    sc_online_menu *menu = &play->online_menu;
    const sc_net_status *status = sc_net_status_of(play->run.net);
    const bool is_in = sc_net_self(play->run.net), has_begun = !is_waiting(status);
    const char *title = has_begun ? "Online game" : is_in ? "Lobby" : "Please wait";
    sc_begin_menu(stage, &(sc_menu){.title = title, .width = MENU_WIDTH});
    sc_menu_text(stage, "%s", state_of(status));
    if (has_begun && sc_menu_button(stage, "Resume")) sc_pause_play(play, false);
    if (!has_begun && status->is_host && sc_menu_button(stage, "Start")) sc_net_start(play->run.net);

    const char *room = play->run.room.text, *invitation = *room ? room : menu->address;
    const char *label = !*room ? "Copy the address" : IS_PAGE ? "Copy the link" : "Copy the code";
    if (is_in && *invitation && sc_menu_option(stage, label, invitation))
        sc_copy_invitation(play, invitation);

    sc_begin_grid(stage, 2, 0);
    if (offer_way_back(stage, has_begun ? "Back" : "Settings")) menu->page = SC_ONLINE_PAGE_NONE;
    menu->wants_to_leave |= sc_menu_button(stage, is_in ? "Leave" : "Cancel");
    list_members(play->run.net, stage);
}

// ---- What the play loop calls

bool sc_offers_online(const sc_playing *play) {
    return play->game->max_players > 1 && sc_is_interactive(play) && (!IS_PAGE || has_relay(play));
}

void sc_add_online_button(sc_playing *play, sc_stage *stage) {
    if (!sc_menu_button(stage, play->run.net ? "Online game" : "Play online")) return;
    play->online_menu.from_pause_menu = play->paused;
    play->online_fault.message[0] = '\0';
    open_page(play, SC_ONLINE_PAGE_MAIN);
}

void sc_show_online_menu(sc_playing *play, sc_stage *stage) {
    if (play->run.net) {
        show_lobby(play, stage);
    } else {
        (play->online_menu.page == SC_ONLINE_PAGE_JOIN ? show_join_page : show_main_page)(play, stage);
    }
}

void sc_show_online_fault(sc_playing *play) {
    const sc_online_menu *menu = &play->online_menu;
    open_page(play, menu->is_joining ? SC_ONLINE_PAGE_JOIN : SC_ONLINE_PAGE_MAIN);
}

// The lobby is shown for as long as there is no game to play.
void sc_tend_online_menu(sc_playing *play) {
    sc_online_menu *menu = &play->online_menu;
    if (menu->wants_to_leave) {
        sc_leave_online_game(play);
        menu->wants_to_leave = false;
    }
    const bool waits =
        play->run.net && sc_is_interactive(play) && is_waiting(sc_net_status_of(play->run.net));
    if (waits && !play->paused) open_page(play, SC_ONLINE_PAGE_MAIN);
    if (menu->was_waiting && !waits && play->run.net && menu->page) sc_pause_play(play, false);
    menu->was_waiting = waits;
    if (!play->run.net) menu->address[0] = '\0';
}
