/// FCL's oriented box, on the principal axes of all points.
#include "box.h"

#include <hullmark/modules/fit.h>

#include <fcl/config.h>
#include <fcl/math/bv/utility.h>

namespace {

hm_vec3 plain(const fcl::Vector3d &v) {
    return {v.x(), v.y(), v.z()};
}

hm_status fit(hm_call * /*call*/, const hm_body *body, hm_shape *shape) {
    static_assert(sizeof(fcl::Vector3d) == sizeof(hm_vec3));
    fcl::OBBd box;
    // The general case of fcl::fit(), which would take three or six points for triangles.
    fcl::detail::OBB_fit_functions::fitn(reinterpret_cast<const fcl::Vector3d *>(body->points.data),
                                         int(body->points.count), box);
    shape->type = HM_SHAPE_OBB;
    shape->obb = in_order({plain(box.To),
                           {plain(box.axis.col(0)), plain(box.axis.col(1)), plain(box.axis.col(2))},
                           {box.extent[0], box.extent[1], box.extent[2]}});
    return HM_OK;
}

} // namespace

// It sums squares about the origin, so far from there its axes are no longer the principal ones.
extern "C" const hm_fit_module hm_fit_fcl_obb = {
    .info = {HM_FIT_INFO, .name = "fcl-obb", .summary = "box on the principal axes, by FCL",
             .citation = "Pan, Chitta and Manocha 2012", .guarantee = HM_HEURISTIC,
             .thread_safe = true, .library = "FCL " FCL_VERSION, .counterpart = "obb-pca"},
    .fit = fit,
};
