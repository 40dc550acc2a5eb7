#include "algorithms/hull/skeleton.h"

#include "algorithms/hull/polytope.h"

#include <stdlib.h>

/// On a closed surface, each edge leaves each of its ends in exactly one triangle.
hm_status hm_skeleton_create(const hm_polytope *polytope, hm_skeleton *skeleton) {
    size_t corners = 3 * polytope->triangle_count;
    uint32_t *first = calloc(polytope->vertex_count + 1 + corners, sizeof *first);
    if (!first)
        return HM_NO_MEMORY;
    uint32_t *neighbors = first + polytope->vertex_count + 1;
    for (size_t i = 0; i < polytope->triangle_count; i++)
        for (int j = 0; j < 3; j++)
            first[polytope->triangles[i].corner[j]]++;
    for (size_t i = 0; i < polytope->vertex_count; i++)
        first[i + 1] += first[i];
    for (size_t i = 0; i < polytope->triangle_count; i++) {
        const uint32_t *corner = polytope->triangles[i].corner;
        for (int j = 0; j < 3; j++)
            neighbors[--first[corner[j]]] = corner[(j + 1) % 3];
    }
    *skeleton = (hm_skeleton){hm_polytope_points(polytope), first, neighbors};
    return HM_OK;
}

void hm_skeleton_free(hm_skeleton *skeleton) {
    free(skeleton->first);
    *skeleton = (hm_skeleton){0};
}
