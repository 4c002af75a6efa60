// Rectangles on the screen, in pixels from the top left.
#pragma once

#include <scoria/base.h>

typedef struct sc_ui_rect {
    sc_vec2 corner, size;
} sc_ui_rect;

static inline bool sc_ui_rect_contains(sc_ui_rect rect, sc_vec2 point) {
    sc_vec2 offset = sc_vec2_minus(point, rect.corner);
    return offset.x >= 0 && offset.y >= 0 && offset.x < rect.size.x && offset.y < rect.size.y;
}

// Its size is 0 along an axis on which the two do not meet.
static inline sc_ui_rect sc_ui_rect_intersection(sc_ui_rect a, sc_ui_rect b) {
    sc_vec2 corner = sc_v2(sc_max(a.corner.x, b.corner.x), sc_max(a.corner.y, b.corner.y));
    float right = sc_min(a.corner.x + a.size.x, b.corner.x + b.size.x);
    float bottom = sc_min(a.corner.y + a.size.y, b.corner.y + b.size.y);
    return (sc_ui_rect){corner, sc_v2(sc_max(right - corner.x, 0), sc_max(bottom - corner.y, 0))};
}

static inline bool sc_ui_rects_overlap(sc_ui_rect a, sc_ui_rect b) {
    sc_vec2 shared = sc_ui_rect_intersection(a, b).size;
    return shared.x > 0 && shared.y > 0;
}

// The point at an anchor, where {0, 0} is the rectangle's top left and {1, 1} its bottom right.
static inline sc_vec2 sc_ui_rect_point(sc_ui_rect rect, sc_vec2 anchor) {
    return sc_v2(rect.corner.x + rect.size.x * anchor.x, rect.corner.y + rect.size.y * anchor.y);
}

static inline sc_ui_rect sc_ui_rect_inset(sc_ui_rect rect, float across, float down) {
    return (sc_ui_rect){sc_vec2_plus(rect.corner, sc_v2(across, down)),
                        sc_v2(sc_max(rect.size.x - 2 * across, 0), sc_max(rect.size.y - 2 * down, 0))};
}

// The rectangle that has its anchor at the point. It lies on whole pixels, so that its edges are sharp.
static inline sc_ui_rect sc_ui_rect_at(sc_vec2 point, sc_vec2 anchor, sc_vec2 size) {
    size = sc_v2((float)sc_round(size.x), (float)sc_round(size.y));
    sc_vec2 corner = sc_v2(point.x - size.x * anchor.x, point.y - size.y * anchor.y);
    return (sc_ui_rect){sc_v2((float)sc_round(corner.x), (float)sc_round(corner.y)), size};
}

// The rectangle of that size which shares its anchor point with `outer`.
static inline sc_ui_rect sc_ui_rect_within(sc_ui_rect outer, sc_vec2 anchor, sc_vec2 size) {
    return sc_ui_rect_at(sc_ui_rect_point(outer, anchor), anchor, size);
}
