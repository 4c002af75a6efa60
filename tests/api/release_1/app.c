// scoria/app.h: a game with its own component, event and actions goes from one level to the next.
#include "checks.h"

#include <stdio.h>

struct purse {
    float coins;
};
SC_TYPE(purse, "Holds coins", SC_PROP(coins, "How many"));

struct tip {
    sc_entity entity;
};
SC_TYPE(tip, "The player asks for a tip", SC_FIELD(entity, "The player"));

static struct {
    uint32_t starts, chimes;
    float coins_in_shop;
} seen;

static void pay(sc_world *world, const sc_call *call) {
    CHECK(sc_same(call->sender, call->target) && !sc_exists(world, call->other));
    CHECK(!sc_exists(world, call->object) && !call->text.hash);
    sc_get(world, call->target, purse)->coins += call->number;
}

static void ask_for_tips(sc_world *world) {
    sc_entity player = sc_find_player(world, 1);
    if (sc_pressed(world, 1, "beg")) sc_send(world, tip, player);
    SC_EVENTS(world, acted, sc_acted)
        seen.chimes += sc_same(acted->entity, player) && sc_name_is(acted->action, "chime") &&
                       sc_name_is(acted->text, "ding");
    if (sc_exists(world, sc_find(world, "Counter")))
        seen.coins_in_shop = sc_read(world, player, purse)->coins;
}

static const sc_part begging_part = {
    .name = "begging",
    .types = SC_TYPES(&purse_type),
    .events = SC_TYPES(&tip_type),
    .systems = SC_SYSTEMS({.run = ask_for_tips}),
    .actions = SC_ACTIONS({.name = "chime", .takes = SC_TAKES_TEXT, .is_file = false}),
};

static void leave_the_street(sc_world *world) {
    if (sc_now(world) == 5) sc_change_level(world, &(sc_level_change){.level = "shop"});
}

static void make_levels(sc_library *library) {
    const sc_node nodes[] = {
        {.name = "Floor", BOX, .position = {0, 0, -0.5f}, .scale = {10, 10, 1}},
        {.name = "Player",
         WITH({"player", "true"}, {"purse.coins", "1"}, {"on.tip", "self: pay; self: chime ding"})},
        {.name = "Counter"},
    };
    sc_library_add_model(library, "street", &(sc_model){.nodes = nodes, .node_count = 2});
    sc_library_add_model(library, "shop", &(sc_model){.nodes = nodes, .node_count = 3});
}

static void count_start(sc_world *world) { seen.starts += sc_exists(world, sc_find_player(world, 1)); }

void use_app(void) {
    const sc_action paying = {.name = "pay",
                              .help = "Gives it coins",
                              .run = pay,
                              .takes = SC_TAKES_NUMBER,
                              .optional = true,
                              .usual = 5,
                              .range = {0, 100},
                              .needs = &purse_type};
    const sc_binding begging = {.action = "beg", .inputs = "B, Pad North", .player = 0};
    const sc_system leaving = {.run = leave_the_street};
    const sc_game game = {
        .title = "API",
        .version = "1.0",
        .level = "street",
        .make_assets = make_levels,
        .parts = SC_PARTS(&begging_part),
        .types = SC_TYPES(&purse_type),
        .systems = SC_SYSTEMS(leaving),
        .actions = SC_ACTIONS(paying),
        .seed = 3,
        .start = count_start,
        .carried = SC_TYPES(&purse_type),
        .bindings = SC_BINDINGS(begging),
    };
    FILE *script = fopen("beg.jsonl", "w");
    CHECK(script && fputs("{\"tick\": 2, \"beg\": true}\n", script) >= 0 && fclose(script) == 0);

    CHECK(COMMAND(&game, "sim", "--ticks", "8", "--input", "beg.jsonl", "--record", "beg.replay") == 0);
    CHECK(seen.starts == 2 && seen.chimes == 1 && seen.coins_in_shop == 6);
    CHECK(COMMAND(&game, "replay", "beg.replay", "--verify") == 0);
    CHECK(COMMAND(&game, "path", "--from", "0,0,0", "--to", "50,0,0") == 1 && COMMAND(&game, "dance") == 2);
}
