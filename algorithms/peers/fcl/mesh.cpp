/// FCL between meshes. Only its oriented volumes are offered: it refits the others for every pose.
#include "meshes.h"

#include <fcl/config.h>
#include <fcl/geometry/bvh/BVH_model.h>
#include <fcl/narrowphase/collision.h>
#include <fcl/narrowphase/distance.h>

namespace {

template <typename Volume> struct pair final : mesh_pair {
    fcl::BVHModel<Volume> a, b;
    fcl::Transform3d place_a = fcl::Transform3d::Identity(), place_b = place_a;
    fcl::CollisionResultd found;

    pair(const hm_body &body_a, const hm_body &body_b) {
        build_model<fcl::Triangle>(a, body_a);
        build_model<fcl::Triangle>(b, body_b);
    }

    void deform(hm_points of_a, hm_points of_b, bool refit) override {
        move_model(a, of_a, refit);
        move_model(b, of_b, refit);
    }

    void place(const hm_pose &pose) {
        using rows = Eigen::Matrix<double, 3, 3, Eigen::RowMajor>;
        place_b.linear() = rows::Map(&pose.rotation[0].x);
        place_b.translation() = fcl::Vector3d::Map(&pose.translation.x);
    }

    void collide(const hm_pose &pose, size_t most, hm_pair_list *contacts) override {
        place(pose);
        found.clear();
        fcl::collide(&a, place_a, &b, place_b, fcl::CollisionRequestd(most), found);
        for (size_t i = 0; i < found.numContacts(); i++)
            add_contact(contacts, found.getContact(i));
    }

    hm_gap gap(const hm_pose &pose) override {
        place(pose);
        fcl::DistanceResultd result;
        fcl::distance(&a, place_a, &b, place_b, fcl::DistanceRequestd(true), result);
        hm_gap gap =
            hm_gap_between(plain(result.nearest_points[0]), plain(result.nearest_points[1]));
        gap.distance = result.min_distance;
        return gap;
    }
};

} // namespace

extern "C" const hm_collide_module hm_collide_fcl = {
    .info = {HM_COLLIDE_INFO, .name = "fcl", .summary = "FCL's binary trees of oriented boxes",
             .citation = "Pan, Chitta and Manocha 2012", .guarantee = HM_EXACT, .thread_safe = true,
             .parameters = collide_parameters, .library = "FCL " FCL_VERSION, .counterpart = "bvh"},
    .prepare = prepare_meshes<pair<fcl::OBBd>, pair<fcl::OBBRSSd>>,
    .deform = deform_meshes,
    .query = collide_meshes,
    .release = release_pair<mesh_pair>,
};

extern "C" const hm_distance_module hm_distance_fcl_mesh = {
    .info = {HM_DISTANCE_INFO, .name = "fcl-mesh",
             .summary = "FCL's binary trees of swept rectangles",
             .citation = "Pan, Chitta and Manocha 2012", .guarantee = HM_EXACT, .thread_safe = true,
             .parameters = distance_parameters, .library = "FCL " FCL_VERSION, .counterpart = "bvh",
             .tolerance = 1e-6},
    .measures = HM_MEASURES_SURFACES,
    .prepare = prepare_meshes<pair<fcl::RSSd>, pair<fcl::OBBRSSd>>,
    .query = query_pair<mesh_pair>,
    .release = release_pair<mesh_pair>,
};
