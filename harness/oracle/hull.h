/// A body's true convex hull, and the questions that judges ask of it.
#ifndef HARNESS_ORACLE_HULL_H
#define HARNESS_ORACLE_HULL_H

#include "harness/oracle/nearest.h"
#include "harness/oracle/wrap.h"

typedef struct {
    hm_polytope mesh;       ///< As hm_oracle_wrap() gives it.
    int dimension;          ///< Exactly; see span.h for the dimension that people mean.
    hm_oracle_set *surface; ///< Made when first needed.
} hm_oracle_hull;

hm_oracle_hull hm_oracle_hull_of(hm_points points);

void hm_oracle_hull_free(hm_oracle_hull *hull);

static inline hm_points hm_oracle_vertices(const hm_oracle_hull *hull) {
    return (hm_points){hull->mesh.vertices, hull->mesh.vertex_count};
}

bool hm_oracle_has_vertex(const hm_oracle_hull *hull, hm_vec3 point);

/// The distance to the hull's surface, from either side.
double hm_oracle_surface_distance(hm_oracle_hull *hull, hm_vec3 point);

/// Whether the hull has a volume, and the point is in it; exactly.
bool hm_oracle_hull_encloses(const hm_oracle_hull *hull, hm_vec3 point);

/// Whether the point is in the solid hull, or within `tolerance` of it.
bool hm_oracle_hull_holds(hm_oracle_hull *hull, hm_vec3 point, double tolerance);

/// The greatest of direction . (p - origin) over the hull.
double hm_oracle_reach(const hm_oracle_hull *hull, hm_vec3 origin, hm_vec3 direction);

/// The volume that a closed surface encloses; negative if it faces inwards.
double hm_oracle_volume(const hm_polytope *mesh);

/// The sum of the triangles' areas.
double hm_oracle_area(const hm_polytope *mesh);

#endif
