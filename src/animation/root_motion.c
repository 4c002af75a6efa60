// Root motion: for the physics of one tick, a character's wish is replaced by the velocity of its clip's
// root. The controller then deals with walls, steps and gravity as ever. pose.c takes the same travel out of
// the pose.
#include "animation/animation.h"
#include "animation/ragdoll.h"

#include <scoria/physics.h>

SC_TYPE(sc_root_motion, "A clip whose root bone travels moves the character itself", //
        SC_PROP(scale, "Of the distance", .initial = {1}, .range = {0, 1e3}));

bool sc_moves_by_root(const sc_world *world, sc_entity entity, const sc_playback *playback) {
    return !(playback->automatic && playback->loop) && sc_has(world, entity, sc_root_motion) &&
           sc_nearest_with(world, entity, &sc_character_type).generation;
}

// How far the root will go, in model space, when the playback is advanced at the end of this tick.
static sc_vec3 coming_travel(const sc_rig *rig, const sc_rig_clip *clip, sc_playback playback, float step) {
    float length = sc_rig_clip_length(clip);
    float from = step < 0 && sc_playback_is_fresh(&playback) ? length : playback.time;
    sc_advance_playback(&playback, length, step);
    float rounds = playback.loop && length > 0 ? (float)sc_round((from + step - playback.time) / length) : 0;
    sc_vec3 travel = sc_minus(sc_rig_travel(rig, clip, playback.time), sc_rig_travel(rig, clip, from));
    return sc_along(travel, sc_rig_travel(rig, clip, length), rounds);
}

static void drive(sc_world *world, sc_entity entity, sc_rig *rig) {
    sc_animation *animation = sc_begin_step(world, entity);
    sc_playback playback = *sc_playback_of(world, animation);
    playback.loop = animation->loop;
    const sc_rig_clip *clip = sc_rig_clip_of(rig, world, &playback);
    if (!clip || !clip->root.keys || playback.ended || !sc_moves_by_root(world, entity, &playback)) return;

    sc_entity owner = sc_nearest_with(world, entity, &sc_character_type);
    sc_place_children(world, owner); // it may have turned in this tick, and the model is located by its parts
    sc_update_binding(world, entity, rig, &animation->staging);
    sc_affine to_world =
        sc_binding_to_world(&animation->staging, sc_pose_of(world, animation->staging.anchor));
    sc_vec3 travel =
        sc_mat3_apply(to_world.linear, coming_travel(rig, clip, playback, animation->speed * SC_TICK));

    sc_character *character = sc_get(world, owner, sc_character);
    SC_PUSH(sc_animation_cache_of(world)->wishes, (sc_replaced_wish){owner, character->wish});
    character->wish = sc_scaled(sc_flat(travel), sc_read(world, entity, sc_root_motion)->scale / SC_TICK);
    character->velocity =
        sc_along(sc_plus(character->wish, sc_flat(character->push)), SC_UP, character->velocity.z);
}

void sc_begin_root_motion(sc_world *world) {
    SC_EACH(world, entity, &sc_root_motion_type, &sc_animation_type) {
        sc_rig *rig = sc_rig_of(world, entity);
        if (rig && !sc_is_limp(world, entity)) drive(world, entity, rig);
    }
}

// The character is left with the velocity of its own wish, so that it does not slide on after the clip.
void sc_end_root_motion(sc_world *world) {
    sc_animation_cache *cache = sc_animation_cache_of(world);
    while (cache->wishes.count) {
        sc_replaced_wish replaced = cache->wishes.items[--cache->wishes.count];
        sc_character *character = sc_get(world, replaced.character, sc_character);
        if (!character) continue;
        character->wish = replaced.wish;
        if (character->grounded)
            character->velocity = sc_plus(sc_flat(replaced.wish), sc_flat(character->push));
    }
}
