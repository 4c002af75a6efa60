#include "app/session/online.h"

#include "app/session/game_files.h"
#include "base/file.h"
#include "base/text.h"
#include "gameplay/flow/seats.h"
#include "import/find.h"
#include "platform/system.h"
#include "platform/udp.h"

// ---- Levels, by names that mean the same on every machine

// The caller frees it.
static char *first_level(const sc_playthrough *run) {
    char *level = sc_locate_first_level(run->session.game, run->options->file, &(sc_error){0});
    return level ? level : sc_format("%s", run->session.level);
}

static sc_net_level describe_level(void *context) {
    sc_playthrough *run = context;
    const sc_session *session = &run->session;
    char *first = first_level(run), *beside = sc_path_beside(first, "."), *folder = sc_full_path(beside);
    char *full = sc_full_path_in_folder(session->level), *path = sc_path_relative(full, folder);
    const bool is_generated = sc_session_is_generated_level(session, session->level);
    sc_arena_release(&run->level_texts);
    const sc_net_level level = {sc_arena_text(&run->level_texts, sc_path_name(first)),
                                sc_arena_text(&run->level_texts, is_generated ? session->level : path),
                                session->entrance};
    free(path), free(full), free(folder), free(beside), free(first);
    return level;
}

// Another machine chooses the name, so it may lead only to a level, and never to a drive or a network share.
static bool check_level_name(const sc_session *session, const char *name, sc_error *error) {
    const bool is_level = sc_path_has_extension(name, ".glb") || sc_path_has_extension(name, ".gltf") ||
                          sc_path_has_extension(name, ".txt") || sc_path_has_extension(name, ".png");
    return !*name || sc_session_is_generated_level(session, name) ||
           (is_level && *name != '/' && *name != '\\' && !strchr(name, ':')) ||
           sc_fail(error, "online, a level must be named by a relative path to its file");
}

static void show_level(const sc_playthrough *run, const sc_error *problem) {
    run->hooks.show_level(run->hooks.context, problem);
}

// A guest that was given a level must have been given the host's. Any other follows the host.
static char *find_hosts_level(const sc_playthrough *run, const sc_net_level *level, sc_error *error) {
    const char *given = run->options->file ? sc_path_name(run->options->file) : NULL;
    if (!check_level_name(&run->session, level->path, error)) return NULL;
    if (given && strcmp(given, level->first) != 0) {
        if (strcmp(given, sc_path_name(level->path)) == 0) return sc_format("%s", run->options->file);
        if (!sc_is_borrowed(run)) {
            sc_fail(error, "the host plays the level %s, and this is %s", level->path, given);
            return NULL;
        }
    }
    if (sc_session_is_generated_level(&run->session, level->path)) return sc_format("%s", level->path);
    char *first = first_level(run), *path = sc_find_beside(first, level->path);
    free(first);
    return path;
}

static bool open_level(void *context, const sc_net_level *level, sc_error *error) {
    sc_playthrough *run = context;
    sc_session *session = &run->session, next;
    if (sc_is_borrowed(run) && strcmp(describe_level(run).path, level->path) == 0 &&
        strcmp(session->entrance, level->entrance) == 0)
        return true;

    char *path = find_hosts_level(run, level, error);
    bool opened = path && (sc_session_init_at(&next, session->game, session->threads,
                                              &(sc_origin){NULL, path, level->entrance}, error) ||
                           sc_fail_in(error, "the host's level cannot be opened here"));
    free(path);
    if (!opened) return false;
    if (sc_is_borrowed(run)) {
        sc_session_release(session);
    } else {
        run->own_session = *session;
    }
    *session = next;
    show_level(run, NULL);
    return true;
}

static void change_level(void *context) {
    sc_playthrough *run = context;
    sc_flow *flow = sc_singleton(run->session.world, sc_flow);
    sc_error error;
    if (check_level_name(&run->session, sc_text(run->session.world, flow->next_level), &error)) {
        show_level(run, sc_playthrough_next_level(run, &error) ? NULL : &error);
        return;
    }
    flow->changing = flow->restarting = flow->as_entered = false;
    sc_playthrough_cut(run);
    show_level(run, &error);
}

// A guest that has become the host has none of the game's slots, and must keep out of its own.
static void serve_slots(void *context) {
    sc_playthrough *run = context;
    if (!sc_is_borrowed(run) && sc_playthrough_serve_slots(run)) show_level(run, NULL);
}

// ---- The rest of sc_net_game

static sc_world *world_of(void *run) { return ((sc_playthrough *)run)->session.world; }

static void take_input(void *context, uint32_t tick, const int32_t *players, uint32_t count,
                       sc_tick_input *inputs) {
    sc_playthrough *run = context;
    if (run->script) {
        sc_script_take_own_input(run->script, run->session.world, tick, players, count, inputs);
    } else if (run->hooks.take_input) {
        run->hooks.take_input(run->hooks.context, inputs);
    }
}

// A predicted tick may run many times, so it gives its warnings only in the first.
static void tick(void *context, bool is_observed) {
    sc_playthrough *run = context;
    sc_world *world = run->session.world;
    sc_print_warnings(world);
    if (is_observed) {
        sc_playthrough_record_tick(run);
    } else {
        sc_tick(world);
    }
    if (sc_now(world) <= run->latest_tick) sc_warnings_clear(sc_world_warnings(world));
    run->latest_tick = SC_MAX(run->latest_tick, sc_now(world));
    if (is_observed && run->hooks.observe) run->hooks.observe(run->hooks.context);
}

static void notify(void *context, sc_net_event event) {
    sc_playthrough *run = context;
    if (event == SC_NET_REPLACED) {
        run->latest_tick = sc_now(run->session.world);
        sc_playthrough_cut(run);
    }
    if (run->hooks.notify) run->hooks.notify(run->hooks.context, event);
}

// ---- Going online and offline

void sc_go_online(sc_playthrough *run, sc_transport *transport, const sc_online_desc *desc) {
    SC_ASSERT(!run->net, "the game is online already");
    const sc_options *options = run->options;
    const sc_game *game = run->session.game;
    if (options->lag > 0 || options->loss > 0) {
        const sc_impairment bad_link = {options->lag / 1000, options->loss / 100, sc_system_random(),
                                        sc_clock};
        transport = sc_impair_transport(transport, &bad_link);
    }
    run->net = sc_net_create(&(sc_net_desc){
        .transport = transport,
        .game = {run, world_of, take_input, tick, notify, change_level, serve_slots, describe_level,
                 open_level},
        .game_id = sc_session_origin(&run->session).game,
        .version = game->version,
        .max_players = game->max_players,
        .secret = {sc_system_random(), sc_system_random()},
        .name = desc->name,
        .local_players = desc->local_players,
        .seat = desc->seat,
        .start_with = desc->start_with,
        .last_tick = options->ticks,
        .scripted = run->script || !run->hooks.take_input,
        .observed = run->recorder || run->hooks.observe,
    });
    run->net_thread = sc_net_thread_start(run->net);
}

static bool check_count(const char *option, uint32_t count, const sc_game *game, sc_error *error) {
    return count <= (uint32_t)game->max_players ||
           sc_fail(error, "--%s %u: the game is for at most %d", option, count, game->max_players);
}

static bool check_options(const sc_options *options, const sc_game *game, bool is_online, sc_error *error) {
    if (is_online && game->max_players < 2)
        return sc_fail(error, "this game is for one player; to change that, set max_players in its sc_game");
    if (options->host && options->join) return sc_fail(error, "give either --host or --join");
    if ((options->host || options->join) && (options->relay || options->room))
        return sc_fail(error,
                       "--host and --join go without a relay; give either those, or --relay and --room");
    if ((options->join || options->room) && options->players)
        return sc_fail(error, "--players is for the host to give");
    if (options->spectate && (options->seat || options->local))
        return sc_fail(error, "a spectator has no seat");
    if (is_online && (options->sync_test || options->resume))
        return sc_fail(error, "--%s is for a game on one machine", options->resume ? "resume" : "sync-test");
    if (!is_online && (options->seat || options->local || options->spectate))
        return sc_fail(error, "--seat, --local and --spectate are for an online game");
    return check_count("players", options->players, game, error) &&
           check_count("seat", options->seat, game, error) &&
           check_count("local", options->local, game, error);
}

static void seat_players(sc_world *world, uint32_t count) {
    for (int32_t player = 1; player <= (int32_t)count; player++) {
        if (sc_find_player(world, player).generation) continue;
        sc_give_first_view(world, player);
        sc_send(world, sc_join_request, .player = player);
    }
}

static sc_transport *open_transport(sc_playthrough *run, sc_error *error) {
    const sc_options *options = run->options;
    const char *address = options->host ? options->host : options->join;
    if (address) {
        sc_transport *transport = sc_udp_open(address, options->host != NULL, error);
        if (!transport) sc_fail_in(error, "--%s %s", options->host ? "host" : "join", address);
        return transport;
    }
    sc_room_code room = {0};
    if (!options->room || sc_read_room_code(options->room, &room, error))
        return sc_open_room(run, &room, error);
    sc_fail_in(error, "--room %s", options->room);
    return NULL;
}

bool sc_follow_online_options(sc_playthrough *run, sc_error *error) {
    const sc_options *options = run->options;
    const bool is_online = options->host || options->join || options->relay || options->room;
    if (!check_options(options, run->session.game, is_online, error)) return false;
    if (!is_online) {
        seat_players(run->session.world, options->players);
        return true;
    }
    sc_transport *transport = open_transport(run, error);
    if (!transport) return false;
    const sc_online_desc desc = {
        .name = options->name,
        .local_players = options->spectate ? 0 : SC_MAX(options->local, 1),
        .start_with = SC_MAX(options->players, 1),
        .seat = (int32_t)options->seat,
    };
    sc_go_online(run, transport, &desc);
    return true;
}

// Those who stay are players 1 and up, as in any game on one machine.
static void reseat(sc_playthrough *run, const sc_net_member *self) {
    sc_world *world = run->session.world;
    const uint32_t count = self ? SC_MAX(self->player_count, 1) : 1;
    seat_players(world, count);
    for (int32_t player = (int32_t)count + 1; player <= SC_MOST_PLAYERS; player++) {
        if (sc_find_player(world, player).generation) sc_send(world, sc_join_request, player, .leaves = true);
    }
}

void sc_go_offline(sc_playthrough *run) {
    if (!run->net) return;
    sc_net_thread_stop(run->net_thread);
    run->net_thread = NULL;
    sc_net_settle(run->net);
    if (!sc_is_borrowed(run) && run->latest_tick) reseat(run, sc_net_self(run->net));
    sc_net_destroy(run->net);
    run->net = NULL;
    run->room = (sc_room_code){0};
    run->latest_tick = 0;
    if (!sc_is_borrowed(run)) return;
    sc_session_release(&run->session);
    SC_SWAP(run->session, run->own_session);
    sc_playthrough_cut(run);
    show_level(run, NULL);
}
