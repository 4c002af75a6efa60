// A component or an event is a plain struct and a table of its fields. That one table drives Blender
// properties, traces, hashes and saves.
//
//     struct pad { float launch; int32_t uses; };
//     SC_TYPE(pad, "Throws whoever enters it",
//             SC_PROP(launch, "Upward speed in m/s", .initial = {12}, .range = {0, 100}),
//             SC_FIELD(uses, "How often it has thrown"));
//
// This defines `const sc_type pad_type`; other files see it through SC_DECLARE_TYPE(pad).
// List every field, in the struct's order: one left out does not compile.
#pragma once

#include <scoria/base.h>

// A handle. It is safe to keep: once its entity is gone, it does not come to mean another. {0} is none.
typedef struct sc_entity {
    uint32_t index, generation;
} sc_entity;

// A growing list that the world owns, as a field of a component: see sc_list_push. {0} is empty.
typedef struct sc_list {
    uint32_t count;

    // The engine's own.
    uint32_t place;
} sc_list;

// What a field holds, inferred from its C type. A C enum is an int32 or uint32 with `.choices`.
// Saves hold these numbers, so new kinds go at the end.
typedef enum sc_kind {
    SC_KIND_RECORD, // any other struct; give its table as `.record`
    SC_KIND_BOOL,
    SC_KIND_UINT8,
    SC_KIND_INT32,
    SC_KIND_UINT32,
    SC_KIND_UINT64,
    SC_KIND_FLOAT,
    SC_KIND_VEC2,
    SC_KIND_VEC3,
    SC_KIND_VEC4,
    SC_KIND_COLOR,
    SC_KIND_QUAT,
    SC_KIND_NAME,
    SC_KIND_ASSET,
    SC_KIND_ENTITY,
    SC_KIND_RANDOM,
} sc_kind;

// A field holds one value, a fixed array, or an sc_list.
typedef enum sc_field_form { SC_FORM_SINGLE, SC_FORM_ARRAY, SC_FORM_LIST } sc_field_form;

// A row of the table.
typedef struct sc_field {
    const char *name;
    sc_kind kind;
    sc_field_form form;
    uint32_t offset;
    uint32_t size;  // of one value
    uint32_t count; // of values in an array; otherwise 1
    const char *help;

    // Options, which may follow the help in any of the macros below.
    bool property;                // a level may set it
    double initial[4];            // the default of a number, bool, enum or vector. A quat's is no rotation
    const char *initial_text;     // the default of a name or asset
    double range[2];              // what a level may set it to, ends included; {0, 0} is anything
    const char *const *choices;   // the names of an enum's values, from 0: SC_CHOICES("box", "sphere")
    const struct sc_type *record; // the table of an SC_KIND_RECORD
} sc_field;

// The table of a struct, which SC_TYPE makes. Its address identifies the type.
typedef struct sc_type {
    const char *tag; // the struct's. Levels and traces leave out the sc_ of a built-in one
    const char *help;
    uint32_t size, field_count;
    const sc_field *fields;
} sc_type;

// Each takes the member, its help, and any options. Levels may set an SC_PROP; only code sets the others.
#define SC_PROP(member, ...) (SC_SINGLE_, member, 0, .property = true, .help = SC_HELP_ __VA_ARGS__)
#define SC_FIELD(member, ...) (SC_SINGLE_, member, 0, .help = SC_HELP_ __VA_ARGS__)
#define SC_FIELD_ARRAY(member, ...) (SC_ARRAY_, member, 0, .help = SC_HELP_ __VA_ARGS__)
#define SC_FIELD_LIST(member, item_type, ...) (SC_LIST_, member, item_type, .help = SC_HELP_ __VA_ARGS__)

// For the option `.choices`.
#define SC_CHOICES(...) ((const char *const[]){__VA_ARGS__, NULL})

// Defines the table of `struct tag`, from its help and up to 256 fields.
#define SC_TYPE(tag, help, ...)                                                       \
    SC_CHECK_FIELDS_(tag, __VA_ARGS__)                                                \
    static const sc_field tag##_fields[] = {SC_MAP_(SC_DESCRIBE_, tag, __VA_ARGS__)}; \
    const sc_type tag##_type = {#tag, SC_HELP_ help, sizeof(struct tag), SC_COUNT(tag##_fields), tag##_fields}

// A component with no fields, which marks entities.
#define SC_TAG(tag, help) \
    struct tag;           \
    const sc_type tag##_type = {#tag, SC_HELP_ help, 0, 0, NULL}

// For a header: lets other files use a type or tag.
#define SC_DECLARE_TYPE(tag) \
    struct tag;              \
    extern const sc_type tag##_type

// What levels and traces call the type: "health" for sc_health.
const char *sc_type_name(const sc_type *type);

// The field of that name, in any case, or NULL.
const sc_field *sc_find_field(const sc_type *type, const char *name);

#include <scoria/internal/type_macros.h>
