// Shadow maps for point and spot lamps. Every lamp in view has a map of the fixtures, which is drawn once and
// kept. The few lamps that matter most have a second map, of what moves, which is drawn for each view.
#include "stage/draw/lighting.h"

static const float BORDER = 2;             // texels round a face, for the filter: as in shaders/lamps.glsl
static const float NARROW_SPOT = 0.5f;     // the cosine of the widest angle that one face covers
static const float FADE_SECONDS = 0.4f;    // for a lamp to start or stop shadowing what moves
static const float INCUMBENT_BONUS = 1.3f; // so that two lamps of like importance do not take turns

enum {
    FINE_SLOTS = 16,
    FINE_COLUMNS = 4,
    FINE_SIDE = 256,
    REPAIRS_PER_VIEW = 4, // of maps that are only spoiled or too coarse
    ALL_FACES = 63,
};

typedef struct sc_shadow_slot {
    uint32_t lamp;
    bool is_taken;
    sc_placed_lamp drawn; // what the lamp was when the map was drawn
    uint32_t spoiled;     // a bit for each face
    uint64_t used_in;     // which frame
} sc_shadow_slot;

void sc_lamp_shadows_release(sc_lamp_shadows *shadows, sc_gfx *gfx) {
    sc_gfx_destroy_texture(gfx, shadows->atlas);
    SC_RELEASE(shadows->slots);
    SC_RELEASE(shadows->movers);
    SC_RELEASE(shadows->near);
    sc_map_release(&shadows->places);
    *shadows = (sc_lamp_shadows){0};
}

static bool has_maps(const sc_frame_lamp *lamp) {
    return lamp->placed.casts_shadow && lamp->placed.kind != SC_LAMP_SUN;
}

static bool spheres_touch(sc_sphere a, sc_sphere b) {
    return sc_length_squared(sc_minus(a.center, b.center)) < sc_square(a.radius + b.radius);
}

// ---- Faces

float sc_spot_map_spread(const sc_placed_lamp *lamp) {
    float cosine = sc_lamp_least_cosine(lamp);
    return cosine >= NARROW_SPOT ? sc_max(sc_sqrt(1 - cosine * cosine) / cosine, 0.01f) : 0;
}

// A bit for each face that the lamp shines through. Face 4 looks along the lamp's direction.
static uint32_t faces_of(const sc_placed_lamp *lamp) {
    return sc_spot_map_spread(lamp) > 0      ? 1 << 4
           : sc_lamp_least_cosine(lamp) >= 0 ? ALL_FACES & ~(1 << 5)
                                             : ALL_FACES;
}

static sc_gfx_rect rect_of_face(const sc_placed_lamp *lamp, sc_gfx_rect map, uint32_t face) {
    uint32_t side = map.height / 2;
    if (sc_spot_map_spread(lamp) > 0) return (sc_gfx_rect){map.x, map.y, map.height, map.height};
    return (sc_gfx_rect){map.x + face / 2 * side, map.y + face % 2 * side, side, side};
}

// The lamp's axes are those of Duff and others, "Building an Orthonormal Basis, Revisited".
static sc_projection projection_of_face(const sc_placed_lamp *lamp, sc_gfx_rect map, uint32_t face) {
    sc_vec3 z = lamp->direction;
    float sign = z.z < 0 ? -1 : 1, a = -1 / (sign + z.z), b = z.x * z.y * a;
    const sc_vec3 axes[3] = {
        {1 + sign * z.x * z.x * a, sign * b, -sign * z.x}, {b, sign + z.y * z.y * a, -z.y}, z};
    float spread = sc_spot_map_spread(lamp) > 0 ? sc_spot_map_spread(lamp) : 1;
    spread /= 1 - 2 * BORDER / (float)rect_of_face(lamp, map, face).width;
    return (sc_projection){.eye = lamp->reach.center,
                           .right = axes[(face / 2 + 1) % 3],
                           .up = sc_negated(axes[(face / 2 + 2) % 3]),
                           .forward = sc_scaled(axes[face / 2], face % 2 ? -1 : 1),
                           .spread = {spread, spread},
                           .near = SC_LAMP_CLEARANCE};
}

static bool casts_for(const sc_shadow_casters *casters, const sc_frame_lamp *lamp, uint32_t index) {
    const sc_object *object = &casters->objects->all.items[index];
    sc_sphere reach = lamp->placed.reach;
    if (!spheres_touch(object->bounds, reach)) return false;
    return !casters->objects->kinds.items[object->kind].glows ||
           !sc_is_lamp_housing(object->bounds, reach.center);
}

// Draws the objects in `near`.
static void draw_face(const sc_lamp_shadows *shadows, sc_shadow_casters *casters,
                      const sc_projection *projection, sc_gfx_rect rect, bool clears) {
    sc_draw_context *context = &casters->context;
    sc_gfx_set_viewport(context->gfx, rect);
    if (clears)
        sc_gfx_draw(context->gfx,
                    &(sc_gfx_draw_call){context->pipelines->clear_depth, .count = 3, .instances = 1});
    if (!sc_cull_listed(casters->batches, casters->objects, shadows->near.items, shadows->near.count,
                        projection))
        return;
    sc_bind_depth_view(context, projection);
    sc_draw_culled(casters->batches, context, casters->objects);
}

// ---- The maps of the fixtures

static uint32_t fine_side(const sc_lamp_shadows *shadows) { return shadows->width / (3 * FINE_COLUMNS); }

static sc_gfx_rect map_of_slot(const sc_lamp_shadows *shadows, uint32_t slot) {
    bool is_fine = slot < shadows->fine_count;
    uint32_t side = is_fine ? fine_side(shadows) : shadows->coarse_side,
             columns = shadows->width / (3 * side);
    uint32_t top = is_fine ? 0 : 2 * fine_side(shadows) * FINE_SLOTS / FINE_COLUMNS;
    if (!is_fine) slot -= shadows->fine_count;
    return (sc_gfx_rect){slot % columns * 3 * side, top + slot / columns * 2 * side, 3 * side, 2 * side};
}

// The atlas only grows. Past the fine maps come as many coarse ones as there are lamps, in at most the same
// area again, so the more lamps there are, the coarser those are.
static void fit_atlas(sc_lamp_shadows *shadows, sc_gfx *gfx, uint32_t lamp_count) {
    if (shadows->atlas.id && lamp_count <= shadows->slots.count) return;
    sc_gfx_destroy_texture(gfx, shadows->atlas);
    uint32_t side = SC_MIN(FINE_SIDE, sc_gfx_info_of(gfx).largest_texture / 16), count = 0;
    while (count < lamp_count) count = count ? 2 * count : FINE_COLUMNS;
    uint32_t coarse_count = count > FINE_SLOTS ? count : 0;
    shadows->fine_count = SC_MIN(count, FINE_SLOTS);
    shadows->coarse_side = side / 2;
    for (uint32_t room = 4 * FINE_SLOTS; room < coarse_count; room *= 4) shadows->coarse_side /= 2;
    shadows->slots.count = 0;
    SC_EXTEND(shadows->slots, shadows->fine_count + coarse_count);
    sc_map_clear(&shadows->places);

    shadows->width = count ? 3 * FINE_COLUMNS * side : 1;
    sc_gfx_rect last = count ? map_of_slot(shadows, shadows->slots.count - 1) : (sc_gfx_rect){.height = 1};
    shadows->height = last.y + last.height;
    shadows->atlas = sc_gfx_create_texture(
        gfx, &(sc_gfx_texture_desc){SC_GFX_DEPTH, shadows->width, shadows->height, .target = true});
    sc_gfx_begin_pass(gfx, &(sc_gfx_pass){.depth = shadows->atlas});
    sc_gfx_end_pass(gfx);
}

static void spoil(sc_shadow_slot *slot, sc_gfx_rect map, sc_sphere change) {
    if (!spheres_touch(change, slot->drawn.reach)) return;
    SC_BITS(face, faces_of(&slot->drawn) & ~slot->spoiled) {
        sc_projection projection = projection_of_face(&slot->drawn, map, (uint32_t)face);
        sc_frustum frustum = sc_projection_frustum(&projection);
        if (sc_frustum_touches(&frustum, change)) slot->spoiled |= 1u << face;
    }
}

void sc_lamp_shadows_begin_frame(sc_lamp_shadows *shadows, const sc_shadow_casters *casters,
                                 const sc_lamps *lamps) {
    uint32_t count = 0;
    SC_ITEMS(lamp, lamps->all) count += has_maps(lamp);
    fit_atlas(shadows, casters->context.gfx, SC_MIN(count, SC_MOST_LAMPS_IN_VIEW));
    for (uint32_t i = 0; casters->fixtures->changes.count && i < shadows->slots.count; i++) {
        if (!shadows->slots.items[i].is_taken) continue;
        sc_gfx_rect map = map_of_slot(shadows, i);
        SC_ITEMS(change, casters->fixtures->changes) spoil(&shadows->slots.items[i], map, *change);
    }

    const sc_objects *objects = casters->objects;
    shadows->movers.count = 0;
    for (uint32_t number = 0; count && number < objects->pages.count; number++) {
        const sc_object_page *page = &objects->pages.items[number];
        SC_BITS(bit, page->has_mesh &
                         ~(page->invisible | page->concealed | casters->fixtures->meshes.items[number]))
            SC_PUSH(shadows->movers, number * SC_PAGE + (uint32_t)bit);
    }
    for (uint32_t i = sc_entity_objects(objects); count && i < objects->all.count; i++)
        SC_PUSH(shadows->movers, i);
}

// The slot that has gone unused the longest, if any is not in use in this frame.
static uint32_t spare_slot(const sc_lamp_shadows *shadows, bool is_fine, uint64_t frame) {
    uint32_t best = SC_ABSENT;
    for (uint32_t i = is_fine ? 0 : shadows->fine_count;
         i < (is_fine ? shadows->fine_count : shadows->slots.count); i++) {
        if (shadows->slots.items[i].used_in < frame) best = i, frame = shadows->slots.items[i].used_in;
    }
    return best;
}

static void take_slot(sc_lamp_shadows *shadows, uint32_t place, uint32_t lamp) {
    uint32_t old = sc_map_get(&shadows->places, lamp);
    if (old != SC_ABSENT) shadows->slots.items[old] = (sc_shadow_slot){0};
    sc_shadow_slot *slot = &shadows->slots.items[place];
    if (slot->is_taken) sc_map_remove(&shadows->places, slot->lamp);
    *slot = (sc_shadow_slot){.lamp = lamp, .is_taken = true};
    sc_map_set(&shadows->places, lamp, place);
}

// Marks the slots of the lamps in view as in use, but for the fine slots of lamps that are well down the
// order.
static void hold_slots(sc_lamp_shadows *shadows, const sc_lamps *lamps, uint64_t frame) {
    for (uint32_t i = 0, rank = 0; i < lamps->seen.count; i++) {
        const sc_frame_lamp *lamp = sc_lamp_seen(lamps, i);
        if (!has_maps(lamp)) continue;
        uint32_t place = sc_map_get(&shadows->places, lamp->id);
        bool may_lose = rank++ >= FINE_SLOTS && place < shadows->fine_count;
        if (place != SC_ABSENT) shadows->slots.items[place].used_in = frame - may_lose;
    }
}

// Returns the lamp's slot, which may be a new one. The nearest lamps move up to fine slots.
static uint32_t slot_for(sc_lamp_shadows *shadows, uint32_t lamp, uint32_t rank, bool may_move,
                         uint64_t frame) {
    uint32_t place = sc_map_get(&shadows->places, lamp), better = SC_ABSENT;
    bool is_new = place == SC_ABSENT;
    if (is_new ? rank < FINE_SLOTS : may_move && place >= shadows->fine_count && rank < FINE_SLOTS * 3 / 4)
        better = spare_slot(shadows, true, frame);
    if (is_new && better == SC_ABSENT) better = spare_slot(shadows, false, frame);
    if (is_new && better == SC_ABSENT) better = spare_slot(shadows, true, frame + 1);
    if (better == SC_ABSENT) return place;
    take_slot(shadows, better, lamp);
    return better;
}

// A map holds for a lamp that has since grown dimmer, and for some while as it grows brighter.
static bool fits(const sc_shadow_slot *slot, const sc_placed_lamp *lamp) {
    const sc_placed_lamp *drawn = &slot->drawn;
    return sc_vec3_equal(drawn->reach.center, lamp->reach.center) &&
           drawn->reach.radius >= lamp->reach.radius && sc_vec3_equal(drawn->direction, lamp->direction) &&
           drawn->cone_offset == lamp->cone_offset && drawn->cone_scale == lamp->cone_scale;
}

static void draw_fixed_map(sc_lamp_shadows *shadows, sc_shadow_casters *casters, const sc_frame_lamp *lamp,
                           sc_shadow_slot *slot) {
    sc_frame_lamp drawn = {.placed = slot->drawn};
    shadows->near.count = 0;
    for (uint32_t page = 0; page < casters->objects->pages.count; page++) {
        SC_BITS(bit, casters->fixtures->meshes.items[page]) {
            uint32_t index = page * SC_PAGE + (uint32_t)bit;
            if (casts_for(casters, &drawn, index)) SC_PUSH(shadows->near, index);
        }
    }
    sc_batches_hide(casters->batches, casters->objects, casters->world, lamp->holder);
    SC_BITS(face, slot->spoiled & faces_of(&slot->drawn)) {
        sc_projection projection = projection_of_face(&slot->drawn, lamp->fixed_map, (uint32_t)face);
        draw_face(shadows, casters, &projection, rect_of_face(&slot->drawn, lamp->fixed_map, (uint32_t)face),
                  true);
    }
    slot->spoiled = 0;
}

void sc_draw_fixed_maps(sc_lamp_shadows *shadows, sc_shadow_casters *casters, sc_lamps *lamps,
                        bool is_hasty) {
    const float spare_reach = 1.05f;
    sc_gfx *gfx = casters->context.gfx;
    uint64_t frame = casters->context.frame + 1; // so that the frame before it is never 0, a free slot's
    uint32_t drawn = 0, repaired = 0;
    hold_slots(shadows, lamps, frame);
    for (uint32_t i = 0, rank = 0; i < lamps->seen.count; i++) {
        sc_frame_lamp *lamp = sc_lamp_seen(lamps, i);
        if (!has_maps(lamp)) continue;
        bool may_repair = is_hasty || repaired < REPAIRS_PER_VIEW;
        uint32_t place = slot_for(shadows, lamp->id, rank++, may_repair, frame);
        sc_shadow_slot *slot = &shadows->slots.items[place];
        slot->used_in = frame;
        lamp->fixed_map = map_of_slot(shadows, place);

        bool is_usable = fits(slot, &lamp->placed);
        if (is_usable && !(slot->spoiled && may_repair)) continue;
        if (!is_usable) {
            float growth =
                slot->drawn.reach.radius > 0 && slot->drawn.reach.radius < lamp->placed.reach.radius
                    ? spare_reach
                    : 1;
            slot->drawn = lamp->placed;
            slot->drawn.reach.radius *= growth;
            slot->spoiled = ALL_FACES;
        }
        if (drawn++ == 0) sc_gfx_begin_pass(gfx, &(sc_gfx_pass){.depth = shadows->atlas, .keep_depth = true});
        repaired += is_usable;
        draw_fixed_map(shadows, casters, lamp, slot);
    }
    if (drawn) sc_gfx_end_pass(gfx);
}

// ---- The maps of what moves

static struct sc_moving_map *moving_map_of(sc_lamp_shadows *shadows, uint32_t lamp) {
    for (int i = 0; i < SC_MOVING_MAPS; i++) {
        if (shadows->moving[i].wanted_in && shadows->moving[i].lamp == lamp) return &shadows->moving[i];
    }
    return NULL;
}

// How much of the view a lamp's shadows would change: the light that it puts on the moving things in or near
// the view, by how large they look.
static float importance_of(const sc_lamp_shadows *shadows, const sc_shadow_casters *casters,
                           const sc_frame_lamp *lamp, const sc_frustum *frustum, sc_vec3 focus) {
    enum { MOST_WEIGHED = 256 };
    const float shadow_length = 3; // metres
    float total = 0;
    for (uint32_t i = 0; i < shadows->movers.count; i += 1 + shadows->movers.count / MOST_WEIGHED) {
        sc_sphere bounds = casters->objects->all.items[shadows->movers.items[i]].bounds;
        if (!casts_for(casters, lamp, shadows->movers.items[i]) ||
            !sc_frustum_touches(frustum, (sc_sphere){bounds.center, bounds.radius + shadow_length})) {
            continue;
        }
        float size = sc_square(bounds.radius) /
                     (sc_square(shadow_length) + sc_length_squared(sc_minus(bounds.center, focus)));
        total += size / (1 + sc_length_squared(sc_minus(bounds.center, lamp->placed.reach.center)));
    }
    return total * sc_peak_of(lamp->placed.light);
}

static void want_moving_map(sc_lamp_shadows *shadows, uint32_t lamp, uint64_t frame) {
    struct sc_moving_map *map = moving_map_of(shadows, lamp);
    for (int i = 0; !map && i < SC_MOVING_MAPS; i++) {
        if (!shadows->moving[i].wanted_in) map = &shadows->moving[i];
    }
    if (map) map->lamp = lamp, map->wanted_in = frame;
}

void sc_choose_moving_maps(sc_lamp_shadows *shadows, const sc_shadow_casters *casters, sc_lamps *lamps,
                           const sc_projection *projection, float focus, uint32_t count) {
    enum { CANDIDATES = 32 }; // the nearest lamps
    float scores[CANDIDATES];
    uint32_t candidates = SC_MIN(lamps->seen.count, CANDIDATES);
    sc_frustum frustum = sc_projection_frustum(projection);
    sc_vec3 watched = sc_along(projection->eye, projection->forward, focus);
    for (uint32_t i = 0; i < candidates; i++) {
        const sc_frame_lamp *lamp = sc_lamp_seen(lamps, i);
        // A loose lamp may be a flash inside whoever fired, and there is no telling who that was.
        bool can = has_maps(lamp) && !(lamp->id & SC_LOOSE_LAMP);
        // Lamps with nothing to shadow take the maps that are left, and so are ready for what starts to move.
        scores[i] = can ? importance_of(shadows, casters, lamp, &frustum, watched) + 1e-12f : 0;
        if (moving_map_of(shadows, lamp->id)) scores[i] *= INCUMBENT_BONUS;
    }
    for (; count > 0 && candidates > 0; count--) {
        uint32_t best = 0;
        for (uint32_t i = 1; i < candidates; i++) best = scores[i] > scores[best] ? i : best;
        if (!(scores[best] > 0)) return;
        scores[best] = 0;
        want_moving_map(shadows, sc_lamp_seen(lamps, best)->id, casters->context.frame);
    }
}

void sc_fade_moving_maps(sc_lamp_shadows *shadows, uint64_t frame, float seconds) {
    for (int i = 0; i < SC_MOVING_MAPS; i++) {
        struct sc_moving_map *map = &shadows->moving[i];
        map->share = sc_approach(map->share, map->wanted_in == frame, seconds / FADE_SECONDS);
        if (map->share == 0 && map->wanted_in != frame) map->wanted_in = 0;
    }
}

void sc_draw_moving_maps(sc_lamp_shadows *shadows, sc_shadow_casters *casters, sc_lamps *lamps,
                         uint32_t side) {
    side /= 6;
    for (uint32_t i = 0; i < lamps->seen.count; i++) {
        sc_frame_lamp *lamp = sc_lamp_seen(lamps, i);
        const struct sc_moving_map *map = moving_map_of(shadows, lamp->id);
        if (!map || map->share == 0 || !has_maps(lamp)) continue;
        shadows->near.count = 0;
        SC_ITEMS(index, shadows->movers) {
            if (casts_for(casters, lamp, *index)) SC_PUSH(shadows->near, *index);
        }
        if (!shadows->near.count) continue;

        uint32_t place = (uint32_t)(map - shadows->moving);
        lamp->moving_map = (sc_gfx_rect){place % 2 * 3 * side, place / 2 * 2 * side, 3 * side, 2 * side};
        lamp->moving_share = map->share;
        sc_batches_hide(casters->batches, casters->objects, casters->world, lamp->holder);
        SC_BITS(face, faces_of(&lamp->placed)) {
            sc_projection projection = projection_of_face(&lamp->placed, lamp->moving_map, (uint32_t)face);
            draw_face(shadows, casters, &projection,
                      rect_of_face(&lamp->placed, lamp->moving_map, (uint32_t)face), false);
        }
    }
}

bool sc_has_moving_maps(const sc_lamp_shadows *shadows) {
    for (int i = 0; shadows->movers.count && i < SC_MOVING_MAPS; i++) {
        if (shadows->moving[i].share > 0) return true;
    }
    return false;
}
