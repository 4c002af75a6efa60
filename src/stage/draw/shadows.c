// Cascaded shadow maps for the sun, redrawn for each view. A cascade covers a
// sphere of fixed size and moves by whole texels, so the edges of shadows do not shimmer: see Valient,
// "Stable Rendering of Cascaded Shadow Maps".
#include "stage/draw/lighting.h"

static const float CASCADE_SHARES[SC_CASCADES] = {0.09f, 0.25f, 0.62f}; // of the distance: each one's radius
static const float CASCADE_LEAD = 0.6f; // how far its centre lies ahead of the eye, over its radius
static const float BORDER = 6;          // texels round a map, for the filter and the offsets to reach into

// The first quarter of the atlas is for the lamps, and is all of it until there is a sun.
void sc_shadows_fit(sc_shadows *shadows, sc_gfx *gfx, uint32_t picture_height, bool has_cascades) {
    uint32_t side = picture_height > 900 ? 2048 : picture_height > 240 ? 1024 : 512;
    side = SC_MIN(side, sc_gfx_info_of(gfx).largest_texture / 2);
    if (side == shadows->side && has_cascades == shadows->has_cascades) return;
    shadows->side = side;
    shadows->has_cascades = has_cascades;
    side *= has_cascades ? 2 : 1;
    sc_gfx_destroy_texture(gfx, shadows->atlas);
    shadows->atlas =
        sc_gfx_create_texture(gfx, &(sc_gfx_texture_desc){SC_GFX_DEPTH, side, side, .target = true});
}

static sc_gfx_rect tile_of(const sc_shadows *shadows, uint32_t map) {
    uint32_t side = shadows->side, quarter = map + 1;
    return (sc_gfx_rect){quarter % 2 * side, quarter / 2 * side, side, side};
}

// Widens a map's spread to leave its border free.
static float with_border(float spread, sc_gfx_rect tile) {
    return spread / (1 - 2 * BORDER / (float)tile.width);
}

// Writes the matrix from the view's space to the map's tile.
static void use_map(const sc_shadows *shadows, sc_view_uniforms *view, uint32_t map,
                    sc_projection projection) {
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

static sc_projection plan_cascade(const sc_shadows *shadows, sc_view_uniforms *view, uint32_t map,
                                  float focus, float distance) {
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
    return projection;
}

void sc_draw_cascades(const sc_shadows *shadows, sc_shadow_casters *casters, sc_view_uniforms *view,
                      float focus, float distance) {
    sc_batches_hide(casters->batches, casters->objects, casters->world,
                    SC_NO_ENTITY); // a player sees their shadow
    for (uint32_t map = 0; map < SC_CASCADES; map++) {
        sc_projection projection = plan_cascade(shadows, view, map, focus, distance);
        sc_bind_depth_view(&casters->context, &projection);
        sc_gfx_set_viewport(casters->context.gfx, tile_of(shadows, map));
        sc_draw_solid_objects(casters->batches, &casters->context, casters->objects, &projection);
    }
}
