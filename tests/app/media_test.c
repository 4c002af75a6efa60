// Images and sounds in each format, paths as Windows users write them, and what `pack` makes of both.
// media/make.py makes the samples: in a sound, each channel in turn has a tone.
#define _XOPEN_SOURCE 700 // NOLINT(bugprone-reserved-identifier)
#include "asset/formats.h"
#include "base/file.h"
#include "base/text.h"
#include "import/pack.h"
#include "program.h"
#include "stage/draw/webp.h"
#include "stage/sound/decoder.h"

#include <math.h>
#include <stb_image.h>
#include <unistd.h>

enum { RATE = 16000, TURN = 1600, PEAK = 16000, MOST_TURNS = 6 };

static const sc_game game = {.title = "Media"};

#define PLAYER "{'name': 'Player', 'extras': {'player': 1}}"
#define RADIO(file) "{'name': 'Radio', 'extras': {'sound.file': '" file "'}}"
#define POSTER(file) "{'name': 'Poster', 'extras': {'sprite.image': '" file "'}}"

static void shell(const char *command) { assert_int_equal(system(command), 0); } // NOLINT(cert-env33-c)

static sc_bytes read_whole(const char *path) {
    sc_bytes contents = {0};
    assert_true(sc_file_read(path, INT32_MAX, &contents, &(sc_error){0}));
    return contents;
}

static double tone_at(uint32_t frame) { return round(PEAK * sin(2 * M_PI * 500 * frame / RATE)); }

// ---- Sounds

static const sc_vec2 STEREO[] = {{1, 0}, {0, 1}};

// Each turn must be the tone with these gains, to within `tolerance` of the peak as a root mean square. The
// file is read in odd pieces, and again after a rewind.
static void assert_turns(sc_bytes contents, const sc_vec2 *gains, uint32_t turns, double tolerance) {
    sc_audio_decoder decoder;
    sc_error error;
    if (!sc_audio_decoder_open(&decoder, &(sc_file){contents.items, contents.count}, &error))
        fail_msg("%s", error.message);
    assert_int_equal(decoder.rate, RATE);
    assert_int_equal(decoder.channels, 2);
    assert_int_equal(decoder.frame_count, turns * TURN);
    for (int pass = 0; pass < 2; pass++) {
        static int16_t samples[(MOST_TURNS + 1) * TURN][2];
        uint32_t count = 0;
        for (uint32_t more = 1; more && count <= turns * TURN; count += more)
            more = sc_audio_decoder_read(&decoder, samples[count], 777);
        assert_int_equal(count, turns * TURN);
        for (uint32_t turn = 0; turn < turns; turn++) {
            double squares = 0;
            for (uint32_t i = turn * TURN; i < (turn + 1) * TURN; i++) {
                squares += pow(samples[i][0] - gains[turn].x * tone_at(i), 2) +
                           pow(samples[i][1] - gains[turn].y * tone_at(i), 2);
            }
            double off = sqrt(squares / TURN) / PEAK;
            if (off > tolerance) fail_msg("pass %d: channel %u is off by %g", pass, turn, off);
        }
        sc_audio_decoder_rewind(&decoder);
    }
    sc_audio_decoder_close(&decoder);
    SC_RELEASE(contents);
}

TEST(flac_is_exact_and_mp3_has_no_padding) {
    assert_turns(read_whole("stereo.flac"), STEREO, 2, 0);
    assert_turns(read_whole("stereo.mp3"), STEREO, 2, 0.05);

    sc_bytes piped = read_whole("stereo.flac");
    memset(piped.items + 22, 0, 4); // its length
    assert_turns(piped, STEREO, 2, 0);
}

static sc_bytes surround_wav(uint16_t channels, uint32_t mask) {
    sc_bytes wav = {0};
    sc_bytes_print(&wav, "RIFF....WAVEfmt ");
    const uint32_t format[] = {40,
                               0xFFFEu | (uint32_t)channels << 16,
                               RATE,
                               RATE * 2u * channels,
                               2u * channels | 16 << 16,
                               22 | 16 << 16,
                               mask,
                               1,
                               0,
                               0,
                               0};
    SC_WRITE(&wav, format);
    sc_bytes_print(&wav, "data....");
    for (uint32_t i = 0; i < (uint32_t)TURN * channels * channels; i++) {
        int16_t sample = (int16_t)(i / channels / TURN == i % channels ? tone_at(i / channels) : 0);
        SC_WRITE(&wav, sample);
    }
    return wav;
}

TEST(every_channel_of_surround_sound_is_heard_on_its_side) {
    const float half = sqrtf(0.5f), front = 1 / (1.5f + 2 * half), side = half * front, low = front / 2;
    const sc_vec2 wav_order[] = {{front, 0}, {0, front}, {side, side}, {low, low}, {side, 0}, {0, side}};
    const sc_vec2 ogg_order[] = {{front, 0}, {side, side}, {0, front}, {side, 0}, {0, side}, {low, low}};
    assert_turns(surround_wav(6, 0), wav_order, 6, 1e-4);
    assert_turns(surround_wav(6, 0x60F), wav_order, 6, 1e-4);
    assert_turns(read_whole("surround.flac"), wav_order, 6, 1e-4);
    assert_turns(read_whole("surround.ogg"), ogg_order, 6, 0.03);
    const sc_vec2 with_subwoofer[] = {{2 / 3.0f, 0}, {0, 2 / 3.0f}, {1 / 3.0f, 1 / 3.0f}};
    assert_turns(surround_wav(3, 0xB), with_subwoofer, 3, 1e-4);
}

TEST(a_sound_that_is_cut_short_gives_a_reason_or_fewer_frames) {
    const char *const files[] = {"stereo.mp3", "stereo.flac", "surround.flac"};
    for (size_t i = 0; i < SC_COUNT(files); i++) {
        sc_bytes contents = read_whole(files[i]);
        for (uint32_t size = 0; size < contents.count * 3 / 4; size += 1 + size / 4) {
            static int16_t samples[MOST_TURNS * TURN * 2];
            sc_audio_decoder decoder;
            sc_error error = {0};
            if (sc_audio_decoder_open(&decoder, &(sc_file){contents.items, size}, &error))
                assert_true(sc_audio_decoder_read(&decoder, samples, MOST_TURNS * TURN) < MOST_TURNS * TURN);
            else
                assert_contains(error.message, "it ");
            sc_audio_decoder_close(&decoder);
        }
        SC_RELEASE(contents);
    }
}

// ---- Images

static void assert_orange(uint8_t *pixels, int alpha, int tolerance) {
    assert_non_null(pixels);
    const int orange[] = {240, 120, 20, alpha};
    for (int i = 0; i < 32 * 16 * 4; i++) assert_true(abs(pixels[i] - orange[i % 4]) <= tolerance);
    free(pixels);
}

static uint8_t *decode_with_stb(const uint8_t *bytes, uint32_t size, sc_media_kind kind) {
    assert_int_equal(sc_media_format_of((sc_file){bytes, size}).kind, kind);
    return stbi_load_from_memory(bytes, (int)size, &(int){0}, &(int){0}, NULL, 4);
}

static void write_textured(const char *path, const char *texture, const char *uri) {
    char *text = sc_format(
        "{'asset': {'version': '2.0'}, 'extensionsRequired': ['EXT_texture_webp'], 'scenes': [{'nodes': [0]}],"
        "'nodes': [{'name': 'Wall', 'mesh': 0}],"
        "'meshes': [{'primitives': [{'attributes': {'POSITION': 0}, 'material': 0}]}],"
        "'accessors': [{'bufferView': 0, 'componentType': 5126, 'count': 3, 'type': 'VEC3'}],"
        "'bufferViews': [{'buffer': 0, 'byteLength': 36}], 'buffers': [{'byteLength': 36, 'uri':"
        "'data:;base64,AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAgD8AAAAA'}],"
        "'materials': [{'name': 'Paint', 'pbrMetallicRoughness': {'baseColorTexture': {'index': 0}}}],"
        "'textures': [%s], 'images': [{'name': 'Coat', 'uri': '%s'}, {'uri': 'unread.png'}]}",
        texture, uri);
    for (char *at = text; (at = strchr(at, '\''));) *at = '"';
    write_text(path, text);
    free(text);
}

#define ONLY_WEBP "{'extensions': {'EXT_texture_webp': {'source': 0}}}"

TEST(a_webp_texture_is_read_with_or_without_a_fallback) {
    const char *const textures[] = {ONLY_WEBP,
                                    "{'source': 1, 'extensions': {'EXT_texture_webp': {'source': 0}}}"};
    for (size_t i = 0; i < SC_COUNT(textures); i++) {
        write_textured("wall.gltf", textures[i], ".\\\\Lossy.WEBP");
        sc_warnings warnings = {0};
        sc_import import = {.library = sc_library_create(), .warnings = &warnings};
        assert_true(sc_import_model(&import, "wall.gltf", &(sc_error){0}).name.hash);
        assert_int_equal(warnings.count, 0);
        const sc_material *paint = sc_library_material(import.library, sc_asset_named("wall.gltf#Paint"));
        assert_orange(sc_webp_decode(sc_library_image(import.library, paint->color_map.image)), 255, 3);
        sc_library_destroy(import.library);
        sc_import_release(&import);
    }
}

// ---- The commands

TEST(what_will_not_play_is_reported_by_its_format) {
    write_text("sign.png", "....ftypavif");
    write_text("voice.mp3", "\xFF\xF1 an ADTS frame");
    write_level("odd.gltf", PLAYER, RADIO("mono.opus"), POSTER("sign.png"),
                "{'name': 'Bell', 'extras': {'timer': 1, 'on.timeout': 'self: play adpcm.wav'}}");
    sc_game talker = game;
    talker.assets = SC_ASSETS("voice.mp3");
    const char *const commands[] = {"info odd.gltf", "check odd.gltf --budget 1",
                                    "pack odd.gltf --web --out odd"};
    for (size_t i = 0; i < SC_COUNT(commands); i++) {
        const char *said = run(&talker, commands[i]).err;
        assert_contains(said, "object \"Radio\": sound.file: mono.opus will not play: its format is Opus");
        assert_contains(said, "object \"Poster\": sprite.image: sign.png will not show: its format is AVIF");
        assert_contains(said, "object \"Bell\": on.timeout: adpcm.wav will not play: its samples are ADPCM");
        assert_contains(said, "voice.mp3 will not play: its format is AAC");
    }
    write_text("coat.ktx2", "\xABKTX 20\xBB");
    write_textured("wall.gltf", "{'extensions': {'KHR_texture_basisu': {'source': 0}}}", "coat.ktx2");
    const char *said = run_well(&game, "info wall.gltf").err;
    assert_contains(said, "Wall");
    assert_contains(said, "its format is KTX2");
}

TEST(paths_from_windows_are_found_and_packed_as_the_disk_spells_them) {
    shell("mkdir -p Été/Deep && cp stereo.mp3 Été/Song.mp3 && cp stereo.flac Été/Step.flac");
    write_level("first.gltf", PLAYER, "{'extras': {'exit.level': 'éTÉ\\\\deep\\\\SECOND.gltf'}}");
    write_level("Été/Deep/Second.gltf", PLAYER, RADIO("..\\\\song.MP3"));
    sc_game walker = game;
    walker.assets = SC_ASSETS("été\\step.flac");
    assert_string_equal(run_well(&walker, "pack first.gltf --web --out paths").err, "");
    run_well(&walker, "pack first.gltf --out paths");
    shell("cd paths/app_media_test.assets/Été && test -f Deep/Second.gltf -a -f Song.mp3 -a -f Step.flac");

    shell("cp stereo.mp3 Été/SONG.mp3");
    assert_refused(&game, "pack first.gltf --out paths",
                   "Été/Deep/../SONG.mp3 and Été/Deep/../Song.mp3 differ only in letter case");
    write_level("exact.gltf", PLAYER, RADIO("été/Song.mp3"));
    assert_string_equal(run_well(&game, "info exact.gltf").err, "");
}

TEST(a_web_pack_holds_only_what_a_page_decodes) {
    write_textured("wall.gltf", ONLY_WEBP, "lossy.webp");
    write_level("hall.gltf", PLAYER, RADIO("stereo.flac"), POSTER("lossless.webp"),
                "{'extras': {'sound.file': 'stereo.mp3', 'exit.level': 'wall.gltf'}}");
    run_well(&game, "pack hall.gltf --web --out site");
    sc_error error;
    sc_bytes file = read_whole("site/game.pack");
    int size;
    char *pack = stbi_zlib_decode_malloc((const char *)file.items, (int)file.count, &size);
    assert_true(sc_file_write("plain.pack", pack, (size_t)size, &error) &&
                sc_unpack("plain.pack", "page", &error));
    free(pack);
    SC_RELEASE(file);

    const char *const sounds[] = {"page/stereo.flac", "page/stereo.mp3"};
    for (size_t i = 0; i < SC_COUNT(sounds); i++) {
        file = read_whole(sounds[i]);
        assert_memory_equal(file.items, "OggS", 4);
        assert_turns(file, STEREO, 2, 0.07);
    }
    file = read_whole("page/lossless.webp");
    assert_orange(decode_with_stb(file.items, file.count, SC_MEDIA_PNG), 128, 0);
    SC_RELEASE(file);

    sc_library *cooked = sc_library_create();
    assert_true(sc_read_cooked(cooked, "page/wall.gltf", "wall.gltf", &error));
    const sc_image *coat = sc_library_image(cooked, sc_asset_named("wall.gltf#Coat"));
    assert_orange(decode_with_stb(coat->encoded, coat->encoded_size, SC_MEDIA_JPEG), 255, 5);
    sc_library_destroy(cooked);
}

static int set_up(void **state) {
    (void)state;
    shell("rm -rf media-files && cp -r '" SOURCE_ROOT "/tests/app/media' media-files");
    return chdir("media-files");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(flac_is_exact_and_mp3_has_no_padding),
        cmocka_unit_test(every_channel_of_surround_sound_is_heard_on_its_side),
        cmocka_unit_test(a_sound_that_is_cut_short_gives_a_reason_or_fewer_frames),
        cmocka_unit_test(a_webp_texture_is_read_with_or_without_a_fallback),
        cmocka_unit_test(what_will_not_play_is_reported_by_its_format),
        cmocka_unit_test(paths_from_windows_are_found_and_packed_as_the_disk_spells_them),
        cmocka_unit_test(a_web_pack_holds_only_what_a_page_decodes),
    };
    return cmocka_run_group_tests(tests, set_up, NULL);
}
