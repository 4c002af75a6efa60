// Costumes: a model that an entity wears, and can swap for another.
#include "gameplay/animation.h"

SC_TYPE(sc_costume, "A model that is drawn in place of its own mesh, and is not solid", //
        SC_PROP(model, "A file beside the level, such as knight.glb"),
        SC_PROP(scale, "How large it is worn", .initial = {1}, .range = {1e-4, 1e4}),
        SC_FIELD(worn, "The model that has been put on"), SC_FIELD(root, "Of that model's objects"));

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

static void put_on(sc_world *world, sc_entity entity, sc_costume *costume) {
    sc_destroy(world, costume->root);
    costume->root = SC_NO_ENTITY;
    costume->worn = costume->model;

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
    } else if (costume->model.name.hash) {
        sc_warn_about(world, entity, "property", NULL, "costume.model: %s", error.message);
    }
}

void sc_wear(sc_world *world, sc_entity entity, sc_asset model) {
    sc_costume *costume = sc_add(world, entity, sc_costume);
    costume->model = model;
    if (!sc_same_name(costume->worn.name, model.name)) put_on(world, entity, costume);
}

// A level's costumes wait for the first tick, since their files are loaded after it. Prefabs are dressed too,
// so that their copies need not be.
void sc_run_costumes(sc_world *world) {
    SC_EACH_EVEN_DISABLED(world, entity, &sc_costume_type) {
        const sc_costume *costume = sc_read(world, entity, sc_costume);
        if (sc_same_name(costume->worn.name, costume->model.name)) continue;
        bool is_first = !costume->worn.name.hash;
        sc_wear(world, entity, costume->model);
        if (is_first && costume->root.generation && sc_has(world, entity, sc_animation))
            sc_check_clips(world, entity);
    }
}
