/// Spheres. The least one is the only one whose centre lies in the hull of its contacts.
#include "common/memory.h"
#include "harness/tasks/fit/round.h"

#include <hullmark/vector.h>

#include <stdlib.h>

static void scale(hm_shape *shape, double factor) {
    shape->sphere =
        (hm_sphere){hm_scale(shape->sphere.center, factor), shape->sphere.radius * factor};
}

static double clearance(const hm_shape *shape, hm_vec3 point) {
    return hm_length(hm_sub(point, shape->sphere.center)) - shape->sphere.radius;
}

static bool check_least(const hm_shape *shape, const hm_fit_truth *truth, hm_error *why) {
    hm_points vertices = hm_oracle_vertices(truth->hull);
    hm_vec3 *contacts = NULL;
    size_t count = 0;
    for (size_t i = 0; i < vertices.count; i++)
        if (clearance(shape, vertices.data[i]) >= -truth->tolerance)
            *HM_APPEND(contacts, count) = vertices.data[i];
    hm_oracle_hull hull = hm_oracle_hull_of((hm_points){contacts, count});
    bool held = hm_oracle_hull_holds(&hull, shape->sphere.center, truth->tolerance);
    if (!held)
        hm_error_set(why, "not the least sphere: its centre is %.3g from the hull of its contacts",
                     hm_oracle_surface_distance(&hull, shape->sphere.center));
    hm_oracle_hull_free(&hull);
    free(contacts);
    return held;
}

/// Under any weights, the points' variance is at most the least radius squared. Moving weight to
/// the farthest point raises it towards that (Yildirim 2008).
static bool check_near_least(const hm_sphere *sphere, const hm_fit_truth *truth, hm_error *why) {
    enum { MOST_TESTS = 1000000000 };
    hm_points vertices = hm_oracle_vertices(truth->hull);
    double needed = fmax(sphere->radius - truth->tolerance, 0) / cbrt(1 + truth->promise->eps);
    hm_vec3 mean = {0, 0, 0}; // From the first vertex.
    double variance = 0;
    for (size_t tests = 0; sqrt(variance) < needed; tests += vertices.count) {
        hm_vec3 farthest = {0, 0, 0};
        for (size_t i = 0; i < vertices.count; i++) {
            hm_vec3 offset = hm_sub(hm_sub(vertices.data[i], vertices.data[0]), mean);
            farthest = hm_dot(offset, offset) > hm_dot(farthest, farthest) ? offset : farthest;
        }
        double squared = hm_dot(farthest, farthest), share = (1 - variance / squared) / 2;
        if (sqrt(squared) < needed || tests > MOST_TESTS)
            return HM_REJECT(why,
                             "not within 1 + eps of the least sphere, whose radius is between "
                             "%.9g and %.9g",
                             sqrt(variance), sqrt(squared));
        mean = hm_add_scaled(mean, farthest, share);
        variance = (1 - share) * (variance + share * squared);
    }
    return true;
}

static bool check(const hm_shape *shape, const hm_fit_truth *truth, hm_error *why) {
    const hm_sphere *sphere = &shape->sphere;
    if (!hm_check_measures(sphere->center, &sphere->radius, 1, why) ||
        !hm_check_snug(shape, clearance, truth, why))
        return false;
    if (truth->promise->guarantee == HM_EXACT)
        return check_least(shape, truth, why);
    return truth->promise->guarantee == HM_HEURISTIC || check_near_least(sphere, truth, why);
}

static double volume(const hm_shape *shape) {
    return 4 * M_PI / 3 * pow(shape->sphere.radius, 3);
}

static json_t *show(const hm_shape *shape) {
    return json_pack("{so so}", "center", hm_json_vector(shape->sphere.center), "radius",
                     hm_json_number(shape->sphere.radius));
}

static double section(const hm_shape *shape, const hm_span *plane, double tolerance) {
    (void)tolerance;
    double height = hm_dot(hm_sub(shape->sphere.center, plane->origin), plane->axes[2]);
    return M_PI * fmax(pow(shape->sphere.radius, 2) - height * height, 0);
}

const hm_shape_judge hm_sphere_judge = {sizeof(hm_sphere), scale, check, volume, show, section};
