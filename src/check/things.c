#include "check/things.h"
#include "gameplay/objects.h"
#include "gameplay/wiring/links.h"

#include <scoria/gameplay.h>
#include <scoria/level.h>
#include <scoria/physics.h>

static uint64_t key_of(sc_thing_kind kind, sc_entity entity) {
    return sc_hash_word(sc_hash_word(kind, (uint64_t)entity.index << 32), entity.generation);
}

uint32_t sc_thing_number(const sc_things *things, sc_thing_kind kind, sc_entity entity) {
    return sc_map_get(&things->numbers, key_of(kind, entity));
}

sc_vec3 sc_center_of(const sc_world *world, sc_entity entity) {
    sc_bounds bounds = sc_family_bounds(world, entity);
    return sc_bounds_are_empty(bounds) ? sc_pose_of(world, entity).position : sc_bounds_center(bounds);
}

static bool is_on(const sc_world *world, sc_thing_kind kind, sc_entity entity) {
    const sc_mover *mover = sc_read(world, entity, sc_mover);
    return kind == SC_DOOR_THING ? mover && mover->open : sc_is_alive(world, entity);
}

// ---- Listing

typedef struct lister {
    const sc_world *world;
    sc_things things;
} lister;

static void add(lister *list, sc_thing_kind kind, sc_entity entity) {
    const sc_world *world = list->world;
    sc_things *things = &list->things;
    if (things->count == SC_MOST_THINGS || sc_in_prefab(world, entity)) return;
    if (sc_has(world, entity, sc_player) || sc_thing_number(things, kind, entity) != SC_ABSENT) return;
    sc_map_set(&things->numbers, key_of(kind, entity), things->count);
    SC_PUSH(*things, (sc_thing){kind, entity, sc_center_of(world, entity), is_on(world, kind, entity)});
}

static void add_each(lister *list, sc_thing_kind kind, const sc_type *type) {
    SC_EACH_EVEN_DISABLED(list->world, entity, type) add(list, kind, entity);
}

static void add_if_solid(void *context, sc_entity target) {
    lister *list = context;
    SC_FAMILY(list->world, member, target) {
        const sc_collider *collider = sc_read(list->world, member, sc_collider);
        if (collider && collider->shape != SC_COLLIDER_NONE) add(list, SC_PRESENCE_THING, target);
    }
}

// Wires that only act on whoever came, or only make a sound or a picture, change nothing in the level.
// Nor do those with which a loose prop acts on itself.
static void add_wired(lister *list, sc_entity sender) {
    const sc_world *world = list->world;
    sc_list links = sc_read(world, sender, sc_wiring)->links;
    for (uint32_t i = 0; i < links.count; i++) {
        const sc_link *link = &sc_list_read(world, links, sc_link)[i];
        const sc_action *action = sc_find_action(world, sc_text(world, link->action));
        if (link->target.aim == SC_AIM_OTHER || !action || !action->run) continue;
        if (link->target.aim == SC_AIM_SELF && sc_has(world, sender, sc_body)) continue;
        if (sc_has(world, sender, sc_trigger) && !sc_has(world, sender, sc_exit))
            add(list, SC_PLATE_THING, sender);
        if (sc_has(world, sender, sc_health)) add(list, SC_PRESENCE_THING, sender);
        sc_visit_targets(world, link->target, sender, SC_NO_ENTITY, add_if_solid, list);
    }
}

static sc_buttons buttons_for(const sc_check_desc *desc) {
    sc_buttons buttons = {{"jump", "use", "drop", "fire"}, SC_FIRE_BUTTON + 1};
    for (uint32_t i = 0; i < desc->action_count && buttons.count < SC_COUNT(buttons.names); i++) {
        bool is_new = true;
        for (uint32_t known = 0; known <= SC_FIRE_BUTTON; known++)
            is_new &= strcmp(buttons.names[known], desc->actions[i]) != 0;
        if (is_new) buttons.names[buttons.count++] = desc->actions[i];
    }
    return buttons;
}

sc_things sc_list_things(const sc_check_desc *desc) {
    const sc_world *world = desc->worlds[0];
    lister list = {.world = world, .things.buttons = buttons_for(desc)};
    add_each(&list, SC_EXIT_THING, &sc_exit_type);
    add_each(&list, SC_SOCKET_THING, &sc_socket_type);
    add_each(&list, SC_ITEM_THING, &sc_item_type);
    add_each(&list, SC_BUTTON_THING, &sc_usable_type);
    add_each(&list, SC_BATTLE_THING, &sc_encounter_type);
    SC_EACH_EVEN_DISABLED(world, entity, &sc_mover_type) {
        if (!sc_read(world, entity, sc_mover)->loop) add(&list, SC_DOOR_THING, entity);
    }
    SC_EACH_EVEN_DISABLED(world, entity, &sc_wiring_type) add_wired(&list, entity);
    return list.things;
}

void sc_things_release(sc_things *things) {
    SC_RELEASE(*things);
    sc_map_release(&things->numbers);
}

// ---- Facts

uint32_t sc_count_facts(const sc_facts *facts) {
    uint32_t count = 0;
    for (size_t i = 0; i < SC_COUNT(facts->bits); i++)
        count += (uint32_t)__builtin_popcountll(facts->bits[i]);
    return count;
}

bool sc_is_open_errand(const sc_things *things, const sc_facts *facts, uint32_t thing) {
    const sc_thing *errand = &things->items[thing];
    if (!sc_is_errand(errand) || sc_has_fact(facts, thing)) return false;
    if (errand->kind == (facts->held.generation ? SC_ITEM_THING : SC_SOCKET_THING)) return false;
    uint32_t presence = sc_thing_number(things, SC_PRESENCE_THING, errand->entity);
    return presence == SC_ABSENT || errand->began_on != sc_has_fact(facts, presence);
}

bool sc_facts_surpass(const sc_facts *facts, const sc_facts *lesser) {
    if (facts->held.generation && !sc_same(facts->held, lesser->held)) return false;
    uint64_t more = 0;
    for (size_t i = 0; i < SC_COUNT(facts->bits); i++) {
        if (lesser->bits[i] & ~facts->bits[i]) return false;
        more |= facts->bits[i] ^ lesser->bits[i];
    }
    return more != 0;
}

static void set_fact(sc_facts *facts, uint32_t thing, bool holds) {
    if (thing != SC_ABSENT && sc_has_fact(facts, thing) != holds)
        facts->bits[thing / 64] ^= 1ull << thing % 64;
}

void sc_note_deeds(const sc_things *things, const sc_world *world, sc_entity player, sc_facts *facts) {
#define NOTE(event_type, kind)                                                  \
    SC_EVENTS(world, deed, event_type) {                                        \
        if (sc_same(deed->other, player))                                       \
            set_fact(facts, sc_thing_number(things, kind, deed->entity), true); \
    }
    NOTE(sc_take, SC_ITEM_THING)
    NOTE(sc_fill, SC_SOCKET_THING)
    NOTE(sc_finish, SC_EXIT_THING)
    NOTE(sc_use, SC_BUTTON_THING)
    NOTE(sc_enter, SC_PLATE_THING)
#undef NOTE
    SC_EVENTS(world, clear, sc_clear)
        set_fact(facts, sc_thing_number(things, SC_BATTLE_THING, clear->entity), true);
}

void sc_note_changes(const sc_things *things, const sc_world *world, sc_entity player, sc_facts *facts) {
    for (uint32_t i = 0; i < things->count; i++) {
        const sc_thing *thing = &things->items[i];
        if (sc_can_change(thing))
            set_fact(facts, i, is_on(world, thing->kind, thing->entity) != thing->began_on);
    }
    const sc_hands *hands = sc_read(world, player, sc_hands);
    facts->held = hands ? hands->item : SC_NO_ENTITY;
}
