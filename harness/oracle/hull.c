#include "harness/oracle/hull.h"

#include "harness/oracle/exact.h"

#include <hullmark/vector.h>

#include <stdlib.h>

hm_oracle_hull hm_oracle_hull_of(hm_points points) {
    hm_oracle_hull hull = {0};
    hull.dimension = hm_oracle_wrap(points, &hull.mesh);
    return hull;
}

void hm_oracle_hull_free(hm_oracle_hull *hull) {
    free(hull->mesh.vertices);
    free(hull->mesh.triangles);
    hm_oracle_set_free(hull->surface);
    *hull = (hm_oracle_hull){0};
}

bool hm_oracle_has_vertex(const hm_oracle_hull *hull, hm_vec3 point) {
    return bsearch(&point, hull->mesh.vertices, hull->mesh.vertex_count, sizeof point,
                   hm_oracle_compare);
}

double hm_oracle_surface_distance(hm_oracle_hull *hull, hm_vec3 point) {
    if (!hull->surface)
        hull->surface = hm_oracle_set_create(
            &(hm_body){hm_oracle_vertices(hull), hull->mesh.triangles, hull->mesh.triangle_count});
    return hm_oracle_point_distance(hull->surface, point);
}

bool hm_oracle_hull_encloses(const hm_oracle_hull *hull, hm_vec3 point) {
    const hm_vec3 *v = hull->mesh.vertices;
    bool inside = hull->dimension == 3;
    for (size_t i = 0; inside && i < hull->mesh.triangle_count; i++) {
        const uint32_t *corner = hull->mesh.triangles[i].corner;
        inside = hm_oracle_side(v[corner[0]], v[corner[1]], v[corner[2]], point) <= 0;
    }
    return inside;
}

bool hm_oracle_hull_holds(hm_oracle_hull *hull, hm_vec3 point, double tolerance) {
    return hm_oracle_has_vertex(hull, point) ||
           hm_oracle_surface_distance(hull, point) <= tolerance ||
           hm_oracle_hull_encloses(hull, point);
}

double hm_oracle_reach(const hm_oracle_hull *hull, hm_vec3 origin, hm_vec3 direction) {
    double reach = -INFINITY;
    for (size_t i = 0; i < hull->mesh.vertex_count; i++) {
        double height = hm_dot(direction, hm_sub(hull->mesh.vertices[i], origin));
        reach = height > reach ? height : reach;
    }
    return reach;
}

double hm_oracle_volume(const hm_polytope *mesh) {
    long double sum = 0, magnitude = 0;
    for (size_t i = 0; i < mesh->triangle_count; i++) {
        const uint32_t *corner = mesh->triangles[i].corner;
        hm_vec3 a = mesh->vertices[corner[0]], w = hm_sub(a, mesh->vertices[0]);
        hm_vec3 u = hm_sub(mesh->vertices[corner[1]], a), v = hm_sub(mesh->vertices[corner[2]], a);
        sum += hm_dot(hm_cross(u, v), w);
        magnitude += hm_length(u) * hm_length(v) * hm_length(w);
    }
    // Rounding is a share of the magnitude, which dwarfs the volume of a thin, tilted body.
    return magnitude <= 1000 * fabsl(sum) ? (double)(sum / 6) : hm_oracle_volume_slowly(mesh);
}

/// Twice the triangle's area, along its normal.
static hm_vec3 area_vector(const hm_polytope *mesh, size_t triangle) {
    const uint32_t *corner = mesh->triangles[triangle].corner;
    hm_vec3 a = mesh->vertices[corner[0]];
    return hm_cross(hm_sub(mesh->vertices[corner[1]], a), hm_sub(mesh->vertices[corner[2]], a));
}

double hm_oracle_area(const hm_polytope *mesh) {
    long double sum = 0;
    for (size_t i = 0; i < mesh->triangle_count; i++)
        sum += hm_length(area_vector(mesh, i));
    return (double)(sum / 2);
}
