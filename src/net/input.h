// A packed input: what one seat does in one tick, as the bytes that travel. It holds an sc_player_input, and
// what the host has decided about the seat. No bytes at all are an input that does nothing.
//
// A packed input may come from anyone, so every function takes any bytes.
#pragma once

#include "world/input.h"

enum { SC_LARGEST_PACKED_INPUT = 4096 }; // bytes

// Flags.
enum {
    SC_PACKED_HOLDS =
        1 << 0, // it is from devices, which repeat in each tick what is held. A script's does not

    // Only the host sets these.
    SC_PACKED_JOINS = 1 << 1,
    SC_PACKED_LEAVES = 1 << 2,
    SC_PACKED_IDLE = 1 << 3,      // the player has not been heard from, and lets go of everything
    SC_PACKED_HOSTS_OWN = 1 << 4, // its messages are from a player at the host's machine
};

// Which messages a sender may send. None takes a seat, or names another `player` as its sender.
typedef enum sc_trust {
    SC_TRUST_GUEST,  // the game's own, and the engine's that are about no entity
    SC_TRUST_HOST,   // also a request to save or load
    SC_TRUST_SCRIPT, // also events about an entity, such as `damage`
} sc_trust;

// The view angles that a script has set so far. They are set again after a fall or a death. Starts as {0}.
typedef struct sc_script_view {
    uint32_t fields;
    float yaw, pitch;
} sc_script_view;

// Replaces `packed`. `view` is NULL for devices, and is otherwise updated. The world takes a warning for a
// message that will not arrive.
void sc_pack_input(sc_bytes *packed, const sc_player_input *input, sc_script_view *view, sc_world *world,
                   sc_trust trust);

// Replaces the flags that only the host sets.
void sc_set_host_flags(sc_bytes *packed, uint32_t flags);

uint32_t sc_packed_message_bytes(const sc_bytes *packed);
void sc_drop_packed_messages(sc_bytes *packed);

// The likeliest input to follow `last`: the same keys held, with no turn and no message.
void sc_predict_input(sc_bytes *prediction, const sc_bytes *last);

// Makes `packed` do what both would have done, with `earlier` first: for an input that came too late.
void sc_merge_inputs(sc_bytes *packed, const sc_bytes *earlier);

// The command that the input would make of this one.
sc_command sc_command_after(sc_command command, const sc_bytes *packed);

// Sends the request to join or leave that the input carries, if any. Do so for all seats before the rest.
void sc_apply_seat_change(sc_world *world, int32_t player, const sc_bytes *packed);

// Applies the input as that player's, without the messages that it may not send. `scratch` starts as {0}, and
// is the caller's to release.
void sc_apply_packed_input(sc_world *world, int32_t player, const sc_bytes *packed, bool scripted,
                           sc_player_input *scratch);
