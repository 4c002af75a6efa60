// The animation part: its types and systems, its cache, and its warnings of misspelt clips and bones.
#include "animation/animation.h"

#include "animation/ragdoll.h"
#include "base/text.h"
#include "world/save/derived.h"
#include "world/store.h"

// ---- The cache

static void *create_cache(sc_world *world) {
    sc_animation_cache *cache = SC_NEW(sc_animation_cache, 1);
    cache->world = world;
    return cache;
}

static void destroy_cache(void *data) {
    sc_animation_cache *cache = data;
    sc_rigs_release(&cache->rigs);
    sc_rig_pose_release(&cache->pose);
    SC_RELEASE(cache->followers);
    SC_RELEASE(cache->posed);
    SC_RELEASE(cache->wishes);
    SC_RELEASE(cache->kinematic);
    sc_map_release(&cache->warned);
    free(cache);
}

sc_animation_cache *sc_animation_cache_of(const sc_world *world) {
    sc_animation_cache *cache = sc_cache_of(world, &sc_animation_part);
    SC_ASSERT(cache, "animation needs sc_gameplay_part among the world's .parts");
    return cache;
}

// A spin lock, because a query holds it only for one chain of bones.
sc_animation_cache *sc_lock_animation_cache(const sc_world *world) {
    sc_animation_cache *cache = sc_animation_cache_of(world);
    while (__atomic_test_and_set(&cache->locked, __ATOMIC_ACQUIRE)) continue;
    return cache;
}

void sc_unlock_animation_cache(sc_animation_cache *cache) {
    __atomic_clear(&cache->locked, __ATOMIC_RELEASE);
}

// ---- Misspelt names

static uint64_t warning_key(const sc_rig *rig, const char *kind, const char *name) {
    return sc_hash_word(sc_hash_word(sc_name_for(name).hash, sc_name_for(kind).hash),
                        rig ? rig->model_name.hash : 0);
}

static const char *likely_clip(const sc_rig *rig, const char *name) {
    sc_guess guess = {.typed = name};
    SC_ITEMS(clip, rig->clips) sc_guess_consider(&guess, clip->source->name);
    return guess.best;
}

static const char *likely_bone(const sc_rig *rig, const char *name) {
    sc_guess guess = {.typed = name};
    SC_ITEMS(node, rig->nodes) sc_guess_consider(&guess, node->node->name);
    return guess.best;
}

static void warn_once(const sc_world *world, sc_entity entity, const sc_rig *rig, const char *kind,
                      const char *name, const char *(*guess)(const sc_rig *, const char *), sc_name_use use) {
    // A costume that could not be put on has had a warning of its own.
    const sc_costume *costume = sc_read(world, entity, sc_costume);
    if (costume && costume->model.name.hash && !costume->root.generation) return;

    sc_animation_cache *cache = sc_animation_cache_of(world);
    uint64_t key = warning_key(rig, kind, name);
    if (sc_map_get(&cache->warned, key) != SC_ABSENT) return;
    const char *likely = rig ? guess(rig, name) : NULL;
    if (!likely && use == SC_NAME_ASKED) return;
    sc_map_set(&cache->warned, key, 1);
    sc_warn_about(cache->world, entity, "animation", likely, "it has no %s \"%s\"%s", kind, name,
                  rig ? "" : ", because it has no model or costume");
}

void sc_warn_of_clip(const sc_world *world, sc_entity entity, const sc_rig *rig, const char *clip,
                     sc_name_use use) {
    warn_once(world, entity, rig, "clip", clip, likely_clip, use);
}

void sc_warn_of_bone(const sc_world *world, sc_entity entity, const sc_rig *rig, const char *bone,
                     sc_name_use use) {
    warn_once(world, entity, rig, "bone", bone, likely_bone, use);
}

void sc_warn_of_limb(sc_world *world, sc_entity entity, const sc_rig *rig, const char *bone) {
    sc_map *warned = &sc_animation_cache_of(world)->warned;
    uint64_t key = warning_key(rig, "limb", bone);
    if (sc_map_get(warned, key) != SC_ABSENT) return;
    sc_map_set(warned, key, 1);
    sc_warn_about(world, entity, "animation", NULL, "limb_ik: \"%s\" needs two bones above it", bone);
}

// While a file of clips is still to be loaded, the check is left until the clip is played.
void sc_check_clip(sc_world *world, sc_entity entity, const char *property, sc_name clip) {
    sc_rig *rig = sc_rig_of(world, entity);
    if (!rig || rig->missing_files || (!clip.hash && sc_has(world, entity, sc_ragdoll)) ||
        sc_rig_find_clip(rig, world, clip))
        return;
    const char *name = sc_text(world, clip);
    sc_map_set(&sc_animation_cache_of(world)->warned, warning_key(rig, "clip", name), 1);
    sc_warn_about(world, entity, "property", likely_clip(rig, name), "%s = %s: no such clip moves it",
                  property, name);
}

void sc_check_clips(sc_world *world, sc_entity entity) {
    const sc_animation *animation = sc_read(world, entity, sc_animation);
    if (!animation) return;
    const sc_rig *rig = animation->files.hash ? sc_rig_of(world, entity) : NULL;
    if (rig && rig->misfit) {
        sc_warn_about(
            world, entity, "property", NULL,
            "animation.files: few bones of %s have the names of this model's, so its clips do not fit",
            rig->misfit);
    }
    sc_check_clip(world, entity, "animation.clip", animation->clip);
    const sc_animation_hooks *hooks = &sc_animation_cache_of(world)->hooks;
    if (hooks->check_clips) hooks->check_clips(world, entity);
}

// ---- The part

static bool needs_animation(const sc_world *world, sc_entity entity) {
    return sc_has(world, entity, sc_look_ik) || sc_has(world, entity, sc_foot_ik) ||
           sc_has(world, entity, sc_root_motion);
}

// The clips of an entity with a costume are checked when the costume is put on.
static bool prepare(sc_world *world, const sc_entity *entities, uint32_t count, sc_error *error) {
    (void)error;
    bool is_level = false; // and not a spawned model, whose objects have no paths
    for (uint32_t i = 0; i < count; i++) {
        const sc_label *label = sc_read(world, entities[i], sc_label);
        is_level |= label && label->path.hash;
        if (needs_animation(world, entities[i])) sc_add(world, entities[i], sc_animation);
        if (!sc_has(world, entities[i], sc_costume)) sc_check_clips(world, entities[i]);
        if (sc_has(world, entities[i], sc_animation)) sc_mark_keyframed(world, entities[i]);
    }
    for (uint32_t i = 0; i < count; i++) {
        if (sc_has(world, entities[i], sc_ragdoll)) sc_animated_by_ragdoll(world, entities[i]);
    }
    if (is_level) sc_dress_level(world);
    return true;
}

// A save from release 1 holds its costumes as spawned entities, which replace those of the level.
static bool after_restore(void *data, sc_world *world, sc_reader *in) {
    (void)data;
    if (!in) sc_discard_replaced_costumes(world);
    return true;
}

static const sc_store restore_listener = {
    .name = "costumes", .read = after_restore, .resume = sc_rebind_rigs};

const sc_part sc_animation_part = {
    .name = "animation",
    .types = SC_TYPES(&sc_animation_type, &sc_bone_type, &sc_costume_type, &sc_derived_type,
                      &sc_clip_layers_type, &sc_gait_blend_type, &sc_clip_markers_type, &sc_root_motion_type,
                      &sc_stored_pose_type, &sc_foot_ik_type, &sc_look_ik_type, &sc_limb_ik_type,
                      &sc_ragdoll_type, &sc_ragdoll_state_type),
    .events = SC_TYPES(&sc_played_type, &sc_mark_type),
    .systems = SC_SYSTEMS(
        {.run = sc_run_costumes, .name = "costumes", .phase = SC_PHASE_INPUT, .while_paused = true},
        {.run = sc_list_kinematic_animations, .name = "animation", .phase = SC_PHASE_STEER - 2},
        {.run = sc_begin_root_motion, .name = "root motion", .phase = SC_PHASE_PHYSICS - 1},
        {.run = sc_end_root_motion, .name = "root motion", .phase = SC_PHASE_PHYSICS},
        {.run = sc_run_animations, .name = "animation", .phase = SC_PHASE_LATE, .while_paused = true}),
    .prepare = prepare,
    .create_cache = create_cache,
    .destroy_cache = destroy_cache,
    .stores = SC_STORES(&restore_listener),
};
