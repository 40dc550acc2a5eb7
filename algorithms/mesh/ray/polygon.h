/// Convex polygons, cut by planes (Sutherland and Hodgman 1974).
#ifndef ALGORITHMS_MESH_RAY_POLYGON_H
#define ALGORITHMS_MESH_RAY_POLYGON_H

#include <hullmark/shapes.h>
#include <hullmark/vector.h>

/// Below it are the points p with normal . p < offset.
typedef struct {
    hm_vec3 normal;
    double offset;
} hm_divider;

static inline double hm_height_above(const hm_divider *plane, hm_vec3 point) {
    return hm_dot(plane->normal, point) - plane->offset;
}

static inline hm_divider hm_divider_flipped(hm_divider plane) {
    return (hm_divider){hm_scale(plane.normal, -1), -plane.offset};
}

/// The plane of one of a box's six sides, with the box below it.
static inline hm_divider hm_box_side(const hm_aabb *box, int side) {
    int axis = side / 2;
    hm_vec3 normal = {axis == 0, axis == 1, axis == 2};
    return side % 2 ? (hm_divider){normal, hm_coordinate(box->max, axis)}
                    : hm_divider_flipped((hm_divider){normal, hm_coordinate(box->min, axis)});
}

enum { HM_MOST_CORNERS = 16 };

typedef struct {
    int count;
    hm_vec3 corners[HM_MOST_CORNERS];
} hm_convex_polygon;

/// Keeps what is at most `margin` above the plane; or all, if that part has too many corners.
void hm_polygon_clip(hm_convex_polygon *polygon, const hm_divider *plane, double margin);

/// Its normal, as long as twice its area.
hm_vec3 hm_polygon_normal(const hm_convex_polygon *polygon);

/// Of a polygon with at least one corner.
hm_aabb hm_polygon_bounds(const hm_convex_polygon *polygon);

#endif
