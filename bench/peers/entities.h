// EnTT's side of the entity workloads. Each returns its seconds, and leaves a sum that shows what it did.
#pragma once

#include "peers/input.h"

typedef struct peer_entities {
    uint32_t count, rounds;
    const uint32_t *picks; // for lookups: `count` numbers below `count`
    double (*clock)(void);
} peer_entities;

PEER_API double entt_spawn(const peer_entities *work, double *sum);
PEER_API double entt_toggle(const peer_entities *work, double *sum);
PEER_API double entt_lookup(const peer_entities *work, double *sum);
