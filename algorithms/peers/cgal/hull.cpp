/// CGAL's Quickhull, with exact predicates, into a Surface_mesh. In CGAL 5.5 the form that fills
/// plain arrays is slower, and its hulls of machine parts are wrong.
#include "adapter.h"

#include <hullmark/modules/fit.h>

#include <CGAL/Exact_predicates_inexact_constructions_kernel.h>
#include <CGAL/Surface_mesh.h>
#include <CGAL/convex_hull_3.h>

#include <cstdlib>

namespace {

using Point = CGAL::Exact_predicates_inexact_constructions_kernel::Point_3;
using Mesh = CGAL::Surface_mesh<Point>;

hm_status export_hull(const Mesh &mesh, hm_polytope *hull) {
    size_t count = mesh.number_of_vertices();
    *hull = {static_cast<hm_vec3 *>(std::malloc(count * sizeof(hm_vec3))), 0,
             static_cast<hm_triangle *>(std::malloc(2 * count * sizeof(hm_triangle))), 0};
    if (!hull->vertices || !hull->triangles) {
        hm_polytope_free(hull);
        return HM_NO_MEMORY;
    }
    for (const Point &vertex : mesh.points())
        hull->vertices[hull->vertex_count++] = {vertex.x(), vertex.y(), vertex.z()};
    bool one_sided = mesh.number_of_faces() + 2 == count; // A polygon.
    for (Mesh::Face_index face : mesh.faces()) {
        Mesh::Halfedge_index edge = mesh.halfedge(face);
        uint32_t a = mesh.source(edge), b = mesh.target(edge), c = mesh.target(mesh.next(edge));
        hull->triangles[hull->triangle_count++] = {{a, b, c}};
        if (one_sided)
            hull->triangles[hull->triangle_count++] = {{a, c, b}};
    }
    return HM_OK;
}

hm_status fit(hm_call *call, const hm_body *body, hm_shape *shape) try {
    auto points = view_as<Point>(body->points);
    Mesh mesh;
    CGAL::convex_hull_3(points.begin(), points.end(), mesh);
    shape->type = HM_SHAPE_HULL;
    return export_hull(mesh, &shape->polytope);
} catch (...) {
    return explain_exception(call);
}

} // namespace

extern "C" const hm_fit_module hm_fit_cgal_hull = {
    .info = {HM_FIT_INFO, .name = "cgal-hull", .summary = "the convex hull, by CGAL",
             .citation = "Barber, Dobkin and Huhdanpaa 1996", .guarantee = HM_EXACT,
             .thread_safe = true, .library = LIBRARY, .counterpart = "hull"},
    .fit = fit,
};
