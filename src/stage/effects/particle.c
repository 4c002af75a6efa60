#include "stage/effects/particle.h"

#include "stage/colors.h"
#include "stage/effects/extent.h"

// clang-format off
static const sc_particle_kind kinds[] = {
    [SC_PARTICLES_SPARKS] = {
        {.count = 24, .rate = 40, .spread = 60, .speed = 7, .gravity = 9, .drag = 1.5f, .seconds = 0.7f,
         .size = 0.06f, .end_size = 0.03f, .color = {4, 3.2f, 0.4f, 1}, .end_color = {1.5f, 0.3f, 0.01f, 1}},
        SC_BLOT_GLOW, SC_MATTER_LIGHT, .streak = 0.05f, .lands = true},
    [SC_PARTICLES_FIRE] = {
        {.count = 16, .rate = 60, .radius = 0.18f, .spread = 20, .speed = 1.2f, .gravity = -3, .drag = 1, .seconds = 0.8f,
         .size = 0.6f, .end_size = 0.12f, .color = {2.2f, 2, 0.15f, 0.8f}, .end_color = {0.9f, 0.13f, 0, 0.6f}},
        SC_BLOT_PUFF, SC_MATTER_LIGHT, .spin = 2},
    [SC_PARTICLES_SMOKE] = {
        {.count = 12, .rate = 10, .radius = 0.15f, .spread = 25, .speed = 0.9f, .gravity = -0.6f, .drag = 0.8f, .seconds = 3,
         .size = 0.45f, .end_size = 1.7f, .color = {0.12f, 0.12f, 0.12f, 0.55f}, .end_color = {0.3f, 0.3f, 0.3f, 0.3f}},
        SC_BLOT_PUFF, SC_MATTER_VAPOUR, .spin = 0.6f},
    [SC_PARTICLES_DUST] = {
        {.count = 12, .rate = 14, .radius = 0.15f, .spread = 90, .speed = 3, .gravity = -0.3f, .drag = 4, .seconds = 0.9f,
         .size = 0.3f, .end_size = 0.9f, .color = {0.6f, 0.52f, 0.4f, 0.5f}, .end_color = {0.6f, 0.52f, 0.4f, 0.3f}},
        SC_BLOT_PUFF, SC_MATTER_VAPOUR, .spin = 1},
    [SC_PARTICLES_BLOOD] = {
        {.count = 28, .rate = 30, .radius = 0.1f, .spread = 65, .speed = 4.5f, .gravity = 12, .drag = 0.8f, .seconds = 0.9f,
         .size = 0.09f, .end_size = 0.06f, .color = {0.45f, 0.008f, 0.008f, 1}, .end_color = {0.25f, 0.004f, 0.004f, 1}},
        SC_BLOT_DISC, SC_MATTER_SOLID, .streak = 0.025f, .lands = true},
    [SC_PARTICLES_DEBRIS] = {
        {.count = 16, .rate = 10, .radius = 0.2f, .spread = 70, .speed = 5.5f, .gravity = 12, .drag = 0.5f, .seconds = 2,
         .size = 0.18f, .end_size = 0.18f, .color = {0.25f, 0.19f, 0.14f, 1}, .end_color = {0.25f, 0.19f, 0.14f, 1}},
        SC_BLOT_CHIP, SC_MATTER_SOLID, .spin = 12, .lands = true},
    [SC_PARTICLES_GLITTER] = {
        {.count = 30, .rate = 18, .radius = 0.5f, .spread = 180, .speed = 1.2f, .gravity = -1.5f, .drag = 2.5f, .seconds = 1.4f,
         .size = 0.16f, .end_size = 0.04f, .color = {1, 5, 3, 1}, .end_color = {0.5f, 2, 4, 1}},
        SC_BLOT_GLOW, SC_MATTER_LIGHT, .spin = 0},
    [SC_PARTICLES_FIREBALL] = {
        {.count = 36, .rate = 60, .radius = 0.3f, .spread = 180, .speed = 8, .gravity = -3, .drag = 6, .seconds = 0.8f,
         .size = 0.9f, .end_size = 1.7f, .color = {3, 3, 0.2f, 0.9f}, .end_color = {0.03f, 0.025f, 0.02f, 0.8f}},
        SC_BLOT_PUFF, SC_MATTER_LIGHT, .spin = 2},
    [SC_PARTICLES_DOTS] = {
        {.count = 16, .rate = 16, .seconds = 1, .size = 0.1f, .end_size = 0.1f, .color = {1, 1, 1, 1}, .end_color = {1, 1, 1, 1}},
        SC_BLOT_DISC, SC_MATTER_LIGHT, .spin = 0},
};
// clang-format on

// Each particle has at least these shares of its style's.
static const float LEAST_SPEED = 0.35f, LEAST_LIFE = 0.6f, LEAST_SIZE = 0.6f;

static const float LEAST_DRAG = 1e-3f; // per second: the formula for the flight divides by it

const sc_particle_kind *sc_particle_kind_of(const sc_particles *particles) {
    SC_ASSERT((uint32_t)particles->kind < SC_COUNT(kinds), "%d is no kind of particles", particles->kind);
    return &kinds[particles->kind];
}

sc_particles sc_complete_particles(const sc_particles *particles) {
    const sc_particles *usual = &sc_particle_kind_of(particles)->usual;
    sc_particles style = *particles;
    float scale = sc_given_or(style.scale, 1), size = sc_given_or(style.size, usual->size);
    style.count = style.count ? style.count : usual->count;
    style.rate = sc_given_or(style.rate, usual->rate);
    style.spread = sc_given_or(style.spread, usual->spread);
    style.drag = sc_given_or(style.drag, usual->drag);
    style.seconds = sc_given_or(style.seconds, usual->seconds);
    style.radius = scale * sc_given_or(style.radius, usual->radius);
    style.speed = scale * sc_given_or(style.speed, usual->speed);
    style.gravity = scale * sc_given_or(style.gravity, usual->gravity);
    style.size = scale * size;
    style.end_size = scale * sc_given_or(style.end_size, size * usual->end_size / usual->size);

    if (style.image.name.hash) style.color = sc_color_or(style.color, SC_WHITE);
    style.end_color = sc_color_or(style.end_color, sc_color_or(style.color, usual->end_color));
    style.color = sc_color_or(style.color, usual->color);
    return style;
}

static sc_vec3 stray(sc_vec3 direction, float degrees, sc_random *random) {
    return sc_length_squared(direction) > 0 ? sc_random_in_cone(random, direction, degrees)
                                            : sc_random_direction(random);
}

sc_particle sc_make_particle(const sc_particles *style, sc_vec3 position, sc_vec3 direction,
                             sc_random *random) {
    const sc_particle_kind *kind = sc_particle_kind_of(style);
    sc_particle particle = {
        .kind = kind,
        .gravity = style->gravity,
        .drag = sc_max(style->drag, LEAST_DRAG),
        .floor = -SC_HUGE,
        .color = style->color,
        .end_color = style->end_color,
        .image = style->image,
        .columns = style->columns,
        .rows = style->rows,
    };
    float distance = style->radius * sc_pow(sc_random_range(random, 0, 1), 1.0f / 3);
    float speed = style->speed * sc_random_range(random, LEAST_SPEED, 1);
    float size = sc_random_range(random, LEAST_SIZE, 1);
    particle.position = sc_along(position, sc_random_direction(random), distance);
    particle.velocity = sc_scaled(stray(direction, style->spread, random), speed);
    particle.seconds = style->seconds * sc_random_range(random, LEAST_LIFE, 1);
    particle.size = style->size * size;
    particle.end_size = style->end_size * size;
    particle.spin = sc_random_range(random, -kind->spin, kind->spin);
    particle.angle = kind->spin > 0 ? sc_random_range(random, 0, 2 * SC_PI) : 0;
    return particle;
}

// The exact solution of v' = g - k v: the velocity closes in on g / k.
static void fly(sc_particle *particle, float seconds) {
    double drag = particle->drag, closed = -expm1(-drag * seconds);
    double coasting = closed / drag; // seconds for which the starting velocity counts
    particle->position = sc_along(particle->position, particle->velocity, (float)coasting);
    particle->position.z -= (float)(particle->gravity * (seconds - coasting) / drag);
    particle->velocity = sc_scaled(particle->velocity, (float)(1 - closed));
    particle->velocity.z -= (float)(particle->gravity * coasting);
    particle->angle += particle->spin * seconds;
}

bool sc_advance_particle(sc_particle *particle, float seconds) {
    particle->age += seconds;
    fly(particle, seconds);
    if (particle->position.z < particle->floor && particle->velocity.z < 0) {
        particle->position.z = particle->floor;
        particle->velocity = sc_splat(0);
        particle->gravity = particle->spin = 0;
    }
    return particle->age < particle->seconds;
}
