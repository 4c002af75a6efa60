// Deep-copies an sc_game, with its texts and lists.
#include "app/session/session.h"

static const char *copy_text(sc_arena *arena, const char *text) {
    return text ? sc_arena_text(arena, text) : NULL;
}

// Every list of a description ends with an item whose first member is a null pointer.
static size_t length_of(const void *list, size_t item_size) {
    static const char null[sizeof(void *)];
    size_t length = 0;
    while (list && memcmp((const char *)list + length * item_size, null, sizeof null) != 0) length++;
    return length;
}

static void *copy_list(sc_arena *arena, const void *list, size_t item_size) {
    return list ? sc_arena_copy(arena, list, length_of(list, item_size) + 1, item_size) : NULL;
}
#define COPY_LIST(arena, list) copy_list(arena, list, sizeof *(list))

static const char *const *copy_texts(sc_arena *arena, const char *const *texts) {
    const char **copy = COPY_LIST(arena, texts);
    for (const char **text = copy; text && *text; text++) *text = copy_text(arena, *text);
    return copy;
}

static const sc_system *copy_systems(sc_arena *arena, const sc_system *systems) {
    sc_system *copy = COPY_LIST(arena, systems);
    for (sc_system *system = copy; system && system->run; system++) {
        system->name = copy_text(arena, system->name);
        system->reads = COPY_LIST(arena, system->reads);
        system->writes = COPY_LIST(arena, system->writes);
    }
    return copy;
}

static const sc_binding *copy_bindings(sc_arena *arena, const sc_binding *bindings) {
    sc_binding *copy = COPY_LIST(arena, bindings);
    for (sc_binding *binding = copy; binding && binding->action; binding++) {
        binding->action = copy_text(arena, binding->action);
        binding->inputs = copy_text(arena, binding->inputs);
    }
    return copy;
}

static const sc_part *part_with_actions(sc_arena *arena, const sc_action *actions) {
    sc_action *copy = COPY_LIST(arena, actions);
    for (sc_action *action = copy; action->name; action++) {
        action->name = copy_text(arena, action->name);
        action->help = copy_text(arena, action->help);
    }
    return sc_arena_copy(arena, &(sc_part){.name = "game", .actions = copy}, 1, sizeof(sc_part));
}

static const sc_part *const *copy_parts(sc_arena *arena, const sc_game *game) {
    size_t count = length_of(game->parts, sizeof *game->parts);
    const sc_part **copy = SC_ARENA_NEW(arena, const sc_part *, count + 2);
    for (size_t i = 0; i < count; i++) copy[i] = game->parts[i];
    if (game->actions) copy[count] = part_with_actions(arena, game->actions);
    return copy;
}

const sc_game *sc_copy_game(const sc_game *game, sc_arena *arena) {
    SC_ASSERT(game->max_players >= 0 && game->max_players <= SC_MOST_PLAYERS,
              "a game's max_players is at most %d, and cannot be %d", SC_MOST_PLAYERS, game->max_players);
    SC_ASSERT(game->slots < SC_MOST_SLOTS, "a game can have at most %d save slots", SC_MOST_SLOTS - 1);
    const sc_game copy = {
        .title = copy_text(arena, game->title && *game->title ? game->title : "Untitled"),
        .version = copy_text(arena, game->version),
        .level = copy_text(arena, game->level),
        .assets = copy_texts(arena, game->assets),
        .make_assets = game->make_assets,
        .parts = copy_parts(arena, game),
        .types = COPY_LIST(arena, game->types),
        .events = COPY_LIST(arena, game->events),
        .systems = copy_systems(arena, game->systems),
        .seed = game->seed,
        .start = game->start,
        .carried = COPY_LIST(arena, game->carried),
        .bindings = copy_bindings(arena, game->bindings),
        .presenters = COPY_LIST(arena, game->presenters),
        .shaders = COPY_LIST(arena, game->shaders),
        .id = copy_text(arena, game->id && *game->id ? game->id : NULL),
        .debug_keys = game->debug_keys,
        .max_players = SC_MAX(game->max_players, 1),
        .slots = game->slots,
    };
    return sc_arena_copy(arena, &copy, 1, sizeof copy);
}
