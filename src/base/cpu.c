// Detects AVX2, and sets the floating-point mode that determinism needs.
#include "base/cpu.h"

#if defined(__x86_64__)
#include <xmmintrin.h>

enum { STANDARD_MODE = 0x1F80 }; // exceptions masked, rounding to nearest, subnormals kept
static uint64_t float_mode(void) { return _mm_getcsr(); }
void sc_restore_floats(uint64_t mode) { _mm_setcsr((unsigned)mode); }
void sc_cpu_relax(void) { _mm_pause(); }

#elif defined(__aarch64__)

enum { STANDARD_MODE = 0 };
static uint64_t float_mode(void) {
    uint64_t mode;
    __asm__ volatile("mrs %0, fpcr" : "=r"(mode));
    return mode;
}
void sc_restore_floats(uint64_t mode) { __asm__ volatile("msr fpcr, %0" : : "r"(mode)); }
void sc_cpu_relax(void) { __asm__ volatile("yield"); }

#else // WebAssembly has one mode

enum { STANDARD_MODE = 0 };
static uint64_t float_mode(void) { return STANDARD_MODE; }
void sc_restore_floats(uint64_t mode) { (void)mode; }
void sc_cpu_relax(void) {}

#endif

uint64_t sc_use_standard_floats(void) {
    uint64_t mode = float_mode();
    sc_restore_floats(STANDARD_MODE);
    return mode;
}
