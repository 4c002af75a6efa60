// The gameplay part: its types, the order of its systems, and how it prepares a level's entities.
#include "animation/animation.h"
#include "gameplay/cameras/cameras.h"
#include "gameplay/flow/carry_over.h"
#include "gameplay/flow/seats.h"
#include "gameplay/parts.h"
#include "gameplay/wiring/wiring.h"

#include <scoria/nav.h>

// Exits, checkpoints and pickups are triggers, which a body or a character cannot be.
static bool check_triggers(const sc_world *world, sc_entity entity, sc_error *error) {
    static const sc_type *const triggers[] = {&sc_exit_type, &sc_checkpoint_type, &sc_pickup_type};
    bool is_body = sc_has(world, entity, sc_body);
    if (!is_body && !sc_has(world, entity, sc_character)) return true;
    for (size_t i = 0; i < SC_COUNT(triggers); i++) {
        if (!sc_read_type(world, entity, triggers[i])) continue;
        return sc_fail(error, "object \"%s\": %s makes it a trigger, which a %s cannot be; put it on a child",
                       sc_name_of(world, entity), sc_type_name(triggers[i]), is_body ? "body" : "character");
    }
    return true;
}

// Adds the components that an entity's gameplay components need, and sets their starting values.
static void complete(sc_world *world, sc_entity entity) {
    sc_start_health(world, entity);
    sc_make_camera_a_shot(world, entity);
    sc_counter *counter = sc_get(world, entity, sc_counter);
    if (counter) counter->count = counter->start;

    if (sc_has(world, entity, sc_player)) sc_add(world, entity, sc_hands);
    if (sc_has(world, entity, sc_exit) || sc_has(world, entity, sc_checkpoint))
        sc_make_trigger(world, entity);
    if (sc_has(world, entity, sc_pickup)) {
        if (!sc_has(world, entity, sc_visible)) sc_add(world, entity, sc_visible)->shown = true;
        sc_appearance *appearance = sc_get(world, entity, sc_appearance);
        if (appearance) appearance->hidden = false;
        sc_make_trigger(world, entity);
        sc_make_children_unsolid(world, entity);
    }
    bool is_dangerous_ground = sc_has(world, entity, sc_hazard) && !sc_has(world, entity, sc_character);
    if (is_dangerous_ground && sc_find_type(world, "avoid") == &sc_avoid_type)
        sc_add(world, entity, sc_avoid);
    if (sc_has(world, entity, sc_projectile)) {
        sc_remove(world, entity, sc_collider);
        sc_make_children_unsolid(world, entity);
    }

    if (!sc_has(world, entity, sc_animator)) return;
    sc_add(world, entity, sc_animation);
    if (sc_nearest_with(world, entity, &sc_player_type).generation) sc_add(world, entity, sc_foot_ik);
}

static bool prepare(sc_world *world, const sc_entity *entities, uint32_t count, sc_error *error) {
    for (uint32_t i = 0; i < count; i++) {
        if (!check_triggers(world, entities[i], error)) return false;
        complete(world, entities[i]);
    }

    const sc_flow *flow = sc_read(world, SC_WORLD_ENTITY, sc_flow);
    if (flow && !flow->begun) sc_set_state(world, flow->state);
    return sc_prepare_wiring(world, entities, count, error);
}

static void *hook_into_animation(sc_world *world) {
    sc_animation_cache_of(world)->hooks = (sc_animation_hooks){.self_moving = &sc_projectile_type,
                                                               .clip_requested = sc_suspend_animator,
                                                               .check_clips = sc_check_animator_clips};
    return NULL;
}

// The gameplay that must follow the animation part. A held item goes where its holder says, whatever its
// clip.
static const sc_part after_animation_part = {
    .name = "held items",
    .systems = SC_SYSTEMS({.run = sc_hold_items, .name = "items", .phase = SC_PHASE_LATE}),
    .create_cache = hook_into_animation,
};

// Systems that deal damage or send events run before the wiring, so that a wire acts in the tick of its
// cause. The health system runs after it, because that removes the dead.
const sc_part sc_gameplay_part = {
    .name = "gameplay",
    .types = SC_TYPES(&sc_wiring_type, &sc_agenda_type, &sc_counter_type, &sc_timer_type, &sc_lifetime_type,
                      &sc_health_type, &sc_team_type, &sc_hazard_type, &sc_pickup_type, &sc_weapon_type,
                      &sc_credit_type, &sc_item_home_type, &sc_projectile_type, &sc_explosive_type,
                      &sc_hands_type, &sc_usable_type, &sc_item_type, &sc_socket_type, &sc_stowed_type,
                      &sc_spawner_type, &sc_waves_type, &sc_encounter_type, &sc_phase_type, &sc_flow_type,
                      &sc_exit_type, &sc_checkpoint_type, &sc_respawn_type, &sc_progress_type,
                      &sc_memory_type, &sc_animator_type, &sc_collected_type, &sc_arrival_type,
                      &sc_seats_type, &sc_dialogue_type, &sc_choice_type, &sc_conversation_type),
    .events = SC_TYPES(&sc_acted_type, &sc_reach_type, &sc_short_type, &sc_timeout_type, &sc_damage_type,
                       &sc_heal_type, &sc_death_type, &sc_collect_type, &sc_fire_type, &sc_explode_type,
                       &sc_use_type, &sc_take_type, &sc_drop_type, &sc_fill_type, &sc_emit_type,
                       &sc_wave_type, &sc_begin_type, &sc_end_type, &sc_clear_type, &sc_flow_request_type,
                       &sc_win_type, &sc_lose_type, &sc_finish_type, &sc_revive_type, &sc_recall_type,
                       &sc_join_request_type, &sc_join_type, &sc_depart_type, &sc_answer_type,
                       &sc_choose_type, &sc_said_type, &sc_slot_request_type),
    .systems = SC_SYSTEMS(
        {.run = sc_run_flow_requests, .name = "flow requests", .phase = SC_PHASE_INPUT, .while_paused = true},
        {.run = sc_run_dialogue, .name = "dialogue", .phase = SC_PHASE_INPUT},
        {.run = sc_run_hands, .name = "interaction", .phase = SC_PHASE_INPUT},
        {.run = sc_run_waves, .name = "waves", .phase = SC_PHASE_UPDATE},
        {.run = sc_fire_waves, .name = "spawners", .phase = SC_PHASE_UPDATE},
        {.run = sc_note_item_homes, .name = "items", .phase = SC_PHASE_STEER - 1},
        {.run = sc_show_deaths_to_nav, .name = "health", .phase = SC_PHASE_STEER - 1},
        {.run = sc_find_foes, .name = "foes", .phase = SC_PHASE_REACT},
        {.run = sc_run_weapons, .name = "weapons", .phase = SC_PHASE_REACT},
        {.run = sc_run_projectiles, .name = "projectiles", .phase = SC_PHASE_REACT},
        {.run = sc_run_hazards, .name = "hazards", .phase = SC_PHASE_REACT},
        {.run = sc_run_pickups, .name = "pick-ups", .phase = SC_PHASE_REACT},
        {.run = sc_run_explosives, .name = "explosives", .phase = SC_PHASE_REACT},
        {.run = sc_run_timers, .name = "timers", .phase = SC_PHASE_REACT},
        {.run = sc_run_memories, .name = "memories", .phase = SC_PHASE_REACT},
        {.run = sc_run_flow, .name = "flow", .phase = SC_PHASE_REACT},
        {.run = sc_run_encounters, .name = "encounters", .phase = SC_PHASE_REACT},
        {.run = sc_run_wiring, .name = "wiring", .phase = SC_PHASE_REACT},
        {.run = sc_run_health, .name = "health", .phase = SC_PHASE_REACT},
        {.run = sc_run_checkpoints, .name = "checkpoints", .phase = SC_PHASE_REACT},
        {.run = sc_run_knockdowns, .name = "ragdolls", .phase = SC_PHASE_LATE - 2},
        {.run = sc_recover_items, .name = "items", .phase = SC_PHASE_LATE - 2},
        {.run = sc_run_animators, .name = "animators", .phase = SC_PHASE_LATE, .while_paused = true}),
    .actions = sc_built_in_actions,
    .prepare = prepare,
    .farewell = sc_keep_last_links,
    .farewell_needs = &sc_wiring_type,
    .create_cache = sc_create_wiring_cache,
    .destroy_cache = sc_destroy_wiring_cache,
    .includes = SC_PARTS(&sc_animation_part, &after_animation_part, &sc_lock_on_part, &sc_shot_part),
};
