// Clustered light culling. The view is cut into clusters, each with a list of the lamps that reach it, so
// that a pixel pays only for those: see Olsson, Billeter and Assarsson, "Clustered Deferred and Forward
// Shading".
#include "stage/draw/lighting.h"

#include "base/sort.h"

#include <scoria/physics/character.h>

// The shadow under a character, in radii of its capsule and in metres below its feet.
static const float CONTACT_WIDTH = 2, CONTACT_DEPTH = 1.5f;

enum { MOST_FEET_IN_VIEW = 256 };

// As in shaders/lamps.glsl.
enum { COLUMNS = 16, ROWS = 8, SLICES = 16, CLUSTERS = COLUMNS * ROWS * SLICES };

// The clusters of one slice that a lamp or a character's shadow may reach, ends included.
typedef struct sc_cluster_span {
    uint16_t texel; // where it is described in the table
    bool is_feet;
    uint8_t slice, left, right, top, bottom;
} sc_cluster_span;

void sc_lamps_release(sc_lamps *lamps, sc_gfx *gfx) {
    SC_RELEASE(lamps->all);
    SC_RELEASE(lamps->feet);
    SC_RELEASE(lamps->seen);
    SC_RELEASE(lamps->scratch);
    SC_RELEASE(lamps->spans);
    sc_data_texture_release(&lamps->table, gfx);
}

void sc_lamps_add(sc_lamps *lamps, const sc_light *light, sc_pose pose, uint32_t id, sc_entity holder) {
    sc_placed_lamp lamp;
    if (!sc_place_lamp(&lamp, light, pose)) return;
    if (lamp.kind == SC_LAMP_SUN && sc_peak_of(lamp.light) > sc_peak_of(lamps->sun.light))
        SC_SWAP(lamp, lamps->sun);
    if (sc_peak_of(lamp.light) > 0)
        SC_PUSH(lamps->all, (sc_frame_lamp){.placed = lamp, .id = id, .holder = holder});
}

// The character that carries a lamp, or else a parent that the lamp is inside, such as a gem.
static sc_entity holder_of(const sc_world *world, const sc_objects *objects, sc_entity lamp,
                           sc_vec3 position) {
    sc_entity character = sc_nearest_with(world, lamp, &sc_character_type),
              parent = sc_parent_of(world, lamp);
    if (character.generation || !parent.generation || parent.index >= sc_entity_objects(objects))
        return character;
    bool has_mesh = objects->pages.items[parent.index / SC_PAGE].has_mesh & sc_bit_of(parent.index);
    return has_mesh && sc_is_lamp_housing(objects->all.items[parent.index].bounds, position) ? parent
                                                                                             : SC_NO_ENTITY;
}

static bool is_drawn(const sc_world *world, const sc_objects *objects, sc_entity character) {
    SC_FAMILY(world, member, character) {
        if (member.index >= sc_entity_objects(objects) || sc_object_is_invisible(objects, member.index))
            continue;
        if (objects->pages.items[member.index / SC_PAGE].has_mesh & sc_bit_of(member.index) ||
            sc_has(world, member, sc_sprite))
            return true;
    }
    return false;
}

void sc_lamps_gather(sc_lamps *lamps, const sc_world *world, const sc_interpolator *interpolator,
                     const sc_objects *objects, bool with_feet) {
    lamps->all.count = lamps->feet.count = 0;
    lamps->sun = (sc_placed_lamp){0};
    SC_EACH(world, entity, &sc_light_type) {
        if (!sc_interpolated_poses(interpolator, entity) || sc_object_is_invisible(objects, entity.index))
            continue;
        sc_placement shown = sc_interpolator_shown(interpolator, entity.index);
        sc_lamps_add(lamps, sc_read(world, entity, sc_light), (sc_pose){shown.position, shown.rotation},
                     entity.index, holder_of(world, objects, entity, shown.position));
    }
    if (!with_feet) return;
    SC_EACH(world, entity, &sc_character_type) {
        if (!sc_interpolated_poses(interpolator, entity) || !is_drawn(world, objects, entity)) continue;
        SC_PUSH(lamps->feet, (sc_sphere){sc_interpolator_shown(interpolator, entity.index).position,
                                         CONTACT_WIDTH * sc_read(world, entity, sc_character)->radius});
    }
}

void sc_lamps_cull(sc_lamps *lamps, const sc_projection *projection) {
    sc_frustum frustum = sc_projection_frustum(projection);
    lamps->seen.count = 0;
    for (uint32_t i = 0; i < lamps->all.count; i++) {
        sc_frame_lamp *listed = &lamps->all.items[i];
        *listed = (sc_frame_lamp){.placed = listed->placed, .id = listed->id, .holder = listed->holder};
        const sc_placed_lamp *lamp = &listed->placed;
        if (!sc_frustum_touches(&frustum, lamp->reach)) continue;
        float distance = lamp->kind != SC_LAMP_SUN ? sc_distance(lamp->reach.center, projection->eye) : 0;
        SC_PUSH(lamps->seen, (uint64_t)sc_to_int(distance * 100) << 32 | i);
    }
    SC_RESERVE(lamps->scratch, lamps->seen.count);
    if (lamps->seen.count) sc_sort_words(lamps->seen.items, lamps->seen.count, lamps->scratch.items);
    lamps->seen.count = SC_MIN(lamps->seen.count, SC_MOST_LAMPS_IN_VIEW);
}

static uint32_t side_of_face(const sc_frame_lamp *lamp, sc_gfx_rect map) {
    return map.height / (sc_spot_map_spread(&lamp->placed) > 0 ? 1 : 2);
}

// This and the next write a lamp as shaders/lamps.glsl reads it.
static void describe_moving_map(sc_data_texture *table, const sc_frame_lamp *lamp, sc_vec3 eye) {
    sc_gfx_rect map = lamp->moving_map;
    sc_data_texture_push(table, sc_minus(lamp->placed.reach.center, eye), lamp->moving_share);
    sc_data_texture_push(table, lamp->placed.direction, 0);
    sc_data_texture_push(table, sc_v3((float)map.x, (float)map.y, (float)side_of_face(lamp, map)),
                         sc_spot_map_spread(&lamp->placed));
}

// An area lamp has no cone and no spread, so its shape takes their three places: its right edge in the axes
// of its shadow map, and minus its half height. A disc's falloff is written below zero.
static sc_vec3 shape_of_area(const sc_placed_lamp *lamp) {
    sc_vec3 aim = lamp->direction;
    float side = aim.z < 0 ? -1 : 1, a = -1 / (side + aim.z), b = aim.x * aim.y * a;
    return sc_v3(sc_dot(lamp->right, sc_v3(1 + side * aim.x * aim.x * a, side * b, -side * aim.x)),
                 sc_dot(lamp->right, sc_v3(b, side + aim.y * aim.y * a, -aim.y)), -sc_length(lamp->up));
}

static void describe(sc_data_texture *table, const sc_frame_lamp *listed, sc_vec3 eye, uint32_t moving_map) {
    const sc_placed_lamp *lamp = &listed->placed;
    sc_gfx_rect map = listed->fixed_map;
    sc_vec3 shape = sc_is_area_lamp(lamp)
                        ? shape_of_area(lamp)
                        : sc_v3(lamp->cone_scale, lamp->cone_offset, sc_spot_map_spread(lamp));
    sc_data_texture_push(table, sc_minus(lamp->reach.center, eye), 1 / sc_square(lamp->reach.radius));
    sc_data_texture_push(table, lamp->light,
                         lamp->kind == SC_LAMP_DISC ? -sc_max(lamp->falloff, 1e-6f) : lamp->falloff);
    sc_data_texture_push(table, lamp->direction, shape.x);
    sc_data_texture_push(
        table,
        sc_v3((float)(map.y << 12 | map.x), (float)(side_of_face(listed, map) << 3 | moving_map), shape.z),
        shape.y);
}

// The cells, of `count` across the picture, that hold what lies from `low` to `high` at both depths.
static bool find_cells(float low, float high, sc_vec2 spreads, int count, uint8_t *first, uint8_t *last) {
    float from = sc_min(low / spreads.x, low / spreads.y), to = sc_max(high / spreads.x, high / spreads.y);
    *first = (uint8_t)sc_clamp((from + 1) / 2 * (float)count, 0, (float)count - 1);
    *last = (uint8_t)sc_clamp((to + 1) / 2 * (float)count, 0, (float)count - 1);
    return from <= 1 && to >= -1;
}

// Adds the spans of what is about to be described.
static void add_spans(sc_lamps *lamps, const sc_projection *projection, sc_sphere reach, bool is_feet) {
    const float growth = 1.41421356f; // of depth from one slice to the next
    sc_vec3 center = sc_projection_local(projection, reach.center);
    float start = projection->near, end = growth;
    for (int slice = 0; slice < SLICES; slice++, start = end, end *= growth) {
        float near = sc_max(start, center.z - reach.radius);
        float far = sc_min(slice == SLICES - 1 ? SC_HUGE : end, center.z + reach.radius);
        if (near > far) continue;

        float radius =
            sc_sqrt(sc_max(sc_square(reach.radius) - sc_square(sc_clamp(center.z, near, far) - center.z), 0));
        sc_vec2 depths = projection->orthographic ? sc_v2(1, 1) : sc_v2(near, far);
        sc_cluster_span span = {
            .texel = (uint16_t)(lamps->table.values.count / 4), .is_feet = is_feet, .slice = (uint8_t)slice};
        if (find_cells(center.x - radius, center.x + radius, sc_vec2_scaled(depths, projection->spread.x),
                       COLUMNS, &span.left, &span.right) &&
            find_cells(-center.y - radius, -center.y + radius, sc_vec2_scaled(depths, projection->spread.y),
                       ROWS, &span.top, &span.bottom)) {
            SC_PUSH(lamps->spans, span);
        }
    }
}

// Counts the span in each of its clusters, or else writes it to their lists, from the back.
static void spread_span(float *table, const sc_cluster_span *span, bool counting) {
    for (int row = span->top; row <= span->bottom; row++) {
        float *starts = &table[4 * (span->slice * ROWS + row) * COLUMNS + span->is_feet];
        for (int column = span->left; column <= span->right; column++) {
            starts[4 * column] += counting ? 1 : -1;
            if (!counting) table[(uint32_t)starts[4 * column]] = span->texel;
        }
    }
}

static void describe_feet(sc_lamps *lamps, const sc_projection *projection) {
    sc_frustum frustum = sc_projection_frustum(projection);
    uint32_t count = 0;
    SC_ITEMS(feet, lamps->feet) {
        sc_sphere reach = {sc_along(feet->center, SC_UP, -CONTACT_DEPTH / 3),
                           sc_max(feet->radius, CONTACT_DEPTH / 2) * 1.2f};
        if (!(feet->radius > 0) || !sc_frustum_touches(&frustum, reach) || count++ >= MOST_FEET_IN_VIEW)
            continue;
        add_spans(lamps, projection, reach, true);
        sc_data_texture_push(&lamps->table, sc_minus(feet->center, projection->eye),
                             1 / sc_square(feet->radius));
    }
}

void sc_lamps_bind(sc_lamps *lamps, const sc_projection *projection, uint32_t shadow_taps,
                   sc_draw_context *context) {
    sc_data_texture *table = &lamps->table;
    lamps->spans.count = 0;
    SC_EXTEND(table->values, 4 * CLUSTERS);
    uint32_t moving_maps = 0;
    for (uint32_t i = 0; i < lamps->seen.count; i++) {
        const sc_frame_lamp *lamp = sc_lamp_seen(lamps, i);
        if (lamp->moving_map.width) describe_moving_map(table, lamp, projection->eye);
    }
    SC_EXTEND(table->values, 4 * (CLUSTERS + 3)); // the shader reads at least one
    for (uint32_t i = 0; i < lamps->seen.count; i++) {
        const sc_frame_lamp *lamp = sc_lamp_seen(lamps, i);
        uint32_t moving_map = lamp->moving_map.width ? moving_maps++ : SC_MOVING_MAPS;
        add_spans(lamps, projection, lamp->placed.reach, false);
        describe(table, lamp, projection->eye, moving_map);
    }
    describe_feet(lamps, projection);

    SC_ITEMS(span, lamps->spans) spread_span(table->values.items, span, true);
    table->values.items[0] += (float)table->values.count;
    for (int i = 1; i < 4 * CLUSTERS; i++) table->values.items[i] += table->values.items[i - 1];
    uint32_t total = (uint32_t)table->values.items[4 * CLUSTERS - 1];
    SC_RESIZE(table->values, total);
    SC_ITEMS(span, lamps->spans) spread_span(table->values.items, span, false);
    for (int i = 0; i < CLUSTERS; i++)
        table->values.items[4 * i + 3] = (float)(moving_maps << 3 | shadow_taps);
    context->call.textures[SC_LAMP_TABLE] = sc_data_texture_send(table, context->gfx);
}
