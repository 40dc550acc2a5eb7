/// A box on the principal components of the hull's surface (Gottschalk, Lin and Manocha 1996).
/// It depends on the hull's shape alone, and not on how that was sampled.
#include "algorithms/bounds/obb/along.h"
#include "algorithms/bounds/obb/principal.h"
#include "algorithms/hull/polytope.h"

#include <hullmark/bounds.h>
#include <hullmark/modules/fit.h>

static hm_moments moments_of(hm_vec3 p) {
    return (hm_moments){p, hm_multiply(p, p), hm_multiply(p, (hm_vec3){p.y, p.z, p.x})};
}

/// Over a triangle, the mean of p p' is (a a' + b b' + c c' + s s') / 12, where s = a + b + c.
static hm_moments triangle_moments(hm_vec3 a, hm_vec3 b, hm_vec3 c, double area) {
    hm_vec3 s = hm_add(a, hm_add(b, c));
    hm_moments all = hm_moments_add(hm_moments_add(moments_of(a), moments_of(b)),
                                    hm_moments_add(moments_of(c), moments_of(s)));
    return (hm_moments){hm_scale(s, area / 3), hm_scale(all.squares, area / 12),
                        hm_scale(all.products, area / 12)};
}

static hm_status fit_to_surface(const hm_polytope *hull, hm_obb *box) {
    hm_vec3 origin = hull->vertices[0], axes[3];
    hm_moments all = {0};
    double total = 0;
    for (size_t i = 0; i < hull->triangle_count; i++) {
        const uint32_t *corner = hull->triangles[i].corner;
        hm_vec3 a = hm_sub(hull->vertices[corner[0]], origin);
        hm_vec3 b = hm_sub(hull->vertices[corner[1]], origin);
        hm_vec3 c = hm_sub(hull->vertices[corner[2]], origin);
        double area = hm_length(hm_cross(hm_sub(b, a), hm_sub(c, a))) / 2;
        all = hm_moments_add(all, triangle_moments(a, b, c, area));
        total += area;
    }
    if (total == 0) // A segment or a point.
        return hm_obb_pca(hm_polytope_points(hull), box);
    hm_status status = hm_principal_axes(all, total, axes);
    if (status == HM_OK)
        *box = hm_obb_along(hm_polytope_points(hull), origin, axes);
    return status;
}

hm_status hm_obb_surface_pca(hm_points points, hm_obb *box) {
    hm_polytope hull;
    hm_status status = hm_convex_hull(points, &hull);
    if (status != HM_OK)
        return status;
    status = fit_to_surface(&hull, box);
    hm_polytope_free(&hull);
    return status;
}

static hm_status fit(hm_call *call, const hm_body *body, hm_shape *shape) {
    (void)call;
    shape->type = HM_SHAPE_OBB;
    return hm_obb_surface_pca(body->points, &shape->obb);
}

const hm_fit_module hm_fit_obb_surface_pca = {
    .info = {HM_FIT_INFO, .name = "obb-surface-pca", .guarantee = HM_EXACT, .thread_safe = true,
             .summary = "box on the principal axes of the hull's surface",
             .citation = "Gottschalk, Lin and Manocha 1996"},
    .axes = HM_AXES_SURFACE_PCA,
    .fit = fit,
};
