// The stored pose. Clips and layers are stored as their times, from which a pose can be evaluated for any
// moment. IK depends on the rest of the world, so it runs once in a tick, and the nodes that it changes are
// stored.
#include "animation/animation.h"

#include "animation/ragdoll.h"
#include "physics/validate.h"

SC_TYPE(sc_posed_node, "A node that is not where the clips have it", //
        SC_FIELD(slot, "Its number in the rig"), SC_FIELD(position_before, "A tick ago"),
        SC_FIELD(rotation_before, "A tick ago"), SC_FIELD(position, "In its parent's axes"),
        SC_FIELD(rotation, "In its parent's axes"));

SC_TYPE(sc_stored_pose, "What IK or a ragdoll has changed of an animation's pose", //
        SC_FIELD(model, "Whose nodes they are"),
        SC_FIELD_LIST(nodes, sc_posed_node, "In order of slot", .record = &sc_posed_node_type));

// ---- Changing a pose

// The turn's axis is carried into the parent's axes. If those are mirrored, the turn goes the other way.
void sc_turn_node(const sc_pose_edit *edit, uint32_t slot, sc_quat turn) {
    sc_mat3 parent = sc_parent_space(edit->pose, edit->rig, slot).linear;
    sc_vec3 axis = {turn.x, turn.y, turn.z};
    float sine = sc_mat3_determinant(parent) < 0 ? -sc_length(axis) : sc_length(axis);
    axis = sc_scaled(sc_normalized(sc_mat3_apply(sc_mat3_inverse(parent), axis)), sine);
    sc_quat *rotation = &edit->pose->blended.locals.items[slot].pose.rotation;
    *rotation = sc_quat_normalized(sc_quat_times((sc_quat){axis.x, axis.y, axis.z, turn.w}, *rotation));
    sc_update_model_space(edit->pose, edit->rig);
}

void sc_move_node(const sc_pose_edit *edit, uint32_t slot, sc_vec3 offset) {
    sc_mat3 parent = sc_parent_space(edit->pose, edit->rig, slot).linear;
    sc_vec3 *position = &edit->pose->blended.locals.items[slot].pose.position;
    *position = sc_plus(*position, sc_mat3_apply(sc_mat3_inverse(parent), offset));
    sc_update_model_space(edit->pose, edit->rig);
}

// ---- Storing it

void sc_replace_stored_pose(sc_world *world, sc_entity entity, const sc_rig *rig, sc_posed_node *nodes,
                            uint32_t count) {
    sc_stored_pose *stored = sc_add(world, entity, sc_stored_pose);
    const sc_posed_node *old = sc_list_read(world, stored->nodes, sc_posed_node);
    uint32_t old_count = sc_same_name(stored->model.name, rig->model_name) ? stored->nodes.count : 0;
    for (uint32_t i = 0, k = 0; i < count; i++) {
        while (k < old_count && old[k].slot < nodes[i].slot) k++;
        const sc_posed_node *before = k < old_count && old[k].slot == nodes[i].slot ? &old[k] : &nodes[i];
        nodes[i].position_before = before->position;
        nodes[i].rotation_before = before->rotation;
    }
    stored->model.name = rig->model_name;
    stored->nodes.count = 0;
    if (count)
        memcpy(sc_list_append(world, &stored->nodes, sizeof *nodes, count), nodes, count * sizeof *nodes);
}

void sc_prepare_stored_poses(sc_world *world) {
    SC_EACH(world, entity, &sc_ragdoll_state_type) {
        if (!sc_has(world, entity, sc_stored_pose)) sc_add(world, entity, sc_stored_pose);
    }
    SC_EACH(world, entity, &sc_look_ik_type, &sc_animation_type) sc_add(world, entity, sc_stored_pose);
    SC_EACH(world, entity, &sc_foot_ik_type, &sc_animation_type) {
        sc_rig *rig = sc_rig_of(world, entity);
        if (rig && sc_has_feet_to_plant(world, entity, rig)) sc_add(world, entity, sc_stored_pose);
    }
    SC_EACH(world, entity, &sc_limb_ik_type) {
        sc_entity animated = sc_nearest_with(world, entity, &sc_animation_type);
        if (animated.generation) sc_add(world, animated, sc_stored_pose);
    }
}

sc_pose_edit sc_begin_pose_edit(sc_world *world, sc_entity entity, sc_rig *rig) {
    sc_animation *animation = sc_get(world, entity, sc_animation);
    sc_update_binding(world, entity, rig, &animation->staging);
    sc_affine to_world =
        sc_binding_to_world(&animation->staging, sc_pose_of(world, animation->staging.anchor));
    sc_rig_pose *pose = &sc_animation_cache_of(world)->pose;
    sc_select_pose_nodes(pose, rig, true);
    return (sc_pose_edit){
        world, entity, rig, pose, to_world, sc_affine_inverse(to_world), sc_fade_step(animation)};
}

void sc_store_pose(sc_world *world, sc_entity entity, sc_rig *rig) {
    sc_animation_cache *cache = sc_animation_cache_of(world);
    const sc_pose_edit edit = sc_begin_pose_edit(world, entity, rig);
    sc_evaluate_clips(edit.pose, rig, world, entity, 0);
    sc_update_model_space(edit.pose, rig);
    sc_copy_local_pose(&edit.pose->next, &edit.pose->blended);

    sc_apply_foot_ik(&edit);
    sc_apply_look_ik(&edit);
    sc_apply_limb_ik(&edit);
    sc_apply_recovery(&edit);

    cache->posed.count = 0;
    for (uint32_t slot = 0; slot < rig->nodes.count; slot++) {
        sc_pose local = edit.pose->blended.locals.items[slot].pose;
        if (!sc_same_pose(local, edit.pose->next.locals.items[slot].pose) && sc_is_valid_pose(local))
            SC_PUSH(cache->posed,
                    (sc_posed_node){slot, .position = local.position, .rotation = local.rotation});
    }
    // An empty pose stays for one tick, in which the rigid parts go back to where the clips have them.
    if (cache->posed.count || sc_read(world, entity, sc_stored_pose)->nodes.count) {
        sc_replace_stored_pose(world, entity, rig, cache->posed.items, cache->posed.count);
    } else {
        sc_remove(world, entity, sc_stored_pose);
    }
}
