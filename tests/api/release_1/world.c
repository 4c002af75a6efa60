// scoria/world.h
#include "checks.h"

typedef enum mood { CALM, ANGRY } mood;

struct step {
    float height;
};
SC_DECLARE_TYPE(step);
SC_TYPE(step, "A stair", SC_PROP(height, "In metres", .initial = {0.25}, .range = {0, 1}));

struct sample {
    struct step first;
    bool flag;
    uint8_t byte;
    mood mood;
    int32_t whole;
    uint32_t natural;
    uint64_t large;
    float real;
    sc_vec2 pair;
    sc_vec3 point;
    sc_vec4 four;
    sc_color color;
    sc_quat turn;
    sc_name word;
    sc_asset asset;
    sc_entity friend;
    sc_random random;
    float row[3];
    sc_list steps;
};
SC_TYPE(sample, "A field of every kind", //
        SC_FIELD(first, "", .record = &step_type), SC_FIELD(flag, "", .initial = {true}), SC_FIELD(byte, ""),
        SC_PROP(mood, "How it feels", .choices = SC_CHOICES("calm", "angry")), SC_FIELD(whole, ""),
        SC_FIELD(natural, ""), SC_FIELD(large, ""), SC_FIELD(real, ""), SC_FIELD(pair, ""),
        SC_FIELD(point, "", .initial = {1, 2, 3}), SC_FIELD(four, ""), SC_FIELD(color, ""),
        SC_FIELD(turn, ""), SC_FIELD(word, "", .initial_text = "hello"), SC_FIELD(asset, ""),
        SC_FIELD(friend, ""), SC_FIELD(random, ""), SC_FIELD_ARRAY(row, ""),
        SC_FIELD_LIST(steps, struct step, "", .record = &step_type));
SC_TAG(marked, "It is marked");

struct alarm {
    sc_entity entity, other;
};
SC_TYPE(alarm, "A guard saw someone", SC_FIELD(entity, "The guard"), SC_FIELD(other, "Who was seen"));

static sc_world *create_world(const sc_system *systems, const sc_part *part) {
    return sc_world_create(&(sc_world_desc){.parts = SC_PARTS(part),
                                            .types = SC_TYPES(&step_type, &sample_type, &marked_type),
                                            .events = SC_TYPES(&alarm_type),
                                            .systems = systems,
                                            .library = NULL,
                                            .seed = 7,
                                            .threads = 2});
}

static void tables(sc_world *world) {
    static const struct {
        const char *field;
        sc_kind kind;
    } kinds[] = {
        {"first", SC_KIND_RECORD},  {"flag", SC_KIND_BOOL},      {"byte", SC_KIND_UINT8},
        {"whole", SC_KIND_INT32},   {"natural", SC_KIND_UINT32}, {"large", SC_KIND_UINT64},
        {"real", SC_KIND_FLOAT},    {"pair", SC_KIND_VEC2},      {"point", SC_KIND_VEC3},
        {"four", SC_KIND_VEC4},     {"color", SC_KIND_COLOR},    {"turn", SC_KIND_QUAT},
        {"word", SC_KIND_NAME},     {"asset", SC_KIND_ASSET},    {"friend", SC_KIND_ENTITY},
        {"random", SC_KIND_RANDOM},
    };
    for (size_t i = 0; i < SC_COUNT(kinds); i++) {
        const sc_field *field = sc_find_field(&sample_type, kinds[i].field);
        CHECK(field->kind == kinds[i].kind && field->kind == (sc_kind)i && field->form == SC_FORM_SINGLE);
    }
    const sc_field *row = sc_find_field(&sample_type, "ROW"), *mood_field = &sample_type.fields[3];
    const sc_field_form listed = sc_find_field(&sample_type, "steps")->form;
    CHECK(row->form == SC_FORM_ARRAY && row->count == 3 && row->size == sizeof(float) &&
          listed == SC_FORM_LIST);
    CHECK(row->offset == offsetof(struct sample, row) && !row->property && mood_field->property);
    CHECK(same_text(mood_field->name, "mood") && same_text(mood_field->help, "How it feels"));

    const sc_type *type = sc_find_type(world, "Step");
    CHECK(type == &step_type && type->size == sizeof(struct step) && type->field_count == 1 &&
          same_text(type->help, "A stair"));
    CHECK(same_text(sc_transform_type.tag, "sc_transform") &&
          same_text(sc_type_name(&sc_transform_type), "transform"));
    CHECK(sc_find_event(world, "alarm") == &alarm_type && !sc_find_type(world, "alarm"));
    CHECK(sc_world_events(world)[0] == &alarm_type && sc_world_types(world)[0] == &marked_type);
}

static void components(sc_world *world) {
    sc_entity entity = sc_spawn(world);
    struct sample *sample = sc_add(world, entity, sample);
    CHECK(sample->first.height == 0.25f && sample->flag && sample->mood == CALM &&
          at(sample->point, 1, 2, 3));
    CHECK(same_text(sc_text(world, sample->word), "hello") &&
          sc_same_name(sample->word, sc_intern(world, "hello")));
    CHECK(sample->turn.w == 1 && sc_same(sample->friend, SC_NO_ENTITY));
    CHECK(sc_add(world, entity, sample) == sample && sc_get(world, entity, sample) == sample);
    CHECK(sc_get_type(world, entity, &sample_type) == sample &&
          sc_read_type(world, entity, &sample_type) == sample);
    const sc_storage *samples = sc_storage_of(world, &sample_type);
    CHECK(sc_storage_read(samples, entity) == sample);

    sc_list_push(world, &sample->steps, struct step)->height = 1;
    CHECK(((struct step *)sc_list_append(world, &sample->steps, sizeof(struct step), 2))->height == 0);
    sc_list_get(world, sample->steps, struct step)[2].height = 3;
    const sc_list list = sample->steps;
    CHECK(list.count == 3 && sc_list_read(world, list, struct step)[2].height == 3);
    CHECK(((struct step *)sc_list_items(world, list))->height == 1);

    sc_add_type(world, entity, &step_type);
    sc_remove(world, entity, sample);
    CHECK(sc_has(world, entity, step) && !sc_read(world, entity, sample) &&
          !sc_storage_read(samples, entity));
    sc_remove_type(world, entity, &step_type);
    CHECK(!sc_has(world, entity, step));

    sc_set_name(world, entity, "Jar");
    const sc_label *label = sc_read(world, entity, sc_label);
    CHECK(sc_same(sc_find(world, "Jar"), entity) && sc_name_is(label->name, "Jar") &&
          sc_name_is(label->path, ""));
    sc_teleport(world, entity, (sc_pose){SC_UP, SC_NO_ROTATION});
    sc_destroy(world, entity);
    sc_entity next = sc_spawn(world);
    CHECK(!sc_exists(world, entity) && (next.index != entity.index || next.generation != entity.generation));
    sc_destroyed gone = AWAIT(world, sc_destroyed);
    CHECK(sc_same(gone.entity, entity) && sc_name_is(gone.name, "Jar") && at(gone.position, 0, 0, 1));
    CHECK(same_text(sc_name_of(world, next), ""));

    sc_singleton(world, sample)->whole = 5;
    CHECK(sc_read(world, SC_WORLD_ENTITY, sample)->whole == 5);
}

static void double_them(void *context, uint32_t begin, uint32_t end) {
    for (uint32_t i = begin; i < end; i++) ((uint32_t *)context)[i] = 2 * i;
}

static void loops(sc_world *world) {
    for (int i = 0; i < 100; i++) {
        sc_entity entity = sc_spawn(world);
        sc_add(world, entity, step)->height = 1;
        if (i % 2) sc_add(world, entity, marked);
        if (i == 0) sc_set_enabled(world, entity, false);
    }
    CHECK(sc_count(world, &step_type) == 99 &&
          sc_count_types(world, SC_TYPES(&step_type, &marked_type)) == 50);
    SC_SPANS(world, span, &step_type, &marked_type) {
        const sc_span *run = &span;
        for (uint32_t i = 0; i < run->count; i++) sc_span_get(run, step)[i].height += 1;
        CHECK(sc_span_read(run, step) == sc_read(world, sc_span_entity(run, 0), step));
        CHECK(sc_span_get_type(run, &step_type) == sc_span_read_type(run, &step_type));
    }
    float total = 0;
    SC_EACH(world, entity, &step_type) total += sc_read(world, entity, step)->height;
    CHECK(total == 149);
    SC_EACH_EVEN_DISABLED(world, entity, &step_type) sc_destroy(world, entity);
    CHECK(sc_count(world, &step_type) == 0);

    uint32_t doubled[50] = {0};
    sc_parallel(world, SC_COUNT(doubled), 8, double_them, doubled);
    CHECK(doubled[1] == 2 && doubled[49] == 98);
}

static void families(sc_world *world) {
    sc_entity cart = sc_spawn_at(world, sc_v3(1, 0, 0)), flag = sc_spawn_at(world, sc_v3(1, 0, 2));
    sc_attach(world, flag, cart);
    const sc_parent *link = sc_read(world, flag, sc_parent);
    CHECK(sc_same(link->entity, cart) && at(link->position, 0, 0, 2) && link->rotation.w == 1 &&
          !link->loose);
    CHECK(sc_same(sc_parent_of(world, flag), cart) && sc_same(sc_first_child(world, cart), flag));
    CHECK(!sc_exists(world, sc_next_sibling(world, flag)) &&
          sc_same(sc_next_in_family(world, cart, cart), flag));
    uint32_t visits = 0;
    SC_CHILDREN(world, child, cart) visits += sc_same(child, flag);
    SC_FAMILY(world, member, cart) visits += 10;
    CHECK(visits == 21);

    sc_transform *transform = sc_get(world, cart, sc_transform);
    transform->position.y = 4;
    sc_place_children(world, cart);
    CHECK(at(position_of(world, flag), 1, 4, 2) && at(transform->scale, 1, 1, 1));
    uint32_t teleports = transform->teleports;
    sc_set_pose(world, flag, (sc_pose){{1, 4, 3}, transform->rotation});
    sc_teleport(world, cart, SC_NO_POSE);
    CHECK(at(position_of(world, flag), 0, 0, 3) && transform->teleports != teleports);
    CHECK(at(sc_transform_pose(transform).position, 0, 0, 0));

    sc_set_enabled(world, cart, false);
    CHECK(!sc_is_enabled(world, flag) && sc_has(world, cart, sc_disabled));
    sc_set_enabled(world, cart, true);
    sc_add(world, cart, sample)->friend = flag;
    sc_make_prefab(world, cart);
    sc_entity copy = sc_instantiate(world, cart, (sc_pose){{9, 0, 0}, SC_NO_ROTATION});
    sc_entity its_flag = sc_read(world, copy, sample)->friend;
    CHECK(sc_has(world, cart, sc_prefab) && !sc_is_enabled(world, cart) && sc_is_enabled(world, copy));
    CHECK(at(position_of(world, its_flag), 9, 0, 3));
    sc_detach(world, its_flag);
    sc_destroy(world, copy);
    sc_destroy(world, cart);
    CHECK(sc_exists(world, its_flag) && !sc_exists(world, flag));
}

static void commands(sc_world *world) {
    sc_set_command(
        world, 2,
        (sc_command){
            .move = {0, 1}, .yaw = 90, .pitch = -10, .pointer_origin = SC_UP, .pointer_direction = SC_DOWN});
    CHECK(sc_command_of(world, 2).yaw == 90 && sc_command_of(world, 1).yaw == 0);
    sc_set_control(world, 1, "fire", 0.75f);
    CHECK(sc_pressed(world, 1, "fire") && sc_control(world, 1, "fire") == 0.75f &&
          !sc_held(world, 2, "fire"));
    sc_tick(world);
    CHECK(sc_held(world, 1, "fire") && !sc_pressed(world, 1, "fire"));
    sc_set_control(world, 1, "fire", 0);
    CHECK(sc_released(world, 1, "fire"));
}

// ---- Systems, which each append their digit to a number

static void append(sc_world *world, uint64_t digit) {
    struct sample *log = sc_singleton(world, sample);
    log->large = log->large * 10 + digit;
}
static void one(sc_world *world) { append(world, 1); }
static void two(sc_world *world) { append(world, 2); }
static void three(sc_world *world) { append(world, 3); }

static void count_alarms(sc_world *world) {
    SC_EVENTS(world, heard, alarm) sc_get(world, heard->entity, sample)->whole++;
    sc_debug_line(world, SC_UP, SC_DOWN, SC_WHITE);
}

static void note_parties(void *context, const sc_any_event *event) {
    if (event->type == &alarm_type && event->value)
        *(struct alarm *)context = (struct alarm){event->entity, event->other};
}

static void schedule(void) {
    sc_world *world = create_world(SC_SYSTEMS({.run = three, .phase = SC_PHASE_LATE, .interval = 2},
                                              {.run = two, .phase = SC_PHASE_UPDATE, .name = "two"},
                                              {.run = one, .phase = SC_PHASE_INPUT, .while_paused = true},
                                              {.run = count_alarms,
                                               .phase = SC_PHASE_REACT,
                                               .reads = SC_TYPES(&alarm_type),
                                               .writes = SC_TYPES(&sample_type)}),
                                   NULL);
    const struct sample *log = sc_singleton(world, sample);
    run(world, 2);
    sc_set_paused(world, true);
    sc_send(world, alarm, .entity = SC_WORLD_ENTITY);
    sc_tick(world);
    CHECK(log->large == 121231 && sc_now(world) == 3 && sc_is_paused(world) && log->whole == 0);

    struct alarm seen = {0};
    sc_set_paused(world, false);
    sc_send_type(world, &alarm_type, &(struct alarm){SC_WORLD_ENTITY, SC_WORLD_ENTITY});
    sc_tick(world);
    sc_visit_events(world, note_parties, &seen);
    CHECK(log->whole == 2 && sc_same(seen.other, SC_WORLD_ENTITY));
    CHECK(SC_PHASE_STEER == 1000 && SC_PHASE_PHYSICS == 2000 && near(SC_TICK * SC_TICKS_PER_SECOND, 1));
    sc_world_destroy(world);
}

// ---- A part of a game's own

static const sc_part tally_part;
static int tally;

static void *open_tally(sc_world *world) { return world ? &tally : NULL; }
static void close_tally(void *cache) { *(int *)cache = -1; }
static void count_farewell(sc_world *world, sc_entity entity) {
    *(int *)sc_cache_of(world, &tally_part) += sc_exists(world, entity);
}

static const sc_part tally_part = {
    .name = "tally", .farewell = count_farewell, .create_cache = open_tally, .destroy_cache = close_tally};

static void parts(void) {
    sc_world *world = create_world(NULL, &tally_part);
    sc_destroy(world, sc_spawn(world));
    CHECK(tally == 1 && sc_world_parts(world)[0] == &tally_part && !sc_world_library(world));
    sc_world_destroy(world);
    CHECK(tally == -1);
}

// ---- Keeping a world

static void roll(sc_world *world) {
    sc_singleton(world, sample)->large = sc_random_bits(sc_world_random(world));
}

static void snapshots_and_saves(void) {
    sc_world *world = create_world(SC_SYSTEMS({.run = roll}), NULL);
    sc_mark_start(world);
    run(world, 3);
    sc_error error;
    sc_snapshot *snapshot = sc_snapshot_create();
    sc_snapshot_take(snapshot, world);
    CHECK(sc_save_write(world, &(sc_origin){.game = "API", .level = "hall", .options = NULL}, "api.save",
                        &error));
    uint64_t before = sc_world_hash(world);
    run(world, 5);
    uint64_t after = sc_world_hash(world);

    sc_snapshot_restore(snapshot, world);
    CHECK(before != after && sc_world_hash(world) == before && sc_snapshot_size(snapshot) > 0);
    sc_snapshot_destroy(snapshot);
    sc_world_destroy(world);

    world = create_world(SC_SYSTEMS({.run = roll}), NULL);
    sc_save *save = sc_save_open("api.save", &error);
    CHECK(same_text(sc_save_origin(save)->level, "hall") && same_text(sc_save_origin(save)->options, ""));
    CHECK(sc_save_restore(save, world, &error));
    run(world, 5);
    CHECK(sc_world_hash(world) == after && sc_world_warnings(world)->count == 0);
    CHECK(!sc_save_open("absent.save", &error) && strstr(error.message, "absent.save"));
    sc_save_close(save);
    sc_world_destroy(world);
}

void use_world(void) {
    void (*const uses[])(sc_world *) = {tables, components, loops, families, commands};
    for (size_t i = 0; i < SC_COUNT(uses); i++) {
        sc_world *world = create_world(NULL, NULL);
        uses[i](world);
        sc_world_destroy(world);
    }
    schedule();
    parts();
    snapshots_and_saves();
}
