/// The PCA box as one would write it with Eigen: mean, covariance, eigenvectors, extents.
/// Loops over fixed-size vectors are Eigen's fastest form here; whole-matrix expressions allocate.
#include <hullmark/modules/fit.h>

#include <Eigen/Dense>

#include <utility>

namespace {

using Eigen::Matrix3d;
using Eigen::Vector3d;

hm_vec3 plain(const Vector3d &v) {
    return {v.x(), v.y(), v.z()};
}

hm_obb box_of(const Vector3d &center, const Matrix3d &rows, const Vector3d &half) {
    int order[3] = {0, 1, 2};
    for (int i : {0, 1, 0})
        if (half[order[i]] < half[order[i + 1]])
            std::swap(order[i], order[i + 1]);
    Vector3d first = rows.row(order[0]), second = rows.row(order[1]);
    return {plain(center),
            {plain(first), plain(second), plain(first.cross(second))},
            {half[order[0]], half[order[1]], half[order[2]]}};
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
    shape->type = HM_SHAPE_OBB;
    shape->obb = box_of(mean + rows.transpose() * local.center(), rows, local.sizes() / 2);
    return HM_OK;
}

#define TEXT(number) EIGEN_MAKESTRING(number)

const hm_fit_module eigen_pca = {
    .info = {HM_FIT_INFO, .name = "eigen-pca",
             .summary = "box on the principal axes of all points, by Eigen", .guarantee = HM_EXACT,
             .thread_safe = true,
             .library = "Eigen " TEXT(EIGEN_WORLD_VERSION) "." TEXT(EIGEN_MAJOR_VERSION) "." TEXT(
                 EIGEN_MINOR_VERSION),
             .counterpart = "obb-pca"},
    .axes = HM_AXES_POINT_PCA,
    .fit = fit,
};

} // namespace

HM_PLUGIN(&eigen_pca.info)
