// The animator: a state machine that chooses a character's clips by what the character is doing. Its stance
// is a looping state, such as running or swimming. A gesture is an attack or a flinch, which plays once: on
// the whole body of a character that stands still, and otherwise in a layer over its stance.
#include "animation/animation.h"
#include "animation/ragdoll.h"
#include "base/text.h"
#include "base/wide.h"
#include "gameplay/parts.h"

// Hysteresis: moving starts at the higher speed and stops at the lower, so that the clip cannot flicker.
#define MOVING_FROM 0.5f // m/s
#define MOVING_TO 0.25f  // m/s

#define FALLING_FROM 1.0f // m/s downward
#define HARD_LANDING 3.0f // m/s: as from half a metre
#define CLIMB_SPEED 2.0f  // m/s at which a climb plays as drawn

enum { TICKS_TO_BE_IN_AIR = 6 }; // a shorter fall, as off a kerb, does not show

#define ACTIVITIES                                                                                  \
    SC_CHOICES("idle", "running", "in_air", "attacking", "flinching", "dying", "acting", "walking", \
               "falling", "landing", "crouching", "climbing", "swimming", "seated", "custom")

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
        SC_FIELD(activity, "What it shows", .choices = ACTIVITIES),
        SC_PROP(walk, "While it moves slowly", .initial_text = "*walk*"),
        SC_PROP(back, "While it moves backward", .initial_text = "*back*"),
        SC_PROP(left, "While it moves to its left", .initial_text = "*left*"),
        SC_PROP(right, "While it moves to its right", .initial_text = "*right*"),
        SC_PROP(walk_speed, "The m/s that the walk was drawn for", .initial = {1.5}, .range = {0.01, 1e3}),
        SC_PROP(fall, "While it is on its way down", .initial_text = "*fall*"),
        SC_PROP(land, "Once, as it lands and stands", .initial_text = "*land*"),
        SC_PROP(crouch, "While it crouches", .initial_text = "*crouch*"),
        SC_PROP(sneak, "While it crouches and moves", .initial_text = "*sneak*"),
        SC_PROP(climb, "While it is on a ladder", .initial_text = "*climb*"),
        SC_PROP(swim, "While it swims", .initial_text = "*swim*"),
        SC_PROP(seated, "While it is in a vehicle", .initial_text = "*sit*"),
        SC_PROP(custom, "A state of the game's own, which loops for as long as it is set"),
        SC_PROP(mask, "The bones that attack and flinch on the move; empty is the whole body",
                .initial_text = SC_UPPER_BODY),
        SC_FIELD(airborne, "Ticks off the ground"),
        SC_FIELD(stance, "What its legs show", .choices = ACTIVITIES));

typedef struct actor {
    sc_world *world;
    sc_entity entity;
    sc_animator *animator;
    sc_animation *animation;
    sc_rig *rig;                   // or NULL
    sc_entity owner;               // the character
    const sc_character *character; // or NULL
    float speed;                   // of its own walking, in m/s
} actor;

SC_INLINE actor actor_for(sc_animation_cache *cache, sc_entity entity, sc_animator *animator) {
    sc_world *world = cache->world;
    actor self = {world,           entity,
                  animator,        sc_get(world, entity, sc_animation),
                  .owner = entity, .character = sc_read(world, entity, sc_character)};
    if (!self.animation) self.animation = sc_add(world, entity, sc_animation);
    self.rig = sc_rig_in(cache, entity, self.animation, NULL);
    if (!self.character) {
        self.owner = sc_nearest_with(world, entity, &sc_character_type);
        self.character = sc_read(world, self.owner, sc_character);
    }
    if (self.character)
        self.speed = sc_length(sc_flat(sc_minus(self.character->velocity, self.character->push)));
    return self;
}

// A pattern need not match any clip, but a plain name that matches none is a mistake.
static bool is_plain_name(const sc_world *world, sc_name clip) {
    return clip.hash && !strchr(sc_text(world, clip), '*');
}

static bool has_clip(const actor *self, sc_name clip) {
    if (!self->rig) return false;
    if (sc_rig_usual_clip(self->rig, self->world, clip)) return true;
    if (is_plain_name(self->world, clip))
        sc_warn_of_clip(self->world, self->entity, self->rig, sc_text(self->world, clip), SC_NAME_NEEDED);
    return false;
}

static bool is_gesture(sc_activity activity) {
    return activity == SC_ACTIVITY_ATTACKING || activity == SC_ACTIVITY_FLINCHING;
}

// Plays a clip once on the whole body. Returns false, and changes nothing, if the model has no such clip.
static bool play_once(const actor *self, sc_activity activity, sc_name clip) {
    if (!has_clip(self, clip)) return false;
    sc_start_clip(self->world, self->animation, clip, false)->automatic = true;
    self->animation->speed = 1;
    self->animator->stance = activity;
    return true;
}

// ---- Stances

// Likewise, but loops the clip, and lets it go on if it is playing.
static bool take_stance(const actor *self, sc_activity stance, sc_name clip, float speed) {
    if (!has_clip(self, clip)) return false;
    const sc_playback *present = sc_playback_of(self->world, self->animation);
    if (!present || !present->automatic || !present->loop || !sc_same_name(self->animation->clip, clip))
        sc_start_clip(self->world, self->animation, clip, true)->automatic = true;
    self->animation->speed = speed;
    self->animator->stance = stance;
    return true;
}

static bool is_moving(const actor *self) {
    sc_activity stance = self->animator->stance;
    bool was_moving =
        stance == SC_ACTIVITY_RUNNING || stance == SC_ACTIVITY_WALKING ||
        (stance == SC_ACTIVITY_CROUCHING && sc_same_name(self->animation->clip, self->animator->sneak));
    return self->speed > (was_moving ? MOVING_TO : MOVING_FROM);
}

static bool has_gaits_to_blend(const actor *self, bool runs) {
    const sc_animator *animator = self->animator;
    sc_rig *rig = self->rig;
    return rig && ((runs && sc_rig_usual_clip(rig, self->world, animator->walk)) ||
                   sc_rig_usual_clip(rig, self->world, animator->back) ||
                   sc_rig_usual_clip(rig, self->world, animator->left) ||
                   sc_rig_usual_clip(rig, self->world, animator->right));
}

// A model with a walk and no run walks at any speed, as if that were its run.
static bool take_gait(const actor *self) {
    const sc_animator *animator = self->animator;
    bool runs = has_clip(self, animator->run);
    sc_name leader = runs ? animator->run : animator->walk;
    sc_activity stance = runs ? SC_ACTIVITY_RUNNING : SC_ACTIVITY_WALKING;
    if (!has_gaits_to_blend(self, runs)) {
        sc_remove(self->world, self->entity, sc_gait_blend);
        return take_stance(self, stance, leader,
                           animator->run_speed > 0 ? self->speed / animator->run_speed : 1);
    }
    sc_vec3 local = sc_unrotate(sc_pose_of(self->world, self->owner).rotation,
                                sc_flat(sc_minus(self->character->velocity, self->character->push)));
    const sc_gait_desc gaits = {
        .clips = {leader, runs ? animator->walk : (sc_name){0}, animator->back, animator->left,
                  animator->right, leader},
        .walk_speed = animator->walk_speed,
        .run_speed = animator->run_speed,
        .velocity = {local.x, -local.y},
        .is_starting = !sc_same_name(self->animation->clip, leader),
    };
    if (!take_stance(self, stance, leader, 1)) return false;
    self->animation->speed = sc_blend_gaits(self->world, self->entity, self->rig, &gaits);

    const sc_gait_blend *blend = sc_read(self->world, self->entity, sc_gait_blend);
    if (blend && sc_strongest_gait(blend) == SC_GAIT_WALK) self->animator->stance = SC_ACTIVITY_WALKING;
    return true;
}

// Takes the stance for anything but standing or walking upright, if the model has a clip that will do.
static bool take_special_stance(const actor *self) {
    const sc_animator *animator = self->animator;
    const sc_character *character = self->character;
    if (animator->custom.hash && take_stance(self, SC_ACTIVITY_CUSTOM, animator->custom, 1)) return true;
    if (!character) return false;
    if (sc_has(self->world, self->owner, sc_seated))
        return take_stance(self, SC_ACTIVITY_SEATED, animator->seated, 1);
    if (character->climbing) {
        float pace = character->velocity.z / CLIMB_SPEED;
        return take_stance(self, SC_ACTIVITY_CLIMBING, animator->climb, pace) ||
               take_stance(self, SC_ACTIVITY_CLIMBING, animator->walk, pace);
    }
    if (character->swimming) {
        return take_stance(self, SC_ACTIVITY_SWIMMING, animator->swim, 1) ||
               take_stance(self, SC_ACTIVITY_SWIMMING, is_moving(self) ? animator->walk : animator->air, 1);
    }
    if (animator->airborne >= TICKS_TO_BE_IN_AIR) {
        bool falls = character->velocity.z < -FALLING_FROM;
        return (falls && take_stance(self, SC_ACTIVITY_FALLING, animator->fall, 1)) ||
               take_stance(self, SC_ACTIVITY_IN_AIR, animator->air, 1) ||
               take_stance(self, SC_ACTIVITY_FALLING, animator->fall, 1);
    }
    if (!character->crouching) return false;
    return (is_moving(self) && take_stance(self, SC_ACTIVITY_CROUCHING, animator->sneak, 1)) ||
           take_stance(self, SC_ACTIVITY_CROUCHING, animator->crouch, 1);
}

static bool is_playing_once(const actor *self) {
    const sc_playback *present = sc_playback_of(self->world, self->animation);
    return present && !present->loop && !present->ended;
}

static void choose_stance(const actor *self) {
    sc_animator *animator = self->animator;
    if (take_special_stance(self) || (is_moving(self) && take_gait(self))) return;
    if (animator->stance == SC_ACTIVITY_LANDING && is_playing_once(self)) return;
    bool lands = self->character && self->character->landing_speed > HARD_LANDING;
    if (lands && play_once(self, SC_ACTIVITY_LANDING, animator->land)) return;
    if (take_stance(self, SC_ACTIVITY_IDLE, animator->idle, 1)) return;
    self->animation->speed = 0;
    animator->stance = SC_ACTIVITY_IDLE;
}

// ---- Gestures

// Whether the legs have something else to show than a gesture. They have not if its root motion moves them.
static bool needs_its_legs(const actor *self, const sc_playback *gesture) {
    const sc_character *character = self->character;
    if (!character || !self->rig) return false;
    bool is_busy = self->speed > MOVING_FROM || self->animator->airborne >= TICKS_TO_BE_IN_AIR;
    is_busy |= character->crouching || sc_has(self->world, self->owner, sc_seated);
    if (!is_busy || !sc_rig_mask(self->rig, self->world, self->animator->mask)) return false;
    const sc_rig_clip *clip = sc_rig_clip_of(self->rig, self->world, gesture);
    return clip && !(clip->root.keys && sc_moves_by_root(self->world, self->entity, gesture));
}

static void play_in_layer(const actor *self, sc_playback gesture, float speed) {
    sc_push_layer(self->world, self->entity,
                  (sc_clip_layer){gesture, self->animator->mask, .weight = 1, .speed = speed});
}

static void begin_gesture(const actor *self, sc_activity activity, sc_name clip) {
    if (!has_clip(self, clip)) return;
    sc_stop_layers(self->world, self->entity, true);
    sc_playback gesture = {.clip = clip, .automatic = true};
    if (needs_its_legs(self, &gesture)) {
        play_in_layer(self, gesture, 1);
        choose_stance(self);
    } else {
        play_once(self, activity, clip);
    }
    self->animator->activity = activity;
}

// Unless the animator names another clip, a weapon that shoots uses the model's clip for that, if it has one.
static sc_name attack_clip(const actor *self, sc_entity weapon) {
    const sc_weapon *used = sc_read(self->world, weapon, sc_weapon);
    if (!used || used->kind == SC_WEAPON_MELEE || !sc_name_is(self->animator->attack, "*attack*"))
        return self->animator->attack;
    sc_name shoot = sc_intern(self->world, "*shoot*");
    return has_clip(self, shoot) ? shoot : self->animator->attack;
}

// With no weapon it flinches, unless it is in the middle of something.
static void react(sc_world *world, sc_entity root, sc_entity weapon) {
    SC_FAMILY(world, member, root) {
        const sc_animator *animator = sc_read(world, member, sc_animator);
        if (!animator || !sc_is_enabled(world, member) || animator->activity == SC_ACTIVITY_DYING) continue;
        if (sc_is_limp(world, member)) continue;
        const actor self =
            actor_for(sc_animation_cache_of(world), member, sc_get(world, member, sc_animator));
        if (weapon.generation) {
            begin_gesture(&self, SC_ACTIVITY_ATTACKING, attack_clip(&self, weapon));
        } else if (!is_gesture(animator->activity) && animator->activity != SC_ACTIVITY_ACTING) {
            begin_gesture(&self, SC_ACTIVITY_FLINCHING, animator->hurt);
        }
    }
}

// Returns whether a gesture still holds the whole body. If the character has set off, the gesture goes on in
// a layer from where it is.
static bool continue_gesture(const actor *self) {
    if (sc_automatic_layer(self->world, self->entity) || !is_playing_once(self)) return false;
    sc_playback gesture = *sc_playback_of(self->world, self->animation);
    if (!gesture.automatic || !is_gesture(self->animator->stance) || !needs_its_legs(self, &gesture))
        return self->animator->stance != SC_ACTIVITY_LANDING;
    play_in_layer(self, gesture, self->animation->speed);
    return false;
}

// ---- The state machine

static void count_airborne(const actor *self) {
    sc_animator *animator = self->animator;
    if (!self->character || self->character->grounded) {
        animator->airborne = 0;
    } else if (animator->airborne < TICKS_TO_BE_IN_AIR) {
        animator->airborne = self->character->velocity.z > 0 ? TICKS_TO_BE_IN_AIR : animator->airborne + 1;
    }
}

static bool is_dead(const sc_world *world, sc_entity entity) {
    const sc_health *health = sc_read(world, entity, sc_health);
    if (!health) health = sc_read(world, sc_nearest_with(world, entity, &sc_health_type), sc_health);
    return health && health->dead;
}

static void choose_state(const actor *self) {
    sc_animator *animator = self->animator;
    if (sc_is_limp(self->world, self->entity)) {
        animator->activity = SC_ACTIVITY_FALLING;
        return;
    }
    count_airborne(self);
    if (is_dead(self->world, self->entity)) {
        if (animator->activity == SC_ACTIVITY_DYING) return;
        sc_stop_layers(self->world, self->entity, false);
        if (play_once(self, SC_ACTIVITY_DYING, animator->death)) {
            animator->activity = SC_ACTIVITY_DYING;
        } else {
            self->animation->speed = 0;
        }
        return;
    }
    if (animator->activity == SC_ACTIVITY_ACTING) {
        const sc_playback *present = sc_playback_of(self->world, self->animation);
        if (!present || !present->ended) return;
    }
    if (is_gesture(animator->activity) && continue_gesture(self)) return;
    choose_stance(self);
    if (!is_gesture(animator->activity) || !sc_automatic_layer(self->world, self->entity))
        animator->activity = animator->stance;
}

void sc_run_animators(sc_world *world) {
    SC_EVENTS(world, damage, sc_damage) {
        if (!damage->gradual) react(world, damage->entity, SC_NO_ENTITY);
    }
    SC_EVENTS(world, fire, sc_fire) react(world, fire->other, fire->entity);
    bool paused = sc_is_paused(world);
    sc_animation_cache *cache = sc_animation_cache_of(world);
    SC_EACH(world, entity, &sc_animator_type) {
        if (paused && sc_animation_is_paused(world, entity)) continue;
        // It works on a copy, so that a snapshot need not look at animators that go on as they were.
        const sc_animator *before = sc_read(world, entity, sc_animator);
        sc_animator after = *before;
        const actor self = actor_for(cache, entity, &after);
        choose_state(&self);
        if (after.activity != before->activity || after.stance != before->stance ||
            after.airborne != before->airborne)
            *sc_get(world, entity, sc_animator) = after;
    }
}

void sc_suspend_animator(sc_world *world, sc_entity entity, bool once) {
    sc_animator *animator = sc_get(world, entity, sc_animator);
    if (!animator) return;
    animator->activity = animator->stance = SC_ACTIVITY_ACTING;
    sc_stop_layers(world, entity, true);
    if (once) sc_get(world, entity, sc_animation)->speed = 1;
}

void sc_check_animator_clips(sc_world *world, sc_entity entity) {
    const sc_animator *animator = sc_read(world, entity, sc_animator);
    for (uint32_t i = 0; animator && i < sc_animator_type.field_count; i++) {
        const sc_field *field = &sc_animator_type.fields[i];
        if (field->kind != SC_KIND_NAME || field->offset == offsetof(sc_animator, mask)) continue;
        sc_name clip = *(const sc_name *)((const char *)animator + field->offset);
        if (!is_plain_name(world, clip)) continue;
        char *property = sc_format("animator.%s", field->name);
        sc_check_clip(world, entity, property, clip);
        free(property);
    }
}
