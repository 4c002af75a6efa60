// Sound: a humming pillar to walk round, a chirp for each jump, and a drone for music. A game would list
// WAV or Ogg files in .assets; to need none, this one makes its own.
#include <scoria/scoria.h>

#include <string.h>

enum { RATE = 22050 };

// A second of a sine that glides between two pitches, and dies away at the given rate.
static void add_tone(sc_library *library, const char *name, float from, float to, float decay) {
    struct {
        char riff[16];
        uint32_t format[5];
        char data[4];
        uint32_t size;
        int16_t samples[RATE];
    } wav = {.format = {16, 0x10001, RATE, 2 * RATE, 0x100002}, .size = 2 * RATE}; // mono, 16 bits
    memcpy(wav.riff, "RIFF....WAVEfmt ", sizeof wav.riff);
    memcpy(wav.data, "data", sizeof wav.data);
    for (int i = 0; i < RATE; i++) {
        float t = (float)i / RATE;
        wav.samples[i] =
            (int16_t)(8000 * sc_exp(-decay * t) * sc_sin(2 * SC_PI * t * sc_lerp(from, to, t / 2)));
    }
    sc_library_add_file(library, name, &(sc_file){(const uint8_t *)&wav, sizeof wav});
}

static void make_assets(sc_library *library) {
    add_tone(library, "hum.wav", 220, 220, 0);
    add_tone(library, "chirp.wav", 400, 2400, 12);
    add_tone(library, "drone.wav", 55, 55, 0);
    sc_asset box = sc_asset_named(SC_BOX_MESH);
    const sc_node nodes[] = {
        {"Floor", .mesh = box, .position = {0, 0, -0.5f}, .scale = {40, 40, 1}},
        {"Player", .position = {0, 6, 0}, .properties = SC_PROPERTIES({"player", "true"})},
        {"Pillar", .mesh = box, .position = {0, 0, 1.5f}, .scale = {1, 1, 3},
         .properties = SC_PROPERTIES({"sound.file", "hum.wav"}, {"sound.range", "15"})},
    };
    sc_library_add_model(library, "yard",
                         &(sc_model){.nodes = nodes,
                                     .node_count = SC_COUNT(nodes),
                                     .properties = SC_PROPERTIES({"level.music", "drone.wav"})});
}

static void chirp(const sc_world *world, sc_stage *stage) {
    (void)world;
    SC_CUES(stage, jump, sc_jump) {
        sc_play_sound(stage, &(sc_sound_desc){.file = "chirp.wav", .entity = jump->entity, .vary = 0.1f});
    }
}

int main(int argc, char **argv) {
    const sc_game game = {
        .title = "Sound", .level = "yard", .make_assets = make_assets, .presenters = SC_PRESENTERS(chirp)};
    return sc_run(&game, argc, argv);
}
