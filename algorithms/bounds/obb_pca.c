/// A box on the principal components of the points: one pass for the covariance, GSL for its
/// eigenvectors, and a second pass for the extents along them.
#include "algorithms/bounds/extents_kernel.h"
#include "algorithms/bounds/merge.h"
#include "algorithms/core/points.h"

#include <hullmark/bounds.h>
#include <hullmark/modules/fit.h>

#include <gsl/gsl_eigen.h>

// An axis whose x is 0 is given LEAST_X instead. That adds less than TRACE to an extent, which is
// cleared so that a flat body's box stays exactly flat.
#define LEAST_X 0x1p-500
#define TRACE 0x1p-330

typedef struct {
    hm_vec3 origin, axes[3];
    hm_vec3 slopes[3]; ///< Each axis divided by its x.
    hm_moments moments[HM_MOST_CHUNKS];
    hm_aabb extents[HM_MOST_CHUNKS];
} passes;

/// One-pass moments cancel unless they are taken near the mean. Zero is cheapest, where it is near.
static hm_vec3 choose_origin(hm_points points) {
    enum { SAMPLES = 8 };
    hm_vec3 first = points.data[0], sum = {0, 0, 0};
    double spread = 0;
    for (size_t i = 0; i < SAMPLES; i++) {
        hm_vec3 offset = hm_sub(points.data[points.count * i / SAMPLES], first);
        sum = hm_add(sum, offset);
        spread += hm_dot(offset, offset) / SAMPLES;
    }
    hm_vec3 mean = hm_add_scaled(first, sum, 1.0 / SAMPLES);
    return hm_dot(mean, mean) < 16 * spread ? (hm_vec3){0, 0, 0} : mean;
}

static void sum_chunk(void *context, size_t index, hm_points chunk) {
    passes *pass = context;
    pass->moments[index] = HM_DISPATCH(hm_moments_about)(chunk, pass->origin);
}

static void measure_chunk(void *context, size_t index, hm_points chunk) {
    passes *pass = context;
    pass->extents[index] = HM_DISPATCH(hm_sheared_extents)(chunk, pass->origin, pass->slopes);
}

static hm_status find_axes(hm_points points, passes *pass) {
    size_t chunks = hm_visit_chunks(points, sum_chunk, pass);
    hm_moments all = pass->moments[0];
    for (size_t i = 1; i < chunks; i++)
        all = hm_moments_add(all, pass->moments[i]);
    if (!hm_finite(all.squares))
        return HM_INVALID; // GSL would report success.

    hm_vec3 sum = all.sum, mean = hm_scale(sum, 1 / (double)points.count);
    hm_vec3 on = hm_sub(all.squares, hm_multiply(sum, mean));
    hm_vec3 off = hm_sub(all.products, hm_multiply(sum, (hm_vec3){mean.y, mean.z, mean.x}));
    double scatter[9] = {on.x, off.x, off.z, off.x, on.y, off.y, off.z, off.y, on.z};

    // A workspace on the stack cannot fail, so GSL's handler, which aborts, is never called.
    double values[3], vectors[9], scratch[4][3];
    gsl_eigen_symmv_workspace workspace = {3, scratch[0], scratch[1], scratch[2], scratch[3]};
    gsl_matrix_view matrix = gsl_matrix_view_array(scatter, 3, 3);
    gsl_matrix_view eigenvectors = gsl_matrix_view_array(vectors, 3, 3);
    gsl_vector_view eigenvalues = gsl_vector_view_array(values, 3);
    gsl_eigen_symmv(&matrix.matrix, &eigenvalues.vector, &eigenvectors.matrix, &workspace);
    for (int i = 0; i < 3; i++)
        pass->axes[i] = (hm_vec3){vectors[i], vectors[3 + i], vectors[6 + i]};
    return HM_OK;
}

static hm_vec3 without_traces(hm_vec3 v) {
    return (hm_vec3){fabs(v.x) < TRACE ? 0 : v.x, fabs(v.y) < TRACE ? 0 : v.y,
                     fabs(v.z) < TRACE ? 0 : v.z};
}

/// The box of the points along the axes. Rounding is relative, so a tiny x costs no accuracy.
static hm_aabb find_extents(hm_points points, passes *pass) {
    double x[3];
    for (int i = 0; i < 3; i++) {
        x[i] = fabs(pass->axes[i].x) > LEAST_X ? pass->axes[i].x : LEAST_X;
        pass->slopes[i] = (hm_vec3){1, pass->axes[i].y / x[i], pass->axes[i].z / x[i]};
    }
    hm_aabb sheared = hm_aabb_around(pass->extents, hm_visit_chunks(points, measure_chunk, pass));
    hm_vec3 from = without_traces(hm_multiply(sheared.min, (hm_vec3){x[0], x[1], x[2]}));
    hm_vec3 to = without_traces(hm_multiply(sheared.max, (hm_vec3){x[0], x[1], x[2]}));
    return (hm_aabb){hm_min(from, to), hm_max(from, to)};
}

static void put_longer_first(hm_obb *box, int i, int j) {
    if (box->half_extents[i] >= box->half_extents[j])
        return;
    hm_obb before = *box;
    box->axes[i] = before.axes[j];
    box->axes[j] = before.axes[i];
    box->half_extents[i] = before.half_extents[j];
    box->half_extents[j] = before.half_extents[i];
}

/// Orders the axes by length, and settles their signs so that equal boxes read alike.
static void make_canonical(hm_obb *box) {
    put_longer_first(box, 0, 1);
    put_longer_first(box, 1, 2);
    put_longer_first(box, 0, 1);
    for (int i = 0; i < 2; i++)
        if (hm_coordinate(box->axes[i], hm_dominant_axis(box->axes[i])) < 0)
            box->axes[i] = hm_sub((hm_vec3){0, 0, 0}, box->axes[i]);
    if (hm_dot(hm_cross(box->axes[0], box->axes[1]), box->axes[2]) < 0)
        box->axes[2] = hm_sub((hm_vec3){0, 0, 0}, box->axes[2]);
}

hm_status hm_obb_pca(hm_points points, hm_obb *box) {
    if (!hm_points_valid(points))
        return HM_INVALID;
    passes pass;
    pass.origin = choose_origin(points);
    hm_status status = find_axes(points, &pass);
    if (status != HM_OK)
        return status;

    hm_aabb local = find_extents(points, &pass);
    hm_vec3 middle = hm_scale(hm_add(local.min, local.max), 0.5);
    hm_vec3 half = hm_scale(hm_sub(local.max, local.min), 0.5);
    *box = (hm_obb){hm_add(pass.origin, hm_unrotate(pass.axes, middle)),
                    {pass.axes[0], pass.axes[1], pass.axes[2]},
                    {half.x, half.y, half.z}};
    make_canonical(box);
    return HM_OK;
}

static hm_status fit(hm_call *call, const hm_body *body, hm_shape *shape) {
    (void)call;
    shape->type = HM_SHAPE_OBB;
    return hm_obb_pca(body->points, &shape->obb);
}

const hm_fit_module hm_fit_obb_pca = {
    .info = {HM_FIT_INFO, .name = "obb-pca", .guarantee = HM_EXACT, .thread_safe = true,
             .summary = "box on the principal axes of all points",
             .citation = "Gottschalk, Lin and Manocha 1996"},
    .axes = HM_AXES_POINT_PCA,
    .fit = fit,
};
