#include "vault.h"

#include "app/session/session.h"
#include "support/test.h"

#include <scoria/level.h>

enum { SIDE = 7, ROWS = SIDE + 2, GATE_ROW = 2 }; // tiles, with the walls. The exit is north of the gate

typedef char grid[ROWS][SIDE + 1];

// Writes the symbol on a free tile south of the gate, and returns that tile. Obstacles stand only on every
// other row and column, so they never cut the floor in two.
static sc_vec2 scatter(grid tiles, sc_random *random, char symbol, bool is_obstacle) {
    for (;;) {
        uint32_t column = 1 + sc_random_below(random, SIDE - 2);
        uint32_t row = GATE_ROW + 1 + sc_random_below(random, ROWS - GATE_ROW - 2);
        if (tiles[row][column] != '.' || is_obstacle != (row % 2 == 0 && column % 2 == 0)) continue;
        tiles[row][column] = symbol;
        return sc_v2((float)column + 0.5f, (float)(ROWS - row) - 0.5f);
    }
}

static sc_vec2 lay_out(grid tiles, sc_random *random, fault planted) {
    for (uint32_t row = 0; row < ROWS; row++) {
        memset(tiles[row], row == 0 || row == GATE_ROW || row == ROWS - 1 ? '#' : '.', SIDE);
        tiles[row][0] = tiles[row][SIDE - 1] = '#';
        tiles[row][SIDE] = '\n';
    }
    tiles[ROWS - 1][SIDE] = '\0';
    tiles[GATE_ROW][1 + sc_random_below(random, SIDE - 2)] = 'G';
    tiles[1][1 + sc_random_below(random, SIDE - 2)] = 'E';
    scatter(tiles, random, 'P', false);
    scatter(tiles, random, 'S', false);
    scatter(tiles, random, planted == RAISED_ITEM ? '.' : 'I', false);
    scatter(tiles, random, '#', true);
    scatter(tiles, random, 'c', true);
    const char symbols[] = {[NO_FAULT] = '.', [HOLE] = ' ',          [PIT] = 'p',         [RAISED_ITEM] = 'R',
                            [CUT_WIRE] = '.', [MISSPELT_WIRE] = '.', [MARKED_HOLE] = 'H', [MARKED_PIT] = 'Q'};
    return scatter(tiles, random, symbols[planted], true);
}

vault vault_create(uint64_t seed, fault planted, const sc_property *scene) {
    sc_random random = sc_random_seeded(seed);
    grid tiles;
    sc_vec2 tile = lay_out(tiles, &random, planted);
    float size = sc_random_range(&random, 1.2f, 2.2f);
    const char *wire = planted == CUT_WIRE        ? "self: hide"
                       : planted == MISSPELT_WIRE ? "Gaet: open"
                                                  : "Gate: open";
    const sc_property *key = SC_PROPERTIES({"item.kind", "key"});
    const sc_tiles_desc desc = {
        SC_LEGEND(
            {"#R", .bottom = -4, .top = 6}, {".PSIGE", .bottom = -4, .top = 0},
            {"c", .bottom = -4, .top = 0.8f}, {"p", .bottom = -4, .top = -2.5f},
            {"Q", "Cellar", .bottom = -4, .top = -2.5f, .properties = SC_PROPERTIES({"intended", "true"})},
            {"H", "Chute", .bottom = -3, .top = -2,
             .properties = SC_PROPERTIES({"trigger", "true"}, {"intended", "true"})},
            {"P", "Player", .properties = SC_PROPERTIES({"player", "true"})},
            {"I", "Key", .top = 0.3f, .width = 0.3f, .properties = key},
            {"R", "Key", .bottom = 6, .top = 6.3f, .width = 0.3f, .properties = key},
            {"S", "Lock", .top = 0.2f, .width = 0.4f,
             .properties = SC_PROPERTIES({"socket.takes", "key"}, {"on.fill", wire})},
            {"G", "Gate", .top = 4, .properties = SC_PROPERTIES({"mover.offset", "0, 0, 4"})},
            {"E", "Exit", .top = 2, .properties = SC_PROPERTIES({"exit", "true"})}),
        .text = (const char *)tiles, .tile_size = size, .properties = scene};

    vault level = {sc_library_create(), .fault_at = {tile.x * size, tile.y * size, 0}};
    sc_error error = {""};
    sc_asset model = sc_library_add_tiles(level.library, "vault", &desc, &error);
    for (size_t i = 0; i < SC_COUNT(level.worlds); i++) {
        level.worlds[i] = sc_create_game_world(&(sc_game){0}, level.library, 1);
        if (!model.name.hash || !sc_load_level(level.worlds[i], &(sc_level_desc){.model = model}, &error))
            fail_msg("%s", error.message);
    }
    return level;
}

void vault_destroy(vault *level) {
    for (size_t i = 0; i < SC_COUNT(level->worlds); i++) sc_world_destroy(level->worlds[i]);
    sc_library_destroy(level->library);
}

sc_report check_vault(vault *level, uint32_t threads, uint64_t budget) {
    return sc_check_level(&(sc_check_desc){level->worlds, threads, .budget = budget});
}
