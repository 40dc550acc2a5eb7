#include "harness/oracle/within.h"

#include "common/memory.h"
#include "harness/oracle/span.h"

#include <hullmark/vector.h>

#include <gsl/gsl_sort_double.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_IN_LEAF = 24, MOST_SPATIAL_DEPTH = 256 };

typedef struct {
    hm_aabb box;
    size_t first, count;
    size_t second; ///< Its second child, or 0 for a leaf. The first one follows it.
} node;

struct hm_oracle_cloud {
    hm_vec3 *points;
    node *nodes;
    size_t node_count;
    double *squares;
};

/// Moves the points that lie before the middle of the box's longest side to the front.
static size_t partition(hm_vec3 *points, size_t count, hm_aabb box) {
    int axis = hm_dominant_axis(hm_sub(box.max, box.min));
    double middle = hm_coordinate(hm_add(box.min, box.max), axis) / 2;
    size_t before = 0;
    for (size_t i = 0; i < count; i++) {
        hm_vec3 point = points[i];
        points[i] = points[before];
        points[before] = point;
        before += hm_coordinate(point, axis) < middle;
    }
    return before;
}

static void build(hm_oracle_cloud *cloud, size_t first, size_t count, int depth) {
    hm_vec3 *points = cloud->points + first;
    hm_aabb box = hm_extent_of((hm_points){points, count}).box;
    size_t at = cloud->node_count;
    *HM_APPEND(cloud->nodes, cloud->node_count) = (node){box, first, count};
    if (count <= MOST_IN_LEAF)
        return;
    size_t before = depth < MOST_SPATIAL_DEPTH ? partition(points, count, box) : 0;
    before = before > 0 && before < count ? before : count / 2;
    build(cloud, first, before, depth + 1);
    cloud->nodes[at].second = cloud->node_count;
    build(cloud, first + before, count - before, depth + 1);
}

hm_oracle_cloud *hm_oracle_cloud_create(hm_points points) {
    hm_oracle_cloud *cloud = hm_allocate(1, sizeof *cloud);
    cloud->points = hm_allocate(points.count, sizeof *cloud->points);
    cloud->squares = hm_allocate(points.count, sizeof *cloud->squares);
    memcpy(cloud->points, points.data, points.count * sizeof *points.data);
    build(cloud, 0, points.count, 0);
    return cloud;
}

void hm_oracle_cloud_free(hm_oracle_cloud *cloud) {
    if (cloud) {
        free(cloud->points);
        free(cloud->nodes);
        free(cloud->squares);
    }
    free(cloud);
}

/// Rounding keeps order, so no point of a box comes out nearer than the box does.
static void collect(hm_oracle_cloud *cloud, const node *at, hm_vec3 center, double limit,
                    hm_oracle_finds *finds) {
    finds->effort++;
    if (hm_distance_squared(hm_max(at->box.min, hm_min(at->box.max, center)), center) >= limit)
        return;
    if (at->second) {
        collect(cloud, at + 1, center, limit, finds);
        collect(cloud, &cloud->nodes[at->second], center, limit, finds);
        return;
    }
    finds->effort += at->count;
    for (size_t i = at->first; i < at->first + at->count; i++) {
        double square = hm_distance_squared(cloud->points[i], center);
        if (square < limit)
            cloud->squares[finds->count++] = square;
    }
}

hm_oracle_finds hm_oracle_within(hm_oracle_cloud *cloud, hm_vec3 center, double limit) {
    hm_oracle_finds finds = {cloud->squares};
    collect(cloud, cloud->nodes, center, limit, &finds);
    gsl_sort(cloud->squares, 1, finds.count);
    return finds;
}
