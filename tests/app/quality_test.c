// The governor against a modelled GPU and display, the limits on the picture, and a lost device.
#define _XOPEN_SOURCE 700 // NOLINT(bugprone-reserved-identifier)
#include "app/play/quality.h"
#include "app/program.h"
#include "app/user/user_files.h"
#include "gfx/gles/functions.h"
#include "platform/system.h"
#include "stage/sound/sound.h"
#include "stage/state.h"

#include <GLES2/gl2ext.h>
#include <volk.h>

// ---- The governor

// A frame takes the longer of the processor's time and the GPU's, rounded up to the display's next refresh.
typedef struct machine {
    double processor, gpu, refresh; // seconds; the GPU's are for full detail
} machine;

static sc_detail detail_of(const sc_governor *governor) {
    return sc_detail_for(SC_QUALITY_AUTOMATIC, governor, 1920 * 1080, false);
}

// Returns the mean frame rate.
static double play_for(sc_governor *governor, machine on, double seconds) {
    uint32_t frames = 0;
    for (double left = seconds; left > 0; frames++) {
        sc_detail detail = detail_of(governor);
        double gpu = on.gpu * detail.scale * detail.scale * (detail.anti_aliasing ? 1 : 0.75);
        double frame = ceil(fmax(on.processor, gpu) / on.refresh) * on.refresh;
        sc_governor_note_frame(governor, frame);
        left -= frame;
    }
    return frames / seconds;
}

TEST(a_slow_gpu_holds_the_frame_rate_and_gets_its_detail_back) {
    for (int milliseconds = 20; milliseconds <= 160; milliseconds *= 2) {
        sc_governor governor = {0};
        machine slow = {0.004, milliseconds / 1000.0, 1.0 / 60};
        play_for(&governor, slow, 8);
        assert_between(play_for(&governor, slow, 300), 59, 60.1);
        assert_true(detail_of(&governor).scale >= 0.8 * sqrt(slow.refresh / slow.gpu));

        play_for(&governor, (machine){0.004, 0.005, 1.0 / 60}, 300);
        assert_true(detail_of(&governor).scale == 1);
    }
}

TEST(detail_stays_where_giving_it_up_gains_nothing) {
    const machine machines[] = {{0.004, 0.005, 1.0 / 30}, {0.04, 0.005, 1.0 / 60}, {0.002, 0.012, 1.0 / 144}};
    for (size_t i = 0; i < SC_COUNT(machines); i++) {
        sc_governor governor = {0};
        play_for(&governor, machines[i], 6);
        for (int second = 0; second < 100; second++) {
            play_for(&governor, machines[i], 1);
            assert_true(detail_of(&governor).scale == 1);
        }
    }
}

TEST(hitches_cost_no_detail) {
    sc_governor governor = {0};
    for (int i = 0; i < 50; i++) {
        sc_governor_note_frame(&governor, i % 2 ? 0.7 : 30);
        play_for(&governor, (machine){0.004, 0.005, 1.0 / 60}, 1.1);
        assert_true(detail_of(&governor).scale == 1);
    }
}

TEST(a_phone_draws_a_million_pixels_unless_its_owner_asks_for_more) {
    const float pixels = 2532 * 1170;
    float scale = sc_detail_for(SC_QUALITY_AUTOMATIC, &(sc_governor){0}, pixels, true).scale;
    assert_near(scale * scale * pixels, 1e6, 10);
    assert_true(sc_detail_for(SC_QUALITY_HIGH, &(sc_governor){0}, pixels, true).scale == 1);
}

TEST(the_setting_is_read_by_name) {
    sc_action_map map = sc_action_map_create(NULL);
    sc_settings settings = sc_default_settings();
    sc_warnings warnings = {0};
    write_text("quality.json", "{\"format\": 1, \"settings\": {\"quality\": \"medium\"}}");
    assert_true(sc_read_settings("quality.json", &settings, &map, &warnings, &(sc_error){0}));
    write_text("quality.json", "{\"format\": 1, \"settings\": {\"quality\": \"ultra\"}}");
    assert_true(sc_read_settings("quality.json", &settings, &map, &warnings, &(sc_error){0}));
    assert_int_equal(settings.quality, SC_QUALITY_MEDIUM);
    sc_warnings_clear(&warnings);
    sc_action_map_release(&map);
}

// ---- The picture

static void limit_and_report(const sc_world *world, sc_stage *stage) {
    (void)world;
    const sc_render_targets *targets = &stage->renderer.targets;
    sc_look_of(stage)->shadows = false;
    sc_stage_limit_quality(stage, 0.8f, false);
    printf("%ux%u of %ux%u\n", targets->width, targets->height, targets->format.screen_width,
           targets->format.screen_height);
}

TEST(a_limit_shrinks_the_world_but_not_the_screen) {
    write_level("quality.gltf", "{'name': 'Player', 'extras': {'player': true}}");
    const sc_game game = {.title = "Quality", .presenters = SC_PRESENTERS(limit_and_report)};
    assert_non_null(strstr(run_well(&game, "play quality.gltf --headless --size 50x400 --ticks 2").out,
                           "40x320 of 50x400"));
}

// ---- A lost device

static uint32_t losses; // one in each frame, from the second on

static VKAPI_ATTR VkResult VKAPI_CALL refuse(VkQueue queue, uint32_t count, const VkSubmitInfo *infos,
                                             VkFence fence) {
    (void)queue, (void)count, (void)infos, (void)fence;
    return VK_ERROR_DEVICE_LOST;
}

// A new device loads volk's pointers again.
static void lose_device(const sc_world *world, sc_stage *stage) {
    if (sc_now(world) == 1) *sc_look_of(stage) = (sc_look){.exposure = 1};
    if (sc_now(world) == 1) sc_set_volume(stage, "music", 0.25f);
    const sc_group_volumes *volumes = sc_stage_group_volumes(stage);
    if (sc_now(world) >= 1) assert_true(volumes->count == 1 && volumes->items[0].volume == 0.25f);
    if (sc_now(world) >= 2 && sc_now(world) < 2 + losses) vkQueueSubmit = refuse;
}

#define PLAY "play quality.gltf --headless --renderer vulkan --size 32x32 --ticks 4 "

TEST(a_lost_device_is_replaced_or_else_the_game_is_saved) {
    assert_int_equal(system("rm -rf quality_data && mkdir quality_data"), 0);
    char *data = sc_full_path("quality_data");
    setenv("XDG_DATA_HOME", data, true);
    free(data);
    write_level("quality.gltf", "{'name': 'Player', 'extras': {'player': true}}");
    const sc_game game = {.title = "Quality", .presenters = SC_PRESENTERS(lose_device)};
    run_well(&game, PLAY "--screenshot unbroken.png");

    losses = 1;
    assert_non_null(strstr(run_well(&game, PLAY "--screenshot recovered.png").err, "device was lost"));
    assert_int_equal(system("cmp unbroken.png recovered.png"), 0);

    losses = 2;
    assert_refused(&game, PLAY, "rescue.save");
    assert_int_equal(system("cp quality_data/Quality/levels/*/rescue.save-3 rescued.save"), 0);
    assert_non_null(value_at(run_well(&game, "sim quality.gltf --load rescued.save --ticks 4"), 4, "tick"));
}

extern PFNGLGETGRAPHICSRESETSTATUSEXTPROC glGetGraphicsResetStatusEXT;

static GLenum report_reset(void) { return GL_UNKNOWN_CONTEXT_RESET_EXT; }

static void lose_context(const sc_world *world, sc_stage *stage) {
    (void)stage;
    GLint strategy = 0;
    glGetIntegerv(GL_RESET_NOTIFICATION_STRATEGY_EXT, &strategy);
    if (sc_now(world) == 2 && strategy == GL_LOSE_CONTEXT_ON_RESET_EXT)
        glGetGraphicsResetStatusEXT = report_reset;
}

TEST(a_lost_opengl_context_is_replaced) {
    const sc_game game = {.title = "Quality", .presenters = SC_PRESENTERS(lose_context)};
    assert_contains(
        run_well(&game, "play quality.gltf --headless --renderer gles --size 32x32 --ticks 4").err,
        "device was lost");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_slow_gpu_holds_the_frame_rate_and_gets_its_detail_back),
        cmocka_unit_test(detail_stays_where_giving_it_up_gains_nothing),
        cmocka_unit_test(hitches_cost_no_detail),
        cmocka_unit_test(a_phone_draws_a_million_pixels_unless_its_owner_asks_for_more),
        cmocka_unit_test(the_setting_is_read_by_name),
        cmocka_unit_test(a_limit_shrinks_the_world_but_not_the_screen),
        cmocka_unit_test(a_lost_device_is_replaced_or_else_the_game_is_saved),
        cmocka_unit_test(a_lost_opengl_context_is_replaced),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
