// The particle system: presets, bursts, emitters, and the billboards that draw particles.
#include "stage/effects/effects.h"
#include "stage/sprite_sheet.h"

#include <scoria/physics.h>

// ---- One particle: its presets, spawning and motion

// clang-format off
static const sc_particle_kind kinds[] = {
    [SC_PARTICLES_SPARKS] = {
        {.count = 24, .rate = 40, .spread = 60, .speed = 7, .gravity = 9, .drag = 1.5f, .seconds = 0.7f,
         .size = 0.06f, .end_size = 0.03f, .color = {4, 3.2f, 0.4f, 1}, .end_color = {1.5f, 0.3f, 0.01f, 1}},
        SC_PARTICLE_SHAPE_GLOW, SC_PARTICLE_EMISSIVE, .streak = 0.05f, .lands = true},
    [SC_PARTICLES_FIRE] = {
        {.count = 16, .rate = 60, .radius = 0.18f, .spread = 20, .speed = 1.2f, .gravity = -3, .drag = 1, .seconds = 0.8f,
         .size = 0.6f, .end_size = 0.12f, .color = {2.2f, 2, 0.15f, 0.8f}, .end_color = {0.9f, 0.13f, 0, 0.6f}},
        SC_PARTICLE_SHAPE_PUFF, SC_PARTICLE_EMISSIVE, .spin = 2},
    [SC_PARTICLES_SMOKE] = {
        {.count = 12, .rate = 10, .radius = 0.15f, .spread = 25, .speed = 0.9f, .gravity = -0.6f, .drag = 0.8f, .seconds = 3,
         .size = 0.45f, .end_size = 1.7f, .color = {0.12f, 0.12f, 0.12f, 0.55f}, .end_color = {0.3f, 0.3f, 0.3f, 0.3f}},
        SC_PARTICLE_SHAPE_PUFF, SC_PARTICLE_VAPOUR, .spin = 0.6f},
    [SC_PARTICLES_DUST] = {
        {.count = 12, .rate = 14, .radius = 0.15f, .spread = 90, .speed = 3, .gravity = -0.3f, .drag = 4, .seconds = 0.9f,
         .size = 0.3f, .end_size = 0.9f, .color = {0.6f, 0.52f, 0.4f, 0.5f}, .end_color = {0.6f, 0.52f, 0.4f, 0.3f}},
        SC_PARTICLE_SHAPE_PUFF, SC_PARTICLE_VAPOUR, .spin = 1},
    [SC_PARTICLES_BLOOD] = {
        {.count = 28, .rate = 30, .radius = 0.1f, .spread = 65, .speed = 4.5f, .gravity = 12, .drag = 0.8f, .seconds = 0.9f,
         .size = 0.09f, .end_size = 0.06f, .color = {0.45f, 0.008f, 0.008f, 1}, .end_color = {0.25f, 0.004f, 0.004f, 1}},
        SC_PARTICLE_SHAPE_DISC, SC_PARTICLE_SOLID, .streak = 0.025f, .lands = true},
    [SC_PARTICLES_DEBRIS] = {
        {.count = 16, .rate = 10, .radius = 0.2f, .spread = 70, .speed = 5.5f, .gravity = 12, .drag = 0.5f, .seconds = 2,
         .size = 0.18f, .end_size = 0.18f, .color = {0.25f, 0.19f, 0.14f, 1}, .end_color = {0.25f, 0.19f, 0.14f, 1}},
        SC_PARTICLE_SHAPE_CHIP, SC_PARTICLE_SOLID, .spin = 12, .lands = true},
    [SC_PARTICLES_GLITTER] = {
        {.count = 30, .rate = 18, .radius = 0.5f, .spread = 180, .speed = 1.2f, .gravity = -1.5f, .drag = 2.5f, .seconds = 1.4f,
         .size = 0.16f, .end_size = 0.04f, .color = {1, 5, 3, 1}, .end_color = {0.5f, 2, 4, 1}},
        SC_PARTICLE_SHAPE_GLOW, SC_PARTICLE_EMISSIVE, .spin = 0},
    [SC_PARTICLES_FIREBALL] = {
        {.count = 36, .rate = 60, .radius = 0.3f, .spread = 180, .speed = 8, .gravity = -3, .drag = 6, .seconds = 0.8f,
         .size = 0.9f, .end_size = 1.7f, .color = {3, 3, 0.2f, 0.9f}, .end_color = {0.03f, 0.025f, 0.02f, 0.8f}},
        SC_PARTICLE_SHAPE_PUFF, SC_PARTICLE_EMISSIVE, .spin = 2},
    [SC_PARTICLES_DOTS] = {
        {.count = 16, .rate = 16, .seconds = 1, .size = 0.1f, .end_size = 0.1f, .color = {1, 1, 1, 1}, .end_color = {1, 1, 1, 1}},
        SC_PARTICLE_SHAPE_DISC, SC_PARTICLE_EMISSIVE, .spin = 0},
};
// clang-format on

// Each particle's speed, lifetime and size are at least these shares of its style's.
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

static sc_vec3 random_direction(sc_vec3 direction, float degrees, sc_random *random) {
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
    particle.velocity = sc_scaled(random_direction(direction, style->spread, random), speed);
    particle.seconds = style->seconds * sc_random_range(random, LEAST_LIFE, 1);
    particle.size = style->size * size;
    particle.end_size = style->end_size * size;
    particle.spin = sc_random_range(random, -kind->spin, kind->spin);
    particle.angle = kind->spin > 0 ? sc_random_range(random, 0, 2 * SC_PI) : 0;
    return particle;
}

// The exact solution of v' = g - k v: the velocity closes in on g / k.
static void integrate(sc_particle *particle, float seconds) {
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
    integrate(particle, seconds);
    if (particle->position.z < particle->floor && particle->velocity.z < 0) {
        particle->position.z = particle->floor;
        particle->velocity = sc_splat(0);
        particle->gravity = particle->spin = 0;
    }
    return particle->age < particle->seconds;
}

// ---- Bursts and emitters

enum { MOST_PARTICLES = 16384 }; // beyond this, new ones take the places of old ones

static const float FLOOR_SEARCH = 20;  // metres below the source
static const float FLOOR_SLACK = 0.1f; // metres above the source, which may lie in the floor itself

// Shares of a particle's lifetime.
static const float FADING_IN = 0.12f, FADING_OUT = 0.5f, SHRINKING = 0.2f;

typedef struct source {
    sc_particles style;
    sc_vec3 direction;
    float floor;
} source;

// One ray serves for all the particles of a burst.
static source source_at(const sc_stage *stage, const sc_particles *particles, sc_vec3 position,
                        sc_vec3 direction) {
    source result = {sc_complete_particles(particles), sc_normalized(direction), -SC_HUGE};
    sc_ray down = {sc_along(position, SC_UP, FLOOR_SLACK), SC_DOWN, FLOOR_SEARCH};
    sc_query_filter ground = {.roles = SC_ROLE_STATIC | SC_ROLE_MOVER};
    sc_query_hit hit;
    if (sc_particle_kind_of(particles)->lands && sc_raycast(sc_stage_world(stage), down, &ground, &hit))
        result.floor = hit.point.z + result.style.end_size / 4;
    return result;
}

static void emit(sc_effects *effects, const source *from, sc_vec3 position, float age) {
    sc_particle particle = sc_make_particle(&from->style, position, from->direction, &effects->random);
    particle.floor = from->floor;
    if (!sc_advance_particle(&particle, age)) return;
    if (effects->particles.count < MOST_PARTICLES) {
        SC_PUSH(effects->particles, particle);
    } else {
        effects->particles.items[effects->next_to_replace++ % MOST_PARTICLES] = particle;
    }
}

void sc_burst(sc_stage *stage, const sc_particles *particles, sc_vec3 position, sc_vec3 direction) {
    if (!sc_vec3_is_finite(position) || !sc_vec3_is_finite(direction)) return;
    sc_effects *effects = sc_effects_of(stage);
    source from = source_at(stage, particles, position, direction);
    for (uint32_t i = 0; i < SC_MIN(from.style.count, MOST_PARTICLES); i++) emit(effects, &from, position, 0);
}

static const sc_particle_emitter *follow_emitter(sc_stage *stage, sc_entity entity, sc_vec3 position) {
    sc_effects *effects = sc_effects_of(stage);
    SC_EXTEND(effects->emitters, entity.index + 1);
    sc_particle_emitter *emitter = &effects->emitters.items[entity.index];
    if (emitter->used_in == effects->frames) return emitter;

    uint32_t teleports = sc_read(sc_stage_world(stage), entity, sc_transform)->teleports;
    bool travelled = sc_same(emitter->entity, entity) && emitter->used_in + 1 == effects->frames &&
                     emitter->teleports == teleports;
    *emitter = (sc_particle_emitter){entity, travelled ? emitter->now : position, position, teleports,
                                     effects->frames};
    return emitter;
}

// Emits particles at even times within the frame. Each starts where the entity then was, and is aged to the
// present.
void sc_spray(sc_stage *stage, sc_entity entity, const sc_particles *particles) {
    if (!sc_is_shown(stage, entity) || !sc_has(sc_stage_world(stage), entity, sc_transform)) return;
    sc_effects *effects = sc_effects_of(stage);
    sc_pose pose = sc_shown_pose(stage, entity);
    const sc_particle_emitter *emitter = follow_emitter(stage, entity, pose.position);
    source from = source_at(stage, particles, pose.position, sc_rotate(pose.rotation, SC_UP));

    // When a level starts, its fires are burning already.
    double span = effects->frames == 1 ? from.style.seconds : effects->now - effects->before;
    double rate = from.style.rate, stagger = (double)(sc_scramble(entity.index) >> 54) / 1024;
    double due = effects->now * rate + stagger, newest = floor(due);
    int32_t count = sc_to_int((float)fmin(newest - floor(due - span * rate), MOST_PARTICLES));
    for (int32_t i = 0; i < count; i++) {
        double age = (due - newest + i) / rate;
        emit(effects, &from, sc_vec3_lerp(emitter->now, emitter->before, (float)(age / span)), (float)age);
    }
}

// ---- Painting them

static void orient_quad(sc_quad *quad, const sc_particle *particle, float radius, sc_vec3 eye) {
    sc_vec3 trail = sc_scaled(particle->velocity, particle->kind->streak / 2);
    sc_vec3 to_eye = sc_normalized(sc_minus(eye, particle->position));
    sc_vec3 seen = sc_on_plane(trail, to_eye);
    if (sc_length(seen) > radius / 4) {
        sc_vec3 along = sc_normalized(seen);
        quad->alignment = SC_QUAD_FIXED;
        quad->up = sc_along(seen, along, radius);
        quad->right = sc_scaled(sc_cross(along, to_eye), radius);
    } else {
        quad->alignment = SC_QUAD_FACES_CAMERA;
        quad->right = sc_v3(sc_cos(particle->angle) * radius, sc_sin(particle->angle) * radius, 0);
        quad->up = sc_v3(-quad->right.y, quad->right.x, 0);
    }
}

static void choose_texture(sc_stage *stage, sc_quad *quad, const sc_particle *particle, sc_asset atlas) {
    if (!particle->image.name.hash) {
        quad->style.image = atlas;
        quad->uvs = sc_particle_atlas_uvs(particle->kind->shape);
        return;
    }
    sc_sprite_sheet sheet = {sc_image_size(stage, particle->image), particle->columns, particle->rows, false};
    float frames = (float)SC_MAX(sheet.columns, 1) * (float)SC_MAX(sheet.rows, 1);
    quad->style.image = particle->image;
    quad->uvs = sc_sprite_sheet_cell(sheet, (uint32_t)sc_floor(particle->age / particle->seconds * frames));
}

// In an emissive particle red fades last, so that fire cools through yellow and orange.
static sc_color color_of(const sc_particle *particle, float left) {
    if (particle->kind->shading != SC_PARTICLE_EMISSIVE)
        return sc_mixed(particle->end_color, particle->color, left);
    sc_color color = sc_mixed(particle->end_color, particle->color, sc_square(sc_square(left)));
    color.r = sc_lerp(particle->end_color.r, particle->color.r, sc_square(left));
    return color;
}

static void paint_particle(sc_stage *stage, const sc_particle *particle, sc_asset atlas, sc_vec3 eye) {
    float life = particle->age / particle->seconds, left = 1 - life;
    float radius = sc_lerp(particle->size, particle->end_size, life) / 2;
    sc_particle_shading shading = particle->kind->shading;
    sc_quad quad = {
        .style = {.blending = shading == SC_PARTICLE_SOLID ? SC_QUAD_CUT_OUT : SC_QUAD_BLEND,
                  .lit = shading != SC_PARTICLE_EMISSIVE},
        .center = particle->position,
        .color = color_of(particle, left),
    };
    if (shading == SC_PARTICLE_SOLID) radius *= sc_min(left / SHRINKING, 1);
    if (shading != SC_PARTICLE_SOLID) quad.color.a *= sc_min(left / FADING_OUT, 1);
    if (shading == SC_PARTICLE_VAPOUR) quad.color.a *= sc_min(life / FADING_IN, 1);
    orient_quad(&quad, particle, radius, eye);
    choose_texture(stage, &quad, particle, atlas);
    sc_paint_quad(stage, &quad);
}

void sc_paint_particles(sc_stage *stage) {
    const sc_world *world = sc_stage_world(stage);
    SC_EACH(world, entity, &sc_particles_type) {
        const sc_particles *particles = sc_read(world, entity, sc_particles);
        if (!particles->idle) sc_spray(stage, entity, particles);
    }
    const sc_effects *effects = sc_effects_of(stage);
    if (effects->particles.count == 0) return;
    sc_asset atlas = sc_particle_atlas(stage);
    sc_vec3 eye = sc_main_view(stage).position;
    SC_ITEMS(particle, effects->particles) paint_particle(stage, particle, atlas, eye);
}
