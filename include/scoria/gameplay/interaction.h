// What a player looks at and uses: buttons, items to carry, and sockets to put them in.
//
//     const sc_hands *hands = sc_read(world, player, sc_hands);
//     if (hands->can_use) show_prompt(sc_name_of(world, hands->focus));
#pragma once

#include <scoria/world.h>

// Every player is given these.
typedef struct sc_hands {
    float reach;     // metres from the eye
    bool nearest;    // for games seen from above: attend to the nearest thing, not the one looked at
    sc_entity focus; // the usable, item or socket within reach and not behind a wall, or none
    bool can_use;    // whether `use` would do anything now
    sc_entity item;  // what is carried, or none
} sc_hands;
SC_DECLARE_TYPE(sc_hands);

// A button, a lever or anything else that sends sc_use.
typedef struct sc_usable {
    sc_name prompt;
    bool once;
    float cooldown; // seconds
    bool locked;
    uint32_t cooldown_left; // ticks
} sc_usable;
SC_DECLARE_TYPE(sc_usable);

// Using it takes it, if the hands are empty.
typedef struct sc_item {
    sc_name kind;
    sc_entity holder; // a carrier or a socket, or none
} sc_item;
SC_DECLARE_TYPE(sc_item);

// Using it puts the carried item in, for good.
typedef struct sc_socket {
    sc_name takes; // a kind of item, or a pattern
    sc_entity item;
} sc_socket;
SC_DECLARE_TYPE(sc_socket);

// Whether using the thing would do anything, and using it. Neither asks how far away it is.
bool sc_can_use(const sc_world *world, sc_entity user, sc_entity thing);
bool sc_interact(sc_world *world, sc_entity user, sc_entity thing);

// Puts down what the user carries.
void sc_put_down(sc_world *world, sc_entity user);

// ---- Events, in which `other` is the user

// A usable is used.
typedef struct sc_use {
    sc_entity entity, other;
} sc_use;
SC_DECLARE_TYPE(sc_use);

// An item is taken.
typedef struct sc_take {
    sc_entity entity, other;
} sc_take;
SC_DECLARE_TYPE(sc_take);

// An item is put down.
typedef struct sc_drop {
    sc_entity entity, other;
} sc_drop;
SC_DECLARE_TYPE(sc_drop);

// An item is put in a socket, which is the `entity`.
typedef struct sc_fill {
    sc_entity entity, other, item;
} sc_fill;
SC_DECLARE_TYPE(sc_fill);
