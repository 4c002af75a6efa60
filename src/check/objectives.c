// Lists a level's objectives, and tracks which of them a bot has completed.
#include "check/objectives.h"
#include "gameplay/objects.h"

#include <scoria/gameplay.h>
#include <scoria/internal/links.h>
#include <scoria/level.h>
#include <scoria/physics.h>

static uint64_t key_of(sc_objective_kind kind, sc_entity entity) {
    return sc_hash_word(sc_hash_word(kind, (uint64_t)entity.index << 32), entity.generation);
}

uint32_t sc_objective_number(const sc_objectives *objectives, sc_objective_kind kind, sc_entity entity) {
    return sc_map_get(&objectives->numbers, key_of(kind, entity));
}

sc_vec3 sc_objective_center(const sc_world *world, sc_entity entity) {
    sc_bounds bounds = sc_family_bounds(world, entity);
    return sc_bounds_are_empty(bounds) ? sc_pose_of(world, entity).position : sc_bounds_center(bounds);
}

static bool is_on(const sc_world *world, sc_objective_kind kind, sc_entity entity) {
    const sc_mover *mover = sc_read(world, entity, sc_mover);
    return kind == SC_OBJECTIVE_DOOR ? mover && mover->open : sc_is_alive(world, entity);
}

// ---- Listing

typedef struct lister {
    const sc_world *world;
    sc_objectives objectives;
} lister;

static void add(lister *list, sc_objective_kind kind, sc_entity entity) {
    const sc_world *world = list->world;
    sc_objectives *objectives = &list->objectives;
    if (objectives->count == SC_MOST_OBJECTIVES || sc_in_prefab(world, entity)) return;
    if (sc_has(world, entity, sc_player) || sc_objective_number(objectives, kind, entity) != SC_ABSENT)
        return;
    sc_map_set(&objectives->numbers, key_of(kind, entity), objectives->count);
    SC_PUSH(*objectives,
            (sc_objective){kind, entity, sc_objective_center(world, entity), is_on(world, kind, entity)});
}

static void add_each(lister *list, sc_objective_kind kind, const sc_type *type) {
    SC_EACH_EVEN_DISABLED(list->world, entity, type) add(list, kind, entity);
}

static void add_if_solid(void *context, sc_entity target) {
    lister *list = context;
    SC_FAMILY(list->world, member, target) {
        const sc_collider *collider = sc_read(list->world, member, sc_collider);
        if (collider && collider->shape != SC_COLLIDER_NONE) add(list, SC_OBJECTIVE_PRESENCE, target);
    }
}

// Adds the objectives that an entity's wires imply. Wires that only act on whoever came, or only make a sound
// or a picture, change nothing in the level. Nor do those with which a loose prop acts on itself.
static void add_wired(lister *list, sc_entity sender) {
    const sc_world *world = list->world;
    sc_list links = sc_read(world, sender, sc_wiring)->links;
    for (uint32_t i = 0; i < links.count; i++) {
        const sc_link *link = &sc_list_read(world, links, sc_link)[i];
        const sc_action *action = sc_find_action(world, sc_text(world, link->action));
        if (link->target.aim == SC_AIM_OTHER || !action || !action->run) continue;
        if (link->target.aim == SC_AIM_SELF && sc_has(world, sender, sc_body)) continue;
        if (sc_has(world, sender, sc_trigger) && !sc_has(world, sender, sc_exit))
            add(list, SC_OBJECTIVE_PLATE, sender);
        if (sc_has(world, sender, sc_health)) add(list, SC_OBJECTIVE_PRESENCE, sender);
        sc_visit_targets(world, link->target, sender, SC_NO_ENTITY, add_if_solid, list);
    }
}

static sc_bot_buttons buttons_for(const sc_check_desc *desc) {
    sc_bot_buttons buttons = {{"jump", "use", "drop", "crouch", "fire"}, SC_BOT_FIRE + 1};
    for (uint32_t i = 0; i < desc->action_count && buttons.count < SC_COUNT(buttons.names); i++) {
        // A bot aims by itself.
        bool is_new =
            strcmp(desc->actions[i], "lock_on") != 0 && strcmp(desc->actions[i], "next_target") != 0;
        for (uint32_t known = 0; known <= SC_BOT_FIRE; known++)
            is_new &= strcmp(buttons.names[known], desc->actions[i]) != 0;
        if (is_new) buttons.names[buttons.count++] = desc->actions[i];
    }
    return buttons;
}

sc_objectives sc_list_objectives(const sc_check_desc *desc) {
    const sc_world *world = desc->worlds[0];
    lister list = {.world = world, .objectives.buttons = buttons_for(desc)};
    add_each(&list, SC_OBJECTIVE_EXIT, &sc_exit_type);
    add_each(&list, SC_OBJECTIVE_SOCKET, &sc_socket_type);
    add_each(&list, SC_OBJECTIVE_ITEM, &sc_item_type);
    add_each(&list, SC_OBJECTIVE_BUTTON, &sc_usable_type);
    add_each(&list, SC_OBJECTIVE_BATTLE, &sc_encounter_type);
    SC_EACH_EVEN_DISABLED(world, entity, &sc_mover_type) {
        if (!sc_read(world, entity, sc_mover)->loop) add(&list, SC_OBJECTIVE_DOOR, entity);
    }
    SC_EACH_EVEN_DISABLED(world, entity, &sc_wiring_type) add_wired(&list, entity);
    return list.objectives;
}

void sc_objectives_release(sc_objectives *objectives) {
    SC_RELEASE(*objectives);
    sc_map_release(&objectives->numbers);
}

// ---- Flags

uint32_t sc_count_objectives_done(const sc_objective_flags *flags) {
    uint32_t count = 0;
    for (size_t i = 0; i < SC_COUNT(flags->bits); i++)
        count += (uint32_t)__builtin_popcountll(flags->bits[i]);
    return count;
}

bool sc_is_open_task(const sc_objectives *objectives, const sc_objective_flags *flags, uint32_t objective) {
    const sc_objective *task = &objectives->items[objective];
    if (!sc_objective_is_task(task) || sc_objective_is_done(flags, objective)) return false;
    if (task->kind == (flags->held.generation ? SC_OBJECTIVE_ITEM : SC_OBJECTIVE_SOCKET)) return false;
    uint32_t presence = sc_objective_number(objectives, SC_OBJECTIVE_PRESENCE, task->entity);
    return presence == SC_ABSENT || task->began_on != sc_objective_is_done(flags, presence);
}

bool sc_objective_flags_dominate(const sc_objective_flags *flags, const sc_objective_flags *lesser) {
    if (flags->held.generation && !sc_same(flags->held, lesser->held)) return false;
    uint64_t more = 0;
    for (size_t i = 0; i < SC_COUNT(flags->bits); i++) {
        if (lesser->bits[i] & ~flags->bits[i]) return false;
        more |= flags->bits[i] ^ lesser->bits[i];
    }
    return more != 0;
}

static void set_flag(sc_objective_flags *flags, uint32_t objective, bool holds) {
    if (objective != SC_ABSENT && sc_objective_is_done(flags, objective) != holds)
        flags->bits[objective / 64] ^= sc_bit_of(objective);
}

void sc_note_objective_events(const sc_objectives *objectives, const sc_world *world, sc_entity player,
                              sc_objective_flags *flags) {
#define NOTE(event_type, kind)                                                           \
    SC_EVENTS(world, event, event_type) {                                                \
        if (sc_same(event->other, player))                                               \
            set_flag(flags, sc_objective_number(objectives, kind, event->entity), true); \
    }
    NOTE(sc_take, SC_OBJECTIVE_ITEM)
    NOTE(sc_fill, SC_OBJECTIVE_SOCKET)
    NOTE(sc_finish, SC_OBJECTIVE_EXIT)
    NOTE(sc_use, SC_OBJECTIVE_BUTTON)
    NOTE(sc_enter, SC_OBJECTIVE_PLATE)
#undef NOTE
    SC_EVENTS(world, clear, sc_clear)
        set_flag(flags, sc_objective_number(objectives, SC_OBJECTIVE_BATTLE, clear->entity), true);
}

void sc_note_objective_changes(const sc_objectives *objectives, const sc_world *world, sc_entity player,
                               sc_objective_flags *flags) {
    for (uint32_t i = 0; i < objectives->count; i++) {
        const sc_objective *objective = &objectives->items[i];
        if (sc_objective_can_change(objective))
            set_flag(flags, i, is_on(world, objective->kind, objective->entity) != objective->began_on);
    }
    const sc_hands *hands = sc_read(world, player, sc_hands);
    flags->held = hands ? hands->item : SC_NO_ENTITY;
}
