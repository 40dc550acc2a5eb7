/// The boxes that turn with their bodies.
#include "algorithms/proxies/fitted.h"

static hm_status fit_obb(hm_call *call, const hm_body *body, void **proxy) {
    (void)call;
    hm_shape shape = {HM_SHAPE_OBB};
    return hm_fitted_keep(hm_obb_min(body->points, &shape.obb), &shape, proxy);
}

static hm_status move_obb(const void *proxy, const hm_affine *transform, void *moved) {
    *(hm_obb *)moved = hm_obb_move(&hm_fitted_shape(proxy)->obb, transform);
    return HM_OK;
}

HM_DEFINE_TEST(test_obbs, hm_obbs_overlap)

static void show_obb(const void *moved, hm_shape *shape) {
    *shape = (hm_shape){HM_SHAPE_OBB, .obb = *(const hm_obb *)moved};
}

const hm_overlap_module hm_overlap_obb = {
    .info = {HM_OVERLAP_INFO, .name = "obb", .guarantee = HM_EXACT, .thread_safe = true,
             .summary = "the least oriented box, tested on 15 separating axes",
             .citation = "Gottschalk, Lin and Manocha 1996"},
    .moved_size = sizeof(hm_obb),
    .prepare = fit_obb,
    .update = move_obb,
    .test = test_obbs,
    .release = hm_fitted_release,
    .show_moved = show_obb,
};

static hm_status move_actor(const void *proxy, const hm_affine *transform, void *moved) {
    *(hm_actor_box *)moved = hm_actor_box_of(&hm_fitted_shape(proxy)->aabb, transform);
    return HM_OK;
}

HM_DEFINE_TEST(test_actors, hm_actor_boxes_overlap)

const hm_overlap_module hm_overlap_actor_obb = {
    .info = {HM_OVERLAP_INFO, .name = "actor-obb", .guarantee = HM_EXACT, .thread_safe = true,
             .summary = "the local AABB, carried as a centre and three extent vectors"},
    .moved_size = sizeof(hm_actor_box),
    .prepare = hm_fitted_aabb,
    .update = move_actor,
    .test = test_actors,
    .release = hm_fitted_release,
    .show_parts = hm_fitted_parts,
};
