// Places a probe: moves it out of walls, and fits the planes that keep its light on its own side of them.
// Both go by short rays, called feelers, that reach a little past the cells in which the probe counts.
#include "stage/light/probes.h"

// In cells.
static const float REACH = 1.15f;     // along each axis from the lattice point
static const float STAND_OFF = 0.12f; // the least distance to a surface
static const float LONGEST_MOVE = 0.5f;

static const float THICKEST_WALL = 1.2f; // metres. Back faces further apart are a room that is inside out
static const float SLACK = 0.04f;        // metres by which a plane may miss a wall at no cost
static const float SMALLEST_WALL = 0.8f; // metres of radius. A smaller object has no room behind it

// The cost of counting for a length behind a wall or behind a smaller object, where hiding open space
// costs 1.
static const float WALL_LEAK_COST = 40, PROP_LEAK_COST = 2;

enum { FIRST_FEELERS = 14, MOST_CANDIDATES = 24 }; // the first feelers, along the axes and to the corners

sc_feelers sc_make_feelers(void) {
    sc_feelers feelers;
    uint32_t count = 0;
    for (int odd = 1; odd >= 0; odd--) {
        for (int i = 0; i < 27; i++) {
            int x = i % 3 - 1, y = i / 3 % 3 - 1, z = i / 9 - 1, steps = x * x + y * y + z * z;
            if (steps > 0 && steps % 2 == odd)
                feelers.directions[count++] = sc_normalized(sc_v3((float)x, (float)y, (float)z));
        }
    }
    for (uint32_t i = count; i < SC_FEELERS; i++)
        feelers.directions[i] = sc_fibonacci_direction(i - count, SC_FEELERS - count, 2);
    return feelers;
}

typedef struct surroundings {
    const sc_light_scene *scene;
    const sc_vec3 *directions;
    float spacing;
    sc_vec3 lattice_position, position;

    uint32_t count; // of the feelers that have been cast
    float lengths[SC_FEELERS];
    bool has_hit[SC_FEELERS];
    sc_light_hit hits[SC_FEELERS];
} surroundings;

static void feel(surroundings *self, uint32_t count) {
    sc_vec3 offset = sc_minus(self->position, self->lattice_position);
    for (; self->count < count; self->count++) {
        sc_ray ray = {self->position, self->directions[self->count], SC_HUGE};
        for (int axis = 0; axis < 3; axis++) {
            float speed = sc_axis(ray.direction, axis), side = speed > 0 ? REACH : -REACH;
            if (speed != 0)
                ray.length = sc_min(ray.length, (side * self->spacing - sc_axis(offset, axis)) / speed);
        }
        self->lengths[self->count] = ray.length;
        self->has_hit[self->count] = sc_light_raycast(self->scene, ray, &self->hits[self->count]);
    }
}

// ---- Moving

static float height_over(const sc_light_hit *hit, sc_vec3 point) {
    return sc_dot(sc_minus(point, hit->point), hit->normal);
}

static bool is_behind_faces(const surroundings *self) {
    int balance = 0;
    for (uint32_t i = 0; i < FIRST_FEELERS; i++) {
        if (self->has_hit[i]) balance += sc_hit_is_from_behind(self->scene, &self->hits[i]) ? 2 : -3;
    }
    return balance > 0;
}

// Whether a back face is that of a wall which the probe is inside.
static bool is_in_wall(const surroundings *self, const sc_light_hit *back) {
    sc_light_hit other;
    sc_ray across = {self->position, back->normal, THICKEST_WALL};
    return sc_light_raycast(self->scene, across, &other) && sc_hit_is_from_behind(self->scene, &other);
}

static sc_vec3 better_position(const surroundings *self) {
    const sc_light_hit *nearest = NULL, *way_out = NULL;
    for (uint32_t i = 0; i < FIRST_FEELERS; i++) {
        const sc_light_hit *hit = &self->hits[i];
        if (!self->has_hit[i]) continue;
        if (!nearest || hit->distance < nearest->distance) nearest = hit;
        if ((!way_out || hit->distance < way_out->distance) && sc_hit_is_from_behind(self->scene, hit))
            way_out = hit;
    }
    float stand_off = STAND_OFF * self->spacing;
    if (way_out && way_out->distance < LONGEST_MOVE * self->spacing && is_behind_faces(self) &&
        is_in_wall(self, way_out)) {
        return sc_along(way_out->point, way_out->normal, -stand_off);
    }
    float lacking = nearest ? stand_off - height_over(nearest, self->position) : 0;
    if (lacking <= 0) return self->position;
    sc_vec3 lifted = sc_along(self->position, nearest->normal, lacking);
    return sc_light_is_blocked(self->scene, sc_above_hit(nearest), lifted) ? self->position : lifted;
}

// ---- Planes

typedef struct candidate {
    uint32_t plane;
    float cuts[SC_FEELERS]; // how far along each feeler it lies
} candidate;

static uint32_t plane_through(const surroundings *self, const sc_light_hit *hit) {
    int x = sc_to_int(sc_round(hit->normal.x * 63)), y = sc_to_int(sc_round(hit->normal.y * 63));
    int z = sc_to_int(sc_round(hit->normal.z * 63));
    sc_vec3 normal = sc_scaled(sc_v3((float)x, (float)y, (float)z), 1 / 63.0f);
    float height = sc_dot(normal, sc_minus(self->lattice_position, hit->point)) / self->spacing;
    return SC_PLANE_OF(x, y, z, sc_floor(sc_clamp(height * 64, -127, 127)));
}

static uint32_t list_candidates(const surroundings *self, candidate *candidates) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < SC_FEELERS && count < MOST_CANDIDATES; i++) {
        if (!self->has_hit[i]) continue;
        const sc_light_hit *hit = &self->hits[i];
        uint32_t plane = plane_through(self, hit), same = 0;
        while (same < count && candidates[same].plane != plane) same++;
        if (same < count) continue;
        candidates[count].plane = plane;
        float height = height_over(hit, self->position);
        for (uint32_t j = 0; j < SC_FEELERS; j++)
            candidates[count].cuts[j] = height / sc_max(-sc_dot(self->directions[j], hit->normal), 1e-6f);
        count++;
    }
    return count;
}

// How badly a region that ends at `ends`, or at `cuts` where those are nearer, fits what the probe sees.
static float misfit(const float *open, const float *leak_costs, const float *ends, const float *cuts) {
    float cost = 0;
    for (uint32_t i = 0; i < SC_FEELERS; i++) {
        float beyond = sc_min(ends[i], cuts[i]) - open[i];
        cost += leak_costs[i] * sc_max(beyond - SLACK, 0) + sc_max(-beyond - SLACK, 0);
    }
    return cost;
}

// Greedily takes the plane that improves the fit most.
static void fit_planes(const surroundings *self, uint32_t *planes) {
    candidate candidates[MOST_CANDIDATES];
    uint32_t count = list_candidates(self, candidates);
    float open[SC_FEELERS], ends[SC_FEELERS], leak_costs[SC_FEELERS];
    for (uint32_t i = 0; i < SC_FEELERS; i++) {
        ends[i] = self->lengths[i];
        open[i] = self->has_hit[i] ? self->hits[i].distance : ends[i];
        bool is_wall = self->has_hit[i] &&
                       self->scene->instances.items[self->hits[i].instance].sphere.radius > SMALLEST_WALL;
        leak_costs[i] = is_wall ? WALL_LEAK_COST : PROP_LEAK_COST;
    }
    float least = misfit(open, leak_costs, ends, ends);
    for (int slot = 0; slot < SC_PROBE_PLANES; slot++) {
        const candidate *best = NULL;
        for (uint32_t i = 0; i < count; i++) {
            float cost = misfit(open, leak_costs, ends, candidates[i].cuts);
            if (cost < least) least = cost, best = &candidates[i];
        }
        if (!best) return;
        planes[slot] = best->plane;
        for (uint32_t i = 0; i < SC_FEELERS; i++) ends[i] = sc_min(ends[i], best->cuts[i]);
    }
}

void sc_place_probe(const sc_probe_field *field, const sc_light_scene *scene, const sc_feelers *feelers,
                    sc_probe *probe) {
    sc_vec3 home = probe->position = sc_lattice_position(field, probe->point);
    uint32_t planes[SC_PROBE_PLANES] = {SC_NO_PLANE, SC_NO_PLANE, SC_NO_PLANE, SC_NO_PLANE};
    if (sc_light_scene_touches(scene, sc_bounds_around(home, sc_splat(REACH * field->spacing)))) {
        surroundings self = {scene, feelers->directions, field->spacing, home, .position = home};
        feel(&self, FIRST_FEELERS);
        probe->position = better_position(&self);
        if (!sc_vec3_equal(probe->position, home)) self.position = probe->position, self.count = 0;
        feel(&self, SC_FEELERS);
        fit_planes(&self, planes);
        probe->kind = is_behind_faces(&self) ? SC_PROBE_BEHIND_FACES : SC_PROBE_TRACED;
    } else {
        const int32_t *at = probe->point.at;
        probe->kind = (at[0] | at[1] | at[2]) & 1 ? SC_PROBE_BETWEEN : SC_PROBE_TRACED;
    }
    memcpy(probe->planes, planes, sizeof planes);
}
