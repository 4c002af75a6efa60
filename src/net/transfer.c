// A transfer is u32 tick, u64 fingerprint of the level, and a delta (delta.h) of the serialised state.
#include "net/transfer.h"

#include "base/delta.h"
#include "net/wire.h"
#include "world/save/saved_state.h"
#include "world/serialize.h"

enum { MOST_LINES = 12 };                   // of a report
static const uint32_t LAST_TICK = 1u << 31; // a year of play, so that no sum of ticks overflows

void sc_write_transfer(sc_bytes *out, const sc_world *world) {
    const uint32_t tick = sc_now(world);
    const uint64_t fingerprint = sc_level_fingerprint(world);
    SC_WRITE(out, tick);
    SC_WRITE(out, fingerprint);

    sc_bytes state = {0};
    sc_delta_encoder encoder = {0};
    sc_serialize_world(world, &state);
    sc_delta_set_reference(&encoder, world->start.items, world->start.count);
    sc_delta_encode(&encoder, &state, out);
    sc_delta_encoder_release(&encoder);
    SC_RELEASE(state);
}

uint32_t sc_transfer_tick(sc_reader in) {
    uint32_t tick;
    SC_READ(&in, tick);
    return tick;
}

bool sc_restore_transfer(sc_reader in, sc_world *world, sc_error *error) {
    uint32_t tick;
    uint64_t fingerprint;
    SC_READ(&in, tick);
    SC_READ(&in, fingerprint);
    if (!in.failed && fingerprint != sc_level_fingerprint(world))
        return sc_fail(error, "the host has another version of this level or of the game's models");

    sc_bytes state = {0};
    sc_snapshot *fallback = sc_snapshot_create();
    sc_snapshot_take(fallback, world);
    bool restored = !in.failed && tick < LAST_TICK &&
                    sc_delta_decode(sc_reader_of(&world->start), in, &state) &&
                    sc_restore_exactly(sc_reader_of(&state), world) && sc_now(world) == tick;
    if (!restored) sc_snapshot_restore(fallback, world);
    sc_snapshot_destroy(fallback);
    SC_RELEASE(state);
    return restored || sc_fail(error, "the host has sent a state that makes no sense");
}

// Names in the lines may be the host's, so they are made printable.
void sc_describe_divergence(sc_bytes *text, const sc_bytes *keyframe, const sc_world *world) {
    sc_bytes lines = {0};
    sc_compare_saved_state(sc_reader_of(keyframe), world, &lines);
    SC_PUSH(lines, '\0');
    char *line = (char *)lines.items;
    if (!*line) sc_bytes_print(text, "\n  no field: only the engine's inner state");
    for (int count = 0; *line && count < MOST_LINES; count++) {
        char *end = line + strcspn(line, "\n"), *next = *end ? end + 1 : end, printable[200];
        *end = '\0';
        sc_copy_peer_text(printable, sizeof printable, line);
        sc_bytes_print(text, "\n  %s", printable);
        line = next;
    }
    if (*line) sc_bytes_print(text, "\n  and more");
    SC_RELEASE(lines);
}
