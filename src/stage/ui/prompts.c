// The crosshair, and the prompt that says what `use` would do.
#include "stage/ui/ui.h"
#include "stage/ui/widgets.h"

#include <scoria/gameplay.h>
#include <scoria/physics.h>

// In points.
static const float DOT_SIDE = 4, RING_SIDE = 22, RING_WIDTH = 2.5f, PROMPT_DROP = 30, PROMPT_SIZE = 22;

static const sc_color EDGE = {0, 0, 0, 0.45f}; // sets the crosshair off from a bright picture

static void paint_crosshair(sc_stage *stage, sc_vec2 center, bool open) {
    const sc_theme *theme = sc_theme_of(stage);
    float point = sc_point_size(stage), edge = (float)sc_ceil(point * 0.75f);
    float side = sc_max((open ? RING_SIDE : DOT_SIDE) * point, 2), width = open ? RING_WIDTH * point : side;
    sc_ui_rect rect = sc_ui_rect_at(center, SC_CENTER, sc_v2(side, side));
    sc_paint_rim(stage, sc_ui_rect_inset(rect, -edge, -edge), 2 * side, width + 2 * edge, EDGE);
    sc_paint_rim(stage, rect, side, width, open ? theme->accent : theme->text);
}

static const char *verb_for(sc_stage *stage, int32_t player, sc_entity thing) {
    const sc_world *world = sc_stage_world(stage);
    if (sc_has(world, sc_find_player(world, player), sc_seated)) return "Get out";
    const sc_usable *usable = sc_read(world, thing, sc_usable);
    if (usable && usable->prompt.hash) return sc_text(world, usable->prompt);
    if (sc_has(world, thing, sc_vehicle)) return "Get in";
    if (sc_has(world, thing, sc_socket)) return "Put here";
    return sc_has(world, thing, sc_item) ? "Take" : "Use";
}

static void paint_prompt(sc_stage *stage, int32_t player, sc_entity thing, sc_vec2 center) {
    const sc_theme *theme = sc_theme_of(stage);
    float point = sc_point_size(stage);
    sc_badge badge = {sc_ui_key_for(stage, player, "use"), verb_for(stage, player, thing),
                      sc_line_height(stage, PROMPT_SIZE)};
    sc_ui_rect rect = sc_ui_rect_at(center, SC_CENTER, sc_measure_badge(stage, &badge));
    sc_paint_box(stage, rect, theme->radius * point, sc_faded(theme->panel, 0.85f));
    sc_paint_badge(stage, &badge, rect);
}

// A rider is told how to get out only while the vehicle stands.
static bool is_under_way(const sc_world *world, sc_entity player) {
    const sc_vehicle *vehicle = sc_read(world, sc_vehicle_of(world, player), sc_vehicle);
    return vehicle && sc_abs(vehicle->forward_speed) > 1;
}

// In first person the prompt hangs from the crosshair, and otherwise it floats over the thing.
static void paint_for(sc_stage *stage, sc_entity entity, const sc_hands *hands) {
    const sc_theme *theme = sc_theme_of(stage);
    int32_t player = sc_read(sc_stage_world(stage), entity, sc_player)->index;
    const sc_view *view = sc_player_view(stage, player);
    if (!view) return;

    bool first_person = sc_same(view->hidden, entity), prompts = theme->prompts && hands->can_use;
    sc_vec2 center = sc_ui_rect_point(sc_view_rect(stage, view), SC_CENTER), top;
    if (first_person && theme->crosshair) paint_crosshair(stage, center, hands->can_use);
    if (!prompts || is_under_way(sc_stage_world(stage), entity)) return;

    float drop = (PROMPT_DROP + PROMPT_SIZE) * sc_point_size(stage);
    bool floats = !first_person && sc_project_top(stage, view, hands->focus, &top);
    paint_prompt(stage, player, hands->focus,
                 floats ? sc_v2(top.x, top.y - drop) : sc_v2(center.x, center.y + drop));
}

void sc_paint_prompts(sc_stage *stage) {
    const sc_world *world = sc_stage_world(stage);
    if (sc_ui_has_menu(stage) || sc_is_paused(world)) return;
    SC_EACH(world, entity, &sc_player_type) {
        const sc_hands *hands = sc_read(world, entity, sc_hands);
        if (hands && sc_is_alive(world, entity)) paint_for(stage, entity, hands);
    }
}
