// scoria/physics.h
#include "checks.h"

static bool is_not(void *unwanted, const sc_world *world, sc_entity entity) {
    return !same_text(sc_name_of(world, entity), unwanted);
}

static void colliders(void) {
    sc_world *world = LEVEL({.name = "Crate", BOX, .position = {5, 0, 1}});
    sc_entity crate = sc_find(world, "Crate");
    const sc_collider *usual = sc_read(world, crate, sc_collider);
    CHECK(usual->shape == SC_COLLIDER_AUTO && near(usual->friction, 0.6f) && usual->bounce == 0);
    CHECK(usual->layers == 1 && usual->mask == SC_ALL_LAYERS && !usual->mesh.name.hash);

    const sc_collider_shape choices[] = {SC_COLLIDER_MESH,    SC_COLLIDER_BOX,  SC_COLLIDER_SPHERE,
                                         SC_COLLIDER_CAPSULE, SC_COLLIDER_HULL, SC_COLLIDER_NONE};
    const sc_ray down = {{5, 0, 9}, SC_DOWN, 20};
    sc_query_hit hit;
    sc_shape shape;
    for (size_t i = 0; i < SC_COUNT(choices); i++) {
        sc_get(world, crate, sc_collider)->shape = choices[i];
        sc_update_colliders(world);
        bool solid = choices[i] != SC_COLLIDER_NONE;
        CHECK(sc_shape_of(world, crate, &shape) == solid);
        CHECK(sc_raycast(world, down, NULL, &hit) && near(hit.point.z, solid ? 1.5f : 0));
    }

    sc_collider *collider = sc_get(world, crate, sc_collider);
    collider->shape = SC_COLLIDER_BOX;
    collider->center = SC_UP;
    collider->half_size = sc_splat(1);
    sc_update_colliders(world);
    CHECK(sc_raycast(world, down, NULL, &hit) && near(hit.distance, 6) && at(hit.normal, 0, 0, 1));
    CHECK(sc_same(hit.entity, crate) && sc_same(hit.owner, crate));
    CHECK(sc_raycast(world, down, &(sc_query_filter){.ignore = crate}, &hit) && near(hit.distance, 9));
    CHECK(sc_raycast(world, down, &(sc_query_filter){.accept = is_not, .context = "Crate"}, &hit) &&
          near(hit.distance, 9));
    CHECK(!sc_raycast(world, down, &(sc_query_filter){.mask = 2}, NULL));
    shape = sc_sphere_shape(down.origin, 1);
    CHECK(sc_sweep(world, &shape, SC_DOWN, 20, NULL, &hit) && within(hit.distance, 5, 0.01f));
    close_level(world);
}

static void roles(void) {
    sc_world *world = LEVEL({.name = "Player", WITH({"player", "true"})},
                            {.name = "Lift", BOX, .position = {2, 0, 1}, WITH({"mover", "true"})},
                            {.name = "Crate", BOX, .position = {4, 0, 1}, WITH({"body", "true"})},
                            {.name = "Zone", WITH({"trigger", "true"})});
    const sc_role all[] = {SC_ROLE_STATIC, SC_ROLE_CHARACTER, SC_ROLE_MOVER, SC_ROLE_BODY, SC_ROLE_TRIGGER};
    const char *const names[] = {"Floor", "Player", "Lift", "Crate", "Zone"};
    const sc_shape everywhere = sc_sphere_shape(sc_splat(0), 10);
    sc_query_hit hits[2];
    sc_tick(world);
    for (size_t i = 0; i < SC_COUNT(all); i++) {
        CHECK(sc_overlap(world, &everywhere, &(sc_query_filter){.roles = all[i]}, hits, 2) == 1);
        CHECK(same_text(sc_name_of(world, hits[0].entity), names[i]));
    }
    CHECK(sc_overlap(world, &everywhere, &(sc_query_filter){.roles = SC_ROLES_SOLID}, hits, 2) == 4);
    close_level(world);
}

static void bodies(void) {
    sc_world *world = LEVEL(
        {.name = "Crate", BOX, .position = {5, 0, 3}, WITH({"body.density", "2"}, {"body.gravity", "0"})});
    sc_entity crate = sc_find(world, "Crate");
    const sc_body *body = sc_read(world, crate, sc_body);
    CHECK(body->mass == 0 && body->density == 2 && body->drag == 0 && body->spin_drag == 0 &&
          body->can_sleep);
    CHECK(!body->lock_x && !body->lock_y && !body->lock_z && !body->lock_spin_x && !body->lock_spin_y &&
          !body->lock_spin_z);
    CHECK(near(sc_body_mass(world, crate), 2) && at(sc_body_center(world, crate), 5, 0, 3) &&
          near(sc_gravity(world), 9.81f));

    sc_apply_impulse(world, crate, sc_v3(0, 2, 0), sc_body_center(world, crate));
    CHECK(at(body->velocity, 0, 1, 0) && at(body->spin, 0, 0, 0) &&
          at(sc_body_velocity_at(world, crate, SC_UP), 0, 1, 0));
    sc_apply_force(world, crate, sc_v3(0, -2 * SC_TICKS_PER_SECOND, 0), sc_body_center(world, crate));
    CHECK(body->force.y < 0 && at(body->torque, 0, 0, 0));
    sc_tick(world);
    CHECK(at(body->velocity, 0, 0, 0) && at(body->force, 0, 0, 0) && body->hit_layers == SC_ALL_LAYERS);

    sc_get(world, crate, sc_body)->gravity = 1;
    sc_hit hit = AWAIT(world, sc_hit);
    CHECK((sc_same(hit.entity, crate) || sc_same(hit.other, crate)) && within(hit.speed, 7, 0.5f));
    CHECK(within(hit.point.z, 0, 0.2f) && near(hit.normal.z, sc_same(hit.entity, crate) ? -1 : 1));
    run(world, 300);
    CHECK(body->asleep && about(position_of(world, crate), 5, 0, 0.5f));

    sc_teleport(world, crate, (sc_pose){{100, 0, 0}, SC_NO_ROTATION});
    CHECK(sc_same(AWAIT(world, sc_fall).entity, crate));
    sc_tick(world);
    CHECK(!sc_exists(world, crate));
    close_level(world);
}

static void check_usual(const sc_character *usual) {
    CHECK(near(usual->radius, 0.4f) && near(usual->height, 1.8f) && near(usual->step, 0.35f) &&
          usual->slope == 45);
    CHECK(usual->speed == 5 && near(usual->jump, 1.1f) && near(usual->response, 0.1f) &&
          usual->air_control == 0.5f);
    CHECK(near(usual->coyote_time, 0.1f) && near(usual->jump_buffer, 0.1f) && usual->gravity == 1 &&
          usual->mass == 80);
    CHECK(usual->layers == 1 && usual->mask == SC_ALL_LAYERS && !usual->steered && !usual->ignores_commands);
}

static void characters(void) {
    sc_world *world = LEVEL({.name = "Player", .position = {9, 9, 0}, WITH({"player", "true"})},
                            {.name = "Guard", BOX, .position = {0, 0, 0.5f}},
                            {.name = "Wall", BOX, .position = {0, 3.5f, 1}, .scale = {8, 1, 4}});
    sc_entity guard = sc_find(world, "Guard"), floor = sc_find(world, "Floor");
    const sc_character *character = sc_make_character(world, guard);
    check_usual(character);
    CHECK(at(position_of(world, guard), 0, 0, 0) && at(sc_eye_of(world, guard), 0, 0, 1.6f));

    sc_get(world, guard, sc_character)->wish = sc_v3(0, 2, 0);
    run(world, 30);
    CHECK(about(character->velocity, 0, 2, 0) && character->grounded && sc_same(character->ground, floor));
    run(world, 90);
    CHECK(about(position_of(world, guard), 0, 2.6f, 0) && sc_same(character->wall, sc_find(world, "Wall")));
    CHECK(about(character->wall_normal, 0, -1, 0) && about(character->ground_normal, 0, 0, 1) &&
          !sc_exists(world, character->ceiling));

    sc_get(world, guard, sc_character)->wish = sc_splat(0);
    sc_get(world, guard, sc_character)->wants_jump = true;
    CHECK(sc_same(AWAIT(world, sc_jump).entity, guard));
    sc_land land = AWAIT(world, sc_land);
    CHECK(sc_same(land.entity, guard) && sc_same(land.other, floor) && within(land.speed, 4.6f, 0.4f));
    CHECK(character->landing_speed == land.speed);

    sc_push_character(world, guard, sc_v3(0, -5, 0));
    CHECK(character->push.y < 0);
    run(world, 120);
    CHECK(within(position_of(world, guard).y, 1.6f, 0.3f));
    close_level(world);
}

static void movers(void) {
    sc_world *world = LEVEL({.name = "Player", .position = {9, 9, 0}, WITH({"player", "true"})},
                            {.name = "Press", BOX, .position = {0, 0, 3.5f}});
    sc_entity press = sc_find(world, "Press"), player = sc_find_player(world, 1);
    sc_mover *mover = sc_add(world, press, sc_mover);
    CHECK(!mover->waits_for_bodies);
    CHECK(mover->turn == 0 && mover->spin == 0 && !mover->loop && !sc_exists(world, mover->curve));
    mover->offset = sc_v3(0, 0, -3);
    mover->seconds = 0.5f;

    sc_open_mover(world, press);
    CHECK(sc_same(AWAIT(world, sc_opened).entity, press) && mover->open && mover->progress == 1);
    CHECK(at(position_of(world, press), 0, 0, 0.5f));
    sc_close_mover(world, press);
    CHECK(sc_same(AWAIT(world, sc_closed).entity, press) && at(position_of(world, press), 0, 0, 3.5f));

    sc_teleport(world, player, SC_NO_POSE);
    sc_toggle_mover(world, press);
    sc_crush crush = AWAIT(world, sc_crush);
    CHECK(sc_same(crush.entity, press) && sc_same(crush.other, player) && mover->blocked);
    close_level(world);
}

static void triggers(void) {
    sc_world *world =
        LEVEL({.name = "Player", WITH({"player", "true"})}, {.name = "Zone", BOX, .position = {0, 3, 0.5f}});
    sc_entity zone = sc_find(world, "Zone"), player = sc_find_player(world, 1), inside;
    sc_trigger *trigger = sc_make_trigger(world, zone);
    trigger->by = sc_intern(world, "Play*");
    sc_set_command(world, 1, (sc_command){.move = {0, 1}});

    sc_enter enter = AWAIT(world, sc_enter);
    sc_occupied occupied = SENT(world, sc_occupied);
    CHECK(sc_same(enter.entity, zone) && sc_same(enter.other, player) && sc_same(occupied.other, player));
    CHECK(sc_trigger_occupants(world, zone, &inside, 1) == 1 && sc_same(inside, player));
    sc_leave leave = AWAIT(world, sc_leave);
    CHECK(sc_same(leave.other, player) && sc_same(SENT(world, sc_empty).entity, zone));
    close_level(world);
}

void use_physics(void) {
    colliders();
    roles();
    bodies();
    characters();
    movers();
    triggers();
}
