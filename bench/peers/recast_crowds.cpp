// Recast, Detour and DetourCrowd on the arena, with the settings of Recast's demo. Their Y is up.
#include "crowds.h"

#include <recastnavigation/DetourCommon.h>
#include <recastnavigation/DetourCrowd.h>
#include <recastnavigation/DetourNavMeshBuilder.h>
#include <recastnavigation/Recast.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

struct peer_navmesh {
    dtNavMesh mesh;
    dtNavMeshQuery query;
    dtQueryFilter filter;
};

struct peer_crowd {
    peer_navmesh *navmesh;
    dtCrowd *crowd;
    int count;
};

namespace {

constexpr float RADIUS = 0.4f, HEIGHT = 1.8f, STEP = 0.35f, SLOPE = 45, CELL = 0.2f;
constexpr float REACH[3] = {2, 4, 2};
constexpr int MOST_POLYGONS = 512, MOST_NODES = 8192, CORNERS_A_POLYGON = 6, RETARGET_TICKS = 30;

std::array<float, 3> y_up(const float *point) { return {point[0], point[2], -point[1]}; }

void rasterise(rcContext &context, peer_mesh level, rcCompactHeightfield &open) {
    std::vector<float> vertices;
    for (uint32_t i = 0; i < level.vertex_count; i++) {
        for (float coordinate : y_up(level.vertices + 3 * i)) vertices.push_back(coordinate);
    }
    std::vector<int> indices(level.indices, level.indices + 3 * level.triangle_count);
    int vertex_count = int(level.vertex_count), count = int(level.triangle_count), width, depth;
    float low[3], high[3];
    rcCalcBounds(vertices.data(), vertex_count, low, high);
    rcCalcGridSize(low, high, CELL, &width, &depth);

    int climb = int(STEP / CELL), headroom = int(std::lround(HEIGHT / CELL));
    rcHeightfield solid;
    rcCreateHeightfield(&context, solid, width, depth, low, high, CELL, CELL);
    std::vector<unsigned char> areas(count);
    rcMarkWalkableTriangles(&context, SLOPE, vertices.data(), vertex_count, indices.data(), count,
                            areas.data());
    rcRasterizeTriangles(&context, vertices.data(), vertex_count, indices.data(), areas.data(), count, solid,
                         climb);
    rcFilterLowHangingWalkableObstacles(&context, climb, solid);
    rcFilterLedgeSpans(&context, headroom, climb, solid);
    rcFilterWalkableLowHeightSpans(&context, headroom, solid);
    rcBuildCompactHeightfield(&context, headroom, climb, solid, open);
}

bool load(peer_navmesh &navmesh, rcPolyMesh &polygons, const rcPolyMeshDetail &detail) {
    std::fill_n(polygons.flags, polygons.npolys, 1);
    dtNavMeshCreateParams params = {};
    params.verts = polygons.verts;
    params.vertCount = polygons.nverts;
    params.polys = polygons.polys;
    params.polyAreas = polygons.areas;
    params.polyFlags = polygons.flags;
    params.polyCount = polygons.npolys;
    params.nvp = polygons.nvp;
    params.detailMeshes = detail.meshes;
    params.detailVerts = detail.verts;
    params.detailVertsCount = detail.nverts;
    params.detailTris = detail.tris;
    params.detailTriCount = detail.ntris;
    params.walkableHeight = HEIGHT;
    params.walkableRadius = RADIUS;
    params.walkableClimb = STEP;
    rcVcopy(params.bmin, polygons.bmin);
    rcVcopy(params.bmax, polygons.bmax);
    params.cs = params.ch = CELL;
    params.buildBvTree = true;
    unsigned char *data;
    int size;
    return dtCreateNavMeshData(&params, &data, &size) &&
           dtStatusSucceed(navmesh.mesh.init(data, size, DT_TILE_FREE_DATA)) &&
           dtStatusSucceed(navmesh.query.init(&navmesh.mesh, MOST_NODES));
}

} // namespace

peer_navmesh *recast_bake(peer_mesh level) {
    rcContext context(false);
    rcCompactHeightfield open;
    rasterise(context, level, open);
    rcErodeWalkableArea(&context, int(std::lround(RADIUS / CELL)), open);
    rcBuildDistanceField(&context, open);
    rcBuildRegions(&context, open, 0, 8 * 8, 20 * 20);
    rcContourSet contours;
    rcBuildContours(&context, open, 1.3f, int(12 / CELL), contours);
    rcPolyMesh polygons;
    rcBuildPolyMesh(&context, contours, CORNERS_A_POLYGON, polygons);
    rcPolyMeshDetail *detail = rcAllocPolyMeshDetail();
    rcBuildPolyMeshDetail(&context, polygons, open, 6 * CELL, CELL, *detail);

    auto *navmesh = new peer_navmesh;
    bool loaded = load(*navmesh, polygons, *detail);
    rcFreePolyMeshDetail(detail);
    if (loaded) return navmesh;
    delete navmesh;
    return nullptr;
}

void recast_release(peer_navmesh *navmesh) { delete navmesh; }

double recast_area(const peer_navmesh *navmesh) {
    const dtMeshTile *tile = navmesh->mesh.getTile(0);
    double area = 0;
    for (const dtPoly *polygon = tile->polys; polygon < tile->polys + tile->header->polyCount; polygon++) {
        auto corner = [&](int i) { return tile->verts + 3 * polygon->verts[i]; };
        for (int i = 2; i < polygon->vertCount; i++)
            area += dtAbs(dtTriArea2D(corner(0), corner(i - 1), corner(i))) / 2;
    }
    return area;
}

float detour_route(peer_navmesh *navmesh, const float from[3], const float to[3]) {
    const dtNavMeshQuery &query = navmesh->query;
    dtPolyRef first, last, polygons[MOST_POLYGONS];
    float start[3], end[3], points[3 * MOST_POLYGONS], length = 0;
    int polygon_count = 0, point_count = 0;
    query.findNearestPoly(y_up(from).data(), REACH, &navmesh->filter, &first, start);
    query.findNearestPoly(y_up(to).data(), REACH, &navmesh->filter, &last, end);
    query.findPath(first, last, start, end, &navmesh->filter, polygons, &polygon_count, MOST_POLYGONS);
    if (polygon_count == 0 || polygons[polygon_count - 1] != last) return -1;
    query.findStraightPath(start, end, polygons, polygon_count, points, nullptr, nullptr, &point_count,
                           MOST_POLYGONS);
    for (int i = 1; i < point_count; i++) length += dtVdist(points + 3 * (i - 1), points + 3 * i);
    return length;
}

peer_crowd *detour_crowd_create(peer_navmesh *navmesh, const float *positions, uint32_t count, float speed) {
    auto *crowd = new peer_crowd{navmesh, dtAllocCrowd(), int(count)};
    crowd->crowd->init(crowd->count, RADIUS, &navmesh->mesh);
    dtCrowdAgentParams params = {};
    params.radius = RADIUS;
    params.height = HEIGHT;
    params.maxAcceleration = 8;
    params.maxSpeed = speed;
    params.collisionQueryRange = 12 * RADIUS;
    params.pathOptimizationRange = 30 * RADIUS;
    params.separationWeight = 2;
    params.updateFlags = DT_CROWD_ANTICIPATE_TURNS | DT_CROWD_OBSTACLE_AVOIDANCE | DT_CROWD_OPTIMIZE_VIS |
                         DT_CROWD_OPTIMIZE_TOPO;
    for (uint32_t i = 0; i < count; i++) crowd->crowd->addAgent(y_up(positions + 3 * i).data(), &params);
    return crowd;
}

void detour_crowd_destroy(peer_crowd *crowd) {
    dtFreeCrowd(crowd->crowd);
    delete crowd;
}

void detour_crowd_tick(peer_crowd *crowd, uint32_t tick, const float *targets, uint32_t target_count) {
    for (int target = 0; target < int(target_count); target++) {
        dtPolyRef polygon = 0;
        float goal[3];
        for (int i = target; i < crowd->count; i += int(target_count)) {
            if (tick > 1 && (tick + i) % RETARGET_TICKS != 0) continue;
            if (!polygon) {
                crowd->navmesh->query.findNearestPoly(y_up(targets + 3 * target).data(), REACH,
                                                      &crowd->navmesh->filter, &polygon, goal);
            }
            crowd->crowd->requestMoveTarget(i, polygon, goal);
        }
    }
    crowd->crowd->update(1.0f / 60, nullptr);
}

void detour_crowd_positions(const peer_crowd *crowd, float *positions) {
    for (int i = 0; i < crowd->count; i++, positions += 3) {
        const float *position = crowd->crowd->getAgent(i)->npos;
        dtVset(positions, position[0], -position[2], position[1]);
    }
}
