// What sweeps count as a hit.
//
// Every sweep is Newton's method on the distance between two convex shapes, also known as conservative
// advancement. That distance is a convex function of the way travelled, so a step along its tangent never
// overshoots. The steps aim a little into the target, and only a path that really gets there is a hit:
// one that slides along a surface, over its seams, is not. The distance reported is still that of first
// touch.
#pragma once

#define SC_SWEEP_DEPTH 1e-4f         // m: how far in the steps aim; half of it makes a hit
#define SC_SWEEP_LEAST_CLOSING 2e-6f // the sine of the flattest approach that is more than rounding

enum { SC_SWEEP_STEPS = 24 }; // only rounding can use them up, and then the shapes are touching
