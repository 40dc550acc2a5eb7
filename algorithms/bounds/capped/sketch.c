/// Rough cages, for a search to begin with.
#include "algorithms/bounds/capped/cage.h"
#include "algorithms/core/try.h"

#include <hullmark/bounds.h>

#include <stdlib.h>

enum { FIRST_DIRECTIONS = 16, MOST_REFINEMENTS = 100 };

#define GOLDEN_ANGLE 2.399963229728653

hm_status hm_cage_ball(size_t count, int seed, hm_polytope *cage) {
    hm_polytope_free(cage);
    HM_ENSURE(hm_polytope_create(count, 0, cage));
    for (size_t i = 0; i < count; i++) {
        double z = 1 - (2 * (double)i + 1) / (double)count, angle = GOLDEN_ANGLE * (double)i + seed;
        double point[] = {sqrt(1 - z * z) * cos(angle), sqrt(1 - z * z) * sin(angle), z};
        cage->vertices[i] =
            (hm_vec3){point[seed % 3], point[(seed + 1) % 3], point[(seed + 2) % 3]};
    }
    return hm_polytope_rewrap(cage);
}

/// Adds the body's highest points over those faces that cut deeper into it than the mean.
static hm_status refine(const hm_convex *body, hm_polytope *inner) {
    size_t faces = inner->triangle_count;
    hm_vec3 *points = realloc(inner->vertices, (inner->vertex_count + faces) * sizeof *points);
    if (!points)
        return HM_NO_MEMORY;
    inner->vertices = points;
    hm_vec3 *tops = points + inner->vertex_count;
    double *depths = malloc(faces * sizeof *depths), mean = 0;
    if (!depths)
        return HM_NO_MEMORY;
    for (size_t i = 0; i < faces; i++) {
        hm_vec3 normal = hm_normalize(hm_area_vector(points, inner->triangles[i]));
        tops[i] = hm_reach(body, normal, &(uint32_t){0});
        depths[i] = hm_dot(normal, hm_sub(tops[i], points[inner->triangles[i].corner[0]]));
        mean += depths[i] / (double)faces;
    }
    for (size_t i = 0; i < faces; i++)
        if (depths[i] >= mean)
            points[inner->vertex_count++] = tops[i];
    free(depths);
    return hm_polytope_rewrap(inner);
}

hm_status hm_cage_sketch(const hm_convex *body, size_t count, hm_polytope *cage) {
    HM_ENSURE(hm_cage_ball(FIRST_DIRECTIONS, 0, cage));
    for (size_t i = 0; i < cage->vertex_count; i++)
        cage->vertices[i] = hm_reach(body, cage->vertices[i], &(uint32_t){0});
    HM_ENSURE(hm_polytope_rewrap(cage));
    size_t before = 2; // A segment has no faces to refine.
    for (int i = 0;
         i < MOST_REFINEMENTS && before < cage->vertex_count && cage->vertex_count < count; i++) {
        before = cage->vertex_count;
        HM_ENSURE(refine(body, cage));
    }
    return HM_OK;
}

hm_status hm_cage_inflate(const hm_convex *body, hm_polytope *cage) {
    double *lifts = calloc(cage->vertex_count, sizeof *lifts);
    if (!lifts)
        return HM_NO_MEMORY;
    for (size_t i = 0; i < cage->triangle_count; i++) {
        const uint32_t *corner = cage->triangles[i].corner;
        hm_vec3 normal = hm_normalize(hm_area_vector(cage->vertices, cage->triangles[i]));
        double height = hm_dot(normal, cage->vertices[corner[0]]);
        double lift = hm_dot(normal, hm_reach(body, normal, &(uint32_t){0})) / height - 1;
        for (int j = 0; j < 3 && lift < 1; j++) // Past that, its normal is noise.
            lifts[corner[j]] = fmax(lifts[corner[j]], lift);
    }
    for (size_t i = 0; i < cage->vertex_count; i++)
        cage->vertices[i] = hm_scale(cage->vertices[i], 1 + lifts[i]);
    free(lifts);
    return hm_polytope_rewrap(cage);
}
