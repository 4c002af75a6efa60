// Each hero's inventory: the actions that fill it, what its items do, and its menu.
#include "delver.h"

#include <string.h>

#define POTION_HEALTH 50
#define PRICE 5 // coins

SC_TYPE(bag, "What a player carries", //
        SC_FIELD_ARRAY(counts, "Of each kind of item"), SC_FIELD(open, "Its menu is up"));
SC_TYPE(rummage, "A player has closed the bag", //
        SC_FIELD(player, "Who", .initial = {1}), SC_FIELD(item, "What to use, if anything"));

static const struct {
    const char *name, *about;
} ITEMS[ITEM_KINDS] = {
    [ITEM_POTION] = {"potion", "A potion restores half of your health."},
    [ITEM_BOMB] = {"bomb", "A firebomb bursts where it lands."},
    [ITEM_KEY] = {"key", "The key opens the gate of the hall."},
    [ITEM_COIN] = {"coin", "Old Tam will trade for coins."},
};

// Adds to the count of the item that an action names.
static void add_items(sc_world *world, const sc_call *call, int32_t count) {
    struct bag *bag = sc_get(world, call->target, bag);
    for (item kind = 0; kind < ITEM_KINDS; kind++) {
        if (strcmp(ITEMS[kind].name, sc_text(world, call->text)) == 0 && bag->counts[kind] + count >= 0)
            bag->counts[kind] += count;
    }
}

void give_item(sc_world *world, const sc_call *call) { add_items(world, call, 1); }

void take_item(sc_world *world, const sc_call *call) { add_items(world, call, -1); }

// The seller's next line depends on whether the player could pay.
void buy_item(sc_world *world, const sc_call *call) {
    int32_t *coins = &sc_get(world, call->target, bag)->counts[ITEM_COIN];
    sc_say(world, sc_find(world, *coins >= PRICE ? "Sold" : "No credit"), call->target);
    if (*coins < PRICE) return;
    *coins -= PRICE;
    give_item(world, call);
}

static bool drink_potion(sc_world *world, sc_entity user) {
    if (sc_give_health(world, (sc_heal){user, user, POTION_HEALTH}) == 0) return false;
    sc_play_layer(world, user, &(sc_layer_desc){"Drink", .mask = SC_UPPER_BODY});
    return true;
}

// The hero's second weapon is a child of it.
static bool throw_bomb(sc_world *world, sc_entity user) {
    SC_CHILDREN(world, child, user) {
        if (sc_has(world, child, sc_weapon)) return sc_attack(world, child, (sc_vec3){0});
    }
    return false;
}

static void use_item(sc_world *world, sc_entity user, item kind) {
    if ((kind != ITEM_POTION && kind != ITEM_BOMB) || sc_read(world, user, bag)->counts[kind] == 0) return;
    if (kind == ITEM_POTION ? drink_potion(world, user) : throw_bomb(world, user))
        sc_get(world, user, bag)->counts[kind]--;
}

void use_bags(sc_world *world) {
    SC_EACH(world, entity, &bag_type) {
        int32_t player = player_of(world, entity);
        if (sc_pressed(world, player, "bag")) sc_get(world, entity, bag)->open ^= true;
        if (sc_pressed(world, player, "drink")) use_item(world, entity, ITEM_POTION);
        if (sc_pressed(world, player, "throw")) use_item(world, entity, ITEM_BOMB);
    }
    SC_EVENTS(world, chosen, rummage) {
        sc_entity entity = sc_find_player(world, chosen->player);
        if (!sc_has(world, entity, bag)) continue;
        sc_get(world, entity, bag)->open = false;
        use_item(world, entity, chosen->item);
    }
}

void show_bags(const sc_world *world, sc_stage *stage) {
    SC_EACH(world, entity, &bag_type) {
        const struct bag *bag = sc_read(world, entity, bag);
        int32_t player = player_of(world, entity);
        if (!bag->open || !sc_is_local_player(stage, player)) continue;

        sc_begin_menu(stage, &(sc_menu){.title = "Bag", .width = 520, .player = player});
        const char *about = " ";
        sc_begin_grid(stage, ITEM_KINDS, 0);
        for (item kind = 0; kind < ITEM_KINDS; kind++) {
            sc_card card = {.count = bag->counts[kind], .columns = ITEM_KINDS, .frame = kind};
            card.image = card.count ? "items.png" : NULL;
            if (sc_menu_card(stage, &card)) sc_post(stage, rummage, player, kind);
            if (sc_menu_has_focus(stage) && card.count) about = ITEMS[kind].about;
        }
        sc_end_grid(stage);
        sc_menu_text(stage, "%s", about);
        show_name_field(world, stage, player);
        if (sc_menu_button(stage, "Close") || sc_menu_back(stage))
            sc_post(stage, rummage, player, ITEM_KINDS);
    }
}
