// Projects a decal onto what is drawn round it, by clipping those triangles to its outline.
#pragma once

#include "stage/draw/objects.h"

#include <scoria/stage.h>

typedef struct sc_decal_triangle {
    sc_entity owner;    // whose mesh it lies on
    sc_vec3 corners[3]; // in the owner's axes
    sc_vec2 uvs[3];     // from 0 to 1 across the decal
} sc_decal_triangle;

// Starts as {0}.
typedef struct sc_decal_mesh {
    SC_ARRAY(sc_decal_triangle) triangles; // none if there is nothing to lie on
    sc_vec2 half_size;                     // for which it was made
} sc_decal_mesh;

// What is kept from one projection to the next, while the library lasts. Starts as {0}.
typedef struct sc_decal_projector {
    SC_ARRAY(sc_bounds) runs;             // round each run of a mesh's triangles
    sc_map first_runs;                    // by mesh
    SC_ARRAY(struct sc_decal_face) faces; // scratch
} sc_decal_projector;

void sc_decal_projector_release(sc_decal_projector *projector);

// The decal lies in the XY plane of `pose`, and faces +Z. It marks bodies and characters only if they are
// `holder` or its ancestors. A decal that `may_float` makes no triangles unless its middle is on a surface.
void sc_project_decal(sc_decal_mesh *mesh, sc_decal_projector *projector, const sc_stage *stage, sc_pose pose,
                      sc_vec2 half_size, sc_entity holder, bool may_float);
