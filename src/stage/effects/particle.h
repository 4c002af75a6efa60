// One particle: its kind, its birth and its flight.
#pragma once

#include "stage/effects/blots.h"

typedef enum sc_matter {
    SC_MATTER_LIGHT,  // it shines by itself, and fades out
    SC_MATTER_VAPOUR, // it is lit, and fades in and out
    SC_MATTER_SOLID,  // it is lit, and shrinks away
} sc_matter;

typedef struct sc_particle_kind {
    sc_particles usual;
    sc_blot blot;
    sc_matter matter;
    float streak; // seconds of its flight over which it is drawn out
    float spin;   // radians/s, at most
    bool lands;
} sc_particle_kind;

typedef struct sc_particle {
    const sc_particle_kind *kind;
    sc_vec3 position, velocity;
    float gravity, drag;
    float floor; // the height at which it lands
    float angle, spin;
    float age, seconds;

    float size, end_size;
    sc_color color, end_color;
    sc_asset image;
    uint32_t columns, rows;
} sc_particle;

const sc_particle_kind *sc_particle_kind_of(const sc_particles *particles);

// With the kind's defaults filled in, and `scale` applied.
sc_particles sc_complete_particles(const sc_particles *particles);

// `style` is complete. The direction is of length 1, or zero for any.
sc_particle sc_make_particle(const sc_particles *style, sc_vec3 position, sc_vec3 direction,
                             sc_random *random);

// Its path does not depend on how time is cut into frames. Returns false once its life is over.
bool sc_advance_particle(sc_particle *particle, float seconds);
