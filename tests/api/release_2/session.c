// Sessions and saves in memory: a game is loaded, played across levels and saved, with no window.
#include "checks.h"

#include <stdio.h>

static void write_level(const char *path, const char *sketch) {
    FILE *file = fopen(path, "w");
    CHECK(file && fputs(sketch, file) >= 0 && fclose(file) == 0);
}

// The description dies with this call, so the session must have copied it.
static sc_session *open_game(const char *title, sc_session_desc desc, sc_error *error) {
    const sc_game game = {.title = title, .level = "session-hall.txt"};
    return sc_session_open(&game, &desc, error);
}

static void play(sc_session *session, int ticks) {
    for (int i = 0; i < ticks; i++) {
        CHECK(sc_session_change_level(session, &(sc_error){0}));
        sc_world *world = sc_session_world(session);
        sc_set_command(world, 1, (sc_command){.move = {0.3f, 1}});
        sc_tick(world);
    }
}

static void use_level_changes(sc_session *session) {
    sc_error error;
    sc_world *hall = sc_session_world(session);
    sc_set_progress(hall, "keys", 2);
    sc_change_level(hall, &(sc_level_change){.level = "session-nowhere.txt"});
    CHECK(!sc_session_change_level(session, &error) && strstr(error.message, "session-nowhere.txt"));
    CHECK(sc_session_change_level(session, &error) && sc_session_world(session) == hall);

    sc_change_level(hall, &(sc_level_change){.level = "session-vault.txt"});
    play(session, 10);
    sc_world *vault = sc_session_world(session);
    CHECK(sc_exists(vault, sc_find(vault, "Crate")) && sc_progress_of(vault, "keys") == 2);
    CHECK(strstr(sc_session_origin(session).level, "session-vault.txt"));
}

static sc_save *send(const sc_save *save) {
    size_t size;
    const void *bytes = sc_save_bytes(save, &size);
    sc_error error;
    CHECK(!sc_save_open_bytes(bytes, size - 1, &error) && strstr(error.message, "cut short"));
    CHECK(!sc_save_open_bytes(NULL, 0, &error));
    return sc_save_open_bytes(bytes, size, &error);
}

static void check_file_has_the_same_bytes(const sc_session *session, const sc_save *save) {
    sc_error error;
    CHECK(sc_save_write(sc_session_world(session), sc_save_origin(save), "session.save", &error));
    sc_save *from_file = sc_save_open("session.save", &error);
    CHECK(from_file);
    size_t size, file_size;
    const void *bytes = sc_save_bytes(save, &size), *file_bytes = sc_save_bytes(from_file, &file_size);
    CHECK(size == file_size && memcmp(bytes, file_bytes, size) == 0);
    sc_save_close(from_file);
}

static void use_saves(sc_session *session) {
    sc_error error;
    const sc_origin origin = sc_session_origin(session);
    sc_save *save = sc_save_capture(sc_session_world(session), &origin, &error), *received = send(save);
    check_file_has_the_same_bytes(session, save);
    sc_save_close(save);

    CHECK(!open_game("Other", (sc_session_desc){.save = received}, &error) &&
          strstr(error.message, "Vaults"));
    sc_session *peer = open_game("Vaults", (sc_session_desc){.save = received, .threads = 2}, &error);
    sc_save_close(received);
    CHECK(peer);
    play(session, 30);
    play(peer, 30);
    CHECK(sc_world_hash(sc_session_world(peer)) == sc_world_hash(sc_session_world(session)));
    sc_session_close(peer);
}

void use_sessions(void) {
    write_level("session-hall.txt", "....\n.P..\n....\n");
    write_level("session-vault.txt", "....\n.PC.\n....\n");
    sc_error error;
    CHECK(!open_game("Vaults", (sc_session_desc){.level = "session-nowhere.glb"}, &error));
    CHECK(strstr(error.message, "session-nowhere.glb"));

    const sc_vec3 feet = {0.5f, 0.25f, 7};
    sc_session *session = open_game("Vaults", (sc_session_desc){.spawn = &feet}, &error);
    CHECK(session);
    sc_world *world = sc_session_world(session);
    CHECK(sc_pose_of(world, sc_find_player(world, 1)).position.z >= feet.z);
    use_level_changes(session);
    use_saves(session);
    sc_session_close(session);
    sc_session_close(NULL);
}
