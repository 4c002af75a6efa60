// Sound, rendered to memory by OpenAL's loopback device and measured.
#include "base/file.h"
#include "stage/sound/mixer.h"
#include "stage/sound/sound.h"
#include "stage/studio.h"

#include <scoria/gameplay.h>
#include <scoria/level.h>

enum { RATE = SC_LOOPBACK_RATE, FRAME = RATE / 60, LEFT = 0, RIGHT = 1, MOST_FRAMES = 120 };

static float heard[MOST_FRAMES * FRAME][2];
static size_t heard_count;

// A sine at half of full scale, as a WAV file with a chunk of odd size before its samples.
static void add_tone(const char *name, double hertz, double seconds, uint16_t channels, uint16_t bits) {
    const uint32_t rate = 24000, frame_bytes = channels * bits / 8u,
                   size = (uint32_t)(seconds * rate) * frame_bytes;
    const uint32_t format[] = {16, (bits == 32 ? 3u : 1u) | (uint32_t)channels << 16, rate,
                               rate * frame_bytes, frame_bytes | (uint32_t)bits << 16};
    sc_bytes file = {0};
    sc_bytes_write(&file, "RIFF\0\0\0\0WAVEfmt ", 16);
    SC_WRITE(&file, format);
    sc_bytes_write(&file, "LIST\1\0\0\0x\0data", 14);
    SC_WRITE(&file, size);
    for (uint32_t i = 0; i < size / frame_bytes * channels; i++) {
        uint32_t frame = i / channels;
        float real = (float)(0.5 * sin(2 * SC_PI * hertz * frame / rate));
        int32_t whole = (int32_t)(real * (float)(1 << (SC_MIN(bits, 24) - 1))) + (bits == 8 ? 128 : 0);
        sc_bytes_write(&file, bits == 32 ? (void *)&real : &whole, bits / 8u);
    }
    sc_library_add_file(studio.library, name, &(sc_file){file.items, file.count});
    SC_RELEASE(file);
}

static void listen_for(int frames) {
    assert_true(sc_stage_open_sound(studio.stage, true));
    sc_stage_resize(studio.stage, 0, 0); // nothing needs drawing
    for (heard_count = 0; heard_count < (size_t)frames * FRAME; heard_count += FRAME) {
        step();
        draw(1, SC_TICK);
        sc_stage_listen(studio.stage, heard[heard_count], FRAME);
    }
}

// How strong a frequency is in the last tenth of a second.
static double strength(int side, double hertz) {
    double along = 0, across = 0;
    for (size_t i = heard_count - RATE / 10; i < heard_count; i++) {
        along += heard[i][side] * cos(2 * SC_PI * hertz * (double)i / RATE);
        across += heard[i][side] * sin(2 * SC_PI * hertz * (double)i / RATE);
    }
    return hypot(along, across) * 20 / RATE;
}

static double loudness(double hertz) { return hypot(strength(LEFT, hertz), strength(RIGHT, hertz)); }

static sc_entity add_emitter(const char *file, sc_vec3 position) {
    sc_entity entity = sc_spawn_at(studio.world, position);
    sc_add(studio.world, entity, sc_sound)->file.name = sc_intern(studio.world, file);
    return entity;
}

static void play_each_format(const sc_world *world, sc_stage *stage) {
    const char *const files[] = {"8", "16", "24", "32", "ogg"};
    for (size_t i = 0; sc_now(world) == 1 && i < SC_COUNT(files); i++)
        sc_play_sound(stage, &(sc_sound_desc){files[i], .volume = 0.2f});
}

TEST(every_format_plays_once_at_its_pitch_and_level) {
    add_tone("8", 200, 0.5, 2, 8);
    add_tone("16", 300, 0.5, 2, 16);
    add_tone("24", 400, 0.5, 2, 24);
    add_tone("32", 500, 0.5, 2, 32);
    sc_bytes ogg = {0};
    assert_true(sc_file_read(SOURCE_ROOT "/tests/stage/tone-880.ogg", 1 << 20, &ogg, &(sc_error){0}));
    sc_library_add_file(studio.library, "ogg", &(sc_file){ogg.items, ogg.count});
    SC_RELEASE(ogg);

    studio.presenter = play_each_format;
    const double pitches[] = {200, 300, 400, 500, 880};
    listen_for(20);
    for (size_t i = 0; i < SC_COUNT(pitches); i++) assert_near(strength(LEFT, pitches[i]), 0.1, 0.01);
    listen_for(20);
    for (size_t i = 0; i < SC_COUNT(pitches); i++) assert_near(loudness(pitches[i]), 0, 0.001);
}

TEST(from_above_distance_is_the_players_and_sides_are_the_cameras) {
    add_tone("near", 200, 1, 1, 16);
    add_tone("far", 300, 1, 2, 16);
    sc_entity player = sc_spawn_at(studio.world, sc_v3(100, 0, -1));
    sc_add(studio.world, player, sc_player);
    *sc_add(studio.world, player, sc_camera) =
        (sc_camera){SC_CAMERA_TOP_DOWN, .distance = 60, .yaw = 90, .pitch = -80};
    studio.through_players = true;
    add_emitter("near", sc_v3(100, 8, 0)); // the camera faces -X, so +Y is on its right
    add_emitter("far", sc_v3(100, -16, 0));
    listen_for(30);
    assert_true(strength(RIGHT, 200) > 2 * strength(LEFT, 200) &&
                strength(LEFT, 300) > 2 * strength(RIGHT, 300));
    assert_near(loudness(200) / loudness(300), 2 * (1 - 0.2 * 0.2) / (1 - 0.4 * 0.4), 0.02);
}

static void fly_past(const sc_world *world, sc_stage *stage) {
    sc_set_listener(stage, SC_NO_POSE);
    sc_vec3 position = sc_v3((float)sc_now(world) * 0.5f - 15, 0, 0); // 30 m/s
    sc_loop_sound(stage, &(sc_sound_desc){"hum", .position = &position});
}

TEST(a_tone_passes_through_the_listener_without_a_click) {
    add_tone("hum", 200, 1, 1, 16);
    studio.presenter = fly_past;
    listen_for(60);
    double loudest = 0, steepest = 0;
    for (size_t i = 1; i < heard_count; i++) {
        for (int side = LEFT; side <= RIGHT; side++) {
            assert_true(sc_is_finite(heard[i][side]));
            loudest = fmax(loudest, sc_abs(heard[i][side]));
            steepest = fmax(steepest, sc_abs(heard[i][side] - heard[i - 1][side]));
        }
    }
    assert_between(loudest, 0.25, 0.55);
    assert_between(steepest, 0, 1.2 * loudest * 2 * SC_PI * 200 / RATE); // no steeper than the tone itself
}

static void play_a_din(const sc_world *world, sc_stage *stage) {
    for (int i = 0; sc_now(world) <= 3 && i < 200; i++)
        sc_play_sound(stage, &(sc_sound_desc){"din", .volume = 0.002f, .vary = 0.1f});
    if (sc_now(world) == 2) sc_play_sound(stage, &(sc_sound_desc){"shout", .pitch = 2});
}

TEST(the_least_audible_give_way) {
    add_tone("din", 100, 1, 2, 16);
    add_tone("shout", 500, 1, 2, 16);
    studio.presenter = play_a_din;
    listen_for(15);
    assert_near(strength(LEFT, 1000), 0.5, 0.03);
}

static void hum_loudly_and_faintly(const sc_world *world, sc_stage *stage) {
    (void)world;
    sc_loop_sound(stage, &(sc_sound_desc){"loud", .volume = 1.5f});
    sc_loop_sound(stage, &(sc_sound_desc){"faint", .volume = 0.5f, .fade = 0.8f});
    sc_loop_sound(stage, &(sc_sound_desc){"silent", .fade = 1});
}

TEST(a_volume_may_be_above_1_or_fade_to_nothing) {
    add_tone("loud", 200, 1, 2, 16);
    add_tone("faint", 300, 1, 2, 16);
    add_tone("silent", 400, 1, 2, 16);
    studio.presenter = hum_loudly_and_faintly;
    listen_for(30);
    assert_near(strength(LEFT, 200), 0.75, 0.02);
    assert_near(strength(LEFT, 300), 0.05, 0.005);
    assert_near(strength(LEFT, 400), 0, 0.001);
}

static void change_the_music(const sc_world *world, sc_stage *stage) {
    sc_set_volume(stage, "music", 0.5f);
    if (sc_now(world) > 120) sc_play_music(stage, "boss");
}

TEST(music_repeats_without_a_gap_and_cross_fades) {
    add_tone("theme", 200, 0.05, 2, 16);
    add_tone("boss", 500, 3, 2, 16);
    sc_singleton(studio.world, sc_level)->music.name = sc_intern(studio.world, "theme");
    studio.presenter = change_the_music;
    listen_for(120);
    assert_near(strength(LEFT, 200), 0.25, 0.01);
    listen_for(48);
    assert_near(strength(LEFT, 200), 0.25 * sqrt(0.5), 0.02);
    assert_near(strength(LEFT, 500), 0.25 * sqrt(0.5), 0.02);
    listen_for(60);
    assert_near(strength(LEFT, 200), 0, 0.001);
    sc_stage_set_volume(studio.stage, 0);
    listen_for(10);
    assert_near(strength(LEFT, 500), 0, 0.001);
    sc_stage_set_volume(studio.stage, 1);
}

static void listen_at_the_origin(const sc_world *world, sc_stage *stage) {
    (void)world;
    sc_set_listener(stage, SC_NO_POSE);
}

TEST(an_emitter_loops_while_enabled_or_waits_for_play) {
    add_tone("fan", 200, 0.1, 1, 16);
    add_tone("bell", 700, 1, 1, 16);
    studio.presenter = listen_at_the_origin;
    sc_entity fan = add_emitter("fan", sc_v3(0, 1, 0)), bell = add_emitter("bell", sc_v3(0, 1, 0));
    sc_get(studio.world, bell, sc_sound)->loop = false;
    listen_for(30);
    assert_true(loudness(200) > 0.3 && loudness(700) < 0.001);

    sc_set_enabled(studio.world, fan, false);
    sc_act(studio.world, "play", (sc_call){.target = bell}, 0);
    listen_for(30);
    assert_true(loudness(200) < 0.001 && loudness(700) > 0.3);
}

TEST(a_missing_or_damaged_sound_is_one_warning) {
    sc_library_add_file(studio.library, "torn.ogg", &(sc_file){(const uint8_t *)"OggS and no more", 16});
    sc_library_add_file(studio.library, "cut.wav", &(sc_file){(const uint8_t *)"RIFF....WAVEfmt ", 16});
    const char *const files[] = {"lost.wav", "torn.ogg", "cut.wav"};
    for (size_t i = 0; i < SC_COUNT(files); i++) add_emitter(files[i], sc_splat(0));
    listen_for(5);
    const sc_warnings *warnings = sc_world_warnings(studio.world);
    assert_int_equal(warnings->count, SC_COUNT(files));
    for (size_t i = 0; i < SC_COUNT(files); i++) assert_contains(warnings->items[i].message, files[i]);
}

TEST(the_listener_is_the_local_players) {
    add_tone("by 1", 200, 1, 1, 16);
    add_tone("by 2", 300, 1, 1, 16);
    for (int32_t index = 1; index <= 2; index++)
        sc_add(studio.world, sc_spawn_at(studio.world, sc_v3(100 * (float)index, 0, 0)), sc_player)->index =
            index;
    add_emitter("by 1", sc_v3(108, 0, 1));
    add_emitter("by 2", sc_v3(208, 0, 1));
    studio.through_players = true;
    listen_for(30);
    double near = loudness(200);
    assert_true(near > 0.05 && loudness(300) < 1e-3);

    sc_stage_set_local_players(studio.stage, (int32_t[]){2}, 1);
    listen_for(30);
    assert_near(loudness(300), near, 0.01);
    assert_true(loudness(200) < 1e-3);
}

static void send_play(const char *file) {
    sc_send(studio.world, sc_acted, .action = sc_intern(studio.world, "play"),
            .text = sc_intern(studio.world, file));
}

TEST(a_rollback_neither_stops_a_sound_nor_plays_it_twice) {
    add_tone("old", 200, 1, 2, 16);
    add_tone("new", 300, 1, 2, 16);
    sc_snapshot *start = sc_snapshot_create();
    sc_snapshot_take(start, studio.world);
    send_play("old");
    listen_for(10);
    double once = loudness(200);
    assert_true(once > 0.1);

    sc_snapshot_restore(start, studio.world);
    sc_stage_roll_back(studio.stage);
    send_play("new");
    send_play("old");
    listen_for(10);
    assert_near(loudness(200), once, 0.02);
    assert_near(loudness(300), once, 0.02);
    sc_snapshot_destroy(start);
}

static sc_entity add_wall(sc_vec3 position, sc_vec3 size) {
    sc_entity wall = place_box(unlit(0, 0, 0), position, size);
    sc_add(studio.world, wall, sc_collider);
    return wall;
}

// The most by which a sample differs from what the two before it predict for a steady tone.
static double worst_click(double hertz) {
    double worst = 0, factor = 2 * cos(2 * SC_PI * hertz / RATE);
    for (size_t i = 2; i < heard_count; i++)
        worst = fmax(worst, fabs(heard[i][LEFT] - factor * heard[i - 1][LEFT] + heard[i - 2][LEFT]));
    return worst;
}

TEST(a_wall_takes_the_treble_most_and_comes_without_a_click) {
    add_tone("low", 200, 1, 1, 16);
    add_tone("high", 8000, 1, 1, 16);
    studio.presenter = listen_at_the_origin;
    add_emitter("low", sc_v3(0, 4, 0));
    sc_entity high = add_emitter("high", sc_v3(0, 4, 0));
    sc_attach(studio.world, add_wall(sc_v3(0, 4, 0), sc_splat(1.5f)),
              high); // its own case does not muffle it
    listen_for(30);
    double open_high = loudness(8000), cased_low = loudness(200);
    sc_entity wall = add_wall(sc_v3(0, 2, 0), sc_v3(20, 0.1f, 20));
    listen_for(40);
    assert_between(loudness(8000) / open_high, 0, 0.1);

    sc_destroy(studio.world, high);
    listen_for(20);
    double muffled_low = loudness(200);
    sc_destroy(studio.world, wall);
    listen_for(40);
    assert_near(muffled_low / loudness(200), 0.4, 0.03);
    assert_true(cased_low < 0.6 * loudness(200));
    assert_between(worst_click(200), 0, 0.003);
}

TEST(a_muffled_sound_keeps_its_side) {
    add_tone("fan", 200, 1, 1, 16);
    studio.presenter = listen_at_the_origin;
    add_emitter("fan", sc_v3(-6, 0, 0));
    add_wall(sc_v3(-3, 0, 0), sc_v3(0.1f, 20, 20));
    listen_for(20);
    assert_between(strength(RIGHT, 200) / strength(LEFT, 200), 0, 0.55); // a send is panned less widely
}

static void clap(const sc_world *world, sc_stage *stage) {
    sc_set_listener(stage, SC_NO_POSE);
    if (sc_now(world) % 100 == 51) sc_play_at(stage, "clap", sc_v3(0, 1, 0));
}

static double energy_between(double from, double to) {
    double sum = 0;
    for (size_t i = (size_t)(from * RATE); i < (size_t)(to * RATE); i++)
        sum += sc_square(heard[i][LEFT]) + sc_square(heard[i][RIGHT]);
    return sum;
}

// Claps in a cube of this side, or for 0 over open ground.
static void clap_in_a_room(float side) {
    add_tone("clap", 1000, 0.00205, 1, 16); // it ends on a sample of 0, which OpenAL may hold for a while
    studio.presenter = clap;
    add_wall(sc_v3(0, 0, -sc_max(side / 2, 1) - 0.5f), sc_v3(200, 200, 1));
    const sc_vec3 sides[] = {{1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}, {0, 0, 1}};
    for (size_t i = 0; side > 0 && i < SC_COUNT(sides); i++)
        add_wall(sc_scaled(sides[i], side), sc_splat(side));
    listen_for(50);
    listen_for(50);
}

static double decay_seconds(void) {
    return 60 * 0.2 / (10 * log10(energy_between(0.1, 0.3) / energy_between(0.3, 0.5)));
}

TEST(open_ground_has_no_reverb) {
    clap_in_a_room(0);
    assert_between(energy_between(0.02, 0.8) / energy_between(0, 0.006), 0, 1e-5);
}

TEST(a_small_room_rings_briefly) {
    clap_in_a_room(3);
    assert_between(energy_between(0.006, 0.8) / energy_between(0, 0.006), 0.05, 0.2);
    assert_near(decay_seconds(), 0.6, 0.15);
}

// Sabine's formula gives 3.6 s for it, which is more than the longer of the two reverbs.
TEST(a_hall_rings_long) {
    clap_in_a_room(20);
    assert_between(energy_between(0.006, 0.8) / energy_between(0, 0.006), 0.05, 0.2);
    assert_near(decay_seconds(), 2.6, 0.8);
}

// By the zero crossings of the last tenth of a second.
static double heard_pitch(void) {
    double first = 0, last = 0, count = 0;
    for (size_t i = heard_count - RATE / 10; i < heard_count; i++) {
        if (heard[i - 1][LEFT] + heard[i - 1][RIGHT] >= 0 || heard[i][LEFT] + heard[i][RIGHT] < 0) continue;
        last = (double)i;
        if (count++ == 0) first = last;
    }
    return (count - 1) * RATE / (last - first);
}

TEST(doppler_shifts_the_pitch_as_in_air_only_if_asked) {
    add_tone("hum", 1000, 1, 1, 16);
    studio.presenter = fly_past;
    sc_singleton(studio.world, sc_acoustics)->doppler = 1;
    listen_for(28);
    assert_near(heard_pitch(), 1000 * 343.0 / (343 - 30), 2);
    listen_for(32);
    assert_near(heard_pitch(), 1000 * 343.0 / (343 + 30), 2);
    sc_remove(studio.world, SC_WORLD_ENTITY, sc_acoustics);
    listen_for(10);
    assert_near(heard_pitch(), 1000, 2);
}

TEST(slow_motion_lowers_the_pitch_and_a_hit_stop_does_not) {
    add_tone("fan", 1000, 1, 1, 16);
    studio.presenter = listen_at_the_origin;
    add_emitter("fan", sc_v3(0, 1, 0));
    sc_slow_time(studio.world, 0, 0.5f);
    listen_for(29);
    assert_near(heard_pitch(), 1000, 2);
    sc_set_time_scale(studio.world, 0.5f);
    listen_for(30);
    assert_near(heard_pitch(), 500, 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STUDIO_TEST(every_format_plays_once_at_its_pitch_and_level),
        STUDIO_TEST(from_above_distance_is_the_players_and_sides_are_the_cameras),
        STUDIO_TEST(a_tone_passes_through_the_listener_without_a_click),
        STUDIO_TEST(the_least_audible_give_way),
        STUDIO_TEST(a_volume_may_be_above_1_or_fade_to_nothing),
        STUDIO_TEST(music_repeats_without_a_gap_and_cross_fades),
        STUDIO_TEST(an_emitter_loops_while_enabled_or_waits_for_play),
        STUDIO_TEST(a_missing_or_damaged_sound_is_one_warning),
        STUDIO_TEST(the_listener_is_the_local_players),
        STUDIO_TEST(a_rollback_neither_stops_a_sound_nor_plays_it_twice),
        STUDIO_TEST(a_wall_takes_the_treble_most_and_comes_without_a_click),
        STUDIO_TEST(a_muffled_sound_keeps_its_side),
        STUDIO_TEST(open_ground_has_no_reverb),
        STUDIO_TEST(a_small_room_rings_briefly),
        STUDIO_TEST(a_hall_rings_long),
        STUDIO_TEST(doppler_shifts_the_pitch_as_in_air_only_if_asked),
        STUDIO_TEST(slow_motion_lowers_the_pitch_and_a_hit_stop_does_not),
    };
    return run_on_vulkan(tests);
}
