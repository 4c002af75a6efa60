// A game for the browser's tests. It plays in the courtyard, is noisy from the start, counts jumps as
// progress, changes to a top-down view at V, to its title at T, and prints what the tests want to know after
// each frame.
#include <scoria/scoria.h>

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

enum { RATE = 8000, OPENING_SOUNDS = 50 };

static void add_tone(sc_library *library) {
    struct {
        char riff[16];
        uint32_t format[5];
        char data[4];
        uint32_t size;
        int16_t samples[RATE];
    } wav = {.format = {16, 0x10001, RATE, 2 * RATE, 0x100002}, .size = 2 * RATE}; // mono, 16 bits
    memcpy(wav.riff, "RIFF....WAVEfmt ", sizeof wav.riff);
    memcpy(wav.data, "data", sizeof wav.data);
    for (int i = 0; i < RATE; i++) wav.samples[i] = (int16_t)(8000 * sc_sin((float)i * SC_PI / 10));
    sc_library_add_file(library, "tone.wav", &(sc_file){(const uint8_t *)&wav, sizeof wav});
}

static void follow_buttons(sc_world *world) {
    if (sc_pressed(world, 1, "jump")) sc_set_progress(world, "jumps", sc_progress_of(world, "jumps") + 1);
    if (sc_pressed(world, 1, "fire")) sc_set_progress(world, "shots", sc_progress_of(world, "shots") + 1);
    if (sc_pressed(world, 1, "view"))
        sc_add(world, sc_find_player(world, 1), sc_camera)->view = SC_CAMERA_TOP_DOWN;
    if (sc_pressed(world, 1, "title")) sc_set_state(world, SC_STATE_TITLE);
}

static void make_noise(const sc_world *world, sc_stage *stage) {
    sc_play_music(stage, "tone.wav");
    for (int i = 0; i < OPENING_SOUNDS && sc_now(world) < 10; i++) sc_play(stage, "tone.wav", (sc_entity){0});
    sc_vec3 right_hand = sc_plus(sc_pose_of(world, sc_find_player(world, 1)).position, sc_v3(4, 0, 1));
    sc_loop_sound(stage, &(sc_sound_desc){.file = "tone.wav", .position = &right_hand, .pitch = 2.5f});
}

static void report(const sc_world *world, sc_stage *stage) {
    const int32_t player = sc_first_local_player(stage);
    sc_command command = sc_command_of(world, player);
    sc_vec3 feet = sc_pose_of(world, sc_find_player(world, player)).position;
    sc_vec2 size = sc_vec2_scaled(sc_screen_size(stage), sc_point_size(stage)), pointer = {0};
    sc_project(stage, sc_player_view(stage, player),
               sc_along(command.pointer_origin, command.pointer_direction, 10), &pointer);
    pointer = sc_vec2_scaled(pointer, sc_point_size(stage));
    printf("{\"tick\": %u, \"feet\": [%.9g, %.9g, %.9g], \"move\": [%g, %g], \"yaw\": %g, \"pitch\": %g, ",
           sc_now(world), feet.x, feet.y, feet.z, command.move.x, command.move.y, command.yaw, command.pitch);
    printf("\"jumps\": %g, \"shots\": %g, \"size\": [%g, %g], \"forward\": \"%s\"",
           sc_progress_of(world, "jumps"), sc_progress_of(world, "shots"), size.x, size.y,
           sc_key_for(stage, 1, "move_forward"));
    printf(", \"hash\": \"%016" PRIx64 "\", \"player\": %d", sc_world_hash(world), player);
    if (sc_length(command.pointer_direction) > 0) printf(", \"pointer\": [%g, %g]", pointer.x, pointer.y);
    puts("}");
}

// A browser that draws in software has little time to spare.
static void draw_plainly(const sc_world *world, sc_stage *stage) {
    (void)world;
    sc_look *look = sc_look_of(stage);
    look->anti_aliasing = false;
    look->bloom = 0;
    look->resolution = 120;
}

int main(int argc, char **argv) {
    const sc_game game = {
        .title = "\"Trial\" </title><script>window.injected = 1</script> & 'é'",
        .id = "scoria-web-trial",
        .level = "courtyard.glb",
        .make_assets = add_tone,
        .systems = SC_SYSTEMS({.run = follow_buttons}),
        .bindings = SC_BINDINGS({"view", "V", 0}, {"title", "T", 0}),
        .presenters = SC_PRESENTERS(draw_plainly, make_noise, report),
        .max_players = 4,
    };
    return sc_run(&game, argc, argv);
}
