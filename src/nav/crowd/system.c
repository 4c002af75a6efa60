// The system that steers agents. It shares them among threads; what needs ground that is not built yet is
// done again by one thread, and comes out the same.
#include "nav/crowd/crowd.h"
#include "physics/validate.h"

#include <scoria/level.h>

enum { PREFETCHED_AHEAD = 3 };

#define TURNING_SPEED 0.3f // of its own: when it moves slower than this, it does not turn to face that way

// ---- Mustering

static bool has_bit(const sc_words *words, uint32_t index) {
    return index / SC_PAGE < words->count && (words->items[index / SC_PAGE] >> index % SC_PAGE & 1);
}

// The dead are not steered, and a player only while it has somewhere to go.
static uint64_t agents_to_drive(const sc_crowd *crowd, uint32_t page) {
    const sc_world *world = crowd->world;
    uint64_t agents = sc_page_members(crowd->agents, page);
    if (!agents) return 0;
    SC_BITS(bit, agents & ~sc_page_members(crowd->characters, page)) {
        sc_make_character(crowd->world, sc_entity_at(world, page * SC_PAGE + (uint32_t)bit));
    }
    SC_BITS(bit, agents & sc_page_members(sc_storage_of(world, &sc_player_type), page)) {
        const sc_agent *agent =
            sc_storage_read(crowd->agents, sc_entity_at(world, page * SC_PAGE + (uint32_t)bit));
        if (!agent->memory.sent && !agent->target.generation) agents &= ~((uint64_t)1 << bit);
    }
    SC_BITS(bit, crowd->mortality.healths ? agents & sc_page_members(crowd->mortality.healths, page) : 0) {
        sc_entity entity = sc_entity_at(world, page * SC_PAGE + (uint32_t)bit);
        if (sc_has_died(crowd->mortality, entity)) agents &= ~((uint64_t)1 << bit);
    }
    return agents & sc_page_members(crowd->transforms, page);
}

static void let_go(sc_world *world, sc_entity entity) {
    sc_character *character = sc_get(world, entity, sc_character);
    sc_surround *surround = sc_get(world, entity, sc_surround);
    if (surround) surround->slot = -1;
    if (!character || !character->steered) return;
    character->steered = false;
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

static void muster(sc_crowd *crowd) {
    sc_world *world = crowd->world;
    crowd->has_surrounds = sc_count(world, &sc_surround_type) > 0;
    uint32_t located = crowd->epoch == crowd->atlas->survey.epoch ? crowd->members.count : 0;
    crowd->epoch = crowd->atlas->survey.epoch;
    crowd->members.count = 0;
    crowd->rosters.round++;
    SC_SPANS(world, span, &sc_agent_type, &sc_character_type, &sc_transform_type) {
        sc_agent *agents = sc_span_get(&span, sc_agent);
        sc_character *characters = sc_span_get(&span, sc_character);
        sc_transform *transforms = sc_span_get(&span, sc_transform);
        SC_RESERVE(crowd->members, (size_t)crowd->members.count + span.count);
        for (uint32_t i = 0; i < span.count; i++) {
            sc_entity entity = sc_span_entity(&span, i);
            if (!has_bit(&crowd->driven, entity.index)) continue;
            sc_member *member = &crowd->members.items[crowd->members.count++];
            if (crowd->members.count > located) *member = (sc_member){0};
            member->entity = entity;
            member->agent = &agents[i];
            member->character = &characters[i];
            member->transform = &transforms[i];
            member->surround = crowd->has_surrounds ? sc_get(world, entity, sc_surround) : NULL;
            member->reviews =
                (crowd->now + entity.index) % SC_REVIEW_TICKS == 0 || has_bit(&crowd->joined, entity.index);
            if (member->reviews && agents[i].chase.hash)
                sc_call_roster(&crowd->rosters, world, crowd->mortality, agents[i].chase);
            if (member->reviews && agents[i].flee.hash)
                sc_call_roster(&crowd->rosters, world, crowd->mortality, agents[i].flee);
        }
    }
}

// ---- One agent

static void start_up(sc_steering *turn) {
    sc_agent_memory *memory = &turn->agent->memory;
    memory->started = true;
    memory->home = turn->feet;
    memory->random = sc_random_keyed(turn->crowd->random, turn->member->entity.index);
}

static bool has_same_measures(const sc_character *a, const sc_character *b) {
    return a->radius == b->radius && a->height == b->height && a->step == b->step && a->slope == b->slope &&
           a->layers == b->layers && a->mask == b->mask;
}

// Agents mostly come in runs of one kind.
static sc_space *space_of(const sc_steering *turn) {
    const sc_member *member = turn->member, *previous = turn->previous;
    if (previous && previous->space && has_same_measures(member->character, previous->character))
        return previous->space;
    sc_walker walker = sc_walker_of(member->character);
    return turn->view.frozen ? sc_known_space(turn->crowd->atlas, &walker)
                             : sc_space_for(turn->crowd->atlas, &walker);
}

static void think(sc_steering *turn) {
    sc_member *member = turn->member;
    sc_agent *agent = turn->agent;
    const sc_crowd *crowd = turn->crowd;
    member->needs = member->character->steered ? 0 : SC_NEEDS_TAKING_OVER;
    member->pursuit = 0;
    member->launch = 0;
    member->old_target = agent->target;
    turn->view.space = space_of(turn);
    if (member->space != turn->view.space) member->spot.patch = NULL;
    member->space = turn->view.space;
    turn->view.missed = !member->space;
    if (!member->space) return;

    if (!agent->memory.started) start_up(turn);
    if (agent->route.count > SC_COUNT(agent->route.corners) ||
        agent->route.next >= SC_COUNT(agent->route.corners)) {
        agent->route = (sc_agent_route){0};
    }
    member->feet_as_seen = sc_survey_as_seen(&crowd->atlas->survey, member->character->ground, turn->feet);
    member->spot = sc_relocate(&turn->view, member->spot.patch, member->feet_as_seen, SC_SAMPLE * 2);
    if (!member->spot.patch) member->spot = sc_locate_start(&turn->view, member->feet_as_seen);
    sc_choose_errand(turn);
    if (!agent->memory.lands_at) sc_plan(turn);
    sc_follow(turn);
    sc_show_to_others(turn);
    crowd->is_needy.items[member - crowd->members.items] = member->needs || member->pursuit;
}

// On several threads it thinks on a copy, in case the work must be done again.
static void think_safely(sc_steering *turn) {
    if (!turn->view.frozen) {
        think(turn);
        return;
    }
    sc_agent copy = *turn->agent;
    turn->agent = &copy;
    think(turn);
    if (!turn->view.missed) *turn->member->agent = copy;
}

// Faces its way while it is making some, and otherwise its target.
static void face(const sc_member *member) {
    const sc_agent *agent = member->agent;
    const sc_character *character = member->character;
    sc_vec2 way = sc_xy(character->wish);
    bool is_walking = !agent->memory.resting &&
                      sc_vec2_length(way) > TURNING_SPEED * character->speed * member->errand.pace;
    if (!is_walking) {
        if (!agent->target.generation) return;
        way = sc_xy(sc_minus(member->target_position, member->transform->position));
    }
    sc_quat *rotation = &member->transform->rotation;
    sc_vec2 front = sc_xy(sc_rotate(*rotation, sc_v3(0, -1, 0)));
    float ahead = sc_vec2_dot(front, way), left = sc_vec2_cross(front, way);
    if (!(agent->turn > 0) || (ahead >= 0 && sc_abs(left) <= 0.01f * ahead)) return;

    // For a small turn, an angle is near enough to its tangent, which saves the trigonometry.
    float most = sc_min(sc_radians(agent->turn) * SC_TICK, 1);
    float angle = ahead > 0 ? sc_clamp(left / ahead, -most, most) : (left < 0 ? -most : most);
    *rotation = sc_quat_normalized(sc_quat_times((sc_quat){0, 0, angle / 2, 1}, *rotation));
}

static void move(sc_steering *turn) {
    sc_member *member = turn->member;
    sc_avoid_others(turn);
    if (turn->view.missed) return;
    if (member->launch > 0)
        member->character->velocity = sc_v3(member->wish.x, member->wish.y, member->launch);
    face(member);
}

// ---- All of them

typedef struct pass {
    sc_crowd *crowd;
    void (*work)(sc_steering *turn);
    bool frozen;
    _Atomic bool has_missed;
} pass;

static void prefetch(const pass *all, uint32_t number) {
    const sc_crowd *crowd = all->crowd;
    const sc_member *member = &crowd->members.items[number];
    if (member->spot.patch) sc_prefetch(member->spot.patch, sizeof(sc_patch));
    sc_prefetch(member->character, offsetof(sc_character, wall));
    if (all->work == move) {
        sc_prefetch(&member->agent->turn, sizeof(float));
        sc_prefetch(&member->agent->memory, offsetof(sc_agent_memory, along));
        sc_prefetch(&crowd->leeways.items[crowd->bystanders.places.items[number]], sizeof(sc_leeway));
    } else {
        sc_prefetch(member->agent, sizeof(sc_agent));
    }
}

static void work_on(void *context, uint32_t begin, uint32_t end, uint32_t worker) {
    pass *all = context;
    for (uint32_t i = begin; i < end; i++) {
        sc_member *member = &all->crowd->members.items[i];
        if (i + PREFETCHED_AHEAD < end) prefetch(all, i + PREFETCHED_AHEAD);
        sc_steering turn = {all->crowd,
                            member,
                            member->agent,
                            member->transform->position,
                            {member->space, all->frozen, false},
                            &all->crowd->paths[worker],
                            i > begin ? member - 1 : NULL};
        all->work(&turn);
        member->missed = turn.view.missed;
        if (member->missed) all->has_missed = true;
    }
}

static void for_each_member(sc_crowd *crowd, void (*work)(sc_steering *turn)) {
    sc_pool *pool = crowd->members.count > SC_AGENTS_A_JOB ? sc_world_pool(crowd->world) : NULL;
    pass all = {crowd, work, pool != NULL, false};
    sc_pool_run(pool, crowd->members.count, SC_AGENTS_A_JOB, work_on, &all);
    all.frozen = false;
    for (uint32_t i = 0; all.has_missed && i < crowd->members.count; i++) {
        if (crowd->members.items[i].missed) work_on(&all, i, i + 1, 0);
    }
}

static void sort_characters(sc_crowd *crowd) {
    sc_bystanders *grid = &crowd->bystanders;

    for (uint32_t page = 0; page < sc_page_count(crowd->world); page++) {
        uint64_t others = sc_page_members(crowd->characters, page) & sc_page_members(crowd->transforms, page);
        SC_BITS(bit, others & ~(page < crowd->driven.count ? crowd->driven.items[page] : 0)) {
            sc_entity entity = sc_entity_at(crowd->world, page * SC_PAGE + (uint32_t)bit);
            const sc_transform *transform = sc_storage_read(crowd->transforms, entity);
            SC_PUSH(grid->added, (sc_bystander){0});
            sc_describe_character(&SC_LAST(grid->added), sc_storage_read(crowd->characters, entity),
                                  transform->position, entity.index);
        }
    }
    sc_sort_bystanders(grid, sc_world_pool(crowd->world));
}

static void report(sc_world *world, const sc_member *member) {
    const sc_agent *agent = member->agent;
    if (member->needs & SC_NEEDS_TAKING_OVER) sc_get(world, member->entity, sc_character)->steered = true;
    if (member->needs & SC_HAS_RETARGETED) {
        if (agent->target.generation) {
            sc_send(world, sc_notice, member->entity, agent->target);
        } else {
            sc_send(world, sc_forget, member->entity, member->old_target);
        }
    }
    if (member->needs & SC_HAS_ARRIVED) sc_send(world, sc_arrive, member->entity, agent->target);
    if (member->needs & SC_NEEDS_TELEPORT) {
        member->character->wish = sc_splat(0);
        sc_teleport(world, member->entity,
                    (sc_pose){agent->route.corners[agent->route.next], member->transform->rotation});
    }
}

void sc_steer_agents(sc_world *world) {
    sc_crowd *crowd = sc_store_of(world, &sc_crowd_store);
    if (crowd->driven.count == 0 && sc_count(world, &sc_agent_type) == 0) return;
    crowd->world = world;
    crowd->now = sc_now(world);
    crowd->random = sc_random_keyed(*sc_world_random(world), crowd->now);
    crowd->agents = sc_storage_of(world, &sc_agent_type);
    crowd->transforms = sc_storage_of(world, &sc_transform_type);
    crowd->characters = sc_storage_of(world, &sc_character_type);
    crowd->mortality = sc_mortality_of(world);
    crowd->rings = sc_storage_of(world, &sc_slots_type);
    note_who_is_driven(crowd);
    if (crowd->driven.count == 0) return;

    crowd->atlas = sc_surveyed_atlas(world);
    sc_proxy_changes changes = sc_proxy_changes_of(sc_physics_scene_of(world));
    SC_ITEMS(change, changes) {
        if (change->roles & SC_ROLE_STATIC) crowd->atlas->survey.changed_at = crowd->now;
    }
    muster(crowd);
    SC_RESIZE(crowd->bystanders.added, crowd->members.count);
    SC_RESIZE(crowd->is_needy, crowd->members.count);
    sc_refresh_pursuits(crowd);
    for_each_member(crowd, think_safely);
    crowd->needy.count = 0;
    for (uint32_t i = 0; i < crowd->members.count; i++) {
        if (crowd->is_needy.items[i]) SC_PUSH(crowd->needy, &crowd->members.items[i]);
    }
    sc_serve_searches(crowd);
    if (crowd->has_surrounds) sc_give_out_slots(crowd);
    sort_characters(crowd);
    sc_find_leeways(crowd);
    for_each_member(crowd, move);
    sc_scene_vouch(world); // so far, only wishes, speeds and the facing of capsules have changed
    SC_ITEMS(member, crowd->needy) report(world, *member);
}
