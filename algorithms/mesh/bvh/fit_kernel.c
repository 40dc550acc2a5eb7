#include "algorithms/mesh/bvh/bounds.h"
#include "algorithms/mesh/bvh/corners.h"

/// What a parent needs to know of a child.
typedef struct {
    bounds box;
    hm_vec3 area; ///< The sum of its triangles' areas, along their normals.
} summary;

/// Turns one corner of each of a leaf's triangles into three vectors, and widens the box by them.
HM_INLINE hm_eight3 gather_corners(const hm_bvh *tree, const hm_bvh_leaf *leaf, int corner,
                                   bounds *box) {
    hm_bvh_point p[HM_BVH_WIDTH];
    for (int lane = 0; lane < HM_BVH_WIDTH; lane++) {
        uint32_t point = tree->leaf_triangles[leaf - tree->leaves][lane].corner[corner];
        p[lane] = tree->points[point];
        *box = eight_max(*box, bounds_of_point(tree, point));
    }
    hm_eight rows[4];
    for (int i = 0; i < 4; i++)
        rows[i] = __builtin_shufflevector(p[i], p[i + 4], 0, 1, 2, 3, 4, 5, 6, 7);
    hm_eight xy[2], z[2];
    for (int i = 0; i < 2; i++) {
        xy[i] = __builtin_shufflevector(rows[2 * i], rows[2 * i + 1], 0, 8, 1, 9, 4, 12, 5, 13);
        z[i] = __builtin_shufflevector(rows[2 * i], rows[2 * i + 1], 2, 10, 3, 11, 6, 14, 7, 15);
    }
    return (hm_eight3){__builtin_shufflevector(xy[0], xy[1], 0, 1, 8, 9, 4, 5, 12, 13),
                       __builtin_shufflevector(xy[0], xy[1], 2, 3, 10, 11, 6, 7, 14, 15),
                       __builtin_shufflevector(z[0], z[1], 0, 1, 8, 9, 4, 5, 12, 13)};
}

static summary fit_leaf(const hm_bvh *tree, hm_bvh_leaf *leaf) {
    summary all = {no_bounds()};
    hm_eight3 corners[3];
    for (int i = 0; i < 3; i++)
        corners[i] = gather_corners(tree, leaf, i, &all.box);
    memcpy(leaf->corners, corners, sizeof leaf->corners);
    hm_eight3 areas =
        eight_cross(eight_sub3(corners[1], corners[0]), eight_sub3(corners[2], corners[0]));
    all.area = (hm_vec3){eight_sum(areas.x), eight_sum(areas.y), eight_sum(areas.z)};
    return all;
}

/// Widens the span to the heights of all that lies under a node's lane.
static void measure(const hm_bvh *tree, const hm_bvh_node *node, uint32_t lane, const hm_eight3 *up,
                    span *heights) {
    if (node->leaf_size[lane]) {
        hm_eight3 corners[3];
        load_corners(&tree->leaves[node->child[lane]], corners);
        span own = span_along(*up, corners);
        *heights = (span){eight_min(heights->low, own.low), eight_max(heights->high, own.high)};
        return;
    }
    const hm_bvh_node *child = &tree->nodes[node->child[lane]];
    for (uint32_t i = 0; i < child->count; i++)
        measure(tree, child, i, up, heights);
}

/// Any normal gives a true slab, so a soup that faces all ways costs only tightness.
static void fit_lane(const hm_bvh *tree, hm_bvh_node *node, uint32_t lane, summary child) {
    hm_vec3 normal = hm_normalize(child.area);
    float middle = 0;
    for (int axis = 0; axis < 3; axis++) {
        node->center[axis][lane] = (child.box[HIGH + axis] - child.box[LOW + axis]) / 2;
        node->half[axis][lane] = (child.box[HIGH + axis] + child.box[LOW + axis]) / 2;
        node->normal[axis][lane] = (float)hm_coordinate(normal, axis);
        middle += node->normal[axis][lane] * node->center[axis][lane];
    }
    hm_eight3 up = eight_splat3(normal);
    span heights = {eight_splat(INFINITY), eight_splat(-INFINITY)};
    measure(tree, node, lane, &up, &heights);
    node->low[lane] = eight_least(heights.low) - middle;
    node->high[lane] = -eight_least(-heights.high) - middle;
}

static summary fit_node(const hm_bvh *tree, hm_bvh_node *node) {
    summary all = {no_bounds()};
    for (uint32_t lane = 0; lane < node->count; lane++) {
        summary child = node->leaf_size[lane] ? fit_leaf(tree, &tree->leaves[node->child[lane]])
                                              : fit_node(tree, &tree->nodes[node->child[lane]]);
        fit_lane(tree, node, lane, child);
        all = (summary){eight_max(all.box, child.box), hm_add(all.area, child.area)};
    }
    return all;
}

void HM_KERNEL(hm_bvh_fit)(hm_bvh *tree) {
    fit_node(tree, tree->nodes);
}
