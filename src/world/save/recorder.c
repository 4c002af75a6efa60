#include "world/input.h"
#include "world/save/fields.h"
#include "world/save/recording.h"
#include "world/save/recording_format.h"
#include "world/save/saved_state.h"

enum { TICKS_PER_HASH = SC_TICKS_PER_SECOND, TICKS_PER_SAVE = 10 * TICKS_PER_HASH };

struct sc_recorder {
    sc_bytes entries;
    uint32_t ticks, saved_at;
    uint32_t entries_kept; // how many of their bytes are in the file
    size_t file_size;
    SC_ARRAY(sc_seat) seats; // as last recorded
    uint64_t first_message;  // the serial of the first event not yet accounted for
};

sc_recorder *sc_recorder_create(void) { return SC_NEW(sc_recorder, 1); }

void sc_recorder_destroy(sc_recorder *recorder) {
    if (!recorder) return;
    SC_RELEASE(recorder->entries);
    SC_RELEASE(recorder->seats);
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

static void add_save(sc_bytes *out, const sc_world *world) {
    uint32_t section = begin_entry(out, SC_ENTRY_SAVE);
    sc_write_saved_state(out, world);
    sc_end_section(out, section);
}

void sc_recorder_cut(sc_recorder *recorder, const sc_world *world, const sc_origin *origin) {
    uint32_t section = begin_entry(&recorder->entries, SC_ENTRY_CUT);
    sc_write_origin(&recorder->entries, origin);
    sc_write_saved_state(&recorder->entries, world);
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
    SC_ASSERT(recorder->entries.count, "call sc_recorder_cut before the first tick");
    record_commands(recorder, world);
    sc_visit_events_between(world, recorder->first_message, world->clock.serial, record_message,
                            &(message_job){&recorder->entries, {.world = world}});
    add_entry(&recorder->entries, SC_ENTRY_TICK, NULL, 0);

    sc_tick(world);
    recorder->first_message = world->clock.serial;
    recorder->ticks++;
    if (recorder->ticks % TICKS_PER_HASH == 0) add_hash(&recorder->entries, world);
    if (recorder->ticks % TICKS_PER_SAVE == 0) {
        add_save(&recorder->entries, world);
        recorder->saved_at = recorder->ticks;
    }
}

bool sc_recorder_write(sc_recorder *recorder, const sc_world *world, const char *path, sc_error *error) {
    SC_ASSERT(recorder->entries.count, "call sc_recorder_cut first");
    uint32_t size = recorder->entries.count;
    if (recorder->saved_at != recorder->ticks) { // so that the last ticks can be verified too
        add_hash(&recorder->entries, world);
        add_save(&recorder->entries, world);
    }
    bool written = sc_write_container(SC_RECORDING_FORMAT, path, &recorder->entries, error);
    recorder->file_size = SC_CONTAINER_BYTES + recorder->entries.count;
    recorder->entries.count = recorder->entries_kept = size;
    return written;
}

bool sc_recorder_keep_up(sc_recorder *recorder, const char *path, sc_error *error) {
    if (recorder->ticks % TICKS_PER_HASH != 0) return true;
    const sc_bytes news = {.items = recorder->entries.items + recorder->entries_kept,
                           .count = recorder->entries.count - recorder->entries_kept};
    recorder->entries_kept = recorder->entries.count;
    return sc_append_container(SC_RECORDING_FORMAT, path, &news, &recorder->file_size, error);
}
