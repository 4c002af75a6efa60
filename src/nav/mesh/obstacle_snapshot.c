// Keeps track of what walkable space is made from.
#include "nav/mesh/obstacle_snapshot.h"

#include "base/hash.h"
#include "base/sort.h"
#include "physics/validate.h"

enum { TICKS_BETWEEN_LOOKS = 12 };

#define NOTICED_MOVE 0.04f    // m: a third of a sample's spacing
#define NOTICED_TURN 0.99995f // the cosine of half of about a degree
#define SMALLEST_BODY 0.25f   // m, half its diagonal: what is smaller gets kicked aside
#define FASTEST_BODY 3.0f     // m/s: what is faster will be elsewhere before anyone gets there
#define TELEPORT_COST 1.0f    // m, so that a teleport to nearly the same place is no gain

// ---- Looking

static const sc_sighting *find_obstacle(const sc_survey *survey, sc_entity entity) {
    uint32_t low = 0, high = survey->sightings.count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        const sc_sighting *sighting = &survey->sightings.items[middle];
        if (sighting->cost == 0 && sc_same(sighting->entity, entity)) return sighting;
        if (sighting->cost == 0 && sighting->entity.index < entity.index) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return NULL;
}

static bool is_in_the_way(const sc_world *world, const sc_proxy *solid) {
    if (solid->role != SC_ROLE_BODY) return true;
    const sc_body *body = sc_read(world, solid->owner, sc_body);
    return body && sc_length(body->velocity) < FASTEST_BODY &&
           sc_length(sc_bounds_half_size(solid->bounds)) > SMALLEST_BODY;
}

typedef struct look {
    sc_survey *survey;
    const sc_world *world;
} look;

static bool sight_obstacle(void *context, const sc_proxy *solid) {
    const look *looking = context;
    if (!is_in_the_way(looking->world, solid)) return true;
    sc_pose pose = solid->shape.pose;
    const sc_sighting *before = find_obstacle(looking->survey, solid->entity);
    if (before && sc_distance(before->pose.position, pose.position) < NOTICED_MOVE &&
        sc_abs(sc_quat_dot(before->pose.rotation, pose.rotation)) > NOTICED_TURN) {
        pose = before->pose;
    }
    SC_PUSH(looking->survey->new_sightings, (sc_sighting){solid->entity, pose, 0});
    return true;
}

static bool has_lower_index(const void *a, const void *b) {
    return ((const sc_sighting *)a)->entity.index < ((const sc_sighting *)b)->entity.index;
}

static void sight_shapes(sc_survey *survey, const sc_world *world) {
    sc_sightings *found = &survey->new_sightings;
    found->count = 0;
    sc_broad_phase_query(survey->scene, sc_bounds_around(sc_splat(0), sc_splat(SC_HUGE)),
                         SC_ROLE_MOVER | SC_ROLE_BODY, SC_ALL_LAYERS, sight_obstacle, &(look){survey, world});
    SC_RESERVE(*found, 2 * (size_t)found->count + 1);
    sc_sort(found->items, found->count, sizeof *found->items, found->items + found->count, has_lower_index);

    SC_EACH(world, entity, &sc_avoid_type) {
        const sc_proxy *solid = sc_proxy_of(survey->scene, entity.index);
        float cost = sc_read(world, entity, sc_avoid)->cost;
        if (solid && cost > 1) SC_PUSH(*found, (sc_sighting){entity, solid->shape.pose, sc_min(cost, 1000)});
    }
}

static void sight_ways(sc_survey *survey, const sc_world *world) {
    survey->new_ways.count = 0;
    SC_EACH(world, entity, &sc_shortcut_type, &sc_transform_type) {
        const sc_shortcut *shortcut = sc_read(world, entity, sc_shortcut);
        if (!sc_is_enabled(world, shortcut->to)) continue;
        sc_way way = {sc_pose_of(world, entity).position, sc_pose_of(world, shortcut->to).position,
                      shortcut->by, sc_clamp(shortcut->cost, 0, SC_FARTHEST)};
        if (!sc_is_bounded(way.from, SC_FARTHEST) || !sc_is_bounded(way.to, SC_FARTHEST)) continue;
        way.cost += shortcut->by == SC_CROSSING_TELEPORT ? TELEPORT_COST : sc_distance(way.from, way.to);
        SC_PUSH(survey->new_ways, way);
        if (!shortcut->both_ways) continue;
        SC_SWAP(way.from, way.to);
        if (way.crossing == SC_CROSSING_DROP) way.crossing = SC_CROSSING_JUMP;
        SC_PUSH(survey->new_ways, way);
    }
}

#define SAME_ITEMS(a, b)       \
    ((a).count == (b).count && \
     ((a).count == 0 || !memcmp((a).items, (b).items, (a).count * sizeof *(a).items)))

void sc_survey_look(sc_survey *survey, const sc_world *world) {
    if (sc_now(world) < survey->next_look) return;
    survey->next_look = sc_now(world) + TICKS_BETWEEN_LOOKS;
    survey->scene = sc_physics_scene_of(world);
    sight_shapes(survey, world);
    sight_ways(survey, world);
    if (SAME_ITEMS(survey->sightings, survey->new_sightings) && SAME_ITEMS(survey->ways, survey->new_ways))
        return;
    SC_SWAP(survey->sightings, survey->new_sightings);
    SC_SWAP(survey->ways, survey->new_ways);
    survey->changed_at = sc_now(world);
}

sc_vec3 sc_survey_as_seen(const sc_survey *survey, sc_entity ground, sc_vec3 point) {
    const sc_sighting *sighting = find_obstacle(survey, ground);
    const sc_proxy *solid = sighting ? sc_proxy_of(survey->scene, ground.index) : NULL;
    if (!solid || solid->role != SC_ROLE_MOVER || sc_same_pose(sighting->pose, solid->shape.pose))
        return point;
    return sc_to_world(sighting->pose, sc_to_local(solid->shape.pose, point));
}

// ---- Features

uint64_t sc_features_stamp(const sc_features *features) {
    uint64_t sum = 0;
    SC_ITEMS(feature, *features) {
        const sc_shape *shape = &feature->shape;
        uint64_t hash = sc_hash_bytes(shape->kind, &shape->pose, sizeof shape->pose);
        hash = sc_hash_bytes(hash, &feature->bounds, sizeof *feature - offsetof(sc_feature, bounds));
        if (shape->kind == SC_SHAPE_MESH) hash = sc_hash_word(hash, (uintptr_t)shape->mesh);
        if (shape->kind == SC_SHAPE_HULL) hash = sc_hash_word(hash, (uintptr_t)shape->hull);
        if (shape->kind == SC_SHAPE_BOX) hash = sc_hash_bytes(hash, &shape->half_size, sizeof(sc_vec3));
        sum += sc_scramble(hash);
    }
    return sum;
}

void sc_survey_sync(sc_survey *survey, const sc_world *world) {
    survey->scene = sc_physics_scene_of(world);
    survey->sighted.count = 0;
    SC_ITEMS(sighting, survey->sightings) {
        const sc_proxy *solid = sc_proxy_of(survey->scene, sighting->entity.index);
        if (!solid || !sc_same(solid->entity, sighting->entity)) continue;
        sc_shape shape = solid->shape;
        shape.pose = sighting->pose;
        SC_PUSH(survey->sighted, (sc_feature){shape, sc_shape_bounds(&shape), solid->filter,
                                              solid->entity.index, sighting->cost});
    }
    uint64_t stamp = sc_static_proxy_stamp(survey->scene) + sc_features_stamp(&survey->sighted);
    SC_ITEMS(way, survey->ways) stamp = sc_hash_bytes(stamp, way, sizeof *way);
    if (stamp != survey->stamp || survey->epoch == 0) survey->epoch++;
    survey->stamp = stamp;
}

typedef struct gathering {
    sc_layer_filter filter;
    sc_features *found;
} gathering;

static bool gather_solid(void *context, const sc_proxy *solid) {
    const gathering *gather = context;
    if (sc_layers_meet(gather->filter, solid->filter)) {
        SC_PUSH(*gather->found,
                (sc_feature){solid->shape, solid->bounds, solid->filter, solid->entity.index, 0});
    }
    return true;
}

void sc_survey_gather(const sc_survey *survey, sc_bounds box, sc_layer_filter filter, sc_features *found) {
    found->count = 0;
    sc_broad_phase_query(survey->scene, box, SC_ROLE_STATIC, filter.mask, gather_solid,
                         &(gathering){filter, found});
    SC_ITEMS(feature, survey->sighted) {
        if (sc_bounds_overlap(box, feature->bounds) && sc_layers_meet(filter, feature->filter)) {
            SC_PUSH(*found, *feature);
        }
    }
}

// ---- State

void sc_survey_write(const sc_survey *survey, sc_bytes *out) {
    SC_WRITE_ARRAY(out, survey->sightings);
    SC_WRITE_ARRAY(out, survey->ways);
    SC_WRITE(out, survey->next_look);
    SC_WRITE(out, survey->changed_at);
}

bool sc_survey_read(sc_survey *survey, sc_reader *in) {
    survey->sightings.count = survey->ways.count = survey->next_look = survey->changed_at = 0;
    if (!in) return true;
    SC_READ_ARRAY(in, survey->sightings);
    SC_READ_ARRAY(in, survey->ways);
    SC_READ(in, survey->next_look);
    SC_READ(in, survey->changed_at);
    SC_ITEMS(sighting, survey->sightings) {
        if (!sc_is_valid_pose(sighting->pose) || !sc_in_range(sighting->cost, 0, 1000)) return false;
    }
    return !in->failed;
}

void sc_survey_release(sc_survey *survey) {
    SC_RELEASE(survey->sightings);
    SC_RELEASE(survey->ways);
    SC_RELEASE(survey->sighted);
    SC_RELEASE(survey->new_sightings);
    SC_RELEASE(survey->new_ways);
}
