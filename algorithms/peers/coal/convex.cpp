/// coal's GJK and EPA between convex polytopes, through its reusable query object.
#include "hulls.h"

#include <coal/distance.h>
#include <coal/shape/convex.h>

namespace {

/// Its default, and the least that it supports.
constexpr double TOLERANCE = coal::GJK_MINIMUM_TOLERANCE;
/// Its EPA stops at 64 steps unless told, and then answers as if it had converged.
constexpr size_t MOST_EPA_STEPS = 1000;

enum { VARIANT, GUESS };

const hm_parameter parameters[] = {
    {"variant", "with Nesterov's momentum, or without", 0, 0, 0, "nesterov|plain"},
    {"guess", "the first direction: the last frame's, or between the bodies' boxes", 0, 0, 0,
     "cached|boxes"},
    {},
};

coal::Convex<coal::Triangle> convex_of(const convex_hull &hull) {
    auto points = std::make_shared<std::vector<coal::Vec3s>>();
    auto faces = std::make_shared<std::vector<coal::Triangle>>();
    for (hm_vec3 vertex : hull.vertices())
        points->emplace_back(vertex.x, vertex.y, vertex.z);
    for (hm_triangle face : hull.triangles())
        faces->emplace_back(face.corner[0], face.corner[1], face.corner[2]);
    return {points, unsigned(points->size()), faces, unsigned(faces->size())};
}

struct pair {
    coal::Convex<coal::Triangle> a, b;
    coal::ComputeDistance distance{&a, &b};
    coal::DistanceRequest request;
    coal::DistanceResult result;
    coal::Transform3s place_a, place_b;

    pair(const double *set, const convex_hull &hull_a, const convex_hull &hull_b)
        : a(convex_of(hull_a)), b(convex_of(hull_b)) {
        a.computeLocalAABB();
        b.computeLocalAABB();
        request.gjk_variant = set[VARIANT] == 0 ? coal::NesterovAcceleration : coal::DefaultGJK;
        request.gjk_initial_guess = set[GUESS] == 0 ? coal::CachedGuess : coal::BoundingVolumeGuess;
        // It uses the one number as a length and as a share of the distance, so it may only shrink.
        request.gjk_tolerance = TOLERANCE * fmin(size_of(hull_a, hull_b), 1);
        request.epa_tolerance = request.gjk_tolerance;
        request.epa_max_iterations = MOST_EPA_STEPS;
    }

    hm_gap gap(const hm_pose &pose) {
        using rows = Eigen::Matrix<double, 3, 3, Eigen::RowMajor>;
        place_b.rotation() = rows::Map(&pose.rotation[0].x);
        place_b.translation() = coal::Vec3s::Map(&pose.translation.x);
        result.clear();
        distance(place_a, place_b, request, result);
        if (result.min_distance == std::numeric_limits<double>::lowest())
            throw std::runtime_error("its EPA failed, and gave no depth");
        return {result.min_distance, plain(result.nearest_points[0]),
                plain(result.nearest_points[1]), plain(result.normal)};
    }
};

} // namespace

// It stops within TOLERANCE x (1 + the distance), and the distance may be some times the size.
extern "C" const hm_distance_module hm_distance_coal = {
    .info = {HM_DISTANCE_INFO, .name = "coal", .summary = "coal's GJK and EPA, with hill climbing",
             .citation = "Montaut, Le Lidec, Petrik, Sivic and Carpentier 2022",
             .guarantee = HM_EXACT, .thread_safe = true, .parameters = parameters,
             .library = "coal " COAL_VERSION, .counterpart = "gjk", .tolerance = 1e-5},
    .measures = HM_MEASURES_HULLS,
    .prepare = prepare_pair<pair>,
    .query = query_pair<pair>,
    .release = release_pair<pair>,
};
