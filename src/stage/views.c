// A frame's views as viewports: projects from the world to the screen, and casts picking rays back.
#include "stage/state.h"

static const float SCREEN_POINTS = 720;  // along its shorter side
static const float SMALLEST_PHONE = 360; // dp, likewise

sc_vec2 sc_screen_pixels(const sc_stage *stage) { return sc_v2((float)stage->width, (float)stage->height); }

float sc_point_size(const sc_stage *stage) {
    return (float)SC_MIN(stage->width, stage->height) / SCREEN_POINTS;
}

void sc_stage_fit(sc_stage *stage, sc_screen_fit fit) { stage->fit = fit; }

sc_ui_rect sc_safe_area(const sc_stage *stage) {
    sc_screen_fit fit = stage->fit;
    return (sc_ui_rect){{fit.left, fit.top},
                        {sc_max((float)stage->width - fit.left - fit.right, 0),
                         sc_max((float)stage->height - fit.top - fit.bottom, 0)}};
}

float sc_touch_unit(const sc_stage *stage) {
    return sc_min(stage->fit.dp, (float)SC_MIN(stage->width, stage->height) / SMALLEST_PHONE);
}

static sc_vec2 in_points(const sc_stage *stage, sc_vec2 pixels) {
    float point = sc_point_size(stage);
    return sc_vec2_scaled(pixels, point > 0 ? 1 / point : 0);
}

sc_vec2 sc_screen_size(const sc_stage *stage) { return in_points(stage, sc_safe_area(stage).size); }

void sc_add_view(sc_stage *stage, const sc_view *view) {
    sc_view copy = *view; // `view` may point into the list, which can move
    SC_PUSH(stage->renderer.views, copy);
}

const sc_view *sc_stage_views(const sc_stage *stage, uint32_t *count) {
    *count = stage->renderer.views.count;
    return stage->renderer.views.items;
}

// A view's rectangle on the screen in pixels, and its projection.
typedef struct viewport {
    sc_vec2 center, half_size;
    sc_projection projection;
} viewport;

static viewport viewport_of(const sc_stage *stage, const sc_view *view) {
    sc_gfx_rect rect = sc_area_rect(view->area, stage->width, stage->height);
    sc_vec2 half = {(float)SC_MAX(rect.width, 1) / 2, (float)SC_MAX(rect.height, 1) / 2};
    float screen_aspect = (float)SC_MAX(stage->width, 1) / (float)SC_MAX(stage->height, 1);
    return (viewport){{(float)rect.x + half.x, (float)rect.y + half.y},
                      half,
                      sc_projection_on_screen(view, half.x / half.y, screen_aspect)};
}

sc_ray sc_ray_through_pixel(const sc_stage *stage, sc_vec2 pixel) {
    for (uint32_t i = stage->renderer.views.count; i-- > 0;) {
        viewport at = viewport_of(stage, &stage->renderer.views.items[i]);
        sc_vec2 share = {(pixel.x - at.center.x) / at.half_size.x, (at.center.y - pixel.y) / at.half_size.y};
        if (i > 0 && sc_max(sc_abs(share.x), sc_abs(share.y)) > 1) continue;

        const sc_projection *projection = &at.projection;
        sc_vec3 aside = sc_plus(sc_scaled(projection->right, share.x * projection->spread.x),
                                sc_scaled(projection->up, share.y * projection->spread.y));
        if (projection->orthographic)
            return (sc_ray){sc_plus(projection->eye, aside), projection->forward, SC_HUGE};
        return (sc_ray){projection->eye, sc_normalized(sc_plus(projection->forward, aside)), SC_HUGE};
    }
    return (sc_ray){0};
}

bool sc_project_to_pixel(const sc_stage *stage, const sc_view *view, sc_vec3 point, sc_vec2 *pixel) {
    viewport at = viewport_of(stage, view);
    sc_vec3 local = sc_projection_local(&at.projection, point);
    if (!(local.z > at.projection.near)) return false;
    float pixels_per_metre =
        at.half_size.y / at.projection.spread.y / (at.projection.orthographic ? 1 : local.z);
    *pixel = sc_v2(at.center.x + local.x * pixels_per_metre, at.center.y - local.y * pixels_per_metre);
    return true;
}

bool sc_project(const sc_stage *stage, const sc_view *view, sc_vec3 position, sc_vec2 *place) {
    sc_vec2 pixel;
    if (!sc_project_to_pixel(stage, view, position, &pixel)) return false;
    *place = in_points(stage, sc_vec2_minus(pixel, sc_safe_area(stage).corner));
    return true;
}

sc_ray sc_unproject(const sc_stage *stage, sc_vec2 place) {
    sc_vec2 offset = sc_vec2_scaled(place, sc_point_size(stage));
    return sc_ray_through_pixel(stage, sc_vec2_plus(sc_safe_area(stage).corner, offset));
}
