// Instantiates a model: an entity for each node, with its transform, mesh, lamp and custom properties.
#include "level/objects.h"

#include "base/bytes.h"
#include "base/text.h"
#include "level/properties.h"
#include "level/value.h"

#include <scoria/internal/camera.h>

enum { LONGEST_PATH = 256 }; // bytes; a longer one is carried on by its hash, so that depth costs no more

// What the loader knows about each node.
typedef struct object {
    sc_entity entity;
    uint32_t child_count;
    bool bare_joint;
    bool has_copied_child; // a child's name is also found elsewhere
} object;

typedef struct instancer {
    sc_world *world;
    sc_asset asset;
    const sc_model *model;
    sc_entity root;
    object *objects; // one for each node
    sc_map path_uses;
    sc_bytes path;
} instancer;

static object *object_of(const instancer *job, const sc_node *node) {
    return &job->objects[node - job->model->nodes];
}

static const sc_node *node_of(const instancer *job, sc_entity entity) {
    return &job->model->nodes[sc_read(job->world, entity, sc_source)->node];
}

static void find_bare_joints(instancer *job) {
    const sc_model *model = job->model;
    for (uint32_t skin = 0; skin < model->skin_count; skin++) {
        for (uint32_t i = 0; i < model->skins[skin].joint_count; i++)
            job->objects[model->skins[skin].joints[i]].bare_joint = true;
    }
    for (uint32_t i = model->node_count; i-- > 0;) {
        const sc_node *node = &model->nodes[i];
        if (node->mesh.name.hash || node->model.name.hash || node->lamp || node->properties)
            job->objects[i].bare_joint = false;
        if (node->parent && !job->objects[i].bare_joint) object_of(job, node->parent)->bare_joint = false;
    }
}

// Names in Blender are unique, so two objects with one name are copies from a collection.
static void count_children_and_copies(instancer *job) {
    const sc_node *nodes = job->model->nodes;
    sc_map first_uses = {0};
    for (uint32_t i = 0; i < job->model->node_count; i++) {
        if (!nodes[i].parent || job->objects[i].bare_joint) continue;
        if (!sc_property_text(nodes[i].properties, SC_NOTE_CHILD))
            object_of(job, nodes[i].parent)->child_count++;
    }
    for (uint32_t i = 0; i < job->model->node_count; i++) {
        uint64_t name = sc_name_for(nodes[i].name).hash;
        uint32_t first = sc_map_get(&first_uses, name);
        if (first == SC_ABSENT) {
            sc_map_set(&first_uses, name, i);
        } else if (*nodes[i].name && nodes[i].parent != nodes[first].parent) {
            if (nodes[i].parent) object_of(job, nodes[i].parent)->has_copied_child = true;
            if (nodes[first].parent) object_of(job, nodes[first].parent)->has_copied_child = true;
        }
    }
    sc_map_release(&first_uses);
}

// The path that identifies an object in saves: "Room/Door", or "Room/Door~2" for the second of that name.
static sc_name unique_path(instancer *job, sc_entity parent, const char *name) {
    job->path.count = 0;
    if (parent.generation) {
        sc_name above = sc_read(job->world, parent, sc_label)->path;
        const char *text = sc_text(job->world, above);
        if (strlen(text) > LONGEST_PATH)
            sc_bytes_print(&job->path, "%016llx/", (unsigned long long)above.hash);
        else
            sc_bytes_print(&job->path, "%s/", text);
    }
    sc_bytes_print(&job->path, "%s", *name ? name : "~");
    for (;;) {
        uint64_t hash = sc_name_for((const char *)job->path.items).hash;
        uint32_t uses = sc_map_get(&job->path_uses, hash);
        sc_map_set(&job->path_uses, hash, uses == SC_ABSENT ? 1 : uses + 1);
        if (uses == SC_ABSENT) return sc_intern(job->world, (const char *)job->path.items);
        sc_bytes_print(&job->path, "~%u", uses + 1);
    }
}

static void add_light(sc_world *world, sc_entity entity, const sc_lamp *lamp) {
    sc_light *light = sc_add(world, entity, sc_light);
    light->kind = lamp->kind;
    light->color = lamp->color;
    light->intensity = lamp->intensity;
    light->range = lamp->range;
    light->inner_angle = lamp->inner_angle;
    light->outer_angle = lamp->outer_angle;
}

static sc_vec3 scale_of(const sc_node *node) {
    const char *noted = sc_property_text(node->properties, SC_NOTE_SIZE);
    double size;
    if (!noted || !sc_parse_number(noted, &size)) return node->placed.scale;
    return sc_scaled(node->placed.scale, (float)size);
}

static sc_entity make_entity(instancer *job, const sc_node *node) {
    sc_world *world = job->world;
    sc_entity parent = node->parent ? object_of(job, node->parent)->entity : job->root;
    sc_pose pose = node->placed.pose;
    if (job->root.generation) pose = sc_pose_to_world(sc_pose_of(world, job->root), pose);

    sc_entity entity = sc_spawn_at(world, pose.position);
    sc_transform *transform = sc_get(world, entity, sc_transform);
    transform->rotation = pose.rotation;
    transform->scale = scale_of(node);
    sc_set_name(world, entity, node->name);
    if (!job->root.generation) {
        sc_name path = unique_path(job, parent, node->name);
        sc_add(world, entity, sc_label)->path = path;
    }
    *sc_add(world, entity, sc_source) =
        (sc_source){job->asset, (uint32_t)(node - job->model->nodes), job->root};
    if (parent.generation) sc_attach(world, entity, parent);
    if (node->placed.mesh.name.hash) sc_add(world, entity, sc_appearance)->mesh = node->placed.mesh;
    if (node->lamp) add_light(world, entity, node->lamp);
    return entity;
}

static bool is_prefab(sc_setter *setter, const sc_property *property) {
    for (; property && property->key; property++) {
        bool on;
        if (sc_keys_read(&setter->keys, property->key).kind == SC_KEY_PREFAB)
            return sc_parse_bool(sc_trimmed(&setter->texts, property->text), &on) && on;
    }
    return false;
}

// Hands what is parented to a wrapper over to the object that it stands for, so that they move together.
static void adopt_children(const instancer *job, sc_entity wrapper, sc_entity inside) {
    sc_entity child = sc_first_child(job->world, wrapper);
    while (child.generation) {
        sc_entity next = sc_next_sibling(job->world, child);
        if (!sc_same(child, inside)) sc_attach(job->world, child, inside);
        child = next;
    }
}

// Where the add-on has not said which empties are instances, those that hold copies are taken to be.
static void mark_instance(const instancer *job, sc_setter *setter, const sc_node *node) {
    const object *self = object_of(job, node);
    bool noted = sc_property_text(node->properties, SC_NOTE_INSTANCE);
    bool likely = self->has_copied_child && !node->mesh.name.hash &&
                  !sc_property_text(job->model->properties, SC_NOTE_EXPORTED);
    bool prefab = is_prefab(setter, node->properties);
    if (noted || likely || prefab || node->model.name.hash)
        sc_add_type(job->world, self->entity, &sc_instance_type);
    if (!noted || self->child_count != 1) return;

    sc_entity inside = sc_first_child(job->world, self->entity);
    while (sc_is_outside_collection(job->world, inside)) inside = sc_next_sibling(job->world, inside);
    if (!sc_carries_components(setter, node_of(job, inside)->properties)) return;
    adopt_children(job, self->entity, inside);
    sc_add_type(job->world, self->entity, &sc_wrapper_type);
    if (prefab) sc_add_type(job->world, inside, &sc_instance_type); // since it will be copied alone
}

// An object that is disabled in renders, such as a boolean cutter, loses its mesh and lamp. If it has
// components, as an invisible wall does, it is only hidden.
static void hide_helper(sc_setter *setter, sc_entity entity, const sc_node *node) {
    if (!sc_carries_components(setter, node->properties)) {
        sc_remove(setter->world, entity, sc_appearance);
        sc_remove(setter->world, entity, sc_light);
        return;
    }
    sc_appearance *appearance = sc_get(setter->world, entity, sc_appearance);
    if (appearance && !sc_has(setter->world, entity, sc_visible)) appearance->hidden = true;
}

// Applies the children's properties first, since an instance overrides what is in it.
static bool apply_family(const instancer *job, sc_setter *setter, sc_entity entity, sc_error *error) {
    SC_CHILDREN(job->world, child, entity) {
        bool of_inner_model = sc_same(sc_read(job->world, child, sc_source)->root, entity);
        if (!of_inner_model && !apply_family(job, setter, child, error)) return false;
    }
    const sc_node *node = node_of(job, entity);
    if (!sc_apply_properties(setter, entity, node->properties, error)) return false;
    if (sc_property_text(node->properties, SC_NOTE_HELPER)) hide_helper(setter, entity, node);
    const char *difference = sc_property_text(node->properties, SC_NOTE_DIFFERS);
    if (difference && !job->root.generation)
        sc_warn_about(job->world, entity, "export", NULL, "%s", difference);
    return true;
}

static bool apply_all_properties(const instancer *job, sc_error *error) {
    const sc_model *model = job->model;
    sc_setter setter = {
        .world = job->world,
        .file = sc_text(job->world, job->asset.name),
        .keys.world = job->world,
        .finder = sc_finder_create(job->world),
    };
    for (uint32_t i = 0; i < model->node_count; i++) {
        if (!job->objects[i].bare_joint) mark_instance(job, &setter, &model->nodes[i]);
    }
    bool applied =
        job->root.generation || sc_apply_properties(&setter, SC_WORLD_ENTITY, model->properties, error);
    for (uint32_t i = 0; applied && i < model->node_count; i++) {
        if (model->nodes[i].parent || job->objects[i].bare_joint) continue;
        applied = apply_family(job, &setter, job->objects[i].entity, error);
    }
    sc_setter_release(&setter);
    return applied;
}

static bool make_inner_models(const instancer *job, sc_entity_list *made, sc_error *error) {
    for (uint32_t i = 0; i < job->model->node_count; i++) {
        sc_asset inner = job->model->nodes[i].model;
        if (inner.name.hash && !sc_make_objects(job->world, inner, job->objects[i].entity, made, error))
            return sc_fail_in(error, "%s", sc_text(job->world, inner.name));
    }
    return true;
}

bool sc_make_objects(sc_world *world, sc_asset model, sc_entity root, sc_entity_list *made, sc_error *error) {
    instancer job = {.world = world, .asset = model, .root = root};
    job.model = sc_library_model(sc_world_library(world), model);
    job.objects = SC_NEW(object, job.model->node_count);
    find_bare_joints(&job);
    count_children_and_copies(&job);

    for (uint32_t i = 0; i < job.model->node_count; i++) {
        if (job.objects[i].bare_joint) continue;
        job.objects[i].entity = make_entity(&job, &job.model->nodes[i]);
        SC_PUSH(*made, job.objects[i].entity);
    }
    bool applied = make_inner_models(&job, made, error) && apply_all_properties(&job, error);

    free(job.objects);
    sc_map_release(&job.path_uses);
    SC_RELEASE(job.path);
    return applied;
}

bool sc_was_camera(const sc_world *world, sc_entity entity, float *fov) {
    const sc_source *source = sc_read(world, entity, sc_source);
    const sc_model *model = source ? sc_library_model(sc_world_library(world), source->model) : NULL;
    if (!model || source->node >= model->node_count) return false;
    const char *noted = sc_property_text(model->nodes[source->node].properties, SC_NOTE_CAMERA);
    double degrees;
    if (!noted || !sc_parse_number(noted, &degrees)) return false;
    *fov = (float)degrees;
    return true;
}
