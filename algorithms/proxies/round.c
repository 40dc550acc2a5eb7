/// The round proxies that keep their kind as they move.
#include "algorithms/proxies/fitted.h"

static hm_status fit_sphere(hm_call *call, const hm_body *body, void **proxy) {
    (void)call;
    hm_shape shape = {HM_SHAPE_SPHERE};
    return hm_fitted_keep(hm_sphere_min(body->points, &shape.sphere), &shape, proxy);
}

static hm_status move_sphere(const void *proxy, const hm_affine *transform, void *moved) {
    *(hm_sphere *)moved = hm_sphere_move(&hm_fitted_shape(proxy)->sphere, transform);
    return HM_OK;
}

HM_DEFINE_TEST(test_spheres, hm_spheres_overlap)

static void show_sphere(const void *moved, hm_shape *shape) {
    *shape = (hm_shape){HM_SHAPE_SPHERE, .sphere = *(const hm_sphere *)moved};
}

const hm_overlap_module hm_overlap_sphere = {
    .info = {HM_OVERLAP_INFO, .name = "sphere", .guarantee = HM_EXACT, .thread_safe = true,
             .summary = "the least sphere"},
    .moved_size = sizeof(hm_sphere),
    .prepare = fit_sphere,
    .update = move_sphere,
    .test = test_spheres,
    .release = hm_fitted_release,
    .show_moved = show_sphere,
};

static hm_status fit_capsule(hm_call *call, const hm_body *body, void **proxy) {
    (void)call;
    hm_shape shape = {HM_SHAPE_CAPSULE};
    return hm_fitted_keep(hm_capsule_fit(body->points, &shape.capsule), &shape, proxy);
}

static hm_status move_capsule(const void *proxy, const hm_affine *transform, void *moved) {
    *(hm_capsule *)moved = hm_capsule_move(&hm_fitted_shape(proxy)->capsule, transform);
    return HM_OK;
}

HM_DEFINE_TEST(test_capsules, hm_capsules_overlap)

static void show_capsule(const void *moved, hm_shape *shape) {
    *shape = (hm_shape){HM_SHAPE_CAPSULE, .capsule = *(const hm_capsule *)moved};
}

const hm_overlap_module hm_overlap_capsule = {
    .info = {HM_OVERLAP_INFO, .name = "capsule", .guarantee = HM_EXACT, .thread_safe = true,
             .summary = "a capsule, tested by the distance between segments"},
    .moved_size = sizeof(hm_capsule),
    .prepare = fit_capsule,
    .update = move_capsule,
    .test = test_capsules,
    .release = hm_fitted_release,
    .show_moved = show_capsule,
};
