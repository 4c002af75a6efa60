// Finds what has changed in a world's light, and schedules the work on the probes that it affects.
#include "stage/light/bounce.h"

#include "asset/catalogue.h"

// Metres round a change within which bricks are traced again, before the refresh spreads by itself.
static const float MESH_REACH = 3, SHADOW_REACH = 20, LAMP_REACH = 6, SPOT_REACH = 30;

// Changes in light, as shares.
static const float SPREADING_CHANGE = 0.15f; // well above a file's rounding
static const float VISIBLE_CHANGE = 0.03f;
static const float SETTLED_CHANGE = 0.004f;
static const float LAMP_CHANGE = 0.1f;

static const float FAINT = 0.003f; // light that is too dark for a change in it to spread
static const float ROAMING = 20;   // metres that the camera moves before a partial field follows it

enum { MOST_SWEEPS = 40, LAYER_PROBES = SC_BRICK_SIDE * SC_BRICK_SIDE };

void sc_bounce_forget_world(sc_bounce *bounce) {
    sc_light_scene_release(&bounce->scene);
    SC_RELEASE(bounce->lamps_last_seen);
    bounce->has_world = bounce->is_worth_saving = false;
    bounce->phase = SC_BOUNCE_IDLE;
}

void sc_bounce_release(sc_bounce *bounce) {
    sc_bounce_forget_world(bounce);
    sc_probe_field_clear(&bounce->field);
    sc_light_transport_release(&bounce->transport);
    sc_pool_destroy(bounce->pool);
    SC_RELEASE(bounce->causes);
    *bounce = (sc_bounce){0};
}

// ---- Changes

static const sc_bounds EVERYWHERE = {{-SC_HUGE, -SC_HUGE, -SC_HUGE}, {SC_HUGE, SC_HUGE, SC_HUGE}};

// A lamp's range follows its brightness, so neither is part of what tells one lamp from another.
static uint64_t identity_of(sc_placed_lamp lamp) {
    lamp.reach.radius = 0;
    lamp.light = sc_splat(0);
    return sc_hash_bytes(0, &lamp, sizeof lamp);
}

static void index_lamps(sc_map *places, const sc_placed_lamps *lamps) {
    for (uint32_t i = 0; i < lamps->count; i++) sc_map_set(places, identity_of(lamps->items[i]), i);
}

// Puts back each lamp whose brightness has changed only a little, or is still changing.
static void steady_lamps(sc_bounce *bounce, const sc_placed_lamps *accepted, bool is_hasty) {
    sc_placed_lamps *lamps = &bounce->scene.lamps, seen = {0};
    sc_map accepted_places = {0}, seen_places = {0};
    index_lamps(&accepted_places, accepted);
    index_lamps(&seen_places, &bounce->lamps_last_seen);
    SC_ITEMS(lamp, *lamps) {
        SC_PUSH(seen, *lamp);
        uint32_t old = sc_map_get(&accepted_places, identity_of(*lamp));
        uint32_t last = sc_map_get(&seen_places, identity_of(*lamp));
        sc_map_remove(&accepted_places, identity_of(*lamp)); // a second lamp in the same place is no match
        if (old == SC_ABSENT || is_hasty) continue;
        const sc_placed_lamp *before = &accepted->items[old];
        bool is_steady =
            last != SC_ABSENT && sc_vec3_equal(bounce->lamps_last_seen.items[last].light, lamp->light);
        bool is_slight =
            sc_distance(before->light, lamp->light) < LAMP_CHANGE * sc_length(before->light) &&
            sc_abs(before->reach.radius - lamp->reach.radius) < LAMP_CHANGE * before->reach.radius;
        if (!is_steady || is_slight) *lamp = *before;
    }
    SC_RELEASE(bounce->lamps_last_seen);
    bounce->lamps_last_seen = seen;
    sc_map_release(&accepted_places);
    sc_map_release(&seen_places);
}

static uint64_t hash_lamp(const sc_placed_lamp *lamp) {
    const float numbers[] = {(float)lamp->kind, lamp->casts_shadow, lamp->falloff, lamp->cone_scale,
                             lamp->cone_offset, lamp->light.x,      lamp->light.y, lamp->light.z};
    uint64_t hash = sc_hash_roughly(sc_hash_bytes(1, numbers, sizeof numbers), lamp->direction);
    if (lamp->kind == SC_LAMP_SUN) return hash;
    hash = sc_hash_roughly(sc_hash_roughly(hash, lamp->reach.center), sc_splat(lamp->reach.radius));
    return sc_hash_roughly(sc_hash_roughly(hash, lamp->right), lamp->up);
}

static sc_light_causes list_causes(const sc_light_scene *scene) {
    sc_light_causes causes = {0};
    SC_PUSH(causes, (sc_light_cause){sc_sky_hash(&scene->sky), EVERYWHERE, false});
    SC_ITEMS(lamp, scene->lamps) {
        float reach = sc_min(lamp->reach.radius, lamp->kind == SC_LAMP_SPOT ? SPOT_REACH : LAMP_REACH);
        sc_bounds bounds =
            lamp->kind == SC_LAMP_SUN ? EVERYWHERE : sc_bounds_around(lamp->reach.center, sc_splat(reach));
        SC_PUSH(causes, (sc_light_cause){hash_lamp(lamp), bounds, false});
    }
    SC_ITEMS(instance, scene->instances)
        SC_PUSH(causes, (sc_light_cause){instance->hash, instance->bounds, true});
    return causes;
}

static void ask_to_trace(sc_brick *brick) {
    brick->needs_tracing = true;
    brick->needs_placing |= !brick->is_placed;
}

static void disturb(sc_bounce *bounce, const sc_light_cause *cause) {
    sc_probe_field *field = &bounce->field;
    sc_bounds lit = cause->bounds, felt = sc_bounds_grown(lit, 2 * field->spacing);
    if (cause->is_mesh) {
        const sc_sky *sky = &bounce->scene.sky;
        sc_vec3 shadow = sc_scaled(sky->sun.direction, sky->sun_shadows > 0 ? SHADOW_REACH : 0);
        lit = sc_bounds_union(lit, (sc_bounds){sc_plus(lit.min, shadow), sc_plus(lit.max, shadow)});
        lit = sc_bounds_grown(lit, MESH_REACH);
    }
    SC_ITEMS(brick, field->bricks) {
        if (!brick->exists) continue;
        sc_bounds box = sc_brick_bounds(field, brick->point);
        if (sc_bounds_overlap(box, lit)) ask_to_trace(brick);
        if (cause->is_mesh && sc_bounds_overlap(box, felt)) brick->needs_placing = true;
    }
}

// Adds to `left` the causes of `all` that `others` lacks.
static void subtract(sc_light_causes *left, const sc_light_causes *all, const sc_light_causes *others) {
    sc_map counts = {0};
    SC_ITEMS(cause, *others) sc_map_set(&counts, cause->hash, sc_map_get(&counts, cause->hash) + 1);
    SC_ITEMS(cause, *all) { // a count is one less than how many there are, so SC_ABSENT is none
        uint32_t count = sc_map_get(&counts, cause->hash);
        if (count == SC_ABSENT) SC_PUSH(*left, *cause);
        if (count == 0) sc_map_remove(&counts, cause->hash);
        if (count != SC_ABSENT && count > 0) sc_map_set(&counts, cause->hash, count - 1);
    }
    sc_map_release(&counts);
}

static sc_bounds bounds_of_meshes(const sc_light_causes *causes, uint32_t *count) {
    sc_bounds all = SC_NO_BOUNDS;
    *count = 0;
    SC_ITEMS(cause, *causes) {
        if (cause->is_mesh) all = sc_bounds_union(all, cause->bounds);
        *count += (uint32_t)cause->is_mesh;
    }
    return all;
}

// Whether most meshes have changed, and the level's size has too. Its probes are then of no use.
static bool is_another_level(const sc_light_causes *old, const sc_light_causes *now,
                             const sc_light_causes *changed) {
    const float tolerance = 2; // metres
    uint32_t old_count, count, changed_count;
    sc_bounds before = bounds_of_meshes(old, &old_count), after = bounds_of_meshes(now, &count);
    bounds_of_meshes(changed, &changed_count);
    bool is_same_size = sc_bounds_contain(sc_bounds_grown(before, tolerance), after) &&
                        sc_bounds_contain(sc_bounds_grown(after, tolerance), before);
    return 2 * changed_count > old_count + count && !is_same_size;
}

static uint64_t hash_images(const sc_library *library) {
    uint64_t hash = 1;
    for (uint32_t i = 0; library && i < sc_library_count(library, SC_ASSET_IMAGE); i++) {
        const sc_image *image = sc_library_image(library, sc_library_at(library, SC_ASSET_IMAGE, i));
        if (image->encoded)
            hash = sc_hash_bytes(hash, image->encoded, image->encoded_size);
        else if (image->pixels)
            hash = sc_hash_bytes(hash, image->pixels, (size_t)image->width * image->height * 4);
    }
    return hash;
}

static void begin_refresh(sc_bounce *bounce) {
    bounce->phase = SC_BOUNCE_PREPARING;
    bounce->refresh++;
    bounce->layer = bounce->bricks_traced = 0;
}

void sc_bounce_read_world(sc_bounce *bounce, const sc_bounce_input *input) {
    SC_ASSERT(bounce->phase == SC_BOUNCE_IDLE, "the light's scene cannot change during a refresh");
    sc_light_scene *scene = &bounce->scene;
    bool is_new = !bounce->has_world, reads_meshes = is_new || input->meshes_changed;
    if (reads_meshes) sc_light_scene_read_meshes(scene, input->world, input->fixed);
    sc_placed_lamps accepted = scene->lamps;
    scene->lamps = (sc_placed_lamps){0};
    uint64_t sky = sc_sky_hash(&scene->sky);
    sc_light_scene_read_lamps(scene, input->world, input->fixed, input->daylight);
    steady_lamps(bounce, &accepted, input->is_hasty);
    bool has_same_lights = sky == sc_sky_hash(&scene->sky) && accepted.count == scene->lamps.count &&
                           (!accepted.count || memcmp(accepted.items, scene->lamps.items,
                                                      accepted.count * sizeof *accepted.items) == 0);
    SC_RELEASE(accepted);
    if (has_same_lights && !reads_meshes) return;

    sc_light_causes causes = list_causes(scene), changed = {0};
    subtract(&changed, &causes, &bounce->causes);
    subtract(&changed, &bounce->causes, &causes);
    if (is_new) {
        uint64_t images = hash_images(scene->library);
        if (bounce->images && bounce->images != images)
            SC_PUSH(changed, (sc_light_cause){.bounds = EVERYWHERE});
        bounce->images = images;
    }
    if (is_another_level(&bounce->causes, &causes, &changed)) sc_probe_field_clear(&bounce->field);
    SC_ITEMS(cause, changed) disturb(bounce, cause);
    if (changed.count || is_new || !has_same_lights) {
        begin_refresh(bounce);
        bounce->is_first = is_new || !bounce->field.bricks.count;
    }
    bounce->has_world = true;
    SC_RELEASE(changed);
    SC_RELEASE(bounce->causes);
    bounce->causes = causes;
}

// ---- Work

static void lay_out(sc_bounce *bounce, sc_vec3 focus) {
    sc_probe_field *field = &bounce->field;
    sc_lay_out_bricks(field, &bounce->scene, focus);
    sc_light_transport_begin(&bounce->transport, field, &bounce->scene);
    bounce->feelers = sc_make_feelers();
    if (!bounce->pool)
        bounce->pool = sc_pool_create(SC_MIN(SC_MAX(sc_core_count() / 2, 1), SC_MOST_LIGHT_THREADS));
    for (uint32_t i = 0; i < field->probes.count; i++)
        field->probes.items[i].brightness_before = sc_cube_brightness(&field->light.items[i]);
}

static bool choose_brick(sc_bounce *bounce, sc_vec3 focus, bool to_place) {
    float least = SC_HUGE;
    const sc_probe_field *field = &bounce->field;
    bounce->brick = SC_ABSENT;
    SC_ITEMS(brick, field->bricks) {
        if (!(to_place ? brick->needs_placing : brick->needs_tracing)) continue;
        float distance = sc_distance(sc_brick_bounds(field, brick->point).min, focus);
        if (bounce->brick != SC_ABSENT && !(distance < least)) continue;
        least = distance;
        bounce->brick = (uint32_t)(brick - field->bricks.items);
    }
    return bounce->brick != SC_ABSENT;
}

// Works on a range of the probes of one layer of one brick.
static void work_on_probes(void *context, uint32_t begin, uint32_t end, uint32_t worker) {
    (void)worker;
    sc_bounce *bounce = context;
    sc_probe_field *field = &bounce->field;
    const sc_brick *brick = &field->bricks.items[bounce->brick];
    for (uint32_t i = begin; i < end; i++) {
        sc_probe *probe = &field->probes.items[brick->probes[bounce->layer * LAYER_PROBES + i]];
        uint32_t *done_in = brick->needs_placing ? &probe->placed_in : &probe->traced_in;
        if (*done_in == bounce->refresh) continue;
        *done_in = bounce->refresh;
        if (brick->needs_placing) {
            sc_place_probe(field, &bounce->scene, &bounce->feelers, probe);
        } else {
            sc_trace_probe(&bounce->transport, field, &bounce->scene, brick, probe);
        }
    }
}

static bool has_changed_much(const sc_bounce *bounce, const sc_brick *brick) {
    const sc_probe_field *field = &bounce->field;
    sc_vec3 above = bounce->scene.sky.ambient.above;
    float ambient = (above.x + above.y + above.z) / 3;
    int count = 0;
    for (int i = 0; i < SC_BRICK_PROBES; i++) {
        float before = field->probes.items[brick->probes[i]].brightness_before;
        float now = sc_cube_brightness(&field->light.items[brick->probes[i]]);
        count += sc_abs(now - before) > SPREADING_CHANGE * (before + ambient / 2) + FAINT;
    }
    return count > 1;
}

static void bounce_into(sc_bounce *bounce, sc_brick *brick) {
    sc_probe_field *field = &bounce->field;
    float change = sc_bounce_into_brick(&bounce->transport, field, brick, bounce->sweep);
    bounce->sweep_change = sc_max(bounce->sweep_change, change);
    brick->unshown_change += change;
    if (brick->unshown_change > VISIBLE_CHANGE) brick->unshown_change = 0, brick->fade_steps = SC_FADE_STEPS;
    if (brick->spread_in == bounce->refresh || !has_changed_much(bounce, brick)) return;

    brick->spread_in = bounce->refresh;
    for (int face = -1; face < SC_CUBE_FACES; face++) { // itself too, which a sweep may have changed
        sc_lattice_point point = brick->point;
        if (face >= 0) point.at[face / 2] += face & 1 ? -1 : 1;
        sc_brick *other = sc_brick_at(field, point);
        if (other && other->traced_in != bounce->refresh) ask_to_trace(other);
    }
}

// Places or traces one layer of a brick. Returns false if no brick needs that.
static bool work_on_layer(sc_bounce *bounce, sc_vec3 focus, bool only_to_place) {
    if (bounce->layer == 0 && !choose_brick(bounce, focus, only_to_place)) return false;
    sc_pool_run(bounce->pool, LAYER_PROBES, 1, work_on_probes, bounce);
    if (++bounce->layer < SC_BRICK_SIDE) return true;

    sc_brick *brick = &bounce->field.bricks.items[bounce->brick];
    bounce->layer = 0;
    if (brick->needs_placing) {
        brick->needs_placing = false;
        brick->is_placed = true;
        return true;
    }
    brick->needs_tracing = false;
    brick->traced_in = bounce->refresh;
    brick->fade_steps = SC_FADE_STEPS;
    bounce->bricks_traced++;
    bounce_into(bounce, brick);
    return true;
}

static void begin_sweep(sc_bounce *bounce) {
    bounce->phase = SC_BOUNCE_SWEEPING;
    bounce->sweep++;
    bounce->brick = 0;
    bounce->sweep_change = 0;
}

static void sweep_on(sc_bounce *bounce, sc_vec3 focus) {
    sc_probe_field *field = &bounce->field;
    if (bounce->brick < field->bricks.count) {
        sc_brick *brick = &field->bricks.items[bounce->brick++];
        if (brick->exists) bounce_into(bounce, brick);
    } else if (choose_brick(bounce, focus, false)) {
        bounce->phase = SC_BOUNCE_TRACING;
        bounce->sweep++;
    } else if (bounce->sweep_change > SETTLED_CHANGE && --bounce->sweeps_left > 0) {
        begin_sweep(bounce);
    } else {
        bounce->phase = SC_BOUNCE_IDLE;
        bounce->is_worth_saving |= bounce->is_first && bounce->bricks_traced > 0;
        bounce->is_first = false;
        SC_ITEMS(brick, field->bricks) brick->fade_steps = SC_MAX(brick->fade_steps, brick->exists);
    }
}

bool sc_bounce_step(sc_bounce *bounce, sc_vec3 focus) {
    switch (bounce->phase) {
    case SC_BOUNCE_IDLE:
        if (!bounce->has_world || !bounce->field.is_partial ||
            !(sc_distance(focus, bounce->field.center) > ROAMING))
            return false;
        begin_refresh(bounce);
        break;
    case SC_BOUNCE_PREPARING:
        if (sc_light_scene_prepare(&bounce->scene)) break;
        lay_out(bounce, focus);
        bounce->phase = SC_BOUNCE_PLACING;
        break;
    case SC_BOUNCE_PLACING:
        if (!work_on_layer(bounce, focus, true)) bounce->phase = SC_BOUNCE_SCATTERING;
        break;
    case SC_BOUNCE_SCATTERING:
        if (sc_scatter_vpls(&bounce->transport, &bounce->field, &bounce->scene)) break;
        bounce->phase = SC_BOUNCE_TRACING;
        bounce->sweep++;
        break;
    case SC_BOUNCE_TRACING:
        if (work_on_layer(bounce, focus, false)) break;
        bounce->sweeps_left = MOST_SWEEPS;
        begin_sweep(bounce);
        break;
    case SC_BOUNCE_SWEEPING: sweep_on(bounce, focus); break;
    }
    return true;
}

float sc_bounce_progress(const sc_bounce *bounce) {
    const float placing_share = 0.2f, tracing_share = 0.7f;
    if (!bounce->is_first || bounce->phase == SC_BOUNCE_IDLE) return 1;
    if (bounce->phase == SC_BOUNCE_PREPARING) return bounce->field.bricks.count ? 1 : 0;
    float count = 0, placed = 0, traced = 0;
    SC_ITEMS(brick, bounce->field.bricks) {
        count += brick->exists;
        placed += brick->exists && !brick->needs_placing;
        traced += brick->exists && !brick->needs_tracing;
    }
    if (traced == count && !bounce->bricks_traced) return 1; // it all came from a file
    return (placing_share * placed + tracing_share * traced) / count;
}
