// Skeletal animation inside the engine: the part and its cache (part.c), clip playback (playback.c), the
// binding of rigs to entities (binding.c) and costumes (costume.c). The animator and the stage build on this.
// state.h has what goes beyond one clip: layers, blends, markers, root motion and IK.
#pragma once

#include "animation/state.h"

#include <scoria/level.h>

// sc_gameplay_part includes it.
extern const sc_part sc_animation_part;

// What a later module, which this one cannot name, tells the animation. Every field is optional.
typedef struct sc_animation_hooks {
    const sc_type *self_moving; // a clip does not move an entity with this component, as it moves no body
    void (*clip_requested)(sc_world *world, sc_entity entity, bool once); // by sc_play_loop or sc_play_once
    void (*check_clips)(sc_world *world, sc_entity entity);               // from sc_check_clips
} sc_animation_hooks;

// An entity that is moved to a node of a rig.
typedef struct sc_rig_follower {
    sc_entity entity;
    uint32_t slot;
    const sc_bone *bone; // NULL if the entity was made from that node
} sc_rig_follower;

// A character's own wish, while root motion stands in for it.
typedef struct sc_replaced_wish {
    sc_entity character;
    sc_vec3 wish;
} sc_replaced_wish;

// A world's rigs, which the simulation and the stage share, and scratch memory. None of it is state.
typedef struct sc_animation_cache {
    sc_world *world; // for warnings from queries
    sc_animation_hooks hooks;
    sc_rigs rigs;
    sc_rig_pose pose;
    SC_ARRAY(sc_rig_follower) followers;
    SC_ARRAY(sc_posed_node) posed;
    SC_ARRAY(sc_replaced_wish) wishes;
    SC_ARRAY(sc_entity) kinematic; // this tick's animations that move solids, in order of index
    sc_map warned;                 // the missing clips and bones that have been reported
    uint64_t costumes_mark;        // a change mark: costumes that have not changed since are being worn
    bool locked;
} sc_animation_cache;

sc_animation_cache *sc_animation_cache_of(const sc_world *world);

// Public queries may run on several threads at once, so they lock the cache. The module's systems run alone.
sc_animation_cache *sc_lock_animation_cache(const sc_world *world);
void sc_unlock_animation_cache(sc_animation_cache *cache);

// ---- Misspelt names

// Why a name was looked up, which decides whether its absence draws a warning.
typedef enum sc_name_use {
    SC_NAME_NEEDED, // warn, once for each model and name
    SC_NAME_ASKED,  // likewise, but only if the rig has a similar name: a game may ask what a model has
} sc_name_use;

// `rig` is NULL for an entity without a model.
void sc_warn_of_clip(const sc_world *world, sc_entity entity, const sc_rig *rig, const char *clip,
                     sc_name_use use);
void sc_warn_of_bone(const sc_world *world, sc_entity entity, const sc_rig *rig, const char *bone,
                     sc_name_use use);

void sc_warn_of_limb(sc_world *world, sc_entity entity, const sc_rig *rig,
                     const char *bone); // too short for IK

// Warns if the entity's rig lacks the clip that one property names; and of all such properties of an entity.
void sc_check_clip(sc_world *world, sc_entity entity, const char *property, sc_name clip);
void sc_check_clips(sc_world *world, sc_entity entity);

// ---- Rig binding

// The rig that an animation on the entity drives, or NULL.
sc_rig *sc_rig_of(const sc_world *world, sc_entity entity);

// The rig that the animation was bound to when it last ran, or NULL.
sc_rig *sc_bound_rig(const sc_world *world, const sc_animation *animation);

// Replaces a binding that no longer holds. A binding is first stored when the clips first play, because a
// prefab's copy is placed and scaled after it is made.
void sc_update_binding(const sc_world *world, sc_entity entity, const sc_rig *rig, sc_rig_binding *binding);

// The slot of the node that an entity was made from, or SC_ABSENT.
uint32_t sc_rig_node_of(const sc_world *world, sc_entity entity, const sc_rig *rig,
                        const sc_rig_binding *binding);

// The transform from model space to world space, given the pose of the binding's anchor.
static inline sc_affine sc_binding_to_world(const sc_rig_binding *binding, sc_pose anchor) {
    sc_pose pose = sc_pose_to_world(anchor, (sc_pose){binding->position, binding->rotation});
    return sc_affine_from(pose, sc_splat(binding->scale));
}

// The `resume` of the animation's store: see world/save/patch.h.
struct sc_patch;
void sc_rebind_rigs(void *data, sc_world *world, const struct sc_patch *patch);

// Moves the entities that were made from the rig's nodes, and those on its bones, to the present pose.
// `any_bones` says whether any entity of the world has an sc_bone.
void sc_follow_rig(sc_world *world, sc_entity entity, sc_animation *animation, sc_rig *rig, bool any_bones);

// Like sc_rig_of, for a loop that has the cache and the entity's animation at hand. `is_bound`, unless NULL,
// is set if the animation is bound to those nodes already, with the entity as its anchor.
sc_rig *sc_rig_in(sc_animation_cache *cache, sc_entity entity, const sc_animation *animation, bool *is_bound);

// Marks the solids that the rig moves as keyframed, and returns whether there is any.
bool sc_mark_keyframed(sc_world *world, sc_entity entity);

// ---- Playback

// Cross-fades to a clip from its beginning.
sc_playback *sc_start_clip(sc_world *world, sc_animation *animation, sc_name clip, bool loop);

// Returns the entity's animation, with the clip that it names started.
sc_animation *sc_begin_step(sc_world *world, sc_entity entity);

// Moves a playback on by `step` seconds, and returns whether it reached the clip's end.
bool sc_advance_playback(sc_playback *playback, float length, float step);

static inline bool sc_playback_is_fresh(const sc_playback *playback) {
    return playback->time == 0 && playback->step == 0 && !playback->ended;
}

// How much of a fade passes in one tick.
static inline float sc_fade_step(const sc_animation *animation) {
    return animation->fade > SC_TICK ? SC_TICK / animation->fade : 1;
}

// The present clip, or NULL before the first has started.
const sc_playback *sc_playback_of(const sc_world *world, const sc_animation *animation);

// In a pause, an animation that has not begun still takes one step, so that a title screen shows no rest
// poses.
static inline bool sc_animation_is_paused(const sc_world *world, sc_entity entity) {
    const sc_animation *animation = sc_read(world, entity, sc_animation);
    return sc_is_paused(world) && animation && animation->staging.model.name.hash;
}

// Animations that move solids are stepped with the movers, and the rest at the end of the tick.
void sc_list_kinematic_animations(sc_world *world);
void sc_run_animations(sc_world *world);

// ---- Costumes

// Puts on those costumes of a new level whose models are in the library. Call it again after adding models.
void sc_dress_level(sc_world *world);

// Destroys the costumes from sc_dress_level that their wearers have since replaced.
void sc_discard_replaced_costumes(sc_world *world);

// Removes the colliders of the entity's descendants, except those of triggers.
void sc_make_children_unsolid(sc_world *world, sc_entity root);

void sc_run_costumes(sc_world *world);
