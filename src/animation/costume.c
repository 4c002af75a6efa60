// Costumes: a model that an entity wears, and can swap for another.
#include "animation/animation.h"

#include "base/text.h"
#include "world/save/derived.h"
#include "world/store.h"

#include <scoria/physics.h>

SC_TYPE(sc_costume, "A model that is drawn in place of its own mesh, and is not solid", //
        SC_PROP(model, "A file beside the level, such as knight.glb"),
        SC_PROP(scale, "How large it is worn", .initial = {1}, .range = {1e-4, 1e4}),
        SC_PROP(hide, "Its parts that are not drawn, such as Helmet, *Shield"),
        SC_FIELD(worn, "The model that has been put on"), SC_FIELD(root, "Of that model's objects"),
        SC_FIELD(worn_scale, "The scale that they have been given"),
        SC_FIELD(hidden, "The `hide` that has been applied"));

void sc_make_children_unsolid(sc_world *world, sc_entity root) {
    SC_FAMILY(world, member, root) {
        if (!sc_same(member, root) && !sc_has(world, member, sc_trigger))
            sc_remove(world, member, sc_collider);
    }
}

// A model that holds a costume of itself, directly or by way of others, would be spawned without end.
static bool is_worn_above(const sc_world *world, sc_entity entity, sc_asset model) {
    const sc_source *source = sc_read(world, entity, sc_source);
    if (source && sc_same_name(source->model.name, model.name)) return true;
    for (sc_entity above = sc_parent_of(world, entity); above.generation;
         above = sc_parent_of(world, above)) {
        const sc_costume *costume = sc_read(world, above, sc_costume);
        if (costume && sc_same_name(costume->worn.name, model.name)) return true;
    }
    return false;
}

// Saves number the entities that a game's `start` spawns by their order of index. So that a level's costume
// never changes that order, one that is replaced before the first tick is emptied, and keeps its indices.
static void take_off(sc_world *world, sc_entity root) {
    if (sc_now(world) > 0 || !sc_has(world, root, sc_derived)) {
        sc_destroy(world, root);
        return;
    }
    SC_FAMILY(world, member, root) {
        for (const sc_type *const *type = sc_world_types(world); *type; type++) {
            bool stays = *type == &sc_derived_type || *type == &sc_parent_type ||
                         *type == &sc_transform_type || *type == &sc_disabled_type ||
                         *type == &sc_prefab_type;
            if (!stays) sc_remove_type(world, member, *type);
        }
    }
}

static void warn_of_part(sc_world *world, sc_entity entity, sc_entity root, const char *pattern) {
    sc_guess guess = {.typed = pattern};
    SC_FAMILY(world, member, root) {
        if (sc_matches_any(pattern, sc_name_of(world, member))) return;
        sc_guess_consider(&guess, sc_name_of(world, member));
    }
    // One list may serve several models, so only a name that is nearly right is taken for a mistake.
    if (guess.best)
        sc_warn_about(world, entity, "property", guess.best, "costume.hide: it has no part \"%s\"", pattern);
}

// Hides the parts that `hide` names, and shows again those that it no longer does.
static void hide_parts(sc_world *world, sc_entity entity) {
    sc_costume *costume = sc_get(world, entity, sc_costume);
    const char *hide = sc_text(world, costume->hide), *hidden = sc_text(world, costume->hidden);
    costume->hidden = costume->hide;
    SC_FAMILY(world, member, costume->root) {
        const char *name = sc_name_of(world, member);
        bool hides = *name && sc_matches_any(hide, name);
        if (hides || (*name && sc_matches_any(hidden, name)))
            sc_add(world, member, sc_visible)->shown = !hides;
    }
    SC_LISTED(pattern, hide) warn_of_part(world, entity, costume->root, pattern.text);
}

static void put_on(sc_world *world, sc_entity entity, sc_costume *costume) {
    take_off(world, costume->root);
    costume->root = SC_NO_ENTITY;
    costume->worn = costume->model;
    costume->worn_scale = costume->scale;
    costume->hidden = (sc_name){0};

    if (is_worn_above(world, entity, costume->model)) {
        sc_warn_about(world, entity, "property", NULL, "costume.model: a model cannot be worn inside itself");
        return;
    }
    sc_error error;
    if (costume->model.name.hash)
        costume->root = sc_spawn_model(world, costume->model, sc_pose_of(world, entity), &error);
    sc_appearance *own = sc_get(world, entity, sc_appearance);
    if (own) own->hidden = costume->root.generation != 0;

    if (costume->root.generation) {
        sc_make_children_unsolid(world, costume->root);
        sc_scale_family(world, costume->root, sc_splat(costume->scale));
        sc_attach(world, costume->root, entity);
        if (costume->hide.hash) hide_parts(world, entity);
    } else if (costume->model.name.hash) {
        sc_warn_about(world, entity, "property", NULL, "costume.model: %s", error.message);
    }
}

// What `start` puts on is spawned by `start`, even if the level has put on the same model: see take_off.
void sc_wear(sc_world *world, sc_entity entity, sc_asset model) {
    sc_costume *costume = sc_add(world, entity, sc_costume);
    costume->model = model;
    bool is_the_levels = sc_now(world) == 0 && sc_has(world, costume->root, sc_derived);
    if (is_the_levels || !sc_same_name(costume->worn.name, model.name)) put_on(world, entity, costume);
}

// Puts on the model that the component names, and checks the entity's clips against its first costume.
static void dress(sc_world *world, sc_entity entity) {
    sc_costume *costume = sc_get(world, entity, sc_costume);
    bool is_first = !costume->worn.name.hash;
    put_on(world, entity, costume);
    if (is_first && costume->root.generation) sc_check_clips(world, entity);
}

// Prefabs are dressed too, so that their copies need not be.
void sc_dress_level(sc_world *world) {
    SC_EACH_EVEN_DISABLED(world, entity, &sc_costume_type) {
        const sc_costume *costume = sc_read(world, entity, sc_costume);
        if (costume->worn.name.hash || !sc_library_model(sc_world_library(world), costume->model)) continue;
        dress(world, entity);
        SC_FAMILY(world, member, costume->root) sc_add_type(world, member, &sc_derived_type);
    }
}

void sc_discard_replaced_costumes(sc_world *world) {
    SC_EACH_EVEN_DISABLED(world, wearer, &sc_costume_type) {
        sc_entity worn = sc_read(world, wearer, sc_costume)->root;
        for (sc_entity child = sc_first_child(world, wearer), next; child.generation; child = next) {
            next = sc_next_sibling(world, child);
            bool is_costume_root = sc_has(world, child, sc_derived) && !sc_has(world, child, sc_source);
            if (is_costume_root && !sc_same(child, worn)) sc_destroy(world, child);
        }
    }
}

static void rescale(sc_world *world, sc_entity entity) {
    sc_costume *costume = sc_get(world, entity, sc_costume);
    float factor = costume->scale / costume->worn_scale;
    sc_scale_family(world, costume->root, sc_splat(factor));
    costume->worn_scale = costume->scale;

    sc_animation *animation = sc_get(world, entity, sc_animation);
    if (animation) animation->staging.scale *= factor;
}

// Follows changes that code has made to `model`, `scale` and `hide`.
void sc_run_costumes(sc_world *world) {
    if (sc_scaled_now(world) == 1) sc_discard_replaced_costumes(world);
    sc_animation_cache *cache = sc_animation_cache_of(world);
    if (!sc_any_changed(sc_storage_of(world, &sc_costume_type), cache->costumes_mark)) return;
    cache->costumes_mark = sc_take_change_mark(world);
    SC_EACH_EVEN_DISABLED(world, entity, &sc_costume_type) {
        const sc_costume *costume = sc_read(world, entity, sc_costume);
        if (!sc_same_name(costume->worn.name, costume->model.name)) {
            dress(world, entity);
        } else if (costume->scale != costume->worn_scale && costume->scale > 0 && costume->worn_scale > 0 &&
                   sc_exists(world, costume->root)) {
            rescale(world, entity);
        }
        if (!sc_same_name(costume->hidden, costume->hide)) hide_parts(world, entity);
    }
}
