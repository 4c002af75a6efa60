// Clustered light culling. The view is cut into clusters, each with a list of the lamps that reach it, so
// that a pixel pays only for those: see Olsson, Billeter and Assarsson, "Clustered Deferred and Forward
// Shading".
#include "stage/draw/lighting.h"

#include "base/sort.h"

// Blender's exporter multiplies watts by this to get lumens.
static const float LUMENS_PER_WATT = 683;

// A lamp without a range ends where it gives this much, a 300th of what makes white.
static const float FAINTEST_LIGHT = 0.01f;
static const float FARTHEST = 1e5f; // metres: where a second sun stands

enum { MOST_LAMPS_IN_VIEW = 1000 }; // so that their lists fit the smallest table that WebGL2 allows

// As in shaders/lighting.glsl.
enum { COLUMNS = 16, ROWS = 8, SLICES = 16, CLUSTERS = COLUMNS * ROWS * SLICES };

// The clusters of one slice that a lamp may reach, ends included.
typedef struct sc_cluster_span {
    uint16_t lamp;
    uint8_t slice, left, right, top, bottom;
} sc_cluster_span;

void sc_lamps_release(sc_lamps *lamps, sc_gfx *gfx) {
    SC_RELEASE(lamps->all);
    SC_RELEASE(lamps->seen);
    SC_RELEASE(lamps->scratch);
    SC_RELEASE(lamps->spans);
    sc_data_texture_release(&lamps->table, gfx);
    sc_data_texture_release(&lamps->clusters, gfx);
}

static float peak_of(sc_vec3 light) { return sc_max(light.x, sc_max(light.y, light.z)); }

static float range_of(const sc_light *light, float peak) {
    if (light->range > 0) return light->range;
    return light->falloff > 0 ? sc_min(sc_pow(peak / FAINTEST_LIGHT, 1 / light->falloff), FARTHEST)
                              : FARTHEST;
}

void sc_lamps_add(sc_lamps *lamps, const sc_light *light, sc_pose pose) {
    sc_placed_lamp lamp = {
        .direction = sc_rotate(pose.rotation, sc_v3(0, 1, 0)),
        .light = sc_scaled(sc_rgb(light->color), light->intensity / LUMENS_PER_WATT),
    };
    if (!(peak_of(lamp.light) > 0) || !sc_vec3_is_finite(pose.position)) return;

    if (light->kind == SC_LAMP_SUN) {
        if (peak_of(lamp.light) > peak_of(lamps->sun.light)) SC_SWAP(lamp, lamps->sun);
        if (peak_of(lamp.light) == 0) return;
        lamp.reach = (sc_sphere){sc_along(pose.position, lamp.direction, -FARTHEST), 100 * FARTHEST};
    } else {
        lamp.reach = (sc_sphere){pose.position, range_of(light, peak_of(lamp.light))};
        lamp.falloff = light->falloff;
    }
    if (light->kind == SC_LAMP_SPOT) {
        lamp.inner_angle = sc_radians(light->inner_angle);
        lamp.outer_angle = sc_radians(sc_clamp(light->outer_angle, 0.1f, 90));
        lamp.wants_shadow = light->shadow;
    }
    SC_PUSH(lamps->all, lamp);
}

void sc_lamps_gather(sc_lamps *lamps, const sc_world *world, const sc_interpolator *interpolator,
                     const sc_objects *objects) {
    lamps->all.count = 0;
    lamps->sun = (sc_placed_lamp){0};
    SC_EACH(world, entity, &sc_light_type) {
        if (!sc_interpolated_poses(interpolator, entity) || sc_object_is_invisible(objects, entity.index))
            continue;
        sc_placement shown = sc_interpolator_shown(interpolator, entity.index);
        sc_lamps_add(lamps, sc_read(world, entity, sc_light), (sc_pose){shown.position, shown.rotation});
    }
}

void sc_lamps_cull(sc_lamps *lamps, const sc_projection *projection) {
    sc_frustum frustum = sc_projection_frustum(projection);
    lamps->seen.count = 0;
    for (uint32_t i = 0; i < lamps->all.count; i++) {
        sc_placed_lamp *lamp = &lamps->all.items[i];
        lamp->shadow_texel = 0;
        if (!sc_frustum_touches(&frustum, lamp->reach)) continue;
        float distance = lamp->falloff > 0 ? sc_distance(lamp->reach.center, projection->eye) : 0;
        SC_PUSH(lamps->seen, (uint64_t)sc_to_int(distance * 100) << 32 | i);
    }
    SC_RESERVE(lamps->scratch, lamps->seen.count);
    if (lamps->seen.count) sc_sort_words(lamps->seen.items, lamps->seen.count, lamps->scratch.items);
    lamps->seen.count = SC_MIN(lamps->seen.count, MOST_LAMPS_IN_VIEW);
}

// Writes a lamp as shaders/lighting.glsl reads it. A lamp that is no spot gets a cone that holds everything.
static void describe(sc_data_texture *table, const sc_placed_lamp *lamp, sc_vec3 eye) {
    float scale = 0, offset = 1;
    if (lamp->outer_angle > 0) {
        scale = 1 / sc_max(sc_cos(lamp->inner_angle) - sc_cos(lamp->outer_angle), 0.001f);
        offset = -sc_cos(lamp->outer_angle) * scale;
    }
    sc_data_texture_push(table, sc_minus(lamp->reach.center, eye), 1 / sc_square(lamp->reach.radius));
    sc_data_texture_push(table, lamp->light, lamp->falloff);
    sc_data_texture_push(table, lamp->direction, 0);
    sc_data_texture_push(table, sc_v3(scale, offset, (float)lamp->shadow_map), lamp->shadow_texel);
}

// The cells, of `count` across the picture, that hold what lies from `low` to `high` at both depths.
static bool find_cells(float low, float high, sc_vec2 spreads, int count, uint8_t *first, uint8_t *last) {
    float from = sc_min(low / spreads.x, low / spreads.y), to = sc_max(high / spreads.x, high / spreads.y);
    *first = (uint8_t)sc_clamp((from + 1) / 2 * (float)count, 0, (float)count - 1);
    *last = (uint8_t)sc_clamp((to + 1) / 2 * (float)count, 0, (float)count - 1);
    return from <= 1 && to >= -1;
}

static void add_spans(sc_lamps *lamps, const sc_projection *projection, uint32_t number) {
    const float growth = 1.41421356f; // of depth from one slice to the next
    sc_sphere reach = sc_lamp_seen(lamps, number)->reach;
    sc_vec3 center = sc_projection_local(projection, reach.center);
    float start = projection->near, end = growth;
    for (int slice = 0; slice < SLICES; slice++, start = end, end *= growth) {
        float near = sc_max(start, center.z - reach.radius);
        float far = sc_min(slice == SLICES - 1 ? SC_HUGE : end, center.z + reach.radius);
        if (near > far) continue;

        float radius =
            sc_sqrt(sc_max(sc_square(reach.radius) - sc_square(sc_clamp(center.z, near, far) - center.z), 0));
        sc_vec2 depths = projection->orthographic ? sc_v2(1, 1) : sc_v2(near, far);
        sc_cluster_span span = {.lamp = (uint16_t)number, .slice = (uint8_t)slice};
        if (find_cells(center.x - radius, center.x + radius, sc_vec2_scaled(depths, projection->spread.x),
                       COLUMNS, &span.left, &span.right) &&
            find_cells(-center.y - radius, -center.y + radius, sc_vec2_scaled(depths, projection->spread.y),
                       ROWS, &span.top, &span.bottom)) {
            SC_PUSH(lamps->spans, span);
        }
    }
}

// Counts the span's lamp in each of its clusters, or else writes it to their lists, from the back.
static void spread_span(float *table, const sc_cluster_span *span, bool counting) {
    for (int row = span->top; row <= span->bottom; row++) {
        float *starts = &table[(span->slice * ROWS + row) * COLUMNS];
        for (int column = span->left; column <= span->right; column++) {
            starts[column] += counting ? 1 : -1;
            if (!counting) table[(uint32_t)starts[column]] = span->lamp;
        }
    }
}

void sc_lamps_bind(sc_lamps *lamps, const sc_projection *projection, sc_draw_context *context) {
    lamps->spans.count = 0;
    for (uint32_t i = 0; i < lamps->seen.count; i++) {
        describe(&lamps->table, sc_lamp_seen(lamps, i), projection->eye);
        add_spans(lamps, projection, i);
    }

    sc_data_texture *clusters = &lamps->clusters;
    SC_EXTEND(clusters->values, CLUSTERS + 1);
    SC_ITEMS(span, lamps->spans) spread_span(clusters->values.items, span, true);
    clusters->values.items[0] += CLUSTERS + 1;
    for (int i = 1; i <= CLUSTERS; i++) clusters->values.items[i] += clusters->values.items[i - 1];
    uint32_t total = (uint32_t)clusters->values.items[CLUSTERS];
    SC_RESIZE(clusters->values, total);
    SC_ITEMS(span, lamps->spans) spread_span(clusters->values.items, span, false);

    context->call.textures[SC_LAMP_TABLE] = sc_data_texture_send(&lamps->table, context->gfx);
    context->call.textures[SC_CLUSTER_TABLE] = sc_data_texture_send(clusters, context->gfx);
}
