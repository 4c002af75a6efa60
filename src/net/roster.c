// The host's roster: whom it lets in, which seats they have, and when they are given up.
#include "net/state.h"
#include "world/state.h"

static const double SILENT_FROM = 1;     // seconds unheard before a member is shown as silent
static const double ROSTER_INTERVAL = 1; // seconds, to keep the pings fresh

sc_net_member *sc_roster_find(sc_net *net, uint64_t id) {
    for (uint32_t i = 0; i < net->member_count; i++) {
        if (net->members[i].id == id) return &net->members[i];
    }
    return NULL;
}

sc_net_member *sc_roster_self(sc_net *net) { return sc_roster_find(net, net->id); }

sc_net_member *sc_roster_owner(sc_net *net, uint32_t seat) {
    for (sc_net_member *member = net->members; member < net->members + net->member_count; member++) {
        for (uint32_t i = 0; i < member->player_count; i++) {
            if (member->players[i] == (int32_t)seat + 1) return member;
        }
    }
    return NULL;
}

sc_net_peer *sc_roster_peer(const sc_net *net, const sc_net_member *member) {
    SC_ITEMS(peer, net->host.peers) {
        if ((*peer)->id == member->id) return *peer;
    }
    return NULL;
}

void sc_roster_remove(sc_net *net, sc_net_member *member) {
    for (uint32_t i = (uint32_t)(member - net->members); i + 1 < net->member_count; i++) {
        net->members[i] = net->members[i + 1];
        net->host.heard_at[i] = net->host.heard_at[i + 1];
    }
    net->member_count--;
    net->host.roster_changed = true;
}

// ---- Seats

// One who comes back gets the old seat, so others get it only when no unused one is left.
static int32_t best_free_player(sc_net *net, uint64_t id) {
    int32_t best = 0, best_rank = 0;
    for (uint32_t seat = 0; seat < (uint32_t)net->desc.max_players; seat++) {
        const uint64_t last_owner = net->host.seats[seat].last_owner;
        const int32_t rank = last_owner == id ? 3 : !last_owner ? 2 : 1;
        if (rank <= best_rank || sc_roster_owner(net, seat)) continue;
        best = (int32_t)seat + 1;
        best_rank = rank;
    }
    return best;
}

static void give_seat(sc_net *net, sc_net_member *member, int32_t player) {
    member->players[member->player_count++] = player;
    net->host.seats[player - 1].last_owner = member->id;
    net->host.seats[player - 1].late.count = 0;
}

void sc_roster_resize_seats(sc_net *net, sc_net_member *member, uint32_t count) {
    const uint32_t before = member->player_count;
    member->player_count = SC_MIN(before, count);
    for (int32_t player; member->player_count < count && (player = best_free_player(net, member->id));)
        give_seat(net, member, player);
    net->host.roster_changed |= member->player_count != before;
}

static sc_net_member *add_member(sc_net *net, uint64_t id, const char *name, int32_t player, uint32_t count) {
    net->host.heard_at[net->member_count] = net->now;
    sc_net_member *member = &net->members[net->member_count++];
    *member = (sc_net_member){.id = id};
    sc_copy_peer_text(member->name, sizeof member->name, name);
    if (player && count) give_seat(net, member, player);
    sc_roster_resize_seats(net, member, count);
    net->host.roster_changed = true;
    return member;
}

void sc_roster_begin(sc_net *net) {
    const sc_net_desc *desc = &net->desc;
    if (!sc_roster_self(net)) {
        net->member_count = 0;
        add_member(net, net->id, desc->name, desc->seat, desc->local_players);
    }
    for (uint32_t seat = 0; seat < SC_MOST_PLAYERS; seat++) {
        const sc_net_member *owner = sc_roster_owner(net, seat);
        if (owner) net->host.seats[seat].last_owner = owner->id;
    }
    if (net->members->id != net->id) sc_roster_remove(net, net->members); // the host that has left
    sc_net_member *self = sc_roster_self(net);
    SC_SWAP(*self, *net->members);
    net->members->presence = SC_MEMBER_PRESENT;
    net->members->ping = 0;
    for (uint32_t i = 0; i < net->member_count; i++) net->host.heard_at[i] = net->now;
}

// ---- Letting a guest in

typedef struct greeting {
    char game_id[SC_NET_LONGEST_TEXT], version[SC_NET_LONGEST_TEXT], engine[SC_NET_LONGEST_TEXT];
    const char *name;
    uint64_t schema, ticket;
    uint8_t player, player_count, scripted;
} greeting;

static bool read_greeting(sc_reader in, greeting *guest) {
    sc_copy_peer_text(guest->game_id, sizeof guest->game_id, sc_read_text(&in));
    sc_copy_peer_text(guest->version, sizeof guest->version, sc_read_text(&in));
    sc_copy_peer_text(guest->engine, sizeof guest->engine, sc_read_text(&in));
    guest->name = sc_read_text(&in);
    SC_READ(&in, guest->schema);
    SC_READ(&in, guest->ticket);
    SC_READ(&in, guest->player);
    SC_READ(&in, guest->player_count);
    return SC_READ(&in, guest->scripted);
}

static bool is_same_text(const char *theirs, const char *ours) {
    char printable[SC_NET_LONGEST_TEXT];
    sc_copy_peer_text(printable, sizeof printable, ours);
    return strcmp(theirs, printable) == 0;
}

static bool check_build(const sc_net *net, const greeting *guest, sc_error *error) {
    const sc_net_desc *desc = &net->desc;
    if (!is_same_text(guest->game_id, desc->game_id))
        return sc_fail(error, "it plays \"%s\", and this is \"%s\"", desc->game_id, guest->game_id);
    if (!is_same_text(guest->version, desc->version))
        return sc_fail(error, "it has version \"%s\" of the game, and this is \"%s\"", desc->version,
                       guest->version);
    if (!is_same_text(guest->engine, sc_version()))
        return sc_fail(error, "it was built with Scoria %s, and this with %s", sc_version(), guest->engine);
    return guest->schema == net->schema ||
           sc_fail(error, "it has another build of the game, with other components or systems");
}

static bool check_room(sc_net *net, const greeting *guest, sc_error *error) {
    uint32_t free_seats = 0;
    for (uint32_t seat = 0; seat < (uint32_t)net->desc.max_players; seat++)
        free_seats += !sc_roster_owner(net, seat);
    if (net->member_count == SC_NET_MOST_MEMBERS || guest->player_count > free_seats)
        return sc_fail(error, "the game is full");
    if (guest->player > net->desc.max_players)
        return sc_fail(error, "there is no seat %d in a game for %d", guest->player, net->desc.max_players);
    return !guest->player || !guest->player_count || !sc_roster_owner(net, guest->player - 1u) ||
           sc_fail(error, "seat %d is taken", guest->player);
}

sc_net_member *sc_roster_admit(sc_net *net, sc_reader introduction, bool *is_scripted, sc_error *refusal) {
    greeting guest;
    if (!read_greeting(introduction, &guest) || sc_net_id_of(guest.ticket) == net->id) {
        sc_fail(refusal, "the guest's greeting makes no sense");
        return NULL;
    }
    if (!check_build(net, &guest, refusal)) return NULL;
    *is_scripted = guest.scripted;
    net->host.roster_changed = true;
    sc_net_member *member = sc_roster_find(net, sc_net_id_of(guest.ticket));
    if (member || !check_room(net, &guest, refusal)) return member;
    return add_member(net, sc_net_id_of(guest.ticket), guest.name, guest.player, guest.player_count);
}

// ---- Keeping it up

void sc_roster_update(sc_net *net) {
    for (uint32_t i = net->member_count; i-- > 1;) {
        sc_net_member *member = &net->members[i];
        const sc_net_peer *peer = sc_roster_peer(net, member);
        if (peer) {
            net->host.heard_at[i] = peer->link.heard_at;
            member->ping = (uint32_t)(peer->link.round_trip * 1000);
        }
        const double silence = net->now - net->host.heard_at[i];
        if (silence > SC_NET_PATIENCE) {
            sc_roster_remove(net, member);
        } else if (member->presence != SC_MEMBER_LOADING || (peer && peer->is_ready)) {
            const sc_presence presence = peer && silence < SILENT_FROM ? SC_MEMBER_PRESENT : SC_MEMBER_SILENT;
            net->host.roster_changed |= presence != member->presence;
            member->presence = presence;
        }
    }
}

void sc_roster_publish(sc_net *net) {
    sc_net_host *host = &net->host;
    if (!host->roster_changed &&
        (net->now < host->roster_due || net->timeline.settled >= net->desc.last_tick))
        return;
    host->roster_changed = false;
    host->roster_due = net->now + ROSTER_INTERVAL;

    sc_bytes *message = sc_net_begin_message(net, SC_MESSAGE_ROSTER);
    SC_PUSH(*message, net->started);
    for (const sc_net_member *member = net->members; member < net->members + net->member_count; member++) {
        SC_WRITE(message, member->id);
        sc_write_text(message, member->name);
        SC_PUSH(*message, (uint8_t)member->presence);
        SC_WRITE(message, (uint16_t){(uint16_t)member->ping});
        SC_PUSH(*message, (uint8_t)member->player_count);
        for (uint32_t i = 0; i < member->player_count; i++)
            SC_PUSH(*message, (uint8_t)(member->players[i] - 1));
    }
    SC_ITEMS(peer, host->peers) {
        if ((*peer)->id) sc_link_post(&(*peer)->link, message);
    }
}
