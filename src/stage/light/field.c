// The probes' lattice: which bricks exist, and how a point takes its light from them.
#include "stage/light/probes.h"

#include "base/sort.h"

// In cells, so that probes do not lie in the walls of a level that is built on a grid.
static const sc_vec3 LATTICE_SHIFT = {0.47f, 0.53f, 0.43f};

static const float HEADROOM = 1.2f; // metres above a surface that have probes, for what stands on it

// The finest of these that a level fits is used. A level that fits none has the last, round the camera.
static const struct {
    float spacing;
    uint32_t most_bricks;
} DENSITIES[] = {{0.5f, 160}, {0.75f, 300}, {1, 500}, {1.5f, SC_MOST_BRICKS}};

enum { FEW_BRICKS = 160 }; // which can afford the most rays

void sc_probe_field_clear(sc_probe_field *field) {
    SC_ITEMS(probe, field->probes) free(probe->links);
    SC_RELEASE(field->bricks);
    SC_RELEASE(field->probes);
    SC_RELEASE(field->light);
    sc_map_release(&field->brick_places);
    sc_map_release(&field->probe_places);
    *field = (sc_probe_field){.layouts = field->layouts + 1};
}

static uint64_t key_of(sc_lattice_point point) {
    const uint64_t mask = (1 << 21) - 1;
    return ((uint64_t)point.at[0] & mask) | ((uint64_t)point.at[1] & mask) << 21 |
           ((uint64_t)point.at[2] & mask) << 42 | (uint64_t)1 << 63;
}

sc_vec3 sc_lattice_position(const sc_probe_field *field, sc_lattice_point point) {
    sc_vec3 cells = sc_v3((float)point.at[0], (float)point.at[1], (float)point.at[2]);
    return sc_scaled(sc_plus(cells, LATTICE_SHIFT), field->spacing);
}

static sc_vec3 in_cells(const sc_probe_field *field, sc_vec3 position) {
    const sc_vec3 farthest = sc_splat(SC_FARTHEST_BRICK * SC_BRICK_CELLS);
    sc_vec3 cells = sc_minus(sc_scaled(position, 1 / field->spacing), LATTICE_SHIFT);
    return sc_vec3_min(sc_vec3_max(cells, sc_negated(farthest)), farthest);
}

static sc_lattice_point brick_of(sc_vec3 cells) {
    sc_vec3 bricks = sc_scaled(cells, 1.0f / SC_BRICK_CELLS);
    return (sc_lattice_point){{sc_floor(bricks.x), sc_floor(bricks.y), sc_floor(bricks.z)}};
}

sc_bounds sc_brick_bounds(const sc_probe_field *field, sc_lattice_point brick) {
    for (int axis = 0; axis < 3; axis++) brick.at[axis] *= SC_BRICK_CELLS;
    sc_vec3 corner = sc_lattice_position(field, brick);
    return (sc_bounds){corner, sc_plus(corner, sc_splat(SC_BRICK_CELLS * field->spacing))};
}

sc_brick *sc_brick_at(const sc_probe_field *field, sc_lattice_point point) {
    uint32_t place = sc_map_get(&field->brick_places, key_of(point));
    return place == SC_ABSENT ? NULL : &field->bricks.items[place];
}

uint32_t sc_neighbour_of(const sc_probe_field *field, const sc_probe *probe, int face) {
    sc_lattice_point point = probe->point;
    point.at[face / 2] += face & 1 ? -1 : 1;
    return sc_map_get(&field->probe_places, key_of(point));
}

// ---- Adding and dropping bricks

static uint32_t probe_at(sc_probe_field *field, sc_lattice_point point) {
    uint32_t place = sc_map_get(&field->probe_places, key_of(point));
    if (place != SC_ABSENT) return place;
    sc_probe probe = {.point = point, .position = sc_lattice_position(field, point)};
    memset(probe.neighbours, 0xFF, sizeof probe.neighbours);
    for (int i = 0; i < SC_PROBE_PLANES; i++) probe.planes[i] = SC_NO_PLANE;
    sc_map_set(&field->probe_places, key_of(point), field->probes.count);
    SC_PUSH(field->probes, probe);
    SC_EXTEND(field->light, field->probes.count);
    return field->probes.count - 1;
}

// A brick keeps its place for as long as it exists, since that is its row on the GPU.
sc_brick *sc_add_brick(sc_probe_field *field, sc_lattice_point point) {
    uint32_t place = 0;
    while (place < field->bricks.count && field->bricks.items[place].exists) place++;
    SC_EXTEND(field->bricks, place + 1);
    sc_map_set(&field->brick_places, key_of(point), place);
    sc_brick *brick = &field->bricks.items[place];
    *brick = (sc_brick){.point = point, .exists = true, .needs_placing = true, .needs_tracing = true};
    for (int i = 0; i < SC_BRICK_PROBES; i++) {
        const int32_t *at = point.at, side = SC_BRICK_SIDE;
        brick->probes[i] = probe_at(field, (sc_lattice_point){{SC_BRICK_CELLS * at[0] + i % side,
                                                               SC_BRICK_CELLS * at[1] + i / side % side,
                                                               SC_BRICK_CELLS * at[2] + i / side / side}});
    }
    field->layouts++;
    return brick;
}

// The probes that are left get new numbers, so they keep their light but lose their links.
static void drop_unused_probes(sc_probe_field *field) {
    uint32_t *numbers = SC_NEW(uint32_t, field->probes.count), kept = 0;
    SC_ITEMS(brick, field->bricks) {
        for (int i = 0; brick->exists && i < SC_BRICK_PROBES; i++) numbers[brick->probes[i]] = 1;
    }
    sc_map_clear(&field->probe_places);
    for (uint32_t i = 0; i < field->probes.count; i++) {
        sc_probe probe = field->probes.items[i];
        free(probe.links);
        probe.links = NULL;
        numbers[i] = numbers[i] ? kept : SC_ABSENT;
        if (numbers[i] == SC_ABSENT) continue;
        sc_map_set(&field->probe_places, key_of(probe.point), kept);
        field->light.items[kept] = field->light.items[i];
        field->probes.items[kept++] = probe;
    }
    field->probes.count = field->light.count = kept;
    SC_ITEMS(probe, field->probes) {
        for (int i = 0; i < SC_CUBE_FACES; i++) {
            if (probe->neighbours[i] != SC_ABSENT) probe->neighbours[i] = numbers[probe->neighbours[i]];
        }
    }
    SC_ITEMS(brick, field->bricks) {
        for (int i = 0; brick->exists && i < SC_BRICK_PROBES; i++)
            brick->probes[i] = numbers[brick->probes[i]];
    }
    free(numbers);
}

// ---- Layout

typedef struct survey {
    const sc_probe_field *field;
    const sc_light_scene *scene;
    uint32_t limit; // it stops once it has found more
    SC_ARRAY(sc_lattice_point) found;
} survey;

// Finds the bricks from `low` to `high` that are near a surface, by halving.
static void find_bricks(survey *self, sc_lattice_point low, sc_lattice_point high) {
    sc_bounds box = sc_bounds_union(sc_brick_bounds(self->field, low), sc_brick_bounds(self->field, high));
    box = sc_bounds_grown(box, 0.25f * self->field->spacing);
    box.min.z -= HEADROOM;
    if (self->found.count > self->limit || !sc_light_scene_touches(self->scene, box)) return;
    int axis = 0;
    for (int i = 1; i < 3; i++) axis = high.at[i] - low.at[i] > high.at[axis] - low.at[axis] ? i : axis;
    if (low.at[axis] == high.at[axis]) {
        SC_PUSH(self->found, low);
        return;
    }
    sc_lattice_point first_end = high, second_start = low;
    first_end.at[axis] = low.at[axis] + (high.at[axis] - low.at[axis]) / 2;
    second_start.at[axis] = first_end.at[axis] + 1;
    find_bricks(self, low, first_end);
    find_bricks(self, second_start, high);
}

// Returns whether the whole scene is within reach and within the limit.
static bool survey_round(survey *self, sc_bounds all, sc_vec3 focus) {
    const sc_probe_field *field = self->field;
    sc_lattice_point low = brick_of(in_cells(field, all.min)), high = brick_of(in_cells(field, all.max));
    sc_lattice_point middle = brick_of(in_cells(field, focus));
    bool is_whole = true;
    for (int axis = 0; axis < 3; axis++) {
        int32_t reach = sc_brick_reach(axis);
        if (high.at[axis] - low.at[axis] <= 2 * reach) continue;
        low.at[axis] = SC_MIN(SC_MAX(middle.at[axis] - reach, low.at[axis]), high.at[axis] - 2 * reach);
        high.at[axis] = low.at[axis] + 2 * reach;
        is_whole = false;
    }
    self->found.count = 0;
    find_bricks(self, low, high);
    return is_whole && self->found.count <= self->limit;
}

// Under much ambient light, as default daylight has, a coarse result does not show.
static void choose_density(sc_probe_field *field, survey *self, sc_bounds all) {
    const float much_ambient = 0.1f;
    const sc_sky *sky = &self->scene->sky;
    bool is_fine = sc_peak_of(sky->ambient.above) < much_ambient;
    for (size_t i = 0; i < SC_COUNT(DENSITIES); i++) {
        field->spacing = DENSITIES[i].spacing;
        self->limit = DENSITIES[i].most_bricks / (is_fine ? 1 : sky->headlight > 0 ? 4 : 2);
        if (survey_round(self, all, sc_bounds_center(all))) break;
    }
    field->ray_sets = !is_fine ? 1 : self->found.count <= FEW_BRICKS ? SC_MOST_RAY_SETS : 2;
}

// Returns the places in `found` of the bricks to keep, as the low halves of words.
static sc_words nearest_bricks(const survey *self, sc_vec3 focus) {
    sc_words order = {0};
    for (uint32_t i = 0; i < self->found.count; i++) {
        float distance =
            sc_distance(sc_bounds_center(sc_brick_bounds(self->field, self->found.items[i])), focus);
        SC_PUSH(order, (uint64_t)sc_to_int(distance * 16) << 32 | i);
    }
    if (order.count <= SC_MOST_BRICKS) return order;
    uint64_t *scratch = SC_NEW(uint64_t, order.count);
    sc_sort_words(order.items, order.count, scratch);
    free(scratch);
    order.count = SC_MOST_BRICKS;
    return order;
}

static void keep_only(sc_probe_field *field, const survey *self, const sc_words *order) {
    bool wanted[SC_MOST_BRICKS] = {0}, has_dropped = false;
    SC_ITEMS(word, *order) {
        const sc_brick *brick = sc_brick_at(field, self->found.items[(uint32_t)*word]);
        if (brick) wanted[brick - field->bricks.items] = true;
    }
    SC_ITEMS(brick, field->bricks) {
        if (!brick->exists || wanted[brick - field->bricks.items]) continue;
        sc_map_remove(&field->brick_places, key_of(brick->point));
        *brick = (sc_brick){0};
        has_dropped = true;
        field->layouts++;
    }
    if (has_dropped) drop_unused_probes(field);
}

void sc_lay_out_bricks(sc_probe_field *field, const sc_light_scene *scene, sc_vec3 focus) {
    sc_bounds all = SC_NO_BOUNDS;
    SC_ITEMS(instance, scene->instances) all = sc_bounds_union(all, instance->bounds);
    if (sc_bounds_are_empty(all)) {
        sc_probe_field_clear(field);
        return;
    }
    all = sc_bounds_grown(all, HEADROOM + 0.5f);
    survey self = {.field = field, .scene = scene};
    if (field->spacing == 0) choose_density(field, &self, all);
    self.limit = UINT32_MAX;
    field->is_partial = !survey_round(&self, all, focus) || self.found.count > SC_MOST_BRICKS;
    field->center = focus;

    sc_words order = nearest_bricks(&self, focus);
    keep_only(field, &self, &order);
    SC_ITEMS(word, order) {
        sc_lattice_point point = self.found.items[(uint32_t)*word];
        if (!sc_brick_at(field, point)) sc_add_brick(field, point);
    }
    SC_RELEASE(order);
    SC_RELEASE(self.found);
}

// ---- Reading

// In cells: how far a point is moved off its surface, and toward whoever sees it.
static const float NORMAL_BIAS = 0.1f, VIEW_BIAS = 0.04f;
static const float PLANE_RAMP = 0.3f; // cells in front of a plane, over which a probe comes to count in full
static const float TAIL = 0.0003f, TAIL_DEPTH = 0.1f; // a share and metres: for when every probe is hidden

// A corner of a room can poke into a cell whose probes are all outside it. A point whose probes weigh less
// than ENOUGH tries again from nearer to the eye, where there is sure to be open space.
static const float ENOUGH = 0.02f, RETREAT = 0.45f; // a weight, and cells
enum { TRIES = 3 };

// How far a point is in front of the nearest of a probe's planes, in cells. `offset` is from the probe.
static float clearance(const sc_probe *probe, sc_vec3 offset) {
    _Static_assert(SC_LANES == SC_PROBE_PLANES, "each lane has a plane");
    sc_mask bits;
    memcpy(&bits, probe->planes, sizeof bits);
#define FIELD(shift, mask, bias) __builtin_convertvector((bits >> (shift) & (mask)) - (bias), sc_wide)
    sc_wide heights =
        (FIELD(0, 127, 64) * offset.x + FIELD(7, 127, 64) * offset.y + FIELD(14, 127, 64) * offset.z) *
            (1 / 63.0f) +
        FIELD(21, 255, 128) * (1 / 64.0f);
#undef FIELD
    return sc_min(sc_min(heights[0], heights[1]), sc_min(heights[2], heights[3]));
}

// Returns the sum of the weights, or 0 outside the bricks.
static float weigh_probes(const sc_probe_field *field, sc_vec3 cells, sc_probe_cell *cell) {
    sc_lattice_point brick = brick_of(cells);
    cell->brick = sc_brick_at(field, brick);
    if (!cell->brick) return 0;

    float within[3], total = 0;
    int first = 0;
    for (int axis = 2; axis >= 0; axis--) {
        float local = sc_axis(cells, axis) - (float)(brick.at[axis] * SC_BRICK_CELLS);
        int whole = SC_MIN(SC_MAX((int)local, 0), SC_BRICK_CELLS - 1);
        within[axis] = local - (float)whole;
        first = first * SC_BRICK_SIDE + whole;
    }
    for (int i = 0; i < 8; i++) {
        int x = i & 1, y = i >> 1 & 1, z = i >> 2;
        cell->probes[i] = cell->brick->probes[first + x + SC_BRICK_SIDE * (y + SC_BRICK_SIDE * z)];
        sc_vec3 offset = sc_v3(within[0] - (float)x, within[1] - (float)y, within[2] - (float)z);
        sc_vec3 near = sc_minus(sc_splat(1.001f), sc_vec3_abs(offset));
        float height = clearance(&field->probes.items[cell->probes[i]], offset);
        float tail = 1 / (1 + sc_square(sc_min(height, 0) * field->spacing * (1 / TAIL_DEPTH)));
        float seen = sc_clamp(height * (1 / PLANE_RAMP), 0, 1) + TAIL * sc_square(sc_square(tail));
        total += cell->weights[i] = near.x * near.y * near.z * seen;
    }
    for (int i = 0; i < 8; i++) cell->weights[i] *= 1 / total;
    return total;
}

bool sc_find_probe_cell(const sc_probe_field *field, const sc_light_hit *hit, sc_vec3 to_eye,
                        sc_probe_cell *cell) {
    sc_vec3 cells =
        sc_along(sc_along(in_cells(field, hit->point), hit->normal, NORMAL_BIAS), to_eye, VIEW_BIAS);
    float best = weigh_probes(field, cells, cell),
          step = sc_min(RETREAT, hit->distance / field->spacing / (TRIES - 1));
    for (int i = 1; i < TRIES && best > 0 && best < ENOUGH; i++) {
        sc_probe_cell other;
        float weight = weigh_probes(field, sc_along(cells, to_eye, step * (float)i), &other);
        if (weight > best) best = weight, *cell = other;
    }
    return best > 0;
}

// The filter is 1, 2, 1 along each axis in turn, and steps only between probes that see each other.
static void add_filtered(const sc_probe_field *field, uint32_t index, int axis, float weight,
                         sc_ambient_cube *sum) {
    if (axis == 3) {
        sc_cube_add(sum, &field->light.items[index], weight);
        return;
    }
    float own = weight;
    for (int side = 0; side < 2; side++) {
        uint32_t other = field->probes.items[index].neighbours[2 * axis + side];
        if (other == SC_ABSENT || !field->probes.items[other].is_lit) continue;
        add_filtered(field, other, axis + 1, weight / 4, sum);
        own -= weight / 4;
    }
    add_filtered(field, index, axis + 1, own, sum);
}

sc_ambient_cube sc_filtered_light(const sc_probe_field *field, uint32_t probe) {
    sc_ambient_cube sum = {0};
    add_filtered(field, probe, 0, 1, &sum);
    return sum;
}

float sc_cube_brightness(const sc_ambient_cube *cube) {
    sc_vec3 sum = sc_splat(0);
    for (int i = 0; i < SC_CUBE_FACES; i++) sum = sc_plus(sum, cube->faces[i]);
    return (sum.x + sum.y + sum.z) / (3 * SC_CUBE_FACES);
}

sc_vec3 sc_cube_on(const sc_ambient_cube *cube, sc_vec3 normal) {
    sc_vec3 light = sc_scaled(cube->faces[normal.x < 0], normal.x * normal.x);
    light = sc_along(light, cube->faces[2 + (normal.y < 0)], normal.y * normal.y);
    return sc_along(light, cube->faces[4 + (normal.z < 0)], normal.z * normal.z);
}

sc_vec3 sc_fibonacci_direction(uint32_t index, uint32_t count, float height) {
    const float golden_angle = 2.39996323f;
    float z = 1 - height * ((float)index + 0.5f) / (float)count, radius = sc_sqrt(sc_max(1 - z * z, 0));
    float angle = golden_angle * (float)index;
    return sc_v3(radius * sc_cos(angle), radius * sc_sin(angle), z);
}
