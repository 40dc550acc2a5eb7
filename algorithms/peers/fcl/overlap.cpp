/// FCL's test of two oriented boxes. FCL cannot scale a box, so the boxes are fitted and moved by
/// the same calls as those of the module `obb`, and only the test differs.
#include <hullmark/bounds.h>
#include <hullmark/modules/overlap.h>

#include <fcl/config.h>
#include <fcl/math/bv/OBB.h>

#include <new>

// The test is all in FCL's headers. Compiled here, for this processor, it is twice as fast as the
// packaged library's copy.
template bool fcl::obbDisjoint(const Matrix3d &, const Vector3d &, const Vector3d &,
                               const Vector3d &);
template bool fcl::OBBd::overlap(const OBBd &) const;

namespace {

fcl::Vector3d eigen(hm_vec3 v) {
    return {v.x, v.y, v.z};
}

hm_vec3 plain(const fcl::Vector3d &v) {
    return {v.x(), v.y(), v.z()};
}

hm_status prepare(hm_call * /*call*/, const hm_body *body, void **proxy) {
    hm_obb box;
    hm_status status = hm_obb_min(body->points, &box);
    if (status != HM_OK)
        return status;
    *proxy = new (std::nothrow) hm_obb(box);
    return *proxy ? HM_OK : HM_NO_MEMORY;
}

hm_status update(const void *proxy, const hm_affine *transform, void *moved) {
    hm_obb ours = hm_obb_move(static_cast<const hm_obb *>(proxy), transform);
    auto *box = new (moved) fcl::OBBd;
    box->To = eigen(ours.center);
    for (int i = 0; i < 3; i++) {
        box->axis.col(i) = eigen(ours.axes[i]);
        box->extent[i] = ours.half_extents[i];
    }
    return HM_OK;
}

hm_status test(hm_call * /*call*/, const void *a, const void *b, hm_gjk_cache * /*cache*/,
               bool *overlap) {
    *overlap = static_cast<const fcl::OBBd *>(a)->overlap(*static_cast<const fcl::OBBd *>(b));
    return HM_OK;
}

void release(void *proxy) {
    delete static_cast<hm_obb *>(proxy);
}

void show(const void *moved, hm_shape *shape) {
    const auto *box = static_cast<const fcl::OBBd *>(moved);
    shape->type = HM_SHAPE_OBB;
    shape->obb = {plain(box->To),
                  {plain(box->axis.col(0)), plain(box->axis.col(1)), plain(box->axis.col(2))},
                  {box->extent[0], box->extent[1], box->extent[2]}};
}

} // namespace

// It adds 1e-6 to each cosine, which between nearly parallel edges can hide a gap of its root.
extern "C" const hm_overlap_module hm_overlap_fcl = {
    .info = {HM_OVERLAP_INFO, .name = "fcl", .summary = "the boxes of obb, tested by FCL",
             .citation = "Pan, Chitta and Manocha 2012", .guarantee = HM_EXACT, .thread_safe = true,
             .library = "FCL " FCL_VERSION, .counterpart = "obb", .tolerance = 1e-3},
    .moved_size = sizeof(fcl::OBBd),
    .prepare = prepare,
    .update = update,
    .test = test,
    .release = release,
    .show_moved = show,
};
