// Steps every character of a world. All threads plan velocities, then move, then update the broad phase; one
// thread deals with the few characters that need repair or have an event to send.
#include "base/cpu.h"
#include "physics/character/character.h"
#include "physics/character/controller.h"
#include "physics/limp.h"
#include "physics/scene/state.h"
#include "physics/systems.h"

#include <scoria/internal/corpse.h>

#define SOFT_LANDING 1.0f // m/s: no event is sent for one
#define PUSH_PER_KG 11.0f // N: how hard a character pushes a body, for its mass

enum { JOB_GRAIN = 64, PREFETCHED_AHEAD = 4, PROXIES_AHEAD = 12 };

// Flags for what a move job leaves for one thread to do.
enum {
    NEEDS_REPAIR = 1,
    IS_CARRIED = 2,
    HAS_JUMPED = 4,
    HAS_LANDED = 8,
    TOUCHES_BODIES = 16,
    HAS_STRAYED = 32
};

SC_TYPE(sc_corpse, "A dead character, which other characters pass through", SC_FIELD(since, "The tick"));

// Scratch memory, with nothing that outlasts a tick.
typedef struct characters {
    sc_move_context shared;
    sc_physics_scene *scene;
    const sc_storage *parents, *seated, *limp;
    sc_bounds static_changes;
    SC_ARRAY(sc_move_job) jobs; // in order of index
    sc_map bent;                // the jobs whose paths a wall has bent, by entity index
    SC_ARRAY(uint8_t) flags;    // by job
    sc_surroundings *surroundings[SC_MOST_THREADS];
} characters;

static sc_surroundings *surroundings_for(characters *all, uint32_t worker) {
    if (!all->surroundings[worker])
        all->surroundings[worker] = sc_allocate_aligned(1, sizeof(sc_surroundings));
    return all->surroundings[worker];
}

// ---- Planning

static bool looks_valid(const sc_character *character) {
    float sum = character->step + character->slope + character->speed + character->jump +
                character->response + character->air_control + character->coyote_time +
                character->jump_buffer + character->mass + character->crouch + character->crouch_pace +
                character->swim_pace + character->climb_pace + sc_abs(character->gravity) +
                sc_length_squared(character->ground_normal);
    float least =
        sc_min(sc_min(character->step, character->slope), sc_min(character->air_control, character->mass));
    return sc_has_valid_size(character) && sum <= SC_FARTHEST && least >= 0 &&
           sc_is_bounded(character->wish, SC_FASTEST_CHARACTER) &&
           sc_is_bounded(character->velocity, SC_FASTEST_CHARACTER) &&
           sc_is_bounded(character->push, SC_FASTEST_CHARACTER);
}

static void repair(sc_world *world, const sc_move_job *job) {
    sc_character *character = job->character;
    sc_transform *transform = job->transform;
    if (!looks_valid(character)) sc_repair_fields(world, job->entity, &sc_character_type, character);
    if (sc_is_valid_pose(sc_transform_pose(transform))) return;

    sc_warn_of_value(world, job->entity, "the transform's position or rotation",
                     "the character stays where it was");
    if (!sc_is_bounded(transform->position, SC_FARTHEST)) transform->position = character->memory.feet;
    if (!sc_is_bounded(transform->position, SC_FARTHEST)) transform->position = sc_splat(0); // a damaged save
    if (!sc_is_valid_pose(sc_transform_pose(transform))) transform->rotation = SC_NO_ROTATION;
}

// Notices that the game has moved the character. After a teleport it keeps its velocity, but not its ground.
static void notice_being_moved(sc_character *character, const sc_transform *transform) {
    sc_character_memory *memory = &character->memory;
    if (!sc_vec3_equal(transform->position, memory->feet)) memory->has_clearing = false;
    if (transform->teleports == memory->teleports) return;
    memory->teleports = transform->teleports;
    memory->carried = sc_splat(0);
    memory->coyote_left = 0;
    character->grounded = character->climbing = false;
    character->ladder = SC_NO_ENTITY;
}

static void list_jobs(sc_world *world, characters *all) {
    all->jobs.count = 0;
    const sc_storage *walkers = sc_storage_of(world, &sc_character_type),
                     *transforms = sc_storage_of(world, &sc_transform_type);
    for (uint32_t page = 0, pages = sc_page_count(world); page < pages; page++) {
        uint64_t members = sc_page_members(walkers, page);
        if (!members || !(members &= sc_page_members(transforms, page))) continue;
        sc_character *character = sc_page_values_to_change(world, &sc_character_type, page);
        sc_transform *transform = sc_page_values_to_change(world, &sc_transform_type, page);
        SC_RESERVE(all->jobs, all->jobs.count + SC_PAGE);
        SC_BITS(i, members) {
            sc_move_job *job = &all->jobs.items[all->jobs.count++];
            job->entity = (sc_entity){page * SC_PAGE + (uint32_t)i, sc_page_generations(walkers, page)[i]};
            job->character = &character[i];
            job->transform = &transform[i];
        }
    }
    SC_RESIZE(all->flags, all->jobs.count);
}

// Returns job `i`, and prefetches the character of a later one.
static sc_move_job *job_at(const characters *all, uint32_t i) {
    sc_move_job *job = &all->jobs.items[i];
    if (i + PREFETCHED_AHEAD < all->jobs.count)
        sc_prefetch(job[PREFETCHED_AHEAD].character, sizeof(sc_character));
    return job;
}

// Movers have had their turn in this tick, so a character in the air may already have been moved part of the
// way that it is going: by the mover that it has just left, or by one that has caught up with it.
static void discount_movers(const characters *all, sc_move_job *job, bool was_grounded) {
    sc_character_memory *memory = &job->character->memory;
    const sc_proxy *ground = was_grounded ? sc_proxy_of(all->scene, job->character->ground.index) : NULL;
    if (ground && ground->role == SC_ROLE_MOVER)
        job->offset = sc_along(job->offset, memory->carried, -SC_TICK);
    job->offset.z -= sc_clamp(memory->lifted, sc_min(job->offset.z, 0), sc_max(job->offset.z, 0));
    memory->lifted = 0;
}

// Decides whether the character climbs, swims and crouches. Returns whether it has jumped off or out.
static bool plan_special_moves(const characters *all, sc_surroundings *near, const sc_move_job *job) {
    const sc_character *character = job->character;
    bool jumped = false;
    if (all->shared.has_ladders || character->climbing) jumped |= sc_plan_climbing(&all->shared, job);
    if (all->shared.has_water || character->water.generation) jumped |= sc_plan_swimming(&all->shared, job);
    if (character->crouch > 0 || character->crouching) sc_plan_crouching(&all->shared, near, job);
    return jumped;
}

// Computes how far the character means to move, and returns the job's flags.
static uint8_t plan(const characters *all, sc_surroundings *near, sc_move_job *job) {
    sc_character *character = job->character;
    sc_proxy *proxy = &all->scene->entries.items[job->entity.index].proxy;
    job->bent = false;
    job->press_count = 0;
    const sc_parent *parent = sc_storage_read(all->parents, job->entity);
    if ((parent && !parent->loose) || sc_storage_read(all->seated, job->entity) ||
        sc_storage_read(all->limp, job->entity)) {
        character->memory.has_moved = character->climbing = character->swimming = false;
        character->ladder = character->water = SC_NO_ENTITY;
        proxy->velocity = sc_splat(0);
        return IS_CARRIED;
    }
    notice_being_moved(character, job->transform);
    bool was_grounded = character->grounded, leapt = plan_special_moves(all, near, job), jumped = false;
    sc_free_space_check(character, all->static_changes, all->shared.now);
    job->offset = character->climbing ? sc_splat(0) : sc_plan_motion(character, all->shared.gravity, &jumped);
    if (!character->grounded) discount_movers(all, job, was_grounded);
    proxy->velocity = sc_flat(character->velocity);
    return jumped || leapt ? HAS_JUMPED : 0;
}

static void plan_jobs(void *context, uint32_t begin, uint32_t end, uint32_t worker) {
    const characters *all = context;
    for (uint32_t i = begin; i < end; i++) {
        sc_move_job *job = job_at(all, i);
        bool is_valid = looks_valid(job->character) && sc_is_valid_pose(sc_transform_pose(job->transform));
        all->flags.items[i] = is_valid ? plan(all, all->surroundings[worker], job) : NEEDS_REPAIR;
    }
}

static void finish_planning(sc_world *world, characters *all) {
    for (uint32_t i = 0; i < all->jobs.count; i++) {
        sc_move_job *job = &all->jobs.items[i];
        if (all->flags.items[i] & NEEDS_REPAIR) {
            repair(world, job);
            all->flags.items[i] |= plan(all, all->surroundings[0], job);
        }
        if (all->flags.items[i] & HAS_JUMPED) sc_send(world, sc_jump, job->entity);
    }
}

static bool is_any_flagged(const characters *all, uint8_t flag) {
    uint8_t all_flags = 0;
    SC_ITEMS(flags, all->flags) all_flags |= *flags;
    return all_flags & flag;
}

// ---- Moving and reporting

static bool stands_on_a_body(const sc_physics_scene *scene, const sc_character *character) {
    const sc_proxy *ground = character->memory.has_clearing ? NULL : sc_ground_of(scene, character);
    return ground && ground->role == SC_ROLE_BODY;
}

static void run_jobs(void *context, uint32_t begin, uint32_t end, uint32_t worker) {
    const characters *all = context;
    for (uint32_t i = begin; i < end; i++) {
        sc_move_job *job = job_at(all, i);
        uint8_t *flags = &all->flags.items[i];
        if (*flags & IS_CARRIED) continue;
        sc_run_move_job(&all->shared, all->surroundings[worker], job);
        if (job->character->landing_speed > SOFT_LANDING) *flags |= HAS_LANDED;
        if (job->press_count || stands_on_a_body(all->scene, job->character)) *flags |= TOUCHES_BODIES;
        if (!sc_is_bounded(job->transform->position, SC_FARTHEST)) *flags |= HAS_STRAYED;
    }
}

static void update_proxies(void *context, uint32_t begin, uint32_t end, uint32_t worker) {
    (void)worker;
    const characters *all = context;
    for (uint32_t i = begin; i < end; i++) {
        const sc_move_job *job = &all->jobs.items[i];
        if (i + PROXIES_AHEAD < all->jobs.count) {
            sc_prefetch(job[PROXIES_AHEAD].character, sizeof(float));
            sc_prefetch(&job[PROXIES_AHEAD].character->crouch, sizeof(float));
            sc_prefetch(&all->scene->entries.items[job[PROXIES_AHEAD].entity.index],
                        offsetof(sc_scene_entry, pose));
        }
        sc_scene_move_character(all->scene, job->entity.index, job->character, job->transform->position);
    }
}

static void press_on_bodies(sc_world *world, const characters *all, const sc_move_job *job) {
    sc_character *character = job->character;
    for (const sc_body_press *press = job->presses; press < job->presses + job->press_count; press++) {
        float speed = sc_max(sc_dot(character->wish, press->direction),
                             sc_dot(job->offset, press->direction) / SC_TICK);
        if (speed > 0)
            sc_press_on_body(world, press->body, press->point, press->direction, speed,
                             PUSH_PER_KG * character->mass);
    }
    if (!stands_on_a_body(all->scene, character)) return;
    sc_entity ground = sc_ground_of(all->scene, character)->owner;
    sc_vec3 sole = sc_sole_of(character, job->transform->position);
    if (job->is_pinned)
        sc_press_on_body(world, ground, sole, SC_DOWN, 0, SC_HUGE);
    else
        sc_weigh_on_body(world, ground, sole, character, character->gravity * all->shared.gravity);
}

static void report(sc_world *world, characters *all) {
    sc_map_clear(&all->bent);
    for (uint32_t i = 0; i < all->jobs.count; i++) {
        const sc_move_job *job = &all->jobs.items[i];
        if (job->bent) sc_map_set(&all->bent, job->entity.index, i);
        if (all->flags.items[i] & HAS_LANDED)
            sc_send(world, sc_land, job->entity, job->character->ground, job->character->landing_speed);
        if (all->flags.items[i] & TOUCHES_BODIES) press_on_bodies(world, all, job);
    }
}

void sc_step_characters(sc_world *world) {
    characters *all = sc_store_of(world, &sc_characters_store);
    sc_pool *pool = sc_world_pool(world);
    for (uint32_t worker = 0; worker < sc_pool_size(pool); worker++) {
        surroundings_for(all, worker);
        all->surroundings[worker]->corpses = sc_storage_of(world, &sc_corpse_type);
        all->surroundings[worker]->limp = sc_storage_of(world, &sc_limp_part_type);
    }

    sc_update_colliders(world);
    all->scene = sc_scene_to_change(world);
    all->shared = (sc_move_context){world,
                                    all->scene,
                                    sc_scaled_now(world),
                                    sc_gravity(world),
                                    .has_ladders = sc_count(world, &sc_ladder_type) > 0,
                                    .has_water = sc_count(world, &sc_water_type) > 0};
    all->parents = sc_storage_of(world, &sc_parent_type);
    all->limp = sc_storage_of(world, &sc_limp_part_type);
    all->seated = sc_storage_of(world, &sc_seated_type);
    all->static_changes = sc_static_changes(all->scene);
    list_jobs(world, all);
    sc_pool_run(pool, all->jobs.count, JOB_GRAIN, plan_jobs, all);
    finish_planning(world, all);
    if (is_any_flagged(all, NEEDS_REPAIR)) {
        // Updating gives the repaired characters proxies, and takes a new change mark. So the components must
        // be fetched for writing again.
        sc_update_colliders(world);
        list_jobs(world, all);
    }
    sc_occupancy_fill(&all->shared.unsteered, all->scene,
                      (SC_ROLES_SOLID & ~SC_ROLE_STATIC) | SC_BUT_NOT_STEERED,
                      all->scene->grids[SC_STEERED_GRID].added.count);
    sc_pool_run(pool, all->jobs.count, JOB_GRAIN, run_jobs, all);
    report(world, all);
    if (is_any_flagged(all, NEEDS_REPAIR | HAS_STRAYED)) {
        sc_update_colliders(world);
        return;
    }
    sc_pool_run(pool, all->jobs.count, JOB_GRAIN, update_proxies, all);
    sc_scene_sort_characters(all->scene);
    sc_scene_vouch(world);
}

bool sc_character_bend(const sc_world *world, sc_entity entity, sc_vec3 *feet) {
    const characters *all = sc_store_of(world, &sc_characters_store);
    uint32_t place = sc_map_get(&all->bent, entity.index);
    if (place == SC_ABSENT || !sc_same(all->jobs.items[place].entity, entity)) return false;
    *feet = all->jobs.items[place].bend;
    return true;
}

bool sc_make_way(sc_world *world, sc_entity entity, sc_entity mover) {
    return sc_yield_to_mover(surroundings_for(sc_store_of(world, &sc_characters_store), 0), world, entity,
                             mover);
}

// ---- The store

static void *create(sc_world *world) {
    (void)world;
    return SC_NEW(characters, 1);
}

static void destroy(void *data) {
    characters *all = data;
    for (int i = 0; i < SC_MOST_THREADS && all->surroundings[i]; i++) {
        sc_surroundings_release(all->surroundings[i]);
        sc_free_aligned(all->surroundings[i]);
    }
    SC_RELEASE(all->jobs);
    SC_RELEASE(all->flags);
    sc_map_release(&all->bent);
    free(all);
}

const sc_store sc_characters_store = {.name = "characters", .create = create, .destroy = destroy};
