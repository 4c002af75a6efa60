// The snippets of the stage. Each presenter must change the picture, and only when it is meant to.
#include "stage/studio.h"

#include "stage/sound/sound.h"
#include "stage/ui/host.h"

#include "docs/drawing.md.2"

static float brightness(void) {
    float sum = 0;
    for (int i = 0; i < SIDE * SIDE; i++) sum += sc_length(light_at_pixel(i % SIDE, i / SIDE));
    return sum;
}

static sc_entity add_player(void) {
    sc_entity player = place_box(unlit(0, 0, 0), sc_v3(0, 0, 1), sc_splat(1));
    sc_add(studio.world, player, sc_player)->index = 1;
    sc_add(studio.world, player, sc_health)->max = 10;
    return player;
}

static void assert_flashes(sc_presenter presenter) {
    sc_entity player = add_player();
    studio.presenter = presenter;
    shoot();
    assert_grey(light_at(0.4f, 0.4f), 0); // beside the crosshair
    sc_hurt(studio.world, (sc_damage){.entity = player, .amount = 1});
    shoot();
    assert_true(light_at(0.4f, 0.4f).x > 0.5f);
}

#include "docs/drawing.md.1"
TEST(the_manuals_hit_flashes) { assert_flashes(show_hits); }

#define show_hits show_hits_too
#include "scoria/stage.h.1"
TEST(the_headers_hit_flashes) { assert_flashes(show_hits); }

TEST(a_shader_makes_lava_glow) {
    sc_material lava = matt(0, 0, 0);
    lava.shader = "lava";
    place_square(lava, sc_v3(0, 0, 0), 8);
    shoot();
    assert_true(light_at(1.5f, 0).x > 0.9f && light_at(1.5f, 0).z < 0.01f);
}

static void bleed_as_in_the_manual(const sc_world *world, sc_stage *stage) {
    (void)world;
#include "docs/effects.md.1"
}

static void bleed_as_in_the_header(const sc_world *world, sc_stage *stage) {
    (void)world;
#include "scoria/stage/effects.h.1"
}

static void assert_stains(sc_presenter presenter) {
    sc_singleton(studio.world, sc_level)->ambient = SC_WHITE;
    sc_add(studio.world, place_box(unlit(1, 1, 1), sc_v3(0, 0, -0.5f), sc_v3(8, 8, 1)), sc_collider);
    sc_entity victim = sc_spawn_at(studio.world, sc_v3(0, 0, 1));
    sc_add(studio.world, victim, sc_health)->max = 1;
    studio.presenter = presenter;
    shoot();
    assert_grey(light_at(0, 0), 1);
    sc_hurt(studio.world, (sc_damage){.entity = victim, .amount = 1});
    for (int frame = 0; frame < 20; frame++) shoot();
    assert_true(light_at(0, 0).y < 0.2f);
}

TEST(the_manuals_death_stains) { assert_stains(bleed_as_in_the_manual); }
TEST(the_headers_death_stains) { assert_stains(bleed_as_in_the_header); }

static void assert_offers_another_try(sc_presenter presenter) {
    add_player();
    studio.presenter = presenter;
    shoot();
    assert_false(sc_ui_has_menu(studio.stage));
    sc_set_state(studio.world, SC_STATE_LOST);
    shoot();
    assert_true(sc_ui_has_menu(studio.stage));
}

#include "docs/ui.md.1"

static void show_hud_as_in_the_header(const sc_world *world, sc_stage *stage) {
    float share_of_health = 1;
#include "scoria/stage/ui.h.1"
}

TEST(the_manuals_hud_offers_another_try) { assert_offers_another_try(show_hud); }
TEST(the_headers_hud_offers_another_try) { assert_offers_another_try(show_hud_as_in_the_header); }

struct bag {
    bool open;
    int32_t counts[20];
};
SC_TYPE(bag, "An inventory", SC_FIELD(open, "Its menu is up"), SC_FIELD_ARRAY(counts, "Of each item"));
struct equip {
    uint32_t item;
};
SC_TYPE(equip, "A choice from it", SC_FIELD(item, "From 0"));
#include "docs/ui.md.2"

static const sc_world *bag_world; // the studio's does not know the type

static void show_other_worlds_bag(const sc_world *world, sc_stage *stage) {
    (void)world;
    show_bag(bag_world, stage);
}

TEST(the_manuals_bag_sends_what_is_chosen) {
    sc_world *world =
        sc_world_create(&(sc_world_desc){.types = SC_TYPES(&bag_type), .events = SC_TYPES(&equip_type)});
    sc_singleton(world, bag)->open = true;
    sc_library_add_image(studio.library, "items.png",
                         &(sc_image){.width = 20, .height = 1, .pixels = (uint8_t[80]){0}});
    bag_world = world;
    studio.presenter = show_other_worlds_bag;
    sc_ui_set_host(studio.stage, &(sc_ui_host){.takes_messages = true});
    for (int frame = 0; frame < 2; frame++) draw(1, 1);
    const sc_input keys[] = {SC_KEY_DOWN, SC_KEY_RIGHT, SC_KEY_ENTER};
    for (size_t i = 0; i < SC_COUNT(keys); i++)
        sc_ui_handle(studio.stage, &(sc_device_event){SC_DEVICE_INPUT, keys[i], .value = 1});
    sc_ui_handle(studio.stage, &(sc_device_event){.kind = SC_DEVICE_FOCUS_LOST});
    draw(1, 0);
    sc_tick_input inputs = {0};
    sc_ui_take_input(studio.stage, &inputs);
    sc_spend_inputs(world, &inputs);
    sc_tick(world);
    uint32_t item = 0;
    SC_EVENTS(world, chosen, equip) item = chosen->item;
    assert_int_equal(item, 4 + 1);
    sc_world_destroy(world);
}

#include "docs/ui.md.3"
TEST(the_manuals_screens_offer_another_try) { assert_offers_another_try(show_screens); }

static void announce(const sc_world *world, sc_stage *stage) {
    (void)world;
#include "scoria/stage/text.h.1"
}

TEST(text_is_drawn) {
    shoot();
    float before = brightness();
    studio.presenter = announce;
    shoot();
    assert_true(brightness() > before + 1);
}

TEST(a_camera_looks_down_in_pixels) {
    sc_world *world = studio.world;
    sc_stage *stage = studio.stage;
    sc_entity player = add_player();
#include "scoria/stage/camera.h.1"
#include "scoria/stage/look.h.1"
    studio.through_players = true;
    shoot();
    assert_near(sc_player_view(stage, 1)->pitch, -55, 0.01);
}

#include "scoria/stage/presenter.h.1"

static void make_noise(const sc_world *world, sc_stage *stage) {
    bool boss_is_awake = true;
#include "scoria/stage/sound.h.1"
    celebrate(world, stage);
}

TEST(each_missing_sound_is_named) {
    sc_entity player = add_player();
    assert_true(sc_stage_open_sound(studio.stage, true));
    studio.presenter = make_noise;
    sc_send(studio.world, sc_jump, player);
    sc_send(studio.world, sc_death, .entity = player, .other = player);
    shoot();
    assert_int_equal(sc_world_warnings(studio.world)->count, 3);
}

// ---- Recipes

#include "docs/recipes.md.4"
#include "docs/recipes.md.5"

static void count_save_menus(void *count, bool to_save) { *(int *)count += to_save; }

TEST(a_shrine_opens_the_save_menu) {
    int opened = 0;
    sc_ui_set_host(studio.stage, &(sc_ui_host){.context = &opened, .open_slots = count_save_menus});
    sc_entity player = add_player(), thing = sc_spawn(studio.world);
    studio.presenter = save_at_shrines;
    for (int is_shrine = 0; is_shrine < 2; is_shrine++) {
        sc_set_name(studio.world, thing, is_shrine ? "Shrine.001" : "Lever");
        sc_send(studio.world, sc_use, thing, player);
        for (int frame = 0; frame < 2; frame++) shoot();
        assert_int_equal(opened, is_shrine);
    }
}

static int names_asked;

static const char *name_of(void *context, int32_t player) {
    (void)context;
    names_asked |= 1 << player;
    return "Bo";
}

TEST(only_other_machines_players_are_named) {
    add_player();
    sc_get(studio.world, add_player(), sc_player)->index = 2;
    sc_stage_set_local_players(studio.stage, (const int32_t[]){1}, 1);
    sc_ui_set_host(studio.stage, &(sc_ui_host){.name_of = name_of});
    studio.presenter = show_players;
    shoot();
    assert_int_equal(names_asked, 1 << 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STUDIO_TEST(the_manuals_hit_flashes),
        STUDIO_TEST(the_headers_hit_flashes),
        STUDIO_TEST(a_shader_makes_lava_glow),
        STUDIO_TEST(the_manuals_death_stains),
        STUDIO_TEST(the_headers_death_stains),
        STUDIO_TEST(the_manuals_hud_offers_another_try),
        STUDIO_TEST(the_headers_hud_offers_another_try),
        STUDIO_TEST(the_manuals_bag_sends_what_is_chosen),
        STUDIO_TEST(the_manuals_screens_offer_another_try),
        STUDIO_TEST(text_is_drawn),
        STUDIO_TEST(a_camera_looks_down_in_pixels),
        STUDIO_TEST(each_missing_sound_is_named),
        STUDIO_TEST(a_shrine_opens_the_save_menu),
        STUDIO_TEST(only_other_machines_players_are_named),
    };
    studio.shaders = SC_SHADERS(&lava_shader);
    return run_on_vulkan(tests);
}
