// scoria/gameplay.h, apart from animation.
#include "checks.h"

#define PLAYER(...) \
    { .name = "Player", .rotation = sc_facing(0), WITH({"player", "true"}, __VA_ARGS__) }

static void health(void) {
    sc_world *world = LEVEL(PLAYER({"team.name", "red"}),
                            {.name = "Ogre",
                             .position = {5, 0, 0},
                             WITH({"health.max", "50"}, {"health.linger", "1"}, {"character", "true"})});
    sc_entity ogre = sc_find(world, "Ogre"), player = sc_find_player(world, 1);
    const sc_health *life = sc_read(world, ogre, sc_health);
    CHECK(life->max == 50 && life->current == 50 && life->started && life->linger == 1 &&
          !life->invulnerable);
    CHECK(life->grace == 0 && life->grace_left == 0 && !life->only.hash);

    sc_add(world, ogre, sc_team)->name = sc_team_of(world, player);
    sc_damage blow = {.entity = ogre,
                      .other = player,
                      .amount = 20,
                      .kind = sc_intern(world, "fire"),
                      .gradual = false,
                      .knockback = {3, 0, 0}};
    CHECK(sc_hurt(world, blow) == 0);
    blow.friendly_fire = true;
    CHECK(sc_hurt(world, blow) == 20 &&
          sc_give_health(world, (sc_heal){.entity = ogre, .other = player, .amount = 99}) == 20);
    CHECK(about(AWAIT(world, sc_damage).position, 5, 0, 0.9f) && SENT(world, sc_heal).amount == 20);

    blow.amount = 99;
    CHECK(sc_hurt(world, blow) == 50 && !sc_is_alive(world, ogre));
    sc_death death = AWAIT(world, sc_death);
    run(world, 10);
    CHECK(sc_same(death.entity, ogre) && sc_same(death.other, player) && life->dead && life->dead_for >= 10);
    run(world, SC_TICKS_PER_SECOND);
    CHECK(!sc_exists(world, ogre));
    close_level(world);
}

static void hazards_and_pickups(void) {
    sc_world *world =
        LEVEL(PLAYER({"health.max", "100"}),
              {.name = "Thorns", .position = {0, 3, 0}, WITH({"trigger", "true"}, {"hazard.damage", "30"})},
              {.name = "Herb", .position = {0, 7, 0}, WITH({"pickup.health", "10"})});
    const sc_hazard *thorns = sc_read(world, sc_find(world, "Thorns"), sc_hazard);
    const sc_pickup *herb = sc_read(world, sc_find(world, "Herb"), sc_pickup);
    CHECK(thorns->damage == 30 && thorns->rate == 0 && thorns->knockback == 0 &&
          sc_name_is(thorns->kind, "hazard"));
    CHECK(herb->health == 10 && herb->ammo == 0 && sc_name_is(herb->weapon, "*"));
    sc_set_command(world, 1, (sc_command){.move = {0, 1}});
    sc_entity collector = AWAIT(world, sc_collect).other;
    CHECK(sc_read(world, collector, sc_health)->current == 80);
    close_level(world);
}

static void attack_with(sc_weapon_kind kind) {
    sc_world *world = LEVEL(
        PLAYER({"weapon.ammo", "2"}),
        {.name = "Dummy", BOX, .position = {0, 1.5f, 1}, .scale = {1, 1, 2}, WITH({"health.max", "50"})},
        {.name = "Dart", WITH({"prefab", "true"}, {"projectile", "true"})});
    sc_entity player = sc_find_player(world, 1), dummy = sc_find(world, "Dummy");
    sc_weapon *weapon = sc_get(world, player, sc_weapon);
    CHECK(weapon->damage == 10 && weapon->knockback == 0 && weapon->range == 0 && weapon->arc == 120 &&
          weapon->spread == 0);
    CHECK(weapon->pellets == 1 && weapon->cooldown == 0.5f && weapon->max_ammo == -1 && weapon->speed == 20);
    CHECK(sc_name_is(weapon->button, "fire") && !weapon->target.hash && !sc_exists(world, weapon->foe));
    weapon->kind = kind;
    weapon->windup = 0.1f;
    weapon->projectile = sc_find(world, "Dart");
    const sc_projectile *dart = sc_read(world, weapon->projectile, sc_projectile);
    CHECK(near(dart->radius, 0.1f) && dart->gravity == 0 && at(dart->velocity, 0, 0, 0) &&
          !sc_exists(world, dart->owner));

    sc_tick(world);
    CHECK(sc_attack(world, player, sc_v3(0, 1, 0)) && !sc_attack(world, player, sc_v3(0, 1, 0)));
    CHECK(weapon->ammo == 1 && weapon->cooldown_left > 0 && weapon->windup_left > 0 &&
          at(weapon->direction, 0, 1, 0));
    sc_fire fire = AWAIT(world, sc_fire);
    CHECK(sc_same(fire.other, player) && fire.origin.z > 0.5f && at(fire.direction, 0, 1, 0));
    CHECK(sc_same(AWAIT(world, sc_hit).entity, dummy) && sc_read(world, dummy, sc_health)->current == 40);
    close_level(world);
}

static void explosions(void) {
    sc_world *world = LEVEL(
        {.name = "Keg", BOX, .position = {9, 9, 0.5f}, WITH({"health.max", "5"}, {"explosive.radius", "2"})});
    sc_entity keg = sc_find(world, "Keg");
    const sc_explosive *powder = sc_read(world, keg, sc_explosive);
    CHECK(powder->radius == 2 && powder->damage == 100 && powder->knockback == 10 && !powder->spent);
    sc_tick(world);
    sc_blast(world, (sc_explode){.position = {8, 9, 0.5f}, .radius = 3, .damage = 50, .knockback = 1});
    CHECK(!sc_is_alive(world, keg) && AWAIT(world, sc_explode).radius == 3);
    close_level(world);
}

static void interaction(void) {
    sc_world *world = LEVEL(PLAYER({"hands.nearest", "true"}),
                            {.name = "Lever",
                             BOX,
                             .position = {0, 1.5f, 1},
                             WITH({"usable.prompt", "Pull"}, {"usable.once", "true"})},
                            {.name = "Key", BOX, .position = {9, 0, 1}, WITH({"item.kind", "key"})},
                            {.name = "Lock", BOX, .position = {-9, 0, 1}, WITH({"socket.takes", "key"})});
    sc_entity player = sc_find_player(world, 1), lever = sc_find(world, "Lever"), key = sc_find(world, "Key"),
              lock = sc_find(world, "Lock");
    const sc_hands *hands = sc_read(world, player, sc_hands);
    const sc_usable *usable = sc_read(world, lever, sc_usable);
    run(world, 10);
    CHECK(hands->reach == 2.5f && hands->nearest && sc_same(hands->focus, lever) && hands->can_use);
    CHECK(sc_name_is(usable->prompt, "Pull") && usable->once && usable->cooldown == 0 &&
          usable->cooldown_left == 0);
    sc_set_control(world, 1, "use", 1);
    CHECK(sc_same(AWAIT(world, sc_use).entity, lever) && usable->locked && !sc_can_use(world, player, lever));

    const sc_item *item = sc_read(world, key, sc_item);
    const sc_socket *socket = sc_read(world, lock, sc_socket);
    CHECK(sc_interact(world, player, key) && sc_same(AWAIT(world, sc_take).entity, key));
    CHECK(sc_same(hands->item, key) && sc_same(item->holder, player) &&
          sc_same_name(item->kind, socket->takes));
    sc_put_down(world, player);
    CHECK(sc_same(AWAIT(world, sc_drop).other, player) && !sc_can_use(world, player, lock));
    CHECK(sc_interact(world, player, key) && sc_interact(world, player, lock));
    CHECK(sc_same(AWAIT(world, sc_fill).item, key) && sc_same(socket->item, key));
    close_level(world);
}

static void logic_and_wiring(void) {
    sc_world *world = LEVEL({.name = "Lock", WITH({"counter.target", "2"})},
                            {.name = "Clock", WITH({"timer.seconds", "0.5"})},
                            {.name = "Spark", WITH({"lifetime.seconds", "1"})});
    sc_entity lock = sc_find(world, "Lock"), clock = sc_find(world, "Clock"), spark = sc_find(world, "Spark");
    const sc_counter *counter = sc_read(world, lock, sc_counter);
    const sc_timer *timer = sc_read(world, clock, sc_timer);
    sc_error error;
    CHECK(sc_wire(world, clock, "timeout", "Lock: add 2", &error) &&
          !sc_wire(world, clock, "timeout", "Lock: add many", &error));
    run(world, 10);
    CHECK(timer->seconds == 0.5f && timer->running && !timer->loop && timer->elapsed == 10);
    CHECK(sc_read(world, spark, sc_lifetime)->elapsed == 10);
    CHECK(sc_same(AWAIT(world, sc_timeout).entity, clock) && sc_now(world) == 30);
    CHECK(counter->start == 0 && counter->count == counter->target);

    sc_counter_add(world, lock, -1, spark);
    CHECK(sc_same(AWAIT(world, sc_short).other, spark));
    sc_act(world, "add", (sc_call){.target = lock, .number = 1}, 1);
    CHECK(sc_same(AWAIT(world, sc_reach).entity, lock) && sc_now(world) >= 90 && !sc_exists(world, spark));

    const char *const actions[] = {"open", "damage", "teleport", "load"};
    const sc_takes takes[] = {SC_TAKES_NOTHING, SC_TAKES_NUMBER, SC_TAKES_OBJECT, SC_TAKES_TEXT};
    for (size_t i = 0; i < SC_COUNT(actions); i++)
        CHECK(sc_find_action(world, actions[i])->takes == takes[i]);
    close_level(world);
}

static void spawners(void) {
    sc_world *world = LEVEL(
        {.name = "Rock", BOX, WITH({"prefab", "true"}, {"body", "true"})},
        {.name = "Vent",
         .position = {5, 0, 3},
         WITH({"spawner.prefab", "Rock"}, {"spawner.force", "4"}, {"spawner.limit", "1"})},
        {.name = "Volcano", WITH({"waves.spawners", "Vent"}, {"waves.count", "1"}, {"waves.interval", "1"})});
    sc_entity vent = sc_find(world, "Vent");
    const sc_spawner *spawner = sc_read(world, vent, sc_spawner);
    const sc_waves *waves = sc_read(world, sc_find(world, "Volcano"), sc_waves);
    CHECK(sc_same(spawner->prefab, sc_find(world, "Rock")) && spawner->force == 4 && spawner->limit == 1 &&
          spawner->pass_scale);
    CHECK(spawner->cone == 0 && spawner->spin == 0 && spawner->vary_speed == 0 && spawner->vary_mass == 0 &&
          spawner->lifetime == 0);
    CHECK(sc_name_is(waves->spawners, "Vent") && waves->interval == 1 && waves->least == 1 &&
          waves->most == 0);
    CHECK(waves->count == 1 && waves->running && waves->elapsed == 0);

    sc_entity rock = sc_spawner_emit(world, vent);
    CHECK(at(sc_read(world, rock, sc_body)->velocity, 0, 0, 4) && spawner->alive.count == 1);
    CHECK(!sc_exists(world, sc_spawner_emit(world, vent)) && sc_same(AWAIT(world, sc_emit).other, rock));
    sc_destroy(world, rock);
    CHECK(AWAIT(world, sc_wave).number == 1 && waves->fired == 1);
    close_level(world);
}

static void encounters(void) {
    sc_world *world = LEVEL({.name = "Dragon", WITH({"health.max", "100"}, {"encounter", "true"})},
                            {.name = "Ground", WITH({"phase.number", "1"})},
                            {.name = "Air", WITH({"phase.number", "2"}, {"phase.health", "0.5"})});
    sc_entity dragon = sc_find(world, "Dragon"), air = sc_find(world, "Air");
    sc_attach(world, sc_find(world, "Ground"), dragon);
    sc_attach(world, air, dragon);
    const sc_encounter *fight = sc_read(world, dragon, sc_encounter);
    const sc_phase *phase = sc_read(world, air, sc_phase);
    CHECK(!sc_exists(world, fight->boss) && !fight->foes.hash && fight->running && !fight->loop);
    CHECK(phase->number == 2 && phase->health == 0.5f && phase->after == 0);
    run(world, 10);
    CHECK(fight->number == 1 && fight->elapsed > 0);

    sc_hurt(world, (sc_damage){.entity = dragon, .amount = 60});
    CHECK(AWAIT(world, sc_end).number == 1 && SENT(world, sc_begin).number == 2 &&
          sc_same(fight->phase, air));
    sc_hurt(world, (sc_damage){.entity = dragon, .amount = 60});
    CHECK(sc_same(AWAIT(world, sc_clear).entity, dragon));
    close_level(world);
}

static sc_state after_asking(sc_world *world, sc_request request) {
    sc_send(world, sc_flow_request, .request = request);
    sc_tick(world);
    return sc_state_of(world);
}

static void states_and_progress(void) {
    sc_world *world = LEVEL({.name = "Shrine", WITH({"memory.of", "dash"})});
    const sc_flow *flow = sc_singleton(world, sc_flow);
    sc_set_state(world, SC_STATE_TITLE);
    CHECK(sc_is_paused(world) && flow->state == SC_STATE_TITLE && !flow->live_title && !flow->begun);
    CHECK(after_asking(world, SC_REQUEST_RESUME) == SC_STATE_PLAYING &&
          after_asking(world, SC_REQUEST_PAUSE) == SC_STATE_PAUSED);
    after_asking(world, SC_REQUEST_RESTART);
    CHECK(flow->changing && flow->restarting && !flow->next_level.hash);
    sc_change_level(world, &(sc_level_change){.level = "swamp.glb", .spawn = "Jetty", .afresh = false});
    CHECK(!flow->restarting && sc_name_is(flow->next_level, "swamp.glb") &&
          sc_name_is(flow->next_spawn, "Jetty"));
    sc_restart(world);
    CHECK(flow->restarting);

    sc_entity shrine = sc_find(world, "Shrine");
    const sc_memory *memory = sc_read(world, shrine, sc_memory);
    sc_set_state(world, SC_STATE_PLAYING);
    sc_set_progress(world, "dash", 2);
    const sc_fact *fact = sc_list_read(world, sc_singleton(world, sc_progress)->facts, sc_fact);
    CHECK(sc_same_name(fact->name, memory->of) && fact->value == 2 && sc_progress_of(world, "dash") == 2 &&
          sc_progress_of(world, "fly") == 0);
    CHECK(sc_same(AWAIT(world, sc_recall).entity, shrine) && memory->recalled);
    close_level(world);
}

static void winning_and_losing(void) {
    sc_world *world = LEVEL(PLAYER({"health.max", "1"}),
                            {.name = "Flag", .position = {0, 4, 0}, WITH({"checkpoint", "true"})},
                            {.name = "Goal", .position = {0, 9, 0}, WITH({"exit", "true"})});
    sc_entity player = sc_find_player(world, 1);
    const sc_exit *goal = sc_read(world, sc_find(world, "Goal"), sc_exit);
    CHECK(!goal->level.hash && !goal->spawn.hash && sc_has(world, sc_find(world, "Flag"), sc_checkpoint));
    sc_set_command(world, 1, (sc_command){.move = {0, 1}});
    CHECK(sc_same(AWAIT(world, sc_finish).other, player) && sc_state_of(world) == SC_STATE_WON);
    CHECK(sc_same(SENT(world, sc_win).entity, SC_WORLD_ENTITY));

    sc_set_command(world, 1, (sc_command){.yaw = 0});
    sc_set_state(world, SC_STATE_PLAYING);
    *sc_add(world, player, sc_respawn) = (sc_respawn){.seconds = 0.5f, .lives = 1};
    sc_hurt(world, (sc_damage){.entity = player, .amount = 1});
    CHECK(sc_same(AWAIT(world, sc_revive).entity, player) && about(position_of(world, player), 0, 4, 0));
    sc_hurt(world, (sc_damage){.entity = player, .amount = 1});
    CHECK(sc_same(AWAIT(world, sc_lose).entity, SC_WORLD_ENTITY) && sc_state_of(world) == SC_STATE_LOST);
    close_level(world);
}

void use_gameplay(void) {
    health();
    hazards_and_pickups();
    attack_with(SC_WEAPON_MELEE);
    attack_with(SC_WEAPON_HITSCAN);
    attack_with(SC_WEAPON_PROJECTILE);
    explosions();
    interaction();
    logic_and_wiring();
    spawners();
    encounters();
    states_and_progress();
    winning_and_losing();
}
