// The head-up display: text, panels, bars and buttons, anchored to the safe area of the screen or of a
// player's part of it.
#include "stage/sprite_sheet.h"
#include "stage/ui/ui.h"
#include "stage/ui/widgets.h"

// In points.
static const float TEXT_SIZE = 24, BUTTON_TEXT_SIZE = 22;
static const sc_vec2 PANEL_SIZE = {64, 64}, BAR_SIZE = {240, 22};

// Player 0 stands for the whole screen, which is always shown.
static bool is_remote(const sc_stage *stage, int32_t player) {
    return player && !sc_is_local_player(stage, player);
}

// The player whose action a panel holds down.
static int32_t player_of(const sc_stage *stage, const sc_panel *panel) {
    return panel->player > 0 ? panel->player : sc_first_local_player(stage);
}

// ---- Anchors

static sc_ui_rect area_of(sc_stage *stage, int32_t player) {
    return sc_view_rect(stage, player ? sc_player_view(stage, player) : NULL);
}

static sc_ui_rect safe_area_of(sc_stage *stage, int32_t player) {
    return sc_ui_rect_intersection(area_of(stage, player), sc_safe_area(stage));
}

// Anchors 0 and 1 are the safe area's edges, but 0.5 stays the picture's middle, where the player aims.
static float along(float anchor, float start, float middle, float end) {
    middle = sc_clamp(middle, start, end);
    return anchor < 0.5f ? sc_lerp(start, middle, 2 * anchor) : sc_lerp(middle, end, 2 * anchor - 1);
}

sc_ui_rect sc_hud_rect(sc_stage *stage, int32_t player, sc_vec2 anchor, sc_vec2 position, sc_vec2 size) {
    sc_ui_rect safe = safe_area_of(stage, player);
    sc_vec2 middle = sc_ui_rect_point(area_of(stage, player), SC_CENTER);
    sc_vec2 end = sc_vec2_plus(safe.corner, safe.size);
    sc_vec2 point = {along(anchor.x, safe.corner.x, middle.x, end.x),
                     along(anchor.y, safe.corner.y, middle.y, end.y)};
    return sc_ui_rect_at(sc_vec2_plus(point, sc_vec2_scaled(position, sc_point_size(stage))), anchor, size);
}

// ---- Text

void sc_draw_text(sc_stage *stage, const sc_text_style *style, const char *format, ...) {
    if (is_remote(stage, style->player)) return;
    va_list arguments;
    va_start(arguments, format);
    char *text = sc_format_list(format, arguments);
    va_end(arguments);

    float point = sc_point_size(stage);
    float room = safe_area_of(stage, style->player).size.x - sc_abs(style->position.x) * point;
    sc_text_layout_desc layout =
        sc_theme_text_layout(stage, sc_line_height(stage, style->size > 0 ? style->size : TEXT_SIZE));
    if (style->font) layout.font = sc_stage_asset(stage, style->font);
    layout.width = style->width > 0 ? style->width * point : room;
    layout.align = style->anchor.x;
    layout.color = sc_color_or(style->color, layout.color);
    layout.shadow = true;

    sc_ui_rect rect = sc_hud_rect(stage, style->player, style->anchor, style->position,
                                  sc_measure_text(stage, &layout, text));
    sc_paint_text(stage, &layout, rect.corner, text);
    SC_PUSH(sc_ui_of(stage)->occupied, rect);
    free(text);
}

// ---- Panels

// Whether the panel's offset pushes it over an edge that it is anchored to, as with a gun in the hand.
static bool overhangs(const sc_panel *panel) {
    sc_vec2 anchor = panel->anchor, offset = panel->position;
    return (anchor.x == 0 && offset.x < 0) || (anchor.x == 1 && offset.x > 0) ||
           (anchor.y == 0 && offset.y < 0) || (anchor.y == 1 && offset.y > 0);
}

// `usual` is the size, in pixels, of a side that the panel leaves open.
static sc_ui_rect rect_of(sc_stage *stage, const sc_panel *panel, sc_vec2 usual) {
    sc_ui_rect area = area_of(stage, panel->player);
    if (panel->fills) return area;
    sc_vec2 size = sc_vec2_scaled(panel->size, sc_point_size(stage));
    size = sc_v2(sc_max(size.x > 0 ? size.x : usual.x, 1), sc_max(size.y > 0 ? size.y : usual.y, 1));

    // An image that the screen's edge cuts off ignores the safe area, where its cut would show. The top left
    // anchor is left out, since positions from sc_project use it.
    bool is_cut_off = panel->image && overhangs(panel) && (panel->anchor.x != 0 || panel->anchor.y != 0);
    if (!is_cut_off) return sc_hud_rect(stage, panel->player, panel->anchor, panel->position, size);
    sc_vec2 offset = sc_vec2_scaled(panel->position, sc_point_size(stage));
    return sc_ui_rect_at(sc_vec2_plus(sc_ui_rect_point(area, panel->anchor), offset), panel->anchor, size);
}

// Registers the panel for the next click, and returns whether a click since the last frame hit it.
static bool add_hotspot(sc_stage *stage, const sc_panel *panel, sc_ui_rect rect, bool is_button) {
    if (panel->fills) return false;
    sc_ui *ui = sc_ui_of(stage);
    int32_t player = player_of(stage, panel);
    const char *action = panel->action && player ? sc_ui_keep_action(ui, panel->action) : NULL;
    SC_PUSH(ui->hud.hotspots, (sc_hud_hotspot){rect, action, player, is_button});
    SC_PUSH(ui->occupied, rect);
    return sc_hud_input_clicked(&ui->hud, rect, is_button);
}

static float radius_of(sc_stage *stage, const sc_panel *panel) {
    return (panel->radius > 0 ? panel->radius : sc_theme_of(stage)->radius) * sc_point_size(stage);
}

// In points. A pixel of the image is a point, unless one side is given, which the other then follows.
static sc_vec2 size_for_image(const sc_panel *panel, sc_vec2 cell) {
    if (panel->size.x > 0) return sc_vec2_scaled(cell, panel->size.x / cell.x);
    return panel->size.y > 0 ? sc_vec2_scaled(cell, panel->size.y / cell.y) : cell;
}

bool sc_draw_panel(sc_stage *stage, const sc_panel *panel) {
    if (is_remote(stage, panel->player)) return false;
    float point = sc_point_size(stage);
    sc_canvas_rect shape = {
        .color = sc_color_or(panel->color, panel->image ? SC_WHITE : sc_theme_of(stage)->panel),
        .image = sc_stage_asset(stage, panel->image),
        .unfiltered = panel->pixelated,
        .angle = sc_radians(panel->angle),
        .radius = panel->radius * point,
        .outline = panel->outline > 0 ? sc_max(panel->outline * point, 1) : 0,
    };
    sc_vec2 usual = PANEL_SIZE;
    if (panel->image) {
        sc_sprite_sheet sheet = {sc_image_size(stage, shape.image), panel->columns, panel->rows,
                                 panel->pixelated};
        shape.uvs = sc_sprite_sheet_cell(sheet, panel->frame);
        usual = size_for_image(panel, sc_sprite_sheet_cell_size(sheet));
    }
    sc_ui_rect rect = rect_of(stage, panel, sc_vec2_scaled(usual, point));
    shape.corner = rect.corner;
    shape.size = rect.size;
    if (panel->image && panel->border > 0) {
        sc_paint_nine_slice(stage, &shape, panel->border, point);
    } else {
        sc_paint_rect(stage, &shape);
    }
    return add_hotspot(stage, panel, rect, false);
}

bool sc_draw_bar(sc_stage *stage, const sc_panel *panel, float share) {
    if (is_remote(stage, panel->player)) return false;
    sc_ui_rect rect = rect_of(stage, panel, sc_vec2_scaled(BAR_SIZE, sc_point_size(stage)));
    sc_paint_bar(stage, rect, radius_of(stage, panel), share,
                 sc_color_or(panel->color, sc_theme_of(stage)->accent));
    return add_hotspot(stage, panel, rect, false);
}

bool sc_draw_button(sc_stage *stage, const sc_panel *panel, const char *label) {
    if (is_remote(stage, panel->player)) return false;
    const sc_ui *ui = sc_ui_of(stage);
    float point = sc_point_size(stage), radius = radius_of(stage, panel);
    sc_badge badge = {.label = label, .height = sc_line_height(stage, BUTTON_TEXT_SIZE)};
    if (panel->action) badge.key = sc_ui_key_for(stage, player_of(stage, panel), panel->action);
    sc_ui_rect rect = rect_of(stage, panel, sc_measure_badge(stage, &badge));

    bool hovered = ui->hud.has_cursor && !sc_ui_has_menu(stage) && sc_ui_rect_contains(rect, ui->hud.cursor);
    bool held = (hovered && ui->hud.holding) ||
                (panel->action && player_of(stage, panel) &&
                 sc_held(sc_stage_world(stage), player_of(stage, panel), panel->action));
    sc_paint_box(stage, rect, radius, sc_color_or(panel->color, ui->theme.panel));
    if (held) sc_paint_box(stage, rect, radius, sc_faded(ui->theme.accent, 0.4f));
    sc_paint_rim(stage, rect, radius, 2 * point,
                 hovered || held ? ui->theme.accent : sc_faded(ui->theme.text, 0.25f));
    sc_paint_badge(stage, &badge, rect);
    return add_hotspot(stage, panel, rect, true);
}
