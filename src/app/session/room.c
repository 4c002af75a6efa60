// Finds a game's relay, and opens or enters a room there.
#include "app/cli/words.h"
#include "app/session/game_files.h"
#include "app/session/online.h"
#include "base/file.h"
#include "base/text.h"
#include "platform/page.h"
#include "platform/relay_link.h"
#include "platform/system.h"

enum { LONGEST_URL = 1024 }; // bytes

#ifdef __EMSCRIPTEN__
char *sc_find_relay(const sc_options *options) {
    (void)options;
    char url[LONGEST_URL];
    sc_page_relay_url(url, sizeof url);
    return *url ? sc_format("%s", url) : NULL;
}
#else
char *sc_find_relay(const sc_options *options) {
    const char *given = options->relay ? options->relay : getenv("SCORIA_RELAY");
    if (given && (*given || options->relay)) return sc_format("%s", given);

    char *folder = sc_assets_folder(), *path = sc_format("%s" SC_RELAY_FILE, folder), *url = NULL;
    sc_bytes text = {0};
    if (sc_file_read(path, LONGEST_URL, &text, &(sc_error){0})) url = sc_copy_first_line((char *)text.items);
    SC_RELEASE(text);
    free(path), free(folder);
    return url;
}
#endif

static void note_room(void *run, const sc_room_code *room) { ((sc_playthrough *)run)->room = *room; }

// Standard output may be a trace.
static void announce_room(void *run, const sc_room_code *room) {
    note_room(run, room);
    fprintf(stderr, "Others can join with --room %s\n", room->text);
    fflush(stderr);
}

sc_transport *sc_open_room(sc_playthrough *run, const sc_room_code *room, sc_error *error) {
    char *url = sc_find_relay(run->options);
    sc_relay_link *link = url ? sc_relay_link_open(url, error) : NULL;
    if (!url) sc_fail(error, "a room is on a relay, and this game was given none; give --relay URL");
    if (url && !link) sc_fail_in(error, "the relay %s", url);
    free(url);
    if (!link) return NULL;
    return sc_relay_enter(&(sc_relay_desc){
        .link = link,
        .room = *room,
        .key = sc_system_random(),
        .clock = sc_clock,
        .entered = *room->text || !run->options->relay ? note_room : announce_room,
        .context = run,
    });
}
