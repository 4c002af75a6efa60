// Three Flames: a keeper with three bars of health, in two worlds of generated rooms, each with a boss.
#include "healer.h"

const sc_game three_flames = {
    .title = "Three Flames",
    .id = "scoria-three-flames",
    .level = "garden.glb",
    .assets = SC_ASSETS("garden_arena.png", "forge_arena.png", "shoot.ogg", "spit.ogg", "hurt.ogg", "pop.ogg",
                        "heal.ogg", "dash.ogg", "boom.ogg", "roar.ogg", "open.ogg"),
    .make_assets = make_arenas,
    .start = build_arena,
    .parts = SC_PARTS(&generate_part, &rules_part),
    .bindings = SC_BINDINGS({"heal_rose", .inputs = "1, Pad West"}, {"heal_gold", .inputs = "2, Pad North"},
                            {"heal_azure", .inputs = "3, Pad East"}, {"dash", .inputs = "Space, Pad South"},
                            {"jump", .inputs = ""}, {"use", .inputs = ""}, {"drop", .inputs = ""}),
};
