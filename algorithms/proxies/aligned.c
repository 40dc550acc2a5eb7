/// The proxies whose faces keep to the world's directions, and so are realigned as a body turns:
/// cheaply around the corners of the proxy that was fitted, or tightly around the body's hull.
#include "algorithms/proxies/fitted.h"

#define TIGHT_PARAMETER                                                                            \
    {                                                                                              \
        "tight", "0 realigns it around its own corners, 1 around the body's hull", 0,              \
            .choices = "0|1"                                                                       \
    }

static hm_status fit_aabb(hm_call *call, const hm_body *body, void **proxy) {
    return (call->parameters[0] != 0 ? hm_fitted_hull : hm_fitted_aabb)(call, body, proxy);
}

static hm_status move_aabb(const void *proxy, const hm_affine *transform, void *moved) {
    const hm_fitted *fitted = proxy;
    if (fitted->hull) {
        hm_placed hull = hm_place_hull(fitted->hull, transform);
        *(hm_aabb *)moved = hm_placed_aabb(&hull);
    } else {
        *(hm_aabb *)moved = hm_aabb_move(&fitted->shape.aabb, transform);
    }
    return HM_OK;
}

static hm_status bound_actor(const void *proxy, const hm_affine *transform, void *moved) {
    hm_actor_box box = hm_actor_box_of(&hm_fitted_shape(proxy)->aabb, transform);
    *(hm_aabb *)moved = hm_actor_box_bounds(&box);
    return HM_OK;
}

HM_DEFINE_TEST(test_aabbs, hm_aabbs_overlap)

static void show_aabb(const void *moved, hm_shape *shape) {
    *shape = (hm_shape){HM_SHAPE_AABB, .aabb = *(const hm_aabb *)moved};
}

const hm_overlap_module hm_overlap_aabb = {
    .info = {HM_OVERLAP_INFO, .name = "aabb", .guarantee = HM_EXACT, .thread_safe = true,
             .summary = "an axis-aligned box, realigned around its corners or, if tight, the hull",
             .citation = "Arvo 1990", .parameters = (const hm_parameter[]){TIGHT_PARAMETER, {0}}},
    .moved_size = sizeof(hm_aabb),
    .prepare = fit_aabb,
    .update = move_aabb,
    .test = test_aabbs,
    .release = hm_fitted_release,
    .show_moved = show_aabb,
};

const hm_overlap_module hm_overlap_world_aabb = {
    .info = {HM_OVERLAP_INFO, .name = "world-aabb", .guarantee = HM_EXACT, .thread_safe = true,
             .summary = "the axis-aligned box around an actor's oriented one"},
    .moved_size = sizeof(hm_aabb),
    .prepare = hm_fitted_aabb,
    .update = bound_actor,
    .test = test_aabbs,
    .release = hm_fitted_release,
    .show_moved = show_aabb,
};

enum { K, TIGHT };

static hm_status fit_dop(hm_call *call, const hm_body *body, void **proxy) {
    int k = (int)call->parameters[K];
    if (call->parameters[TIGHT] != 0) {
        hm_status status = hm_fitted_hull(call, body, proxy);
        if (status == HM_OK)
            ((hm_fitted *)*proxy)->k = k;
        return status;
    }
    hm_shape shape = {HM_SHAPE_DOP};
    hm_status status = hm_dop_fit(body->points, k, &shape.dop);
    if (status == HM_OK)
        status = hm_dop_polytope(&shape.dop, &shape.polytope);
    return hm_fitted_keep(status, &shape, proxy);
}

static hm_status move_dop(const void *proxy, const hm_affine *transform, void *moved) {
    const hm_fitted *fitted = proxy;
    if (!fitted->hull)
        return hm_dop_move(&fitted->shape, transform, moved);
    hm_placed hull = hm_place_hull(fitted->hull, transform);
    return hm_placed_dop(&hull, fitted->k, moved);
}

HM_DEFINE_TEST(test_dops, hm_dops_overlap)

static void show_dop(const void *moved, hm_shape *shape) {
    *shape = (hm_shape){HM_SHAPE_DOP, .dop = *(const hm_dop *)moved};
}

static const hm_parameter dop_parameters[] = {
    [K] = {"k", "faces: 6 axes, 8 corners, 14 axes and corners, 18 axes and edges, 26 all", 18,
           .choices = "6|8|14|18|26", .in_label = true},
    [TIGHT] = TIGHT_PARAMETER,
    {0},
};

const hm_overlap_module hm_overlap_dop = {
    .info = {HM_OVERLAP_INFO, .name = "dop", .guarantee = HM_EXACT, .thread_safe = true,
             .summary = "a polytope with k faces of fixed directions, tested slab by slab",
             .citation = "Klosowski, Held, Mitchell, Sowizral and Zikan 1998",
             .parameters = dop_parameters},
    .moved_size = sizeof(hm_dop),
    .prepare = fit_dop,
    .update = move_dop,
    .test = test_dops,
    .release = hm_fitted_release,
    .show_moved = show_dop,
};
