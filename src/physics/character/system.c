// Moves every character of a world: plans on one thread, moves on all, and reports on one.
#include "physics/bodies/bodies.h"
#include "physics/character/character.h"
#include "physics/character/clearing.h"
#include "physics/character/intent.h"
#include "physics/character/riding.h"
#include "physics/character/turn.h"
#include "physics/scene_state.h"

#define SOFT_LANDING 1.0f  // m/s: no event is sent for one
#define PUSH_PER_KG 11.0f  // N: how hard a character pushes a body, for its mass
#define SINKING_SPEED 0.5f // m/s: the fastest that its weight makes a body give way

enum { TURNS_IN_A_JOB = 64 };

// Scratch memory, with nothing that outlasts a tick.
typedef struct characters {
    sc_round_of_turns round;
    SC_ARRAY(sc_turn) turns; // in order of index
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

// Returns whether anything had to be mended.
static bool mend(sc_world *world, sc_entity entity, sc_character *character, sc_transform *transform) {
    bool sound = looks_sound(character);
    if (!sound) sc_repair_fields(world, entity, &sc_character_type, character);
    if (sc_is_sound_pose(sc_transform_pose(transform))) return !sound;

    sc_warn_of_value(world, entity, "the transform's position or rotation",
                     "the character stays where it was");
    if (!sc_is_bounded(transform->position, SC_FARTHEST)) transform->position = character->memory.feet;
    if (!sc_is_sound_pose(sc_transform_pose(transform))) transform->rotation = SC_NO_ROTATION;
    return true;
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

static void plan_turns(sc_world *world, characters *all) {
    sc_scene *scene = sc_scene_to_change(world);
    const sc_storage *parents = sc_storage_of(world, &sc_parent_type);
    sc_bounds changes = sc_static_changes(scene);
    float gravity = sc_gravity(world);
    bool mended = false;

    all->turns.count = 0;
    SC_SPANS(world, span, &sc_character_type, &sc_transform_type) {
        sc_character *character = sc_span_get(&span, sc_character);
        sc_transform *transform = sc_span_get(&span, sc_transform);
        SC_RESERVE(all->turns, all->turns.count + span.count);
        for (uint32_t i = 0; i < span.count; i++, character++, transform++) {
            sc_entity entity = sc_span_entity(&span, i);
            mended |= mend(world, entity, character, transform);
            scene->entries.items[entity.index].solid.velocity = sc_splat(0);
            const sc_parent *parent = sc_storage_read(parents, entity);
            if (parent && !parent->loose) { // it is being carried
                character->memory.has_moved = false;
                continue;
            }

            notice_being_moved(character, transform);
            sc_check_clearing(character, changes, all->round.now);
            sc_turn *turn = &all->turns.items[all->turns.count++];
            bool jumped;
            turn->offset = sc_plan_motion(character, gravity, &jumped);
            turn->entity = entity;
            turn->character = character;
            turn->transform = transform;
            turn->bent = false;
            turn->lean_count = 0;
            scene->entries.items[entity.index].solid.velocity = sc_flat(character->velocity);
            if (jumped) sc_send(world, sc_jump, entity);
        }
    }
    if (!mended) return;

    // This brings the mended into the scene, and takes a new mark: so the rest must be handed out again.
    sc_update_colliders(world);
    SC_ITEMS(turn, all->turns) sc_get(world, turn->entity, sc_transform);
}

// ---- Moving and reporting

static void take_turns(void *context, uint32_t begin, uint32_t end, uint32_t worker) {
    characters *all = context;
    for (uint32_t i = begin; i < end; i++)
        sc_take_turn(&all->round, all->surroundings[worker], &all->turns.items[i]);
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
    if (character->memory.has_clearing) return;

    const sc_solid *ground = sc_ground_of(all->round.scene, character);
    float weight = character->mass * character->gravity * sc_gravity(world);
    if (!ground || ground->role != SC_ROLE_BODY || weight <= 0) return;
    sc_vec3 sole =
        sc_along(turn->transform->position, sc_minus(SC_UP, character->ground_normal), character->radius);
    sc_lean_on_body(world, ground->owner, sole, sc_negated(SC_UP), SINKING_SPEED, weight);
}

void sc_step_characters(sc_world *world) {
    characters *all = sc_store_of(world, &sc_characters_store);
    sc_pool *pool = sc_world_pool(world);
    for (uint32_t worker = 0; worker < sc_pool_size(pool); worker++) surroundings_for(all, worker);

    sc_update_colliders(world);
    all->round = (sc_round_of_turns){world, sc_scene_of(world), sc_now(world)};
    plan_turns(world, all);
    sc_pool_run(pool, all->turns.count, TURNS_IN_A_JOB, take_turns, all);

    SC_ITEMS(turn, all->turns) {
        const sc_character *character = turn->character;
        if (character->landing_speed > SOFT_LANDING)
            sc_send(world, sc_land, turn->entity, character->ground, character->landing_speed);
        lean_on_bodies(world, all, turn);
    }
    sc_update_colliders(world);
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
    free(all);
}

const sc_store sc_characters_store = {.name = "characters", .create = create, .destroy = destroy};
