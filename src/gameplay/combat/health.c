// Health: damage, healing, death and teams.
#include <scoria/gameplay/health.h>

#include "gameplay/parts.h"

#include <scoria/internal/corpse.h>
#include <scoria/internal/links.h>
#include <scoria/nav.h>

SC_TYPE(sc_health, "Takes `damage` down to 0, and then sends `death`", //
        SC_PROP(max, "The most it can have", .initial = {100}, .range = {0, 1e30}),
        SC_PROP(current, "What it has; 0 starts it at the most", .range = {0, 1e30}),
        SC_PROP(grace, "Seconds of invulnerability after each hurt", .range = {0, SC_MOST_SECONDS}),
        SC_PROP(linger, "Seconds from death until it is destroyed", .range = {0, SC_MOST_SECONDS}),
        SC_PROP(only, "The kind of damage that it takes, such as explosion, or a pattern; empty is any"),
        SC_PROP(invulnerable, "Nothing hurts it"), SC_FIELD(started, "`current` has been set"),
        SC_FIELD(dead, "It has sent `death`"), SC_FIELD(grace_left, "Ticks of invulnerability"),
        SC_FIELD(dead_for, "Ticks since it died"),
        SC_PROP(knockback_resistance, "The share of each knockback that it ignores", .range = {0, 1}));

SC_TYPE(sc_team, "Members of a team, and their children, cannot hurt each other", //
        SC_PROP(name, "Any name"));

SC_TYPE(sc_damage, "Something has lost health", //
        SC_FIELD(entity, "The victim"), SC_FIELD(other, "Who is to blame"),
        SC_FIELD(amount, "How much it lost"), SC_FIELD(kind, "Such as melee, shot, explosion or hazard"),
        SC_FIELD(friendly_fire, "Teams made no difference"),
        SC_FIELD(gradual, "It is one tick's share of a steady hurt"), SC_FIELD(position, "Where it struck"),
        SC_FIELD(knockback, "The push that came with it, in m/s"));
SC_TYPE(sc_heal, "Something has gained health", //
        SC_FIELD(entity, "Who was healed"), SC_FIELD(other, "By what"),
        SC_FIELD(amount, "How much it gained"));
SC_TYPE(sc_death, "Something has run out of health", //
        SC_FIELD(entity, "Who died"), SC_FIELD(other, "The killer"));

bool sc_is_alive(const sc_world *world, sc_entity entity) {
    const sc_health *health = sc_read(world, entity, sc_health);
    return sc_is_enabled(world, entity) && !(health && health->dead);
}

void sc_show_deaths_to_nav(sc_world *world) {
    sc_nav_set_mortality(world,
                         (sc_mortality){sc_storage_of(world, &sc_health_type), offsetof(sc_health, dead)});
}

sc_name sc_team_of(const sc_world *world, sc_entity entity) {
    const sc_team *team = sc_read(world, sc_nearest_with(world, entity, &sc_team_type), sc_team);
    return team ? team->name : (sc_name){0};
}

bool sc_are_allies(const sc_world *world, sc_entity a, sc_entity b) {
    sc_name team = sc_team_of(world, a);
    return team.hash && sc_same_name(team, sc_team_of(world, b));
}

// Code sets `max` after adding the component, so `current` is filled in at its first use.
static void start(sc_health *health) {
    if (!health->started && health->current <= 0) health->current = health->max;
    health->current = sc_min(health->current, health->max);
    health->started = true;
}

void sc_start_health(sc_world *world, sc_entity entity) {
    sc_health *health = sc_get(world, entity, sc_health);
    if (health) start(health);
}

static void die(sc_world *world, sc_health *health, sc_entity entity, sc_entity killer) {
    health->current = 0;
    health->dead = true;
    health->dead_for = 0;
    sc_send(world, sc_death, entity, killer);
    if (sc_has(world, entity, sc_wiring) || sc_has(world, entity, sc_spawner))
        sc_set_instigator(world, entity, killer); // for what its death sets off

    if (sc_has(world, entity, sc_vehicle)) sc_add(world, entity, sc_corpse)->since = sc_now(world);
    sc_character *character = sc_get(world, entity, sc_character);
    if (!character) return;
    character->ignores_commands = true;
    character->wish = sc_splat(0);
    sc_add(world, entity, sc_corpse)->since = sc_now(world);
}

static bool takes(const sc_world *world, const sc_health *health, sc_name kind) {
    if (health->dead || health->invulnerable || health->grace_left > 0) return false;
    return !health->only.hash || sc_matches(sc_text(world, health->only), sc_text(world, kind));
}

float sc_hurt(sc_world *world, sc_damage damage) {
    return sc_hurt_for(world, damage, sc_credit_for(world, damage.other));
}

// Whoever first damages an explosive has lit its fuse, if it has one. A turret's shots stay its own.
static void note_who_lit(sc_world *world, sc_entity victim, sc_entity attacker) {
    if (sc_has(world, victim, sc_explosive) && !sc_has(world, victim, sc_weapon) &&
        !sc_instigator_of(world, victim).generation)
        sc_set_instigator(world, victim, attacker);
}

float sc_hurt_for(sc_world *world, sc_damage damage, sc_entity credit) {
    bool has_won = sc_has(world, damage.entity, sc_player) && sc_state_of(world) == SC_STATE_WON;
    if (!sc_is_enabled(world, damage.entity) || has_won) return 0;
    bool on_itself = sc_same(damage.entity, damage.other);
    if (!damage.friendly_fire && !on_itself && sc_are_allies(world, damage.entity, damage.other)) return 0;

    sc_health *health = sc_get(world, damage.entity, sc_health);
    if (health && !takes(world, health, damage.kind)) return 0;
    if (sc_vec3_equal(damage.position, sc_splat(0))) damage.position = sc_middle_of(world, damage.entity);
    if (health) damage.knockback = sc_scaled(damage.knockback, 1 - health->knockback_resistance);
    sc_knock(world, damage.entity, damage.knockback, damage.position);
    if (!health || !(damage.amount > 0)) return 0;

    start(health);
    damage.other = credit;
    damage.amount = sc_min(damage.amount, health->current);
    health->current -= damage.amount;
    if (!damage.gradual) health->grace_left = sc_ticks_in(health->grace);
    sc_send_type(world, &sc_damage_type, &damage);
    if (health->current <= 0) {
        die(world, health, damage.entity, damage.other);
    } else {
        note_who_lit(world, damage.entity, credit);
        sc_alert(world, damage.entity, damage.other);
    }
    return damage.amount;
}

float sc_give_health(sc_world *world, sc_heal heal) {
    sc_health *health = sc_get(world, heal.entity, sc_health);
    if (!health || !sc_is_alive(world, heal.entity)) return 0;

    start(health);
    float missing = health->max - health->current;
    if (!(heal.amount > 0 && missing > 0)) return 0;
    health->current = heal.amount < missing ? health->current + heal.amount : health->max;
    heal.amount = sc_min(heal.amount, missing);
    sc_send_type(world, &sc_heal_type, &heal);
    return heal.amount;
}

void sc_kill(sc_world *world, sc_entity entity, sc_entity killer) {
    sc_health *health = sc_get(world, entity, sc_health);
    if (!health || !sc_is_alive(world, entity)) return;
    start(health);
    die(world, health, entity, sc_credit_for(world, killer));
}

void sc_restore_health(sc_world *world, sc_entity entity) {
    sc_health *health = sc_get(world, entity, sc_health);
    sc_character *character = sc_get(world, entity, sc_character);
    if (character && health->dead) character->ignores_commands = false;
    sc_remove(world, entity, sc_corpse);
    health->current = health->max;
    health->dead = false;
    health->dead_for = 0;
    health->grace_left = sc_ticks_in(health->grace);
}

// Whether a dead entity is due to be destroyed. Players never are; others stay for at least a whole tick
// after the one that they died in.
static bool is_due_to_go(const sc_world *world, sc_entity entity, const sc_health *health) {
    if (!health->dead || health->dead_for <= 1 + sc_ticks_in(health->linger)) return false;
    return !sc_same(entity, SC_WORLD_ENTITY) && !sc_has(world, entity, sc_player);
}

static bool is_steady(const sc_health *health) {
    return health->started && !health->dead && !health->grace_left && health->current > 0 &&
           health->current <= health->max;
}

void sc_run_health(sc_world *world) {
    bool any_to_go = false;
    SC_SPANS(world, span, &sc_health_type) {
        const sc_health *healths = sc_span_read(&span, sc_health);
        for (uint32_t i = 0; i < span.count; i++) {
            if (is_steady(&healths[i])) continue;
            sc_health *health = sc_get(world, sc_span_entity(&span, i), sc_health);
            start(health);
            health->grace_left -= health->grace_left > 0;
            if (health->current <= 0 && !health->dead)
                die(world, health, sc_span_entity(&span, i), SC_NO_ENTITY);
            if (!health->dead) continue;
            health->dead_for++;
            any_to_go |= is_due_to_go(world, sc_span_entity(&span, i), health);
        }
    }
    if (!any_to_go) return;
    SC_EACH(world, entity, &sc_health_type) {
        if (is_due_to_go(world, entity, sc_read(world, entity, sc_health))) sc_destroy(world, entity);
    }
}
