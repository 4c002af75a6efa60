// Takes the players' state and the progress from the world of one level into that of the next.
//
// The state is packed into bytes, which the new world keeps, so that a restart can unpack them again. Saves
// hold those bytes, so their layout must stay readable. Fields go by name, and survive a patch of the game:
//
//     entry:  i32 player, or 0 for the world; the name of its child, or ""; u8 entry_kind; a section
#include <scoria/gameplay/flow.h>

#include "gameplay/flow/carry_over.h"
#include "gameplay/flow/packing.h"
#include "gameplay/parts.h"

struct sc_arrival {
    sc_list state;
};
SC_TYPE(sc_arrival, "What was carried into this level, which a restart returns to", //
        SC_FIELD_LIST(state, uint8_t, "Packed"));

typedef enum entry_kind {
    COMPONENT, // its tag, then its fields
    HEALTH,    // f32 current, then the fields, for an entity that the new level gives no health
    WEAPON,    // i32 ammo, u8 enabled
} entry_kind;

// ---- Packing

typedef struct packer {
    const sc_world *world;
    sc_bytes bytes;
    int32_t player;    // whose entries are being written
    const char *child; // likewise
} packer;

// Returns the entry's open section.
static uint32_t begin_entry(packer *out, entry_kind kind) {
    SC_WRITE(&out->bytes, out->player);
    sc_write_text(&out->bytes, out->child);
    SC_PUSH(out->bytes, (uint8_t)kind);
    return sc_begin_section(&out->bytes);
}

static void pack_components(packer *out, sc_entity entity, const sc_type *const *types) {
    for (; types && *types; types++) {
        const void *value = sc_read_type(out->world, entity, *types);
        if (!value) continue;
        uint32_t section = begin_entry(out, COMPONENT);
        sc_write_text(&out->bytes, (*types)->tag);
        sc_pack_fields(&out->bytes, out->world, *types, value);
        sc_end_section(&out->bytes, section);
    }
}

static void pack_member(packer *out, sc_entity entity, const sc_type *const *types) {
    const sc_health *health = sc_read(out->world, entity, sc_health);
    if (health && !health->dead) {
        uint32_t section = begin_entry(out, HEALTH);
        SC_WRITE(&out->bytes, health->current);
        sc_pack_fields(&out->bytes, out->world, &sc_health_type, health);
        sc_end_section(&out->bytes, section);
    }
    const sc_weapon *weapon = sc_read(out->world, entity, sc_weapon);
    if (weapon) {
        uint32_t section = begin_entry(out, WEAPON);
        SC_WRITE(&out->bytes, weapon->ammo);
        SC_PUSH(out->bytes, sc_is_enabled(out->world, entity));
        sc_end_section(&out->bytes, section);
    }
    pack_components(out, entity, types);
}

static sc_bytes pack(const sc_world *world, const sc_type *const *types) {
    packer out = {.world = world, .child = ""};
    pack_components(&out, SC_WORLD_ENTITY, types);
    SC_EACH(world, player, &sc_player_type) {
        out.player = sc_read(world, player, sc_player)->index;
        SC_FAMILY(world, member, player) {
            out.child = sc_same(member, player) ? "" : sc_name_of(world, member);
            if (*out.child || sc_same(member, player)) pack_member(&out, member, types);
        }
        out.child = "";
        pack_components(&out, player, SC_TYPES(&sc_respawn_type));
    }
    return out.bytes;
}

// ---- Unpacking

// NULL if a patch has taken it off the game's list.
static const sc_type *carried_type(const char *tag, const sc_type *const *types) {
    for (; types && *types; types++) {
        if (strcmp((*types)->tag, tag) == 0) return *types;
    }
    return strcmp(sc_respawn_type.tag, tag) == 0 ? &sc_respawn_type : NULL;
}

static void unpack_entry(sc_reader in, entry_kind kind, sc_world *world, sc_entity entity,
                         const sc_type *const *types) {
    if (kind == COMPONENT) {
        const sc_type *type = carried_type(sc_read_text(&in), types);
        if (type) sc_unpack_fields(in, world, type, sc_add_type(world, entity, type));
    } else if (kind == HEALTH) {
        float current;
        SC_READ(&in, current);
        if (!sc_has(world, entity, sc_health))
            sc_unpack_fields(in, world, &sc_health_type, sc_add(world, entity, sc_health));
        if (sc_is_finite(current)) sc_get(world, entity, sc_health)->current = current;
    } else if (kind == WEAPON && sc_has(world, entity, sc_weapon)) {
        uint8_t enabled;
        SC_READ(&in, sc_get(world, entity, sc_weapon)->ammo);
        SC_READ(&in, enabled);
        sc_set_enabled(world, entity, enabled);
    }
}

// What is attached to a player, such as its weapons, is matched by name.
static void unpack(sc_reader in, sc_world *world, const sc_type *const *types) {
    while (in.left && !in.failed) {
        int32_t player;
        uint8_t kind;
        SC_READ(&in, player);
        const char *child = sc_read_text(&in);
        SC_READ(&in, kind);
        sc_reader entry = sc_read_section(&in);
        sc_entity root = player ? sc_find_player(world, player) : SC_WORLD_ENTITY;
        if (in.failed || !root.generation) continue;
        if (!*child) {
            unpack_entry(entry, kind, world, root, types);
            continue;
        }
        SC_FAMILY(world, member, root) {
            if (!sc_same(member, root) && strcmp(child, sc_name_of(world, member)) == 0)
                unpack_entry(entry, kind, world, member, types);
        }
    }
}

// ---- From world to world

static sc_reader reader_of(const sc_bytes *bytes) {
    return (sc_reader){.next = bytes->items, .left = bytes->count};
}

static sc_reader arrival_of(const sc_world *world) {
    const struct sc_arrival *arrival = sc_read(world, SC_WORLD_ENTITY, sc_arrival);
    if (!arrival) return (sc_reader){0};
    return (sc_reader){.next = sc_list_items(world, arrival->state), .left = arrival->state.count};
}

static void keep_arrival(sc_world *world, sc_reader state) {
    if (state.left == 0) return;
    sc_list *list = &sc_singleton(world, sc_arrival)->state;
    list->count = 0;
    memcpy(sc_list_append(world, list, 1, (uint32_t)state.left), state.next, state.left);
}

static void start_with_progress(sc_world *to, const sc_world *from) {
    const sc_type *const *progress = SC_TYPES(&sc_progress_type);
    packer out = {.world = from, .child = ""};
    pack_components(&out, SC_WORLD_ENTITY, progress);
    unpack(reader_of(&out.bytes), to, progress);
    SC_RELEASE(out.bytes);
    sc_set_state(to, SC_STATE_PLAYING);
}

void sc_carry_over(sc_world *to, const sc_world *from, const sc_type *const *types) {
    start_with_progress(to, from);
    const sc_flow *flow = sc_read(from, SC_WORLD_ENTITY, sc_flow);
    bool restarting = flow && flow->restarting;
    if (restarting && !flow->as_entered) return;

    sc_bytes packed = restarting ? (sc_bytes){0} : pack(from, types);
    sc_reader state = restarting ? arrival_of(from) : reader_of(&packed);
    unpack(state, to, types);
    keep_arrival(to, state);
    SC_RELEASE(packed);
}

void sc_carry_over_progress(sc_world *to, const sc_world *from) {
    start_with_progress(to, from);
    keep_arrival(to, arrival_of(from));
}
