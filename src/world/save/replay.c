#include "base/delta.h"
#include "world/input.h"
#include "world/save/fields.h"
#include "world/save/recording.h"
#include "world/save/recording_format.h"
#include "world/save/sanitize.h"
#include "world/save/saved_state.h"

// A keyframe is a save or a cut, from which the replay can go on.
typedef struct keyframe {
    uint32_t position;
    sc_origin origin;
    sc_reader cut;   // the saved state of the last cut
    sc_reader state; // whole, or a delta from that
    bool is_delta;
    sc_reader rest;
} keyframe;

struct sc_replay {
    sc_replay_desc desc;
    sc_bytes file;
    SC_ARRAY(keyframe) keyframes;
    uint32_t length;
    const char *release; // of the engine that recorded it

    sc_world *world;
    sc_origin origin; // of that world
    sc_reader rest, cut;
    sc_bytes decoded; // the saved state that a delta gave
    uint32_t position;

    uint32_t agreed_at; // the last position at which the state was known to be right
    bool out_of_sync;   // the last hash differed
    bool has_diverged;
    sc_divergence divergence;
    sc_bytes fields;
};

static bool next_entry(sc_reader *in, uint8_t *kind, sc_reader *entry) {
    if (!in->left) return false;
    SC_READ(in, *kind);
    *entry = sc_read_section(in);
    return !in->failed;
}

static bool fail_as_damaged(const sc_replay *replay, sc_error *error) {
    return sc_fail(error, "%s: the recording is damaged: it makes no sense after tick %u", replay->desc.path,
                   replay->position);
}

static bool find_keyframes(sc_replay *replay, sc_reader in) {
    sc_origin origin = {0};
    sc_reader entry, cut = {0};
    for (uint8_t kind; next_entry(&in, &kind, &entry);) {
        if (kind == SC_ENTRY_CUT) origin = sc_read_origin(&entry, &replay->release);
        if (!origin.level || entry.failed) return false;
        if (kind == SC_ENTRY_TICK) replay->length++;
        if (kind == SC_ENTRY_CUT) cut = entry;
        if (kind != SC_ENTRY_CUT && kind != SC_ENTRY_SAVE && kind != SC_ENTRY_DELTA) continue;
        SC_PUSH(replay->keyframes,
                (keyframe){replay->length, origin, cut, entry, kind == SC_ENTRY_DELTA, in});
    }
    return !in.failed && origin.level;
}

static bool same_origin(const sc_origin *a, const sc_origin *b) {
    return strcmp(a->game, b->game) == 0 && strcmp(a->level, b->level) == 0 &&
           strcmp(a->options, b->options) == 0;
}

// The saved state that a delta stands for. It lasts until the next call, and has failed if the delta is
// damaged.
static sc_reader decode(sc_replay *replay, sc_reader delta) {
    bool decoded = sc_delta_decode(replay->cut, delta, &replay->decoded);
    return (sc_reader){replay->decoded.items, replay->decoded.count, !decoded};
}

static bool resume_from(sc_replay *replay, sc_origin origin, sc_reader state, sc_error *error) {
    if (!replay->world || !same_origin(&origin, &replay->origin)) {
        sc_world *world = replay->desc.open_world(replay->desc.context, &origin, error);
        if (!world) return sc_fail_in(error, "%s", replay->desc.path);
        replay->world = world;
        replay->origin = origin;
    }
    replay->out_of_sync = false;
    replay->agreed_at = replay->position;
    return sc_restore_saved_state(state, replay->world) || fail_as_damaged(replay, error);
}

static void check_hash(sc_replay *replay, sc_reader *entry) {
    uint64_t recorded;
    SC_READ(entry, recorded);
    replay->out_of_sync = recorded != sc_world_hash(replay->world);
    if (!replay->out_of_sync) replay->agreed_at = replay->position;
    if (!replay->out_of_sync || replay->has_diverged) return;
    replay->has_diverged = true;
    replay->divergence = (sc_divergence){.after = replay->agreed_at, .by = replay->position};
}

// After a wrong hash, notes which fields differ from the recorded save, and goes on from that save. If only a
// store differs, no field does yet, and a later save may tell more.
static bool catch_up(sc_replay *replay, sc_reader state, sc_error *error) {
    if (!replay->out_of_sync) return true;
    if (replay->fields.count == 0) {
        if (!sc_compare_saved_state(state, replay->world, &replay->fields))
            return fail_as_damaged(replay, error);
        replay->divergence.compared = replay->position;
        replay->divergence.fields = replay->fields.count ? (const char *)replay->fields.items : "";
    }
    return resume_from(replay, replay->origin, state, error);
}

static void read_message(sc_world *world, sc_reader *entry, sc_player_input *input) {
    const sc_type *type = sc_type_tagged(sc_world_events(world), sc_read_text(entry));
    if (!type) return;
    void *event = sc_allocate(1, type->size);
    sc_set_defaults(world, type, event);
    sc_read_fields(entry, &(sc_entity_keys){.world = world}, type, event);
    sc_sanitize_value(world, type, event);
    sc_input_add_message(input, type, event);
    free(event);
}

static void play_input(sc_world *world, sc_entry_kind kind, sc_reader *entry) {
    sc_player_input input = {0};
    if (kind == SC_ENTRY_COMMAND) {
        input.fields = SC_INPUT_WHOLE_COMMAND;
        SC_READ(entry, input.player);
        SC_READ(entry, input.command);
    } else if (kind == SC_ENTRY_CONTROL) {
        float value;
        SC_READ(entry, input.player);
        SC_READ(entry, value);
        sc_input_set_control(&input, sc_read_text(entry), value);
    } else {
        read_message(world, entry, &input);
    }
    sc_apply_input(world, &input);
    sc_player_input_release(&input);
}

static bool play_entry(sc_replay *replay, uint8_t kind, sc_reader entry, sc_error *error) {
    switch (kind) {
    case SC_ENTRY_COMMAND:
    case SC_ENTRY_CONTROL:
    case SC_ENTRY_MESSAGE: play_input(replay->world, kind, &entry); break;
    case SC_ENTRY_HASH: check_hash(replay, &entry); break;
    case SC_ENTRY_SAVE: return catch_up(replay, entry, error);
    case SC_ENTRY_DELTA: return !replay->out_of_sync || catch_up(replay, decode(replay, entry), error);
    case SC_ENTRY_TICK:
        sc_tick(replay->world);
        replay->position++;
        break;
    case SC_ENTRY_CUT: {
        sc_origin origin = sc_read_origin(&entry, &replay->release);
        replay->cut = entry;
        return resume_from(replay, origin, entry, error);
    }
    default: break;
    }
    return !entry.failed || fail_as_damaged(replay, error);
}

// Plays entries up to the first that belongs to a tick after `position`.
static bool play_until(sc_replay *replay, uint32_t position, sc_error *error) {
    uint8_t kind;
    for (sc_reader entry, rest = replay->rest; next_entry(&rest, &kind, &entry); replay->rest = rest) {
        if (replay->position >= position && kind <= SC_ENTRY_TICK) break;
        if (!play_entry(replay, kind, entry, error)) return false;
    }
    return true;
}

bool sc_replay_step(sc_replay *replay, sc_error *error) {
    return play_until(replay, replay->position + 1, error);
}

bool sc_replay_seek(sc_replay *replay, uint32_t position, sc_error *error) {
    const keyframe *mark = &SC_LAST(replay->keyframes);
    while (mark->position > position) mark--;
    if (!replay->world || position < replay->position || mark->position > replay->position) {
        replay->position = mark->position;
        replay->rest = mark->rest;
        replay->cut = mark->cut;
        sc_reader state = mark->is_delta ? decode(replay, mark->state) : mark->state;
        if (!resume_from(replay, mark->origin, state, error)) return false;
    }
    return play_until(replay, position, error);
}

static bool begin(sc_replay *replay, sc_error *error) {
    const char *path = replay->desc.path;
    sc_reader entries;
    if (!sc_read_container(SC_RECORDING_FORMAT, path, &replay->file, &entries, error)) return false;
    bool is_unfinished = sc_join_chunks(SC_RECORDING_FORMAT, &replay->file, &entries);
    if (!find_keyframes(replay, entries)) return fail_as_damaged(replay, error);
    if (!sc_replay_seek(replay, 0, error)) return false;

    sc_warnings *warnings = sc_world_warnings(replay->world);
    if (is_unfinished) {
        sc_warn(warnings, "recording", "", "%s was never finished, and breaks off after %u ticks", path,
                replay->length);
    }
    if (strcmp(replay->release, sc_version()) != 0) {
        sc_warn(
            warnings, "recording", "",
            "%s was recorded with Scoria %.40s, and this is %s: it may play differently between its saves",
            path, replay->release, sc_version());
    }
    return true;
}

sc_replay *sc_replay_open(const sc_replay_desc *desc, sc_error *error) {
    sc_replay *replay = SC_NEW(sc_replay, 1);
    replay->desc = *desc;
    replay->desc.path = sc_format("%s", desc->path);
    if (begin(replay, error)) return replay;
    sc_replay_close(replay);
    return NULL;
}

void sc_replay_close(sc_replay *replay) {
    if (!replay) return;
    free((char *)replay->desc.path);
    SC_RELEASE(replay->file);
    SC_RELEASE(replay->keyframes);
    SC_RELEASE(replay->fields);
    SC_RELEASE(replay->decoded);
    free(replay);
}

sc_world *sc_replay_world(const sc_replay *replay) { return replay->world; }
uint32_t sc_replay_length(const sc_replay *replay) { return replay->length; }
uint32_t sc_replay_position(const sc_replay *replay) { return replay->position; }

const sc_divergence *sc_replay_divergence(const sc_replay *replay) {
    return replay->has_diverged ? &replay->divergence : NULL;
}
