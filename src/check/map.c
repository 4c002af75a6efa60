// The map: the level from above, with where the bots stood, the solution and the numbered findings.
#include "base/file.h"
#include "check/check.h"

#include <scoria/physics.h>

#include <stb_image_write.h>
#include <stdio.h>

enum { LONGER_SIDE = 1024, DIGIT_SCALE = 3, BADGE_RADIUS = 15 }; // pixels
#define MARGIN 5.0f                                              // m around all that is shown
#define HEADROOM 1.7f   // m above a bot's feet from which the floor is looked for, so that roofs hide nothing
#define NEIGHBOURS 1.3f // m from where a bot stood that count as reached
#define CLIFF 0.3f      // m between two pixels that draws an outline

enum {
    VOID = 0x14161C,
    STONE = 0x8A8F9C,
    REACHED = 0x58C08A,
    ROUTE = 0xFFD84A,
    START = 0x3C8CFF,
    FAULT = 0xE5383B,
    WHITE = 0xFFFFFF
};

typedef struct canvas {
    int32_t width, height;
    sc_bounds shown;
    float scale; // pixels a metre
    uint8_t *pixels;
    const sc_vec3 **nearest; // for each pixel, where a bot stood near it, or NULL
    float *ground;           // and the height of what is drawn there
} canvas;

static sc_vec2 pixel_of(const canvas *map, sc_vec3 point) {
    return sc_v2((point.x - map->shown.min.x) * map->scale, (map->shown.max.y - point.y) * map->scale);
}

static bool is_inside(const canvas *map, int32_t x, int32_t y) {
    return x >= 0 && y >= 0 && x < map->width && y < map->height;
}

static void paint(canvas *map, int32_t x, int32_t y, uint32_t color, float light) {
    if (!is_inside(map, x, y)) return;
    for (int32_t channel = 0; channel < 3; channel++)
        map->pixels[3 * (y * map->width + x) + channel] =
            (uint8_t)((float)(color >> (16 - 8 * channel) & 255) * light);
}

static void paint_disc(canvas *map, sc_vec2 center, int32_t radius, uint32_t color) {
    for (int32_t y = -radius; y <= radius; y++) {
        for (int32_t x = -radius; x <= radius; x++) {
            if (x * x + y * y <= radius * (radius + 1))
                paint(map, sc_round(center.x) + x, sc_round(center.y) + y, color, 1);
        }
    }
}

// ---- Ground

static sc_vec3 point_of(const canvas *map, int32_t x, int32_t y, float height) {
    return sc_v3(map->shown.min.x + (float)x / map->scale, map->shown.max.y - (float)y / map->scale, height);
}

// An upper storey hides a lower one, where it has a floor.
static bool is_nearer(const sc_world *world, const sc_vec3 *feet, const sc_vec3 *rival, sc_vec3 point) {
    if (sc_abs(feet->z - rival->z) > NEIGHBOURS) {
        point.z = sc_max(feet->z, rival->z) + CLIFF;
        bool has_floor = sc_raycast(world, (sc_ray){point, SC_DOWN, NEIGHBOURS}, NULL, NULL);
        return has_floor == (feet->z > rival->z);
    }
    return sc_length(sc_flat(sc_minus(*feet, point))) < sc_length(sc_flat(sc_minus(*rival, point)));
}

static void mark_reached(canvas *map, const sc_world *world, const sc_vec3 *feet) {
    sc_vec2 center = pixel_of(map, *feet);
    int32_t radius = sc_ceil(NEIGHBOURS * map->scale);
    for (int32_t down = -radius; down <= radius; down++) {
        for (int32_t right = -radius; right <= radius; right++) {
            int32_t x = sc_round(center.x) + right, y = sc_round(center.y) + down;
            if (!is_inside(map, x, y) || right * right + down * down > radius * radius) continue;
            const sc_vec3 **nearest = &map->nearest[y * map->width + x];
            if (!*nearest || is_nearer(world, feet, *nearest, point_of(map, x, y, 0))) *nearest = feet;
        }
    }
}

static void paint_ground(canvas *map, const sc_world *world, int32_t x, int32_t y) {
    const sc_query_filter filter = {.roles = SC_ROLE_STATIC | SC_ROLE_MOVER | SC_ROLE_BODY};
    int32_t at = y * map->width + x;
    const sc_vec3 *feet = map->nearest[at];
    bool in_sight = feet && !sc_raycast(world,
                                        sc_ray_between(sc_along(*feet, SC_UP, HEADROOM),
                                                       point_of(map, x, y, feet->z + HEADROOM)),
                                        &filter, NULL);
    sc_vec3 above = point_of(map, x, y, in_sight ? feet->z + HEADROOM : map->shown.max.z);
    sc_query_hit hit;
    if (!sc_raycast(world, (sc_ray){above, SC_DOWN, SC_HUGE}, &filter, &hit)) {
        map->ground[at] = -SC_HUGE;
        paint(map, x, y, VOID, 1);
        return;
    }
    float height = map->ground[at] = hit.point.z;
    float share = sc_clamp((height - map->shown.min.z) / (map->shown.max.z - map->shown.min.z), 0, 1);
    float light = sc_lerp(0.55f, 1, share) * sc_lerp(0.6f, 1, sc_abs(hit.normal.z));
    bool is_outline = (x > 0 && sc_abs(map->ground[at - 1] - height) > CLIFF) ||
                      (y > 0 && sc_abs(map->ground[at - map->width] - height) > CLIFF);
    bool reached = in_sight && sc_abs(height - feet->z) < NEIGHBOURS;
    paint(map, x, y, reached ? REACHED : STONE, (is_outline ? 0.5f : 1) * (reached ? light : 0.7f * light));
}

// ---- Marks

static void paint_digit(canvas *map, int32_t left, int32_t top, int32_t digit) {
    // Five rows of three, an octal digit for each.
    static const uint16_t shapes[] = {075557, 026227, 071747, 071717, 055711,
                                      074717, 074757, 071111, 075757, 075717};
    for (int32_t y = 0; y < 5 * DIGIT_SCALE; y++) {
        for (int32_t x = 0; x < 3 * DIGIT_SCALE; x++) {
            if (shapes[digit] >> (14 - y / DIGIT_SCALE * 3 - x / DIGIT_SCALE) & 1)
                paint(map, left + x, top + y, WHITE, 1);
        }
    }
}

static void paint_badge(canvas *map, sc_vec2 center, uint32_t number, uint32_t color) {
    paint_disc(map, center, BADGE_RADIUS + 2, WHITE);
    paint_disc(map, center, BADGE_RADIUS, color);
    char digits[16];
    int32_t count = snprintf(digits, sizeof digits, "%u", number), advance = 4 * DIGIT_SCALE;
    int32_t left = sc_round(center.x) - (count * advance - DIGIT_SCALE) / 2,
            top = sc_round(center.y) - 5 * DIGIT_SCALE / 2;
    for (int32_t i = 0; i < count; i++) paint_digit(map, left + i * advance, top, digits[i] - '0');
}

static void paint_marks(canvas *map, const sc_report *report) {
    SC_ITEMS(feet, report->solution_trail) paint_disc(map, pixel_of(map, *feet), 2, ROUTE);
    if (report->stood.count) {
        paint_disc(map, pixel_of(map, report->stood.items[0]), BADGE_RADIUS / 2 + 2, WHITE);
        paint_disc(map, pixel_of(map, report->stood.items[0]), BADGE_RADIUS / 2, START);
    }
    for (uint32_t number = report->findings.count; number > 0; number--)
        paint_badge(map, pixel_of(map, report->findings.items[number - 1].position), number, FAULT);
}

// ---- The picture

static canvas canvas_for(const sc_report *report) {
    sc_bounds shown = SC_NO_BOUNDS;
    SC_ITEMS(feet, report->stood) shown = sc_bounds_with(shown, *feet);
    SC_ITEMS(finding, report->findings) shown = sc_bounds_with(shown, finding->position);
    if (sc_bounds_are_empty(shown)) shown = sc_bounds_with(shown, sc_splat(0));

    canvas map = {.shown = sc_bounds_grown(shown, MARGIN)};
    sc_vec3 size = sc_minus(map.shown.max, map.shown.min);
    map.scale = LONGER_SIDE / sc_max(size.x, size.y);
    map.width = sc_ceil(size.x * map.scale);
    map.height = sc_ceil(size.y * map.scale);
    size_t count = (size_t)map.width * (size_t)map.height;
    map.pixels = SC_NEW(uint8_t, 3 * count);
    map.nearest = SC_NEW(const sc_vec3 *, count);
    map.ground = SC_NEW(float, count);
    return map;
}

static void append(void *bytes, void *data, int size) { sc_bytes_write(bytes, data, (size_t)size); }

bool sc_save_map(sc_world *world, const sc_report *report, const char *path, sc_error *error) {
    sc_bot_apply_input(world, &report->buttons, &(sc_bot_input){.resumes = true});
    for (uint32_t tick = 0; tick < SC_OPENING_TICKS; tick++) sc_tick(world);

    canvas map = canvas_for(report);
    SC_ITEMS(feet, report->stood) mark_reached(&map, world, feet);
    for (int32_t y = 0; y < map.height; y++) {
        for (int32_t x = 0; x < map.width; x++) paint_ground(&map, world, x, y);
    }
    paint_marks(&map, report);

    sc_bytes file = {0};
    bool saved = stbi_write_png_to_func(append, &file, map.width, map.height, 3, map.pixels, 0)
                     ? sc_file_write(path, file.items, file.count, error)
                     : sc_fail(error, "%s: the picture cannot be encoded", path);
    SC_RELEASE(file);
    free(map.pixels);
    free(map.nearest);
    free(map.ground);
    return saved;
}
