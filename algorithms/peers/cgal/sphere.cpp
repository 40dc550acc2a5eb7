/// CGAL's least sphere. Its manual recommends Min_sphere_of_spheres_d even for points, as faster
/// than Min_sphere_d and tuned for floating point.
#include "adapter.h"

#include <hullmark/modules/fit.h>

#include <CGAL/Min_sphere_of_points_d_traits_3.h>
#include <CGAL/Min_sphere_of_spheres_d.h>
#include <CGAL/Simple_cartesian.h>

namespace {

using Kernel = CGAL::Simple_cartesian<double>;
using Traits = CGAL::Min_sphere_of_points_d_traits_3<Kernel, double, CGAL::Tag_true,
                                                     CGAL::Farthest_first_heuristic>;

hm_status fit(hm_call *call, const hm_body *body, hm_shape *shape) try {
    auto points = view_as<Kernel::Point_3>(body->points);
    CGAL::Min_sphere_of_spheres_d<Traits> least(points.begin(), points.end());
    const double *center = least.center_cartesian_begin();
    shape->type = HM_SHAPE_SPHERE;
    shape->sphere = {{center[0], center[1], center[2]}, least.radius()};
    return HM_OK;
} catch (...) {
    return explain_exception(call);
}

} // namespace

extern "C" const hm_fit_module hm_fit_cgal_sphere = {
    .info = {HM_FIT_INFO, .name = "cgal-sphere", .summary = "the least sphere, by CGAL",
             .citation = "Fischer and Gärtner 2004", .guarantee = HM_EXACT, .thread_safe = true,
             .library = LIBRARY, .counterpart = "sphere-min"},
    .fit = fit,
};
