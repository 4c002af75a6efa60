// An inventory: a grid that scrolls, with a name to type, in a frame whose border does not stretch. Tab opens
// it, and the player can walk on meanwhile.
#include <scoria/scoria.h>

#include <stdlib.h>

enum { KINDS = 6, POCKETS = 20, ICON = 12, FRAME = 36 };
static const char *const NAMES[KINDS] = {"Ruby", "Amber", "Jade", "Opal", "Lapis", "Quartz"};

struct bag {
    bool open;
    sc_name owner;
    uint32_t held;
    int32_t counts[POCKETS];
};
SC_TYPE(bag, "What the player carries", //
        SC_FIELD(open, "Its menu is up", .initial = {true}),
        SC_FIELD(owner, "As typed", .initial_text = "Wren"), SC_FIELD(held, "The pocket in use"),
        SC_FIELD_ARRAY(counts, "In each pocket"));

struct rummage {
    uint32_t held;
    sc_name owner;
};
SC_TYPE(rummage, "A change from the menu", SC_FIELD(held, "The pocket to use"), SC_FIELD(owner, "The name"));

static void fill_bag(sc_world *world) {
    for (int32_t i = 0; i < POCKETS / 2; i++) sc_singleton(world, bag)->counts[i] = 1 + i * 7 % 12;
}

static void use_bag(sc_world *world) {
    struct bag *bag = sc_singleton(world, bag);
    if (sc_pressed(world, 1, "bag")) bag->open = !bag->open;
    SC_EVENTS(world, change, rummage) {
        bag->held = change->held;
        bag->owner = change->owner;
    }
}

static void show_bag(const sc_world *world, sc_stage *stage) {
    const struct bag *bag = sc_read(world, SC_WORLD_ENTITY, bag);
    if (!bag->open) return;
    sc_theme_of(stage)->image = "frame";
    sc_theme_of(stage)->border = FRAME / 3.0f;
    sc_begin_menu(stage, &(sc_menu){.title = "Bag", .side = {1, 0}, .modeless = true});
    const char *typed = sc_menu_field(stage, "Owner", sc_text(world, bag->owner), 16);
    if (typed) sc_post(stage, rummage, bag->held, sc_message_text(stage, typed));

    const char *about = "";
    sc_begin_grid(stage, 4, 3);
    for (uint32_t i = 0; i < POCKETS; i++) {
        sc_card card = {
            .count = bag->counts[i], .marked = i == bag->held, .columns = KINDS, .pixelated = true};
        card.image = card.count ? "gems" : NULL;
        card.frame = i % KINDS;
        if (sc_menu_card(stage, &card)) sc_post(stage, rummage, i, bag->owner);
        if (sc_menu_has_focus(stage) && card.count) about = NAMES[i % KINDS];
    }
    sc_end_grid(stage);
    sc_menu_text(stage, "%s", about);
}

// A game would list two PNG files in its assets.
static void make_assets(sc_library *library) {
    const uint32_t colors[KINDS] = {0xFF4038E0, 0xFF30A8F8, 0xFF70C848, 0xFFE8E0B0, 0xFFE86850, 0xFFD8A0F0};
    uint32_t gems[ICON * ICON * KINDS], frame[FRAME * FRAME];
    for (int i = 0; i < (int)SC_COUNT(gems); i++) {
        int x = i % ICON, y = i / (ICON * KINDS);
        gems[i] = abs(2 * x + 1 - ICON) + abs(2 * y + 1 - ICON) <= ICON - 2 ? colors[i / ICON % KINDS] : 0;
    }
    for (int i = 0; i < (int)SC_COUNT(frame); i++) {
        int across = abs(2 * (i % FRAME) + 1 - FRAME), down = abs(2 * (i / FRAME) + 1 - FRAME);
        bool is_gold = across > FRAME - 8 || down > FRAME - 8 || (across > FRAME - 22 && down > FRAME - 22);
        frame[i] = is_gold ? 0xFF4888B8 : 0xFF1C2028;
    }
    sc_library_add_image(library, "gems",
                         &(sc_image){.width = ICON * KINDS, .height = ICON, .pixels = (uint8_t *)gems});
    sc_library_add_image(library, "frame",
                         &(sc_image){.width = FRAME, .height = FRAME, .pixels = (uint8_t *)frame});

    const sc_node ground = {"Floor", .mesh = sc_asset_named(SC_BOX_MESH), .scale = {20, 20, 1}};
    sc_library_add_model(library, "field", &(sc_model){.nodes = &ground, .node_count = 1});
}

int main(int argc, char **argv) {
    const sc_game game = {
        .title = "Inventory",
        .level = "field",
        .make_assets = make_assets,
        .types = SC_TYPES(&bag_type),
        .events = SC_TYPES(&rummage_type),
        .start = fill_bag,
        .systems = SC_SYSTEMS({.run = use_bag}),
        .bindings = SC_BINDINGS({.action = "bag", .inputs = "Tab, Pad North"}),
        .presenters = SC_PRESENTERS(show_bag),
    };
    return sc_run(&game, argc, argv);
}
