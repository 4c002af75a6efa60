// Pure geometry, which knows no world: shapes, and the questions one can ask of two of them.
//
//     sc_shape ball = sc_sphere_shape(sc_v3(0, 0, 5), 0.5f);
//     sc_shape table = sc_box_shape(SC_NO_POSE, sc_v3(2, 1, 0.1f));
//     sc_shape_hit hit;
//     bool lands = sc_shape_sweep(&ball, sc_v3(0, 0, -1), 10, &table, &hit); // hit.distance is 4.4
//
// To ask the same of everything in a world, see physics.h.
#pragma once

#include <scoria/collide/query.h>
#include <scoria/collide/shape.h>
