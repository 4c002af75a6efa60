// Traces probes, scatters virtual point lights, and bounces light along the probes' links.
#include "stage/light/transport.h"

#include "collide/mesh.h"

static const float VPL_REACH = 20;     // metres from their source within which a probe looks at VPLs
static const float LONGEST_RAY = 1000; // metres
static const float DARK = 0.004f;      // a change in light this faint cannot be seen

enum { MOST_VPLS_IN_GROUP = 64, FEWEST_VPLS_IN_GROUP = 8, VPLS_OF_ALL_LAMPS = 4096, VPLS_SEEN_PER_SET = 12 };

// A link has 4 bits for each channel of the surface's albedo, 3 for a face, and the rest for a probe.
enum { ALBEDO_STEPS = 15, FACE_SHIFT = 12, PROBE_SHIFT = 15 };
_Static_assert(SC_MOST_BRICKS *SC_BRICK_PROBES <= 1 << (32 - PROBE_SHIFT), "a link can name every probe");

void sc_light_transport_release(sc_light_transport *transport) {
    free(transport->patterns);
    SC_RELEASE(transport->groups);
    SC_RELEASE(transport->filled);
    SC_RELEASE(transport->vpls);
    *transport = (sc_light_transport){0};
}

static float unit_random(sc_random *random) { return sc_random_range(random, 0, 1); }

static int face_toward(sc_vec3 direction, int axis) { return 2 * axis + (sc_axis(direction, axis) < 0); }

static void add_from(sc_ambient_cube *cube, sc_vec3 direction, sc_vec3 weights, sc_vec3 light) {
    sc_vec3 *x = &cube->faces[direction.x < 0], *y = &cube->faces[2 + (direction.y < 0)];
    sc_vec3 *z = &cube->faces[4 + (direction.z < 0)];
    *x = sc_along(*x, light, weights.x);
    *y = sc_along(*y, light, weights.y);
    *z = sc_along(*z, light, weights.z);
}

// ---- Rays and lamps

// The sets of one pattern are the bands of one Fibonacci sphere, turned at random. Its weights make even
// light come out exactly.
static void make_pattern(sc_ray_set *sets, uint32_t set_count, sc_random *random) {
    uint32_t count = set_count * SC_RAYS_PER_SET;
    sc_quat turn = sc_random_rotation(random);
    float totals[SC_CUBE_FACES] = {0};
    for (uint32_t i = 0; i < count; i++) {
        sc_vec3 direction = sc_rotate(turn, sc_fibonacci_direction(i, count, 2));
        sets[i / SC_RAYS_PER_SET].directions[i % SC_RAYS_PER_SET] = direction;
        for (int axis = 0; axis < 3; axis++)
            totals[face_toward(direction, axis)] += sc_abs(sc_axis(direction, axis));
    }
    for (uint32_t i = 0; i < count; i++) {
        sc_vec3 d = sets[i / SC_RAYS_PER_SET].directions[i % SC_RAYS_PER_SET];
        sets[i / SC_RAYS_PER_SET].weights[i % SC_RAYS_PER_SET] =
            sc_v3(sc_abs(d.x) / totals[face_toward(d, 0)], sc_abs(d.y) / totals[face_toward(d, 1)],
                  sc_abs(d.z) / totals[face_toward(d, 2)]);
    }
}

static uint64_t seed_of(const sc_probe *probe) {
    const int32_t *at = probe->point.at;
    return sc_scramble(sc_hash_word(sc_hash_word((uint32_t)at[0], (uint32_t)at[1]), (uint32_t)at[2]));
}

static const sc_ray_set *pattern_of(const sc_light_transport *transport, const sc_probe *probe) {
    return &transport->patterns[seed_of(probe) % SC_RAY_PATTERNS * transport->ray_sets];
}

// Keeps the lamps that may give the brick the most light, brightest first.
static void list_lamps(sc_brick *brick, sc_bounds box, const sc_light_scene *scene) {
    float strengths[SC_BRICK_LAMPS + 1];
    uint16_t lamps[SC_BRICK_LAMPS + 1];
    uint32_t count = 0;
    for (uint32_t i = 0; i < SC_MIN(scene->lamps.count, UINT16_MAX); i++) {
        const sc_placed_lamp *lamp = &scene->lamps.items[i];
        float distance =
            sc_distance(lamp->reach.center, sc_vec3_min(sc_vec3_max(lamp->reach.center, box.min), box.max));
        if (distance > lamp->reach.radius) continue;
        float strength = sc_peak_of(lamp->light) / (lamp->falloff > 0 ? 1 + sc_square(distance) : 1);
        uint32_t place = count;
        for (; place > 0 && strengths[place - 1] < strength; place--)
            strengths[place] = strengths[place - 1], lamps[place] = lamps[place - 1];
        strengths[place] = strength, lamps[place] = (uint16_t)i;
        count = SC_MIN(count + 1, SC_BRICK_LAMPS);
    }
    brick->lamp_count = count;
    memcpy(brick->lamps, lamps, count * sizeof *lamps);
}

void sc_light_transport_begin(sc_light_transport *transport, sc_probe_field *field,
                              const sc_light_scene *scene) {
    if (transport->ray_sets != field->ray_sets) {
        sc_random random = sc_random_seeded(1);
        free(transport->patterns);
        transport->ray_sets = field->ray_sets;
        transport->patterns = SC_NEW(sc_ray_set, (size_t)SC_RAY_PATTERNS * field->ray_sets);
        for (uint32_t i = 0; field->ray_sets && i < SC_RAY_PATTERNS; i++)
            make_pattern(&transport->patterns[i * field->ray_sets], field->ray_sets, &random);
    }
    transport->groups.count = transport->filled.count = transport->vpls.count = 0;
    SC_ITEMS(brick, field->bricks) {
        if (brick->exists) list_lamps(brick, sc_brick_bounds(field, brick->point), scene);
    }
}

// A ray that meets a surface tests every sun, and one of the other lamps, picked by the light that it would
// give.
typedef struct lamp_choice {
    float shares[SC_BRICK_LAMPS]; // of each lamp's light that would arrive
    float odds[SC_BRICK_LAMPS], total_odds;
} lamp_choice;

static void weigh_lamps(lamp_choice *choice, const sc_brick *brick, const sc_light_scene *scene,
                        const sc_light_hit *hit) {
    choice->total_odds = 0;
    for (uint32_t i = 0; i < brick->lamp_count; i++) {
        const sc_placed_lamp *lamp = &scene->lamps.items[brick->lamps[i]];
        choice->shares[i] = sc_lamp_share_at(lamp, hit->point, hit->normal);
        choice->odds[i] = lamp->kind == SC_LAMP_SUN ? 0 : choice->shares[i] * sc_peak_of(lamp->light);
        choice->total_odds += choice->odds[i];
    }
}

// ---- Virtual point lights

static float chance_of_lamp(const sc_probe_field *field, const sc_light_scene *scene, uint32_t lamp,
                            const sc_light_hit *hit) {
    sc_probe_cell cell;
    if (!sc_find_probe_cell(field, hit, hit->normal, &cell)) return 1;
    lamp_choice choice;
    weigh_lamps(&choice, cell.brick, scene, hit);
    for (uint32_t i = 0; i < cell.brick->lamp_count; i++) {
        if (cell.brick->lamps[i] == lamp && choice.odds[i] > 0) return choice.odds[i] / choice.total_odds;
    }
    return 0;
}

// The area that one of a lamp's VPLs stands for, on a surface that the lamp shines on.
static float lamp_vpl_area(const sc_vpl_group *group, const sc_light_hit *hit) {
    sc_vec3 offset = sc_minus(group->bounds.center, hit->point);
    float squared = sc_length_squared(offset);
    return squared * sc_sqrt(squared) / (group->density * sc_max(sc_dot(offset, hit->normal), 1e-6f));
}

static void scatter_from_lamp(sc_light_transport *transport, sc_vpl_group *group, const sc_probe_field *field,
                              const sc_light_scene *scene, uint32_t index) {
    const sc_placed_lamp *lamp = &scene->lamps.items[index];
    if (lamp->kind == SC_LAMP_SUN || !lamp->casts_shadow) return;
    uint32_t count = scene->lamps.count * MOST_VPLS_IN_GROUP <= VPLS_OF_ALL_LAMPS ? MOST_VPLS_IN_GROUP
                                                                                  : 2 * FEWEST_VPLS_IN_GROUP;
    float height = sc_max(1 - sc_lamp_least_cosine(lamp), 1e-6f);
    group->bounds.center = lamp->reach.center;
    group->density = (float)count / (2 * SC_PI * height);
    sc_quat turn = sc_quat_between(SC_UP, lamp->direction);
    for (uint32_t i = 0; i < count; i++) {
        sc_light_hit hit;
        if (!sc_lamp_raycast(scene, lamp, sc_rotate(turn, sc_fibonacci_direction(i, count, height)), &hit))
            continue;
        float share = sc_lamp_share_at(lamp, hit.point, hit.normal) / SC_PI;
        SC_PUSH(transport->vpls,
                (sc_vpl){hit.point, hit.normal,
                         sc_scaled(sc_times(sc_albedo_at(scene, &hit), lamp->light), share),
                         lamp_vpl_area(group, &hit), chance_of_lamp(field, scene, index, &hit)});
    }
}

static float power_of(const sc_light_instance *instance, uint32_t index) {
    float peak = sc_peak_of(instance->mesh->glow[index]);
    if (!(peak > 0)) return 0;
    sc_triangle triangle = sc_light_triangle(instance, index);
    const sc_vec3 *corners = triangle.corners;
    return peak * sc_length(sc_cross(sc_minus(corners[1], corners[0]), sc_minus(corners[2], corners[0]))) / 2;
}

// A surface glows on both sides, as in Blender, so each point makes two VPLs.
static void add_glowing_point(sc_light_transport *transport, const sc_light_instance *instance,
                              uint32_t index, uint32_t serial, float density) {
    sc_triangle triangle = sc_light_triangle(instance, index);
    const sc_vec3 *corners = triangle.corners;
    float a = sc_wrap(0.3f + 0.7548777f * (float)serial, 1),
          b = sc_wrap(0.3f + 0.5698403f * (float)serial, 1);
    if (a + b > 1) a = 1 - a, b = 1 - b;
    sc_light_hit point = {.normal = sc_triangle_normal(&triangle)};
    point.point = sc_along(sc_along(corners[0], sc_minus(corners[1], corners[0]), a),
                           sc_minus(corners[2], corners[0]), b);
    sc_vec3 glow = instance->mesh->glow[index];
    for (int side = 0; side < 2; side++, point.normal = sc_negated(point.normal))
        SC_PUSH(transport->vpls,
                (sc_vpl){point.point, point.normal, glow, 1 / (density * sc_peak_of(glow)), 1});
}

// A surface takes its light from probes that stand off it, so it misses a glow that is nearer to it than they
// are, such as a strip light on a wall. One ray from the glow's VPL finds that light, and a new VPL bounces
// it.
static void bounce_unseen_glow(sc_light_transport *transport, const sc_probe_field *field,
                               const sc_light_scene *scene, sc_vpl glow, uint32_t serial) {
    const float reach = 3;         // metres
    const float softening = 0.05f; // as a chance, which bounds what a VPL gives to a probe right beside it
    uint32_t shuffled = serial * 37 % MOST_VPLS_IN_GROUP;
    sc_vec3 direction = // a point of a sphere that rests on the surface has a cosine distribution
        sc_normalized(sc_along(sc_fibonacci_direction(shuffled, MOST_VPLS_IN_GROUP, 2), glow.normal, 1.001f));
    sc_ray ray = {sc_along(glow.position, glow.normal, SC_SURFACE_OFFSET), direction, reach};
    sc_light_hit hit;
    sc_probe_cell cell;
    if (!sc_light_raycast(scene, ray, &hit) || !sc_find_probe_cell(field, &hit, sc_negated(direction), &cell))
        return;
    if (sc_peak_of(sc_glow_at(scene, &hit)) > 0) return; // most likely the inside of what glows
    float unseen = 0;
    for (int i = 0; i < 8; i++) {
        sc_vec3 offset = sc_minus(field->probes.items[cell.probes[i]].position, glow.position);
        if (sc_dot(offset, hit.normal) > 0) unseen += cell.weights[i];
    }
    sc_vec3 radiance = sc_scaled(sc_times(sc_albedo_at(scene, &hit), glow.radiance), unseen);
    if (sc_peak_of(radiance) > 0)
        SC_PUSH(transport->vpls, (sc_vpl){hit.point, hit.normal, radiance, glow.area, softening});
}

static void scatter_on_instance(sc_light_transport *transport, sc_vpl_group *group,
                                const sc_probe_field *field, const sc_light_scene *scene,
                                const sc_light_instance *instance) {
    uint32_t triangles = instance->mesh->glows ? instance->mesh->source->triangle_count : 0, made = 0;
    float total = 0, passed = 0;
    for (uint32_t i = 0; i < triangles; i++) total += power_of(instance, i);
    if (!(total > 0) || !sc_is_finite(total)) return;
    float count = sc_round(sc_clamp(2 * total, FEWEST_VPLS_IN_GROUP, MOST_VPLS_IN_GROUP));
    group->bounds = instance->sphere;
    group->density = count / total;
    for (uint32_t i = 0; i < triangles; i++) {
        passed += power_of(instance, i) * group->density;
        for (; (float)made + 0.5f < passed; made++)
            add_glowing_point(transport, instance, i, made, group->density);
    }
    for (uint32_t i = 0; i < 2 * made; i++)
        bounce_unseen_glow(transport, field, scene, transport->vpls.items[group->first + i], i / 2);
}

bool sc_scatter_vpls(sc_light_transport *transport, const sc_probe_field *field,
                     const sc_light_scene *scene) {
    while (transport->groups.count < scene->lamps.count + scene->instances.count) {
        uint32_t index = transport->groups.count;
        sc_vpl_group group = {.first = transport->vpls.count};
        if (index < scene->lamps.count) {
            scatter_from_lamp(transport, &group, field, scene, index);
        } else {
            scatter_on_instance(transport, &group, field, scene,
                                &scene->instances.items[index - scene->lamps.count]);
        }
        group.count = transport->vpls.count - group.first;
        SC_PUSH(transport->groups, group);
        if (!group.count) continue;
        SC_PUSH(transport->filled, index);
        return true;
    }
    return false;
}

// ---- Tracing a probe

typedef struct tracer {
    const sc_light_transport *transport;
    const sc_probe_field *field;
    const sc_light_scene *scene;
    const sc_brick *brick; // whose lamps stand in where a ray ends outside the field
    sc_vec3 origin;
    sc_random random;
    float ray_angle; // the solid angle that one ray stands for
    float threshold; // a VPL that would give less than this is looked at only by chance
    sc_ambient_cube light;
} tracer;

static bool looks_at(const tracer *self, const sc_vpl_group *group) {
    return group->count && sc_length_squared(sc_minus(group->bounds.center, self->origin)) <
                               sc_square(VPL_REACH + group->bounds.radius);
}

static float solid_angle(const tracer *self, sc_vec3 position, sc_vec3 normal, float area) {
    sc_vec3 offset = sc_minus(self->origin, position);
    float facing = sc_dot(offset, normal), squared = sc_length_squared(offset);
    return facing > 0 ? area * facing / (squared * sc_sqrt(squared) + 1e-9f) : 0;
}

// The solid angle that a sample stands for, when both a ray and a VPL could have found it.
static float balanced_angle(const tracer *self, float vpl_angle, float peak, float chance) {
    return 1 / (chance / self->ray_angle + peak / sc_max(vpl_angle * peak, self->threshold));
}

// Adds up what the VPLs would give with nothing in the way. With a threshold set, it also looks at one VPL
// for each threshold's worth: systematic sampling.
static float visit_vpls(tracer *self) {
    float total = 0, due = self->threshold * unit_random(&self->random);
    SC_ITEMS(index, self->transport->filled) {
        const sc_vpl_group *group = &self->transport->groups.items[*index];
        if (!looks_at(self, group)) continue;
        for (uint32_t i = 0; i < group->count; i++) {
            const sc_vpl *vpl = &self->transport->vpls.items[group->first + i];
            float angle = solid_angle(self, vpl->position, vpl->normal, vpl->area),
                  peak = sc_peak_of(vpl->radiance);
            total += sc_min(angle, 1) * peak;
            due -= sc_min(angle * peak, self->threshold);
            if (due >= 0) continue;
            due += self->threshold;
            if (sc_light_is_blocked(self->scene, self->origin,
                                    sc_along(vpl->position, vpl->normal, SC_SURFACE_OFFSET)))
                continue;
            sc_vec3 direction = sc_normalized(sc_minus(vpl->position, self->origin));
            float weight = balanced_angle(self, angle, peak, vpl->chance) / SC_PI;
            add_from(&self->light, direction, sc_vec3_abs(direction), sc_scaled(vpl->radiance, weight));
        }
    }
    return total;
}

// What a ray counts of radiance that the group's VPLs also carry. `area` is that of such a VPL.
static sc_vec3 shared_with_vpls(const tracer *self, const sc_vpl_group *group, const sc_light_hit *hit,
                                sc_vec3 radiance, float area, float chance) {
    if (!looks_at(self, group)) return sc_scaled(radiance, 1 / chance);
    float angle = solid_angle(self, hit->point, hit->normal, area);
    return sc_scaled(radiance, balanced_angle(self, angle, sc_peak_of(radiance), chance) / self->ray_angle);
}

static sc_vec3 lamplight_from(tracer *self, const sc_light_hit *hit, const sc_brick *brick, sc_vec3 albedo) {
    lamp_choice choice;
    weigh_lamps(&choice, brick, self->scene, hit);
    sc_vec3 total = sc_splat(0);
    float left = choice.total_odds * unit_random(&self->random);
    for (uint32_t i = 0; i < brick->lamp_count; i++) {
        const sc_placed_lamp *lamp = &self->scene->lamps.items[brick->lamps[i]];
        bool is_picked = left >= 0 && left < choice.odds[i];
        left -= choice.odds[i];
        if (!(is_picked || (lamp->kind == SC_LAMP_SUN && choice.shares[i] > 0))) continue;
        if (!sc_lamp_sees(self->scene, lamp, hit)) continue;
        sc_vec3 radiance = sc_scaled(sc_times(albedo, lamp->light), choice.shares[i] / SC_PI);
        const sc_vpl_group *group = &self->transport->groups.items[brick->lamps[i]];
        if (is_picked) {
            float area = group->count ? lamp_vpl_area(group, hit) : 0;
            radiance = shared_with_vpls(self, group, hit, radiance, area, choice.odds[i] / choice.total_odds);
        }
        total = sc_plus(total, radiance);
    }
    return total;
}

static sc_vec3 glow_from(const tracer *self, const sc_light_hit *hit) {
    sc_vec3 glow = sc_glow_at(self->scene, hit);
    if (!(sc_peak_of(glow) > 0)) return glow;
    const sc_vpl_group *group = &self->transport->groups.items[self->scene->lamps.count + hit->instance];
    return shared_with_vpls(self, group, hit, glow,
                            group->count ? 1 / (group->density * sc_peak_of(glow)) : 0, 1);
}

// The probe, the face and the rounding of the albedo are picked at random, so that they are right on average.
static uint32_t link_to(tracer *self, const sc_probe_cell *cell, sc_vec3 normal, sc_vec3 albedo) {
    uint64_t bits = sc_random_bits(&self->random);
    float picks[3];
    for (int i = 0; i < 3; i++, bits >>= 16) picks[i] = ((float)(bits & 0xFFFF) + 0.5f) / 0x10000;
    int corner = 0;
    while (corner < 7 && (picks[0] -= cell->weights[corner]) > 0) corner++;
    int axis = picks[1] < sc_square(normal.x) ? 0 : picks[1] < 1 - sc_square(normal.z) ? 1 : 2;
    sc_vec3 steps = sc_along(sc_splat(picks[2]), albedo, ALBEDO_STEPS);
    return cell->probes[corner] << PROBE_SHIFT | (uint32_t)face_toward(normal, axis) << FACE_SHIFT |
           (uint32_t)steps.z << 8 | (uint32_t)steps.y << 4 | (uint32_t)steps.x;
}

// Returns the direct light along a ray, and sets its link.
static sc_vec3 trace_ray(tracer *self, sc_vec3 direction, uint32_t *link) {
    const sc_light_scene *scene = self->scene;
    sc_light_hit hit;
    *link = 0;
    if (!sc_light_raycast(scene, (sc_ray){self->origin, direction, LONGEST_RAY}, &hit))
        return sc_sky_light_from(&scene->sky, direction);

    sc_vec3 albedo = sc_albedo_at(scene, &hit), light = glow_from(self, &hit);
    sc_probe_cell cell;
    if (sc_find_probe_cell(self->field, &hit, sc_negated(direction), &cell)) {
        *link = link_to(self, &cell, hit.normal, albedo);
    } else {
        light = sc_plus(light, sc_times(albedo, sc_hemispheres_on(scene->sky.light, hit.normal)));
    }
    return sc_plus(light, lamplight_from(self, &hit, cell.brick ? cell.brick : self->brick, albedo));
}

static void find_neighbours(const sc_probe_field *field, const sc_light_scene *scene, sc_probe *probe) {
    for (int face = 0; face < SC_CUBE_FACES; face++) {
        uint32_t other = sc_neighbour_of(field, probe, face);
        bool is_seen = other != SC_ABSENT &&
                       !sc_light_is_blocked(scene, probe->position, field->probes.items[other].position);
        probe->neighbours[face] = is_seen ? other : SC_ABSENT;
    }
}

void sc_trace_probe(const sc_light_transport *transport, const sc_probe_field *field,
                    const sc_light_scene *scene, const sc_brick *brick, sc_probe *probe) {
    find_neighbours(field, scene, probe);
    if (probe->kind == SC_PROBE_BETWEEN) {
        free(probe->links);
        probe->links = NULL;
        return;
    }
    uint32_t rays = field->ray_sets * SC_RAYS_PER_SET;
    tracer self = {transport,
                   field,
                   scene,
                   brick,
                   probe->position,
                   sc_random_seeded(seed_of(probe)),
                   .ray_angle = 4 * SC_PI / (float)rays};
    self.threshold = sc_max(visit_vpls(&self) / (float)(field->ray_sets * VPLS_SEEN_PER_SET), 1e-9f);
    visit_vpls(&self);

    if (!probe->links) probe->links = SC_NEW(uint32_t, rays);
    const sc_ray_set *sets = pattern_of(transport, probe);
    for (uint32_t i = 0; i < rays; i++) {
        const sc_ray_set *set = &sets[i / SC_RAYS_PER_SET];
        sc_vec3 direction = set->directions[i % SC_RAYS_PER_SET];
        add_from(&self.light, direction, set->weights[i % SC_RAYS_PER_SET],
                 trace_ray(&self, direction, &probe->links[i]));
    }
    probe->direct = self.light;
}

// ---- Bounces

static sc_ambient_cube gather(const sc_light_transport *transport, const sc_probe_field *field,
                              const sc_probe *probe) {
    sc_ambient_cube light = probe->direct;
    const sc_ray_set *sets = pattern_of(transport, probe);
    for (uint32_t i = 0; i < field->ray_sets * SC_RAYS_PER_SET; i++) {
        uint32_t link = probe->links[i];
        if (!link) continue;
        const sc_ray_set *set = &sets[i / SC_RAYS_PER_SET];
        sc_vec3 albedo = sc_scaled(
            sc_v3((float)(link & 15), (float)(link >> 4 & 15), (float)(link >> 8 & 15)), 1.0f / ALBEDO_STEPS);
        sc_vec3 arriving = field->light.items[link >> PROBE_SHIFT].faces[link >> FACE_SHIFT & 7];
        add_from(&light, set->directions[i % SC_RAYS_PER_SET], set->weights[i % SC_RAYS_PER_SET],
                 sc_times(albedo, arriving));
    }
    return light;
}

void sc_fill_between_probes(sc_probe_field *field, const sc_brick *brick) {
    for (int i = 0; i < SC_BRICK_PROBES; i++) {
        sc_probe *probe = &field->probes.items[brick->probes[i]];
        if (probe->kind != SC_PROBE_BETWEEN) continue;
        const int side = SC_BRICK_SIDE, odd[3] = {i % side & 1, i / side % side & 1, i / side / side & 1};
        sc_ambient_cube mean = {0};
        for (int corner = 0; corner < 8; corner++) {
            int other = i + (corner & 1 ? odd[0] : -odd[0]) + (corner & 2 ? odd[1] : -odd[1]) * side +
                        (corner & 4 ? odd[2] : -odd[2]) * side * side;
            sc_cube_add(&mean, &field->light.items[brick->probes[other]], 1 / 8.0f);
        }
        field->light.items[brick->probes[i]] = mean;
        probe->is_lit = true;
    }
}

float sc_bounce_into_brick(const sc_light_transport *transport, sc_probe_field *field, const sc_brick *brick,
                           uint32_t sweep) {
    float change = 0;
    for (int i = 0; i < SC_BRICK_PROBES; i++) {
        sc_probe *probe = &field->probes.items[brick->probes[i]];
        if (probe->links && probe->gathered_in != sweep) {
            sc_ambient_cube *light = &field->light.items[brick->probes[i]];
            float before = sc_cube_brightness(light);
            *light = gather(transport, field, probe);
            probe->change = sc_abs(sc_cube_brightness(light) - before) / (before + DARK);
            probe->gathered_in = sweep;
            probe->is_lit = true;
        }
        if (probe->links) change = sc_max(change, probe->change);
    }
    sc_fill_between_probes(field, brick);
    return change;
}

// ---- Looking

sc_vec3 sc_indirect_light_at(const sc_probe_field *field, const sc_light_scene *scene,
                             const sc_light_hit *hit, sc_vec3 to_eye, const sc_brick **brick) {
    sc_vec3 light = sc_hemispheres_on(scene->sky.ambient, hit->normal);
    sc_probe_cell cell = {0};
    bool is_inside = field->spacing > 0 && sc_find_probe_cell(field, hit, to_eye, &cell);
    *brick = cell.brick;
    if (!is_inside) return sc_plus(light, sc_hemispheres_on(scene->sky.light, hit->normal));
    for (int i = 0; i < 8; i++)
        light =
            sc_along(light, sc_cube_on(&field->light.items[cell.probes[i]], hit->normal), cell.weights[i]);
    return light;
}

sc_vec3 sc_light_along(const sc_probe_field *field, const sc_light_scene *scene, sc_ray ray,
                       float *distance) {
    const float least_share = 0.04f; // of the lamps' light, below which a lamp is not worth a ray
    sc_light_hit hit;
    *distance = SC_HUGE;
    if (!sc_light_raycast(scene, ray, &hit)) return sc_sky_seen_in(&scene->sky, ray.direction);
    *distance = hit.distance;

    const sc_brick *brick;
    sc_vec3 light = sc_indirect_light_at(field, scene, &hit, sc_negated(ray.direction), &brick);
    lamp_choice choice;
    if (brick) weigh_lamps(&choice, brick, scene, &hit);
    for (uint32_t i = 0; brick && i < brick->lamp_count; i++) {
        const sc_placed_lamp *lamp = &scene->lamps.items[brick->lamps[i]];
        bool counts = choice.shares[i] * sc_peak_of(lamp->light) > least_share * choice.total_odds;
        if (counts && sc_lamp_sees(scene, lamp, &hit))
            light = sc_along(light, lamp->light, choice.shares[i] / SC_PI);
    }
    return sc_plus(sc_glow_at(scene, &hit), sc_times(sc_albedo_at(scene, &hit), light));
}
