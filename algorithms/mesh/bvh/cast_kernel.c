/// Slabs for eight boxes at once, nearest first. In a leaf the triangles are sheared along the ray
/// (Woop, Benthin and Wald 2013), and those that floats cannot rule out get the exact test.
#include "algorithms/core/work.h"
#include "algorithms/mesh/bvh/corners.h"
#include "algorithms/mesh/bvh/query_kernel.h"
#include "algorithms/mesh/ray/course.h"

/// More than the tree's floats, the ray's, and the arithmetic on them can together be off by.
#define MARGIN 0x1p-19

/// The course, in every lane.
typedef struct {
    // A box is entered at center * inverse + entry - half * steepness, on each axis.
    hm_eight inverse[3], steepness[3], entry[3], exit[3];
    hm_eight start, reach;
    int axes[3]; ///< The two across the ray, and the steepest.
    hm_eight middle[2], shear[2];
} beam;

HM_INLINE beam beam_of(const hm_course *course) {
    int steepest = course->axis;
    beam made = {.start = eight_splat((float)(course->start > -2 ? course->start : -2)),
                 .reach = eight_splat(2),
                 .axes = {(steepest + 1) % 3, (steepest + 2) % 3, steepest}};
    for (int axis = 0; axis < 3; axis++) {
        double inverse = hm_course_inverse(course, axis, 0x1p-24);
        double at_zero = -course->middle[axis] * inverse, margin = MARGIN * fabs(inverse);
        made.inverse[axis] = eight_splat((float)inverse);
        made.steepness[axis] = eight_abs(made.inverse[axis]);
        made.entry[axis] = eight_splat((float)(at_zero - margin));
        made.exit[axis] = eight_splat((float)(at_zero + margin));
    }
    for (int i = 0; i < 2; i++) {
        made.middle[i] = eight_splat((float)course->middle[made.axes[i]]);
        made.shear[i] =
            eight_splat((float)(-course->direction[made.axes[i]] * course->direction[steepest]));
    }
    return made;
}

/// A bit for each box that the ray may pass through, and where it enters them.
HM_INLINE unsigned cross_boxes(const beam *ray, const hm_bvh_node *node, hm_eight *entries) {
    hm_eight enter[3], leave[3];
    for (int axis = 0; axis < 3; axis++) {
        hm_eight center = eight_load(node->center[axis]), half = eight_load(node->half[axis]);
        enter[axis] =
            eight_multiply_add(half, -ray->steepness[axis],
                               eight_multiply_add(center, ray->inverse[axis], ray->entry[axis]));
        leave[axis] =
            eight_multiply_add(half, ray->steepness[axis],
                               eight_multiply_add(center, ray->inverse[axis], ray->exit[axis]));
    }
    *entries = eight_max(eight_max(enter[0], enter[1]), eight_max(enter[2], ray->start));
    hm_eight exits = eight_min(eight_min(leave[0], leave[1]), eight_min(leave[2], ray->reach));
    return eight_above(exits, *entries) & ((1U << node->count) - 1);
}

/// A bit for each triangle of which the ray surely passes two edges on opposite sides.
HM_INLINE unsigned pass_triangles(const beam *ray, const hm_bvh_leaf *leaf) {
    hm_eight x[3], y[3], size = eight_splat((float)MARGIN);
    for (int i = 0; i < 3; i++) {
        hm_eight depth = eight_load(leaf->corners[i][ray->axes[2]]);
        x[i] = eight_multiply_add(depth, ray->shear[0],
                                  eight_load(leaf->corners[i][ray->axes[0]]) - ray->middle[0]);
        y[i] = eight_multiply_add(depth, ray->shear[1],
                                  eight_load(leaf->corners[i][ray->axes[1]]) - ray->middle[1]);
        size += eight_abs(x[i]) + eight_abs(y[i]);
    }
    hm_eight u = x[1] * y[2] - y[1] * x[2], v = x[2] * y[0] - y[2] * x[0];
    hm_eight w = x[0] * y[1] - y[0] * x[1];
    hm_eight most = eight_max(eight_max(u, v), w), least = eight_min(eight_min(u, v), w);
    return eight_above(eight_min(most, -least), size * (float)MARGIN);
}

/// A child that the ray enters.
typedef struct {
    float entry;
    uint32_t child, leaf_size;
} stop;

HM_INLINE stop stop_at(const hm_bvh_node *node, const hm_eight *entries, unsigned lanes) {
    int lane = __builtin_ctz(lanes);
    return (stop){(*entries)[lane], node->child[lane], node->leaf_size[lane]};
}

/// Gives the nearest of the lanes, and stacks the others with the farthest at the bottom.
HM_INLINE stop take_nearest(const hm_bvh_node *node, const hm_eight *entries, unsigned lanes,
                            stop **top) {
    stop nearest = stop_at(node, entries, lanes), *bottom = *top;
    while ((lanes &= lanes - 1)) {
        stop other = stop_at(node, entries, lanes), *place = (*top)++;
        if (other.entry < nearest.entry) {
            *place = nearest;
            nearest = other;
            continue;
        }
        for (; place > bottom && place[-1].entry < other.entry; place--)
            *place = place[-1];
        *place = other;
    }
    return nearest;
}

hm_status HM_KERNEL(hm_bvh_find_hit)(const hm_bvh *tree, const hm_ray *ray, hm_hit *hit,
                                     hm_work *work) {
    if (!hm_ray_valid(ray))
        return HM_INVALID;
    *hit = HM_MISS;
    hm_course course;
    if (!hm_course_of(ray, tree->origin, tree->unit, &course))
        return HM_OK;
    beam along = beam_of(&course);
    uint64_t nodes = 0, box_tests = 0, triangle_tests = 0;
    stop stack[HM_BVH_MOST_DEPTH * HM_BVH_WIDTH], *top = stack;
    stop next = {0, tree->nodes->child[0], tree->nodes->leaf_size[0]};
    for (;;) {
        if (next.leaf_size == 0) {
            const hm_bvh_node *node = &tree->nodes[next.child];
            nodes++;
            box_tests += node->count;
            hm_eight entries;
            unsigned lanes = cross_boxes(&along, node, &entries);
            if (lanes) {
                next = take_nearest(node, &entries, lanes, &top);
                continue;
            }
        } else {
            const hm_bvh_leaf *leaf = &tree->leaves[next.child];
            triangle_tests += next.leaf_size;
            unsigned lanes = ~pass_triangles(&along, leaf) & ((1U << next.leaf_size) - 1);
            for (; lanes; lanes &= lanes - 1) {
                hm_try_triangle(&tree->body, leaf->triangles[__builtin_ctz(lanes)], ray, hit);
                double reach = hm_course_at(&course, hit->t);
                along.reach = eight_splat((float)(reach < 2 ? reach : 2));
            }
        }
        while (top > stack && top[-1].entry > along.reach[0])
            top--;
        if (top == stack)
            break;
        next = *--top;
    }
    HM_COUNT_WORK(work, nodes, nodes);
    HM_COUNT_WORK(work, box_tests, box_tests);
    HM_COUNT_WORK(work, triangle_tests, triangle_tests);
    return HM_OK;
}
