// Bursts and streams of particles, and their pictures.
#include "stage/effects/sheet.h"
#include "stage/effects/state.h"

#include <scoria/physics.h>

enum { MOST_PARTICLES = 16384 }; // beyond this, new ones take the places of old ones

static const float FLOOR_SEARCH = 20;  // metres below the source
static const float FLOOR_SLACK = 0.1f; // metres above it, since it may lie in the floor itself

// Shares of a life.
static const float FADING_IN = 0.12f, FADING_OUT = 0.5f, SHRINKING = 0.2f;

// ---- Making them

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

static const sc_nozzle *follow_nozzle(sc_stage *stage, sc_entity entity, sc_vec3 position) {
    sc_effects *effects = sc_effects_of(stage);
    SC_EXTEND(effects->nozzles, entity.index + 1);
    sc_nozzle *nozzle = &effects->nozzles.items[entity.index];
    if (nozzle->used_in == effects->frames) return nozzle;

    uint32_t teleports = sc_read(sc_stage_world(stage), entity, sc_transform)->teleports;
    bool travelled = sc_same(nozzle->entity, entity) && nozzle->used_in + 1 == effects->frames &&
                     nozzle->teleports == teleports;
    *nozzle = (sc_nozzle){entity, travelled ? nozzle->now : position, position, teleports, effects->frames};
    return nozzle;
}

// The births are evenly spaced in time. Each particle starts where the entity then was, and as old as it now
// is.
void sc_spray(sc_stage *stage, sc_entity entity, const sc_particles *particles) {
    if (!sc_is_shown(stage, entity) || !sc_has(sc_stage_world(stage), entity, sc_transform)) return;
    sc_effects *effects = sc_effects_of(stage);
    sc_pose pose = sc_shown_pose(stage, entity);
    const sc_nozzle *nozzle = follow_nozzle(stage, entity, pose.position);
    source from = source_at(stage, particles, pose.position, sc_rotate(pose.rotation, SC_UP));

    // When a level starts, its fires are burning already.
    double span = effects->frames == 1 ? from.style.seconds : effects->now - effects->before;
    double rate = from.style.rate, stagger = (double)(sc_scramble(entity.index) >> 54) / 1024;
    double due = effects->now * rate + stagger, newest = floor(due);
    int32_t count = sc_to_int((float)fmin(newest - floor(due - span * rate), MOST_PARTICLES));
    for (int32_t i = 0; i < count; i++) {
        double age = (due - newest + i) / rate;
        emit(effects, &from, sc_vec3_lerp(nozzle->now, nozzle->before, (float)(age / span)), (float)age);
    }
}

// ---- Painting them

static void turn_to(sc_quad *quad, const sc_particle *particle, float radius, sc_vec3 eye) {
    sc_vec3 trail = sc_scaled(particle->velocity, particle->kind->streak / 2);
    sc_vec3 to_eye = sc_normalized(sc_minus(eye, particle->position));
    sc_vec3 seen = sc_on_plane(trail, to_eye);
    if (sc_length(seen) > radius / 4) {
        sc_vec3 along = sc_normalized(seen);
        quad->stance = SC_QUAD_FIXED;
        quad->up = sc_along(seen, along, radius);
        quad->right = sc_scaled(sc_cross(along, to_eye), radius);
    } else {
        quad->stance = SC_QUAD_FACES_CAMERA;
        quad->right = sc_v3(sc_cos(particle->angle) * radius, sc_sin(particle->angle) * radius, 0);
        quad->up = sc_v3(-quad->right.y, quad->right.x, 0);
    }
}

static void dress(sc_stage *stage, sc_quad *quad, const sc_particle *particle, sc_asset blots) {
    if (!particle->image.name.hash) {
        quad->style.image = blots;
        quad->uvs = sc_blot_cell(particle->kind->blot);
        return;
    }
    sc_sheet sheet = {sc_image_size(stage, particle->image), particle->columns, particle->rows, false};
    float frames = (float)SC_MAX(sheet.columns, 1) * (float)SC_MAX(sheet.rows, 1);
    quad->style.image = particle->image;
    quad->uvs = sc_sheet_cell(sheet, (uint32_t)sc_floor(particle->age / particle->seconds * frames));
}

// In what shines, red lingers longest, so that what is hot cools through yellow and orange.
static sc_color color_of(const sc_particle *particle, float left) {
    if (particle->kind->matter != SC_MATTER_LIGHT)
        return sc_mixed(particle->end_color, particle->color, left);
    sc_color color = sc_mixed(particle->end_color, particle->color, sc_square(sc_square(left)));
    color.r = sc_lerp(particle->end_color.r, particle->color.r, sc_square(left));
    return color;
}

static void paint_particle(sc_stage *stage, const sc_particle *particle, sc_asset blots, sc_vec3 eye) {
    float life = particle->age / particle->seconds, left = 1 - life;
    float radius = sc_lerp(particle->size, particle->end_size, life) / 2;
    sc_matter matter = particle->kind->matter;
    sc_quad quad = {
        .style = {.blending = matter == SC_MATTER_SOLID ? SC_QUAD_CUT_OUT : SC_QUAD_BLEND,
                  .lit = matter != SC_MATTER_LIGHT},
        .center = particle->position,
        .color = color_of(particle, left),
    };
    if (matter == SC_MATTER_SOLID) radius *= sc_min(left / SHRINKING, 1);
    if (matter != SC_MATTER_SOLID) quad.color.a *= sc_min(left / FADING_OUT, 1);
    if (matter == SC_MATTER_VAPOUR) quad.color.a *= sc_min(life / FADING_IN, 1);
    turn_to(&quad, particle, radius, eye);
    dress(stage, &quad, particle, blots);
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
    sc_asset blots = sc_blots_image(stage);
    sc_vec3 eye = sc_main_view(stage).position;
    SC_ITEMS(particle, effects->particles) paint_particle(stage, particle, blots, eye);
}
