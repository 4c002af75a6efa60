#include "check/visit.h"

#include "check/fight.h"
#include "check/moves.h"

#include <scoria/gameplay.h>
#include <scoria/level.h>

enum {
    DIRECTIONS = 6,
    AIMED_LEAPS = 3,
    LANDING_SAMPLES = 16,
    HOLE_SAMPLES = 4,   // each way from the feet
    MOST_ERRANDS = 8,   // from one place
    LONGEST_WAIT = 300, // ticks
    STUCK_VISITS = 2,   // after so many, it also tries waiting, and putting down what it holds
};
#define STRIDE 1.3f         // m: into the next spot
#define HOLE_SPACING 0.6f   // of the radius
#define NEARBY 3.5f         // m within which a thing is gone to directly
#define MOVER_RANGE 8.0f    // m within which something that moves is worth waiting for
#define WAITING_CHANCE 0.4f // that it does wait, since that takes long
#define UPRIGHT 0.2f        // the most that the normal of a sheer wall points up
#define DEEPEST_LEAP 4.0f   // m

typedef struct visitor {
    const sc_archive *archive;
    sc_world *world;
    sc_visit *visit;
    sc_random *random;
    const sc_snapshot *snapshot; // of the place
    const sc_place *place;
    const sc_facts *facts;
    sc_character body;
    sc_vec3 feet;
    float leap_range;
    bool restless; // something near is moving
    sc_pilot pilot;
} visitor;

// ---- Tries. Between two, the world is as it was at the place.

static sc_pilot *begin_try(visitor *bot) {
    bot->pilot = sc_pilot_for(bot->world, &bot->archive->things, bot->facts);
    return &bot->pilot;
}

static sc_snapshot *snapshot_of(const sc_world *world) {
    sc_snapshot *snapshot = sc_snapshot_create();
    sc_snapshot_take(snapshot, world);
    return snapshot;
}

static void end_try(visitor *bot) {
    sc_pilot *pilot = &bot->pilot;
    sc_pilot_settle(pilot);
    sc_try attempt = {pilot->outcome, pilot->inputs, NULL};
    if (pilot->outcome.ending == SC_AT_REST && !sc_is_known_place(bot->archive, &pilot->outcome))
        attempt.snapshot = snapshot_of(bot->world);
    SC_PUSH(bot->visit->tries, attempt);
    sc_snapshot_restore(bot->snapshot, bot->world);
    bot->visit->ticks += pilot->outcome.tick - sc_now(bot->world);
}

static sc_vec3 any_direction(visitor *bot) {
    return sc_heading(sc_random_range(bot->random, 0, 2 * SC_PI), 0);
}

// It then cuts no corners.
static bool is_stuck(const visitor *bot) {
    return bot->visit->escaping || bot->place->visits >= STUCK_VISITS;
}

// ---- Ground

static bool is_known(const visitor *bot, const sc_query_hit *ground, uint32_t *spot) {
    sc_entity vehicle = sc_has(bot->world, ground->owner, sc_mover) ? ground->owner : SC_NO_ENTITY;
    *spot = sc_spot_at(bot->archive, ground->point, vehicle);
    return *spot != SC_ABSENT && sc_place_at(bot->archive, *spot, bot->place->situation) != SC_ABSENT;
}

static bool is_solid_or_bane(void *archive, const sc_world *world, sc_entity entity) {
    return !sc_has(world, entity, sc_trigger) || sc_is_bane(archive, entity);
}

// What lies under the point has killed a bot outright. One that is stuck no longer trusts that.
static bool is_deadly_below(const visitor *bot, sc_vec3 point) {
    if (is_stuck(bot)) return false;
    const sc_query_filter filter = {.roles = SC_ROLE_STATIC | SC_ROLE_MOVER | SC_ROLE_TRIGGER,
                                    .accept = is_solid_or_bane,
                                    .context = (void *)bot->archive};
    sc_query_hit hit;
    return sc_raycast(bot->world, (sc_ray){point, SC_DOWN, SC_HUGE}, &filter, &hit) &&
           sc_is_bane(bot->archive, hit.entity);
}

// There is a wall just ahead, both at the top of a jump and at the waist.
static bool is_walled_off(const visitor *bot, sc_vec3 direction) {
    const sc_query_filter filter = {.roles = SC_ROLE_STATIC, .mask = bot->body.mask};
    const float heights[] = {bot->body.height / 2, bot->body.jump + bot->body.radius + bot->body.step};
    for (size_t i = 0; i < SC_COUNT(heights); i++) {
        sc_ray ray = {sc_along(bot->feet, SC_UP, heights[i]), direction, STRIDE + bot->body.radius};
        sc_query_hit hit;
        if (!sc_raycast(bot->world, ray, &filter, &hit) || hit.normal.z > UPRIGHT) return false;
    }
    return true;
}

// A ray is far cheaper than a walk, and often shows that it would end where a bot has been.
static bool is_worth_a_walk(visitor *bot, sc_vec3 direction, bool is_fresh) {
    if (bot->visit->escaping) return true;
    sc_vec3 ahead = sc_along(sc_along(bot->feet, direction, STRIDE), SC_UP, bot->body.height / 2);
    sc_query_hit ground;
    uint32_t spot;
    bool has_ground = sc_ground_below(&bot->pilot, ahead, bot->body.height, &ground);
    if (has_ground && is_known(bot, &ground, &spot)) return false;
    bool is_deadly = is_deadly_below(bot, ahead);
    if (has_ground && !is_deadly && (is_fresh || !is_walled_off(bot, direction))) return true;
    bot->visit->plain = false;
    return is_fresh && !is_deadly;
}

// Walks each way, and jumps wherever that fails. Edges are left alone if another situation has tried them.
static void try_directions(visitor *bot, bool is_fresh) {
    float first = sc_random_range(bot->random, 0, 2 * SC_PI);
    for (uint32_t i = 0; i < DIRECTIONS; i++) {
        sc_vec3 direction = sc_heading(first + 2 * SC_PI * (float)i / DIRECTIONS, 0);
        if (!is_worth_a_walk(bot, direction, is_fresh)) continue;
        bool clear = sc_walk(begin_try(bot), direction, STRIDE);
        float height = bot->pilot.outcome.feet.z; // it may yet slip over an edge as it stops
        end_try(bot);
        sc_outcome *outcome = &SC_LAST(bot->visit->tries).outcome;
        outcome->reversible = clear && sc_abs(outcome->feet.z - height) < bot->body.step &&
                              sc_distance(outcome->feet, bot->feet) < 2 * STRIDE &&
                              memcmp(&outcome->facts, bot->facts, sizeof *bot->facts) == 0;
        if (outcome->reversible) continue;

        bot->visit->plain = false;
        if (!is_fresh || is_walled_off(bot, direction)) continue;
        float length = sc_random_range(bot->random, STRIDE, 1.5f * bot->leap_range + STRIDE);
        float takeoff = sc_random_chance(bot->random, 0.5f) ? length : 0;
        sc_vec3 aim = sc_along(bot->feet, direction, length);
        if (is_deadly_below(bot, sc_along(aim, SC_UP, bot->body.height))) continue;
        sc_leap(begin_try(bot), aim, SC_NO_ENTITY, takeoff);
        end_try(bot);
    }
}

// A hole that is barely wider than the player is run over, so it steps into the middle and stops.
static void try_hole(visitor *bot) {
    sc_pilot *pilot = begin_try(bot);
    float spacing = HOLE_SPACING * bot->body.radius, missing = 0;
    sc_vec3 sum = sc_splat(0);
    for (int32_t north = -HOLE_SAMPLES; north <= HOLE_SAMPLES; north++) {
        for (int32_t east = -HOLE_SAMPLES; east <= HOLE_SAMPLES; east++) {
            sc_vec3 offset = sc_v3((float)east * spacing, (float)north * spacing, bot->body.height / 2);
            sc_vec3 above = sc_plus(bot->feet, offset);
            if (sc_ground_below(pilot, above, bot->body.height, NULL) || is_deadly_below(bot, above))
                continue;
            sum = sc_plus(sum, offset);
            missing++;
        }
    }
    if (missing == 0) return;
    sc_head_for(pilot, sc_along(bot->feet, sum, 1 / missing), false);
    sc_pilot_wait(pilot, SC_TICKS_PER_SECOND / 4);
    end_try(bot);
}

// A bot has stood within a stride of it, and will most likely walk there.
static bool adjoins_known_ground(const visitor *bot, sc_query_hit ground) {
    sc_vec3 middle = ground.point;
    for (int32_t side = 0; side < 4; side++) {
        uint32_t spot;
        ground.point = sc_along(middle, sc_heading((float)side * SC_PI / 2, 0), SC_SPOT_WIDTH);
        if (is_known(bot, &ground, &spot)) return true;
    }
    return false;
}

static bool is_worth_a_leap(const visitor *bot, const sc_query_hit *landing) {
    if (landing->normal.z < sc_cos(sc_radians(bot->body.slope))) return false;
    uint32_t spot;
    bool known = is_known(bot, landing, &spot);
    if (spot != SC_ABSENT && bot->visit->escaping) return bot->archive->spots.items[spot].safe;
    if (known || (!is_stuck(bot) && adjoins_known_ground(bot, *landing))) return false;

    // Walking will get to what is level with here, if there is ground between.
    sc_vec3 halfway = sc_along(sc_vec3_lerp(bot->feet, landing->point, 0.5f), SC_UP, bot->body.step);
    return sc_abs(landing->point.z - bot->feet.z) > bot->body.step ||
           !sc_ground_below(&bot->pilot, halfway, 2 * bot->body.step, NULL);
}

// Looks about for ground that it has not stood on, and jumps there.
static void try_aimed_leap(visitor *bot, bool waits) {
    sc_pilot *pilot = begin_try(bot);
    if (waits) sc_pilot_wait(pilot, sc_random_below(bot->random, LONGEST_WAIT));
    float top = bot->body.jump + bot->body.radius + bot->body.step;
    for (uint32_t i = 0; i < LANDING_SAMPLES; i++) {
        sc_vec3 direction = any_direction(bot);
        float length = sc_random_range(bot->random, bot->body.radius, bot->leap_range + STRIDE);
        sc_vec3 above = sc_along(sc_along(pilot->outcome.feet, direction, length), SC_UP, top);
        sc_query_hit landing;
        if (!sc_ground_below(pilot, above, top + DEEPEST_LEAP, &landing) || !is_worth_a_leap(bot, &landing) ||
            is_deadly_below(bot, above))
            continue;
        sc_leap(pilot, landing.point, landing.owner,
                sc_random_range(bot->random, 0.3f, 0.9f) * bot->leap_range);
        bot->visit->plain = false;
        break;
    }
    if (pilot->inputs.count) end_try(bot);
}

static void try_waiting(visitor *bot) {
    sc_pilot *pilot = begin_try(bot);
    sc_pilot_wait(pilot, sc_random_below(bot->random, LONGEST_WAIT));
    sc_walk(pilot, any_direction(bot), 2 * STRIDE);
    end_try(bot);
}

// ---- Things

static void try_using(visitor *bot, sc_entity thing) {
    sc_bounds bounds = sc_family_bounds(bot->world, thing);
    sc_vec3 point = sc_center_of(bot->world, thing);
    if (bot->place->visits > 0 && !sc_bounds_are_empty(bounds)) point = sc_random_within(bot->random, bounds);
    const sc_hands *hands = sc_read(bot->world, bot->archive->player, sc_hands);
    if (!hands || sc_distance(point, sc_eye_of(bot->world, bot->archive->player)) > hands->reach + STRIDE)
        return;

    const sc_item *item = sc_read(bot->world, thing, sc_item);
    bool swaps = item && !item->holder.generation && hands->item.generation;
    bot->visit->plain = false;
    if (swaps ? bot->place->visits < STUCK_VISITS : !sc_can_use(bot->world, bot->archive->player, thing))
        return;
    sc_pilot *pilot = begin_try(bot);
    if (swaps) sc_pilot_press(pilot, SC_DROP_BUTTON);
    if (bot->place->visits % 2) sc_pilot_press(pilot, SC_JUMP_BUTTON); // it may be in reach only from the air
    sc_go_and_use(pilot, thing, point);
    end_try(bot);
}

static void try_using_each(visitor *bot, const sc_type *type) {
    SC_ARRAY(sc_entity) things = {0}; // a try restores the world, which a loop over it would not survive
    SC_EACH(bot->world, thing, type) SC_PUSH(things, thing);
    SC_ITEMS(thing, things) try_using(bot, *thing);
    SC_RELEASE(things);
}

static bool is_entered(const sc_thing *thing) {
    return thing->kind == SC_EXIT_THING || thing->kind == SC_PLATE_THING;
}

static void try_errand(visitor *bot, const sc_thing *thing, sc_vec3 point, bool afar, bool fights) {
    sc_pilot *pilot = begin_try(bot);
    if (fights) sc_fight_through(pilot, point, bot->random);
    if (afar) sc_travel(pilot, point, NULL);
    if (is_entered(thing)) {
        sc_head_for(pilot, point, true);
        if (point.z > pilot->outcome.feet.z + bot->body.height) sc_pilot_press(pilot, SC_JUMP_BUTTON);
    } else {
        sc_go_and_use(pilot, thing->entity, point);
    }
    end_try(bot);
}

// From the place where a situation began it goes to each thing left to do, and elsewhere to triggers nearby.
// A long way that hurts is tried again with a fight.
static void try_errands(visitor *bot, bool afar) {
    const sc_things *things = &bot->archive->things;
    for (uint32_t i = 0, errands = 0; i < things->count && errands < MOST_ERRANDS; i++) {
        const sc_thing *thing = &things->items[i];
        if (!sc_is_errand(thing) || sc_has_fact(bot->facts, i) || !sc_is_enabled(bot->world, thing->entity))
            continue;
        sc_vec3 point = sc_center_of(bot->world, thing->entity);
        bool near = is_entered(thing) && sc_distance(point, bot->feet) < NEARBY;
        bool useful = is_entered(thing) || sc_can_use(bot->world, bot->archive->player, thing->entity);
        if (!near && !(afar && useful)) continue;

        try_errand(bot, thing, point, afar, false);
        if (afar && bot->pilot.outcome.health < bot->place->health && sc_is_armed(&bot->pilot))
            try_errand(bot, thing, point, true, true);
        errands++;
    }
}

static void try_fighting(visitor *bot) {
    sc_pilot *pilot = begin_try(bot);
    if (!sc_fight(pilot, bot->random)) return;
    end_try(bot);
    bot->visit->fighting_ticks += pilot->outcome.tick - sc_now(bot->world);
}

// ---- The visit

static bool is_restless(const sc_world *world, sc_vec3 feet) {
    SC_EACH(world, entity, &sc_mover_type) {
        const sc_mover *mover = sc_read(world, entity, sc_mover);
        if (!mover->loop && mover->spin == 0 && mover->progress == (mover->open ? 1.0f : 0.0f)) continue;
        sc_bounds bounds =
            sc_bounds_with(sc_family_bounds(world, entity), sc_pose_of(world, entity).position);
        if (sc_bounds_overlap(bounds, sc_bounds_around(feet, sc_splat(MOVER_RANGE)))) return true;
    }
    return false;
}

// Over level ground, at top speed.
static float leap_range_of(const sc_world *world, const sc_character *body) {
    const sc_level *level = sc_read(world, SC_WORLD_ENTITY, sc_level);
    float gravity = sc_max(body->gravity * (level ? level->gravity : 0), 1);
    return body->speed * 2 * sc_sqrt(2 * body->jump / gravity);
}

void sc_pay_visit(const sc_archive *archive, sc_world *world, sc_visit *visit) {
    visit->ticks = sc_return_to(archive, visit->step, world);
    const sc_snapshot *snapshot = archive->steps.items[visit->step].snapshot;
    if (!snapshot) snapshot = visit->snapshot = snapshot_of(world);

    const sc_place *place = &archive->places.items[visit->place];
    const sc_situation *situation = &archive->situations.items[place->situation];
    visitor bot = {archive, world, visit, &visit->random, snapshot, place, .facts = &situation->facts};
    bot.body = *sc_pilot_body(begin_try(&bot));
    bot.feet = bot.pilot.outcome.feet;
    bot.leap_range = leap_range_of(world, &bot.body);
    bot.restless = is_restless(world, bot.feet);
    visit->plain = true;

    try_errands(&bot, situation->first_place == visit->place && place->visits == 0);
    try_using_each(&bot, &sc_item_type);
    try_using_each(&bot, &sc_socket_type);
    try_using_each(&bot, &sc_usable_type);
    bool is_fresh = archive->spots.items[place->spot].visits == 0 || place->visits > 0;
    try_directions(&bot, is_fresh);
    bool is_at_edge = !visit->plain;
    visit->plain &= !bot.restless;
    if (is_fresh) try_hole(&bot);
    bool waits =
        bot.restless && is_at_edge && (is_stuck(&bot) || sc_random_chance(bot.random, WAITING_CHANCE));
    for (uint32_t i = 0; i < AIMED_LEAPS; i++) try_aimed_leap(&bot, waits && i == 0);
    if ((place->visits >= STUCK_VISITS || (waits && place->visits > 0)) && archive->things.count > 0)
        try_waiting(&bot);
    if (visit->may_fight) try_fighting(&bot);
    sc_warnings_clear(sc_world_warnings(world));
}
