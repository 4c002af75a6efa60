// Bounced light: keeps a field of probes in step with a world, in small steps of work. It needs no GPU.
//
//     sc_bounce bounce = {0};
//     sc_bounce_read_world(&bounce, &(sc_bounce_input){.world = world, .meshes_changed = true});
//     while (sc_bounce_step(&bounce, camera)) continue;
//
// A *refresh* is the work that follows a change. It starts at the bricks round what changed, and spreads to
// their neighbours for as long as the light comes out different.
#pragma once

#include "base/bytes.h"
#include "base/thread_pool.h"
#include "stage/light/transport.h"

enum {
    SC_FADE_STEPS = 6, // in which the GPU's copy of a brick takes on new light
    SC_MOST_LIGHT_THREADS = 8,
};

// A mesh, a lamp or the sky, as it was when the probes were last refreshed.
typedef struct sc_light_cause {
    uint64_t hash;
    sc_bounds bounds; // within which a change to it is looked for first
    uint64_t is_mesh;
} sc_light_cause;

typedef SC_ARRAY(sc_light_cause) sc_light_causes;

typedef enum sc_bounce_phase {
    SC_BOUNCE_IDLE,
    SC_BOUNCE_PREPARING,
    SC_BOUNCE_PLACING,
    SC_BOUNCE_SCATTERING,
    SC_BOUNCE_TRACING,
    SC_BOUNCE_SWEEPING,
} sc_bounce_phase;

// Starts as {0}.
typedef struct sc_bounce {
    sc_light_scene scene;
    sc_probe_field field;
    sc_light_transport transport;
    sc_feelers feelers;
    sc_pool *pool;

    sc_light_causes causes;
    uint64_t images; // a hash of the library's images; 0 if they cannot have changed, as in a pack
    bool has_world;
    sc_placed_lamps lamps_last_seen;

    sc_bounce_phase phase;
    uint32_t refresh, sweep; // both count from 1
    uint32_t brick, layer;   // where the phase has got to
    uint32_t sweeps_left;
    float sweep_change;
    uint32_t bricks_traced; // in this refresh
    bool is_first;          // refresh of this world
    bool is_worth_saving;   // the first refresh has traced bricks
} sc_bounce;

void sc_bounce_release(sc_bounce *bounce);

// Lets go of the world and its library. The probes stay, since the next world may be much the same.
void sc_bounce_forget_world(sc_bounce *bounce);

typedef struct sc_bounce_input {
    const sc_world *world;
    const sc_words *fixed; // see sc_light_scene_read_meshes
    bool daylight;
    bool meshes_changed;
    bool is_hasty; // takes a lamp's new brightness at once. Otherwise it must be seen twice, unlike a flicker
} sc_bounce_input;

// Starts a refresh if the world differs from what the probes show. Call it only while the phase is idle.
void sc_bounce_read_world(sc_bounce *bounce, const sc_bounce_input *input);

// Does a millisecond or so of work, nearest to `focus` first. Returns false if there is none.
bool sc_bounce_step(sc_bounce *bounce, sc_vec3 focus);

// How far the first refresh of a world has come, from 0 to 1.
float sc_bounce_progress(const sc_bounce *bounce);

// ---- file.c

// A file that is `final` goes with images that cannot change.
bool sc_bounce_save(const sc_bounce *bounce, bool final, sc_bytes *file, sc_error *error);

// Replaces the probes, before the first sc_bounce_read_world of a world. That call finds what has changed
// since the file was made, so a stale file does no harm.
bool sc_bounce_load(sc_bounce *bounce, const sc_bytes *file, sc_error *error);

// Works out the light of a world as it stands, and saves it as final.
bool sc_bake_light(const sc_world *world, sc_bytes *file, sc_error *error);
