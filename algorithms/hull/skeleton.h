/// A polytope's vertices and the edges between them, along which support points are climbed to.
#ifndef ALGORITHMS_HULL_SKELETON_H
#define ALGORITHMS_HULL_SKELETON_H

#include <hullmark/shapes.h>
#include <hullmark/vector.h>

typedef struct {
    hm_points vertices; ///< Borrowed.
    uint32_t *first;    ///< Vertex i's neighbours run from first[i] to first[i + 1].
    uint32_t *neighbors;
} hm_skeleton;

hm_status hm_skeleton_create(const hm_polytope *polytope, hm_skeleton *skeleton);

void hm_skeleton_free(hm_skeleton *skeleton);

/// Goes uphill from a vertex for as long as it can. Rounding may stop it short of the top.
static inline uint32_t hm_skeleton_climb(const hm_skeleton *skeleton, uint32_t at,
                                         hm_vec3 direction) {
    const hm_vec3 *vertices = skeleton->vertices.data;
    double highest = hm_dot(vertices[at], direction);
    for (uint32_t from = UINT32_MAX; from != at;) {
        from = at;
        for (uint32_t i = skeleton->first[from]; i < skeleton->first[from + 1]; i++) {
            uint32_t neighbor = skeleton->neighbors[i];
            double height = hm_dot(vertices[neighbor], direction);
            at = height > highest ? neighbor : at;
            highest = height > highest ? height : highest;
        }
    }
    return at;
}

#endif
