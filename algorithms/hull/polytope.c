#include "algorithms/hull/polytope.h"

#include <hullmark/bounds.h>
#include <hullmark/vector.h>

#include <stdlib.h>
#include <string.h>

hm_status hm_polytope_create(size_t vertex_count, size_t triangle_count, hm_polytope *polytope) {
    // One to spare, because malloc(0) may be NULL.
    *polytope = (hm_polytope){malloc((vertex_count + 1) * sizeof(hm_vec3)), vertex_count,
                              malloc((triangle_count + 1) * sizeof(hm_triangle)), triangle_count};
    if (polytope->vertices && polytope->triangles)
        return HM_OK;
    hm_polytope_free(polytope);
    return HM_NO_MEMORY;
}

hm_status hm_polytope_copy(const hm_polytope *from, hm_polytope *to) {
    hm_status status = hm_polytope_create(from->vertex_count, from->triangle_count, to);
    if (status != HM_OK)
        return status;
    memcpy(to->vertices, from->vertices, from->vertex_count * sizeof(hm_vec3));
    if (from->triangle_count > 0)
        memcpy(to->triangles, from->triangles, from->triangle_count * sizeof(hm_triangle));
    return HM_OK;
}

hm_status hm_polytope_rewrap(hm_polytope *polytope) {
    hm_polytope hull;
    hm_status status = hm_convex_hull(hm_polytope_points(polytope), &hull);
    if (status == HM_OK) {
        hm_polytope_free(polytope);
        *polytope = hull;
    }
    return status;
}

void hm_polytope_free(hm_polytope *polytope) {
    free(polytope->vertices);
    free(polytope->triangles);
    *polytope = (hm_polytope){0};
}

double hm_polytope_volume(const hm_polytope *polytope) {
    // Tetrahedra from one of its own vertices are all positive, so nothing cancels.
    const hm_vec3 *vertices = polytope->vertices;
    long double sum = 0;
    for (size_t i = 0; i < polytope->triangle_count; i++) {
        const uint32_t *corner = polytope->triangles[i].corner;
        hm_vec3 a = vertices[corner[0]];
        hm_vec3 normal = hm_cross(hm_sub(vertices[corner[1]], a), hm_sub(vertices[corner[2]], a));
        sum += hm_dot(normal, hm_sub(a, vertices[0]));
    }
    return sum > 0 ? (double)(sum / 6) : 0;
}

hm_aabb hm_polytope_bounds(const hm_polytope *polytope) {
    hm_aabb box = {polytope->vertices[0], polytope->vertices[0]};
    for (size_t i = 1; i < polytope->vertex_count; i++) {
        box.min = hm_min(box.min, polytope->vertices[i]);
        box.max = hm_max(box.max, polytope->vertices[i]);
    }
    return box;
}

size_t hm_farthest_along(hm_points points, hm_vec3 direction) {
    size_t farthest = 0;
    double greatest = -INFINITY;
    for (size_t i = 0; i < points.count; i++) {
        double height = hm_dot(points.data[i], direction);
        if (height > greatest) {
            greatest = height;
            farthest = i;
        }
    }
    return farthest;
}
