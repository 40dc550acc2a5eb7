/// FCL's GJK and EPA between convex polytopes, by its libccd solver: the one that climbs.
#include "convex.h"

#include <fcl/config.h>
#include <fcl/narrowphase/distance.h>

namespace {

struct pair {
    fcl::Convexd a, b;
    fcl::DistanceRequestd request;
    fcl::Transform3d place_a = fcl::Transform3d::Identity(), place_b = place_a;

    pair(const double * /*parameters*/, const convex_hull &hull_a, const convex_hull &hull_b)
        : a(convex_of(hull_a)), b(convex_of(hull_b)) {
        request.enable_nearest_points = true;
        request.enable_signed_distance = true;
        request.gjk_solver_type = fcl::GST_LIBCCD;
        request.distance_tolerance = LEAST_GAIN * size_of(hull_a, hull_b);
    }

    hm_gap gap(const hm_pose &pose) {
        using rows = Eigen::Matrix<double, 3, 3, Eigen::RowMajor>;
        place_b.linear() = rows::Map(&pose.rotation[0].x);
        place_b.translation() = fcl::Vector3d::Map(&pose.translation.x);
        fcl::DistanceResultd result;
        fcl::distance(&a, place_a, &b, place_b, request, result);
        // It gives no normal, but the two points imply one.
        hm_gap gap =
            hm_gap_between(plain(result.nearest_points[0]), plain(result.nearest_points[1]));
        return {result.min_distance, gap.point_a, gap.point_b,
                hm_scale(gap.normal, result.min_distance < 0 ? -1 : 1)};
    }
};

} // namespace

// A step that gains LEAST_GAIN in distance may still turn the normal by the root of that.
extern "C" const hm_distance_module hm_distance_fcl = {
    .info = {HM_DISTANCE_INFO, .name = "fcl", .summary = "FCL's GJK and EPA, with hill climbing",
             .citation = "Pan, Chitta and Manocha 2012", .guarantee = HM_EXACT, .thread_safe = true,
             .library = "FCL " FCL_VERSION, .counterpart = "gjk", .tolerance = 1e-6},
    .measures = HM_MEASURES_HULLS,
    .prepare = prepare_pair<pair>,
    .query = query_pair<pair>,
    .release = release_pair<pair>,
};
