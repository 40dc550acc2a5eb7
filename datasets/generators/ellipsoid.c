/// Spheres and ellipsoids, whose triangles are the faces of their points' convex hull.
#include "datasets/edges.h"
#include "datasets/generators/generator.h"
#include "datasets/generators/tube.h"

#include <hullmark/vector.h>

#include <stdlib.h>

enum { MOST_PASSES = 64 };

static hm_vec3 on_sphere(const void *shape, double along, double around) {
    (void)shape;
    hm_vec3 meridian = hm_circle_point(1, along / 2, 0);
    return hm_circle_point(meridian.y, around, -meridian.x);
}

static bool is_reflex(const hm_model *model, uint32_t edge, uint32_t twin) {
    const hm_vec3 *points = model->points;
    hm_vec3 start = points[hm_edge_start(model->triangles, edge)];
    hm_vec3 end = hm_sub(points[hm_edge_start(model->triangles, twin)], start);
    hm_vec3 apex = hm_sub(points[hm_edge_apex(model->triangles, edge)], start);
    hm_vec3 across = hm_sub(points[hm_edge_apex(model->triangles, twin)], start);
    return hm_dot(hm_cross(end, apex), across) > 0;
}

static void pair(uint32_t *twins, uint32_t a, uint32_t b) {
    twins[a] = b;
    twins[b] = a;
}

/// Replaces the edge by the other diagonal of its two triangles.
static void flip(hm_triangle *triangles, uint32_t *twins, uint32_t edge) {
    uint32_t twin = twins[edge];
    uint32_t before = hm_edge_previous(edge), twin_before = hm_edge_previous(twin);
    triangles[edge / 3].corner[edge % 3] = hm_edge_start(triangles, twin_before);
    triangles[twin / 3].corner[twin % 3] = hm_edge_start(triangles, before);
    pair(twins, edge, twins[twin_before]);
    pair(twins, twin, twins[before]);
    pair(twins, before, twin_before);
}

/// Lawson's flips: on a sphere they end at the Delaunay triangulation, which is the hull.
static bool make_convex(hm_model *model) {
    hm_body mesh = hm_model_body(model);
    uint32_t *twins = hm_edge_mates(&mesh);
    if (!twins)
        return false;
    bool flipped = true;
    for (int pass = 0; flipped && pass < MOST_PASSES; pass++) {
        flipped = false;
        for (uint32_t edge = 0; edge < 3 * model->triangle_count; edge++) {
            if (edge < twins[edge] && is_reflex(model, edge, twins[edge])) {
                flip(model->triangles, twins, edge);
                flipped = true;
            }
        }
    }
    free(twins);
    return true;
}

static bool sphere(const double *own, gsl_rng *random, hm_model *model) {
    (void)own;
    hm_tube surface = {on_sphere, .pieces = 1};
    if (!hm_tubes_mesh(&surface, 1, random, model))
        return false;
    // Turned, so that no seed leaves its poles on an axis.
    hm_vec3 rotation[3];
    hm_random_rotation(random, rotation);
    for (size_t i = 0; i < model->point_count; i++)
        model->points[i] = hm_normalize(hm_rotate(rotation, model->points[i]));
    return make_convex(model);
}

static bool ellipsoid(const double *own, gsl_rng *random, hm_model *model) {
    if (!sphere(NULL, random, model))
        return false;
    for (size_t i = 0; i < model->point_count; i++)
        model->points[i] = hm_multiply(model->points[i], hm_vec3_of(own[0], own[1], own[2]));
    return true;
}

const hm_generator hm_generator_sphere = {
    .name = "sphere",
    .summary = "the unit sphere's surface; every point is a hull vertex",
    .parameters = (const hm_parameter[]){HM_COUNT_AND_SEED(5), {0}},
    .generate = sphere,
};

static const hm_parameter ellipsoid_parameters[] = {
    HM_COUNT_AND_SEED(5),
    HM_LENGTH("a", "the semi-axis along x", 1),
    HM_LENGTH("b", "the semi-axis along y", 0.7),
    HM_LENGTH("c", "the semi-axis along z", 0.5),
    {0},
};

const hm_generator hm_generator_ellipsoid = {
    .name = "ellipsoid",
    .summary = "an ellipsoid's surface; every point is a hull vertex",
    .parameters = ellipsoid_parameters,
    .generate = ellipsoid,
};
