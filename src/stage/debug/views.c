// The debug overlays: colliders, wireframes, contacts, joints, triggers, wiring and the navmesh.
#include "stage/debug/views.h"

#include "nav/nav.h"
#include "physics/joints/joints.h"
#include "stage/debug/outline.h"
#include "stage/subsystem.h"
#include "world/probe.h"

#include <scoria/gameplay.h>
#include <scoria/internal/links.h>
#include <scoria/level.h>
#include <scoria/nav.h>

#include <stdio.h>

static const float REACH = 25; // m: farther than this, lines only make a haze

static const sc_color GREEN = {0.05f, 1, 0.15f, 1}, BLUE = {0.05f, 0.35f, 1, 1}, CYAN = {0, 0.9f, 1, 1};
static const sc_color YELLOW = {1, 0.85f, 0, 1}, ORANGE = {1, 0.25f, 0, 1}, RED = {1, 0.02f, 0.02f, 1};
static const sc_color PINK = {1, 0.1f, 0.8f, 1}, WHITE = {1, 1, 1, 1};

static sc_debug_pen pen_for(sc_stage *stage, sc_color color, bool on_top) {
    const sc_world *world = sc_stage_world(stage);
    sc_vec3 center = sc_pose_of(world, sc_find_player(world, sc_first_local_player(stage))).position;
    return (sc_debug_pen){stage, color, on_top, sc_bounds_around(center, sc_splat(REACH))};
}

static bool is_near(const sc_debug_pen *pen, sc_vec3 point) {
    return sc_bounds_contain(pen->near, (sc_bounds){point, point});
}

// Lines round the camera itself would only cross the picture.
static bool holds_the_camera(const sc_stage *stage, sc_entity entity) {
    uint32_t count;
    const sc_view *views = sc_stage_views(stage, &count);
    return count > 0 && sc_same(views[0].hidden, entity);
}

static void visit_solids(sc_debug_pen *pen, uint32_t roles, sc_proxy_visitor *visit) {
    sc_broad_phase_query(sc_physics_scene_of(sc_stage_world(pen->stage)), pen->near, roles, SC_ALL_LAYERS,
                         visit, pen);
}

// ---- Colliders and wireframes

static bool outline_solid(void *context, const sc_proxy *solid) {
    sc_debug_pen *pen = context;
    const sc_body *body = sc_read(sc_stage_world(pen->stage), solid->owner, sc_body);
    pen->color = solid->role == SC_ROLE_STATIC ? GREEN : solid->role == SC_ROLE_MOVER ? CYAN : YELLOW;
    if (body) pen->color = body->asleep ? BLUE : ORANGE;
    if (!holds_the_camera(pen->stage, solid->entity)) sc_debug_pen_shape(pen, &solid->shape);
    return true;
}

void sc_debug_draw_colliders(sc_stage *stage) {
    sc_debug_pen pen = pen_for(stage, GREEN, false);
    visit_solids(&pen, SC_ROLES_SOLID, outline_solid);
}

static void outline_mesh(const sc_debug_pen *pen, const sc_mesh *mesh, sc_affine placement) {
    if (!sc_bounds_overlap(pen->near, sc_bounds_placed(mesh->bounds, placement))) return;
    for (size_t first = 0; first < 3 * (size_t)mesh->triangle_count; first += 3) {
        sc_vec3 corners[3];
        sc_bounds bounds = SC_NO_BOUNDS;
        for (size_t i = 0; i < 3; i++) {
            corners[i] = sc_affine_apply(placement, mesh->positions[mesh->indices[first + i]]);
            bounds = sc_bounds_with(bounds, corners[i]);
        }
        if (sc_bounds_overlap(pen->near, bounds)) sc_debug_pen_loop(pen, corners, 3);
    }
}

void sc_debug_draw_wireframes(sc_stage *stage) {
    const sc_world *world = sc_stage_world(stage);
    const sc_debug_pen pen = pen_for(stage, WHITE, false);
    SC_EACH(world, entity, &sc_appearance_type, &sc_transform_type) {
        const sc_appearance *appearance = sc_read(world, entity, sc_appearance);
        const sc_mesh *mesh = sc_library_mesh(sc_world_library(world), appearance->mesh);
        if (!mesh || appearance->hidden || !sc_is_shown(stage, entity) || holds_the_camera(stage, entity))
            continue;
        sc_affine placement =
            sc_affine_from(sc_shown_pose(stage, entity), sc_read(world, entity, sc_transform)->scale);
        placement.position = sc_to_world(sc_shown_pose(stage, entity), appearance->offset);
        outline_mesh(&pen, mesh, placement);
    }
}

// ---- Contacts, ground and rays

static void show_ground_contact(sc_debug_pen *pen, const sc_character *character, sc_vec3 feet) {
    pen->color = character->grounded ? GREEN : RED;
    sc_debug_pen_circle(pen, feet, SC_UP, character->radius);
    if (character->grounded) sc_debug_pen_arrow(pen, feet, sc_along(feet, character->ground_normal, 0.6f));
    pen->color = CYAN;
    sc_debug_pen_arrow(pen, feet, sc_along(feet, character->velocity, 0.25f));
    if (!character->wall.generation) return;
    pen->color = ORANGE;
    sc_vec3 touch = sc_along(sc_along(feet, SC_UP, sc_character_height(character) / 2),
                             character->wall_normal, -character->radius);
    sc_debug_pen_arrow(pen, touch, sc_along(touch, character->wall_normal, 0.6f));
}

static bool show_contacts(void *context, const sc_proxy *solid) {
    const float touching = 0.02f; // m
    sc_debug_pen *pen = context;
    const sc_world *world = sc_stage_world(pen->stage);
    const sc_character *character = sc_read(world, solid->entity, sc_character);
    if (character) {
        show_ground_contact(pen, character, sc_pose_of(world, solid->entity).position);
        return true;
    }
    sc_shape grown = solid->shape;
    grown.radius += touching;
    sc_query_hit hits[16];
    uint32_t count =
        sc_overlap(world, &grown, &(sc_query_filter){.ignore = solid->owner}, hits, SC_COUNT(hits));
    pen->color = YELLOW;
    for (uint32_t i = 0; i < SC_MIN(count, SC_COUNT(hits)); i++) {
        sc_debug_pen_arrow(pen, hits[i].point, sc_along(hits[i].point, hits[i].normal, 0.4f));
    }
    return true;
}

void sc_debug_draw_contacts(sc_stage *stage) {
    sc_debug_pen pen = pen_for(stage, YELLOW, true);
    visit_solids(&pen, SC_ROLE_BODY | SC_ROLE_CHARACTER, show_contacts);
}

void sc_debug_draw_lines(sc_stage *stage) {
    const sc_probe *probe = sc_probe_of(sc_stage_world(stage));
    uint32_t count = probe ? probe->line_count : 0;
    for (uint32_t i = 0; i < SC_MIN(count, SC_MOST_DEBUG_LINES); i++) {
        sc_paint_line(stage, probe->lines[i].from, probe->lines[i].to, probe->lines[i].color, true);
    }
}

// ---- Joints

static const float JOINT_SIZE = 0.25f; // m

// The range of a turn about the frame's Z: a full circle, or a sector between the limits.
static void outline_sweep(const sc_debug_pen *pen, sc_pose frame, float min, float max) {
    enum { STEPS = 16 };
    if (max - min >= 360) {
        sc_debug_pen_circle(pen, frame.position, sc_rotate(frame.rotation, SC_UP), JOINT_SIZE);
        return;
    }
    sc_vec3 corners[STEPS + 2] = {frame.position};
    for (int i = 0; i <= STEPS; i++) {
        float angle = sc_radians(sc_lerp(min, max, (float)i / STEPS));
        corners[i + 1] = sc_to_world(frame, sc_scaled(sc_v3(sc_cos(angle), sc_sin(angle), 0), JOINT_SIZE));
    }
    sc_debug_pen_loop(pen, corners, SC_COUNT(corners));
}

static void outline_cone(const sc_debug_pen *pen, sc_pose frame, float degrees) {
    float radius = JOINT_SIZE * sc_sin(sc_radians(degrees)),
          height = JOINT_SIZE * sc_cos(sc_radians(degrees));
    sc_debug_pen_circle(pen, sc_to_world(frame, sc_v3(0, 0, height)), sc_rotate(frame.rotation, SC_UP),
                        radius);
    const sc_vec3 rim[] = {
        {radius, 0, height}, {-radius, 0, height}, {0, radius, height}, {0, -radius, height}};
    for (size_t i = 0; i < SC_COUNT(rim); i++)
        sc_debug_pen_line(pen, frame.position, sc_to_world(frame, rim[i]));
}

// What the joint allows, in b's frame.
static void outline_freedom(const sc_debug_pen *pen, const sc_joint *joint, sc_pose frame) {
    const float longest = 2; // m of a slider with no limit
    bool has_limit = joint->max - joint->min < 2 * SC_NO_LIMIT;
    if (joint->kind == SC_JOINT_HINGE || (joint->kind == SC_JOINT_BALL && has_limit))
        outline_sweep(pen, frame, joint->min, joint->max);
    if (joint->kind == SC_JOINT_BALL && joint->cone < 180) outline_cone(pen, frame, joint->cone);
    if (joint->kind == SC_JOINT_SLIDER)
        sc_debug_pen_arrow(pen,
                           sc_to_world(frame, sc_v3(0, 0, joint->min > -SC_NO_LIMIT ? joint->min : -longest)),
                           sc_to_world(frame, sc_v3(0, 0, joint->max < SC_NO_LIMIT ? joint->max : longest)));
    sc_shape mark = sc_sphere_shape(frame.position, JOINT_SIZE / 6);
    sc_debug_pen_shape(pen, &mark);
}

void sc_debug_draw_joints(sc_stage *stage) {
    const sc_world *world = sc_stage_world(stage);
    sc_debug_pen pen = pen_for(stage, CYAN, true);
    SC_EACH(world, entity, &sc_joint_type) {
        const sc_joint *joint = sc_read(world, entity, sc_joint);
        sc_pose a = sc_joint_pivot(world, entity, 0), b = sc_joint_pivot(world, entity, 1);
        if (!is_near(&pen, b.position)) continue;
        bool is_strained = joint->breaks > 0 && sc_length(joint->force) > joint->breaks / 2;
        pen.color = is_strained ? RED : CYAN;
        outline_freedom(&pen, joint, b);
        sc_debug_pen_line(&pen, b.position, a.position);

        pen.color = YELLOW;
        if (joint->kind == SC_JOINT_HINGE || joint->kind == SC_JOINT_BALL) {
            sc_vec3 pointer =
                joint->kind == SC_JOINT_HINGE ? sc_v3(JOINT_SIZE, 0, 0) : sc_v3(0, 0, JOINT_SIZE);
            sc_debug_pen_line(&pen, a.position, sc_to_world(a, pointer));
        }
        pen.color = WHITE;
        if (sc_has(world, joint->a, sc_body))
            sc_debug_pen_line(&pen, a.position, sc_body_center(world, joint->a));
        if (sc_has(world, joint->b, sc_body))
            sc_debug_pen_line(&pen, b.position, sc_body_center(world, joint->b));
    }
}

// ---- Triggers and wiring

static bool outline_trigger(void *context, const sc_proxy *solid) {
    sc_debug_pen *pen = context;
    pen->color = sc_trigger_occupants(sc_stage_world(pen->stage), solid->entity, NULL, 0) ? YELLOW : PINK;
    sc_debug_pen_shape(pen, &solid->shape);
    return true;
}

typedef struct wire {
    sc_debug_pen pen;
    sc_entity sender;
    const sc_link *link;
    uint32_t row; // of its label, below those of the sender's earlier wires
} wire;

static void show_wire(void *context, sc_entity target) {
    const wire *job = context;
    sc_stage *stage = job->pen.stage;
    const sc_world *world = sc_stage_world(stage);
    sc_debug_pen_arrow(&job->pen, sc_pose_of(world, job->sender).position,
                       sc_pose_of(world, target).position);
}

static void label_wire(const wire *job) {
    sc_stage *stage = job->pen.stage;
    const sc_world *world = sc_stage_world(stage);
    const sc_view *view = sc_player_view(stage, sc_first_local_player(stage));
    sc_vec2 pixel;
    if (!view || !sc_project_to_pixel(stage, view, sc_pose_of(world, job->sender).position, &pixel)) return;
    const sc_text_layout_desc layout = {
        .height = 18 * sc_point_size(stage), .color = job->pen.color, .shadow = true};
    char text[128];
    snprintf(text, sizeof text, "%s > %s: %s", sc_text(world, job->link->event),
             sc_text(world, job->link->target.name), sc_text(world, job->link->action));
    pixel.x -= sc_measure_text(stage, &layout, text).x / 2;
    sc_paint_text(stage, &layout, sc_v2(pixel.x, pixel.y + (float)job->row * layout.height), text);
}

void sc_debug_draw_wiring(sc_stage *stage) {
    const sc_world *world = sc_stage_world(stage);
    wire job = {.pen = pen_for(stage, PINK, true)};
    visit_solids(&job.pen, SC_ROLE_TRIGGER, outline_trigger);
    SC_EACH(world, sender, &sc_wiring_type, &sc_transform_type) {
        if (!is_near(&job.pen, sc_pose_of(world, sender).position)) continue;
        const sc_list links = sc_read(world, sender, sc_wiring)->links;
        job.sender = sender;
        for (job.row = 0; job.row < links.count; job.row++) {
            job.link = &sc_list_read(world, links, sc_link)[job.row];
            bool just_fired =
                job.link->last_tick && sc_now(world) - job.link->last_tick < SC_TICKS_PER_SECOND / 2;
            job.pen.color = just_fired ? YELLOW : WHITE;
            sc_visit_targets(world, job.link->target, sender, SC_NO_ENTITY, show_wire, &job);
            label_wire(&job);
        }
    }
}

// ---- Walkable space, routes and attack slots

static void outline_walkable(void *context, const sc_walkable *piece) {
    const float lift = 0.04f; // m, clear of the floor
    sc_debug_pen *pen = context;
    sc_vec3 corners[SC_COUNT(piece->corners)];
    for (size_t i = 0; i < SC_COUNT(corners); i++) corners[i] = sc_along(piece->corners[i], SC_UP, lift);
    pen->color = piece->cost > 1 ? ORANGE : BLUE;
    sc_debug_pen_loop(pen, corners, SC_COUNT(corners));
}

void sc_debug_draw_navmesh(sc_stage *stage) {
    const sc_world *world = sc_stage_world(stage);
    sc_debug_pen pen = pen_for(stage, BLUE, false);
    sc_visit_navmesh(world, sc_read(world, sc_find_player(world, sc_first_local_player(stage)), sc_character),
                     pen.near, outline_walkable, &pen);

    pen.on_top = true;
    SC_EACH(world, entity, &sc_agent_type) {
        const sc_agent_route *route = &sc_read(world, entity, sc_agent)->route;
        sc_vec3 from = sc_shown_pose(stage, entity).position, slot;
        if (!is_near(&pen, from)) continue;
        pen.color = route->reaches ? GREEN : RED;
        for (uint32_t i = route->next; i < route->count; from = route->corners[i++])
            sc_debug_pen_arrow(&pen, from, route->corners[i]);
        pen.color = PINK;
        if (sc_slot_position(world, entity, &slot)) sc_debug_pen_circle(&pen, slot, SC_UP, 0.3f);
    }
}
