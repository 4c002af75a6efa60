// The Warden's Keep, a dungeon for one to four. The monsters, the machines, the dialogue and the story are
// properties in the level. The code adds a dodge, a bag, a few actions for wiring, the effects and the
// screens.
#include "delver.h"

// `self: task Find the key` tells the players what to do next.
static void set_task(sc_world *world, const sc_call *call) { sc_singleton(world, quest)->task = call->text; }

// `other: hurry 6` sets a body's speed and keeps its direction, so that a pendulum never runs down.
static void hurry(sc_world *world, const sc_call *call) {
    sc_body *body = sc_get(world, call->target, sc_body);
    body->velocity = sc_scaled(sc_normalized(body->velocity), call->number);
}

int main(int argc, char **argv) {
    const sc_game game = {
        .title = "The Warden's Keep",
        .id = "scoria-the-wardens-keep",
        .level = "keep.glb",
        .max_players = MOST_HEROES, // all that it takes to play together, on one screen or online
        .slots = 3,
        .assets = SC_ASSETS("items.png", "ring.png", "boss.ogg", "swing.ogg", "hit.ogg", "roll.ogg",
                            "splash.ogg", "drink.ogg", "cart.ogg"),
        .types = SC_TYPES(&hero_type, &bag_type, &boss_type, &quest_type, &hint_type),
        .events = SC_TYPES(&christen_type, &rummage_type),
        .systems = SC_SYSTEMS({.run = greet_heroes}, {.run = dodge}, {.run = use_bags},
                              {.run = follow_blows, .phase = SC_PHASE_LATE}),
        .actions = SC_ACTIONS(
            {"give", "Puts an item in its bag", give_item, SC_TAKES_TEXT, .needs = &bag_type},
            {"take", "Takes an item from its bag", take_item, SC_TAKES_TEXT, .needs = &bag_type},
            {"buy", "Trades its coins for an item", buy_item, SC_TAKES_TEXT, .needs = &bag_type},
            {"task", "Tells the players what to do", set_task, .takes = SC_TAKES_TEXT},
            {"hurry", "Sets a body's speed, in m/s", hurry, SC_TAKES_NUMBER, .needs = &sc_body_type},
            {"quake", .help = "Shakes the players' cameras"}),
        .bindings = SC_BINDINGS({"dodge", .inputs = "Left Shift, Pad East"}, {"drop", .inputs = ""},
                                {"lock_on", .inputs = "Mouse Right, Right Stick Click"},
                                {"bag", .inputs = "Tab, Pad North"}, {"drink", .inputs = "Q, Left Shoulder"},
                                {"throw", .inputs = "F, Right Shoulder"}),
        .presenters = SC_PRESENTERS(show_moves, show_blows, show_boss, show_hud, show_bags, show_menus),
    };
    return sc_run(&game, argc, argv);
}
