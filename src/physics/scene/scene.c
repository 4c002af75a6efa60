// Keeps the scene's proxies and broad phase in step with the components, reading only pages that have
// changed.
#include "physics/kinematic.h"
#include "physics/scene/state.h"

#include <scoria/level.h>

typedef struct update {
    sc_world *world;
    sc_physics_scene *scene;
    const sc_storage *transforms, *colliders, *appearances, *parents;
    const sc_storage *deciding[SC_DECIDING_COUNT];
} update;

const sc_physics_scene *sc_physics_scene_of(const sc_world *world) {
    const sc_physics_scene *scene = sc_store_of(world, &sc_scene_store);
    SC_ASSERT(scene, "this world has no physics: list sc_physics_part among its parts");
    return scene;
}

sc_physics_scene *sc_scene_to_change(sc_world *world) {
    return (sc_physics_scene *)sc_physics_scene_of(world);
}

// A bit for each entity of the page whose parent has changed. Most writes to an sc_parent only move the
// child.
static uint64_t newly_attached(const update *job, uint32_t page) {
    uint64_t changed = 0;
    SC_BITS(bit, sc_page_members(job->parents, page) | sc_page_members(job->transforms, page)) {
        sc_entity entity = sc_entity_at(job->world, page * SC_PAGE + (uint32_t)bit);
        const sc_parent *attachment = sc_storage_read(job->parents, entity);
        sc_entity parent = attachment ? attachment->entity : SC_NO_ENTITY;
        sc_scene_entry *entry = &job->scene->entries.items[entity.index];
        if (!sc_same(entry->parent, parent)) changed |= (uint64_t)1 << bit;
        entry->parent = parent;
    }
    return changed;
}

// An entity's role follows from its ancestors, so this refreshes all descendants of what may have changed.
static void refresh_families(const update *job, uint32_t page) {
    sc_physics_scene *scene = job->scene;
    uint64_t roots = sc_page_changed(job->parents, page, scene->mark) ? newly_attached(job, page) : 0;
    for (int i = 0; i < SC_DECIDING_COUNT; i++) {
        if (!sc_page_changed(job->deciding[i], page, scene->mark)) continue;
        uint64_t members = sc_page_members(job->deciding[i], page);
        roots |= members ^ scene->pages.items[page].members[i];
        scene->pages.items[page].members[i] = members;
    }
    SC_BITS(bit, roots) {
        uint32_t index = page * SC_PAGE + (uint32_t)bit;
        sc_scene_refresh(scene, job->world, index);
        SC_FAMILY(job->world, member, sc_entity_at(job->world, index)) {
            if (member.index != index) sc_scene_refresh(scene, job->world, member.index);
        }
    }
}

// Whether a character's proxy is still at these feet. The sum is that of sc_character_shape.
static bool stands_at(const sc_proxy *proxy, sc_vec3 feet) {
    feet.z += proxy->shape.half_axis.z + proxy->shape.radius;
    return proxy->role == SC_ROLE_CHARACTER && !memcmp(&proxy->shape.pose.position, &feet, sizeof feet);
}

// A page of transforms often changes only because the characters' children have followed them.
static void refresh_characters(const update *job, uint32_t page, uint64_t characters) {
    bool are_the_same = !sc_page_changed(job->deciding[SC_CHARACTER_BITS], page, job->scene->mark);
    SC_BITS(bit, characters) {
        const sc_transform *transform = (const sc_transform *)sc_page_values(job->transforms, page) + bit;
        if (are_the_same &&
            stands_at(&job->scene->entries.items[page * SC_PAGE + bit].proxy, transform->position))
            continue;
        sc_entity entity = sc_entity_at(job->world, page * SC_PAGE + (uint32_t)bit);
        sc_scene_refresh_character(job->scene, entity,
                                   sc_storage_read(job->deciding[SC_CHARACTER_BITS], entity), transform);
    }
}

static void update_page(const update *job, uint32_t page) {
    sc_physics_scene *scene = job->scene;
    refresh_families(job, page);

    bool moved = sc_page_changed(job->transforms, page, scene->mark);
    bool reshaped = sc_page_changed(job->colliders, page, scene->mark) ||
                    sc_page_changed(job->appearances, page, scene->mark) ||
                    sc_page_changed(job->deciding[SC_TRIGGER_BITS], page, scene->mark);
    if (!moved && !reshaped && !sc_page_changed(job->deciding[SC_CHARACTER_BITS], page, scene->mark)) return;

    const sc_scene_page *known = &scene->pages.items[page];
    uint64_t characters = known->members[SC_CHARACTER_BITS] & sc_page_members(job->transforms, page);
    refresh_characters(job, page, characters);
    if (!moved && !reshaped) return;

    uint64_t proxies =
        known->present | known->members[SC_TRIGGER_BITS] | sc_page_members(job->colliders, page);
    SC_BITS(bit, proxies & ~characters) {
        uint32_t index = page * SC_PAGE + (uint32_t)bit;
        if (reshaped)
            sc_scene_refresh(scene, job->world, index);
        else
            sc_scene_follow(scene, job->world, index,
                            sc_storage_read(job->transforms, sc_entity_at(job->world, index)));
    }
}

void sc_scene_sort_characters(sc_physics_scene *scene) {
    for (int i = 0; i < SC_GRID_COUNT; i++) sc_character_grid_sort(&scene->grids[i]);
}

static void fill_grids(sc_physics_scene *scene) {
    for (int i = 0; i < SC_GRID_COUNT; i++) scene->grids[i].added.count = scene->grids[i].layers = 0;
    for (uint32_t page = 0; page < scene->pages.count; page++) {
        SC_BITS(bit, scene->pages.items[page].members[SC_CHARACTER_BITS]) {
            uint32_t index = page * SC_PAGE + (uint32_t)bit;
            sc_scene_entry *entry = &scene->entries.items[index];
            if (entry->proxy.role != SC_ROLE_CHARACTER) continue;
            sc_character_grid *grid = &scene->grids[entry->steered ? SC_STEERED_GRID : SC_FREE_GRID];
            grid->layers |= entry->proxy.filter.layers;
            entry->grid_slot = grid->added.count;
            SC_PUSH(grid->added, (sc_character_grid_item){.bounds = entry->proxy.bounds, .id = index});
        }
    }
    sc_scene_sort_characters(scene);
    scene->grids_are_stale = false;
}

static update begin_update(sc_world *world, sc_physics_scene *scene) {
    return (update){
        .world = world,
        .scene = scene,
        .transforms = sc_storage_of(world, &sc_transform_type),
        .colliders = sc_storage_of(world, &sc_collider_type),
        .appearances = sc_storage_of(world, &sc_appearance_type),
        .parents = sc_storage_of(world, &sc_parent_type),
        .deciding = {sc_storage_of(world, &sc_body_type), sc_storage_of(world, &sc_mover_type),
                     sc_storage_of(world, &sc_character_type), sc_storage_of(world, &sc_trigger_type),
                     sc_storage_of(world, &sc_keyframed_type)},
    };
}

static bool has_anything_changed(const update *job) {
    uint64_t mark = job->scene->mark;
    for (int i = 0; i < SC_DECIDING_COUNT; i++) {
        if (sc_any_changed(job->deciding[i], mark)) return true;
    }
    return sc_any_changed(job->transforms, mark) || sc_any_changed(job->colliders, mark) ||
           sc_any_changed(job->appearances, mark) || sc_any_changed(job->parents, mark);
}

static void extend(sc_physics_scene *scene, const sc_world *world) {
    SC_EXTEND(scene->pages, sc_page_count(world));
    SC_EXTEND(scene->entries, scene->pages.count * SC_PAGE);
    SC_EXTEND(scene->published, scene->entries.count);
}

static void update_scene(sc_world *world, sc_physics_scene *scene) {
    update job = begin_update(world, scene);
    if (!has_anything_changed(&job)) return;

    extend(scene, world);
    uint32_t static_count = sc_aabb_tree_count(scene->trees[SC_STATIC_TREE]);
    for (uint32_t page = 0; page < scene->pages.count; page++) update_page(&job, page);
    scene->mark = sc_take_change_mark(world);

    if (static_count == 0 && sc_aabb_tree_count(scene->trees[SC_STATIC_TREE]) > 0) // a level has been loaded
        sc_aabb_tree_rebuild(scene->trees[SC_STATIC_TREE]);
    if (scene->grids_are_stale) fill_grids(scene);
    sc_geometry_evict(&scene->geometry);
}

void sc_update_colliders(sc_world *world) { update_scene(world, sc_scene_to_change(world)); }

void sc_scene_vouch(sc_world *world) { sc_scene_to_change(world)->mark = sc_take_change_mark(world); }

// ---- The list of changed static and kinematic proxies
//
// The list comes from comparing with a record that snapshots keep, not with what the cache last held, so a
// restore neither adds a change nor loses one.

static void publish(sc_physics_scene *scene, uint32_t index, uint64_t now) {
    sc_scene_page *page = &scene->pages.items[index / SC_PAGE];
    const sc_scene_entry *entry = &scene->entries.items[index];
    sc_published_proxy before =
        page->published & sc_bit_of(index) ? scene->published.items[index] : (sc_published_proxy){0};
    if (before.stamp == entry->stamp) return;

    sc_scene_change change = {
        .index = index,
        .roles = (before.stamp | entry->stamp) & (SC_ROLE_STATIC | SC_ROLE_MOVER),
        .before = before.stamp ? before.bounds : SC_NO_BOUNDS,
        .after = entry->stamp ? entry->proxy.bounds : SC_NO_BOUNDS,
    };
    SC_PUSH(scene->changes, change);
    page->published = entry->stamp ? page->published | sc_bit_of(index) : page->published & ~sc_bit_of(index);
    page->published_at = now;
    scene->published.items[index] = (sc_published_proxy){change.after, entry->stamp};
}

void sc_publish_proxy_changes(sc_world *world) {
    sc_update_colliders(world);
    sc_physics_scene *scene = sc_scene_to_change(world);
    scene->changes.count = 0;
    if (!scene->has_unpublished) return;
    for (uint32_t page = 0; page < scene->pages.count; page++) {
        SC_BITS(bit, scene->pages.items[page].unpublished)
            publish(scene, page * SC_PAGE + (uint32_t)bit, sc_change_time(world));
        scene->pages.items[page].unpublished = 0;
    }
    scene->has_unpublished = false;
}

sc_proxy_changes sc_proxy_changes_of(const sc_physics_scene *scene) {
    return (sc_proxy_changes){scene->changes.items, scene->changes.count};
}

uint64_t sc_static_proxy_stamp(const sc_physics_scene *scene) { return scene->static_stamp; }

uint64_t sc_proxy_stamp(const sc_physics_scene *scene, uint32_t index) {
    return scene->entries.items[index].stamp;
}

// ---- The store

static void *create(sc_world *world) {
    (void)world;
    sc_physics_scene *scene = SC_NEW(sc_physics_scene, 1);
    for (int i = 0; i < SC_TREE_COUNT; i++) scene->trees[i] = sc_aabb_tree_create();
    return scene;
}

static void destroy(void *data) {
    sc_physics_scene *scene = data;
    for (int i = 0; i < SC_TREE_COUNT; i++) sc_aabb_tree_destroy(scene->trees[i]);
    for (int i = 0; i < SC_GRID_COUNT; i++) sc_character_grid_release(&scene->grids[i]);
    sc_geometry_release(&scene->geometry);
    SC_RELEASE(scene->entries);
    SC_RELEASE(scene->pages);
    SC_RELEASE(scene->published);
    SC_RELEASE(scene->changes);
    free(scene);
}

static bool has_page_changed(const void *data, uint32_t page, uint64_t mark) {
    const sc_physics_scene *scene = data;
    return page < scene->pages.count && scene->pages.items[page].published_at > mark;
}

static void write_page(const void *data, uint32_t page, sc_bytes *out) {
    const sc_physics_scene *scene = data;
    uint64_t published = page < scene->pages.count ? scene->pages.items[page].published : 0;
    if (published) SC_WRITE(out, published);
    SC_BITS(bit, published) SC_WRITE(out, scene->published.items[page * SC_PAGE + bit]);
}

static bool read_page(void *data, sc_world *world, uint32_t number, sc_reader *in) {
    sc_physics_scene *scene = data;
    extend(scene, world);
    sc_scene_page *page = &scene->pages.items[number];
    page->published = 0;
    page->published_at = sc_change_time(world);
    page->unpublished = UINT64_MAX;
    scene->has_unpublished = true;
    if (!in) return true;
    SC_READ(in, page->published);
    SC_BITS(bit, page->published) SC_READ(in, scene->published.items[number * SC_PAGE + bit]);
    return !in->failed;
}

static bool after_restore(void *data, sc_world *world, sc_reader *in) {
    (void)in;
    sc_physics_scene *scene = data;
    scene->changes.count = 0;
    update_scene(world, scene);
    return true;
}

static const sc_store_pages pages = {has_page_changed, write_page, read_page};
const sc_store sc_scene_store = {
    .name = "scene", .create = create, .destroy = destroy, .read = after_restore, .pages = &pages};
