// Finds a skeleton's legs, pelvis, spine and head from where its vertices lie at rest: a leg is a chain of
// bones that reaches the ground to one side, and the pelvis is where the legs meet.
#include "animation/rig.h"

// Shares of the rig's height.
#define SOLE_HEIGHT 0.05f // what is lower than this touches the ground
#define FOOT_HEIGHT 0.15f // a chain that forks lower than this has toes, and is still one leg
#define OFF_CENTRE 0.015f // a tail or a cloak that trails on the ground is nearer than this to the middle

// ---- Vertices

static uint32_t strongest_joint(const sc_influence *influence) {
    uint32_t strongest = 0;
    for (uint32_t i = 1; i < 4; i++) {
        if (influence->weights[i] > influence->weights[strongest]) strongest = i;
    }
    return influence->joints[strongest];
}

static void add_vertices(sc_rig_vertices *vertices, const sc_rig *rig, uint32_t slot, bool skinned) {
    const sc_node *node = sc_rig_node_at(rig, slot);
    const sc_mesh *mesh = sc_library_mesh(rig->library, node->mesh);
    if (!mesh || skinned != (node->skin && mesh->influences)) return;
    for (uint32_t i = 0; i < mesh->vertex_count; i++) {
        sc_rig_vertex vertex = {mesh->positions[i], slot};
        if (skinned) {
            uint32_t joint = strongest_joint(&mesh->influences[i]);
            if (joint >= node->skin->joint_count) continue;
            vertex.position = sc_affine_apply(node->skin->inverse_binds[joint], vertex.position);
            vertex.slot = sc_map_get(&rig->slots, node->skin->joints[joint]);
            if (vertex.slot == SC_ABSENT) continue;
        }
        vertex.position = sc_affine_apply(sc_rig_node_at(rig, vertex.slot)->placement, vertex.position);
        SC_PUSH(*vertices, vertex);
    }
}

sc_rig_vertices sc_rig_body_vertices(const sc_rig *rig) {
    sc_rig_vertices vertices = {0};
    for (uint32_t slot = 0; slot < rig->nodes.count; slot++) add_vertices(&vertices, rig, slot, true);
    if (vertices.count) return vertices;
    for (uint32_t slot = 0; slot < rig->nodes.count; slot++) add_vertices(&vertices, rig, slot, false);
    return vertices;
}

// ---- Bones

typedef struct bone {
    sc_bounds own, all; // of its vertices, and with those of its descendants
    uint32_t branches;  // children that have vertices in or below them
    bool above_sole;    // a descendant touches the ground
} bone;

typedef struct skeleton {
    const sc_rig *rig;
    sc_anatomy *anatomy;
    bone *bones;
    sc_bounds bounds;
} skeleton;

static uint32_t parent_of(const skeleton *body, uint32_t slot) { return body->rig->nodes.items[slot].parent; }

static sc_vec3 joint_of(const skeleton *body, uint32_t slot) {
    return sc_rig_node_at(body->rig, slot)->placement.position;
}

static bool is_below(const skeleton *body, float z, float share) {
    return z < body->bounds.min.z + share * body->anatomy->height;
}

static void measure(skeleton *body) {
    uint32_t count = body->rig->nodes.count;
    for (uint32_t slot = 0; slot < count; slot++)
        body->bones[slot].own = body->bones[slot].all = SC_NO_BOUNDS;
    sc_rig_vertices vertices = sc_rig_body_vertices(body->rig);
    SC_ITEMS(vertex, vertices) {
        bone *owner = &body->bones[vertex->slot];
        owner->all = owner->own = sc_bounds_with(owner->own, vertex->position);
        body->bounds = sc_bounds_with(body->bounds, vertex->position);
    }
    body->anatomy->height = vertices.count ? body->bounds.max.z - body->bounds.min.z : 0;
    SC_RELEASE(vertices);

    for (uint32_t slot = count; slot-- > 0;) {
        const bone *child = &body->bones[slot];
        if (parent_of(body, slot) == SC_ABSENT || sc_bounds_are_empty(child->all)) continue;
        bone *parent = &body->bones[parent_of(body, slot)];
        parent->all = sc_bounds_union(parent->all, child->all);
        parent->branches++;
        parent->above_sole |= is_below(body, child->all.min.z, SOLE_HEIGHT);
    }
}

static uint32_t common_ancestor(const skeleton *body, uint32_t a, uint32_t b) {
    while (a != SC_ABSENT && !sc_rig_is_within(body->rig, b, a)) a = parent_of(body, a);
    return a;
}

// ---- Legs

static float leftness_of(const skeleton *body, uint32_t slot) {
    return sc_dot(sc_minus(sc_bounds_center(body->bones[slot].own), sc_bounds_center(body->bounds)),
                  body->anatomy->left);
}

// Whether the bone's parent is part of the same leg.
static bool continues_leg(const skeleton *body, uint32_t slot) {
    if (parent_of(body, slot) == SC_ABSENT) return false;
    const bone *parent = &body->bones[parent_of(body, slot)];
    return parent->branches == 1 || is_below(body, parent->all.max.z, FOOT_HEIGHT);
}

// Of the chain above the tip, the thigh and the shin are the two bones in a row that span the most height.
// Returns the top of the chain.
static uint32_t trace_leg(const skeleton *body, uint32_t tip, sc_leg *leg) {
    *leg = (sc_leg){SC_ABSENT, SC_ABSENT, SC_ABSENT, .tip = tip};
    uint32_t top = tip, below = SC_ABSENT;
    for (float best = 0; continues_leg(body, top); below = top, top = parent_of(body, top)) {
        uint32_t thigh = parent_of(body, top);
        float span = below == SC_ABSENT ? 0 : joint_of(body, thigh).z - joint_of(body, below).z;
        if (span <= best) continue;
        best = span;
        *leg = (sc_leg){thigh, top, below, .tip = tip};
    }
    sc_bounds foot = body->bones[tip].own;
    sc_vec3 sole = sc_bounds_center(foot), forward = body->anatomy->forward;
    sole.z = foot.min.z;
    sc_affine to_tip = sc_affine_inverse(sc_rig_node_at(body->rig, tip)->placement);
    leg->sole = sc_affine_apply(to_tip, sole);
    leg->toe = sc_affine_apply(
        to_tip, sc_along(sole, forward, sc_dot(sc_bounds_half_size(foot), sc_vec3_abs(forward))));
    return top;
}

static void find_legs(const skeleton *body) {
    sc_anatomy *anatomy = body->anatomy;
    uint32_t last_top = SC_ABSENT;
    for (uint32_t slot = 0; slot < body->rig->nodes.count && anatomy->leg_count < SC_MOST_LEGS; slot++) {
        const bone *tip = &body->bones[slot];
        if (tip->above_sole || !is_below(body, tip->own.min.z, SOLE_HEIGHT)) continue;
        sc_leg leg;
        uint32_t top = trace_leg(body, slot, &leg);
        if (top == last_top || sc_abs(leftness_of(body, slot)) < OFF_CENTRE * anatomy->height) continue;

        anatomy->pelvis =
            anatomy->leg_count ? common_ancestor(body, anatomy->pelvis, top) : parent_of(body, top);
        last_top = top;
        uint32_t place = anatomy->leg_count++;
        for (; place > 0 && leftness_of(body, anatomy->legs[place - 1].tip) < leftness_of(body, slot);
             place--)
            anatomy->legs[place] = anatomy->legs[place - 1];
        anatomy->legs[place] = leg;
    }
}

// ---- The trunk

// For a skeleton without legs: the lowest node that all the vertices move with.
static uint32_t find_core(const skeleton *body) {
    uint32_t core = SC_ABSENT;
    bool is_first = true;
    for (uint32_t slot = 0; slot < body->rig->nodes.count; slot++) {
        if (sc_bounds_are_empty(body->bones[slot].own)) continue;
        core = is_first ? slot : common_ancestor(body, core, slot);
        is_first = false;
    }
    return core;
}

// Nearly every rig calls it so. Otherwise it is whichever bone reaches highest.
static uint32_t find_head(const skeleton *body) {
    uint32_t highest = SC_ABSENT;
    for (uint32_t slot = 0; slot < body->rig->nodes.count; slot++) {
        const bone *candidate = &body->bones[slot];
        if (sc_bounds_are_empty(candidate->all)) continue;
        if (sc_matches_any("*head*", sc_rig_node_at(body->rig, slot)->name)) return slot;
        if (candidate->own.max.z == body->bounds.max.z) highest = slot;
    }
    return highest;
}

// The first bone on the way from the pelvis to the head.
static uint32_t find_spine(const skeleton *body) {
    const sc_anatomy *anatomy = body->anatomy;
    uint32_t spine = anatomy->leg_count == 2 ? anatomy->head : SC_ABSENT;
    while (spine != SC_ABSENT && parent_of(body, spine) != anatomy->pelvis) spine = parent_of(body, spine);
    return spine;
}

const sc_anatomy *sc_rig_anatomy(sc_rig *rig) {
    sc_anatomy *anatomy = &rig->anatomy;
    if (anatomy->known) return anatomy;

    // An armature that came through FBX is turned about its X, so that axis is the one to trust.
    sc_vec3 left = {1, 0, 0};
    if (rig->top != SC_WHOLE_MODEL)
        left = sc_flat(sc_rotate(rig->model->nodes[rig->top].placed.pose.rotation, left));
    left = sc_length(left) > 0.1f ? sc_normalized(left) : sc_v3(1, 0, 0);
    *anatomy = (sc_anatomy){.known = true, .forward = sc_cross(left, SC_UP), .left = left};

    skeleton body = {rig, anatomy, SC_NEW(bone, rig->nodes.count), SC_NO_BOUNDS};
    measure(&body);
    find_legs(&body);
    if (anatomy->leg_count < 2) {
        anatomy->leg_count = 0;
        anatomy->pelvis = find_core(&body);
    }
    anatomy->head = find_head(&body);
    anatomy->spine = find_spine(&body);
    free(body.bones);
    return anatomy;
}
