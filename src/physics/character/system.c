// Moves every character of a world. All threads plan, then move, then update the scene; one thread deals with
// the few that need mending or have something to report.
#include "base/cpu.h"
#include "physics/bodies/bodies.h"
#include "physics/character/character.h"
#include "physics/character/clearing.h"
#include "physics/character/intent.h"
#include "physics/character/riding.h"
#include "physics/character/turn.h"
#include "physics/scene/state.h"

#define SOFT_LANDING 1.0f  // m/s: no event is sent for one
#define PUSH_PER_KG 11.0f  // N: how hard a character pushes a body, for its mass
#define SINKING_SPEED 0.5f // m/s: the fastest that its weight makes a body give way

enum { TURNS_IN_A_JOB = 64, PREFETCHED_AHEAD = 4, SHOWN_AHEAD = 12 };

// What a turn leaves for one thread to do.
enum {
    NEEDS_MENDING = 1,
    IS_CARRIED = 2,
    HAS_JUMPED = 4,
    HAS_LANDED = 8,
    TOUCHES_BODIES = 16,
    HAS_STRAYED = 32
};

// Scratch memory, with nothing that outlasts a tick.
typedef struct characters {
    sc_round_of_turns round;
    sc_physics_scene *scene;
    const sc_storage *parents;
    sc_bounds static_changes;
    float gravity;
    SC_ARRAY(sc_turn) turns; // in order of index
    SC_ARRAY(uint8_t) notes; // by turn
    sc_surroundings *surroundings[SC_MOST_THREADS];
} characters;

static sc_surroundings *surroundings_for(characters *all, uint32_t worker) {
    if (!all->surroundings[worker])
        all->surroundings[worker] = sc_allocate_aligned(1, sizeof(sc_surroundings));
    return all->surroundings[worker];
}

// ---- Planning

static bool looks_sound(const sc_character *character) {
    float sum = character->step + character->slope + character->speed + character->jump +
                character->response + character->air_control + character->coyote_time +
                character->jump_buffer + character->mass + sc_abs(character->gravity) +
                sc_length_squared(character->ground_normal);
    float least =
        sc_min(sc_min(character->step, character->slope), sc_min(character->air_control, character->mass));
    return sc_has_sound_size(character) && sum <= SC_FARTHEST && least >= 0 &&
           sc_is_bounded(character->wish, SC_FASTEST_CHARACTER) &&
           sc_is_bounded(character->velocity, SC_FASTEST_CHARACTER) &&
           sc_is_bounded(character->push, SC_FASTEST_CHARACTER);
}

static void mend(sc_world *world, const sc_turn *turn) {
    sc_character *character = turn->character;
    sc_transform *transform = turn->transform;
    if (!looks_sound(character)) sc_repair_fields(world, turn->entity, &sc_character_type, character);
    if (sc_is_valid_pose(sc_transform_pose(transform))) return;

    sc_warn_of_value(world, turn->entity, "the transform's position or rotation",
                     "the character stays where it was");
    if (!sc_is_bounded(transform->position, SC_FARTHEST)) transform->position = character->memory.feet;
    if (!sc_is_valid_pose(sc_transform_pose(transform))) transform->rotation = SC_NO_ROTATION;
}

// After a teleport it keeps its velocity, but not its ground.
static void notice_being_moved(sc_character *character, const sc_transform *transform) {
    sc_character_memory *memory = &character->memory;
    if (!sc_vec3_equal(transform->position, memory->feet)) memory->has_clearing = false;
    if (transform->teleports == memory->teleports) return;
    memory->teleports = transform->teleports;
    memory->carried = sc_splat(0);
    memory->coyote_left = 0;
    character->grounded = false;
}

static void list_turns(sc_world *world, characters *all) {
    all->turns.count = 0;
    SC_SPANS(world, span, &sc_character_type, &sc_transform_type) {
        sc_character *character = sc_span_get(&span, sc_character);
        sc_transform *transform = sc_span_get(&span, sc_transform);
        SC_RESERVE(all->turns, all->turns.count + span.count);
        for (uint32_t i = 0; i < span.count; i++) {
            sc_turn *turn = &all->turns.items[all->turns.count++];
            turn->entity = sc_span_entity(&span, i);
            turn->character = &character[i];
            turn->transform = &transform[i];
        }
    }
    SC_RESIZE(all->notes, all->turns.count);
}

// The turn, with the memory of one that comes soon asked for.
static sc_turn *turn_at(const characters *all, uint32_t i) {
    sc_turn *turn = &all->turns.items[i];
    if (i + PREFETCHED_AHEAD < all->turns.count)
        sc_prefetch(turn[PREFETCHED_AHEAD].character, sizeof(sc_character));
    return turn;
}

// Returns its notes.
static uint8_t plan(const characters *all, sc_turn *turn) {
    sc_character *character = turn->character;
    sc_proxy *solid = &all->scene->entries.items[turn->entity.index].solid;
    turn->bent = false;
    turn->lean_count = 0;
    const sc_parent *parent = sc_storage_read(all->parents, turn->entity);
    if (parent && !parent->loose) {
        character->memory.has_moved = false;
        solid->velocity = sc_splat(0);
        return IS_CARRIED;
    }
    notice_being_moved(character, turn->transform);
    sc_check_clearing(character, all->static_changes, all->round.now);
    bool jumped;
    turn->offset = sc_plan_motion(character, all->gravity, &jumped);
    solid->velocity = sc_flat(character->velocity);
    return jumped ? HAS_JUMPED : 0;
}

static void plan_turns(void *context, uint32_t begin, uint32_t end, uint32_t worker) {
    (void)worker;
    const characters *all = context;
    for (uint32_t i = begin; i < end; i++) {
        sc_turn *turn = turn_at(all, i);
        bool is_sound = looks_sound(turn->character) && sc_is_valid_pose(sc_transform_pose(turn->transform));
        all->notes.items[i] = is_sound ? plan(all, turn) : NEEDS_MENDING;
    }
}

static void finish_planning(sc_world *world, characters *all) {
    for (uint32_t i = 0; i < all->turns.count; i++) {
        sc_turn *turn = &all->turns.items[i];
        if (all->notes.items[i] & NEEDS_MENDING) {
            mend(world, turn);
            all->notes.items[i] |= plan(all, turn);
        }
        if (all->notes.items[i] & HAS_JUMPED) sc_send(world, sc_jump, turn->entity);
    }
}

static bool is_any_noted(const characters *all, uint8_t note) {
    uint8_t all_notes = 0;
    SC_ITEMS(notes, all->notes) all_notes |= *notes;
    return all_notes & note;
}

// ---- Moving and reporting

static bool stands_on_a_body(const sc_physics_scene *scene, const sc_character *character) {
    const sc_proxy *ground = character->memory.has_clearing ? NULL : sc_ground_of(scene, character);
    return ground && ground->role == SC_ROLE_BODY;
}

static void take_turns(void *context, uint32_t begin, uint32_t end, uint32_t worker) {
    const characters *all = context;
    for (uint32_t i = begin; i < end; i++) {
        sc_turn *turn = turn_at(all, i);
        uint8_t *notes = &all->notes.items[i];
        if (*notes & IS_CARRIED) continue;
        sc_take_turn(&all->round, all->surroundings[worker], turn);
        if (turn->character->landing_speed > SOFT_LANDING) *notes |= HAS_LANDED;
        if (turn->lean_count || stands_on_a_body(all->scene, turn->character)) *notes |= TOUCHES_BODIES;
        if (!sc_is_bounded(turn->transform->position, SC_FARTHEST)) *notes |= HAS_STRAYED;
    }
}

static void show_turns(void *context, uint32_t begin, uint32_t end, uint32_t worker) {
    (void)worker;
    const characters *all = context;
    for (uint32_t i = begin; i < end; i++) {
        const sc_turn *turn = &all->turns.items[i];
        if (i + SHOWN_AHEAD < all->turns.count) {
            sc_prefetch(turn[SHOWN_AHEAD].character, sizeof(float));
            sc_prefetch(&all->scene->entries.items[turn[SHOWN_AHEAD].entity.index],
                        offsetof(sc_scene_entry, pose));
        }
        sc_scene_move_character(all->scene, turn->entity.index, turn->character, turn->transform->position);
    }
}

static void lean_on_bodies(sc_world *world, const characters *all, const sc_turn *turn) {
    const sc_character *character = turn->character;
    for (const sc_lean *lean = turn->leans; lean < turn->leans + turn->lean_count; lean++) {
        float speed =
            sc_max(sc_dot(character->wish, lean->direction), sc_dot(turn->offset, lean->direction) / SC_TICK);
        if (speed > 0)
            sc_lean_on_body(world, lean->body, lean->point, lean->direction, speed,
                            PUSH_PER_KG * character->mass);
    }
    float weight = character->mass * character->gravity * all->gravity;
    if (!stands_on_a_body(all->scene, character) || weight <= 0) return;
    const sc_proxy *ground = sc_ground_of(all->scene, character);
    sc_vec3 sole =
        sc_along(turn->transform->position, sc_minus(SC_UP, character->ground_normal), character->radius);
    sc_lean_on_body(world, ground->owner, sole, sc_negated(SC_UP), SINKING_SPEED, weight);
}

static void report(sc_world *world, const characters *all) {
    for (uint32_t i = 0; i < all->turns.count; i++) {
        const sc_turn *turn = &all->turns.items[i];
        if (all->notes.items[i] & HAS_LANDED)
            sc_send(world, sc_land, turn->entity, turn->character->ground, turn->character->landing_speed);
        if (all->notes.items[i] & TOUCHES_BODIES) lean_on_bodies(world, all, turn);
    }
}

void sc_step_characters(sc_world *world) {
    characters *all = sc_store_of(world, &sc_characters_store);
    sc_pool *pool = sc_world_pool(world);
    for (uint32_t worker = 0; worker < sc_pool_size(pool); worker++) surroundings_for(all, worker);

    sc_update_colliders(world);
    all->scene = sc_scene_to_change(world);
    all->round = (sc_round_of_turns){world, all->scene, sc_now(world)};
    all->parents = sc_storage_of(world, &sc_parent_type);
    all->static_changes = sc_static_changes(all->scene);
    all->gravity = sc_gravity(world);
    list_turns(world, all);
    sc_pool_run(pool, all->turns.count, TURNS_IN_A_JOB, plan_turns, all);
    finish_planning(world, all);
    if (is_any_noted(all, NEEDS_MENDING)) {
        // This brings the mended into the scene, and takes a new mark: so all must be handed out again.
        sc_update_colliders(world);
        list_turns(world, all);
    }
    sc_pool_run(pool, all->turns.count, TURNS_IN_A_JOB, take_turns, all);
    report(world, all);
    if (is_any_noted(all, NEEDS_MENDING | HAS_STRAYED)) {
        sc_update_colliders(world);
        return;
    }
    sc_pool_run(pool, all->turns.count, TURNS_IN_A_JOB, show_turns, all);
    sc_scene_sort_characters(all->scene);
    sc_scene_vouch(world);
}

bool sc_character_bend(const sc_world *world, sc_entity entity, sc_vec3 *feet) {
    const characters *all = sc_store_of(world, &sc_characters_store);
    uint32_t low = 0, high = all->turns.count;
    while (low < high) {
        uint32_t middle = (low + high) / 2;
        if (all->turns.items[middle].entity.index < entity.index)
            low = middle + 1;
        else
            high = middle;
    }
    if (low == all->turns.count || !sc_same(all->turns.items[low].entity, entity) ||
        !all->turns.items[low].bent)
        return false;
    *feet = all->turns.items[low].bend;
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
    SC_RELEASE(all->turns);
    SC_RELEASE(all->notes);
    free(all);
}

const sc_store sc_characters_store = {.name = "characters", .create = create, .destroy = destroy};
