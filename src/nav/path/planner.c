// Runs the searches that agents wait for, within the budget of a tick.
#include "nav/crowd/crowd.h"
#include "physics/validate.h"

enum {
    SEARCH_OVERHEAD = 32, // what starting one and smoothing its route count as
    FIRST_ALLOWANCE = 1024,
    ENOUGH_TO_SHARE = 8, // agents that wait for one goal in one tick
    FORGOTTEN_AFTER = 2 * SC_TICKS_PER_SECOND,
};

#define GOAL_MOVED 0.25f // m

static void run_search(sc_planner *planner, sc_search *search, uint32_t allowance) {
    planner->work -= search->settled;
    sc_search_run(search, allowance);
    planner->work += search->settled;
}

// ---- Pursuits

static void spread(sc_planner *planner, sc_search *field, sc_space *space, sc_vec3 from, uint32_t allowance) {
    sc_spot origin = sc_locate_goal(&(sc_nav_view){.space = space}, from);
    if (!origin.patch) {
        field->space = NULL;
        return;
    }
    bool is_good = field->space == space && field->epoch == space->survey->epoch &&
                   field->settled < allowance + !field->finished && field->origin.patch == origin.patch &&
                   sc_vec3_equal(field->origin.position, origin.position);
    if (!is_good) sc_search_start_backward(field, space, origin);
    run_search(planner, field, allowance);
}

// The goal stays put while anyone waits for the field to spread, or it might never get to them.
static void keep_up(const sc_crowd *crowd, sc_pursuit *pursuit) {
    if (pursuit->is_awaited) {
        pursuit->allowance += SC_MIN(pursuit->allowance, SC_FIELD_BUDGET);
        pursuit->is_awaited = false;
        return;
    }
    if (crowd->now - pursuit->made_at < SC_REVIEW_TICKS) return;
    const sc_transform *target = sc_storage_read(crowd->transforms, pursuit->target);
    sc_vec3 goal = target && sc_is_bounded(target->position, SC_FARTHEST) ? target->position : pursuit->goal;
    if (sc_distance(goal, pursuit->goal) < GOAL_MOVED && crowd->atlas->survey.changed_at <= pursuit->made_at)
        return;
    pursuit->goal = goal;
    pursuit->has_nearest = false;
    pursuit->allowance = SC_MIN(pursuit->allowance, SC_FIELD_BUDGET);
    pursuit->made_at = crowd->now;
}

void sc_refresh_pursuits(sc_crowd *crowd) {
    for (uint32_t i = 0; i < SC_MOST_PURSUITS; i++) {
        sc_pursuit *pursuit = &crowd->planner.pursuits[i];
        if (crowd->now - pursuit->used_at > FORGOTTEN_AFTER) *pursuit = (sc_pursuit){0};
        if (!pursuit->allowance) continue;
        keep_up(crowd, pursuit);
        sc_space *space = sc_space_for(crowd->atlas, &pursuit->walker);
        spread(&crowd->planner, &crowd->planner.fields[i][0], space, pursuit->goal, pursuit->allowance);
        if (pursuit->has_nearest)
            spread(&crowd->planner, &crowd->planner.fields[i][1], space, pursuit->nearest,
                   pursuit->allowance);
    }
}

static void open_pursuit(sc_crowd *crowd, const sc_member *member) {
    for (sc_pursuit *pursuit = crowd->planner.pursuits; pursuit < crowd->planner.pursuits + SC_MOST_PURSUITS;
         pursuit++) {
        if (pursuit->allowance) continue;
        *pursuit = (sc_pursuit){
            .walker = member->space->walker,
            .target = member->errand.kind == SC_TO_TARGET ? member->agent->target : SC_NO_ENTITY,
            .goal = member->agent->goal,
            .allowance = FIRST_ALLOWANCE,
            .made_at = crowd->now,
            .used_at = crowd->now,
        };
        return;
    }
}

// Notes which pursuits are in use, and opens one for each goal that many wait for.
static void count_the_waiting(sc_crowd *crowd) {
    sc_planner *planner = &crowd->planner;
    if (planner->crowds.count) sc_map_clear(&planner->crowds);
    for (uint32_t i = 0; i < crowd->needy.count; i++) {
        const sc_member *member = crowd->needy.items[i];
        if (member->pursuit) {
            sc_pursuit *pursuit = &planner->pursuits[member->pursuit - 1];
            pursuit->used_at = crowd->now;
            pursuit->is_awaited |= member->agent->route.wanted && !(member->needs & SC_NEEDS_SEARCH);
        } else if ((member->needs & SC_NEEDS_SEARCH) && sc_may_share(member->errand)) {
            uint64_t key = sc_hash_bytes(member->errand.kind, &member->space->walker, sizeof(sc_walker));
            key = sc_hash_bytes(key, &member->agent->goal, sizeof(sc_vec3));
            uint32_t count = sc_map_get(&planner->crowds, key) + 1; // from 0, since SC_ABSENT wraps round
            sc_map_set(&planner->crowds, key, count);
            if (count + 1 == ENOUGH_TO_SHARE) open_pursuit(crowd, member);
        }
    }
}

// ---- Single searches

static void deliver(sc_crowd *crowd, sc_member *member) {
    const sc_search *search = &crowd->planner.search;
    sc_steering turn = {
        crowd,        member, member->agent, member->transform->position, {.space = search->space},
        crowd->paths, NULL};
    sc_path_of_search(turn.path, &turn.view, search);
    sc_take_path(&turn, turn.path, crowd->planner.request.goal, sc_search_reached(search));
    member->needs &= ~SC_NEEDS_SEARCH;
    sc_follow(&turn);
    sc_show_to_others(&turn);

    sc_pursuit *pursuit = member->pursuit ? &crowd->planner.pursuits[member->pursuit - 1] : NULL;
    if (pursuit && !pursuit->has_nearest && !sc_search_reached(search)) {
        pursuit->has_nearest = true;
        pursuit->nearest = SC_LAST(turn.path->corners).spot.position;
    }
}

// Spends some of the budget on the request, which is the member's. Returns what is left.
static uint32_t work_on_request(sc_crowd *crowd, sc_member *member, uint32_t budget) {
    sc_planner *planner = &crowd->planner;
    sc_route_request *request = &planner->request;
    sc_nav_view view = {.space = sc_space_for(crowd->atlas, &request->walker)};
    if (!planner->search_is_the_request || planner->search.epoch != crowd->atlas->survey.epoch) {
        sc_spot start = sc_locate_start(&view, request->from);
        if (!start.patch) {
            *request = (sc_route_request){0};
            return budget;
        }
        sc_search_start(&planner->search, view.space, start, sc_locate_goal(&view, request->goal),
                        request->goal);
        planner->search_is_the_request = true;
    }
    request->allowance += budget;
    run_search(planner, &planner->search, request->allowance);
    if (!planner->search.finished) return 0;

    uint32_t left = SC_MIN(request->allowance - planner->search.settled, budget);
    deliver(crowd, member);
    *request = (sc_route_request){0};
    return left - SC_MIN(left, SEARCH_OVERHEAD);
}

void sc_serve_searches(sc_crowd *crowd) {
    count_the_waiting(crowd);
    sc_planner *planner = &crowd->planner;
    sc_member *asker = NULL;
    uint32_t first = 0, budget = SC_SEARCH_BUDGET;
    SC_ITEMS(member, crowd->needy) {
        if (sc_same((*member)->entity, planner->request.entity) && ((*member)->needs & SC_NEEDS_SEARCH))
            asker = *member;
        first += (*member)->entity.index < planner->next_served;
    }
    if (asker) {
        budget = work_on_request(crowd, asker, budget);
    } else {
        planner->request = (sc_route_request){0};
    }

    for (uint32_t i = 0; i < crowd->needy.count && budget > 0; i++) {
        sc_member *member = crowd->needy.items[(first + i) % crowd->needy.count];
        if (!(member->needs & SC_NEEDS_SEARCH)) continue;
        planner->request = (sc_route_request){member->entity, member->space->walker, member->spot.position,
                                              member->agent->goal, 0};
        planner->search_is_the_request = false;
        planner->next_served = member->entity.index + 1;
        budget = work_on_request(crowd, member, budget);
    }
}

// ---- State

void sc_planner_write(const sc_planner *planner, sc_bytes *out) {
    SC_WRITE(out, planner->next_served);
    SC_WRITE(out, planner->request);
    for (uint32_t i = 0; i < SC_MOST_PURSUITS; i++) {
        uint8_t is_in_use = planner->pursuits[i].allowance > 0;
        SC_WRITE(out, is_in_use);
        if (is_in_use) SC_WRITE(out, planner->pursuits[i]);
    }
}

bool sc_planner_read(sc_planner *planner, sc_reader *in) {
    memset(planner->pursuits, 0, sizeof planner->pursuits);
    planner->request = (sc_route_request){0};
    planner->next_served = 0;
    planner->search_is_the_request = false;
    if (!in) return true;
    SC_READ(in, planner->next_served);
    SC_READ(in, planner->request);
    bool is_sound = !planner->request.entity.generation || sc_is_sound_walker(&planner->request.walker);
    for (uint32_t i = 0; i < SC_MOST_PURSUITS; i++) {
        uint8_t is_in_use;
        SC_READ(in, is_in_use);
        if (is_in_use)
            is_sound &= SC_READ(in, planner->pursuits[i]) && sc_is_sound_walker(&planner->pursuits[i].walker);
    }
    return is_sound && !in->failed;
}

void sc_planner_release(sc_planner *planner) {
    for (uint32_t i = 0; i < SC_MOST_PURSUITS; i++) {
        sc_search_release(&planner->fields[i][0]);
        sc_search_release(&planner->fields[i][1]);
    }
    sc_search_release(&planner->search);
    sc_map_release(&planner->crowds);
}
