/// A kd-tree whose nodes each stand for about three levels of splits, so that the tight boxes of
/// eight children are tested together. A leaf is a run of the points, which are stored by
/// coordinate.
#ifndef ALGORITHMS_POINTS_KDTREE_H
#define ALGORITHMS_POINTS_KDTREE_H

#include "algorithms/core/points.h"

#include <hullmark/distance.h>
#include <hullmark/shapes.h>

enum { HM_KD_WIDTH = 8, HM_KD_LEAF_SIZE = 16 };

typedef struct {
    double low[3][HM_KD_WIDTH], high[3][HM_KD_WIDTH]; ///< A missing child's box is inside out.
    uint32_t first[HM_KD_WIDTH];                      ///< A leaf's first point, or a child's node.
    uint32_t count[HM_KD_WIDTH];                      ///< A leaf's points; 0 for a node.
} hm_kd_node;

struct hm_kdtree {
    hm_kd_node *nodes; ///< The root is the first.
    hm_columns points; ///< In the order of the leaves.
    uint32_t *index;   ///< Where each of them was in the input.
    hm_aabb bounds;
};

/// As hm_kdtree_create(), but every split goes by rank, so that leaves and nodes are full. It takes
/// several times as long, which a tree that is searched frame after frame repays.
hm_status hm_kd_create_full(hm_points points, size_t leaf_size, hm_kdtree **tree);

/// A copy of the points, from malloc(), in an order that keeps near ones together.
hm_status hm_kd_ordered_copy(hm_points points, hm_vec3 **ordered);

#endif
