// Gather every gem on the islands. The level is assets/level.blend.
#include <scoria/scoria.h>

// A component is a struct and a table of its fields. In Blender, give a trigger the property `gem.hop`.
struct gem {
    float hop;
};
SC_TYPE(gem, "The player wins by gathering all of these", //
        SC_PROP(hop, "How fast it throws the player upward, in m/s", .initial = {3}, .range = {0, 50}));

static void look_down(sc_world *world) {
    sc_set_command(world, 1, (sc_command){.yaw = sc_command_of(world, 1).yaw, .pitch = -18});
}

static int gems_left(const sc_world *world) {
    int count = 0;
    SC_EACH(world, entity, &gem_type) count++;
    return count;
}

// A system changes the world, 60 times a second. Keep all state in components: then saves and replays work.
static void gather_gems(sc_world *world) {
    SC_EVENTS(world, enter, sc_enter) {
        const struct gem *gem = sc_read(world, enter->entity, gem);
        if (!gem || !sc_has(world, enter->other, sc_player)) continue;

        sc_get(world, enter->other, sc_character)->velocity.z = gem->hop;
        sc_destroy(world, enter->entity);
        if (gems_left(world) == 0) sc_set_state(world, SC_STATE_WON);
    }
}

// A presenter shows the world, once a frame, and cannot change it.
static void show_score(const sc_world *world, sc_stage *stage) {
    const sc_text_style score = {.position = {28, 22}, .size = 40};
    const sc_text_style hint = {.anchor = {0.5f, 1}, .position = {0, -24}};
    sc_draw_text(stage, &score, "Gems left: %d", gems_left(world));
    if (sc_now(world) < 8 * SC_TICKS_PER_SECOND)
        sc_draw_text(stage, &hint, "W A S D to run, the mouse to look, Space to jump, Esc to pause");
}

static void show_ending(const sc_world *world, sc_stage *stage) {
    if (sc_state_of(world) != SC_STATE_WON) return;
    sc_begin_menu(stage, &(sc_menu){.title = "You found them all"});
    if (sc_menu_button(stage, "Play again")) sc_post(stage, sc_flow_request, SC_REQUEST_RESTART);
}

int main(int argc, char **argv) {
    const sc_game game = {
        .title = "@TITLE@",
        .id = "@ID@", // players' files are kept under this, so never change it
        .level = "level.glb",
        .types = SC_TYPES(&gem_type),
        .start = look_down,
        .systems = SC_SYSTEMS({.run = gather_gems}),
        .presenters = SC_PRESENTERS(show_score, show_ending),
    };
    return sc_run(&game, argc, argv);
}
