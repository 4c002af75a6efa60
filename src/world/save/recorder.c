#include "base/delta.h"
#include "world/input.h"
#include "world/save/fields.h"
#include "world/save/recording.h"
#include "world/save/recording_format.h"
#include "world/save/saved_state.h"

enum { TICKS_PER_HASH = SC_TICKS_PER_SECOND, TICKS_PER_SAVE = 10 * TICKS_PER_HASH };

struct sc_recorder {
    sc_bytes entries; // that are not in the file yet
    size_t file_size; // 0 until the file is written
    uint32_t ticks, saved_at;
    sc_delta_encoder last_cut;
    sc_bytes state;          // scratch
    SC_ARRAY(sc_seat) seats; // as last recorded
    uint64_t first_message;  // the serial of the first event not yet accounted for
};

sc_recorder *sc_recorder_create(void) { return SC_NEW(sc_recorder, 1); }

void sc_recorder_destroy(sc_recorder *recorder) {
    if (!recorder) return;
    SC_RELEASE(recorder->entries);
    SC_RELEASE(recorder->seats);
    SC_RELEASE(recorder->state);
    sc_delta_encoder_release(&recorder->last_cut);
    free(recorder);
}

static uint32_t begin_entry(sc_bytes *out, sc_entry_kind kind) {
    SC_PUSH(*out, (uint8_t)kind);
    return sc_begin_section(out);
}

static void add_entry(sc_bytes *out, sc_entry_kind kind, const void *data, size_t size) {
    uint32_t section = begin_entry(out, kind);
    sc_bytes_write(out, data, size);
    sc_end_section(out, section);
}

static void add_hash(sc_bytes *out, const sc_world *world) {
    uint64_t hash = sc_world_hash(world);
    add_entry(out, SC_ENTRY_HASH, &hash, sizeof hash);
}

static void add_save(sc_recorder *recorder, sc_bytes *out, const sc_world *world) {
    recorder->state.count = 0;
    sc_write_keyframe(&recorder->state, world);
    uint32_t section = begin_entry(out, SC_ENTRY_DELTA);
    sc_delta_encode(&recorder->last_cut, &recorder->state, out);
    sc_end_section(out, section);
}

void sc_recorder_cut(sc_recorder *recorder, const sc_world *world, const sc_origin *origin) {
    uint32_t section = begin_entry(&recorder->entries, SC_ENTRY_CUT);
    sc_write_origin(&recorder->entries, origin);
    recorder->state.count = 0;
    sc_write_keyframe(&recorder->state, world);
    sc_bytes_write(&recorder->entries, recorder->state.items, recorder->state.count);
    sc_delta_set_reference(&recorder->last_cut, recorder->state.items, recorder->state.count);
    sc_end_section(&recorder->entries, section);
    recorder->saved_at = recorder->ticks;
    recorder->seats.count = 0;
    recorder->first_message = world->clock.serial;
}

static void record_commands(sc_recorder *recorder, const sc_world *world) {
    const sc_commands commands = sc_commands_in(world);
    const sc_seat *seats = sc_list_items(world, commands.seats);
    SC_EXTEND(recorder->seats, commands.seats.count);
    for (uint32_t i = 0; i < commands.seats.count; i++) {
        if (memcmp(&seats[i], &recorder->seats.items[i], sizeof seats[i]) == 0) continue;
        recorder->seats.items[i] = seats[i];
        add_entry(&recorder->entries, SC_ENTRY_COMMAND, &seats[i], sizeof seats[i]);
    }

    const sc_control_state *buttons = sc_list_items(world, commands.buttons);
    for (uint32_t i = 0; i < commands.buttons.count; i++) {
        // A cut may have caught a button that was set and then set back before this tick.
        if (buttons[i].value == buttons[i].before && recorder->saved_at != recorder->ticks) continue;
        uint32_t section = begin_entry(&recorder->entries, SC_ENTRY_CONTROL);
        SC_WRITE(&recorder->entries, buttons[i].player);
        SC_WRITE(&recorder->entries, buttons[i].value);
        sc_write_text(&recorder->entries, sc_text(world, buttons[i].action));
        sc_end_section(&recorder->entries, section);
    }
}

typedef struct message_job {
    sc_bytes *out;
    sc_entity_keys handles;
} message_job;

static void record_message(void *context, const sc_any_event *event) {
    const message_job *job = context;
    uint32_t section = begin_entry(job->out, SC_ENTRY_MESSAGE);
    sc_write_text(job->out, event->type->tag);
    sc_write_fields(job->out, &job->handles, event->type, event->value);
    sc_end_section(job->out, section);
}

void sc_recorder_tick(sc_recorder *recorder, sc_world *world) {
    SC_ASSERT(recorder->state.count, "call sc_recorder_cut before the first tick");
    record_commands(recorder, world);
    sc_visit_events_between(world, recorder->first_message, world->clock.serial, record_message,
                            &(message_job){&recorder->entries, {.world = world}});
    add_entry(&recorder->entries, SC_ENTRY_TICK, NULL, 0);

    sc_tick(world);
    recorder->first_message = world->clock.serial;
    recorder->ticks++;
    if (recorder->ticks % TICKS_PER_HASH == 0) add_hash(&recorder->entries, world);
    if (recorder->ticks % TICKS_PER_SAVE == 0) {
        add_save(recorder, &recorder->entries, world);
        recorder->saved_at = recorder->ticks;
    }
}

// The recorder forgets what it has written, so that its memory does not grow.
static bool read_back(const sc_recorder *recorder, const char *path, sc_bytes *entries, sc_error *error) {
    if (!recorder->file_size) return true;
    sc_bytes file = {0};
    sc_reader written;
    bool is_intact = sc_read_container(SC_RECORDING_FORMAT, path, &file, &written, error) &&
                     (file.count == recorder->file_size ||
                      sc_fail(error, "%s: another program has changed the recording", path));
    if (is_intact) {
        sc_join_chunks(SC_RECORDING_FORMAT, &file, &written);
        sc_bytes_write(entries, written.next, written.left);
    }
    SC_RELEASE(file);
    return is_intact;
}

bool sc_recorder_write(sc_recorder *recorder, const sc_world *world, const char *path, sc_error *error) {
    SC_ASSERT(recorder->state.count, "call sc_recorder_cut first");
    sc_bytes all = {0};
    if (!read_back(recorder, path, &all, error)) return false;
    sc_bytes_write(&all, recorder->entries.items, recorder->entries.count);
    if (recorder->saved_at != recorder->ticks) { // so that the last ticks can be verified too
        add_hash(&all, world);
        add_save(recorder, &all, world);
    }
    bool written = sc_write_container(SC_RECORDING_FORMAT, path, &all, error);
    if (written) {
        recorder->file_size = SC_CONTAINER_BYTES + all.count;
        recorder->entries.count = 0;
    }
    SC_RELEASE(all);
    return written;
}

bool sc_recorder_keep_up(sc_recorder *recorder, const char *path, sc_error *error) {
    if (recorder->ticks % TICKS_PER_HASH != 0) return true;
    bool written =
        sc_append_container(SC_RECORDING_FORMAT, path, &recorder->entries, &recorder->file_size, error);
    recorder->entries.count = 0;
    return written;
}
