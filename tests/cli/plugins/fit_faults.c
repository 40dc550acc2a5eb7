/// Fit modules that each spoil a right answer in one way.
#include "fit_module.h"

#include <hullmark/vector.h>

#include <float.h>
#include <stdlib.h>

/// A thousand times the error that is allowed, and far too little to see.
#define SLIGHTLY 1e-6

static hm_polytope *hull(const hm_body *body, hm_shape *shape) {
    shape->type = HM_SHAPE_HULL;
    if (hm_convex_hull(body->points, &shape->polytope) != HM_OK)
        abort();
    return &shape->polytope;
}

static hm_obb *obb(const hm_body *body, hm_shape *shape) {
    shape->type = HM_SHAPE_OBB;
    if (hm_obb_pca(body->points, &shape->obb) != HM_OK)
        abort();
    return &shape->obb;
}

static hm_dop *dop(const hm_body *body, hm_shape *shape) {
    shape->type = HM_SHAPE_DOP;
    if (hm_dop_fit(body->points, 14, &shape->dop) != HM_OK)
        abort();
    return &shape->dop;
}

FIT(too_small) {
    return grown_aabb(body, shape, -SLIGHTLY);
}

FIT(too_large) {
    return grown_aabb(body, shape, SLIGHTLY);
}

FIT(not_a_number) {
    return grown_aabb(body, shape, NAN);
}

FIT(stale) {
    static hm_shape first;
    static bool remembered;
    hm_status status = remembered ? HM_OK : aabb(body, &first);
    remembered = true;
    *shape = first;
    return status;
}

FIT(unset) {
    return HM_OK;
}

FIT(unset_box) {
    shape->type = HM_SHAPE_OBB;
    return HM_OK;
}

FIT(unset_hull) {
    shape->type = HM_SHAPE_HULL;
    return HM_OK;
}

FIT(axes_of_the_hull, .axes = HM_AXES_POINT_PCA) {
    shape->type = HM_SHAPE_OBB;
    return hm_obb_hull_pca(body->points, &shape->obb);
}

FIT(axes_of_the_points, .axes = HM_AXES_HULL_PCA) {
    obb(body, shape);
    return HM_OK;
}

FIT(axes_of_the_vertices, .axes = HM_AXES_SURFACE_PCA) {
    shape->type = HM_SHAPE_OBB;
    return hm_obb_hull_pca(body->points, &shape->obb);
}

FIT(left_handed) {
    hm_obb *box = obb(body, shape);
    box->axes[2] = hm_scale(box->axes[2], -1);
    return HM_OK;
}

FIT(missing_vertex) {
    hm_polytope whole = *hull(body, shape);
    hull(&(hm_body){{whole.vertices, whole.vertex_count - 1}}, shape);
    hm_polytope_free(&whole);
    return HM_OK;
}

/// Splits a triangle at a new vertex in its middle, which leaves the solid as it was.
FIT(point_on_a_face) {
    hm_polytope *mesh = hull(body, shape);
    hm_vec3 *v = realloc(mesh->vertices, (mesh->vertex_count + 1) * sizeof *v);
    hm_triangle *t = realloc(mesh->triangles, (mesh->triangle_count + 2) * sizeof *t);
    if (!v || !t)
        abort();
    uint32_t a = t->corner[0], b = t->corner[1], c = t->corner[2];
    uint32_t middle = (uint32_t)mesh->vertex_count;
    v[middle] = hm_scale(hm_add(hm_add(v[a], v[b]), hm_scale(v[c], 2)), 0.25);
    t[0] = (hm_triangle){{a, b, middle}};
    t[mesh->triangle_count] = (hm_triangle){{b, c, middle}};
    t[mesh->triangle_count + 1] = (hm_triangle){{c, a, middle}};
    *mesh = (hm_polytope){v, mesh->vertex_count + 1, t, mesh->triangle_count + 2};
    return HM_OK;
}

FIT(open_surface) {
    hull(body, shape)->triangle_count--;
    return HM_OK;
}

FIT(no_surface) {
    hull(body, shape)->triangle_count = 0;
    return HM_OK;
}

FIT(inside_out) {
    hm_polytope *mesh = hull(body, shape);
    for (hm_triangle *t = mesh->triangles; t < mesh->triangles + mesh->triangle_count; t++)
        *t = (hm_triangle){{t->corner[0], t->corner[2], t->corner[1]}};
    return HM_OK;
}

FIT(stray_index) {
    hull(body, shape)->triangles[0].corner[0] = UINT32_MAX;
    return HM_OK;
}

FIT(loose_dop) {
    hm_dop *slabs = dop(body, shape);
    slabs->high[5] += SLIGHTLY * (slabs->high[5] - slabs->low[5]);
    return hm_dop_polytope(slabs, &shape->polytope);
}

FIT(dop_with_a_box_for_polytope) {
    hm_shape box;
    dop(body, shape);
    return aabb(body, &box) == HM_OK ? hm_shape_mesh(&box, &shape->polytope) : HM_GAVE_UP;
}

FIT(dop_with_a_hull_for_polytope) {
    dop(body, shape);
    return hm_convex_hull(body->points, &shape->polytope);
}

/// As from a search for a minimum that found nothing.
FIT(vertex_at_the_largest_double) {
    hm_status status = hm_dop_polytope(dop(body, shape), &shape->polytope);
    if (status == HM_OK)
        shape->polytope.vertices[0].x = DBL_MAX;
    return status;
}

static const hm_parameter faces[] = {{"k", "faces", 18, .choices = "14|18"}, {0}};

FIT(dop_of_another_k, .info.parameters = faces) {
    return hm_dop_polytope(dop(body, shape), &shape->polytope);
}

static const hm_parameter cap[] = {{"vertices", "at most", 4, 4, 100, .whole = true}, {0}};

#define CAPPED .info.guarantee = HM_HEURISTIC, .info.parameters = cap

static hm_polytope *capped(const hm_body *body, size_t most_vertices, hm_shape *shape) {
    shape->type = HM_SHAPE_HULL;
    if (hm_hull_capped(body->points, most_vertices, &shape->polytope) != HM_OK)
        abort();
    return &shape->polytope;
}

/// Scales a tetrahedron about its middle.
static hm_status grow(hm_polytope *tetrahedron, double share) {
    hm_vec3 *v = tetrahedron->vertices;
    hm_vec3 middle = hm_scale(hm_add(hm_add(v[0], v[1]), hm_add(v[2], v[3])), 0.25);
    for (int i = 0; i < 4; i++)
        v[i] = hm_add_scaled(v[i], hm_sub(v[i], middle), share);
    return HM_OK;
}

FIT(over_the_cap, CAPPED) {
    capped(body, 5, shape);
    return HM_OK;
}

/// As engines do it.
FIT(capped_by_dropping, CAPPED) {
    return fit_missing_vertex(call, body, shape);
}

FIT(capped_too_small, CAPPED) {
    return grow(capped(body, 4, shape), -SLIGHTLY);
}

FIT(capped_too_large, CAPPED) {
    return grow(capped(body, 4, shape), SLIGHTLY);
}

HM_PLUGIN(&too_small.info, &too_large.info, &not_a_number.info, &stale.info, &unset.info,
          &unset_box.info, &unset_hull.info, &axes_of_the_hull.info, &axes_of_the_points.info,
          &axes_of_the_vertices.info, &left_handed.info, &missing_vertex.info,
          &point_on_a_face.info, &open_surface.info, &no_surface.info, &inside_out.info,
          &stray_index.info, &loose_dop.info, &dop_with_a_box_for_polytope.info,
          &dop_with_a_hull_for_polytope.info, &vertex_at_the_largest_double.info,
          &dop_of_another_k.info, &over_the_cap.info, &capped_by_dropping.info,
          &capped_too_small.info, &capped_too_large.info)
