// Ember Tomb, a first-person puzzle platformer. The puzzles, the lava, the rocks and their sounds are all
// properties in the levels; this file adds the menus and the head-up display.
#include <scoria/scoria.h>

#define TURQUOISE 0x5CF2DC
#define GOLD 0xFFC65C

static const char *const CHAMBERS[] = {"threshold.glb", "crossing.glb", "heart.glb"};

SC_DECLARE_SHADER(lava);
SC_DECLARE_SHADER(masonry);

struct chamber {
    sc_name name;
    int32_t number;
};
SC_TYPE(chamber, "Which part of the tomb this is. It goes on the scene", //
        SC_PROP(name, "As the player is told it"),
        SC_PROP(number, "From 1", .initial = {1}, .range = {1, 99}));

struct new_game {
    uint32_t skipped;
};
SC_TYPE(new_game, "A choice from a menu", SC_FIELD(skipped, "How many chambers to pass over"));

// ---- Systems

static void start_new_game(sc_world *world) {
    if (sc_state_of(world) == SC_STATE_PLAYING) return;
    SC_EVENTS(world, chosen, new_game) {
        sc_change_level(world, &(sc_level_change){.level = CHAMBERS[chosen->skipped % SC_COUNT(CHAMBERS)],
                                                  .afresh = true}); // lives and health start afresh
    }
}

static void switch_view(sc_world *world) {
    sc_camera *camera = sc_get(world, sc_find_player(world, 1), sc_camera);
    if (!camera || !sc_pressed(world, 1, "view")) return;
    camera->view = camera->view == SC_CAMERA_FIRST_PERSON ? SC_CAMERA_THIRD_PERSON : SC_CAMERA_FIRST_PERSON;
}

// ---- Presenters

static void set_theme(const sc_world *world, sc_stage *stage) {
    (void)world;
    sc_theme *theme = sc_theme_of(stage);
    theme->accent = sc_hex_color(GOLD);
    theme->panel = sc_hex_color(0x1E1220);
}

static void show_title(const sc_world *world, sc_stage *stage) {
    sc_view *view = sc_player_view(stage, 1);
    if (!view || sc_state_of(world) != SC_STATE_TITLE) return;
    float sway = sc_sin((float)sc_now(world) * SC_TICK / 5);
    *view = (sc_view){.position = {-2.2f + sway / 4, -8, 1.7f}, .yaw = 4 + sway, .pitch = 6, .fov = 58};

    sc_text_style name = {.position = {56, 60}, .size = 92, .color = sc_hex_color(GOLD)};
    sc_draw_text(stage, &name, "EMBER TOMB");
    sc_draw_text(stage, &(sc_text_style){.position = {62, 160}, .size = 26},
                 "Two bricks wake the orb. The orb opens the door.");
    if (sc_title_menu(stage, &(sc_menu){.side = {-1, 0.4f}, .bare = true}, "Enter the tomb"))
        sc_post(stage, new_game, 0);
    if (sc_progress_of(world, "crossing") > 0 && sc_menu_button(stage, "The Crossing"))
        sc_post(stage, new_game, 1);
    if (sc_progress_of(world, "heart") > 0 && sc_menu_button(stage, "The Heart")) sc_post(stage, new_game, 2);
}

static void show_controls(const sc_world *world, sc_stage *stage) {
    const struct chamber *chamber = sc_read(world, SC_WORLD_ENTITY, chamber);
    bool is_touched = !*sc_key_for(stage, 1, "move_forward");
    if (is_touched || (chamber && chamber->number > 1) || sc_state_of(world) == SC_STATE_LOST) return;
    sc_draw_text(
        stage, &(sc_text_style){.anchor = {1, 1}, .position = {-24, -20}, .size = 19},
        "%s %s %s %s  walk      %s  jump      %s  take, place      %s  drop      %s  view      %s  pause",
        sc_key_for(stage, 1, "move_forward"), sc_key_for(stage, 1, "move_left"),
        sc_key_for(stage, 1, "move_back"), sc_key_for(stage, 1, "move_right"), sc_key_for(stage, 1, "jump"),
        sc_key_for(stage, 1, "use"), sc_key_for(stage, 1, "drop"), sc_key_for(stage, 1, "view"),
        sc_pause_key(stage, 1));
}

static const char *next_task(const sc_world *world, sc_entity player) {
    const sc_socket *altar = sc_read(world, sc_find(world, "Altar"), sc_socket);
    const sc_hands *hands = sc_read(world, player, sc_hands);
    bool carrying = hands && sc_exists(world, hands->item);
    if (altar && sc_exists(world, altar->item)) return "Go through the great door";
    if (sc_is_enabled(world, sc_find(world, "Orb")))
        return carrying ? "Set the orb on the altar" : "Fetch the orb from its shrine";
    return carrying ? "Lay the brick on a plate beside the altar" : "Fetch a glowing brick";
}

static void show_hud(const sc_world *world, sc_stage *stage) {
    sc_entity player = sc_find_player(world, 1);
    const struct chamber *chamber = sc_read(world, SC_WORLD_ENTITY, chamber);
    const sc_health *health = sc_read(world, player, sc_health);
    const sc_respawn *respawn = sc_read(world, player, sc_respawn);
    if (!chamber || !health || !respawn || sc_state_of(world) != SC_STATE_PLAYING) return;

    sc_draw_text(stage, &(sc_text_style){.position = {24, 20}, .size = 30, .color = sc_hex_color(GOLD)},
                 "%d. %s", chamber->number, sc_text(world, chamber->name));
    sc_draw_text(stage, &(sc_text_style){.position = {24, 56}}, "%s", next_task(world, player));

    sc_panel bar = {.position = {24, 92}, .size = {200, 16}};
    bar.color = sc_hex_color(TURQUOISE);
    sc_draw_bar(stage, &bar, health->current / health->max);
    for (int32_t life = 0; life < respawn->lives; life++) {
        sc_vec2 position = {24 + 34 * (float)life, 116};
        sc_draw_panel(stage, &(sc_panel){.position = position, .size.y = 40, .image = "ankh.png"});
    }
}

static void show_harm(const sc_world *world, sc_stage *stage) {
    sc_entity player = sc_find_player(world, 1);
    SC_CUES(stage, damage, sc_damage) sc_shake(stage, 1, 0.6f);
    SC_CUES(stage, fill, sc_fill) sc_shake(stage, 1, 0.4f);

    const sc_health *health = sc_read(world, player, sc_health);
    if (!health) return;
    float ticks = (float)(health->dead ? 20 + health->dead_for : health->grace_left / 3);
    sc_color burn = {0.8f, 0.1f, 0.01f, sc_min(ticks / 80, 0.5f)};
    if (burn.a > 0) sc_draw_panel(stage, &(sc_panel){.fills = true, .color = burn});
}

static void show_ending(const sc_world *world, sc_stage *stage) {
    bool won = sc_state_of(world) == SC_STATE_WON;
    if (won) sc_draw_panel(stage, &(sc_panel){.fills = true, .color = {1, 0.72f, 0.3f, 0.55f}});
    const sc_ending ending = {.won = "Daylight at last!",
                              .lost = "The tomb keeps you",
                              .retry = "Try this chamber again",
                              .bare = won};
    if (sc_ending_menu(stage, &ending)) sc_post(stage, new_game, 0);
}

int main(int argc, char **argv) {
    const sc_game game = {
        .title = "Ember Tomb",
        .id = "scoria-ember-tomb",
        .level = "title.glb",
        .assets = SC_ASSETS(CHAMBERS[0], "ankh.png"),
        .types = SC_TYPES(&chamber_type),
        .events = SC_TYPES(&new_game_type),
        .systems = SC_SYSTEMS({.run = start_new_game}, {.run = switch_view}),
        .bindings = SC_BINDINGS({"view", .inputs = "V, Pad North"}, {"fire", .inputs = ""}),
        .presenters = SC_PRESENTERS(set_theme, show_harm, show_hud, show_controls, show_title, show_ending),
        .shaders = SC_SHADERS(&lava_shader, &masonry_shader),
        .slots = 3,
    };
    return sc_run(&game, argc, argv);
}
