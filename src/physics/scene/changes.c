// Tells the rest of the engine where static colliders and movers have changed. It compares with a record
// that snapshots keep, not with what the cache last held, so a restore neither adds a change nor loses one.
#include "physics/scene/state.h"

static void publish(sc_physics_scene *scene, uint32_t index) {
    const sc_scene_entry *entry = &scene->entries.items[index];
    sc_published before = index < scene->published.count ? scene->published.items[index] : (sc_published){0};
    if (before.stamp == entry->stamp) return;

    sc_scene_change change = {
        .index = index,
        .roles = (before.stamp | entry->stamp) & (SC_ROLE_STATIC | SC_ROLE_MOVER),
        .before = before.stamp ? before.bounds : SC_NO_BOUNDS,
        .after = entry->stamp ? entry->solid.bounds : SC_NO_BOUNDS,
    };
    SC_PUSH(scene->changes, change);
    SC_EXTEND(scene->published, index + 1);
    scene->published.items[index] = (sc_published){change.after, entry->stamp};
}

void sc_publish_changes(sc_world *world) {
    sc_update_colliders(world);
    sc_physics_scene *scene = sc_scene_to_change(world);
    scene->changes.count = 0;
    if (!scene->has_unpublished) return;
    for (uint32_t page = 0; page < scene->pages.count; page++) {
        SC_BITS(bit, scene->pages.items[page].unpublished) publish(scene, page * SC_PAGE + (uint32_t)bit);
        scene->pages.items[page].unpublished = 0;
    }
    scene->has_unpublished = false;
}

sc_proxy_changes sc_proxy_changes_of(const sc_physics_scene *scene) {
    return (sc_proxy_changes){scene->changes.items, scene->changes.count};
}

uint64_t sc_static_proxy_stamp(const sc_physics_scene *scene) { return scene->static_stamp; }
