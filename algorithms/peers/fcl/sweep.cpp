/// FCL's conservative advancement, between meshes and between convex polytopes. Its other solvers
/// test at fixed steps, or know no rotation.
#include "convex.h"
#include "meshes.h"

#include <hullmark/modules/sweep.h>

#include <fcl/config.h>
#include <fcl/geometry/bvh/BVH_model.h>
#include <fcl/narrowphase/continuous_collision.h>
#include <fcl/narrowphase/distance.h>

namespace {

fcl::Vector3d vector_of(hm_vec3 v) {
    return {v.x, v.y, v.z};
}

/// FCL's own linear motion. Its constructors take the two ends, which hide any turn past a half.
struct movement : fcl::InterpMotion<double> {
    explicit movement(const hm_movement &given) {
        reference_p = vector_of(given.pivot);
        tf1.setIdentity();
        tf1.linear() = Eigen::Matrix<double, 3, 3, Eigen::RowMajor>::Map(&given.rotation[0].x);
        tf1.translation() = vector_of(given.position) - tf1.linear() * reference_p;
        tf = tf2 = tf1;
        linear_vel = vector_of(given.move);
        angular_vel = hm_length(given.turn);
        if (angular_vel > 0)
            angular_axis = vector_of(hm_normalize(given.turn));
    }

    fcl::Transform3d place_at(double time) const {
        integrate(time);
        return tf;
    }
};

/// A step may end right on the contact, where nearest points give no normal.
constexpr double STEP_BACK = 1e-6;

/// FCL gives only the time, so the place takes one more query.
struct pair {
    std::unique_ptr<fcl::CollisionGeometryd> a, b;
    fcl::Transform3d place_a, place_b;

    virtual ~pair() = default;
    virtual bool advance(const movement &of_a, const movement &of_b, double &time) const = 0;
    virtual hm_vec3 shared_point(const fcl::Contactd &contact) const = 0;

    hm_impact impact(const movement &of_a, const movement &of_b) {
        double time = 1;
        if (!advance(of_a, of_b, time))
            return {false, 1};
        place_a = of_a.place_at(fmax(time - STEP_BACK, 0));
        place_b = of_b.place_at(fmax(time - STEP_BACK, 0));
        if (time > 0) {
            fcl::DistanceRequestd request(true);
            request.distance_tolerance = LEAST_GAIN * fmax(a->aabb_radius, b->aabb_radius);
            fcl::DistanceResultd nearest;
            fcl::distance(a.get(), place_a, b.get(), place_b, request, nearest);
            hm_gap gap =
                hm_gap_between(plain(nearest.nearest_points[0]), plain(nearest.nearest_points[1]));
            if (nearest.min_distance > 0)
                return {true, time, gap.point_a, gap.normal};
        }
        fcl::CollisionResultd overlap;
        if (!fcl::collide(a.get(), place_a, b.get(), place_b, fcl::CollisionRequestd(1, true),
                          overlap))
            throw std::runtime_error("it gives a time of contact, but no place");
        const fcl::Contactd &contact = overlap.getContact(0);
        return {true, time, shared_point(contact), hm_normalize(plain(contact.normal))};
    }
};

struct hulls final : pair {
    hulls(const hm_body &body_a, const hm_body &body_b) {
        a = std::make_unique<fcl::Convexd>(convex_of(convex_hull(body_a.points)));
        b = std::make_unique<fcl::Convexd>(convex_of(convex_hull(body_b.points)));
        a->computeLocalAABB();
        b->computeLocalAABB();
    }

    bool advance(const movement &of_a, const movement &of_b, double &time) const override {
        fcl::ContinuousCollisionRequestd request;
        request.ccd_solver_type = fcl::CCDC_CONSERVATIVE_ADVANCEMENT;
        fcl::ContinuousCollisionResultd result;
        time = fcl::continuousCollide<double>(a.get(), &of_a, b.get(), &of_b, request, result);
        return result.is_collide;
    }

    hm_vec3 shared_point(const fcl::Contactd &contact) const override {
        return plain(contact.pos);
    }
};

template <typename Volume, typename Walk> struct meshes final : pair {
    using model = fcl::BVHModel<Volume>;
    model *model_a = new model, *model_b = new model;

    meshes(const hm_body &body_a, const hm_body &body_b) {
        a.reset(model_a);
        b.reset(model_b);
        build_model<fcl::Triangle>(*model_a, body_a);
        build_model<fcl::Triangle>(*model_b, body_b);
    }

    /// continuousCollide() never reaches this walk. It copies both meshes instead, and moves the
    /// copies by their whole pose again in every step, so it misses most contacts.
    bool advance(const movement &of_a, const movement &of_b, double &time) const override {
        fcl::CollisionResultd result;
        return fcl::detail::conservativeAdvancementMeshOriented<Volume, Walk>(
            *model_a, &of_a, *model_b, &of_b, fcl::CollisionRequestd(), result, time);
    }

    /// The contact's own point is a corner of one triangle, and need not be on the other.
    hm_vec3 shared_point(const fcl::Contactd &contact) const override {
        hm_vec3 corners[2][3];
        for (int i = 0; i < 3; i++) {
            corners[0][i] = plain(place_a * model_a->vertices[model_a->tri_indices[contact.b1][i]]);
            corners[1][i] = plain(place_b * model_b->vertices[model_b->tri_indices[contact.b2][i]]);
        }
        hm_shape of_a = {.type = HM_SHAPE_HULL, .polytope = {corners[0], 3}};
        hm_shape of_b = {.type = HM_SHAPE_HULL, .polytope = {corners[1], 3}};
        hm_pose identity = hm_pose_identity();
        hm_movement still = hm_movement_from(&identity, corners[0][0]);
        hm_impact touch = {};
        if (hm_sweep_shapes(&of_a, &still, &of_b, &still, &touch, nullptr) != HM_OK || !touch.hit)
            return plain(contact.pos);
        return touch.point;
    }
};

hm_status prepare_hulls(hm_call *call, const hm_body *a, const hm_body *b, void **state) try {
    *state = static_cast<pair *>(new hulls(*a, *b));
    return HM_OK;
} catch (...) {
    return explain_exception(call);
}

hm_status prepare_trees(hm_call *call, const hm_body *a, const hm_body *b, void **state) try {
    using namespace fcl::detail;
    using rss = meshes<fcl::RSSd, MeshConservativeAdvancementTraversalNodeRSS<double>>;
    using obbrss = meshes<fcl::OBBRSSd, MeshConservativeAdvancementTraversalNodeOBBRSS<double>>;
    *state = call->parameters[0] == 1 ? static_cast<pair *>(new rss(*a, *b)) : new obbrss(*a, *b);
    return HM_OK;
} catch (...) {
    return explain_exception(call);
}

hm_status query(hm_call *call, void *state, const hm_movement *of_a, const hm_movement *of_b,
                hm_impact *impact) try {
    *impact = static_cast<pair *>(state)->impact(movement(*of_a), movement(*of_b));
    return HM_OK;
} catch (...) {
    return explain_exception(call);
}

const hm_parameter volumes[] = {{"volume", "what each node holds", 0, 0, 0, "obbrss|rss"}, {}};

} // namespace

// It stops at a step under 1e-5 for meshes and 1e-4 for shapes, whatever `toc_err` says. Its bound
// on the speed may be three times the true one.

extern "C" const hm_sweep_module hm_sweep_fcl = {
    .info = {HM_SWEEP_INFO, .name = "fcl",
             .summary = "FCL's conservative advancement between meshes",
             .citation = "Pan, Chitta and Manocha 2012", .guarantee = HM_EXACT, .thread_safe = true,
             .parameters = volumes, .library = "FCL " FCL_VERSION, .counterpart = "advance",
             .tolerance = 3e-5},
    .measures = HM_MEASURES_SURFACES,
    .prepare = prepare_trees,
    .query = query,
    .release = release_pair<pair>,
};

extern "C" const hm_sweep_module hm_sweep_fcl_hull = {
    .info = {HM_SWEEP_INFO, .name = "fcl-hull",
             .summary = "FCL's conservative advancement on convex polytopes",
             .citation = "Pan, Chitta and Manocha 2012", .guarantee = HM_EXACT, .thread_safe = true,
             .library = "FCL " FCL_VERSION, .counterpart = "advance-hull", .tolerance = 3e-4},
    .measures = HM_MEASURES_HULLS,
    .prepare = prepare_hulls,
    .query = query,
    .release = release_pair<pair>,
};
