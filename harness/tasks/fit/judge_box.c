/// Boxes: every face touches the body, and PCA axes diagonalise the covariance.
#include "common/memory.h"
#include "harness/tasks/fit/judge.h"

#include <hullmark/vector.h>

#include <stdlib.h>
#include <string.h>

bool hm_check_face(const hm_fit_truth *truth, hm_vec3 origin, hm_vec3 direction, double offset,
                   hm_error *why) {
    double beyond =
        (hm_oracle_reach(truth->hull, origin, direction) - offset) / hm_length(direction);
    if (!isfinite(beyond))
        return HM_REJECT(why, "the shape has a number that is not finite, or was never set");
    if (fabs(beyond) <= truth->tolerance)
        return true;
    return HM_REJECT(why, "%s by %.3g along (%.3g, %.3g, %.3g), where %.1g is allowed",
                     beyond > 0 ? "too small: a point sticks out" : "too large: a face stands off",
                     fabs(beyond), direction.x + 0.0, direction.y + 0.0, direction.z + 0.0,
                     truth->tolerance);
}

static void scale_aabb(hm_shape *shape, double factor) {
    shape->aabb = (hm_aabb){hm_scale(shape->aabb.min, factor), hm_scale(shape->aabb.max, factor)};
}

static bool check_aabb(const hm_shape *shape, const hm_fit_truth *truth, hm_error *why) {
    for (int axis = 0; axis < 3; axis++) {
        hm_vec3 up = {axis == 0, axis == 1, axis == 2};
        if (!hm_check_face(truth, shape->aabb.max, up, 0, why) ||
            !hm_check_face(truth, shape->aabb.min, hm_scale(up, -1), 0, why))
            return false;
    }
    return true;
}

static double aabb_volume(const hm_shape *shape) {
    hm_vec3 sides = hm_sub(shape->aabb.max, shape->aabb.min);
    return sides.x * sides.y * sides.z;
}

static json_t *show_aabb(const hm_shape *shape) {
    return json_pack("{so so}", "min", hm_json_vector(shape->aabb.min), "max",
                     hm_json_vector(shape->aabb.max));
}

static void scale_obb(hm_shape *shape, double factor) {
    shape->obb.center = hm_scale(shape->obb.center, factor);
    for (int i = 0; i < 3; i++)
        shape->obb.half_extents[i] *= factor;
}

bool hm_check_frame(const hm_vec3 axes[3], const double lengths[3], double tolerance,
                    hm_error *why) {
    for (int i = 0; i < 3; i++)
        for (int j = 0; j <= i; j++)
            if (!(fabs(hm_dot(axes[i], axes[j]) - (i == j)) <= tolerance))
                return HM_REJECT(why, "the axes are not orthonormal, or were never set");
    if (hm_dot(hm_cross(axes[0], axes[1]), axes[2]) < 0)
        return HM_REJECT(why, "the axes are left-handed");
    if (lengths[0] < lengths[1] || lengths[1] < lengths[2] || lengths[2] < 0)
        return HM_REJECT(why, "the lengths along the axes are negative, or not longest first");
    return true;
}

/// The largest covariance between two axes, as a share of the total variance. The points weigh
/// alike if `weights` is NULL.
static double correlation(hm_points points, const double *weights, const hm_obb *box) {
    long double total = 0, mean[3] = {0}, products[3] = {0}, variance = 0;
    for (size_t i = 0; i < points.count; i++)
        total += weights ? weights[i] : 1;
    for (size_t i = 0; total > 0 && i < points.count; i++) {
        hm_vec3 p = hm_rotate(box->axes, hm_sub(points.data[i], points.data[0]));
        for (int axis = 0; axis < 3; axis++)
            mean[axis] += hm_coordinate(p, axis) * (weights ? weights[i] : 1) / total;
    }
    for (size_t i = 0; i < points.count; i++) {
        hm_vec3 p = hm_rotate(box->axes, hm_sub(points.data[i], points.data[0]));
        long double d[3] = {p.x - mean[0], p.y - mean[1], p.z - mean[2]};
        for (int axis = 0; axis < 3; axis++) {
            products[axis] += (weights ? weights[i] : 1) * d[axis] * d[(axis + 1) % 3];
            variance += (weights ? weights[i] : 1) * d[axis] * d[axis];
        }
    }
    long double largest = fmaxl(fabsl(products[0]), fmaxl(fabsl(products[1]), fabsl(products[2])));
    return variance > 0 ? (double)(largest / variance) : 0;
}

/// The middles of a triangle's edges integrate a quadratic over it exactly.
static double surface_correlation(const hm_polytope *mesh, const hm_obb *box) {
    size_t count = 3 * mesh->triangle_count;
    hm_vec3 *middles = hm_allocate(count, sizeof *middles);
    double *areas = hm_allocate(count, sizeof *areas);
    for (size_t i = 0; i < count; i++) {
        hm_vec3 p[3];
        for (size_t j = 0; j < 3; j++)
            p[j] = hm_sub(mesh->vertices[mesh->triangles[i / 3].corner[j]], mesh->vertices[0]);
        middles[i] = hm_scale(hm_add(p[i % 3], p[(i + 1) % 3]), 0.5);
        areas[i] = hm_length(hm_cross(hm_sub(p[1], p[0]), hm_sub(p[2], p[0])));
    }
    double left = correlation((hm_points){middles, count}, areas, box);
    free(middles);
    free(areas);
    return left;
}

static bool check_axes(const hm_obb *box, const hm_fit_truth *truth, hm_error *why) {
    const char *from = hm_json_get_text(truth->promise->traits, "axes_from"), *of = "the points";
    if (!*from || truth->size <= truth->tolerance)
        return true;
    double left;
    if (strcmp(from, "point-pca") == 0) {
        left = correlation(truth->points, NULL, box);
    } else if (strcmp(from, "hull-pca") == 0 || truth->hull->dimension < 2) {
        left = correlation(hm_oracle_vertices(truth->hull), NULL, box);
        of = "the hull's vertices";
    } else {
        left = surface_correlation(&truth->hull->mesh, box);
        of = "the hull's surface";
    }
    if (left <= truth->promise->tolerance)
        return true;
    return HM_REJECT(why,
                     "the axes are not the principal ones of %s: %.2g of the variance is left "
                     "off the diagonal",
                     of, left);
}

static bool check_obb(const hm_shape *shape, const hm_fit_truth *truth, hm_error *why) {
    const hm_obb *box = &shape->obb;
    if (!hm_check_frame(box->axes, box->half_extents, truth->promise->tolerance, why))
        return false;
    for (int face = 0; face < 6; face++) {
        hm_vec3 outwards = hm_scale(box->axes[face / 2], face % 2 ? -1 : 1);
        if (!hm_check_face(truth, box->center, outwards, box->half_extents[face / 2], why))
            return false;
    }
    return check_axes(box, truth, why);
}

static double obb_volume(const hm_shape *shape) {
    const double *half = shape->obb.half_extents;
    return 8 * half[0] * half[1] * half[2];
}

static json_t *show_obb(const hm_shape *shape) {
    const double *half = shape->obb.half_extents;
    return json_pack("{so so so}", "center", hm_json_vector(shape->obb.center), "axes",
                     hm_json_vectors(shape->obb.axes, 3), "half_extents",
                     hm_json_vector((hm_vec3){half[0], half[1], half[2]}));
}

const hm_shape_judge hm_aabb_judge = {sizeof(hm_aabb), scale_aabb, check_aabb, aabb_volume,
                                      show_aabb};
const hm_shape_judge hm_obb_judge = {sizeof(hm_obb), scale_obb, check_obb, obb_volume, show_obb};
