#include "physics/character/fence.h"

#define PARALLEL 1e-4f // the sine of an angle between lines that is only rounding
#define ROUNDING 1e-5f // m

// The new answer lies on the new line, in the stretch of it that the earlier lines allow.
bool sc_fence_add(sc_fence *fence, sc_vec2 normal, float least) {
    float length = sc_vec2_length(normal);
    if (fence->count == SC_MOST_FENCE_LINES || length < PARALLEL) return false;
    sc_fence_line line = {sc_vec2_scaled(normal, 1 / length), least / length};
    sc_vec2 base = sc_vec2_scaled(line.normal, line.least), along = sc_v2(-line.normal.y, line.normal.x);

    float low = -SC_HUGE, high = SC_HUGE;
    for (const sc_fence_line *earlier = fence->lines; earlier < fence->lines + fence->count; earlier++) {
        float shortfall = earlier->least - sc_vec2_dot(earlier->normal, base);
        float gain = sc_vec2_dot(earlier->normal, along);
        if (gain > PARALLEL)
            low = sc_max(low, shortfall / gain);
        else if (gain < -PARALLEL)
            high = sc_min(high, shortfall / gain);
        else if (shortfall > ROUNDING)
            return false;
    }
    if (low > high + ROUNDING) return false;

    fence->nearest =
        sc_vec2_plus(base, sc_vec2_scaled(along, sc_clamp(sc_vec2_dot(fence->goal, along), low, high)));
    fence->lines[fence->count++] = line;
    return true;
}
