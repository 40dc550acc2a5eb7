/// The modules of a library that takes meshes in FCL's way, as coal does too.
#ifndef ALGORITHMS_PEERS_MESHES_H
#define ALGORITHMS_PEERS_MESHES_H

#include "hulls.h"

#include <hullmark/modules/collide.h>

#include <Eigen/Core>
#include <vector>

enum { VOLUME, REFIT };

inline constexpr hm_parameter collide_parameters[] = {
    {"volume", "what each node holds", 0, 0, 0, "obb|obbrss"},
    {"refit", "when a mesh bends, 1 refits its tree and 0 rebuilds it", 1, 0, 1, nullptr, true},
    {},
};

inline constexpr hm_parameter distance_parameters[] = {
    {"volume", "what each node holds", 0, 0, 0, "rss|obbrss"},
    {},
};

inline std::vector<Eigen::Vector3d> vectors_of(hm_points points) {
    std::vector<Eigen::Vector3d> vectors;
    vectors.reserve(points.count);
    for (hm_vec3 point : std::span(points.data, points.count))
        vectors.emplace_back(point.x, point.y, point.z);
    return vectors;
}

inline void expect_success(int code) {
    if (code != 0)
        throw std::runtime_error("building its tree failed with code " + std::to_string(code));
}

template <typename Triangle, typename Model> void build_model(Model &model, const hm_body &body) {
    std::vector<Triangle> triangles;
    triangles.reserve(body.triangle_count);
    for (const auto &[corner] : std::span(body.triangles, body.triangle_count))
        triangles.emplace_back(corner[0], corner[1], corner[2]);
    expect_success(model.beginModel(int(body.triangle_count), int(body.points.count)));
    expect_success(model.addSubModel(vectors_of(body.points), triangles));
    expect_success(model.endModel());
}

/// A refit goes from the top down, since oriented volumes that are merged upwards grow loose.
template <typename Model> void move_model(Model &model, hm_points points, bool refit) {
    expect_success(model.beginReplaceModel());
    expect_success(model.replaceSubModel(vectors_of(points)));
    expect_success(model.endReplaceModel(refit, false));
}

/// Two models, of whichever volume.
struct mesh_pair {
    virtual ~mesh_pair() = default;
    virtual void deform(hm_points a, hm_points b, bool refit) = 0;
    virtual void collide(const hm_pose &pose, size_t most, hm_pair_list *contacts) = 0;
    virtual hm_gap gap(const hm_pose &pose) = 0;
};

template <typename Contact> void add_contact(hm_pair_list *contacts, const Contact &contact) {
    if (hm_pair_list_add(contacts, {uint32_t(contact.b1), uint32_t(contact.b2)}) != HM_OK)
        throw std::bad_alloc();
}

/// The parameter `volume` chooses between the two kinds of pair.
template <typename First, typename Second>
hm_status prepare_meshes(hm_call *call, const hm_body *a, const hm_body *b, void **state) try {
    if (a->triangle_count == 0 || b->triangle_count == 0) {
        std::snprintf(call->message, sizeof call->message, "a body has no triangles");
        return HM_UNSUPPORTED;
    }
    *state = call->parameters[VOLUME] == 0 ? static_cast<mesh_pair *>(new First(*a, *b))
                                           : new Second(*a, *b);
    return HM_OK;
} catch (...) {
    return explain_exception(call);
}

inline hm_status deform_meshes(hm_call *call, void *state, hm_points a, hm_points b) try {
    static_cast<mesh_pair *>(state)->deform(a, b, call->parameters[REFIT] != 0);
    return HM_OK;
} catch (...) {
    return explain_exception(call);
}

inline hm_status collide_meshes(hm_call *call, void *state, const hm_pose *pose,
                                hm_contacts_wanted wanted, hm_pair_list *contacts) try {
    static_cast<mesh_pair *>(state)->collide(*pose, wanted == HM_FIRST_CONTACT ? 1 : SIZE_MAX,
                                             contacts);
    return HM_OK;
} catch (...) {
    return explain_exception(call);
}

#endif
