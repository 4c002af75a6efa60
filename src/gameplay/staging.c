// Joins an animation to the world: finds which nodes it drives and where their model stands, and moves the
// entities that were made from those nodes or sit on its bones.
#include "gameplay/animation.h"

#include "base/text.h"

#define SAME_SCALE 1e-5f // a relative difference that is only rounding

SC_TYPE(sc_staging, "Which nodes an animation drives, and where their model stands", //
        SC_FIELD(model, "The model"), SC_FIELD(node, "The top node"),
        SC_FIELD(root, "The entity that the model was spawned under"),
        SC_FIELD(anchor, "In whose axes the pose is"), SC_FIELD(position, "Of the model's origin"),
        SC_FIELD(rotation, "Of the model"), SC_FIELD(scale, "Of the model"));

SC_TYPE(sc_bone, "Keeps it on a bone of the nearest animation above it", //
        SC_PROP(name, "The bone's"), SC_PROP(offset, "In the bone's axes, in metres"),
        SC_PROP(turn, "Euler angles, in degrees"));

void *sc_create_animation_cache(sc_world *world) {
    (void)world;
    return SC_NEW(sc_animation_cache, 1);
}

void sc_destroy_animation_cache(void *data) {
    sc_animation_cache *cache = data;
    sc_rigs_release(&cache->rigs);
    sc_posture_release(&cache->posture);
    SC_RELEASE(cache->followers);
    free(cache);
}

static sc_animation_cache *cache_of(const sc_world *world) { return sc_cache_of(world, &sc_gameplay_part); }

uint32_t sc_place_in_rig(const sc_world *world, sc_entity entity, const sc_rig *rig,
                         const sc_staging *staging) {
    const sc_source *source = sc_read(world, entity, sc_source);
    if (!source || !sc_same_name(source->model.name, staging->model.name) ||
        !sc_same(source->root, staging->root))
        return SC_ABSENT;
    return sc_map_get(&rig->places, source->node);
}

// ---- Finding the model

// A costume, else a spawned model that it is the root of, else its own node.
static sc_staging nodes_for(const sc_world *world, sc_entity entity) {
    const sc_costume *costume = sc_read(world, entity, sc_costume);
    if (costume && sc_exists(world, costume->root)) {
        return (sc_staging){.model = costume->worn, .node = SC_WHOLE_MODEL, .root = costume->root};
    }
    const sc_source *source = sc_read(world, entity, sc_source);
    if (source) return (sc_staging){.model = source->model, .node = source->node, .root = source->root};

    SC_CHILDREN(world, child, entity) {
        source = sc_read(world, child, sc_source);
        if (source && sc_same(source->root, entity))
            return (sc_staging){.model = source->model, .node = SC_WHOLE_MODEL, .root = entity};
    }
    return (sc_staging){0};
}

// The physics moves these, so a clip must not.
static bool moves_by_itself(const sc_world *world, sc_entity entity) {
    return sc_has(world, entity, sc_character) || sc_has(world, entity, sc_body) ||
           sc_has(world, entity, sc_mover) || sc_has(world, entity, sc_projectile);
}

// The model goes with the entity, unless the clips move that too: then with whatever it is attached to.
static sc_entity anchor_for(const sc_world *world, sc_entity entity, const sc_rig *rig,
                            const sc_staging *staging) {
    uint32_t place = sc_place_in_rig(world, entity, rig, staging);
    bool is_moved = place != SC_ABSENT && rig->nodes.items[place].moves && !moves_by_itself(world, entity);
    return is_moved ? sc_parent_of(world, entity) : entity;
}

// An entity that still stands as its node does shows where the model is. A character's origin has been moved
// to its feet, and an empty's scale may include its display size, so a child with a mesh is the best witness.
static sc_entity witness_for(const sc_world *world, sc_entity entity, const sc_rig *rig,
                             const sc_staging *staging) {
    sc_entity witness = entity;
    SC_FAMILY(world, member, entity) {
        if (sc_place_in_rig(world, member, rig, staging) == SC_ABSENT) continue;
        if (sc_has(world, member, sc_appearance)) return member;
        witness = member;
    }
    return witness;
}

static void find_model(const sc_world *world, sc_entity entity, const sc_rig *rig, sc_staging *staging) {
    sc_entity witness = witness_for(world, entity, rig, staging);
    uint32_t place = sc_place_in_rig(world, witness, rig, staging);
    sc_pose pose = sc_pose_of(world, witness);
    staging->scale = 1;
    if (place != SC_ABSENT) {
        const sc_node *node = rig->nodes.items[place].node;
        const sc_appearance *appearance = sc_read(world, witness, sc_appearance);
        float size = sc_length(node->placed.scale);
        if (appearance && size > 0)
            staging->scale = sc_length(sc_read(world, witness, sc_transform)->scale) / size;
        if (appearance) pose.position = sc_to_world(pose, appearance->offset);

        sc_pose rest = {sc_scaled(node->placed.pose.position, staging->scale), node->placed.pose.rotation};
        pose = sc_pose_to_world(pose, sc_pose_to_local(rest, SC_NO_POSE));
    }
    pose = sc_pose_to_local(sc_pose_of(world, staging->anchor), pose);
    staging->position = pose.position;
    staging->rotation = pose.rotation;
}

static bool same_nodes(const sc_staging *a, const sc_staging *b) {
    return sc_same_name(a->model.name, b->model.name) && a->node == b->node && sc_same(a->root, b->root);
}

sc_rig *sc_rig_of(sc_world *world, sc_entity entity) {
    sc_staging nodes = nodes_for(world, entity);
    return sc_rig_for(&cache_of(world)->rigs, sc_world_library(world), &nodes);
}

// Done as the clips first play, and not before, because a prefab's copy is placed and scaled after it is
// made.
static const sc_staging *staging_of(sc_world *world, sc_entity entity, const sc_rig *rig) {
    sc_staging *staging = &sc_get(world, entity, sc_animation)->staging, found = nodes_for(world, entity);
    found.anchor = anchor_for(world, entity, rig, &found);
    if (!same_nodes(staging, &found) || !sc_same(staging->anchor, found.anchor)) {
        find_model(world, entity, rig, &found);
        *staging = found;
    }
    return staging;
}

// ---- Following the nodes

static float sign_of(float value) { return value < 0 ? -1 : 1; }

// Takes a placement apart by Gram-Schmidt, with the mirrors where the node had them at rest. Shear is lost.
static sc_local taken_apart(sc_affine placement, const sc_node *node) {
    sc_mat3 linear = placement.linear;
    sc_vec3 x = sc_scaled(sc_normalized(linear.x), sign_of(node->placed.scale.x));
    sc_vec3 y = sc_scaled(sc_normalized(sc_on_plane(linear.y, x)), sign_of(node->placed.scale.y));
    sc_vec3 z = sc_cross(x, y);
    if (sc_length_squared(z) == 0)
        return (sc_local){{placement.position, node->placed.pose.rotation}, sc_splat(0)};
    return (sc_local){{placement.position, sc_quat_normalized(sc_quat_from_mat3((sc_mat3){x, y, z}))},
                      {sc_dot(x, linear.x), sc_dot(y, linear.y), sc_dot(z, linear.z)}};
}

static void want(sc_posture *posture, const sc_rig *rig, uint32_t place) {
    for (; place != SC_ABSENT && !posture->wanted.items[place]; place = rig->nodes.items[place].parent) {
        posture->wanted.items[place] = true;
    }
}

static void add_follower(sc_animation_cache *cache, const sc_rig *rig, sc_follower follower) {
    want(&cache->posture, rig, follower.place);
    SC_PUSH(cache->followers, follower);
}

static void find_followers(sc_animation_cache *cache, const sc_world *world, sc_entity entity,
                           const sc_rig *rig, const sc_staging *staging) {
    const sc_storage *bones = sc_storage_of(world, &sc_bone_type);
    cache->followers.count = 0;
    sc_posture_want(&cache->posture, rig, false);
    SC_FAMILY(world, member, entity) {
        const sc_bone *bone = sc_same(member, entity) ? NULL : sc_storage_read(bones, member);
        uint32_t place =
            bone ? sc_rig_place_named(rig, bone->name) : sc_place_in_rig(world, member, rig, staging);
        if (place == SC_ABSENT) continue;

        bool follows =
            bone ? sc_same(sc_nearest_with(world, sc_parent_of(world, member), &sc_animation_type), entity)
                 : rig->nodes.items[place].moves && !moves_by_itself(world, member);
        if (follows) add_follower(cache, rig, (sc_follower){member, place, bone});
    }
}

static void follow(sc_world *world, const sc_follower *follower, const sc_node *node, sc_affine placement) {
    sc_local placed = taken_apart(placement, node);
    const sc_bone *bone = follower->bone;
    if (bone) {
        sc_pose offset = {bone->offset, sc_quat_from_euler(sc_scaled(bone->turn, sc_radians(1)))};
        sc_set_pose(world, follower->entity, sc_pose_to_world(placed.pose, offset));
        return;
    }
    sc_set_pose(world, follower->entity, placed.pose);
    sc_transform *transform = sc_get(world, follower->entity, sc_transform);

    // Rounding must not count as a change of scale, which has a collider built anew. A mesh that was baked
    // for the node holds its scale already.
    bool has_own_mesh = node->mesh.name.hash && sc_same_name(node->mesh.name, node->placed.mesh.name);
    if (has_own_mesh && sc_distance(transform->scale, placed.scale) > SAME_SCALE * sc_length(placed.scale)) {
        transform->scale = placed.scale;
    }
}

void sc_follow_rig(sc_world *world, sc_entity entity, sc_rig *rig) {
    const sc_staging *staging = staging_of(world, entity, rig);
    sc_animation_cache *cache = cache_of(world);
    find_followers(cache, world, entity, rig, staging);
    if (cache->followers.count == 0) return;

    sc_posture_strike(&cache->posture, rig, world, sc_read(world, entity, sc_animation), 0);
    sc_affine to_world = sc_staging_affine(staging, sc_pose_of(world, staging->anchor));
    SC_ITEMS(follower, cache->followers) {
        sc_affine placement = sc_affine_times(to_world, cache->posture.placements.items[follower->place]);
        follow(world, follower, rig->nodes.items[follower->place].node, placement);
    }
}

// ---- Bones

void sc_attach_to_bone(sc_world *world, sc_entity child, sc_entity animated, const char *bone) {
    sc_add(world, animated, sc_animation);
    sc_add(world, child, sc_bone)->name = sc_intern(world, bone);
    sc_pose pose;
    if (sc_bone_pose(world, animated, bone, &pose)) sc_teleport(world, child, pose);
    sc_attach(world, child, animated);
}

bool sc_bone_pose(sc_world *world, sc_entity animated, const char *bone, sc_pose *pose) {
    sc_rig *rig = sc_has(world, animated, sc_animation) ? sc_rig_of(world, animated) : NULL;
    uint32_t place = rig ? sc_rig_place_named(rig, sc_name_for(bone)) : SC_ABSENT;
    if (place == SC_ABSENT) return false;

    const sc_staging *staging = staging_of(world, animated, rig);
    sc_posture *posture = &cache_of(world)->posture;
    sc_posture_want(posture, rig, false);
    want(posture, rig, place);
    sc_posture_strike(posture, rig, world, sc_read(world, animated, sc_animation), 0);
    sc_affine to_world = sc_staging_affine(staging, sc_pose_of(world, staging->anchor));
    *pose =
        taken_apart(sc_affine_times(to_world, posture->placements.items[place]), rig->nodes.items[place].node)
            .pose;
    return true;
}
