// How SC_TYPE works. No part of the API.
#pragma once

// clang-format off
#define SC_KIND_OF_(value) _Generic((value), \
    bool: SC_KIND_BOOL, uint8_t: SC_KIND_UINT8, int32_t: SC_KIND_INT32, uint32_t: SC_KIND_UINT32, \
    uint64_t: SC_KIND_UINT64, float: SC_KIND_FLOAT, sc_vec2: SC_KIND_VEC2, sc_vec3: SC_KIND_VEC3, \
    sc_vec4: SC_KIND_VEC4, sc_color: SC_KIND_COLOR, sc_quat: SC_KIND_QUAT, sc_name: SC_KIND_NAME, \
    sc_asset: SC_KIND_ASSET, sc_entity: SC_KIND_ENTITY, sc_random: SC_KIND_RANDOM, default: SC_KIND_RECORD)

// A field arrives as (form, member, item type, options...). First it becomes a row of the table.
#define SC_DESCRIBE_(tag, form, member, item, ...) \
    {.name = #member, .offset = offsetof(struct tag, member), \
     form##ROW_(((struct tag *)0)->member, item), __VA_ARGS__},
#define SC_ROW_(shape, value, values) \
    .form = shape, .kind = SC_KIND_OF_(value), .size = sizeof(value), .count = values
#define SC_SINGLE_ROW_(member, item) SC_ROW_(SC_FORM_SINGLE, member, 1)
#define SC_ARRAY_ROW_(member, item) SC_ROW_(SC_FORM_ARRAY, member[0], SC_COUNT(member))
#define SC_LIST_ROW_(member, item) SC_ROW_(SC_FORM_LIST, *(item *)0, _Generic(member, sc_list: 1))

// Then it becomes one value of an initialiser that is never run. If the struct has a member too many,
// even a bool in its padding, the marker after the last value lands on a member, and the compiler objects.
typedef struct { char unused; } sc_a_field_is_missing_from_SC_TYPE;

#define SC_CHECK_FIELDS_(tag, ...) \
    _Static_assert(offsetof(struct tag, SC_FIRST_MEMBER_(__VA_ARGS__, ~)) == 0, \
                   "the first field of " #tag " is missing from SC_TYPE"); \
    _Pragma("GCC diagnostic push") \
    _Pragma("GCC diagnostic ignored \"-Wmissing-braces\"") \
    __attribute__((unused)) static inline void tag##_has_every_field_(const struct tag *sample) { \
        struct { struct tag whole; sc_a_field_is_missing_from_SC_TYPE marker; } both = { \
            .whole.SC_FIRST_MEMBER_(__VA_ARGS__, ~) = SC_MAP_(SC_SAMPLE_, tag, __VA_ARGS__) \
            (sc_a_field_is_missing_from_SC_TYPE){0}}; \
        (void)both; \
    } \
    _Pragma("GCC diagnostic pop")
#define SC_FIRST_MEMBER_(first, ...) SC_MEMBER_OF_ first
#define SC_MEMBER_OF_(form, member, ...) member
#define SC_SAMPLE_(tag, form, member, ...) form##SAMPLE_(sample->member),
#define SC_SINGLE_SAMPLE_(member) member
#define SC_ARRAY_SAMPLE_(member) {member[0]}
#define SC_LIST_SAMPLE_(member) member

// SC_MAP_ applies a macro to each of up to 256 fields. The preprocessor cannot loop, so each step leaves
// the next one unexpanded, and SC_RESCAN_ goes over the text again and again.
#define SC_MAP_(macro, tag, ...) SC_RESCAN_(SC_STEP_(macro, tag, __VA_ARGS__, (SC_END_, ~), ~))
#define SC_STEP_(macro, tag, field, ...) SC_CALL_(SC_CHOOSE_, SC_OPEN_ field)(macro, tag, field, __VA_ARGS__)
#define SC_CHOOSE_(form, ...) form##STEP_
#define SC_SINGLE_STEP_(macro, tag, field, ...) \
    SC_CALL_(macro, tag, SC_OPEN_ field) SC_AGAIN_ SC_NOTHING_() ()(macro, tag, __VA_ARGS__)
#define SC_ARRAY_STEP_ SC_SINGLE_STEP_
#define SC_LIST_STEP_ SC_SINGLE_STEP_
#define SC_END_STEP_(...)
#define SC_AGAIN_() SC_STEP_
#define SC_NOTHING_()
#define SC_OPEN_(...) __VA_ARGS__
#define SC_CALL_(macro, ...) macro(__VA_ARGS__)
#define SC_RESCAN_(...) SC_RESCAN64_(SC_RESCAN64_(SC_RESCAN64_(__VA_ARGS__)))
#define SC_RESCAN64_(...) SC_RESCAN16_(SC_RESCAN16_(SC_RESCAN16_(SC_RESCAN16_(__VA_ARGS__))))
#define SC_RESCAN16_(...) SC_RESCAN4_(SC_RESCAN4_(SC_RESCAN4_(SC_RESCAN4_(__VA_ARGS__))))
#define SC_RESCAN4_(...) SC_RESCAN1_(SC_RESCAN1_(SC_RESCAN1_(SC_RESCAN1_(__VA_ARGS__))))
#define SC_RESCAN1_(...) __VA_ARGS__

// It goes before a help text. Only the desktop's commands show those, so a web page is spared their bytes.
#ifdef __EMSCRIPTEN__
#define SC_HELP_ 1 ? "" :
#else
#define SC_HELP_
#endif
// clang-format on
