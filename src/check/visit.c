// A visit to a node: the walks, jumps, tasks and fights that a bot attempts from there.
#include "check/stages.h"

#include "check/bot.h"
#include "physics/character/character.h"

#include <scoria/gameplay.h>
#include <scoria/level.h>

enum {
    DIRECTIONS = 6,
    AIMED_JUMPS = 3,
    LANDING_SAMPLES = 16,
    HOLE_SAMPLES = 4,    // each way from the feet
    MOST_TASKS = 8,      // from one node
    LONGEST_WAIT = 300,  // ticks
    LONGEST_STUNT = 120, // ticks
    STUCK_VISITS = 2,    // after so many, a bot also tries waiting, and dropping what it holds
};
#define STRIDE 1.3f         // m: into the next cell
#define HOLE_SPACING 0.6f   // of the radius
#define NEARBY 3.5f         // m within which a bot goes directly to an objective
#define MOVER_RANGE 8.0f    // m within which something that moves is worth waiting for
#define WAITING_CHANCE 0.4f // that a bot does wait for a mover, since waiting takes long
#define STUNT_CHANCE 0.25f  // that a bot which is not stuck tries a game's own button at an edge
#define UPRIGHT 0.2f        // the most that the normal of a sheer wall points up
#define OFF_THE_BED 0.05f   // m above the ground at which water is looked for
#define JOYRIDE 30.0f       // m of a drive in any direction
#define DEEPEST_JUMP 4.0f   // m

typedef struct visit_state {
    const sc_check_archive *archive;
    sc_world *world;
    sc_check_visit *visit;
    sc_random *random;
    const sc_snapshot *snapshot; // of the node
    const sc_check_node *node;
    const sc_objective_flags *flags;
    sc_character body;
    sc_vec3 feet;
    float jump_range;
    float jump_top;  // m above the feet: no ground that a jump gets onto is higher
    bool mover_near; // a mover nearby is in motion
    sc_bot bot;
} visit_state;

// ---- Attempts. After each, the world is restored to the node.

static sc_bot *begin_attempt(visit_state *visitor) {
    visitor->bot = sc_bot_for(visitor->world, &visitor->archive->objectives, visitor->flags);
    visitor->bot.desc = visitor->visit->desc;
    return &visitor->bot;
}

static sc_snapshot *snapshot_of(const sc_world *world) {
    sc_snapshot *snapshot = sc_snapshot_create();
    sc_snapshot_take(snapshot, world);
    return snapshot;
}

static void end_attempt(visit_state *visitor) {
    sc_bot *bot = &visitor->bot;
    sc_bot_settle(bot);
    sc_bot_attempt attempt = {bot->outcome, bot->inputs, NULL};
    if (bot->outcome.ending == SC_BOT_AT_REST && !sc_archive_has_node(visitor->archive, &bot->outcome))
        attempt.snapshot = snapshot_of(visitor->world);
    SC_PUSH(visitor->visit->attempts, attempt);
    sc_snapshot_restore(visitor->snapshot, visitor->world);
    visitor->visit->ticks += bot->outcome.tick - sc_now(visitor->world);
}

static sc_vec3 any_direction(visit_state *visitor) {
    return sc_heading(sc_random_range(visitor->random, 0, 2 * SC_PI), 0);
}

// A stuck bot also makes the attempts that it would otherwise skip as unpromising.
static bool is_stuck(const visit_state *visitor) {
    return visitor->visit->escaping || visitor->node->visits >= STUCK_VISITS;
}

// ---- Ground

static bool is_known_ground(const visit_state *visitor, const sc_query_hit *ground, uint32_t *cell) {
    sc_entity platform = sc_has(visitor->world, ground->owner, sc_mover) ? ground->owner : SC_NO_ENTITY;
    float afloat = sc_max(sc_water_depth(visitor->world, sc_along(ground->point, SC_UP, OFF_THE_BED)) +
                              OFF_THE_BED - sc_swimming_draught(&visitor->body),
                          0);
    *cell = sc_archive_cell_at(visitor->archive, sc_along(ground->point, SC_UP, afloat), platform);
    return *cell != SC_ABSENT &&
           sc_archive_node_at(visitor->archive, *cell, visitor->node->state) != SC_ABSENT;
}

static bool is_solid_or_killer(void *archive, const sc_world *world, sc_entity entity) {
    return !sc_has(world, entity, sc_trigger) || sc_archive_is_killer(archive, entity);
}

// Whether what lies under the point has killed a bot outright. A stuck bot no longer trusts that.
static bool is_deadly_below(const visit_state *visitor, sc_vec3 point) {
    if (is_stuck(visitor)) return false;
    const sc_query_filter filter = {.roles = SC_ROLE_STATIC | SC_ROLE_MOVER | SC_ROLE_TRIGGER,
                                    .accept = is_solid_or_killer,
                                    .context = (void *)visitor->archive};
    sc_query_hit hit;
    return sc_raycast(visitor->world, (sc_ray){point, SC_DOWN, SC_HUGE}, &filter, &hit) &&
           sc_archive_is_killer(visitor->archive, hit.entity);
}

// Whether there is a wall just ahead, both at the top of a jump and at the waist.
static bool is_walled_off(const visit_state *visitor, sc_vec3 direction) {
    const sc_query_filter filter = {.roles = SC_ROLE_STATIC, .mask = visitor->body.mask};
    const float heights[] = {(visitor->body.crouch > 0 ? visitor->body.crouch : visitor->body.height) / 2,
                             visitor->jump_top};
    for (size_t i = 0; i < SC_COUNT(heights); i++) {
        sc_ray ray = {sc_along(visitor->feet, SC_UP, heights[i]), direction, STRIDE + visitor->body.radius};
        sc_query_hit hit;
        if (!sc_raycast(visitor->world, ray, &filter, &hit) || hit.normal.z > UPRIGHT) return false;
    }
    return true;
}

// A ray is far cheaper than a walk, and often shows that the walk would end where a bot has been.
static bool is_worth_a_walk(visit_state *visitor, sc_vec3 direction, bool is_fresh) {
    if (visitor->visit->escaping) return true;
    sc_vec3 ahead = sc_along(sc_along(visitor->feet, direction, STRIDE), SC_UP, visitor->body.height / 2);
    sc_query_hit ground;
    uint32_t cell;
    bool has_ground = sc_bot_ground_below(&visitor->bot, ahead,
                                          visitor->body.swimming ? SC_HUGE : visitor->body.height, &ground);
    if (has_ground && is_known_ground(visitor, &ground, &cell)) return false;
    bool is_deadly = is_deadly_below(visitor, ahead);
    if (has_ground && !is_deadly && (is_fresh || !is_walled_off(visitor, direction))) return true;
    visitor->visit->plain = false;
    return is_fresh && !is_deadly;
}

// Walks each way, and jumps wherever that fails. Edges are skipped if a bot has tried them in another state.
static void try_directions(visit_state *visitor, bool is_fresh) {
    float first = sc_random_range(visitor->random, 0, 2 * SC_PI);
    for (uint32_t i = 0; i < DIRECTIONS; i++) {
        sc_vec3 direction = sc_heading(first + 2 * SC_PI * (float)i / DIRECTIONS, 0);
        if (!is_worth_a_walk(visitor, direction, is_fresh)) continue;
        bool clear = sc_bot_walk(begin_attempt(visitor), direction, STRIDE);
        float height = visitor->bot.outcome.feet.z; // it may yet slip over an edge as it stops
        end_attempt(visitor);
        sc_bot_outcome *outcome = &SC_LAST(visitor->visit->attempts).outcome;
        outcome->reversible = clear && sc_abs(outcome->feet.z - height) < visitor->body.step &&
                              sc_distance(outcome->feet, visitor->feet) < 2 * STRIDE &&
                              memcmp(&outcome->flags, visitor->flags, sizeof *visitor->flags) == 0;
        if (outcome->reversible) continue;

        visitor->visit->plain = false;
        if (!is_fresh || is_walled_off(visitor, direction)) continue;
        float length = sc_random_range(visitor->random, STRIDE, 1.5f * visitor->jump_range + STRIDE);
        float takeoff = sc_random_chance(visitor->random, 0.5f) ? length : 0;
        sc_vec3 aim = sc_along(visitor->feet, direction, length);
        if (is_deadly_below(visitor, sc_along(aim, SC_UP, visitor->body.height))) continue;
        sc_bot_jump_to(begin_attempt(visitor), aim, SC_NO_ENTITY, takeoff);
        end_attempt(visitor);
    }
}

// A bot would run over a hole that is barely wider than the player, so it steps into the middle and stops.
static void try_hole(visit_state *visitor) {
    sc_bot *bot = begin_attempt(visitor);
    float spacing = HOLE_SPACING * visitor->body.radius, missing = 0;
    sc_vec3 sum = sc_splat(0);
    for (int32_t north = -HOLE_SAMPLES; north <= HOLE_SAMPLES; north++) {
        for (int32_t east = -HOLE_SAMPLES; east <= HOLE_SAMPLES; east++) {
            sc_vec3 offset = sc_v3((float)east * spacing, (float)north * spacing, visitor->body.height / 2);
            sc_vec3 above = sc_plus(visitor->feet, offset);
            if (sc_bot_ground_below(bot, above, visitor->body.height, NULL) ||
                is_deadly_below(visitor, above))
                continue;
            sum = sc_plus(sum, offset);
            missing++;
        }
    }
    if (missing == 0) return;
    sc_bot_head_for(bot, sc_along(visitor->feet, sum, 1 / missing), false);
    sc_bot_wait(bot, SC_TICKS_PER_SECOND / 4);
    end_attempt(visitor);
}

// Whether a bot has stood within a stride of this ground, and so will most likely walk there.
static bool adjoins_known_ground(const visit_state *visitor, sc_query_hit ground) {
    sc_vec3 middle = ground.point;
    for (int32_t side = 0; side < 4; side++) {
        uint32_t cell;
        ground.point = sc_along(middle, sc_heading((float)side * SC_PI / 2, 0), SC_CHECK_CELL_WIDTH);
        if (is_known_ground(visitor, &ground, &cell)) return true;
    }
    return false;
}

static bool is_worth_a_jump(const visit_state *visitor, const sc_query_hit *landing) {
    if (landing->normal.z < sc_cos(sc_radians(visitor->body.slope))) return false;
    uint32_t cell;
    bool known = is_known_ground(visitor, landing, &cell);
    if (cell != SC_ABSENT && visitor->visit->escaping) return visitor->archive->cells.items[cell].safe;
    if (known || (!is_stuck(visitor) && adjoins_known_ground(visitor, *landing))) return false;

    // Walking will get to what is level with here, if there is ground between.
    sc_vec3 halfway = sc_along(sc_vec3_lerp(visitor->feet, landing->point, 0.5f), SC_UP, visitor->body.step);
    return sc_abs(landing->point.z - visitor->feet.z) > visitor->body.step ||
           !sc_bot_ground_below(&visitor->bot, halfway, 2 * visitor->body.step, NULL);
}

// Looks for ground that no bot has stood on, and jumps there.
static void try_aimed_jump(visit_state *visitor, bool waits) {
    sc_bot *bot = begin_attempt(visitor);
    if (waits) sc_bot_wait(bot, sc_random_below(visitor->random, LONGEST_WAIT));
    float top = visitor->jump_top;
    for (uint32_t i = 0; i < LANDING_SAMPLES; i++) {
        sc_vec3 direction = any_direction(visitor);
        float length = sc_random_range(visitor->random, visitor->body.radius, visitor->jump_range + STRIDE);
        sc_vec3 above = sc_along(sc_along(bot->outcome.feet, direction, length), SC_UP, top);
        sc_query_hit landing;
        if (!sc_bot_ground_below(bot, above, top + DEEPEST_JUMP, &landing) ||
            !is_worth_a_jump(visitor, &landing) || is_deadly_below(visitor, above))
            continue;
        sc_bot_jump_to(bot, landing.point, landing.owner,
                       sc_random_range(visitor->random, 0.3f, 0.9f) * visitor->jump_range);
        visitor->visit->plain = false;
        break;
    }
    if (bot->inputs.count) end_attempt(visitor);
}

static void try_ladders(visit_state *visitor) {
    SC_ARRAY(sc_entity) ladders = {0}; // an attempt restores the world, which would break a loop over it
    sc_bounds near = sc_bounds_around(visitor->feet, sc_splat(STRIDE + visitor->body.radius));
    SC_EACH(visitor->world, ladder, &sc_ladder_type) {
        sc_shape shape;
        if (sc_shape_of(visitor->world, ladder, &shape) && sc_bounds_overlap(sc_shape_bounds(&shape), near))
            SC_PUSH(ladders, ladder);
    }
    SC_ITEMS(ladder, ladders) {
        sc_bot_take_ladder(begin_attempt(visitor), *ladder);
        end_attempt(visitor);
    }
    SC_RELEASE(ladders);
}

// Of a few directions, one in which the ground soon ends; or else any.
static sc_vec3 toward_an_edge(visit_state *visitor) {
    sc_vec3 direction = {0}, waist = sc_along(visitor->feet, SC_UP, visitor->body.height / 2);
    for (uint32_t i = 0; i < DIRECTIONS; i++) {
        direction = any_direction(visitor);
        if (!sc_bot_ground_below(&visitor->bot, sc_along(waist, direction, STRIDE), visitor->body.height,
                                 NULL))
            break;
    }
    return direction;
}

// What a game's own button does is not known, so a bot tries it at any moment of a run or a jump.
static void try_stunt(visit_state *visitor) {
    uint32_t own_buttons = visitor->archive->objectives.buttons.count - (SC_BOT_FIRE + 1);
    sc_random *random = visitor->random;
    if (own_buttons == 0 || !(is_stuck(visitor) || sc_random_chance(random, STUNT_CHANCE))) return;
    sc_bot_stunt stunt = {.button = SC_BOT_FIRE + 1 + sc_random_below(random, own_buttons),
                          .flight = LONGEST_STUNT};
    stunt.jumps = sc_random_chance(random, 0.75f);
    stunt.hold = sc_random_chance(random, 0.5f) ? 1 : LONGEST_STUNT;
    if (stunt.jumps && sc_random_chance(random, 0.75f))
        stunt.delay = sc_random_below(random, LONGEST_STUNT / 3);
    sc_vec3 direction = toward_an_edge(visitor);
    sc_bot_do_stunt(begin_attempt(visitor), direction, &stunt);
    end_attempt(visitor);
}

static void try_waiting(visit_state *visitor) {
    sc_bot *bot = begin_attempt(visitor);
    sc_bot_wait(bot, sc_random_below(visitor->random, LONGEST_WAIT));
    sc_bot_walk(bot, any_direction(visitor), 2 * STRIDE);
    end_attempt(visitor);
}

// ---- Objectives

static void try_using(visit_state *visitor, sc_entity objective) {
    sc_bounds bounds = sc_family_bounds(visitor->world, objective);
    sc_vec3 point = sc_objective_center(visitor->world, objective);
    if (visitor->node->visits > 0 && !sc_bounds_are_empty(bounds))
        point = sc_random_within(visitor->random, bounds);
    const sc_hands *hands = sc_read(visitor->world, visitor->archive->player, sc_hands);
    if (!hands ||
        sc_distance(point, sc_eye_of(visitor->world, visitor->archive->player)) > hands->reach + STRIDE)
        return;

    const sc_item *item = sc_read(visitor->world, objective, sc_item);
    bool swaps = item && !item->holder.generation && hands->item.generation;
    visitor->visit->plain = false;
    if (swaps ? visitor->node->visits < STUCK_VISITS
              : !sc_can_use(visitor->world, visitor->archive->player, objective))
        return;
    sc_bot *bot = begin_attempt(visitor);
    if (swaps) sc_bot_press(bot, SC_BOT_DROP);
    // The object may be in reach only from the air.
    if (visitor->node->visits % 2) sc_bot_press(bot, SC_BOT_JUMP);
    sc_bot_go_and_use(bot, objective, point);
    end_attempt(visitor);
}

static void try_using_each(visit_state *visitor, const sc_type *type) {
    SC_ARRAY(sc_entity) objectives = {0}; // an attempt restores the world, which would break a loop over it
    SC_EACH(visitor->world, objective, type) SC_PUSH(objectives, objective);
    SC_ITEMS(objective, objectives) try_using(visitor, *objective);
    SC_RELEASE(objectives);
}

static bool is_entered(const sc_objective *objective) {
    return objective->kind == SC_OBJECTIVE_EXIT || objective->kind == SC_OBJECTIVE_PLATE;
}

static void try_task(visit_state *visitor, const sc_objective *objective, sc_vec3 point, bool afar,
                     bool fights) {
    sc_bot *bot = begin_attempt(visitor);
    if (fights) sc_bot_fight_through(bot, point, visitor->random);
    if (afar) sc_bot_follow_route(bot, point, NULL);
    if (is_entered(objective)) {
        sc_bot_head_for(bot, point, true);
        if (point.z > bot->outcome.feet.z + visitor->body.height) sc_bot_press(bot, SC_BOT_JUMP);
    } else {
        sc_bot_go_and_use(bot, objective->entity, point);
    }
    end_attempt(visitor);
}

// From the node where a state began, the bot goes to each open task; from other nodes, only to triggers
// nearby. A long way on which it gets hurt is tried again with a fight.
static void try_tasks(visit_state *visitor, bool afar) {
    const sc_objectives *objectives = &visitor->archive->objectives;
    for (uint32_t i = 0, tasks = 0; i < objectives->count && tasks < MOST_TASKS; i++) {
        const sc_objective *objective = &objectives->items[i];
        if (!sc_objective_is_task(objective) || sc_objective_is_done(visitor->flags, i) ||
            !sc_is_enabled(visitor->world, objective->entity))
            continue;
        sc_vec3 point = sc_objective_center(visitor->world, objective->entity);
        bool near = is_entered(objective) && sc_distance(point, visitor->feet) < NEARBY;
        bool useful =
            is_entered(objective) || sc_can_use(visitor->world, visitor->archive->player, objective->entity);
        if (!near && !(afar && useful)) continue;

        try_task(visitor, objective, point, afar, false);
        if (afar && visitor->bot.outcome.health < visitor->node->health && sc_bot_is_armed(&visitor->bot))
            try_task(visitor, objective, point, true, true);
        tasks++;
    }
}

// A vehicle may be left anywhere, and in the way, so bots drive only when they are stuck short of a goal.
static void try_driving(visit_state *visitor) {
    const sc_check_archive *archive = visitor->archive;
    if (!is_stuck(visitor) || archive->coverage.goals_reached == archive->coverage.goals) return;
    sc_entity nearby = SC_NO_ENTITY;
    SC_EACH(visitor->world, vehicle, &sc_vehicle_type) {
        if (sc_distance(sc_objective_center(visitor->world, vehicle), visitor->feet) < NEARBY)
            nearby = vehicle;
    }
    if (!nearby.generation) return;
    sc_vec3 goal =
        archive->objectives.items[sc_random_below(visitor->random, archive->coverage.goals)].position;
    if (sc_random_chance(visitor->random, 0.5f))
        goal = sc_along(visitor->feet, any_direction(visitor), JOYRIDE);
    sc_bot_drive(begin_attempt(visitor), nearby, goal,
                 LONGEST_WAIT + sc_random_below(visitor->random, LONGEST_WAIT));
    end_attempt(visitor);
}

static void try_fighting(visit_state *visitor) {
    sc_bot *bot = begin_attempt(visitor);
    if (!sc_bot_fight(bot, visitor->random)) return;
    end_attempt(visitor);
    visitor->visit->fighting_ticks += bot->outcome.tick - sc_now(visitor->world);
}

// ---- The visit

static bool has_mover_near(const sc_world *world, sc_vec3 feet) {
    SC_EACH(world, entity, &sc_mover_type) {
        const sc_mover *mover = sc_read(world, entity, sc_mover);
        if (!mover->loop && mover->spin == 0 && mover->swing == 0 &&
            mover->progress == (mover->open ? 1.0f : 0.0f))
            continue;
        sc_bounds bounds =
            sc_bounds_with(sc_family_bounds(world, entity), sc_pose_of(world, entity).position);
        if (sc_bounds_overlap(bounds, sc_bounds_around(feet, sc_splat(MOVER_RANGE)))) return true;
    }
    return false;
}

// How far the character can jump over level ground, at top speed.
static float jump_range_of(const sc_world *world, const sc_character *body) {
    const sc_level *level = sc_read(world, SC_WORLD_ENTITY, sc_level);
    float gravity = sc_max(body->gravity * (level ? level->gravity : 0), 1);
    return body->speed * 2 * sc_sqrt(2 * body->jump / gravity);
}

void sc_check_run_visit(const sc_check_archive *archive, sc_world *world, sc_check_visit *visit) {
    visit->ticks = sc_archive_return_to(archive, visit->segment, world);
    const sc_snapshot *snapshot = archive->segments.items[visit->segment].snapshot;
    if (!snapshot) snapshot = visit->snapshot = snapshot_of(world);

    const sc_check_node *node = &archive->nodes.items[visit->node];
    const sc_check_state *state = &archive->states.items[node->state];
    visit_state visitor = {archive, world, visit, &visit->random, snapshot, node, .flags = &state->flags};
    visitor.body = *sc_bot_body(begin_attempt(&visitor));
    visitor.feet = visitor.bot.outcome.feet;
    visitor.jump_range = jump_range_of(world, &visitor.body);
    visitor.jump_top = visitor.body.jump + visitor.body.radius + visitor.body.step;
    if (visitor.body.water.generation)
        visitor.jump_top = sc_max(visitor.jump_top,
                                  sc_swimming_draught(&visitor.body) + SC_HIGHEST_BANK + visitor.body.step);
    visitor.mover_near = has_mover_near(world, visitor.feet);
    visit->plain = true;

    try_tasks(&visitor, state->first_node == visit->node && node->visits == 0);
    try_using_each(&visitor, &sc_item_type);
    try_using_each(&visitor, &sc_socket_type);
    try_using_each(&visitor, &sc_usable_type);
    bool is_fresh = archive->cells.items[node->cell].visits == 0 || node->visits > 0;
    try_directions(&visitor, is_fresh);
    bool is_at_edge = !visit->plain;
    visit->plain &= !visitor.mover_near;
    if (is_fresh && !visitor.body.swimming) try_hole(&visitor);
    try_ladders(&visitor);
    if (is_at_edge) try_stunt(&visitor);
    bool waits = visitor.mover_near && is_at_edge &&
                 (is_stuck(&visitor) || sc_random_chance(visitor.random, WAITING_CHANCE));
    for (uint32_t i = 0; i < AIMED_JUMPS; i++) try_aimed_jump(&visitor, waits && i == 0);
    if ((node->visits >= STUCK_VISITS || (waits && node->visits > 0)) && archive->objectives.count > 0)
        try_waiting(&visitor);
    try_driving(&visitor);
    if (visit->may_fight) try_fighting(&visitor);
    sc_warnings_clear(sc_world_warnings(world));
}
