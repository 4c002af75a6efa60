// What every test includes: cmocka, and checks that print the values involved.
// Tests run in their own build folder, and may write files there. SOURCE_ROOT is the checkout.
#pragma once

#include <scoria/base.h>

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#define TEST(name) static void name(void **state __attribute__((unused)))

#define assert_between(value, low, high) check_between(value, low, high, #value, __FILE__, __LINE__)
#define assert_near(value, expected, tolerance) \
    check_near(value, expected, tolerance, #value, __FILE__, __LINE__)
#define assert_vec3_near(value, expected, tolerance) \
    check_vec3_near(value, expected, tolerance, #value, __FILE__, __LINE__)
#define assert_contains(text, part) check_contains(text, part, __FILE__, __LINE__)

// Runs the function in a child process, which must stop on an SC_ASSERT whose message holds `part`.
#define assert_panics(function, part) check_panics(function, part, __FILE__, __LINE__)

void check_between(double value, double low, double high, const char *what, const char *file, int line);
void check_near(double value, double expected, double tolerance, const char *what, const char *file,
                int line);
void check_vec3_near(sc_vec3 value, sc_vec3 expected, double tolerance, const char *what, const char *file,
                     int line);
void check_contains(const char *text, const char *part, const char *file, int line);
void check_panics(void (*function)(void), const char *part, const char *file, int line);
