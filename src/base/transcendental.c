// Trigonometry, exponentials and logarithms from + - * / alone, which IEEE 754 fixes to the bit.
// Each reduces its argument and sums a Taylor series in double precision, so the float it returns is
// within one unit of the last place.
#include <scoria/base.h>

#include <string.h>

static const double PI = 3.14159265358979323846;
static const double LN_2 = 0.69314718055994530942;

// Adding 1.5 × 2^52 leaves no bits for a fraction. Right for |a| < 2^51.
static double nearest_whole(double a) { return (a + 0x1.8p52) - 0x1.8p52; }

float sc_wrap(float a, float period) {
    double rest = a - nearest_whole((double)a / period) * period;
    float wrapped = (float)(rest < 0 ? rest + period : rest);
    return wrapped >= 0 && wrapped < period ? wrapped : 0;
}

// sin(angle + quarters × 90°)
static double shifted_sine(double angle, int quarters) {
    if (!(angle > -1e9 && angle < 1e9)) angle = 0; // floats this large are whole turns apart
    double turned = nearest_whole(angle * (2 / PI));
    double x = angle - turned * (PI / 2), xx = x * x;
    uint32_t quadrant = (uint32_t)((int32_t)turned + quarters);

    double value =
        quadrant & 1 ? 1 + xx * (-1. / 2 +
                                 xx * (1. / 24 + xx * (-1. / 720 + xx * (1. / 40320 + xx * (-1. / 3628800)))))
                     : x * (1 + xx * (-1. / 6 + xx * (1. / 120 + xx * (-1. / 5040 + xx * (1. / 362880)))));
    return quadrant & 2 ? -value : value;
}

float sc_sin(float angle) { return (float)shifted_sine(angle, 0); }
float sc_cos(float angle) { return (float)shifted_sine(angle, 1); }
float sc_tan(float angle) { return (float)(shifted_sine(angle, 0) / shifted_sine(angle, 1)); }

// x + s·x³/3 + s²·x⁵/5 + ..., for |x| < 0.42: atan when s is -1, atanh when it is 1.
static double odd_series(double x, double sign) {
    static const double inverses[] = {1. / 19, 1. / 17, 1. / 15, 1. / 13, 1. / 11,
                                      1. / 9,  1. / 7,  1. / 5,  1. / 3,  1};
    double sum = 0;
    for (size_t i = 0; i < SC_COUNT(inverses); i++) sum = inverses[i] + sign * x * x * sum;
    return x * sum;
}

// The angle of (x, y) for 0 <= y <= x.
static double octant_angle(double y, double x) {
    const double tan_22_5_degrees = 0.41421356237;
    if (y > x * tan_22_5_degrees) return PI / 4 + odd_series((y - x) / (y + x), -1);
    return x > 0 ? odd_series(y / x, -1) : 0;
}

float sc_atan2(float y, float x) {
    double across = sc_abs(x), up = sc_abs(y);
    double angle = up > across ? PI / 2 - octant_angle(across, up) : octant_angle(up, across);
    if (x < 0) angle = PI - angle;
    return (float)(y < 0 ? -angle : angle);
}

static float other_leg(float leg) { return sc_sqrt(sc_max((1 - leg) * (1 + leg), 0)); }
float sc_asin(float sine) { return sc_atan2(sine, other_leg(sine)); }
float sc_acos(float cosine) { return sc_atan2(other_leg(cosine), cosine); }

static float exponential(double power) {
    if (!(power > -104)) return 0;
    if (power > 88.72) power = 88.72; // about the largest float
    double doublings = nearest_whole(power / LN_2), x = power - doublings * LN_2;
    double sum = 1;
    for (int term = 9; term > 0; term--) sum = 1 + sum * x / term;

    uint64_t bits = (uint64_t)(1023 + (int32_t)doublings) << 52;
    double scale;
    memcpy(&scale, &bits, sizeof scale);
    return (float)(sum * scale);
}

static double logarithm(double a) {
    uint64_t bits;
    memcpy(&bits, &a, sizeof bits);
    int32_t doublings = (int32_t)(bits >> 52) - 1023;
    bits = (bits & 0xFFFFFFFFFFFFF) | (uint64_t)1023 << 52;
    memcpy(&a, &bits, sizeof a);
    if (a > 1.5) {
        a /= 2;
        doublings++;
    }
    return doublings * LN_2 + 2 * odd_series((a - 1) / (a + 1), 1);
}

float sc_exp(float power) { return exponential(power); }
float sc_log(float a) { return a > 0 ? (float)logarithm(a) : -SC_HUGE; }

float sc_pow(float base, float power) {
    if (power == 0) return 1;
    return base > 0 ? exponential(logarithm(base) * power) : 0;
}
