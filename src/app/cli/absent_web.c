// Stand-ins for the desktop-only features in a web build: scripts, threads, UDP, the replay viewer and
// screenshots.
#include "app/input/script.h"
#include "app/session/net_thread.h"
#include "app/session/replay.h"
#include "platform/udp.h"
#include "stage/driver.h"

static bool refuse(const char *what, sc_error *error) {
    return sc_fail(error, "%s: this takes the desktop program", what);
}

sc_script *sc_script_read(const char *path, sc_world *world, const sc_action_map *map, sc_error *error) {
    (void)world, (void)map;
    refuse(path, error);
    return NULL;
}

void sc_script_destroy(sc_script *script) { (void)script; }
void sc_script_take_input(sc_script *script, sc_world *world, sc_tick_input *inputs) {
    (void)script, (void)world, (void)inputs;
}

void sc_script_take_own_input(sc_script *script, sc_world *world, uint32_t tick, const int32_t *players,
                              uint32_t count, sc_tick_input *inputs) {
    (void)script, (void)world, (void)tick, (void)players, (void)count, (void)inputs;
}

sc_net_thread *sc_net_thread_start(sc_net *net) { return (void)net, NULL; }
void sc_net_thread_stop(sc_net_thread *thread) { (void)thread; }

sc_transport *sc_udp_open(const char *address, bool hosts, sc_error *error) {
    (void)hosts;
    refuse(address, error);
    return NULL;
}

void sc_udp_own_addresses(char *text, size_t size) { memset(text, 0, size); }

bool sc_watch_replay(sc_replay_run *playback, sc_error *error) {
    return refuse(playback->options->file, error);
}

bool sc_stage_save_screenshot(sc_stage *stage, const char *path, sc_error *error) {
    (void)stage;
    return refuse(path, error);
}
