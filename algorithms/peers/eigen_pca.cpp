/// The PCA box as one would write it with Eigen: mean, covariance, eigenvectors, extents.
/// Loops over fixed-size vectors are Eigen's fastest form here; whole-matrix expressions allocate.
#include "box.h"

#include <hullmark/modules/fit.h>

#include <Eigen/Dense>

namespace {

using Eigen::Matrix3d;
using Eigen::Vector3d;

hm_vec3 plain(const Vector3d &v) {
    return {v.x(), v.y(), v.z()};
}

hm_status fit(hm_call * /*call*/, const hm_body *body, hm_shape *shape) {
    Eigen::Map<const Eigen::Matrix3Xd> points(&body->points.data->x, 3,
                                              static_cast<Eigen::Index>(body->points.count));
    Vector3d mean = Vector3d::Zero();
    for (Eigen::Index i = 0; i < points.cols(); i++)
        mean += points.col(i);
    mean /= static_cast<double>(points.cols());

    Matrix3d scatter = Matrix3d::Zero();
    for (Eigen::Index i = 0; i < points.cols(); i++) {
        Vector3d offset = points.col(i) - mean;
        scatter.noalias() += offset * offset.transpose();
    }
    Matrix3d rows = Eigen::SelfAdjointEigenSolver<Matrix3d>(scatter).eigenvectors().transpose();

    Eigen::AlignedBox3d local;
    for (Eigen::Index i = 0; i < points.cols(); i++)
        local.extend(Vector3d(rows * (points.col(i) - mean)));
    Vector3d half = local.sizes() / 2;
    shape->type = HM_SHAPE_OBB;
    shape->obb = in_order({plain(mean + rows.transpose() * local.center()),
                           {plain(rows.row(0)), plain(rows.row(1)), plain(rows.row(2))},
                           {half[0], half[1], half[2]}});
    return HM_OK;
}

} // namespace

#define TEXT(number) EIGEN_MAKESTRING(number)

extern "C" const hm_fit_module hm_fit_eigen_pca = {
    .info = {HM_FIT_INFO, .name = "eigen-pca",
             .summary = "box on the principal axes of all points, by Eigen", .guarantee = HM_EXACT,
             .thread_safe = true,
             .library = "Eigen " TEXT(EIGEN_WORLD_VERSION) "." TEXT(EIGEN_MAJOR_VERSION) "." TEXT(
                 EIGEN_MINOR_VERSION),
             .counterpart = "obb-pca"},
    .axes = HM_AXES_POINT_PCA,
    .fit = fit,
};
