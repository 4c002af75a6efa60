// The Bone King, an action RPG seen from above. The monsters, props, gates and the barrier of fire are
// properties in the levels; the code adds the hero's controls, the effects and the screens.
#include "crawler.h"

static const char *const DEPTHS[] = {"crypt.glb", "ossuary.glb", "throne.glb"};

SC_DECLARE_SHADER(flagstone);

SC_TYPE(hero, "A player who attacks what is clicked", //
        SC_FIELD(target, "What it is after"), SC_FIELD(slain, "How many monsters it has killed"));
SC_TYPE(depth, "Which part of the barrow this is. It goes on the scene", //
        SC_PROP(name, "As the player is told it"), SC_PROP(task, "What the player must do here"));
SC_TAG(boss, "Its fight has music of its own, and its blows are marked on the ground beforehand");
SC_TYPE(descend, "A choice from a menu", SC_FIELD(depth, "The level to start at, from 0"));

static void start_descent(sc_world *world) {
    if (sc_state_of(world) == SC_STATE_PLAYING) return;
    SC_EVENTS(world, chosen, descend) {
        sc_change_level(world, &(sc_level_change){.level = DEPTHS[chosen->depth % SC_COUNT(DEPTHS)],
                                                  .afresh = true}); // health and the tally start afresh
    }
}

int main(int argc, char **argv) {
    const sc_game game = {
        .title = "The Bone King",
        .id = "scoria-the-bone-king",
        .level = "title.glb",
        .assets = SC_ASSETS(DEPTHS[0], "ring.png", "bones.png", "vignette.png", "boss.ogg", "swing.ogg",
                            "whirl.ogg", "crack.ogg", "hurt.ogg"),
        .types = SC_TYPES(&hero_type, &depth_type, &boss_type),
        .events = SC_TYPES(&descend_type),
        .carried = SC_TYPES(&hero_type),
        .systems = SC_SYSTEMS({.run = start_descent}, {.run = choose_target}, {.run = pursue_target},
                              {.run = reward_kills, .phase = SC_PHASE_LATE}),
        .bindings = SC_BINDINGS({"fire", .inputs = "Mouse Left"}, {"strike", .inputs = "Space, Pad South"},
                                {"whirl", .inputs = "Mouse Right, Q, Pad West"}, {"jump", .inputs = ""},
                                {"use", .inputs = ""}, {"drop", .inputs = ""}),
        .presenters =
            SC_PRESENTERS(show_attacks, show_wounds, show_pointer, play_boss_music, show_hud, show_menus),
        .max_players = 4,
        .shaders = SC_SHADERS(&flagstone_shader),
    };
    return sc_run(&game, argc, argv);
}
