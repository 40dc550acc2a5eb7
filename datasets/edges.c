/// Files each half-edge under its lower end, then pairs them off within each file: linear time,
/// however many edges meet at a point.
#include "datasets/edges.h"

#include <stdlib.h>
#include <string.h>

static const uint32_t none = UINT32_MAX;

typedef struct {
    uint32_t low, high;
} ends;

static ends ends_of(const hm_triangle *triangles, uint32_t edge) {
    uint32_t a = hm_edge_start(triangles, edge), b = hm_edge_start(triangles, hm_edge_next(edge));
    return a < b ? (ends){a, b} : (ends){b, a};
}

uint32_t *hm_edge_mates(const hm_body *mesh) {
    size_t edge_count = 3 * mesh->triangle_count, point_count = mesh->points.count;
    uint32_t *mates = calloc(edge_count + 1, sizeof *mates);
    uint32_t *heads = calloc(2 * point_count, sizeof *heads);
    if (!mates || !heads) {
        free(mates);
        free(heads);
        return NULL;
    }
    memset(heads, 0xFF, 2 * point_count * sizeof *heads);
    uint32_t *latest_to = heads + point_count;

    // Until a half-edge joins its cycle, its entry in `mates` is the link of its file.
    for (uint32_t edge = 0; edge < edge_count; edge++) {
        uint32_t low = ends_of(mesh->triangles, edge).low;
        mates[edge] = heads[low];
        heads[low] = edge;
    }
    for (uint32_t low = 0; low < point_count; low++) {
        for (uint32_t edge = heads[low], next; edge != none; edge = next) {
            next = mates[edge];
            uint32_t high = ends_of(mesh->triangles, edge).high, mate = latest_to[high];
            if (mate != none && ends_of(mesh->triangles, mate).low == low) {
                mates[edge] = mates[mate];
                mates[mate] = edge;
            } else {
                mates[edge] = edge;
                latest_to[high] = edge;
            }
        }
    }
    free(heads);
    return mates;
}
