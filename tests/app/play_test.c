// Plays in a real window with real key and mouse events. A presenter directs: it does each step of a scene,
// and waits, however slow the machine, until it sees the result.
#define _XOPEN_SOURCE 700 // NOLINT(bugprone-reserved-identifier)
#include "app/play/play.h"
#include "base/file.h"
#include "base/text.h"
#include "loopback.h"
#include "platform/system.h"
#include "program.h"
#include "stage/driver.h"
#include "support/display.h"

#include <SDL.h>
#include <signal.h>
#include <stb_image.h>

static const double PATIENCE = 60; // seconds for a step

#define WINDOW "xdotool search --name Directed "

// What the director saw in this frame.
typedef struct sight {
    const sc_world *world;
    sc_stage *stage;
    sc_vec3 feet;
    uint32_t frames, ticks; // since the step began
    double seconds;
    float shown; // seconds as the stage counts them, since the step's result can first have been drawn
} sight;

typedef struct step {
    const char *command; // for the shell, or NULL
    bool (*done)(const sight *now);
} step;
#define STEPS(...) ((const step[]){__VA_ARGS__, {0}})

static const step *scene;

static void direct(const sc_world *world, sc_stage *stage) {
    static uint32_t frames, first_tick;
    static double began;
    static float shown;
    if (!scene->done) return;
    if (frames++ == 0) {
        SC_ASSERT(!scene->command || system(scene->command) == 0, "`%s` failed", scene->command);
        began = sc_clock();
        first_tick = sc_now(world);
        return;
    }
    shown = frames > 3 ? shown + sc_frame_seconds(stage) : 0;
    const sight now = {world,
                       stage,
                       sc_pose_of(world, sc_find_player(world, 1)).position,
                       frames,
                       sc_now(world) - first_tick,
                       sc_clock() - began,
                       shown};
    SC_ASSERT(now.seconds < PATIENCE, "nothing came of `%s`", scene->command ? scene->command : "waiting");
    if (!scene->done(&now)) return;
    frames = 0;
    if (!(++scene)->done) raise(SIGTERM);
}

struct tally {
    int32_t shots;
};
SC_TYPE(tally, "Counts presses", SC_FIELD(shots, "Of fire"));

static void count_shots(sc_world *world) {
    sc_singleton(world, tally)->shots += sc_pressed(world, 1, "fire");
    if (sc_pressed(world, 1, "use")) sc_set_progress(world, "uses", sc_progress_of(world, "uses") + 1);
}

static const sc_game game = {
    .title = "Directed",
    .level = "play.gltf",
    .types = SC_TYPES(&tally_type),
    .systems = SC_SYSTEMS({.run = count_shots}),
    .presenters = SC_PRESENTERS(direct),
};

#define PLAYER "{'name': 'Player', 'rotation': [0, 1, 0, 0], 'extras': {'player': 1}}"

static outcome perform(const char *arguments, const step *steps) {
    scene = steps;
    return run_well(&game, arguments);
}

static int start_afresh(void **state) {
    (void)state;
    char *here = sc_full_path("."), *data = sc_format("%s/play_data", here);
    setenv("XDG_DATA_HOME", data, 1);
    free(here);
    free(data);
    write_level("play.gltf", PLAYER);
    return system("rm -rf play_data");
}

// ---- Playing

// A menu that the player has opened ignores clicks for its first 0.35 s.
static bool has_settled(const sight *now) { return now->frames > 5 && now->shown > 0.35f; }
static bool went_north(const sight *now) { return now->feet.y > 1 && sc_abs(now->feet.x) < 0.01f; }
static bool went_west(const sight *now) { return now->feet.x < -1; }
static bool is_aloft(const sight *now) { return now->feet.z > 0.3f; }
static bool stands(const sight *now) { return sc_vec2_length(sc_command_of(now->world, 1).move) == 0; }
static bool fired_seven(const sight *now) {
    return now->ticks > 20 && sc_read(now->world, SC_WORLD_ENTITY, tally)->shots == 7;
}

static bool looks_west_and_down(const sight *now) {
    const sc_view *view = sc_player_view(now->stage, 1);
    return sc_abs(view->yaw - 90) < 0.01f && sc_abs(view->pitch + 10) < 0.01f;
}

static bool is_resized(const sight *now) { return sc_screen_pixels(now->stage).x == 200; }

TEST(keys_and_the_mouse_play_and_the_recording_verifies) {
    perform("play --size 160x120 --record play.replay",
            STEPS({WINDOW "windowfocus --sync mousemove --window %1 80 60", has_settled},
                  {"xdotool keydown w", went_north},
                  {"xdotool keyup w mousemove_relative -- -900 100", looks_west_and_down},
                  {"xdotool keydown Up", went_west}, {"xdotool keyup Up key space", is_aloft},
                  {"xdotool click --repeat 7 --delay 1 1", fired_seven},
                  {WINDOW "windowsize 200 100", is_resized}));
    assert_contains(run_well(&game, "replay play.replay --verify").out, "plays as recorded");
}

static SDL_Joystick *pad;
static int rumbles;

static int count_rumble(void *context, Uint16 low, Uint16 high) {
    (void)context;
    rumbles += low && high;
    return 0;
}

static bool has_a_pad(const sight *now) {
    const SDL_VirtualJoystickDesc desc = {.version = SDL_VIRTUAL_JOYSTICK_DESC_VERSION,
                                          .type = SDL_JOYSTICK_TYPE_GAMECONTROLLER,
                                          .nbuttons = SDL_CONTROLLER_BUTTON_MAX,
                                          .Rumble = count_rumble};
    if (!pad) pad = SDL_JoystickOpen(SDL_JoystickAttachVirtualEx(&desc));
    return has_settled(now);
}

static int32_t keyboards_seat, pads_seat;

static bool keys_walk(const sight *now) { return sc_command_of(now->world, keyboards_seat).move.y == 1; }

static bool joins_by_the_pad(const sight *now) {
    SDL_JoystickSetVirtualButton(pad, SDL_CONTROLLER_BUTTON_A, now->frames % 4 < 2);
    return sc_player_view(now->stage, pads_seat) && sc_player_view(now->stage, keyboards_seat);
}

static bool only_the_pad_walks(const sight *now) {
    SDL_JoystickSetVirtualButton(pad, SDL_CONTROLLER_BUTTON_A, 0);
    SDL_JoystickSetVirtualButton(pad, SDL_CONTROLLER_BUTTON_DPAD_UP, 1);
    return sc_command_of(now->world, pads_seat).move.y == 1 && !keys_walk(now) &&
           strcmp(sc_key_for(now->stage, pads_seat, "jump"), "Pad South") == 0 &&
           strcmp(sc_key_for(now->stage, keyboards_seat, "jump"), "Space") == 0;
}

static bool only_the_pads_player_rumbles(const sight *now) {
    SDL_JoystickSetVirtualButton(pad, SDL_CONTROLLER_BUTTON_DPAD_UP, 0);
    if (now->frames == 2) sc_rumble(now->stage, keyboards_seat, 1, 1);
    if (now->frames == 4) sc_rumble(now->stage, pads_seat, 1, 1);
    return now->frames > 6 && rumbles == 1;
}

static bool has_left(const sight *now) {
    return now->ticks > 10 && !sc_find_player(now->world, pads_seat).generation &&
           sc_find_player(now->world, keyboards_seat).generation;
}

// Online, the seats are the other way round from the devices.
TEST(a_pad_joins_a_player_at_the_keyboard_leaves_and_comes_back_and_the_recording_verifies) {
    sc_game co_op = game;
    co_op.max_players = 2;
    for (keyboards_seat = 1; keyboards_seat <= 2; keyboards_seat++) {
        pad = NULL, rumbles = 0, pads_seat = 3 - keyboards_seat;
        scene = STEPS({WINDOW "windowfocus --sync", has_a_pad}, {"xdotool keydown w", keys_walk},
                      {"xdotool keyup w", joins_by_the_pad}, {NULL, only_the_pad_walks},
                      {NULL, only_the_pads_player_rumbles}, {"xdotool key Escape", has_settled},
                      {"xdotool key Up Up Return", has_left}, {NULL, joins_by_the_pad});
        char *line =
            sc_format("play --size 64x48 --record joined.replay%s%s",
                      pads_seat == 1 ? " --seat 2 --host " : "", pads_seat == 1 ? free_address() : "");
        run_well(&co_op, line);
        run_well(&co_op, "replay joined.replay --verify");
        free(line);
    }
}

static bool has_one_view(const sight *now) {
    return sc_player_view(now->stage, 1) && !sc_find_player(now->world, 2).generation;
}

static bool joins_on_the_grid(const sight *now) {
    return joins_by_the_pad(now) && sc_pose_of(now->world, sc_find_player(now->world, 2)).position.x == 5;
}

TEST(a_levels_second_player_waits_for_someone_to_join) {
    write_level("play.gltf", PLAYER,
                "{'name': 'Second', 'translation': [5, 0, 0], 'extras': {'player.index': 2}}");
    sc_game co_op = game;
    co_op.max_players = 2;
    pad = NULL, keyboards_seat = 1, pads_seat = 2;
    scene = STEPS({WINDOW "windowfocus --sync", has_a_pad}, {NULL, has_one_view},
                  {"xdotool keydown w", keys_walk}, {"xdotool keyup w", joins_on_the_grid});
    run_well(&co_op, "play --size 64x48 --record grid.replay");
    run_well(&co_op, "replay grid.replay --verify");
}

static bool is_paused(const sight *now) { return has_settled(now) && now->ticks == 0; }
static bool is_hidden(const sight *now) { return sc_screen_pixels(now->stage).x == 0; }
static bool sleeps(const sight *now) { return now->seconds > 0.5 && now->frames < 20 && now->ticks == 0; }
static bool goes_on_unturned(const sight *now) {
    return now->ticks > 5 && sc_command_of(now->world, 1).yaw > -0.01f && stands(now);
}

// The rider starts due east of the axis, so the view turns as far as the feet go round.
static bool has_turned_with_the_table(const sight *now) {
    float round = sc_degrees(sc_atan2(now->feet.y, now->feet.x));
    if (round < 60) return false;
    assert_near(sc_player_view(now->stage, 1)->yaw, round, 6);
    return true;
}

TEST(a_turntable_turns_the_view_of_its_rider) {
    write_level(
        "play.gltf",
        "{'name': 'Player', 'translation': [2, 0.5, 0], 'rotation': [0, 1, 0, 0], "
        "'extras': {'player': 1}}",
        "{'name': 'Table', 'scale': [4, 0.5, 4], 'extras': {'collider.shape': 'box', 'mover.spin': 45}}");
    perform("play --size 64x48 --record table.replay",
            STEPS({WINDOW "windowfocus --sync", has_turned_with_the_table}));
    assert_contains(run_well(&game, "replay table.replay --verify").out, "plays as recorded");
}

TEST(a_pause_or_a_hidden_window_stops_the_game_and_lets_go_of_the_keys) {
    perform("play --size 160x120",
            STEPS({WINDOW "windowfocus --sync mousemove --window %1 80 60", has_settled},
                  {"xdotool key Escape", has_settled}, {"xdotool mousemove_relative 20 0", is_paused},
                  {"xdotool key Escape", goes_on_unturned}, {"xdotool keydown w", went_north},
                  {WINDOW "windowunmap --sync && xdotool keyup w", is_hidden}, {NULL, sleeps},
                  {WINDOW "windowmap --sync", goes_on_unturned}));
}

static void look_from_above(sc_world *world) {
    *sc_add(world, sc_find_player(world, 1), sc_camera) =
        (sc_camera){SC_CAMERA_TOP_DOWN, .fov = 60, .yaw = 90, .pitch = -60};
}

// Up on the screen is west, so its right half lies north of the player.
static bool points_north(const sight *now) {
    sc_command command = sc_command_of(now->world, 1);
    return command.yaw == 90 && command.pointer_direction.y > 0.3f && command.pointer_direction.z < -0.3f;
}

TEST(from_above_the_pointer_is_free_and_keys_walk_as_the_screen_lies) {
    sc_game top_down = game;
    top_down.start = look_from_above;
    const step steps[] = {{WINDOW "windowfocus --sync", has_settled},
                          {WINDOW "mousemove --window %1 150 60", points_north},
                          {"xdotool keydown w", went_west},
                          {"xdotool keyup w", stands},
                          {0}};
    scene = steps;
    run_well(&top_down, "play --size 160x120");
}

// ---- The user's files

static bool has_one_use(const sight *now) { return sc_progress_of(now->world, "uses") == 1; }
static bool has_two_uses(const sight *now) { return sc_progress_of(now->world, "uses") == 2; }

TEST(progress_and_bindings_last_from_run_to_run_but_never_reach_a_script) {
    perform("play --size 160x120",
            STEPS({WINDOW "windowfocus --sync", has_settled}, {"xdotool key e", has_one_use}));
    write_text("play_data/Directed/settings.json",
               "{\"format\": 1, \"bindings\": [{\"action\": \"use\", \"inputs\": \"F\"}]}");
    perform("play --size 160x120",
            STEPS({WINDOW "windowfocus --sync", has_settled}, {"xdotool key f", has_two_uses}));

    uint64_t stamp = sc_file_stamp("play_data/Directed/progress.json");
    write_text("use.jsonl", "{\"tick\": 1, \"use\": true}");
    perform("play --size 160x120 --input use.jsonl --record use.replay", STEPS({NULL, has_one_use}));
    run_well(&game, "sim --ticks 3 --input use.jsonl");
    run_well(&game, "replay use.replay --verify");
    assert_true(stamp != 0 && sc_file_stamp("play_data/Directed/progress.json") == stamp);
}

// The notice is a red band across the top, where the picture otherwise has sky.
static bool has_a_notice(const char *screenshot) {
    int width, height;
    uint8_t *pixels = stbi_load(screenshot, &width, &height, NULL, 3);
    assert_non_null(pixels);
    bool is_red = pixels[0] > 1.5 * pixels[2];
    stbi_image_free(pixels);
    return is_red;
}

TEST(a_damaged_file_is_told_of_on_the_screen_and_replaced) {
    assert_int_equal(system("mkdir -p play_data/Directed && echo oops > play_data/Directed/progress.json"),
                     0);
    perform("play --size 160x120 --screenshot damaged.png",
            STEPS({WINDOW "windowfocus --sync", has_settled}, {"xdotool key e", has_one_use}));
    perform("play --size 160x120 --screenshot mended.png", STEPS({NULL, has_one_use}));
    assert_true(has_a_notice("damaged.png") && !has_a_notice("mended.png"));
}

static bool is_there(const sight *now) { return now->frames > 0; }

TEST(a_save_that_another_copy_wrote_meanwhile_is_not_replaced) {
    remove("shared.save.other");
    run_well(&game, "sim --ticks 1 --save shared.save");
    run_well(&game, "sim --ticks 500 --save newer.save");
    outcome result = perform("play --size 160x120 --load shared.save --save shared.save",
                             STEPS({"cp newer.save shared.save", is_there}));
    assert_contains(result.err, "this game is saved as shared.save.other");
    assert_int_equal(system("cmp newer.save shared.save"), 0);
    run_well(&game, "sim --ticks 499 --load shared.save.other");
}

// ---- The UI

static bool walks_by_z(const sight *now) {
    return strcmp(sc_key_for(now->stage, 1, "move_forward"), "Z") == 0;
}
static bool uses_by_f(const sight *now) { return strcmp(sc_key_for(now->stage, 1, "use"), "F") == 0; }

TEST(the_pause_menu_changes_settings_and_keys_for_good) {
    perform("play --size 160x120",
            STEPS({WINDOW "windowfocus --sync", has_settled}, {"xdotool key Escape", has_settled},
                  {"xdotool key Down Left Left Down Down Down Down Return Down Return", has_settled},
                  {"xdotool key Down Down Down Down Down Return", has_settled}, {"xdotool key f", uses_by_f},
                  {"xdotool key Escape", has_settled}, {"xdotool key Escape", goes_on_unturned},
                  {"xdotool key f", has_one_use}));
    assert_int_equal(system("grep -q '\"volume\": 0.9,' play_data/Directed/settings.json && setxkbmap fr"),
                     0);
    assert_int_equal(system("grep -q '\"quality\": \"high\"' play_data/Directed/settings.json"), 0);
    perform("play --size 160x120", STEPS({NULL, uses_by_f}, {NULL, walks_by_z}));
    assert_int_equal(system("setxkbmap us"), 0);
}

static void offer_a_pause(const sc_world *world, sc_stage *stage) {
    (void)world;
    if (sc_draw_button(stage, &(sc_panel){.size = {360, 360}}, "Wait"))
        sc_post(stage, sc_flow_request, SC_REQUEST_PAUSE);
}

static bool fired_once(const sight *now) { return sc_read(now->world, SC_WORLD_ENTITY, tally)->shots == 1; }
static bool waits_without_firing(const sight *now) {
    return sc_state_of(now->world) == SC_STATE_PAUSED && fired_once(now) && !sc_held(now->world, 1, "fire");
}

TEST(a_click_on_a_button_reaches_the_game_only_as_a_recorded_message) {
    write_level("play.gltf", "{'name': 'Player', 'extras': {'player': 1, 'camera.view': 'top_down'}}");
    sc_game with_button = game;
    with_button.presenters = SC_PRESENTERS(direct, offer_a_pause);
    scene = STEPS({WINDOW "windowfocus --sync", has_settled},
                  {WINDOW "mousemove --window %1 120 90 click 1", fired_once},
                  {WINDOW "mousemove --window %1 30 30 mousedown 1", waits_without_firing},
                  {"xdotool mouseup 1", has_settled});
    run_well(&with_button, "play --size 160x120 --record button.replay");
    assert_contains(run_well(&with_button, "replay button.replay --verify").out, "plays as recorded");
}

// ---- Widgets, dialogue and save slots

struct pick {
    sc_name name;
    int32_t card;
};
SC_TYPE(pick, "Both a singleton and the message that replaces it", SC_FIELD(name, "As typed"),
        SC_FIELD(card, "From 1"));

static void take_picks(sc_world *world) {
    sc_singleton(world, pick);
    SC_EVENTS(world, picked, pick) *sc_singleton(world, pick) = *picked;
}

static void show_bag(const sc_world *world, sc_stage *stage) {
    const struct pick *now = sc_read(world, SC_WORLD_ENTITY, pick);
    if (!now) return;
    sc_begin_menu(stage, &(sc_menu){.modeless = true});
    const char *typed = sc_menu_field(stage, "Name", sc_text(world, now->name), 12);
    if (typed) sc_post(stage, pick, sc_message_text(stage, typed), now->card);
    sc_begin_grid(stage, 4, 2);
    for (int32_t card = 1; card <= 16; card++) {
        if (sc_menu_card(stage, &(sc_card){.count = card})) sc_post(stage, pick, now->name, card);
    }
}

static sc_game game_with_a_bag(void) {
    static const sc_type *const types[] = {&tally_type, &pick_type, NULL};
    static const sc_system systems[] = {{.run = count_shots}, {.run = take_picks}, {0}};
    static const sc_presenter presenters[] = {direct, show_bag, NULL};
    return (sc_game){"Directed",          .level = "play.gltf", .types = types,
                     .events = types + 1, .systems = systems,   .presenters = presenters};
}

static bool has_picked(const sight *now, const char *name, int32_t card) {
    const struct pick *pick = sc_read(now->world, SC_WORLD_ENTITY, pick);
    return strcmp(sc_text(now->world, pick->name), name) == 0 && pick->card == card;
}

// A menu that appears unasked ignores its first 0.5 s.
static bool takes_keys(const sight *now) { return now->frames > 5 && now->shown > 0.55f; }
static bool is_drawn(const sight *now) { return now->frames > 3; }
static bool typed_french(const sight *now) { return has_picked(now, "zé ê", 0) && now->feet.y == 0; }
static bool picked_the_tenth(const sight *now) { return has_picked(now, "zé ê", 10); }

// The numbers are X11's for the places of W, 2, Space, [ and E on a US keyboard.
TEST(a_french_keyboard_types_a_name_and_picks_from_a_grid_while_the_game_goes_on) {
    const sc_game with_bag = game_with_a_bag();
    assert_int_equal(system("setxkbmap fr"), 0);
    scene = STEPS({WINDOW "windowfocus --sync mousemove --window %1 5 5", takes_keys},
                  {"xdotool key Return", is_drawn},
                  {"xdotool key 25 11 65 34 26 26 BackSpace Return", typed_french},
                  {"xdotool key Down Right Down Down Return", picked_the_tenth},
                  {WINDOW "mousemove --window %1 5 5 click 1", fired_once},
                  {"xdotool keydown 25", went_north}, {"xdotool keyup 25", stands});
    run_well(&with_bag, "play --size 320x180 --record bag.replay");
    assert_int_equal(system("setxkbmap us"), 0);
    assert_contains(run_well(&with_bag, "replay bag.replay --verify").out, "plays as recorded");
}

// Presses the next of these buttons of a virtual pad in one frame, and lets go in the next.
static bool presses_buttons(const sight *now) {
    enum { SOUTH = SDL_CONTROLLER_BUTTON_A, UP = SDL_CONTROLLER_BUTTON_DPAD_UP, DOWN, LEFT, RIGHT };
    static const int buttons[] = {SOUTH, RIGHT, SOUTH, UP, UP, SOUTH, DOWN, RIGHT, SOUTH}; // W, Done, a card
    static SDL_Joystick *joystick;
    if (!joystick) {
        joystick = SDL_JoystickOpen(
            SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_GAMECONTROLLER, 0, SDL_CONTROLLER_BUTTON_MAX, 0));
    }
    uint32_t turn = now->frames / 3 - 2; // the first frames let the pad be noticed
    if (turn < SC_COUNT(buttons)) SDL_JoystickSetVirtualButton(joystick, buttons[turn], now->frames % 3 == 0);
    return has_picked(now, "W", 2);
}

TEST(a_pad_types_a_name_and_picks_from_a_grid) {
    const sc_game with_bag = game_with_a_bag();
    scene =
        STEPS({WINDOW "windowfocus --sync mousemove --window %1 5 5", takes_keys}, {NULL, presses_buttons});
    run_well(&with_bag, "play --size 320x180");
}

static void free_the_pointer(const sc_world *world, sc_stage *stage) {
    (void)world;
    sc_show_pointer(stage);
}

TEST(a_game_that_frees_the_pointer_has_buttons_to_click_in_third_person) {
    write_level("play.gltf", "{'name': 'Player', 'extras': {'player': 1, 'camera.view': 'third_person'}}");
    sc_game with_button = game;
    with_button.presenters = SC_PRESENTERS(direct, offer_a_pause, free_the_pointer);
    scene = STEPS({WINDOW "windowfocus --sync", is_drawn},
                  {WINDOW "mousemove --window %1 120 90 click 1", fired_once},
                  {WINDOW "mousemove --window %1 30 30 click 1", waits_without_firing});
    run_well(&with_button, "play --size 160x120");
}

static void add_choices(sc_world *world) {
    for (int i = 0; i < 2; i++) {
        sc_entity choice = sc_spawn_at(world, sc_splat(0));
        sc_attach(world, choice, sc_find(world, "Zone"));
        sc_add(world, choice, sc_choice);
        sc_wire(world, choice, "choose", i ? "self: remember no" : "self: remember yes", &(sc_error){0});
    }
}

static bool was_answered(const sight *now) { return sc_progress_of(now->world, "no") == 1; }

TEST(keys_answer_a_dialogue_and_the_recording_verifies) {
    write_level(
        "play.gltf", PLAYER,
        "{'name': 'Zone', 'extras': {'trigger': 1, 'dialogue.text': 'One|Two', 'on.enter': 'self: say'}}");
    sc_game talking = game;
    talking.start = add_choices;
    scene = STEPS({WINDOW "windowfocus --sync", takes_keys}, {"xdotool key Return", takes_keys},
                  {"xdotool key s Return", was_answered});
    run_well(&talking, "play --size 160x120 --record talk.replay");
    assert_contains(run_well(&talking, "replay talk.replay --verify").out, "plays as recorded");
}

static void start_at_title(sc_world *world) { sc_set_state(world, SC_STATE_TITLE); }
static bool is_playing(const sight *now) {
    return sc_state_of(now->world) == SC_STATE_PLAYING && is_drawn(now);
}
static bool fired_twice(const sight *now) { return sc_read(now->world, SC_WORLD_ENTITY, tally)->shots == 2; }
static bool goes_on_from_two(const sight *now) { return is_playing(now) && fired_twice(now); }
static bool goes_on_from_one(const sight *now) { return is_playing(now) && fired_once(now); }

TEST(the_menus_save_under_a_name_and_the_next_run_continues_or_loads) {
    sc_game saving = game;
    saving.start = start_at_title;
    saving.presenters = SC_PRESENTERS(direct, sc_show_screens);
    saving.slots = 2;
    scene = STEPS({WINDOW "windowfocus --sync mousemove --window %1 5 5", takes_keys},
                  {"xdotool key Return", is_playing}, {"xdotool click 1", fired_once},
                  {"xdotool key Escape", is_drawn}, {"xdotool key Down Return", is_drawn},
                  {"xdotool key Down Return", is_drawn}, {"xdotool key Return", is_drawn},
                  {"xdotool key c a m p Return Down Return", is_drawn}, {"xdotool click 1", fired_twice});
    run_well(&saving, "play --size 160x120");
    assert_int_equal(system("grep -q camp play_data/Directed/2.slot"), 0);

    scene = STEPS({WINDOW "windowfocus --sync mousemove --window %1 5 5", takes_keys},
                  {"xdotool key Return", goes_on_from_two}, {"xdotool key Escape", is_drawn},
                  {"xdotool key Down Right Return", is_drawn}, {"xdotool key Return", goes_on_from_one});
    run_well(&saving, "play --size 160x120 --record loads.replay");
    assert_contains(run_well(&saving, "replay loads.replay --verify").out, "plays as recorded");
}

TEST(the_hosts_pause_menu_saves_and_loads_online) {
    sc_game saving = game;
    saving.slots = saving.max_players = 2;
    scene = STEPS({WINDOW "windowfocus --sync mousemove --window %1 5 5", takes_keys},
                  {"xdotool click 1", fired_once}, {"xdotool key Escape", is_drawn},
                  {"xdotool key Down Return", is_drawn}, {"xdotool key Down Return", is_drawn},
                  {"xdotool key Return", is_drawn}, {"xdotool key c a m p Return Down Return", has_settled},
                  {"xdotool click 1", fired_twice}, {"xdotool key Escape", is_drawn},
                  {"xdotool key Down Right Return", is_drawn}, {"xdotool key Return", goes_on_from_one});
    char *line = sc_format("play --size 160x120 --host %s", free_address());
    run_well(&saving, line);
    assert_int_equal(system("grep -q camp play_data/Directed/2.slot"), 0);
    free(line);
}

static void note_names(const sc_world *world, sc_stage *stage) {
    (void)world;
    fprintf(stderr, "%s, %s\n", sc_player_name(stage, 1), sc_player_name(stage, 2));
}

TEST(a_presenter_learns_the_names_of_those_who_play_online) {
    sc_game named = game;
    named.max_players = 2;
    named.presenters = SC_PRESENTERS(note_names);
    char *line =
        sc_format("play --headless --size 32x32 --ticks 3 --local 2 --name Wren --host %s", free_address());
    assert_contains(run_well(&named, line).err, "Wren, Player 2\n");
    free(line);
}

TEST(lock_on_is_among_the_controls_only_if_a_player_has_it) {
    sc_world *world = sc_world_create(&(sc_world_desc){
        .parts = SC_PARTS(&sc_level_part, &sc_physics_part, &sc_nav_part, &sc_gameplay_part)});
    const sc_playing play = {.game = &game, .run.session.world = world};
    sc_entity player = sc_spawn(world);
    sc_add(world, player, sc_player);
    for (int has = 0; has < 2; has++) {
        assert_int_equal(sc_offers_action(&play, "lock_on"), has);
        assert_int_equal(sc_offers_action(&play, "next_target"), has);
        assert_true(sc_offers_action(&play, "jump") && !sc_offers_action(&play, "crouch"));
        sc_add(world, player, sc_lock_on);
    }
    sc_world_destroy(world);
}

// ---- The debug keys

static uint32_t frozen_at;

static bool is_past_90(const sight *now) { return sc_now(now->world) > 90; }
static bool is_frozen(const sight *now) {
    frozen_at = sc_now(now->world);
    return is_paused(now);
}
static bool took_two_steps(const sight *now) { return sc_now(now->world) == frozen_at + 2; }
static bool went_back(const sight *now) { return sc_now(now->world) == (frozen_at + 1) / 30 * 30; }

TEST(the_debug_keys_freeze_step_and_rewind) {
    perform("play --size 160x120",
            STEPS({WINDOW "windowfocus --sync", is_past_90},
                  {"xdotool key F1 F2 F3 F4 F5 F6 F7 F8", has_settled}, {NULL, is_frozen},
                  {"xdotool key F10 F10", took_two_steps}, {"xdotool key F9", went_back},
                  {"xdotool key F8", goes_on_unturned}));
}

TEST(a_bound_function_key_works_its_action) {
    assert_int_equal(system("mkdir -p play_data/Directed"), 0);
    write_text("play_data/Directed/settings.json",
               "{\"format\": 1, \"bindings\": [{\"action\": \"use\", \"inputs\": \"F8\"}]}");
    perform("play --size 160x120",
            STEPS({WINDOW "windowfocus --sync", has_settled}, {"xdotool key F8", has_one_use}));
}

// This program, packed, is a game that presses F8 and sees what comes of it.
static int be_the_packed_game(int argc, char **argv) {
    sc_game packed = game;
    bool asks = strcmp(getenv("PACKED"), "asks") == 0;
    if (asks) packed.debug_keys = &sc_debug_keys;
    const step *firing = STEPS({WINDOW "windowfocus --sync mousemove --window %1 5 5 click 1", fired_once});
    const step *continuing =
        STEPS({WINDOW "windowfocus --sync", takes_keys}, {"xdotool key Return", goes_on_from_one});
    scene = STEPS({WINDOW "windowfocus --sync", has_settled}, {"xdotool key F8", has_settled},
                  {NULL, asks ? is_frozen : goes_on_unturned});
    if (strcmp(getenv("PACKED"), "fires") == 0) scene = firing;
    if (strcmp(getenv("PACKED"), "continues") == 0) scene = continuing;
    return sc_run(&packed, argc, argv);
}

TEST(a_packed_game_has_the_debug_keys_only_if_it_asks) {
    run_well(&game, "pack --out play_data/packed");
    assert_int_equal(system("PACKED=plain play_data/packed/app_play_test play --size 160x120"), 0);
    assert_int_equal(system("rm play_data/*/last.slot"), 0); // or it would offer to continue
    assert_int_equal(system("PACKED=asks play_data/packed/app_play_test play --size 160x120"), 0);
}

TEST(a_packed_game_with_no_title_offers_to_continue) {
    run_well(&game, "pack --out play_data/packed");
    assert_int_equal(system("PACKED=fires play_data/packed/app_play_test play --size 160x120"), 0);
    assert_int_equal(system("PACKED=continues play_data/packed/app_play_test play --size 160x120"), 0);
}

// ---- Live reload

static bool keeps_running(const sight *now) {
    return now->ticks > 30 && now->seconds > 0.5 && went_north(now);
}
static bool sees_the_jar(const sight *now) { return sc_find(now->world, "Jar").generation != 0; }
static bool stands_as_before(const sight *now) { return went_north(now) && looks_west_and_down(now); }

TEST(a_reload_keeps_the_players_place_and_a_broken_file_keeps_the_old_level) {
    write_level("next.gltf", PLAYER, "{'name': 'Jar'}");
    outcome result = perform("play --size 160x120 --record cut.replay",
                             STEPS({WINDOW "windowfocus --sync mousemove --window %1 80 60", has_settled},
                                   {"xdotool keydown w", went_north}, {"xdotool keyup w", has_settled},
                                   {"xdotool mousemove_relative -- -900 100", looks_west_and_down},
                                   {"head -c 100 next.gltf > play.gltf", keeps_running},
                                   {"cat next.gltf > play.gltf", sees_the_jar}, {NULL, stands_as_before}));
    assert_contains(result.err, "game: play.gltf: ");
    assert_contains(result.err, "the reload has ended the recording");
    write_level("play.gltf", PLAYER);
    run_well(&game, "replay cut.replay --verify");
}

static bool never(const sight *now) { return now->frames == 0; }

static bool is_already_north(const sight *now) {
    SC_ASSERT(went_north(now), "the new program began afresh");
    return true;
}

// This program, run with arguments, is a game that replaces itself once its player has walked.
static int be_the_game(int argc, char **argv) {
    const step *first_life =
        STEPS({WINDOW "windowfocus --sync", has_settled}, {"xdotool keydown w", went_north},
              {"xdotool keyup w && cp rebuilt rebuilt.new && mv rebuilt.new rebuilt", never});
    const step *second_life = STEPS({NULL, is_already_north});
    scene = getenv("REBUILT") ? second_life : first_life;
    setenv("REBUILT", "1", 1);
    return sc_run(&game, argc, argv);
}

TEST(with_resume_a_rebuilt_program_goes_on_where_the_old_one_was) {
    assert_int_equal(system("cp app_play_test rebuilt && ./rebuilt play --resume --size 160x120"), 0);
    assert_true(sc_file_stamp("play_data/Directed") != 0 &&
                sc_file_stamp("play_data/Directed/resume.save") == 0);
}

// ---- Watching a recording

static bool at_start(const sight *now) { return sc_now(now->world) == 0; }
static bool at_300(const sight *now) { return sc_now(now->world) == 300; }
static bool at_299(const sight *now) { return sc_now(now->world) == 299; }
static bool before_290(const sight *now) { return sc_now(now->world) < 290; }
static bool near_600(const sight *now) { return sc_now(now->world) > 570 && sc_now(now->world) < 630; }

TEST(a_recording_can_be_paused_stepped_rewound_and_sought) {
    run_well(&game, "sim --ticks 1200 --record long.replay");
    perform("replay long.replay --size 320x180",
            STEPS({WINDOW "windowfocus --sync", has_settled}, {"xdotool key space Home", at_start},
                  {"xdotool key Right", at_300}, {"xdotool key comma", at_299},
                  {"xdotool key period", at_300}, {"xdotool keydown r", before_290},
                  {"xdotool keyup r && " WINDOW "mousemove --window %1 160 164 click 1", near_600}));
}

TEST(headless_play_needs_no_display_and_agrees_with_sim) {
    unsetenv("DISPLAY");
    scene = STEPS({0});
    write_text("walk.jsonl", "{\"tick\": 1, \"move\": [0, 1]}");
    remove("last.png");
    run_well(
        &game,
        "play --headless --ticks 5 --size 64x64 --input walk.jsonl --save five.save --screenshot last.png");
    assert_true(sc_file_stamp("last.png") != 0);
    char *expected =
        sc_format("%s", strstr(run_well(&game, "sim --ticks 6 --input walk.jsonl").out, "{\"tick\": 6"));
    assert_string_equal(run_well(&game, "sim --ticks 6 --load five.save").out, expected);
    free(expected);
    assert_refused(&game, "play --headless", "needs --ticks");
    assert_refused(&game, "play", "no display");
}

int main(int argc, char **argv) {
    if (argc > 1) return getenv("PACKED") ? be_the_packed_game(argc, argv) : be_the_game(argc, argv);
    use_own_display(argv[0]);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup(keys_and_the_mouse_play_and_the_recording_verifies, start_afresh),
        cmocka_unit_test_setup(
            a_pad_joins_a_player_at_the_keyboard_leaves_and_comes_back_and_the_recording_verifies,
            start_afresh),
        cmocka_unit_test_setup(a_levels_second_player_waits_for_someone_to_join, start_afresh),
        cmocka_unit_test_setup(a_turntable_turns_the_view_of_its_rider, start_afresh),
        cmocka_unit_test_setup(a_pause_or_a_hidden_window_stops_the_game_and_lets_go_of_the_keys,
                               start_afresh),
        cmocka_unit_test_setup(from_above_the_pointer_is_free_and_keys_walk_as_the_screen_lies, start_afresh),
        cmocka_unit_test_setup(progress_and_bindings_last_from_run_to_run_but_never_reach_a_script,
                               start_afresh),
        cmocka_unit_test_setup(a_damaged_file_is_told_of_on_the_screen_and_replaced, start_afresh),
        cmocka_unit_test_setup(a_save_that_another_copy_wrote_meanwhile_is_not_replaced, start_afresh),
        cmocka_unit_test_setup(the_pause_menu_changes_settings_and_keys_for_good, start_afresh),
        cmocka_unit_test_setup(a_click_on_a_button_reaches_the_game_only_as_a_recorded_message, start_afresh),
        cmocka_unit_test_setup(a_french_keyboard_types_a_name_and_picks_from_a_grid_while_the_game_goes_on,
                               start_afresh),
        cmocka_unit_test_setup(a_pad_types_a_name_and_picks_from_a_grid, start_afresh),
        cmocka_unit_test_setup(a_game_that_frees_the_pointer_has_buttons_to_click_in_third_person,
                               start_afresh),
        cmocka_unit_test_setup(keys_answer_a_dialogue_and_the_recording_verifies, start_afresh),
        cmocka_unit_test_setup(the_menus_save_under_a_name_and_the_next_run_continues_or_loads, start_afresh),
        cmocka_unit_test_setup(a_presenter_learns_the_names_of_those_who_play_online, start_afresh),
        cmocka_unit_test_setup(the_hosts_pause_menu_saves_and_loads_online, start_afresh),
        cmocka_unit_test_setup(lock_on_is_among_the_controls_only_if_a_player_has_it, start_afresh),
        cmocka_unit_test_setup(the_debug_keys_freeze_step_and_rewind, start_afresh),
        cmocka_unit_test_setup(a_bound_function_key_works_its_action, start_afresh),
        cmocka_unit_test_setup(a_packed_game_with_no_title_offers_to_continue, start_afresh),
        cmocka_unit_test_setup(a_packed_game_has_the_debug_keys_only_if_it_asks, start_afresh),
        cmocka_unit_test_setup(a_reload_keeps_the_players_place_and_a_broken_file_keeps_the_old_level,
                               start_afresh),
        cmocka_unit_test_setup(with_resume_a_rebuilt_program_goes_on_where_the_old_one_was, start_afresh),
        cmocka_unit_test_setup(a_recording_can_be_paused_stepped_rewound_and_sought, start_afresh),
        cmocka_unit_test_setup(headless_play_needs_no_display_and_agrees_with_sim, start_afresh),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
