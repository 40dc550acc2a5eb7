/// coal between meshes, through its reusable query objects.
#include "meshes.h"

#include <coal/BVH/BVH_model.h>
#include <coal/collision.h>
#include <coal/distance.h>

#include <optional>

namespace {

template <typename Volume> struct pair final : mesh_pair {
    coal::BVHModel<Volume> a, b;
    std::optional<coal::ComputeCollision> collision;
    std::optional<coal::ComputeDistance> distance;
    coal::CollisionRequest request{coal::NO_REQUEST, 1};
    coal::CollisionResult found;
    coal::Transform3s place_a, place_b;

    pair(const hm_body &body_a, const hm_body &body_b) {
        build_model<coal::Triangle>(a, body_a);
        build_model<coal::Triangle>(b, body_b);
        a.computeLocalAABB();
        b.computeLocalAABB();
        // It tests triangles by GJK, whose lengths are meant for bodies about 1 across.
        double size = 2 * fmax(a.aabb_radius, b.aabb_radius), shrink = size > 0 ? fmin(size, 1) : 1;
        request.gjk_tolerance *= shrink;
        request.collision_distance_threshold *= shrink;
        request.break_distance = 0; // By default it opens boxes that are up to 1e-3 apart.
    }

    void deform(hm_points of_a, hm_points of_b, bool refit) override {
        move_model(a, of_a, refit);
        move_model(b, of_b, refit);
    }

    void place(const hm_pose &pose) {
        using rows = Eigen::Matrix<double, 3, 3, Eigen::RowMajor>;
        place_b.rotation() = rows::Map(&pose.rotation[0].x);
        place_b.translation() = coal::Vec3s::Map(&pose.translation.x);
    }

    void collide(const hm_pose &pose, size_t most, hm_pair_list *contacts) override {
        if (!collision)
            collision.emplace(&a, &b);
        place(pose);
        request.num_max_contacts = most;
        found.clear();
        (*collision)(place_a, place_b, request, found);
        for (const coal::Contact &contact : found.getContacts())
            add_contact(contacts, contact);
    }

    hm_gap gap(const hm_pose &pose) override {
        if (!distance)
            distance.emplace(&a, &b);
        place(pose);
        coal::DistanceResult result;
        (*distance)(place_a, place_b, coal::DistanceRequest(), result);
        hm_gap gap =
            hm_gap_between(plain(result.nearest_points[0]), plain(result.nearest_points[1]));
        gap.distance = result.min_distance;
        return gap;
    }
};

} // namespace

// Its GJK stops within 1e-6 x (1 + the distance).
extern "C" const hm_collide_module hm_collide_coal = {
    .info = {HM_COLLIDE_INFO, .name = "coal", .summary = "coal's binary trees of oriented boxes",
             .citation = "Pan, Chitta and Manocha 2012", .guarantee = HM_EXACT, .thread_safe = true,
             .parameters = collide_parameters, .library = "coal " COAL_VERSION,
             .counterpart = "bvh", .tolerance = 1e-5},
    .prepare = prepare_meshes<pair<coal::OBB>, pair<coal::OBBRSS>>,
    .deform = deform_meshes,
    .query = collide_meshes,
    .release = release_pair<mesh_pair>,
};

extern "C" const hm_distance_module hm_distance_coal_mesh = {
    .info = {HM_DISTANCE_INFO, .name = "coal-mesh",
             .summary = "coal's binary trees of swept rectangles",
             .citation = "Pan, Chitta and Manocha 2012", .guarantee = HM_EXACT, .thread_safe = true,
             .parameters = distance_parameters, .library = "coal " COAL_VERSION,
             .counterpart = "bvh", .tolerance = 1e-6},
    .measures = HM_MEASURES_SURFACES,
    .prepare = prepare_meshes<pair<coal::RSS>, pair<coal::OBBRSS>>,
    .query = query_pair<mesh_pair>,
    .release = release_pair<mesh_pair>,
};
