/// Small convex bodies whose faces are known without building a hull.
#ifndef HARNESS_TASKS_DISTANCE_SOLID_H
#define HARNESS_TASKS_DISTANCE_SOLID_H

#include <hullmark/core.h>

enum { HM_MOST_SIDES = 40, HM_MOST_SPARE_POINTS = 3 };

/// A prism, a frustum or a pyramid about the origin, standing along z. With half extents of zero
/// it is a polygon, a segment or a point, and its corners repeat.
typedef struct {
    int sides; ///< Four make a box; any other number lie on an ellipse.
    hm_vec3 half_extents;
    double taper; ///< The top's size as a share of the base's. Must be 1 unless it has a volume.
} hm_solid_form;

typedef struct {
    hm_vec3 points[2 * HM_MOST_SIDES + HM_MOST_SPARE_POINTS];
    hm_vec3 normals[3 + HM_MOST_SIDES]; ///< Unit vectors. Each face has one, or its opposite.
    size_t point_count, normal_count;
} hm_solid;

void hm_solid_make(hm_solid_form form, hm_solid *solid);

void hm_solid_turn(hm_solid *solid, const hm_vec3 rows[3]);

/// Scales it about the origin, then shifts it.
void hm_solid_move(hm_solid *solid, double scale, hm_vec3 shift);

static inline hm_points hm_solid_points(const hm_solid *solid) {
    return (hm_points){solid->points, solid->point_count};
}

/// The width of the slab from A to B along a unit normal; negative if both reach into it.
double hm_slab_between(hm_points a, hm_points b, hm_vec3 normal);

/// The widest slab between the solid and the points that is parallel to one of its faces.
double hm_solid_clearance(const hm_solid *solid, hm_points points);

#endif
