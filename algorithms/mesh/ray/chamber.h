/// The convex cell of a BSP tree's node, while the tree is built.
#ifndef ALGORITHMS_MESH_RAY_CHAMBER_H
#define ALGORITHMS_MESH_RAY_CHAMBER_H

#include "algorithms/mesh/ray/polygon.h"

enum { HM_MOST_WALLS = 20 };

/// It lies below the plane of each wall. With no space for a wall, it stays larger than the cell.
typedef struct {
    int count;
    hm_divider planes[HM_MOST_WALLS];
    hm_convex_polygon walls[HM_MOST_WALLS];
} hm_chamber;

/// For a box within the cube from -1 to 1.
void hm_chamber_of_box(const hm_aabb *box, hm_chamber *chamber);

/// Sets `part` to what is below the plane, whose normal is a unit vector.
void hm_chamber_cut(const hm_chamber *chamber, hm_divider plane, hm_chamber *part);

/// Keeps the part of a polygon that is in the chamber, or within `margin` of its planes.
void hm_chamber_clip(const hm_chamber *chamber, hm_convex_polygon *polygon, double margin);

double hm_chamber_area(const hm_chamber *chamber);

/// The areas of the parts below and above a plane, given that of the whole.
void hm_chamber_areas(const hm_chamber *chamber, double area, const hm_divider *plane,
                      double areas[2]);

#endif
