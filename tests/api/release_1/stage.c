// scoria/stage.h. A game draws a few frames with no window, and a second one looks at the screenshot.
// The view is from straight above and 18 m high, so that a metre is 10 pixels and 40 points.
#include "checks.h"

SC_DECLARE_SHADER(paint);

struct ping {
    sc_entity entity;
};
SC_TYPE(ping, "Is sent once", SC_FIELD(entity, "The sender"));

enum { WIDTH = 320, HEIGHT = 180, PIXELS_PER_METRE = 10 };

static const sc_color RED = {1, 0, 0, 1}, GREEN = {0, 1, 0, 1}, BLUE = {0, 0, 1, 1};
static uint32_t frames, cues;

static void make_assets(sc_library *library) {
    sc_material plain = sc_plain_material((sc_color){0, 0, 0, 1});
    plain.shading = SC_SHADING_UNLIT;
    sc_asset black = sc_library_add_box(library, "black", sc_library_add_material(library, "black", &plain));
    plain.color = SC_WHITE;
    sc_asset white = sc_library_add_box(library, "white", sc_library_add_material(library, "white", &plain));
    plain = sc_plain_material(SC_WHITE);
    sc_asset painted =
        sc_library_add_box(library, "painted", sc_library_add_material(library, "paint", &plain));
    sc_library_add_image(library, "dot", &(sc_image){1, 1, .pixels = (const uint8_t[]){255, 255, 255, 255}});

    const sc_node nodes[] = {
        {.name = "Floor", .mesh = black, .position = {0, 0, -0.5f}, .scale = {60, 60, 1}},
        {.name = "Player", .position = {0, -7, 0}, WITH({"player", "true"}, {"camera.view", "top_down"})},
        {.name = "Tinted", .mesh = white, .position = {-12, 0, 0.5f}},
        {.name = "Flashed", .mesh = white, .position = {-10, 0, 0.5f}},
        {.name = "Painted", .mesh = painted, .position = {-8, 0, 0.5f}},
        {.name = "Lit", BOX, .position = {-6, 0, 0.5f}},
        {.name = "Sprite", .position = {-4, 0, 1}},
        {.name = "Speaker",
         .position = {12, -6, 0},
         WITH({"sound.loop", "false"}, {"caption.text", "Hum"}, {"gauge", "true"}, {"decal", "true"})},
    };
    sc_library_add_model(library, "studio",
                         &(sc_model){nodes, SC_COUNT(nodes), WITH({"level.ambient", "0"})});
}

static void check_components(sc_world *world) {
    const sc_camera_view views[] = {SC_CAMERA_FIRST_PERSON, SC_CAMERA_THIRD_PERSON, SC_CAMERA_TOP_DOWN};
    const sc_camera *camera = sc_read(world, sc_find_player(world, 1), sc_camera);
    CHECK(camera->view == views[2] && camera->fov == 0 && camera->distance == 0 && camera->yaw == 0);
    CHECK(camera->pitch == -55 && !camera->orthographic && camera->tilt == 0);

    sc_entity speaker = sc_find(world, "Speaker");
    const sc_sound *sound = sc_read(world, speaker, sc_sound);
    const sc_caption *caption = sc_read(world, speaker, sc_caption);
    const sc_gauge *gauge = sc_read(world, speaker, sc_gauge);
    CHECK(!sound->file.name.hash && !sound->loop && sound->volume == 1 && sound->range == 40 &&
          sc_name_is(sound->group, "effects"));
    CHECK(sc_name_is(caption->text, "Hum") && caption->size == 20 && caption->range == 25 &&
          !caption->through_walls);
    CHECK(gauge->width == 56 && !gauge->always && !gauge->title.hash &&
          sc_read(world, speaker, sc_decal)->size == 1);

    const sc_part *const *part = sc_world_parts(world);
    while (*part && *part != &sc_stage_part) part++;
    CHECK(*part);
}

static void set_the_view(const sc_world *world, sc_stage *stage) {
    sc_look *look = sc_look_of(stage);
    if (frames++ == 0) {
        CHECK(look->exposure == 0 && look->bloom == 1 && look->anti_aliasing && look->shadows &&
              look->tone_mapping);
        CHECK(look->shadow_distance == 80 && look->resolution == 0 && look->pixel_height == 0);
    }
    look->bloom = 0;
    look->tone_mapping = look->anti_aliasing = look->shadows = false;

    sc_view *view = sc_player_view(stage, 1);
    CHECK(view && !sc_player_view(stage, 2) && near(view->pitch, -55));
    *view = (sc_view){.position = {0, 0, 20},
                      .yaw = 0,
                      .pitch = -90,
                      .roll = 0,
                      .fov = 0,
                      .height = 18,
                      .focus = 20,
                      .hidden = sc_find_player(world, 1)};
    sc_vec2 place, size = sc_screen_size(stage);
    CHECK(near(size.x, 1280) && near(size.y, 720) && near(sc_point_size(stage), 0.25f) &&
          near(sc_frame_seconds(stage), SC_TICK));
    CHECK(sc_project(stage, view, sc_v3(2, 1, 0), &place) && within(place.x, 720, 0.1f) &&
          within(place.y, 320, 0.1f));
    sc_ray ray = sc_unproject(stage, place);
    CHECK(about(sc_flat(ray.origin), 2, 1, 0) && about(ray.direction, 0, 0, -1));

    const sc_area corner = {.x = 0.9f, .y = 0, .width = 0.1f, .height = 0.1f};
    sc_add_view(stage, &(sc_view){.area = corner, .position = {-12, 0, 5}, .pitch = -90, .height = 0.2f});
    sc_shake(stage, 1, 0);
}

static void ping_once(sc_world *world) {
    if (sc_now(world) == 3) sc_send(world, ping, sc_find(world, "Lit"));
}

// What is posted is dropped, since no person is playing.
static void count_cues(const sc_world *world, sc_stage *stage) {
    sc_entity lit = sc_find(world, "Lit");
    if (frames == 1) sc_post(stage, ping, lit);
    if (frames == 2) sc_post_type(stage, &ping_type, &(struct ping){lit});
    SC_CUES(stage, cue, ping) {
        CHECK(at(sc_cue_position(cue), -6, 0, 0.5f) &&
              at(sc_shown_pose(stage, cue->entity).position, -6, 0, 0.5f));
        CHECK(cue == sc_next_cue(stage, &ping_type, NULL));
        cues++;
    }
}

static void show_effects(const sc_world *world, sc_stage *stage) {
    sc_tint(stage, sc_find(world, "Tinted"), RED);
    sc_flash(stage, sc_find(world, "Flashed"), GREEN, 10);
    sc_draw_light(stage, &(sc_light){.color = RED, .intensity = 5000, .falloff = 2},
                  (sc_pose){{-6, 0, 2}, SC_NO_ROTATION});

    const sc_sprite_facing facings[] = {SC_SPRITE_UPRIGHT, SC_SPRITE_BILLBOARD, SC_SPRITE_UNTURNED};
    const sc_sprite_blending blendings[] = {SC_SPRITE_CUT_OUT, SC_SPRITE_BLENDED, SC_SPRITE_ADDED};
    const sc_sprite sprite = {.image = sc_stage_asset(stage, "dot"),
                              .columns = 1,
                              .rows = 1,
                              .frame = 0,
                              .frames = 1,
                              .fps = 1,
                              .once = true,
                              .directions = 1,
                              .height = 1,
                              .offset = {0, 0, 0},
                              .color = GREEN,
                              .facing = facings[1],
                              .blending = blendings[2],
                              .unlit = true,
                              .pixelated = true,
                              .mirrored = true};
    sc_draw_sprite(stage, sc_find(world, "Sprite"), &sprite);
    if (frames > 1) return;
    sc_play_sprite(stage, &sprite, sc_v3(-2, 0, 1));

    const sc_decal stain = {.image = sprite.image,
                            .color = BLUE,
                            .size = 1,
                            .unlit = true,
                            .pixelated = true,
                            .spreading = 0,
                            .seconds = 0};
    CHECK(sc_stain(stage, &stain, sc_v3(0, 0, 1), SC_DOWN) &&
          !sc_stain(stage, &stain, sc_v3(0, 0, 1), SC_UP));

    const sc_particles dots = {.kind = SC_PARTICLES_DOTS,
                               .count = 9,
                               .rate = 60,
                               .idle = false,
                               .scale = 1,
                               .radius = 0.01f,
                               .spread = 1,
                               .speed = 0,
                               .gravity = 0,
                               .drag = 0,
                               .seconds = 1,
                               .size = 1,
                               .end_size = 1,
                               .color = RED,
                               .end_color = RED,
                               .image = sprite.image};
    sc_burst(stage, &dots, sc_v3(2, 0, 1), SC_UP);
    const sc_particles_kind kinds[] = {SC_PARTICLES_SPARKS,  SC_PARTICLES_FIRE,    SC_PARTICLES_SMOKE,
                                       SC_PARTICLES_DUST,    SC_PARTICLES_BLOOD,   SC_PARTICLES_DEBRIS,
                                       SC_PARTICLES_GLITTER, SC_PARTICLES_FIREBALL};
    for (size_t i = 0; i < SC_COUNT(kinds); i++)
        sc_spray(stage, sc_find(world, "Speaker"), &(sc_particles){.kind = kinds[i]});
}

static void show_hud(const sc_world *world, sc_stage *stage) {
    sc_theme *theme = sc_theme_of(stage);
    theme->crosshair = false;
    CHECK(!theme->font && theme->prompts && theme->text.a > 0 && theme->panel.a > 0 && theme->radius >= 0);
    theme->accent = sc_hex_color(0x00FF00);
    CHECK(near(sc_hex_color(0x808080).r, 0.216f) && sc_brightened(RED, 3).r == 3 &&
          same_text(sc_key_for(stage, 1, "use"), "E"));

    const sc_panel panel = {.anchor = {0, 0},
                            .position = {40, 40},
                            .size = {80, 80},
                            .player = 1,
                            .fills = false,
                            .color = BLUE,
                            .radius = 8,
                            .outline = 0,
                            .angle = 0,
                            .image = "dot",
                            .frame = 0,
                            .pixelated = true,
                            .action = NULL};
    CHECK(!sc_draw_panel(stage, &panel));
    CHECK(!sc_draw_bar(stage, &(sc_panel){.position = {160, 40}, .size = {400, 80}}, 0.5f));
    CHECK(!sc_draw_button(stage, &(sc_panel){.anchor = {0, 1}, .action = "use"}, "Use"));
    sc_draw_text(stage,
                 &(sc_text_style){.anchor = {0.5f, 1},
                                  .position = {0, -8},
                                  .size = 60,
                                  .width = 600,
                                  .color = RED,
                                  .font = NULL,
                                  .player = 1},
                 "Tick %u", sc_now(world));
    sc_draw_caption(stage, sc_find(world, "Speaker"), NULL, "%s", "Hello");
    sc_draw_gauge(stage, sc_find(world, "Speaker"), &(sc_gauge){.color = RED}, 0.5f);
}

// With no sound card, none of this may do harm.
static void make_noise(const sc_world *world, sc_stage *stage) {
    const sc_sound_desc hum = {.file = "",
                               .entity = sc_find(world, "Speaker"),
                               .position = &SC_UP,
                               .volume = 0.5f,
                               .fade = 0.5f,
                               .pitch = 2,
                               .vary = 0.1f,
                               .range = 10,
                               .group = "ambience"};
    sc_play_sound(stage, &hum);
    sc_loop_sound(stage, &hum);
    sc_play(stage, hum.file, hum.entity);
    sc_play_at(stage, hum.file, SC_UP);
    sc_play_music(stage, "");
    sc_set_volume(stage, hum.group, 0.5f);
    sc_set_listener(stage, SC_NO_POSE);
}

// Nobody is there to choose anything.
static void show_menu(const sc_world *world, sc_stage *stage) {
    if (sc_now(world) != 2) return;
    bool loud = true;
    float speed = 3;
    sc_begin_menu(stage, &(sc_menu){.title = "Options", .side = {-1, 0}, .width = 300, .bare = true});
    sc_menu_text(stage, "Version %d", 1);
    CHECK(!sc_menu_option(stage, "Hero", "Knight") && !sc_menu_toggle(stage, "Loud", &loud));
    CHECK(!sc_menu_slider(stage, "Speed", &speed, 0, 10, 1) && loud && speed == 3);
    if (sc_menu_back(stage)) sc_open_pause_menu(stage);
    if (sc_menu_button(stage, "Quit")) sc_quit(stage);
}

// ---- The picture

static bool shows(const sc_image *picture, int x, int y, sc_color color) {
    const uint8_t *pixel = picture->pixels + 4 * (size_t)(y * WIDTH + x);
    return (pixel[0] > 150) == (color.r > 0) && (pixel[1] > 150) == (color.g > 0) &&
           (pixel[2] > 150) == (color.b > 0);
}

static void check_picture(sc_library *library) {
    const sc_image *picture = sc_library_image(library, sc_asset_named("stage.png"));
    CHECK(picture && picture->width == WIDTH && picture->height == HEIGHT);
    const sc_color black = {0, 0, 0, 1};
    const sc_color row[] = {RED, GREEN, BLUE, RED, GREEN, GREEN, BLUE, RED, black}; // every 2 m, from -12
    for (int i = 0; i < (int)SC_COUNT(row); i++) {
        SC_ASSERT(shows(picture, WIDTH / 2 + (2 * i - 12) * PIXELS_PER_METRE, HEIGHT / 2, row[i]),
                  "stage.png is wrong at x = %d m", 2 * i - 12);
    }
    CHECK(shows(picture, 20, 20, BLUE) && shows(picture, 65, 20, GREEN) && shows(picture, 115, 20, black));
    CHECK(shows(picture, WIDTH - 10, 8, RED));
    make_assets(library);
}

void use_stage(void) {
    const sc_presenter first = set_the_view;
    const sc_shader *const shader = &paint_shader;
    sc_game game = {
        .title = "API",
        .level = "studio",
        .make_assets = make_assets,
        .events = SC_TYPES(&ping_type),
        .systems = SC_SYSTEMS({.run = ping_once}),
        .start = check_components,
        .presenters = SC_PRESENTERS(first, count_cues, show_effects, show_hud, make_noise, show_menu),
        .shaders = SC_SHADERS(shader),
    };
    CHECK(COMMAND(&game, "play", "--headless", "--ticks", "8", "--size", "320x180", "--screenshot",
                  "stage.png") == 0);
    CHECK(frames >= 8 && cues == 1);

    game.assets = SC_ASSETS("stage.png");
    game.make_assets = check_picture;
    CHECK(COMMAND(&game, "sim", "--ticks", "1") == 0);
}
