// Cascaded shadow maps for the sun, and shadow maps for spots, redrawn for each view. A cascade covers a
// sphere of fixed size and moves by whole texels, so the edges of shadows do not shimmer: see Valient,
// "Stable Rendering of Cascaded Shadow Maps".
#include "stage/draw/lighting.h"

static const float CASCADE_SHARES[SC_CASCADES] = {0.09f, 0.25f, 0.62f}; // of the distance: each one's radius
static const float CASCADE_LEAD = 0.6f; // how far its centre lies ahead of the eye, over its radius
static const float BORDER = 6;          // texels round a map, for the filter and the offsets to reach into
static const float WIDEST_SPOT = 1.3f;  // radians from the axis. One map cannot cover a hemisphere
static const float SPOT_NEAR = 0.15f;   // metres: what is nearer, such as the lamp's housing, casts none

void sc_shadows_fit(sc_shadows *shadows, sc_gfx *gfx, uint32_t picture_height) {
    uint32_t side = picture_height > 900 ? 2048 : picture_height > 240 ? 1024 : 512;
    side = SC_MIN(side, sc_gfx_info_of(gfx).largest_texture / 2);
    if (side == shadows->side) return;
    shadows->side = side;
    sc_gfx_destroy_texture(gfx, shadows->atlas);
    shadows->atlas = sc_gfx_create_texture(
        gfx, &(sc_gfx_texture_desc){
                 .format = SC_GFX_DEPTH, .width = 2 * side, .height = 2 * side, .target = true});
}

// Each cascade has a quarter of the atlas, and the spots share the last.
static sc_gfx_rect tile_of(const sc_shadows *shadows, uint32_t map) {
    uint32_t side = shadows->side, half = side / 2, spot = map - SC_CASCADES;
    if (map < SC_CASCADES) return (sc_gfx_rect){map % 2 * side, map / 2 * side, side, side};
    return (sc_gfx_rect){side + spot % 2 * half, side + spot / 2 * half, half, half};
}

// Widens a map's spread to leave its border free.
static float with_border(float spread, sc_gfx_rect tile) {
    return spread / (1 - 2 * BORDER / (float)tile.width);
}

static void use_map(sc_shadows *shadows, sc_view_uniforms *view, uint32_t map, sc_projection projection) {
    shadows->projections[map] = projection;
    shadows->maps_used |= 1u << map;

    // From clip space to the map's tile.
    sc_gfx_rect tile = tile_of(shadows, map);
    float texel = view->shadow_texel.x, half = (float)tile.width / 2 * texel;
    sc_mat4 *matrix = &view->to_shadow_map[map];
    *matrix = sc_projection_matrix(&projection, view->eye);
    sc_vec4 *columns[] = {&matrix->x, &matrix->y, &matrix->z, &matrix->w};
    for (int i = 0; i < 4; i++) {
        columns[i]->x = columns[i]->x * half + columns[i]->w * ((float)tile.x * texel + half);
        columns[i]->y = columns[i]->y * half + columns[i]->w * ((float)tile.y * texel + half);
    }
}

// How far a point is past a whole number of steps along an axis. In doubles, for levels far from the origin.
static float excess_along(sc_vec3 point, sc_vec3 axis, float step) {
    return (float)fmod((double)point.x * axis.x + (double)point.y * axis.y + (double)point.z * axis.z, step);
}

static void plan_cascade(sc_shadows *shadows, sc_view_uniforms *view, uint32_t map, float focus,
                         float distance) {
    float radius = distance * CASCADE_SHARES[map];
    float spread = with_border(radius, tile_of(shadows, map)), texel = 2 * spread / (float)shadows->side;
    sc_vec3 ahead = sc_scaled(view->forward, sc_max(focus, radius * CASCADE_LEAD));
    view->cascades[map] = (sc_sphere){ahead, radius};
    view->shadow_texel.y = texel / radius;

    sc_vec3 center = sc_plus(view->eye, ahead);
    sc_projection projection = sc_projection_along(center, sc_negated(view->to_sun));
    sc_vec3 excess = sc_plus(sc_scaled(projection.right, excess_along(center, projection.right, texel)),
                             sc_scaled(projection.up, excess_along(center, projection.up, texel)));
    projection.eye = sc_minus(center, excess);
    projection.spread = sc_v2(spread, spread);
    projection.near = -SC_ORTHOGRAPHIC_DEPTH / 2;
    projection.orthographic = true;
    use_map(shadows, view, map, projection);
}

static void plan_spot(sc_shadows *shadows, sc_view_uniforms *view, uint32_t map, sc_placed_lamp *lamp) {
    sc_gfx_rect tile = tile_of(shadows, map);
    lamp->outer_angle = sc_min(lamp->outer_angle, WIDEST_SPOT);
    float spread = with_border(sc_tan(lamp->outer_angle), tile);
    lamp->shadow_map = map;
    lamp->shadow_texel = 2 * spread / (float)tile.width;

    sc_projection projection = sc_projection_along(lamp->reach.center, lamp->direction);
    projection.spread = sc_v2(spread, spread);
    projection.near = SPOT_NEAR;
    use_map(shadows, view, map, projection);
}

void sc_shadows_plan(sc_shadows *shadows, sc_view_uniforms *view, sc_lamps *lamps, float focus,
                     float distance) {
    view->shadow_texel.x = 0.5f / (float)shadows->side;
    if (!(distance > 0)) view->sun_shadows = 0;
    for (uint32_t map = 0; view->sun_shadows != 0 && map < SC_CASCADES; map++)
        plan_cascade(shadows, view, map, focus, distance);

    for (uint32_t i = 0, map = SC_CASCADES; i < lamps->seen.count && map < SC_SHADOW_MAPS; i++) {
        sc_placed_lamp *lamp = sc_lamp_seen(lamps, i);
        if (lamp->wants_shadow) plan_spot(shadows, view, map++, lamp);
    }
}

void sc_shadows_draw(sc_shadows *shadows, sc_draw_context context, sc_batches *batches,
                     const sc_objects *objects) {
    if (!shadows->maps_used) return;
    context.depth_only = true;
    sc_gfx_begin_pass(context.gfx, &(sc_gfx_pass){.depth = shadows->atlas});
    SC_BITS(map, shadows->maps_used) {
        const sc_projection *projection = &shadows->projections[map];
        sc_view_uniforms view = {.to_clip = sc_projection_matrix(projection, projection->eye),
                                 .eye = projection->eye};
        context.call.uniforms[SC_VIEW_UNIFORMS] = sc_gfx_stream(context.gfx, &view, sizeof view);
        sc_gfx_set_viewport(context.gfx, tile_of(shadows, (uint32_t)map));
        sc_draw_solid_objects(batches, &context, objects, projection);
    }
    sc_gfx_end_pass(context.gfx);
    shadows->maps_used = 0;
}
