/// Closed meshes with an exact number of points, spread evenly but irregularly. A surface is cut
/// into rings, each with points in proportion to its girth, and neighbouring rings are stitched.
#ifndef DATASETS_GENERATORS_TUBE_H
#define DATASETS_GENERATORS_TUBE_H

#include "common/random.h"
#include "datasets/dataset.h"

enum { HM_MOST_PIECES = 3, HM_MOST_TUBES = 4 };

/// A surface swept by a ring. An end where the ring has shrunk to nothing is a pole; any other
/// end is closed by a flat cap with no points of its own.
typedef struct {
    /// `along` runs from 0 to `pieces`, and `around` has period 1. Looking back from further
    /// along, `around` turns counter-clockwise.
    hm_vec3 (*at)(const void *shape, double along, double around);
    const void *shape;
    int pieces;     ///< Where they join, a ring follows the crease exactly.
    bool looped;    ///< Its end is its beginning.
    bool square;    ///< Every ring has a point at each quarter of `around`.
    bool ends_only; ///< There are no rings within a piece.
} hm_tube;

/// Shares the model's points among the tubes by area, and adds their outward triangles. There must
/// be a point for each pole and 3 for each of the fewest rings. False if memory runs out.
bool hm_tubes_mesh(const hm_tube *tubes, size_t count, gsl_rng *random, hm_model *model);

/// The point of a circle about the z axis. Unlike the C library's, it is the same everywhere.
hm_vec3 hm_circle_point(double radius, double turns, double z);

/// For a prism from z = -1 to 1 in three pieces (bottom, wall and top), the height of the ring,
/// and its size as a share of the wall's.
double hm_prism_height(double along);
double hm_prism_size(double along);

#endif
