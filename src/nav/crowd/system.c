// The crowd system, which steers all agents in parallel. An agent that needs a navmesh tile that is not built
// and paid for is done again by one thread, with the same result.
#include "nav/crowd/crowd.h"
#include "physics/validate.h"

#include <scoria/internal/corpse.h>
#include <scoria/level.h>

enum {
    PREFETCHED_AHEAD = 3,
    TILE_BUDGET_AN_AGENT = 1
}; // a large crowd has long ticks anyway, and gets more tiles

#define TURNING_SPEED 0.3f // of an agent's speed: below this, it does not turn to face its way

// ---- Gathering the agents

static bool has_bit(const sc_words *words, uint32_t index) {
    return index / SC_PAGE < words->count && (words->items[index / SC_PAGE] >> index % SC_PAGE & 1);
}

// The dead are not steered, and a player only while it has somewhere to go.
static uint64_t agents_to_drive(const sc_crowd *crowd, uint32_t page) {
    const sc_world *world = crowd->world;
    uint64_t agents = sc_page_members(crowd->agent_storage, page);
    if (!agents) return 0;
    SC_BITS(bit, agents & ~sc_page_members(crowd->characters, page)) {
        sc_make_character(crowd->world, sc_entity_at(world, page * SC_PAGE + (uint32_t)bit));
    }
    SC_BITS(bit, agents & sc_page_members(sc_storage_of(world, &sc_player_type), page)) {
        const sc_agent *agent =
            sc_storage_read(crowd->agent_storage, sc_entity_at(world, page * SC_PAGE + (uint32_t)bit));
        if (!agent->memory.sent && !agent->target.generation) agents &= ~sc_bit_of((uint32_t)bit);
    }
    SC_BITS(bit, crowd->mortality.healths ? agents & sc_page_members(crowd->mortality.healths, page) : 0) {
        sc_entity entity = sc_entity_at(world, page * SC_PAGE + (uint32_t)bit);
        if (sc_has_died(crowd->mortality, entity)) agents &= ~sc_bit_of((uint32_t)bit);
    }
    return agents & sc_page_members(crowd->transforms, page);
}

static void let_go(sc_world *world, sc_entity entity) {
    sc_character *character = sc_get(world, entity, sc_character);
    sc_surround *surround = sc_get(world, entity, sc_surround);
    if (surround) surround->slot = -1;
    if (!character || !character->steered) return;
    character->steered = character->memory.shuns_ladders = false;
    if (!sc_has(world, entity, sc_player)) character->wish = sc_splat(0);
}

static void note_who_is_driven(sc_crowd *crowd) {
    SC_EXTEND(crowd->driven, sc_page_count(crowd->world));
    SC_RESIZE(crowd->joined, crowd->driven.count);
    for (uint32_t page = 0; page < crowd->driven.count; page++) {
        uint64_t driven = agents_to_drive(crowd, page);
        SC_BITS(bit, crowd->driven.items[page] & ~driven) {
            let_go(crowd->world, sc_entity_at(crowd->world, page * SC_PAGE + (uint32_t)bit));
        }
        crowd->joined.items[page] = driven & ~crowd->driven.items[page];
        crowd->driven.items[page] = driven;
    }
    while (crowd->driven.count && !SC_LAST(crowd->driven)) crowd->driven.count--;
}

static void gather_agents(sc_crowd *crowd) {
    sc_world *world = crowd->world;
    crowd->has_surrounds = sc_count(world, &sc_surround_type) > 0;
    crowd->has_ladders = sc_count(world, &sc_ladder_type) > 0;
    uint32_t located = crowd->agents.count;
    crowd->agents.count = 0;
    crowd->targets.round++;
    for (uint32_t page = 0; page < crowd->driven.count; page++) {
        if (!crowd->driven.items[page]) continue;
        sc_agent *agents = sc_page_values_to_change(world, &sc_agent_type, page);
        sc_character *characters = sc_page_values_to_change(world, &sc_character_type, page);
        sc_transform *transforms = sc_page_values_to_change(world, &sc_transform_type, page);
        SC_RESERVE(crowd->agents, (size_t)crowd->agents.count + SC_PAGE);
        SC_BITS(i, crowd->driven.items[page]) {
            sc_entity entity = {page * SC_PAGE + (uint32_t)i,
                                sc_page_generations(crowd->transforms, page)[i]};
            sc_crowd_agent *crowd_agent = &crowd->agents.items[crowd->agents.count++];
            if (crowd->agents.count > located) *crowd_agent = (sc_crowd_agent){0};
            crowd_agent->entity = entity;
            crowd_agent->agent = &agents[i];
            crowd_agent->character = &characters[i];
            crowd_agent->transform = &transforms[i];
            crowd_agent->surround = crowd->has_surrounds ? sc_get(world, entity, sc_surround) : NULL;
            crowd_agent->reviews =
                (crowd->now + entity.index) % SC_REVIEW_TICKS == 0 || has_bit(&crowd->joined, entity.index);
            if (crowd_agent->reviews && agents[i].chase.hash)
                sc_target_cache_update(&crowd->targets, world, crowd->mortality, agents[i].chase);
            if (crowd_agent->reviews && agents[i].flee.hash)
                sc_target_cache_update(&crowd->targets, world, crowd->mortality, agents[i].flee);
        }
    }
}

// ---- One agent

static void start_up(sc_steering_job *job) {
    sc_agent_memory *memory = &job->agent->memory;
    memory->started = true;
    memory->home = job->feet;
    memory->random = sc_random_keyed(job->crowd->random, job->crowd_agent->entity.index);
}

static bool has_same_measures(const sc_character *a, const sc_character *b) {
    return a->radius == b->radius && a->height == b->height && a->step == b->step && a->slope == b->slope &&
           a->mass == b->mass && a->layers == b->layers && a->mask == b->mask && a->crouch == b->crouch &&
           a->crouch_pace == b->crouch_pace && a->swim_pace == b->swim_pace && a->climb_pace == b->climb_pace;
}

static uint32_t door_keys_of(const sc_steering_job *job) {
    const sc_world *world = job->crowd->world;
    const sc_obstacle_snapshot *obstacles = &job->crowd->navmeshes->obstacles;
    uint32_t keys = 0;
    for (uint32_t i = 0; i < obstacles->door_keys.count; i++) {
        if (sc_matches(sc_text(world, obstacles->door_keys.items[i]),
                       sc_name_of(world, job->crowd_agent->entity)))
            keys |= 1u << i;
    }
    return keys;
}

// Agents mostly come in runs of one kind.
static sc_navmesh *navmesh_of(const sc_steering_job *job) {
    const sc_crowd_agent *crowd_agent = job->crowd_agent, *previous = job->previous;
    uint32_t door_keys = door_keys_of(job);
    if (previous && previous->navmesh && previous->navmesh->agent_size.door_keys == door_keys &&
        !job->agent->jumps && previous->navmesh->agent_size.gravity == 0 &&
        has_same_measures(crowd_agent->character, previous->character))
        return previous->navmesh;
    sc_agent_size agent_size = sc_agent_size_of(crowd_agent->character);
    agent_size.door_keys = door_keys;
    if (job->agent->jumps)
        sc_add_jumps_to_size(&agent_size, crowd_agent->character, sc_gravity(job->crowd->world));
    return job->view.frozen ? sc_find_navmesh(job->crowd->navmeshes, &agent_size)
                            : sc_navmesh_for(job->crowd->navmeshes, &agent_size);
}

static void locate(sc_steering_job *job) {
    sc_crowd_agent *crowd_agent = job->crowd_agent;
    const sc_nav_polygon *former = crowd_agent->location.polygon;
    uint32_t epoch = job->view.navmesh->epoch;
    if (former && crowd_agent->located_in != epoch && crowd_agent->tile->changed_in > crowd_agent->located_in)
        former = NULL;
    crowd_agent->feet_as_seen =
        sc_obstacles_map_point(&job->crowd->navmeshes->obstacles, crowd_agent->character->ground, job->feet);
    crowd_agent->location =
        sc_navmesh_relocate(&job->view, former, crowd_agent->feet_as_seen, SC_NAV_SAMPLE * 2);
    if (!crowd_agent->location.polygon)
        crowd_agent->location = sc_navmesh_locate_start(&job->view, crowd_agent->feet_as_seen);
    if (crowd_agent->location.polygon) crowd_agent->tile = crowd_agent->location.polygon->tile;
    crowd_agent->located_in = epoch;
    crowd_agent->awaits_tile = !crowd_agent->location.polygon && job->view.denied;
}

static void decide(sc_steering_job *job) {
    sc_crowd_agent *crowd_agent = job->crowd_agent;
    sc_agent *agent = job->agent;
    const sc_crowd *crowd = job->crowd;
    crowd_agent->needs = crowd_agent->character->steered ? 0 : SC_NEEDS_TAKING_OVER;
    crowd_agent->flow_field = 0;
    crowd_agent->launch = 0;
    crowd_agent->presses_jump = false;
    crowd_agent->old_target = agent->target;
    job->view.navmesh = navmesh_of(job);
    if (crowd_agent->navmesh != job->view.navmesh) crowd_agent->location.polygon = NULL;
    crowd_agent->navmesh = job->view.navmesh;
    job->view.missed = !crowd_agent->navmesh;
    if (!crowd_agent->navmesh) return;

    if (!agent->memory.started) start_up(job);
    if (agent->route.count > SC_COUNT(agent->route.corners) ||
        agent->route.next >= SC_COUNT(agent->route.corners)) {
        agent->route = (sc_agent_route){0};
    }
    locate(job);
    job->view.reserve = SC_RESERVE_OF_LOOKING;
    sc_crowd_choose_goal(job);
    if (!agent->memory.lands_at) sc_crowd_plan(job);
    sc_crowd_follow_route(job);
    sc_crowd_publish_agent(job);
    crowd->has_requests.items[crowd_agent - crowd->agents.items] =
        crowd_agent->needs || crowd_agent->flow_field;
}

// On several threads the job works on a copy of the agent, in case it must be done again.
static void decide_safely(sc_steering_job *job) {
    if (!job->view.frozen) {
        decide(job);
        return;
    }
    sc_agent copy = *job->agent;
    job->agent = &copy;
    decide(job);
    if (!job->view.missed) *job->crowd_agent->agent = copy;
}

// Turns the agent to face its way while it walks, and otherwise its target.
static void face(const sc_crowd_agent *crowd_agent) {
    const sc_agent *agent = crowd_agent->agent;
    const sc_character *character = crowd_agent->character;
    sc_vec2 way = sc_xy(character->wish);
    bool is_walking = !agent->memory.resting &&
                      sc_vec2_length(way) > TURNING_SPEED * character->speed * crowd_agent->goal.pace;
    if (character->climbing) {
        way = sc_xy(sc_negated(character->wall_normal));
    } else if (!is_walking) {
        if (!agent->target.generation) return;
        way = sc_xy(sc_minus(crowd_agent->target_position, crowd_agent->transform->position));
    }
    sc_quat *rotation = &crowd_agent->transform->rotation;
    sc_vec2 front = sc_xy(sc_rotate(*rotation, sc_v3(0, -1, 0)));
    float ahead = sc_vec2_dot(front, way), left = sc_vec2_cross(front, way);
    if (!(agent->turn > 0) || (ahead >= 0 && sc_abs(left) <= 0.01f * ahead)) return;

    // For a small turn, an angle is near enough to its tangent, which saves the trigonometry.
    float most = sc_min(sc_radians(agent->turn) * SC_TICK, 1);
    float angle = ahead > 0 ? sc_clamp(left / ahead, -most, most) : (left < 0 ? -most : most);
    *rotation = sc_quat_normalized(sc_quat_times((sc_quat){0, 0, angle / 2, 1}, *rotation));
}

// An agent crouches on low ground, and otherwise leaves crouching to the game. It takes hold of a ladder only
// where its route does.
static void choose_moves(const sc_steering_job *job) {
    const sc_crowd_agent *crowd_agent = job->crowd_agent;
    sc_character *character = crowd_agent->character;
    sc_agent *agent = job->agent;
    bool ducks = character->crouch > 0 && crowd_agent->location.polygon && crowd_agent->location.polygon->low;
    if (ducks || agent->memory.ducks) character->wants_crouch = agent->memory.ducks = ducks;
    if (crowd_agent->presses_jump) character->wants_jump = true;
    if (job->crowd->has_ladders)
        character->memory.shuns_ladders =
            !agent->memory.lands_at || agent->route.crossings[agent->route.next] != SC_CROSSING_LADDER;
}

// A swimmer heads upstream by as much as keeps it on its course, or in its place. An idle one drifts, and so
// does one that is slower than the current.
static void stem_current(const sc_steering_job *job) {
    sc_character *character = job->crowd_agent->character;
    if (!character->swimming || job->agent->status == SC_AGENT_IDLE || !(character->swim_pace > 0)) return;
    sc_vec3 current = sc_scaled(sc_flat(character->memory.carried), 1 / character->swim_pace); // as a wish
    if (sc_length_squared(current) == 0 || sc_length(current) >= character->speed) return;

    float wished = sc_length(character->wish);
    sc_vec3 course = wished > 0 ? sc_scaled(character->wish, 1 / wished) : sc_splat(0);
    float following = sc_dot(current, course);
    sc_vec3 across = sc_along(current, course, -following);
    float most = sc_sqrt(sc_max(sc_square(character->speed) - sc_length_squared(across), 0));
    float help = sc_max(following, 0) * wished / character->speed; // at full speed, it does not swim back
    character->wish = sc_along(sc_negated(across), course, sc_min(wished + help - following, most));
}

static void move(sc_steering_job *job) {
    sc_crowd_agent *crowd_agent = job->crowd_agent;
    sc_crowd_apply_avoidance(job);
    if (job->view.missed) return;
    if (crowd_agent->launch > 0)
        crowd_agent->character->velocity =
            sc_v3(crowd_agent->wish.x, crowd_agent->wish.y, crowd_agent->launch);
    choose_moves(job);
    stem_current(job);
    face(crowd_agent);
}

// ---- All agents

typedef struct pass {
    sc_crowd *crowd;
    void (*work)(sc_steering_job *job);
    bool frozen;
    _Atomic bool has_missed;
} pass;

static void prefetch(const pass *all, uint32_t number) {
    const sc_crowd *crowd = all->crowd;
    const sc_crowd_agent *crowd_agent = &crowd->agents.items[number];
    if (crowd_agent->location.polygon) sc_prefetch(crowd_agent->location.polygon, sizeof(sc_nav_polygon));
    sc_prefetch(crowd_agent->character, offsetof(sc_character, ladder));
    if (all->work == move) {
        sc_prefetch(&crowd_agent->agent->turn, sizeof(float));
        sc_prefetch(&crowd_agent->agent->memory, offsetof(sc_agent_memory, along));
        sc_prefetch(&crowd->avoidances.items[crowd->neighbours.places.items[number]],
                    sizeof(sc_crowd_avoidance));
    } else {
        sc_prefetch(crowd_agent->agent, sizeof(sc_agent));
    }
}

static void work_on(void *context, uint32_t begin, uint32_t end, uint32_t worker) {
    pass *all = context;
    for (uint32_t i = begin; i < end; i++) {
        sc_crowd_agent *crowd_agent = &all->crowd->agents.items[i];
        if (i + PREFETCHED_AHEAD < end) prefetch(all, i + PREFETCHED_AHEAD);
        sc_steering_job job = {all->crowd,
                               crowd_agent,
                               crowd_agent->agent,
                               crowd_agent->transform->position,
                               sc_crowd_view(all->crowd, crowd_agent->navmesh, SC_RESERVE_OF_FOOTING),
                               &all->crowd->paths[worker],
                               i > begin ? crowd_agent - 1 : NULL};
        job.view.frozen = all->frozen;
        all->work(&job);
        crowd_agent->missed = job.view.missed;
        if (crowd_agent->missed) all->has_missed = true;
    }
}

static void for_each_agent(sc_crowd *crowd, void (*work)(sc_steering_job *job)) {
    sc_pool *pool = crowd->agents.count > SC_AGENTS_A_JOB ? sc_world_pool(crowd->world) : NULL;
    pass all = {crowd, work, pool != NULL, false};
    sc_pool_run(pool, crowd->agents.count, SC_AGENTS_A_JOB, work_on, &all);
    all.frozen = false;
    for (uint32_t i = 0; all.has_missed && i < crowd->agents.count; i++) {
        if (crowd->agents.items[i].missed) work_on(&all, i, i + 1, 0);
    }
}

static void sort_characters(sc_crowd *crowd) {
    sc_crowd_grid *grid = &crowd->neighbours;
    const sc_storage *corpses = sc_storage_of(crowd->world, &sc_corpse_type);
    for (uint32_t page = 0; page < sc_page_count(crowd->world); page++) {
        uint64_t others = sc_page_members(crowd->characters, page) & sc_page_members(crowd->transforms, page);
        others &= ~sc_page_members(corpses, page);
        SC_BITS(bit, others & ~(page < crowd->driven.count ? crowd->driven.items[page] : 0)) {
            sc_entity entity = sc_entity_at(crowd->world, page * SC_PAGE + (uint32_t)bit);
            const sc_transform *transform = sc_storage_read(crowd->transforms, entity);
            SC_PUSH(grid->added, (sc_crowd_neighbour){0});
            sc_describe_neighbour(&SC_LAST(grid->added), sc_storage_read(crowd->characters, entity),
                                  transform->position, entity.index);
        }
    }
    sc_crowd_grid_sort(grid, sc_world_pool(crowd->world));
}

static void report(sc_world *world, const sc_crowd_agent *crowd_agent) {
    const sc_agent *agent = crowd_agent->agent;
    if (crowd_agent->needs & SC_NEEDS_TAKING_OVER)
        sc_get(world, crowd_agent->entity, sc_character)->steered = true;
    if (crowd_agent->needs & SC_HAS_RETARGETED) {
        if (agent->target.generation) {
            sc_send(world, sc_notice, crowd_agent->entity, agent->target);
        } else {
            sc_send(world, sc_forget, crowd_agent->entity, crowd_agent->old_target);
        }
    }
    if (crowd_agent->needs & SC_HAS_ARRIVED) sc_send(world, sc_arrive, crowd_agent->entity, agent->target);
    if (crowd_agent->needs & SC_NEEDS_TELEPORT) {
        crowd_agent->character->wish = sc_splat(0);
        sc_teleport(world, crowd_agent->entity,
                    (sc_pose){agent->route.corners[agent->route.next], crowd_agent->transform->rotation});
    }
}

void sc_nav_set_mortality(sc_world *world, sc_mortality mortality) {
    sc_crowd *crowd = sc_store_of(world, &sc_crowd_store);
    if (crowd) crowd->mortality = mortality;
}

void sc_steer_agents(sc_world *world) {
    sc_crowd *crowd = sc_store_of(world, &sc_crowd_store);
    if (crowd->driven.count == 0 && sc_count(world, &sc_agent_type) == 0) return;
    crowd->world = world;
    crowd->now = sc_scaled_now(world);
    crowd->random = sc_random_keyed(*sc_world_random(world), crowd->now);
    crowd->agent_storage = sc_storage_of(world, &sc_agent_type);
    crowd->transforms = sc_storage_of(world, &sc_transform_type);
    crowd->characters = sc_storage_of(world, &sc_character_type);
    crowd->rings = sc_storage_of(world, &sc_slots_type);
    note_who_is_driven(crowd);
    if (crowd->driven.count == 0) return;

    crowd->navmeshes = sc_refresh_navmesh_set(world, sc_path_planner_is_busy(&crowd->planner));
    gather_agents(crowd);
    crowd->tile_budget = SC_TILE_BUDGET + TILE_BUDGET_AN_AGENT * (int32_t)crowd->agents.count;
    SC_RESIZE(crowd->neighbours.added, crowd->agents.count);
    SC_RESIZE(crowd->has_requests, crowd->agents.count);
    sc_refresh_flow_fields(crowd);
    for_each_agent(crowd, decide_safely);
    crowd->requesters.count = 0;
    for (uint32_t i = 0; i < crowd->agents.count; i++) {
        if (crowd->has_requests.items[i]) SC_PUSH(crowd->requesters, &crowd->agents.items[i]);
    }
    sc_crowd_serve_searches(crowd);
    if (crowd->has_surrounds) sc_crowd_assign_slots(crowd);
    sort_characters(crowd);
    sc_crowd_solve_avoidance(crowd);
    for_each_agent(crowd, move);
    sc_scene_vouch(world); // so far, only wishes, speeds and the facing of capsules have changed
    SC_ITEMS(crowd_agent, crowd->requesters) report(world, *crowd_agent);
}
