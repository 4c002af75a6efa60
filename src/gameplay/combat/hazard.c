// Hazards hurt what touches them: once for each new touch, and steadily for as long as it lasts.
#include "gameplay/parts.h"

#include "base/sort.h"

#define TOUCH 0.05f // metres between surfaces that count as touching: more than the gap that characters keep

SC_TYPE(sc_hazard, "Hurts characters and bodies that touch it or, if it is a trigger, are inside it", //
        SC_PROP(damage, "At each new touch", .range = {0, 1e30}),
        SC_PROP(rate, "Each second", .range = {0, 1e30}), SC_PROP(knockback, "At each new touch, in m/s"),
        SC_PROP(kind, "The kind of damage", .initial_text = "hazard"),
        SC_FIELD_LIST(touching, sc_entity, "Who is touching it"),
        SC_FIELD(known, "How many of those were in the tick before"));

static void note_touch(sc_world *world, sc_entity hazard, sc_entity toucher) {
    if (!sc_is_enabled(world, hazard) || !sc_exists(world, toucher)) return;
    *sc_list_push(world, &sc_get(world, hazard, sc_hazard)->touching, sc_entity) =
        sc_victim_of(world, toucher);
}

static void note_occupants(sc_world *world, sc_entity entity, sc_hazard *hazard) {
    uint32_t count = sc_trigger_occupants(world, entity, NULL, 0);
    if (count == 0) return;
    sc_entity *occupants = sc_list_append(world, &hazard->touching, sizeof *occupants, count);
    sc_trigger_occupants(world, entity, occupants, count);
    for (uint32_t i = 0; i < count; i++) occupants[i] = sc_victim_of(world, occupants[i]);
}

// The hazard may be a mesh, which cannot be the shape of a query; so ask for what is in its bounds.
static void note_neighbours(sc_world *world, sc_entity entity, const sc_shape *shape) {
    sc_bounds bounds = sc_bounds_grown(sc_shape_bounds(shape), TOUCH);
    sc_shape box =
        sc_box_shape((sc_pose){sc_bounds_center(bounds), SC_NO_ROTATION}, sc_bounds_half_size(bounds));
    sc_query_filter filter = sc_filter_for(&(sc_blow){.carrier = entity});
    filter.roles = SC_ROLE_CHARACTER | SC_ROLE_BODY;

    sc_touches near;
    sc_find_touches(&near, world, &box, &filter);
    SC_ITEMS(hit, near) {
        sc_shape other;
        sc_shape_hit closest;
        if (sc_shape_of(world, hit->entity, &other) && sc_shape_closest(&other, shape, TOUCH, &closest)) {
            note_touch(world, entity, hit->entity);
        }
    }
    sc_release_touches(&near);
}

static bool comes_before(const void *a, const void *b) {
    const sc_entity *first = a, *second = b;
    return first->index != second->index ? first->index < second->index
                                         : first->generation < second->generation;
}

static void hurt(sc_world *world, sc_entity entity, const sc_hazard *hazard, sc_entity victim, bool is_new) {
    sc_damage damage = {.entity = victim, .other = entity, .kind = hazard->kind};
    if (is_new && (hazard->damage > 0 || hazard->knockback != 0)) {
        sc_damage first = damage;
        sc_vec3 away = sc_normalized(sc_minus(sc_middle_of(world, victim), sc_middle_of(world, entity)));
        first.amount = hazard->damage;
        first.knockback = sc_scaled(away, hazard->knockback);
        sc_hurt(world, first);
    }
    damage.amount = hazard->rate * SC_TICK;
    damage.gradual = true;
    if (damage.amount > 0) sc_hurt(world, damage);
}

// Damages all that touch the hazard. `touching` comes with the last tick's entities, sorted, and then this
// tick's; it is left with this tick's, sorted.
static void hurt_all(sc_world *world, sc_entity entity, sc_hazard *hazard) {
    uint32_t known = SC_MIN(hazard->known, hazard->touching.count); // a save may say anything
    uint32_t count = hazard->touching.count - known, kept = 0;
    if (count > 0) sc_list_append(world, &hazard->touching, sizeof(sc_entity), count);
    sc_entity *old = sc_list_get(world, hazard->touching, sc_entity);
    if (count > 0) sc_sort(old + known, count, sizeof *old, old + known + count, comes_before);

    for (uint32_t i = 0, seen = 0; i < count; i++) {
        sc_entity *present = old + known, victim = present[i];
        if (kept > 0 && sc_same(victim, present[kept - 1])) continue;
        present[kept++] = victim;
        while (seen < known && comes_before(&old[seen], &victim)) seen++;
        hurt(world, entity, hazard, victim, seen == known || !sc_same(old[seen], victim));
    }
    if (kept > 0) memmove(old, old + known, kept * sizeof *old);
    hazard->touching.count = hazard->known = kept;
}

void sc_run_hazards(sc_world *world) {
    // An entity that passed through or bounced off within the tick shows only in the events.
    SC_EVENTS(world, enter, sc_enter) {
        if (sc_has(world, enter->entity, sc_hazard)) note_touch(world, enter->entity, enter->other);
    }
    SC_EVENTS(world, hit, sc_hit) {
        sc_entity hazard = sc_nearest_with(world, hit->entity, &sc_hazard_type);
        bool bodily = sc_has(world, hit->entity, sc_body) || sc_has(world, hit->other, sc_body);
        if (bodily && hit->speed > 0) note_touch(world, hazard, hit->other);
    }

    SC_EACH(world, entity, &sc_hazard_type) {
        sc_hazard *hazard = sc_get(world, entity, sc_hazard);
        if (!sc_is_alive(world, entity)) {
            hazard->touching.count = hazard->known = 0;
        } else if (sc_has(world, entity, sc_trigger)) {
            note_occupants(world, entity, hazard);
        } else {
            SC_FAMILY(world, member, entity) {
                sc_shape shape;
                if (!sc_has(world, member, sc_trigger) && sc_shape_of(world, member, &shape))
                    note_neighbours(world, entity, &shape);
            }
        }
        hurt_all(world, entity, hazard);
    }
}
