/// Moving boxes. The image of a box is a parallelepiped, which the actor box keeps as it is, and
/// which the AABB (Arvo 1990) and the OBB enclose.
#include "algorithms/core/frame.h"
#include "algorithms/shapes/moving.h"

#include <hullmark/move.h>

static inline hm_actor_box carry(const hm_aabb *local, const hm_affine *transform) {
    const hm_vec3 *m = transform->rows;
    hm_vec3 half = hm_scale(hm_sub(local->max, local->min), 0.5);
    hm_sphere around = hm_sphere_around(local);
    return (hm_actor_box){
        .center = hm_affine_apply(transform, around.center),
        .extents = {hm_scale((hm_vec3){m[0].x, m[1].x, m[2].x}, half.x),
                    hm_scale((hm_vec3){m[0].y, m[1].y, m[2].y}, half.y),
                    hm_scale((hm_vec3){m[0].z, m[1].z, m[2].z}, half.z)},
        .margin = hm_margin(transform, hm_rough_stretch(transform), around),
    };
}

static inline hm_aabb enclose(const hm_actor_box *box) {
    hm_vec3 half = {box->margin, box->margin, box->margin};
    for (int i = 0; i < 3; i++)
        half = hm_add(half, hm_abs(box->extents[i]));
    return (hm_aabb){hm_sub(box->center, half), hm_add(box->center, half)};
}

hm_actor_box hm_actor_box_of(const hm_aabb *local, const hm_affine *transform) {
    return carry(local, transform);
}

void hm_actor_box_corners(const hm_actor_box *box, hm_vec3 corners[8]) {
    for (int i = 0; i < 8; i++) {
        hm_vec3 signs = {i & 1 ? 1 : -1, i & 2 ? 1 : -1, i & 4 ? 1 : -1};
        corners[i] = hm_add(box->center, hm_unrotate(box->extents, signs));
    }
}

hm_aabb hm_actor_box_bounds(const hm_actor_box *box) {
    return enclose(box);
}

hm_aabb hm_aabb_move(const hm_aabb *box, const hm_affine *transform) {
    hm_actor_box image = carry(box, transform);
    return enclose(&image);
}

static hm_vec3 longest_of(hm_vec3 a, hm_vec3 b) {
    return hm_dot(b, b) > hm_dot(a, a) ? b : a;
}

static hm_vec3 unit_or(hm_vec3 v, hm_vec3 otherwise) {
    double length = hm_length(v);
    return length > 0 ? hm_scale(v, 1 / length) : otherwise;
}

/// Swapping two axes and reversing one keeps them right-handed.
static void put_longer_first(hm_obb *box, int i) {
    if (box->half_extents[i] >= box->half_extents[i + 1])
        return;
    hm_vec3 axis = box->axes[i];
    double half_extent = box->half_extents[i];
    box->axes[i] = box->axes[i + 1];
    box->half_extents[i] = box->half_extents[i + 1];
    box->axes[i + 1] = hm_scale(axis, -1);
    box->half_extents[i + 1] = half_extent;
}

hm_obb hm_obb_around(hm_vec3 center, const hm_vec3 spans[3]) {
    // The second axis is chosen within a frame, so it is square even if the spans are parallel.
    const hm_vec3 x = {1, 0, 0};
    hm_vec3 frame[3], widest = {0, 0, 0};
    hm_frame_about(unit_or(longest_of(spans[0], longest_of(spans[1], spans[2])), x), frame);
    for (int i = 0; i < 3; i++)
        widest = longest_of(widest,
                            (hm_vec3){hm_dot(frame[0], spans[i]), hm_dot(frame[1], spans[i]), 0});
    hm_vec3 second = hm_unrotate(frame, unit_or(widest, x));

    hm_obb box = {center, {frame[2], second, hm_cross(frame[2], second)}};
    for (int i = 0; i < 3; i++)
        box.half_extents[i] = hm_magnitude(hm_rotate(spans, box.axes[i]));
    put_longer_first(&box, 0);
    put_longer_first(&box, 1);
    put_longer_first(&box, 0);
    return box;
}

static hm_obb move_unevenly(const hm_obb *box, const hm_affine *transform, double margin) {
    hm_vec3 spans[3];
    for (int i = 0; i < 3; i++)
        spans[i] = hm_scale(hm_rotate(transform->rows, box->axes[i]), box->half_extents[i]);
    hm_obb moved = hm_obb_around(hm_affine_apply(transform, box->center), spans);
    for (int i = 0; i < 3; i++)
        moved.half_extents[i] += margin;
    return moved;
}

hm_obb hm_obb_move(const hm_obb *box, const hm_affine *transform) {
    const double *half = box->half_extents;
    hm_stretch stretch = hm_stretch_of(transform);
    double margin =
        hm_margin(transform, stretch.most, (hm_sphere){box->center, half[0] + half[1] + half[2]});
    if (!stretch.even)
        return move_unevenly(box, transform, margin);
    hm_vec3 first = hm_scale(hm_rotate(transform->rows, box->axes[0]), 1 / stretch.most);
    hm_vec3 second = hm_scale(hm_rotate(transform->rows, box->axes[1]), 1 / stretch.most);
    return (hm_obb){
        .center = hm_affine_apply(transform, box->center),
        .axes = {first, second, hm_cross(first, second)},
        .half_extents = {stretch.most * half[0] + margin, stretch.most * half[1] + margin,
                         stretch.most * half[2] + margin},
    };
}
