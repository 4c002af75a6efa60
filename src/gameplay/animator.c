// The animator: a state machine that chooses a character's clips by what the character is doing.
#include "animation/animation.h"
#include "gameplay/parts.h"

// Hysteresis: the run starts at the higher speed and stops at the lower, so that the clip cannot flicker.
#define RUNNING_FROM 0.5f // m/s
#define RUNNING_TO 0.25f  // m/s

enum { TICKS_TO_BE_IN_AIR = 6 }; // a shorter fall, as off a kerb, does not show

SC_TYPE(sc_animator,
        "Chooses clips by what its character does. Each name may be a pattern, or empty for none", //
        SC_PROP(idle, "While it stands", .initial_text = "*idle*"),
        SC_PROP(run, "While it moves", .initial_text = "*run*"),
        SC_PROP(air, "While it is off the ground", .initial_text = "*jump*"),
        SC_PROP(attack, "Once, as one of its weapons attacks", .initial_text = "*attack*"),
        SC_PROP(hurt, "Once, as it takes damage", .initial_text = "*hit*"),
        SC_PROP(death, "Once, as it dies", .initial_text = "*death*"),
        SC_PROP(run_speed, "The m/s that the run was drawn for, to match it to the feet; 0 leaves it",
                .range = {0, 1e3}),
        SC_FIELD(activity, "What it shows",
                 .choices = SC_CHOICES("idle", "running", "in_air", "attacking", "flinching", "dying",
                                       "acting")),
        SC_FIELD(airborne, "Ticks off the ground"));

// A pattern need not match any clip, but a plain name that matches none is a mistake.
static bool is_plain_name(const sc_world *world, sc_name clip) {
    return clip.hash && !strchr(sc_text(world, clip), '*');
}

// Enters a state and plays its clip. Returns false, and changes nothing, if the model has no such clip.
static bool enter_state(sc_world *world, sc_entity entity, sc_activity activity, sc_name clip) {
    sc_rig *rig = clip.hash ? sc_rig_of(world, entity) : NULL;
    if (!rig) return false;
    if (!sc_rig_find_clip(rig, world, clip)) {
        if (is_plain_name(world, clip))
            sc_warn_of_clip(world, entity, rig, sc_text(world, clip), SC_NAME_NEEDED);
        return false;
    }

    sc_animation *animation = sc_add(world, entity, sc_animation);
    sc_animator *animator = sc_get(world, entity, sc_animator);
    bool steady = activity <= SC_ACTIVITY_IN_AIR;
    bool goes_on = steady && sc_playback_of(world, animation) && animator->activity <= SC_ACTIVITY_IN_AIR &&
                   sc_same_name(animation->clip, clip);
    if (!goes_on) sc_start_clip(world, animation, clip, steady);
    animator->activity = activity;
    animation->speed = 1;
    return true;
}

static void interrupt(sc_world *world, sc_entity actor, sc_activity activity) {
    SC_FAMILY(world, member, actor) {
        const sc_animator *animator = sc_read(world, member, sc_animator);
        if (!animator || !sc_is_enabled(world, member) || animator->activity == SC_ACTIVITY_DYING) continue;
        if (activity == SC_ACTIVITY_ATTACKING) enter_state(world, member, activity, animator->attack);
        if (activity == SC_ACTIVITY_FLINCHING && animator->activity <= SC_ACTIVITY_IN_AIR)
            enter_state(world, member, activity, animator->hurt);
    }
}

static void choose_locomotion(sc_world *world, sc_entity entity, sc_animator *animator,
                              const sc_character *character) {
    if (animator->airborne >= TICKS_TO_BE_IN_AIR &&
        enter_state(world, entity, SC_ACTIVITY_IN_AIR, animator->air))
        return;

    float speed = character ? sc_length(sc_flat(sc_minus(character->velocity, character->push))) : 0;
    bool runs = speed > (animator->activity == SC_ACTIVITY_RUNNING ? RUNNING_TO : RUNNING_FROM);
    if (runs && enter_state(world, entity, SC_ACTIVITY_RUNNING, animator->run)) {
        if (animator->run_speed > 0) sc_get(world, entity, sc_animation)->speed = speed / animator->run_speed;
    } else if (!enter_state(world, entity, SC_ACTIVITY_IDLE, animator->idle)) {
        sc_add(world, entity, sc_animation)->speed = 0;
        animator->activity = SC_ACTIVITY_IDLE;
    }
}

// The component of the entity or of its nearest ancestor that has one, or NULL.
static const void *nearest_component(const sc_world *world, sc_entity entity, const sc_type *type) {
    const void *own = sc_read_type(world, entity, type);
    return own ? own : sc_read_type(world, sc_nearest_with(world, entity, type), type);
}

static void choose_state(sc_world *world, sc_entity entity, sc_animator *animator) {
    const sc_character *character = nearest_component(world, entity, &sc_character_type);
    if (!character || character->grounded) {
        animator->airborne = 0;
    } else if (animator->airborne < TICKS_TO_BE_IN_AIR) {
        animator->airborne = character->velocity.z > 0 ? TICKS_TO_BE_IN_AIR : animator->airborne + 1;
    }

    const sc_health *health = nearest_component(world, entity, &sc_health_type);
    if (health && health->dead) {
        if (animator->activity != SC_ACTIVITY_DYING &&
            !enter_state(world, entity, SC_ACTIVITY_DYING, animator->death)) {
            sc_add(world, entity, sc_animation)->speed = 0;
        }
        return;
    }
    if (animator->activity > SC_ACTIVITY_IN_AIR && animator->activity != SC_ACTIVITY_DYING) {
        const sc_playback *playback = sc_playback_of(world, sc_read(world, entity, sc_animation));
        if (!playback || !playback->ended) return;
    }
    choose_locomotion(world, entity, animator, character);
}

void sc_run_animators(sc_world *world) {
    SC_EVENTS(world, damage, sc_damage) {
        if (!damage->gradual) interrupt(world, damage->entity, SC_ACTIVITY_FLINCHING);
    }
    SC_EVENTS(world, fire, sc_fire) interrupt(world, fire->other, SC_ACTIVITY_ATTACKING);
    bool paused = sc_is_paused(world);
    SC_EACH(world, entity, &sc_animator_type) {
        if (!paused || !sc_animation_is_paused(world, entity))
            choose_state(world, entity, sc_get(world, entity, sc_animator));
    }
}

void sc_suspend_animator(sc_world *world, sc_entity entity, bool once) {
    sc_animator *animator = sc_get(world, entity, sc_animator);
    if (!animator) return;
    animator->activity = SC_ACTIVITY_ACTING;
    if (once) sc_get(world, entity, sc_animation)->speed = 1;
}

void sc_check_animator_clips(sc_world *world, sc_entity entity) {
    const sc_animator *animator = sc_read(world, entity, sc_animator);
    if (!animator) return;
    const struct {
        const char *property;
        sc_name clip;
    } named[] = {
        {"animator.idle", animator->idle}, {"animator.run", animator->run},
        {"animator.air", animator->air},   {"animator.attack", animator->attack},
        {"animator.hurt", animator->hurt}, {"animator.death", animator->death},
    };
    for (size_t i = 0; i < SC_COUNT(named); i++) {
        if (is_plain_name(world, named[i].clip))
            sc_check_clip(world, entity, named[i].property, named[i].clip);
    }
}
