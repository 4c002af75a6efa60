// Takes the players' state and the progress from the world of one level into that of the next.
#include <scoria/gameplay/flow.h>

#include "base/memory.h"
#include "gameplay/flow/carry_over.h"
#include "gameplay/parts.h"

typedef struct worlds {
    sc_world *to;
    const sc_world *from;
} worlds;

static void copy_fields(worlds both, const sc_type *type, uint8_t *to, const uint8_t *from);

static void copy_value(worlds both, const sc_field *field, uint8_t *to, const uint8_t *from) {
    if (field->kind == SC_KIND_ENTITY) return; // a handle means nothing in another world
    if (field->kind == SC_KIND_RECORD) {
        copy_fields(both, field->record, to, from);
        return;
    }
    memcpy(to, from, field->size);
    if (field->kind == SC_KIND_NAME || field->kind == SC_KIND_ASSET) {
        sc_name name;
        memcpy(&name, from, sizeof name);
        sc_intern(both.to, sc_text(both.from, name));
    }
}

static void copy_fields(worlds both, const sc_type *type, uint8_t *to, const uint8_t *from) {
    for (const sc_field *field = type->fields; field < type->fields + type->field_count; field++) {
        uint8_t *values = to + field->offset;
        const uint8_t *old_values = from + field->offset;
        uint32_t count = field->count;
        if (field->form == SC_FORM_LIST) {
            sc_list *list = (sc_list *)(void *)values, old_list = *(const sc_list *)(const void *)old_values;
            list->count = 0;
            count = old_list.count;
            if (count == 0) continue;
            values = sc_list_append(both.to, list, field->size, count);
            old_values = sc_list_items(both.from, old_list);
        }
        for (size_t i = 0; i < count; i++) {
            copy_value(both, field, values + i * field->size, old_values + i * field->size);
        }
    }
}

static void copy_component(worlds both, const sc_type *type, sc_entity to, sc_entity from) {
    const uint8_t *old = sc_read_type(both.from, from, type);
    if (old) copy_fields(both, type, sc_add_type(both.to, to, type), old);
}

static void carry_health(worlds both, sc_entity to, sc_entity from) {
    const sc_health *old = sc_read(both.from, from, sc_health);
    if (!old || old->dead) return;
    if (!sc_has(both.to, to, sc_health)) copy_component(both, &sc_health_type, to, from);
    sc_get(both.to, to, sc_health)->current = old->current;
}

static void carry_member(worlds both, sc_entity to, sc_entity from, const sc_type *const *types) {
    carry_health(both, to, from);

    const sc_weapon *old = sc_read(both.from, from, sc_weapon);
    sc_weapon *weapon = sc_get(both.to, to, sc_weapon);
    if (old && weapon) {
        weapon->ammo = old->ammo;
        sc_set_enabled(both.to, to, sc_is_enabled(both.from, from));
    }
    for (; types && *types; types++) copy_component(both, *types, to, from);
}

// What is attached to a player, such as its weapons, is matched by name.
static void carry_player(worlds both, sc_entity to, sc_entity from, const sc_type *const *types) {
    carry_member(both, to, from, types);
    SC_FAMILY(both.from, old, from) {
        const char *name = sc_name_of(both.from, old);
        if (sc_same(old, from) || !*name) continue;
        SC_FAMILY(both.to, member, to) {
            if (!sc_same(member, to) && !strcmp(name, sc_name_of(both.to, member))) {
                carry_member(both, member, old, types);
            }
        }
    }
}

void sc_carry_over(sc_world *to, const sc_world *from, const sc_type *const *types) {
    worlds both = {to, from};
    copy_component(both, &sc_progress_type, SC_WORLD_ENTITY, SC_WORLD_ENTITY);
    sc_set_state(to, SC_STATE_PLAYING);

    const sc_flow *flow = sc_read(from, SC_WORLD_ENTITY, sc_flow);
    if (flow && flow->restarting) return;

    for (const sc_type *const *type = types; type && *type; type++) {
        copy_component(both, *type, SC_WORLD_ENTITY, SC_WORLD_ENTITY);
    }
    SC_EACH(from, old, &sc_player_type) {
        sc_entity player = sc_find_player(to, sc_read(from, old, sc_player)->index);
        if (!player.generation) continue;
        carry_player(both, player, old, types);
        copy_component(both, &sc_respawn_type, player, old);
    }
}
