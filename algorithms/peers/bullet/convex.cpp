/// Bullet's GJK and EPA between convex polytopes, in double precision and with no margins.
#include "hulls.h"

#include <BulletCollision/CollisionShapes/btConvexHullShape.h>
#include <BulletCollision/NarrowPhaseCollision/btGjkEpaPenetrationDepthSolver.h>
#include <BulletCollision/NarrowPhaseCollision/btGjkPairDetector.h>
#include <BulletCollision/NarrowPhaseCollision/btPointCollector.h>
#include <BulletCollision/NarrowPhaseCollision/btVoronoiSimplexSolver.h>

namespace {

struct convex : btConvexHullShape {
    explicit convex(const convex_hull &hull)
        : btConvexHullShape(&hull.vertices()[0].x, int(hull.vertices().size()), sizeof(hm_vec3)) {
        btConvexHullShape::setMargin(0); // Before any detector is made, which would keep the old.
    }
};

btVector3 vector_of(hm_vec3 v) {
    return {v.x, v.y, v.z};
}

struct pair {
    convex a, b;
    btVoronoiSimplexSolver simplex;
    btGjkEpaPenetrationDepthSolver depth;
    btGjkPairDetector detector{&a, &b, &simplex, &depth};
    btGjkPairDetector::ClosestPointInput input;

    pair(const double * /*parameters*/, const convex_hull &hull_a, const convex_hull &hull_b)
        : a(hull_a), b(hull_b) {
        input.m_transformA.setIdentity();
    }

    hm_gap gap(const hm_pose &pose) {
        const hm_vec3 *rows = pose.rotation;
        input.m_transformB =
            btTransform({vector_of(rows[0]), vector_of(rows[1]), vector_of(rows[2])},
                        vector_of(pose.translation));
        btPointCollector found;
        detector.getClosestPoints(input, found, nullptr);
        if (!found.m_hasResult)
            throw std::runtime_error("it found no closest points");
        hm_vec3 on_b = plain(found.m_pointInWorld), normal = plain(-found.m_normalOnBInWorld);
        return {found.m_distance, hm_add_scaled(on_b, normal, -found.m_distance), on_b, normal};
    }
};

} // namespace

// Its thresholds are compiled in: 1e-12 on squared lengths, and so 1e-6 on lengths.
extern "C" const hm_distance_module hm_distance_bullet = {
    .info = {HM_DISTANCE_INFO, .name = "bullet",
             .summary = "Bullet's GJK and EPA, which scan every vertex",
             .citation = "van den Bergen 1999; Coumans 2015", .guarantee = HM_EXACT,
             .library = "Bullet " PEER_VERSION, .counterpart = "gjk", .tolerance = 1e-6},
    .measures = HM_MEASURES_HULLS,
    .prepare = prepare_pair<pair>,
    .query = query_pair<pair>,
    .release = release_pair<pair>,
};
