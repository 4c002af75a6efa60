// Picks a spawn point for the player in a level that has none. It samples all floors evenly, and prefers a
// spot that is open, on a storey with much floor, low down, and central.
#include "collide/mesh.h"
#include "collide/triangle_set.h"
#include "physics/character/character.h"
#include "physics/scene/state.h"
#include "physics/systems.h"

#define FLOOR_NORMAL 0.85f // its least upward part: about 30°
#define LEEWAY 0.1f        // m that the capsule is lifted by, to be clear of a floor that slopes or is rough

enum { SPOT_COUNT = 256, DIRECTION_COUNT = 8 };

typedef struct search {
    const sc_world *world;
    const sc_character *character;
    sc_bounds level;
    bool either_side; // the level has no floor that faces up
    sc_vec3 spots[SPOT_COUNT];
    uint32_t spot_count;
} search;

static const sc_query_filter level_only = {.roles = SC_ROLE_STATIC | SC_ROLE_MOVER};

// Adds up the area of the floors. Given the area that each spot stands for, it also lays out the spots.
static double walk_floors(search *find, double area_of_spot) {
    const sc_physics_scene *scene = sc_physics_scene_of(find->world);
    sc_triangle_set set = {0};
    double area = 0;
    SC_ITEMS(entry, scene->entries) {
        if (!(entry->proxy.role & level_only.roles)) continue;
        sc_triangle_set_clear(&set);
        sc_triangle_set_gather(&set, &entry->proxy.shape, sc_bounds_grown(entry->proxy.bounds, 1), 0);
        for (uint32_t slot = 0; slot < set.owners.count; slot++) {
            const sc_triangle triangle = sc_triangle_set_get(&set, slot);
            float up = sc_triangle_normal(&triangle).z;
            if ((find->either_side ? sc_abs(up) : up) < FLOOR_NORMAL) continue;
            sc_vec3 first = sc_minus(triangle.corners[1], triangle.corners[0]);
            sc_vec3 second = sc_minus(triangle.corners[2], triangle.corners[0]);
            area += sc_length(sc_cross(first, second)) / 2;

            while (area_of_spot > 0 && find->spot_count < SPOT_COUNT &&
                   (find->spot_count + 0.5) * area_of_spot < area) {
                // Roberts' R2 sequence, folded into the triangle.
                float n = (float)find->spot_count + 1, u = sc_wrap(0.7548777f * n, 1),
                      v = sc_wrap(0.5698403f * n, 1);
                bool folded = u + v > 1;
                sc_vec3 spot = sc_along(triangle.corners[0], first, folded ? 1 - u : u);
                find->spots[find->spot_count++] = sc_along(spot, second, folded ? 1 - v : v);
            }
        }
    }
    sc_triangle_set_release(&set);
    return area;
}

// Seen from inside a closed mesh, the surface overhead faces away.
static bool is_walled_in(const search *find, sc_vec3 point) {
    sc_ray up = {point, SC_UP, SC_HUGE};
    sc_query_hit above;
    sc_shape shape;
    sc_shape_hit hit;
    if (!sc_raycast(find->world, up, &level_only, &above) ||
        !sc_shape_of(find->world, above.entity, &shape) || shape.kind != SC_SHAPE_MESH ||
        !sc_shape_raycast(&shape, up, &hit))
        return false;
    sc_triangle triangle = sc_triangle_mesh_get(shape.mesh, hit.triangle);
    return sc_rotate(shape.pose.rotation, sc_triangle_normal(&triangle)).z > 0;
}

static sc_vec3 direction_number(int i) { return sc_heading(2 * SC_PI * (float)i / DIRECTION_COUNT, 0); }

// How many metres of floor go on from the spot with nothing in the way, up to `most`.
static float open_floor(const search *find, sc_vec3 spot, sc_vec3 direction, int most) {
    float waist = find->character->height / 2;
    for (int metres = 0; metres < most; metres++) {
        sc_ray ahead = {sc_along(spot, SC_UP, waist), direction, 1};
        sc_ray down = {sc_plus(ahead.origin, direction), sc_negated(SC_UP), 2 * waist};
        sc_query_hit floor;
        if (sc_raycast(find->world, ahead, NULL, NULL) || !sc_raycast(find->world, down, &level_only, &floor))
            return (float)metres;
        spot = floor.point;
    }
    return (float)most;
}

// Scores a spot. Each consideration counts from 0 to 1, times its weight.
static float score_of(const search *find, sc_vec3 spot) {
    const int far_enough = 4; // m
    sc_shape capsule = sc_character_shape(find->character, sc_along(spot, SC_UP, LEEWAY));
    float fits = sc_overlap(find->world, &capsule, NULL, NULL, 0) == 0;
    float in_the_open = !is_walled_in(find, capsule.pose.position);
    float untriggered =
        sc_overlap(find->world, &capsule, &(sc_query_filter){.roles = SC_ROLE_TRIGGER}, NULL, 0) == 0;

    float room = 0, storey = 0;
    for (int i = 0; i < DIRECTION_COUNT; i++)
        room +=
            open_floor(find, spot, direction_number(i), far_enough) / (float)(far_enough * DIRECTION_COUNT);
    for (uint32_t i = 0; i < find->spot_count; i++)
        storey += sc_abs(find->spots[i].z - spot.z) < 1 ? 1 / (float)find->spot_count : 0;

    sc_vec3 half_size = sc_vec3_max(sc_bounds_half_size(find->level), sc_splat(1));
    float low = 1 - (spot.z - find->level.min.z) / (2 * half_size.z);
    float central =
        1 - sc_length(sc_flat(sc_minus(spot, sc_bounds_center(find->level)))) / sc_length(sc_flat(half_size));
    return 32 * fits + 12 * in_the_open + 8 * untriggered + 4 * room + 2 * storey + low + central;
}

void sc_pick_spawn_point(sc_world *world, sc_entity character) {
    sc_set_enabled(world, character, false); // so that it is not in its own way
    sc_update_colliders(world);
    search find = {.world = world, .character = sc_read(world, character, sc_character)};
    find.level = sc_physics_scene_bounds(sc_physics_scene_of(world), level_only.roles);
    find.either_side = walk_floors(&find, 0) == 0;
    walk_floors(&find, walk_floors(&find, 0) / SPOT_COUNT);

    sc_vec3 best = {0};
    if (!sc_bounds_are_empty(find.level))
        best = sc_along(sc_flat(sc_bounds_center(find.level)), SC_UP, find.level.max.z);
    float best_score = -SC_HUGE;
    for (uint32_t i = 0; i < find.spot_count; i++) {
        float score = score_of(&find, find.spots[i]);
        if (score <= best_score) continue;
        best_score = score;
        best = find.spots[i];
    }

    // The character faces along +Y, unless another direction is more open.
    const int good_view = 8; // m
    int facing = 0;
    for (int i = 1; i < DIRECTION_COUNT; i++) {
        if (open_floor(&find, best, direction_number(i), good_view) >
            open_floor(&find, best, direction_number(facing), good_view))
            facing = i;
    }
    sc_teleport(world, character, (sc_pose){best, sc_facing(sc_yaw_of(direction_number(facing)))});
    sc_set_enabled(world, character, true);
}
