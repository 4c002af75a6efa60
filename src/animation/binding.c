// Rig binding: finds which nodes an animation drives and where their model stands in the world, and moves the
// entities that were made from those nodes or are attached to its bones.
#include "animation/animation.h"

#include "animation/ragdoll.h"
#include "base/text.h"
#include "base/wide.h"
#include "physics/kinematic.h"
#include "physics/validate.h"
#include "world/save/patch.h"

#include <scoria/physics.h>

#define SAME_SCALE 1e-5f // a relative difference that is only rounding

SC_TYPE(sc_rig_binding, "Which nodes an animation drives, and where their model stands", //
        SC_FIELD(model, "The model"), SC_FIELD(node, "The top node"),
        SC_FIELD(root, "The entity that the model was spawned under"),
        SC_FIELD(anchor, "In whose axes the pose is"), SC_FIELD(position, "Of the model's origin"),
        SC_FIELD(rotation, "Of the model"), SC_FIELD(scale, "Of the model"));

SC_TYPE(sc_bone, "Keeps it on a bone of the nearest animation above it", //
        SC_PROP(name, "The bone's"), SC_PROP(offset, "In the bone's axes, in metres"),
        SC_PROP(turn, "Euler angles, in degrees"));

uint32_t sc_rig_node_of(const sc_world *world, sc_entity entity, const sc_rig *rig,
                        const sc_rig_binding *binding) {
    const sc_source *source = sc_read(world, entity, sc_source);
    if (!source || !sc_same_name(source->model.name, binding->model.name) ||
        !sc_same(source->root, binding->root))
        return SC_ABSENT;
    return sc_map_get(&rig->slots, source->node);
}

// ---- Finding the model

// The nodes that an entity animates: its costume's, else its own subtree, else a model spawned below it.
SC_INLINE sc_rig_binding nodes_for(const sc_world *world, sc_entity entity) {
    const sc_costume *costume = sc_read(world, entity, sc_costume);
    if (costume && sc_exists(world, costume->root)) {
        return (sc_rig_binding){.model = costume->worn, .node = SC_WHOLE_MODEL, .root = costume->root};
    }
    const sc_source *source = sc_read(world, entity, sc_source);
    if (source) return (sc_rig_binding){.model = source->model, .node = source->node, .root = source->root};

    SC_CHILDREN(world, child, entity) {
        source = sc_read(world, child, sc_source);
        if (source && sc_same(source->root, entity))
            return (sc_rig_binding){.model = source->model, .node = SC_WHOLE_MODEL, .root = entity};
    }
    return (sc_rig_binding){0};
}

// Whether the physics or the gameplay moves the entity, so that a clip must not.
static bool moves_by_itself(const sc_world *world, sc_entity entity) {
    const sc_type *other = sc_animation_cache_of(world)->hooks.self_moving;
    return sc_has(world, entity, sc_character) || sc_has(world, entity, sc_body) ||
           sc_has(world, entity, sc_mover) || (other && sc_read_type(world, entity, other));
}

// The entity that the model moves with: the animated one, or its parent if the clips move the entity itself.
static sc_entity anchor_for(const sc_world *world, sc_entity entity, const sc_rig *rig,
                            const sc_rig_binding *binding) {
    if (!rig->moves_objects) return entity;
    uint32_t slot = sc_rig_node_of(world, entity, rig, binding);
    bool is_moved = slot != SC_ABSENT && rig->nodes.items[slot].moves && !moves_by_itself(world, entity);
    return is_moved ? sc_parent_of(world, entity) : entity;
}

// Picks an entity in its rest pose, from which to locate the model. A character's origin has been moved
// to its feet, and an empty's scale may include its display size, so a child with a mesh is the best choice.
static sc_entity reference_for(const sc_world *world, sc_entity entity, const sc_rig *rig,
                               const sc_rig_binding *binding) {
    sc_entity reference = entity;
    SC_FAMILY(world, member, entity) {
        if (sc_rig_node_of(world, member, rig, binding) == SC_ABSENT) continue;
        if (sc_has(world, member, sc_appearance)) return member;
        reference = member;
    }
    return reference;
}

static void locate_model(const sc_world *world, sc_entity entity, const sc_rig *rig,
                         sc_rig_binding *binding) {
    sc_entity reference = reference_for(world, entity, rig, binding);
    uint32_t slot = sc_rig_node_of(world, reference, rig, binding);
    sc_pose pose = sc_pose_of(world, reference);
    binding->scale = 1;
    if (slot != SC_ABSENT) {
        const sc_node *node = rig->nodes.items[slot].node;
        const sc_appearance *appearance = sc_read(world, reference, sc_appearance);
        float size = sc_length(node->placed.scale);
        if (appearance && size > 0)
            binding->scale = sc_length(sc_read(world, reference, sc_transform)->scale) / size;
        if (appearance) pose.position = sc_to_world(pose, appearance->offset);

        sc_pose rest = {sc_scaled(node->placed.pose.position, binding->scale), node->placed.pose.rotation};
        pose = sc_pose_to_world(pose, sc_pose_to_local(rest, SC_NO_POSE));
    }
    pose = sc_pose_to_local(sc_pose_of(world, binding->anchor), pose);
    binding->position = pose.position;
    binding->rotation = pose.rotation;
}

static bool same_nodes(const sc_rig_binding *a, const sc_rig_binding *b) {
    return sc_same_name(a->model.name, b->model.name) && a->node == b->node && sc_same(a->root, b->root);
}

static sc_rig *rig_for(const sc_world *world, const sc_rig_binding *nodes, const sc_animation *animation) {
    return sc_rig_for(&sc_animation_cache_of(world)->rigs, world, nodes,
                      animation ? animation->files : (sc_name){0});
}

sc_rig *sc_bound_rig(const sc_world *world, const sc_animation *animation) {
    return rig_for(world, &animation->staging, animation);
}

sc_rig *sc_rig_of(const sc_world *world, sc_entity entity) {
    sc_rig_binding nodes = nodes_for(world, entity);
    return rig_for(world, &nodes, sc_read(world, entity, sc_animation));
}

sc_rig *sc_rig_in(sc_animation_cache *cache, sc_entity entity, const sc_animation *animation,
                  bool *is_bound) {
    sc_rig_binding nodes = nodes_for(cache->world, entity);
    if (is_bound)
        *is_bound = same_nodes(&animation->staging, &nodes) && sc_same(animation->staging.anchor, entity);
    return sc_rig_for(&cache->rigs, cache->world, &nodes, animation->files);
}

void sc_update_binding(const sc_world *world, sc_entity entity, const sc_rig *rig, sc_rig_binding *binding) {
    sc_rig_binding found = nodes_for(world, entity);
    found.anchor = anchor_for(world, entity, rig, &found);
    if (same_nodes(binding, &found) && sc_same(binding->anchor, found.anchor)) return;
    locate_model(world, entity, rig, &found);
    *binding = found;
}

// A patch may have renumbered the level's nodes, or moved them. The saved entities are in the middle of their
// clips, so the model is located from the level's own, which are at rest.
void sc_rebind_rigs(void *data, sc_world *world, const sc_patch *patch) {
    (void)data;
    SC_EACH_EVEN_DISABLED(world, entity, &sc_animation_type) {
        sc_rig_binding *binding = &sc_get(world, entity, sc_animation)->staging;
        const sc_rig_binding nodes = nodes_for(world, entity);
        if (binding->node == SC_WHOLE_MODEL || !sc_same_name(binding->model.name, nodes.model.name)) continue;
        binding->node = nodes.node;

        bool has_stayed = patch->old_level && sc_same_pose(sc_pose_of(patch->old_level, entity),
                                                           sc_pose_of(patch->level, entity));
        bool is_the_levels = sc_exists(patch->level, entity) &&
                             (!binding->anchor.generation || sc_exists(patch->level, binding->anchor));
        const sc_rig *rig = is_the_levels && !has_stayed ? sc_rig_of(world, entity) : NULL;
        if (rig) locate_model(patch->level, entity, rig, binding);
    }
}

// ---- Following the nodes

static float sign_of(float value) { return value < 0 ? -1 : 1; }

// Decomposes a matrix by Gram-Schmidt, mirroring the axes that the node mirrors at rest. Shear is lost.
static sc_node_transform decompose(sc_affine placement, const sc_node *node) {
    sc_mat3 linear = placement.linear;
    sc_vec3 x = sc_scaled(sc_normalized(linear.x), sign_of(node->placed.scale.x));
    sc_vec3 y = sc_scaled(sc_normalized(sc_on_plane(linear.y, x)), sign_of(node->placed.scale.y));
    sc_vec3 z = sc_cross(x, y);
    if (sc_length_squared(z) == 0)
        return (sc_node_transform){{placement.position, node->placed.pose.rotation}, sc_splat(0)};
    return (sc_node_transform){
        {placement.position, sc_quat_normalized(sc_quat_from_mat3((sc_mat3){x, y, z}))},
        {sc_dot(x, linear.x), sc_dot(y, linear.y), sc_dot(z, linear.z)}};
}

static void add_follower(sc_animation_cache *cache, const sc_rig *rig, sc_rig_follower follower) {
    sc_select_pose_node(&cache->pose, rig, follower.slot);
    SC_PUSH(cache->followers, follower);
}

// A skinned mesh goes by its bones, and the top of a rig is where the binding is measured from.
static bool is_moved(const sc_rig *rig, uint32_t slot, bool is_posed) {
    const sc_rig_node *node = &rig->nodes.items[slot];
    return node->moves ||
           (is_posed && !node->node->skin && (uint32_t)(node->node - rig->model->nodes) != rig->top);
}

static void find_followers(sc_animation_cache *cache, const sc_world *world, sc_entity entity,
                           const sc_rig *rig, const sc_rig_binding *binding) {
    const sc_storage *bones = sc_storage_of(world, &sc_bone_type);
    bool is_posed =
        sc_has(world, entity, sc_stored_pose) && rig->has_objects; // even a node that no clip moves
    cache->followers.count = 0;
    sc_select_pose_nodes(&cache->pose, rig, false);
    SC_FAMILY(world, member, entity) {
        const sc_bone *bone = sc_same(member, entity) ? NULL : sc_storage_read(bones, member);
        if (!bone && !rig->moves_objects && !is_posed) continue;
        uint32_t slot =
            bone ? sc_rig_find_node(rig, bone->name) : sc_rig_node_of(world, member, rig, binding);
        bool follows =
            bone ? sc_same(sc_nearest_with(world, sc_parent_of(world, member), &sc_animation_type), entity)
                 : slot != SC_ABSENT && is_moved(rig, slot, is_posed) && !moves_by_itself(world, member);
        if (!follows) continue;
        if (slot != SC_ABSENT) {
            add_follower(cache, rig, (sc_rig_follower){member, slot, bone});
        } else if (bone) {
            sc_warn_of_bone(world, entity, rig, sc_text(world, bone->name), SC_NAME_NEEDED);
        }
    }
}

static void follow(sc_world *world, const sc_rig_follower *follower, const sc_node *node,
                   sc_affine placement) {
    sc_node_transform placed = decompose(placement, node);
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

void sc_follow_rig(sc_world *world, sc_entity entity, sc_animation *animation, sc_rig *rig, bool any_bones) {
    sc_rig_binding *binding = &animation->staging;
    sc_update_binding(world, entity, rig, binding);
    if (!rig->moves_objects && !any_bones && !sc_has(world, entity, sc_stored_pose)) return;
    sc_animation_cache *cache = sc_animation_cache_of(world);
    find_followers(cache, world, entity, rig, binding);
    if (cache->followers.count == 0) return;

    sc_evaluate_pose(&cache->pose, rig, world, entity, 0);
    sc_affine to_world = sc_binding_to_world(binding, sc_pose_of(world, binding->anchor));
    SC_ITEMS(follower, cache->followers) {
        sc_affine placement = sc_affine_times(to_world, cache->pose.model_space.items[follower->slot]);
        follow(world, follower, rig->nodes.items[follower->slot].node, placement);
    }
}

static bool has_solid(const sc_world *world, sc_entity root) {
    SC_FAMILY(world, member, root) {
        const sc_collider *collider = sc_read(world, member, sc_collider);
        if (collider && collider->shape != SC_COLLIDER_NONE && !sc_has(world, member, sc_trigger))
            return true;
    }
    return false;
}

bool sc_mark_keyframed(sc_world *world, sc_entity entity) {
    if (sc_nearest_with(world, entity, &sc_character_type).generation ||
        sc_has(world, entity, sc_ragdoll_state) || sc_nearest_with(world, entity, &sc_body_type).generation ||
        !sc_store_of(world, &sc_kinematics_store) || !has_solid(world, entity))
        return false;
    const sc_rig *rig = sc_rig_of(world, entity);
    if (!rig) return false;
    sc_animation_cache *cache = sc_animation_cache_of(world);
    sc_rig_binding nodes = nodes_for(world, entity);
    find_followers(cache, world, entity, rig, &nodes);
    bool any = false;
    SC_ITEMS(follower, cache->followers) {
        if (!has_solid(world, follower->entity)) continue;
        if (!sc_has(world, follower->entity, sc_keyframed)) sc_add(world, follower->entity, sc_keyframed);
        any = true;
    }
    return any;
}

// ---- Bones

static bool find_bone_pose(const sc_world *world, sc_entity animated, const char *bone, sc_pose *pose,
                           bool warns) {
    sc_animation_cache *cache = sc_lock_animation_cache(world);
    sc_rig *rig = sc_rig_of(world, animated);
    uint32_t slot = rig ? sc_rig_find_node(rig, sc_name_for(bone)) : SC_ABSENT;
    if (slot != SC_ABSENT) {
        sc_select_pose_nodes(&cache->pose, rig, false);
        sc_select_pose_node(&cache->pose, rig, slot);
        sc_evaluate_pose(&cache->pose, rig, world, animated, 0);
        const sc_animation *animation = sc_read(world, animated, sc_animation);
        sc_rig_binding binding = animation ? animation->staging : (sc_rig_binding){0};
        sc_update_binding(world, animated, rig, &binding);
        sc_affine to_world = sc_binding_to_world(&binding, sc_pose_of(world, binding.anchor));
        *pose = decompose(sc_affine_times(to_world, cache->pose.model_space.items[slot]),
                          rig->nodes.items[slot].node)
                    .pose;
    } else if (warns) {
        sc_warn_of_bone(world, animated, rig, bone, SC_NAME_ASKED);
    }
    sc_unlock_animation_cache(cache);
    return slot != SC_ABSENT;
}

// A missing bone is reported by the next tick, since the costume that has it may still be put on.
void sc_attach_to_bone(sc_world *world, sc_entity child, sc_entity animated, const char *bone) {
    sc_add(world, animated, sc_animation);
    sc_add(world, child, sc_bone)->name = sc_intern(world, bone);
    sc_pose pose;
    if (find_bone_pose(world, animated, bone, &pose, false)) sc_teleport(world, child, pose);
    sc_attach(world, child, animated);
}

bool sc_bone_pose(const sc_world *world, sc_entity animated, const char *bone, sc_pose *pose) {
    return find_bone_pose(world, animated, bone, pose, true);
}
