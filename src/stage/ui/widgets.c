// Paints the UI's widgets: boxes, nine-slice images, bars, labels and key badges.
#include "stage/ui/widgets.h"

#include "stage/draw/renderer.h"

// In heights of a badge's letters.
static const float KEY_SIDE = 1.25f, KEY_GAP = 0.45f, BADGE_PADDING = 0.6f, BADGE_HEIGHT = 1.9f;

static const float LEAST_LINE = 9;        // pixels: text stays legible in a tiny window
static const float LEAST_TOUCH_LINE = 14; // dp: and on a phone

sc_ui_rect sc_view_rect(const sc_stage *stage, const sc_view *view) {
    sc_vec2 screen = sc_screen_pixels(stage);
    if (!view) return (sc_ui_rect){.size = screen};
    sc_gfx_rect rect = sc_area_rect(view->area, (uint32_t)screen.x, (uint32_t)screen.y);
    return (sc_ui_rect){{(float)rect.x, (float)rect.y}, {(float)rect.width, (float)rect.height}};
}

void sc_paint_box(sc_stage *stage, sc_ui_rect rect, float radius, sc_color color) {
    sc_paint_rect(stage, &(sc_canvas_rect){rect.corner, rect.size, color, .radius = radius});
}

void sc_paint_rim(sc_stage *stage, sc_ui_rect rect, float radius, float width, sc_color color) {
    sc_paint_rect(stage, &(sc_canvas_rect){rect.corner, rect.size, color, .radius = radius,
                                           .outline = sc_max(width, 1)});
}

static void narrow(float *low, float *high, float margin) {
    margin = sc_min(margin, (*high - *low) / 2);
    *low += margin;
    *high -= margin;
}

void sc_paint_nine_slice(sc_stage *stage, const sc_canvas_rect *whole, float border, float scale) {
    sc_vec2 pixels = sc_image_size(stage, whole->image), size = whole->size;
    sc_vec4 uvs = sc_uvs_or_whole(whole->uvs);
    float side = (float)sc_floor(sc_min(border * scale + 0.5f, sc_min(size.x, size.y) / 2));
    sc_vec2 cut =
        sc_v2(sc_min(border / pixels.x, (uvs.z - uvs.x) / 2), sc_min(border / pixels.y, (uvs.w - uvs.y) / 2));
    const float xs[] = {0, side, size.x - side, size.x}, ys[] = {0, side, size.y - side, size.y};
    const float us[] = {uvs.x, uvs.x + cut.x, uvs.z - cut.x, uvs.z},
                vs[] = {uvs.y, uvs.y + cut.y, uvs.w - cut.y, uvs.w};
    float margin =
        whole->unfiltered ? 0 : 1 / sc_min(scale, 2); // pixels; or filtering smears the corners along
    float cosine = sc_cos(whole->angle), sine = sc_sin(whole->angle);
    for (uint32_t i = 0; i < 9; i++) {
        uint32_t x = i % 3, y = i / 3;
        sc_canvas_rect slice = {.size = {xs[x + 1] - xs[x], ys[y + 1] - ys[y]},
                                .color = whole->color,
                                .image = whole->image,
                                .uvs = {us[x], vs[y], us[x + 1], vs[y + 1]},
                                .unfiltered = whole->unfiltered,
                                .angle = whole->angle};
        if (x == 1) narrow(&slice.uvs.x, &slice.uvs.z, margin / pixels.x);
        if (y == 1) narrow(&slice.uvs.y, &slice.uvs.w, margin / pixels.y);
        sc_vec2 offset = sc_v2((xs[x] + xs[x + 1] - size.x) / 2, (ys[y] + ys[y + 1] - size.y) / 2);
        offset = sc_v2(cosine * offset.x + sine * offset.y, cosine * offset.y - sine * offset.x);
        slice.corner = sc_vec2_plus(sc_vec2_plus(whole->corner, offset),
                                    sc_vec2_scaled(sc_vec2_minus(size, slice.size), 0.5f));
        sc_paint_rect(stage, &slice);
    }
}

void sc_paint_bar(sc_stage *stage, sc_ui_rect rect, float radius, float share, sc_color color) {
    sc_paint_box(stage, rect, radius, sc_faded(sc_theme_of(stage)->panel, 0.85f * color.a));
    if (!(share > 0)) return;

    float border = (float)sc_ceil(sc_min(rect.size.x, rect.size.y) / 8 - 0.4f);
    sc_ui_rect inside = sc_ui_rect_inset(rect, border, border);
    sc_vec2 size = inside.size;
    float *length = size.y > size.x ? &size.y : &size.x;
    *length = sc_max(*length * sc_min(share, 1), 1); // any share above 0 shows a pixel
    sc_paint_box(stage, sc_ui_rect_within(inside, sc_v2(0, 1), size), sc_max(radius - border, 0), color);
}

// ---- Text

float sc_line_height(const sc_stage *stage, float points) {
    return sc_max(points * sc_point_size(stage), sc_max(LEAST_LINE, LEAST_TOUCH_LINE * sc_touch_unit(stage)));
}

sc_text_layout_desc sc_theme_text_layout(sc_stage *stage, float height) {
    const sc_theme *theme = sc_theme_of(stage);
    return (sc_text_layout_desc){
        .font = sc_stage_asset(stage, theme->font), .height = height, .color = theme->text};
}

void sc_paint_label(sc_stage *stage, sc_text_layout_desc layout, sc_ui_rect rect, const char *text) {
    sc_vec2 size = sc_measure_text(stage, &layout, text);
    if (size.x > rect.size.x + 1) {
        float shrink = rect.size.x / size.x;
        layout.height *= shrink;
        size = sc_vec2_scaled(size, shrink);
    }
    sc_paint_text(stage, &layout, sc_ui_rect_within(rect, sc_v2(layout.align, 0.5f), size).corner, text);
}

// ---- Badges

static bool is_face_button(sc_input input) { return input >= SC_PAD_SOUTH && input <= SC_PAD_NORTH; }

static sc_text_layout_desc key_layout(sc_stage *stage, const sc_badge *badge) {
    sc_text_layout_desc layout = sc_theme_text_layout(stage, badge->height * 0.9f);
    layout.color = sc_theme_of(stage)->panel;
    layout.color.a = 1;
    layout.align = 0.5f;
    return layout;
}

static float key_width(sc_stage *stage, const sc_badge *badge) {
    if (badge->key.input == SC_NO_INPUT) return 0;
    sc_text_layout_desc layout = key_layout(stage, badge);
    float letters =
        is_face_button(badge->key.input) ? 0 : sc_measure_text(stage, &layout, badge->key.label).x;
    return sc_max(letters + badge->height / 2, KEY_SIDE * badge->height);
}

// Makers label the four face buttons differently, so the badge shows a button by its position.
static void paint_face_buttons(sc_stage *stage, sc_ui_rect rect, sc_input input) {
    static const sc_vec2 places[] = {{0.5f, 1}, {1, 0.5f}, {0, 0.5f}, {0.5f, 0}};
    sc_color color = sc_theme_of(stage)->text;
    for (uint32_t i = 0; i < SC_COUNT(places); i++) {
        sc_ui_rect button = sc_ui_rect_within(rect, places[i], sc_vec2_scaled(rect.size, 0.38f));
        sc_paint_box(stage, button, rect.size.y, sc_faded(color, SC_PAD_SOUTH + i == input ? 1 : 0.25f));
    }
}

static void paint_key(sc_stage *stage, const sc_badge *badge, sc_ui_rect rect) {
    if (is_face_button(badge->key.input)) {
        paint_face_buttons(stage, rect, badge->key.input);
        return;
    }
    sc_paint_box(stage, rect, sc_min(sc_theme_of(stage)->radius / 32, 0.25f) * badge->height,
                 sc_theme_of(stage)->text);
    sc_paint_label(stage, key_layout(stage, badge), rect, badge->key.label);
}

sc_vec2 sc_measure_badge(sc_stage *stage, const sc_badge *badge) {
    sc_text_layout_desc layout = sc_theme_text_layout(stage, badge->height);
    float key = key_width(stage, badge), words = sc_measure_text(stage, &layout, badge->label).x;
    float gap = key > 0 && words > 0 ? KEY_GAP : 0;
    return sc_v2(key + words + (gap + 2 * BADGE_PADDING) * badge->height, BADGE_HEIGHT * badge->height);
}

void sc_paint_badge(sc_stage *stage, const sc_badge *badge, sc_ui_rect rect) {
    sc_vec2 size = sc_v2(sc_min(sc_measure_badge(stage, badge).x, rect.size.x), rect.size.y);
    sc_ui_rect inside =
        sc_ui_rect_inset(sc_ui_rect_within(rect, SC_CENTER, size), BADGE_PADDING * badge->height, 0);
    float key = key_width(stage, badge);
    if (key > 0) {
        paint_key(stage, badge,
                  sc_ui_rect_within(inside, sc_v2(0, 0.5f), sc_v2(key, KEY_SIDE * badge->height)));
        inside.corner.x += key + KEY_GAP * badge->height;
        inside.size.x = sc_max(inside.size.x - key - KEY_GAP * badge->height, 0);
    }
    sc_paint_label(stage, sc_theme_text_layout(stage, badge->height), inside, badge->label);
}
