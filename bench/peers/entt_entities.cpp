#include "peers/entities.h"

#include <entt/entity/registry.hpp>
#include <vector>

namespace {
struct Position {
    float x, y, z;
};
struct Velocity {
    float x, y, z;
};
struct Vigour {
    float current, max;
};

std::vector<entt::entity> populate(entt::registry &registry, uint32_t count) {
    std::vector<entt::entity> entities(count);
    for (uint32_t i = 0; i < count; i++) {
        entities[i] = registry.create();
        registry.emplace<Position>(entities[i], float(i), 0.f, 0.f);
        registry.emplace<Velocity>(entities[i], 1.f, 2.f, 3.f);
    }
    return entities;
}
} // namespace

double entt_spawn(const peer_entities *work, double *sum) {
    entt::registry registry;
    std::vector<entt::entity> entities(work->count);
    *sum = 0;
    double start = work->clock();
    for (uint32_t round = 0; round < work->rounds; round++) {
        for (uint32_t i = 0; i < work->count; i++) {
            entities[i] = registry.create();
            registry.emplace<Position>(entities[i], float(i), 0.f, 0.f);
            registry.emplace<Velocity>(entities[i], 1.f, 2.f, 3.f);
            registry.emplace<Vigour>(entities[i], 5.f, 10.f);
        }
        *sum += double(registry.storage<Vigour>().size());
        for (entt::entity entity : entities) registry.destroy(entity);
        *sum -= double(registry.storage<Vigour>().size());
    }
    return work->clock() - start;
}

double entt_toggle(const peer_entities *work, double *sum) {
    entt::registry registry;
    std::vector<entt::entity> entities = populate(registry, work->count);
    *sum = 0;
    double start = work->clock();
    for (uint32_t round = 0; round < work->rounds; round++) {
        for (entt::entity entity : entities) registry.emplace<Vigour>(entity, 5.f, 10.f);
        *sum += double(registry.storage<Vigour>().size());
        for (entt::entity entity : entities) registry.remove<Vigour>(entity);
        *sum -= double(registry.storage<Vigour>().size());
    }
    return work->clock() - start;
}

double entt_lookup(const peer_entities *work, double *sum) {
    entt::registry registry;
    std::vector<entt::entity> entities = populate(registry, work->count), picked(work->count);
    for (uint32_t i = 0; i < work->count; i++) picked[i] = entities[work->picks[i]];
    const auto &positions = registry.storage<Position>();
    double total = 0, start = work->clock();
    for (uint32_t round = 0; round < work->rounds; round++) {
        for (entt::entity entity : picked) {
            if (positions.contains(entity)) total += positions.get(entity).x;
        }
    }
    *sum = total;
    return work->clock() - start;
}
