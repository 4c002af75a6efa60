// Validation of the values that game code gives the physics. Each test fails for NaN.
#pragma once

#include "base/limits.h"

#include <scoria/world.h>
#include <string.h>

static inline bool sc_in_range(float value, float low, float high) { return value >= low && value <= high; }

static inline bool sc_is_bounded(sc_vec3 a, float most) {
    return sc_abs(a.x) <= most && sc_abs(a.y) <= most && sc_abs(a.z) <= most;
}

// A rotation that has drifted from length 1 is let through, to be normalised.
static inline bool sc_is_valid_pose(sc_pose pose) {
    return sc_is_bounded(pose.position, SC_FARTHEST) &&
           sc_in_range(sc_quat_dot(pose.rotation, pose.rotation), 0.25f, 4);
}

static inline bool sc_same_pose(sc_pose a, sc_pose b) {
    return sc_vec3_equal(a.position, b.position) && a.rotation.x == b.rotation.x &&
           a.rotation.y == b.rotation.y && a.rotation.z == b.rotation.z && a.rotation.w == b.rotation.w;
}

// Says that `what`, such as "character.wish", is NaN or absurd, and what is done about it.
void sc_warn_of_value(sc_world *world, sc_entity entity, const char *what, const char *remedy);

// Puts each float and vector of a component that is not finite, or is outside its field's range, back to
// its default, with a warning.
void sc_repair_fields(sc_world *world, sc_entity entity, const sc_type *type, void *component);

// What sc_repair_fields accepts, for each four bytes of a component. It tests many components more quickly.
enum { SC_RANGED_WORDS = 28 };
typedef struct sc_word_ranges {
    float low[SC_RANGED_WORDS], high[SC_RANGED_WORDS];
    int32_t is_float[SC_RANGED_WORDS];
} sc_word_ranges;

sc_word_ranges sc_word_ranges_of(const sc_type *type);

static inline bool sc_needs_repair(const sc_word_ranges *ranges, const void *component, size_t size) {
    float words[SC_RANGED_WORDS] = {0};
    memcpy(words, component, size);
    int32_t faults = 0;
    for (int i = 0; i < SC_RANGED_WORDS; i++) // with no branch, so that it is vectorised
        faults |= ranges->is_float[i] & !((words[i] >= ranges->low[i]) & (words[i] <= ranges->high[i]));
    return faults;
}
