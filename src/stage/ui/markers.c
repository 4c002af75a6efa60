// Nameplates and health bars over entities. These markers keep their size on the screen at any distance.
#include "scene/scene.h"
#include "stage/paint.h"
#include "stage/ui/ui.h"
#include "stage/ui/widgets.h"

#include <scoria/gameplay.h>
#include <scoria/nav.h>
#include <scoria/physics.h>

// In points.
enum { CAPTION_WIDTH = 360, GAUGE_HEIGHT = 9, GAP = 4 };
enum { BOSS_MARGIN = 18, BOSS_TITLE_SIZE = 26, BOSS_WIDTH = 400, BOSS_HEIGHT = 16, BOSS_GAP = 14 };

static const float LOWEST_BOSS_BAR = 0.5f; // of the screen: it does not give way to a panel that ends lower
static const float FADING_SHARE = 0.15f;   // of the range, at its far end
static const float HEADROOM = 0.1f;        // metres above the entity
static const uint32_t HEALTH_COLOR = 0xE8483F;

// ---- Gathering

static void add_caption(sc_ui *ui, sc_entity entity, sc_caption style, const char *text) {
    SC_PUSH(ui->markers,
            (sc_ui_marker){entity, text, 0, sc_given_or(style.size, SC_DEFAULT_CAPTION_SIZE),
                           sc_color_or(style.color, ui->theme.text),
                           sc_given_or(style.range, SC_DEFAULT_MARKER_RANGE), style.through_walls});
}

void sc_draw_caption(sc_stage *stage, sc_entity entity, const sc_caption *style, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text = sc_format_list(format, arguments);
    va_end(arguments);

    sc_ui *ui = sc_ui_of(stage);
    add_caption(ui, entity, style ? *style : (sc_caption){0}, sc_arena_text(&ui->texts, text));
    free(text);
}

void sc_draw_gauge(sc_stage *stage, sc_entity entity, const sc_gauge *style, float share) {
    sc_gauge gauge = style ? *style : (sc_gauge){0};
    sc_ui *ui = sc_ui_of(stage);
    SC_PUSH(ui->markers,
            (sc_ui_marker){entity, NULL, share, sc_given_or(gauge.width, SC_DEFAULT_GAUGE_WIDTH),
                           sc_color_or(gauge.color, sc_hex_color(HEALTH_COLOR)),
                           sc_given_or(gauge.range, SC_DEFAULT_MARKER_RANGE), gauge.through_walls});
}

// The highest place at the top of the screen that keeps clear of the HUD, and of the boss bars before.
static sc_ui_rect place_boss_bar(sc_stage *stage, sc_vec2 size) {
    float gap = BOSS_GAP * sc_point_size(stage), lowest = LOWEST_BOSS_BAR * sc_screen_pixels(stage).y;
    sc_ui_rect rect = sc_hud_rect(stage, 0, sc_v2(0.5f, 0), sc_v2(0, BOSS_MARGIN), size);
    for (bool moved = true; moved;) {
        moved = false;
        SC_ITEMS(other, sc_ui_of(stage)->occupied) {
            float below = (float)sc_ceil(other->corner.y + other->size.y + gap);
            if (below > lowest || !sc_ui_rects_overlap(sc_ui_rect_inset(rect, -gap, 0), *other)) continue;
            rect.corner.y = below;
            moved = true;
        }
    }
    return rect;
}

static void draw_boss_bar(sc_stage *stage, const sc_gauge *gauge, float share) {
    float point = sc_point_size(stage);
    const char *title = sc_text(sc_stage_world(stage), gauge->title);
    sc_text_layout_desc layout = sc_theme_text_layout(stage, sc_line_height(stage, BOSS_TITLE_SIZE));
    layout.width = sc_safe_area(stage).size.x;
    layout.align = 0.5f;
    layout.shadow = true;
    sc_vec2 words = sc_measure_text(stage, &layout, title), bar = {BOSS_WIDTH * point, BOSS_HEIGHT * point};
    sc_ui_rect rect = place_boss_bar(stage, sc_v2(sc_max(words.x, bar.x), words.y + GAP * point + bar.y));
    SC_PUSH(sc_ui_of(stage)->occupied, rect);

    sc_paint_text(stage, &layout, sc_ui_rect_within(rect, sc_v2(0.5f, 0), words).corner, title);
    sc_paint_bar(stage, sc_ui_rect_within(rect, sc_v2(0.5f, 1), bar), sc_theme_of(stage)->radius * point,
                 share, sc_color_or(gauge->color, sc_hex_color(HEALTH_COLOR)));
}

static void gather_components(sc_stage *stage) {
    const sc_world *world = sc_stage_world(stage);
    SC_EACH(world, entity, &sc_gauge_type, &sc_health_type) {
        const sc_gauge *gauge = sc_read(world, entity, sc_gauge);
        const sc_health *health = sc_read(world, entity, sc_health);
        const sc_agent *agent = sc_read(world, entity, sc_agent);
        if (!(health->current > 0)) continue;
        float share = health->current / health->max;
        bool shows = gauge->always || share < 1;
        if (!gauge->title.hash) {
            if (shows) sc_draw_gauge(stage, entity, gauge, share);
        } else if (sc_state_of(world) != SC_STATE_TITLE && (shows || (agent && agent->target.generation))) {
            draw_boss_bar(stage, gauge, share);
        }
    }
    SC_EACH(world, entity, &sc_caption_type) {
        const sc_caption *caption = sc_read(world, entity, sc_caption);
        add_caption(sc_ui_of(stage), entity, *caption, sc_text(world, caption->text));
    }
}

// ---- Painting

static sc_vec3 top_of(const sc_stage *stage, sc_entity entity) {
    sc_extent extent = sc_shown_extent(stage, entity);
    return sc_along(extent.feet, SC_UP, extent.height + HEADROOM);
}

bool sc_project_top(const sc_stage *stage, const sc_view *view, sc_entity entity, sc_vec2 *pixel) {
    // Seen from above, the entity's far edge is higher on the screen than its middle.
    sc_vec3 away = sc_heading(sc_radians(view->yaw), 0);
    float depth = sc_shown_extent(stage, entity).radius * sc_max(-sc_sin(sc_radians(view->pitch)), 0);
    return sc_project_to_pixel(stage, view, sc_along(top_of(stage, entity), away, depth), pixel) &&
           sc_ui_rect_contains(sc_view_rect(stage, view), *pixel);
}

static bool is_outside_family(void *root, const sc_world *world, sc_entity entity) {
    return !sc_is_within(world, entity, *(sc_entity *)root);
}

static bool is_behind_wall(const sc_stage *stage, const sc_view *view, sc_entity entity) {
    sc_vec3 top = top_of(stage, entity), eye = view->position;
    if (view->height > 0) {
        sc_vec3 forward = sc_heading(sc_radians(view->yaw), sc_radians(view->pitch));
        eye = sc_along(top, forward, sc_dot(sc_minus(eye, top), forward));
    }
    sc_query_filter walls = {SC_ROLE_STATIC | SC_ROLE_MOVER, .accept = is_outside_family, .context = &entity};
    return sc_raycast(sc_stage_world(stage), sc_ray_between(eye, top), &walls, NULL);
}

// Returns the marker's height in pixels.
static float paint_marker(sc_stage *stage, const sc_ui_marker *marker, sc_vec2 foot, float opacity) {
    float point = sc_point_size(stage);
    sc_color color = sc_faded(marker->color, opacity);
    if (!marker->text) {
        sc_ui_rect rect =
            sc_ui_rect_at(foot, sc_v2(0.5f, 1), sc_v2(marker->size * point, sc_max(GAUGE_HEIGHT * point, 2)));
        sc_paint_bar(stage, rect, sc_theme_of(stage)->radius * point / 2, marker->share, color);
        return rect.size.y;
    }
    sc_text_layout_desc layout = sc_theme_text_layout(stage, sc_line_height(stage, marker->size));
    layout.width = CAPTION_WIDTH * point;
    layout.align = 0.5f;
    layout.color = color;
    layout.shadow = true;
    sc_ui_rect rect = sc_ui_rect_at(foot, sc_v2(0.5f, 1), sc_measure_text(stage, &layout, marker->text));
    sc_paint_text(stage, &layout, rect.corner, marker->text);
    return rect.size.y;
}

static void paint_in_view(sc_stage *stage, const sc_view *view, sc_vec3 viewer) {
    sc_ui *ui = sc_ui_of(stage);
    sc_map_clear(&ui->stacks);
    SC_ITEMS(marker, ui->markers) {
        sc_entity entity = marker->entity;
        if (!sc_is_shown(stage, entity) || sc_same(entity, view->hidden)) continue;
        float spare = 1 - sc_distance(sc_shown_pose(stage, entity).position, viewer) / marker->range;
        sc_vec2 foot;
        if (spare <= 0 || !sc_project_top(stage, view, entity, &foot)) continue;
        if (!marker->through_walls && is_behind_wall(stage, view, entity)) continue;

        uint32_t below = sc_map_get(&ui->stacks, entity.index);
        if (below == SC_ABSENT) below = 0;
        foot.y -= (float)below;
        float height = paint_marker(stage, marker, foot, sc_min(spare / FADING_SHARE, 1));
        sc_map_set(&ui->stacks, entity.index, below + (uint32_t)sc_ceil(height + GAP * sc_point_size(stage)));
    }
}

// Markers show in the local players' views, and not in a minimap. With no local player, they show in the
// first view.
void sc_paint_markers(sc_stage *stage) {
    gather_components(stage);
    const sc_world *world = sc_stage_world(stage);
    bool has_local_player = false;
    SC_EACH(world, player, &sc_player_type) {
        int32_t index = sc_read(world, player, sc_player)->index;
        has_local_player |= sc_is_local_player(stage, index);
        const sc_view *view = sc_player_view(stage, index);
        if (view) paint_in_view(stage, view, sc_shown_pose(stage, player).position);
    }
    uint32_t count;
    const sc_view *views = sc_stage_views(stage, &count);
    if (count > 0 && !has_local_player) paint_in_view(stage, views, views->position);
}
