// Checked access to a glTF file's JSON: error locations, the memory budget and typed fields.
#include "import/gltf/reader.h"

#include "asset/library.h"

static const struct {
    const char *key, *noun;
} tables[] = {
    [SC_GLTF_ACCESSORS] = {"accessors", "accessor"}, [SC_GLTF_ANIMATIONS] = {"animations", "animation"},
    [SC_GLTF_BUFFERS] = {"buffers", "buffer"},       [SC_GLTF_CAMERAS] = {"cameras", "camera"},
    [SC_GLTF_IMAGES] = {"images", "image"},          [SC_GLTF_LIGHTS] = {"lights", "light"},
    [SC_GLTF_MATERIALS] = {"materials", "material"}, [SC_GLTF_MESHES] = {"meshes", "mesh"},
    [SC_GLTF_NODES] = {"nodes", "object"},           [SC_GLTF_SAMPLERS] = {"samplers", "sampler"},
    [SC_GLTF_SCENES] = {"scenes", "scene"},          [SC_GLTF_SKINS] = {"skins", "skin"},
    [SC_GLTF_TEXTURES] = {"textures", "texture"},    [SC_GLTF_VIEWS] = {"bufferViews", "buffer view"},
};

// The entry's name, or NULL.
static const char *name_of(const sc_gltf_place *place) {
    const char *name = json_string_value(json_object_get(place->json, "name"));
    return name && *name ? name : NULL;
}

// Says where the reader is, and then the cause: `level.glb: object "Door": mesh 3: CAUSE`.
static void describe(const sc_gltf *gltf, sc_error *into, const char *format, va_list arguments) {
    vsnprintf(into->message, sizeof into->message, format, arguments);
    for (uint32_t i = gltf->places.count; i-- > 0;) {
        const sc_gltf_place *place = &gltf->places.items[i];
        if (name_of(place))
            sc_fail_in(into, "%s \"%.100s\"", place->noun, name_of(place));
        else
            sc_fail_in(into, "%s %u", place->noun, place->index);
    }
    sc_fail_in(into, "%s", gltf->path);
}

bool sc_gltf_fail(sc_gltf *gltf, const char *format, ...) {
    if (gltf->failed) return false;
    gltf->failed = true;
    va_list arguments;
    va_start(arguments, format);
    describe(gltf, gltf->error, format, arguments);
    va_end(arguments);
    return false;
}

void sc_gltf_warn(sc_gltf *gltf, const char *kind, const char *format, ...) {
    if (gltf->failed) return;
    sc_error warning;
    va_list arguments;
    va_start(arguments, format);
    describe(gltf, &warning, format, arguments);
    va_end(arguments);
    const char *object = gltf->places.count ? name_of(&gltf->places.items[0]) : NULL;
    sc_warn(gltf->import->warnings, kind, object ? object : "", "%s", warning.message);
}

bool sc_gltf_spend(sc_gltf *gltf, uint64_t count, uint64_t size) {
    if (gltf->failed) return false;
    if (size > 0 && count > (gltf->allowance - gltf->unpacked) / size) {
        return sc_gltf_fail(gltf, "unpacked, it is over the limit of %u MB for a file of this size",
                            (uint32_t)(gltf->allowance >> 20));
    }
    gltf->unpacked += count * size;
    return true;
}

void sc_gltf_earn(sc_gltf *gltf, uint64_t bytes_read) {
    gltf->allowance = SC_MIN(gltf->allowance + bytes_read * SC_UNPACKED_FOR_A_BYTE, SC_MOST_UNPACKED);
}

void *sc_gltf_allocate(sc_gltf *gltf, uint64_t count, size_t size) {
    return sc_gltf_spend(gltf, count, size) ? sc_arena_allocate(&gltf->arena, count, size) : NULL;
}

// ---- Error locations

static const json_t *entries_of(sc_gltf *gltf, sc_gltf_table table) {
    const json_t *owner =
        table == SC_GLTF_LIGHTS ? sc_gltf_extension(gltf, gltf->root, "KHR_lights_punctual") : gltf->root;
    return sc_gltf_array(gltf, owner, tables[table].key);
}

uint32_t sc_gltf_count(sc_gltf *gltf, sc_gltf_table table) {
    return (uint32_t)json_array_size(entries_of(gltf, table));
}

const json_t *sc_gltf_enter(sc_gltf *gltf, sc_gltf_table table, uint32_t index) {
    const char *noun = tables[table].noun;
    const json_t *json = json_array_get(entries_of(gltf, table), index);
    if (!json)
        sc_gltf_fail(gltf, "there is no %s %u; the file has %u", noun, index, sc_gltf_count(gltf, table));
    SC_PUSH(gltf->places, (sc_gltf_place){noun, index, json});
    if (!json_is_object(json)) sc_gltf_fail(gltf, "not a JSON object");
    if (json_string_length(json_object_get(json, "name")) > SC_LONGEST_NAME)
        sc_gltf_fail(gltf, "its name is over the limit of %d bytes", SC_LONGEST_NAME);
    return gltf->failed ? NULL : json;
}

void sc_gltf_leave(sc_gltf *gltf) { gltf->places.count--; }

const char *sc_gltf_asset_name(sc_gltf *gltf, sc_asset_kind kind) {
    const sc_gltf_place *place = &SC_LAST(gltf->places);
    sc_bytes name = {0};
    if (name_of(place))
        sc_bytes_print(&name, "%s#%s", gltf->name, name_of(place));
    else
        sc_bytes_print(&name, "%s#%s %u", gltf->name, place->noun, place->index);
    while (sc_library_holds(gltf->import->library, kind, (const char *)name.items))
        sc_bytes_print(&name, "~%u", place->index);
    const char *kept = sc_arena_text(&gltf->arena, (const char *)name.items);
    SC_RELEASE(name);
    return kept;
}

// ---- Fields

static const json_t *field_of(sc_gltf *gltf, const json_t *json, const char *key, json_type type,
                              const char *what) {
    const json_t *field = json_object_get(json, key);
    if (!field || json_is_null(field)) return NULL;
    if (json_typeof(field) == type) return field;
    sc_gltf_fail(gltf, "\"%s\" must be %s", key, what);
    return NULL;
}

const json_t *sc_gltf_object(sc_gltf *gltf, const json_t *json, const char *key) {
    return field_of(gltf, json, key, JSON_OBJECT, "a JSON object");
}

const json_t *sc_gltf_array(sc_gltf *gltf, const json_t *json, const char *key) {
    return field_of(gltf, json, key, JSON_ARRAY, "a list");
}

const json_t *sc_gltf_extension(sc_gltf *gltf, const json_t *json, const char *name) {
    return sc_gltf_object(gltf, sc_gltf_object(gltf, json, "extensions"), name);
}

const char *sc_gltf_text(sc_gltf *gltf, const json_t *json, const char *key, const char *fallback) {
    const json_t *field = field_of(gltf, json, key, JSON_STRING, "text");
    return field ? json_string_value(field) : fallback;
}

bool sc_gltf_flag(sc_gltf *gltf, const json_t *json, const char *key) {
    return !json_is_false(json_object_get(json, key)) &&
           field_of(gltf, json, key, JSON_TRUE, "true or false");
}

// The JSON is parsed with every number as a real.
static uint32_t as_whole(sc_gltf *gltf, const json_t *value, const char *what) {
    double number = json_real_value(value);
    if (json_is_real(value) && number >= 0 && number < SC_REQUIRED && number == (uint32_t)number)
        return (uint32_t)number;
    sc_gltf_fail(gltf, "\"%s\" must be a whole number, from 0 to 4 billion", what);
    return 0;
}

uint32_t sc_gltf_whole(sc_gltf *gltf, const json_t *json, const char *key, uint32_t fallback) {
    const json_t *field = json_object_get(json, key);
    if (field) return as_whole(gltf, field, key);
    if (fallback != SC_REQUIRED) return fallback;
    sc_gltf_fail(gltf, "\"%s\" is missing", key);
    return 0;
}

uint32_t sc_gltf_whole_at(sc_gltf *gltf, const json_t *array, size_t i, const char *what) {
    return as_whole(gltf, json_array_get(array, i), what);
}

static float as_number(sc_gltf *gltf, const json_t *value, const char *what) {
    double number = json_real_value(value);
    if (json_is_real(value) && number > -SC_HUGE && number < SC_HUGE) return (float)number;
    sc_gltf_fail(gltf, "\"%s\" holds what is not a finite number", what);
    return 0;
}

float sc_gltf_number(sc_gltf *gltf, const json_t *json, const char *key, float fallback) {
    const json_t *field = json_object_get(json, key);
    return field ? as_number(gltf, field, key) : fallback;
}

bool sc_gltf_numbers(sc_gltf *gltf, const json_t *json, const char *key, float *numbers, size_t count) {
    const json_t *array = sc_gltf_array(gltf, json, key);
    if (!array) return false;
    if (json_array_size(array) != count)
        return sc_gltf_fail(gltf, "\"%s\" must have %zu numbers", key, count);
    for (size_t i = 0; i < count; i++) numbers[i] = as_number(gltf, json_array_get(array, i), key);
    return true;
}

uint32_t sc_gltf_choice(sc_gltf *gltf, const json_t *json, const char *key, const char *const *words) {
    const char *word = sc_gltf_text(gltf, json, key, words[0]);
    for (uint32_t i = 0; words[i]; i++) {
        if (sc_equal_ignoring_case(word, words[i])) return i;
    }
    sc_gltf_fail(gltf, "\"%s\" cannot be \"%.100s\"", key, word);
    return 0;
}
